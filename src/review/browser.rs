//! Opens the marking pages in a browser, without putting their secret on a command line that other users can read.

use std::io::Write;

use anyhow::Result;
use tempfile::NamedTempFile;

use crate::sandbox::PrivateFolder;

/// A file that only this user can read, and that sends a browser on to the address. It is removed when dropped.
pub struct Redirect {
    file: NamedTempFile,
    /// The next run removes this folder if the server is killed.
    _folder: PrivateFolder,
}

impl Redirect {
    pub fn to(address: &str) -> Result<Redirect> {
        let folder = PrivateFolder::new()?;
        let mut file =
            tempfile::Builder::new().prefix("review-").suffix(".html").tempfile_in(folder.scratch()?.path())?;
        write!(
            file,
            "<!doctype html>\n<meta charset=\"utf-8\">\n<meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
             <title>mazegrade review</title>\n<a href=\"{address}\">Open the marking pages</a>\n"
        )?;
        Ok(Redirect { file, _folder: folder })
    }

    pub fn open(&self) -> Result<()> {
        Ok(open::that_detached(self.file.path())?)
    }
}
