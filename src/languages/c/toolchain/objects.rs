//! The two object files of a suite, which are slow to compile and are shared wherever they would come out the same.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};

use super::{Native, OUTPUT, PREAMBLE, include_flags, is_included, output_of};
use crate::languages::c::dialect::is_compiled;
use crate::languages::c::recipe::Recipe;
use crate::languages::c::suite::Runner;
use crate::runtime::compiled::build_cache;
use crate::runtime::toolchain::{BuildDir, Sources};
use crate::runtime::{BuildError, BuildErrorKind, Supplied};
use crate::types::{File, digest};

const MAIN: &str = ".mazegrade-framework.cpp";
const MAIN_OBJECT: &str = ".mazegrade-framework.o";
const SUITE_OBJECT: &str = ".mazegrade-suite.o";
/// Each takes a few megabytes.
const MOST_SHARED: usize = 16;

/// By a digest of all that went into each.
#[derive(Default)]
pub struct Shared(Mutex<HashMap<String, File>>);

impl Shared {
    fn get_or_make(
        &self,
        key: String,
        make: impl FnOnce(&str) -> Result<Result<File, BuildError>>,
    ) -> Result<Result<File, BuildError>> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(object) = all().get(&key) {
            return Ok(Ok(object.clone()));
        }
        let made = make(&key)?;
        let mut all = all();
        if let (Ok(object), true) = (&made, all.len() < MOST_SHARED) {
            all.insert(key, object.clone());
        }
        Ok(made)
    }
}

fn key_of<'f>(files: impl Iterator<Item = &'f File>, how: &str) -> String {
    digest(files.flat_map(|file| [file.path.as_bytes(), &file.bytes]).chain([how.as_bytes()]))
}

impl Native {
    /// The framework's `main`. No file of a student's is near it, so its failure is the machine's.
    pub(super) fn compile_framework(
        &self,
        build_dir: &mut BuildDir,
        suite: &Supplied,
        runner: &Runner,
    ) -> Result<File> {
        let setup = build_dir.setup;
        let mut main = runner.main_for(suite);
        // The staff's own copy of the header lies at the top, whichever folder the suite has it in.
        let copies = setup.supplied.iter().filter(|file| main.contains(&format!("{}\"", file.name)));
        let mut files: Vec<File> =
            copies.map(|file| File { path: file.name.clone(), bytes: file.text.clone().into() }).collect();
        if let Some(copy) = files.first() {
            main = runner.main_for(&Supplied { text: format!("#include \"{}\"", copy.path), ..suite.clone() });
        }
        files.push(File { path: MAIN.into(), bytes: main.into() });
        let job = self.tool(self.installed.executable.clone()).with(["-pthread", "-std=gnu++17"]).with(&self.flags);
        let job = job.with(["-w", "-c", MAIN, "-o", OUTPUT]);
        let key = key_of(files.iter(), &(build_cache::tools_key(setup, &self.installed) + &self.flags.join(" ")));
        let compile = || match build_dir.write_files(&files)? {
            Ok(()) => Ok(output_of(build_dir, &job, &files, MAIN_OBJECT)?.map(|object| vec![object])),
            Err(build_error) => Ok(Err(build_error)),
        };
        let saved = |key: &str| Ok(build_cache::for_user(key, compile)?.map(|mut objects| objects.remove(0)));
        self.suite_objects.get_or_make(key, saved)?.map_err(|error| match error.why {
            BuildErrorKind::NotInstalled => runner.framework.missing(&suite.name),
            _ => anyhow!("{} cannot be built here: {}", runner.framework.name, error.message),
        })
    }

    /// The tests themselves. They hold the layout of the student's classes, so only equal headers can share them.
    pub(super) fn compile_suite(
        &self,
        build_dir: &mut BuildDir,
        sources: Sources,
        recipe: &Recipe,
        flags: &[&str],
    ) -> Result<Result<File, BuildError>> {
        let name = &sources.program.entry;
        let is_read = |file: &&File| {
            file.path == *name || file.source().is_some() && !is_compiled(file) || is_included(file, &recipe.files)
        };
        let mut files: Vec<File> = recipe.files.iter().filter(is_read).cloned().collect();
        files.extend(self.preamble(sources, ""));
        let job = self.compiler(recipe).with(["-include", PREAMBLE]).with(flags).with(&recipe.flags);
        let job = job.with(include_flags(sources)).with(&self.flags);
        let job = job.with(["-w", "-c", &format!("./{name}"), "-o", OUTPUT]);
        let how = job.arguments.iter().map(|argument| argument.to_string_lossy()).collect::<Vec<_>>().join(" ");
        self.suite_objects.get_or_make(key_of(files.iter(), &how), |_| match build_dir.write_files(&files)? {
            Ok(()) => output_of(build_dir, &job, &files, SUITE_OBJECT),
            Err(build_error) => Ok(Err(build_error)),
        })
    }
}
