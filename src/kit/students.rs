//! The program and the wheel that students may have, from which the built-in solutions are erased.

use std::io::{Cursor, Read, Seek, Write};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Piece;
use super::read;
use crate::rubric::built_in;

/// The build tag in the name of a wheel for students. Such a tag must start with a digit.
const TAG: &str = "1students";
/// How a 64-bit program for macOS starts.
const MACH_O: &[u8] = b"\xcf\xfa\xed\xfe";

/// Overwrites the models and wrong solutions with zero bytes. Nothing else moves, so the program runs as before.
pub fn program(mut program: Vec<u8>) -> Result<Vec<u8>> {
    let fence = regex::bytes::Regex::new(&regex::escape(built_in::solutions_fence()))?;
    let fences: Vec<_> = fence.find_iter(&program).map(|found| found.range()).collect();
    ensure!(
        !fences.is_empty() && fences.len().is_multiple_of(2),
        "the model solutions cannot be erased from it: it is an older mazegrade, or another program"
    );
    for pair in fences.chunks(2) {
        program[pair[0].end..pair[1].start].fill(0);
    }
    Ok(program)
}

/// Whether the file at this URL is named as `wheel` names its own.
pub fn is_wheel_for_students(url: &str) -> bool {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    path.rsplit('/').next().unwrap_or_default().split('-').nth(2) == Some(TAG)
}

/// A copy of the wheel called `name`, with the students' program in it and a name that says so.
pub fn wheel(name: &str, wheel: impl Read + Seek) -> Result<Piece> {
    let fields: Vec<&str> = name.split('-').collect();
    ensure!(
        matches!(fields.len(), 5 | 6) && name.ends_with(".whl"),
        "it is not named as a wheel is, such as mazegrade-VERSION-py3-none-PLATFORM.whl"
    );
    let new_name = [&fields[..2], &[TAG], &fields[fields.len() - 3..]].concat().join("-");

    let mut wheel = ZipArchive::new(wheel).context("it is not a wheel")?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut record, mut record_path, mut has_program) = (String::new(), None, false);
    for index in 0..wheel.len() {
        let entry = wheel.by_index(index)?;
        let path = String::from_utf8(entry.name_raw().to_vec())?;
        let mode = entry.unix_mode().unwrap_or(0o644);
        let mut bytes = read(entry)?;
        if path.ends_with(".dist-info/RECORD") {
            record_path = Some(path);
            continue;
        } else if path.ends_with(".dist-info/WHEEL") {
            bytes = with_build_tag(&String::from_utf8(bytes)?).into();
        } else if path.trim_end_matches(".exe").ends_with(".data/scripts/mazegrade") {
            ensure!(!bytes.starts_with(MACH_O), "it is for macOS, which does not run a program that has been changed");
            bytes = program(bytes)?;
            has_program = true;
        }
        record += &format!("{path},sha256={},{}\n", URL_SAFE_NO_PAD.encode(Sha256::digest(&bytes)), bytes.len());
        copy.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        copy.write_all(&bytes)?;
    }
    ensure!(has_program, "it is not mazegrade's wheel");
    let record_path = record_path.context("it has no RECORD of its files")?;
    copy.start_file(&record_path, SimpleFileOptions::default())?;
    writeln!(copy, "{record}{record_path},,")?;
    Ok(Piece::new(new_name, copy.finish()?.into_inner()))
}

/// A wheel states its build tag inside itself too.
fn with_build_tag(metadata: &str) -> String {
    let kept: Vec<&str> = metadata.lines().filter(|line| !line.is_empty() && !line.starts_with("Build:")).collect();
    format!("{}\nBuild: {TAG}\n", kept.join("\n"))
}
