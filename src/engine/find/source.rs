//! A source file, and what its name and folder say of which program it belongs to.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::{File, Language};
use crate::syntax::Outline;
use crate::text::pattern;

const SHORTEST_STEM: usize = 3;

static ASIDE: LazyLock<Regex> = pattern!(
    r"(?i)(?:^|[^a-z])(?:old|backup|bak|copy|draft|starter|skeleton|bonus|examples?|setup|cmakefiles)(?:[^a-z]|$)|(?:^|[^a-z])test|tests?\.\w+$"
);

pub struct Source<'a> {
    pub file: &'a File,
    pub language: Language,
    pub text: &'a str,
    pub outline: Outline,
    pub is_staff: bool,
}

/// How well a path says that it holds a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Not,
    /// Such as `gen` or `maze_generator` for "generator".
    Roughly,
    Exactly,
}

impl Source<'_> {
    pub fn stem(&self) -> &str {
        self.file.name().rsplit_once('.').map_or("", |(stem, _)| stem)
    }

    pub fn naming(&self, name: &str) -> Naming {
        naming(self.stem(), name).max(self.folder_naming(name))
    }

    pub fn folder_naming(&self, name: &str) -> Naming {
        self.file.folder().split('/').map(|step| naming(step, name)).max().unwrap_or(Naming::Not)
    }

    pub fn is_aside(&self) -> bool {
        ASIDE.is_match(&self.file.path)
    }

    /// Whether it names `other` in an import, both being Python.
    pub fn imports(&self, other: &Source) -> bool {
        let mut steps = self.outline.imports.iter().flat_map(|it| it.module.split('.').chain(it.member.as_deref()));
        let both_are_python = [self, other].iter().all(|source| source.language == Language::Python);
        // A package often has the name of the file that uses it.
        both_are_python && self.stem() != "__init__" && !std::ptr::eq(self, other) && steps.any(|it| it == other.stem())
    }
}

pub fn naming(step: &str, name: &str) -> Naming {
    let letters = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
    let (step_letters, name) = (letters(step), letters(name));
    // Without "-or", "-er" or "-ion", so that a verb is as good as its noun.
    let root = &name[..name.floor_char_boundary(name.len().saturating_sub(2).max(SHORTEST_STEM))];
    let shortens = |word: &str| word.len() >= SHORTEST_STEM && name.starts_with(&word.to_lowercase());
    if step_letters == name {
        Naming::Exactly
    } else if step_letters.contains(root) || step.split(|it: char| !it.is_alphabetic()).any(shortens) {
        Naming::Roughly
    } else {
        Naming::Not
    }
}

pub fn sources<'a>(files: &'a [File], staff: &[&str], languages: &[Language]) -> Vec<Source<'a>> {
    let has_c = languages.contains(&Language::C) || languages.contains(&Language::Cpp);
    let read = |file: &'a File| {
        let (language, text) = file.source()?;
        let is_wanted = if Language::is_header(&file.path) { has_c } else { languages.contains(&language) };
        let is_staff = staff.contains(&&*file.path);
        is_wanted.then(|| Source { file, language, text, outline: Outline::of(language, text), is_staff })
    };
    files.iter().filter_map(read).collect()
}
