//! One submission's runs: restarts after a kill, second chances, and the total time allowed.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use super::channel::Channel;
use super::compiled::Sources;
use super::{Answered, BuildError, Launch, Program, Supplied, exchange, has_room, lay};
use super::{
    Budget, Ending, Fault, FaultKind, Line, Load, MAZE_FILE, Message, Observation, Outline, Request, Worker, reply,
};
use crate::model::{File, Language};
use crate::sandbox::MOST_THREADS;

/// Enough to redraw the maze a few times between one move and the next.
const IDLE_STEPS_PER_SQUARE: u64 = 8;
const FEWEST_IDLE_STEPS: u64 = 6_000;
const PATIENT_IDLE_STEPS: u64 = 250_000;
/// Runs of one part that may use up their time before the rest are skipped.
const MOST_OVERRUNS: u32 = 2;
/// Where the clock decided when a run stopped, only the start of its output is the same every time.
const REPEATABLE_OUTPUT: usize = 6_000;
/// A search whose last so many visits are to so few squares would gain nothing from more time.
const TIGHT_LOOP: (usize, usize) = (256, 8);
/// What a compiled program is given once a part's runs have used up their time that often. It needs far less.
const SHORT_RUN: Duration = Duration::from_millis(250);
const SHORT_RUN_IN_JAVA: Duration = Duration::from_millis(1500);
/// What a run may add to its memory once an earlier one has filled it. A sound one needs far less.
const LITTLE_ROOM: u64 = 32 << 20;
/// The harness's first look at a run's variables, which always finds something new, and its second.
const FIRST_LOOKS: u64 = 3072;
const MOST_REPLY_BYTES: usize = 24 << 20;

pub struct Session<'w, 'r> {
    worker: &'w mut Worker<'r>,
    /// The student's, less those that the staff's replace, and then the staff's that are not Python modules.
    pub files: Vec<File>,
    /// The names of the staff's.
    pub staff: Vec<&'r str>,
    entry: &'w str,
    channel: Option<Channel>,
    /// Whether this process has made a run, and so has the libraries that the submission imports.
    has_run: bool,
    pub outline: Outline,
    time_left: Duration,
    /// Whether top-level code can be run at all. None until that is in doubt.
    setup_is_safe: Option<bool>,
    /// Why no run can be made, if the harness failed while it read the files.
    trouble: Option<Ending>,
    part: Allowance,
}

enum Unopened {
    Names(String),
    Ended(Ending),
}

#[derive(Default)]
struct Allowance {
    time_left: Duration,
    overruns: u32,
    reply_bytes: usize,
    has_filled_memory: bool,
    /// Whether a stalled run went on to finish when given longer. None until one stalls.
    needs_patience: Option<bool>,
}

fn goes_round(visits: &[(i16, i16)]) -> bool {
    let (count, squares) = TIGHT_LOOP;
    let last = visits.len().checked_sub(count).map(|from| visits[from..].iter().collect::<HashSet<_>>().len());
    // One square asked about again and again may be a slow search's way with every square.
    last.is_some_and(|distinct| (2..=squares).contains(&distinct))
}

/// The files that a submission is run among, and the names of those that are the staff's.
fn with_staff_files<'s>(own: &[File], entry: &str, supplied: &'s [Supplied]) -> (Vec<File>, Vec<&'s str>) {
    let is_replaced = |file: &&File| {
        let is_marked = file.path == entry && file.python().is_some();
        !is_marked && supplied.iter().any(|it| it.replaces && it.name == file.name())
    };
    let mut files: Vec<File> = own.iter().filter(|file| !is_replaced(file)).cloned().collect();
    // A source is found in any folder, and data only at the top.
    let stands_for = |file: &File, name: &str| {
        file.path.split('/').next() == Some(name) || file.name() == name && file.source().is_some()
    };
    let is_wanted = |it: &&Supplied| !it.is_module() && !files.iter().any(|file| stands_for(file, &it.name));
    let staff: Vec<&Supplied> = supplied.iter().filter(is_wanted).collect();
    files.extend(staff.iter().map(|it| File { path: it.name.clone(), bytes: it.text.clone().into() }));
    (files, staff.iter().map(|it| &*it.name).collect())
}

