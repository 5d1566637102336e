//! The marking server: its guards, its files and its stopping.

use std::process::Command;

use serde_json::{Value, json};

use crate::desk::{RIGHT, assert_has};
use crate::server::{Server, names};
use crate::staff::{COURSE, SLIPS, STYLE, decide, desk};

#[test]
fn only_its_own_page_on_this_machine_is_answered() {
    let desk = desk(STYLE);
    let server = Server::start(&desk, &format!("{COURSE} --marker ta1"));
    assert!(server.host.starts_with("127.0.0.1:") && server.secret.len() == 32);
    let (status, page) = server.send("GET /SECRET/ HTTP/1.1\nHost: HOST", "");
    assert_eq!(status, 200);
    assert_has(page, "content-security-policy: default-src 'none'; script-src 'self';");

    let post = "POST /SECRET/decide HTTP/1.1\nHost: HOST\nContent-Type: application/json";
    for (head, wanted) in [
        ("GET /class HTTP/1.1\nHost: HOST".into(), 403),
        ("GET / HTTP/1.1\nHost: HOST".into(), 403),
        ("GET /SECRET0/class HTTP/1.1\nHost: HOST".into(), 403),
        ("GET /SECRET/class HTTP/1.1\nHost: example.invalid".into(), 403),
        ("GET /SECRET/class HTTP/1.1\nHost: 127.0.0.1:1".into(), 403),
        ("GET /SECRET/class HTTP/1.1\nHost: HOST\nOrigin: http://example.invalid".into(), 403),
        ("GET /SECRET/assets/..%2Fmod.rs HTTP/1.1\nHost: HOST".into(), 404),
        ("GET /SECRET/students/99 HTTP/1.1\nHost: HOST".into(), 422),
        ("GET /SECRET HTTP/1.1\nHost: HOST".into(), 303),
        (format!("GET /SECRET/class HTTP/1.1\nHost: HOST\nCookie: {}", "a".repeat(70_000)), 431),
        (post.into(), 403),
        (format!("{post}\nOrigin: null"), 403),
        (format!("{post}\nOrigin: http://HOST\nContent-Length: 300000"), 413),
    ] {
        let (status, response) = server.send(&head, "");
        assert_eq!(status, wanted, "{head:.120}");
        assert!(!response.contains("Student One"));
    }
}

#[test]
fn a_fix_is_found_in_the_background_and_its_grant_holds_without_a_search() {
    let (desk, class) = (crate::fixes::desk("costs_at_most = 5\nneeds_grant = true"), "class --rubric rubric.toml");
    let server = Server::searching(&desk, &format!("{class} --marker ta1"));
    let is_found = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        desk.read("out/results.json").contains("queue.pop(0)")
    };
    assert!((0..1200).any(is_found));
    assert_has(server.send("GET /SECRET/students/0 HTTP/1.1\nHost: HOST", "").1, "+ path = queue.pop(0)");
    assert_eq!(server.decide(json!({"do": "grant", "students": [0], "cost": -1})).0, 422);
    for cost in [3, 5] {
        assert_has(
            server.decide(json!({"do": "grant", "students": [0], "cost": cost})).1,
            &format!("\"score\":{}", 100 - cost),
        );
    }
    assert_has(desk.read("adjustments/ta1.toml"), "with = \"path = queue.pop(0)\"");
    drop(server);
    assert_eq!(desk.grade(&format!("{class} --fixes")).summary(), "stack=95");
    assert_eq!(desk.grade(class).summary(), "stack=95");
}

