//! Runs one submission in the harness: restarts after a kill, second chances, and the time allowed.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;

use super::channel::Channel;
use super::frameworks::{self, PYTEST};
use super::interpreter::Interpreter;
use super::launch::Launcher;
use super::message::{Budget, Message, Run, is_module};
use super::reply::{self, Reply};
use crate::languages::language::Language;
use crate::runtime::{
    Allowance, Answered, Executor, Fault, FaultKind, Installed, Invocation, Line, Observation, Termination,
};
use crate::runtime::{
    BuildError, Outcome, Outline, Program, ProgramOutcome, Request, Runtime, Setup, Supplied, Work, exchange,
};
use crate::sandbox::{MOST_THREADS, Scratch};

/// Where the clock decided when a run stopped, only the start of its output is the same every time.
const REPEATABLE_OUTPUT: usize = 6_000;
/// A search whose last so many visits are to so few squares would gain nothing from more time.
const TIGHT_LOOP: (usize, usize) = (256, 8);
/// What a run may add to its memory once an earlier one has filled it. A sound one needs far less.
const LITTLE_ROOM: u64 = 32 << 20;
/// The harness's first look at a run's variables, which always finds something new, and its second.
const FIRST_LOOKS: u64 = 3072;
const MOST_REPLY_BYTES: usize = 24 << 20;

impl Runtime for Interpreter {
    fn installed(&self) -> &Installed {
        &self.installed
    }

    fn executor<'r>(&'r self, setup: &'r Setup) -> Result<Box<dyn Executor + 'r>> {
        let scratch = setup.folder.scratch()?;
        let launcher = Launcher::new(self, setup, scratch.path());
        Ok(Box::new(Harness { interpreter: self, setup, state: State::default(), launcher, scratch }))
    }
}

struct Harness<'r> {
    interpreter: &'r Interpreter,
    setup: &'r Setup,
    state: State,
    launcher: Launcher<'r>,
    scratch: Scratch,
}

/// What is known of the submission that is open.
#[derive(Default)]
struct State {
    channel: Option<Channel>,
    /// Whether this process has made a run, and so has the libraries that the submission imports.
    has_run: bool,
    /// Whether top-level code can be run at all. None until that is in doubt.
    setup_is_safe: Option<bool>,
    /// Why no run can be made, if the harness failed while it read the files.
    trouble: Option<Termination>,
}

/// Why a submission's files could not be read.
enum OpenError {
    Names(String),
    Ended(Termination),
}

fn goes_round(visits: &[(i16, i16)]) -> bool {
    let (count, squares) = TIGHT_LOOP;
    let last = visits.len().checked_sub(count).map(|from| visits[from..].iter().collect::<HashSet<_>>().len());
    // One square asked about again and again may be a slow search's way with every square.
    last.is_some_and(|distinct| (2..=squares).contains(&distinct))
}

