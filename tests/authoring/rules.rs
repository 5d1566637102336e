//! `[[rule]]`, from the rubric to the reports. What each rule sees is tested beside the engine.

use serde_json::Value;

use crate::course_folder::{CourseFolder, block};
use crate::tools::has;

const GLOBAL: &str = "[[rule]]\nforbid = 'global'\ncost = 3\n";

fn course(base: &str, rules: &str) -> CourseFolder {
    CourseFolder::with(&[("rubric.toml", &format!("extends = '{base}'\n{rules}"))])
}

fn model(base: &str) -> String {
    std::fs::read_to_string(format!("rubrics/{base}/model.py")).unwrap()
}

fn with_global() -> String {
    model("shortest-path").replace("    start, goal =", "    global start\n    start, goal =")
}

fn marked(course: &CourseFolder, folder: &str) -> Vec<Value> {
    let results: Value = serde_json::from_str(&course.read(&format!("{folder}/results.json"))).unwrap();
    results["submissions"].as_array().unwrap().clone()
}

#[test]
fn a_broken_rule_adds_up_and_can_be_waived_by_itself() {
    let rules = format!("{GLOBAL}[[rule]]\nforbid = 'next()'\ncost = 2.5\n[[rule]]\nforbid = 'while'\ncost = 0\n");
    let course = course("shortest-path", &format!("hints.forbidden-global = 'Pass it in.'\n{rules}"));
    course.write("class/a.py", &with_global());
    course.run("grade class --rubric rubric.toml --out marks", 0);
    let student = &marked(&course, "marks")[0];
    let sum =
        |list: &Value, key: &str| list.as_array().unwrap().iter().map(|it| it[key].as_f64().unwrap()).sum::<f64>();
    let totals = [sum(&student["parts"], "score"), sum(&student["parts"][0]["criteria"], "score")];
    assert_eq!((student["score"].as_f64(), totals, sum(&student["findings"], "lost")), (Some(94.5), [94.5; 2], 5.5));
    let first = &student["findings"][0];
    assert_eq!([&first["code"], &first["hint"]], ["forbidden-global", "Pass it in."]);
    assert_eq!(first["location"]["text"], "    global start");
    assert!(student["needs_review"] == true && student["review"][0].as_str().unwrap().contains("a while loop"));

    course.write("waive.toml", "[[waive]]\nmistake = 'forbidden-call-next'\nreason = 'It was not announced'\n");
    course.run("grade class --rubric rubric.toml --out marks --adjustments waive.toml", 0);
    assert_eq!(marked(&course, "marks")[0]["score"].as_f64(), Some(97.0));
}

#[test]
fn every_format_explains_it() {
    let course = course("shortest-path", GLOBAL);
    course.write("a.py", &with_global());
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let (out, _) = course.run(&format!("check a.py --rubric rubric.toml --min-score 0 --format {format}"), 0);
        assert!(out.contains("solve has a global statement") && out.contains("97"), "{format}: {out}");
    }
    let (scheme, _) = course.run("rubric show rubric.toml --markdown", 0);
    assert!(scheme.contains("must not use a global variable. Breaking this rule takes 3 off the mark."), "{scheme}");
    let (shown, _) = course.run("rubric show rubric.toml", 0);
    course.write("rubric.toml", &shown);
    assert_eq!(course.mark(&with_global()), (97.0, vec!["forbidden-global".into()]));
}

#[test]
fn a_part_is_held_to_the_function_that_was_marked() {
    let course = course("shortest-path", "[[rule]]\nforbid = 'while'\npart = 'A'\ncost = 10\n");
    let (score, codes) = course.mark(&model("shortest-path").replace("def solve", "def find_the_way"));
    assert_eq!((score, &*codes[0]), (85.0, "forbidden-while-in-a"));
}

#[test]
fn a_part_that_is_left_out_or_not_attempted_is_not_charged() {
    let course = course("search-problem", "[[rule]]\nrequire = 'eval()'\npart = 'B'\ncost = 10\n");
    let model = model("search-problem");
    assert_eq!(course.mark(&model), (90.0, vec!["required-call-eval-in-b".into()]));
    assert!(!course.run("check work/answer.py --rubric rubric.toml --part A", 0).0.contains("eval"));
    let unattempted = format!("{model}\n\ndef breadthFirstSearch(problem):\n    pass\n");
    assert!(!course.mark(&unattempted).1.iter().any(|code| code.starts_with("required")));
}

