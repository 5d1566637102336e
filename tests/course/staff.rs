//! Marking by people: hand marks, changes, comments, waivers and markers' files.

use crate::desk::{Desk, LATE_RUBRIC, RIGHT, STARTER, assert_has};

pub const COURSE: &str = "class --rubric rubric.toml --roster roster.csv";
pub const STYLE: &str =
    "\n[parts.style]\nid = 'D'\ntitle = 'Style'\nby_hand = true\nmarks = { names = 10, header = 5 }\n";
/// Loses 6 for `coordinates` and 1 for `report-format`, both in PART C.
pub const SLIPS: &str = include_str!("../samples/prg469/slip_reports_start.py");

/// `one` is right and a day late, `two` earns 93 and `zero` nothing, and `away` handed nothing in.
pub fn desk(more_rubric: &str) -> Desk {
    let desk = Desk::new();
    desk.write("class/one.py", RIGHT).write("class/two.py", SLIPS).write("class/zero.py", STARTER);
    desk.write("rubric.toml", LATE_RUBRIC.to_string() + more_rubric).write(
        "roster.csv",
        "id,name,submitted\none,Student One,2026-03-10 09:00\ntwo,Student Two,2026-03-09 09:00\n\
         zero,Student Zero,2026-03-09 09:00\naway,Student Away,\n",
    );
    desk
}

/// Each table is its kind and then its lines, parted by "; ".
pub fn decide(desk: &Desk, marker: &str, tables: &[&str]) {
    let table = |table: &&str| format!("[[{}\n", table.replacen("; ", "]]\n", 1).replace("; ", "\n"));
    desk.write(&format!("adjustments/{marker}.toml"), tables.iter().map(table).collect::<String>());
}

#[test]
fn a_student_is_unfinished_until_each_criterion_has_a_score() {
    let desk = desk(STYLE);
    let names = "adjust; students = ['one', 'two']; part = 'D'; criterion = 'names'; score = 8; by = 'ta1'";
    decide(&desk, "ta1", &[names]);
    let marks = desk.grade(COURSE);
    assert!(marks.submissions().all(|it| it["unfinished"] == true && it["max"] == 115.0));
    assert_has(desk.read("out/students/one.html"), "not marked yet");
    assert_has(desk.read("out/feedback/one.txt"), "Mark so far: 96.5 / 115");

    decide(&desk, "ta2", &["adjust; student = 'one'; part = 'd'; criterion = 'Header'; score = 4.5; by = 'ta2'"]);
    let marks = desk.grade(COURSE);
    let one = marks.of("one");
    // A day costs a tenth of 115.
    assert_eq!([&one["parts"][3]["score"], &one["raw_score"], &one["score"]], [12.5, 112.5, 101.0]);
    assert!(one["unfinished"].is_null() && marks.of("two")["unfinished"] == true);
    assert_has(&marks.said, "96.5 -> 101: PART D header marked 4.5 by ta2");
    assert_has(&marks.said, "3 already marked");

    decide(
        &desk,
        "ta3",
        &["adjust; student = 'two'; part = 'D'; score = 15", "adjust; student = 'zero'; score = 1; reason = 'r'"],
    );
    assert!(desk.grade(COURSE).submissions().all(|it| it["unfinished"].is_null()));
}

#[test]
fn check_and_the_digest_leave_a_hand_part_out() {
    let (plain, desk) = (desk(""), desk(STYLE));
    assert_eq!(plain.grade(COURSE).json["run"]["rubric"], desk.grade(COURSE).json["run"]["rubric"]);
    assert_has(desk.succeed("check class/one.py --rubric rubric.toml").stdout, "100 / 100");
    assert_has(desk.succeed("rubric show rubric.toml --markdown").stdout, "out of 115");
    desk.write("shown.toml", desk.succeed("rubric show rubric.toml").stdout);
    let criteria = &desk.grade("class --rubric shown.toml").json["submissions"][0]["parts"][3]["criteria"];
    assert_eq!([&criteria[0]["id"], &criteria[1]["id"]], ["names", "header"]);
}

