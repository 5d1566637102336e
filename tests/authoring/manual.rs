//! The manual's links lead somewhere, and its tutorials' commands work.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use regex::Regex;
use walkdir::WalkDir;

use crate::tools::has;

fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    headings
        .map(|heading| heading.to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-"))
        .collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_in_the_contents() {
    let pages = WalkDir::new("docs").into_iter().map(|entry| entry.unwrap().into_path());
    let pages: Vec<PathBuf> = pages.filter(|path| path.extension().is_some_and(|own| own == "md")).collect();
    let (link, readme) =
        (Regex::new(r"\]\(([^)#:]*)(?:#([^)]+))?\)").unwrap(), fs::read_to_string("README.md").unwrap());
    let mut broken = Vec::new();
    for page in pages.iter().cloned().chain(["README.md", "CHANGELOG.md"].map(PathBuf::from)) {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            if !target.exists()
                || found.get(2).is_some_and(|anchor| !anchors(&target).contains(&anchor.as_str().into()))
            {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    broken.extend(pages.iter().map(|page| page.display().to_string()).filter(|page| !readme.contains(page)));
    assert_eq!(broken, Vec::<String>::new());
}

/// Saves each block that follows "as `FILE`:", and runs each shell block, in order, with a fixed seed. Gives the marks
/// that they leave.
fn follow(page: &str) -> String {
    let block = Regex::new(r"(?s)(?:as `([^`]+)`:\n\n)?```(\w+)\n(.*?)```").unwrap();
    let mut script = String::from("set -e\n");
    for found in block.captures_iter(&fs::read_to_string(page).unwrap()) {
        match (found.get(1).map(|name| name.as_str()), &found[2]) {
            (Some(name), _) => script += &format!("cat > {name} <<'SAVED'\n{}SAVED\n", &found[3]),
            (None, "sh") => script += &found[3].replace(" --from ", " --seed 7932 --from "),
            _ => {}
        }
    }
    let (folder, program) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_BIN_EXE_mazegrade")));
    let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let run = Command::new("sh").args(["-c", &script]).current_dir(&folder).env("PATH", path).output().unwrap();
    let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert!(run.status.success(), "{printed}");
    fs::read_to_string(
        WalkDir::new(&folder).into_iter().flatten().find(|entry| entry.file_name() == "grades.csv").unwrap().path(),
    )
    .unwrap()
}

#[cfg(unix)]
#[test]
fn the_python_tutorial_marks_a_class() {
    let grades = follow("docs/tutorial-python.md");
    assert!(grades.contains("right,,20,") && grades.contains("untouched,,0,"), "{grades}");
}

#[cfg(unix)]
#[test]
fn the_java_tutorial_marks_a_class() {
    if has("javac", "the Java tutorial") {
        let grades = follow("docs/tutorial-java.md");
        assert!(grades.contains("right,,100,") && grades.contains("untouched,,0,"), "{grades}");
    }
}
