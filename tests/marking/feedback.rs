//! What is said has been tested: full marks are challenged, mazes are shrunk, and a student can see each failure at home.

use std::fs;
use std::process::Command;

use regex::Regex;
use serde_json::Value;

use crate::labels::{Class, each, grade, grade_under, sample, score, shown_case};

const FEW_CASES: &str = "extends = 'shortest-path'\n[parts.solve]\ncases = [{ size = [5, 7], tests = 'goal-beside-start' }, \
                        { size = [7, 9], tests = 'no-path' }, { size = [7, 9], tests = 'loops' }]";

fn class_of(name: &str, source: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    folder
}

#[test]
fn full_marks_are_challenged_unless_the_rubric_says_not_to() {
    let rare =
        sample("four-languages/queue.py").replace("def solve(grid):", "def solve(grid):\n    assert grid[1][1] != 'E'");
    let class = class_of("a.py", &rare);
    assert_eq!(score(&grade_under(&class, &format!("challenge = 0\n{FEW_CASES}"))["a"]), 100.0);
    let graded = &grade_under(&class, FEW_CASES)["a"];
    assert!(score(graded) < 100.0 && graded["findings"][0]["cases"][0] == "A4", "{}", graded["findings"]);
    assert_eq!(each(&graded["parts"][0], "cases").count(), 4);
}

#[test]
fn a_mistake_is_shown_on_a_small_maze() {
    let class = class_of(
        "a.py",
        &sample("four-languages/queue.py").replace("def solve(grid):", "def solve(grid):\n    grid[99]"),
    );
    let graded = &grade(&class, "shortest-path")["a"];
    let maze = graded["findings"][0]["reproduce"]["input"].as_str().unwrap();
    assert!(maze.replace('\n', "").len() <= 12, "{maze}");
}

/// How a finding's command ends, and all that it prints, in a folder that holds the work.
fn run_at_home(graded: &Value, finding: &Value) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    for source in each(graded, "sources") {
        let path = folder.path().join(source["path"].as_str().unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source["text"].as_str().unwrap()).unwrap();
    }
    let script = format!("set -e\nulimit -t 20\n{}", finding["reproduce"]["command"].as_str().unwrap());
    let run = Command::new("sh").args(["-c", &script]).current_dir(&folder).output().unwrap();
    (run.status.success(), String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into())
}

fn numbers(text: &str) -> Vec<String> {
    Regex::new(r"-?\d+").unwrap().find_iter(text).map(|found| found.as_str().into()).collect()
}

/// Left out are runs that never end, as nothing would stop them filling the memory here, and C's wild reads, which
/// need not crash twice.
pub fn assert_reproduced(class: &Class) {
    let mut seen = 0;
    for (id, graded) in class {
        for finding in each(graded, "findings").filter(|finding| finding["reproduce"].is_object()) {
            let case = shown_case(graded, finding).unwrap();
            match case["ending"].as_str() {
                Some(ending) if ending.contains("stopped") || id.ends_with("_c") || id.ends_with("_cpp") => continue,
                Some(_) => assert!(!run_at_home(graded, finding).0, "{id}: {finding}"),
                None => {
                    let (is_normal, printed) = run_at_home(graded, finding);
                    let answer = numbers(case["actual"].as_str().unwrap_or_default());
                    assert!(
                        is_normal && numbers(&printed).ends_with(&answer),
                        "{id}: {printed} for {}",
                        case["actual"]
                    );
                }
            }
            seen += 1;
        }
    }
    assert!(seen >= 5, "{seen}");
}
