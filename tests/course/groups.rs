//! Groups and sections that the download cannot tell, and feedback outside Moodle.

use crate::desk::{Desk, LATE_RUBRIC, RIGHT, STARTER, assert_has, zipped};

const GOOD: &[u8] = RIGHT.as_bytes();
const CANVAS: &str = "in.zip --roster book.csv --zero-absent";
const EXPORT: &str = "export out --to canvas --roster book.csv";

fn canvas(download: &[(&str, &[u8])]) -> Desk {
    let desk = Desk::new();
    let book = "Student,ID,SIS User ID,Section,Maze (5)\nPoints Possible,,,,100\n\"Lee, Ann\",101,s1,A,\n\
        \"Ray, Bob\",102,s2,A and B,\n\"Orr, Cy\",1,s3,B,7\n\"Student, Test\",999,,A,\n";
    let groups = "name,canvas_user_id,user_id,group_name\nAnn Lee,101,s1,team_1\nBob Ray,102,s2,team_1\nCy Orr,1,s3,\n";
    desk.write("in.zip", zipped(download)).write("book.csv", book).write("groups.csv", groups);
    desk
}

/// Each student's cell once the upload is imported.
fn cells(desk: &Desk, flags: &str) -> Vec<String> {
    let upload = desk.succeed(&format!("{EXPORT} {flags}")).stdout;
    let imported = |row: &str| {
        let (student, before) = row.rsplit_once(',').unwrap();
        upload.lines().find_map(|line| line.strip_prefix(&format!("{student},"))).unwrap_or(before).to_string()
    };
    desk.read("book.csv").lines().skip(2).map(imported).collect()
}

#[test]
fn canvas_teammates_are_blank_until_the_groups_are_given() {
    let desk = canvas(&[("team_1_101_9001_maze.py", GOOD)]);
    assert_eq!(desk.grade("in.zip").summary(), "101=100");
    let marks = desk.grade(CANVAS);
    assert_eq!((&*marks.summary(), &*marks.absent()), ("101=100!", "1=null 102=null"));
    assert_has(&marks.said, "Give --groups");

    let marks = desk.grade(&format!("{CANVAS} --groups groups.csv"));
    assert_eq!((&*marks.summary(), &*marks.absent()), ("101=100 102=100", "1=0.0"));
    assert_eq!(cells(&desk, "--feedback back.zip"), ["100", "100", "7", ""]);
    assert_eq!(desk.unzip("back.zip")[0].0, "team1_101_9001_feedback.html");
    assert_eq!(cells(&desk, "--only 102"), ["", "100", "7", ""]);
    assert_eq!(cells(&desk, "--only team_1 --section b"), ["", "100", "7", ""]);
    assert_has(desk.refuse(&format!("{EXPORT} --only 103")), "no such student");
    assert_has(desk.refuse(&format!("{EXPORT} --section C")), "Choose from: A, A and B, B");

    desk.write("groups.csv", desk.read("groups.csv") + "Bob Ray,102,s2,team_2\n");
    assert_has(
        desk.refuse(&format!("grade {CANVAS} --groups groups.csv")),
        "lines 3 and 5 put Bob Ray (102) in two groups",
    );
}

#[test]
fn a_number_that_starts_a_files_name_is_no_id() {
    let desk = canvas(&[("orrcy_1_101_102_maze.py", GOOD), ("leeann_101_9001_2026_maze.py", GOOD)]);
    let marks = desk.grade(CANVAS);
    assert_eq!((&*marks.summary(), &*marks.absent()), ("1=100 101=100", "102=0.0"));
}

#[test]
fn an_anonymous_class_gets_feedback_and_no_zeros() {
    let desk = canvas(&[("anon_aB3xY_9001_maze.py", GOOD), ("LATE_anon_12345_9002_maze.py", GOOD)]);
    assert_eq!(desk.grade(CANVAS).absent(), "1=null 101=null 102=null");
    assert_has(desk.refuse(EXPORT), "takes no anonymous ids");
    assert_has(desk.refuse("export out --to canvas"), "takes no anonymous ids");
    assert_eq!(cells(&desk, "--feedback back.zip"), ["", "", "7", ""]);
    let names: Vec<String> = desk.unzip("back.zip").into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["anon_12345_9002_feedback.html", "anon_aB3xY_9001_feedback.html"]);
}

