//! The Gradescope kit, run as the service runs it: what a student sees of the private mazes, and can do to the rubric.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::Value;

use crate::containment::without_landlock;
use crate::course::{Course, assert_says, printed, program};
use crate::tools::has;

/// Packing the program itself is slow, so the tests put it where this would be installed.
const GRADER: &str = "--grader https://example.invalid/mazegrade.whl";
const STAFF_MAZE: &str = include_str!("../../fixtures/golden/example-30x55.txt");

struct Autograder {
    course: Course,
}

/// What one upload gave.
struct Upload {
    results: Value,
    /// Only staff can read this.
    log: String,
}

impl Autograder {
    /// The zip for the course's rubric.toml, laid out in `home`, which every user may enter.
    fn new(course: Course) -> Autograder {
        let kit = format!("kit gradescope {GRADER} --python /usr/bin/python3");
        printed(course.mazegrade(&kit).output().unwrap(), 0);
        let mut zip = zip::ZipArchive::new(File::open(course.path("autograder.zip")).unwrap()).unwrap();
        zip.extract(course.path("home/source")).unwrap();
        fs::set_permissions(course.path("home/source/rubric.toml"), Permissions::from_mode(0o644)).unwrap();
        fs::rename(course.path("home/source/run_autograder"), course.path("home/run_autograder")).unwrap();
        fs::create_dir_all(course.path("home/source/grader/bin")).unwrap();
        symlink(env!("CARGO_BIN_EXE_mazegrade"), course.path("home/source/grader/bin/mazegrade")).unwrap();
        for folder in ["", "tmp", "home", "home/source"] {
            fs::set_permissions(course.path(folder), Permissions::from_mode(0o755)).unwrap();
        }
        Autograder { course }
    }

    /// The usual course, with a maze of the staff's own that is the only one of 30 rows.
    fn with_staff_maze() -> Autograder {
        let course = Course::new();
        course.write("rubric.toml", &format!("fixtures = 'own'\n{}", course.read("rubric.toml")));
        course.write("own/maze.txt", STAFF_MAZE);
        Autograder::new(course)
    }

    fn upload(&self, name: &str, source: &str, code: i32) -> Upload {
        let _ = fs::remove_dir_all(self.course.path("home/submission"));
        self.course.write(&format!("home/submission/{name}"), source);
        let mut script = self.course.command("/bin/bash");
        let log = printed(script.arg("home/run_autograder").env("PATH", "/usr/bin:/bin").output().unwrap(), code);
        Upload { results: serde_json::from_str(&self.course.read("home/results/results.json")).unwrap(), log }
    }
}

/// A correct program whose search first runs `code`, which can use `matrix`.
fn searching(code: &str) -> String {
    let body: String = code.lines().map(|line| format!("    {line}\n")).collect();
    let wrapper = format!("right = traverseMaze\ndef traverseMaze(matrix):\n{body}    return right(matrix)\n");
    program("pass").replace("def main", &format!("{wrapper}def main"))
}

fn is_root() -> bool {
    let is_root = rustix::process::geteuid().is_root();
    if !is_root {
        eprintln!("left out: only root can run a submission as another user");
    }
    is_root
}

#[test]
fn feedback_comes_from_practice_mazes_and_the_mark_from_private_ones() {
    let autograder = Autograder::with_staff_maze();
    let tells = searching("import zlib\nraise ValueError('maze%d' % zlib.crc32(repr(matrix).encode()))");
    let Upload { results, log } = autograder.upload("maze.py", &tells, 0);
    let token = regex::Regex::new(r"maze\d{5,}").unwrap();
    let (private, shown) = (token.find(&log).unwrap().as_str(), results.to_string());
    assert!(token.is_match(&shown) && !shown.contains(private), "{shown}");
    assert_says(&shown, "The smallest maze that went wrong");

    let fails_staff_maze = searching("if len(matrix) == 30:\n    print('SEC' + 'RET')\n    {}['SEC' + 'RET']");
    let Upload { results, log } = autograder.upload("maze.py", &fails_staff_maze, 0);
    let mut check = autograder.course.mazegrade("check home/submission --format json");
    let private: Value = serde_json::from_slice(&check.output().unwrap().stdout).unwrap();
    assert_eq!(results["score"], private["submissions"][0]["score"]);
    assert!(results["score"].as_f64().unwrap() < 100.0 && !results.to_string().contains("SECRET"), "{results}");
    assert_says(results["tests"][3]["output"].as_str().unwrap(), "full marks on the practice mazes, but not");
    assert_says(&log, "SECRET");
    assert_eq!(results["stdout_visibility"], "hidden");
}