#[test]
fn the_model_must_keep_the_rules() {
    let course = course("shortest-path", "model = 'model.py'\n\n[[rule]]\nforbid = 'global'\ncost = 0\n");
    course.write("model.py", &model("shortest-path"));
    course.run("rubric check rubric.toml", 0);
    course.write("model.py", &with_global());
    let (_, error) = course.run("rubric check rubric.toml", 2);
    assert!(error.contains("rubric.toml, line 4: rule[0]: the model solution model.py breaks this rule"), "{error}");

    course.write("rubric.toml", "extends = 'shortest-path'\n[[rule]]\nforbid = 'while'\ncost = 5\n");
    assert!(course.run("rubric check rubric.toml", 0).1.contains("built-in model solution breaks the rule"));
}

#[test]
fn the_manuals_rules_are_valid() {
    let (scheme, _) =
        course("prg469", &block("rules.md", "# Rules", "toml")).run("rubric show rubric.toml --markdown", 0);
    assert_eq!(scheme.matches("Breaking this rule").count(), 3);
}

#[test]
fn a_bad_rule_is_refused_at_its_line() {
    for (rule, line, cause) in [
        ("cost = 1\nforbid = 'eval'", 7, "or a call such as \"eval()\""),
        ("cost = 1\nrequire = ['for']", 7, "expected a string"),
        ("cost = 1\nforbids = 'for'", 7, "unknown field `forbids`"),
        ("forbid = 'for'", 5, "missing field `cost`"),
        ("forbid = 'for'\ncost = -1", 7, "cannot be negative"),
        ("cost = 1", 5, "exactly one of"),
        ("cost = 1\nforbid = 'for'\nrequire = 'while'", 5, "exactly one of"),
        ("cost = 1\nforbid = 'for'\npart = 'Z'", 8, "\"Z\" is unknown, expected one of A"),
        ("cost = 1\nonly_imports = ['sys, os']", 7, "is not one name"),
        ("cost = 1\nforbid = 'global'", 5, "would cost twice"),
        ("cost = 1\nrequire = 'global'\npart = 'A'", 5, "no code can keep both"),
    ] {
        let (_, error) =
            course("shortest-path", &format!("{GLOBAL}[[rule]]\n{rule}\n")).run("rubric show rubric.toml", 2);
        assert!(error.contains(&format!("rubric.toml, line {line}: ")) && error.contains(cause), "{rule}: {error}");
    }
}

#[test]
fn a_part_that_is_a_whole_program_is_held_to_its_own_files() {
    let rules = "[[rule]]\nforbid = 'global'\npart = 'B'\ncost = 3\n[[rule]]\nonly_imports = ['stdio.h']\ncost = 2\n";
    let course = course("marked-grid", rules);
    let generator = "#include <stdio.h>\nint unused;\nint main(void) { puts(\"*\"); }\n";
    course.write("class/a/generator/main.c", generator);
    course.write("class/a/solver/main.c", "#include \"maze.h\"\nint main(void) { puts(\"no solution found\"); }\n");
    course.write("class/a/solver/maze.h", "#include <stdio.h>\n#include <string.h>\nint width;\n");
    course.run("grade class --rubric rubric.toml --out marks", 0);
    let student = &marked(&course, "marks")[0];
    let findings = student["findings"].as_array().unwrap().iter();
    let place =
        |it: &Value| format!("{} {}:{}", it["code"], it["location"]["file"], it["location"]["line"]).replace('"', "");
    let mut broken: Vec<String> = findings.map(place).filter(|it| it.starts_with("forbidden")).collect();
    broken.sort();
    assert_eq!(broken, ["forbidden-global-in-b solver/maze.h:3", "forbidden-import solver/maze.h:2"]);
}

const RECURSIVE: &str = "int steps(int n) {\n    return n ? 1 + steps(n - 1) : 0;\n}\n";
const LOOPING: &str = "\nint steps(int n) {\n    int i = 0;\n    while (i < n) i++;\n    return i;\n}\n";