#[test]
fn an_extension_clears_canvass_late_flag() {
    let desk = canvas(&[("leeann_LATE_101_9001_maze.py", GOOD)]);
    desk.write("rubric.toml", LATE_RUBRIC).adjust(&["student = 101; due = '2026-03-12 23:59'; reason = 'Ill'"]);
    let marks = desk.grade("in.zip --rubric rubric.toml");
    assert_eq!((&*marks.summary(), &marks.of("101")["student"]["late"]), ("101=100", &false.into()));
}

#[test]
fn pairs_in_a_folder() {
    let desk = Desk::new();
    let roster = "id,group,submitted\nann,p1,2026-03-10 12:00\nbob,P1,\ncy,p2,\ndi,p2,\ned,p3,\nflo,p3,\ngus,p4,\nhal,p4,\nida,-,\njo,-,\n";
    desk.write("rubric.toml", LATE_RUBRIC).write("roster.csv", roster);
    for name in ["ann", "p2", "ed_flo", "gus", "ida"] {
        desk.write(&format!("in/{name}.py"), RIGHT);
    }
    let marks = desk.write("in/hal.py", STARTER).grade("in --rubric rubric.toml --roster roster.csv --zero-absent");
    assert_eq!(marks.summary(), "ann=90 bob=90 cy=100 di=100 ed=100 flo=100 gus=100! hal=0! ida=100");
    assert_eq!(marks.absent(), "jo=0.0");
    assert_has(&marks.said, "Marked on a partner's work: bob from ann.");
}

#[test]
fn a_tutorial_group_is_no_team() {
    let desk = Desk::new();
    desk.write("roster.csv", "id,group\na,T1\nb,T1\nc,T2\nd,T2\ne,T3\nf,T3\n");
    for name in ["a", "b", "c", "d", "e"] {
        desk.write(&format!("in/{name}.py"), format!("{STARTER}# {name}\n"));
    }
    let marks = desk.grade("in --roster roster.csv --zero-absent");
    assert_eq!(marks.absent(), "f=null");
    assert_has(&marks.said, "head their column `section`");

    let large: String = (0..9).map(|number| format!("s{number},T1\n")).collect();
    let desk = Desk::new();
    desk.write("roster.csv", format!("id,group\n{large}")).write("early/s0.py", STARTER);
    assert_eq!(desk.grade("early --roster roster.csv").summary(), "s0=0");
}

#[test]
fn a_name_that_fits_a_student_and_a_group_goes_to_neither() {
    let desk = Desk::new();
    desk.write("roster.csv", "id,group\n1,2\n2,1\n").write("in/1.py", RIGHT);
    let marks = desk.grade("in --roster roster.csv --zero-absent");
    assert_eq!((&*marks.summary(), &*marks.absent()), ("1=100!", "1=null 2=null"));
    assert_eq!(
        desk.write("book.csv", "Username,Maze Points Grade\n1,\n2,\n")
            .run("export out --to brightspace --roster book.csv")
            .stdout
            .matches("100")
            .count(),
        0
    );
}

#[test]
fn partners_are_not_reported_as_similar() {
    let desk = Desk::new();
    desk.write("roster.csv", "id,group\na,x\nb,x\nc,y\n");
    desk.write("in/a.py", RIGHT).write("in/b.py", RIGHT).write("in/c.py", RIGHT);
    let json: serde_json::Value =
        serde_json::from_str(&desk.succeed("similar in --roster roster.csv --format json").stdout).unwrap();
    let pairs: Vec<String> =
        json["pairs"].as_array().unwrap().iter().map(|it| format!("{}{}", it["a"], it["b"])).collect();
    assert_eq!(pairs, ["\"a\"\"c\"", "\"b\"\"c\""]);
}

