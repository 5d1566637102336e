//! The flags of `grade` that name the staff's own files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::gradebook::adjustments::{self, FILE_NAME, FOLDER_NAME};
use crate::gradebook::{Classlist, Gradebook};
use crate::rubric::built_in::RUBRIC_FILE;

#[derive(clap::Args)]
pub struct Course {
    /// The class list: a platform's gradebook export, or a CSV with an id, email or name column
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// Who is in which group or section: the platform's groups file, or a CSV with a `group` column
    #[arg(long, value_name = "CSV")]
    groups: Option<PathBuf>,
    /// A file of markers' decisions, or a folder of them; may be repeated [default: adjustments.toml and adjustments/
    /// beside a --rubric named rubric.toml, and adjustments/ in --out]
    #[arg(long, value_name = "TOML")]
    pub adjustments: Vec<PathBuf>,
    /// Give 0, not a blank, to students on the roster who handed nothing in
    #[arg(long, requires = "roster")]
    zero_absent: bool,
}

impl Course {
    pub fn open(&self, rubric_file: Option<&Path>, out: &Path) -> Result<Gradebook> {
        let files = adjustments::files_in(&self.sources(rubric_file, out))?;
        Gradebook::open(Classlist::open(self.roster.as_deref(), self.groups.as_deref())?, &files, self.zero_absent)
    }

    /// The roster and the adjustments in effect, which are nobody's work and no student's to read.
    pub fn files(&self, rubric_file: Option<&Path>, out: &Path) -> Vec<PathBuf> {
        self.roster.iter().chain(&self.groups).cloned().chain(self.sources(rubric_file, out)).collect()
    }

    /// The files and folders that adjustments are read from.
    pub fn sources(&self, rubric_file: Option<&Path>, out: &Path) -> Vec<PathBuf> {
        match self.adjustments.is_empty() {
            true => usual_places(rubric_file, out).into_iter().filter(|path| path.exists()).collect(),
            false => self.adjustments.clone(),
        }
    }

    /// The same, with the usual places that do not exist yet.
    pub fn places(&self, rubric_file: Option<&Path>, out: &Path) -> Vec<PathBuf> {
        if self.adjustments.is_empty() { usual_places(rubric_file, out) } else { self.adjustments.clone() }
    }

    /// Markers' files in the usual folders that `--adjustments` leaves out.
    pub fn unread(&self, rubric_file: Option<&Path>, out: &Path) -> Result<Vec<String>> {
        let folders: Vec<PathBuf> = usual_places(rubric_file, out).into_iter().filter(|path| path.is_dir()).collect();
        let sources = self.sources(rubric_file, out);
        let read = adjustments::files_in(&sources)?.len();
        let all = adjustments::files_in(&[sources, folders].concat())?;
        Ok(all.iter().skip(read).map(|path| path.display().to_string()).collect())
    }
}

/// Where adjustments are without `--adjustments`. The first folder is the one that `review` writes to.
pub fn usual_places(rubric_file: Option<&Path>, out: &Path) -> Vec<PathBuf> {
    // Rubrics with other names may share a folder, and must not share one assignment's adjustments.
    let rubric = rubric_file.filter(|path| path.ends_with(RUBRIC_FILE));
    let beside = rubric.into_iter().flat_map(|path| [FILE_NAME, FOLDER_NAME].map(|name| path.with_file_name(name)));
    beside.chain([out.join(FOLDER_NAME)]).collect()
}
