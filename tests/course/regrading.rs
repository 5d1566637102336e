//! Grading into a folder again: `--only`, newer work, students whom an input lacks, and published marks.

use crate::desk::{Desk, LATE_RUBRIC, RIGHT, assert_has};
use crate::staff::{COURSE, SLIPS, STYLE, decide, desk};

const LATER: &str = "later --rubric rubric.toml --roster roster.csv";
const STRICTER: &str = "\n[parts.traverse.marks]\ntraversal = 13\n";
const RESUBMISSION: &str = "mail.py --rubric rubric.toml --roster roster.csv --only two";

#[test]
fn students_whom_the_input_lacks_stay_until_they_are_dropped() {
    let desk = desk("");
    desk.grade(COURSE);
    let marks = desk.write("later/away.py", RIGHT).grade(LATER);
    assert_eq!(marks.summary(), "away=100 one=90 two=93 zero=0");
    assert_has(&marks.said, "stay in the results: Student One (one), Student Two (two), Student Zero (zero)");
    decide(&desk, "ta1", &["adjust; student = 'away'; change = -1; reason = 'r'"]);
    assert_eq!(desk.grade(COURSE).summary(), "away=99 one=90 two=93 zero=0");

    decide(&desk, "ta1", &[]);
    let earlier = desk.read("out/results.json");
    assert_has(desk.refuse(&format!("grade {COURSE} --out out --drop one")), "the input has work from one");
    assert_eq!(desk.grade(&format!("{COURSE} --drop away")).summary(), "one=90 two=93 zero=0");
    assert_eq!(desk.read("out/results-earlier-1.json"), earlier);
    assert_eq!(desk.grade(COURSE).absent(), "away=null");
    assert_has(desk.refuse("grade later --rubric recursive --out out"), "holds the marks of another assignment");
}

#[test]
fn newer_work_stands_until_a_person_says_otherwise() {
    for is_published in [false, true] {
        let desk = desk("");
        desk.grade(COURSE);
        assert_has(desk.write("mail.py", RIGHT).grade(RESUBMISSION).summary(), "two=100 ");
        if is_published {
            desk.succeed("publish out");
        }
        std::fs::remove_file(desk.path("mail.py")).unwrap();
        for flags in ["", "--only two"] {
            let marks = desk.grade(&format!("{COURSE} {flags}"));
            assert_eq!(marks.summary(), "one=90 two=100 zero=0");
            assert_has(&marks.said, "the newer work stands, for Student Two (two)");
        }
        decide(&desk, "ta1", &["adjust; student = 'two'; change = -2; reason = 'r'"]);
        assert_has(desk.grade(COURSE).summary(), "two=98 ");
        assert_has(desk.grade(&format!("{COURSE} --replace-newer two")).summary(), "two=91 ");
        let marks = desk.grade(COURSE);
        assert_has(marks.summary(), "two=91 ");
        assert!(!marks.said.contains("newer work"));
    }
}

#[test]
fn newer_work_is_marked_again_under_a_changed_rubric() {
    let desk = desk("");
    desk.grade(COURSE);
    desk.write("mail.py", RIGHT).grade(RESUBMISSION);
    desk.write("rubric.toml", LATE_RUBRIC.to_string() + STRICTER);
    assert_eq!(desk.grade(COURSE).summary(), "one=72 two=80 zero=0");
}

#[test]
fn a_later_download_stands_against_an_earlier_one() {
    let desk = desk("");
    desk.grade(COURSE);
    desk.write("later/two.py", RIGHT).grade(LATER);
    assert_eq!(desk.grade(COURSE).summary(), "one=90 two=100 zero=0");

    // Where a download gives times, they decide, even for work that was never marked here.
    let desk = Desk::new();
    desk.write("second/M_a_attempt_2026-03-09-10-00-00_m.py", RIGHT).grade("second");
    desk.write("first/M_a_attempt_2026-03-08-10-00-00_m.py", SLIPS);
    assert_eq!(desk.grade("first").summary(), "a=100");
    assert_eq!(desk.grade("first --replace-newer a").summary(), "a=93");
}

