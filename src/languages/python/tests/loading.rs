//! Packages, files, prompts, and whose fault a failure is.

use super::*;

const MAZE: &str = "+-+\n@ #\n+-+\n";

#[test]
fn packages_run_as_with_dash_m() {
    let helper = "from . import WORD\ndef word(): return WORD";
    for folder in ["", "maze/", "my work.zip/maze-2/"] {
        let [main, tools, init] = ["__main__.py", "tools.py", "__init__.py"].map(|name| format!("{folder}{name}"));
        let files = [(&*main, "from .tools import word\nprint(word())"), (&tools, helper), (&init, "WORD = 'ok'")];
        assert_eq!(run_program(&files, sized(9, 9)).output, "ok\n", "{folder}");
    }
    let files = [("a/b/main.py", "from ..c.tools import N\nprint(N)"), ("a/c/tools.py", "N = 1")];
    assert_eq!(run_program(&files, sized(9, 9)).output, "1\n");
}

#[test]
fn a_program_means_the_library_that_it_is_named_after() {
    for name in ["turtle", "heapq"] {
        let (path, source) = (format!("{name}.py"), format!("import {name}\nprint('once')"));
        assert_eq!(run_program(&[(&path, &source)], sized(9, 9)).output, "once\n");
    }
}

#[test]
fn ordinary_work_with_files_is_allowed() {
    assert_eq!(output_of(&snippet("file_work.py")), "Rows? \nxx student 11\n");
}

pub const PROMPTS: [(&str, &str); 9] = [
    ("answer = int(\n    input('How many columns? ')\n)", "21"),
    ("answer = input('Type the number of columns\\n(at least 20)\\n> ')", "21"),
    ("print('Give the width of the maze,')\nanswer = input('which must be odd: ')", "21"),
    ("answer = input('Type the size and press Enter: ')", "11"),
    ("answer = input('Columns (press Enter for 35): ')", "21"),
    ("answer = input('Press Enter to go on') + '.'", "."),
    ("answer = input('Press s to solve')", "s"),
    ("for _ in range(50):\n    input(\n        'Next row...')\nanswer = 1", "1"),
    ("print('Walls are 1 wide.')\nanswer = input('First: ')", "11"),
];

#[test]
fn prompts_are_answered_by_their_meaning() {
    for (asking, answer) in PROMPTS {
        assert_eq!(output_of(&format!("{asking}\nprint(answer)")).lines().last(), Some(answer), "{asking}");
    }
}

#[test]
fn pasted_spaces_are_spaces() {
    let source = "def\u{a0}solve():\n\u{a0}\u{a0}return\u{200b} '\u{a0}'";
    assert!(with_session(&[("main.py", source)], |session| session.outline.faults.is_empty()));
    assert_eq!(solve(source, &[], sized(9, 9)).value(), " ");
    assert_eq!(solve("def solve(): return '\u{a0}'", &[], sized(9, 9)).value(), "\u{a0}");
}

#[test]
fn the_maze_is_in_whichever_file_the_program_reads() {
    for reading in [
        "open('maze.txt').read()",
        "open(input('File name? ') + '.txt').read()",
        "open('/home/ada/mazes/big.txt').read()",
        "open('sample.txt').read()",
        "pathlib.Path(__file__).with_name('level1.txt').read_text()",
        "os.path.isfile('input.txt') and open('input.txt').read()",
        "''.join(sys.stdin)",
        "open('notes.txt').read().replace('a\\nb\\nc\\n', open('maze.txt').read())",
    ] {
        let source = format!("import os, pathlib, sys\nopen('maze.txt', 'w').close()\ndef solve(): return {reading}");
        let files = [("main.py", &*source), ("sample.txt", "+--+\n@  #\n+--+\n"), ("notes.txt", "a\nb\nc\n")];
        let mut request = sized(3, 3);
        request.environment.maze_file = Some(MAZE.into());
        let seen = with_session(&files, |session| run(session, &calling(session, &[], request)));
        assert_eq!(seen.value(), MAZE, "{reading}: {:?}", seen.ending);
    }
}