#[test]
fn a_section_has_its_own_deadline() {
    let desk = Desk::new();
    desk.write(
        "rubric.toml",
        format!("{LATE_RUBRIC}[late.sections]\nB = '2026-03-11 23:59'\nZ = '2026-03-01 23:59'\n"),
    );
    desk.write(
        "roster.csv",
        "id,section,submitted\na,A,2026-03-11 12:00\nb,b,2026-03-11 12:00\nc,A and B,2026-03-12 12:00\n",
    );
    desk.write("in/a.py", RIGHT).write("in/b.py", RIGHT).write("in/c.py", RIGHT);
    let marks = desk.grade("in --rubric rubric.toml --roster roster.csv");
    assert_eq!(marks.summary(), "a=80 b=100 c=90");
    assert_has(&marks.said, "deadline for section \"Z\", but the roster has nobody in it");
}

#[test]
fn a_later_brightspace_upload_adds_to_the_earlier() {
    let tests = b"import unittest\nfrom maze import mazeGen\n";
    let [main, tools] = [
        &include_bytes!("../../fixtures/class/two_files/main.py")[..],
        include_bytes!("../../fixtures/class/two_files/mazetools.py"),
    ];
    let download = [
        ("1-5 - A A - Mar 9, 2026 1022 PM/maze.py", GOOD),
        ("1-5 - A A - Mar 12, 2026 1025 PM/test_maze.py", tests),
        ("2-5 - B B - Mar 9, 2026 900 PM/main.py", STARTER.as_bytes()),
        ("2-5 - B B - Mar 9, 2026 900 PM/mazetools.py", tools),
        ("2-5 - B B - Mar 9, 2026 910 PM/main.py", main),
    ];
    let desk = Desk::new();
    let marks =
        desk.write("in.zip", zipped(&download)).write("rubric.toml", LATE_RUBRIC).grade("in.zip --rubric rubric.toml");
    assert_eq!(marks.summary(), "1=100! 2=100!");
    assert_has(&marks.of("1")["review"], "holds only tests: test_maze.py");
}

#[test]
fn one_program_sent_again_does_not_lose_the_other() {
    let generator = include_bytes!("../samples/marked-grid/ok_python_scripts/generator.py");
    let download = [
        ("1-5 - A A - Mar 9, 2026 900 PM/generator.py", STARTER.as_bytes()),
        (
            "1-5 - A A - Mar 9, 2026 900 PM/solver.py",
            include_bytes!("../samples/marked-grid/ok_python_scripts/solver.py"),
        ),
        ("1-5 - A A - Mar 9, 2026 910 PM/generator.py", generator),
    ];
    assert_eq!(Desk::new().write("in.zip", zipped(&download)).grade("in.zip --rubric marked-grid").summary(), "1=100!");
}

#[test]
fn gradescopes_metadata_goes_on_after_three_dots() {
    let record = |id: u8| {
        format!(
            "submission_{id}:\n  :submitters:\n  - :name: N{id}\n    :sid: s{id}\n  :created_at: 2026-03-1{id} 20:00:00 Z\n"
        )
    };
    let metadata = format!("---\n{}...\n{}", record(1), record(2));
    let mut download = vec![
        ("submission_metadata.yml", metadata.as_bytes()),
        ("submission_1/m.py", GOOD),
        ("submission_2/m.py", GOOD),
    ];
    let desk = Desk::new();
    let marks =
        desk.write("in.zip", zipped(&download)).write("rubric.toml", LATE_RUBRIC).grade("in.zip --rubric rubric.toml");
    assert_eq!((&*marks.summary(), &marks.of("s2")["student"]["name"]), ("s1=80 s2=70", &"N2".into()));
    download.pop();
    assert_has(
        desk.write("in.zip", zipped(&download)).refuse("grade in.zip"),
        "lists submission_2, which is not there",
    );
}

#[test]
fn blackboard_gets_quoted_cells_and_a_folder_of_pages() {
    let desk = Desk::new();
    desk.write(
        "in.zip",
        zipped(&[("M_a_attempt_2026-03-08-10-00-00_m.py", GOOD), ("M_b_attempt_2026-03-08-10-00-00_m.py", GOOD)]),
    );
    desk.grade("in.zip");
    let export = "export out --to blackboard --column M --only a --feedback pages";
    assert_eq!(desk.succeed(export).stdout, "\u{feff}\"Username\",\"M [Total Pts: 100]\"\n\"a\",\"100\"\n");
    assert!(desk.path("pages/a.html").exists() && !desk.path("pages/b.html").exists());
    assert_has(desk.refuse(export), "it is not empty");
}
