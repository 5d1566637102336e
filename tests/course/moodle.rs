//! Moodle's worksheet: groups, extensions, drafts, online text, and what goes back.

use crate::desk::{Desk, LATE_RUBRIC, RIGHT, STARTER, assert_has, zipped};

const GOOD: &[u8] = RIGHT.as_bytes();
const COURSE: &str = "in.zip --rubric rubric.toml --roster sheet.csv --zero-absent";
const EXPORT: &str = "export out --to moodle --roster sheet.csv";
const ON_TIME: &str = "\"Monday, 9 March 2026, 8:00 PM\"";
const LATE: &str = "\"Thursday, 12 March 2026, 3:00 PM\"";

/// `extra` heads the columns between Status and Grade. Each row runs from the id to the time of submission.
fn sheet(extra: &str, rows: &[String]) -> String {
    let rows: String = rows.iter().map(|row| format!("Participant {row},,-,\n")).collect();
    format!(
        "Identifier,Full name,Status,{extra}Grade,Maximum grade,Grade can be changed,Last modified (submission),\
         Online text,Last modified (grade),Feedback comments\n{rows}"
    )
}

fn row(start: &str, time: &str) -> String {
    format!("{start},,100.00,Yes,{time}")
}

fn desk(download: &[(&str, &[u8])], sheet: String) -> Desk {
    let desk = Desk::new();
    desk.write("in.zip", zipped(download)).write("rubric.toml", LATE_RUBRIC).write("sheet.csv", sheet);
    desk
}

fn groups() -> Desk {
    let download = [
        ("Red 1_3_assignsubmission_file/maze.py", GOOD),
        ("Blue_1_assignsubmission_file/maze.py", STARTER.as_bytes()),
        ("Default group_assignsubmission_file/maze.py", GOOD),
    ];
    let rows = [
        row("1,Ann Lee,Submitted -  - ,Red_1", ON_TIME),
        row("2,Bo Ray,Submitted -  - ,Red_1", ON_TIME),
        row("3,Cy Orr,Submitted -  - ,Blue", ON_TIME),
        row("4,Di Fox,No submission -  - ,Idle", "-"),
        row("5,Ed Poe,Submitted - 3 days late -  - ,Default group", LATE),
        row("6,Flo Wu,No submission -  - ,\"Member of more than one group, so unable to make submissions.\"", "-"),
    ];
    desk(&download, sheet("Group,", &rows))
}

#[test]
fn each_member_gets_the_groups_mark_whatever_its_id() {
    let desk = groups();
    let marks = desk.grade(COURSE);
    assert_eq!((&*marks.summary(), &*marks.absent()), ("1=100 2=100 3=0 5=70", "4=0.0 6=null"));
    assert_has(&marks.said, "Flo Wu (6). Moodle says: Member of more than one group");
    let run = desk.succeed(&format!("{EXPORT} --feedback back.zip"));
    assert_has(
        run.stdout,
        "Participant 1,100,- Participant 2,100,- Participant 3,0,- Participant 4,0,- Participant 5,70,-",
    );
    assert_has(run.stderr, "--feedback FOLDER writes each one's page): Ed Poe (5)");
    let names: Vec<String> = desk.unzip("back.zip").into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["Blue_1_assignsubmission_file/feedback.html", "Red 1_3_assignsubmission_file/feedback.html"]);

    desk.grade("in.zip");
    assert_has(
        desk.succeed(EXPORT).stdout,
        "Participant 1,100,- Participant 2,100,- Participant 3,0,- Participant 5,100,-",
    );
    assert_has(desk.refuse("export out --to moodle"), "give --roster");
}

#[test]
fn a_groups_resubmission_stands_against_the_first_download_with_a_newer_worksheet() {
    let desk = groups();
    desk.grade(COURSE);
    let resubmitted = "Blue,,100.00,Yes,\"Monday, 9 March 2026, 9:00 PM\"";
    desk.write("sheet.csv", desk.read("sheet.csv").replace(&format!("Blue,,100.00,Yes,{ON_TIME}"), resubmitted));
    desk.write("late.zip", zipped(&[("Blue_1_assignsubmission_file/maze.py", GOOD)]));
    desk.grade(&format!("{} --only Blue", COURSE.replace("in.zip", "late.zip")));
    assert_eq!(desk.grade(COURSE).summary(), "1=100 2=100 3=100 5=70");
}

#[test]
fn only_keeps_the_others_even_if_their_ids_now_mean_other_students() {
    let desk = groups();
    let before = desk.grade("in.zip");
    let marks = desk.grade(&format!("{COURSE} --only 2"));
    assert!(before.submissions().all(|old| old["score"] == marks.of(old["id"].as_str().unwrap())["score"]));
}

