//! Folders and archives as one tree, opened only as far as it is used. No file is ever extracted under its own name.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::archive::{Archive, Owner};
use super::clutter::{is_clutter, is_of_environment};
use super::limits::{self, Budget};
use super::member::{Member, Source};

#[derive(Clone)]
pub struct Node {
    pub name: String,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link, pipe or device.
    Special,
    /// A member of an archive whose path leads outside it.
    Escaping,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf, Kind),
    Packed(Rc<Archive>, Member),
    /// Each member has its path from this folder.
    PackedFolder(Rc<Archive>, Vec<Member>),
    Escaping,
    Made(Rc<[u8]>),
}

impl Node {
    /// The path that the user named. It alone may be a link.
    pub fn root(path: &Path) -> Result<Node> {
        let real = fs::canonicalize(path)?;
        let kind = kind_of(real.is_dir(), real.is_file());
        ensure!(kind != Kind::Special, "it is neither a file nor a folder");
        let name = path.file_name().or(real.file_name()).unwrap_or("submission".as_ref());
        Ok(Node { name: name.to_string_lossy().into_owned(), place: Place::Disk(real, kind) })
    }

    /// A file that is in no folder or archive.
    pub fn made(name: &str, bytes: Vec<u8>) -> Node {
        Node { name: name.into(), place: Place::Made(bytes.into()) }
    }

    /// A file in this archive that was read and found damaged.
    pub fn damaged_file(&self) -> Option<&String> {
        if let Place::PackedFolder(archive, _) = &self.place { archive.damaged.get() } else { None }
    }

    pub fn renamed(self, name: &str) -> Node {
        Node { name: name.into(), ..self }
    }

    pub fn kind(&self) -> Kind {
        match &self.place {
            Place::Disk(_, kind) => *kind,
            Place::Packed(_, member) if member.is_special => Kind::Special,
            Place::Packed(..) | Place::Made(_) => Kind::File,
            Place::PackedFolder(..) => Kind::Folder,
            Place::Escaping => Kind::Escaping,
        }
    }

    pub fn is_folder(&self) -> bool {
        self.kind() == Kind::Folder
    }

    /// Sorted by name, less clutter and the `ignore`d paths, which must be canonical.
    pub fn children(&self, ignore: &[PathBuf], most: usize) -> Result<Vec<Node>> {
        let mut children = match &self.place {
            Place::Disk(path, Kind::Folder) => on_disk(path, ignore, most)?,
            Place::PackedFolder(archive, members) => in_archive(archive, members),
            _ => Vec::new(),
        };
        let in_environment = children.iter().any(|child| matches!(&*child.name, "pyvenv.cfg" | "conda-meta"));
        children.retain(|child| !(is_clutter(&child.name) || in_environment && is_of_environment(&child.name)));
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// The size that the file claims to have. `read` does not rely on it.
    pub fn size(&self) -> Result<u64> {
        Ok(match &self.place {
            Place::Disk(path, _) => fs::symlink_metadata(path)?.len(),
            Place::Packed(_, member) => member.size,
            Place::Made(bytes) => bytes.len() as u64,
            _ => 0,
        })
    }

    pub fn read(&self, most: u64) -> Result<Vec<u8>> {
        let size = self.size()?;
        limits::check_size(size, most)?;
        let bytes = match &self.place {
            Place::Disk(path, Kind::File) => {
                let mut bytes = Vec::with_capacity(size.min(limits::MIB) as usize + 1);
                fs::File::open(path)?.take(size + 1).read_to_end(&mut bytes)?;
                bytes
            }
            Place::Packed(archive, member) if !member.is_special => archive.read(member)?,
            Place::Made(made) => made.to_vec(),
            _ => bail!("it is not a file"),
        };
        ensure!(bytes.len() as u64 <= size, "it is larger than it claims to be");
        Ok(bytes)
    }

    /// This archive as a folder. What must be held in memory to read it comes out of the budget.
    pub fn unpack(&self, owner: Owner, budget: &mut Budget) -> Result<Node> {
        let source: Box<dyn Source> = match &self.place {
            Place::Disk(path, Kind::File) => Box::new(BufReader::new(fs::File::open(path)?)),
            _ => {
                budget.spend(self.size()?)?;
                Box::new(Cursor::new(self.read(limits::UNPACKED_BYTES)?))
            }
        };
        let (archive, mut members) = Archive::open(source, &self.name, owner, budget)?;
        for member in &mut members {
            member.path = tidy(&member.path);
        }
        Ok(Node { name: self.name.clone(), place: Place::PackedFolder(Rc::new(archive), members) })
    }
}

fn kind_of(is_folder: bool, is_file: bool) -> Kind {
    match (is_folder, is_file) {
        (true, _) => Kind::Folder,
        (_, true) => Kind::File,
        _ => Kind::Special,
    }
}

fn on_disk(folder: &Path, ignore: &[PathBuf], most: usize) -> Result<Vec<Node>> {
    let mut children = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).max_depth(1).into_iter().take(most.saturating_add(1)) {
        let (name, path, kind) = match entry {
            Ok(entry) => {
                let kind = kind_of(entry.file_type().is_dir(), entry.file_type().is_file());
                (entry.file_name().to_owned(), entry.into_path(), kind)
            }
            // A child that cannot be opened is its own student's trouble, met again when it is listed.
            Err(error) => match error.path().filter(|path| *path != folder) {
                Some(path) => (path.file_name().unwrap_or_default().to_owned(), path.to_owned(), Kind::Folder),
                // walkdir's own message has the absolute path, which must stay out of the results.
                None => return Err(error.into_io_error().context("it cannot be listed")?.into()),
            },
        };
        if !ignore.contains(&path) {
            children.push(Node { name: name.to_string_lossy().into_owned(), place: Place::Disk(path, kind) });
        }
    }
    Ok(children)
}

/// With `/` separators, and no empty or `.` steps but a first or last one.
fn tidy(name: &str) -> String {
    let steps: Vec<&str> = name.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect();
    let slash_if = |wanted: bool| if wanted { "/" } else { "" };
    let inside = !steps.is_empty();
    let (lead, trail) = (inside && name.starts_with(['/', '\\']), inside && name.ends_with(['/', '\\']));
    format!("{}{}{}", slash_if(lead), steps.join("/"), slash_if(trail))
}

fn in_archive(archive: &Rc<Archive>, members: &[Member]) -> Vec<Node> {
    let mut children = Vec::new();
    let mut folders: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
    for member in members.iter().filter(|member| !member.path.is_empty()) {
        let (first, rest) = member.path.split_once('/').map_or((&*member.path, None), |(a, b)| (a, Some(b)));
        let is_drive = first.len() == 2 && first.ends_with(':');
        let place = match rest {
            _ if matches!(first, "" | "..") || is_drive => Place::Escaping,
            Some(rest) => {
                folders.entry(first).or_default().push(Member { path: rest.into(), ..*member });
                continue;
            }
            None => Place::Packed(archive.clone(), member.clone()),
        };
        children.push(Node { name: member.path.clone(), place });
    }
    let folder =
        |(name, members): (&str, _)| Node { name: name.into(), place: Place::PackedFolder(archive.clone(), members) };
    children.extend(folders.into_iter().map(folder));
    children
}
