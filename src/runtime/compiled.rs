//! Builds and runs programs with a language's toolchain. The compiler and the program are both confined.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::job::{Job, Ran};
use super::toolchain::{self, BuildDir, Built, Sources, Toolchain};
use super::watchdog::Allowed;
use super::{Allowance, Answered, BuildError, Cause, Executor, Installed, Launch, Observation, Program, Termination};
use super::{ProgramOutcome, Request, Runtime, Setup, Work, build_cache, crash, exchange};
use crate::sandbox::Scratch;
use crate::types::File;

/// The sanitizers take about this many times the memory and the time.
const CHECKING_COST: u32 = 3;
/// Where the clock decided when a run stopped, only the start of its output is the same every time.
const REPEATABLE_OUTPUT: usize = 24_000;

/// Builds and runs the toolchain's greeting first, so that whatever is wrong with the machine or with the rubric's
/// flags shows here, and never as a student's error.
pub fn runtime(language: &str, toolchain: impl Toolchain + 'static, setup: &Setup) -> Result<Box<dyn Runtime>> {
    let (entry, text) = toolchain.greeting();
    let program = Program { entry: entry.into(), sources: vec![entry.into()], ..Program::default() };
    let files = vec![File { path: entry.into(), bytes: text.into() }];
    let work = Work { files, staff: Vec::new(), entry: entry.into() };
    let compiler = toolchain.installed().executable.display();
    let mut runner = CompiledRunner::new(&toolchain, setup)?;
    if let Some(build_error) = runner.build_error(&work, &program)? {
        bail!("{compiler} cannot build the smallest {language} program here: {}", build_error.message);
    }
    let launch = Launch { program, ..Launch::default() };
    let (seen, _) = runner.run_plain(&work, &launch, 0, setup.limits.cpu(), &|_| false)?;
    let said = [seen.program().errors.trim(), seen.output.trim()].join(" ");
    ensure!(seen.output.trim() == "ready", "a program built by {compiler} {} in the sandbox: {said}", seen.ending);
    Ok(Box::new(toolchain))
}

impl<T: Toolchain> Runtime for T {
    fn installed(&self) -> &Installed {
        Toolchain::installed(self)
    }

    fn executor<'r>(&'r self, setup: &'r Setup) -> Result<Box<dyn Executor + 'r>> {
        Ok(Box::new(CompiledRunner::new(self, setup)?))
    }
}

/// One worker's folders for compiled programs.
struct CompiledRunner<'r> {
    toolchain: &'r dyn Toolchain,
    setup: &'r Setup,
    build_dir: BuildDir<'r>,
    /// Each program built so far, whether with checks, and the folder that holds it.
    built: Vec<(Program, bool, Result<Scratch, BuildError>)>,
    /// Where programs run.
    run_dir: Scratch,
    holds_data: bool,
}

impl Executor for CompiledRunner<'_> {
    fn build_error(&mut self, work: &Work, program: &Program) -> Result<Option<BuildError>> {
        Ok(self.build(Sources { program, work }, false)?.err())
    }

    fn run(
        &mut self,
        work: &Work,
        request: &Request,
        allowance: &mut Allowance,
        has_answered: Answered,
    ) -> Result<Observation> {
        let launch = request.launch().context("a compiled language runs only whole programs")?;
        if allowance.part_time.is_zero() {
            return Ok(Observation::ended(Termination::Skipped));
        }
        let cpu = if allowance.has_overrun() { self.toolchain.short_run() } else { self.setup.limits.cpu() };
        let (mut seen, mut spent) = self.run_plain(work, launch, request.seed, cpu, has_answered)?;
        if seen.ending == Termination::Died {
            // The machine, not the submission, may have been the cause.
            (seen, spent) = self.run_plain(work, launch, request.seed, cpu, has_answered)?;
        }
        if matches!(seen.ending, Termination::Raised { cause: Cause::Bug, at: None, .. }) {
            seen.ending = self.explain(seen.ending, work, launch, request.seed, cpu)?;
        }
        allowance.spend(spent);
        let seen = seen.up_to_answer(has_answered);
        allowance.overruns += u32::from(seen.ending.is_overrun());
        Ok(seen)
    }

    fn close(&mut self) {
        self.built.drain(..).filter_map(|(.., folder)| folder.ok()).for_each(Scratch::remove);
        self.holds_data = false;
    }
}

