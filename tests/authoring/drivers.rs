//! Drivers, staff files and checks, by way of the manual's own example.

use std::fs::File;

use serde_json::Value;

use crate::course_folder::{CourseFolder, block};

const PAGE: &str = "drivers.md";
const GRADER: &str = "--grader https://example.org/mazegrade-0.1.0-1students-py3-none-any.whl";
const LOOP: &str = "while True: pass";

fn cave() -> CourseFolder {
    let python = |heading| block(PAGE, heading, "python");
    let course = CourseFolder::with(&[
        ("rubric.toml", &block(PAGE, "## Write the rubric", "toml")),
        ("cave.py", &python("## Add the staff's file")),
        ("driver.py", &python("## Write the driver")),
        ("model.py", &python("## Write the model")),
    ]);
    course.write("class/ada.py", &course.read("model.py"));
    course
}

/// The same, judged by the manual's check.
fn checked_cave() -> CourseFolder {
    let course = cave();
    course.write("check.py", &block(PAGE, "## A check of your own", "python"));
    course.edit("rubric.toml", "answer = \"squares\"", "answer = \"value\"\ncheck = \"check.py\"");
    course.edit("rubric.toml", "legal = 8, cheapest = 8, once = 2", "correct = 18");
    course
}

fn graded(course: &CourseFolder) -> Value {
    course.run("grade class --rubric rubric.toml --out marks", 0);
    serde_json::from_str(&course.read("marks/results.json")).unwrap()
}

fn assert_rubrics_error(course: &CourseFolder, place: &str, cause: &str) {
    let (_, error) = course.run("grade class --rubric rubric.toml --out marks", 2);
    assert!(error.contains("rubric.toml") && error.contains(place) && error.contains(cause), "{place}: {error}");
    assert!(!course.has("marks"));
}

#[test]
fn the_manuals_example_marks_a_class() {
    let course = cave();
    let model = course.read("model.py");
    course.write("class/ben.py", &model.replace("time + minutes", "time + 1"));
    course.write("class/cy/escape.py", &format!("import cave\nassert_real = cave.Cave.tunnels\n{model}assert_real\n"));
    course.write("class/cy/cave.py", "class Cave:\n    pass\n");
    course.write("class/cy/main.py", "from escape import quickest\nprint(quickest(None))\n");
    let results = graded(&course);
    let [ada, ben, cy] = [0, 1, 2].map(|index| &results["submissions"][index]);
    assert_eq!([&ada["score"], &cy["score"]].map(Value::as_f64), [Some(20.0); 2], "the staff's cave.py is used: {cy}");
    assert_eq!(
        (&cy["notes"][0], &ben["findings"][0]["code"]),
        (&"escape.py was marked.".into(), &"ignores-costs".into())
    );
    let page = course.read("marks/students/ben.html");
    assert!(page.contains("Your order of expansion") && page.contains("class=\"cost\""));
}

#[test]
fn a_supplied_file_gives_way_to_the_students_own() {
    let course = cave();
    course.edit(
        "rubric.toml",
        "replace = [\"cave.py\"]",
        "replace = [\"cave.py\", \"fixed.txt\"]\nsupply = [\"unit.txt\"]",
    );
    let reads = "minutes * int(open('unit.txt').read()) * int(open('fixed.txt').read()),";
    let program = course.read("model.py").replace("minutes, path", &format!("{reads} path"));
    for (path, text) in
        [("unit.txt", "1"), ("fixed.txt", "1"), ("class/ben/unit.txt", "0"), ("class/cy/fixed.txt", "0")]
    {
        course.write(path, text);
    }
    ["ada.py", "ben/escape.py", "cy/escape.py"].iter().for_each(|path| course.write(format!("class/{path}"), &program));
    let results = graded(&course);
    assert_eq!(
        [0, 1, 2].map(|index| results["submissions"][index]["score"].as_f64() == Some(20.0)),
        [true, false, true]
    );
}

#[test]
fn a_faulty_driver_is_the_rubrics_error_with_its_own_line() {
    for (file, old, new, place, cause) in [
        ("driver.py", "Watched(exits,", "Watched(exit_s,", "driver.py, line 10", "NameError"),
        ("driver.py", "(*room)", "(room)", "driver.py, line 7", "called from line 12 of the model"),
        ("driver.py", "class Watched(Cave):", "class Watched(Cave)", "driver.py, line 5", "SyntaxError"),
        ("driver.py", "return super().tunnels(room)", LOOP, "driver.py, line 8", "was stopped"),
        ("driver.py", "return student.function", "student.function", "driver.py, line 4", "by way of the driver"),
        ("cave.py", "self._exits\n", "self.exits\n", "cave.py, line 6", "AttributeError"),
    ] {
        let course = cave();
        course.edit(file, old, new);
        course.edit("rubric.toml", "[maze]", "[limits]\ncpu_seconds = 1\n[maze]");
        assert_rubrics_error(&course, place, cause);
    }
}

#[test]
fn a_faulty_check_is_the_rubrics_error_with_its_own_line() {
    for (old, new, place, cause) in [
        ("answer[-1:] !=", "answer[99] !=", "check.py, line 2", "IndexError"),
        ("return len(answer) <=", "return len(answer) +", "check.py, line 4", "and not True, False or a dictionary"),
        ("return False", "return False False", "check.py, line 3", "cannot be read"),
        ("    if not", &format!("    {LOOP}\n    if not"), "check.py, line 2", "was stopped"),
    ] {
        let course = checked_cave();
        course.edit("check.py", old, new);
        assert_rubrics_error(&course, place, cause);
    }
}

