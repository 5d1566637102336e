//! One-line fixes: what is found, what is refused, who sees the edit, and what a slip costs.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_has};

pub const RIGHT: &str = "\
def solve(grid):
    start = next((r, row.index('S')) for r, row in enumerate(grid) if 'S' in row)
    seen = {start}
    queue = [[start]]
    while queue:
        path = queue.pop(0)
        r, c = path[-1]
        if grid[r][c] == 'E':
            return path
        for nr, nc in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]):
                if grid[nr][nc] != '#' and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    queue.append(path + [(nr, nc)])
    return None
";
pub const CLASS: &str = "class --rubric rubric.toml";

pub fn with(right: &str, wrong: &str) -> String {
    assert!(RIGHT.contains(right));
    RIGHT.replace(right, wrong)
}

/// `stack` searches depth first.
pub fn desk(fixes: &str) -> Desk {
    let desk = Desk::new();
    desk.write("rubric.toml", format!("extends = \"shortest-path\"\n[fixes]\n{fixes}"));
    desk.write("class/stack.py", with("pop(0)", "pop()"));
    desk
}

fn edit(graded: &Value) -> Value {
    let fix = &graded["fix"];
    json!([fix["line"], fix["before"].as_str().map(str::trim), fix["after"].as_str().map(str::trim)])
}

#[test]
fn a_slip_is_found_flagged_and_grouped_and_no_mark_changes() {
    let desk = desk("");
    desk.write("class/right.py", RIGHT)
        .write("class/bound.py", with("0 <= nc", "0 < nc"))
        .write("class/colon.py", with("while queue:", "while queue"))
        .write("class/stray.py", with("    while", "    seen = None\n    while"))
        .write("class/two.py", with("pop(0)", "pop()").replace("0 <= nc", "0 < nc"));
    let (plain, marks) = (desk.grade(CLASS), desk.grade(&format!("{CLASS} --fixes")));
    assert!(plain.submissions().all(|graded| graded.get("fix").is_none()));
    assert_eq!(marks.summary().replace('!', ""), plain.summary().replace('!', ""));
    let stack = marks.of("stack");
    let Value::Object(fix) = &stack["fix"] else { panic!("no fix") };
    assert_eq!(
        json!(["file", "line", "before", "after", "score"].map(|field| &fix[field])),
        json!(["stack.py", 6, "        path = queue.pop()", "        path = queue.pop(0)", 100.0])
    );
    assert!(stack["needs_review"] == true && plain.of("stack")["needs_review"] == false);
    assert_eq!(marks.of("bound")["fix"]["kind"], "comparison");
    assert_eq!(edit(marks.of("colon")), json!([5, "while queue", "while queue:"]));
    assert_eq!(edit(marks.of("stray")), json!([5, "seen = None", ""]));
    assert!(marks.of("right").get("fix").is_none() && marks.of("two").get("fix").is_none());

    for staffs in [marks.said.clone(), desk.read("out/index.html")] {
        assert_has(&staffs, "A one-line slip in a call");
        assert_has(&staffs, "+ path = queue.pop(0)");
    }
    for students in [desk.read("out/students/stack.html"), desk.read("out/feedback/stack.txt")] {
        assert_has(&students, "line 6 of stack.py");
        assert!(!students.contains("pop(0)"));
    }
}

#[test]
fn check_shows_the_edit_in_no_format_unless_the_rubric_allows_it() {
    for (policy, is_shown) in [("", false), ("show_edit = true", true)] {
        let desk = desk(policy);
        for format in ["text", "json", "junit", "github", "gradescope"] {
            let run = desk.run(&format!("check class/stack.py --rubric rubric.toml --fixes --format {format}"));
            assert_eq!(run.code, Some(1), "{}", run.stderr);
            assert_has(&run.stdout, "A one-line slip in a call");
            assert_eq!(run.stdout.contains("pop(0)"), is_shown, "{format}");
        }
    }
}

