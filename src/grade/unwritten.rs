//! A sign that `review` has saved decisions which results.json does not show yet, so that no old mark is sent out.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::OutFolder;
use crate::files::PARTIAL_PREFIX;

const FOLDER: &str = "unwritten";
const POLL: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// An empty file, locked for as long as its server means to write the results. Whoever writes them removes it.
pub struct Unwritten {
    _lock: File,
}

impl Unwritten {
    pub fn raise(out: &Path) -> Result<Unwritten> {
        let folder = OutFolder::state_of(out).join(FOLDER);
        let raise = || -> Result<File> {
            fs::create_dir_all(&folder)?;
            // Locked before it has its name, so that nobody takes it for one that was left behind.
            let sign = tempfile::Builder::new()
                .prefix(PARTIAL_PREFIX)
                .make_in(OutFolder::state_of(out), |path| File::create_new(path))?;
            sign.as_file().lock()?;
            Ok(sign.persist(folder.join(std::process::id().to_string()))?)
        };
        Ok(Unwritten { _lock: raise().with_context(|| format!("cannot write to {}", out.display()))? })
    }
}

/// Each sign, and whether its server is still at work.
fn signs(out: &Path) -> Vec<(PathBuf, bool)> {
    let paths =
        fs::read_dir(OutFolder::state_of(out).join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    let sign = |path: PathBuf| {
        let is_held = File::open(&path).ok()?.try_lock_shared().is_err();
        (is_held || path.exists()).then_some((path, is_held))
    };
    paths.filter_map(sign).collect()
}

/// Returns once the results in `out` hold every decision that `review` has saved.
pub fn wait_until_written(out: &Path) -> Result<()> {
    let (start, mut left_behind) = (Instant::now(), 0);
    loop {
        let signs = signs(out);
        if signs.is_empty() {
            return Ok(());
        }
        // A server lets go of its sign a moment before it removes it.
        left_behind = if signs.iter().any(|(_, is_held)| *is_held) { 0 } else { left_behind + 1 };
        if left_behind > 4 || start.elapsed() > LONGEST_WAIT {
            bail!(
                "the results in {} lack decisions that `review` saved. Nothing is lost: run `grade` or `review` again",
                out.display()
            );
        }
        std::thread::sleep(POLL);
    }
}

impl OutFolder {
    /// For a run that has read the adjustments afresh, and written the results.
    pub fn forget_stopped_reviews(&self) {
        for (path, _) in signs(&self.path).into_iter().filter(|(_, is_held)| !is_held) {
            let _ = fs::remove_file(path);
        }
    }
}