#[test]
fn a_groups_id_is_never_sent_as_a_participants() {
    let rows = [row("1,Ann Lee,Submitted -  - ,Team 2", ON_TIME), row("2,Bo Ray,No submission -  - ,Team 1", "-")];
    let desk = desk(&[("Team 2_2_assignsubmission_file/maze.py", GOOD)], sheet("Group,", &rows));
    desk.grade("in.zip");
    assert_has(desk.refuse("export out --to moodle"), "Team 2 (2) looks like a group");
    desk.write("own.csv", "id,name,group\n1,Ann Lee,Team 2\n2,Bo Ray,Team 1\n").grade("in.zip --roster own.csv");
    assert_eq!(desk.succeed(EXPORT).stdout, "Identifier,Grade,Last modified (grade)\nParticipant 1,100,-\n");
}

#[test]
fn members_share_hand_marks_and_comments_but_not_adjustments() {
    let desk = groups();
    let style = "[parts.style]\nid = 'D'\ntitle = 'Style'\nby_hand = true\nmarks = { names = 10 }\n";
    desk.write("rubric.toml", format!("seed = 918273645\n{LATE_RUBRIC}{style}"));
    desk.adjust(&[
        "student = '1'; part = 'D'; criterion = 'names'; score = 8",
        "student = '1'; comment = 'For both of you'; line = 1",
        "student = '1'; comment = 'For Ann only'; alone = true",
        "student = '2'; change = -5; reason = 'Missed the demonstration'",
        "student = 'Red_1'; change = 1; reason = 'A tidy report'",
        "student = '1'; reviewed = true; reason = 'Between markers'",
    ]);
    assert_eq!(desk.grade(COURSE).summary(), "1=109 2=104 3=0 5=67");
    let run = desk.succeed(&format!("{EXPORT} --points 110 --feedback back.zip"));
    assert_has(run.stdout, "Participant 1,109,- Participant 2,104,- Participant 4,0,-");
    assert_has(run.stderr, "Not yet marked by hand, and left as they were: Cy Orr (3), Ed Poe (5)");
    let [(_, page)] = &desk.unzip("back.zip")[..] else { panic!("only one group is finished") };
    ["For both of you", "A tidy report", "Your own mark is in the gradebook"]
        .iter()
        .for_each(|it| assert_has(page, it));
    for private in ["For Ann only", "demonstration", "Ann Lee", "Bo Ray", "Between markers", "918273645"] {
        assert!(!page.contains(private), "{private}");
    }
    desk.succeed(&format!("{EXPORT} --feedback pages"));
    assert_has(desk.read("pages/1.html"), "For Ann only");
    assert!(!desk.read("pages/2.html").contains("For Ann only"));

    desk.adjust(&[
        "student = 'Red_1'; part = 'D'; criterion = 'names'; score = 8",
        "student = '2'; part = 'D'; criterion = 'names'; score = 3",
    ]);
    assert_has(desk.grade(COURSE).summary(), "1=108 2=103");
}

#[test]
fn extensions_overrides_drafts_and_reopened_attempts() {
    let due = |day: u8| format!(",\"Monday, {day} March 2026, 11:59 PM\",");
    let rows = [
        row(
            &format!("1,A A,\"Submitted - Extension granted until: Friday, 13 March 2026, 11:59 PM -  - \",{}", due(9)),
            LATE,
        ),
        row(&format!("2,B B,Submitted - 1 day late -  - ,{}", due(11)), LATE),
        row(&format!("3,C C,Draft (not submitted) -  - ,{}", due(9)), ON_TIME),
        row(&format!("4,D D,\"Submitted - Extension granted until: 13 Brumaire 2026, 11:59 -  - \",{}", due(9)), LATE),
        row(&format!("5,E E,Reopened - 3 days late -  - ,{}", due(9)), LATE),
        row(&format!("6,F F,Submitted -  - ,{}", due(9)), ON_TIME),
    ];
    let names = ["A A_1", "B B_2", "C C_3", "D D_4"].map(|name| format!("{name}_assignsubmission_file/m.py"));
    let download: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, GOOD)).collect();
    let desk = desk(&download, sheet("Allow submissions from,Due date,Cut-off date,", &rows));
    let marks = desk.grade(COURSE);
    assert_eq!((&*marks.summary(), &*marks.absent()), ("1=100 2=90 3=100! 4=100!", ""));
    assert_has(&marks.of("3")["review"], "This is a draft");
    assert_has(&marks.of("4")["review"], "Line 5 of the roster gives the extension");
    assert_has(&marks.said, "E E (5). The attempt was reopened");
    assert_has(&marks.said, "It may be cut short");
    assert!(desk.succeed(EXPORT).stdout.ends_with("Participant 4,100,-\n"));

    desk.adjust(&[
        "student = '3'; reviewed = true; reason = 'Seen'",
        "student = '4'; due = '2026-03-11 23:59'; reason = 'Ill'",
    ]);
    assert_eq!(desk.grade(COURSE).summary(), "1=100 2=90 3=100 4=90");
}

