//! What depends on the interpreter's insides, on every Python that can be found.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

use super::loading::PROMPTS;
use super::*;
use crate::languages::python::message::{Budget, Run};

const SUPPORTED: std::ops::RangeInclusive<u32> = 8..=13;
/// Interpreters to test, separated as in `PATH`. When it is set, every supported version must be among them.
const CHOSEN: &str = "MAZEGRADE_TEST_PYTHONS";

/// One of each version: those chosen, or else those on `PATH` and under pyenv.
static PYTHONS: LazyLock<Vec<Interpreter>> = LazyLock::new(|| {
    let chosen = env::var_os(CHOSEN);
    let paths: Vec<PathBuf> = match &chosen {
        Some(list) => env::split_paths(list).collect(),
        None => {
            let pyenv =
                env::var_os("PYENV_ROOT").map(PathBuf::from).or(env::home_dir().map(|home| home.join(".pyenv")));
            let versions = pyenv.into_iter().flat_map(|root| root.join("versions").read_dir()).flatten().flatten();
            let on_path = SUPPORTED.map(|minor| format!("python3.{minor}").into());
            versions.map(|version| version.path().join("bin/python3")).chain(on_path).collect()
        }
    };
    let found = paths
        .iter()
        .flat_map(|path| Interpreter::find(Some(path), None))
        .chain([Interpreter::find(None, None).unwrap()]);
    let minor = |python: &Interpreter| python.installed.name.split('.').nth(1).unwrap().parse::<u32>().unwrap();
    let by_version: BTreeMap<u32, Interpreter> = found.map(|python| (minor(&python), python)).collect();
    let missing: Vec<u32> = SUPPORTED.filter(|minor| !by_version.contains_key(minor)).collect();
    assert!(chosen.is_none() || missing.is_empty(), "{CHOSEN} lacks the minor versions {missing:?}");
    by_version.into_values().collect()
});

fn output_in(python: &Interpreter, source: &str) -> String {
    let request = sized(11, 21).into_script();
    let seen = with_session_in(python, &[("main.py", source)], |session| run(session, &request));
    assert!(seen.ending.is_normal() && seen.troubles.is_empty(), "{}: {seen:?}\n{source}", python.installed.name);
    seen.output
}

#[test]
fn a_while_loop_runs_as_it_was_written() {
    let source = "def go(left):
    while print('test', left) or left:
        left -= 1
        try:
            if left == 2: continue
            if left == 5: break
        finally:
            while left == 1: left -= 1
    else:
        print('else')
go(4), go(7)";
    for python in PYTHONS.iter() {
        assert_eq!(
            output_in(python, source),
            "test 4\ntest 3\ntest 2\ntest 0\nelse\ntest 7\ntest 6\n",
            "{}",
            python.installed.name
        );
    }
}

/// Other bytes would give other addresses. Before Python 3.11, a set of constants is saved in a random order.
#[test]
fn the_harness_always_compiles_to_the_same_bytes() {
    for python in PYTHONS.iter() {
        for _ in 0..3 {
            let again = Interpreter::find(Some(&python.installed.executable), None).unwrap();
            assert!(
                again.compiled_harness().unwrap() == python.compiled_harness().unwrap(),
                "{}",
                python.installed.name
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn a_wrapper_that_says_much_still_leads_to_its_interpreter() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, real) = (tempfile::tempdir().unwrap(), &PYTHONS[0]);
    let (script, wrapper) = (folder.path().join("script"), folder.path().join("python"));
    let noise = "yes loading | head -n 40000";
    let text =
        format!("#!/bin/sh\n{noise} >&2\n{noise}\n'{}' \"$@\"\necho done\n", real.installed.executable.display());
    std::fs::write(&script, text).unwrap();
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o700)).unwrap();
    // A file that this process wrote may be open in another test's fork, and could not be run.
    assert!(std::process::Command::new("cp").args([&script, &wrapper]).status().unwrap().success());
    let found = Interpreter::find(Some(&wrapper), None).unwrap();
    assert_eq!(found.installed.executable, real.installed.executable);
    assert_eq!(output_in(&found, "print(6 * 7)"), "42\n");
}

#[test]
fn stand_ins_prompts_and_files_work_alike() {
    let snippets = ["drawing/tkinter.py", "drawing/matplotlib.py", "file_work.py"].map(snippet);
    let prompts = PROMPTS.map(|(asking, answer)| format!("{asking}\nassert str(answer) == '{answer}'"));
    for python in PYTHONS.iter() {
        for source in snippets.iter().chain([&prompts[0], &prompts[7]]) {
            output_in(python, source);
        }
    }
}

#[test]
fn the_harness_declares_every_field_that_it_is_sent() {
    let request = Request::default();
    let sent = json!(Run::of(&request, "", Budget::of(&request, &limits(), false), false));
    let source = "import protocol\nprint(*sorted(protocol.Request.__annotations__))";
    let seen =
        run_program(&[("main.py", source), ("protocol.py", include_str!("../harness/protocol.py"))], sized(9, 9));
    let mut fields: Vec<&str> = sent.as_object().unwrap().keys().map(String::as_str).collect();
    fields.sort_unstable();
    assert_eq!(seen.output.trim(), fields.join(" "));
}
