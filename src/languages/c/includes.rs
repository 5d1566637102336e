//! Which files the compiler may read when it compiles one of them.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::pattern;
use crate::types::File;

/// A file's name, without its folders, in quotes or angle brackets. It is looked for on every line, since a macro can hold one.
static NAMED: LazyLock<Regex> = pattern!(r#"["</\\]([^"<>/\\\n]+)[">]"#);

/// The files that the compiler's `arguments` name, those that they name in turn, and so on. It may give too many.
pub fn reachable(files: &[File], arguments: &[&str]) -> Vec<File> {
    let is_argument = |file: &&File| arguments.iter().any(|argument| argument.ends_with(file.name()));
    let (mut found, mut rest): (Vec<&File>, Vec<&File>) = files.iter().partition(is_argument);
    let mut next = 0;
    while let Some(file) = found.get(next) {
        let text = String::from_utf8_lossy(&file.bytes);
        let names: HashSet<&str> = NAMED.captures_iter(&text).map(|found| found.extract::<1>().1[0]).collect();
        found.extend(rest.extract_if(.., |other| names.contains(other.name())));
        next += 1;
    }
    found.into_iter().cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reaches_what_it_includes_in_any_way_and_nothing_else() {
        let files = [
            ("main.cpp", "#include \"maze.h\"\n#include \"other.h\""),
            ("src/maze.cpp", "#include \"../include/maze.h\"\n#define TABLE \"My Table.txt\"\n#include TABLE"),
            ("include/maze.h", "#include <lib/cell.h>\n#include \"maze.h\""),
            ("lib/cell.h", ""),
            ("My Table.txt", ""),
            ("other.h", ""),
            ("forced.h", ""),
        ]
        .map(|(path, text)| File { path: path.into(), bytes: text.into() });
        let reached = reachable(&files, &["-includeforced.h", "./src/maze.cpp"]);
        let paths: Vec<&str> = reached.iter().map(|file| &*file.path).collect();
        assert_eq!(paths, ["src/maze.cpp", "forced.h", "include/maze.h", "My Table.txt", "lib/cell.h"]);
    }
}
