//! Runs submissions in the machine's own CPython, or builds them with its own compilers. It observes and never judges.

mod boot;
mod channel;
mod compiled;
mod ending;
mod exchange;
mod interpreter;
mod interrupt;
mod launch;
mod modules;
mod packed;
mod protocol;
mod reply;
mod secrets;
mod session;
#[cfg(test)]
mod tests;
mod trial;
#[cfg(target_os = "linux")]
mod warm;
mod wire;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use compiled::{COMPILED, Toolchains};
pub use ending::{Cause, Ending};
pub use interpreter::Interpreter;
pub use interrupt::{check_interrupt, listen as listen_for_interrupt};
pub use protocol::*;
pub use session::Session;
pub use trial::{LineEdit, Trial, Tried};

use crate::model::{File, Limits};
use crate::sandbox::{self, PrivateFolder, Scratch};
use compiled::CompiledRunner;
use launch::Launcher;

/// What the probe looks for, and what each keeps a submission from doing.
pub const PROTECTIONS: [(&str, &str); 5] = [
    ("reading", "read files outside its own folder and the interpreter's"),
    ("writing", "change files outside its own folder"),
    ("network", "use the network"),
    ("processes", "start or signal other processes"),
    ("memory", "take more memory than the limit"),
];

/// What a submission can do for want of the protections that are not `in_force`.
pub fn gaps(in_force: &[String]) -> impl Iterator<Item = &'static str> {
    PROTECTIONS.into_iter().filter(|(name, _)| !in_force.iter().any(|held| held == name)).map(|(_, act)| act)
}

/// What all of a grader's workers share.
pub struct Runner {
    pub interpreter: Interpreter,
    pub toolchains: Toolchains,
    limits: Limits,
    confine: bool,
    supplied: Vec<Supplied>,
    reads_python_2: bool,
    folder: PrivateFolder,
}

impl Runner {
    pub fn new(interpreter: Interpreter, limits: Limits) -> Result<Runner> {
        interrupt::listen();
        Ok(Runner {
            interpreter,
            toolchains: Toolchains::default(),
            limits,
            confine: true,
            supplied: Vec::new(),
            reads_python_2: false,
            folder: PrivateFolder::new()?,
        })
    }

    /// Gives every submission the staff's files.
    pub fn supplying(self, supplied: Vec<Supplied>) -> Runner {
        Runner { supplied, ..self }
    }

    pub fn building_with(self, toolchains: Toolchains) -> Runner {
        Runner { toolchains, ..self }
    }

    pub fn reading_python_2(self, reads_python_2: bool) -> Runner {
        Runner { reads_python_2, ..self }
    }

    /// Keeps the limits and drops the confinement.
    pub fn unconfined(self) -> Runner {
        Runner { confine: false, ..self }
    }

    /// The folders and files that every submission may read, none inside another.
    pub fn readable(&self) -> Vec<PathBuf> {
        let of_compilers = self.toolchains.in_use().flat_map(|(_, installed)| &installed.readable);
        let roots = self
            .interpreter
            .readable
            .iter()
            .chain(of_compilers)
            .map(PathBuf::as_path)
            .chain(sandbox::SYSTEM.iter().map(Path::new));
        let mut roots: Vec<PathBuf> = roots.filter_map(|root| root.canonicalize().ok()).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        roots
    }

    /// The readable folder that holds `path`, which need not exist yet.
    pub fn exposes(&self, path: &Path) -> Option<PathBuf> {
        let real = std::path::absolute(path).ok()?.ancestors().find_map(|path| path.canonicalize().ok())?;
        self.readable().into_iter().find(|root| real.starts_with(root))
    }

    /// Keep a worker on the thread that made it: on Linux its processes die with that thread.
    pub fn worker(&self) -> Result<Worker<'_>> {
        let scratch = self.folder.scratch()?;
        Ok(Worker {
            runner: self,
            launcher: Launcher::new(self, scratch.path()),
            scratch,
            compiled_runner: None,
            apart: None,
        })
    }
}

/// Runs one submission at a time.
pub struct Worker<'r> {
    runner: &'r Runner,
    launcher: Launcher<'r>,
    scratch: Scratch,
    /// None until a program is compiled.
    compiled_runner: Option<CompiledRunner<'r>>,
    /// For the staff's code that sees expected answers, with a folder and an interpreter of its own.
    apart: Option<Box<Worker<'r>>>,
}

impl<'r> Worker<'r> {
    /// The names of the `PROTECTIONS` that hold, found by trying to break each.
    pub fn probe(&mut self) -> Result<Vec<String>> {
        self.probe_file(&self.runner.folder.canary())
    }

    /// The same, where `reading` and `writing` are tried on this file.
    fn probe_file(&mut self, canary: &Path) -> Result<Vec<String>> {
        let runner = self.runner;
        let message = Message::Probe { canary, memory_bytes: runner.limits.memory_bytes() };
        match self.launcher.start()?.exchange(&message, &runner.limits, &self.scratch)?.reply {
            Ok(line) => serde_json::from_slice(&line).context("the sandbox's probe gave no clear answer"),
            Err(ending) => bail!("the sandbox's probe did not finish: it {ending}"),
        }
    }

    fn compiled_runner(&mut self) -> Result<&mut CompiledRunner<'r>> {
        let compiled_runner = self.compiled_runner.take().map_or_else(|| CompiledRunner::new(self.runner), Ok)?;
        Ok(self.compiled_runner.insert(compiled_runner))
    }

    pub fn open<'w>(&'w mut self, files: &'w [File], entry: &'w str) -> Result<Session<'w, 'r>> {
        self.compiled_runner.iter_mut().for_each(CompiledRunner::clear);
        Session::open(self, files, entry)
    }
}

/// The inner `Err` is for a submission's names that this machine cannot hold.
fn lay(folder: &mut Scratch, files: &[(&str, &[u8])]) -> Result<Result<(), String>> {
    use ErrorKind::*;
    match folder.lay(files) {
        Err(error)
            if matches!(
                error.kind(),
                InvalidFilename | InvalidInput | AlreadyExists | IsADirectory | NotADirectory
            ) =>
        {
            Ok(Err(format!("its file names cannot be used on this machine ({error})")))
        }
        laid => laid.map(Ok).with_context(|| format!("cannot write to {}", folder.path().display())),
    }
}

fn has_room(folder: &Scratch) -> bool {
    tempfile::tempfile_in(folder.path()).and_then(|mut file| file.write_all(&[1; 1 << 20])).is_ok()
}
