//! From each platform's download to the file that its gradebook imports.

use crate::desk::{Desk, LATE_RUBRIC, RIGHT, STARTER, assert_has, zipped};

const GOOD: &[u8] = RIGHT.as_bytes();
const BLANK: &[u8] = STARTER.as_bytes();
const WITH_ROSTER: &str = "download.zip --rubric rubric.toml --roster book.csv";

fn desk(download: &[(&str, &[u8])], gradebook: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("download.zip", zipped(download)).write("rubric.toml", LATE_RUBRIC).write("book.csv", gradebook);
    desk
}

#[test]
fn canvas() {
    let book = |[first, second, third]: [&str; 3]| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Maze (8),Current Score\n    \
             Points Possible,,,,,5.00,20.00,(read only)\n\
             \"O'Un, Élève\",101,202,one,A,4.00,{first},80\n\
             Student_Two,202,101,two,A,,{second},\n\
             \"Three, Student\",303,,three,A,EX,{third},\n\
             \"Four, Student\",404,,four,A,1.50,,30\n"
        )
    };
    let download = [
        ("ounélève_101_9001_main-1.py", &b"from my_maze import *\nif __name__ == '__main__':\n    run()\n"[..]),
        ("ounélève_101_9002_my_maze-1.py", &RIGHT.replace("if __name__ == \"__main__\":", "def run():").into_bytes()),
        ("student_two_LATE_202_9003_maze_1_2.py", GOOD),
        ("threestudent_303_text.html", b"<p>Sorry</p>"),
    ];
    let desk = desk(&download, book(["", "", ""]));
    let marks = desk.grade(WITH_ROSTER);
    assert_eq!(marks.summary(), "101=100 202=100! 303=0!");
    assert_eq!(marks.sources("101"), ["main-1.py", "my_maze.py"]);
    assert_has(&marks.of("202")["review"], "calls this late");
    assert_has(&marks.said, "No submission from Four, Student (404)");

    desk.write("adjustments.toml", "[[adjust]]\nstudent = 202\ndays_late = 2\nreason = 'Wednesday'");
    assert_eq!(desk.grade(WITH_ROSTER).summary(), "101=100 202=80 303=0!");
    assert_has(desk.refuse("export out --to canvas --roster book.csv"), "--column: Quiz (7) Maze (8)");
    let upload = "Student,ID,SIS User ID,SIS Login ID,Section,Maze (8)\n    Points Possible,,,,,20.00\n\
        \"O'Un, Élève\",101,202,one,A,20\nStudent_Two,202,101,two,A,16\n\"Three, Student\",303,,three,A,0\n";
    assert_eq!(desk.succeed("export out --to canvas --roster book.csv --column maze").stdout, upload);
    let new_file = desk.succeed("export out --to canvas --column Maze").stdout;
    assert!(new_file.starts_with("Student,ID,Section,Maze\n\"O'Un, Élève\",101,,100\n"), "{new_file}");
}

#[test]
fn canvas_anonymous_and_resubmitted() {
    let download =
        [("anon_aB3dE_11_maze.py", BLANK), ("anon_aB3dE_12_maze-1.py", GOOD), ("LATE_anon_Zz9yY_13_m.py", GOOD)];
    let marks = desk(&download, "").grade("download.zip --rubric prg469");
    assert_eq!(marks.summary(), "anon_Zz9yY=100 anon_aB3dE=100");
    assert_eq!(marks.of("anon_Zz9yY")["student"]["late"], true);
}

#[test]
fn moodle() {
    let book = |[first, second]: [&str; 2]| {
        format!(
            "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
             Last modified (submission),Last modified (grade),Feedback comments\n\
             Participant 11,Élève O'Un,one@example.org,Submitted,{first},50.00,Yes,\"Monday, 9 March 2026, 11:59 PM\",-,Hi\n\
             Participant 12,Student_Two,two@example.org,Submitted,{second},50.00,Yes,\"Tuesday, 10 March 2026, 9:05 AM\",-,\n\
             Participant 13,Student Three,three@example.org,No submission,,50.00,Yes,-,-,\n"
        )
    };
    let download = [
        ("Élève O'Un_11_assignsubmission_file/work.zip", &zipped(&[("work/Maze.PY", GOOD)])[..]),
        ("Élève O'Un_11_assignsubmission_onlinetext/onlinetext.html", b"<p>Second try</p>"),
        ("Student Two_12_assignsubmission_file_my_maze.py", GOOD),
    ];
    let desk = desk(&download, format!("\u{feff}{}", book(["", ""])));
    let marks = desk.grade(WITH_ROSTER);
    assert_eq!((marks.summary(), marks.absent()), ("11=100 12=90".into(), "13=null".into()));
    assert_eq!((marks.sources("11"), marks.sources("12")), (vec!["Maze.py"], vec!["my_maze.py"]));
    let upload = "Identifier,Grade,Last modified (grade)\nParticipant 11,50,-\nParticipant 12,45,-\n";
    assert_eq!(desk.succeed("export out --to moodle --roster book.csv").stdout, upload);
}

