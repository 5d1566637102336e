//! `init --from` and `rubric check`, and the manual's own example.

use std::fs;

use walkdir::WalkDir;

use crate::course_folder::{CourseFolder, block};
use crate::tools::has;

const COMPILERS: [(&str, &str); 3] = [("c", "gcc"), ("cpp", "g++"), ("java", "javac")];
const PAGE: &str = "tutorial-python.md";

fn kings_walk() -> CourseFolder {
    let (rubric, model) = (block(PAGE, "## Write the rubric", "toml"), block(PAGE, "## Write the model", "python"));
    assert!(rubric.lines().count() < 40);
    let wrong = block(PAGE, "## Prove it", "python");
    CourseFolder::with(&[("rubric.toml", &rubric), ("model.py", &model), ("wrong/four_ways.py", &wrong)])
}

/// Proves each built-in and example whose solutions need just these compilers.
fn assert_proven(compilers: &[&str]) {
    let folders = ["rubrics", "rubrics/examples"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let folders = folders.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("examples"));
    for folder in folders.filter(|folder| !folder.ends_with("blank")) {
        let paths: Vec<_> = WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path()).collect();
        let has_source =
            |extension: &str| paths.iter().any(|path| path.extension().is_some_and(|own| own == extension));
        let needed = COMPILERS.iter().filter(|(extension, _)| has_source(extension)).map(|(_, compiler)| compiler);
        let rubric = match folder.starts_with("rubrics/examples") {
            true => folder.canonicalize().unwrap().display().to_string(),
            false => folder.file_name().unwrap().display().to_string(),
        };
        if needed.eq(compilers) && compilers.iter().all(|compiler| has(compiler, &rubric)) {
            let (out, warnings) = CourseFolder::with(&[]).run(&format!("rubric check {rubric} --mutants 0"), 0);
            assert!(!out.contains("warning") && !warnings.contains("untested"), "{rubric}\n{out}\n{warnings}");
        }
    }
}

#[test]
fn the_rubrics_in_python_and_c_are_proven() {
    assert_proven(&[]);
    assert_proven(&["gcc"]);
}

#[test]
fn the_rubrics_in_cpp_are_proven() {
    assert_proven(&["g++"]);
}

#[test]
fn the_rubrics_in_java_are_proven() {
    assert_proven(&["javac"]);
}

#[test]
fn the_rubrics_in_several_languages_are_proven() {
    for compilers in [&["gcc", "g++"][..], &["gcc", "javac"], &["g++", "javac"], &["gcc", "g++", "javac"]] {
        assert_proven(compilers);
    }
}

#[test]
fn the_manuals_example_marks_a_class() {
    let course = kings_walk();
    course.run("rubric check rubric.toml", 0);
    let model = course.read("model.py");
    assert_eq!(course.mark(&model), (20.0, vec![]));
    assert_eq!(course.mark(&model.replace("return moves", "return moves + 1")).1, ["off-by-one"]);
    assert_eq!(course.mark(&model.replace("return -1", "return None")), (19.0, vec!["return-form".into()]));
    assert_eq!(course.mark("def fewest_moves(board):\n    return -1\n").0, 0.0);

    course.write("board.txt", "K~~\n~^~\n~~T\n");
    assert_eq!(course.run("solve board.txt --rubric rubric.toml", 0).0, "3\n");
    course.run("fixtures --out set --rubric rubric.toml", 0);
    assert_eq!(course.run("solve set/A2.txt --rubric rubric.toml", 0).0, course.read("set/A2.expected.txt"));
    course.run("fixtures --out set --rubric rubric.toml --verify", 0);
}

#[test]
fn the_practice_kit_carries_answers_and_not_the_model() {
    let course = kings_walk();
    course.run("kit github --rubric rubric.toml --out template --grader https://example.org/mazegrade-0.1.0-1students-py3-none-any.whl", 0);
    assert!(!course.has("template/model.py") && !course.read("template/practice.toml").contains("deque"));
    course.write("template/walk.py", &course.read("model.py"));
    course.run("check template/walk.py --rubric template/practice.toml", 0);
    let (_, error) = course.run("check template/walk.py --rubric template/practice.toml --seed 77", 2);
    assert!(error.contains("hold only for the rubric's own cases and seed"), "{error}");
}

#[test]
fn a_copy_follows_its_own_rubric() {
    let course = CourseFolder::with(&[]);
    course.run("init --from shortest-path --seed 1", 0);
    assert!(course.has("handout.md") && course.has("wrong/depth_first.py"));
    course.edit("rubric.toml", "wall = \"#\"", "wall = \"W\"");
    course.edit("rubric.toml", "function = \"solve\"", "function = \"escape\"");
    let (out, warnings) = course.run("rubric check . --mutants 0", 0);
    assert!(out.contains("solution gets 100 / 100, on 5 seeds") && !warnings.contains("untested"), "{out}{warnings}");

    course.edit("wrong/assumes_a_path.py", "# marks: 80", "# marks: 10 to 20");
    assert!(
        course
            .run("rubric check . --mutants 0", 1)
            .0
            .contains("gets 80 / 100 (wrong/assumes_a_path.py), but it states 10 to 20")
    );
    assert!(course.run("init --from shortest-path", 2).1.contains("exists already"));
}

#[test]
fn a_criterion_that_no_wrong_solution_loses_is_named() {
    let wrong = fs::read_to_string("rubrics/shortest-path/wrong/depth_first.py").unwrap();
    let course = CourseFolder::with(&[("rubric.toml", "extends = 'shortest-path'"), ("wrong/depth_first.py", &wrong)]);
    let (_, warnings) = course.run("rubric check rubric.toml", 0);
    assert!(warnings.contains("`no-path` in PART A") && !warnings.contains("`shortest`"), "{warnings}");
}

#[test]
fn a_model_that_fails_is_the_rubrics_error_and_nobodys_mark() {
    for (course, old, new, cause) in [
        (kings_walk(), "return moves", "return movs", "NameError"),
        (kings_walk(), "return moves", "return [moves]", "and not a number"),
        (CourseFolder::copy_of("rubrics/shortest-path"), "popleft()", "pop()", "the shortest has"),
    ] {
        course.write("class/student.py", &course.read("model.py"));
        course.edit("model.py", old, new);
        course.write("rubric.toml", &format!("model = 'model.py'\n{}", course.read("rubric.toml")));
        for command in
            ["rubric check rubric.toml", "grade class --rubric rubric.toml", "check class --rubric rubric.toml"]
        {
            let (_, error) = course.run(command, 2);
            assert!(error.contains("rubric.toml, line ") && error.contains(cause), "{command}: {error}");
        }
        assert!(!course.has("marks"));
    }
}