#[test]
fn an_edit_is_tried_saved_offered_to_others_and_undone() {
    let desk = crate::edits::desk();
    desk.write("class/worse.py", desk.read("class/one.py").replace("while queue", "while qeue and 0"));
    let server = Server::start(&desk, "class --rubric rubric.toml --marker ta1");
    let (code, untouched) = (server.get("students/0/code"), desk.read("adjustments/ta1.toml"));
    assert_eq!(code["outcome"]["renaming"], json!({"qeue": "queue"}));
    let edit = json!({"do": "edit", "student": 0, "texts": [[0, crate::fixes::RIGHT]], "was": code["version"], "cost": 20, "reason": "r"});
    assert_has(server.post("trial", json!({"decision": edit})).1, "\"score\":80");
    assert_eq!(desk.read("adjustments/ta1.toml"), untouched);
    assert_eq!((server.decide(edit.clone()).0, server.decide(edit).0), (200, 409));
    assert!(server.post("students/0/helped", json!({})).1.ends_with("[1]"));
    assert_eq!(server.decide(json!({"do": "share_edit", "from": 0, "students": [1]})).0, 200);
    assert_has(desk.grade("class --rubric rubric.toml").summary(), "one=80 two=80");
    for decision in [1, 0] {
        assert_eq!(server.decide(json!({"do": "undo", "decision": decision})).0, 200);
    }
    assert_eq!(desk.read("adjustments/ta1.toml"), untouched);
}

#[test]
fn a_review_clears_only_the_flags_that_it_names() {
    let desk = crate::fixes::desk("");
    decide(&desk, "ta1", &["adjust; student = 'stack'; reviewed = true; flags = []; reason = 'r'"]);
    assert_has(&desk.grade("class --rubric rubric.toml --fixes").of("stack")["review"], "One line from right");
}

#[test]
fn a_reworded_comment_can_be_put_back_typed_afresh_and_deleted() {
    let desk = desk("");
    let [first, second] = ["ta1", "ta2"].map(|marker| Server::start(&desk, &format!("{COURSE} --marker {marker}")));
    let (old, new) = (json!({"comment": "Old"}), json!({"comment": "New"}));
    let said = || {
        let marks = desk.grade(COURSE);
        ["one", "two"].map(|id| marks.of(id)["comments"][0]["text"].as_str().unwrap_or("").to_string())
    };
    for (server, decision, wanted) in [
        (&first, json!({"do": "comment", "student": 0, "wording": old}), ["Old", ""]),
        (&second, json!({"do": "reword", "was": old, "wording": new}), ["New", ""]),
        (&second, json!({"do": "comment", "student": 1, "wording": old}), ["New", "Old"]),
        (&first, json!({"do": "reword", "was": new, "wording": old}), ["Old", "Old"]),
        (&first, json!({"do": "reword", "was": old, "wording": new}), ["New", "New"]),
        (&first, json!({"do": "unbank", "wording": new}), ["New", "New"]),
    ] {
        assert_eq!(server.decide(decision.clone()).0, 200, "{decision}");
        assert_eq!(said(), wanted, "{decision}");
    }
    assert_eq!([&first, &second].map(|server| server.get("class")["bank"].as_array().unwrap().len()), [0, 1]);
}

#[test]
fn a_decision_that_grade_would_refuse_is_not_written() {
    let desk = desk(STYLE);
    let server = Server::start(&desk, &format!("{COURSE} --marker ta1"));
    let empty = desk.read("adjustments/ta1.toml");
    let comment =
        |text: &str, at: Value| json!({"do": "comment", "student": 0, "wording": {"comment": text}, "at": at});
    for (decision, cause) in [
        (names(0, "11", None), "a score of 11 is above the maximum of 10"),
        (names(0, "NaN", None), "is not a mark"),
        (names(9, "1", None), "there is no such student"),
        (json!({"do": "waive", "code": "nothing", "reason": "r"}), "there is no mistake"),
        (comment(" ", Value::Null), "is empty"),
        (comment("c", json!({"file": 0, "line": 900, "last_line": 900})), "there is no such line"),
    ] {
        let (status, response) = server.decide(decision);
        assert_eq!(status, 422, "{response}");
        assert_has(response, cause);
    }
    let waiver = json!({"do": "waive", "code": "coordinates", "reason": "r"});
    assert_eq!(server.post("decide", json!({"decision": waiver, "previewed": "another"})).0, 409);
    assert_eq!(desk.read("adjustments/ta1.toml"), empty);
}

