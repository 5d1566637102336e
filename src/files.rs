//! Reading users' text, and writing files whole or not at all.

use std::fs;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};

use crate::types::{RESULTS_FORMAT, Results};

pub const RESULTS: &str = "results.json";

/// UTF-8, or UTF-16 where a byte-order mark says so.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let read = || read_text_from(fs::File::open(path)?, most_bytes);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text_from(source: impl Read, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(most_bytes + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most_bytes, "it is larger than the limit of {most_bytes} bytes");
    Ok(decode(&bytes))
}

/// Reads the results in a folder that `grade` or `merge` wrote.
pub fn read_results(folder: &Path) -> Result<Results> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let path = folder.join(RESULTS);
    let read = || -> Result<Results> {
        let bytes = fs::read(&path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let results = serde_json::from_str::<Results>(&text);
        let format = match &results {
            Ok(results) => results.format,
            Err(_) => serde_json::from_str::<Versioned>(&text).context("it does not hold mazegrade's results")?.format,
        };
        ensure!(format == RESULTS_FORMAT, "it is in format {format}, and this mazegrade reads format {RESULTS_FORMAT}");
        let results = results.context("it is damaged")?;
        let advice = "it has been edited. Change marks in an adjustments file, and grade again";
        results.check_sums().context(advice).map(|()| results)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn write_results(folder: &Path, results: &Results) -> Result<()> {
    write_with(&folder.join(RESULTS), |out| {
        serde_json::to_writer_pretty(&mut *out, results)?;
        writeln!(out)?;
        out.flush()?;
        // A network disk may report that it is full only now.
        Ok(out.get_ref().sync_data()?)
    })
}

/// Changes when the file or folder at `path` does, without reading it.
pub fn stamp(path: &Path) -> serde_json::Value {
    let metadata = fs::metadata(path).ok();
    let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok());
    serde_json::json!([path.to_string_lossy(), metadata.map(|metadata| metadata.len()), modified])
}

/// Marks the half-written files and folders that a killed run can leave behind. Their writer holds a lock on each.
pub const PARTIAL_PREFIX: &str = ".mazegrade-partial-";
/// Stands for a half-written folder, since not every system can lock a folder.
const FOLDER_LOCK: &str = "lock";

/// Replaces `path` in one step, making its folder if need be. An unchanged file is left alone.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    let same_length = fs::metadata(path).is_ok_and(|old| old.len() == contents.len() as u64);
    if same_length && fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    write_with(path, |out| Ok(out.write_all(contents)?))
}

/// Like `write`, for contents too large to hold twice.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut BufWriter<&fs::File>) -> Result<()>) -> Result<()> {
    let replace = || -> Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Opened by hand so that the user's umask, not tempfile's 0600, sets the mode.
        let partial =
            tempfile::Builder::new().prefix(PARTIAL_PREFIX).make_in(folder, |path| fs::File::create_new(path))?;
        // Some shared drives have no locks. There, `remove_abandoned` removes nothing.
        let _ = partial.as_file().try_lock();
        let mut out = BufWriter::new(partial.as_file());
        fill(&mut out)?;
        out.flush()?;
        drop(out);
        partial.persist(path).map_err(|failed| failed.error)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

/// Makes the folder `path` in one step, once `fill` has written its files. It may replace an empty folder.
pub fn write_folder(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let path = std::path::absolute(path)?;
    let parent = path.parent().context("it is no folder's name")?;
    fs::create_dir_all(parent)?;
    let partial = tempfile::Builder::new().prefix(PARTIAL_PREFIX).tempdir_in(parent)?;
    let lock = fs::File::create(partial.path().join(FOLDER_LOCK))?;
    let _ = lock.try_lock();
    let contents = partial.path().join("contents");
    fs::create_dir(&contents)?;
    fill(&contents)?;
    if path.exists() {
        fs::remove_dir(&path)?;
    }
    Ok(fs::rename(contents, path)?)
}

/// Removes what killed runs left half written in `folder`. What another run is still writing stays.
pub fn remove_abandoned(folder: &Path) {
    let is_unlocked = |path: &Path| fs::File::open(path).is_ok_and(|file| file.try_lock_shared().is_ok());
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            continue;
        }
        let Ok(kind) = entry.file_type() else { continue };
        let path = entry.path();
        let lock = path.join(FOLDER_LOCK);
        // What cannot be removed now is tried again by the next run.
        if kind.is_file() && is_unlocked(&path) {
            let _ = fs::remove_file(path);
        } else if kind.is_dir() && (!lock.is_file() || is_unlocked(&lock)) {
            let _ = fs::remove_dir_all(path);
        }
    }
}

/// Whether `path`, which need not exist yet, is `place` or would lie inside it.
pub fn lies_in(path: &Path, place: &Path) -> bool {
    let nearest = |path: PathBuf| path.ancestors().find_map(|above| above.canonicalize().ok());
    let real = std::path::absolute(path).ok().and_then(nearest);
    real.zip(place.canonicalize().ok()).is_some_and(|(path, place)| path.starts_with(place))
}

/// Fails if writing `contents` would replace a file that differs, unless that is `forced`.
pub fn check_free(path: &Path, contents: &[u8], forced: bool) -> Result<()> {
    let is_free = forced || !path.exists() || fs::read(path).is_ok_and(|old| old == contents);
    ensure!(is_free, "{} exists and differs: add --force to replace it", path.display());
    Ok(())
}

/// Removes what killed runs left half written in the folder that holds `path`.
pub fn remove_abandoned_beside(path: &Path) {
    if let Some(folder) = std::path::absolute(path).ok().as_deref().and_then(Path::parent) {
        remove_abandoned(folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_still_being_written_is_not_taken_for_abandoned() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let fill = |contents: &Path| {
            fs::write(contents.join("page"), "in the folder")?;
            write_with(&file, |out| {
                remove_abandoned(folder.path());
                Ok(out.write_all(b"in the file")?)
            })
        };
        write_folder(&folder.path().join("pages"), fill).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("pages/page")).unwrap(), "in the folder");
        assert_eq!(fs::read_to_string(file).unwrap(), "in the file");
    }
}
