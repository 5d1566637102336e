//! The staff's own files: mazes, the model solution and the wrong solutions.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

use super::code::Code;
use super::{MOST_BYTES, MOST_CASES};
use crate::files;
use crate::languages::{self, SCRIPTING};
use crate::text::pattern;
use crate::types::File;

pub const MODEL_FILE: &str = "model.py";
pub const MODEL_FOLDER: &str = "model";
pub const WRONG_FOLDER: &str = "wrong";
pub const STARTER_FOLDER: &str = "starter";
const MOST_JAR_BYTES: u64 = 64 << 20;

/// `NAME = value  # rubric: dotted.key`, or the same comment on a `def` or a `class`.
static FOLLOWS: LazyLock<Regex> = pattern!(
    r"(?m)^(?: *(?:def|class) (?<function>\w+)[(:].*|(?<target>\w+(?:: [^=\n]+)? = ).*?)  # rubric: (?<key>[\w.-]+)\r?$"
);
/// The same in a language with braces: `NAME = value;  // rubric: dotted.key`, or the comment on a function's heading.
static FOLLOWS_IN_BRACES: LazyLock<Regex> = pattern!(
    r"(?m)^(?:(?<target>[^=(\n]+ = )(?<old>.*);|[^=(\n]*?(?<function>\w+)\(.*)  // rubric: (?<key>[\w.-]+)\r?$"
);
static WORD: LazyLock<Regex> = pattern!(r"\w+");

#[derive(Clone, Debug)]
pub struct StaffFile {
    pub name: String,
    pub text: String,
}

/// The programs that prove a rubric, and those that it runs.
#[derive(Clone, Debug, Default)]
pub struct Programs {
    /// Its files. Empty if there is none.
    pub model: Vec<StaffFile>,
    /// Where the model is, unless it is a built-in one.
    pub model_path: Option<PathBuf>,
    /// The same solution in compiled languages, each in one file beside the model.
    pub other_models: Vec<StaffFile>,
    pub wrong: Vec<StaffFile>,
    pub wrong_folder: Option<PathBuf>,
    /// Whether the wrong solutions came with a rubric that this one extends, whose marks they state.
    pub wrong_are_inherited: bool,
    /// The source files that students are given to begin with.
    pub starter: Vec<StaffFile>,
    pub code: Vec<Code>,
    /// Java's libraries, by their files' names, and where each is.
    pub jars: Vec<File>,
    pub jar_paths: Vec<PathBuf>,
    /// Those that hidden cases were read from.
    pub hidden_files: Vec<PathBuf>,
}

impl StaffFile {
    /// A file is in the scripting language unless its name says otherwise.
    pub fn is_script(&self) -> bool {
        languages::of(&self.name).is_none_or(|language| language == SCRIPTING)
    }
}

impl Programs {
    fn files(&mut self) -> impl Iterator<Item = &mut StaffFile> {
        let code = self.code.iter_mut().map(|code| &mut code.file).filter(|file| SCRIPTING.owns(&file.name));
        let solutions = self.model.iter_mut().chain(&mut self.other_models).chain(&mut self.wrong);
        solutions.filter(|file| file.is_script() || FOLLOWS_IN_BRACES.is_match(&file.text)).chain(code)
    }

    /// Gives each line that asks for it the rubric's value, and each such function the rubric's name, in every file.
    pub fn follow(&mut self, rubric: &Table) -> Result<()> {
        let value = |file: &str, key: &str| {
            let found = key.split('.').try_fold(Value::Table(rubric.clone()), |value, step| value.get(step).cloned());
            found.with_context(|| format!("{file} asks for {key}, which the rubric does not have"))
        };
        let mut renamed = Vec::new();
        for file in self.files() {
            let follows = if file.is_script() { &FOLLOWS } else { &FOLLOWS_IN_BRACES };
            let StaffFile { name, text } = file;
            for found in follows.captures_iter(&text.clone()) {
                let value = value(name, &found["key"])?;
                match (found.name("function"), found.name("target")) {
                    (Some(old), _) => renamed.extend(value.as_str().map(|new| (old.as_str().to_string(), new.into()))),
                    (_, target) => {
                        let target = target.map_or("", |target| target.as_str());
                        let literal =
                            found.name("old").map_or_else(|| python(&value), |old| in_braces(&value, old.as_str()));
                        *text = text.replace(&found[0], &format!("{target}{literal}"));
                    }
                }
            }
        }
        if renamed.iter().all(|(old, new)| old == new) {
            return Ok(());
        }
        // All at once, since a rubric may give one function the usual name of another.
        let rename = |word: &regex::Captures| {
            let new = renamed.iter().find(|(old, _): &&(String, String)| *old == word[0]);
            new.map_or(word[0].to_string(), |(_, new)| new.clone())
        };
        for file in self.files() {
            file.text = WORD.replace_all(&file.text, rename).into();
        }
        Ok(())
    }
}