fn endings(main: &str, helper: &str) -> [Termination; 2] {
    let main = format!("{main}\nsolve()");
    with_session(&[("main.py", &main), ("helper.py", helper)], |session| {
        let requests = [calling(session, &[], sized(9, 9)), sized(9, 9).into_script()];
        requests.map(|request| run(session, &request).ending)
    })
}

#[test]
fn a_name_that_went_with_a_library_names_the_library() {
    for (main, helper) in [
        ("import absent.sub as it\ndef solve(): it.f()", ""),
        ("from absent import *\ndef solve(): f()", ""),
        ("import absent\nTABLE = absent.f()\ndef solve(): return TABLE", ""),
        ("import absent\ndef solve(grid: absent.Grid = None): pass", ""),
        ("try: import absent\nexcept ImportError: pass\ndef solve(): absent.f()", ""),
        ("try: import absent as it\nexcept ImportError: it = None\ndef solve(): it.f()", ""),
        ("try: import absent\nexcept ImportError: exit('install it')\ndef solve(): absent.f()", ""),
        ("import helper\ndef solve(): helper.f()", "from absent import f"),
        ("from helper import f, g\ndef solve(): g(), f()", "from absent import f\ndef g(): pass"),
    ] {
        for ending in endings(main, helper) {
            let named =
                matches!(&ending, Termination::Raised { cause: Cause::Import, module: Some(it), .. } if it == "absent");
            assert!(named, "{main}: {ending:?}");
        }
    }
}

#[test]
fn a_name_that_went_with_an_unreadable_line_points_at_that_line() {
    for (main, helper, file, line) in [
        ("\nimport math,, os\ndef solve(): math.pi", "", "main.py", 2),
        ("def step():\n    if 1\n        pass\ndef solve(): step()", "", "main.py", 2),
        ("A = 1 1\nB = A\ndef solve(): return B", "", "main.py", 1),
        ("import helper\ndef solve(): helper.f()", "def f() pass", "helper.py", 1),
    ] {
        for ending in endings(main, helper) {
            assert_eq!(ending, Termination::Unreadable { at: Some(Line { file: file.into(), line }) }, "{main}");
        }
    }
}

#[test]
fn a_name_that_was_never_defined_is_still_a_bug() {
    let [ending, _] = endings("import absent\ndef step():\n    total = 1 1\ndef solve(): return total", "");
    assert!(
        matches!(&ending, Termination::Raised { error, cause: Cause::Bug, .. } if error == "NameError"),
        "{ending:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_refusal_is_told_from_a_missing_file() {
    let cause = |code: &str| match solve(&format!("import os\ndef solve(): {code}"), &[], sized(9, 9)).ending {
        Termination::Raised { cause, .. } => cause,
        other => panic!("{other:?}"),
    };
    assert_eq!(cause("os.symlink('main.py', 'link')"), Cause::Refused);
    assert_eq!(cause("open('absent.txt')"), Cause::Environment);
}

#[test]
fn a_failure_in_the_harness_is_trouble_and_the_next_run_is_sound() {
    let source = "import sys
def solve(module, name):
    if module:
        setattr(sys.modules['_mazegrade.' + module], name, None)
    for _ in range(5000): pass
    return 1";
    for broken in [["run", "_thread"], ["progress", "stack"]] {
        with_session(&[("main.py", source)], |session| {
            let mut run =
                |names: [&str; 2]| session.run(&calling(session, &names.map(Value::from), sized(9, 9)), &|_| false);
            let ending = run(broken).unwrap().ending;
            assert!(matches!(&ending, Termination::Trouble { message } if message.contains("NoneType")), "{ending:?}");
            assert_eq!(run(["", ""]).unwrap().value(), 1);
        });
    }
}

#[test]
fn an_error_that_passes_through_the_harness_is_the_students() {
    for code in ["[][1]", "[].__setitem__", "(1,)[0] = 2", "time.sleep('1')", "random.randint(2, 1)", "solve()"] {
        let source = format!("import random, time\ndef solve():\n    {code}\n    print(1, end=2)");
        let ending = solve(&source, &[], watching(true, true, sized(9, 9))).ending;
        assert!(matches!(ending, Termination::Raised { cause: Cause::Bug, .. }), "{code}: {ending:?}");
    }
}
