//! What the commands that mark share: their flags.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console::tell;
use crate::builtin;
use crate::engine::CompiledRubric;
use crate::engine::invoke::supplied;
use crate::files;
use crate::languages::{self, Interpreter};
use crate::rubric::Rubric;
use crate::rubric::built_in::{BUILT_IN, PRACTICE_FILE, RUBRIC_FILE};
use crate::runner::Runner;
use crate::text::plain::one_line;

#[derive(clap::Args)]
pub struct RubricChoice {
    /// A built-in rubric (prg469, recursive, shortest-path, clear-path, search-problem, marked-grid, wall-bits), or the path of a
    /// TOML file or its folder [default: rubric.toml or practice.toml in this folder, or else prg469]
    #[arg(long, value_name = "R")]
    pub rubric: Option<PathBuf>,
    /// Chooses the mazes [default: the rubric's seed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl RubricChoice {
    /// The file in the current folder that is used because no rubric was named.
    pub fn found(&self) -> Option<&'static Path> {
        if self.rubric.is_some() {
            return None;
        }
        // A broken link counts, so that it is an error and never a silent change of assignment.
        [RUBRIC_FILE, PRACTICE_FILE].into_iter().map(Path::new).find(|path| path.symlink_metadata().is_ok())
    }

    /// A built-in name or a path.
    pub fn source(&self) -> &Path {
        self.rubric.as_deref().or(self.found()).unwrap_or(Path::new(BUILT_IN[0]))
    }

    /// The same rubric, with other mazes.
    pub fn with_seed(&self, seed: u64) -> RubricChoice {
        RubricChoice { rubric: Some(self.source().into()), seed: Some(seed) }
    }

    pub fn load(&self) -> Result<CompiledRubric> {
        self.load_with(|_| Ok(()))
    }

    pub fn load_with(&self, change: impl FnOnce(&mut Rubric) -> Result<()>) -> Result<CompiledRubric> {
        let compiled = builtin::load(self.source(), |rubric| {
            rubric.seed = self.seed.unwrap_or(rubric.seed);
            change(rubric)
        })?;
        if let Some(file) = self.found() {
            refuse_own_compiler(&compiled.rubric, file)?;
            tell(&format!("Using {} in this folder.", file.display()));
        }
        Ok(compiled)
    }
}

/// A compiler is asked for its version outside the sandbox, and this folder may be a student's.
fn refuse_own_compiler(rubric: &Rubric, file: &Path) -> Result<()> {
    for compiler in languages::compiled().filter_map(|language| language.settings(&rubric.build)?.compiler.as_ref()) {
        ensure!(
            !which::which(compiler).is_ok_and(|program| files::lies_in(&program, Path::new("."))),
            "{file} would run {}, a program in this folder. If you trust both, add --rubric {file}",
            compiler.display(),
            file = file.display()
        );
    }
    Ok(())
}

/// The assignment's title, and the rubric that it comes from.
pub fn assignment(compiled: &CompiledRubric) -> String {
    let source = match &compiled.file {
        Some(file) => file.display().to_string(),
        None => format!("the built-in rubric {}", compiled.rubric.assignment),
    };
    one_line(&format!("{} ({source})", compiled.rubric.title))
}

#[derive(clap::Args)]
pub struct Jobs {
    /// How many submissions to mark at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroU16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(cores, |jobs| jobs.get().into())
    }
}

#[derive(clap::Args)]
pub struct Python {
    /// The CPython, 3.8 or later, that runs students' code [default: the rubric's version, or the one on PATH]
    #[arg(long, value_name = "PATH")]
    pub python: Option<PathBuf>,
}

impl Python {
    pub fn runner(&self, rubric: &Rubric) -> Result<Runner> {
        let supplied = rubric.programs.code.iter().filter(|code| code.is_supplied()).map(supplied);
        let mut interpreter = Interpreter::find(self.python.as_deref(), rubric.python.as_ref())?;
        interpreter.reads_python_2 = rubric.accept_python_2 == Some(true);
        let runner = Runner::new(interpreter, rubric.limits.clone())?;
        Ok(runner
            .with(supplied.collect(), rubric.build.clone(), rubric.programs.jars.clone())
            .with_preludes(rubric.preludes()))
    }
}
