//! How a kit gets mazegrade onto a service's machines, which run Linux on x86-64.

use std::fs;
use std::io::{Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::read;

use super::students;

/// As a program's table of needed versions has it, or the name of a wheel.
const GLIBC: &str = r"(?:\x00GLIBC_2\.|manylinux_2_)([0-9]{1,3})";

pub enum GraderSource {
    /// The program itself, to go in the kit.
    Carried(Vec<u8>),
    /// The URL of a wheel, safe between single quotes in a shell script or a workflow.
    Hosted(String),
}

impl GraderSource {
    /// `location` is a program, a wheel, or a wheel's URL. Without one, the kit carries the running program.
    pub fn find(location: Option<&Path>) -> Result<GraderSource> {
        let Some(path) = location else {
            let advice = "this copy of mazegrade cannot go in a kit, so name a Linux wheel or its URL with --grader";
            return carried(&std::env::current_exe()?).context(advice);
        };
        match path.to_str().filter(|text| text.contains("://")) {
            Some(url) => hosted(url),
            None => carried(path),
        }
        .with_context(|| format!("cannot use {} as the grader", path.display()))
    }

    /// The same without the built-in solutions. What is at a URL cannot be changed, so it must be so already.
    pub fn for_students(self) -> Result<GraderSource> {
        match self {
            GraderSource::Carried(program) => Ok(GraderSource::Carried(students::program(program)?)),
            GraderSource::Hosted(url) => {
                ensure!(
                    students::is_wheel_for_students(&url),
                    "the wheel at {url} holds the model solutions. Make one without them with `mazegrade kit wheel`, \
                     and host that under its own name"
                );
                Ok(GraderSource::Hosted(url))
            }
        }
    }

    /// What to warn of, if it needs a later glibc than 2.`minor`, which is what `service` has.
    pub fn too_new_for(&self, service: &str, minor: u32) -> Option<String> {
        let bytes = match self {
            GraderSource::Carried(program) => program,
            GraderSource::Hosted(url) => url.as_bytes(),
        };
        let versions = regex::bytes::Regex::new(GLIBC).ok()?;
        let versions = versions.captures_iter(bytes).filter_map(|found| str::from_utf8(&found[1]).ok()?.parse().ok());
        let needed = versions.max().filter(|needed: &u32| *needed > minor)?;
        Some(format!(
            "this mazegrade needs glibc 2.{needed}, and cannot run on {service}, which has 2.{minor}. \
             Name a manylinux2014 wheel with --grader."
        ))
    }
}

fn hosted(url: &str) -> Result<GraderSource> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-._~:/?#@&+,;=%".contains(letter);
    ensure!(url.starts_with(char::is_alphabetic), "a URL starts with its scheme, such as https://");
    ensure!(url.chars().all(is_plain), "the URL has a character that must be percent-encoded");
    let is_wheel = url.split(['?', '#']).next().is_some_and(|path| path.ends_with(".whl"));
    ensure!(is_wheel, "the URL must lead to a wheel (.whl), so that no compiler is needed");
    Ok(GraderSource::Hosted(url.into()))
}

fn carried(path: &Path) -> Result<GraderSource> {
    let file = fs::File::open(path)?;
    let is_wheel = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("whl"));
    let program = if is_wheel { program_in_wheel(file)? } else { read(file)? };
    // ELF's magic number, and its code for x86-64.
    let runs_there = program.starts_with(b"\x7fELF") && program.get(18..20) == Some(&[0x3e, 0]);
    ensure!(runs_there, "it is not a program for Linux on x86-64");
    Ok(GraderSource::Carried(program))
}

fn program_in_wheel(wheel: impl Read + Seek) -> Result<Vec<u8>> {
    let mut wheel = ZipArchive::new(wheel).context("it is not a wheel")?;
    let is_program = |index: &usize| {
        wheel.by_index_data(*index).is_ok_and(|entry| entry.name_raw().ends_with(b".data/scripts/mazegrade"))
    };
    let index = (0..wheel.len()).find(is_program).context("it is not mazegrade's wheel for Linux")?;
    read(wheel.by_index(index)?)
}
