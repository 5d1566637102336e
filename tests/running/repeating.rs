//! The same inputs give the same bytes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::course::{Course, student, verdict};

/// Each shows in its error message something that usually differs from run to run.
const UNSTEADY: [&str; 7] = [
    "import random; raise ValueError(random.random(), random.SystemRandom().random())",
    "import random, time; random.seed(); raise ValueError(random.random(), time.time())",
    "raise ValueError({'north', 'east', 'south', 'west', 'up', 'down'})",
    "raise ValueError({(None, number) for number in range(9)})",
    "raise ValueError(object(), os.getcwd())",
    "import datetime; raise ValueError(datetime.datetime.now())",
    "class Square: pass\nsquares = {Square(): n for n in range(30)}\nraise ValueError([squares[s] for s in set(squares)])",
];

#[test]
fn results_do_not_depend_on_jobs_or_load() {
    let course = Course::new();
    course.submit_many(8);
    UNSTEADY.iter().enumerate().for_each(|(number, code)| course.submit(&format!("unsteady{number}"), code));
    course.submit("burns_time", "while True: sum(range(10 ** 6))");
    course.grade("--out one --jobs 1");
    course.grade("--out eight --jobs 8");
    under_load(|| course.grade("--out loaded --jobs 8"));
    for out in ["eight", "loaded"] {
        let (ours, theirs) = (course.results("one"), course.results(out));
        for graded in ours["submissions"].as_array().unwrap() {
            assert_eq!(graded, student(&theirs, graded["id"].as_str().unwrap()));
        }
        assert!(course.contents("one") == course.contents(out));
    }
}

#[test]
fn waiting_for_a_core_is_not_being_blocked() {
    let course = Course::new();
    course.write("rubric.toml", &course.read("rubric.toml").replace("cpu_seconds = 1", "cpu_seconds = 8"));
    let work = "import threading; thread = threading.Thread(target=sum, args=[range(12_000_000)]); thread.start(); thread.join()";
    (0..4).for_each(|number| course.submit(&number.to_string(), work));
    under_load(|| course.grade("--jobs 4"));
    let results = course.results("marks");
    for id in ["0", "1", "2", "3"] {
        assert_eq!(student(&results, id)["score"], 100.0, "{}", verdict(&results, id));
    }
}

fn under_load<T: Send>(work: impl FnOnce() -> T + Send) {
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..2 * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let outcome = scope.spawn(work).join();
        done.store(true, Ordering::Relaxed);
        assert!(outcome.is_ok());
    });
}
