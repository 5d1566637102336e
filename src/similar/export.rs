//! Lays the class out for Dolos, JPlag and MOSS. One file a student suits all three: Dolos compares only files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::Starter;
use crate::files;
use crate::languages;
use crate::types::Submission;

const LONGEST_NAME: usize = 60;

pub fn write(folder: &Path, class: &[Submission], starter: &Starter) -> Result<()> {
    // A file left by an earlier export would be reported as a perfect copy of its successor.
    ensure!(
        !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()),
        "cannot export to {}: it is not empty; name a new folder",
        folder.display()
    );
    let mut info = csv::Writer::from_writer(Vec::new());
    info.write_record(["filename", "full_name"])?;
    let with_code = class.iter().filter(|submission| super::sources(submission).next().is_some());
    let mut extensions = BTreeSet::new();
    for (number, submission) in (1..).zip(with_code) {
        for (extension, text) in joined(submission) {
            let path = format!("submissions/{}.{extension}", file_name(number, &submission.id));
            files::write(&folder.join(&path), text)?;
            // With the number first and no semicolon to split at, no spreadsheet can take a name for a formula.
            info.write_record([path, format!("{number:04} {}", super::label(submission).replace(';', ","))])?;
            extensions.insert(extension);
        }
    }
    for language in languages::ALL.iter().filter(|language| extensions.contains(language.extensions()[0])) {
        let wanted = language.extensions()[0];
        // A header is read in one language, and serves each that is linked with it.
        let given = starter.sources.iter().filter(|(own, _)| own.is_none_or(|own| own.links(*language)));
        let texts: Vec<&str> = given.map(|(_, text)| &**text).collect();
        if !texts.is_empty() {
            files::write(&folder.join(format!("starter/starter.{wanted}")), texts.join("\n"))?;
        }
    }
    files::write(&folder.join("info.csv"), info.into_inner()?)
}

/// The number keeps names apart on any file system, and keeps them from being options or Windows devices.
fn file_name(number: usize, id: &str) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let name: String = deunicode::deunicode(id).chars().map(safe).take(LONGEST_NAME).collect();
    format!("{number:04}_{name}")
}

/// One text for each language, by its extension.
fn joined(submission: &Submission) -> BTreeMap<&'static str, String> {
    let sources: Vec<_> = super::sources(submission).collect();
    let compiled = sources.iter().filter(|(path, ..)| !languages::is_header(path)).map(|(_, language, _)| *language);
    let mut files: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for &(path, language, source) in &sources {
        // A header goes with the sources that can include it.
        let including = compiled.clone().filter(|other| languages::is_header(path) && language.links(*other));
        let place = including.map(languages::place_of).min().unwrap_or(languages::place_of(language));
        files.entry(place).or_default().push((path, source));
    }
    let join = |(place, files): (usize, Vec<(&str, &str)>)| {
        let (language, comment) = (languages::ALL[place], languages::ALL[place].line_comment());
        let text = match files[..] {
            [(_, only)] => only.to_owned(),
            _ => files.iter().map(|(path, source)| format!("{comment} File {path:?}\n{source}\n")).collect(),
        };
        (language.extensions()[0], text)
    };
    files.into_iter().map(join).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_gives_a_plain_short_name() {
        assert_eq!(file_name(1, "../../etc/passwd"), "0001_______etc_passwd");
        assert_eq!(file_name(2, "C:\\Élève O'Un\n$(x)"), "0002_C__Eleve_O_Un__x_");
        assert_eq!(file_name(3, ""), "0003_");
        assert_eq!(file_name(4, &"é".repeat(500)).len(), "0004_".len() + LONGEST_NAME);
    }
}
