//! Reads what gcc, clang and the linker say of a build, and what the system says of a crash.

use std::sync::LazyLock;

use regex::Regex;

use crate::runtime::job::Ran;
use crate::runtime::{BuildError, BuildErrorKind, Cause, Line, Termination, crash};
use crate::text::only;
use crate::text::pattern;
use crate::types::File;

static ERROR: LazyLock<Regex> =
    pattern!(r"(?m)^(?:(?<file>[^\s:][^:\n]*):(?<line>\d+):(?:\d+:)? (?:fatal )?[Ee]rror: (?<said>.*))");
static LINKING: LazyLock<Regex> = pattern!(
    r"(?m)^(?:.*?: )??(?:(?<file>[^\s:][^:\n]*):(?<line>\d+):.*?|.*?)(?<said>(?:undefined reference to|multiple definition of) `[^']*'|(?:undefined|duplicate) symbol.*)"
);
/// Lines that lead from the student's code into a header or a template where the error is.
static ON_THE_WAY: LazyLock<Regex> = pattern!(
    r"(?m)^(?:In file included from |\s+from )?([^\s:][^:\n]*):(\d+)(?::\d+)?(?:[:,]$|: +required from|: note: in )"
);
static NOT_FOUND: LazyLock<Regex> = pattern!(r"^(?:(.*): No such file or directory|'(.*)' file not found)");
static REFUSED: LazyLock<Regex> =
    pattern!(r"^(?:cannot open file ')?(.*?)'?: (?:Permission denied|Operation not permitted)");
static THROWN: LazyLock<Regex> = pattern!(
    r"(?:terminate called after throwing an instance of '([^']*)'(?:\s+what\(\): +(.*))?|uncaught exception of type ([^\s:]+(?:::[^\s:]+)*)(?:: (.*))?)"
);
static ASSERTION: LazyLock<Regex> = pattern!(r"Assertion `(.*)' failed");

/// The line, if `file` is one of `files` as seen from the folder `inside`.
pub fn line_in(files: &[File], inside: &str, file: &str, line: &str) -> Option<Line> {
    let mut steps: Vec<&str> = Vec::new();
    for step in inside.split('/').chain(file.split(['/', '\\'])).filter(|step| !["", "."].contains(step)) {
        match step {
            ".." => steps.truncate(steps.len().checked_sub(1)?),
            _ => steps.push(step),
        }
    }
    let path = steps.join("/");
    // A Makefile may have changed folder, unknown to us.
    let by_name = || {
        let named = files.iter().filter(|known| !file.starts_with('/') && Some(&known.name()) == steps.last());
        only(named)
    };
    let found = files.iter().find(|file| file.path == path).or_else(by_name)?;
    Some(Line { file: found.path.clone(), line: line.parse().ok()? })
}

pub fn first_error(said: &str, files: &[File], inside: &str) -> BuildError {
    let place = |found: &regex::Captures| line_in(files, inside, found.name("file")?.as_str(), &found["line"]);
    if let Some(error) = ERROR.captures(said) {
        let before = &said[..error.get_match().start()];
        let on_the_way = || {
            let (earlier, later) = (ON_THE_WAY.captures_iter(before), ON_THE_WAY.captures_iter(&said[before.len()..]));
            let own = |step: regex::Captures| line_in(files, inside, &step[1], &step[2]);
            earlier.filter_map(own).last().or_else(|| later.filter_map(own).next())
        };
        let (at, message) = (place(&error).or_else(on_the_way), &error["said"]);
        let named =
            |pattern: &Regex| pattern.captures(message)?.iter().skip(1).flatten().next().map(|group| group.as_str());
        return match (named(&NOT_FOUND), named(&REFUSED)) {
            // Whether such a file exists is not for a student to learn.
            (Some(path), _) if path.starts_with(['/', '~']) => BuildError::new(BuildErrorKind::Outside, path, at),
            (_, Some(path)) => BuildError::new(BuildErrorKind::Outside, path, at),
            (Some(header), _) => BuildError::new(BuildErrorKind::NotInstalled, header, at),
            _ => BuildError::new(BuildErrorKind::Error, message, at),
        };
    }
    if let Some(error) = LINKING.captures(said) {
        return BuildError::new(BuildErrorKind::Linking, &error["said"], place(&error));
    }
    let is_telling = |line: &&str| ["rror", "***", "annot"].iter().any(|word| line.contains(word));
    BuildError::new(
        BuildErrorKind::Error,
        said.lines().find(is_telling).or(said.lines().next()).unwrap_or("it failed"),
        None,
    )
}

