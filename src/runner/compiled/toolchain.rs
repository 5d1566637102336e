//! What each compiled language provides, and the folder where a program is built.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::process::{Allowed, Job, Ran};
use crate::model::{Compiler, File, Language};
use crate::runner::{BuildError, BuildErrorKind, Ending, Launch, Program, Runner};
use crate::sandbox::Scratch;

/// What a build calls a program that the system can start.
pub const EXECUTABLE: &str = if cfg!(windows) { "program.exe" } else { "program" };
const MOST_BUILT_BYTES: u64 = 128 << 20;
const MOST_COMPILER_OUTPUT: u64 = 16 << 20;

/// The files that a build made, or why it made none.
pub type Built = Result<Vec<File>, BuildError>;

/// A program, with all of the submission's files and the staff's.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub program: &'a Program,
    pub files: &'a [File],
    /// The names of the staff's.
    pub staff: &'a [&'a str],
}

pub trait Toolchain: Send + Sync {
    fn installed(&self) -> &Installed;
    /// `checked` asks for a build that finds the line of a crash.
    fn build(&self, build_dir: &mut BuildDir, sources: Sources, checked: bool) -> Result<Built>;
    /// Runs what was built, which lies in `folder`.
    fn job(&self, folder: &Path, sources: Sources, launch: &Launch, seed: u64, checked: bool) -> Job;
    /// How a run that was not stopped ended.
    fn ending(&self, ran: &Ran, sources: Sources) -> Ending;

    /// None where a crash names its own line.
    fn crash_reader(&self) -> Option<&dyn CrashReader> {
        None
    }
}

/// Reads the report of a checked build.
pub trait CrashReader {
    /// The `crash` with its line and its cause, if the checked build in `folder` showed them when it `ran`.
    fn explain(
        &self,
        crash: Ending,
        ran: &Ran,
        folder: &Path,
        sources: Sources,
        build_dir: &BuildDir,
    ) -> Result<Ending>;
}

pub struct Installed {
    /// Such as "gcc 12.2.0".
    pub name: String,
    pub compiler: PathBuf,
    /// All that building needs to read.
    pub readable: Vec<PathBuf>,
}

/// The compiler that the rubric names, or else the first of `usual` on PATH. One named for the stated version comes first.
pub fn find(language: Language, stated: &Compiler, usual: &[&str], install: &str) -> Result<PathBuf> {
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
    pub runner: &'r Runner,
    pub scratch: Scratch,
}

impl BuildDir<'_> {
    /// The inner `Err` is for names that this machine cannot hold.
    pub fn lay(&mut self, files: &[File]) -> Result<Result<(), BuildError>> {
        let named: Vec<_> = files.iter().map(|file| (&*file.path, &file.bytes[..])).collect();
        Ok(crate::runner::lay(&mut self.scratch, &named)?
            .map_err(|why| BuildError::new(BuildErrorKind::Error, &why, None)))
    }

    /// Runs a compiler. The inner `Err` is a limit that it met.
    pub fn run(&self, job: &Job) -> Result<Result<Ran, BuildError>> {
        let (build, limits) = (&self.runner.toolchains.build, &self.runner.limits);
        let allowed = Allowed {
            cpu: std::time::Duration::from_secs(build.cpu_seconds.get().into()),
            asleep: limits.blocked(),
            memory_bytes: u64::from(build.memory_mb.get()) << 20,
            output_bytes: MOST_COMPILER_OUTPUT,
            scratch_bytes: MOST_BUILT_BYTES,
            confine: self.runner.confine,
        };
        let ran = job.run(&self.scratch, allowed, &|_| false)?;
        // A full disk is not the student's doing.
        anyhow::ensure!(
            !ran.errors.contains("No space left on device") || crate::runner::has_room(&self.scratch),
            "cannot write to {}: the disk is full",
            self.scratch.path().display()
        );
        let said = |words: &[&str]| words.iter().any(|words| ran.errors.contains(words));
        let ending = match &ran.status {
            Ok(status) if status.success() => return Ok(Ok(ran)),
            Ok(_) if said(&["out of memory", "memory exhausted", "std::bad_alloc", "OutOfMemoryError"]) => {
                &Ending::Memory
            }
            Ok(_) if said(&["File size limit exceeded"]) => &Ending::Scratch,
            // Its first errors are kept, however many follow.
            Ok(_) | Err(Ending::Output { .. }) => return Ok(Ok(ran)),
            Err(ending) => ending,
        };
        let how = if *ending == Ending::Threads { "started too many processes".into() } else { ending.to_string() };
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

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.status.as_ref().is_ok_and(|status| status.success())
    }
}

impl<'a> Sources<'a> {
    pub fn file(&self, path: &str) -> Option<&'a File> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn is_staff(&self, path: &str) -> bool {
        self.staff.contains(&path)
    }
}
