//! What each compiled language provides, and the folder where a program is built.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use super::job::{Job, Ran};
use super::resident::Residence;
use super::watchdog::Allowed;
use super::{BuildError, BuildErrorKind, Installed, Launch, Program, Setup, Termination, Work, crash, exchange};
use super::{MemoryUse, Supplied, TestResult};
use crate::sandbox::Scratch;
use crate::syntax::{Grammar, Probes};
use crate::types::{Compiler, File};

/// What a build calls a program that the system can start.
pub const EXECUTABLE: &str = if cfg!(windows) { "program.exe" } else { "program" };
/// Among the files of a build, this one says what was done to make it build, with a sentence on each line.
pub const REPAIRS_FILE: &str = ".repairs";
pub const TESTS_FILE: &str = ".mazegrade-tests";
const MOST_BUILT_BYTES: u64 = 128 << 20;
const MOST_COMPILER_OUTPUT: u64 = 16 << 20;

/// The files that a build made, or why it made none.
pub type Built = Result<Vec<File>, BuildError>;

/// A program, with all of the submission's files and the staff's.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub program: &'a Program,
    pub work: &'a Work,
}

/// The ways in which one program is built.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Variant {
    /// As the student wrote it.
    Plain,
    /// With its steps counted. This is the build that is marked.
    Counted,
    /// With its squares recorded too.
    Traced,
    /// With the items that the library looks through counted as steps too.
    Measured,
    /// With the checks that find a leak, or the line of a crash.
    Checked,
}

pub fn repairs_file(repairs: &[String]) -> File {
    File { path: REPAIRS_FILE.into(), bytes: repairs.join("\n").into() }
}

pub trait Toolchain: Send + Sync {
    fn installed(&self) -> &Installed;
    /// The name and text of a program that prints "ready", with which the toolchain is tried.
    fn greeting(&self) -> (&'static str, &'static str);
    /// How to read and rewrite one of a program's files. None for a file that is not to be rewritten.
    fn probes(&self, _path: &str) -> Option<(&'static Grammar, &'static Probes)> {
        None
    }

    /// The sources have already been rewritten for the `variant`.
    fn build(&self, build_dir: &mut BuildDir, sources: Sources, variant: Variant) -> Result<Built>;
    /// Runs what was built, which lies in `folder`.
    fn job(&self, folder: &Path, sources: Sources, launch: &Launch, seed: u64, variant: Variant) -> Job;

    /// How a run that was not stopped ended.
    fn ending(&self, ran: &Ran, _sources: Sources) -> Termination {
        crash::by_signal(ran)
    }

    /// Whether a build depends on a file. A saved build is used again if none of those has changed.
    fn reads(&self, sources: Sources, file: &File) -> bool {
        sources.program.sources.contains(&file.path)
    }

    /// The CPU time that a run gets once its part has overrun. A sound program needs far less.
    fn short_run(&self) -> Duration {
        Duration::from_millis(250)
    }

    /// None where a crash names its own line, and memory needs no care.
    fn crash_reader(&self) -> Option<&dyn CrashReader> {
        None
    }

    /// The command line that makes a suite's program do as `Invocation::Suite` says.
    fn suite_arguments(&self, _suite: &Supplied, tests: &[String]) -> Vec<String> {
        tests.to_vec()
    }

    /// What came of those `tests`. `report` is what the run wrote to `TESTS_FILE`.
    fn test_results(&self, _suite: &Supplied, _tests: &[String], _output: &str, report: &str) -> Vec<TestResult> {
        report.lines().map_while(|line| serde_json::from_str(line).ok()).collect()
    }
}

/// Reads the report of a checked build.
pub trait CrashReader {
    /// What the checked build in `folder` showed when it `ran`.
    fn read(&self, ran: &Ran, folder: &Path, sources: Sources, build_dir: &mut BuildDir) -> Result<MemoryUse>;
}

