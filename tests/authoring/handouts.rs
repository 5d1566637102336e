//! What an author gets from `init`, `handout`, `case` and the mutants of `rubric check`.

use std::fs;

use crate::course_folder::CourseFolder;
use crate::tools::has;

const GRADER: &str = "--grader https://example.org/mazegrade-0.1.0-1students-py3-none-any.whl";
const SEED: &str = "4815162342108";

fn shortest_path() -> CourseFolder {
    let course = CourseFolder::with(&[]);
    course.run("init --from shortest-path --seed 7932", 0);
    course
}

/// Each name that `init --list` shows, with its languages.
fn offers() -> Vec<(String, String)> {
    let (list, _) = CourseFolder::with(&[]).run("init --list", 0);
    let lines: Vec<&str> = list.lines().skip(2).map(str::trim).collect();
    lines.chunks(2).map(|entry| (entry[0].split(' ').next().unwrap().into(), entry[1].into())).collect()
}

fn assert_starters_earn_nothing(languages: &str, compiler: &str) {
    for (name, _) in offers().iter().filter(|(name, own)| own == languages && has(compiler, name)) {
        let course = CourseFolder::with(&[]);
        let (said, warnings) = course.run(&format!("init --from {name} --seed {SEED}"), 0);
        assert_eq!(warnings, "", "{name}");
        assert_eq!(said.contains("Wrote the model"), course.has("wrong"), "{name}");
        assert!(course.read("rubric.toml").contains(SEED), "{name}");
        assert!(!(course.read("handout.md") + &course.read("starter/practice.toml")).contains(SEED), "{name}");
        let (out, _) = course.run("check starter --rubric starter/practice.toml --format json", 1);
        let graded = &serde_json::from_str::<serde_json::Value>(&out).unwrap()["submissions"][0];
        assert!(!graded["sources"].to_string().contains("model solution"), "{name}: {}", graded["sources"]);
        assert_eq!(graded["score"], 0.0, "{name}: {}", graded["findings"]);
        assert!(
            !out.contains("\"compile-error\"") && !out.contains("\"syntax-error\""),
            "{name}: {}",
            graded["findings"]
        );
    }
}

#[test]
fn every_example_is_offered_and_its_starter_builds_and_earns_nothing() {
    assert_eq!(offers().len(), 7 + fs::read_dir("rubrics/examples").unwrap().count());
    let mut languages: Vec<String> = offers().into_iter().map(|(_, languages)| languages).collect();
    languages.sort();
    languages.dedup();
    for languages in &languages {
        let compiler = [("Java", "javac"), ("C++", "g++")].into_iter().find(|(name, _)| languages.contains(name));
        assert_starters_earn_nothing(languages, compiler.map_or("gcc", |(_, compiler)| compiler));
    }
}

#[test]
fn the_handout_and_the_starter_follow_the_rubric_and_keep_what_staff_wrote() {
    let course = shortest_path();
    course.edit("handout.md", "Write a function", "Our own words. Write a function");
    course.edit("rubric.toml", "wall = \"#\"", "wall = \"W\"");
    course.edit("rubric.toml", "function = \"solve\"", "function = \"escape\"");
    course.edit("rubric.toml", "{ size = [7, 9], tests = \"one-route\" }", "{ maze = 'SW.W.E', hidden = true }");
    assert!(course.run("rubric check --mutants 0", 0).1.contains("run `mazegrade handout`"));
    course.run("handout", 0);
    let handout = course.read("handout.md");
    assert!(
        ["Our own words", "A wall is `W`", "def escape(grid):", "WWWWW"].iter().all(|text| handout.contains(text)),
        "{handout}"
    );
    assert!(!(handout + &course.read("starter/practice.toml")).contains("SW.W.E"));
    assert_eq!(course.read("starter/solution.py"), "def escape(grid):\n    # Your code goes here.\n    pass\n");

    let own = "def escape(grid):\n    found = [(0, 0)]\n    return None\n";
    course.write("starter/solution.py", own);
    assert!(course.run("handout", 0).0.contains("it was kept"));
    assert_eq!(course.mark(own), (0.0, vec!["not-attempted".into()]));
    course.run(&format!("kit github --out template {GRADER}"), 0);
    assert_eq!(course.read("template/solution.py"), own);
    assert!(
        course.read("template/handout.md").contains("Our own words")
            && !course.read("template/handout.md").contains("<!--")
    );
    course.write("class/one.py", own);
    course.write("class/two.py", own);
    assert!(course.run("similar class", 0).0.contains("The starter code was left out"));
}

