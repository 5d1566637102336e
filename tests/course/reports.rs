//! `mazegrade report`, on results written here so that every mark is known.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

const SEED: u64 = 918_273_645;

/// A student who scored `score` of 100, and lost the rest by not going back to a fork.
fn student(id: &str, score: f64) -> Value {
    let lost = 100.0 - score;
    let mut case = json!({"id": "C1", "title": "one dead end"});
    let mut findings = json!([]);
    if lost > 0.0 {
        case = json!({
            "id": "C1", "title": "one dead end", "expected": "path: NNNE", "actual": "path: NEE",
            "losses": [{"criterion": "traversal", "lost": lost, "expected": "NNNE", "got": "NEE"}],
            "picture": {
                "maze": ["----+", "@   |", "| |#|", "| | |", "+-+-+"],
                "path": "1,0 1,1 1,2 1,3 2,3", "walk": "1,1 2,1 3,1", "wrong_at": [3, 1],
            },
        });
        findings = json!([{
            "code": "no-backtracking", "title": "never goes back", "part": "C", "lost": lost,
            "message": "It stopped at (3, 1).", "hint": "Where was the last fork?", "cases": ["C1"],
            "location": {"file": "maze.py", "line": 2, "text": "    return path"},
        }]);
    }
    json!({
        "id": id, "score": score, "raw_score": score, "max": 100, "needs_review": false, "adjustments": [],
        "student": {}, "review": [], "notes": [], "findings": findings, "digest": "",
        "parts": [{
            "id": "C", "title": "Traverse", "score": score, "max": 100, "cases": [case],
            "criteria": [{"id": "traversal", "title": "Traversal", "score": score, "max": 100}],
        }],
        "sources": [{"path": "maze.py", "text": "def traverseMaze(maze):\n    return path\n"}],
    })
}

fn with(mut student: Value, changes: Value) -> Value {
    student.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    student
}

fn results(students: &[Value]) -> Value {
    let run = json!({
        "grader": "0.1.0", "title": "Mazes", "rubric": "", "seed": SEED, "interpreter": "CPython 3.11.7",
        "sandbox": [], "inputs": "",
    });
    json!({"format": 1, "run": run, "submissions": students})
}

fn report(dir: &Path) -> Assert {
    cargo_bin_cmd!().arg("report").arg(dir).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").assert()
}

/// Draws the results in `dir`, and returns what was printed.
fn draw_in(dir: &Path, results: &Value) -> String {
    fs::create_dir_all(dir).unwrap();
    fs::write(dir.join("results.json"), results.to_string()).unwrap();
    String::from_utf8(report(dir).success().get_output().stdout.clone()).unwrap()
}

fn draw(results: &Value) -> (TempDir, String) {
    let dir = TempDir::new().unwrap();
    let printed = draw_in(dir.path(), results);
    (dir, printed)
}

fn read(dir: &TempDir, path: &str) -> String {
    fs::read_to_string(dir.path().join(path)).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    for wanted in wanted {
        assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
    }
}

fn small_class() -> Value {
    let late = json!({
        "score": 52.5, "student": {"name": "Élève O'Un"}, "notes": ["Attempt 2 was marked."],
        "adjustments": [{"what": "1 day late", "reason": "10% a day", "change": -10}],
        "needs_review": true, "review": ["It has the same name as whole."],
    });
    let class = [with(student("late", 62.5), late), student("low", 10.0), student("whole", 100.0)];
    with(results(&class), json!({"absent": [{"id": "missing", "student": {}, "score": null}]}))
}

#[test]
fn grades_csv_has_a_row_for_everyone() {
    assert_eq!(
        read(&draw(&small_class()).0, "grades.csv"),
        "id,name,score,max,C,raw_score,adjustment,submitted,needs_review,review\n\
         late,Élève O'Un,52.5,100,62.5,62.5,-10,true,true,It has the same name as whole.\n\
         low,,10,100,10,10,0,true,false,\n\
         missing,,,100,,,,false,false,\n\
         whole,,100,100,100,100,0,true,false,\n"
    );
}

