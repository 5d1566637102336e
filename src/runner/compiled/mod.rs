//! Builds and runs C, C++ and Java. The compiler and the program are both confined.

mod c;
mod cache;
mod cpp;
mod diagnostics;
mod java;
mod native;
mod process;
mod sanitizer;
mod toolchain;
mod toolchains;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

pub use toolchain::Sources;
pub use toolchains::{COMPILED, Toolchains};

use super::{Answered, BuildError, Cause, Ending, Launch, Observation, Program, Runner, exchange};
use crate::sandbox::Scratch;
use process::{Allowed, Job, Ran};
use toolchain::{BuildDir, Toolchain};

/// The sanitizers take about this many times the memory and the time.
const CHECKING_COST: u32 = 3;
/// Where the clock decided when a run stopped, only the start of its output is the same every time.
const REPEATABLE_OUTPUT: usize = 24_000;

/// One worker's folders for compiled programs. It holds one submission at a time.
pub struct CompiledRunner<'r> {
    build_dir: BuildDir<'r>,
    /// Each program built so far, whether with checks, and the folder that holds it.
    built: Vec<(Program, bool, Result<Scratch, BuildError>)>,
    /// Where programs run.
    room: Scratch,
    is_room_laid: bool,
}

impl<'r> CompiledRunner<'r> {
    pub fn new(runner: &'r Runner) -> Result<CompiledRunner<'r>> {
        let (scratch, room) = (runner.folder.scratch()?, runner.folder.scratch()?);
        Ok(CompiledRunner { build_dir: BuildDir { runner, scratch }, built: Vec::new(), room, is_room_laid: false })
    }

    /// Makes ready for another submission.
    pub fn clear(&mut self) {
        self.built.drain(..).filter_map(|(.., folder)| folder.ok()).for_each(Scratch::remove);
        self.is_room_laid = false;
    }

    pub fn build_error(&mut self, sources: Sources) -> Result<Option<BuildError>> {
        Ok(self.build(self.build_dir.runner.toolchain(sources.program.language)?, sources, false)?.err())
    }

    /// Runs a program that builds, within `cpu`. Also gives the time that it spent.
    pub fn launch(
        &mut self,
        sources: Sources,
        seeded: (&Launch, u64),
        cpu: Duration,
        has_answered: Answered,
    ) -> Result<(Observation, Duration)> {
        let toolchain = self.build_dir.runner.toolchain(sources.program.language)?;
        let (mut seen, spent) = self.run(toolchain, sources, seeded, cpu, has_answered)?;
        let has_crashed = matches!(seen.ending, Ending::Raised { cause: Cause::Bug, at: None, .. });
        if let Some(reader) = toolchain.crash_reader().filter(|_| has_crashed)
            && let Ok(folder) = self.build(toolchain, sources, true)?
        {
            let job = toolchain.job(&folder, sources, seeded.0, seeded.1, true);
            let usual = self.allowed(cpu);
            let memory_bytes = usual.memory_bytes * u64::from(CHECKING_COST);
            let allowed = Allowed { cpu: cpu * CHECKING_COST, memory_bytes, ..usual };
            let (ran, _) = self.in_room(job, sources, seeded.0, allowed, &|_| false)?;
            seen.ending = reader.explain(seen.ending, &ran, &folder, sources, &self.build_dir)?;
        }
        Ok((seen, spent))
    }

    /// The folder that holds the program.
    fn build(
        &mut self,
        toolchain: &dyn Toolchain,
        sources: Sources,
        checked: bool,
    ) -> Result<Result<PathBuf, BuildError>> {
        let place = self.built.iter().position(|(program, with, _)| program == sources.program && *with == checked);
        if place.is_none() {
            let runner = self.build_dir.runner;
            let name = || cache::key(runner, toolchain.installed(), sources, checked);
            let saved = runner.toolchains.cache.get().map(|folder| folder.join(name()));
            let built = match saved.as_deref().and_then(cache::load) {
                Some(built) => built,
                None => {
                    let built = toolchain.build(&mut self.build_dir, sources, checked)?;
                    // A compiler that was killed along with the grader has found no error.
                    super::check_interrupt()?;
                    saved.iter().try_for_each(|path| cache::save(path, &built))?;
                    built
                }
            };
            let folder = match built {
                Ok(files) => {
                    let mut folder = runner.folder.scratch()?;
                    let named: Vec<_> = files.iter().map(|file| (&*file.path, &file.bytes[..])).collect();
                    let laid = folder.lay(&named).and_then(|()| folder.make_executable(toolchain::EXECUTABLE));
                    laid.with_context(|| format!("cannot write to {}", folder.path().display()))?;
                    Ok(folder)
                }
                Err(build_error) => Err(build_error),
            };
            self.built.push((sources.program.clone(), checked, folder));
        }
        let (.., folder) = &self.built[place.unwrap_or(self.built.len() - 1)];
        Ok(folder.as_ref().map(|folder| folder.path().to_path_buf()).map_err(BuildError::clone))
    }

    fn allowed(&self, cpu: Duration) -> Allowed {
        let Runner { limits, confine, .. } = self.build_dir.runner;
        let (memory_bytes, output_bytes, scratch_bytes) =
            (limits.memory_bytes(), limits.output_bytes(), limits.scratch_bytes());
        Allowed { cpu, asleep: limits.blocked(), memory_bytes, output_bytes, scratch_bytes, confine: *confine }
    }

    fn run(
        &mut self,
        toolchain: &dyn Toolchain,
        sources: Sources,
        (launch, seed): (&Launch, u64),
        cpu: Duration,
        has_answered: Answered,
    ) -> Result<(Observation, Duration)> {
        let folder = self.build(toolchain, sources, false)?.ok().context("the program was not built")?;
        let job = toolchain.job(&folder, sources, launch, seed, false);
        let (ran, written) = self.in_room(job, sources, launch, self.allowed(cpu), has_answered)?;
        let ending = ran.status.clone().err().unwrap_or_else(|| toolchain.ending(&ran, sources));
        let exit_code = ran.status.ok().and_then(|status| status.code());
        let (mut output, mut errors) = (ran.output, ran.errors.replace(diagnostics::FORK_REFUSED, ""));
        if matches!(ending, Ending::Cpu { .. }) {
            for text in [&mut output, &mut errors] {
                text.truncate(text.floor_char_boundary(REPEATABLE_OUTPUT));
            }
        }
        Ok((Observation { ending, output, errors, written, exit_code, ..Observation::default() }, ran.spent))
    }

    /// Runs a job among the submission's data and the launch's files. Also gives the files that it wrote.
    fn in_room(
        &mut self,
        job: Job,
        sources: Sources,
        launch: &Launch,
        allowed: Allowed,
        has_answered: Answered,
    ) -> Result<(Ran, Vec<(String, String)>)> {
        if !self.is_room_laid || !self.room.is_as_laid() {
            let data = sources.files.iter().filter(|file| file.source().is_none());
            // The same names have been laid for the compiler.
            let _ = super::lay(&mut self.room, &data.map(|it| (&*it.path, &it.bytes[..])).collect::<Vec<_>>())?;
            self.is_room_laid = true;
        }
        let room = &self.room;
        exchange::give(room, launch)?;
        let job = Job { input: launch.input.clone(), is_live: launch.is_live, ..job };
        let is_done = |output| {
            has_answered(&Observation { output, written: exchange::look(room, launch), ..Observation::default() })
        };
        let mut ran = job.run(room, allowed, &is_done)?;
        if ran.status.is_ok() && room.outgrew(allowed.scratch_bytes) {
            ran.status = Err(Ending::Scratch);
        }
        Ok((ran, exchange::take(room, launch)?))
    }
}
