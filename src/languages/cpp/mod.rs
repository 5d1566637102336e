//! C++, which shares most of its grammar and its toolchain with C.

mod call;

use std::sync::LazyLock;

use anyhow::Result;

use super::at_home::{AtHome, Commands};
use super::c;
use super::c::dialect::{self, Dialect};
use super::c::toolchain::Native;
use super::c::{C, grammar};
use super::c::{ran_out_of_stack, signature, suite};
use super::language::{Framework, Installation, Language, Words};
use crate::runtime::{Outline, Termination};
use crate::runtime::{Runtime, Setup, compiled};
use crate::syntax::Grammar;
use crate::text::pattern;
use crate::types::{Build, Compiler};

const KEYWORDS: &str = "and catch class const_cast constexpr decltype delete dynamic_cast explicit friend mutable \
    namespace new noexcept not nullptr operator or private protected public reinterpret_cast static_cast template this \
    throw try typename using virtual";

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar {
    classes: &["class_specifier", "struct_specifier"],
    has_namespaces: true,
    has_overloads: true,
    // A header is read as C++, but may be C that uses `new` or `operator` as a name.
    reparse: |first| grammar::reparse(&GRAMMAR, first).or_else(|| grammar::reparse(&grammar::GRAMMAR, first)),
    ..grammar::like_c(Grammar::new("C++", tree_sitter_cpp::LANGUAGE, &[grammar::KEYWORDS, KEYWORDS]))
});

static DIALECT: Dialect = Dialect {
    name: "C++",
    extensions: &dialect::CPP_EXTENSIONS,
    grammar: &GRAMMAR,
    main: call::main,
    call_header: include_str!("harness.hpp"),
    compilers: &["g++", "clang++", "c++"],
    install: "g++ or clang (on Debian or Ubuntu: apt install g++)",
    lenience: &[],
    standards: &[&["-std=gnu++17"], &["-std=gnu++2a"]],
    needs_second_standard: pattern!(
        r"<(?:ranges|span|concepts|numbers|compare|format|bit)>|<=>|\branges::|\bviews::|\.(?:contains|starts_with|ends_with)\("
    ),
    is_cpp: true,
    greeting: ("hello.cpp", "#include <cstdio>\nint main() { delete new int; std::puts(\"ready\"); }\n"),
};

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        DIALECT.name
    }

    fn stub(&self, heading: &str) -> &'static str {
        if c::returns_nothing(heading) { "" } else { "return {};" }
    }

    fn empty_program(&self, _name: &str) -> String {
        c::EMPTY_PROGRAM.into()
    }

    fn extensions(&self) -> &'static [&'static str] {
        &dialect::CPP_EXTENSIONS
    }

    fn grammar(&self) -> &'static Grammar {
        &GRAMMAR
    }

    fn prepare_at_home(&self, home: &AtHome, commands: &mut Commands) -> Option<Vec<String>> {
        super::c::at_home::prepare(self, "g++", home, commands)
    }

    fn find_runtime(&self, stated: &Compiler, setup: &Setup) -> Result<Box<dyn Runtime>> {
        compiled::runtime(self.name(), Native::find(&DIALECT, stated, setup)?, setup)
    }

    fn alias(&self) -> Option<&'static str> {
        Some("cpp")
    }

    /// A `.h` file may be C too. It is read as C++, which takes in nearly all of C.
    fn header_extensions(&self) -> &'static [&'static str] {
        &dialect::HEADER_EXTENSIONS
    }

    fn links(&self, other: &dyn Language) -> bool {
        [self.name(), C.name()].contains(&other.name())
    }

    fn outline(&self, path: &str, text: &str) -> Outline {
        signature::outline(self.grammar(), path, text)
    }

    fn framework(&self, text: &str) -> Option<&'static Framework> {
        suite::runner_for(text).map(|runner| &runner.framework)
    }

    fn manages_memory(&self) -> bool {
        true
    }

    fn words(&self) -> Words {
        Words { no_path: "an empty vector", ..Words::BRACES }
    }

    fn ran_out_of_stack(&self, ending: &Termination) -> bool {
        ran_out_of_stack(ending)
    }

    fn settings<'a>(&self, build: &'a Build) -> Option<&'a Compiler> {
        Some(&build.cpp)
    }

    fn installation(&self, stated: &Compiler) -> Option<Installation> {
        DIALECT.installation(stated)
    }

    fn crashes_by_signal(&self) -> bool {
        true
    }
}
