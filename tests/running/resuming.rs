//! Stops, second runs and the output folder.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use rustix::process::{Pid, Signal, kill_process};

use crate::course::{Course, Started, assert_says, printed, wait_until};

const BLOCKS: &str = "os.read(os.pipe()[0], 1)";

#[test]
fn kills_at_random_moments_lose_nothing() {
    let course = Course::new();
    course.submit_many(40);
    course.grade("--out whole");
    let mut draws = Pcg32::new(4, 4);
    let mut saved = 0;
    while saved < 40 {
        let mut grading = course.start_grading("--jobs 2");
        let target = (saved + 1 + draws.next_u32() as usize % 12).min(40);
        wait_until(|| course.saved("marks") >= target);
        std::thread::sleep(Duration::from_micros((draws.next_u32() % 20_000).into()));
        grading.0.kill().unwrap();
        grading.code();
        wait_until(|| course.processes() == 0);
        saved = course.saved("marks");
        assert!(!course.path("marks/results.json").exists() || course.results("marks") == course.results("whole"));
    }
    assert_says(&course.grade(""), "40 already marked and unchanged; 0 to mark");
    assert!(course.contents("marks") == course.contents("whole"));
    course.assert_nothing_is_left();
}

#[test]
fn an_interrupt_clears_up_and_keeps_the_earlier_results() {
    for signal in [Signal::INT, Signal::TERM] {
        let course = Course::new();
        course.submit("ada", "pass");
        course.grade("");
        let earlier = course.contents("marks");
        course.submit("ben", "pass");
        course.submit("cy", BLOCKS);
        let grading = course.start_grading("--jobs 2");
        wait_until(|| course.saved("marks") == 2 && course.processes() > 0);
        grading.signal(signal);
        assert_eq!(grading.code(), Some(130));
        course.assert_nothing_is_left();
        assert!(course.contents("marks") == earlier);
        course.submit("cy", "pass");
        assert_says(&course.grade(""), "2 already marked and unchanged; 1 to mark");
    }
}

#[test]
fn a_killed_interpreter_costs_no_marks() {
    let course = Course::new();
    course.submit_many(20);
    course.grade("--out whole");
    let grading = course.start_grading("--jobs 1");
    wait_until(|| course.saved("marks") > 2);
    // The grader's interpreter and parser, which cannot be reaped and their ids reused while the grader is stopped.
    grading.signal(Signal::STOP);
    let children = fs::read_to_string(format!("/proc/{0}/task/{0}/children", grading.0.id())).unwrap();
    assert!(!children.is_empty());
    for child in children.split_whitespace() {
        kill_process(Pid::from_raw(child.parse().unwrap()).unwrap(), Signal::KILL).unwrap();
    }
    grading.signal(Signal::CONT);
    assert_eq!(grading.code(), Some(0));
    assert!(course.contents("marks") == course.contents("whole"));
}

#[test]
fn a_hangup_under_nohup_stops_nothing() {
    let course = Course::new();
    course.submit_many(20);
    let grading = course.grading("--jobs 1");
    let mut nohup = course.command("nohup");
    nohup.arg(grading.get_program()).args(grading.get_args()).stdout(Stdio::null()).stderr(Stdio::null());
    let grading = Started(nohup.spawn().unwrap());
    wait_until(|| course.saved("marks") > 0);
    grading.signal(Signal::HUP);
    assert_eq!(grading.code(), Some(0));
}

#[test]
fn a_write_that_fails_is_an_error_and_loses_nothing() {
    let course = Course::new();
    course.submit_many(12);
    course.grade("");
    let earlier = course.contents("marks");
    course.submit("late", "pass");
    // A limit on file size fails a write part-way, as a full disk does, and needs no root.
    let most = fs::metadata(course.path("marks/results.json")).unwrap().len() / 2;
    let mut grading = course.grading("");
    // SAFETY: between fork and exec the closure makes system calls only.
    unsafe {
        grading.pre_exec(move || {
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: most, rlim_max: libc::RLIM_INFINITY });
            Ok(())
        })
    };
    assert_says(&printed(grading.output().unwrap(), 2), "cannot write marks/results.json");
    assert!(course.contents("marks") == earlier);
    course.assert_nothing_is_left();
    assert_says(&course.grade(""), "13 already marked and unchanged; 0 to mark");
}

