//! The assignments in `rubrics/`, which the program carries as `build.rs` packs them.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::LazyLock;

use super::{MODEL_FILE, MODEL_FOLDER, StaffFile};

static ASSIGNMENTS: &str = include_str!(concat!(env!("OUT_DIR"), "/assignments"));
static SOLUTIONS: &str = include_str!(concat!(env!("OUT_DIR"), "/solutions"));

/// Each file's text, by a path such as "recursive/wrong/stubs.py".
static FILES: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    for pack in [ASSIGNMENTS, solutions().trim_matches('\0')] {
        let mut pieces = pack.split('\0');
        while let (Some(path), Some(text)) = (pieces.next(), pieces.next()) {
            files.insert(path, text);
        }
    }
    files
});

/// The first is the default.
pub const BUILT_IN: [&str; 7] =
    ["prg469", "recursive", "shortest-path", "clear-path", "search-problem", "marked-grid", "wall-bits"];
/// What a new assignment extends: limits and shares, and no parts.
pub const BLANK: &str = "blank";
const EXAMPLES: &str = "examples";
pub const HANDOUT_FILE: &str = "handout.md";
pub const RUBRIC_FILE: &str = "rubric.toml";
/// The rubric that a kit gives to students.
pub const PRACTICE_FILE: &str = "practice.toml";

/// The line before and after the models and wrong solutions in the program's own file.
pub fn solutions_fence() -> &'static str {
    fenced_solutions().split_inclusive('\n').next().unwrap_or_default()
}

/// In a program for students, this is all zero bytes.
fn solutions() -> &'static str {
    fenced_solutions().trim_start_matches(solutions_fence()).trim_end_matches(solutions_fence())
}

/// A kit changes these bytes in the finished program, so the compiler must neither copy them nor assume what they are.
fn fenced_solutions() -> &'static str {
    black_box(SOLUTIONS)
}

pub fn text(name: &str, file: &str) -> Option<&'static str> {
    FILES.get(format!("{name}/{file}").as_str()).copied()
}

/// The name of each example, in order.
pub fn examples() -> Vec<&'static str> {
    let paths = FILES.keys().filter_map(|path| path.strip_prefix(EXAMPLES)?.strip_prefix('/')?.strip_suffix(".toml"));
    paths.map(|path| path.trim_end_matches("/rubric")).collect()
}

/// Every file of a built-in assignment or an example, by its path there. An example may be a rubric alone.
pub fn whole(name: &str) -> Vec<StaffFile> {
    let folder = if BUILT_IN.contains(&name) { name.into() } else { format!("{EXAMPLES}/{name}") };
    let own = |(path, text): (&&str, &&str)| {
        let rest = path.strip_prefix(&folder)?;
        let name = if rest == ".toml" { RUBRIC_FILE } else { rest.strip_prefix('/')? };
        Some(StaffFile { name: name.into(), text: text.to_string() })
    };
    FILES.iter().filter_map(own).collect()
}

/// An assignment's model solution: one file, or those of a folder. A program for students has none.
pub fn model(name: &str) -> Vec<StaffFile> {
    let one = text(name, MODEL_FILE).map(|text| StaffFile { name: MODEL_FILE.into(), text: text.into() });
    one.into_iter().chain(files(&format!("{name}/{MODEL_FOLDER}"))).collect()
}

/// The files directly in `folder`, such as "recursive/wrong", by name.
pub fn files(folder: &str) -> Vec<StaffFile> {
    let mut files = Vec::new();
    for (path, text) in FILES.iter() {
        if let Some((parent, name)) = path.rsplit_once('/')
            && parent == folder
        {
            files.push(StaffFile { name: name.into(), text: text.to_string() });
        }
    }
    files
}
