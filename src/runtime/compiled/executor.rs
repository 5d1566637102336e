//! Runs one request of a compiled program, with whatever further runs it takes to say how that ended.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::{Context, Result};

use super::arguments::{self, CALLS_FILE, calls_file};
use super::budget::Budget;
use super::builds::{Build, Builds};
use super::report::Report;
use crate::runtime::job::{Job, Ran};
use crate::runtime::resident::Residence;
use crate::runtime::toolchain::{Sources, TESTS_FILE, Toolchain, Variant};
use crate::runtime::watchdog::Allowed;
use crate::runtime::{Allowance, Answered, BuildError, Cause, Executor, Invocation, Launch, MAZE_FILE, Observation};
use crate::runtime::{
    MemoryUse, Outcome, Program, ProgramOutcome, Request, Setup, Termination, TestResult, Watch, Work, crash, exchange,
};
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
        let launch = request.launch().map_or_else(|| Cow::Owned(self.launch_for(request, program)), Cow::Borrowed);
        let asked = Asked { request, sources: Sources { program, work }, launch, cpu, has_answered };
        let is_rerun = request.watch.is_rerun();
        let seen = match request.watch {
            Watch { measure: true, .. } => self.measure(&asked)?,
            Watch { check_memory: true, .. } => {
                Observation { memory: self.run_checked(&asked)?.map(|(_, memory)| memory), ..Observation::default() }
            }
            _ if is_rerun => self.run_again(&asked, allowance)?,
            _ => self.run_first(&asked, allowance)?,
        };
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
        // Nothing says how much work a suite's test should be, or what counts as getting somewhere.
        let is_suite = asked.sources.program.suite.is_some();
        let budget = if is_suite { Budget::whole(limits, size) } else { Budget::usual(limits, size) };
        let mut seen = self.observe(asked, &build, budget)?;
        let may_need_longer = !is_suite && matches!(seen.ending, Termination::Steps { .. });
        if may_need_longer && let Some(endless) = self.run_if_endless(asked, allowance)? {
            return Ok(endless);
        }
        // The machine, not the submission, may have been the cause of its death.
        if may_need_longer || seen.ending == Termination::Died {
            seen = self.observe(asked, &build, Budget::whole(limits, size))?;
        }
        if matches!(seen.ending, Termination::Raised { cause: Cause::Bug, at: None, .. }) && seen.tests().is_empty() {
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

    fn measure(&mut self, asked: &Asked) -> Result<Observation> {
        let Ok(build) = self.builds.get(asked.sources, Variant::Measured)? else { return Ok(Observation::default()) };
        self.observe(asked, &build, Budget::whole(&self.setup.limits, asked.request.size))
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
        // A driver may call several functions, and any of them may give it the answer.
        let is_driven = matches!(request.invocation, Invocation::Call { driver: Some(_), .. });
        seen.origins.returned_at = report.returned_at(&build.sites).filter(|_| !is_driven);
        seen.measured = if build.variant == Variant::Measured { report.measured(&build.sites) } else { None };
        seen.outcome = match (&request.invocation, sources.program) {
            (Invocation::Call { calls, .. }, Program { callee: Some(callee), .. }) => {
                arguments::outcome(callee, calls, request.size, report.values)
            }
            (Invocation::Suite { tests }, Program { suite: Some(suite), .. }) => {
                let file = written.iter().find(|(name, _)| name == TESTS_FILE).map_or("", |(_, text)| text);
                let mut results = self.toolchain.test_results(suite, tests, &seen.output, file);
                // A suite that cannot even start, as when a library will not load, is not one that has no tests.
                if let Some(code @ 1..) = exit_code.filter(|_| tests.is_empty() && results.is_empty()) {
                    let failure = Some(format!("it ended with exit code {code}. {errors}").trim_end().into());
                    results.push(TestResult { failure, ..TestResult::default() });
                }
                Outcome::Suite(results)
            }
            _ => Outcome::Program(ProgramOutcome { errors, written, exit_code, afterwards: None }),
        };
        let has_made_calls =
            matches!(&request.invocation, Invocation::Call { calls, .. } if seen.values().len() == calls.len());
        if has_made_calls && seen.ending.is_normal() {
            seen.ending = Termination::Returned;
        }
        Ok(seen)
    }

    /// A generated call or a suite is started as a whole program is. A call finds its arguments in a file.
    fn launch_for(&self, request: &Request, program: &Program) -> Launch {
        let maze = request.environment.maze_file.clone();
        let files = Vec::from_iter(maze.clone().map(|text| (MAZE_FILE.into(), text)));
        let mut launch =
            Launch { program: program.clone(), input: maze.unwrap_or_default(), files, ..Launch::default() };
        match (&request.invocation, program) {
            (Invocation::Call { calls, .. }, Program { callee: Some(callee), .. }) => {
                launch.files.push((CALLS_FILE.into(), calls_file(&callee.function, calls, request.size)));
            }
            (Invocation::Suite { tests }, Program { suite: Some(suite), .. }) => {
                launch.arguments = self.toolchain.suite_arguments(suite, tests);
            }
            _ => {}
        }
        launch
    }

    /// Runs a program that crashed again, to find the line and the cause.
    fn explain(&mut self, crash: Termination, asked: &Asked) -> Result<Termination> {
        Ok(match self.run_checked(asked)? {
            Some((Some(Termination::Memory), MemoryUse::Sound)) => Termination::Memory,
            Some((_, checked)) => crash::explained(crash, checked),
            None => crash,
        })
    }

    /// Runs it with memory checks. Gives any limit that it met, and what they showed. None if it has no such build.
    fn run_checked(&mut self, asked: &Asked) -> Result<Option<(Option<Termination>, MemoryUse)>> {
        let Some(reader) = self.toolchain.crash_reader() else { return Ok(None) };
        let Ok(build) = self.builds.get(asked.sources, Variant::Checked)? else { return Ok(None) };
        let mut allowed = Allowed::of(self.setup, asked.cpu * CHECKING_COST);
        allowed.memory_bytes *= u64::from(CHECKING_COST);
        let mut job =
            self.toolchain.job(&build.folder, asked.sources, &asked.launch, asked.request.seed, build.variant);
        job.environment.extend(asked.request.watch.check_memory.then(|| ("MAZEGRADE_LEAKS", "1".into())));
        let (ran, ..) = self.run_job(job, asked, allowed, &|_| false)?;
        let memory = reader.read(&ran, &build.folder, asked.sources, &mut self.builds.build_dir)?;
        Ok(Some((ran.status.err(), memory)))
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
