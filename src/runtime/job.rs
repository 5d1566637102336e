//! One confined process from start to end: a compiler, or a compiled program.

use std::ffi::OsString;
use std::io::{self, PipeWriter, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::watchdog::{Allowed, Watchdog};
use super::{Termination, check_interrupt};
use crate::sandbox::{self, Piped, Policy, Process, Role, Scratch, Usage};

const FIRST_LOOK: Duration = Duration::from_millis(3);
const LONGEST_PAUSE: Duration = Duration::from_millis(15);
/// A program that has printed nothing for this long may be showing a window, or waiting where we cannot see for what.
const QUIET: Duration = Duration::from_secs(1);
/// Kept from each end of a stream.
pub(super) const KEPT_BYTES: usize = 96 << 10;
/// A file that was only just written is busy until another thread's child has got as far as exec.
const MOST_STARTS: u32 = 200;

pub struct Job {
    pub role: Role,
    pub executable: PathBuf,
    /// What it sees as its own name, where its path would differ from run to run.
    pub name: Option<String>,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    pub readable: Vec<PathBuf>,
    /// The working folder, within the scratch folder.
    pub inside: String,
    pub input: String,
    pub is_live: bool,
    /// A quicker way to do it, where there is one.
    pub errand: Option<Box<Errand>>,
}

/// A job, as a resident process can do it.
pub struct Errand {
    /// Starts the resident.
    pub host: Job,
    pub words: Vec<String>,
}

pub struct Ran {
    /// The `Err` says why it was stopped. `Termination::Returned` there means that it had answered.
    pub status: Result<ExitStatus, Termination>,
    pub output: String,
    pub errors: String,
    /// CPU time, plus time spent asleep.
    pub spent: Duration,
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.status.as_ref().is_ok_and(|status| status.success())
    }
}

/// Given what has been printed so far, whether the process is done with.
pub type IsDone<'a> = &'a dyn Fn(String) -> bool;

impl Job {
    pub fn new(role: Role, executable: PathBuf, readable: Vec<PathBuf>) -> Job {
        let (name, arguments, environment, inside, input, is_live, errand) = Default::default();
        Job { role, executable, name, arguments, environment, readable, inside, input, is_live, errand }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Job {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// An `Err` is the grader's failure.
    pub fn run(&self, scratch: &Scratch, allowed: Allowed, is_done: IsDone) -> Result<Ran> {
        let Piped { mut process, mut input, output, errors } = self.start(scratch, allowed)?;
        let held = (self.role != Role::Builder).then(|| input.try_clone()).transpose()?;
        let streams = [Stream::default(), Stream::default()];
        let (status, spent) = thread::scope(|scope| {
            let (open, closed) = mpsc::channel::<()>();
            for (pipe, stream) in [output, errors].into_iter().zip(&streams) {
                let open = open.clone();
                scope.spawn(move || (stream.fill(pipe, allowed.output_bytes), drop(open)));
            }
            drop(open);
            if self.input.is_empty() {
                drop(input);
            } else {
                // A program may end without reading it all.
                scope.spawn(move || input.write_all(self.input.as_bytes()));
            }
            let mut watch = Watch { process: &mut process, scratch, allowed, streams: &streams, input: held };
            let watched = watch.until_end(&closed, is_done);
            let status = process.end();
            let (stop, spent) = watched?;
            anyhow::Ok((stop.map_or(Ok(status?), Err), spent))
        })?;
        let flooded = streams.iter().any(|stream| stream.bytes() >= allowed.output_bytes);
        let status = if flooded { Err(Termination::Output { at: None }) } else { status };
        let [output, errors] = streams.map(|stream| stream.text().replace(&*scratch.path().to_string_lossy(), "."));
        Ok(Ran { status, output, errors, spent })
    }

    pub(super) fn start(&self, scratch: &Scratch, allowed: Allowed) -> Result<Piped> {
        self.try_to_start(scratch, allowed).with_context(|| match sandbox::is_on_noexec_disk(&self.executable) {
            true => format!(
                "{} is on a disk that is mounted noexec, so nothing there can be run. Programs are built in the \
                 temporary folder: set TMPDIR to one on another disk",
                self.executable.display()
            ),
            false => format!("cannot start {} in the sandbox", self.executable.display()),
        })
    }

    fn try_to_start(&self, scratch: &Scratch, allowed: Allowed) -> Result<Piped> {
        let folder = scratch.path();
        let policy = Policy {
            executable: &self.executable,
            readable: &self.readable,
            folder,
            memory_bytes: allowed.memory_bytes,
            file_bytes: allowed.scratch_bytes,
            cpu_seconds: 2 * allowed.cpu.as_secs() + 2,
            confine: allowed.confine,
            role: self.role,
            is_build: allowed.is_build,
            fixes_addresses: !self.is_live,
        };
        let fill = |command: &mut Command| {
            command.args(&self.arguments).current_dir(folder.join(&self.inside)).env_clear();
            command.envs([("TZ", "UTC0"), ("LC_ALL", "C.UTF-8"), ("LANGUAGE", "en")]);
            command.envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, folder)));
            command.envs(
                ["SYSTEMROOT", "LD_LIBRARY_PATH"].iter().filter_map(|name| Some((name, std::env::var_os(name)?))),
            );
            command.envs(self.environment.iter().cloned());
        };
        let start = || Piped::start(&policy, self.name.as_deref(), fill);
        let is_busy = |error: &anyhow::Error| {
            error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::ExecutableFileBusy)
        };
        for _ in 1..MOST_STARTS {
            match start() {
                Err(error) if is_busy(&error) => thread::sleep(FIRST_LOOK),
                started => return started,
            }
        }
        start()
    }
}

