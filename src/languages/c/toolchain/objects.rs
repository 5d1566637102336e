//! Object files. One is used again, by another part or another student, when its source, headers and flags are all the same.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};

use super::compilation::Compilation;
use super::{Native, OUTPUT, PREAMBLE, output_of};
use crate::languages::c::includes::reachable;
use crate::languages::c::sources::GENERATED;
use crate::languages::c::suite::Runner;
use crate::runtime::compiled::build_cache;
use crate::runtime::toolchain::BuildDir;
use crate::runtime::{BuildError, BuildErrorKind, Supplied};
use crate::types::{File, digest};

const MAIN: &str = ".mazegrade-framework.cpp";
const MAIN_OBJECT: &str = ".mazegrade-framework.o";
const MOST_SHARED_BYTES: usize = 64 << 20;

/// Each object with a digest of all that went into it, the most recently used first.
#[derive(Default)]
pub struct Shared(Mutex<VecDeque<(String, File)>>);

impl Shared {
    fn get_or_make(
        &self,
        key: &str,
        make: impl FnOnce() -> Result<Result<File, BuildError>>,
    ) -> Result<Result<File, BuildError>> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = all().iter().find(|(other, _)| other == key).map(|(_, object)| object.clone());
        let made = kept.map_or_else(make, |object| Ok(Ok(object)))?;
        if let Ok(object) = &made {
            let mut all = all();
            all.retain(|(other, _)| other != key);
            all.push_front((key.into(), object.clone()));
            let mut bytes = 0;
            all.retain(|(_, object)| {
                bytes += object.bytes.len();
                bytes <= MOST_SHARED_BYTES
            });
        }
        Ok(made)
    }
}

fn key_of(files: &[File], how: &str) -> String {
    digest(files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]).chain([how.as_bytes()]))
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
        let key = key_of(&files, &(build_cache::tools_key(setup, &self.installed) + &self.flags.join(" ")));
        let compile = || match build_dir.write_files(&files)? {
            Ok(()) => Ok(output_of(build_dir, &job, &files, MAIN_OBJECT)?.map(|object| vec![object])),
            Err(build_error) => Ok(Err(build_error)),
        };
        let saved = || Ok(build_cache::for_user(&key, compile)?.map(|mut objects| objects.remove(0)));
        self.objects.get_or_make(&key, saved)?.map_err(|error| match error.why {
            BuildErrorKind::NotInstalled => runner.framework.missing(&suite.name),
            _ => anyhow!("{} cannot be built here: {}", runner.framework.name, error.message),
        })
    }

    /// The compiler is shown only the files that `path` can reach, so nothing else goes into its object.
    pub(super) fn compile_object(
        &self,
        build_dir: &mut BuildDir,
        how: &Compilation,
        path: &str,
    ) -> Result<Result<File, BuildError>> {
        let arguments: Vec<&str> =
            how.flags.iter().chain(&self.flags).map(String::as_str).chain([PREAMBLE, path]).collect();
        let files = reachable(&how.files, &arguments);
        let key = key_of(&files, &[how.recipe.standard(), &arguments].concat().join(" "));
        self.objects.get_or_make(&key, || match build_dir.write_files(&files)? {
            Ok(()) => {
                let job = self.job_for(build_dir, how, &[], &[path])?.with(["-c"]);
                output_of(build_dir, &job, &files, &format!("{GENERATED}{}.o", &key[..16]))
            }
            Err(build_error) => Ok(Err(build_error)),
        })
    }
}