impl<'r> CompiledRunner<'r> {
    fn new(toolchain: &'r dyn Toolchain, setup: &'r Setup) -> Result<CompiledRunner<'r>> {
        let (build_dir, run_dir) = (BuildDir::new(setup)?, setup.folder.scratch()?);
        Ok(CompiledRunner { toolchain, setup, build_dir, built: Vec::new(), run_dir, holds_data: false })
    }

    /// Gives the folder that holds the built program.
    fn build(&mut self, sources: Sources, checked: bool) -> Result<Result<PathBuf, BuildError>> {
        let place = self.built.iter().position(|(program, with, _)| program == sources.program && *with == checked);
        if place.is_none() {
            let built = self.load_or_compile(sources, checked)?;
            if let Ok(files) = &built {
                let mut folder = self.setup.folder.scratch()?;
                exchange::write_files(&mut folder, files)?.map_err(anyhow::Error::msg)?;
                folder.make_executable(toolchain::EXECUTABLE)?;
                self.built.push((sources.program.clone(), checked, Ok(folder)));
            } else if let Err(build_error) = built {
                self.built.push((sources.program.clone(), checked, Err(build_error)));
            }
        }
        let (.., folder) = &self.built[place.unwrap_or(self.built.len() - 1)];
        Ok(folder.as_ref().map(|folder| folder.path().to_path_buf()).map_err(BuildError::clone))
    }

    fn load_or_compile(&mut self, sources: Sources, checked: bool) -> Result<Built> {
        let key = || build_cache::key(self.setup, self.toolchain, sources, checked);
        let saved = self.setup.build_cache.get().map(|folder| folder.join(key()));
        if let Some(built) = saved.as_deref().and_then(build_cache::load) {
            return Ok(built);
        }
        let built = self.toolchain.build(&mut self.build_dir, sources, checked)?;
        // A compiler that was killed along with the grader has found no error.
        super::check_interrupt()?;
        saved.iter().try_for_each(|path| build_cache::save(path, &built))?;
        Ok(built)
    }

    /// Runs a program that builds, within `cpu`. Also gives the time that it spent.
    fn run_plain(
        &mut self,
        work: &Work,
        launch: &Launch,
        seed: u64,
        cpu: Duration,
        has_answered: Answered,
    ) -> Result<(Observation, Duration)> {
        let sources = Sources { program: &launch.program, work };
        let folder = self.build(sources, false)?.ok().context("the program was not built")?;
        let job = self.toolchain.job(&folder, sources, launch, seed, false);
        let (ran, written) = self.run_job(job, work, launch, Allowed::of(self.setup, cpu), has_answered)?;
        let ending = ran.status.clone().err().unwrap_or_else(|| self.toolchain.ending(&ran, sources));
        let exit_code = ran.status.ok().and_then(|status| status.code());
        let (mut output, mut errors) = (ran.output, ran.errors.replace(crash::FORK_REFUSED, ""));
        if matches!(ending, Termination::Cpu { .. }) {
            for text in [&mut output, &mut errors] {
                text.truncate(text.floor_char_boundary(REPEATABLE_OUTPUT));
            }
        }
        let outcome = ProgramOutcome { errors, written, exit_code, afterwards: None };
        Ok((Observation::of_program(ending, output, outcome), ran.spent))
    }

    /// Runs a program that crashed again, built with checks, to find the line and the cause.
    fn explain(
        &mut self,
        crash: Termination,
        work: &Work,
        launch: &Launch,
        seed: u64,
        cpu: Duration,
    ) -> Result<Termination> {
        let sources = Sources { program: &launch.program, work };
        let Some(reader) = self.toolchain.crash_reader() else { return Ok(crash) };
        let Ok(folder) = self.build(sources, true)? else { return Ok(crash) };
        let mut allowed = Allowed::of(self.setup, cpu * CHECKING_COST);
        allowed.memory_bytes *= u64::from(CHECKING_COST);
        let job = self.toolchain.job(&folder, sources, launch, seed, true);
        let (ran, _) = self.run_job(job, work, launch, allowed, &|_| false)?;
        reader.explain(crash, &ran, &folder, sources, &self.build_dir)
    }

    /// Runs a job among the submission's data and the launch's files. Also gives the files that it wrote.
    fn run_job(
        &mut self,
        job: Job,
        work: &Work,
        launch: &Launch,
        allowed: Allowed,
        has_answered: Answered,
    ) -> Result<(Ran, Vec<(String, String)>)> {
        if !self.holds_data || !self.run_dir.is_unchanged() {
            // No file name can be refused here, because the same files were written for the compiler.
            let _ = exchange::write_files(
                &mut self.run_dir,
                work.files.iter().filter(|file| !(self.setup.is_source)(file)),
            )?;
            self.holds_data = true;
        }
        let folder = &self.run_dir;
        exchange::give(folder, launch)?;
        let job = Job { input: launch.input.clone(), is_live: launch.is_live, ..job };
        let is_done = |output| {
            let outcome = ProgramOutcome { written: exchange::look(folder, launch), ..ProgramOutcome::default() };
            has_answered(&Observation::of_program(Termination::Returned, output, outcome))
        };
        let mut ran = job.run(folder, allowed, &is_done)?;
        if ran.status.is_ok() && folder.outgrew(allowed.scratch_bytes) {
            ran.status = Err(Termination::Scratch);
        }
        Ok((ran, exchange::take(folder, launch)?))
    }
}