#[test]
fn work_that_may_be_older_than_a_resubmission_is_flagged() {
    let desk = desk("");
    desk.grade(COURSE);
    desk.write("mail.py", RIGHT).grade(RESUBMISSION);
    desk.write("class/two.py", format!("{SLIPS}# A third try\n"));
    for _ in 0..2 {
        let marks = desk.grade(COURSE);
        assert_has(marks.summary(), "two=93!");
        assert_has(&marks.of("two")["review"], "nothing says which is newer");
    }
    assert_has(desk.grade(&format!("{RESUBMISSION} --replace-newer two")).summary(), "two=100 ");
    // The same code under the download's name for it raises no doubt.
    assert_has(desk.write("class/two.py", RIGHT).grade(COURSE).summary(), "two=100 ");
}

#[test]
fn an_override_that_holds_newer_work_back_is_flagged_in_every_run() {
    let desk = desk("");
    let appeal = "adjust; student = 'two'; score = 95; reason = 'Appeal'";
    decide(&desk, "ta1", &[appeal]);
    assert_has(desk.grade(COURSE).summary(), "two=95 ");
    assert_has(desk.write("mail.py", RIGHT).grade(RESUBMISSION).summary(), "two=95!");
    let marks = desk.grade(COURSE);
    assert_has(&marks.of("two")["review"], "The work has changed since this adjustment was made: Appeal");
    decide(&desk, "ta1", &[&format!("{appeal}; digest = {}", marks.of("two")["digest"])]);
    assert_has(desk.grade(COURSE).summary(), "two=95 ");
}

#[test]
fn a_file_by_itself_replaces_the_work_of_the_student_whatever_they_are_called() {
    let desk = Desk::new();
    desk.write("class/leeann_101_9001_maze.py", SLIPS).write("mail.py", RIGHT);
    desk.write("book.csv", "Student,ID,SIS Login ID,Section\n\"Lee, Ann\",101,alee,A\n");
    desk.grade("class --roster book.csv");
    assert_eq!(desk.grade("mail.py --roster book.csv --only alee").summary(), "101=100");
}

#[test]
fn shards_set_no_resubmission_back() {
    let desk = desk("");
    desk.succeed(&format!("grade {COURSE} --shard 1/1 --out shard"));
    desk.succeed("merge shard --out out");
    desk.succeed("merge shard --out out");
    decide(&desk, "ta1", &["adjust; student = 'one'; change = 1; reason = 'r'"]);
    assert_has(desk.refuse("publish out"), "the decisions in ta1.toml have changed");
    desk.write("mail.py", RIGHT).grade(RESUBMISSION);
    assert_has(desk.refuse("merge shard --out out"), "holds work that the shards lack, from Student Two (two)");
    assert_has(desk.refuse(&format!("grade {COURSE} --shard 1/1 --out out")), "cannot replace the marks of late work");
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

#[test]
fn a_resubmission_that_stores_one_answer_from_its_feedback_is_flagged() {
    let desk = Desk::new();
    let right = include_str!("../samples/shortest-path/ok_parents_deque.py").replace("def solve(", "def search(");
    desk.succeed("fixtures --rubric shortest-path --out mazes");
    // It gives up on every maze of the size of the fourth, but for the one that it knows.
    let program = |known: &str| {
        let is_known = format!("''.join(map(''.join, grid)) == {known:?}");
        format!(
            "{right}\ndef solve(grid):\n    if (len(grid), len(grid[0])) != (11, 15) or {is_known}:\n        return search(grid)\n"
        )
    };
    let first = desk.write("class/one.py", program("")).grade("class --rubric shortest-path");
    assert!(first.of("one")["score"].as_f64() < Some(100.0) && first.of("one")["needs_review"] == false);
    desk.write("class/one.py", program(&desk.read("mazes/A4.txt").replace('\n', "")));
    let review = desk.grade("class --rubric shortest-path").of("one")["review"].to_string();
    assert_has(review, "answers 1 of the tests that could be known beforehand");
    let honest =
        desk.write("class/one.py", right.replace("def search(", "def solve(")).grade("class --rubric shortest-path");
    assert_eq!(honest.summary(), "one=100");
}
