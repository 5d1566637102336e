//! Packs the built-in assignments and the examples, with their solutions apart so that a kit can erase those from the program.
//!
//! A pack is each file's path and then its text, with a zero byte after each.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The solutions lie between two of these lines. Kits find them by it in other releases too, so it must not change.
const FENCE: &str = "mazegrade solutions 5f0c1e7a94d2b386\n";
/// Without any extension.
const SOLUTIONS: [&str; 2] = ["model", "wrong"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rubrics");
    // The marking pages are compiled in, and cargo does not see that by itself.
    println!("cargo::rerun-if-changed=src/review/assets");

    let (mut assignments, mut solutions) = (String::new(), String::new());
    for folder in [entries(Path::new("rubrics"))?, entries(Path::new("rubrics/examples"))?].concat() {
        if folder.extension().is_some_and(|extension| extension == "toml") {
            pack(&folder, &mut assignments)?;
        }
        if !folder.join("rubric.toml").exists() {
            continue;
        }
        for path in entries(&folder)? {
            let is_solution = SOLUTIONS.iter().any(|name| path.with_extension("").ends_with(name));
            pack(&path, if is_solution { &mut solutions } else { &mut assignments })?;
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("assignments"), assignments)?;
    fs::write(out.join("solutions"), format!("{FENCE}{solutions}{FENCE}"))?;
    Ok(())
}

fn pack(path: &Path, packed: &mut String) -> Result<(), Box<dyn Error>> {
    if path.is_dir() {
        return entries(path)?.iter().try_for_each(|inner| pack(inner, packed));
    }
    let name = path.strip_prefix("rubrics")?.to_string_lossy().replace('\\', "/");
    let text = fs::read_to_string(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    *packed += &format!("{name}\0{text}\0");
    Ok(())
}

/// What a folder holds, in order, less what Python and editors leave there.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with(['.', '_']) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
