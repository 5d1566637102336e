//! The output folder, which one grader writes at a time.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Applied;
use crate::types::Results;
use crate::{files, report, runtime};

const STATE: &str = ".mazegrade";
/// The folders inside that we write to.
const FOLDERS: [&str; 3] = ["students", "feedback", STATE];
const FILES: [&str; 3] = [files::RESULTS, "grades.csv", "index.html"];
const UNDRAWN: &str = "A bug in mazegrade kept this student's feedback from being drawn. Please report that.";
const LOCK_POLL: Duration = Duration::from_millis(100);

/// The format's version is in the name.
const ORIGIN: &str = "origin-1.json";

/// What results.json cannot hold, as it must not depend on where files lie.
#[derive(Default, Serialize, Deserialize)]
pub struct Origin {
    /// A digest of all that decided the results besides the adjustments.
    pub basis: String,
    /// The names of the adjustments files that held any entry.
    pub adjustments: BTreeSet<String>,
    /// None in a folder that an earlier release wrote.
    #[serde(default)]
    pub applied: Option<Applied>,
}

impl Origin {
    /// What the results in the folder `out` were made from, as far as is known.
    pub fn of(out: &Path) -> Origin {
        let json = fs::read(OutFolder::state_of(out).join(ORIGIN)).ok();
        json.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }
}

pub struct OutFolder {
    pub(super) path: PathBuf,
    _lock: File,
}

impl OutFolder {
    /// Calls `on_wait` once if another grader holds the folder, and waits for it.
    pub fn lock(path: &Path, on_wait: impl FnOnce()) -> Result<OutFolder> {
        OutFolder::lock_while(path, on_wait, runtime::check_interrupt)
    }

    /// Waits even after Ctrl-C, for the last writing that Ctrl-C calls for.
    pub fn lock_patiently(path: &Path) -> Result<OutFolder> {
        OutFolder::lock_while(path, || {}, || Ok(()))
    }

    fn lock_while(path: &Path, on_wait: impl FnOnce(), may_wait: fn() -> Result<()>) -> Result<OutFolder> {
        let open = || -> Result<OutFolder> {
            refuse_to_replace_others_files(path)?;
            fs::create_dir_all(path.join(STATE))?;
            let lock = File::options().create(true).append(true).open(path.join(STATE).join("lock"))?;
            let mut on_wait = Some(on_wait);
            loop {
                match lock.try_lock() {
                    Ok(()) => break,
                    Err(TryLockError::WouldBlock) => on_wait.take().map_or((), |on_wait| on_wait()),
                    Err(TryLockError::Error(error)) => return Err(error).context("it cannot be locked"),
                }
                may_wait()?;
                std::thread::sleep(LOCK_POLL);
            }
            // A killed `export` most often leaves its pages beside this folder.
            files::remove_abandoned_beside(path);
            files::remove_abandoned(path);
            FOLDERS.iter().for_each(|name| files::remove_abandoned(&path.join(name)));
            Ok(OutFolder { path: path.into(), _lock: lock })
        };
        open().with_context(|| format!("cannot write to {}", path.display()))
    }

    /// Refuses an output folder whose files would land among the submissions.
    pub fn check_apart(out: &Path, input: &Path) -> Result<()> {
        let (Ok(folder), Ok(read)) = (out.canonicalize(), input.canonicalize()) else { return Ok(()) };
        ensure!(
            read != folder && !FOLDERS.iter().any(|name| read.starts_with(folder.join(name))),
            "writing to {} would change the submissions in {}: choose another --out",
            out.display(),
            input.display()
        );
        Ok(())
    }

    /// Where our own records go.
    pub(super) fn state(&self) -> PathBuf {
        OutFolder::state_of(&self.path)
    }

    pub fn state_of(path: &Path) -> PathBuf {
        path.join(STATE)
    }

    /// The marks that the last run left here.
    pub fn earlier_marks(&self) -> Option<Results> {
        super::earlier::marks_in(&fs::read(self.path.join(files::RESULTS)).ok()?)
    }

    /// The whole of the last run's results, if there was one.
    pub fn earlier_results(&self) -> Result<Option<Results>> {
        self.path.join(files::RESULTS).exists().then(|| files::read_results(&self.path)).transpose()
    }

    /// Copies results.json to a name that is not taken, and gives that path.
    pub fn keep_earlier_results(&self) -> Result<PathBuf> {
        let names = (1..).map(|number| self.path.join(format!("results-earlier-{number}.json")));
        let copy = names.into_iter().find(|path| !path.exists()).context("no name is free")?;
        files::write_with(&copy, |out| {
            Ok(std::io::copy(&mut File::open(self.path.join(files::RESULTS))?, out).map(drop)?)
        })?;
        Ok(copy)
    }

    /// Writes results.json and every report.
    pub fn write(&self, results: &Results, origin: &Origin) -> Result<()> {
        self.update(results, origin, &|_| true)
    }

    /// The same, but a student's own files are drawn only if their place in the results `is_stale`.
    pub fn update(&self, results: &Results, origin: &Origin, is_stale: &dyn Fn(usize) -> bool) -> Result<()> {
        files::write_results(&self.path, results)?;
        files::write(&self.state().join(ORIGIN), serde_json::to_vec(origin)?)?;
        let undrawn = report::site::write(results, &self.path, is_stale)?;
        if !undrawn.is_empty() {
            let mut flagged = results.clone();
            for at in undrawn {
                flagged.submissions[at].review.push(UNDRAWN.into());
                flagged.submissions[at].needs_review = true;
            }
            self.update(&flagged, origin, &|_| false)?;
        }
        Ok(())
    }

    pub fn origin(&self) -> Origin {
        Origin::of(&self.path)
    }
}

fn refuse_to_replace_others_files(path: &Path) -> Result<()> {
    let taken = FILES.iter().find(|name| path.join(name).exists());
    match taken {
        Some(name) if !path.join(STATE).exists() => {
            let Err(error) = files::read_results(path) else { return Ok(()) };
            let cause = if path.join(files::RESULTS).exists() { format!(" as it is ({error:#})") } else { "".into() };
            bail!("it holds a {name} that mazegrade did not write{cause}. Move that file, or choose another --out")
        }
        _ => Ok(()),
    }
}
