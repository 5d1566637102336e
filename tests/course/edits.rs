//! A marker's edit: the work is marked again with it, and it is a decision like any other.

use regex::Regex;

use crate::desk::{Desk, assert_has};
use crate::fixes::{CLASS, RIGHT, with};
use crate::staff::decide;

const MEND: &str = "replace = 'qeue'; with = 'queue'; change = -2; reason = 'A misspelt name'";

/// `one` and `two` crash on a misspelt name, and so earn next to nothing.
pub fn desk() -> Desk {
    let desk = Desk::new();
    let misspelt = with("queue.pop(0)", "qeue.pop(0)");
    desk.write("rubric.toml", "format = 1\nextends = 'shortest-path'\n");
    desk.write("class/one.py", &misspelt).write("class/two.py", format!("# Mine\n{misspelt}"));
    desk
}

#[test]
fn edited_work_is_marked_again_and_what_was_handed_in_stays() {
    let desk = desk();
    let (before, handed_in) = (desk.grade(CLASS), desk.read("class/one.py"));
    decide(&desk, "ta1", &[&format!("adjust; students = ['one', 'two']; {MEND}")]);
    let marks = desk.grade(CLASS);
    assert_eq!(marks.summary(), "one=98 two=98");
    assert_has(&marks.said, "a marker's edit was made");
    assert_eq!(marks.of("one")["edited"]["unedited"], before.of("one")["score"]);
    assert_eq!(marks.of("one")["sources"], before.of("one")["sources"]);
    assert_eq!(desk.read("class/one.py"), handed_in);
    assert_has(desk.read("out/students/one.html"), "+ path = queue.pop(0)");
    assert_has(desk.read("out/feedback/two.txt"), "two.py, line 7:");

    decide(&desk, "ta1", &[]);
    assert_eq!(desk.grade(CLASS).json, before.json);
}

#[test]
fn a_finding_in_edited_work_names_the_line_that_was_handed_in() {
    let desk = desk();
    let longer = r#"adjust; student = 'one'; replace = 'seen = {start}'; with = "seen = set()\n    seen.add(start)""#;
    decide(&desk, "ta1", &[&format!("{longer}; line = 3; file = 'ONE.py'; reason = 'r'")]);
    assert_eq!(desk.grade(CLASS).of("one")["findings"][0]["location"]["line"], 6);
}

#[test]
fn an_edit_that_cannot_be_made_is_an_error_that_names_it() {
    let desk = desk();
    for (fields, cause) in [
        ("replace = 'nowhere'; with = 'x'", "the work that one handed in has no \"nowhere\""),
        ("replace = 'qeue'; with = 'queue'; line = 2", "has no \"qeue\" on line 2"),
        ("replace = 'qeue'; with = 'queue'; file = 'other.py'", "in other.py"),
        ("replace = 'qeue'", "needs both `replace` and `with`"),
        ("replace = ''; with = 'x'", "`replace` is empty"),
        ("replace = 'qeue'; with = 'queue'; score = 1", "an edit takes no `score`"),
        (&format!("replace = ' '; with = '{}'", "x".repeat(20_000)), "at most 1 MiB"),
    ] {
        decide(&desk, "ta1", &[&format!("adjust; student = 'one'; {fields}; reason = 'r'")]);
        let error = desk.refuse(&format!("grade {CLASS} --out out"));
        assert_has(&error, "ta1.toml, line 1");
        assert_has(&error, cause);
    }
}

#[test]
fn two_markers_edits_count_once_or_disagree() {
    let desk = desk();
    let mend = format!("adjust; student = 'one'; {MEND}");
    decide(&desk, "ta1", &[&mend]);
    decide(&desk, "ta2", &[&mend]);
    assert_eq!(desk.grade(CLASS).of("one")["score"], 98.0);
    decide(&desk, "ta2", &[&mend.replace("-2", "-5")]);
    assert_has(desk.refuse(&format!("grade {CLASS} --out out")), "they disagree");
    decide(&desk, "ta2", &[&mend.replace("'qeue'", "'qeue.'")]);
    assert_has(desk.refuse(&format!("grade {CLASS} --out out")), "edits the same text");
    decide(&desk, "ta2", &[&(mend.replace("-2", "-5") + "; overrules = 'ta1'")]);
    assert_eq!(desk.grade(CLASS).of("one")["score"], 95.0);
}

