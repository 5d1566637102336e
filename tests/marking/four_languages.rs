//! One search with one bug gets one mark, whatever its language and its compiler.

use std::collections::BTreeMap;
use std::fs;

use crate::labels::{Class, codes, grade_under, sample, score, table};
use crate::tools::has;

pub const RUBRIC: &str = "extends = 'shortest-path'
languages = ['python', 'c', 'c++', 'java']
parts.solve.cases = [
    { size = [7, 9], tests = 'one-route' },
    { size = [7, 11], tests = 'up-and-left' },
    { size = [11, 15], tests = 'greedy-trap' },
    { size = [7, 9], tests = 'open-edge' },
    { size = [7, 9], tests = 'no-path' },
    { size = [7, 11], tests = 'no-path-open-edge' },
]
";
const WITH_CLANG: &str = "build = { c.compiler = 'clang', cpp.compiler = 'clang++' }";
const MOST_APART: f64 = 5.0;

/// Each bug's spellings, as the old text and the new.
type Bugs = BTreeMap<String, Vec<(String, String)>>;

fn graded(search: &str, bugs: &Bugs, extensions: &[&str], build: &str) -> Class {
    let folder = tempfile::tempdir().unwrap();
    for extension in extensions {
        let right = sample(&format!("four-languages/{search}.{extension}"));
        fs::write(folder.path().join(format!("none_{extension}.{extension}")), &right).unwrap();
        for (bug, spellings) in bugs {
            let (old, new) = spellings.iter().find(|(old, _)| right.contains(old)).expect(bug);
            fs::write(folder.path().join(format!("{bug}_{extension}.{extension}")), right.replace(old, new)).unwrap();
        }
    }
    grade_under(folder, &format!("{RUBRIC}{build}"))
}

fn assert_marks_agree(search: &str) {
    if !["gcc", "g++", "javac", "clang", "clang++"].into_iter().all(|tool| has(tool, "one mark in every language")) {
        return;
    }
    let bugs = table::<BTreeMap<String, Bugs>>("four-languages").remove(search).unwrap();
    let usual = graded(search, &bugs, &["py", "c", "cpp", "java"], "");
    crate::at_home::assert_reproduced(&usual);
    let with_clang = graded(search, &bugs, &["c", "cpp"], WITH_CLANG);
    let (mut summary, mut disagree) = (String::new(), Vec::new());
    for bug in bugs.keys().map(String::as_str).chain(["none"]) {
        let (mark, prefix) = (score(&usual[&format!("{bug}_py")]), format!("{bug}_"));
        assert!(bug == "none" || mark < score(&usual["none_py"]), "{bug} costs nothing");
        let set: Vec<_> = usual.iter().chain(&with_clang).filter(|(id, _)| id.starts_with(&prefix)).collect();
        let marks = || set.iter().map(|(_, graded)| score(graded));
        if marks().fold(mark, f64::max) - marks().fold(mark, f64::min) > MOST_APART {
            disagree.push(bug);
        }
        // Python's own samples have snapshots of their own.
        for (id, graded) in set.iter().filter(|(id, _)| !id.ends_with("_py")) {
            summary += &format!("{id}: {} {}\n", score(graded), Vec::from_iter(codes(graded)).join(" "));
        }
    }
    assert!(disagree.is_empty(), "{disagree:?}\n{summary}");
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(format!("four-languages-{search}"), summary);
    });
}

#[test]
fn breadth_first_with_a_queue() {
    assert_marks_agree("queue");
}

#[test]
fn depth_first_by_recursion() {
    assert_marks_agree("recursion");
}

#[test]
fn depth_first_with_a_stack() {
    assert_marks_agree("stack");
}

#[test]
fn a_star() {
    assert_marks_agree("astar");
}
