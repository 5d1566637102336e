//! The programs that have been built for the submission that is open.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

use super::report::Site;
use super::{build_cache, rewrite};
use crate::runtime::toolchain::{BuildDir, Built, EXECUTABLE, REPAIRS_FILE, Sources, Toolchain, Variant};
use crate::runtime::{BuildError, Program, Setup, check_interrupt, exchange};
use crate::sandbox::Scratch;
use crate::types::File;

/// Holds a build's sites, among the files that are saved.
const SITES_FILE: &str = ".sites";

/// A program that is ready to run.
#[derive(Clone)]
pub struct Build {
    pub variant: Variant,
    pub folder: PathBuf,
    pub sites: Rc<[Site]>,
    /// What was done to make it build, in sentences.
    pub repairs: Vec<String>,
}

pub struct Builds<'r> {
    toolchain: &'r dyn Toolchain,
    pub build_dir: BuildDir<'r>,
    made: Vec<(Program, Variant, Result<Build, BuildError>)>,
    folders: Vec<Scratch>,
}

impl<'r> Builds<'r> {
    pub fn new(toolchain: &'r dyn Toolchain, setup: &'r Setup) -> Result<Builds<'r>> {
        Ok(Builds { toolchain, build_dir: BuildDir::new(setup)?, made: Vec::new(), folders: Vec::new() })
    }

    /// The build whose answers are marked. Only the plain build's errors are the student's own.
    pub fn marked(&mut self, sources: Sources) -> Result<Result<Build, BuildError>> {
        match self.get(sources, Variant::Counted)? {
            Err(error) if !error.is_limit() => self.get(sources, Variant::Plain),
            counted => Ok(counted),
        }
    }

    pub fn get(&mut self, sources: Sources, variant: Variant) -> Result<Result<Build, BuildError>> {
        let earlier = self.made.iter().find(|(program, made_as, _)| program == sources.program && *made_as == variant);
        if let Some((.., build)) = earlier {
            return Ok(build.clone());
        }
        let build = match self.load_or_compile(sources, variant)? {
            Ok(files) => Ok(self.install(&files, variant)?),
            Err(build_error) => Err(build_error),
        };
        self.made.push((sources.program.clone(), variant, build.clone()));
        Ok(build)
    }

    pub fn clear(&mut self) {
        self.made.clear();
        self.build_dir.residence.vacate();
        self.folders.drain(..).for_each(Scratch::remove);
    }

    fn install(&mut self, files: &[File], variant: Variant) -> Result<Build> {
        let folder = self.folders.push_mut(self.build_dir.setup.folder.scratch()?);
        exchange::write_files(folder, files)?.map_err(anyhow::Error::msg)?;
        folder.make_executable(EXECUTABLE)?;
        let sites = files.iter().rfind(|file| file.path == SITES_FILE);
        let sites: Vec<Site> = sites.and_then(|file| serde_json::from_slice(&file.bytes).ok()).unwrap_or_default();
        let repairs = files.iter().rfind(|file| file.path == REPAIRS_FILE);
        let repairs = repairs.iter().flat_map(|file| str::from_utf8(&file.bytes)).flat_map(str::lines);
        Ok(Build {
            variant,
            folder: folder.path().into(),
            sites: sites.into(),
            repairs: repairs.map(String::from).collect(),
        })
    }

    fn load_or_compile(&mut self, sources: Sources, variant: Variant) -> Result<Built> {
        let setup = self.build_dir.setup;
        let key = build_cache::key(setup, self.toolchain, sources, variant);
        match setup.build_cache.get() {
            Some(folder) => build_cache::in_folder(folder, &key, || self.compile(sources, variant)),
            None => build_cache::for_user(&key, || self.compile(sources, variant)),
        }
    }

    fn compile(&mut self, sources: Sources, variant: Variant) -> Result<Built> {
        let (work, sites) = rewrite::rewritten(self.toolchain, sources, variant);
        let mut built = self.toolchain.build(&mut self.build_dir, Sources { work: &work, ..sources }, variant)?;
        if let Ok(files) = &mut built {
            files.push(File { path: SITES_FILE.into(), bytes: serde_json::to_vec(&sites)? });
        }
        // A compiler that was killed along with the grader has found no error.
        check_interrupt()?;
        Ok(built)
    }
}
