//! Slips, habits and faults in functions that are compiled.

use std::fs;

use crate::four_languages::RUBRIC;
use crate::labels::{Labels, assert_as_labelled, grade_under, sample, table};
use crate::tools::has;

fn assert_marks(extension: &str, compiler: &str) {
    if !has(compiler, &format!("the functions in .{extension} files")) {
        return;
    }
    let mut labels: Labels = table("functions");
    labels.retain(|_, label| label.from.as_ref().unwrap().ends_with(&format!(".{extension}")));
    let class = tempfile::tempdir().unwrap();
    for (id, label) in &labels {
        let original = sample(&format!("four-languages/{}", label.from.as_ref().unwrap()));
        fs::write(class.path().join(format!("{id}.{extension}")), label.edited(&original, usize::MAX)).unwrap();
    }
    assert_as_labelled(&format!("functions-{extension}"), &grade_under(class, RUBRIC), &labels);
}

#[test]
fn functions_in_c_get_their_marks() {
    assert_marks("c", "gcc");
}

#[test]
fn functions_in_cpp_get_their_marks() {
    assert_marks("cpp", "g++");
}

#[test]
fn functions_in_java_get_their_marks() {
    assert_marks("java", "javac");
}
