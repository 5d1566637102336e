use super::*;
use crate::rubric::code::{Code, Role};
use crate::rubric::{StaffFile, built_in};
use crate::types::Part;

fn rubric(rules: &str) -> Rubric {
    toml::from_str(&format!("{}\n{rules}", built_in::text("shortest-path", built_in::RUBRIC_FILE).unwrap())).unwrap()
}

/// `text` is one file, or several that each begin with `==== PATH`. PART A is `solve`, and earned 100.
fn marked(rubric: &Rubric, path: &str, text: &str) -> Marking {
    let whole = format!("{path}\n{text}");
    let file = |(path, text): (&str, &str)| File { path: path.into(), bytes: text.into() };
    let files: Vec<File> = whole.split("==== ").filter_map(|piece| piece.split_once('\n')).map(file).collect();
    let compiled = files.iter().map(|file| file.path.clone()).filter(|other| other == path || !other.ends_with(".py"));
    let root = if text.contains("solve") { Root::Function { name: "solve".into(), at: None } } else { Root::Program };
    let full = Points::try_from(100.0).unwrap();
    let mut marking =
        Marking { parts: vec![Part { id: "A".into(), score: full, ..Part::default() }], ..Marking::default() };
    apply(
        &mut marking,
        rubric,
        Trust::Student,
        &files,
        &[Subject { part: "A".into(), files: compiled.collect(), root }],
    );
    marking
}

#[test]
fn each_sample_gets_its_verdict() {
    let all: toml::Value = toml::from_str(&std::fs::read_to_string("tests/snippets/rules.toml").unwrap()).unwrap();
    let mut wrong = Vec::new();
    for check in all["check"].as_array().unwrap() {
        let rule = check["rule"].as_str().unwrap();
        let rubric = rubric(&format!("[[rule]]\ncost = 5\n{rule}"));
        for sample in check["sample"].as_array().unwrap() {
            let [extension, text, verdict] = ["extension", "text", "verdict"].map(|key| sample[key].as_str().unwrap());
            let marking = marked(&rubric, &format!("Main.{extension}"), text);
            let got = match &marking.findings[..] {
                [] if marking.flags.is_empty() => "kept".into(),
                [] => "flagged".into(),
                [only] => only.location.as_ref().unwrap().line.to_string(),
                _ => panic!("a rule is one finding: {text}"),
            };
            assert_eq!(marking.parts[0].score.as_f64(), if marking.findings.is_empty() { 100.0 } else { 95.0 });
            if got != verdict {
                wrong.push(format!("{rule}\n{text}\n-> {got}, not {verdict} {:?}", marking.flags));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn the_staffs_files_are_not_the_students() {
    let given = "import sys\nwhile a: pass\n";
    let verdict = |role: Role, copy: &str| {
        let mut rubric = rubric("[[rule]]\nforbid = 'while'\ncost = 5\n[[rule]]\nonly_imports = []\ncost = 5");
        rubric.programs.code.push(Code {
            role,
            file: StaffFile { name: "util.py".into(), text: given.into() },
            path: None,
        });
        let marking = marked(&rubric, "main.py", &format!("import util\n{copy}"));
        (marking.findings.len(), marking.flags.len())
    };
    let changed = format!("util.spin()\n==== util.py\n{given}def spin():\n  while b: pass\n");
    assert_eq!(verdict(Role::Supplies, ""), (0, 0));
    assert_eq!(
        verdict(Role::Supplies, &format!("==== util.py\n{given}import os\ndef spin():\n  while b: pass")),
        (0, 0)
    );
    assert_eq!(verdict(Role::Supplies, &changed), (0, 1));
    assert_eq!(verdict(Role::Replaces, &changed), (0, 0));
}

#[test]
fn a_mark_stops_at_zero_and_the_losses_add_up() {
    let rubric = rubric("[[rule]]\nforbid = 'for'\ncost = 70\n[[rule]]\nforbid = 'while'\ncost = 70");
    let marking = marked(&rubric, "main.py", "for a in b:\n  while c: pass");
    let lost: Vec<f64> = marking.findings.iter().map(|finding| finding.lost.as_f64()).collect();
    assert_eq!((marking.parts[0].score, lost), (Points::ZERO, vec![70.0, 30.0]));
    assert_eq!(marking.parts[0].criteria[0].score.as_f64(), -100.0);
    assert!(marking.findings[1].message.contains("costs 70"));
}

#[test]
fn a_long_chain_of_calls_needs_no_stack() {
    let chain: String = (0..5000).map(|step| format!("def f{step}(): f{}()\n", (step + 1) % 5000)).collect();
    let marking = marked(&rubric("[[rule]]\nforbid = 'recursion'\ncost = 1"), "main.py", &chain);
    assert_eq!(marking.findings[0].message, "f0 calls itself, by way of 4999 other functions.");
}
