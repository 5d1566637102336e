//! A bad rubric gets an error with its file and line.

use crate::course_folder::CourseFolder;

#[test]
fn each_mistake_is_refused_at_its_line() {
    for (line, cause) in [
        ("parts.solve.marks.quickest = 5", "expected one of interface, legal, shortest, no-path"),
        ("parts.solve.answer = 'path'", "expected one of squares, moves"),
        ("parts.solve.answer = 'number'", "unknown key for answer = \"number\""),
        ("parts.solve.arguments = ['grid', 'begin']", "\"begin\" is unknown"),
        ("parts.solve.arguments = ['rows']", "one of these is the maze"),
        ("maze.encoding = 'pixels'", "unknown variant `pixels`"),
        ("maze.encoding = 'numbers'", "this is a number, and not '#'"),
        ("maze.wall = 'S'", "stands for both `wall` and `start`"),
        ("maze.goal = '.'", "stands for both `open` and `goal`"),
        ("maze.wall = '##'", "one character"),
        ("maze.moves = 'six'", "unknown variant `six`"),
        ("maze.ends = 'arguments'", "include the start and the goal"),
        ("maze.border = 'always'", "\"open-edge\" cannot be drawn where there is always a border"),
        ("parts.solve.pattern = 'path: (.*'", "not a regular expression: unclosed group"),
        ("parts.solve.letters = { up = 'U' }", "has no use for this"),
        ("parts.solve.cases = [{ size = [2, 2], tests = 'loops' }]", "make it larger"),
        ("parts.solve.cases = [{ size = [1, 1] }]", "no room for a start and a goal"),
        ("parts.solve.cases = [{ size = [900, 900] }]", "at most 10000 squares"),
        ("parts.solve.cases = [{ size = [9, 9], tests = 'blocked-start' }]", "where the ends are marked"),
        ("parts.solve.cases = [{ size = [9, 9], tests = 'loops' }]", "`no-path` has marks"),
        ("hints.too-long = 'Why?'", "\"too-long\" is unknown"),
        ("settings.first = 'down'", "has no settings"),
        ("model = 'absent.py'", "cannot read"),
        ("parts.solve.driver = 'absent.py'", "cannot read"),
        ("parts.solve.driver = 'r.toml'", "r.toml is not source code"),
        ("parts.solve.driver = 'model.py'", "has no function called `drive`"),
        ("staff_files = { supply = ['r.toml'], replace = ['r.toml'] }", "two of the staff's files are called r.toml"),
        ("file = 'src/solve.py'", "name with no folder"),
        ("prelude.rust = 'use std::*;'", "\"rust\" is unknown"),
        ("parts.solve.like = 'absent'", "the key of another part"),
        ("parts.solve.own_maze = true", "this needs a `driver`"),
        ("parts.solve = { marks.breadth-first = 5, cases = [{ size = [1, 9], tests = 'one-row' }] }", "long-forks"),
        ("parts.solve.marks.effort = 5", "the squares that a `driver` reports"),
        ("parts.solve.arguments = ['walls']", "where encoding = \"walls\""),
        ("maze.encoding = 'walls'", "cells with walls take"),
        ("parts.solve.cases = [{ size = [9, 9], tests = 'costly-shortcut' }]", "where there are no `costs`"),
    ] {
        let course = CourseFolder::with(&[("r.toml", &format!("extends = 'shortest-path'\n\n{line}\n"))]);
        let (_, error) = course.run("rubric show r.toml", 2);
        assert!(error.contains("r.toml, line 3: ") && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_handouts_symbols_are_its_own() {
    let course = CourseFolder::with(&[("r.toml", "extends = 'prg469'\nmaze.wall = 'X'")]);
    assert!(course.run("rubric show r.toml", 2).1.contains("r.toml, line 2: maze: this handout's mazes are fixed"));
}

#[test]
fn a_wrong_solution_states_its_marks() {
    let course = CourseFolder::with(&[("r.toml", "extends = 'shortest-path'"), ("wrong/a.py", "pass")]);
    assert!(course.run("rubric check r.toml", 2).1.contains("wrong/a.py: it needs a line that states its marks"));
}

#[test]
fn a_stated_mark_that_only_one_seed_misses_is_a_warning() {
    let rubric = "extends = 'shortest-path'\nchallenge = 0\nseed = 1\nparts.solve.cases = [{ size = [7, 9], tests = 'loops' }, \
                  { size = [7, 9], tests = 'no-path' }]";
    let course = CourseFolder::with(&[("r.toml", rubric)]);
    course.run("fixtures --rubric r.toml --out mazes", 0);
    let known: String = course.read("mazes/A1.txt").lines().collect();
    let wrong = format!(
        "# marks: 100\nimport model\ndef solve(grid):\n    return None if ''.join(map(''.join, grid)) == {known:?} else model.solve(grid)"
    );
    course.write("wrong/a.py", &wrong);
    assert!(
        course
            .run("rubric check r.toml --mutants 0", 0)
            .0
            .contains("but it states 100. It is as stated on other seeds")
    );
    course.edit("wrong/a.py", "marks: 100", "marks: 1");
    assert!(course.run("rubric check r.toml --mutants 0", 1).0.contains("FAILED"));
}

#[test]
fn the_manual_lists_every_code_that_a_hint_can_have() {
    let (_, error) = CourseFolder::with(&[("r.toml", "hints.nonsense = ''")]).run("rubric show r.toml", 2);
    let (page, (_, codes)) =
        (std::fs::read_to_string("docs/findings.md").unwrap(), error.split_once("one of ").unwrap());
    let unlisted: Vec<&str> = codes.trim().split(", ").filter(|code| !page.contains(&format!("`{code}`"))).collect();
    assert!(unlisted.is_empty() && codes.contains("not-shortest"), "{unlisted:?}");
}
