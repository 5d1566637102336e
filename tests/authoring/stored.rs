//! Files written by the releases that introduced their formats, kept as they wrote them.

use serde_json::Value;

use crate::course_folder::CourseFolder;

fn stored() -> CourseFolder {
    CourseFolder::copy_of("tests/stored/format-1")
}

/// The work that the stored results were made from.
fn add_class(course: &CourseFolder) {
    for name in ["breadth_first", "stops_at_dead_end", "syntax_error"] {
        course
            .write(format!("class/{name}.py"), &std::fs::read_to_string(format!("fixtures/class/{name}.py")).unwrap());
    }
}

#[test]
fn rubrics_open_with_every_value_and_are_proven() {
    fn is_within(old: &toml::Value, new: &toml::Value) -> bool {
        match old.as_table() {
            Some(table) => {
                table.iter().all(|(key, old)| key == "extends" || new.get(key).is_some_and(|new| is_within(old, new)))
            }
            None => old == new || old.as_integer().map(|it| it as f64) == new.as_float(),
        }
    }
    let course = stored();
    course.edit("prg469/rubric.toml", "2026-03-09 23:59", "2026-03-09T23:59:00");
    for rubric in ["prg469/rubric.toml", "recursive/rubric.toml", "shown.toml"] {
        let shown = course.run(&format!("rubric show {rubric}"), 0).0;
        assert!(is_within(&toml::from_str(&course.read(rubric)).unwrap(), &toml::from_str(&shown).unwrap()), "{shown}");
        course.run(&format!("rubric check {rubric}"), 0);
    }
}

#[test]
fn fixture_sets_verify() {
    for flags in [
        "batch",
        "recursive-batch",
        "recursive-cases --rubric recursive/rubric.toml",
        "two-cases --rubric two-cases.toml",
    ] {
        stored().run(&format!("fixtures --verify --out {flags}"), 0);
    }
}

#[test]
fn results_open_whole() {
    let course = stored();
    let (results, grades) = (course.read("marks/results.json"), course.read("marks/grades.csv"));
    course.write("marks/grades.csv", "");
    course.run("report marks", 0);
    assert_eq!((course.read("marks/results.json"), course.read("marks/grades.csv")), (results, grades));
    assert!(course.read("marks/students/stops_at_dead_end.html").contains("never went back to the fork"));
}

#[test]
fn adjustments_apply_and_the_rubric_is_known_for_the_same() {
    let course = stored();
    add_class(&course);
    let results = || serde_json::from_str::<Value>(&course.read("marks/results.json")).unwrap();
    let decided = |results: &Value| {
        let each = results["submissions"].as_array().unwrap().iter();
        let what =
            |it: &Value| it["adjustments"].as_array().unwrap().iter().map(|it| it["what"].clone()).collect::<Vec<_>>();
        each.map(|it| (it["digest"].clone(), it["needs_review"].clone(), what(it))).collect::<Vec<_>>()
    };
    let before = results();
    course.run("grade class --rubric prg469/rubric.toml --out marks", 0);
    assert_eq!((&results()["run"]["rubric"], decided(&results())), (&before["run"]["rubric"], decided(&before)));
}

/// That release left notes and most other files out of a submission's digest.
#[test]
fn an_adjustment_still_knows_the_work_that_it_was_made_for() {
    let course = CourseFolder::copy_of("tests/stored/format-1/with-notes");
    add_class(&course);
    course.write("class/with_notes/maze.py", &course.read("class/stops_at_dead_end.py"));
    let is_stale = || {
        course.run("grade class --adjustments adjustments.toml --out marks", 0);
        course.read("marks/results.json").contains("The work has changed since")
    };
    assert!(!is_stale());
    course.write("class/with_notes/maze.py", "print('new work')");
    assert!(is_stale());
}

#[test]
fn published_marks_are_drawn_exported_and_kept_by_a_regrade() {
    let course = CourseFolder::copy_of("tests/stored/published");
    let stored = || ["results.json", "grades.csv"].map(|file| course.read(&format!("marks/{file}")));
    let published = || serde_json::from_str::<Value>(&course.read("marks/published.json")).unwrap();
    let (files, marks) = (stored(), published());

    course.run("report marks", 0);
    assert_eq!(stored(), files);

    let header = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)";
    course.write("worksheet.csv", &format!("{header}\nParticipant 7,syntax_error,,100,-\n"));
    let upload = course.run("export marks --to moodle --roster worksheet.csv --only syntax_error", 0).0;
    assert!(upload.contains("Participant 7,55,"), "{upload}");

    add_class(&course);
    course.run("grade class --out marks", 0);
    assert_eq!((course.read("marks/grades.csv"), &published()["marks"]), (files[1].clone(), &marks["marks"]));
    assert!(course.read("marks/students/stops_at_dead_end.html").contains("Go back to the last fork here."));
}
