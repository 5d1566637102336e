//! Rosters, adjustments, regrades and `init`.

use crate::desk::{Desk, LATE_RUBRIC, RIGHT, STARTER, assert_has};

const COURSE: &str = "class --rubric rubric.toml --roster roster.csv";

/// `one` is right and two days late, `two` is blank and on time, and `three` handed nothing in.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("class/one.py", RIGHT).write("class/two.py", STARTER).write("rubric.toml", LATE_RUBRIC).write(
        "roster.csv",
        "id,name,submitted\none,Élève O'Un,2026-03-11 09:00\ntwo,Student_Two,2026-03-09 09:00\nthree,Student Three,\n",
    );
    desk
}

fn adjust(desk: &Desk, entries: &[&str]) {
    let table = |entry: &&str| format!("[[adjust]]\nreason = 'Agreed'\n{}\n", entry.replace("; ", "\n"));
    desk.write("adjustments.toml", entries.iter().map(table).collect::<String>());
}

#[test]
fn criteria_then_parts_then_lateness_then_the_total() {
    let desk = desk();
    adjust(
        &desk,
        &[
            "student = 'one'; part = 'c'; score = 50",
            "student = \"Eleve O'Un\"; part = 'C'; criterion = 'traversal'; score = 30",
            "student = 'two'; score = 12.5",
            "student = 'three'; score = 40",
        ],
    );
    let written = desk.read("adjustments.toml");
    let marks = desk.grade(COURSE);
    let one = marks.of("one");
    let steps: Vec<String> = one["adjustments"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| format!("{} {}", step["what"], step["change"]))
        .collect();
    assert_eq!(steps, ["\"PART C traversal set to 30\" -3.0", "\"PART C set to 50\" -7.0", "\"2 days late\" -20.0"]);
    assert_eq!([&one["raw_score"], &one["parts"][2]["score"], &one["score"]], [100.0, 60.0, 70.0]);
    assert_eq!((marks.of("two")["score"].as_f64(), &*marks.absent()), (Some(12.5), "three=40.0"));
    assert_eq!(desk.read("adjustments.toml"), written);
}

#[test]
fn a_regrade_says_whose_marks_changed_and_why() {
    let desk = desk();
    desk.grade(COURSE);
    adjust(&desk, &["student = 'one'; due = 2026-03-10T23:59:00"]);
    let marks = desk.write("class/two.py", RIGHT).write("class/three.py", RIGHT).grade(COURSE);
    assert_has(
        &marks.said,
        "Élève O'Un (one): 80 -> 90: no longer 2 days late (-20); now Due date moved to 2026-03-10 23:59",
    );
    assert_has(&marks.said, "Student_Two (two): 0 -> 100: the submission changed (PART A 0 -> 20");
    assert_has(&marks.said, "Student Three (three): 100, a new submission");
    assert!(!desk.grade(COURSE).said.contains("->"));
}

#[test]
fn an_override_of_work_that_has_changed_is_pointed_out() {
    let desk = desk();
    adjust(&desk, &["student = 'one'; score = 95"]);
    let marks = desk.grade(COURSE);
    let digest = format!("digest = \"{:.8}\"", marks.of("one")["digest"].as_str().unwrap());
    assert_has(&marks.said, &digest);
    let marks = desk.write("class/one.py", STARTER).grade(COURSE);
    assert_has(&marks.said, "an adjustment made for the earlier work still applies");

    adjust(&desk, &[&format!("student = 'one'; score = 95; {digest}")]);
    let marks = desk.grade(COURSE);
    assert_has(&marks.said, "line 1: the submission of one has changed");
    assert_has(marks.summary(), "one=95!");
    assert_has(desk.write("class/one.py", RIGHT).grade(COURSE).summary(), "one=95 ");
}

