//! Runs submissions, each with the runtime of its language. It observes and never judges.

mod secrets;
mod session;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

pub use session::{Session, Worker};
pub use trial::{TrialLimits, TrialOutcome};

use crate::languages::{self, Language, SCRIPTING};
use crate::runtime::{self, Installed, Runtime, Setup, Supplied};
use crate::sandbox::{self, PrivateFolder};
use crate::types::{Build, Compiler, File, Limits};
use std::collections::BTreeMap;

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
    setup: Setup,
    /// The runtime of the `SCRIPTING` language, which every assignment needs.
    interpreter: Box<dyn Runtime>,
    /// The others, in the order of `languages::ALL`. Each is looked for when it is first needed.
    found: Vec<OnceLock<Result<Box<dyn Runtime>, String>>>,
}

impl Runner {
    pub fn new(interpreter: impl Runtime + 'static, limits: Limits) -> Result<Runner> {
        runtime::listen_for_interrupt();
        let setup = Setup {
            limits,
            confine: true,
            supplied: Vec::new(),
            build: Build::default(),
            preludes: BTreeMap::new(),
            libraries: Vec::new(),
            build_cache: OnceLock::new(),
            folder: PrivateFolder::new()?,
            is_source: |file| file.source().is_some(),
        };
        let found = languages::ALL.iter().map(|_| OnceLock::new()).collect();
        Ok(Runner { setup, interpreter: Box::new(interpreter), found })
    }

    /// Gives every submission the staff's files, and the rubric's way of building.
    pub fn with(self, supplied: Vec<Supplied>, build: Build, libraries: Vec<File>) -> Runner {
        Runner { setup: Setup { supplied, build, libraries, ..self.setup }, ..self }
    }

    /// `preludes` go before students' files, by the name of their language.
    pub fn with_preludes(self, preludes: BTreeMap<&'static str, String>) -> Runner {
        Runner { setup: Setup { preludes, ..self.setup }, ..self }
    }

    /// Keeps the limits and drops the confinement.
    pub fn unconfined(self) -> Runner {
        Runner { setup: Setup { confine: false, ..self.setup }, ..self }
    }

    pub fn keep_builds_in(&self, folder: PathBuf) {
        let _ = self.setup.build_cache.set(folder);
    }

    pub fn interpreter(&self) -> &Installed {
        self.interpreter.installed()
    }

    /// The compilers that have been needed so far.
    pub fn compilers(&self) -> impl Iterator<Item = (&'static dyn Language, &Installed)> {
        let all = languages::ALL.iter().zip(&self.found);
        all.filter_map(|(language, found)| Some((*language, found.get()?.as_ref().ok()?.installed())))
    }

    /// Fails, saying what to install, unless programs in this language can be built and run here.
    pub fn runtime(&self, language: &'static dyn Language) -> Result<&dyn Runtime> {
        if language == SCRIPTING {
            return Ok(&*self.interpreter);
        }
        let find =
            || language.find_runtime(language.settings(&self.setup.build).unwrap_or(&Compiler::default()), &self.setup);
        let found =
            self.found[languages::place_of(language)].get_or_init(|| find().map_err(|error| format!("{error:#}")));
        found.as_deref().map_err(|error| anyhow!("{error}"))
    }

    /// The folders and files that every submission may read, none inside another.
    pub fn readable(&self) -> Vec<PathBuf> {
        let tools = self.compilers().map(|(_, installed)| installed).chain([self.interpreter()]);
        let roots =
            tools.flat_map(|tool| &tool.readable).map(PathBuf::as_path).chain(sandbox::SYSTEM.iter().map(Path::new));
        let mut roots: Vec<PathBuf> = roots.filter_map(|root| root.canonicalize().ok()).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        roots
    }

    /// The readable folder that holds `path`, which need not exist yet.
    pub fn exposes(&self, path: &Path) -> Option<PathBuf> {
        self.readable().into_iter().find(|root| crate::files::lies_in(path, root))
    }
}
