//! C.

use super::native::Dialect;
use crate::model::Language;

pub static C: Dialect = Dialect {
    language: Language::C,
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