impl Executor for Harness<'_> {
    fn open(&mut self, work: &Work, allowance: &mut Allowance) -> Result<Outline> {
        if !work.files.iter().any(is_module) {
            return Ok(Outline::default());
        }
        let mut outline = self.start(work, allowance)?;
        if outline.is_err() {
            // The machine, not the submission, may have been the cause.
            outline = self.start(work, allowance)?;
        }
        let message = match outline {
            Ok(outline) => return Ok(outline),
            Err(OpenError::Ended(trouble @ Termination::Trouble { .. })) => {
                self.state.trouble = Some(trouble);
                return Ok(Outline::default());
            }
            Err(OpenError::Ended(ending)) => format!("reading it {ending}"),
            Err(OpenError::Names(why)) => why,
        };
        allowance.total_time = Duration::ZERO;
        let at = Line { file: work.entry.clone(), line: 1 };
        let fault = Fault { kind: FaultKind::Syntax, message, at, loses: Vec::new() };
        Ok(Outline { faults: vec![fault], ..Outline::default() })
    }

    fn build_error(&mut self, _: &Work, program: &Program) -> Result<Option<BuildError>> {
        let needs_pytest = |suite: &&Supplied| frameworks::used_by(&suite.text).is_some_and(|used| used.pip.is_some());
        let has_pytest = self.interpreter.installed.packages.iter().any(|folder| folder.join(PYTEST.name).exists());
        match program.suite.as_ref().filter(needs_pytest) {
            Some(suite) if !has_pytest => Err(PYTEST.missing(&suite.name)),
            _ => Ok(None),
        }
    }

    fn run(
        &mut self,
        work: &Work,
        request: &Request,
        allowance: &mut Allowance,
        has_answered: Answered,
    ) -> Result<Observation> {
        if let Some(trouble) = &self.state.trouble {
            return Ok(Observation::ended(trouble.clone()));
        } else if request.trial.is_some() {
            return Ok(self.run_trial(work, request, allowance)?.up_to_answer(has_answered));
        } else if allowance.part_time.is_zero() || allowance.has_overrun() || allowance.reply_bytes > MOST_REPLY_BYTES {
            return Ok(Observation::ended(Termination::Skipped));
        }
        let mut seen = self.attempt(work, request, allowance)?.up_to_answer(has_answered);
        if matches!(seen.ending, Termination::Blocked | Termination::Died | Termination::Trouble { .. }) {
            // The machine, not the submission, may have been the cause.
            seen = self.attempt(work, request, allowance)?.up_to_answer(has_answered);
        }
        let was_killed = self.state.channel.is_none() || seen.ending == Termination::SlowSetup;
        if was_killed
            && self.state.setup_is_safe.is_none()
            && let Invocation::Call { driver, only_definitions: false, .. } = &request.invocation
        {
            let alone = request.clone().calling(Vec::new(), driver.clone());
            let is_safe = seen.ending != Termination::SlowSetup
                && self.attempt(work, &alone, allowance)?.ending == Termination::Returned;
            self.state.setup_is_safe = Some(is_safe);
            if !is_safe {
                // The time went on top-level code, which is not this part's doing.
                allowance.part_time = allowance.part_time.max(self.setup.limits.cpu());
                return self.run(work, request, allowance, has_answered);
            }
        }
        let has_stalled = matches!(seen.ending, Termination::Stalled { .. } | Termination::Slow { .. });
        if has_stalled && allowance.needs_patience.is_none() && !goes_round(&seen.trace.visits) {
            allowance.needs_patience = Some(true);
            let patient = self.attempt(work, request, allowance)?.up_to_answer(has_answered);
            // A loop that fills the memory when it is given longer was no nearer its end.
            let finished = !patient.ending.is_endless() && patient.ending != Termination::Memory;
            allowance.needs_patience = Some(finished);
            if finished {
                seen = patient;
            }
        }
        allowance.overruns += u32::from(seen.ending.is_overrun() && !request.watch.record);
        if matches!(seen.ending, Termination::Cpu { .. } | Termination::Slow { .. }) {
            seen.output.truncate(seen.output.floor_char_boundary(REPEATABLE_OUTPUT));
        }
        Ok(seen)
    }

    fn close(&mut self) {
        self.state = State::default();
    }

    fn probe(&mut self, canary: &Path) -> Result<Vec<String>> {
        let message = Message::Probe { canary, memory_bytes: self.setup.limits.memory_bytes() };
        match self.launcher.start()?.exchange(&message, self.setup, &self.scratch)?.reply {
            Ok(line) => serde_json::from_slice(&line).context("the sandbox's probe gave no clear answer"),
            Err(ending) => bail!("the sandbox's probe did not finish: it {ending}"),
        }
    }
}

