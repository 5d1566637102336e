//! The assignments in `rubrics/`, which the program carries.

use include_dir::{Dir, include_dir};

use super::{MODEL_FILE, MODEL_FOLDER, StaffFile};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rubrics");

/// The first is the default.
pub const BUILT_IN: [&str; 6] = ["prg469", "recursive", "shortest-path", "search-problem", "marked-grid", "wall-bits"];
/// What a new assignment extends: limits and shares, and no parts.
pub const BLANK: &str = "blank";
pub const RUBRIC_FILE: &str = "rubric.toml";

pub fn text(name: &str, file: &str) -> Option<&'static str> {
    FOLDERS.get_file(format!("{name}/{file}"))?.contents_utf8()
}

/// An assignment's model solution: one file, or those of a folder.
pub fn model(name: &str) -> Vec<StaffFile> {
    let one = text(name, MODEL_FILE).map(|text| StaffFile { name: MODEL_FILE.into(), text: text.into() });
    one.into_iter().chain(files(&format!("{name}/{MODEL_FOLDER}"))).collect()
}

/// The files directly in `folder`, such as "recursive/wrong", by name.
pub fn files(folder: &str) -> Vec<StaffFile> {
    let found = FOLDERS.get_dir(folder).into_iter().flat_map(Dir::files);
    let read = |file: &include_dir::File| {
        Some(StaffFile { name: file.path().file_name()?.to_str()?.into(), text: file.contents_utf8()?.into() })
    };
    let mut files: Vec<StaffFile> = found.filter_map(read).collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}
