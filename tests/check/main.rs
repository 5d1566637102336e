//! `check`, the kits and the help, as students and staff meet them.

mod folder;
mod kits;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};

use folder::{Folder, Printed, finish};

const RIGHT: &str = include_str!("../samples/prg469/ok_generators.py");
const WRONG: &str = include_str!("../samples/prg469/partial_set_crashes.py");
const PRIVATE_SEED: &str = "7310598264419";
const BUILT_IN: [&str; 6] = ["prg469", "recursive", "shortest-path", "search-problem", "marked-grid", "wall-bits"];
const FORMATS: [&str; 6] = ["text", "json", "junit", "github", "gradescope", "classroom50"];
const IDENTITY: [&str; 7] =
    ["CLASSROOM", "ASSIGNMENT", "ASSIGNMENT_TYPE", "OWNER", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"];

#[test]
fn a_repository_passes_at_full_marks() {
    let repository = Folder::with(&[("src/maze.py", RIGHT), ("hello.py", "print('hello')"), ("README.md", "Mine")]);
    let printed = repository.run("check", 0);
    assert!(printed.out.contains("100 / 100") && printed.out.contains("src/maze.py"), "{}", printed.out);
    assert!(!printed.out.contains('\x1b'));
}

#[test]
fn the_pass_mark_is_the_least_mark_that_passes() {
    let folder = Folder::with(&[("maze.py", WRONG)]);
    let score = folder.run("check maze.py --format json", 1).graded()["score"].as_f64().unwrap();
    folder.run(&format!("check maze.py --min-score {score}"), 0);
    assert!(folder.run(&format!("check maze.py --min-score {}", score + 0.01), 1).out.contains("below the pass mark"));
}

#[test]
fn a_part_gets_the_marks_that_it_gets_in_the_whole() {
    let folder = Folder::with(&[("maze.py", WRONG)]);
    let whole = folder.run("check maze.py --format json", 1).graded();
    let early = folder.run("check maze.py --format json --part a,B", 0).graded();
    assert_eq!((&early["max"], &early["parts"]), (&json!(40.0), &json!(whole["parts"].as_array().unwrap()[..2])));
    assert_eq!(folder.run("check maze.py --format json --part C", 1).graded()["parts"], json!([whole["parts"][2]]));
}

#[test]
fn bad_usage_names_its_cause() {
    let folder = Folder::with(&[("maze.py", RIGHT)]);
    fs::create_dir(folder.path("new")).unwrap();
    for (line, cause) in [
        ("check new", "the folder new is empty"),
        ("check nothing.py", "cannot read nothing.py"),
        ("check --part D", "its parts are A, B, C"),
        ("check --part A --min-score 50", "full marks are 20"),
        ("check --min-score NaN", "a mark is a number"),
        ("check --python no-such-python", "no-such-python"),
        ("check --visibility visible", "needs --format gradescope"),
        ("check --format classroom50", "CLASSROOM is not set"),
        ("check nothing.py --watch", "cannot read nothing.py"),
        ("kit github --out kit --grader maze.py", "not a program for Linux"),
        ("kit github --out kit --grader https://example.invalid/$(id).whl", "percent-encoded"),
        ("kit gradescope --grader https://example.invalid/source.tar.gz", "must lead to a wheel"),
        ("kit gradescope --out maze.py --force", "must end in .zip"),
    ] {
        let printed = folder.run(line, 2);
        assert!(printed.out.is_empty() && printed.err.contains(cause), "{line}: {}", printed.err);
    }
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(finish(Folder::with(&[("maze.py", WRONG)]).command("check").stdout(writer), 1).err, "");
}

#[test]
fn annotations_name_the_repositorys_own_file() {
    let crashes = "def mazeGen(rows, cols):\n    size = rows * cols\n    return size // 0\n";
    let notebook = json!({"cells": [{"cell_type": "code", "source": crashes}], "nbformat": 4}).to_string();
    let folder = Folder::with(&[("work/a,b/maze.py", crashes), ("other/maze.ipynb", &notebook)]);
    folder.write("work/a,b/main.py", "from maze import mazeGen");
    for path in ["work", "./work/a,b/maze.py", "work/a,b/main.py"] {
        let log = folder.run(&format!("check {path} --part A --format github"), 1).out;
        assert!(log.contains("\n::error file=work/a%2Cb/maze.py,line=3,title="), "{log}");
    }
    let log = folder.run("check other --part A --format github", 1).out;
    assert!(log.contains("\n::error title=") && !log.contains("file="), "{log}");
}

#[test]
fn a_students_text_is_never_a_workflow_command() {
    let source = r#"
FORGED = "\n::notice::forged\r::notice::forged\n##[warning]forged\n```\n# forged\n"
def mazeGen(rows, cols):
    raise ValueError(FORGED)
def createMazeMatrix(maze):
    return FORGED
def traverseMaze(matrix):
    print(FORGED)
"#;
    let folder = Folder::with(&[("maze.py", source)]);
    let log = folder.run("check --format github", 1).out;
    assert!(log.contains("::notice::forged") && !log.contains("##["), "{log}");
    for line in log.split(['\n', '\r']).map(str::trim).filter(|line| line.starts_with("::")) {
        let (_, properties) = line.split_once(' ').unwrap_or_default();
        assert!(properties.starts_with("title=") || properties.starts_with("file=maze.py,"), "{line}");
    }
    let summary = folder.read("summary.md");
    let outside_the_block: Vec<&str> = summary.split("````").step_by(2).collect();
    assert!(summary.contains("forged") && !outside_the_block.concat().contains("forged"), "{summary}");
}

#[test]
fn no_command_prints_what_a_ci_service_would_obey() {
    let forged = "x\n::error::forged ##vso[task.complete]forged ##[group] ##teamcity[forged]";
    let source = format!(
        "def mazeGen(rows, cols):\n    raise ValueError({forged:?} * 3)\ndef traverseMaze(m):\n    print({forged:?})\n"
    );
    let names = ["class/::error::forged.py", "class/##vso[task.complete]forged.py"];
    let folder = Folder::with(&[("maze.py", &source)]);
    names.iter().filter(|name| cfg!(unix) || !name.contains(':')).for_each(|name| folder.write(name, &source));
    let checks = ["text", "json", "junit", "gradescope"].map(|it| format!("check maze.py --min-score 0 --format {it}"));
    let others = ["grade class --no-sandbox", "similar class", "similar class --format json"].map(String::from);
    for line in checks.iter().chain(&others) {
        let Printed { out, err } = folder.run(line, 0);
        let log = out + &err;
        assert!(log.contains("forged"), "{line}: {log}");
        assert!(["##vso[", "##[", "##teamcity["].iter().all(|command| !log.contains(command)), "{line}: {log}");
        assert!(!log.lines().any(|it| it.trim_start().starts_with("::")), "{line}: {log}");
    }
    assert_eq!(folder.run(&checks[1], 0).graded()["sources"][0]["text"], source);
}

#[test]
fn a_python_other_than_the_rubrics_is_told_and_changes_no_digest() {
    let folder =
        Folder::with(&[("class/maze.py", RIGHT), ("future.toml", "python = '3.99'"), ("bare.toml", "python = 3.10")]);
    let usual = folder.run("check class --format json", 0).json();
    let here = usual["run"]["interpreter"].as_str().unwrap();
    folder.write("here.toml", &format!("python = '{}'", here.trim_start_matches("CPython ")));
    let stated = folder.run("check class --format json --rubric here.toml", 0);
    assert_eq!((&stated.json()["run"]["rubric"], &*stated.err), (&usual["run"]["rubric"], ""));
    for command in ["check class", "grade class --no-sandbox"] {
        let said = folder.run(&format!("{command} --rubric future.toml"), 0).err;
        assert!(said.contains(&format!("states version 3.99, and this is {here}")), "{said}");
    }
    let said = folder.run("check class --rubric bare.toml", 2).err;
    assert!(said.contains("bare.toml") && said.contains("in quotes"), "{said}");
}

#[test]
fn results_that_do_not_add_up_are_refused_by_every_reader() {
    let folder = Folder::with(&[("class/ada.py", WRONG)]);
    folder.run("grade class --no-sandbox", 0);
    let sound: Value = serde_json::from_str(&folder.read("marks/results.json")).unwrap();
    let fields = ["score", "raw_score", "parts/0/score", "parts/0/criteria/0/score"];
    let causes = ["the adjustments come to", "raw_score is", "in PART A: score is", "in PART A: "];
    for (edited, cause) in (1..).zip(causes) {
        let mut results = sound.clone();
        for field in &fields[..edited] {
            let mark = results.pointer_mut(&format!("/submissions/0/{field}")).unwrap();
            *mark = json!(mark.as_f64().unwrap() + 900.0);
        }
        folder.write("marks/results.json", &results.to_string());
        for reader in ["export marks --to canvas", "report marks", "publish marks", "merge marks --out all"] {
            let Printed { out, err } = folder.run(reader, 2);
            assert!(out.is_empty() && err.contains("the marks of ada do not add up") && err.contains(cause), "{err}");
        }
    }
}

#[test]
fn a_copy_of_edited_results_is_kept_and_the_cause_is_named() {
    let folder = Folder::with(&[("class/ada.py", WRONG)]);
    folder.run("grade class --no-sandbox", 0);
    let mut results: Value = serde_json::from_str(&folder.read("marks/results.json")).unwrap();
    results["submissions"][0]["score"] = json!(999);
    folder.write("copy/results.json", &results.to_string());
    for writer in ["report copy", "grade class --no-sandbox --out copy"] {
        let err = folder.run(writer, 2).err;
        assert!(err.contains("the marks of ada do not add up"), "{err}");
        assert_eq!(folder.read("copy/results.json"), results.to_string());
    }
}

#[test]
fn a_failure_of_the_grader_is_not_a_zero() {
    let folder = Folder::with(&[("maze.py", RIGHT)]);
    let fail = |format| folder.run(&format!("check --python no-such-python --format {format}"), 2);
    assert!(fail("github").out.starts_with("::error title=The grader failed"));
    assert!(folder.read("summary.md").starts_with("## The grader failed"));
    assert!(fail("junit").out.contains("<error message=\"The grader failed"));
    let gradescope = fail("gradescope").json();
    assert_eq!((gradescope.get("score"), gradescope.get("tests")), (None, None));
    assert_eq!(fail("classroom50").out, "");
}

#[test]
fn classroom50_gets_whole_marks_and_its_own_identity() {
    let folder = Folder::with(&[("maze.py", WRONG)]);
    let exact = folder.run("check --format json", 1).graded()["score"].as_f64().unwrap();
    let mut command = folder.command("check --format classroom50 --min-score 0");
    let result = finish(command.envs(IDENTITY.map(|name| (name, name))).env("REVIEW_URL", ""), 0).json();
    let fields = ["classroom", "assignment", "assignment_type", "owner", "submission", "commit", "release"];
    assert_eq!(fields.map(|field| result[field].as_str().unwrap()), IDENTITY);
    assert_eq!(result["review"], "COMMIT_URL");
    let sum: u64 = result["tests"].as_array().unwrap().iter().map(|test| test["score"].as_u64().unwrap()).sum();
    assert_eq!((&result["score"], &result["max-score"], sum), (&json!(sum), &json!(100), exact.round() as u64));
}

#[test]
fn watching_checks_again_after_a_save() {
    let folder = Folder::with(&[("maze.py", "")]);
    let mut command = folder.command("check maze.py --part A --watch");
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, marks) = mpsc::channel();
    let lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || lines.filter(|line| line.starts_with("Mark")).try_for_each(|line| sender.send(line)));
    let next_mark = || marks.recv_timeout(Duration::from_secs(60)).unwrap_or_default();

    let before = next_mark();
    // As many editors save: the old file goes, and a new one takes its name.
    folder.write("maze.py~", RIGHT);
    fs::remove_file(folder.path("maze.py")).unwrap();
    fs::rename(folder.path("maze.py~"), folder.path("maze.py")).unwrap();
    let after = next_mark();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert!(before.ends_with(" 0 / 20") && after.ends_with(" 20 / 20"), "{before:?} then {after:?}");
}

