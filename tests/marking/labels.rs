//! Grades samples, and compares the results with their labels.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;

const INTERNAL_NAMES: [&str; 3] = ["_mg_", "_mazegrade", "<locals>"];

pub type Labels = BTreeMap<String, Label>;
pub type Class = BTreeMap<String, Value>;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Label {
    review: Option<bool>,
    /// The sample that `edits` are made to, where there are several.
    pub from: Option<String>,
    pub edits: Vec<(String, String)>,
    /// Codes of findings.
    pub says: BTreeSet<String>,
    pub may_say: BTreeSet<String>,
    never_says: BTreeSet<String>,
    /// Part of a line that a finding shows.
    points_at: Option<String>,
    /// Part of a finding's message.
    words: Option<String>,
    /// What no finding says.
    never_words: Vec<String>,
    total: Option<(f64, f64)>,
    /// By part. Unless there is a total, one that is left out gets full marks.
    #[serde(flatten)]
    ranges: BTreeMap<String, (f64, f64)>,
}

pub fn sample(path: &str) -> String {
    fs::read_to_string(Path::new("tests/samples").join(path)).unwrap()
}

pub fn table<T: DeserializeOwned>(name: &str) -> T {
    toml::from_str(&sample(&format!("{name}.toml"))).unwrap()
}

pub fn grade(folder: impl AsRef<Path>, rubric: &str) -> Class {
    let out = tempfile::tempdir().unwrap();
    let mut command = cargo_bin_cmd!("mazegrade");
    command
        .arg("grade")
        .arg(folder.as_ref())
        .args(["--rubric", rubric])
        .arg("--out")
        .arg(out.path())
        .assert()
        .success();
    let results: Value = serde_json::from_slice(&fs::read(out.path().join("results.json")).unwrap()).unwrap();
    each(&results, "submissions").map(|one| (one["id"].as_str().unwrap().to_string(), one.clone())).collect()
}

/// Grades under a rubric file that holds `text`.
pub fn grade_under(folder: impl AsRef<Path>, text: &str) -> Class {
    let course = tempfile::tempdir().unwrap();
    let rubric = course.path().join("own.toml");
    fs::write(&rubric, text).unwrap();
    grade(folder, rubric.to_str().unwrap())
}

pub fn folder_of(programs: impl IntoIterator<Item = (impl AsRef<str>, String)>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (id, source) in programs {
        fs::write(folder.path().join(format!("{}.py", id.as_ref())), source).unwrap();
    }
    folder
}

pub fn each<'a>(value: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> {
    value[list].as_array().unwrap().iter()
}

pub fn score(value: &Value) -> f64 {
    value["score"].as_f64().unwrap()
}

pub fn codes(graded: &Value) -> BTreeSet<String> {
    each(graded, "findings").map(|finding| finding["code"].as_str().unwrap().to_string()).collect()
}

impl Label {
    /// The program with each edit made, in its first `places` places.
    pub fn edited(&self, program: &str, places: usize) -> String {
        self.edits.iter().fold(program.into(), |source, (old, new)| {
            assert!(source.contains(old), "there is no {old:?} to change");
            source.replacen(old, new, places)
        })
    }

