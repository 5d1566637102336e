//! Marks for whole programs, in each of the four languages.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::labels::{Labels, assert_as_labelled, grade, table};
use crate::tools::has;

/// Marks the samples whose names hold `language` as a word.
fn assert_marks(rubric: &str, language: &str) {
    let mut labels: Labels = table(rubric);
    labels.retain(|id, _| id.split('_').any(|word| word == language));
    let class = tempfile::tempdir().unwrap();
    for (id, label) in &labels {
        let original = Path::new("tests/samples").join(rubric).join(label.from.as_ref().unwrap_or(id));
        let mut edits_made = 0;
        for entry in WalkDir::new(&original).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            let mut text = fs::read_to_string(entry.path()).unwrap();
            for (old, new) in &label.edits {
                edits_made += usize::from(text.contains(old));
                text = text.replacen(old, new, 1);
            }
            let copy = class.path().join(id).join(entry.path().strip_prefix(&original).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, text).unwrap();
        }
        assert_eq!(edits_made, label.edits.len(), "each edit of {id} is to one file");
    }
    assert_as_labelled(&format!("{rubric}-{language}"), &grade(class.path(), rubric), &labels);
}

#[test]
fn python_programs_get_their_marks() {
    assert_marks("marked-grid", "python");
    assert_marks("wall-bits", "python");
}

#[test]
fn c_programs_get_their_marks() {
    if has("gcc", "the samples in C") {
        assert_marks("marked-grid", "c");
        assert_marks("wall-bits", "c");
    }
}

#[test]
fn cpp_programs_get_their_marks() {
    if has("g++", "the samples in C++") {
        assert_marks("marked-grid", "cpp");
    }
}

#[test]
fn java_programs_get_their_marks() {
    if has("javac", "the samples in Java") {
        assert_marks("marked-grid", "java");
        assert_marks("wall-bits", "java");
    }
}
