//! Small programs run through the real harness, with no assignment in between.

mod drawing;
mod loading;
mod observing;
mod pythons;
mod stalling;

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::Interpreter;
use crate::runner::{Runner, Session, Worker};
use crate::runtime::*;
use crate::types::{File, Limits};

/// Runs `act` on a submission whose program is its first file.
fn with_session<T>(files: &[(&str, &str)], act: impl FnOnce(&mut Session) -> T) -> T {
    static PYTHON: LazyLock<Interpreter> = LazyLock::new(|| Interpreter::find(None, None).unwrap());
    with_session_in(&PYTHON, files, act)
}

fn snippet(name: &str) -> String {
    std::fs::read_to_string(format!("tests/snippets/{name}")).unwrap()
}

fn limits() -> Limits {
    let limits = json!({
        "steps": 20_000_000, "cpu_seconds": 10, "blocked_seconds": 2, "total_seconds": 120,
        "memory_mb": 1024, "output_mb": 20, "scratch_mb": 4,
    });
    serde_json::from_value(limits).unwrap()
}

fn runner_of(python: &Interpreter) -> Runner {
    Runner::new(python.clone(), limits()).unwrap()
}

fn with_session_in<T>(python: &Interpreter, files: &[(&str, &str)], act: impl FnOnce(&mut Session) -> T) -> T {
    with_session_on(&mut runner_of(python).worker(), files, act)
}

fn with_session_on<T>(worker: &mut Worker, files: &[(&str, &str)], act: impl FnOnce(&mut Session) -> T) -> T {
    let laid: Vec<File> = files.iter().map(|&(path, text)| File { path: path.into(), bytes: text.into() }).collect();
    let mut session = worker.open(&laid, files[0].0).unwrap();
    session.begin_part(1);
    act(&mut session)
}

fn sized(rows: usize, cols: usize) -> Request {
    let sizes = vec![rows.to_string(), cols.to_string()];
    let environment = Environment { argv: sizes.clone(), sizes, ..Environment::default() };
    let watch = Watch { functions: vec!["solve".into()], ..Watch::default() };
    Request { size: (rows, cols), environment, watch, ..Request::default() }
}

fn watching(record: bool, locate: bool, request: Request) -> Request {
    Request { watch: Watch { record, locate, ..request.watch.clone() }, ..request }
}

fn run(session: &mut Session, request: &Request) -> Observation {
    session.run(request, &|_| false).unwrap()
}

/// Adds a call of `solve` to a request.
fn calling(session: &Session, arguments: &[Value], request: Request) -> Request {
    let function = session.outline.functions.iter().find(|function| function.name == "solve").unwrap().clone();
    let arguments = arguments.iter().cloned().map(Argument::Value).collect();
    request.calling(vec![Call { function, arguments, keep_arguments: false }], None)
}

fn solve(source: &str, arguments: &[Value], request: Request) -> Observation {
    with_session(&[("main.py", source)], |session| run(session, &calling(session, arguments, request)))
}

fn run_program(files: &[(&str, &str)], request: Request) -> Observation {
    with_session(files, |session| run(session, &request.into_script()))
}

/// What a program of one file printed. It must end well.
#[track_caller]
fn output_of(source: &str) -> String {
    let seen = run_program(&[("main.py", source)], sized(11, 21));
    assert!(
        seen.ending.is_normal() && seen.troubles.is_empty(),
        "{:?} {:?} from\n{source}",
        seen.ending,
        seen.troubles
    );
    seen.output
}