#[test]
fn moodle_in_another_language() {
    let book = |grade: &str| {
        format!(
            "Identifiant;Nom complet;Statut;Note;Note maximale;Modifiable;Modifié (travail);Modifié (note)\n\
             Participant·e 11;Élève O'Un;Remis;{grade};12,50;Oui;lundi 9 mars 2026, 10:00;-\n"
        )
    };
    let desk = desk(&[("Élève O'Un_11_assignsubmission_file_/m.py", GOOD)], book(""));
    assert_eq!(desk.grade("download.zip").summary(), "11=100");
    let upload = "Identifiant,Note,Modifié (note)\nParticipant·e 11,\"12,5\",-\n";
    assert_eq!(desk.succeed("export out --to moodle --roster book.csv").stdout, upload);
    assert_eq!(desk.grade(WITH_ROSTER).of("11")["student"]["submitted"], "2026-03-09T10:00:00");
}

#[test]
fn blackboard() {
    let book = |[first, second]: [&str; 2]| {
        format!(
            "\u{feff}Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 40 Score] |1\tMaze_1 [Total Pts: 40 Score] |2\n\
             O'Un\tÉlève\te_oun\t\t{first}\n\
             Two\tStudent\ts_2\t\t{second}\n"
        )
    };
    let download = [
        (
            "Maze_1_e_oun_attempt_2026-03-08-10-00-00.txt",
            "Name: Élève O'Un (e_oun)\r\nAssignment: Maze_1\r\n".as_bytes(),
        ),
        ("Maze_1_e_oun_attempt_2026-03-08-10-00-00_maze.py", BLANK),
        ("Maze_1_e_oun_attempt_2026-03-10-00-14-59_maze.py", GOOD),
        ("Maze_1_s_2_attempt_2026-03-20-08-00-00_maze.py.txt", GOOD),
    ];
    let utf16: Vec<u8> = book(["Needs Grading", ""]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let desk = desk(&download, utf16);
    let marks = desk.grade(WITH_ROSTER);
    assert_eq!(marks.summary(), "e_oun=100 s_2=70");
    assert_has(&marks.of("e_oun")["notes"], "The latest of 2 attempts was marked.");
    let upload = "\u{feff}Last Name\tFirst Name\tUsername\tMaze_1 [Total Pts: 40 Score] |2\n\
        O'Un\tÉlève\te_oun\t40\nTwo\tStudent\ts_2\t28\n";
    assert_eq!(desk.succeed("export out --to blackboard --roster book.csv").stdout, upload);
}

#[test]
fn brightspace() {
    let book = |[first, second, third]: [&str; 3]| {
        format!(
            "OrgDefinedId,Last Name,First Name,Maze Points Grade <Numeric MaxPoints:15 Weight:5>,End-of-Line Indicator\n\
             #502,O'Un,Eleve,{first},#\n#501,Two,Student_B,{second},#\n#0777,Three,Student,{third},#\n"
        )
    };
    let download = [
        ("index.html", &b"<html>"[..]),
        ("501-77 - Élève O'Un - Mar 9, 2026 1022 AM/maze.py", BLANK),
        ("501-77 - Élève O'Un - Mar 9, 2026 905 PM/maze.py", GOOD),
        ("502-77 - Student_B Two - Feb 28, 2026 1100 AM - maze.py", BLANK),
        ("502-77 - Student_B Two - Mar 11, 2026 100 AM - maze.py", GOOD),
    ];
    let desk = desk(&download, book(["", "", ""]));
    let marks = desk.grade(&format!("{WITH_ROSTER} --zero-absent"));
    assert_eq!(marks.summary(), "501=100 502=80");
    assert_eq!(marks.of("501")["student"]["submitted"], "2026-03-09T21:05:00");
    let upload = "OrgDefinedId,Maze Points Grade <Numeric MaxPoints:15 Weight:5>,End-of-Line Indicator\n\
        #502,15,#\n#501,12,#\n#0777,0,#\n";
    assert_eq!(desk.succeed("export out --to brightspace --roster book.csv").stdout, upload);
}

#[test]
fn namesakes_wait_for_the_instructor() {
    let book = |[first, second]: [&str; 2]| {
        format!(
            "Username,Name,Maze Points Grade,End-of-Line Indicator\n#a,Same Name,{first},#\n#b,Same Name,{second},#\n"
        )
    };
    let desk = desk(&[("1-77 - Same Name - Mar 9, 2026 1022 AM/maze.py", GOOD)], book(["", ""]));
    let marks = desk.grade(&format!("{WITH_ROSTER} --zero-absent"));
    assert_eq!((marks.summary(), marks.absent()), ("1=100!".into(), "a=null b=null".into()));
    assert_has(&marks.said, "could be any of a, b");

    desk.write("adjustments.toml", "[[adjust]]\nstudent = '1'\nroster_id = 'b'\nreason = 'Asked in class'");
    assert_eq!(desk.grade(WITH_ROSTER).summary(), "1=100");
    let upload = "Username,Maze Points Grade,End-of-Line Indicator\n#b,100,#\n";
    assert_eq!(desk.succeed("export out --to brightspace --roster book.csv").stdout, upload);
}

#[test]
fn gradescope_into_canvas() {
    let metadata = "---\n\
        submission_1:\n  :submitters:\n  - :name: Élève O'Un\n    :sid: '0071'\n    :email: one@example.org\n  \
        - :name: Student_Two\n    :sid: 72\n  :created_at: 2026-03-10 04:14:00.123456000 Z\n  \
        :history:\n  - :created_at: 2026-03-01 04:00:00.000000000 Z\n\
        submission_2:\n  :submitters:\n  - :name: Student Three\n    :sid:\n    :email: three@example.org\n  \
        :created_at: 2026-03-09 21:15:00.000000000 -07:00\n";
    let book = |[first, second, third]: [&str; 3]| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Maze (8)\nPoints Possible,,,,,10\n\
             \"O'Un, Élève\",72,71.0,one,A,{first}\nStudent_Two,2,72,two,A,{second}\n\"Three, Student\",3,73,three,A,{third}\n"
        )
    };
    let download = [
        ("assignment_5_export/submission_metadata.yml", metadata.as_bytes()),
        ("assignment_5_export/submission_1/maze.py", GOOD),
        ("assignment_5_export/submission_2/maze.py", GOOD),
    ];
    let desk = desk(&download, book(["", "", ""]));
    let marks = desk.grade("download.zip --rubric rubric.toml");
    assert_eq!(marks.summary(), "0071=100 72=100 three@example.org=90");
    assert_eq!(marks.of("72")["student"]["attempt"], 2);
    assert_eq!(desk.succeed("export out --to canvas --roster book.csv").stdout, book(["10", "10", "9"]));
}

