//! Finding each student's work in plain folders and zips, and refusing what is unsafe.

use std::io::Cursor;

use crate::desk::{Desk, Marks, RIGHT, STARTER, assert_has, zipped};
use crate::tools::has;

const GOOD: &[u8] = RIGHT.as_bytes();

#[test]
fn files_folders_and_zips_mix() {
    let notebook = serde_json::json!({"cells": [
        {"cell_type": "code", "source": ["%matplotlib inline\n"]},
        {"cell_type": "code", "source": RIGHT},
    ]});
    let utf16: Vec<u8> =
        format!("\u{feff}{RIGHT}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        ("a.b.PY", GOOD),
        ("b.py.txt", &utf16),
        ("c/wrapper/Any Name (1).py", GOOD),
        ("d.zip", &zipped(&[("inner.zip", &zipped(&[("w\\maze.py", GOOD), ("__MACOSX/w/._maze.py", b"\0")]))])),
        ("e.ipynb", &notebook.to_string().into_bytes()),
        ("f.txt", GOOD),
        ("g.py", &[b"# coding: latin-1\n# \xe9\n", GOOD].concat()),
        ("notes.txt", b"Mark these by Friday."),
        (".DS_Store", b"\0"),
    ];
    let desk = Desk::new();
    for (name, bytes) in files {
        desk.write(&format!("class/{name}"), bytes);
    }
    let marks = desk.grade("class");
    assert_eq!(marks.summary(), "a.b=100 b=100 c=100 d=100 e=100 f=100 g=100");
    assert_has(&marks.said, "nobody's work: notes.txt.");

    let names = files.map(|(name, _)| format!("class/{name}"));
    let wrapped: Vec<(&str, &[u8])> = names.iter().zip(files).map(|(name, (_, bytes))| (&**name, bytes)).collect();
    assert_eq!(desk.write("class.zip", zipped(&wrapped)).grade("class.zip").json, marks.json);
}

#[test]
fn the_solution_is_told_from_what_lies_beside_it() {
    let stubs = "def mazeGen(r, c):\n    \"\"\"Draws.\n\n    Returns text.\n    \"\"\"\n    pass\n\
        def createMazeMatrix(s, r, c): ...\ndef traverseMaze(m):\n    raise NotImplementedError\n";
    let desk = Desk::new();
    desk.write("class/a/maze.py", STARTER.repeat(200)).write("class/a/mine.py", RIGHT.replace("mazeGen", "maze_gen"));
    desk.write("class/b/maze.py", stubs).write("class/b/z.py", RIGHT).write("class/b/test_z.py", "from z import *\n");
    desk.write("class/c/maze.py", RIGHT).write("class/c/env/pyvenv.cfg", "").write("class/c/env/lib/x.py", RIGHT);
    desk.write("class/d/maze.py", RIGHT).write("class/d/maze_old.py", format!("{RIGHT}\nx = 1\n"));
    desk.write("class/e/w/main.py", "from parts import *\n").write("class/e/w/parts.py", RIGHT);
    let marks = desk.grade("class");
    assert_eq!(["a", "b", "c", "d"].map(|id| marks.sources(id)[0]), ["mine.py", "z.py", "maze.py", "maze.py"]);
    assert_eq!((marks.sources("c").len(), marks.sources("e")), (1, vec!["main.py", "parts.py"]));
    assert_eq!(["b", "c", "d"].map(|id| marks.of(id)["needs_review"] == true), [false, false, true]);
    assert_has(&marks.of("d")["review"], "maze.py was marked, but maze_old.py could also be the solution");
}

#[test]
fn nobody_is_dropped_or_merged() {
    let desk = Desk::new();
    desk.write("class/a.py", STARTER).write("class/a/maze.py", RIGHT).write("class/empty.py", "");
    desk.write("class/binary.py", b"\x7fELF\0\xff").write("class/pdf/report.pdf", "%PDF").write("class/torn.zip", "PK");
    std::fs::create_dir(desk.path("class/nothing")).unwrap();
    let marks = desk.grade("class");
    assert_eq!(marks.summary().replace('!', ""), "a=100 a.py=0 binary=0 empty=0 nothing=0 pdf=0 torn=0");
    for (id, reason) in
        [("a", "2 submissions"), ("nothing", "is empty"), ("pdf", "only report.pdf"), ("torn", "damaged")]
    {
        assert_has(&marks.of(id)["review"], reason);
        assert_eq!(marks.of(id)["review"].as_array().unwrap().len(), 1, "{id}");
    }
}