#[test]
fn the_terminal_and_the_index_sum_up_the_class() {
    let (dir, printed) = draw(&small_class());
    let table = "\
Student              C     Raw   Adjust    Mark     First thing to fix
Élève O'Un (late)   62.5    62.5    -10      52.5   [review] Never goes back
low                 10      10               10     Never goes back
whole              100     100              100
";
    let totals = "Mean 54.17, median 52.5, lowest 10, highest 100; 1 with full marks.";
    assert_has(&printed, &[table, totals, "2  Never goes back", "- It has the same name", "handed in (1)\n  missing"]);
    let lost_on_average = "42.5 <span class=\"soft\">/ 100";
    assert_has(&read(&dir, "index.html"), &["<dd>54.17</dd>", lost_on_average, "It has the same name", "<li>missing"]);
}

#[test]
fn a_large_class_prints_a_screen_or_two() {
    let flagged = json!({"needs_review": true, "review": ["Look."]});
    let class = (0..500).map(|at| with(student(&format!("s{at:03}"), f64::from(100 - at % 100)), flagged.clone()));
    let (_dir, printed) = draw(&results(&class.collect::<Vec<_>>()));
    assert!(printed.lines().count() < 50, "{printed}");
    assert_has(&printed, &["s099", "To review (500)", "495 more in index.html", "█ 55\n", "█ 50\n", "█ 45\n"]);
}

#[test]
fn feedback_goes_from_the_raw_mark_to_the_final_mark() {
    assert_eq!(
        read(&draw(&small_class()).0, "feedback/late.txt"),
        "Mark: 52.5 / 100\nPART C: 62.5 / 100\nBefore adjustments: 62.5 / 100\n1 day late: -10 (10% a day)\n\
         Note: Attempt 2 was marked.\n\n1. Never goes back (PART C, 37.5 marks lost)\nIt stopped at (3, 1).\n\
         maze.py, line 2: return path\nHint: Where was the last fork?\n"
    );
}

