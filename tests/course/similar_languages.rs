//! `mazegrade similar` on C, C++ and Java.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// These are valid in all three languages.
const GIVEN: &str = "int inside(int row, int col, int rows, int cols) {
    if (row < 0 || col < 0) return 0;
    return row < rows && col < cols ? 1 : 0;
}\n";
const WALK: &str = "int walk(int row, int col, int steps) {
    if (cell(row, col) == 'X' || steps > 900) return -1;
    mark(row, col, 'o');
    int down = walk(row + 1, col, steps + 1);
    if (down >= 0) return down;
    return walk(row, col + 1, steps + 2);
}\n";
const COUNT: &str = "int count(int rows, int cols) {
    int steps = 0;
    for (int row = 0; row < rows * cols; row++) steps += cell(row / cols, row % cols) == 'o' ? 1 : 0;
    return steps;
}\n";
const OTHER: &str = "int flood(int size) {
    int head = 0, tail = 1;
    while (head != tail) { push(tail++, pop(head) + size); head = (head + 1) % size; }
    do { tail -= size >> 1; } while (seen(tail, head) > 3);
    return tail;
}\n";

fn program(extension: &str, functions: &[&str]) -> String {
    let (libraries, body) = (["stdio", "stdlib", "string", "time", "math", "ctype"], functions.concat());
    match extension {
        "java" => format!("{}class Main {{\n{body}}}\n", libraries.map(|it| format!("import a.b.{it};\n")).concat()),
        _ => libraries.map(|it| format!("#include <{it}.h>\n")).concat() + &body,
    }
}

fn disguised(function: &str) -> String {
    let renamed = function.replace("steps", "depth").replace("walk", "explore").replace("down", "below");
    let spread = renamed.replace(" {\n", "\n{ /* mine */\n").replace(", ", ",\n\t").replace(";\n", "; // so\n");
    format!("static {}", spread.replace("return -1;", "{ return (-1); }"))
}

#[test]
fn a_disguised_copy_is_found_and_the_starter_is_not() {
    for extension in ["c", "cpp", "java"] {
        let course = TempDir::new().unwrap();
        for (name, functions) in [
            ("class/ann/Main", &[GIVEN, WALK, COUNT][..]),
            ("class/bob/Main", &[&disguised(COUNT), GIVEN, &disguised(WALK)]),
            ("class/cat/Main", &[GIVEN, OTHER]),
            ("given/src/Main", &[GIVEN]),
        ] {
            let path = course.path().join(format!("{name}.{extension}"));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, program(extension, functions)).unwrap();
        }
        let run = |line: &str| {
            let run = cargo_bin_cmd!("mazegrade").args(line.split(' ')).current_dir(&course).assert().success();
            serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()["pairs"].clone()
        };
        assert_eq!(run("similar class --format json").as_array().unwrap().len(), 3, "{extension}");
        let pairs = run("similar class --format json --starter given --page page.html --export out");
        assert_eq!(pairs, serde_json::json!([{"a": "ann", "b": "bob", "score": 1.0}]), "{extension}");

        let page = fs::read_to_string(course.path().join("page.html")).unwrap();
        assert!(
            page.contains("<u>explore</u>") && !page.contains("stdlib") && !page.contains("inside("),
            "{extension}"
        );
        for path in [format!("submissions/0002_bob.{extension}"), format!("starter/starter.{extension}")] {
            assert!(fs::read_to_string(course.path().join("out").join(path)).unwrap().contains("int inside("));
        }
    }
}
