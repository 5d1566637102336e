//! Parts that are a list of calls, in each language.

use crate::course_folder::{CourseFolder, assert_marked, edited};
use crate::tools::has;

const RUBRIC: &str = r##"
extends = "blank"
seed = 5
languages = ["python", "c", "c++", "java"]

[parts.inside]
id = "A"
title = "in_bounds"
function = "in_bounds"
answer = "value"
calls = [[3, 4, 0, 0], [3, 4, 3, 0], [3, 4, -1, 2]]
marks = { correct = 6 }

[parts.count]
id = "B"
title = "count"
function = "count"
calls = [[{ size = [7, 9] }, "#"], [{ maze = "S.#\n..E" }, "."]]
marks = { correct = 2 }

[parts.flip]
id = "C"
title = "flip"
function = "flip"
calls = [[[1, 2, 3], 3], [[4, 5], 2]]
outputs = [1]
marks = { correct = 2 }
"##;

const PYTHON: &str = "def in_bounds(rows, cols, r, c):
    return 0 <= r < rows and 0 <= c < cols
def count(grid, symbol):
    return sum(row.count(symbol) for row in grid)
def flip(path, n):
    path.reverse()
";
const C: &str = "int in_bounds(int rows, int cols, int r, int c) {
    return 0 <= r && r < rows && 0 <= c && c < cols;
}
int count(char **grid, int rows, int cols, char symbol) {
    int n = 0;
    for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) n += grid[r][c] == symbol;
    return n;
}
void flip(int path[], int n) {
    for (int i = 0; i < n / 2; i++) { int kept = path[i]; path[i] = path[n - 1 - i]; path[n - 1 - i] = kept; }
}
";
const CPP: &str = "#include <algorithm>
#include <string>
#include <vector>
bool in_bounds(int rows, int cols, int r, int c) {
    return 0 <= r && r < rows && 0 <= c && c < cols;
}
int count(const std::vector<std::string> &grid, char symbol) {
    int n = 0;
    for (auto &row : grid) n += std::count(row.begin(), row.end(), symbol);
    return n;
}
void flip(std::vector<int> &path, int) { std::reverse(path.begin(), path.end()); }
";
const JAVA: &str = "class Helpers {
    static boolean in_bounds(int rows, int cols, int r, int c) {
        return 0 <= r && r < rows && 0 <= c && c < cols;
    }
    static int count(char[][] grid, char symbol) {
        int n = 0;
        for (char[] row : grid) for (char square : row) if (square == symbol) n++;
        return n;
    }
    static void flip(int[] path, int n) {
        for (int i = 0; i < n / 2; i++) { int kept = path[i]; path[i] = path[n - 1 - i]; path[n - 1 - i] = kept; }
    }
}
";

fn course() -> CourseFolder {
    CourseFolder::with(&[("rubric.toml", RUBRIC), ("model.py", PYTHON)])
}

/// `idle` is an edit that leaves the caller's list as it was. `titles` are those of the calls that students see.
fn assert_language(extension: &str, source: &str, idle: (&str, &str), titles: [&str; 2]) {
    let course = course();
    course.write(format!("class/right.{extension}"), source);
    course.write(format!("class/too_wide.{extension}"), &source.replacen("r < rows", "r <= rows", 1));
    course.write(format!("class/idle.{extension}"), &edited(source, idle.0, idle.1));
    let class = course.grade();
    assert_marked(&class["right"], 10.0, &[]);
    assert_marked(&class["too_wide"], 8.0, &[("wrong-result", "r <= rows")]);
    assert_marked(&class["idle"], 8.0, &[("wrong-result", "")]);
    let cases = |part: usize| &class["too_wide"]["parts"][part]["cases"];
    assert_eq!(cases(0)[1]["title"], "in_bounds(3, 4, 3, 0)");
    assert_eq!([&cases(1)[1]["title"], &cases(2)[0]["title"]], titles);
}

