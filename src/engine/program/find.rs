//! Finds each of an assignment's programs among a student's files.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;

use super::linking::linked;
use crate::model::{File, Language};
use crate::runner::Program;
use crate::syntax::Outline;
use crate::text::pattern;

/// Files that are as likely as each other to be the program are each tried, up to this many.
const MOST_CANDIDATES: usize = 4;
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

#[derive(Clone, Debug)]
pub struct Candidate {
    pub program: Program,
    /// Whether anything in the submission calls it what the rubric does, or need not.
    pub is_named: bool,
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
    fn stem(&self) -> &str {
        self.file.name().rsplit_once('.').map_or("", |(stem, _)| stem)
    }

    fn naming(&self, name: &str) -> Naming {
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

fn naming(step: &str, name: &str) -> Naming {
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

/// What could be the program called `name`, the likeliest first. `others` are the rubric's other programs.
pub fn candidates(all: &[Source], files: &[File], name: &str, others: &[&str]) -> Vec<Candidate> {
    let is_ours = |it: &&Source| others.iter().all(|other| it.naming(other) <= it.naming(name));
    let own = || all.iter().filter(|it| !Language::is_header(&it.file.path)).filter(is_ours);
    let starting = |is_staff| own().filter(|it| it.outline.start.is_some() && it.is_staff == is_staff).collect();
    // Building a file whose `main` is missing or unreadable gets the compiler's own word on it.
    let unstarted =
        || own().filter(|it| !it.is_staff && (others.is_empty() || it.naming(name) > Naming::Not)).collect();
    let (drivers, mains): (Vec<&Source>, Vec<&Source>) = (starting(true), starting(false));
    let is_named = |source: &&Source| others.is_empty() || source.naming(name) > Naming::Not;
    let mut entries = Vec::new();
    if drivers.is_empty() {
        let unstarted: Vec<&Source> = unstarted();
        let is_main_found = mains.iter().any(is_named) || unstarted.is_empty();
        entries.extend(likeliest(all, if is_main_found { mains } else { unstarted }, name, others));
    } else {
        if !drivers.iter().any(is_named) {
            // The staff's `main` may be meant for another program, so a student's own of this name is tried as well.
            // A `main` in a file that the staff's is built with is only a test.
            let driven: Vec<String> =
                drivers.iter().flat_map(|driver| linked(all, driver, name, others).sources).collect();
            let rivals = mains.into_iter().filter(is_named).filter(|main| !driven.contains(&main.file.path));
            entries.extend(likeliest(all, rivals.collect(), name, others));
        }
        entries.extend(likeliest(all, drivers, name, others));
    }
    let is_made = |file: &File| {
        file.name().eq_ignore_ascii_case("makefile") && String::from_utf8_lossy(&file.bytes).contains(name)
    };
    let candidate = |entry: &&Source| Candidate {
        program: linked(all, entry, name, others),
        is_named: others.is_empty() || entry.is_staff || entry.naming(name) > Naming::Not || files.iter().any(is_made),
    };
    entries.iter().map(candidate).collect()
}

/// Those of `entries` that are most like the program, in the order to try them.
fn likeliest<'s, 'a>(
    all: &[Source],
    mut entries: Vec<&'s Source<'a>>,
    name: &str,
    others: &[&str],
) -> Vec<&'s Source<'a>> {
    let rank = |entry: &Source| {
        let is_helper = all.iter().any(|other| !other.is_aside() && other.imports(entry));
        match others.is_empty() {
            true => (Naming::Not, !entry.is_aside(), !is_helper || naming(entry.stem(), name) == Naming::Exactly),
            false => (entry.naming(name), !entry.is_aside(), !is_helper),
        }
    };
    let best = entries.iter().map(|entry| rank(entry)).max();
    entries.retain(|entry| Some(rank(entry)) == best);
    entries.sort_by_key(|it| {
        (
            it.file.path.matches('/').count(),
            Reverse(all.iter().filter(|other| it.imports(other)).count().min(1)),
            Reverse(it.naming(name)),
            Reverse(it.text.len()),
        )
    });
    entries.truncate(MOST_CANDIDATES);
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "int main(void) { return 0; }\n";

    fn found(files: &[(&str, &str)], name: &str, others: &[&str]) -> Vec<String> {
        let files: Vec<File> =
            files.iter().map(|(path, text)| File { path: path.to_string(), bytes: (*text).into() }).collect();
        let all = sources(&files, &["staff.c"], &Language::ALL);
        let shown = |it: Candidate| it.program.sources.join(" ") + if it.is_named { "" } else { "?" };
        candidates(&all, &files, name, others).into_iter().map(shown).collect()
    }

    #[test]
    fn a_program_is_a_file_or_a_folder_of_its_name() {
        let files = [("gen.c", MAIN), ("Solver/src/main.c", MAIN), ("Solver/tests/main.c", MAIN), ("tool.c", MAIN)];
        assert_eq!(found(&files, "generator", &["solver"]), ["gen.c"]);
        assert_eq!(found(&files, "solver", &["generator"]), ["Solver/src/main.c"]);
        assert_eq!(found(&files[1..], "generator", &["solver"]), ["tool.c?"]);
        assert!(found(&files[..1], "solver", &["generator"]).is_empty());
    }

    #[test]
    fn an_only_program_is_whatever_no_other_file_imports() {
        let files = [
            ("draw.py", "print(1)\n"),
            ("run.py", "import draw\ndraw.go()\n"),
            ("test_run.py", "import run\nrun.go()\n"),
        ];
        assert_eq!(found(&files, "maze", &[]), ["run.py draw.py"]);
    }

    #[test]
    fn only_the_files_that_a_program_calls_are_linked() {
        let files = [
            ("lib/put.c", "void put(void) {}\n"),
            ("lib/unused.c", "void unused(void) { oops }\n"),
            ("solver/main.c", "int main(void) { go(); /* unused */ }\n"),
            ("solver/go.c", "void go(void) { put(); }\n"),
            ("generator/go.c", "void go(void) {}\n"),
        ];
        assert_eq!(found(&files, "solver", &["generator"]), ["solver/main.c solver/go.c lib/put.c"]);
    }

    #[test]
    fn the_staffs_main_comes_before_a_students() {
        let files = [("mine.c", "void go(void) {}\nint main(void) {}\n"), ("staff.c", "int main(void) { go(); }\n")];
        assert_eq!(found(&files, "maze", &[]), ["staff.c mine.c"]);
    }

    #[test]
    fn a_file_with_the_programs_name_does_not_displace_the_staffs_main() {
        let staff = ("staff.c", "int main(void) { go(); }\n");
        let go = "void go(void) {}\n";
        assert_eq!(found(&[("path.c", go), staff], "path", &["valid"]), ["staff.c path.c"]);
        assert_eq!(found(&[("path.c", &format!("{go}{MAIN}")), staff], "path", &["valid"]), ["staff.c path.c"]);
        assert_eq!(found(&[("go.c", go), ("path.c", MAIN), staff], "path", &["valid"]), ["path.c", "staff.c go.c"]);
    }

    #[test]
    fn the_program_that_cmake_tests_its_compiler_with_is_not_the_students() {
        let files = [("build/CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c", MAIN), ("main.c", MAIN)];
        assert_eq!(found(&files, "maze", &[]), ["main.c"]);
    }
}
