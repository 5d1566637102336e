//! Builds, saved under a digest of all that went into them.

use std::cmp::Reverse;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::BaseStrategy;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files;
use crate::runtime::toolchain::Variant;
use crate::runtime::toolchain::{Built, Sources, Toolchain};
use crate::runtime::{Installed, Setup};
use crate::sandbox;
use crate::types::{File, digest};

/// Holds why there is no program, in a build that failed.
const FAILURE: &str = ".unbuilt";

/// The user's cache is cut back to this size, the oldest builds first.
const MOST_BYTES: u64 = 200 << 20;

/// A digest of which compiler and which grader this is.
pub fn tools_key(setup: &Setup, installed: &Installed) -> String {
    let stamps = [files::stamp(&installed.executable), files::stamp(&std::env::current_exe().unwrap_or_default())];
    digest([json!([installed.name, stamps, setup.confine]).to_string().as_bytes()])
}

pub fn key(setup: &Setup, toolchain: &dyn Toolchain, sources: Sources, variant: Variant) -> String {
    let how = json!([tools_key(setup, toolchain.installed()), setup.build, setup.preludes, variant]).to_string();
    let what = json!([sources.program, sources.work.staff]).to_string();
    let files = sources.work.files.iter().filter(|file| toolchain.reads(sources, file)).chain(&setup.libraries);
    digest(files.flat_map(|file| [file.path.as_bytes(), &file.bytes]).chain([how.as_bytes(), what.as_bytes()]))
}

/// What was saved in the class's folder under `key`, or else what `build` gives.
pub fn in_folder(folder: &Path, key: &str, build: impl FnOnce() -> Result<Built>) -> Result<Built> {
    let path = folder.join(key);
    load(&path).map_or_else(|| build().and_then(|built| save(&path, &built).map(|()| built)), Ok)
}

/// The same in the user's cache, where there is one that can be written. A failure is never kept there, since it may be
/// the machine's.
pub fn for_user(key: &str, build: impl FnOnce() -> Result<Built>) -> Result<Built> {
    let Some(folder) = users_folder() else { return build() };
    if let Some(built) = load(&folder.join(key)) {
        return Ok(built);
    }
    let built = build()?;
    if built.is_ok() && save(&folder.join(key), &built).is_ok() {
        cut_back(&folder);
    }
    Ok(built)
}

/// It holds the model solution's builds, so it is for its owner alone.
fn users_folder() -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("mazegrade");
    fs::create_dir_all(&folder).and_then(|()| sandbox::make_private(&folder)).ok()?;
    Some(folder)
}

fn cut_back(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut builds: Vec<_> = entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
    builds.sort_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
    let mut total = 0;
    for (metadata, path) in builds {
        total += metadata.len();
        if total > MOST_BYTES {
            let _ = fs::remove_file(path);
        }
    }
}

/// None if it was never saved, or cannot be read: either way it is built again.
fn load(path: &Path) -> Option<Built> {
    let mut zip = ZipArchive::new(Cursor::new(fs::read(path).ok()?)).ok()?;
    let count = zip.len();
    let read = |index: usize| {
        let (mut entry, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        entry.read_to_end(&mut bytes).ok()?;
        Some(File { path: entry.enclosed_name()?.to_str()?.into(), bytes })
    };
    let files: Vec<File> = (0..count).map(read).collect::<Option<_>>()?;
    Some(match &files[..] {
        [failure] if failure.path == FAILURE => Err(serde_json::from_slice(&failure.bytes).ok()?),
        _ => Ok(files),
    })
}

fn save(path: &Path, built: &Built) -> Result<()> {
    let failure;
    let files = match built {
        Ok(files) => &files[..],
        Err(build_error) if build_error.may_pass() => return Ok(()),
        Err(build_error) => {
            failure = [File { path: FAILURE.into(), bytes: serde_json::to_vec(build_error)? }];
            &failure
        }
    };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        zip.write_all(&file.bytes)?;
    }
    files::write(path, zip.finish()?.into_inner())
}