#[test]
fn a_digest_of_the_code_and_its_text_files_alone_still_holds() {
    let desk = Desk::new();
    desk.write("rubric.toml", LATE_RUBRIC).write("roster.csv", "id\none\n");
    desk.write("class/one/main.py", RIGHT).write("class/one/maze.txt", "@ #");
    let seen = format!("student = 'one'; score = 95; digest = {}", desk.grade(COURSE).of("one")["digest"]);
    adjust(&desk, &[&seen]);
    assert_eq!(desk.write("class/one/report.pdf", "%PDF").grade(COURSE).summary(), "one=95");
    assert_eq!(desk.write("class/one/maze.txt", "@#").grade(COURSE).summary(), "one=95!");
}

#[test]
fn a_review_clears_the_flags_on_the_work_that_was_seen() {
    let desk = Desk::new();
    desk.write("rubric.toml", LATE_RUBRIC).write("roster.csv", "id\none\ntwo\n");
    for file in ["class/one/a.pdf", "class/two/a.pdf", "class/stranger/a.pdf"] {
        desk.write(file, "%PDF");
    }
    let marks = desk.grade(COURSE);
    assert_eq!(marks.summary(), "one=0! stranger=0! two=0!");
    let seen = format!("student = 'one'; reviewed = true; digest = {}", marks.of("one")["digest"]);
    adjust(&desk, &[&seen, "student = 'two'; score = 9; reviewed = true", "student = 'stranger'; reviewed = true"]);
    assert_eq!(desk.grade(COURSE).summary(), "one=0 stranger=0! two=9");
    assert_has(&desk.write("class/one/b.pdf", "%PDF").grade(COURSE).of("one")["review"], "only a.pdf, b.pdf");
}

#[test]
fn a_bad_adjustment_is_an_error_with_its_line() {
    let desk = desk();
    for (entry, cause) in [
        ("student = 'onee'; score = 1", "line 5: there is no student \"onee\" (the nearest is \"one\")"),
        ("student = 'one'; score = 100.5", "line 5: a score of 100.5 is above the maximum of 100"),
        ("student = 'one'; part = 'A'; score = 21", "line 5: a score of 21 is above the maximum of 20"),
        ("student = 'one'; part = 'D'; score = 1", "line 5: there is no part D: choose from A, B, C"),
        ("student = 'one'; part = 'C'; criterion = 'style'; score = 1", "line 5: part C has no criterion style"),
        ("student = 'one'; score = -1", "line 5: a score of -1 is below zero"),
        ("student = 'one'; score = 1; days_late = 1", "line 5: each [[adjust]] takes exactly one"),
        ("student = 'one'; roster_id = 'nobody'", "line 5: nobody on the roster has the id nobody"),
        ("student = 'Student Two'; score = 2", "line 5: this sets the same thing"),
        ("student = 'one'; due = '10/03/2026'", "line 8"),
        ("student = 'one'; mark = 3", "line 8"),
    ] {
        adjust(&desk, &["student = 'two'; score = 1", entry]);
        assert_has(desk.refuse(&format!("grade {COURSE} --out out")), cause);
    }
}

#[test]
fn adjustments_are_not_shared_between_rubrics_in_one_folder() {
    let desk = desk();
    adjust(&desk, &["student = 'one'; score = 5"]);
    desk.write("other.toml", LATE_RUBRIC);
    assert_has(desk.grade("class --rubric other.toml").summary(), "one=100");
    assert_has(desk.grade("class --rubric other.toml --adjustments adjustments.toml").summary(), "one=5");
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let desk = desk();
    let clean = desk.grade(COURSE).json;
    let text = desk.read("roster.csv");
    for saved in [
        format!("\u{feff}Class list, 2026\r\n\r\n{}", text.replace('\n', "\r\n,,\r\n")),
        format!("sep=;\n{}", text.replace(',', ";").replace("id;name", " ID ;Full Name")),
        format!("{text}-,-,-\n"),
        text.replace(',', "\t").replace("2026-03-11 09:00", "11 Mar 2026 9:00 AM"),
        text.replace("2026-03-11", "11/03/2026").replace("2026-03-09", "09/03/2026") + "-,-,13/03/2026 10:00\n",
    ] {
        assert_eq!(desk.write("roster.csv", &saved).grade(COURSE).json, clean, "{saved}");
    }
}

