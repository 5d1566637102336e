//! Collects one student's code, other files and folders, within the limits.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use super::archive::Owner;
use super::data::{self, Candidate, Verdict};
use super::form::{Form, as_program, form_of, may_be_notebook, unwrapped_name};
use super::found::Found;
use super::limits::{self, Budget};
use super::notebook::Notebook;
use super::tree::{Kind, Node};
use super::{clutter, sources};
use crate::languages::{self, SCRIPTING};
use crate::rubric::Wanted;

#[derive(Default)]
pub struct Gathered {
    pub found: Vec<Found>,
    /// Files that there was no room for.
    pub left_out: Vec<String>,
    /// Programs, objects and classes, which are never run.
    pub built: Vec<String>,
    /// Archives of a kind that cannot be opened.
    pub unopened: Vec<String>,
    /// Folders that a tool made, and that were passed over.
    pub generated: Vec<String>,
    /// What could not be read, as sentences.
    pub problems: Vec<String>,
    /// Why a person should check what was read, as sentences.
    pub doubts: Vec<String>,
    /// Whether there is a tar archive, or a file such as `maze.cpp.txt`.
    pub has_wrapped: bool,
}

impl Gathered {
    pub fn code(&self) -> impl Iterator<Item = &Found> {
        self.found.iter().filter(|file| file.is_code())
    }
}

/// What the student handed in: a file or folder, and its place in the order of uploads.
pub type Upload = (Node, u64);

/// Whether tar archives, and files such as `maze.cpp.txt`, are read for their code or kept as data.
#[derive(Clone, Copy, PartialEq)]
pub enum Wrapped {
    Closed,
    Opened,
}

/// Fails if the submission as a whole must be refused.
pub fn gather(uploads: &[Upload], ignore: &[PathBuf], wanted: &Wanted, wrapped: Wrapped) -> Result<Gathered> {
    let mut walk = Walk::new(ignore, wanted, wrapped);
    let outcome = walk.take_uploads(uploads);
    // Students sometimes work inside a build folder, so one is passed over only where there is no room for it.
    if outcome.is_err() || walk.has_refused_a_folder || walk.entries > limits::KEPT_FILES {
        walk = Walk { skips_generated: true, ..Walk::new(ignore, wanted, wrapped) };
        walk.take_uploads(uploads)?;
    }
    walk.keep_data();
    Ok(walk.gathered)
}

/// A file that a notebook's cell writes.
struct Written {
    node: Node,
    folders: Vec<String>,
    upload: u64,
}

struct Walk<'a> {
    ignore: &'a [PathBuf],
    wanted: &'a Wanted,
    wrapped: Wrapped,
    skips_generated: bool,
    gathered: Gathered,
    folders: Vec<String>,
    archives: usize,
    upload: u64,
    entries: usize,
    budget: Budget,
    has_refused_a_folder: bool,
    data: Vec<Candidate>,
    written: Vec<Written>,
}