/// How a C or C++ program ended by itself.
pub fn ending(ran: &Ran) -> Termination {
    let by_signal = crash::by_signal(ran);
    if matches!(by_signal, Termination::Exited { .. } | Termination::Processes) {
        by_signal
    } else if let Some(thrown) = THROWN.captures(&ran.errors) {
        let mut said = thrown.iter().skip(1).flatten().map(|part| part.as_str());
        let (error, message) = (said.next().unwrap_or_default(), said.next().unwrap_or_default());
        if error == "std::bad_alloc" { Termination::Memory } else { crash::raised(error, message, Cause::Bug, None) }
    } else if let Some(assertion) = ASSERTION.captures(&ran.errors) {
        crash::raised("a failed assertion", &assertion[1], Cause::Bug, None)
    } else {
        by_signal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(said: &str) -> (BuildErrorKind, String, Option<(String, usize)>) {
        let files = ["src/main.c", "maze.h"].map(|path| File { path: path.into(), bytes: Vec::new() });
        let BuildError { why, message, at } = first_error(said, &files, "");
        (why, message, at.map(|at| (at.file, at.line)))
    }

    #[test]
    fn the_first_error_is_taken_and_warnings_are_not() {
        let said =
            "./src/main.c:2:1: warning: no\n./src/../maze.h:7:3: error: expected ';'\n./src/main.c:9:1: error: b";
        assert_eq!(read(said), (BuildErrorKind::Error, "expected ';'".into(), Some(("maze.h".into(), 7))));
    }

    #[test]
    fn an_error_in_a_library_is_put_at_the_line_that_led_there() {
        let said = "In file included from /usr/include/c++/12/set:60,\n                 from ./src/main.c:1:\n\
                    ./src/main.c:14:9:   required from here\n/usr/include/c++/12/bits/stl_function.h:408:20: error: no match";
        assert_eq!(read(said).2, Some(("src/main.c".into(), 14)));
    }

    #[test]
    fn headers_and_linking_are_told_apart_in_both_compilers_words() {
        for (said, why, message) in [
            ("./maze.h:1:10: fatal error: conio.h: No such file or directory", BuildErrorKind::NotInstalled, "conio.h"),
            ("./maze.h:1:10: fatal error: 'conio.h' file not found", BuildErrorKind::NotInstalled, "conio.h"),
            ("./maze.h:1:10: fatal error: /a/b: Permission denied", BuildErrorKind::Outside, "/a/b"),
            ("./maze.h:1:10: fatal error: cannot open file '/a/b': Permission denied", BuildErrorKind::Outside, "/a/b"),
            ("./maze.h:1:10: fatal error: /a/c: No such file or directory", BuildErrorKind::Outside, "/a/c"),
            (
                "/usr/bin/ld: ./cc1.o: in function `main':\n././maze.h:1: undefined reference to `go'",
                BuildErrorKind::Linking,
                "undefined reference to `go'",
            ),
        ] {
            assert_eq!(read(said), (why, message.into(), Some(("maze.h".into(), 1))), "{said}");
        }
    }

    #[test]
    fn any_message_is_put_in_one_of_the_students_files_or_in_none() {
        let samples = [
            "In file included from ./src/main.c:1:\n./src/../maze.h:7:3: error: 'a.h' file not found",
            "ld: ../maze.h:1: undefined reference to `go'",
        ];
        for said in crate::text::noise::texts(&samples, 500) {
            assert!(read(&said).2.is_none_or(|(file, _)| ["src/main.c", "maze.h"].contains(&&*file)), "{said:?}");
        }
    }
}
