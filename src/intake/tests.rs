//! No name in an archive makes intake panic, and a panic would cost only one student.

use std::io::Write;

use super::*;
use crate::text::noise;
use crate::types::{Address, Entry, IdKind};

/// The class in a zip that has one small program under `name`.
fn class_with(name: &str) -> Vec<Submission> {
    let mut file = tempfile::NamedTempFile::with_suffix(".zip").unwrap();
    let mut zip = zip::ZipWriter::new(&mut file);
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(b"print(1)\n").and_then(|()| Ok(zip.finish().map(drop)?)).unwrap();
    class(file.path(), &[], &Wanted::default(), &|_| 0).map_or(Vec::new(), |class| class.submissions)
}

#[test]
fn any_name_gives_files_that_stay_inside_the_submission() {
    let samples = [
        "onea_LATE_101_5001_maze-1.py",
        "One, A_31_assignsubmission_file_/hw/../maze.py",
        "hw_a1_attempt_2026-03-09-23-58-01_maze.py",
        "12-34 - A One - Mar 9, 2026 1158 PM/maze (2).py.txt",
        "export/submission_7/maze.ipynb",
    ];
    for work in noise::texts(&samples, 300).flat_map(|name| class_with(&name)) {
        let is_inside = |path: &str| !path.starts_with('/') && path.split('/').all(|step| step != "..");
        assert!(work.entry != Entry::Unread && work.files.iter().all(|file| is_inside(&file.path)), "{work:?}");
    }
}

#[test]
fn the_folder_that_is_written_for_moodle_is_read_back_as_the_same_participant() {
    for name in noise::texts(&["Élève O'Un", "One_Two, A 7"], 100).filter(|name| name.len() < 100) {
        let class = class_with(&Address::moodle_path(&format!("A {name}"), "31").replace("feedback.html", "maze.py"));
        assert_eq!(class[0].student.ids[&IdKind::Moodle], "31", "{name:?}");
    }
}

#[test]
fn a_panic_keeps_the_student_to_be_flagged() {
    let claims = vec![Claim { id: "a".into(), ..Claim::default() }];
    let work = attempts::guarded(claims, |_| panic!("a planted bug")).unwrap();
    assert_eq!((&*work.id, work.entry), ("a", Entry::Unread));
}