struct Watch<'a> {
    process: &'a mut Process,
    scratch: &'a Scratch,
    allowed: Allowed,
    streams: &'a [Stream; 2],
    /// Dropping it closes the process's standard input, once all has been typed.
    input: Option<PipeWriter>,
}

impl Watch<'_> {
    /// Why it must be stopped, unless it ends by itself, and the time that it spent.
    fn until_end(&mut self, closed: &mpsc::Receiver<()>, is_done: IsDone) -> Result<(Option<Termination>, Duration)> {
        let mut watchdog = Watchdog::new(self.allowed, self.scratch, Usage::default());
        let (mut pause, mut printed, mut quiet_since) = (FIRST_LOOK, 0, Duration::ZERO);
        while !self.ends_within(pause, closed)? {
            check_interrupt()?;
            let usage = self.process.usage().unwrap_or_default();
            let broken_limit = watchdog.check(usage, pause);
            pause = LONGEST_PAUSE.min(2 * pause);
            let (spent, bytes) = (watchdog.spent(), self.streams.iter().map(Stream::bytes).sum());
            if bytes != printed {
                (printed, quiet_since) = (bytes, spent);
            } else if usage.is_reading || spent > quiet_since + QUIET {
                if is_done(self.streams.iter().map(Stream::text).collect()) {
                    return Ok((Some(Termination::Returned), spent));
                }
                (self.input, quiet_since) = (None, spent);
            }
            if broken_limit.is_some() {
                return Ok((broken_limit, spent));
            }
        }
        Ok((None, watchdog.spent()))
    }

    /// Its output closes a moment before it ends, which is sooner than looking would find.
    fn ends_within(&mut self, pause: Duration, closed: &mpsc::Receiver<()>) -> io::Result<bool> {
        let started = Instant::now();
        let _ = closed.recv_timeout(pause);
        while !self.process.has_ended()? {
            if started.elapsed() >= pause {
                return Ok(false);
            }
            thread::sleep(Duration::from_micros(100));
        }
        Ok(true)
    }
}

/// The two ends of what was printed, and how much there was.
#[derive(Default)]
struct Stream(Mutex<(Vec<u8>, u64)>);

impl Stream {
    fn held(&self) -> std::sync::MutexGuard<'_, (Vec<u8>, u64)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Closes the pipe at the limit exactly, so that what is kept is the same every time.
    fn fill(&self, pipe: impl Read, most_bytes: u64) {
        let (mut pipe, mut chunk) = (pipe.take(most_bytes), [0; 16 << 10]);
        while let Ok(count @ 1..) = pipe.read(&mut chunk) {
            let (kept, total) = &mut *self.held();
            kept.extend(&chunk[..count]);
            if kept.len() > 2 * KEPT_BYTES {
                kept.drain(KEPT_BYTES..kept.len() - KEPT_BYTES);
            }
            *total += count as u64;
        }
    }

    fn bytes(&self) -> u64 {
        self.held().1
    }

    fn text(&self) -> String {
        let (kept, total) = &*self.held();
        let (head, tail) = kept.split_at(KEPT_BYTES.min(kept.len()));
        let cut: &[u8] = if *total > kept.len() as u64 { b"\n[...]\n" } else { b"" };
        String::from_utf8_lossy(&[head, cut, tail].concat()).into_owned()
    }
}
