//! A folder in which the program is run, as a student or a service would run it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(pub TempDir);

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazegrade"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env("GITHUB_WORKSPACE", self.0.path()).env("GITHUB_STEP_SUMMARY", self.path("summary.md"));
        command.env_remove("CLICOLOR_FORCE").env_remove("CLASSROOM");
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> Printed {
        finish(&mut self.command(line), status)
    }
}

#[track_caller]
pub fn finish(command: &mut Command, status: i32) -> Printed {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{out}{err}");
    Printed { out, err }
}

impl Printed {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn graded(&self) -> Value {
        self.json()["submissions"][0].take()
    }
}