impl<'w, 'r> Session<'w, 'r> {
    pub(super) fn open(worker: &'w mut Worker<'r>, files: &'w [File], entry: &'w str) -> Result<Self> {
        let time_left = worker.runner.limits.total();
        let (outline, part) = Default::default();
        let (files, staff) = with_staff_files(files, entry, &worker.runner.supplied);
        let mut session = Session {
            worker,
            files,
            staff,
            entry,
            channel: None,
            has_run: false,
            outline,
            time_left,
            setup_is_safe: None,
            trouble: None,
            part,
        };
        if session.files.iter().all(|file| file.python().is_none()) {
            return Ok(session);
        }
        let mut outline = session.start()?;
        if outline.is_err() {
            // The machine, not the submission, may have been the cause.
            outline = session.start()?;
        }
        session.outline = outline.unwrap_or_else(|why| {
            let why = match why {
                Unopened::Names(why) => why,
                Unopened::Ended(trouble @ Ending::Trouble { .. }) => {
                    session.trouble = Some(trouble);
                    return Outline::default();
                }
                Unopened::Ended(ending) => format!("reading it {ending}"),
            };
            session.time_left = Duration::ZERO;
            let at = Line { file: entry.into(), line: 1 };
            Outline {
                faults: vec![Fault { kind: FaultKind::Syntax, message: why, at, loses: Vec::new() }],
                ..Outline::default()
            }
        });
        Ok(session)
    }

    /// Gives the next part its share of the time, so that one part's loop never costs another's marks.
    pub fn begin_part(&mut self, parts_left: usize) {
        self.part = Allowance { time_left: self.time_left / parts_left.max(1) as u32, ..Allowance::default() };
    }

    /// An `Err` is the grader's failure. Whatever the submission does is an `Observation`.
    pub fn run(&mut self, request: &Request) -> Result<Observation> {
        self.run_until(request, &|_| false)
    }

    /// Builds the program, if it is one that is compiled, and says why that failed.
    pub fn build_error(&mut self, program: &Program) -> Result<Option<BuildError>> {
        if program.language == Language::Python {
            return Ok(None);
        }
        self.worker.compiled_runner()?.build_error(Sources { program, files: &self.files, staff: &self.staff })
    }

    /// The same as `run`, for a whole program, which may go on after its answer.
    pub fn run_until(&mut self, request: &Request, has_answered: Answered) -> Result<Observation> {
        if let Some(launch) = request.launch.as_ref().filter(|launch| launch.program.language != Language::Python) {
            return self.run_compiled((launch, request.seed), has_answered);
        }
        if let Some(trouble) = &self.trouble {
            return Ok(Observation::ended(trouble.clone()));
        }
        if request.trial.is_some() {
            return self.run_trial(request, has_answered);
        }
        if self.part.time_left.is_zero()
            || self.part.overruns >= MOST_OVERRUNS
            || self.part.reply_bytes > MOST_REPLY_BYTES
        {
            return Ok(Observation::ended(Ending::Skipped));
        }
        let mut seen = self.attempt(request)?.settled(has_answered);
        if matches!(seen.ending, Ending::Blocked | Ending::Died | Ending::Trouble { .. }) {
            // The machine, not the submission, may have been the cause.
            seen = self.attempt(request)?.settled(has_answered);
        }
        let killed = self.channel.is_none() || seen.ending == Ending::SlowSetup;
        if killed && request.load == Load::Setup && self.setup_is_safe.is_none() {
            let alone = Request { calls: Vec::new(), ..request.clone() };
            let safe = seen.ending != Ending::SlowSetup && self.attempt(&alone)?.ending == Ending::Returned;
            self.setup_is_safe = Some(safe);
            if !safe {
                // The time went on top-level code, which is not this part's doing.
                self.part.time_left = self.part.time_left.max(self.worker.runner.limits.cpu());
                return self.run(request);
            }
        }
        let has_stalled = matches!(seen.ending, Ending::Stalled { .. } | Ending::Slow { .. });
        if has_stalled && self.part.needs_patience.is_none() && !goes_round(&seen.visits) {
            self.part.needs_patience = Some(true);
            let patient = self.attempt(request)?.settled(has_answered);
            // A loop that fills the memory when it is given longer was no nearer its end.
            let finished = !patient.ending.is_endless() && patient.ending != Ending::Memory;
            self.part.needs_patience = Some(finished);
            if finished {
                seen = patient;
            }
        }
        if matches!(seen.ending, Ending::Cpu { .. } | Ending::Blocked) && !request.record {
            self.part.overruns += 1;
        }
        if matches!(seen.ending, Ending::Cpu { .. } | Ending::Slow { .. }) {
            seen.output.truncate(seen.output.floor_char_boundary(REPEATABLE_OUTPUT));
        }
        Ok(seen)
    }

