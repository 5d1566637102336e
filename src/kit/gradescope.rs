//! An autograder zip for Gradescope. Students never see inside it, so it holds the real rubric.

use std::fs::File;
use std::io::{Cursor, Write};
use std::num::NonZeroU32;
use std::path::Path;

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{GraderSource, Piece, staff_code, whole_rubric};
use crate::languages::{Installation, SCRIPTING};
use crate::report::ci::gradescope::Visibility;
use crate::rubric::built_in::RUBRIC_FILE;
use crate::rubric::{MODEL_FILE, MODEL_FOLDER, Rubric};

const MAZES: &str = "mazes";
const STAFF: &str = "staff";
/// That of Ubuntu 22.04, the default base image.
pub const GLIBC: u32 = 35;
const PROGRAM: &str = "grader/bin/mazegrade";
/// The Python of that image.
pub const PYTHON: [u32; 2] = [3, 10];
/// The memory of the default container.
pub const CONTAINER_MB: u32 = 768;
/// What a submission must leave for the grader, its interpreters and the files that the container has open.
const SPARED_BY_PROGRAMS_MB: u32 = 256;
/// A compiler's limit is on its address space, much of which it never fills.
const SPARED_BY_COMPILERS_MB: u32 = 128;

/// What the zip's script passes to `check`.
pub struct Options {
    pub visibility: Visibility,
    pub practice_seed: u64,
}

/// Lowers the rubric's limits so that a runaway meets them, and not the container's, which would end the whole run.
pub fn fit_memory(rubric: &mut Rubric, container_mb: u32) -> Result<()> {
    let left = |spared: u32| NonZeroU32::new(container_mb.saturating_sub(spared)).context("the container is too small");
    rubric.limits.memory_mb = rubric.limits.memory_mb.min(left(SPARED_BY_PROGRAMS_MB)?);
    if rubric.languages().iter().any(|language| *language != SCRIPTING) {
        rubric.build.memory_mb = rubric.build.memory_mb.min(left(SPARED_BY_COMPILERS_MB)?);
    }
    Ok(())
}

/// The seed that the kit at `path` marks with, if there is such a kit.
pub fn seed_in(path: &Path) -> Option<u64> {
    let mut zip = ZipArchive::new(File::open(path).ok()?).ok()?;
    let text = super::read(zip.by_name(RUBRIC_FILE).ok()?).ok()?;
    Some(toml::from_slice::<Rubric>(&text).ok()?.seed)
}

pub fn zip(rubric: &Rubric, options: &Options, grader: GraderSource) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for Piece { path, bytes } in pieces(rubric, options, grader)? {
        let mode = if bytes.starts_with(b"#!") || path == PROGRAM { 0o755 } else { 0o600 };
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Lines of the set-up script.
fn installing_tools(rubric: &Rubric) -> String {
    let need = |Installation { command, packages, .. }| {
        format!("command -v {command} >/dev/null || install_packages {packages}\n")
    };
    let frameworks = rubric.frameworks().into_iter().map(|framework| format!("install_packages {}\n", framework.apt));
    rubric.installations().into_iter().map(need).chain(frameworks).collect()
}

fn pieces(rubric: &Rubric, options: &Options, grader: GraderSource) -> Result<Vec<Piece>> {
    let mazes = rubric.staff_mazes.iter().map(|maze| Piece::new(format!("{MAZES}/{}", maze.name), &*maze.text));
    let mut pieces: Vec<Piece> = mazes.collect();
    let mut model = None;
    if rubric.programs.model_path.is_some() {
        for file in &rubric.programs.model {
            let is_one_script = rubric.programs.model.len() == 1 && file.is_script();
            pieces.push(Piece::new(
                if is_one_script { MODEL_FILE.into() } else { format!("{MODEL_FOLDER}/{}", file.name) },
                &*file.text,
            ));
            model = Some(if is_one_script { MODEL_FILE } else { MODEL_FOLDER }.into());
        }
    }
    let fixtures = rubric.fixtures.as_ref().map(|_| MAZES.into());
    let python = rubric.python.as_ref().map(|version| format!("python{}", version.first(2)));
    let tools =
        python.iter().map(|python| format!("need_python {python}\n")).collect::<String>() + &installing_tools(rubric);
    let folders = rubric.installations().into_iter().filter_map(|installation| installation.folder);
    let path: String = folders.map(|folder| format!("export PATH={folder}:$PATH\n")).collect();
    let script = |template: &str| {
        let template = template.replace("@PATH@\n", &path);
        template.replace("@PYTHON@", python.as_deref().unwrap_or("python3"))
    };
    let mut rubric = Rubric { fixtures, model, ..rubric.clone() };
    pieces.extend(staff_code(&mut rubric, STAFF));
    pieces.push(Piece::new(RUBRIC_FILE, whole_rubric("This holds the seed: keep it from students.", rubric)?));

    let (module, package, install) = match grader {
        GraderSource::Carried(program) => {
            pieces.push(Piece::new(PROGRAM, program));
            ("ctypes", "python3", format!("chmod 755 {PROGRAM}"))
        }
        GraderSource::Hosted(url) => {
            ("ensurepip", "python3-venv", format!("python3 -m venv grader\ngrader/bin/pip install --no-index '{url}'"))
        }
    };
    let setup = script(include_str!("templates/setup.sh")).replace("@MODULE@", module).replace("@PACKAGE@", package);
    pieces.push(Piece::new("setup.sh", setup.replace("@INSTALL@", &(tools + &install))));
    let run = script(include_str!("templates/run_autograder"))
        .replace("@VISIBILITY@", &serde_json::to_string(&options.visibility)?)
        .replace("@PRACTICE_SEED@", &options.practice_seed.to_string());
    pieces.push(Piece::new("run_autograder", run));
    Ok(pieces)
}
