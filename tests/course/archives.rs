//! Tar archives, and the less usual kinds of zip.

use std::io::{Cursor, Write};

use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::desk::{Desk, RIGHT, STARTER, assert_has, zipped};

const GOOD: &[u8] = RIGHT.as_bytes();

/// Paths are written as they are given, even those that the library would refuse.
fn tarred(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Runs Python's own packers, so that the archives come from another program than the one that reads them.
fn pack_with_python(desk: &Desk, script: &str) {
    let python = which::which("python3").or_else(|_| which::which("python")).unwrap();
    let status = std::process::Command::new(python).args(["-c", script]).current_dir(desk.path("")).status();
    assert!(status.unwrap().success());
}

#[test]
fn every_kind_of_archive_is_a_students_work_or_a_class() {
    let desk = Desk::new();
    desk.write("work/maze.py", RIGHT).write("class/one.py.gz", gzipped(GOOD));
    desk.write("class/misnamed.zip", gzipped(&tarred(&[("./maze.py", GOOD)])));
    desk.write("class/updated.tar", tarred(&[("maze.py", STARTER.as_bytes()), ("maze.py", GOOD)]));
    pack_with_python(
        &desk,
        r#"
import tarfile, zipfile
for name, kind in [("a.tar", ""), ("b.tar.gz", "gz"), ("c.tar.bz2", "bz2"), ("d.txz", "xz")]:
    with tarfile.open("class/" + name, "w:" + kind, pax_headers={"comment": "made by git"}) as tar:
        tar.add("work", "long" * 40)
for name, method in [("e.zip", zipfile.ZIP_BZIP2), ("f.zip", zipfile.ZIP_LZMA)]:
    with zipfile.ZipFile("class/" + name, "w", method) as zip:
        zip.write("work/maze.py")
with tarfile.open("class.tar.xz", "w:xz") as tar:
    tar.add("class")
"#,
    );
    let marks = desk.grade("class");
    assert_eq!(marks.summary(), "a=100 b=100 c=100 d=100 e=100 f=100 misnamed=100 one.py=100 updated=100");
    assert_eq!(desk.grade("class.tar.xz").json, marks.json);
    desk.succeed("check class/b.tar.gz");
}

#[test]
fn a_tar_archive_is_held_to_the_limits() {
    let whole = tarred(&[("maze.py", GOOD)]);
    let nested = (0..3).fold(whole.clone(), |inner, _| tarred(&[("inner.tar", &inner)]));
    let compressed = gzipped(&whole);
    let desk = Desk::new();
    desk.write("class/bomb.tgz", gzipped(&[0; 1 << 20]).repeat(201));
    desk.write("class/cut.tar", &whole[..1024]).write("class/cut_gz.tgz", &compressed[..compressed.len() / 2]);
    desk.write("class/escapes.tar", tarred(&[("../maze.py", GOOD)])).write("class/fine.tar", &whole);
    desk.write("class/long.tar", tarred(&[("maze.py", &vec![b'#'; (1 << 20) + 1])])).write("class/nested.tar", nested);
    let marks = desk.grade("class");
    assert_eq!(marks.summary(), "bomb=0! cut=0! cut_gz=0! escapes=0! fine=100 long=0! nested=0!");
    for (id, reason) in [
        ("bomb", "limit of 200 MiB"),
        ("cut", "its end is missing"),
        ("cut_gz", "its end is missing"),
        ("escapes", "leads outside"),
        ("long", "limit of 1 MiB"),
        ("nested", "limit of 3"),
    ] {
        assert_has(&marks.of(id)["review"], reason);
    }
}

#[test]
fn a_class_that_was_cut_between_two_students_is_an_error() {
    let first_only = tarred(&[("a.py", GOOD)]).len() - 1024;
    let desk = Desk::new();
    desk.write("class.tar", &tarred(&[("a.py", GOOD), ("b.py", GOOD)])[..first_only]);
    assert_has(desk.refuse("grade class.tar"), "class.tar: it is damaged: its end is missing");
}

#[test]
fn a_link_in_an_archive_is_passed_over() {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("maze.txt", "mazes/a.txt", options).unwrap();
    zip.start_file("maze.py", options).unwrap();
    zip.write_all(GOOD).unwrap();
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Symlink);
    header.set_size(0);
    tar.append_link(&mut header, "maze.py", "../a.zip").unwrap();
    let desk = Desk::new();
    desk.write("class/a.zip", zip.finish().unwrap().into_inner()).write("class/b.tar", tar.into_inner().unwrap());
    let marks = desk.grade("class");
    assert_eq!(marks.summary(), "a=100! b=0!");
    assert_has(&marks.of("a")["review"], "maze.txt is a link");
    assert_has(&marks.of("b")["review"], "maze.py is a link");
}

#[test]
fn an_archive_beside_other_files_is_used_if_they_need_it() {
    let packed = |text: &str| gzipped(&tarred(&[("maze.py", text.as_bytes())]));
    let desk = Desk::new();
    desk.write("class/copy/maze.py", RIGHT).write("class/copy/hw.tgz", packed(RIGHT));
    desk.write("class/inside/maze.py", STARTER).write("class/inside/hw.tgz", packed(RIGHT));
    desk.write("class/other/maze.py", RIGHT).write("class/other/hw.tgz", packed(&format!("{RIGHT}\nx = 1\n")));
    desk.write("class/rar/maze.py", RIGHT).write("class/rar/hw.rar", "Rar!");
    desk.write("class/starter/maze.py", RIGHT).write("class/starter/hw.tgz", packed(STARTER));
    desk.write("class/zip.zip", zipped(&[("hw.tgz", &packed(RIGHT))]));
    let marks = desk.grade("class");
    assert_eq!(marks.summary(), "copy=100 inside=100 other=100! rar=100! starter=100 zip=100");
    assert_has(&marks.of("rar")["review"], "hw.rar may hold more of the work");
    assert_eq!(marks.sources("starter"), ["maze.py"]);
    assert_has(&marks.of("other")["review"], "hw.tgz/maze.py could also be the solution, and was not marked");
}
