//! Rubrics for whole programs: how they are run and built, and what is refused.

use std::process::Command;

use crate::course_folder::{CourseFolder, block};
use crate::tools::has;

const PAGE: &str = "programs.md";

fn counting() -> CourseFolder {
    let (rubric, model) = (block(PAGE, "## Write the rubric", "toml"), block(PAGE, "## Write the rubric", "python"));
    CourseFolder::with(&[("rubric.toml", &rubric), ("model.py", &model)])
}

#[test]
fn the_manuals_example_reads_an_answer_among_other_lines() {
    let course = counting();
    course.run("rubric check rubric.toml", 0);
    let model = course.read("model.py");
    assert_eq!(
        course.mark(&format!("print('Moves: soon')\n{model}print('Took 3 ms')\ninput('Again? ')\n")),
        (20.0, vec![])
    );
    assert_eq!(course.mark("print('Moves: -1')\n").0, 0.0);
    course.write("board.txt", "S..\n##.\nE..\n");
    assert_eq!(course.run("solve board.txt --rubric rubric.toml", 0).0.trim(), "Moves: 6");
}

#[test]
fn an_exit_code_counts_only_if_the_rubric_says_so() {
    let course = counting();
    let failing = course.read("model.py") + "sys.exit(3)\n";
    assert_eq!(course.mark(&failing), (20.0, vec![]));
    course.edit("rubric.toml", "[programs.count]", "[programs.count]\nexit_code = 0");
    assert_eq!(course.mark(&failing), (19.0, vec!["exit-code".into()]));
}

#[test]
fn an_edition_turns_a_function_into_a_program() {
    let edition = "extends = 'shortest-path'\n[programs.route]\nstdin = '{maze}'\n[parts.solve]\nprogram = 'route'\n";
    let course = CourseFolder::with(&[("rubric.toml", edition)]);
    let function = std::fs::read_to_string("rubrics/shortest-path/model.py").unwrap();
    let program = format!(
        "{function}\nimport sys\nprint('Path:', solve([list(row) for row in sys.stdin.read().split()]) or 'no path')\n"
    );
    assert_eq!(course.mark(&program), (100.0, vec![]));
}

#[test]
fn a_program_of_another_name_is_found_by_what_it_does() {
    let course = CourseFolder::with(&[("rubric.toml", "extends = 'marked-grid'")]);
    course.write("work/second.py", &std::fs::read_to_string("rubrics/marked-grid/model/solver.py").unwrap());
    assert_eq!(course.mark_work("work"), (57.0, ["missing-program", "program-name"].map(String::from).into()));
}

#[test]
fn rules_are_held_against_each_programs_own_files() {
    let rule = "extends = 'marked-grid'\n[[rule]]\nforbid = 'recursion'\npart = 'B'\ncost = 7\n";
    if has("gcc", "rules on a C program") {
        let course = CourseFolder::copy_of("tests/samples/marked-grid/ok_c_files");
        course.write("rubric.toml", rule);
        assert_eq!(course.mark_work(".").0, 93.0);
    }
}

#[test]
fn a_lone_file_brings_the_sources_beside_it() {
    if has("g++", "checking one file of C++") {
        let course = CourseFolder::copy_of("tests/samples/marked-grid/ok_cpp_classes");
        course.write("rubric.toml", "extends = 'marked-grid'\nbuild.cpp.flags = ['-std=c++20']");
        assert_eq!(course.mark_work("solver.cpp"), (60.0, vec!["missing-program".into()]));
    }
}

#[test]
fn the_courses_jars_are_used_and_go_in_its_kit() {
    if !has("javac", "jars") {
        return;
    }
    let course = CourseFolder::copy_of("rubrics/examples/turns");
    course.write(
        "lib/edu/course/Log.java",
        "package edu.course;\npublic class Log { public static void info(String text) { System.out.println(text); } }",
    );
    for line in ["javac lib/edu/course/Log.java", "jar cf log.jar -C lib edu/course/Log.class"] {
        let words: Vec<&str> = line.split(' ').collect();
        assert!(Command::new(words[0]).args(&words[1..]).current_dir(course.path("")).status().unwrap().success());
    }
    let source = course.read("model/Main.java").replace("System.out.println", "edu.course.Log.info");
    course.write("work/Main.java", &source);
    std::fs::copy(course.path("log.jar"), course.path("work/log.jar")).unwrap();
    course.edit("rubric.toml", "model = \"model/Main.java\"", "");
    std::fs::remove_dir_all(course.path("model")).unwrap();
    assert_eq!(course.mark_work("work"), (0.0, vec!["missing-library".into()]), "a student's own jar is not used");

    course.edit("rubric.toml", "[limits]", "[build]\njars = ['log.jar']\n[limits]");
    course.run("kit github --rubric rubric.toml --out template --grader https://example.org/mazegrade-0.1.0-1students-py3-none-any.whl", 0);
    let (feedback, _) = course.run("check work --rubric template/practice.toml", 0);
    assert!(feedback.contains("100 / 100"), "{feedback}");
}

#[test]
fn a_bad_program_table_is_refused_at_its_line() {
    for (lines, words) in [
        ("[programs.solver]\narguments = ['{mazes}']", "line 3: programs.solver.arguments: \"mazes\" is unknown"),
        ("[programs.solver]\nfiles = { 'maze.txt' = '' }", "never given the maze"),
        ("[programs.solver]\nwrites = '../out'", "line 3: programs.solver.writes: a name here"),
        ("[programs.generator]\narguments = ['{perfect}']", "{perfect:YES|NO}"),
        ("[parts.solve]\nprogram = 'walker'", "line 3: parts.solve.program: there is no [programs.walker]"),
        ("[parts.solve]\nmark = 'X'", "line 3: parts.solve.mark: this symbol already"),
        ("[parts.generate.marks]\nrepeatable = 1", "needs a `seed`"),
        ("languages = ['rust']", "line 2: languages"),
        ("[build]\njars = ['gone.jar']", "line 3: build.jars: cannot read"),
        ("[limits]\nmemory_mb = 100", "Java itself needs"),
    ] {
        let (_, error) = CourseFolder::with(&[("r.toml", &format!("extends = 'marked-grid'\n{lines}"))])
            .run("rubric show r.toml", 2);
        assert!(error.contains(words), "{lines}\n{error}");
    }
}

#[test]
fn a_copy_and_the_rubric_as_shown_both_stand_alone() {
    let course = CourseFolder::with(&[]);
    course.run("init own --from marked-grid --seed 1", 0);
    course.edit("own/rubric.toml", "mark = \"o\"", "mark = \"+\"");
    course.run("rubric check own", 0);
    for name in ["marked-grid", "wall-bits"] {
        let (shown, _) = course.run(&format!("rubric show {name}"), 0);
        course.write("shown.toml", &shown);
        assert_eq!(course.run("rubric show shown.toml", 0).0, shown);
    }
}
