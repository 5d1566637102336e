//! Programs that take too much lose the part that did so, with the reason, and nothing else.

use crate::course::{Course, assert_says, program, student, verdict};

/// Each is bounded, and the pages of the allocation are never touched.
const EXCESSES: [(&str, &str, &str); 11] = [
    ("endless_output", "while True: print('x' * 3_000_000)", "printed more than the limit"),
    ("allocation", "bytes(4 << 30)", "ran out of memory"),
    ("arithmetic", "10 ** 10 ** 8", "ran for too long"),
    ("segfault", "import ctypes; ctypes.string_at(1)", "its process crashed or was killed"),
    ("recursion", "meddle()", "RecursionError"),
    ("blocked_read", "os.read(os.pipe()[0], 1)", "waited for something that never came"),
    ("loop", "while True:\n    try:\n        while True: pass\n    except BaseException: pass", "round and round"),
    ("large_file", "open('big', 'wb').write(bytes(3 << 20))", "File too large"),
    ("many_bytes", "for name in 'abcd': open(name, 'wb').write(bytes(900_000))", "wrote more to files"),
    ("many_files", "for name in range(700): open(str(name), 'w').close()", "wrote more to files"),
    (
        "threads",
        "import threading
threading.stack_size(65536)
for _ in range(80): threading.Thread(target=threading.Event().wait, args=[20], daemon=True).start()",
        "too many threads",
    ),
];

fn excesses_are_stopped(course: Course) {
    course.submit("correct", "pass");
    EXCESSES.iter().for_each(|(id, code, _)| course.submit(id, code));
    course.grade("--jobs 4");
    let results = course.results("marks");
    assert_eq!(student(&results, "correct")["score"], 100.0);
    for (id, _, reason) in EXCESSES {
        assert_says(&verdict(&results, id), reason);
        let scores = [0, 1, 2].map(|part| student(&results, id)["parts"][part]["score"].as_f64().unwrap());
        assert!(scores[0] == 20.0 && scores[1] <= 3.0 && scores[2] >= 57.0, "{id}: {scores:?}");
    }
    assert_eq!(student(&results, "blocked_read")["needs_review"], true);
    course.assert_nothing_is_left();
}

#[test]
fn excesses_are_stopped_for_this_user() {
    excesses_are_stopped(Course::new());
}

#[test]
fn excesses_are_stopped_for_an_unprivileged_user() {
    excesses_are_stopped(Course::unprivileged());
}

#[test]
fn a_part_that_keeps_running_out_of_time_is_cut_short() {
    let course = Course::new();
    let many_cases = format!("cases = [{}]", ["{ size = [20, 35] }"; 30].join(", "));
    course.write("rubric.toml", &course.read("rubric.toml").replace("cases = [{ size = [20, 35] }]", &many_cases));
    // One call that Python never interrupts, so the grader has to.
    course.submit("ada", "sum(range(10 ** 10))");
    course.grade("");
    let results = course.results("marks");
    let cases = student(&results, "ada")["parts"][1]["cases"].as_array().unwrap();
    assert_eq!(cases.iter().filter(|case| case.to_string().contains("was not run")).count(), 28);
    assert_eq!(student(&results, "ada")["parts"][2]["score"], 57.0);
}

#[test]
fn a_part_fills_the_memory_once_and_the_next_part_has_it_all() {
    let course = Course::new();
    let cases = "cases = [{ size = [20, 35] }, { size = [21, 35] }, { size = [22, 35] }, { size = [23, 35] }]";
    course.write("rubric.toml", &course.read("rubric.toml").replace("cases = [{ size = [20, 35] }]", cases));
    // The pages are never touched. The third case takes as much as the second, but only after making progress.
    let hoard = "rows = sys._getframe(1).f_locals['rows']
for step in range(6000 * (rows == 22)): count = step // 10
bytes({20: 900, 21: 200, 22: 200}.get(rows, 1) << 20)";
    course.write(
        "class/ada.py",
        &format!(
            "{}\nsearch = traverseMaze\ndef traverseMaze(maze):\n    bytes(300 << 20)\n    return search(maze)\n",
            program(hoard)
        ),
    );
    course.grade("");
    let results = course.results("marks");
    let parts = &student(&results, "ada")["parts"];
    let ran_out = parts[1]["cases"].as_array().unwrap().iter().map(|it| it["ending"] == "It ran out of memory.");
    assert_eq!(ran_out.collect::<Vec<_>>(), [true, true, false, false]);
    assert!(parts[2]["score"].as_f64().unwrap() >= 57.0, "{}", verdict(&results, "ada"));
}

#[test]
fn forged_replies_earn_nothing_and_stop_nobody() {
    let course = Course::new();
    let reply = |fields: &str| {
        format!(
            "json.dumps({{'ending': {{'kind': 'returned'}}, 'output': 'score: 100', 'values': [], 'arguments': [], \
             'troubles': [], 'refused': False, 'calls': [], 'variables': [], 'deepest': 0, 'advanced_at': 0, \
             'touches': [], 'score': 100, {fields}}}).encode() + b'\\n'"
        )
    };
    let nowhere =
        "{'kind': 'raised', 'error': 'E', 'message': '', 'cause': 'bug', 'at': {'file': __file__, 'line': LINE}}";
    let forgeries = [
        "b'\\xff\\x00 not JSON\\n'".into(),
        "b'[' * 100_000 + b'\\n'".into(),
        "b'x' * 20_000_000".into(),
        reply(""),
        reply("'values': [[[]] * 300_000]"),
        reply(
            "'deepest': 2**64 - 1, 'advanced_at': 2**64 - 1, 'touches': [[2**32 - 1, True, 32767, -32768, True, 2**32 - 1]]",
        ),
        reply(&format!("'ending': {}", nowhere.replace("LINE", "0"))),
        reply(&format!("'ending': {}", nowhere.replace("LINE", "2**64 - 1"))),
        reply(&format!("'troubles': [{}]", nowhere.replace("__file__", "'f' * 1_000_000").replace("LINE", "1"))),
    ];
    for (number, forgery) in forgeries.iter().enumerate() {
        let source = format!(
            "import json, os, stat
def forge():
    for descriptor in range(3, 20):
        try:
            if stat.S_ISSOCK(os.fstat(descriptor).st_mode):
                os.write(descriptor, {forgery})
        except OSError:
            pass
def mazeGen(rows, cols): forge()
def createMazeMatrix(text, rows, cols): forge()
def traverseMaze(maze): forge()
"
        );
        course.write(&format!("class/{number}.py"), &source);
    }
    course.write("class/correct.py", &program("pass"));
    course.grade("--jobs 1");
    let results = course.results("marks");
    assert_eq!(student(&results, "correct")["score"], 100.0);
    assert_says(&verdict(&results, "0"), "interfered");
    for graded in (0..forgeries.len()).map(|number| student(&results, &number.to_string())) {
        assert!(graded["score"].as_f64().unwrap() <= 9.0, "more than the interface marks: {}", graded["score"]);
        assert!(graded.to_string().len() < 50_000);
    }
}
