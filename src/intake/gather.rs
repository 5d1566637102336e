//! Collects one student's code, other files and folders, within the limits.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::data::{self, Candidate, Verdict};
use super::outline::Outline;
use super::tree::{Kind, Node};
use super::{limits, python, sources};
use crate::model::Prose;
use crate::model::{Language, Wanted};

/// What a file's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Python,
    Notebook,
    /// C, C++ or Java: code where the assignment takes that language, and otherwise data.
    Source,
    Zip,
    /// Python if it defines a wanted function, and otherwise data.
    Text,
    /// Work that cannot be run.
    Document,
    Data,
    Other,
}

/// A file's name without its extension, and its form.
pub fn form_of(name: &str) -> (&str, Form) {
    let Some((stem, extension)) = name.rsplit_once('.') else { return (name, Form::Text) };
    let python_stem = || stem.rsplit_once('.').filter(|(_, inner)| inner.eq_ignore_ascii_case("py")).map(|(s, _)| s);
    let form = match &*extension.trim_end().to_ascii_lowercase() {
        "py" | "txt" if python_stem().is_some() => return (python_stem().unwrap_or(stem), Form::Python),
        "py" | "pyw" | "py3" => Form::Python,
        "ipynb" => Form::Notebook,
        "zip" => Form::Zip,
        "txt" => Form::Text,
        "pdf" | "doc" | "docx" | "odt" | "rtf" | "pages" | "png" | "jpg" | "jpeg" | "heic" | "pyc" => Form::Document,
        "rar" | "7z" | "tar" | "gz" | "tgz" | "bz2" | "xz" => Form::Document,
        "csv" | "tsv" | "json" | "dat" | "ini" | "cfg" | "maze" => Form::Data,
        _ if Language::of(name).is_some() => Form::Source,
        _ => Form::Other,
    };
    (stem, form)
}

/// A file that was kept.
pub struct Found {
    /// Where the student had it, for messages.
    pub origin: String,
    /// Folders from the submission's root, where a zip counts as a folder.
    pub folders: Vec<String>,
    /// Empty for a folder, which is kept even if nothing in it is.
    pub name: String,
    pub bytes: Vec<u8>,
    pub form: Form,
    /// Higher for a later upload, where the platform tells.
    pub upload: u64,
    pub prose: Vec<Prose>,
}

impl Found {
    pub fn is_python(&self) -> bool {
        ![Form::Data, Form::Source].contains(&self.form)
    }
}

#[derive(Default)]
pub struct Gathered {
    pub found: Vec<Found>,
    /// Files that there was no room for.
    pub left_out: Vec<String>,
    /// Programs, objects and classes, which are never run.
    pub built: Vec<String>,
    /// What could not be read, as sentences.
    pub problems: Vec<String>,
}

/// What the student handed in: a file or folder, and its place in the order of uploads.
pub type Upload = (Node, u64);

/// Fails if the submission as a whole must be refused.
pub fn gather(uploads: &[Upload], ignore: &[PathBuf], wanted: &Wanted) -> Result<Gathered> {
    let Wanted { functions, languages, programs, .. } = wanted;
    let mut walk = Walk { ignore, functions, languages, has_programs: !programs.is_empty(), ..Walk::default() };
    for (node, upload) in uploads {
        walk.upload = *upload;
        if node.is_folder() { walk.enter(node)? } else { walk.visit(node)? }
    }
    walk.keep_data();
    Ok(walk.gathered)
}

#[derive(Default)]
struct Walk<'a> {
    ignore: &'a [PathBuf],
    functions: &'a [String],
    languages: &'a [Language],
    has_programs: bool,
    gathered: Gathered,
    folders: Vec<String>,
    archives: usize,
    upload: u64,
    entries: usize,
    unpacked: u64,
    source_files: usize,
    source_bytes: u64,
    data: Vec<Candidate>,
}