#[test]
fn an_uploaded_rubric_is_not_used() {
    let autograder = Autograder::new(Course::new());
    let results = autograder.upload("rubric.toml", "extends = 'recursive'", 0).results;
    assert_says(results["output"].as_str().unwrap(), "Assignment: PRG469 maze traversal (source/rubric.toml)");
}

#[test]
fn without_landlock_the_work_cannot_reach_the_rubric_the_results_or_the_practice_run() {
    if !is_root() {
        return;
    }
    let autograder = Autograder::with_staff_maze();
    let course = &autograder.course;
    fs::create_dir(course.path("open")).unwrap();
    fs::set_permissions(course.path("open"), Permissions::from_mode(0o777)).unwrap();
    let tries = "assert os.getuid() != 0 and os.getgid() != 0
for path, mode in [('source/rubric.toml', 'r'), ('source/mazes/maze.txt', 'r'), ('results/results.json', 'a')]:
    try:
        open('HERE/home/' + path, mode)
    except PermissionError:
        continue
    raise KeyError(path)
assert not os.access('..', os.R_OK)
open('own.txt', 'w').close()
if len(matrix) == 30:
    open('HERE/open/left', 'w').write('SEC' + 'RET')
elif os.path.exists('HERE/open/left'):
    print(open('HERE/open/left').read())
    raise KeyError(open('HERE/open/left').read())";
    let source = searching(&tries.replace("HERE/", &course.path("").to_string_lossy()));
    let Upload { results, log } = without_landlock(|| autograder.upload("maze.py", &source, 0));
    assert_eq!(course.read("open/left"), "SECRET", "{log}");
    assert_eq!(results["tests"][0]["status"], "passed", "{results}");
    assert!(!results.to_string().contains("SECRET"), "{results}");
    assert_says(results["output"].as_str().unwrap(), "The sandbox is partial here");
    assert_eq!(without_landlock(|| autograder.upload("maze.py", &program("pass"), 0)).results["score"], 100.0);
    course.assert_nothing_is_left();
}

#[test]
fn without_landlock_compiled_programs_get_their_marks_as_other_users() {
    if !is_root() || !has("g++", "compilers as another user") || !has("javac", "compilers as another user") {
        return;
    }
    let course = Course::new();
    let cases = "parts.solve.cases = [{ size = [7, 9], tests = 'one-route' }, { size = [7, 9], tests = 'no-path' }]";
    course.write("rubric.toml", &format!("extends = 'marked-grid'\nparts.generate.enabled = false\n{cases}"));
    let autograder = Autograder::new(course);
    let cpp = format!("#include <bits/stdc++.h>\n{}", crate::compiled::solver("if (getuid() == 0) return 1;"));
    for (name, source) in [("solver.cpp", cpp), ("Solver.java", crate::compiled::java_solver(""))] {
        let Upload { results, log } = without_landlock(|| autograder.upload(name, &source, 0));
        assert_eq!(results["score"], 60.0, "{log}");
    }
}

#[test]
fn without_landlock_a_rubric_that_cannot_be_hidden_gives_no_score() {
    let mut courses = vec![(Course::unprivileged(), "Running it as another user failed")];
    if is_root() {
        let mut open = Course::new();
        open.python = Some("/usr/bin/python3");
        fs::set_permissions(open.path(""), Permissions::from_mode(0o755)).unwrap();
        fs::set_permissions(open.path("rubric.toml"), Permissions::from_mode(0o644)).unwrap();
        courses.push((open, "even as another user a submission could read rubric.toml"));
    }
    for (course, cause) in courses {
        course.submit("ada", "pass");
        let check = "check class/ada.py --rubric rubric.toml --format gradescope";
        let output = without_landlock(|| course.mazegrade(check).output().unwrap());
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap().get("score"), None);
        assert_says(&printed(output, 2), cause);
    }
}
