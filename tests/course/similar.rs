//! `mazegrade similar`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

type Pair = (String, String, f64);

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/similar")
}

fn sample(name: &str) -> String {
    fs::read_to_string(samples().join(name)).unwrap()
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

fn similar(within: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazegrade"));
    command.current_dir(within).arg("similar").args(args);
    command
}

fn printed(within: &Path, args: &[&str]) -> String {
    String::from_utf8(similar(within, args).assert().success().get_output().stdout.clone()).unwrap()
}

fn refusal(within: &Path, args: &[&str]) -> String {
    String::from_utf8(similar(within, args).assert().code(2).get_output().stderr.clone()).unwrap()
}

fn pairs(within: &Path, args: &[&str]) -> Vec<Pair> {
    let listing: Value = serde_json::from_str(&printed(within, &[args, &["--format", "json"]].concat())).unwrap();
    let id = |id: &Value| id.as_str().unwrap().to_owned();
    let read = |pair: &Value| (id(&pair["a"]), id(&pair["b"]), pair["score"].as_f64().unwrap());
    listing["pairs"].as_array().unwrap().iter().map(read).collect()
}

/// A copy is named after its original: `own01-renamed` is a copy of `own01`.
fn is_copy((a, b, _): &Pair) -> bool {
    a.split('-').next() == b.split('-').next()
}

#[test]
fn every_copy_ranks_above_every_independent_pair() {
    for args in [&["class", "--starter", "starter.py"][..], &["class"]] {
        let pairs = pairs(&samples(), args);
        assert!(pairs.is_sorted_by(|a, b| a.2 >= b.2));
        let copies = pairs.iter().take_while(|pair| is_copy(pair)).count();
        assert_eq!(copies, 15, "{args:?}: {:#?}", &pairs[..20]);
        assert!(pairs[copies - 1].2 > pairs[copies].2 + 0.1, "{args:?}: {:#?}", &pairs[..20]);
    }
}

#[test]
fn names_comments_layout_and_order_hide_nothing() {
    let pairs = pairs(&samples(), &["class", "--starter", "starter.py"]);
    for copy in ["own01-renamed", "own02-recommented", "own03-reformatted", "own07-reordered"] {
        let pair = pairs.iter().find(|(a, b, _)| b == copy && copy.starts_with(a)).unwrap();
        assert_eq!(pair.2, 1.0, "{copy}");
    }
}

#[test]
fn two_identical_files_score_in_full_among_others_like_them() {
    let cohort = samples().join("../cohort");
    let class = folder(&[]);
    for entry in fs::read_dir(&cohort).unwrap().flatten() {
        fs::copy(entry.path(), class.path().join(entry.file_name())).unwrap();
    }
    fs::copy(cohort.join("ok_handout_denominator.py"), class.path().join("twin.py")).unwrap();
    assert!(pairs(class.path(), &["."]).contains(&("ok_handout_denominator".into(), "twin".into(), 1.0)));
}

#[test]
fn a_starter_is_left_out_however_it_was_saved() {
    let starter = sample("starter.py");
    let flat: String = starter.lines().map(|line| line.trim().to_owned() + "\r\n").collect();
    let course = folder(&[("class/a.py", &sample("class/own01.py")), ("class/b.py", &sample("class/own13.py"))]);
    let utf16: Vec<u8> = format!("\u{feff}{starter}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(pairs(course.path(), &["class"])[0].2 > 0.9);
    for saved in [starter.as_bytes(), flat.as_bytes(), starter.replace('\n', "\r").as_bytes(), &utf16] {
        // Kept among the submissions, where it must not be taken for one.
        fs::write(course.path().join("class/given.py"), saved).unwrap();
        let args = ["class", "--starter", "class/given.py"];
        assert!(pairs(course.path(), &args).iter().all(|pair| pair.2 < 0.15));
        assert!(printed(course.path(), &args).contains("Submissions compared: 2."));
    }
}

#[test]
fn a_copy_split_over_several_files_is_found() {
    let original = sample("class/own02.py");
    let (first, second) = original.split_at(original.find("def report").unwrap());
    let class = folder(&[("one/maze.py", &original), ("two/main.py", second), ("two/lib/parts.py", first)]);
    assert_eq!(pairs(class.path(), &["."]), [("one".into(), "two".into(), 1.0)]);
}

#[test]
fn a_program_saved_as_text_is_compared() {
    let original = sample("class/own02.py");
    let class = folder(&[("one.py", &original), ("two.txt", &original), ("notes.txt", "Due on Friday.")]);
    assert_eq!(pairs(class.path(), &["."]), [("one".into(), "two".into(), 1.0)]);
}

#[test]
fn a_group_is_not_paired_with_itself() {
    let metadata =
        "submission_1:\n  :submitters:\n  - :sid: a\n  - :sid: b\nsubmission_2:\n  :submitters:\n  - :sid: c\n";
    let work = sample("class/own02.py");
    let class =
        folder(&[("submission_metadata.yml", metadata), ("submission_1/m.py", &work), ("submission_2/m.py", &work)]);
    assert_eq!(pairs(class.path(), &["."]), [("a".into(), "c".into(), 1.0)]);
}

#[test]
fn the_text_lists_a_ring_once_and_obeys_top() {
    let rows = |top| printed(&samples(), &["class", "--top", top]).lines().filter(|line| line.contains('%')).count();
    assert_eq!((rows("3"), rows("1000")), (3, 25));
    assert_eq!(pairs(&samples(), &["class", "--top", "40"]).len(), 40);
}

#[test]
fn a_class_with_nothing_to_compare_says_so() {
    let class = folder(&[("a.py", ""), ("b.py", "print('hello')\n")]);
    let text = printed(class.path(), &["."]);
    assert!(text.contains("for a match to prove much: 2.") && text.contains("No pair"), "{text}");
    assert_eq!(pairs(class.path(), &["."]), []);
}

#[test]
fn the_page_marks_matches_and_keeps_students_text_as_text() {
    let source = sample("class/own02.py").replace("maze dimensions", "</pre><script>alert(1)</script>");
    let course = folder(&[("class/a&b.py", &source), ("class/c.py", &source), ("given.py", &sample("starter.py"))]);
    similar(course.path(), &["class", "--starter", "given.py", "--page", "out/pairs.html"]).assert().success();
    let page = fs::read_to_string(course.path().join("out/pairs.html")).unwrap();
    assert_eq!(page.matches("<mark>mask = deepcopy(grid)</mark>").count(), 2);
    assert!(page.contains("alert(1)") && !page.contains("<script>alert") && !page.contains("a&b"));
    assert!(!page.contains("random.randrange"), "starter code is no evidence");
}

#[test]
fn the_page_has_the_rosters_names_and_marks_lines_after_an_unclosed_bracket() {
    let source = sample("class/own02.py");
    let broken = source.replacen("mask = deepcopy(grid)", "print((1, 2)\n    mask = deepcopy(grid)", 1);
    let roster = "id,name\na,Student One\nb,Student Two\n";
    let course = folder(&[
        ("class/a.py", &source),
        ("class/b.py", &broken),
        ("given.py", &sample("starter.py")),
        ("roster.csv", roster),
    ]);
    printed(course.path(), &["class", "--starter", "given.py", "--roster", "roster.csv", "--page", "pairs.html"]);
    let page = fs::read_to_string(course.path().join("pairs.html")).unwrap();
    assert_eq!(page.matches("<mark>mask = deepcopy(grid)</mark>").count(), 2);
    assert!(page.contains("Student Two") && page.contains("The starter code was left out"));
}

#[test]
fn the_export_has_one_plainly_named_file_a_student() {
    let course = folder(&[
        ("class/Élève O'Un/maze.py", "a = 1\n"),
        ("class/Eleve O_Un/maze.py", "b = 2\n"),
        ("class/=SUM(1,2)/main.py", "c = 3"),
        ("class/=SUM(1,2)/more.py", "d = 4\n"),
        ("given.py", &sample("starter.py")),
    ]);
    let args = ["class", "--starter", "given.py", "--export", "out"];
    similar(course.path(), &args).assert().success();
    let out = course.path().join("out");
    let read = |path: &str| fs::read_to_string(out.join(path)).unwrap();
    assert_eq!(
        read("info.csv"),
        "filename,full_name\n\
         submissions/0001__SUM_1_2_.py,\"0001 =SUM(1,2)\"\n\
         submissions/0002_Eleve_O_Un.py,0002 Eleve O_Un\n\
         submissions/0003_Eleve_O_Un.py,0003 Élève O'Un\n"
    );
    assert_eq!(read("submissions/0001__SUM_1_2_.py"), "# File \"main.py\"\nc = 3\n# File \"more.py\"\nd = 4\n\n");
    assert_eq!(read("submissions/0003_Eleve_O_Un.py"), "a = 1\n");
    assert_eq!(read("starter/starter.py"), sample("starter.py"));
    let top: BTreeSet<_> = fs::read_dir(&out).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(Vec::from_iter(top), ["info.csv", "starter", "submissions"]);

    assert!(refusal(course.path(), &args).contains("out: it is not empty"));
}

#[test]
fn output_never_lands_on_or_among_submissions() {
    let course = folder(&[("class/a.py", "a = 1\n")]);
    assert!(refusal(course.path(), &["class", "--export", "class/new/out"]).contains("inside the class"));
    assert!(refusal(course.path(), &["class", "--page", "class/a.py"]).contains(".html"));
    assert_eq!(fs::read_dir(course.path().join("class")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(course.path().join("class/a.py")).unwrap(), "a = 1\n");
    similar(&course.path().join("class"), &[".", "--export", "../out"]).assert().success();
}

#[test]
fn a_useless_starter_is_refused_by_name() {
    let course = folder(&[("class/a.py", "a = 1\n"), ("empty.py", "# nothing\n")]);
    assert!(refusal(course.path(), &["class", "--starter", "empty.py"]).contains("empty.py as a starter"));
    assert!(refusal(course.path(), &["class", "--starter", "missing.py"]).contains("cannot read missing.py"));
}
