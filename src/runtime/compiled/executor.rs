//! Runs one request of a compiled program, with whatever further runs it takes to say how that ended.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::{Context, Result};

use super::arguments::{CALLS_FILE, calls_file};
use super::budget::Budget;
use super::builds::{Build, Builds};
use super::report::Report;
use crate::runtime::job::{Job, Ran};
use crate::runtime::resident::Residence;
use crate::runtime::toolchain::{Sources, Toolchain, Variant};
use crate::runtime::watchdog::Allowed;
use crate::runtime::{Allowance, Answered, BuildError, Cause, Executor, Invocation, Launch, MAZE_FILE, Observation};
use crate::runtime::{Outcome, Program, ProgramOutcome, Request, Setup, Termination, Work, crash, exchange};
use crate::sandbox::Scratch;

/// The sanitizers take about this many times the memory and the time.
const CHECKING_COST: u32 = 3;
/// Where the clock decided when a run stopped, only the start of its output is the same every time.
const REPEATABLE_OUTPUT: usize = 24_000;

/// One worker's folders for compiled programs.
pub struct CompiledExecutor<'r> {
    toolchain: &'r dyn Toolchain,
    setup: &'r Setup,
    builds: Builds<'r>,
    /// Where programs run.
    run_dir: Scratch,
    holds_data: bool,
    residence: Residence,
    /// The time that the runs of the current request have taken.
    spent: Duration,
}

/// The name and text of each file that a run wrote.
type Written = Vec<(String, String)>;

/// What is the same in all the runs that one request takes.
struct Asked<'a> {
    request: &'a Request,
    sources: Sources<'a>,
    launch: Cow<'a, Launch>,
    cpu: Duration,
    has_answered: Answered<'a>,
}

impl Executor for CompiledExecutor<'_> {
    fn build_error(&mut self, work: &Work, program: &Program) -> Result<Option<BuildError>> {
        Ok(self.builds.marked(Sources { program, work })?.err())
    }

    fn run(
        &mut self,
        work: &Work,
        request: &Request,
        allowance: &mut Allowance,
        has_answered: Answered,
    ) -> Result<Observation> {
        let program = request.program().context("a compiled language runs only what is built")?;
        if allowance.part_time.is_zero() {
            return Ok(Observation::ended(Termination::Skipped));
        }
        let cpu = if allowance.has_overrun() { self.toolchain.short_run() } else { self.setup.limits.cpu() };
        let launch = request.launch().map_or_else(|| Cow::Owned(launch_of_calls(request, program)), Cow::Borrowed);
        let asked = Asked { request, sources: Sources { program, work }, launch, cpu, has_answered };
        let is_rerun = request.watch.record || request.watch.locate;
        let seen = if is_rerun { self.run_again(&asked, allowance)? } else { self.run_first(&asked, allowance)? };
        allowance.spend(std::mem::take(&mut self.spent));
        let seen = seen.up_to_answer(has_answered);
        allowance.overruns += u32::from(seen.ending.is_overrun() && !is_rerun);
        Ok(seen)
    }

    fn close(&mut self) {
        self.residence.vacate();
        self.builds.clear();
        self.holds_data = false;
    }
}

/// A generated call is started as a whole program is, and finds its arguments in a file.
fn launch_of_calls(request: &Request, program: &Program) -> Launch {
    let maze = request.environment.maze_file.clone();
    let mut files = Vec::from_iter(maze.clone().map(|text| (MAZE_FILE.into(), text)));
    if let (Invocation::Call { calls, .. }, Some(callee)) = (&request.invocation, &program.callee) {
        files.push((CALLS_FILE.into(), calls_file(&callee.function, calls, request.size)));
    }
    Launch { program: program.clone(), input: maze.unwrap_or_default(), files, ..Launch::default() }
}

