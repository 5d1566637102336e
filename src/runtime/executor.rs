//! The two traits through which a language's code is run, and what they are given.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, bail};

use super::{Answered, BuildError, Observation, Outline, Program, Request, Supplied};
use crate::sandbox::PrivateFolder;
use crate::types::{Build, File, Limits};

/// A language's tools, found on this machine. All workers share it.
pub trait Runtime: Send + Sync {
    fn installed(&self) -> &Installed;
    fn executor<'r>(&'r self, setup: &'r Setup) -> Result<Box<dyn Executor + 'r>>;
}

/// One worker's means of running one language. It holds one submission at a time.
pub trait Executor {
    /// Reads a new submission, and lists the functions that can be called.
    fn open(&mut self, _work: &Work, _allowance: &mut Allowance) -> Result<Outline> {
        Ok(Outline::default())
    }

    /// Builds a program, if the language needs that, and says why the build failed.
    fn build_error(&mut self, _work: &Work, _program: &Program) -> Result<Option<BuildError>> {
        Ok(None)
    }

    /// An `Err` is the grader's failure. Whatever the submission does is an `Observation`.
    fn run(
        &mut self,
        work: &Work,
        request: &Request,
        allowance: &mut Allowance,
        has_answered: Answered,
    ) -> Result<Observation>;

    /// Ends the submission's processes, and forgets it.
    fn close(&mut self);

    /// Tries to break out of the sandbox and into `canary`, and names the protections that held.
    fn probe(&mut self, _canary: &Path) -> Result<Vec<String>> {
        bail!("this language cannot probe the sandbox")
    }
}

/// A compiler or an interpreter.
#[derive(Clone, Default)]
pub struct Installed {
    /// Such as "gcc 12.2.0".
    pub name: String,
    pub executable: PathBuf,
    /// The files and folders that it must be able to read inside the sandbox.
    pub readable: Vec<PathBuf>,
    /// The folders where libraries are installed for it.
    pub packages: Vec<PathBuf>,
}

/// What is the same for every run of every submission.
pub struct Setup {
    pub limits: Limits,
    pub confine: bool,
    pub supplied: Vec<Supplied>,
    pub build: Build,
    /// The text that goes before each of a student's files, by the name of its language.
    pub preludes: BTreeMap<&'static str, String>,
    /// The archives of compiled code that the rubric supplies.
    pub libraries: Vec<File>,
    /// Where a class's builds are kept from one run of the grader to the next. Until it is set, they go in the user's cache.
    pub build_cache: OnceLock<PathBuf>,
    pub folder: PrivateFolder,
    /// Tells source code, in any language, from data.
    pub is_source: fn(&File) -> bool,
}

/// The files that one submission is run among.
#[derive(Clone)]
pub struct Work {
    /// The student's files, less those that the staff's replace, and then the staff's.
    pub files: Vec<File>,
    /// The names of the staff's files.
    pub staff: Vec<String>,
    /// The file whose functions are marked.
    pub entry: String,
}

impl Work {
    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.iter().find(|file| file.path == path)
    }

    /// With one more of the staff's files, in place of any of that name.
    pub fn with(mut self, staff: &Supplied) -> Work {
        self.files.retain(|file| file.name() != staff.name);
        self.files.push(File { path: staff.name.clone(), bytes: staff.text.clone().into() });
        self.staff.push(staff.name.clone());
        self
    }

    pub fn is_staff(&self, path: &str) -> bool {
        self.staff.iter().any(|name| name == path)
    }
}

/// The time that a submission has left, and what the runs of its current part have shown.
#[derive(Default)]
pub struct Allowance {
    pub total_time: Duration,
    pub part_time: Duration,
    /// How many runs have used up their time.
    pub overruns: u32,
    pub reply_bytes: usize,
    pub has_filled_memory: bool,
    /// Whether a stalled run went on to finish when it was given longer. None until a run stalls.
    pub needs_patience: Option<bool>,
}

impl Allowance {
    pub fn spend(&mut self, time: Duration) {
        self.total_time = self.total_time.saturating_sub(time);
        self.part_time = self.part_time.saturating_sub(time);
    }

    /// After two runs that use up their time, the rest of a part's runs are cut short or skipped.
    pub fn has_overrun(&self) -> bool {
        self.overruns >= 2
    }
}
