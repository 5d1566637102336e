//! Builds, saved under a digest of all that went into them.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::Result;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files;
use crate::runtime::Setup;
use crate::runtime::toolchain::Variant;
use crate::runtime::toolchain::{Built, Sources, Toolchain};
use crate::types::{File, digest};

/// Holds why there is no program, in a build that failed.
const FAILURE: &str = ".unbuilt";

pub fn key(setup: &Setup, toolchain: &dyn Toolchain, sources: Sources, variant: Variant) -> String {
    let installed = toolchain.installed();
    let stamps = [files::stamp(&installed.executable), files::stamp(&std::env::current_exe().unwrap_or_default())];
    let how = json!([installed.name, stamps, setup.build, setup.preludes, setup.confine, variant]).to_string();
    let what = json!([sources.program, sources.work.staff]).to_string();
    let files = sources.work.files.iter().filter(|file| toolchain.reads(sources, file)).chain(&setup.libraries);
    digest(files.flat_map(|file| [file.path.as_bytes(), &file.bytes]).chain([how.as_bytes(), what.as_bytes()]))
}

/// None if it was never saved, or cannot be read: either way it is built again.
pub fn load(path: &Path) -> Option<Built> {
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

pub fn save(path: &Path, built: &Built) -> Result<()> {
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