    fn run_trial(&mut self, request: &Request, has_answered: Answered) -> Result<Observation> {
        self.part = Allowance { has_filled_memory: true, ..Allowance::default() };
        let mut seen = self.attempt(request)?;
        if seen.ending == Ending::Died {
            // Many trials together may reach the limit on one process's time.
            seen = self.attempt(request)?;
        }
        Ok(seen.settled(has_answered))
    }

    fn run_compiled(&mut self, seeded: (&Launch, u64), has_answered: Answered) -> Result<Observation> {
        if self.part.time_left.is_zero() {
            return Ok(Observation::ended(Ending::Skipped));
        }
        let sources = Sources { program: &seeded.0.program, files: &self.files, staff: &self.staff };
        let cpu = match (self.part.overruns < MOST_OVERRUNS, sources.program.language) {
            (true, _) => self.worker.runner.limits.cpu(),
            (_, Language::Java) => SHORT_RUN_IN_JAVA,
            _ => SHORT_RUN,
        };
        let compiled_runner = self.worker.compiled_runner()?;
        let (mut seen, mut spent) = compiled_runner.launch(sources, seeded, cpu, has_answered)?;
        if seen.ending == Ending::Died {
            // The machine, not the submission, may have been the cause.
            (seen, spent) = compiled_runner.launch(sources, seeded, cpu, has_answered)?;
        }
        self.time_left = self.time_left.saturating_sub(spent);
        self.part.time_left = self.part.time_left.saturating_sub(spent);
        let seen = seen.settled(has_answered);
        self.part.overruns += u32::from(matches!(seen.ending, Ending::Cpu { .. } | Ending::Blocked));
        Ok(seen)
    }

