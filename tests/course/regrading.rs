//! Grading into a folder again: `--only`, runs that drop students, and published marks.

use crate::desk::{LATE_RUBRIC, RIGHT, assert_has};
use crate::staff::{COURSE, SLIPS, STYLE, decide, desk};

const LATER: &str = "later --rubric rubric.toml --roster roster.csv";
const STRICTER: &str = "\n[parts.traverse.marks]\ntraversal = 13\n";

#[test]
fn a_run_that_drops_students_says_so_and_keeps_the_earlier_results() {
    let desk = desk("");
    desk.grade(COURSE);
    let earlier = desk.read("out/results.json");
    let marks = desk.write("later/away.py", RIGHT).grade(LATER);
    ["drops 3 of the 3 students", "--only", "results-earlier-1.json"].iter().for_each(|it| assert_has(&marks.said, it));
    assert_has(desk.grade(COURSE).said, "results-earlier-2.json");
    assert_eq!(desk.read("out/results-earlier-1.json"), earlier);
    assert!(!desk.grade(COURSE).said.contains("drops"));
}

#[test]
fn only_touches_the_students_that_it_names() {
    let desk = desk("");
    decide(&desk, "ta1", &["adjust; student = 'Student Two'; change = 1; reason = 'r'"]);
    let before = desk.grade(&format!("{COURSE} --zero-absent"));
    desk.write("later/away.py", RIGHT).write("later/two.py", RIGHT);
    let marks = desk.grade(&format!("{LATER} --only away"));
    assert_eq!((marks.summary(), marks.absent()), ("away=100 one=90 two=94 zero=0".into(), String::new()));
    assert!(before.submissions().all(|old| old == marks.of(old["id"].as_str().unwrap())));
    assert!(desk.path("out/students/one.html").exists());

    let marks = desk.write("mail.py", SLIPS).grade("mail.py --rubric rubric.toml --only zero");
    assert_eq!(marks.summary(), "away=100 one=90 two=94 zero=93");
    assert_eq!(marks.of("zero")["student"]["name"], "Student Zero");
    assert_has(desk.refuse(&format!("grade {LATER} --out out --only one")), "the input has no work from one");
    assert_has(
        desk.refuse(&format!("grade {LATER} --out out --only nobody")),
        "--only: there is no student \"nobody\"",
    );
}

#[test]
fn a_student_who_was_kept_is_later_told_the_true_cause() {
    let desk = desk("");
    desk.grade(&format!("{COURSE} --zero-absent"));
    desk.write("rubric.toml", LATE_RUBRIC.to_string() + STRICTER);
    let marks = desk.grade(&format!("{COURSE} --only one"));
    assert_eq!(marks.absent(), "away=0.0");
    assert_has(&marks.said, "one is marked out of 80, and two out of 100");
    assert_has(desk.grade(COURSE).said, "(two): 93 of 100 -> 73 of 80: the rubric changed");
}

#[test]
fn published_marks_change_only_for_new_work_or_a_new_decision() {
    let desk = desk("");
    desk.grade(&format!("{COURSE} --zero-absent"));
    assert_has(desk.succeed("publish out").stdout, "Published 3 of 3");
    let rubric = LATE_RUBRIC.replace("per_day = 10", "per_day = 20") + STRICTER + STYLE;
    desk.write("rubric.toml", rubric).write("roster.csv", desk.read("roster.csv").replace("03-09", "03-12"));
    for _ in 0..2 {
        let marks = desk.grade(COURSE);
        assert_eq!((marks.summary(), marks.absent()), ("one=90 two=93 zero=0".into(), "away=0.0".into()));
        assert_has(
            &marks.said,
            "No mark has changed since the last run. Kept as published, and would have changed (3)",
        );
        assert_has(&marks.said, "(one): 90 of 100 -> 61 of 95: the rubric changed (PART C 60 -> 40)");
        assert_eq!(marks.of("one")["would_be"], 61.0);
    }

    desk.write("rubric.toml", LATE_RUBRIC.replace("per_day = 10", "per_day = 20"));
    decide(
        &desk,
        "ta1",
        &["waive; mistake = 'coordinates'; reason = 'r'", "adjust; student = 'one'; change = 1; reason = 'r'"],
    );
    // The new work is three days late, by the policy that was published.
    assert_eq!(desk.write("class/zero.py", RIGHT).grade(COURSE).summary(), "one=91 two=99 zero=70");
    assert_eq!(desk.write("later/away.py", RIGHT).grade(LATER).summary(), "away=100 one=91 two=99 zero=70");
    let without = desk.write("none.toml", "").refuse(&format!("grade {COURSE} --out out --adjustments none.toml"));
    assert_has(without, "rest on ta1.toml");

    desk.succeed("publish out --undo");
    assert_has(
        desk.grade(COURSE).said,
        "91 -> 81: the late policy changed; no longer 1 day late (-10); now 1 day late (-20)",
    );
    assert_has(desk.refuse("publish out --undo"), "not published");
    assert_has(desk.refuse("publish class"), "there is no results.json");
}

#[test]
fn a_roster_id_that_moves_a_mark_is_a_change() {
    let desk = desk("");
    desk.write("class/final.py", RIGHT).grade(COURSE);
    decide(&desk, "ta1", &["adjust; student = 'final'; roster_id = 'away'; reason = 'By email'"]);
    assert_has(desk.grade(COURSE).said, "a `roster_id` now gives this mark to Student Away (away)");
    assert!(!desk.grade(COURSE).said.contains("->"));
    decide(&desk, "ta1", &[]);
    assert_has(desk.grade(COURSE).said, "a `roster_id` no longer gives this mark to Student Away (away)");
}