#[test]
fn a_bad_hand_part_is_an_error_with_its_key() {
    for (from, to, cause) in [
        ("'D'", "'c'", "parts.style.id: another part has this id"),
        ("= 10", "= -1", "parts.style.marks.names: marks cannot be negative"),
        ("{ names = 10, header = 5 }", "{}", "1 to 30 criteria"),
        ("true", "'yes'", "parts.style.by_hand: expected true or false"),
        ("true", "true\nfunction = 'f'", "has a function to run"),
    ] {
        assert_has(desk(&STYLE.replace(from, to)).refuse("rubric show rubric.toml"), cause);
    }
}

#[test]
fn changes_come_before_lateness_and_stop_at_zero() {
    let desk = desk("percent_of = 'earned'\n");
    decide(
        &desk,
        "ta1",
        &[
            "adjust; students = ['one', 'zero']; change = -5; reason = 'No header'; by = 'ta1'",
            "adjust; student = 'two'; change = 10; reason = 'Animated'",
            "adjust; student = 'zero'; change = 2; reason = 'Came to the lab'",
        ],
    );
    decide(&desk, "ta2", &["adjust; student = 'one'; change = -5; reason = 'No header'"]);
    let marks = desk.grade(COURSE);
    assert_eq!(marks.summary(), "one=85.5 two=103 zero=0");
    assert_eq!(marks.of("one")["adjustments"][0]["by"], "ta1");
    assert_has(&marks.said, "ta1.toml, line 1 for one, and counts once");
}

#[test]
fn comments_reach_the_student_and_staff_notes_do_not() {
    let desk = desk("");
    desk.write("class/zero.py", "");
    decide(
        &desk,
        "ta1",
        &[
            "adjust; student = 'two'; comment = 'Say <b>why</b>.'; line = 3; change = -1; by = 'marker-one'",
            "adjust; student = 'two'; comment = 'Tidy.'; file = 'two.py'; line = 900",
            "adjust; student = 'zero'; reviewed = true; reason = 'Asked the registrar'",
        ],
    );
    let marks = desk.grade(COURSE);
    assert_eq!(marks.summary(), "one=90 two=92 zero=0");
    assert_has(&marks.said, "has no line 900 in two.py");
    let page = desk.read("out/students/two.html");
    assert!(page.contains("Say &#60;b&#62;why") && page.contains("Tidy.") && !page.contains("marker-one"));
    assert_has(desk.read("out/feedback/two.txt"), "two.py, line 3: Say <b>why</b>.");
    let reviewed = &marks.of("zero")["reviewed"][0];
    assert_eq!(reviewed["reason"], "Asked the registrar");
    assert_has(&reviewed["flags"], "There is no code");
    assert!(
        desk.read("out/index.html").contains("registrar") && !desk.read("out/students/zero.html").contains("registrar")
    );

    let reworded = "bank; comment = 'Explain this.'; change = -2; was = { comment = 'Say <b>why</b>.', change = -1 }";
    decide(&desk, "ta2", &[reworded]);
    let marks = desk.grade(COURSE);
    assert_eq!(
        (&marks.of("two")["comments"][1]["text"], &marks.of("two")["score"]),
        (&"Explain this.".into(), &91.0.into())
    );
    decide(&desk, "ta3", &[&reworded.replace("-2", "-3")]);
    for command in ["export out --to canvas", &format!("grade {COURSE} --out out")] {
        assert_has(desk.refuse(command), "ta3.toml, line 1 reword one comment differently");
    }
}

#[test]
fn a_waiver_gives_back_what_the_finding_cost_and_no_more() {
    let desk = desk("");
    let waiver = "waive; mistake = 'coordinates'; reason = 'Unclear'";
    decide(&desk, "ta1", &[waiver, waiver]);
    let marks = desk.grade(COURSE);
    assert_eq!(marks.summary(), "one=90 two=99 zero=0");
    assert_eq!([&marks.of("two")["max"], &marks.of("two")["parts"][2]["adjusted"]], [100.0, 59.0]);
    assert_has(desk.read("out/students/two.html"), "waived");

    // The override has given the same marks back already.
    decide(&desk, "ta2", &["adjust; student = 'two'; part = 'C'; score = 60; reason = 'Fine'"]);
    assert_has(desk.grade(COURSE).summary(), "two=100 ");
    decide(&desk, "ta2", &[]);
    decide(&desk, "ta1", &[&format!("{waiver}; students = ['one']"), &format!("{waiver}; part = 'A'")]);
    assert_has(desk.grade(COURSE).summary(), "two=93 ");
}

