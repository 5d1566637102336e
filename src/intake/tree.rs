//! Folders and zips as one tree, opened only as far as it is used. Nothing is ever unpacked to disk.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::clutter::{is_clutter, is_of_environment};
use super::limits;

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

type Archive = Rc<Zip>;

struct Zip {
    entries: RefCell<ZipArchive<Box<dyn Source>>>,
    /// The first entry whose bytes proved not to be what was packed.
    damaged: OnceCell<String>,
}

/// How a zip starts. Its list of entries comes last.
const ZIP_START: [u8; 4] = *b"PK\x03\x04";

#[derive(Clone)]
pub struct Node {
    pub name: String,
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link, pipe or device on disk.
    Special,
    /// What makes the archive that holds it unsafe to unpack.
    Unsafe(&'static str),
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf, Kind),
    ZipFile(Archive, usize),
    ZipFolder(Archive, Vec<Member>),
    Unsafe(&'static str),
    Made(Rc<[u8]>),
}

/// An entry of a zip, with its path from the folder that lists it.
#[derive(Clone)]
struct Member {
    path: String,
    index: usize,
    link: bool,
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

    /// A file that is in no folder or zip.
    pub fn made(name: &str, bytes: Vec<u8>) -> Node {
        Node { name: name.into(), place: Place::Made(bytes.into()) }
    }

    /// A file in this zip that was read and found damaged.
    pub fn damaged_file(&self) -> Option<&String> {
        if let Place::ZipFolder(archive, _) = &self.place { archive.damaged.get() } else { None }
    }

    pub fn renamed(self, name: &str) -> Node {
        Node { name: name.into(), ..self }
    }

    pub fn kind(&self) -> Kind {
        match self.place {
            Place::Disk(_, kind) => kind,
            Place::ZipFile(..) | Place::Made(_) => Kind::File,
            Place::ZipFolder(..) => Kind::Folder,
            Place::Unsafe(why) => Kind::Unsafe(why),
        }
    }

    pub fn is_folder(&self) -> bool {
        self.kind() == Kind::Folder
    }

    /// Sorted by name, less clutter and the `ignore`d paths, which must be canonical.
    pub fn children(&self, ignore: &[PathBuf], most: usize) -> Result<Vec<Node>> {
        let mut children = match &self.place {
            Place::Disk(path, Kind::Folder) => on_disk(path, ignore, most)?,
            Place::ZipFolder(archive, members) => in_archive(archive, members),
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
            Place::ZipFile(archive, index) => archive.entries.borrow().by_index_data(*index)?.size(),
            Place::Made(bytes) => bytes.len() as u64,
            _ => 0,
        })
    }

    pub fn read(&self, most: u64) -> Result<Vec<u8>> {
        let size = self.size()?;
        ensure!(size <= most, "it is larger than the limit of {}", limits::in_words(most));
        let mut bytes = Vec::with_capacity(size.min(limits::MIB) as usize + 1);
        match &self.place {
            Place::Disk(path, Kind::File) => fs::File::open(path)?.take(size + 1).read_to_end(&mut bytes)?,
            Place::ZipFile(archive, index) => {
                let mut entries = archive.entries.borrow_mut();
                let mut entry = entries.by_index(*index)?;
                let read = entry.by_ref().take(size + 1).read_to_end(&mut bytes);
                read.inspect_err(|_| {
                    archive.damaged.get_or_init(|| String::from_utf8_lossy(entry.name_raw()).into());
                })?
            }
            Place::Made(made) => return Ok(made.to_vec()),
            _ => bail!("it is not a file"),
        };
        ensure!(bytes.len() as u64 <= size, "it is larger than it claims to be");
        Ok(bytes)
    }

    /// The bytes that `unzip` will hold in memory.
    pub fn cost_to_unzip(&self) -> Result<u64> {
        if matches!(self.place, Place::Disk(..)) { Ok(0) } else { self.size() }
    }

    /// This zip file as a folder.
    pub fn unzip(&self, most_entries: usize) -> Result<Node> {
        let mut source: Box<dyn Source> = match &self.place {
            Place::Disk(path, Kind::File) => Box::new(BufReader::new(fs::File::open(path)?)),
            _ => Box::new(Cursor::new(self.read(limits::UNPACKED_BYTES)?)),
        };
        let mut start = [0; 4];
        let starts_well = source.read_exact(&mut start).is_ok() && start == ZIP_START;
        source.rewind()?;
        // In a zip that lost its end, the only list of entries to be found is that of a zip inside it.
        let archive = ZipArchive::new(source).ok().filter(|archive| !starts_well || archive.offset() == 0);
        let archive = archive.context(match starts_well {
            true => "it is damaged: its end is missing, as when a download or an upload is cut short",
            false => "it is damaged, or is not a zip",
        })?;
        ensure!(archive.len() <= most_entries, "it has more than the limit of {most_entries} entries");
        let member = |index| -> Result<Member> {
            let entry = archive.by_index_data(index)?;
            // Many tools write UTF-8 names without setting the flag that says so.
            let name = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name())?;
            Ok(Member { path: tidy(&name), index, link: entry.is_symlink() })
        };
        let members = (0..archive.len()).map(member).collect::<Result<_>>()?;
        let zip = Zip { entries: RefCell::new(archive), damaged: OnceCell::new() };
        Ok(Node { name: self.name.clone(), place: Place::ZipFolder(Rc::new(zip), members) })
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

fn in_archive(archive: &Archive, members: &[Member]) -> Vec<Node> {
    let mut children = Vec::new();
    let mut folders: BTreeMap<&str, Vec<Member>> = BTreeMap::new();
    for member in members.iter().filter(|member| !member.path.is_empty()) {
        let (first, rest) = member.path.split_once('/').map_or((&*member.path, None), |(a, b)| (a, Some(b)));
        let is_drive = first.len() == 2 && first.ends_with(':');
        let place = match rest {
            _ if matches!(first, "" | "..") || is_drive => Place::Unsafe("a path that leads outside it"),
            Some(rest) => {
                folders.entry(first).or_default().push(Member { path: rest.into(), ..*member });
                continue;
            }
            None if member.link => Place::Unsafe("a link"),
            None => Place::ZipFile(archive.clone(), member.index),
        };
        children.push(Node { name: member.path.clone(), place });
    }
    let folder =
        |(name, members): (&str, _)| Node { name: name.into(), place: Place::ZipFolder(archive.clone(), members) };
    children.extend(folders.into_iter().map(folder));
    children
}
