//! One of a student's files, once it has been read.

use std::borrow::Cow;

use super::form::Form;
use crate::types::Prose;

pub struct Found {
    /// Where the student had it, for messages.
    pub origin: String,
    /// Folders from the submission's root, where an archive counts as a folder.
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

    pub fn is_code(&self) -> bool {
        self.form != Form::Data
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}