#[test]
fn no_waiver_lowers_a_mark_and_all_together_restore_every_one() {
    let desk = Desk::new();
    let class = format!("{}/fixtures/class --adjustments waivers.toml", env!("CARGO_MANIFEST_DIR"));
    let before = desk.write("waivers.toml", "").grade(&class);
    let findings = |graded: &serde_json::Value| graded["findings"].as_array().unwrap().clone();
    let codes: std::collections::BTreeSet<String> =
        before.submissions().flat_map(findings).map(|it| it["code"].to_string()).collect();
    let waiver = |code: &String| format!("[[waive]]\nmistake = {code}\nreason = 'r'\n");
    assert!(codes.len() > 5);
    for code in &codes {
        let after = desk.write("waivers.toml", waiver(code)).grade(&class);
        for (old, new) in before.submissions().zip(after.submissions()) {
            let cost = findings(old).into_iter().filter(|it| it["code"].as_str() == Some(code.trim_matches('"')));
            let wanted = old["score"].as_f64().unwrap() + cost.map(|it| it["lost"].as_f64().unwrap()).sum::<f64>();
            assert!((new["score"].as_f64().unwrap() - wanted).abs() < 1e-6, "{code} for {}", old["id"]);
        }
    }
    let all = desk.write("waivers.toml", codes.iter().map(waiver).collect::<String>()).grade(&class);
    assert!(all.submissions().all(|graded| graded["score"] == 100.0), "{}", all.summary());
}

#[test]
fn two_markers_who_disagree_are_both_named_and_nothing_is_written() {
    let desk = desk(STYLE);
    let names = |score: u8| format!("adjust; student = 'two'; part = 'D'; criterion = 'names'; score = {score}");
    decide(&desk, "ta1", &[&names(8)]);
    decide(&desk, "ta2", &[&names(8)]);
    assert_has(desk.grade(COURSE).summary(), "two=101");
    let results = desk.read("out/results.json");
    decide(&desk, "ta2", &[&names(6)]);
    let error = desk.refuse(&format!("grade {COURSE} --out out"));
    ["ta1.toml, line 1", "ta2.toml, line 1", "6 here, and 8 there"].iter().for_each(|words| assert_has(&error, words));
    assert_eq!(desk.read("out/results.json"), results);

    decide(&desk, "ta2", &[&(names(6) + "; overrules = 'ta1'")]);
    assert_has(desk.grade(COURSE).summary(), "two=99");
    let marks =
        desk.grade(&format!("{COURSE} --adjustments adjustments/ta1.toml --adjustments ./adjustments/ta1.toml"));
    assert_has(marks.summary(), "two=101");
    assert_has(&marks.said, "leaves out these markers' files: adjustments/ta2.toml");
}

#[test]
fn a_bad_decision_names_its_entry() {
    let desk = desk(STYLE);
    for (table, cause) in [
        (
            "adjust; student = 'one'; part = 'D'; criterion = 'names'; score = 11",
            "a score of 11 is above the maximum of 10",
        ),
        ("adjust; student = 'one'; part = 'A'; score = 1", "this needs a `reason`"),
        ("adjust; student = 'one'; change = 1", "this needs a `reason`"),
        ("adjust; students = ['one', 'tow']; change = 1; reason = 'r'", "there is no student \"tow\""),
        ("adjust; students = []; comment = 'c'", "`students` is empty"),
        ("adjust; comment = 'c'", "this needs a `student`"),
        ("adjust; student = 'one'; comment = 'c'; line = 0", "lines are counted from 1"),
        ("adjust; student = 'one'; comment = ' '", "the `comment` is empty"),
        (
            "waive; mistake = 'report-fromat'; reason = 'r'",
            "there is no mistake \"report-fromat\" (the nearest is \"report-format\")",
        ),
        ("waive; mistake = 'crash'; part = 'Z'; reason = 'r'", "there is no part Z"),
    ] {
        decide(&desk, "ta1", &[table]);
        assert_has(desk.refuse(&format!("grade {COURSE} --out out")), &format!("ta1.toml, line 1: {cause}"));
    }
}
