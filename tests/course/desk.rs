//! Builds downloads in a scratch folder, and runs the grader there.

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use zip::write::SimpleFileOptions;

/// Earns 100.
pub const RIGHT: &str = include_str!("../samples/prg469/ok_set_mask.py");
/// Earns 0.
pub const STARTER: &str = "import random, sys\n\n# Write your functions here.\n";
pub const LATE_RUBRIC: &str = "format = 1\nextends = \"prg469\"\n\n[late]\ndue = \"2026-03-09 23:59\"\n\
    zone = \"America/Toronto\"\ngrace_minutes = 15\npercent_per_day = 10\ncap_percent = 30\n";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub struct Desk(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub struct Marks {
    pub json: Value,
    /// Standard output, then standard error.
    pub said: String,
}

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Each entry's name and text, in order.
    pub fn unzip(&self, name: &str) -> Vec<(String, String)> {
        let mut zip = zip::ZipArchive::new(fs::File::open(self.path(name)).unwrap()).unwrap();
        let count = zip.len();
        let entry = |at| {
            let file = zip.by_index(at).unwrap();
            (String::from_utf8(file.name_raw().into()).unwrap(), std::io::read_to_string(file).unwrap())
        };
        (0..count).map(entry).collect()
    }

    /// Writes adjustments.toml. Each entry's keys are parted by "; ".
    pub fn adjust(&self, entries: &[&str]) -> &Desk {
        let table = |entry: &&str| format!("[[adjust]]\n{}\n", entry.replace("; ", "\n"));
        self.write("adjustments.toml", entries.iter().map(table).collect::<String>())
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazegrade"));
        let output = command.current_dir(self.0.path()).args(arguments.split_whitespace()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn succeed(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        run
    }

    /// The error message.
    pub fn refuse(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(2), "{}", run.stderr);
        run.stderr
    }

    /// Grades into the folder `out`.
    pub fn grade(&self, arguments: &str) -> Marks {
        let run = self.succeed(&format!("grade {arguments} --out out"));
        Marks { json: serde_json::from_str(&self.read("out/results.json")).unwrap(), said: run.stdout + &run.stderr }
    }
}

impl Marks {
    pub fn submissions(&self) -> impl Iterator<Item = &Value> {
        self.json["submissions"].as_array().unwrap().iter()
    }

    pub fn of(&self, id: &str) -> &Value {
        self.submissions().find(|graded| graded["id"] == id).unwrap_or_else(|| panic!("no {id} in {}", self.summary()))
    }

    /// Such as "a=100 b=0!", where ! is a flag for review.
    pub fn summary(&self) -> String {
        let one = |graded: &Value| {
            let flag = if graded["needs_review"] == true { "!" } else { "" };
            format!("{}={}{flag}", graded["id"].as_str().unwrap(), graded["score"].as_f64().unwrap())
        };
        self.submissions().map(one).collect::<Vec<_>>().join(" ")
    }

    pub fn absentees(&self) -> impl Iterator<Item = &Value> {
        self.json["absent"].as_array().into_iter().flatten()
    }

    /// Such as "a=null b=0.0".
    pub fn absent(&self) -> String {
        let one = |absent: &Value| format!("{}={}", absent["id"].as_str().unwrap(), absent["score"]);
        self.absentees().map(one).collect::<Vec<_>>().join(" ")
    }

    /// The paths of the Python files, the program first.
    pub fn sources(&self, id: &str) -> Vec<&str> {
        self.of(id)["sources"].as_array().unwrap().iter().map(|source| source["path"].as_str().unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_has(text: impl ToString, wanted: &str) {
    let text = text.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains(wanted), "no \"{wanted}\" in: {text}");
}