impl Harness<'_> {
    fn run_trial(&mut self, work: &Work, request: &Request, allowance: &mut Allowance) -> Result<Observation> {
        *allowance = Allowance { total_time: allowance.total_time, has_filled_memory: true, ..Allowance::default() };
        let seen = self.attempt(work, request, allowance)?;
        // Many trials together may reach the limit on one process's time.
        if seen.ending == Termination::Died { self.attempt(work, request, allowance) } else { Ok(seen) }
    }

    /// Filling the memory is slow, so it is done once. After that, only a run that is getting somewhere may have it all.
    fn attempt(&mut self, work: &Work, request: &Request, allowance: &mut Allowance) -> Result<Observation> {
        let ran_out =
            |seen: &Observation| seen.ending == Termination::Memory || seen.troubles.contains(&Termination::Memory);
        if allowance.has_filled_memory
            && self.state.has_run
            && let Some(channel) = &self.state.channel
        {
            channel.process.leave_room(Some(LITTLE_ROOM));
            let seen = self.exchange(work, request, allowance)?;
            self.state.channel.iter().for_each(|channel| channel.process.leave_room(None));
            if !ran_out(&seen) || seen.advanced_at <= FIRST_LOOKS || request.trial.is_some() {
                return Ok(seen);
            }
        }
        let seen = self.exchange(work, request, allowance)?;
        allowance.has_filled_memory |= ran_out(&seen);
        Ok(seen)
    }

    fn exchange(&mut self, work: &Work, request: &Request, allowance: &mut Allowance) -> Result<Observation> {
        if self.state.channel.is_none() && self.start(work, allowance)?.is_err() {
            return Ok(Observation::ended(Termination::Died));
        }
        let budget = Budget::of(request, &self.setup.limits, allowance.needs_patience == Some(true));
        let message = Message::Run(Run::of(request, &work.entry, budget, self.state.setup_is_safe == Some(false)));
        request.launch().into_iter().try_for_each(|launch| exchange::give(&self.scratch, launch))?;
        let reply =
            self.ask::<Reply>(&message, allowance)?.and_then(|reply| reply.accepted().ok_or(Termination::Garbled));
        self.state.has_run = true;
        if reply.is_err() {
            self.state.channel = None;
        }
        let (threads, exit_code) = reply.as_ref().map_or((0, None), |reply| (reply.threads, reply.exit_code));
        let mut seen = reply.map_or_else(Observation::ended, |reply| reply.observation(&request.invocation));
        if let Some(launch) = request.launch() {
            let written = exchange::take(&self.scratch, launch)?;
            seen.outcome = Outcome::Program(ProgramOutcome { written, exit_code, ..ProgramOutcome::default() });
        }
        // A full disk makes a sound program crash, and that must not become its mark.
        if seen.troubles.iter().chain([&seen.ending]).any(is_for_lack_of_space) {
            exchange::require_room(&self.scratch)?;
        }
        // A process may keep what it was given, and a test framework keeps much of its own.
        let remembers = request.is_hidden || matches!(request.invocation, Invocation::Suite { .. });
        let is_spoiled = || {
            remembers
                || matches!(seen.ending, Termination::Trouble { .. })
                || threads > 0
                || !self.scratch.is_unchanged()
        };
        if self.state.channel.is_some() && is_spoiled() {
            let outgrew = self.scratch.outgrew(self.setup.limits.scratch_bytes());
            // The process is ended first, so that no thread of its own writes to the folder or prints into the next run.
            self.state.channel = None;
            self.start(work, allowance)?.ok();
            if outgrew {
                return Ok(Observation::ended(Termination::Scratch));
            } else if threads >= MOST_THREADS {
                return Ok(Observation::ended(Termination::Threads));
            }
        }
        Ok(seen)
    }

    /// Writes the files out and has a new process read them.
    fn start(&mut self, work: &Work, allowance: &mut Allowance) -> Result<Result<Outline, OpenError>> {
        if let Err(why) = exchange::write_files(&mut self.scratch, &work.files)? {
            return Ok(Err(OpenError::Names(why)));
        }
        (self.state.channel, self.state.has_run) = (Some(self.launcher.start()?), false);
        let message = Message::Open {
            sources: work.files.iter().filter(|file| is_module(file)).map(|file| &*file.path).collect(),
            staff: self.setup.supplied.iter().filter(|file| file.name.ends_with(".py")).collect(),
            prelude: self.setup.preludes.get(super::Python.name()).map_or("", String::as_str),
            reads_python_2: self.interpreter.reads_python_2,
        };
        let outline = self.ask(&message, allowance)?;
        if outline.is_err() {
            self.state.channel = None;
        }
        Ok(outline.map_err(OpenError::Ended))
    }

    fn ask<T: DeserializeOwned>(
        &mut self,
        message: &Message,
        allowance: &mut Allowance,
    ) -> Result<Result<T, Termination>> {
        let channel = self.state.channel.as_mut().context("the harness is not running")?;
        let exchange = channel.exchange(message, self.setup, &self.scratch)?;
        allowance.spend(exchange.spent);
        Ok(exchange.reply.and_then(|line| {
            allowance.reply_bytes += line.len();
            serde_json::from_slice(&line).map_err(|_| reply::failure(&line))
        }))
    }
}

fn is_for_lack_of_space(ending: &Termination) -> bool {
    let (Termination::Raised { message, .. } | Termination::Trouble { message }) = ending else { return false };
    message.contains("[Errno 28]") || message.contains("[Errno 122]")
}