    /// Opens a program of the staff's in a sandbox that no submission has been in.
    pub fn open_apart<'s>(&'s mut self, files: &'s [File], entry: &'s str) -> Result<Session<'s, 'r>> {
        let apart = self.worker.apart.take().map_or_else(|| self.worker.runner.worker().map(Box::new), Ok)?;
        self.worker.apart.insert(apart).open(files, entry)
    }

    /// Filling the memory is slow, so it is done once. After that, only a run that is getting somewhere may have it all.
    fn attempt(&mut self, request: &Request) -> Result<Observation> {
        let ran_out = |seen: &Observation| seen.troubles.iter().chain([&seen.ending]).any(|it| *it == Ending::Memory);
        if let Some(channel) = self.channel.as_ref().filter(|_| self.part.has_filled_memory && self.has_run) {
            channel.process.leave_room(Some(LITTLE_ROOM));
            let seen = self.exchange(request)?;
            self.channel.iter().for_each(|channel| channel.process.leave_room(None));
            if !ran_out(&seen) || seen.advanced_at <= FIRST_LOOKS || request.trial.is_some() {
                return Ok(seen);
            }
        }
        let seen = self.exchange(request)?;
        self.part.has_filled_memory |= ran_out(&seen);
        Ok(seen)
    }

    fn exchange(&mut self, request: &Request) -> Result<Observation> {
        if self.channel.is_none() && self.start()?.is_err() {
            return Ok(Observation::ended(Ending::Died));
        }
        let limits = &self.worker.runner.limits;
        let patient = self.part.needs_patience == Some(true);
        let idle_steps = FEWEST_IDLE_STEPS.max(IDLE_STEPS_PER_SQUARE * (request.rows * request.cols) as u64);
        let budget = Budget {
            steps: request.most_steps.unwrap_or(u64::MAX).min(limits.steps.get()),
            idle_steps: if patient { idle_steps + PATIENT_IDLE_STEPS } else { idle_steps },
            patient,
            cpu_seconds: limits.cpu_seconds.get(),
            output_bytes: limits.output_bytes(),
        };
        let without_setup = self.setup_is_safe == Some(false) && request.load == Load::Setup;
        let reduced = without_setup.then(|| Request { load: Load::Definitions, ..request.clone() });
        let message = Message::Run {
            file: request.launch.as_ref().map_or(self.entry, |launch| &launch.program.entry),
            budget,
            maze_name: MAZE_FILE,
            request: reduced.as_ref().unwrap_or(request),
        };
        request.launch.iter().try_for_each(|launch| exchange::give(&self.worker.scratch, launch))?;
        let reply = self.ask(&message)?.and_then(|seen| reply::accepted(seen).ok_or(Ending::Garbled));
        self.has_run = true;
        if reply.is_err() {
            self.channel = None;
        }
        let written = request.launch.as_ref().map(|launch| exchange::take(&self.worker.scratch, launch));
        let written = written.transpose()?.unwrap_or_default();
        let seen = match reply {
            Ok(seen) => Observation { written, ..seen },
            Err(ending) => {
                let seen = Observation { written, ..Observation::ended(ending) };
                return self.check_disk(&seen).map(|()| seen);
            }
        };
        self.check_disk(&seen)?;
        if matches!(seen.ending, Ending::Trouble { .. }) || seen.threads > 0 || !self.worker.scratch.is_as_laid() {
            let outgrew = self.worker.scratch.outgrew(self.worker.runner.limits.scratch_bytes());
            // Ended first, so that no thread of its own writes to the folder or prints into the next run.
            self.channel = None;
            self.start()?.ok();
            if outgrew {
                return Ok(Observation::ended(Ending::Scratch));
            } else if seen.threads >= MOST_THREADS {
                return Ok(Observation::ended(Ending::Threads));
            }
        }
        Ok(seen)
    }

    /// Lays the files out and has a new process read them. The inner `Err` says why it could not.
    fn start(&mut self) -> Result<Result<Outline, Unopened>> {
        let files: Vec<_> = self.files.iter().map(|file| (file.path.as_str(), &file.bytes[..])).collect();
        if let Err(why) = lay(&mut self.worker.scratch, &files)? {
            return Ok(Err(Unopened::Names(why)));
        }
        (self.channel, self.has_run) = (Some(self.worker.launcher.start()?), false);
        let runner = self.worker.runner;
        let sources: Vec<_> =
            self.files.iter().filter(|file| file.python().is_some()).map(|it| it.path.clone()).collect();
        let outline = self.ask(&Message::Open {
            sources: sources.iter().map(String::as_str).collect(),
            staff: runner.supplied.iter().filter(|it| it.is_module()).collect(),
            reads_python_2: runner.reads_python_2,
        })?;
        if outline.is_err() {
            self.channel = None;
        }
        Ok(outline.map_err(Unopened::Ended))
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &Message) -> Result<Result<T, Ending>> {
        let channel = self.channel.as_mut().context("the harness is not running")?;
        let exchange = channel.exchange(message, &self.worker.runner.limits, &self.worker.scratch)?;
        self.time_left = self.time_left.saturating_sub(exchange.spent);
        self.part.time_left = self.part.time_left.saturating_sub(exchange.spent);
        Ok(exchange.reply.and_then(|line| {
            self.part.reply_bytes += line.len();
            serde_json::from_slice(&line).map_err(|_| reply::failure(&line))
        }))
    }

    /// A full disk makes a sound program crash, and that must not become its mark.
    fn check_disk(&self, seen: &Observation) -> Result<()> {
        let no_space = |ending: &Ending| match ending {
            Ending::Raised { message, .. } | Ending::Trouble { message } => {
                message.contains("[Errno 28]") || message.contains("[Errno 122]")
            }
            _ => false,
        };
        if seen.troubles.iter().chain([&seen.ending]).any(no_space) {
            let folder = self.worker.scratch.path();
            ensure!(has_room(&self.worker.scratch), "cannot write to {}: the disk is full", folder.display());
        }
        Ok(())
    }
}
