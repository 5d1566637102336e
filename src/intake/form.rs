//! What a file's name says that it holds.

use std::sync::LazyLock;

use regex::Regex;

use super::outline::Outline;
use crate::languages::{self, SCRIPTING};
use crate::text::pattern;

/// Where two files have one stem, the form that comes first here is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Python,
    Notebook,
    /// C, C++ or Java: code where the assignment takes that language, and otherwise data.
    Source,
    Zip,
    /// Python if it defines a wanted function, and otherwise data.
    Text,
    /// A tar archive, compressed or not, or one compressed file.
    Tar,
    /// Work that cannot be run.
    Document,
    /// An archive that cannot be opened.
    OtherArchive,
    Data,
    Other,
}

impl Form {
    pub fn is_archive(self) -> bool {
        matches!(self, Form::Zip | Form::Tar)
    }
}

/// A file's name without its extension, and its form.
pub fn form_of(name: &str) -> (&str, Form) {
    let Some((stem, extension)) = name.rsplit_once('.') else { return (name, Form::Text) };
    let python_stem = || stem.rsplit_once('.').filter(|(_, inner)| inner.eq_ignore_ascii_case("py")).map(|(s, _)| s);
    let form = match &*extension.trim_end().to_ascii_lowercase() {
        "py" | "txt" if python_stem().is_some() => return (python_stem().unwrap_or(stem), Form::Python),
        "py" | "pyw" | "py3" => Form::Python,
        "ipynb" => Form::Notebook,
        "zip" => Form::Zip,
        "tar" | "gz" | "tgz" | "bz2" | "tbz" | "tbz2" | "xz" | "txz" => Form::Tar,
        "txt" => Form::Text,
        "pdf" | "doc" | "docx" | "odt" | "rtf" | "pages" | "png" | "jpg" | "jpeg" | "heic" | "pyc" => Form::Document,
        "jar" => Form::Document,
        "rar" | "7z" | "zst" => Form::OtherArchive,
        "csv" | "tsv" | "json" | "dat" | "ini" | "cfg" | "maze" => Form::Data,
        _ if languages::of(name).is_some() => Form::Source,
        _ => Form::Other,
    };
    (stem, form)
}

/// The real name of code to which an editor or a browser added an extension: `maze.cpp` for `maze.cpp.txt`.
pub fn unwrapped_name(name: &str) -> Option<&str> {
    // A second upload or download of one name gets a number, as in `maze.cpp-1.txt`.
    static WRAPPED: LazyLock<Regex> = pattern!(r"(?i)^(.+?)(?:-[0-9]+| ?\([0-9]+\))?\.(?:txt|json)$");
    let inner = WRAPPED.captures(name)?.get(1)?.as_str();
    matches!(form_of(inner).1, Form::Source | Form::Notebook).then_some(inner)
}

/// Whether a browser could have saved a notebook under this name, with nothing in it to say so.
pub fn may_be_notebook(name: &str) -> bool {
    form_of(name).1 == Form::Text || name.to_ascii_lowercase().ends_with(".json")
}

/// The source in a text file, if it is the assignment saved under the wrong name. With no `functions`, any will do.
pub fn as_program(bytes: &[u8], functions: &[String]) -> Option<String> {
    let text = SCRIPTING.decode(bytes);
    let outline = Outline::of(&text, functions);
    let is_program = if functions.is_empty() { outline.has_functions } else { !outline.defines.is_empty() };
    is_program.then_some(text)
}