#[test]
fn a_roster_that_could_be_misread_is_refused() {
    let desk = desk();
    for (roster, cause) in [
        (&b"id,name\none,\xc9l\xe8ve\n"[..], "line 2 is not UTF-8"),
        (b"one,Student One\n", "no header row"),
        (b"id,name\n", "lists no students"),
        (b"id,name\none,A\n\none,B\n", "lines 2 and 4 both list one"),
        (b"name,id\nTwo, Student,two\n", "line 2 has more cells"),
        (b"id,name\none,\"A\ntwo,B\n", "quotation mark"),
    ] {
        let message = desk.write("roster.csv", roster).refuse(&format!("grade {COURSE}"));
        assert_has(&message, "roster.csv");
        assert_has(&message, cause);
    }
}

#[test]
fn export_spares_the_excused_and_names_what_it_replaces() {
    let desk = desk();
    desk.write("class/stranger.py", RIGHT).grade(COURSE);
    let book = |one: &str| {
        format!(
            "Student,ID,SIS Login ID,Section,Maze (8)\nPoints Possible,,,,7\nÉlève O'Un,1,one,A,{one}\nStudent_Two,2,two,A,EX\n"
        )
    };
    let run = desk.write("book.csv", book("3")).succeed("export out --to canvas --roster book.csv --out upload.csv");
    assert_eq!(desk.read("upload.csv"), book("5.6").replace("Student_Two,2,two,A,EX\n", ""));
    assert_has(&run.stderr, "Élève O'Un (one) had 3");
    assert_has(&run.stderr, "Left out: stranger matches nobody");
    assert_has(desk.refuse("export out --to canvas --roster book.csv --out ./book.csv"), "would replace");
    assert_has(desk.refuse("export out --to canvas --roster book.csv --out out/results.json"), "must end in .csv");
    assert_has(desk.refuse("export out --to moodle --roster book.csv"), "grading worksheet");
    assert_has(desk.refuse("export out --to canvas"), "give --roster");
}

#[test]
fn shards_are_settled_as_the_whole_class_is() {
    let desk = desk();
    adjust(&desk, &["student = 'two'; score = 3"]);
    let whole = desk.grade(COURSE);
    let mut marked = 0;
    for shard in ["1/2", "2/2"] {
        let part = desk.grade(&format!("{COURSE} --shard {shard}"));
        assert_eq!(part.absent(), whole.absent());
        for graded in part.submissions() {
            assert_eq!(graded, whole.of(graded["id"].as_str().unwrap()));
            marked += 1;
        }
        assert_has(desk.refuse("export out --to canvas"), "mazegrade merge");
    }
    assert_eq!(marked, 2);
}

#[test]
fn init_makes_a_course_with_its_own_seed() {
    let desk = desk();
    desk.succeed("init a");
    desk.succeed("init b");
    let seed = |folder: &str| {
        desk.grade(&format!("class --rubric {folder}/rubric.toml")).json["run"]["seed"].as_u64().unwrap()
    };
    assert!(seed("a") != seed("b") && seed("a") < 1 << 53);

    let rubric = desk.read("a/rubric.toml");
    assert_has(desk.refuse("init a"), "exists already");
    assert_eq!(desk.read("a/rubric.toml"), rubric);

    desk.succeed("init own --seed 7932");
    let rubric = desk.read("own/rubric.toml");
    assert_eq!(seed("own"), 7932);
    assert_eq!(desk.grade("class --rubric own/rubric.toml").of("one")["score"], 100.0);
    let (head, tail) = rubric.split_at(rubric.find("# [late]").unwrap());
    desk.write("own/rubric.toml", head.to_string() + &tail.replacen("\n# ", "\n", 5)[2..]);
    assert_eq!(desk.grade("class --rubric own/rubric.toml --roster roster.csv").of("one")["score"], 80.0);
    desk.succeed("init c --rubric recursive");
    assert_eq!(desk.grade("class --rubric c/rubric.toml").json["run"]["title"], "Recursive maze");
}
