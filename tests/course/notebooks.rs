//! Notebooks under other names, and what their cells can do that a Python file cannot.

use serde_json::json;

use crate::desk::{Desk, Marks, assert_has};

const SOLUTION: &str = include_str!("../samples/shortest-path/ok_parents_deque.py");

/// Each cell is its type and its text.
fn notebook(cells: &[(&str, &str)]) -> String {
    let cells: Vec<_> = cells.iter().map(|(kind, text)| json!({"cell_type": kind, "source": text})).collect();
    json!({"cells": cells, "nbformat": 4}).to_string()
}

fn grade(desk: &Desk) -> Marks {
    desk.grade("class --rubric shortest-path")
}

#[test]
fn a_notebook_is_known_under_any_name() {
    let plain = notebook(&[("code", SOLUTION)]);
    let with_pictures = json!({"cells": [{"cell_type": "code", "source": SOLUTION, "outputs": ["x".repeat(2 << 20)]}]});
    let desk = Desk::new();
    for name in ["a.ipynb.json", "b.ipynb.txt", "c.py", "d.json", "e/solve.ipynb (1).json", "f/solve.txt"] {
        desk.write(&format!("class/{name}"), &plain);
    }
    desk.write("class/g.py", with_pictures.to_string()).write("class/settings.json", "{}");
    assert_eq!(grade(&desk).summary(), "a=100 b=100 c=100 d=100 e=100 f=100 g=100");
}

#[test]
fn the_files_that_cells_write_can_be_imported_and_opened() {
    let helper = format!("%%writefile helper.py\n{}", SOLUTION.replace("def solve", "def search"));
    let user = "import helper\ndef solve(grid):\n    open('maze.txt').close()\n    return helper.search(grid)\n";
    let desk = Desk::new();
    desk.write(
        "class/a.ipynb",
        notebook(&[("code", &helper), ("code", "%%writefile maze.txt\nS.#.E"), ("code", user)]),
    );
    desk.write("class/b.ipynb", notebook(&[("code", &format!("%%writefile solve.py\n{SOLUTION}"))]));
    let marks = grade(&desk);
    assert_eq!(marks.summary(), "a=100 b=100");
    assert_eq!((marks.sources("a"), marks.sources("b")), (vec!["a.py", "helper.py"], vec!["b.py"]));
}

#[test]
fn a_cell_may_await() {
    let setup =
        "import asyncio\nasync def load():\n    await asyncio.sleep(60)\n    return search\nfound = await load()\n";
    let search = SOLUTION.replace("def solve", "def search");
    let desk = Desk::new();
    desk.write(
        "class/a.ipynb",
        notebook(&[("code", &search), ("code", setup), ("code", "def solve(grid):\n    return found(grid)")]),
    );
    assert_eq!(grade(&desk).summary(), "a=100");
}

#[test]
fn code_in_a_markdown_cell_is_marked_only_if_it_is_nowhere_else() {
    let fenced = format!("My search:\n```python\n{SOLUTION}```\n");
    let helper = SOLUTION.replace("def solve", "def search");
    let user = "def solve(grid):\n    return search(grid)";
    let desk = Desk::new();
    desk.write("class/bare.ipynb", notebook(&[("code", "import sys"), ("markdown", SOLUTION)]));
    desk.write("class/fenced.ipynb", notebook(&[("markdown", &fenced)]));
    desk.write("class/helper.ipynb", notebook(&[("raw", &helper), ("code", user)]));
    desk.write(
        "class/quoted.ipynb",
        notebook(&[("code", SOLUTION), ("markdown", "def solve(grid):\n    return 1 / 0")]),
    );
    let marks = grade(&desk);
    assert_eq!(marks.summary(), "bare=100! fenced=100! helper=100! quoted=100");
    assert_has(&marks.of("bare")["review"], "Only a Markdown cell of bare.ipynb defines");
}