#[test]
fn the_rubric_in_this_folder_is_the_default_and_its_assignment_is_named() {
    let folder = Folder::with(&[("practice.toml", "extends = 'recursive'")]);
    assert!(folder.run("rubric show", 0).out.contains("Recursive maze"));
    folder.run("init --from shortest-path --seed 1", 0);
    for format in FORMATS {
        let mut command = folder.command(&format!("check model.py --format {format}"));
        let out = finish(command.envs(IDENTITY.map(|name| (name, "x"))), 0).out;
        assert!(out.contains("Shortest path"), "{format}: {out}");
    }
    assert!(folder.read("summary.md").contains("Assignment\\: Shortest path"));
    let named = folder.run("check model.py --rubric prg469", 1).out;
    assert!(named.starts_with("Assignment: PRG469 maze traversal (the built-in rubric prg469)\n"), "{named}");

    for line in ["generate 9 9 --seed 3", "rubric show", "doctor", "fixtures --out set"] {
        assert_eq!(folder.run(line, 0).out, folder.run(&format!("{line} --rubric rubric.toml"), 0).out);
    }
    assert_eq!(folder.run("solve set/A1.txt", 0).out, folder.read("set/A1.expected.txt"));
    folder.run("fixtures --out set --verify", 0);

    folder.write("class/ada.py", &folder.read("model.py"));
    folder.write("adjustments.toml", "[[adjust]]\nstudent = 'ada'\nscore = 7\nreason = 'Agreed'\n");
    assert!(folder.run("grade class --no-sandbox", 0).out.contains("Assignment: Shortest path"));
    let results: Value = serde_json::from_str(&folder.read("marks/results.json")).unwrap();
    let ada = &results["submissions"][0];
    assert_eq!((&ada["raw_score"], &ada["score"]), (&json!(100.0), &json!(7.0)));
}

