//! Writes the students' pages as a zip or a folder, whole or not at all.

use std::borrow::Cow;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::files;
use crate::types::Graded;

/// Tells a zip that may be replaced from the download.
const SIGNATURE: &str = "mazegrade feedback";
const RENAME_HINT: &str =
    "<!-- This is your feedback. To read it, save it as feedback.html and open it in a browser. -->\n";

pub struct FeedbackArchive<'a> {
    pub path: &'a Path,
    pub pages: Vec<Page<'a>>,
    /// What to do with it.
    pub advice: &'static str,
    /// Canvas shows each file under the name of the student's own upload, such as maze.py.
    pub is_renamed: bool,
}

pub struct Page<'a> {
    pub name: String,
    pub graded: Cow<'a, Graded>,
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl FeedbackArchive<'_> {
    pub fn write(&self, render: impl Fn(&Graded) -> Result<String>) -> Result<()> {
        let hint = if self.is_renamed { RENAME_HINT } else { "" };
        let pages = self.pages.iter().map(|page| Ok((&*page.name, format!("{hint}{}", render(&page.graded)?))));
        match is_zip(self.path) {
            true => write_zip(self.path, pages),
            false => write_folder(self.path, pages).with_context(|| format!("cannot write {}", self.path.display())),
        }
    }
}

fn write_zip<'a>(path: &Path, pages: impl Iterator<Item = Result<(&'a str, String)>>) -> Result<()> {
    let earlier = fs::File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    let is_ours = earlier.is_none_or(|zip| zip.comment() == SIGNATURE.as_bytes());
    ensure!(is_ours, "--feedback would replace {}, which mazegrade did not write", path.display());
    files::write_with(path, |out| {
        let mut zip = ZipWriter::new(out);
        zip.set_comment(SIGNATURE)?;
        for page in pages {
            let (name, html) = page?;
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(html.as_bytes())?;
        }
        zip.finish()?;
        Ok(())
    })
}

fn write_folder<'a>(path: &Path, pages: impl Iterator<Item = Result<(&'a str, String)>>) -> Result<()> {
    let is_free = !path.exists() || fs::read_dir(path)?.next().is_none();
    ensure!(is_free, "it is not empty. Choose a new folder, so that no earlier page is sent by mistake");
    files::write_folder(path, |folder| {
        for page in pages {
            let (name, html) = page?;
            fs::write(folder.join(name), html)?;
        }
        Ok(())
    })
}