impl<'a> Walk<'a> {
    fn new(ignore: &'a [PathBuf], wanted: &'a Wanted, wrapped: Wrapped) -> Walk<'a> {
        Walk {
            ignore,
            wanted,
            wrapped,
            skips_generated: false,
            gathered: Gathered::default(),
            folders: Vec::new(),
            archives: 0,
            upload: 0,
            entries: 0,
            budget: Budget::for_student(),
            has_refused_a_folder: false,
            data: Vec::new(),
            written: Vec::new(),
        }
    }

    fn take_uploads(&mut self, uploads: &[Upload]) -> Result<()> {
        for (node, upload) in uploads {
            self.upload = *upload;
            if node.is_folder() { self.enter(node)? } else { self.visit(node)? }
        }
        self.take_written_files()?;
        check_amount_of_code(&self.gathered.found)
    }

    /// A file that was handed in may have been edited since a cell wrote it, so it comes first.
    fn take_written_files(&mut self) -> Result<()> {
        if self.written.is_empty() {
            return Ok(());
        }
        let mut handed_in: HashSet<(Vec<String>, String)> = HashSet::new();
        handed_in.extend(self.gathered.found.iter().map(|file| (file.folders.clone(), file.name.clone())));
        handed_in.extend(self.data.iter().map(|file| (file.folders.clone(), file.node.name.clone())));
        for Written { node, folders, upload } in std::mem::take(&mut self.written) {
            if handed_in.insert((folders.clone(), node.name.clone())) {
                (self.folders, self.upload) = (folders, upload);
                self.visit(&node)?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, folder: &Node) -> Result<()> {
        let deepest = limits::FOLDER_DEPTH;
        ensure!(self.folders.len() <= deepest, "its folders are nested deeper than the limit of {deepest}");
        let kept = self.gathered.found.len();
        for child in folder.children(self.ignore, limits::ENTRIES)? {
            self.visit(&child)?;
        }
        check_amount_of_code(&self.gathered.found[kept..])
    }

    fn descend(&mut self, folder: &Node) -> Result<()> {
        self.folders.push(folder.name.clone());
        let outcome = self.enter(folder);
        self.folders.pop();
        self.has_refused_a_folder |= outcome.is_err();
        outcome
    }

    /// A file, an archive or a folder that cannot be taken is refused alone, with all that is in it.
    fn visit(&mut self, node: &Node) -> Result<()> {
        self.entries += 1;
        ensure!(self.entries <= limits::ENTRIES, "it has more than the limit of {} files", limits::ENTRIES);
        let origin = self.folders.iter().chain([&node.name]).map(String::as_str).collect::<Vec<_>>().join("/");
        let (found, problems) = (self.gathered.found.len(), self.gathered.problems.len());
        let (data, written) = (self.data.len(), self.written.len());
        let outcome = match node.kind() {
            Kind::Folder => self.take_folder(node, &origin),
            Kind::File => self.take_file(node, &origin),
            Kind::Escaping => bail!("it holds a path that leads outside it ({})", node.name),
            Kind::Special => {
                self.gathered.problems.push(format!("{origin} is a link, pipe or device, and was not opened."));
                Ok(())
            }
        };
        if let Err(error) = outcome {
            self.gathered.found.truncate(found);
            self.gathered.problems.truncate(problems);
            self.data.truncate(data);
            self.written.truncate(written);
            self.gathered.problems.push(format!("{origin} was refused: {error:#}."));
        }
        Ok(())
    }

    fn take_folder(&mut self, folder: &Node, origin: &str) -> Result<()> {
        if self.skips_generated {
            let children = folder.children(self.ignore, limits::ENTRIES)?;
            let names: Vec<&str> = children.iter().map(|child| &*child.name).collect();
            if clutter::is_generated(&folder.name, &names) {
                self.gathered.generated.push(origin.into());
                return Ok(());
            }
        }
        let kept = self.gathered.found.len();
        self.descend(folder)?;
        if self.gathered.found.len() == kept && self.entries <= limits::KEPT_FILES {
            self.keep(origin, String::new(), Vec::new(), Form::Data).folders.push(folder.name.clone());
        }
        Ok(())
    }

    fn take_file(&mut self, node: &Node, origin: &str) -> Result<()> {
        let is_opened = self.wrapped == Wrapped::Opened;
        let unwrapped = unwrapped_name(&node.name);
        let name = if is_opened { unwrapped.unwrap_or(&node.name) } else { &node.name };
        let (stem, form) = form_of(name);
        self.gathered.has_wrapped |= unwrapped.is_some() || form == Form::Tar;
        if is_opened
            && may_be_notebook(name)
            && let Ok(notebook) = self.read_notebook(node)
        {
            self.keep_notebook(notebook, stem, origin);
            return Ok(());
        }
        match form {
            Form::Zip => self.take_archive(node)?,
            Form::Tar if is_opened => self.take_archive(node)?,
            Form::OtherArchive => {
                self.gathered.unopened.push(origin.into());
                self.put_aside(node, origin)?;
            }
            Form::Python => self.take_python(node, stem, origin)?,
            Form::Notebook => {
                let notebook = self.read_notebook(node)?;
                self.keep_notebook(notebook, stem, origin);
            }
            Form::Source
                if let Some(language) = languages::of(name)
                    && languages::is_wanted(name, &self.wanted.languages) =>
            {
                let text = language.decode(&self.read(node, limits::SOURCE_FILE_BYTES)?);
                self.keep(origin, name.into(), text.into_bytes(), form);
            }
            _ if !self.wanted.languages.is_empty() && sources::is_built_name(name) => {
                self.gathered.built.push(origin.into());
            }
            Form::Text if self.wanted.programs.is_empty() && node.size()? <= limits::TEXT_FILE_BYTES => {
                match as_program(&self.read(node, limits::TEXT_FILE_BYTES)?, &self.wanted.functions) {
                    Some(text) => _ = self.keep(origin, format!("{stem}.py"), text.into_bytes(), form),
                    None => self.put_aside(node, origin)?,
                }
            }
            _ => self.put_aside(node, origin)?,
        }
        Ok(())
    }

    /// Students who are asked for a `.py` file often rename their notebook.
    fn take_python(&mut self, node: &Node, stem: &str, origin: &str) -> Result<()> {
        let bytes = self.read(node, limits::NOTEBOOK_BYTES)?;
        if let Ok(notebook) = Notebook::read(&bytes) {
            self.keep_notebook(notebook, stem, origin);
        } else {
            limits::check_size(bytes.len() as u64, limits::SOURCE_FILE_BYTES)?;
            self.keep(origin, format!("{stem}.py"), SCRIPTING.decode(&bytes).into_bytes(), Form::Python);
        }
        Ok(())
    }

    fn read_notebook(&mut self, node: &Node) -> Result<Notebook> {
        Notebook::read(&self.read(node, limits::NOTEBOOK_BYTES)?)
    }

    fn keep_notebook(&mut self, notebook: Notebook, stem: &str, origin: &str) {
        self.keep(origin, format!("{stem}.py"), notebook.code.into_bytes(), Form::Notebook).prose = notebook.prose;
        for (path, text) in notebook.written {
            // The folders of a path that leaves the notebook's own do not exist here.
            let mut steps: Vec<&str> = path.split(['/', '\\']).filter(|step| *step != ".").collect();
            let name = steps.pop().unwrap_or_default();
            if steps.len() > limits::FOLDER_DEPTH || steps.iter().any(|step| matches!(*step, "" | "..")) {
                steps.clear();
            }
            if !matches!(name, "" | "..") {
                let folders = self.folders.iter().cloned().chain(steps.into_iter().map(String::from)).collect();
                self.written.push(Written { node: Node::made(name, text.into_bytes()), folders, upload: self.upload });
            }
        }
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
                let (bytes, files) = (limits::in_words(limits::NAMED_DATA_BYTES), limits::KEPT_FILES);
                Err(anyhow!("the files that it names pass the limit of {bytes} or {files} files"))
            };
            match bytes {
                Ok(bytes) => {
                    (self.folders, self.upload) = (folders, upload);
                    self.keep(&origin, node.name, bytes, Form::Data);
                }
                Err(why) if is_named => {
                    self.gathered.problems.push(format!("The code uses {origin}, which was left out: {why:#}."))
                }
                Err(_) => self.gathered.left_out.push(origin),
            }
        }
    }

    fn keep(&mut self, origin: &str, name: String, bytes: Vec<u8>, form: Form) -> &mut Found {
        let (origin, folders, upload) = (origin.into(), self.folders.clone(), self.upload);
        self.gathered.found.push_mut(Found { origin, folders, name, bytes, form, upload, prose: Vec::new() })
    }

    fn take_archive(&mut self, node: &Node) -> Result<()> {
        let deepest = limits::ARCHIVE_DEPTH;
        ensure!(self.archives < deepest, "archives are nested deeper than the limit of {deepest}");
        let folder = node.unpack(Owner::Student, &mut self.budget)?;
        self.archives += 1;
        let outcome = self.descend(&folder);
        self.archives -= 1;
        outcome
    }

    fn read(&mut self, node: &Node, most: u64) -> Result<Vec<u8>> {
        let size = node.size()?;
        limits::check_size(size, most)?;
        self.budget.spend(size)?;
        node.read(most)
    }
}

fn check_amount_of_code(files: &[Found]) -> Result<()> {
    let sizes: Vec<u64> = files.iter().filter(|file| file.is_code()).map(|file| file.bytes.len() as u64).collect();
    ensure!(
        sizes.len() <= limits::SOURCE_FILES && sizes.iter().sum::<u64>() <= limits::SOURCE_BYTES,
        "it has more code than the limit of {} files or {}",
        limits::SOURCE_FILES,
        limits::in_words(limits::SOURCE_BYTES)
    );
    Ok(())
}