#[test]
fn plain_names_with_numbers_are_not_taken_for_canvas() {
    let desk = Desk::new();
    for student in 1..=5 {
        desk.write(&format!("labs/lab_3_10{student}_maze.py"), "")
            .write(&format!("names/s{student}_2026_1_maze.py"), "");
    }
    assert_eq!(desk.grade("labs").sources("lab_3_105_maze").len(), 1);
    assert_eq!(desk.grade("names").sources("s5_2026_1_maze").len(), 1);
}

#[test]
fn an_unsafe_or_oversized_submission_is_refused_alone() {
    let mut linked = zip::ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("maze.py", "../fine.py", zip::write::SimpleFileOptions::default()).unwrap();
    let nested = (0..4).fold(zipped(&[("maze.py", GOOD)]), |inner, _| zipped(&[("inner.zip", &inner)]));
    let names: Vec<String> = (0..501).map(|number| format!("{number}.py")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    // The directory of this zip says that its one entry unpacks to 2 GiB.
    let mut bomb = zipped(&[("inner.zip", b"x")]);
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&(1u32 << 31).to_le_bytes());
    let class = [
        ("fine.py", GOOD),
        ("../stray.py", GOOD),
        ("climbs/../../maze.py", GOOD),
        ("escapes.zip", &zipped(&[("../maze.py", GOOD)])),
        ("rooted.zip", &zipped(&[("/maze.py", GOOD)])),
        ("linked.zip", &linked.finish().unwrap().into_inner()),
        ("nested.zip", &nested),
        ("many.zip", &zipped(&many)),
        ("bomb.zip", &bomb),
        ("long.py", &vec![b'#'; (1 << 20) + 1]),
        (&format!("deep/{}maze.py", "d/".repeat(21)), GOOD),
    ];
    let marks = Desk::new().write("class.zip", zipped(&class)).grade("class.zip");
    assert_eq!(
        marks.summary(),
        "bomb=0! climbs=0! deep=0! escapes=0! fine=100 linked=0! long=0! many=0! nested=0! rooted=0!"
    );
    for (id, reason) in [
        ("bomb", "limit of 200 MiB"),
        ("climbs", "leads outside"),
        ("deep", "limit of 20"),
        ("escapes", "leads outside"),
        ("linked", "maze.py is a link"),
        ("long", "limit of 1 MiB"),
        ("many", "limit of 500 files"),
        ("nested", "limit of 3"),
        ("rooted", "leads outside"),
    ] {
        assert_has(&marks.of(id)["review"], reason);
    }
    assert_has(marks.said, "../stray.py");
}

#[cfg(unix)]
#[test]
fn links_and_pipes_are_never_opened() {
    let desk = Desk::new();
    desk.write("class/a/maze.py", RIGHT).write("class/b/notes.md", "");
    std::os::unix::fs::symlink("../a/maze.py", desk.path("class/b/maze.py")).unwrap();
    std::os::unix::fs::symlink("a", desk.path("class/c")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(desk.path("class/a/pipe.py")).status().unwrap().success());
    let marks = desk.grade("class");
    assert_eq!(marks.summary(), "a=100! b=0! c=0!");
    assert_has(&marks.of("a")["review"], "pipe.py is a link, pipe or device");
}

#[test]
fn the_output_folder_is_not_a_student() {
    let desk = Desk::new();
    desk.write("a.py", RIGHT).grade(".");
    assert_eq!(desk.grade(".").summary(), "a=100");
}

#[test]
fn an_input_without_work_is_an_error() {
    let desk = Desk::new();
    desk.write("notes/README.md", "").write("torn.zip", "PK").write("one.py", RIGHT);
    std::fs::create_dir(desk.path("empty")).unwrap();
    assert_has(desk.refuse("grade missing"), "cannot read missing");
    assert_has(desk.refuse("grade empty"), "no submissions in empty: it is empty");
    assert_has(desk.refuse("grade notes"), "only README.md");
    assert_has(desk.refuse("grade torn.zip"), "torn.zip: it is damaged");
    assert_has(desk.refuse("grade one.py"), "mazegrade check");
}

#[test]
fn check_keeps_a_repositorys_own_paths() {
    let desk = Desk::new();
    desk.write("repo/src/maze.py", RIGHT).write("repo/tests/test_maze.py", "import maze\n");
    let results: serde_json::Value = serde_json::from_str(&desk.succeed("check repo --format json").stdout).unwrap();
    assert_eq!(results["submissions"][0]["sources"][0]["path"], "src/maze.py");
}

