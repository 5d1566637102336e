//! A source file, and what its name and folder say of which program it belongs to.

use crate::languages::{self, Language};
use crate::syntax::{ImportStyle, Outline};
use crate::text::names::{DRAFT, TEST, folded};
use crate::types::File;

const SHORTEST_STEM: usize = 3;

pub struct Source<'a> {
    pub file: &'a File,
    pub language: &'static dyn Language,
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

    pub fn imports_by(&self) -> ImportStyle {
        self.language.grammar().imports_by
    }

    pub fn is_aside(&self) -> bool {
        DRAFT.is_match(&self.file.path) || TEST.is_match(&self.file.path)
    }

    /// Whether it names `other` in an import, both being modules.
    pub fn imports(&self, other: &Source) -> bool {
        // In `a.b.c`, only `c` can be a file, since `a` and `b` are folders.
        let mut steps = self
            .outline
            .imports
            .iter()
            .flat_map(|import| import.module.rsplit('.').take(1).chain(import.member.as_deref()));
        let are_modules = self.language == other.language && self.imports_by() == ImportStyle::Modules;
        // A package often has the name of the file that uses it.
        are_modules && self.stem() != "__init__" && !std::ptr::eq(self, other) && steps.any(|step| step == other.stem())
    }
}

pub fn naming(step: &str, name: &str) -> Naming {
    let (step_letters, name) = (folded(step), folded(name));
    // A number that the rubric's name lacks is a version, or was added on upload.
    let is_numbered = step_letters.trim_matches(char::is_numeric) == name;
    // Without "-or", "-er" or "-ion", so that a verb is as good as its noun.
    let root = &name[..name.floor_char_boundary(name.len().saturating_sub(2).max(SHORTEST_STEM))];
    let shortens = |word: &str| word.len() >= SHORTEST_STEM && name.starts_with(&word.to_lowercase());
    if step_letters == name || is_numbered {
        Naming::Exactly
    } else if step_letters.contains(root) || step.split(|letter: char| !letter.is_alphabetic()).any(shortens) {
        Naming::Roughly
    } else {
        Naming::Not
    }
}

pub fn sources<'a>(files: &'a [File], staff: &[String], wanted: &[&'static dyn Language]) -> Vec<Source<'a>> {
    let read = |file: &'a File| {
        let (language, text) = file.source()?;
        let is_wanted = languages::is_wanted(&file.path, wanted);
        let is_staff = staff.contains(&file.path);
        is_wanted.then(|| Source { file, language, text, outline: Outline::of(language.grammar(), text), is_staff })
    };
    files.iter().filter_map(read).collect()
}