impl Walk<'_> {
    fn enter(&mut self, folder: &Node) -> Result<()> {
        let deepest = limits::FOLDER_DEPTH;
        ensure!(self.folders.len() <= deepest, "its folders are nested deeper than the limit of {deepest}");
        folder.children(self.ignore, limits::ENTRIES)?.iter().try_for_each(|child| self.visit(child))
    }

    fn descend(&mut self, folder: &Node) -> Result<()> {
        self.folders.push(folder.name.clone());
        let outcome = self.enter(folder);
        self.folders.pop();
        outcome
    }

    fn visit(&mut self, node: &Node) -> Result<()> {
        self.entries += 1;
        ensure!(self.entries <= limits::ENTRIES, "it has more than the limit of {} files", limits::ENTRIES);
        let origin = self.folders.iter().chain([&node.name]).map(String::as_str).collect::<Vec<_>>().join("/");
        match node.kind() {
            Kind::Folder => {
                let kept = self.gathered.found.len();
                self.descend(node)?;
                if self.gathered.found.len() == kept {
                    self.folders.push(node.name.clone());
                    self.keep(&origin, String::new(), Vec::new(), Form::Data);
                    self.folders.pop();
                }
            }
            Kind::Unsafe(what) => bail!("it holds {what} ({})", node.name),
            Kind::Special => {
                self.gathered.problems.push(format!("{origin} is a link, pipe or device, and was not opened."))
            }
            Kind::File => {
                let (kept, seen) = (self.gathered.found.len(), self.data.len());
                if let Err(error) = self.take(node, &origin) {
                    self.gathered.found.truncate(kept);
                    self.data.truncate(seen);
                    self.gathered.problems.push(format!("{origin} was refused: {error:#}."));
                }
            }
        }
        ensure!(
            self.source_files <= limits::SOURCE_FILES && self.source_bytes <= limits::SOURCE_BYTES,
            "it has more code than the limit of {} files or {}",
            limits::SOURCE_FILES,
            limits::in_words(limits::SOURCE_BYTES)
        );
        Ok(())
    }

    fn take(&mut self, node: &Node, origin: &str) -> Result<()> {
        let (stem, form) = form_of(&node.name);
        let mut prose = Vec::new();
        let text = match form {
            Form::Zip => return self.unzip(node),
            Form::Python => python::source(&self.read(node, limits::SOURCE_FILE_BYTES)?),
            Form::Notebook => {
                let code;
                (code, prose) = python::notebook(&self.read(node, limits::NOTEBOOK_BYTES)?)?;
                code
            }
            Form::Source if self.takes(&node.name) => {
                python::unix_lines(crate::files::decode(&self.read(node, limits::SOURCE_FILE_BYTES)?))
            }
            _ if !self.languages.is_empty() && sources::is_built_name(&node.name) => {
                self.gathered.built.push(origin.into());
                return Ok(());
            }
            Form::Text if !self.has_programs && node.size()? <= limits::TEXT_FILE_BYTES => {
                match as_program(form, &self.read(node, limits::TEXT_FILE_BYTES)?, self.functions) {
                    Some(text) => text,
                    None => return self.put_aside(node, origin),
                }
            }
            _ => return self.put_aside(node, origin),
        };
        self.source_files += 1;
        self.source_bytes += text.len() as u64;
        let name = if form == Form::Source { node.name.clone() } else { format!("{stem}.py") };
        self.keep(origin, name, text.into_bytes(), form).prose = prose;
        Ok(())
    }

    fn takes(&self, name: &str) -> bool {
        let is_taken = |language| self.languages.contains(&language);
        Language::of(name).is_some_and(is_taken) || Language::is_header(name) && is_taken(Language::C)
    }

    fn put_aside(&mut self, node: &Node, origin: &str) -> Result<()> {
        let (size, folders) = (node.size()?, self.folders.clone());
        self.data.push(Candidate { node: node.clone(), origin: origin.into(), folders, upload: self.upload, size });
        Ok(())
    }

    /// Once all of the code is known. A missing file is a problem only if the code names it.
    fn keep_data(&mut self) {
        let code: Vec<&str> = self.gathered.found.iter().filter_map(|file| str::from_utf8(&file.bytes).ok()).collect();
        for Verdict { file, is_named, fits } in data::choose(std::mem::take(&mut self.data), &code) {
            let Candidate { node, origin, folders, upload, size } = file;
            let bytes = if fits {
                self.read(&node, size)
            } else {
                Err(anyhow!("the files that it names pass the limit of {}", limits::in_words(limits::NAMED_DATA_BYTES)))
            };
            match bytes {
                Ok(bytes) => self.gathered.found.push(Found {
                    origin,
                    folders,
                    name: node.name,
                    bytes,
                    form: Form::Data,
                    upload,
                    prose: Vec::new(),
                }),
                Err(why) if is_named => {
                    self.gathered.problems.push(format!("The code uses {origin}, which was left out: {why:#}."))
                }
                Err(_) => self.gathered.left_out.push(origin),
            }
        }
    }

    fn keep(&mut self, origin: &str, name: String, bytes: Vec<u8>, form: Form) -> &mut Found {
        let (origin, folders) = (origin.into(), self.folders.clone());
        self.gathered.found.push_mut(Found {
            origin,
            folders,
            name,
            bytes,
            form,
            upload: self.upload,
            prose: Vec::new(),
        })
    }

    fn unzip(&mut self, node: &Node) -> Result<()> {
        let deepest = limits::ARCHIVE_DEPTH;
        ensure!(self.archives < deepest, "zips are nested deeper than the limit of {deepest}");
        self.spend(node.cost_to_unzip()?)?;
        let folder = node.unzip(limits::ARCHIVE_ENTRIES)?;
        self.archives += 1;
        let outcome = self.descend(&folder);
        self.archives -= 1;
        outcome
    }

    fn read(&mut self, node: &Node, most: u64) -> Result<Vec<u8>> {
        let size = node.size()?;
        self.spend(if size <= most { size } else { 0 })?;
        node.read(most)
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        let most = limits::UNPACKED_BYTES;
        self.unpacked = (self.unpacked.checked_add(bytes).filter(|total| *total <= most))
            .with_context(|| format!("the submission unpacks to more than the limit of {}", limits::in_words(most)))?;
        Ok(())
    }
}

/// The source in a text file, if it is the assignment saved under the wrong name. With no `functions`, any will do.
pub fn as_program(form: Form, bytes: &[u8], functions: &[String]) -> Option<String> {
    let text = (form == Form::Text).then(|| python::source(bytes))?;
    let outline = Outline::of(&text, functions);
    (if functions.is_empty() { outline.has_functions } else { !outline.defines.is_empty() }).then_some(text)
}
