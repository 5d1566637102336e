//! The one trait behind which each language lives.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::Result;
use serde_json::Value;

use super::at_home::{AtHome, Commands};
use crate::files;
use crate::runtime::{LineEdit, Runtime, Setup};
use crate::runtime::{Outline, Termination};
use crate::syntax::Grammar;
use crate::text::unix_lines;
use crate::types::{Build, Compiler, SlipKind};

pub trait Language: Sync {
    /// Such as "C++". A rubric writes it in small letters.
    fn name(&self) -> &'static str;
    /// Those of its source files, in small letters, the usual one first.
    fn extensions(&self) -> &'static [&'static str];
    fn grammar(&self) -> &'static Grammar;
    /// Finds its compiler or interpreter on this machine, and makes sure that it works.
    fn find_runtime(&self, stated: &Compiler, setup: &Setup) -> Result<Box<dyn Runtime>>;

    /// Adds the commands that come before a student's own run, and gives the words that start it. None if they have no
    /// way to make that run.
    fn prepare_at_home(&self, home: &AtHome, commands: &mut Commands) -> Option<Vec<String>>;

    /// Another name that a rubric may call it by.
    fn alias(&self) -> Option<&'static str> {
        None
    }

    /// The extensions of files that are only ever compiled as part of another.
    fn header_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    fn line_comment(&self) -> &'static str {
        "//"
    }

    /// A source file as text, with `\n` line ends.
    fn decode(&self, bytes: &[u8]) -> String {
        super::pasted::plain_code(&unix_lines(&files::decode(bytes)))
    }

    /// The functions and classes of a file, in a language whose calls are generated. An interpreter lists its own.
    fn outline(&self, _path: &str, _text: &str) -> Outline {
        Outline::default()
    }

    fn words(&self) -> Words {
        Words::BRACES
    }

    /// A value as its source would write it, for a parameter that is so `declared`. That may be empty.
    fn literal(&self, value: &Value, declared: &str) -> String {
        super::literals::in_braces(value, declared)
    }

    /// The statement that starter code has in a function with this heading. It may be empty.
    fn stub(&self, heading: &str) -> &'static str;
    /// Starter code for a whole program with this name.
    fn empty_program(&self, name: &str) -> String;
    /// The test framework that a suite with this text is written for.
    fn framework(&self, _suite: &str) -> Option<&'static Framework> {
        None
    }

    /// Whether its programs must free what they allocate.
    fn manages_memory(&self) -> bool {
        false
    }

    /// Whether a function can give back a list whose length is known.
    fn returns_lists(&self) -> bool {
        true
    }

    /// Whether index -1 is a list's last item.
    fn counts_from_end(&self) -> bool {
        false
    }

    /// Whether a run ended because its calls went too deep.
    fn ran_out_of_stack(&self, _ending: &Termination) -> bool {
        false
    }

    /// Whether a program in this language can be built with a source file in `other`.
    fn links(&self, other: &dyn Language) -> bool {
        self.name() == other.name()
    }

    /// Its own table under the rubric's `[build]`, if it has one.
    fn settings<'a>(&self, _build: &'a Build) -> Option<&'a Compiler> {
        None
    }

    /// The memory, in megabytes, that its runtime needs before any program starts.
    fn least_memory_mb(&self) -> u32 {
        0
    }

    /// How a kit installs its compiler. None leaves that to the staff.
    fn installation(&self, _stated: &Compiler) -> Option<Installation> {
        None
    }

    /// Whether a crash is always a signal, and never an exception that a missing screen or keyboard could raise.
    fn crashes_by_signal(&self) -> bool {
        false
    }

    /// Explains an error that an older version of the language would not have raised. None for any other error.
    fn change_behind(&self, _error: &str, _message: &str) -> Option<String> {
        None
    }

    /// Whether a crash or a compile error with this message might not happen under another version of the language.
    fn may_depend_on_version(&self, _message: &str) -> bool {
        false
    }

    /// The one-line edits that are worth trying in a file. `marked` names the functions that the rubric marks.
    fn edits(&self, _path: &str, _source: &str, _marked: &[&str]) -> Vec<Edit> {
        Vec::new()
    }

    /// The edits that may mend a syntax error on `line`.
    fn syntax_edits(&self, _path: &str, _source: &str, _line: usize) -> Vec<Edit> {
        Vec::new()
    }
}

/// How a language spells the things that feedback and drivers name.
#[derive(Clone, Copy)]
pub struct Words {
    /// What a function gives back where there is no path.
    pub no_path: &'static str,
    /// Whether an empty list says that too.
    pub empty_is_no_path: bool,
    pub yes: &'static str,
    pub no: &'static str,
    /// What a driver that reports squares has in its text.
    pub visit: &'static str,
}

impl Words {
    /// Those of most languages that have braces.
    pub const BRACES: Words =
        Words { no_path: "null", empty_is_no_path: true, yes: "true", no: "false", visit: "visit(" };
}

/// A library in which courses write their tests.
pub struct Framework {
    pub name: &'static str,
    /// Its package on Debian and Ubuntu.
    pub apt: &'static str,
    /// Its package for a Python that did not come with the system.
    pub pip: Option<&'static str>,
}

impl Framework {
    /// The grader's error where it is not installed.
    pub fn missing(&self, suite: &str) -> anyhow::Error {
        let by_pip = self.pip.map_or(String::new(), |package| format!("`pip install {package}`, or "));
        anyhow::anyhow!(
            "{suite} needs {}, which is not installed: install it with {by_pip}`apt install {}`",
            self.name,
            self.apt
        )
    }
}

/// How to install a compiler on Ubuntu.
pub struct Installation {
    /// The command whose presence shows that it is installed.
    pub command: String,
    pub packages: String,
    /// The folder to put first on PATH.
    pub folder: Option<String>,
    /// The step of a GitHub workflow that installs it better than the packages do.
    pub action: Option<String>,
}

/// A change to one line that may fix a program.
#[derive(Clone, Debug)]
pub struct Edit {
    pub edit: LineEdit,
    pub kind: SlipKind,
    /// 1 for one token changed or two things swapped, 2 for a few tokens or a short line, and more for a rewrite.
    pub size: usize,
    pub rarity: f64,
    /// It can change a run only if one of these lines runs.
    pub reach: RangeInclusive<usize>,
}

impl dyn Language {
    /// Whether a file is in this language, going by its extension.
    pub fn owns(&self, path: &str) -> bool {
        has_extension(path, self.extensions()) || has_extension(path, self.header_extensions())
    }
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|known| known.eq_ignore_ascii_case(own)))
}

impl PartialEq for dyn Language {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Display for dyn Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for dyn Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