#[test]
fn a_worksheet_in_another_language_reads_the_same() {
    let sheet = "ID,Name,Status,Von,Fällig,Bis,Gruppe,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung),Kommentar\n\
        Teilnehmer/in7,A A,\"Abgegeben - Verlängert bis: Freitag, 13. März 2026, 23:59 -  - \",,\"Montag, 9. März 2026, 23:59\",,Rot,,\"12,50\",Ja,\"Donnerstag, 12. März 2026, 15:00\",-,\n\
        Teilnehmer/in1,B B,Entwurf (nicht abgegeben) -  - ,,\"Mittwoch, 11. März 2026, 23:59\",,Rot,,\"12,50\",Ja,\"Donnerstag, 12. März 2026, 15:00\",-,\n";
    let desk = desk(&[("Rot_1_assignsubmission_file/m.py", GOOD)], sheet.into());
    assert_eq!(desk.grade(COURSE).summary(), "1=90! 7=100");
    let upload = "ID,Bewertung,Geändert (Bewertung)\nTeilnehmer/in7,\"12,5\",-\nTeilnehmer/in1,\"11,25\",-\n";
    assert_eq!(desk.succeed(EXPORT).stdout, upload);
    desk.write("sheet.csv", sheet.replace('ä', "a\u{308}") + "Summe,,,,,,,,25,,,,\n");
    assert_eq!((&*desk.grade(COURSE).summary(), &*desk.succeed(EXPORT).stdout), ("1=90! 7=100", upload));
    desk.write("sheet.csv", sheet.replace("\"12,50\"", "F   C   A"));
    assert_has(desk.refuse(EXPORT), "graded on a scale (F C A)");
}

#[test]
fn code_in_the_text_box_is_marked() {
    let page = format!("<p>Mine</p><pre><code>{}</code></pre>", RIGHT.replace('&', "&amp;").replace('<', "&lt;"));
    let download = [
        ("A A_1_assignsubmission_onlinetext/onlinetext.html", page.as_bytes()),
        ("B B_2_assignsubmission_onlinetext_onlinetext.html", page.as_bytes()),
        ("B B_2_assignsubmission_file_report.pdf", b"%PDF"),
        ("C C_3_assignsubmission_onlinetext/onlinetext.html", b"<pre>print('I tried this')</pre>"),
        ("C C_3_assignsubmission_file/maze.py", GOOD),
    ];
    assert_eq!(desk(&download, String::new()).grade("in.zip").summary(), "1=100 2=100 3=100");
}

#[test]
fn only_what_moodle_needs_goes_back() {
    let rows = [row("1,A A,Submitted -  - ", ON_TIME), row("2,B B,No submission -  - ", "-")];
    let sheet = sheet("", &rows)
        .replacen(",,-,\n", ",\"See \"\"C:\\\"\"\",-,Mind i < n \\ here\n", 1)
        .replace("No submission -  - ,", "No submission - Graded -  - ,40.00");
    let desk = desk(&[("A A_1_assignsubmission_file/m.py", GOOD)], sheet);
    desk.adjust(&["student = '1'; change = 5; reason = 'Bonus'"]).grade(COURSE);
    let run = desk.succeed(EXPORT);
    assert_eq!(run.stdout, "Identifier,Grade,Last modified (grade)\nParticipant 1,100,-\n");
    for warning in ["Allow updating records", "which was kept: B B (2) had 40.00", "has 105, and Moodle takes no more"]
    {
        assert_has(&run.stderr, warning);
    }
    let commented = desk.succeed(&format!("{EXPORT} --comments")).stdout;
    assert_has(commented, "<p>Mind i &lt; n &#92; here</p><p>Mark: 105 / 100<br>PART A");
}

#[test]
fn the_wrong_worksheet_or_half_a_download_is_refused_and_nothing_is_written() {
    let download = [("A A_1_assignsubmission_file/work.zip", &zipped(&[("m.py", GOOD)])[..])];
    let right = sheet("", &[row("1,A A,Submitted -  - ", ON_TIME)]);
    let desk = desk(&download, right.clone());
    desk.grade(COURSE);
    let results = desk.read("out/results.json");
    for (sheet, cause) in [
        (right.replace("Participant 1", "Participant 9"), "worksheet of another assignment"),
        (right.replace("A A", "Somebody Else"), "worksheet of another assignment"),
        (sheet("Group,", &[row("1,A A,Submitted -  - ,Red", ON_TIME)]), "it is for groups"),
        (right[..right.len() - 30].into(), "ends in the middle of line 2"),
    ] {
        desk.write("sheet.csv", sheet);
        assert_has(desk.refuse(&format!("grade {COURSE} --out out")), cause);
        assert_has(desk.refuse(&format!("{EXPORT} --out up.csv --feedback back.zip")), cause);
    }
    desk.write("sheet.csv", right);
    assert_has(desk.refuse(&format!("{EXPORT} --feedback in.zip")), "would replace in.zip");
    let whole = zipped(&download);
    desk.write("in.zip", &whole[..whole.len() - 40]);
    assert_has(desk.refuse(&format!("grade {COURSE} --out out")), "cut short");
    let mut damaged = zipped(&[("A A_1_assignsubmission_file/m.py", GOOD)]);
    damaged[300..320].fill(0);
    assert_has(desk.write("in.zip", damaged).refuse(&format!("grade {COURSE} --out out")), "m.py in it is damaged");
    assert_eq!(desk.read("out/results.json"), results);
    assert!(!desk.path("up.csv").exists() && !desk.path("back.zip").exists());
}