#[test]
fn cloned_repositories() {
    let desk = Desk::new();
    desk.write("repos/maze-one-a/src/maze.py", RIGHT).write("repos/maze-one-a/.git/hooks/hook.py", STARTER);
    desk.write("repos/maze-two/maze.py", RIGHT).write("repos/maze-not-three/maze.py", RIGHT);
    desk.write("rubric.toml", LATE_RUBRIC).write(
        "book.csv",
        "username,github_username,submitted\nu1,One-A,2026-03-09 12:00\nu2,two,2026-03-10 12:00\nu3,three,\n",
    );
    let marks = desk.grade("repos --rubric rubric.toml --roster book.csv");
    assert_eq!(marks.summary(), "maze-not-three=100! maze-one-a=100 maze-two=90");
    assert_eq!(marks.absent(), "u3=null");
    let export = desk.succeed("export out --to brightspace --column Maze --points 10");
    assert_eq!(export.stdout, "Username,Maze Points Grade,End-of-Line Indicator\nu1,10,#\nu2,9,#\n");
    assert_has(export.stderr, "Left out, having no id that Brightspace goes by: maze-not-three");
}

#[test]
fn an_unpacked_download_gives_the_same_results() {
    let name = "Élève O'Un_11_assignsubmission_file/maze.py";
    let desk = desk(&[(name, GOOD)], "");
    desk.write(&format!("unpacked/wrapper/{name}"), RIGHT);
    assert_eq!(desk.grade("download.zip").json, desk.grade("unpacked").json);
}

#[test]
fn an_earlier_attempt_stands_in_for_one_with_nothing_to_run() {
    let download =
        [("M_a_attempt_2026-03-08-10-00-00_maze.py", GOOD), ("M_a_attempt_2026-03-12-10-00-00_report.pdf", b"%PDF")];
    let marks = desk(&download, "").grade("download.zip --rubric rubric.toml");
    assert_eq!(marks.summary(), "a=100!");
    assert_has(&marks.of("a")["review"], "only report.pdf");
}