#[test]
fn calls_are_made_and_shown_in_python() {
    assert_language(
        "py",
        PYTHON,
        ("path.reverse()", "path = path[::-1]"),
        ["count(maze, \".\")", "flip([1, 2, 3], 3)"],
    );
}

#[test]
fn calls_are_made_and_shown_in_c() {
    if has("gcc", "calls in C") {
        assert_language("c", C, ("i < n / 2", "i < n"), ["count(maze, 2, 3, '.')", "flip({1, 2, 3}, 3)"]);
    }
}

#[test]
fn calls_are_made_and_shown_in_cpp() {
    if has("g++", "calls in C++") {
        assert_language("cpp", CPP, ("&path", "path"), ["count(maze, '.')", "flip({1, 2, 3}, 3)"]);
    }
}

#[test]
fn calls_are_made_and_shown_in_java() {
    if has("javac", "calls in Java") {
        assert_language("java", JAVA, ("i < n / 2", "i < n"), ["count(maze, '.')", "flip(new int[] {1, 2, 3}, 3)"]);
    }
}

#[test]
fn a_constant_earns_nothing_and_a_crash_costs_one_call() {
    let course = course();
    let body = "return 0 <= r < rows and 0 <= c < cols";
    course.write("class/constant.py", &edited(PYTHON, body, "return False"));
    course.write("class/crashes.py", &edited(PYTHON, body, "return r >= 0 and [True] * rows and ([True] * rows)[r]"));
    course.write("class/prints.py", &edited(PYTHON, body, "print(0 <= r < rows and 0 <= c < cols)"));
    course.write(
        "class/lacks_it.py",
        &edited(PYTHON, "in_bounds(rows, cols, r, c):\n", "area(rows, cols, r, c):\n    return True\n"),
    );
    let class = course.grade();
    assert_marked(&class["constant"], 4.0, &[("constant-report", "return False")]);
    assert_marked(&class["crashes"], 8.0, &[("crash", "[r]")]);
    assert_marked(&class["prints"], 7.6, &[("prints-not-returns", "print(")]);
    assert_marked(&class["lacks_it"], 4.0, &[("missing-function", "")]);
}

#[test]
fn the_first_difference_is_named_and_marked() {
    let rubric =
        "extends = 'blank'\n[parts.up]\nid = 'A'\ntitle = 'Up'\nfunction = 'up'\ncalls = [[4]]\nmarks.correct = 1\n";
    let course =
        CourseFolder::with(&[("rubric.toml", rubric), ("model.py", "def up(n):\n    return list(range(n))\n")]);
    course.write("class/skips.py", "def up(n):\n    return [0, 1, 7, 3]\n");
    let message = &course.grade()["skips"]["findings"][0]["message"];
    assert_eq!(
        message,
        "up(4) gives [0, 1, 7, 3], and should give [0, 1, 2, 3]. They first differ at item 3, counting from 1."
    );
    assert!(course.read("out/students/skips.html").contains("[0, 1, <mark>7</mark>, 3]"));
}

#[test]
fn a_bad_call_is_refused_at_its_line() {
    let faults = [
        ("[3, 4, 3, 0]", "[3, 4, 3]", "line 11: parts.inside.calls[1]: this call has 3 arguments"),
        ("size = [7, 9]", "sise = [7, 9]", "line 18"),
        ("outputs = [1]", "outputs = [3]", "line 26: parts.flip.outputs"),
        ("outputs = [1]", "", "name the arguments that it changes in `outputs`"),
        (
            "[3, 4, 3, 0]",
            "[3, 4, 'x', 0]",
            "fails on the call [3,4,\"x\",0]: at line 2, in_bounds crashed with TypeError",
        ),
    ];
    for (old, new, cause) in faults {
        let course = course();
        course.edit("rubric.toml", old, new);
        let (_, error) = course.run("rubric check rubric.toml", 2);
        assert!(error.contains(cause), "{error}");
    }
}