/// A course in C whose `main` is the staff's `run.c`, with a part of 10 marks for each program.
fn driven_course(main: &str, programs: &[&str], rules: &str) -> CourseFolder {
    let mut rubric =
        "extends = 'blank'\ntitle = 'Steps'\nlanguages = ['c']\nstaff_files.replace = ['run.c']\n".to_string();
    for (program, id) in programs.iter().zip('A'..) {
        rubric += &format!(
            "[programs.{program}]\narguments = ['{{rows}}', '{program}']\nstdin = '{{maze}}'\n\
             [parts.{program}]\nid = '{id}'\ntitle = 'Steps'\nprogram = '{program}'\nanswer = 'value'\n\
             marks = {{ correct = 10 }}\ncases = [{{ size = [5, 5] }}, {{ size = [7, 7] }}]\n"
        );
    }
    let main = format!("#include <stdio.h>\n#include <stdlib.h>\n{main}");
    CourseFolder::with(&[("rubric.toml", &(rubric + rules)), ("run.c", &main), ("model/steps.c", RECURSIVE)])
}

/// Such as "a=10 b=6 steps.c:2 c=10!", with the place of each broken rule, and ! for a flag.
fn outcomes(course: &CourseFolder) -> String {
    course.run("grade class --rubric rubric.toml --out marks", 0);
    let mut words = Vec::new();
    for student in marked(course, "marks") {
        let flag = if student["needs_review"] == true { "!" } else { "" };
        words.push(format!("{}={}{flag}", student["id"].as_str().unwrap(), student["score"].as_f64().unwrap()));
        for finding in student["findings"].as_array().into_iter().flatten() {
            if finding["title"].as_str().unwrap().starts_with("Broken rule") {
                words.push(format!(
                    "{}:{}",
                    finding["location"]["file"].as_str().unwrap(),
                    finding["location"]["line"]
                ));
            }
        }
    }
    words.join(" ")
}

#[test]
fn rules_reach_the_students_code_through_the_staffs_main() {
    if !has("gcc", "rules under the staff's main") {
        return;
    }
    // The staff's own loop breaks no rule.
    let body = "int main(int n, char **words) { while (n--); printf(\"%d\\n\", steps(atoi(words[1]))); }\n";
    let rules = "[[rule]]\nrequire = 'recursion'\npart = 'A'\ncost = 3\n[[rule]]\nforbid = 'while'\ncost = 1\n";
    for opening in ["int steps(int);\n", "#define main own_main\n#include \"steps.c\"\n#undef main\n"] {
        let course = driven_course(&format!("{opening}{body}"), &["count"], rules);
        course.write("class/loop/steps.c", LOOPING);
        course.write("class/right/steps.c", RECURSIVE);
        course.write("class/tested/steps.c", &format!("{RECURSIVE}int main(void) {{ return 0; }}\n"));
        assert_eq!(outcomes(&course), "loop=6 steps.c:2 steps.c:4 right=10 tested=10", "{opening}");
    }
}

#[test]
fn a_file_named_like_one_program_keeps_the_staffs_main_and_is_not_charged_for_anothers_code() {
    if !has("gcc", "programs that share the staff's main") {
        return;
    }
    let main = "int steps(int), twice(int);\nint main(int n, char **words) {\n\
        printf(\"%d\\n\", (*words[2] == 'c' ? steps : twice)(atoi(words[1]))); }\n";
    let twice = "int twice(int n) { return 2 * n; }\n";
    let course = driven_course(main, &["count", "twice"], "");
    course.write("model/twice.c", twice);
    course.write("class/a/steps.c", LOOPING);
    course.write("class/a/twice.c", twice);
    assert_eq!(outcomes(&course), "a=20");

    course.write("rubric.toml", &(course.read("rubric.toml") + "[[rule]]\nforbid = 'while'\npart = 'B'\ncost = 5\n"));
    assert_eq!(outcomes(&course), "a=20!");
    assert!(marked(&course, "marks")[0]["review"][0].as_str().unwrap().contains("runs other parts too"));
}

#[test]
fn the_class_that_the_staffs_driver_uses_breaks_no_rule() {
    if !has("javac", "rules under a Java driver") {
        return;
    }
    let course = CourseFolder::copy_of("rubrics/examples/java-class");
    let rules = "\n[[rule]]\nforbid = 'class'\ncost = 5\n[[rule]]\nrequire = 'recursion'\ncost = 5\n";
    course.write("rubric.toml", &(course.read("rubric.toml") + rules));
    let (_, warnings) = course.run("rubric check rubric.toml", 0);
    assert!(!warnings.contains("flagged"), "{warnings}");
}