#[test]
fn a_blackboard_receipt_explains_a_renamed_file_and_may_hold_the_code() {
    let receipt = |username: &str, typed: &str, files: &str| {
        format!(
            "Name: Student {username} ({username})\r\nAssignment: M\r\n\r\nSubmission Field: \r\n{typed}\r\n\r\n\
             Comments:\r\nThere are no student comments for this assignment.\r\n\r\nFiles:\r\n{files}\r\n"
        )
    };
    let listed = |stored: &str| format!("\tOriginal filename: lösung.py\r\n\tFilename: {stored}\r\n");
    let (no_text, no_files) = ("There is no student submission text data.", "No files were attached.");
    let code = format!("<pre>{}</pre>", RIGHT.replace('&', "&amp;").replace('<', "&lt;"));
    let download = [
        ("M_a_attempt_2026-03-08-10-00-00.txt", &receipt("a", no_text, &listed("3f9a.py")).into_bytes()[..]),
        ("3f9a.py", GOOD),
        ("M_b_attempt_2026-03-08-10-00-00.txt", &receipt("b", &code, no_files).into_bytes()),
        ("M_c_attempt_2026-03-08-10-00-00.txt", &receipt("c", &listed("3f9a.py"), no_files).into_bytes()),
        ("M_d_attempt_2026-03-08-10-00-00.txt", &receipt("d", no_text, &listed("lost.py")).into_bytes()),
    ];
    let marks = desk(&download, "").grade("download.zip");
    assert_eq!(marks.summary(), "a=100 b=100 c=0! d=0!");
    assert_eq!(marks.sources("a"), ["lösung.py"]);
    assert_has(&marks.of("d")["review"], "lists lösung.py, but the download has 0 of them");
}

#[test]
fn brightspace_with_a_student_number_before_the_name() {
    let download = [
        ("501-77 - N0123456 - Same Name- Mar 9, 2026 600 PM - maze.py", GOOD),
        ("502-77 - N0123457 - Same Name- Mar 10, 2026 600 PM - maze.py", GOOD),
    ];
    let book = "OrgDefinedId,Last Name,First Name\n#N0123457,Name,Same\n#N0123456,Name,Same\n#N3,Three,Student\n";
    let marks = desk(&download, book).grade(&format!("{WITH_ROSTER} --zero-absent"));
    assert_eq!((marks.summary(), marks.absent()), ("501=100 502=90".into(), "N3=0.0".into()));
    assert_eq!(marks.of("501")["student"]["name"], "Same Name");
}

/// A zip of right answers whose names are the given bytes, as Windows writes them in its own code page.
fn zipped_with_raw_names(names: &[Vec<u8>]) -> Vec<u8> {
    let stand_ins: Vec<String> =
        names.iter().zip('Q'..).map(|(name, letter)| format!("{}.py", letter.to_string().repeat(name.len()))).collect();
    let mut zip = zipped(&stand_ins.iter().map(|name| (&**name, GOOD)).collect::<Vec<_>>());
    for (name, stand_in) in names.iter().zip(&stand_ins) {
        while let Some(start) = zip.windows(stand_in.len()).position(|bytes| bytes == stand_in.as_bytes()) {
            zip[start..start + name.len()].copy_from_slice(name);
        }
    }
    zip
}

#[test]
fn names_in_a_windows_code_page_match_the_roster() {
    let encoded = |encoding: &'static encoding_rs::Encoding, names: [&'static str; 2]| {
        (names, names.map(|name| encoding.encode(name).0.into_owned()))
    };
    for (names, raw_names) in [
        encoded(encoding_rs::GBK, ["张伟", "刘洋"]),
        encoded(encoding_rs::GBK, ["王芳", "李明"]),
        encoded(encoding_rs::SHIFT_JIS, ["山田太郎", "佐藤花子"]),
        encoded(encoding_rs::EUC_KR, ["김민준", "이서연"]),
        encoded(encoding_rs::IBM866, ["Иванов", "Смирнова"]),
        (["Müller", "Schäfer"], [b"M\x81ller".to_vec(), b"Sch\x84fer".to_vec()]),
        (["Hélène", "Muñoz"], [b"H\x82l\x8ane".to_vec(), b"Mu\xa4oz".to_vec()]),
    ] {
        let desk = Desk::new();
        desk.write("download.zip", zipped_with_raw_names(&raw_names));
        desk.write("book.csv", format!("name,id\n{},1\n{},2\n", names[0], names[1]));
        let marks = desk.grade("download.zip --roster book.csv");
        assert_eq!(names.map(|name| marks.of(name)["score"].as_f64()), [Some(100.0); 2]);
        assert_eq!(marks.absent(), "");
    }
}
