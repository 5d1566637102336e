//! Nothing of a hidden case reaches a student, even one whose code tries to show it.

use serde_json::Value;

use crate::course_folder::{CourseFolder, edited};

const RUBRIC: &str = r#"
extends = "blank"
seed = 5

[parts.shout]
id = "A"
title = "Shout"
function = "shout"
calls = [{ arguments = ["zebra"], hidden = true }, ["open"], ["door"]]
marks = { interface = 1, correct = 6 }

[parts.more]
id = "B"
title = "More shouting"
hidden = true
suite = "test_more.py"
marks = { passed = 3 }
"#;
const SUITE: &str = "import unittest\nfrom work import shout\nclass More(unittest.TestCase):\n    def test_stripes(self):\n        self.assertEqual(shout('zebra crossing'), 'ZEBRA CROSSING')\n";
const MODEL: &str = "def shout(word):\n    return word.upper()\n";
/// It keeps what it is given, and puts that in every place that feedback might quote.
const SPY: &str = "import sys
def shout(word):
    sys.kept = getattr(sys, 'kept', '') + word
    print(sys.kept)
    if word != 'door':
        raise (ImportError if len(word) % 2 else ValueError)(sys.kept)
    return sys.kept
";

fn course() -> CourseFolder {
    CourseFolder::with(&[("rubric.toml", RUBRIC), ("model.py", MODEL), ("test_more.py", SUITE), ("class/spy.py", SPY)])
}

fn tells(text: &str) -> bool {
    text.to_lowercase().contains("zebra")
}

#[test]
fn staff_see_all_and_students_only_the_title_and_the_verdict() {
    let course = course();
    let spy = &course.grade()["spy"];
    assert!(tells(&spy["findings"].to_string()));
    for path in ["out/students/spy.html", "out/feedback/spy.txt"] {
        let text = course.read(path);
        assert!(
            !tells(&text) && text.contains("Hidden tests show a mistake") && text.contains("ValueError: open"),
            "{text}"
        );
    }
    assert!(course.read("out/students/spy.html").contains("More.test_stripes"));
}

#[test]
fn no_format_of_check_shows_a_hidden_case() {
    let course = course();
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let (shown, _) = course.run(&format!("check class/spy.py --rubric rubric.toml --format {format}"), 1);
        assert!(!tells(&shown) && shown.contains("ValueError: open"), "{format}: {shown}");
        assert!(shown.contains("test_stripes") && shown.contains("a hidden call"), "{format}: {shown}");
    }
}

#[test]
fn what_hidden_cases_cost_is_still_accounted_for() {
    let course = course();
    course.write("work.py", &edited(MODEL, "word.upper()", "word[:4].upper()"));
    let (json, _) = course.run("check work.py --rubric rubric.toml --format json", 1);
    let shown = &serde_json::from_str::<Value>(&json).unwrap()["submissions"][0];
    let lost: Vec<_> =
        shown["findings"].as_array().unwrap().iter().map(|finding| finding["lost"].as_f64().unwrap()).collect();
    assert_eq!((shown["score"].as_f64().unwrap(), lost), (5.0, vec![3.0, 2.0]));
}

#[test]
fn the_github_kit_carries_nothing_hidden_and_still_marks() {
    let course = course();
    let search = "[parts.solve]\nid = 'C'\ntitle = 'Solve'\nfunction = 'solve'\nanswer = 'squares'\n\
        marks = { legal = 4, no-path = 4, efficient = 2 }\n\
        cases = [{ size = [7, 9] }, { maze = 'S#E', title = 'zebra', hidden = true }]\n";
    course.write("rubric.toml", &format!("{RUBRIC}{search}"));
    let model = std::fs::read_to_string("rubrics/examples/whole-assignment/model.py").unwrap() + MODEL;
    course.write("model.py", &model);
    let url = "https://example.org/mazegrade-0.1.0-1students-py3-none-any.whl";
    let (_, warnings) = course.run(&format!("kit github --rubric rubric.toml --out kit --grader {url}"), 0);
    assert!(warnings.contains("students practise for 13 of the marks"), "{warnings}");
    for entry in walkdir::WalkDir::new(course.path("kit")).into_iter().flatten().filter(|entry| entry.path().is_file())
    {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        assert!(!tells(&text) && !text.contains("S#E") && !text.contains("hidden"), "{}", entry.path().display());
    }
    course.write("work.py", &model);
    assert!(course.run("check work.py --rubric kit/practice.toml", 0).0.contains("13 / 13"));
}

#[test]
fn fixtures_for_students_leave_hidden_mazes_out() {
    let course = CourseFolder::copy_of("rubrics/examples/whole-assignment");
    course.run("fixtures --rubric rubric.toml --out staff", 0);
    course.run("fixtures --rubric rubric.toml --out students --seed 8", 0);
    assert_eq!(course.read("staff/C6.txt"), "SE\n");
    assert!(course.has("students/C4.txt") && !course.has("students/C5.txt"));
}
