//! The files beside a lone program, which Python or a compiler would find there.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::gather::{Wrapped, gather};
use super::limits;
use super::outline::Outline;
use super::tree::Node;
use crate::languages::{self, Language, SCRIPTING};
use crate::rubric::Wanted;
use crate::syntax;
use crate::types::File;

/// Adds the modules and packages in `folder` that `files` import, directly or not. Links are not followed.
pub fn add_imported(files: &mut Vec<File>, folder: &Path) -> Result<()> {
    let mut seen: BTreeSet<String> =
        files.iter().filter_map(|file| file.path.strip_suffix(".py")).map(String::from).collect();
    let mut next = 0;
    while let Some(file) = files.get(next) {
        next += 1;
        let Some(text) = file.script().filter(|text| text.contains("import")) else { continue };
        for module in Outline::of(text, &[]).modules {
            if seen.insert(module.clone()) {
                files.extend(sources(folder, &module).with_context(|| format!("it imports {module}"))?);
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(())
}

/// Adds to a lone file in a compiled language the files of that kind in `folder` that are not programs themselves.
pub fn add_compiled(files: &mut Vec<File>, folder: &Path, wanted: &Wanted) -> Result<()> {
    let Some((lone, _)) = files.first().and_then(File::source).filter(|(language, _)| *language != SCRIPTING) else {
        return Ok(());
    };
    let is_alike = |language: &dyn Language| language.links(lone) || lone.links(language);
    for node in Node::root(folder)?.children(&[], limits::ENTRIES)? {
        if languages::of(&node.name).is_some_and(is_alike) && !node.is_folder() && node.name != files[0].path {
            let found = gather(&[(node, 0)], &[], wanted, Wrapped::Closed)?.found.into_iter();
            let is_helper = |file: &File| {
                file.source()
                    .is_some_and(|(language, text)| syntax::Outline::of(language.grammar(), text).start.is_none())
            };
            files.extend(found.map(|found| File { path: found.name, bytes: found.bytes }).filter(is_helper));
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(())
}

fn sources(folder: &Path, module: &str) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for path in [folder.join(format!("{module}.py")), folder.join(module)] {
        let is_package = path.extension().is_none();
        if !path.symlink_metadata().is_ok_and(|found| if is_package { found.is_dir() } else { found.is_file() }) {
            continue;
        }
        let gathered = gather(&[(Node::root(&path)?, 0)], &[], &Wanted::default(), Wrapped::Closed)?;
        if let (false, Some(problem)) = (is_package, gathered.problems.first()) {
            bail!("{problem}");
        }
        let inside = if is_package { format!("{module}/") } else { String::new() };
        let python = gathered.found.into_iter().filter(|found| found.is_python() && found.origin.ends_with(".py"));
        files.extend(python.map(|found| File { path: format!("{inside}{}", found.origin), bytes: found.bytes }));
    }
    Ok(files)
}