#[test]
fn new_work_that_an_edit_does_not_fit_is_flagged_and_marked_without_it() {
    let desk = desk();
    decide(&desk, "ta1", &[&format!("adjust; students = ['one', 'two']; {MEND}")]);
    desk.grade(CLASS);
    desk.write("class/one.py", RIGHT);
    for _ in 0..2 {
        let marks = desk.grade(CLASS);
        assert_eq!(marks.summary(), "one=100! two=98");
        assert_has(&marks.of("one")["review"], "The edit no longer fits");
    }
}

#[test]
fn an_edit_reaches_teammates_and_published_marks_keep_it() {
    let desk = desk();
    desk.write("roster.csv", "id,group\none,a\nmate,a\ntwo,\n");
    let course = format!("{CLASS} --roster roster.csv");
    decide(&desk, "ta1", &[&format!("adjust; student = 'one'; {MEND}")]);
    assert_has(desk.grade(&course).summary(), "mate=98 one=98");
    desk.succeed("publish out");

    desk.write("rubric.toml", desk.read("rubric.toml") + "[[rule]]\nforbid = 'while'\ncost = 10\n");
    decide(&desk, "ta2", &[&format!("adjust; student = 'two'; {MEND}")]);
    let marks = desk.grade(&course);
    assert_eq!(marks.summary(), "mate=98 one=98 two=88");
    assert_eq!(marks.of("one")["would_be"], 88.0);
}

#[test]
fn the_class_page_counts_what_the_students_pages_say() {
    let desk = desk();
    let no_way_up = with("(r - 1, c), ", "").replace("return None", "return None if seen else []");
    desk.write("class/stack.py", with("pop(0)", "pop()")).write("class/right.py", RIGHT);
    desk.write("class/three.py", desk.read("class/one.py").replace("seen.add", "sen.add"));
    desk.write("class/down.py", &no_way_up).write("class/waived.py", desk.read("class/three.py"));
    let waiver = "waive; student = 'waived'; mistake = 'crash'; reason = 'r'";
    decide(&desk, "ta1", &[&format!("adjust; student = 'one'; {MEND}"), waiver]);
    let marks = desk.grade(&format!("{CLASS} --fixes"));
    assert!(marks.of("stack")["fix"].is_object());

    let cause = Regex::new(r"(?s)Main cause.*?<b>(.*?)</b>").unwrap();
    let page_of = |id: &str| desk.read(&format!("out/students/{id}.html"));
    let pages: Vec<String> = marks.submissions().map(|graded| page_of(graded["id"].as_str().unwrap())).collect();
    let causes: Vec<String> = pages.iter().filter_map(|page| Some(cause.captures(page)?[1].to_string())).collect();
    let row =
        r#"(?s)<b>([^<]*)</b> <code class="soft">([\w-]+)</code>.*?<b>(\d+)</b>.*?soft">(\d+)<.*?number">([^<]*)<"#;
    let (index, mut counted) = (desk.read("out/index.html"), 0);
    for (_, [title, code, main, also, mean]) in Regex::new(row).unwrap().captures_iter(&index).map(|row| row.extract())
    {
        let [main, also] = [main, also].map(|count| count.parse::<usize>().unwrap());
        assert_eq!(causes.iter().filter(|cause| *cause == title).count(), main, "{title}");
        assert_eq!(pages.iter().filter(|page| page.contains(&format!("data-code=\"{code}\""))).count(), main + also);
        let findings = marks.submissions().flat_map(|graded| graded["findings"].as_array().unwrap());
        let charged = findings.filter(|finding| finding["code"] == code && finding["waived"].is_null());
        let lost: f64 = charged.map(|finding| finding["lost"].as_f64().unwrap()).sum();
        assert!((mean.parse().unwrap_or(0.0) - lost / (main + also) as f64).abs() < 0.01, "{title}");
        counted += main;
    }
    assert_eq!((counted, causes.len()), (4, 4));
}
