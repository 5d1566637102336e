//! The machine's compilers, each found and tried when it is first needed.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail, ensure};

use super::CompiledRunner;
use super::c::C;
use super::cpp::CPP;
use super::java::{self, Java};
use super::native::Native;
use super::toolchain::{Installed, Sources, Toolchain};
use crate::model::{Build, File, Language};
use crate::runner::{Launch, Program, Runner};

pub const COMPILED: [Language; 3] = [Language::C, Language::Cpp, Language::Java];

#[derive(Default)]
pub struct Toolchains {
    pub(super) build: Build,
    pub(super) jars: Vec<File>,
    /// Where builds are kept from one run of the grader to the next.
    pub(super) cache: OnceLock<PathBuf>,
    /// In the order of `COMPILED`.
    found: [OnceLock<Result<Box<dyn Toolchain>, String>>; 3],
}

impl Toolchains {
    pub fn new(build: Build, jars: Vec<File>) -> Toolchains {
        Toolchains { build, jars, ..Toolchains::default() }
    }

    pub fn keep_builds_in(&self, folder: PathBuf) {
        let _ = self.cache.set(folder);
    }

    /// Those that have been needed so far.
    pub fn in_use(&self) -> impl Iterator<Item = (Language, &Installed)> {
        let found = COMPILED.into_iter().zip(&self.found);
        found.filter_map(|(language, found)| Some((language, found.get()?.as_ref().ok()?.installed())))
    }
}

impl Runner {
    /// Fails, saying what to install, unless programs in this language can be built and run here.
    pub fn require(&self, language: Language) -> Result<&Installed> {
        Ok(self.toolchain(language)?.installed())
    }

    pub(super) fn toolchain(&self, language: Language) -> Result<&dyn Toolchain> {
        let mut slots = COMPILED.iter().zip(&self.toolchains.found);
        let Some((_, slot)) = slots.find(|(known, _)| **known == language) else { bail!("{language} is not compiled") };
        let found = slot.get_or_init(|| self.find_and_try(language).map_err(|error| format!("{error:#}")));
        found.as_deref().map_err(|error| anyhow!("{error}"))
    }

    /// Whatever is wrong with the machine or the rubric's flags shows here, and never as a student's error.
    fn find_and_try(&self, language: Language) -> Result<Box<dyn Toolchain>> {
        let (build, mut compiled_runner) = (&self.toolchains.build, CompiledRunner::new(self)?);
        let build_dir = &mut compiled_runner.build_dir;
        let (toolchain, (entry, text)): (Box<dyn Toolchain>, _) = match language {
            Language::Java => (Box::new(Java::find(&build.java, build_dir)?), java::GREETING),
            Language::Cpp => (Box::new(Native::find(&CPP, &build.cpp, build_dir)?), CPP.greeting),
            _ => (Box::new(Native::find(&C, &build.c, build_dir)?), C.greeting),
        };
        let (name, label, spare, arguments, input, files, is_live) = Default::default();
        let program = Program { name, label, language, entry: entry.into(), sources: vec![entry.into()], spare };
        let launch = Launch { program, arguments, input, files, is_live };
        let sources =
            Sources { program: &launch.program, files: &[File { path: entry.into(), bytes: text.into() }], staff: &[] };
        let compiler = toolchain.installed().compiler.display();
        if let Some(build_error) = compiled_runner.build(&*toolchain, sources, false)?.err() {
            bail!("{compiler} cannot build the smallest {language} program here: {}", build_error.message);
        }
        let (seen, _) = compiled_runner.run(&*toolchain, sources, (&launch, 0), self.limits.cpu(), &|_| false)?;
        let said = [seen.errors.trim(), seen.output.trim()].join(" ");
        ensure!(seen.output.trim() == "ready", "a program built by {compiler} {} in the sandbox: {said}", seen.ending);
        Ok(toolchain)
    }
}
