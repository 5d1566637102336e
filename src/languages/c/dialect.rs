//! What tells C from C++, which share one toolchain.

use std::sync::LazyLock;

use regex::Regex;

use super::signature::Declared;
use crate::languages::language::{Installation, has_extension};
use crate::runtime::Callee;
use crate::syntax::Grammar;
use crate::text::pattern;
use crate::types::{Compiler, File};

pub const C_EXTENSIONS: [&str; 1] = ["c"];
pub const CPP_EXTENSIONS: [&str; 4] = ["cpp", "cc", "cxx", "c++"];
pub const HEADER_EXTENSIONS: [&str; 5] = ["h", "hpp", "hh", "hxx", "tpp"];

static PACKAGED: LazyLock<Regex> = pattern!(r"^(gcc|g\+\+|clang)(?:\+\+)?(-\d+)?$");

pub struct Dialect {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub grammar: &'static LazyLock<Grammar>,
    /// Generates the `main` that calls a function. None if its types cannot be served.
    pub main: fn(&Declared, &Callee) -> Option<String>,
    /// What that `main` needs, beyond `harness.h`.
    pub call_header: &'static str,
    pub compilers: &'static [&'static str],
    pub install: &'static str,
    pub lenience: &'static [&'static str],
    /// Tried in order, unless the rubric names a standard.
    pub standards: &'static [&'static [&'static str]],
    /// Source that shows this is tried with the second standard first.
    pub needs_second_standard: LazyLock<Regex>,
    pub is_cpp: bool,
    /// The name and text of a program that prints "ready".
    pub greeting: (&'static str, &'static str),
}

impl Dialect {
    /// A compiler that the rubric names by its path is left to the staff.
    pub fn installation(&self, stated: &Compiler) -> Option<Installation> {
        let name = stated.compiler.as_ref().map_or(Some(self.compilers[0]), |name| name.to_str())?;
        let found = PACKAGED.captures(name)?;
        let (command, number) = match (found.get(2), &stated.version) {
            (Some(own), _) => (name.into(), own.as_str().into()),
            (None, Some(version)) => (format!("{name}-{}", version.first(1)), format!("-{}", version.first(1))),
            (None, None) => (name.into(), String::new()),
        };
        Some(Installation {
            command,
            packages: format!("{}{number} libc6-dev make", &found[1]),
            folder: None,
            action: None,
        })
    }
}

pub fn is_header(file: &File) -> bool {
    has_extension(&file.path, &HEADER_EXTENSIONS)
}

pub fn is_compiled(file: &File) -> bool {
    has_extension(&file.path, &C_EXTENSIONS) || has_extension(&file.path, &CPP_EXTENSIONS)
}
