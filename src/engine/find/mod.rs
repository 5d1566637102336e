//! Finds each of an assignment's programs among a student's files.

mod linking;
mod source;

use std::cmp::Reverse;

use crate::languages;
use crate::rubric::Rubric;
use crate::runtime::{Function, Program, Supplied, Work};
use crate::types::File;
use linking::{linked, linked_for};
use source::{Naming, Source, naming, sources};

/// Files that are as likely as each other to be the program are each tried, up to this many.
const MOST_CANDIDATES: usize = 4;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub program: Program,
    /// Whether anything in the submission calls it what the rubric does, or need not.
    pub is_named: bool,
}

/// What could be each of the rubric's programs, by its name.
pub fn find_all(rubric: &Rubric, Work { files, staff, .. }: &Work) -> Vec<(String, Vec<Candidate>)> {
    let names: Vec<&str> = rubric.program_names();
    let all = if names.is_empty() { Vec::new() } else { sources(files, staff, &rubric.program_languages()) };
    let of = |name: &&str| {
        let others: Vec<&str> = names.iter().copied().filter(|other| other != name).collect();
        (name.to_string(), candidates(&all, files, name, &others))
    };
    names.iter().map(of).collect()
}

/// The files that a compiled function is built with. `driver` is the text of the staff's code that calls it.
pub fn program_around(function: &Function, work: &Work, driver: &str) -> Option<Program> {
    let linked_with = languages::ALL.iter().copied().filter(|other| function.language().links(*other));
    let all = sources(&work.files, &work.staff, &linked_with.collect::<Vec<_>>());
    let entry = all.iter().find(|source| source.file.path == function.at.file)?;
    Some(linked_for(&all, entry, &function.name, &[], Some(driver)))
}

/// The files that a suite is built with.
pub fn program_for_suite(suite: &Supplied, work: &Work) -> Option<Program> {
    let (language, work) = (languages::of(&suite.name)?, work.clone().with(suite));
    let linked_with: Vec<_> = languages::ALL.iter().copied().filter(|other| language.links(*other)).collect();
    let all = sources(&work.files, &work.staff, &linked_with);
    let entry = all.iter().find(|source| source.file.path == suite.name)?;
    Some(Program { suite: Some(suite.clone()), ..linked_for(&all, entry, &suite.name, &[], Some(&suite.text)) })
}

/// Whether the file at `path` is the one that a rubric calls `name`, in any language and however an upload renamed it.
pub fn is_file_called(path: &str, name: &str) -> bool {
    naming(stem_of(path), stem_of(name)) == Naming::Exactly
}

pub fn stem_of(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What could be the program called `name`, the likeliest first. `others` are the rubric's other programs.
fn candidates(all: &[Source], files: &[File], name: &str, others: &[&str]) -> Vec<Candidate> {
    let is_ours = |source: &&Source| others.iter().all(|other| source.naming(other) <= source.naming(name));
    let own = || all.iter().filter(|source| !languages::is_header(&source.file.path)).filter(is_ours);
    let starting =
        |is_staff| own().filter(|source| source.outline.start.is_some() && source.is_staff == is_staff).collect();
    // Building a file whose `main` is missing or unreadable gets the compiler's own word on it.
    let unstarted = || {
        own().filter(|source| !source.is_staff && (others.is_empty() || source.naming(name) > Naming::Not)).collect()
    };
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
    entries.sort_by_key(|source| {
        (
            source.file.path.matches('/').count(),
            Reverse(all.iter().filter(|other| source.imports(other)).count().min(1)),
            Reverse(source.naming(name)),
            Reverse(source.text.len()),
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
        let all = sources(&files, &["staff.c".into()], languages::ALL);
        let shown =
            |candidate: Candidate| candidate.program.sources.join(" ") + if candidate.is_named { "" } else { "?" };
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
    fn a_package_may_have_the_programs_name() {
        let files = [
            ("run.py", "from lib.run.draw import go\ngo()\n"),
            ("lib/run/draw.py", "from lib.run.cells import go\n"),
            ("tools/pack.py", "print(1)\n"),
        ];
        assert_eq!(found(&files, "maze", &[])[0], "run.py lib/run/draw.py");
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
