//! What `export` and `publish` must not lose: other cells, teachers' comments and late decisions.

use std::fs;

use crate::desk::{Desk, LATE_RUBRIC, RIGHT, assert_has};
use crate::staff::{COURSE, decide, desk};

const EXPORT: &str = "export out --to canvas --roster book.csv --column Maze";
const HEADER: &str = "Student,ID,SIS Login ID,Section,Maze (8)\nPoints Possible,,,,100\n";
const BOOK: &str = "Student,ID,SIS Login ID,Section,Notes,Quiz (7),Maze (8),Override Score\n\
    Points Possible,,,,,5,100,\nStudent One,1,one,A,Ill,4,,\nStudent Two,2,two,A,,3,,\nStudent Away,4,away,A,,,B+,\n";
const BONUS: &str = "adjust; student = 'two'; change = 2; reason = 'r'";

fn canvas() -> Desk {
    let desk = desk("");
    desk.write("book.csv", BOOK);
    desk
}

#[test]
fn only_the_identity_the_column_and_the_marked_rows_go_back() {
    let desk = canvas();
    desk.grade(&format!("{COURSE} --zero-absent"));
    let run = desk.succeed(EXPORT);
    assert_eq!(run.stdout, format!("{HEADER}Student One,1,one,A,90\nStudent Two,2,two,A,93\n"));
    assert_has(run.stderr, "which was kept: Student Away (away) had B+");
    assert_eq!(desk.succeed(&format!("{EXPORT} --only two")).stdout, format!("{HEADER}Student Two,2,two,A,93\n"));
}

#[test]
fn a_mark_that_was_kept_is_scaled_from_its_own_maximum() {
    let desk = canvas();
    desk.grade(COURSE);
    desk.write("rubric.toml", format!("{LATE_RUBRIC}\n[parts.traverse.marks]\ntraversal = 13\n"));
    assert_eq!(desk.grade(&format!("{COURSE} --only one")).summary(), "one=72 two=93 zero=0");
    assert_eq!(desk.succeed(EXPORT).stdout, format!("{HEADER}Student One,1,one,A,90\nStudent Two,2,two,A,93\n"));
}

#[test]
fn a_teachers_comment_is_never_cut() {
    let desk = Desk::new();
    desk.write("class/A A_1_assignsubmission_file/m.py", RIGHT).grade("class");
    desk.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n\
         Participant 1,A A,,100,-,Style Mark: 7 / 10. Please rename x.\n",
    );
    let upload = desk.succeed("export out --to moodle --roster sheet.csv --comments").stdout;
    assert_has(upload, "<p>Style Mark: 7 / 10. Please rename x.</p><p>Mark: 100 / 100<br>");
    assert_has(desk.refuse("export out --to moodle --comments"), "would replace the comments that teachers wrote");
}

#[test]
fn a_decision_made_after_grading_stops_publish_and_export_until_it_is_applied() {
    let desk = canvas();
    desk.grade(COURSE);
    let refused_and_then = |file: &str, mark: &str| {
        for command in [EXPORT, "publish out"] {
            assert_has(desk.refuse(command), &format!("the decisions in {file} have changed"));
        }
        desk.grade(COURSE);
        assert_has(desk.succeed(EXPORT).stdout, &format!("two,A,{mark}"));
    };
    decide(&desk, "ta1", &[BONUS]);
    refused_and_then("ta1.toml", "95");
    decide(&desk, "ta1", &[&BONUS.replace('2', "3")]);
    refused_and_then("ta1.toml", "96");
    decide(&desk, "ta2", &["waive; mistake = 'report-format'; reason = 'r'"]);
    refused_and_then("ta2.toml", "97");
    fs::remove_file(desk.path("adjustments/ta1.toml")).unwrap();
    refused_and_then("ta1.toml", "94");

    // A remark and a file without entries change no decision, and a damaged file may.
    desk.write("adjustments/ta2.toml", format!("# Agreed\n{}", desk.read("adjustments/ta2.toml")));
    desk.write("adjustments/ta3.toml", "format = 1\n").succeed("publish out");
    assert_has(desk.write("adjustments/ta3.toml", "<<<<<<< HEAD\n").refuse(EXPORT), "ta3.toml");
}

#[test]
fn a_run_for_one_student_hides_no_decision_for_another() {
    let desk = canvas();
    desk.grade(COURSE);
    decide(&desk, "ta1", &[BONUS, "adjust; student = 'away'; score = 40; reason = 'r'"]);
    for _ in 0..2 {
        desk.grade(&format!("{COURSE} --only one"));
        for command in [EXPORT, "publish out"] {
            assert_has(desk.refuse(command), "the decisions for two, away have changed");
        }
        assert_has(desk.succeed(&format!("{EXPORT} --only one")).stdout, "one,A,90");
    }
    desk.grade(COURSE);
    assert_has(desk.succeed(EXPORT).stdout, "two,A,95 Student Away,4,away,A,40");
}

#[test]
fn decisions_are_checked_wherever_the_folders_have_moved() {
    let desk = canvas();
    decide(&desk, "ta1", &[BONUS]);
    desk.grade(COURSE);
    fs::create_dir(desk.path("moved")).unwrap();
    let export = EXPORT.replace("export out", "export moved/out");
    for name in ["out", "adjustments"] {
        fs::rename(desk.path(name), desk.path("moved").join(name)).unwrap();
        let run = desk.succeed(&export);
        assert!(run.stdout.contains("two,A,95") && !run.stderr.contains("markers' files"), "{}", run.stderr);
    }
    assert_has(desk.write("moved/adjustments/ta1.toml", "").refuse(&export), "ta1.toml have changed");
    fs::remove_dir_all(desk.path("moved/adjustments")).unwrap();
    assert_has(desk.succeed(&export).stderr, "It is not known where the markers' files");
}

#[cfg(target_os = "linux")]
#[test]
fn a_stopped_export_leaves_no_hidden_pages() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    let mut results = desk.write("class/M_a_attempt_2026-03-08-10-00-00_m.py", RIGHT).grade("class").json;
    // So many pages take long enough to be stopped among them.
    let copy = |number: usize| {
        let mut graded = results["submissions"][0].clone();
        graded["id"] = format!("s{number:03}").into();
        graded
    };
    results["submissions"] = (0..300).map(copy).collect();
    desk.write("out/results.json", results.to_string());
    fs::create_dir(desk.path("send")).unwrap();
    let left = || fs::read_dir(desk.path("send")).unwrap().count();
    let stop = |feedback: &str, signal: Signal| {
        let mut export = Command::new(env!("CARGO_BIN_EXE_mazegrade"));
        export.args(["export", "out", "--to", "blackboard", "--feedback", feedback]).current_dir(desk.path(""));
        let mut export = export.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while left() == 0 {
            assert!(export.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        kill_process(Pid::from_child(&export), signal).unwrap();
        export.wait().unwrap().code()
    };
    for feedback in ["send/pages", "send/pages.zip"] {
        assert_eq!((stop(feedback, Signal::INT), left()), (Some(130), 0));
        assert_eq!((stop(feedback, Signal::KILL), left()), (None, 1));
        desk.succeed("export out --to blackboard --only s000 --out send/upload.csv");
        fs::remove_file(desk.path("send/upload.csv")).unwrap();
        assert_eq!(left(), 0);
    }
}