#[test]
fn one_student_is_taken_out_of_a_table_that_names_several() {
    let desk = desk(STYLE);
    decide(
        &desk,
        "ta1",
        &["adjust; students = ['one', 'two']  # both tidy; part = 'D'; criterion = 'names'; score = 8"],
    );
    let server = Server::start(&desk, &format!("{COURSE} --marker TA1"));
    assert_eq!(server.decide(names(1, "6", Some("8"))).0, 200);
    assert_has(desk.read("adjustments/ta1.toml"), "students = [\"one\"] # both tidy");
    assert_eq!(desk.grade(COURSE).summary(), "one=96.5 two=99 zero=0");
    assert_eq!(server.decide(json!({"do": "undo", "decision": 0})).0, 200);
    assert_eq!(desk.grade(COURSE).summary(), "one=96.5 two=101 zero=0");
}

/// A server that has just started has settled everyone, and one that runs settles only those whom it must.
#[test]
fn a_decision_reaches_everyone_whom_it_moves() {
    let (wording, other) = (json!({"comment": "Long", "change": -1}), json!({"comment": "Too long", "change": -2}));
    // In order: mate, one, stray, two, twin, zero. `mate` is in a group with `one`, and `twin` has `two`'s work.
    let decisions = [
        names(1, "8", None),
        names(1, "6", Some("8")),
        json!({"do": "comment", "student": 3, "wording": wording}),
        json!({"do": "comment", "student": 0, "wording": wording}),
        json!({"do": "reword", "was": wording, "wording": other}),
        json!({"do": "waive", "code": "report-format", "students": [4], "reason": "r"}),
        json!({"do": "waive", "code": "coordinates", "reason": "r"}),
        json!({"do": "set", "student": 2, "question": "roster_id", "answer": "zero", "reason": "r"}),
        json!({"do": "undo", "decision": 6}),
    ];
    for is_published in [false, true] {
        let desk = desk(STYLE);
        desk.write("class/mate.py", RIGHT).write("class/stray.py", RIGHT).write("class/twin.py", SLIPS);
        desk.write("roster.csv", "id,group\none,a\nmate,a\ntwo,\ntwin,\nzero,\n");
        if is_published {
            decide(
                &desk,
                "ta2",
                &["adjust; students = ['one', 'stray', 'two', 'twin', 'zero']; part = 'D'; score = 1"],
            );
            desk.grade(COURSE);
            desk.succeed("publish out");
            decide(&desk, "ta2", &[]);
            desk.write("rubric.toml", desk.read("rubric.toml").replace("header = 5", "header = 5, more = 1"));
        }
        let start = || Server::start(&desk, &format!("{COURSE} --marker ta1"));
        let server = start();
        let mut before = server.screens();
        for decision in &decisions {
            let (status, response) = server.decide(decision.clone());
            assert_eq!(status, 200, "{decision}: {response}");
            let after = server.screens();
            assert_ne!(after, before, "{decision}");
            assert_eq!(after, start().screens(), "{decision}");
            before = after;
        }
    }
}

#[test]
fn pages_keep_up_though_only_those_that_differ_are_drawn() {
    let desk = desk(STYLE);
    let server = Server::start(&desk, &format!("{COURSE} --marker ta1"));
    let comment = |student: usize, words: &str| {
        assert_eq!(server.decide(json!({"do": "comment", "student": student, "wording": {"comment": words}})).0, 200);
        // It waits until the results hold the decision.
        desk.run("export out --to canvas");
    };
    comment(0, "First remark");
    comment(1, "Second remark");
    assert_has(desk.read("out/students/two.html"), "Second remark");
    assert_has(desk.read("out/feedback/two.txt"), "Second remark");

    // Another run draws a page from a decision that is gone again before the server sees it.
    decide(&desk, "ta2", &["adjust; student = 'one'; comment = 'Withdrawn'"]);
    desk.grade(COURSE);
    assert_has(desk.read("out/students/one.html"), "Withdrawn");
    decide(&desk, "ta2", &[]);
    comment(1, "Third remark");
    let page = desk.read("out/students/one.html");
    assert!(page.contains("First remark") && !page.contains("Withdrawn"));
}

