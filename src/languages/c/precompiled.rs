//! Precompiles the library headers that C++ programs begin with, once several builds have asked for the same ones.
//!
//! A program is given only the headers that each of its files includes before anything else, so it means just what it
//! would without them. No text of a student's goes into one.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::Result;
use regex::Regex;

use crate::sandbox::Scratch;
use crate::text::pattern;
use crate::types::File;

/// A header costs about as much to make as three builds save by it.
const WANTED_BY: usize = 3;
/// Each takes tens of megabytes.
const MOST_HEADERS: usize = 8;
const DEEPEST: usize = 4;

static COMMENT: LazyLock<Regex> = pattern!(r"//.*|/\*(?s:.*?)\*/");
static INCLUDE: LazyLock<Regex> =
    pattern!(r#"^#\s*include\s*(?:<(?<library>[a-z_]+(?:\.h)?|bits/stdc\+\+\.h)>|"(?<own>.+)")$"#);
/// Lines that change nothing in a header which follows them.
static HARMLESS: LazyLock<Regex> = pattern!(
    r"^(?:#\s*(?:pragma once|(?:ifndef|define) \w+_H\w*|define _CRT_\w+|undef main|define main \w+|line 1)|using namespace std;)?$"
);

/// By the text of the header, and the flags that it is built with.
#[derive(Default)]
pub struct Precompiled(Mutex<HashMap<String, Demand>>);

#[derive(Default)]
struct Demand {
    builds: usize,
    folder: Option<Scratch>,
}

impl Precompiled {
    /// The folder that holds the header called `key`, if there is one by now. Other builds do not wait for `make`.
    pub fn folder(&self, key: &str, make: impl FnOnce() -> Result<Option<Scratch>>) -> Result<Option<PathBuf>> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_due = {
            let mut all = all();
            let has_room = all.values().filter(|demand| demand.builds >= WANTED_BY).count() < MOST_HEADERS;
            let demand = all.entry(key.into()).or_default();
            demand.builds += 1;
            demand.builds == WANTED_BY && has_room
        };
        if is_due {
            let folder = make()?;
            all().entry(key.into()).or_default().folder = folder;
        }
        Ok(all().get(key).and_then(|demand| Some(demand.folder.as_ref()?.path().into())))
    }
}

/// The library's headers with which all of `paths` begin.
pub fn shared_headers(files: &[File], paths: &[String]) -> BTreeSet<String> {
    let leading = |path: &String| {
        let mut found = BTreeSet::new();
        if let Some(file) = files.iter().find(|file| file.path == *path) {
            read_opening(files, file, &mut found, 0);
        }
        found
    };
    paths.iter().map(leading).reduce(|one, other| &one & &other).unwrap_or_default()
}

/// Gives whether the file holds nothing but includes.
fn read_opening(files: &[File], file: &File, found: &mut BTreeSet<String>, depth: usize) -> bool {
    let text = String::from_utf8_lossy(&file.bytes);
    let called = |name: &str| {
        let name = name.rsplit('/').next().unwrap_or_default().to_string();
        files.iter().filter(move |file| file.name() == name)
    };
    COMMENT.replace_all(&text, "").lines().map(str::trim).all(|line| {
        let include = INCLUDE.captures(line);
        let named = |kind| Some(include.as_ref()?.name(kind)?.as_str());
        match (named("library"), named("own")) {
            (Some(library), _) if called(library).next().is_none() => {
                found.insert(library.into());
                true
            }
            (_, Some(own)) if depth < DEEPEST => {
                crate::text::only(called(own)).is_some_and(|own| read_opening(files, own, found, depth + 1))
            }
            _ => HARMLESS.is_match(line),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shared(sources: &[&str]) -> Vec<String> {
        let header = ("maze.h".to_string(), "#pragma once\n#include <string>\nstruct Maze {};\n");
        let named = sources.iter().enumerate().map(|(number, text)| (format!("{number}.cpp"), *text));
        let paths: Vec<String> = named.clone().map(|(path, _)| path).collect();
        let files: Vec<File> = named.chain([header]).map(|(path, text)| File { path, bytes: text.into() }).collect();
        shared_headers(&files, &paths).into_iter().collect()
    }

    #[test]
    fn only_headers_that_come_before_all_else_in_every_file_are_shared() {
        assert_eq!(
            shared(&["/* Me */\n#include <vector> // a\nusing namespace std;\n#include <map>\n"]),
            ["map", "vector"]
        );
        assert_eq!(shared(&["#include <map>\n#define _GLIBCXX_DEBUG\n#include <vector>\n"]), ["map"]);
        assert_eq!(shared(&["#include \"maze.h\"\n#include <map>\n"]), ["string"]);
        assert_eq!(shared(&["#include <map>\n#include <set>\n", "#include <set>\n"]), ["set"]);
        assert!(shared(&["#include <maze.h>\n#include </etc/passwd>\n"]).is_empty());
    }
}
