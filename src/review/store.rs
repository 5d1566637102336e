//! The markers' files as they lie on disk. Only this marker's own is ever written.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::refusal::Refusal;
use crate::files;
use crate::gradebook::adjustments::{self, Adjustments, FORMAT, MOST_BYTES};
use crate::gradebook::adjustments::{Entry, Place};

pub struct Store {
    sources: Vec<PathBuf>,
    /// Whether the sources are only the usual places, which need not exist.
    are_optional: bool,
    own: PathBuf,
    files: Vec<Stored>,
}

struct Stored {
    path: PathBuf,
    is_own: bool,
    text: String,
    adjustments: Adjustments,
}

/// A new text for the marker's own file.
pub struct Draft {
    text: String,
    adjustments: Adjustments,
}

impl Store {
    /// Makes the `own` file if need be. It lies among the `sources`.
    pub fn open(sources: Vec<PathBuf>, are_optional: bool, own: PathBuf) -> Result<Store> {
        let store = Store { sources, are_optional, own, files: Vec::new() };
        files::remove_abandoned_beside(&store.own);
        store.make_own()?;
        Ok(store)
    }

    pub fn make_own(&self) -> Result<()> {
        if self.own.symlink_metadata().is_err() {
            let head =
                "# One marker's decisions. `mazegrade review` adds to this file, and keeps what you write in it.";
            files::write(&self.own, format!("{head}\nformat = {FORMAT}\n"))?;
        }
        Ok(())
    }

    pub fn is_own_file(&self, place: &Place) -> bool {
        *place.file == *self.own
    }

    /// Whether `marker` may change it. Several markers may be sharing one file.
    pub fn is_own(&self, entry: &Entry, marker: &str) -> bool {
        self.is_own_file(&entry.place) && entry.by.iter().all(|by| by.to_lowercase() == marker.to_lowercase())
    }

    pub fn own_path(&self) -> &Path {
        self.own().map_or(&self.own, |own| &own.path)
    }

    fn own(&self) -> Result<&Stored> {
        self.files.iter().find(|file| file.is_own).with_context(|| format!("cannot read {}", self.own.display()))
    }

    pub fn own_text(&self) -> Result<&str> {
        Ok(&self.own()?.text)
    }

    /// The text of any marker's file.
    pub fn text_of(&self, place: &Place) -> Option<&str> {
        self.files.iter().find(|file| file.path == *place.file).map(|file| &*file.text)
    }

    /// Reads every file again, and says whether any differs. After an error it holds what it did before.
    pub fn refresh(&mut self) -> Result<bool> {
        let sources: Vec<PathBuf> =
            self.sources.iter().filter(|source| !self.are_optional || source.exists()).cloned().collect();
        let read = |path: PathBuf| Ok((adjustments::read_text(&path)?, path));
        let texts = adjustments::files_in(&sources)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        if texts.iter().map(|(text, path)| (text, path)).eq(self.files.iter().map(|file| (&file.text, &file.path))) {
            return Ok(false);
        }
        let own = self.own.canonicalize().ok();
        let store = |(text, path): (String, PathBuf)| {
            let adjustments = match self.files.iter().find(|old| old.path == path && old.text == text) {
                Some(old) => old.adjustments.clone(),
                None => Adjustments::parse(&path, &text)?,
            };
            Ok(Stored { is_own: own.is_some() && path.canonicalize().ok() == own, path, text, adjustments })
        };
        self.files = texts.into_iter().map(store).collect::<Result<_>>()?;
        Ok(true)
    }

    pub fn draft(&self, text: String) -> Result<Draft> {
        ensure!(text.len() as u64 <= MOST_BYTES, "this would pass the limit of {MOST_BYTES} bytes a file");
        let own = self.own()?;
        let adjustments = match text.strip_prefix(&own.text).filter(|added| added.trim_start().starts_with("[[")) {
            Some(added) => own.adjustments.followed_by(&own.path, own.text.matches('\n').count(), added)?,
            None => Adjustments::parse(&own.path, &text)?,
        };
        Ok(Draft { adjustments, text })
    }

    /// Every file together, with the `draft` in place of the marker's own.
    pub fn joined(&self, draft: Option<&Draft>) -> Result<Adjustments> {
        let of =
            |file: &Stored| draft.filter(|_| file.is_own).map_or(&file.adjustments, |draft| &draft.adjustments).clone();
        Adjustments::join(self.files.iter().map(of))
    }

    /// Replaces the marker's file in one step, unless it is no longer what was last read.
    pub fn save(&mut self, Draft { text, adjustments }: Draft) -> Result<(), Refusal> {
        let mut is_changed = false;
        let mut replace = |was: &str| -> Result<()> {
            // Through a link, the file itself is replaced.
            let path = self.own.canonicalize()?;
            let permissions = fs::metadata(&path)?.permissions();
            ensure!(!permissions.readonly(), "cannot write {}: it is read-only", self.own.display());
            files::write_with(&path, |out| {
                out.write_all(text.as_bytes())?;
                out.flush()?;
                // Some shared drives have no permissions to keep.
                let _ = out.get_ref().set_permissions(permissions);
                out.get_ref().sync_data()?;
                is_changed = adjustments::read_text(&path)? != was;
                ensure!(!is_changed, "it has changed");
                Ok(())
            })
        };
        match replace(self.own_text()?) {
            Err(_) if is_changed => {
                return Err(Refusal::Changed(format!("{} was edited just now.", self.own.display())));
            }
            outcome => outcome.map_err(Refusal::Failed)?,
        }
        if let Some(own) = self.files.iter_mut().find(|file| file.is_own) {
            (own.text, own.adjustments) = (text, adjustments);
        }
        Ok(())
    }
}