#[test]
fn check_brings_the_modules_that_a_file_imports_and_no_others() {
    let desk = Desk::new();
    desk.write("work/main.py", "import os, glue as g\nfrom glue import *\nif __name__ == '__main__':\n    run()\n");
    desk.write("work/glue.py", "from parts.maze import *\nfrom os import path\n").write("work/parts/__init__.py", "");
    desk.write("work/parts/maze.py", RIGHT.replace("if __name__ == \"__main__\":", "def run():"));
    desk.write("work/path.py", RIGHT).write("work/g.py", RIGHT).write("work/classmate.py", RIGHT);
    let json = serde_json::from_str(&desk.succeed("check work/main.py --format json").stdout).unwrap();
    let marks = Marks { json, said: String::new() };
    assert_eq!(marks.sources("main"), ["main.py", "glue.py", "parts/__init__.py", "parts/maze.py"]);
    assert_eq!(marks.summary(), "main=100");
}

#[test]
fn a_function_with_a_similar_name_does_not_displace_the_solution() {
    let solution = include_str!("../samples/shortest-path/ok_parents_deque.py");
    let long = |name: &str| format!("def {name}(grid):\n{}", "    print(grid)\n".repeat(80));
    let desk = Desk::new();
    desk.write("class/a/maze.py", solution).write("class/a/storage.py", long("save"));
    desk.write("class/b/maze.py", solution).write("class/b/other.py", long("solver"));
    let marks = desk.grade("class --rubric shortest-path");
    assert_eq!(["a", "b"].map(|id| marks.sources(id)[0]), ["maze.py", "maze.py"]);
    assert_eq!(["a", "b"].map(|id| marks.of(id)["score"].as_f64()), [Some(100.0); 2]);
    assert_eq!(marks.of("a")["needs_review"], false);
    assert_has(&marks.of("b")["review"], "other.py could also be the solution");
}

#[test]
fn source_that_was_saved_as_text_is_marked() {
    if !has("g++", "C++ saved as text") || !has("javac", "Java saved as text") {
        return;
    }
    let search = include_str!("../../rubrics/examples/size-header/model/search.cpp");
    let desk = Desk::new();
    desk.write("class/a/search.cpp.txt", search).write("class/b.cpp-1.txt", search).write("class/d.txt", search);
    desk.write("class/c/search.h.txt", search);
    desk.write(
        "class/c/main.cpp",
        "#define main search\n#include \"search.h\"\n#undef main\nint main() { search(); }\n",
    );
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/rubrics/examples");
    desk.write("cpp.toml", format!("extends = '{examples}/size-header/rubric.toml'"));
    let marks = desk.grade("class --rubric cpp.toml");
    // These are copies of the model solution, so they are flagged as such.
    assert_eq!(marks.summary().replace('!', ""), "a=100 b=100 c=100 d=0");
    assert_has(&marks.of("d")["review"], "only d.txt");

    desk.write("java.toml", format!("extends = '{examples}/java-class/rubric.toml'"));
    desk.write("Maze.java.txt", include_str!("../../rubrics/examples/java-class/model/Maze.java"));
    desk.succeed("check Maze.java.txt --rubric java.toml");
}

#[test]
fn thousands_of_generated_files_cost_nothing() {
    let mut files: Vec<(String, &[u8])> = Vec::new();
    for student in ["cmake", "doxygen", "unknown", "library"] {
        files.push((format!("{student}/maze.py"), GOOD));
    }
    files.push(("cmake/cmake-build-debug/CMakeCache.txt".into(), b""));
    files.push(("doxygen/docs/html/doxygen.css".into(), b""));
    for number in 0..6000 {
        files.push((format!("doxygen/docs/html/{number}.html"), b"<html>"));
        files.push((format!("unknown/frames/{number}.png"), &[0; 1000]));
    }
    for number in 0..600 {
        files.push((format!("cmake/cmake-build-debug/tests/{number}.py"), b"x = 1\n"));
        files.push((format!("library/vendor/{number}.py"), b"x = 1\n"));
    }
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, bytes)| (&**name, *bytes)).collect();
    let marks = Desk::new().write("class.zip", zipped(&files)).grade("class.zip");
    assert_eq!(marks.summary(), "cmake=100 doxygen=100 library=100! unknown=100");
    assert_has(&marks.of("cmake")["notes"], "made by a tool and too large to keep: cmake-build-debug.");
    assert_has(&marks.of("library")["review"], "vendor was refused: it has more code than the limit of 500 files");
}