    fn complaints(&self, graded: &Value) -> Vec<String> {
        let (mut wrong, least) = (Vec::new(), |max| if self.total.is_some() { 0.0 } else { max });
        if self.total.is_some_and(|(lowest, highest)| !(lowest..=highest).contains(&score(graded))) {
            wrong.push(format!("got {} in all", score(graded)));
        }
        let said = graded["findings"].to_string() + &graded["review"].to_string();
        let unsaid = self.never_words.iter().map(String::as_str).chain(INTERNAL_NAMES);
        wrong.extend(unsaid.filter(|words| said.contains(words)).map(|words| format!("says {words:?}")));
        for part in each(graded, "parts") {
            let max = part["max"].as_f64().unwrap();
            let (lowest, highest) = self.ranges.get(part["id"].as_str().unwrap()).copied().unwrap_or((least(max), max));
            if !(lowest..=highest).contains(&score(part)) {
                wrong.push(format!("PART {} got {}, not {lowest} to {highest}", part["id"], score(part)));
            }
        }
        if self.review.is_some_and(|review| graded["needs_review"] != review) {
            wrong.push(format!("needs_review is {}", graded["needs_review"]));
        }
        if !self.says.is_subset(&codes(graded)) || !self.never_says.is_disjoint(&codes(graded)) {
            wrong.push(format!("says {:?}", codes(graded)));
        }
        for (field, text) in [("/location/text", &self.points_at), ("/message", &self.words)] {
            let mut said = each(graded, "findings").filter_map(|finding| finding.pointer(field)?.as_str());
            if text.as_ref().is_some_and(|text| !said.any(|said| said.contains(text))) {
                wrong.push(format!("no finding has {text:?} in {field}"));
            }
        }
        for finding in each(graded, "findings").filter(|finding| finding["lost"] != 0.0) {
            if !finding["expected"].is_string() || finding["expected"] == finding["got"] {
                wrong.push(format!("{} does not show expected beside got", finding["code"]));
            }
        }
        let mut losses = each(graded, "parts")
            .flat_map(|part| each(part, "cases"))
            .flat_map(|case| case["losses"].as_array())
            .flatten();
        if let Some(loss) = losses.find(|loss| loss["expected"] == loss["got"]) {
            wrong.push(format!("a row has {} on both sides", loss["got"]));
        }
        let explained: f64 = each(graded, "findings").map(|finding| finding["lost"].as_f64().unwrap()).sum();
        if (score(graded) + explained - graded["max"].as_f64().unwrap()).abs() > 1e-6 {
            wrong.push("its findings do not add up to what it lost".into());
        }
        wrong
    }
}

/// A line for each program: its parts' marks, whether it is flagged, and the codes of its findings.
fn summary(class: &Class) -> String {
    let line = |(id, graded): (&String, &Value)| {
        let marks = each(graded, "parts").map(|part| score(part).to_string());
        let flag = (graded["needs_review"] == true).then(|| "FLAGGED".to_string());
        format!("{id}: {}\n", marks.chain(flag).chain(codes(graded)).collect::<Vec<_>>().join(" "))
    };
    class.iter().map(line).collect()
}

/// Labels give ranges, and the snapshot called `name` shows any move within them.
pub fn assert_as_labelled(name: &str, class: &Class, labels: &Labels) {
    assert!(labels.keys().eq(class.keys()), "each sample has a label, and each label a sample");
    let mut report = String::new();
    for (id, label) in labels {
        let complaints = label.complaints(&class[id]);
        if !complaints.is_empty() {
            report += &format!("{id}: {}\n", complaints.join("; "));
            report.extend(each(&class[id], "findings").map(|it| format!("    {} {}\n", it["lost"], it["message"])));
        }
    }
    assert!(report.is_empty(), "{report}");
    class.values().for_each(assert_pictures_agree);
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, summary(class));
    });
    crate::at_home::assert_reproduced(class);
}

/// The case that a finding's words speak of.
pub fn shown_case<'a>(graded: &'a Value, finding: &'a Value) -> Option<&'a Value> {
    let mut cases = each(graded, "parts").flat_map(|part| each(part, "cases"));
    Some(&finding["smallest"])
        .filter(|case| case.is_object())
        .or_else(|| cases.find(|case| case["id"] == finding["cases"][0]))
}

/// A path that is said to have so many moves, or to cost so much, is drawn so.
fn assert_pictures_agree(graded: &Value) {
    let claim = regex::Regex::new(r"(?:a legal path|is legal and) (of|has|that costs) (\d+)").unwrap();
    for finding in each(graded, "findings") {
        let Some(claim) = claim.captures(finding["message"].as_str().unwrap()) else { continue };
        let picture = &shown_case(graded, finding).unwrap()["picture"];
        let squares: Vec<&str> = picture["answer"].as_str().or(picture["walk"].as_str()).unwrap().split(' ').collect();
        let cost = |step: &[&str]| {
            let names = [step[1].into(), step.join(" "), format!("{} {}", step[1], step[0])];
            let mut costs = picture["costs"].as_array().into_iter().flatten().filter(|_| &claim[1] == "that costs");
            costs.find(|cost| names.iter().any(|name| cost[0] == **name)).map_or(1, |cost| cost[1].as_u64().unwrap())
        };
        let squares_a_move = if picture["legend"]["in_cells"] == true { 2 } else { 1 };
        let drawn = squares.windows(2).map(cost).sum::<u64>() / squares_a_move;
        assert_eq!(drawn.to_string(), claim[2], "{}: {} {picture}", graded["id"], finding["message"]);
    }
}
