//! Rubrics for functions in compiled languages: drivers, preludes and files.

use std::fs;

use crate::course_folder::{CourseFolder, block};
use crate::tools::has;

const PAGE: &str = "functions.md";
const STUDENTS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

fn escape() -> CourseFolder {
    CourseFolder::with(&[
        ("include/maze.h", &block(PAGE, "## A driver", "c")),
        ("rubric.toml", &block(PAGE, "## A driver", "toml")),
        ("driver.c", &block(PAGE, "This is `driver.c`", "c")),
        ("model.c", &block(PAGE, "### The model", "c")),
    ])
}

fn mark(course: &CourseFolder, name: &str, source: &str) -> (f64, Vec<String>) {
    course.write(format!("work/{name}"), source);
    course.mark_work(&format!("work/{name}"))
}

#[test]
fn a_drivers_visits_survive_a_crash() {
    if !has("gcc", "a driver in C") {
        return;
    }
    let course = escape();
    let model = course.read("model.c");
    assert_eq!(mark(&course, "mine.c", &model), (20.0, vec![]));
    let crashes = model.replace("return 1;", "return *(volatile int *)0;");
    // Three of the four mazes earn 60%.
    assert_eq!(mark(&course, "mine.c", &crashes), (14.6, vec!["crash".into()]));
}

