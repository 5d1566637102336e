//! What is said has been tested: full marks are challenged, and mazes are shrunk.

use std::fs;

use crate::labels::{each, grade, grade_under, sample, score};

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

#[test]
fn a_goal_beside_the_start_leaves_nothing_to_mark() {
    let rubric = |kind: &str| {
        format!(
            "extends = 'blank'\n[maze]\n[programs.mark]\nstdin = '{{maze}}'\n[parts.a]\nid = 'A'\ntitle = 'A'\n{kind}\n\
             answer = 'marks'\nmark = '*'\nmarks = {{ legal = 10 }}\ncases = [{{ maze = \"S.E\\n###\" }}, {{ maze = \"SE.\\n###\" }}]"
        )
    };
    let program = class_of("a.py", "import sys\nprint(sys.stdin.read().replace('S.E', 'S*E'))");
    assert_eq!(score(&grade_under(&program, &rubric("program = 'mark'"))["a"]), 10.0);
    let function = class_of("a.py", "def mark(g):\n    if g[0][1] == '.':\n        g[0][1] = '*'\n    return True");
    let rubric = rubric("function = 'mark'").replace("[programs.mark]\nstdin = '{maze}'\n", "");
    assert_eq!(score(&grade_under(&function, &rubric)["a"]), 10.0);
}

#[test]
fn a_class_that_cannot_be_read_is_not_called_missing() {
    let class = class_of("a.py", "def other():\n    pass\nclass Maze:\n    def solve(self):\n        return )\n");
    let findings = grade(&class, "rubrics/examples/cell-walls")["a"]["findings"].to_string();
    assert!(findings.contains("Maze could not be run") && !findings.contains("no function called"), "{findings}");
}