#[test]
fn wherever_a_marker_s_file_goes_a_plain_grade_reads_it() {
    let desk = desk("");
    let bonus = json!({"do": "change", "student": 1, "change": 2, "reason": "r"});
    for (options, file) in [
        ("--adjustments all.toml", "all.toml"),
        ("--adjustments team", "team/ta1.toml"),
        ("", "adjustments/ta1.toml"),
        ("--rubric prg469", "out/adjustments/ta1.toml"),
    ] {
        assert_eq!(Server::start(&desk, &format!("class {options} --marker ta1")).decide(bonus.clone()).0, 200);
        assert_has(desk.read(file), "change = 2");
        assert_has(desk.grade(&format!("class {options}")).summary(), "two=95");
    }
    let error = desk.refuse("review class --adjustments all.toml --adjustments team/ta1.toml --marker ta2 --no-open");
    assert_has(error, "none of the --adjustments is ta2's");
    assert_has(desk.refuse("review class --marker ../ta1 --no-open"), "a name is up to");
}

#[test]
fn results_that_lack_a_decision_are_neither_published_nor_written_over_newer_ones() {
    let desk = desk(STYLE);
    let server = Server::start(&desk, &format!("{COURSE} --marker ta1"));
    desk.write("class/away.py", "").grade(COURSE);
    let newer = desk.read("out/results.json");
    assert_eq!(server.decide(names(0, "8", None)).0, 200);
    assert_has(desk.refuse("publish out"), "lack decisions that `review` saved");
    assert_has(server.send("GET /SECRET/class HTTP/1.1\nHost: HOST", "").1, "graded afresh since this review began");
    assert_eq!(desk.read("out/results.json"), newer);
    drop(server);
    assert_has(desk.refuse("export out --to canvas"), "lack decisions");
    assert_has(desk.grade(COURSE).summary(), "one=96.5");
    desk.succeed("publish out");
}

/// A limit on the size of a file makes a write fail halfway, as a full disk does.
#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_halfway_is_told_and_loses_nothing() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let desk = desk(STYLE);
    let mut command = Command::new("sh");
    let script = format!("exec \"$0\" review {COURSE} --out out --marker ta1 --no-open --no-fixes");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_mazegrade")]);
    let server = Server::of(&desk, command);
    let limit = |current| {
        prlimit(Some(Pid::from_child(&server.process)), Resource::Fsize, Rlimit { current, maximum: None }).unwrap()
    };
    let before = desk.read("adjustments/ta1.toml");
    limit(Some(before.len() as u64 + 10));
    let (status, response) = server.decide(names(0, "8", None));
    assert_eq!(status, 500);
    assert_has(response, "ta1.toml: File too large");
    assert_eq!(desk.read("adjustments/ta1.toml"), before);
    assert_eq!(std::fs::read_dir(desk.path("adjustments")).unwrap().count(), 1);
    limit(None);
    assert_eq!(server.decide(names(0, "8", None)).0, 200);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_private_file_and_never_the_secret() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let desk = desk("");
    desk.write("bin/xdg-open", "#!/bin/sh\necho \"$@\" >given.new && mv given.new given\n");
    fs::set_permissions(desk.path("bin/xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(desk.path("tmp")).unwrap();
    let open = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazegrade"));
        command.args(format!("review {COURSE} --out out --marker ta1 --no-fixes").split_whitespace());
        command.env("PATH", format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap()));
        command.env("TMPDIR", desk.path("tmp"));
        let server = Server::of(&desk, command);
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
        while !desk.path("given").exists() {
            assert!(std::time::Instant::now() < deadline, "no browser was opened");
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let given = desk.read("given").trim().to_string();
        fs::remove_file(desk.path("given")).unwrap();
        (server, given)
    };
    let (server, given) = open();
    assert!(!given.contains(&server.secret), "{given}");
    assert_eq!(fs::metadata(&given).unwrap().permissions().mode() & 0o077, 0);
    assert_has(fs::read_to_string(&given).unwrap(), &format!("0; url=http://{}/{}/", server.host, server.secret));

    // The next server clears up after one that was killed, and after itself.
    drop(server);
    let half_written = ["adjustments/.mazegrade-partial-a", "out/students/.mazegrade-partial-b"];
    for name in half_written {
        desk.write(name, "Half");
    }
    let (mut server, _) = open();
    kill_process(Pid::from_child(&server.process), Signal::INT).unwrap();
    assert!(server.process.wait().unwrap().success());
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
    assert!(!half_written.iter().any(|name| desk.path(name).exists()));
}
