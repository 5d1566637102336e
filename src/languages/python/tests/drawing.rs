//! Programs that draw or colour.

use super::*;

#[test]
fn drawing_and_colouring_change_nothing_and_their_loops_end() {
    for entry in std::fs::read_dir("tests/snippets/drawing").unwrap() {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert_eq!(output_of(&source), "done\n", "{source}");
    }
}

#[test]
fn a_stand_in_hides_no_fault() {
    let ending = |source| run_program(&[("main.py", source)], sized(11, 21)).ending;
    let misspelt = ending("from turtle import *\nprnit(1)");
    assert!(matches!(&misspelt, Termination::Raised { error, .. } if error == "NameError"), "{misspelt:?}");
    let stuck = ending("import turtle\nrow = 0\nwhile row < 5:\n    turtle.update()");
    assert!(matches!(stuck, Termination::Stalled { .. }), "{stuck:?}");
}

#[test]
fn what_a_stand_in_cannot_do_is_not_the_students_crash() {
    let seen = run_program(&[("main.py", "import tkinter\n' '.join([tkinter.Entry().get()])")], sized(9, 9));
    assert!(matches!(seen.ending, Termination::Trouble { .. }), "{:?}", seen.ending);
}

#[test]
fn a_students_own_module_comes_before_a_stand_in() {
    let files = [("main.py", "import graphics\nprint(graphics.SIZE)"), ("graphics.py", "import tkinter\nSIZE = 7")];
    assert_eq!(run_program(&files, sized(9, 9)).output, "7\n");
}