#[test]
fn a_page_shows_the_walk_the_output_and_the_line() {
    let page = read(&draw(&small_class()).0, "students/late.html");
    let (path, walk, wrong) = (r#"d="M0 1h3v1""#, r#"d="M0 1h1v2""#, r#"class="wrong" transform="translate(1 3)"#);
    let line = r#"<li class="marked" id="line-1-2">    <i class="keyword">return</i> path"#;
    assert_has(&page, &[path, walk, wrong, line, "path: NNNE", "path: NEE", "10% a day", "Attempt 2 was marked."]);
}

#[test]
fn a_difference_is_labelled_in_words() {
    let mut near = student("near", 90.0);
    let case = &mut near["parts"][0]["cases"][0];
    (case["expected"], case["actual"]) = (json!("path: NE"), json!("path:  NE"));
    case["diff"] = json!("--- expected\n+++ yours\n@@ -1 +1 @@\n-path: NE\n+path:  NE\n");
    let page = read(&draw(&results(&[near])).0, "students/near.html");
    assert_has(&page, &["<i>expected</i><code>path: NE<", "<i>yours</i><code>path: <mark> </mark>NE<"]);
}

#[test]
fn what_a_student_is_sent_depends_on_nobody_else_and_not_on_the_seed() {
    let mut alone = results(&[with(small_class()["submissions"][0].clone(), json!({"review": []}))]);
    alone["run"]["seed"] = json!(1);
    let (in_class, alone) = (draw(&small_class()).0, draw(&alone).0);
    for file in ["students/late.html", "feedback/late.txt"] {
        assert_eq!(read(&in_class, file), read(&alone, file));
    }
    assert!(!read(&in_class, "students/late.html").contains("index.html"));
}

#[test]
fn students_text_stays_text() {
    let name = "=1+1;@A1\n<b>\x1b]0;title\x07\u{202e}";
    let mut odd = with(student("odd", 5.0), json!({"student": {"name": name}, "review": [name], "needs_review": true}));
    odd["findings"][0]["message"] = json!(name);
    odd["sources"][0]["text"] = json!(name);
    let (dir, _) = draw(&results(&[odd]));
    let coloured =
        cargo_bin_cmd!().arg("report").arg(dir.path()).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").ok();
    let coloured = String::from_utf8(coloured.unwrap().stdout).unwrap();
    assert_has(&coloured, &["\x1b[1m"]);
    let files = ["index.html", "students/odd.html", "feedback/odd.txt", "grades.csv"].map(|file| read(&dir, file));
    for text in files.iter().chain([&coloured]) {
        assert_has(text, &[r"\x1b]0;"]);
        assert!(!text.contains("\x1b]") && !text.contains(['\x07', '\u{202e}']), "{text}");
    }
    assert!(files[..2].iter().all(|page| !page.contains(r"<b>\x1b")));
    assert_has(&files[3], &["odd,'=1+1;'@A1 <b>"]);
}

#[test]
fn a_no_break_space_in_the_failing_line_shows() {
    let mut pasted = student("pasted", 5.0);
    pasted["findings"][0]["location"]["text"] = json!("\u{a0}\u{a0}return\u{a0}path");
    let (dir, _) = draw(&results(&[pasted]));
    for file in ["students/pasted.html", "feedback/pasted.txt"] {
        assert_has(&read(&dir, file), &[r"\xa0\xa0return\xa0path"]);
    }
}

#[test]
fn full_marks_with_a_finding_get_advice_and_no_praise() {
    let advised = with(student("advised", 100.0), json!({"findings": student("other", 5.0)["findings"]}));
    let (dir, _) = draw(&results(&[advised, student("whole", 100.0)]));
    let page = read(&dir, "students/advised.html");
    assert!(page.contains("<h2>Advice") && !page.contains("Well done"));
    assert_has(&read(&dir, "students/whole.html"), &["Well done"]);
}

#[test]
fn odd_ids_stay_in_the_folder_and_apart() {
    let root = TempDir::new().unwrap();
    let absolute = root.path().join("escaped");
    let ids = ["../../escaped", absolute.to_str().unwrap(), "../index", "Twin", "twin", "NUL", "", "迷路"];
    let out = root.path().join("out");
    draw_in(&out, &results(&ids.map(|id| student(id, 50.0))));
    assert_eq!(names_in(root.path()), ["out"]);
    let pages = names_in(&out.join("students"));
    assert_eq!((pages.len(), names_in(&out.join("feedback")).len()), (ids.len(), ids.len()));
    let index = fs::read_to_string(out.join("index.html")).unwrap();
    pages.iter().for_each(|page| assert_has(&index, &[&format!("href=\"students/{page}\"")]));
}

#[test]
fn only_our_own_files_go_when_a_student_does() {
    let (dir, _) = draw(&small_class());
    let path = |file: &str| dir.path().join(file);
    fs::copy(path("students/low.html"), path("students/kept.html")).unwrap();
    fs::write(path("outside.txt"), "").unwrap();
    fs::write(path(".mazegrade/pages"), read(&dir, ".mazegrade/pages") + "../outside\n").unwrap();
    let written = || fs::metadata(path("students/whole.html")).unwrap().modified().unwrap();
    let before = written();
    draw_in(dir.path(), &results(&[student("whole", 100.0)]));
    assert_eq!(names_in(&path("students")), ["kept.html", "whole.html"]);
    assert_eq!(names_in(&path("feedback")), ["whole.txt"]);
    assert!(path("outside.txt").exists());
    assert_eq!(written(), before);
}

#[test]
fn a_flood_of_text_makes_a_small_page_and_short_feedback() {
    let mut flood = student("flood", 5.0);
    let text = "é, again and again\n".repeat(100_000) + "the last line";
    flood["sources"][0]["text"] = json!(text);
    flood["parts"][0]["cases"][0]["actual"] = json!(text);
    flood["findings"][0]["message"] = json!(text[..9_000]);
    flood["findings"] = json!(vec![flood["findings"][0].clone(); 12]);
    let (dir, _) = draw(&results(&[flood]));
    let (page, feedback) = (read(&dir, "students/flood.html"), read(&dir, "feedback/flood.txt"));
    assert!(page.len() < 300_000 && feedback.len() < 2_100, "{} and {} bytes", page.len(), feedback.len());
    assert_has(&page, &["the last line", "Too long to show"]);
    assert_has(&feedback, &["The full report has 9 more"]);
}

#[test]
fn an_empty_class_has_a_page() {
    let (dir, printed) = draw(&results(&[]));
    assert_has(&printed, &["No submissions were marked."]);
    assert_has(&read(&dir, "index.html"), &["No submissions were marked."]);
}

#[test]
fn missing_or_broken_results_are_named_and_nothing_is_written() {
    let refused = |dir: &Path| String::from_utf8(report(dir).code(2).get_output().stderr.clone()).unwrap();
    let (dir, _) = draw(&small_class());
    assert_has(&refused(&dir.path().join("nowhere")), &["nowhere"]);
    assert!(!dir.path().join("nowhere").exists());
    let index = read(&dir, "index.html");
    fs::write(dir.path().join("results.json"), r#"{"format": 1, "run""#).unwrap();
    assert_has(&refused(dir.path()), &["results.json"]);
    assert_eq!(read(&dir, "index.html"), index);
}
