//! Builds and runs programs with a language's toolchain. The compiler and the program are both confined.
//!
//! Each program is built with a small harness in its own language, which counts steps and records squares. The harness
//! is given its calls by `arguments`, and `report` reads what it saw.

mod arguments;
mod budget;
pub mod build_cache;
mod builds;
mod executor;
mod report;
mod rewrite;

use anyhow::{Result, bail, ensure};

use super::toolchain::Toolchain;
use super::{Allowance, Executor, Installed, Invocation, Launch, Program, Request, Runtime, Setup, Work};
use crate::types::File;
use executor::CompiledExecutor;

/// Builds and runs the toolchain's greeting first, so that whatever is wrong with the machine, or with the rubric's
/// flags or prelude, shows here and never as a student's error.
pub fn runtime(language: &str, toolchain: impl Toolchain + 'static, setup: &Setup) -> Result<Box<dyn Runtime>> {
    let (entry, text) = toolchain.greeting();
    let program = Program { entry: entry.into(), sources: vec![entry.into()], ..Program::default() };
    let files = vec![File { path: entry.into(), bytes: text.into() }];
    let work = Work { files, staff: Vec::new(), entry: entry.into() };
    let compiler = toolchain.installed().executable.display();
    let mut executor = CompiledExecutor::new(&toolchain, setup)?;
    if let Some(build_error) = executor.build_error(&work, &program)? {
        let with = if setup.preludes.contains_key(language) { ", with the rubric's prelude" } else { "" };
        bail!("{compiler} cannot build the smallest {language} program here{with}: {}", build_error.message);
    }
    let request =
        Request { invocation: Invocation::Program(Launch { program, ..Launch::default() }), ..Request::default() };
    let mut allowance = Allowance { part_time: setup.limits.total(), ..Allowance::default() };
    let seen = executor.run(&work, &request, &mut allowance, &|_| false)?;
    let said = [seen.program().errors.trim(), seen.output.trim()].join(" ");
    ensure!(seen.output.trim() == "ready", "a program built by {compiler} {} in the sandbox: {said}", seen.ending);
    Ok(Box::new(toolchain))
}

impl<T: Toolchain> Runtime for T {
    fn installed(&self) -> &Installed {
        Toolchain::installed(self)
    }

    fn executor<'r>(&'r self, setup: &'r Setup) -> Result<Box<dyn Executor + 'r>> {
        Ok(Box::new(CompiledExecutor::new(self, setup)?))
    }
}
