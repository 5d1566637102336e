//! What the commands that mark share: their flags.

use std::path::PathBuf;

use anyhow::Result;

use crate::builtin;
use crate::engine::Scheme;
use crate::engine::invoke::supplied;
use crate::rubric::Rubric;
use crate::runner::{Interpreter, Runner, Toolchains};

#[derive(clap::Args)]
pub struct RubricChoice {
    /// A built-in rubric (prg469, recursive, shortest-path, search-problem, marked-grid, wall-bits), or the path of a TOML file or its folder
    #[arg(long, value_name = "R", default_value = "prg469")]
    pub rubric: PathBuf,
    /// Chooses the mazes [default: the rubric's seed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl RubricChoice {
    pub fn load(&self) -> Result<Scheme> {
        self.load_with(|_| Ok(()))
    }

    pub fn load_with(&self, change: impl FnOnce(&mut Rubric) -> Result<()>) -> Result<Scheme> {
        builtin::load(&self.rubric, |rubric| {
            rubric.seed = self.seed.unwrap_or(rubric.seed);
            change(rubric)
        })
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
        let interpreter = Interpreter::find(self.python.as_deref(), rubric.python.as_ref())?;
        Ok(Runner::new(interpreter, rubric.limits.clone())?
            .supplying(supplied.collect())
            .building_with(Toolchains::new(rubric.build.clone(), rubric.programs.jars.clone()))
            .reading_python_2(rubric.accept_python_2 == Some(true)))
    }
}