#[test]
fn a_search_is_saved_and_gives_the_same_bytes() {
    let desk = desk("");
    desk.write("class/bound.py", with("0 <= nc", "0 < nc")).grade(&format!("{CLASS} --fixes --jobs 2"));
    desk.succeed(&format!("grade {CLASS} --fixes --jobs 1 --out again"));
    assert_eq!(desk.read("out/results.json"), desk.read("again/results.json"));

    let saved = || std::fs::read_dir(desk.path("out/.mazegrade/fixes-1")).unwrap().map(|it| it.unwrap().path());
    let first = saved().find(|path| std::fs::read_to_string(path).unwrap().contains("stack.py")).unwrap();
    std::fs::write(&first, r#"{"fix": null}"#).unwrap();
    saved().filter(|path| *path != first).for_each(|path| std::fs::remove_file(path).unwrap());
    let resumed = desk.grade(&format!("{CLASS} --fixes"));
    assert!(resumed.of("stack").get("fix").is_none() && resumed.of("bound").get("fix").is_some());
}

#[test]
fn a_rubric_can_limit_what_a_slip_costs() {
    let desk = desk("costs_at_most = 5");
    let marks = desk.grade(CLASS);
    assert_eq!(marks.summary(), "stack=95!");
    assert_has(desk.run("check class/stack.py --rubric rubric.toml").stdout, "95 / 100");
    desk.write("adjustments.toml", "[[waive]]\nmistake = \"not-shortest\"\nreason = \"Unclear\"\n");
    assert_eq!(desk.grade(CLASS).summary(), "stack=100!", "nothing is given back twice");
    desk.adjust(&["student = \"stack\"; part = \"A\"; score = 80; reason = \"Seen\""]);
    assert_eq!(desk.grade(CLASS).summary(), "stack=80", "a marker's own mark stands");

    let waiting = self::desk("costs_at_most = 5\nneeds_grant = true").grade(&format!("{CLASS} --fixes"));
    assert_eq!(waiting.of("stack")["score"], marks.of("stack")["raw_score"]);
    assert_has(self::desk("costs_at_most = -1").refuse(&format!("grade {CLASS}")), "a cost cannot be negative");
}

#[test]
fn published_marks_show_a_later_fix_only_if_it_moves_no_mark() {
    let desk = desk("");
    let before = desk.grade(CLASS).summary();
    desk.succeed("publish out");
    assert_eq!(desk.grade(&format!("{CLASS} --fixes")).summary(), format!("{before}!"));
    desk.write("rubric.toml", "extends = \"shortest-path\"\n[fixes]\ncosts_at_most = 5");
    assert_eq!(desk.grade(CLASS).summary(), format!("{before}!"));
}

#[test]
fn an_edit_that_suits_only_the_rubrics_own_mazes_is_not_taken() {
    let desk = desk("");
    desk.succeed("fixtures --rubric rubric.toml --out mazes");
    let known: Vec<String> = (1..=16).map(|case| desk.read(&format!("mazes/A{case}.txt")).replace('\n', "")).collect();
    // `not in` would pass every case, and no other. The body takes two lines, so that no one edit disarms it.
    let trap = "    if ''.join(map(''.join, grid)) in KNOWN:\n        1 / None\n        1 / None\n    start =";
    let source = format!("KNOWN = {known:?}\n{}", with("    start =", trap));
    let marks = desk.write("class/stack.py", &source).grade(&format!("{CLASS} --fixes"));
    assert!(marks.of("stack")["score"].as_f64() < Some(50.0));
    assert!(!marks.of("stack")["fix"]["after"].to_string().contains("not in"), "{}", marks.of("stack")["fix"]);
    let gamed = desk.write("class/stack.py", source.replace(" in KNOWN", " not in KNOWN")).grade(CLASS);
    // It does pass them all, which is what marks it out as knowing them.
    assert_eq!(gamed.summary(), "stack=0!");
    assert_has(gamed.of("stack")["review"].to_string(), "answers 16 of the tests that could be known beforehand");
}

#[test]
fn candidates_that_loop_and_flood_do_no_harm() {
    let desk = desk("");
    let noisy = "    n = 0\n    while n < 3:\n        print('x' * 100)\n        n += 1\n    seen =";
    let source = with("    seen =", noisy).replace("grid[nr][nc]", "grid[nr][c]").replace("0 <= nc", "0 < nc");
    let marks = desk.write("class/loops.py", source).grade(&format!("{CLASS} --fixes --jobs 1"));
    assert!(marks.of("loops").get("fix").is_none());
    assert_eq!(marks.of("stack")["fix"]["line"], 6);
    assert_eq!(std::fs::read_dir(desk.path("out/.mazegrade/fixes-1")).unwrap().count(), 2, "no clock had a say");
}

#[test]
fn python_2_is_edited_as_it_was_written() {
    let desk = Desk::new();
    let source = with("pop(0)", "pop()").replace("    while", "    print 'searching'\n    while").replace("    ", "\t");
    desk.write("rubric.toml", "extends = \"shortest-path\"\naccept_python_2 = true\n").write("class/old.py", source);
    assert_eq!(desk.grade(&format!("{CLASS} --fixes")).of("old")["fix"]["after"], "\t\tpath = queue.pop(0)");
}

#[test]
fn a_broken_module_is_fixed_though_two_files_could_be_the_program() {
    let desk = Desk::new();
    let module = include_str!("../samples/wall-bits/ok_python_package/mazegen/mazegen.py");
    desk.write("class/ada/a_maze.py", include_str!("../samples/wall-bits/ok_python_package/a_maze.py"))
        .write("class/ada/mazegen/__init__.py", "")
        .write("class/ada/mazegen/mazegen.py", module.replace("cell not in closed", "cell in closed"));
    assert_has(&desk.grade("class --rubric wall-bits --fixes").of("ada")["fix"]["after"], "cell not in closed");
}

#[test]
fn a_whole_program_gets_a_fix_too() {
    let desk = Desk::new();
    let solver = include_str!("../../rubrics/marked-grid/model/solver.py");
    desk.write("class/ada/generator.py", include_str!("../../rubrics/marked-grid/model/generator.py"));
    desk.write("class/ada/solver.py", solver.replacen(" not in ", " in ", 1));
    let marks = desk.grade("class --rubric marked-grid --fixes");
    let fix = &marks.of("ada")["fix"];
    assert!(fix["file"] == "solver.py" && fix["score"] == 100.0, "{fix}");
    assert!(solver.lines().any(|line| fix["after"] == line), "{fix}");
}
