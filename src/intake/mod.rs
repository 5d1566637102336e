//! From a folder, an archive or a platform's download to one `Submission` a student.

mod archive;
mod attempts;
mod clutter;
mod data;
mod form;
mod found;
mod gather;
mod layout;
mod limits;
mod markdown;
mod member;
mod notebook;
mod outline;
mod program;
mod siblings;
mod sources;
mod tarball;
#[cfg(test)]
mod tests;
mod tree;
mod typed;
mod work;
mod wrapped;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::languages;
use crate::rubric::Wanted;
use crate::text::{listing, listing_of};
use crate::types::Submission;
use archive::Owner;
use form::{Form, form_of, unwrapped_name};
use layout::{Claim, Recognise};
use limits::Budget;
use tree::Node;
use work::Root;

pub struct Class {
    /// Sorted by id, with no id used twice.
    pub submissions: Vec<Submission>,
    pub warnings: Vec<String>,
}

/// Reads a class. `ignore` holds paths inside it that are nobody's work.
pub fn class(input: &Path, ignore: &[&Path], wanted: &Wanted, recognise: Recognise) -> Result<Class> {
    read_class(input, ignore, wanted, recognise, |_| true)
}

/// Reads a class for no assignment in particular, with each group's work once, under its first member.
pub fn distinct_work(input: &Path, ignore: &[&Path], recognise: Recognise) -> Result<Class> {
    let wanted = Wanted { languages: languages::ALL.into(), ..Wanted::default() };
    read_class(input, ignore, &wanted, recognise, |claim| !claim.is_teammate)
}

fn read_class(
    input: &Path,
    ignore: &[&Path],
    wanted: &Wanted,
    recognise: Recognise,
    keeps: fn(&Claim) -> bool,
) -> Result<Class> {
    let ignore: Vec<PathBuf> = ignore.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let unreadable = || format!("cannot read {}", input.display());
    let root = open(input).with_context(unreadable)?;
    let (mut claims, strays) =
        top_level(&root, input.is_file(), &ignore, wanted, recognise).with_context(unreadable)?;
    claims.retain(keeps);
    let strays: Vec<&str> = strays.iter().map(|node| &*node.name).collect();
    if claims.is_empty() {
        let holds =
            if strays.is_empty() { "it is empty".into() } else { format!("it holds only {}", listing(&strays)) };
        bail!("no submissions in {}: {holds}", input.display());
    }
    let submissions = attempts::submissions(claims, &ignore, wanted);
    if let Some(file) = root.damaged_file() {
        bail!("{}: {file} in it is damaged, which is no fault of the student's. Download it again", unreadable());
    }
    let mut warnings = Vec::new();
    if !strays.is_empty() {
        warnings.push(format!("Left out, as nobody's work: {}.", listing_of(&strays, usize::MAX)));
    }
    if let [only] = &submissions[..]
        && only.files.len() > 1
        && !only.review.is_empty()
    {
        warnings.push(format!("{} was read as one student's work. If it is a class, give it as the input.", only.id));
    }
    Ok(Class { submissions, warnings })
}

/// Reads one student's file, archive, notebook or repository. A file brings the modules beside it that it imports.
pub fn single(path: &Path, wanted: &Wanted) -> Result<Submission> {
    let read = || -> Result<Submission> {
        let mut node = Node::root(path)?;
        let id = layout::stem(&node).to_string();
        // The user's own unreadable file is an error, not a mark of zero.
        if node.is_folder() {
            node.children(&[], 0)?;
        } else {
            std::fs::File::open(path)?;
            if matches!(form_of(&node.name).1, Form::Text | Form::Other) && unwrapped_name(&node.name).is_none() {
                node = node.renamed(&format!("{id}.py"));
            }
        }
        let root = if node.is_folder() { Root::Upload } else { Root::Program };
        let is_lone_program = !node.is_folder() && !form_of(&node.name).1.is_archive();
        let mut submission = Submission { id, ..work::find(&[(node, 0)], root, &[], wanted) };
        if let Some(folder) = path.canonicalize()?.parent()
            && is_lone_program
        {
            siblings::add_imported(&mut submission.files, folder)?;
            siblings::add_compiled(&mut submission.files, folder, wanted)?;
        }
        Ok(submission)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Whether its name is that of a zip or a tar archive.
pub fn is_archive(path: &Path) -> bool {
    form_of(&path.file_name().unwrap_or_default().to_string_lossy()).1.is_archive()
}

/// A class's folder, or its archive as one.
fn open(input: &Path) -> Result<Node> {
    let root = Node::root(input)?;
    if root.is_folder() {
        return Ok(root);
    }
    ensure!(
        !matches!(form_of(&root.name).1, Form::Python | Form::Notebook | Form::Source),
        "a class is a folder, a zip or a tar archive. To mark one file, use `mazegrade check`"
    );
    root.unpack(Owner::Class, &mut Budget::for_class())
}

/// The claims at the top of a class, and what is left over there.
fn top_level(
    root: &Node,
    is_packed: bool,
    ignore: &[PathBuf],
    wanted: &Wanted,
    recognise: Recognise,
) -> Result<(Vec<Claim>, Vec<Node>)> {
    let mut nodes = root.children(ignore, usize::MAX)?;
    let mut claims = layout::of_platforms(&mut nodes, recognise)?;

    // A lone folder is a wrapper if a download lies under it, or if it is what was packed. Otherwise it is a student's.
    let mut inner = nodes.clone();
    for depth in 0..limits::FOLDER_DEPTH {
        let ([], [lone]) = (&claims[..], &inner[..]) else { break };
        let Ok(children) = lone.children(ignore, usize::MAX) else { break };
        inner = children;
        claims = layout::of_platforms(&mut inner, recognise)?;
        if !claims.is_empty() || (is_packed && depth == 0 && !inner.is_empty()) {
            nodes = inner.clone();
        }
    }
    claims.extend(layout::of_plain_folder(&mut nodes, &wanted.functions));
    Ok((claims, nodes))
}