#[test]
fn a_drivers_error_is_the_rubrics() {
    if !has("gcc", "a driver in C") {
        return;
    }
    for (new, cause) in [("{rows, cols, grids}", "driver.c, line 11"), ("{rows, cols, 0}", "segmentation fault")] {
        let course = escape();
        course.edit("driver.c", "{rows, cols, grid}", new);
        let (_, error) = course.run("rubric check rubric.toml", 2);
        assert!(error.contains("rubric.toml") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_language_with_no_driver_is_refused_at_its_line() {
    let course = escape();
    course.edit("rubric.toml", "seed = 6021", "languages = ['c', 'java']");
    let (_, error) = course.run("rubric check rubric.toml", 2);
    assert!(
        error.contains("rubric.toml, line 11: ") && error.contains("accepts Java, and this part has no"),
        "{error}"
    );
}

#[test]
fn a_java_driver_reports_its_squares() {
    if !has("javac", "a driver in Java") {
        return;
    }
    let driver = "class Driver {
        static boolean drive(String[] grid, int row, int col, int exitRow, int exitCol) {
            return new STUDENT().search((r, c) -> {
                boolean open = r >= 0 && r < grid.length && c >= 0 && c < grid[0].length() && grid[r].charAt(c) != '#';
                if (open) visit(r, c);
                return open;
            }, row, col, exitRow, exitCol);
        }
    }";
    let model = "class Escape {
        boolean[][] seen = new boolean[100][100];
        boolean search(java.util.function.BiPredicate<Integer, Integer> open, int r, int c, int er, int ec) {
            if (!open.test(r, c) || seen[r][c]) return false;
            if (r == er && c == ec) return true;
            seen[r][c] = true;
            return search(open, r, c + 1, er, ec) || search(open, r + 1, c, er, ec)
                || search(open, r, c - 1, er, ec) || search(open, r - 1, c, er, ec);
        }
    }";
    let rubric = block(PAGE, "## A driver", "toml").replace("driver.c", "Driver.java").replace("can_escape", "Escape");
    let rubric = rubric.replace("\"include/maze.h\"", "");
    let course = CourseFolder::with(&[("rubric.toml", &rubric), ("Driver.java", driver), ("model.java", model)]);
    let throws = model.replace("return true", "throw new Error()");
    assert_eq!(mark(&course, "Escape.java", &throws), (14.6, vec!["crash".into()]));
}

#[test]
fn a_rubric_accepts_only_its_models_language_unless_it_names_others() {
    let course = CourseFolder::with(&[("rubric.toml", "extends = 'shortest-path'")]);
    let in_c = fs::read_to_string("rubrics/shortest-path/model.c").unwrap();
    course.write("class/ada/solve.c", &in_c);
    course.write("class/bo/solve.py", &fs::read_to_string("rubrics/shortest-path/model.py").unwrap());
    course.run("grade class --rubric rubric.toml --out marks", 0);
    assert!(course.read("marks/grades.csv").contains("ada,,0,100"), "{}", course.read("marks/grades.csv"));
}

#[test]
fn a_prelude_defines_what_an_annotation_needs_and_moves_no_line() {
    let course = CourseFolder::with(&[("rubric.toml", "extends = 'clear-path'")]);
    let solution = "class Solution:
    def shortestPathBinaryMatrix(self, grid: List[List[int]]) -> int:
        todo, size = deque([(0, 0, 1)]), len(grid)
        while todo:
            r, c, length = todo.popleft()
            if 0 <= r < size and 0 <= c < size and not grid[r][c]:
                if r == c == size - 1:
                    return length
                grid[r][c] = 1
                todo.extend((r + a, c + b, length + 1) for a, b in itertools.product([-1, 0, 1], repeat=2))
        return -1
";
    assert_eq!(course.mark(solution), (100.0, vec![]));
    course.write("work/answer.py", &solution.replace("return length", "return lenght"));
    let (out, _) = course.run("check work/answer.py --rubric rubric.toml", 1);
    assert!(out.contains("line 8"), "{out}");
}

#[test]
fn a_file_that_does_not_compile_costs_only_its_own_part() {
    if !has("g++", "parts in several files") {
        return;
    }
    let course = CourseFolder::copy_of("rubrics/examples/stack-and-queue");
    for name in ["maze.cpp", "mazestack.cpp", "mazequeue.cpp"] {
        course.write(format!("work/{name}"), &course.read(&format!("model/{name}")));
    }
    course.edit("work/mazequeue.cpp", "todo.front()", "todo.top()");
    // The course lets this file leave out its includes.
    course.edit("work/maze.cpp", "#include <string>\nusing namespace std;\n", "");
    assert_eq!(course.mark_work("work"), (60.0, vec!["compile-error".into()]));
}

#[test]
fn the_practice_kit_marks_a_compiled_function_without_the_model() {
    if !has("gcc", "a kit for a function in C") {
        return;
    }
    let course = escape();
    let grader = "https://example.org/mazegrade-0.1.0-1students-py3-none-any.whl";
    course.run(&format!("kit github --rubric rubric.toml --out template --grader {grader}"), 0);
    assert!(!course.has("template/model.c") && !course.read("template/practice.toml").contains("seen["));
    course.write("mine/escape.c", &course.read("model.c"));
    course.run("check mine --rubric template/practice.toml", 0);
}

/// Six students, whose function calls one in `sides.cpp`.
fn class_of_two_files(sides: &str) -> CourseFolder {
    let rubric = "extends = 'blank'\nlanguages = ['c++']\n[parts.a]\nid = 'A'\ntitle = 'A'\nfunction = 'ways'\n\
                  answer = 'value'\ncalls = [[1], [2]]\nmarks = { correct = 10 }\n";
    let course = CourseFolder::with(&[("rubric.toml", rubric), ("model.py", "def ways(n):\n    return 4 * n\n")]);
    for id in STUDENTS {
        let write = |name: &str, text: &str| course.write(format!("class/{id}/{name}"), text);
        write("ways.cpp", &format!("#include \"sides.h\"\nint ways(int {id}) {{ return sides() * {id}; }}\n"));
        write("sides.h", "int sides();\n");
        write("sides.cpp", sides);
    }
    course
}

#[test]
fn students_with_the_same_source_and_other_headers_share_no_build() {
    if !has("g++", "object files that are shared") {
        return;
    }
    let course = class_of_two_files("#include \"inner/outer.h\"\nint sides() { return SIDES; }\n");
    for (id, sides) in STUDENTS.into_iter().zip([4, 8].repeat(3)) {
        course.write(format!("class/{id}/inner/outer.h"), "#include <count.h>\n");
        course.write(format!("class/{id}/inner/count.h"), &format!("#define SIDES {sides}\n"));
    }
    let class = course.grade();
    assert_eq!(STUDENTS.map(|id| class[id]["score"].as_f64().unwrap()), [10.0, 0.0, 10.0, 0.0, 10.0, 0.0]);
}

#[test]
fn a_crash_keeps_its_line_in_a_build_that_is_shared_or_saved() {
    if !has("g++", "the lines of a saved build") {
        return;
    }
    let course = class_of_two_files(
        "int sides() {\n    int *p = new int[2];\n    delete[] p;\n    delete[] p;\n    return 4;\n}\n",
    );
    // With other marks everyone is run again, and nothing is built again.
    for marks in ["correct = 10", "correct = 20"] {
        course.edit("rubric.toml", "correct = 10", marks);
        let class = course.grade();
        for at in STUDENTS.map(|id| &class[id]["findings"][0]["location"]) {
            assert!(at["file"] == "sides.cpp" && at["line"] == 4, "{marks}: {at}");
        }
    }
}