#[test]
fn an_answer_that_upsets_a_check_stops_nobody_but_fails_the_proof() {
    let course = checked_cave();
    course.edit("check.py", "not isinstance(answer, list) or ", "");
    let odd = "def quickest(cave):\n    return sum(cave.entrance)\n";
    course.write("class/ben.py", odd);
    course.write("class/cy.py", &course.read("model.py").replace("return path", "return path + path[-2:]"));
    let results = graded(&course);
    let [ada, ben, cy] = [0, 1, 2].map(|index| &results["submissions"][index]);
    assert_eq!([&ada["score"], &cy["score"]].map(Value::as_f64), [Some(20.0), Some(11.0)]);
    assert!(ben["needs_review"] == true && ben.to_string().contains("check.py failed at line 2"), "{ben}");
    course.write("wrong/odd.py", &format!("# marks: 0\n{odd}"));
    assert!(course.run("rubric check rubric.toml", 2).1.contains("check.py, line 2"));
}

#[test]
fn a_check_and_the_models_answers_stay_out_of_the_students_process() {
    let course = checked_cave();
    let spy = "import gc, os\n\ndef quickest(cave):\n    \
               names = [getattr(it, '__name__', '') for it in gc.get_objects() if type(it) is type(quickest)]\n    \
               assert 'drive' in names and 'check' not in names and 'check.py' not in os.listdir()\n    return honest(cave)\n";
    let honest = course.read("model.py").replace("quickest", "honest");
    assert_eq!(course.mark(&format!("{spy}{honest}")), (20.0, vec![]));
}

#[test]
fn each_of_the_staffs_files_counts_in_the_digest() {
    let course = checked_cave();
    let mut digests = vec![graded(&course)["run"]["rubric"].clone()];
    for file in ["driver.py", "cave.py", "check.py"] {
        course.write(file, &(course.read(file) + "# changed\n"));
        let digest = graded(&course)["run"]["rubric"].clone();
        assert!(!digests.contains(&digest), "{file}");
        digests.push(digest);
    }
}

#[test]
fn both_kits_carry_the_staffs_code_and_only_one_the_model() {
    for course in [cave(), checked_cave()] {
        course.run(&format!("kit github --rubric rubric.toml --out template {GRADER}"), 0);
        course.run(&format!("kit gradescope --rubric rubric.toml {GRADER}"), 0);
        let mut zip = zip::ZipArchive::new(File::open(course.path("autograder.zip")).unwrap()).unwrap();
        zip.extract(course.path("unzipped")).unwrap();
        let files = walkdir::WalkDir::new(course.path("template")).into_iter().flatten();
        assert!(files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).all(|text| !text.contains("heapq")));

        course.write("template/escape.py", &course.read("model.py"));
        ["driver.py", "cave.py", "check.py", "model.py"].iter().for_each(|file| course.write(file, "1 / 0"));
        course.run("check template --rubric template/practice.toml", 0);
        course.run("check template --rubric unzipped/rubric.toml", 0);
    }
}

#[test]
fn the_search_problem_can_be_extended_copied_and_solved() {
    let course = CourseFolder::with(&[("maze.txt", "S.E\n.#.\n...\n\ncosts:\n0,1 0,2 9\n")]);
    let solved = |part: &str| course.run(&format!("solve maze.txt --rubric search-problem --part {part}"), 0).0;
    assert_eq!(solved("B"), "[\"East\", \"East\"]\n");
    assert_eq!(solved("C"), "[\"South\", \"South\", \"East\", \"East\", \"North\", \"North\"]\n");

    course.run("init edition --rubric search-problem --seed 1", 0);
    course.run("init copy --from search-problem --seed 1", 0);
    course.edit("edition/rubric.toml", "\"North\"", "\"Up\"");
    course.edit("copy/driver.py", "getSuccessors", "expand");
    course.run("check copy/model.py --rubric edition --part B", 0);
    assert!(course.run("check copy/model.py --rubric copy --part B", 2).1.contains("no attribute 'getSuccessors'"));
    course.edit("copy/model.py", "getSuccessors", "expand");
    course.run("check copy/model.py --rubric copy --part B", 0);
}

#[test]
fn right_paths_are_believed_on_mazes_whose_paths_are_all_straight() {
    let course = CourseFolder::copy_of("rubrics/examples/waypoints");
    let cases = ["P   .", "P    .", "P     .", "P      ."].map(|row| {
        let edge = "%".repeat(row.len() + 2);
        format!("{{ maze = \"{edge}\\n%{row}%\\n{edge}\" }}")
    });
    course.write(
        "rubric.toml",
        &format!(
            "extends = 'blank'\nchallenge = 0\nstaff_files.replace = ['maze.py']\n\
             maze = {{ wall = '%', open = ' ', start = 'P', goal = '.' }}\n\
             [parts.bfs]\nid = 'A'\ntitle = 'A'\nfunction = 'bfs'\ndriver = 'driver.py'\narguments = ['strings']\n\
             answer = 'squares'\nmarks = {{ legal = 40 }}\ncases = [{}]\n",
            cases.join(", ")
        ),
    );
    let model = course.read("model.py");
    assert_eq!(course.mark(&model), (40.0, vec![]));

    // Only the longest path is cut short, so that case alone loses marks.
    let (mark, codes) = course.mark(&model.replace("return search(maze, 1, 0)", "return search(maze, 1, 0)[:7]"));
    assert!((30.0..40.0).contains(&mark) && codes.len() == 1, "{mark} {codes:?}");
}
