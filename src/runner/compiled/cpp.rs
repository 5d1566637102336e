//! C++.

use super::native::Dialect;
use crate::model::Language;

pub static CPP: Dialect = Dialect {
    language: Language::Cpp,
    compilers: &["g++", "clang++", "c++"],
    install: "g++ or clang (on Debian or Ubuntu: apt install g++)",
    lenience: &[],
    standards: &[&["-std=gnu++17"], &["-std=gnu++2a"]],
    greeting: ("hello.cpp", "#include <cstdio>\nint main() { delete new int; std::puts(\"ready\"); }\n"),
};
