//! C, built with gcc or clang.

pub mod at_home;
mod call;
mod diagnostics;
pub mod dialect;
pub mod grammar;
mod headers;
mod includes;
mod make;
mod precompiled;
mod probes;
mod recipe;
mod sanitizer;
pub mod signature;
mod sources;
pub mod suite;
pub mod toolchain;

use anyhow::Result;

pub use sanitizer::ran_out_of_stack;

use super::at_home::{AtHome, Commands};
use super::language::{Installation, Language, Words};
use crate::runtime::{Outline, Runtime, Setup, Termination, compiled};
use crate::syntax::Grammar;
use crate::text::pattern;
use crate::types::{Build, Compiler};
use dialect::Dialect;
use toolchain::Native;

static DIALECT: Dialect = Dialect {
    name: "C",
    extensions: &dialect::C_EXTENSIONS,
    grammar: &grammar::GRAMMAR,
    main: call::main,
    call_header: "",
    compilers: &["gcc", "clang", "cc"],
    install: "gcc or clang (on Debian or Ubuntu: apt install gcc libc6-dev)",
    // What compilers only warned of until lately, and courses still teach.
    lenience: &[
        "-fcommon",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=return-type",
        "-Wno-return-mismatch",
    ],
    // The compiler's own, which in the newest takes `bool` for itself.
    standards: &[&[], &["-std=gnu17"]],
    needs_second_standard: pattern!(r"\btypedef\b[^;]*\bbool\s*;"),
    is_cpp: false,
    greeting: ("hello.c", "#include <stdio.h>\nint main(void) { puts(\"ready\"); return 0; }\n"),
};

pub struct C;

pub const EMPTY_PROGRAM: &str = "int main(int argc, char **argv) {\n    // Your code goes here.\n    return 0;\n}\n";

/// Whether a function with this heading is `void`, or is a constructor, which has no type before its name.
pub fn returns_nothing(heading: &str) -> bool {
    let before = heading.split('(').next().unwrap_or_default();
    let words: Vec<&str> = before.split_whitespace().filter(|word| *word != "explicit").collect();
    words.len() < 2 || words.contains(&"void") && !before.contains('*')
}

impl Language for C {
    fn name(&self) -> &'static str {
        DIALECT.name
    }

    fn stub(&self, heading: &str) -> &'static str {
        if returns_nothing(heading) { "" } else { "return 0;" }
    }

    fn empty_program(&self, _name: &str) -> String {
        EMPTY_PROGRAM.into()
    }

    fn extensions(&self) -> &'static [&'static str] {
        &dialect::C_EXTENSIONS
    }

    fn grammar(&self) -> &'static Grammar {
        &grammar::GRAMMAR
    }

    fn prepare_at_home(&self, home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
        at_home::prepare(self, "gcc", home, commands)
    }

    fn find_runtime(&self, stated: &Compiler, setup: &Setup) -> Result<Box<dyn Runtime>> {
        compiled::runtime(self.name(), Native::find(&DIALECT, stated, setup)?, setup)
    }

    fn outline(&self, path: &str, text: &str) -> Outline {
        signature::outline(self.grammar(), path, text)
    }

    fn words(&self) -> Words {
        Words { no_path: "0", ..Words::BRACES }
    }

    fn manages_memory(&self) -> bool {
        true
    }

    fn returns_lists(&self) -> bool {
        false
    }

    fn ran_out_of_stack(&self, ending: &Termination) -> bool {
        ran_out_of_stack(ending)
    }

    fn settings<'a>(&self, build: &'a Build) -> Option<&'a Compiler> {
        Some(&build.c)
    }

    fn installation(&self, stated: &Compiler) -> Option<Installation> {
        DIALECT.installation(stated)
    }

    fn crashes_by_signal(&self) -> bool {
        true
    }
}