fn model_in(course: &Path) -> &'static str {
    if course.join("model").is_dir() { "model" } else { "model.py" }
}

#[test]
fn the_model_gets_full_marks_in_the_folder_that_init_made() {
    for name in BUILT_IN {
        let folder = Folder::with(&[]);
        folder.run(&format!("init --from {name} --seed 1"), 0);
        let check = format!("check {} --format json", model_in(folder.0.path()));
        assert_eq!(folder.run(&check, 0).graded()["score"], 100.0, "{name}");
    }
}

#[test]
fn a_service_never_takes_a_rubric_from_the_work() {
    let folder = Folder::with(&[("maze.py", WRONG), ("practice.toml", "parts.traverse.enabled = false")]);
    for format in &FORMATS[2..] {
        assert!(folder.run(&format!("check --format {format}"), 2).err.contains("Name the rubric with --rubric"));
    }
    assert_eq!(folder.run("check --format json", 0).graded()["max"], 40.0);
}

#[cfg(unix)]
#[test]
fn a_rubric_that_nobody_named_runs_no_program_from_its_folder() {
    let folder = Folder::with(&[("cc", "#!/bin/sh\n: >ran\n"), ("solver.c", "int main(void) {}")]);
    fs::set_permissions(folder.path("cc"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    folder.write("rubric.toml", &format!("extends = 'marked-grid'\nbuild.c.compiler = {:?}", folder.path("cc")));
    assert!(folder.run("check", 2).err.contains("a program in this folder"));
    assert!(!folder.path("ran").exists());
}

#[test]
fn check_prints_no_private_seed() {
    let folder = Folder::with(&[("maze.py", WRONG), ("rubric.toml", &format!("seed = {PRIVATE_SEED}"))]);
    for format in FORMATS {
        let mut command = folder.command(&format!("check maze.py --format {format}"));
        let Printed { out, err } = finish(command.envs(IDENTITY.map(|name| (name, "x"))), 1);
        assert!(!(out + &err).contains(PRIVATE_SEED), "{format}");
    }
    folder.write("saved/results.json", &folder.run("check maze.py --format json", 1).out);
    folder.run("report saved", 0);
}

#[test]
fn every_command_has_an_example_and_completes() {
    let folder = Folder::with(&[]);
    let shells = ["bash", "zsh", "fish", "powershell"].map(|shell| folder.run(&format!("completions {shell}"), 0).out);
    let (mut waiting, mut seen) = (vec![String::new()], Vec::new());
    while let Some(command) = waiting.pop() {
        let help = folder.run(&format!("{command} --help"), 0).out;
        let (_, examples) = help.split_once("\nExample").unwrap_or_default();
        assert!(examples.contains(&format!("mazegrade{command}")), "mazegrade{command} --help has no example");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        for name in names.filter(|name| !matches!(*name, "" | "help")) {
            assert!(shells.iter().all(|script| script.contains(name)), "{name} does not complete");
            waiting.push(format!("{command} {name}"));
        }
        seen.push(command);
    }
    assert!(seen.iter().any(|command| command == " kit github"), "{seen:?}");
}

#[test]
fn the_schema_requires_the_fields_that_scripts_rely_on() {
    let schema = Folder::with(&[]).run("schema", 0).json();
    assert_eq!(schema["properties"]["format"]["const"], 1);
    for (object, fields) in [
        (&schema, &["format", "submissions"][..]),
        (&schema["$defs"]["Graded"], &["id", "score", "max", "needs_review", "parts"]),
        (&schema["$defs"]["Part"], &["id", "score", "max"]),
    ] {
        let required = object["required"].as_array().unwrap();
        assert!(fields.iter().all(|field| required.contains(&json!(field))), "{fields:?} in {required:?}");
    }
    assert_eq!(schema["$defs"]["Points"]["type"], "number");
}