/// Such as `model.c`, for each compiled language.
pub fn compiled_model_files() -> impl Iterator<Item = String> {
    languages::compiled().map(|language| format!("{MODEL_FOLDER}.{}", language.extensions()[0]))
}

/// The rest of the statement. It is a character if the `old` value was one.
fn in_braces(value: &Value, old: &str) -> String {
    match value {
        Value::String(text) if old.starts_with('\'') => format!("'{}';", text.escape_default()),
        Value::Boolean(truth) => format!("{truth};"),
        _ => format!("{};", python(value)),
    }
}

fn python(value: &Value) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let joined = |items: Vec<String>| items.join(", ");
    match value {
        Value::Boolean(truth) => if *truth { "True" } else { "False" }.into(),
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(python).collect())),
        Value::Table(table) => {
            format!(
                "{{{}}}",
                joined(table.iter().map(|(key, item)| format!("{}: {}", quoted(key), python(item))).collect())
            )
        }
        Value::Datetime(moment) => quoted(&moment.to_string()),
        number => number.to_string(),
    }
}

pub fn read(path: &Path) -> Result<StaffFile> {
    ensure!(!path.is_dir(), "{} is a folder: name each file in it that you mean, by its path", path.display());
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(StaffFile { name, text: files::read_text(path, MOST_BYTES)? })
}

/// One file, or the sources and Makefiles in a folder, by their paths there.
pub fn read_model(path: &Path) -> Result<Vec<StaffFile>> {
    if !path.is_dir() {
        return Ok(vec![read(path)?]);
    }
    let found = read_sources(path)?;
    ensure!(!found.is_empty(), "{} holds no source file", path.display());
    Ok(found)
}

/// Those that are hidden are left out.
pub fn read_sources(path: &Path) -> Result<Vec<StaffFile>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry?;
        let name = entry.path().strip_prefix(path)?.to_string_lossy().replace('\\', "/");
        if entry.file_type().is_file() && (languages::of(&name).is_some() || name.to_lowercase().ends_with("makefile"))
        {
            ensure!(found.len() < MOST_CASES, "{} holds more than {MOST_CASES} source files", path.display());
            found.push(StaffFile { name, ..read(entry.path())? });
        }
    }
    Ok(found)
}

pub fn read_jar(path: &Path) -> Result<File> {
    let read = || {
        ensure!(
            fs::metadata(path)?.len() <= MOST_JAR_BYTES,
            "it is larger than the limit of {} MB",
            MOST_JAR_BYTES >> 20
        );
        let bytes = fs::read(path)?;
        zip::ZipArchive::new(std::io::Cursor::new(&bytes)).context("it is not a jar")?;
        Ok(File { path: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes })
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The files in `folder` whose names, in small letters, are `wanted`.
pub fn read_all(folder: &Path, wanted: fn(&str) -> bool) -> Result<Vec<StaffFile>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if wanted(&name) && !name.starts_with('.') {
            ensure!(found.len() < MOST_CASES, "{} holds more than {MOST_CASES} files", folder.display());
            found.push(read(&entry.path())?);
        }
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn followed(text: &str) -> Result<String> {
        let model = vec![StaffFile { name: "model.py".into(), text: text.into() }];
        let mut programs = Programs { model, ..Programs::default() };
        programs.follow(&"wall = '\"'\nname = 'route'\nmore = { on = true, size = [1, 2] }".parse()?)?;
        Ok(programs.model.remove(0).text)
    }

    #[test]
    fn a_name_ends_at_any_punctuation_and_not_at_a_letter() {
        let source = "def go(goé):  # rubric: name\n    print('“go”—go')\n";
        assert_eq!(followed(source).unwrap(), "def route(goé):  # rubric: name\n    print('“route”—route')\n");
    }

    #[test]
    fn marked_lines_follow_the_rubric() {
        let source =
            "WALL = '#'  # rubric: wall\nMORE: dict = {}  # rubric: more\ndef go(x):  # rubric: name\n    go(gone)\n";
        let wanted = "WALL = \"\\\"\"\nMORE: dict = {\"on\": True, \"size\": [1, 2]}\n\
                      def route(x):  # rubric: name\n    route(gone)\n";
        assert_eq!(followed(source).unwrap(), wanted);
        assert!(followed("A = 1  # rubric: wal\n").unwrap_err().to_string().contains("model.py asks for wal"));
    }
}