impl<'r> CompiledExecutor<'r> {
    pub fn new(toolchain: &'r dyn Toolchain, setup: &'r Setup) -> Result<CompiledExecutor<'r>> {
        let (builds, run_dir) = (Builds::new(toolchain, setup)?, setup.folder.scratch()?);
        Ok(CompiledExecutor {
            toolchain,
            setup,
            builds,
            run_dir,
            holds_data: false,
            residence: Residence::default(),
            spent: Duration::ZERO,
        })
    }

    /// The run that is marked. An answer never comes from the build that records squares.
    fn run_first(&mut self, asked: &Asked, allowance: &mut Allowance) -> Result<Observation> {
        let build = match self.builds.marked(asked.sources)? {
            Ok(build) => build,
            Err(BuildError { message, at, .. }) => {
                return Ok(Observation::ended(Termination::Uncompiled { message, at }));
            }
        };
        let (limits, size) = (&self.setup.limits, asked.request.size);
        let mut seen = self.observe(asked, &build, Budget::usual(limits, size))?;
        if matches!(seen.ending, Termination::Steps { .. })
            && let Some(endless) = self.run_if_endless(asked, allowance)?
        {
            return Ok(endless);
        }
        // The machine, not the submission, may have been the cause of its death.
        if matches!(seen.ending, Termination::Steps { .. } | Termination::Died) {
            seen = self.observe(asked, &build, Budget::whole(limits, size))?;
        }
        if matches!(seen.ending, Termination::Raised { cause: Cause::Bug, at: None, .. }) {
            seen.ending = self.explain(seen.ending, asked)?;
        }
        Ok(seen)
    }

    /// Watches a run that needs more than the usual steps. Gives it if it never ends.
    ///
    /// The first such run of a part is given far longer. If it then ends, so are the others.
    fn run_if_endless(&mut self, asked: &Asked, allowance: &mut Allowance) -> Result<Option<Observation>> {
        let Ok(build) = self.builds.get(asked.sources, Variant::Traced)? else { return Ok(None) };
        let budget = |is_patient| Budget::watched(&self.setup.limits, asked.request.size, is_patient);
        let (usual, patient) = (budget(allowance.needs_patience == Some(true)), budget(true));
        let is_stopped =
            |seen: &Observation| matches!(seen.ending, Termination::Stalled { .. } | Termination::Steps { .. });
        let seen = self.observe(asked, &build, usual)?;
        if is_stopped(&seen) && allowance.needs_patience.is_none() {
            let ending = self.observe(asked, &build, patient)?.ending;
            // A loop that fills the memory when it is given longer was no nearer its end.
            let finished = !ending.is_endless() && ending != Termination::Memory;
            allowance.needs_patience = Some(finished);
            return Ok((!finished).then_some(seen));
        }
        Ok(is_stopped(&seen).then_some(seen))
    }

    /// A run that is made for its squares and its lines.
    fn run_again(&mut self, asked: &Asked, allowance: &Allowance) -> Result<Observation> {
        let Ok(build) = self.builds.get(asked.sources, Variant::Traced)? else {
            let mut seen = Observation::default();
            seen.trace.is_unavailable = true;
            return Ok(seen);
        };
        let budget = Budget::watched(&self.setup.limits, asked.request.size, allowance.needs_patience == Some(true));
        self.observe(asked, &build, budget)
    }

    fn observe(&mut self, asked: &Asked, build: &Build, budget: Budget) -> Result<Observation> {
        let Asked { request, sources, launch, .. } = asked;
        let mut job = self.toolchain.job(&build.folder, *sources, launch, request.seed, build.variant);
        let (name, value) = budget.variable();
        job.environment.push((name, value.into()));
        let (ran, report, written) =
            self.run_job(job, asked, Allowed::of(self.setup, asked.cpu), asked.has_answered)?;
        self.spent += ran.spent;

        let left_out = sources.program.callee.as_ref().map_or(&[][..], |callee| &callee.left_out);
        let stopped = report.ending(&build.sites, left_out);
        let exit_code = ran.status.as_ref().ok().and_then(|status| status.code()).filter(|_| stopped.is_none());
        let ending = ran.status.clone().err().or(stopped).unwrap_or_else(|| self.toolchain.ending(&ran, *sources));
        let (mut output, mut errors) = (ran.output, ran.errors.replace(crash::FORK_REFUSED, ""));
        if matches!(ending, Termination::Cpu { .. }) {
            for text in [&mut output, &mut errors] {
                text.truncate(text.floor_char_boundary(REPEATABLE_OUTPUT));
            }
        }
        let mut seen = Observation { ending, output, trace: report.trace(&build.sites), ..Observation::default() };
        seen.repairs = build.repairs.clone();
        seen.origins.returned_at = report.returned_at(&build.sites);
        seen.outcome = match &request.invocation {
            Invocation::Call { calls, .. } => {
                if seen.ending.is_normal() && report.values.len() == calls.len() {
                    seen.ending = Termination::Returned;
                }
                Outcome::Call { values: report.values, arguments: Vec::new() }
            }
            _ => Outcome::Program(ProgramOutcome { errors, written, exit_code, afterwards: None }),
        };
        Ok(seen)
    }

    /// Runs a program that crashed again, built with checks, to find the line and the cause.
    fn explain(&mut self, crash: Termination, asked: &Asked) -> Result<Termination> {
        let Some(reader) = self.toolchain.crash_reader() else { return Ok(crash) };
        let Ok(build) = self.builds.get(asked.sources, Variant::Checked)? else { return Ok(crash) };
        let mut allowed = Allowed::of(self.setup, asked.cpu * CHECKING_COST);
        allowed.memory_bytes *= u64::from(CHECKING_COST);
        let job = self.toolchain.job(&build.folder, asked.sources, &asked.launch, asked.request.seed, build.variant);
        let (ran, ..) = self.run_job(job, asked, allowed, &|_| false)?;
        reader.explain(crash, &ran, &build.folder, asked.sources, &mut self.builds.build_dir)
    }

    /// Runs a job among the submission's data and the launch's files. Also gives the files that it wrote.
    fn run_job(
        &mut self,
        job: Job,
        Asked { sources, launch, .. }: &Asked,
        allowed: Allowed,
        has_answered: Answered,
    ) -> Result<(Ran, Report, Written)> {
        let job = Job { input: launch.input.clone(), is_live: launch.is_live, ..job };
        let mut quickly = None;
        if self.residence.takes(&job) {
            self.lay_out(*sources, launch)?;
            quickly = self.residence.run(&job, &self.run_dir, allowed)?;
        }
        if quickly.is_none() {
            self.lay_out(*sources, launch)?;
        }
        let folder = &self.run_dir;
        let is_done = |output| {
            let outcome = ProgramOutcome { written: exchange::look(folder, launch), ..ProgramOutcome::default() };
            has_answered(&Observation::of_program(Termination::Returned, output, outcome))
        };
        let mut ran = quickly.map_or_else(|| job.run(folder, allowed, &is_done), Ok)?;
        if ran.status.is_ok() && folder.outgrew(allowed.scratch_bytes) {
            ran.status = Err(Termination::Scratch);
        }
        let report = Report::read(folder);
        // A full disk would lose a sound function's answer, and that must not become its mark.
        if sources.program.callee.is_some() && report.values.is_empty() && ran.succeeded() {
            exchange::require_room(folder)?;
        }
        Ok((ran, report, exchange::take(folder, launch)?))
    }

    /// Leaves only the submission's data and the launch's files in the folder.
    fn lay_out(&mut self, sources: Sources, launch: &Launch) -> Result<()> {
        if !self.holds_data || !self.run_dir.is_unchanged() {
            let data = sources.work.files.iter().filter(|file| !(self.setup.is_source)(file));
            // No file name can be refused here, because the same files were written for the compiler.
            let _ = exchange::write_files(&mut self.run_dir, data)?;
            self.holds_data = true;
        }
        exchange::give(&self.run_dir, launch)
    }
}