#[test]
fn one_case_shows_what_was_given_read_and_earned() {
    let course = shortest_path();
    course.edit("rubric.toml", "{ size = [7, 9], tests = \"one-route\" }", "{ maze = \"S.\\n#E\" }");
    course.write("diagonal.py", &course.read("model.py").replace("MOVES = \"four\"", "MOVES = \"eight\""));
    let (out, _) = course.run("case a1 diagonal.py", 0);
    for text in
        ["The maze:\n  S.\n  #E", "Returned:\n  [(0, 0), (1, 1)]", "a path through (0, 0) (1, 1)", "which loses"]
    {
        assert!(out.contains(text), "no {text} in {out}");
    }
    assert!(course.run("case Z9", 2).1.contains("These were: A1"));
}

#[test]
fn a_mutant_that_keeps_full_marks_comes_with_a_case_that_catches_it() {
    let rubric = "extends = 'blank'\n[maze]\n[parts.a]\nid = 'A'\ntitle = 'A'\nfunction = 'solve'\nanswer = 'squares'\n\
                  marks = { legal = 10 }\ncases = [\n{ maze = \"#####\\n#S.E#\\n#####\" },\n]\n";
    let model =
        fs::read_to_string("rubrics/shortest-path/model.py").unwrap().replace("# rubric: parts.solve.function", "");
    let course = CourseFolder::with(&[("rubric.toml", rubric), ("model.py", &model)]);
    let (out, _) = course.run("rubric check --mutants 6", 0);
    let cases: Vec<&str> = out.split("cases:\n").skip(1).map(|rest| &rest[..rest.find("},").unwrap() + 2]).collect();
    assert!(!cases.is_empty(), "{out}");
    course.edit("rubric.toml", "cases = [", &format!("cases = [{}", cases.join("\n")));
    assert!(!course.run("rubric check --mutants 6", 0).0.contains("Add this"));
}

#[test]
fn errors_say_what_to_change() {
    for (more, advice) in [
        ("maze.ends = 'sides'\nparts.solve.cases = [{ size = [12, 12] }]", "must be odd: try size = [12, 13]"),
        ("staff_files.replace = ['given']", "is a folder: name each file in it"),
    ] {
        let course =
            CourseFolder::with(&[("rubric.toml", &format!("extends = 'shortest-path'\n{more}")), ("given/a.py", "")]);
        let (_, error) = course.run("rubric check", 2);
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn a_question_may_have_no_goal_and_a_truth_may_be_0_or_1() {
    let rubric = "extends = 'blank'\nmaze.ends = 'arguments'\n[parts.a]\nid = 'A'\ntitle = 'A'\nfunction = 'f'\n\
                  arguments = ['grid', 'start']\nanswer = 'number'\nmarks = { correct = 10 }\n\
                  cases = [{ size = [7, 9] }, { size = [9, 9] }]";
    let course =
        CourseFolder::with(&[("rubric.toml", rubric), ("model.py", "def f(grid, start):\n    return len(grid)")]);
    assert!(course.run("rubric check --mutants 0", 0).1.contains("there is no program in wrong/"));
    course.write("rubric.toml", &rubric.replace("'arguments'", "'marked'").replace("'number'", "'boolean'"));
    course.edit("model.py", "len(grid)", "int(len(grid) == 7)");
    assert_eq!(course.mark("def f(grid, start):\n    return len(grid) == 7").0, 10.0);
}
