//! Builds a program with the rubric's own command.

use std::path::Path;

use anyhow::Result;

use super::diagnostics::first_error;
use crate::runtime::job::Job;
use crate::runtime::toolchain::{BuildDir, Built, EXECUTABLE, Sources};
use crate::runtime::{BuildError, BuildErrorKind};
use crate::types::File;

const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];

/// Runs the `tool` in the nearest folder above the program that has a Makefile.
pub fn make(build_dir: &mut BuildDir, sources: Sources, tool: Job, arguments: &[String]) -> Result<Built> {
    let name = &sources.program.name;
    let holds_entry = |file: &&File| Path::new(&sources.program.entry).starts_with(file.folder());
    let makefiles = sources.work.files.iter().filter(|file| MAKEFILES.contains(&file.name())).filter(holds_entry);
    let inside = makefiles.map(File::folder).max_by_key(|folder| folder.len()).unwrap_or_default();
    let job = tool.with(arguments.iter().map(|argument| argument.replace("{program}", name)));
    let ran = match build_dir.run(&Job { inside: inside.into(), ..job })? {
        Ok(ran) => ran,
        Err(limit) => return Ok(Err(limit)),
    };
    let mut programs: Vec<File> = build_dir.made().into_iter().filter(|file| is_program(&file.bytes)).collect();
    let is_named = |file: &File| file.name().trim_end_matches(".exe").eq_ignore_ascii_case(name);
    // The command may go on to fail at another part's program.
    let only = (programs.len() == 1 && ran.succeeded()).then_some(0);
    Ok(match programs.iter().position(is_named).or(only) {
        Some(place) => Ok(vec![File { path: EXECUTABLE.into(), ..programs.swap_remove(place) }]),
        None if ran.succeeded() => Err(BuildError::new(BuildErrorKind::Command, &format!("it made no {name}"), None)),
        None => Err(match first_error(&ran.errors, &sources.work.files, inside) {
            error @ BuildError { why: BuildErrorKind::Error, at: None, .. } => {
                BuildError { why: BuildErrorKind::Command, ..error }
            }
            error => error,
        }),
    })
}

/// An executable, and not an object file or a library, in ELF, Mach-O or PE.
fn is_program(bytes: &[u8]) -> bool {
    let is_loaded = || bytes.windows(8).take(4096).any(|text| text.starts_with(b"/ld-") || text.starts_with(b"/ld64"));
    match bytes {
        [0x7f, b'E', b'L', b'F', ..] => bytes.get(16) == Some(&2) || bytes.get(16) == Some(&3) && is_loaded(),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => bytes.get(12) == Some(&2),
        _ => bytes.starts_with(b"MZ"),
    }
}
