//! A temporary folder to write an assignment in.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

pub struct CourseFolder(TempDir);

impl CourseFolder {
    pub fn with(files: &[(&str, &str)]) -> CourseFolder {
        let course = CourseFolder(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| course.write(path, text));
        course
    }

    pub fn copy_of(folder: &str) -> CourseFolder {
        let course = CourseFolder::with(&[]);
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.path().is_file()) {
            let path = entry.path().strip_prefix(folder).unwrap();
            course.write(path, &fs::read_to_string(entry.path()).unwrap());
        }
        course
    }

    pub fn write(&self, path: impl AsRef<Path>, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    pub fn path(&self, path: &str) -> std::path::PathBuf {
        self.0.path().join(path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.path().join(path).exists()
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "{path} has no {old:?}");
        self.write(path, &self.read(path).replace(old, new));
    }

    /// Standard output, then standard error.
    pub fn run(&self, line: &str, code: i32) -> (String, String) {
        let output = cargo_bin_cmd!("mazegrade").args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}\n{out}\n{errors}");
        (out, errors)
    }

    /// The mark that `source` gets under rubric.toml, and the codes of its findings.
    pub fn mark(&self, source: &str) -> (f64, Vec<String>) {
        self.write("work/answer.py", source);
        self.mark_work("work/answer.py")
    }

    /// Grades the folder class/ into out/, and gives each student's results by their id.
    pub fn grade(&self) -> Value {
        self.run("grade class --rubric rubric.toml --out out", 0);
        let results: Value = serde_json::from_str(&self.read("out/results.json")).unwrap();
        let students = results["submissions"].as_array().unwrap().iter();
        students.map(|student| (student["id"].as_str().unwrap(), student.clone())).collect()
    }

    /// The same for a file or a folder that is already there.
    pub fn mark_work(&self, work: &str) -> (f64, Vec<String>) {
        let (json, _) = self.run(&format!("check {work} --rubric rubric.toml --format json --min-score 0"), 0);
        let marked = &serde_json::from_str::<Value>(&json).unwrap()["submissions"][0];
        let codes = marked["findings"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap().into());
        (marked["score"].as_f64().unwrap(), codes.collect())
    }
}

/// `text` with `old`, which it must hold, replaced.
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no {old:?} in {text}");
    text.replace(old, new)
}

/// Asserts a student's mark, and that their findings have these codes, each at a line that holds the text beside it.
#[track_caller]
pub fn assert_marked(student: &Value, mark: f64, findings: &[(&str, &str)]) {
    let found = student["findings"].as_array().unwrap();
    let shown = format!(
        "{}: {}",
        student["id"],
        serde_json::to_string_pretty(&[&student["findings"], &student["review"]]).unwrap()
    );
    assert_eq!((student["score"].as_f64().unwrap(), found.len()), (mark, findings.len()), "{shown}");
    for (finding, (code, line)) in found.iter().zip(findings) {
        assert_eq!(finding["code"], *code, "{shown}");
        assert!(finding["location"]["text"].as_str().unwrap_or_default().contains(line), "{shown}");
    }
}

/// The text of a page's first code block in this language, at or after `heading`.
pub fn block(page: &str, heading: &str, language: &str) -> String {
    let page = fs::read_to_string(format!("docs/{page}")).unwrap();
    let (_, rest) = page[page.find(heading).unwrap()..].split_once(&format!("```{language}\n")).unwrap();
    rest[..rest.find("```").unwrap()].into()
}
