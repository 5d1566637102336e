//! A submission of whole programs: all of its source in its own folders, and nothing that was already built.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::form::Form;
use super::found::Found;
use super::program::REPEAT;
use crate::languages;
use crate::rubric::Wanted;
use crate::text::pattern;

static BUILT: LazyLock<Regex> = pattern!(r"(?i)\.(?:o|obj|a|lib|so|dylib|dll|exe|class|jar|gch|pch|pyc)$");
/// ELF, Mach-O, PE, a class file and an archive of objects.
const BUILT_BEGINNINGS: [&[u8]; 5] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90", b"\xca\xfe\xba\xbe", b"!<arch>"];

pub fn is_built_name(name: &str) -> bool {
    BUILT.is_match(name)
}

impl Found {
    pub fn is_built(&self) -> bool {
        self.form == Form::Data && BUILT_BEGINNINGS.iter().any(|beginning| self.bytes.starts_with(beginning))
    }

    /// Whether it can be, or be compiled into, one of the assignment's programs.
    pub fn is_source(&self, wanted: &Wanted) -> bool {
        let is_wanted = languages::of(&self.name).is_some_and(|language| wanted.languages.contains(&language));
        is_wanted && self.form != Form::Data && !languages::is_header(&self.name)
    }
}

/// The files to keep, the latest upload first, and the folders around them all that mean nothing.
pub fn tidied(mut files: Vec<Found>, wanted: &Wanted) -> (Vec<Found>, Vec<String>) {
    restore_names(&mut files);
    files.sort_by_key(|file| (Reverse(file.upload), file.form));
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert((file.folders.clone(), file.name.clone())));

    let holds_work = |file: &&Found| file.form != Form::Data || file.name.eq_ignore_ascii_case("makefile");
    let mut paths = files.iter().filter(holds_work).map(|file| &file.folders);
    let mut root = paths.next().cloned().unwrap_or_default();
    paths.for_each(|path| root.truncate(root.iter().zip(path).take_while(|(a, b)| a == b).count()));
    // A folder's name may be all that says which program it holds, or be the package that its files import.
    let is_telling = |folder: &String| {
        let imports =
            |file: &Found| file.is_python() && String::from_utf8_lossy(&file.bytes).contains(&format!(" {folder}."));
        wanted.programs.len() > 1 && wanted.programs.iter().any(|program| program.eq_ignore_ascii_case(folder))
            || files.iter().any(imports)
    };
    root.truncate(root.iter().rposition(is_telling).unwrap_or(root.len()));
    (files, root)
}

/// A header or a module that was renamed on upload gets back the name that other files use.
fn restore_names(files: &mut [Found]) {
    for index in 0..files.len() {
        let Some((stem, extension)) = files[index].name.rsplit_once('.').filter(|_| files[index].form != Form::Data)
        else {
            continue;
        };
        let stem = REPEAT.replace(&format!("{stem}.py"), "").into_owned();
        let name = format!("{stem}.{extension}");
        let uses = [format!("\"{name}\""), format!("import {stem}"), format!("from {stem} ")];
        let is_used = |file: &Found| uses.iter().any(|words| String::from_utf8_lossy(&file.bytes).contains(words));
        let is_taken = |file: &Found| file.name == name && file.upload >= files[index].upload;
        if !stem.ends_with(".py") && !files.iter().any(is_taken) && files.iter().any(is_used) {
            files[index].name = name;
        }
    }
}
