//! C, built with gcc or clang.

mod diagnostics;
pub mod grammar;
mod sanitizer;
pub mod toolchain;

use anyhow::Result;

use super::language::{Installation, Language};
use crate::runtime::{Runtime, Setup, compiled};
use crate::syntax::Grammar;
use crate::types::{Build, Compiler};
use toolchain::{Dialect, Native};

static DIALECT: Dialect = Dialect {
    name: "C",
    compilers: &["gcc", "clang", "cc"],
    install: "gcc or clang (on Debian or Ubuntu: apt install gcc libc6-dev)",
    // What compilers only warned of until lately, and courses still teach.
    lenience: &[
        "-fcommon",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
    ],
    // The compiler's own, which in the newest takes `bool` for itself.
    standards: &[&[], &["-std=gnu17"]],
    greeting: ("hello.c", "#include <stdio.h>\nint main(void) { puts(\"ready\"); return 0; }\n"),
};

pub struct C;

impl Language for C {
    fn name(&self) -> &'static str {
        DIALECT.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        &toolchain::C_EXTENSIONS
    }

    fn grammar(&self) -> &'static Grammar {
        &grammar::GRAMMAR
    }

    fn find_runtime(&self, stated: &Compiler, setup: &Setup) -> Result<Box<dyn Runtime>> {
        compiled::runtime(self.name(), Native::find(&DIALECT, stated, setup)?, setup)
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