#[test]
fn a_second_run_marks_only_what_changed() {
    let course = Course::new();
    course.submit_many(4);
    assert!(!course.grade("").contains("already marked"));
    assert_says(&course.grade(""), "No mark has changed");
    course.submit("s001", "pass");
    let said = course.grade("");
    assert_says(&said, "3 already marked and unchanged; 1 to mark");
    assert_says(&said, "-> 100: the submission changed");
    assert_eq!(course.saved("marks"), 4);

    let saved = fs::read_dir(course.path("marks/.mazegrade/marks-1")).unwrap().next().unwrap().unwrap();
    fs::write(saved.path(), "{\"parts\": [").unwrap();
    assert_says(&course.grade(""), "3 already marked and unchanged; 1 to mark");

    assert!(!course.grade("--seed 5").contains("already marked"));
    course.write("rubric.toml", &(course.read("rubric.toml") + "[parts.traverse.marks]\nformat = 1\n"));
    assert!(!course.grade("--seed 5").contains("already marked"));
    course.make_venv();
    assert!(!course.grade("--seed 5 --python venv/bin/python").contains("already marked"));
    assert!(!course.grade("--seed 5 --python venv/bin/python --no-sandbox").contains("already marked"));
}

#[test]
fn two_runs_on_one_folder_take_turns() {
    let course = Course::new();
    course.submit_many(12);
    course.grade("--out whole");
    let first = course.start_grading("--jobs 1");
    wait_until(|| course.saved("marks") > 0);
    first.signal(Signal::STOP);
    let log = fs::File::create(course.path("log")).unwrap();
    let second = Started(course.grading("").stdout(Stdio::null()).stderr(log).spawn().unwrap());
    wait_until(|| course.read("log").contains("Waiting for another mazegrade"));
    first.signal(Signal::CONT);
    assert_eq!((first.code(), second.code()), (Some(0), Some(0)));
    assert_says(&course.read("log"), "12 already marked");
    assert!(course.contents("marks") == course.contents("whole"));
}

#[test]
fn the_input_and_other_files_are_left_alone() {
    let course = Course::new();
    course.submit("ada", "open(__file__, 'w').close()");
    course.submit("ben", "pass");
    let others = ["marks/notes.txt", "marks/similar.html", "marks/students/mine.html", "marks/feedback/mine.txt"];
    others.iter().for_each(|name| course.write(name, "mine"));
    let class = course.contents("class");
    course.grade("");
    assert!(course.contents("class") == class);
    fs::remove_file(course.path("class/ben.py")).unwrap();
    assert_says(&course.grade("--drop ben"), "no longer among the submissions");
    assert!(!course.path("marks/students/ben.html").exists());
    others.iter().for_each(|name| assert_eq!(course.read(name), "mine"));

    course.write("office/grades.csv", "mine");
    assert_says(&printed(course.grading("--out office").output().unwrap(), 2), "grades.csv that mazegrade did not");
    assert_eq!(course.read("office/grades.csv"), "mine");
    assert_says(&printed(course.grading("--out class").output().unwrap(), 2), "would change the submissions");

    course.grade("--out class/marks");
    assert_says(&course.grade("--out class/marks"), "1 submission marked");
}

#[test]
fn bad_input_names_its_cause_and_writes_nothing() {
    let course = Course::new();
    course.submit("ada", "pass");
    course.write("a-file", "");
    fs::create_dir(course.path("empty")).unwrap();
    for (words, cause) in [
        ("grade nowhere", "cannot read nowhere"),
        ("grade empty", "it is empty"),
        ("grade class --python no/python", "no Python interpreter at no/python"),
        ("grade class --python true", "not a working Python"),
        ("grade class --jobs 0", "--jobs"),
        ("grade class --shard 0/2", "from 1 to N"),
        ("grade class --out a-file", "cannot write to a-file"),
    ] {
        assert_says(&printed(course.mazegrade(words).output().unwrap(), 2), cause);
    }
    assert!(!course.path("marks").exists());
    course.assert_nothing_is_left();
}

#[test]
fn a_closed_pipe_loses_no_results() {
    let course = Course::new();
    course.submit("ada", "pass");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(
        course.mazegrade("grade class").stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success()
    );
    assert_eq!(course.results("marks")["submissions"][0]["score"], 100.0);
}

#[test]
fn only_the_public_seed_is_remarked_on() {
    let course = Course::new();
    course.submit("ada", "pass");
    assert_says(&printed(course.mazegrade("grade class --rubric prg469").output().unwrap(), 0), "public built-in seed");
    assert!(!course.grade("").contains("public"));
}
