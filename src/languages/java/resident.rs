//! Tells which programs may have several runs in one virtual machine.
//!
//! A run's own classes are loaded afresh, but the library's are not. So nothing passes from one run to the next only if
//! the program uses no part of the library that can keep something.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::pattern;
use crate::types::File;

static LIBRARY_CLASS: LazyLock<Regex> = pattern!(r"(?-u)(?:javax?|jdk|sun|org/w3c|org/xml)/[\w/$]+");
static FORGETFUL: LazyLock<Regex> = pattern!(
    r"(?-u)^java/(?:(?:lang(?:/runtime)?|util(?:/function|/stream|/regex)?|io|nio/(?:file(?:/attribute)?|charset)|math|text|time)/[\w$]+|util/logging/(?:Logger|Level)|lang/invoke/(?:\w+Metafactory|StringConcatFactory|MethodHandles(?:\$Lookup)?|MethodHandle|MethodType|CallSite|TypeDescriptor))$"
);
/// The exceptions within those packages, and the ways round this check.
static REMEMBERS: LazyLock<Regex> = pattern!(
    r"(?-u)java/lang/(?:Thread|Runtime\b|Process|Security|Module)|java/(?:util/(?:Timer|ResourceBundle|ServiceLoader)|io/(?:FileDescriptor|Console)|nio/file/FileSystems)|(?:set|clear)Propert|getProperties|setDefault|[pP]arallel|deleteOnExit|ClassLoader|forName|find(?:Static|Virtual|Class|Constructor)|finalize"
);

pub fn keeps_nothing(built: &[File]) -> bool {
    let is_forgetful = |class: &File| {
        // A class file names all that it uses in plain text.
        let text = String::from_utf8_lossy(&class.bytes);
        LIBRARY_CLASS.find_iter(&text).all(|name| FORGETFUL.is_match(name.as_str())) && !REMEMBERS.is_match(&text)
    };
    built.iter().filter(|file| file.path.ends_with(".class")).all(is_forgetful)
}
