//! Reading users' text, and writing files whole or not at all.

use std::fs;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::model::{RESULTS_FORMAT, Results};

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

/// Marks the half-written files that a killed run can leave behind.
pub const PARTIAL_PREFIX: &str = ".mazegrade-partial-";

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
        let mut out = BufWriter::new(partial.as_file());
        fill(&mut out)?;
        out.flush()?;
        drop(out);
        partial.persist(path).map_err(|failed| failed.error)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