/// The compiler that the rubric names, or else the first of `usual` on PATH. One named for the stated version comes first.
pub fn find(language: &str, stated: &Compiler, usual: &[&str], install: &str) -> Result<PathBuf> {
    let names = stated.compiler.as_deref().map_or_else(|| usual.iter().map(Path::new).collect(), |name| vec![name]);
    let numbered = |name: &&Path| Some(format!("{}-{}", name.display(), stated.version.as_ref()?.first(1)).into());
    let mut names = names.iter().filter_map(numbered).chain(names.iter().map(PathBuf::from));
    names.find_map(|name| which::which(name).ok()).with_context(|| match &stated.compiler {
        Some(name) => format!("the rubric names the {language} compiler {}, which is not here", name.display()),
        None => {
            format!("no {language} compiler is on PATH: install {install}, or name one in the rubric's [build] table")
        }
    })
}

/// What a tool of the machine's own prints about itself, on both streams.
pub fn ask(tool: &Path, arguments: &[&str]) -> Result<String> {
    let said = std::process::Command::new(tool).args(arguments).env("LC_ALL", "C").output();
    let said = said.with_context(|| format!("cannot run {}", tool.display()))?;
    Ok(String::from_utf8_lossy(&[said.stdout, said.stderr].concat()).into_owned())
}

/// The folders in `LD_LIBRARY_PATH`, without which a cluster's compiler may not start.
pub fn library_path() -> Vec<PathBuf> {
    let path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()
}

/// A folder that is emptied for each build.
pub struct BuildDir<'r> {
    pub setup: &'r Setup,
    pub scratch: Scratch,
    pub residence: Residence,
}

impl<'r> BuildDir<'r> {
    pub fn new(setup: &'r Setup) -> Result<BuildDir<'r>> {
        Ok(BuildDir { setup, scratch: setup.folder.scratch()?, residence: Residence::default() })
    }

    /// The inner `Err` is for names that this machine cannot hold.
    pub fn write_files(&mut self, files: &[File]) -> Result<Result<(), BuildError>> {
        Ok(exchange::write_files(&mut self.scratch, files)?
            .map_err(|why| BuildError::new(BuildErrorKind::Error, &why, None)))
    }

    /// Runs a compiler. The inner `Err` is a limit that it met.
    pub fn run(&mut self, job: &Job) -> Result<Result<Ran, BuildError>> {
        let build = &self.setup.build;
        let allowed = Allowed {
            memory_bytes: u64::from(build.memory_mb.get()) << 20,
            output_bytes: MOST_COMPILER_OUTPUT,
            scratch_bytes: MOST_BUILT_BYTES,
            is_build: true,
            ..Allowed::of(self.setup, Duration::from_secs(build.cpu_seconds.get().into()))
        };
        let ran = match self.residence.run(job, &self.scratch, allowed)? {
            Some(ran) => ran,
            None => job.run(&self.scratch, allowed, &|_| false)?,
        };
        // A full disk is not the student's doing.
        if ran.errors.contains("No space left on device") {
            exchange::require_room(&self.scratch)?;
        }
        let said = |words: &[&str]| words.iter().any(|words| ran.errors.contains(words));
        let ending = match &ran.status {
            Ok(status) if status.success() => return Ok(Ok(ran)),
            Ok(_) if said(&["out of memory", "memory exhausted", "std::bad_alloc", "OutOfMemoryError"]) => {
                &Termination::Memory
            }
            Ok(_) if said(&["File size limit exceeded"]) => &Termination::Scratch,
            // Its first errors are kept, however many follow.
            Ok(_) | Err(Termination::Output { .. }) => return Ok(Ok(ran)),
            Err(ending) => ending,
        };
        let how =
            if *ending == Termination::Threads { "started too many processes".into() } else { ending.to_string() };
        Ok(Err(BuildError::new(BuildErrorKind::Limit, &how, None)))
    }

    /// Takes away the files that were not laid.
    pub fn made(&self) -> Vec<File> {
        let mut made: Vec<File> =
            self.scratch.new_files(MOST_BUILT_BYTES).map(|(path, bytes)| File { path, bytes }).collect();
        made.sort_by(|a, b| a.path.cmp(&b.path));
        self.scratch.remove_new_files();
        made
    }
}
