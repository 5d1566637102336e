//! Chooses the files that are compiled with a program, so that another program's errors and names are not its own.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::source::Source;
use crate::model::Language;
use crate::runner::Program;
use crate::syntax::Definition;
use crate::text::pattern;

/// Comments and literals match too, so that the words in them are passed over.
static WORD: LazyLock<Regex> = pattern!(r#"//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|(\w+)(\s*\()?"#);
static MACRO: LazyLock<Regex> = pattern!(r"(?m)^[ \t]*#[ \t]*define(?:.*\\\n)*.*");

/// A name that other files can use, with its class.
type Symbol<'a> = (Option<&'a str>, &'a str);

fn words(text: &str) -> impl Iterator<Item = &str> {
    WORD.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str()))
}

/// Those with no bracket after them, as in a table of functions.
fn uncalled_words(text: &str) -> impl Iterator<Item = &str> {
    WORD.captures_iter(text).filter(|found| found.get(2).is_none()).filter_map(|found| Some(found.get(1)?.as_str()))
}

fn symbols<'a>(source: &'a Source) -> impl Iterator<Item = Symbol<'a>> {
    let is_shared = |it: &&Definition| match source.language {
        Language::Java => it.is_class && it.inside.is_none(),
        _ => {
            let before = source.text.get(it.bytes.start..it.name_at).unwrap_or_default();
            !it.is_class && it.inside.is_none() && it.name != "main" && words(before).all(|word| word != "static")
        }
    };
    source.outline.definitions.iter().filter(is_shared).map(|it| (it.class.as_deref(), &*it.name))
}

/// The program that begins in `entry`. `others` are the names of the rubric's other programs.
pub fn linked(all: &[Source], entry: &Source, name: &str, others: &[&str]) -> Program {
    let included: HashSet<&str> =
        all.iter().flat_map(|it| &it.outline.imports).filter_map(|it| it.module.rsplit('/').next()).collect();
    let is_inlined = |source: &Source| Language::is_header(&source.file.path) || included.contains(source.file.name());
    let can_join = |source: &&Source| {
        if entry.language == Language::Python {
            return source.language == Language::Python && !std::ptr::eq(*source, entry);
        }
        let speaks =
            source.language == entry.language || (source.language, entry.language) == (Language::C, Language::Cpp);
        let has_rival_main = source.outline.start.is_some() && entry.language != Language::Java && !entry.is_staff;
        speaks && !std::ptr::eq(*source, entry) && !is_inlined(source) && !has_rival_main
    };
    let is_anothers = |source: &Source| others.iter().any(|it| source.folder_naming(it) > source.folder_naming(name));
    let shared_steps = |source: &Source| {
        source.file.folder().split('/').zip(entry.file.folder().split('/')).take_while(|(a, b)| a == b).count()
    };
    let mut rest: Vec<&Source> = all.iter().filter(can_join).collect();
    rest.sort_by_key(|it| {
        (!it.is_staff, is_anothers(it), it.is_aside(), Reverse(shared_steps(it)), it.file.path.len())
    });

    // A header declares every program's functions, so a declaration there is no use.
    let mut used: HashSet<&str> = HashSet::new();
    for source in all.iter().filter(|it| is_inlined(it) && !is_anothers(it)) {
        let bodies = source.outline.definitions.iter().filter_map(|it| source.text.get(it.bytes.clone()));
        used.extend(bodies.chain(MACRO.find_iter(source.text).map(|found| found.as_str())).flat_map(words));
        used.extend(uncalled_words(source.text).filter(|_| entry.language == Language::C));
    }
    let (mut kept, mut defined) = (Vec::new(), HashSet::new());
    let mut next = Some(entry);
    while let Some(source) = next {
        used.extend(words(source.text));
        defined.extend(symbols(source));
        kept.push(source);
        let is_needed = |symbol: Symbol| !defined.contains(&symbol) && used.contains(symbol.0.unwrap_or(symbol.1));
        // Another program's folder is a last resort, since its names may match by chance.
        let may_join = |source: &Source| entry.language == Language::Java || !is_anothers(source);
        let is_used = |other: &Source| match entry.language {
            Language::Python => kept.iter().any(|it| it.imports(other)),
            _ => may_join(other) && symbols(other).any(is_needed),
        };
        next = rest.iter().position(|it| is_used(it)).map(|place| rest.remove(place));
    }
    let spare = rest
        .iter()
        .filter(|_| [Language::C, Language::Cpp].contains(&entry.language))
        .map(|it| it.file.path.clone())
        .collect();
    let sources = kept.iter().map(|it| it.file.path.clone()).collect();
    // An only program need not have the rubric's name, so the student may not know it by that.
    let label = if others.is_empty() && !entry.is_staff { entry.file.name() } else { name }.into();
    Program { name: name.into(), label, language: entry.language, entry: entry.file.path.clone(), sources, spare }
}
