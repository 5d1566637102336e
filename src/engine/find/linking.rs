//! Chooses the files that are compiled with a program, so that another program's errors and names are not its own.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::source::Source;
use crate::languages;
use crate::runtime::Program;
use crate::syntax::{Definition, ImportStyle};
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
    let is_shared = |definition: &&Definition| match source.imports_by() {
        ImportStyle::Classes => definition.is_class && definition.inside.is_none(),
        _ => {
            let before = source.text.get(definition.bytes.start..definition.name_at).unwrap_or_default();
            !definition.is_class
                && definition.inside.is_none()
                && definition.name != "main"
                && words(before).all(|word| word != "static")
        }
    };
    source
        .outline
        .definitions
        .iter()
        .filter(is_shared)
        .map(|definition| (definition.class.as_deref(), &*definition.name))
}

/// The program that begins in `entry`. `others` are the names of the rubric's other programs.
pub fn linked(all: &[Source], entry: &Source, name: &str, others: &[&str]) -> Program {
    linked_for(all, entry, name, others, None)
}

/// The same, where a call is generated for a function in `entry`. `caller` is the text of its driver, if any.
pub fn linked_for(all: &[Source], entry: &Source, name: &str, others: &[&str], caller: Option<&str>) -> Program {
    let style = entry.imports_by();
    let included: HashSet<&str> = all
        .iter()
        .flat_map(|source| &source.outline.imports)
        .filter_map(|import| import.module.rsplit('/').next())
        .collect();
    let is_inlined = |source: &Source| languages::is_header(&source.file.path) || included.contains(source.file.name());
    let own_symbols: HashSet<Symbol> = symbols(entry).collect();
    let can_join = |source: &&Source| {
        let has_rival_main =
            source.outline.start.is_some() && style == ImportStyle::Headers && !entry.is_staff && caller.is_none();
        // Another version of the same function, which may be another part's.
        let is_rival = caller.is_some() && symbols(source).any(|symbol| own_symbols.contains(&symbol));
        let is_linked = style == ImportStyle::Modules || !is_inlined(source) && !has_rival_main && !is_rival;
        entry.language.links(source.language) && !std::ptr::eq(*source, entry) && is_linked
    };
    let is_anothers =
        |source: &Source| others.iter().any(|other| source.folder_naming(other) > source.folder_naming(name));
    let shared_steps = |source: &Source| {
        source.file.folder().split('/').zip(entry.file.folder().split('/')).take_while(|(a, b)| a == b).count()
    };
    let mut rest: Vec<&Source> = all.iter().filter(can_join).collect();
    rest.sort_by_key(|source| {
        (
            !source.is_staff,
            is_anothers(source),
            source.is_aside(),
            Reverse(shared_steps(source)),
            source.file.path.len(),
        )
    });

    // A header declares every program's functions, so a declaration there is no use.
    let mut used: HashSet<&str> = caller.into_iter().flat_map(words).collect();
    for source in all.iter().filter(|source| is_inlined(source) && !is_anothers(source)) {
        let bodies =
            source.outline.definitions.iter().filter_map(|definition| source.text.get(definition.bytes.clone()));
        used.extend(bodies.chain(MACRO.find_iter(source.text).map(|found| found.as_str())).flat_map(words));
        // Where there are no classes to name, a bare name in a header is a function in a table.
        if entry.language.grammar().classes.is_empty() {
            used.extend(uncalled_words(source.text));
        }
    }
    let (mut kept, mut defined) = (Vec::new(), HashSet::new());
    let mut next = Some(entry);
    while let Some(source) = next {
        used.extend(words(source.text));
        defined.extend(symbols(source));
        kept.push(source);
        let is_needed = |symbol: Symbol| !defined.contains(&symbol) && used.contains(symbol.0.unwrap_or(symbol.1));
        // Another program's folder is a last resort, since its names may match by chance.
        let may_join = |source: &Source| style == ImportStyle::Classes || !is_anothers(source);
        let is_used = |other: &Source| match style {
            ImportStyle::Modules => kept.iter().any(|source| source.imports(other)),
            _ => may_join(other) && symbols(other).any(is_needed),
        };
        next = rest.iter().position(|source| is_used(source)).map(|place| rest.remove(place));
    }
    // Only a linker says which name it missed, so that another file can be tried for it.
    let spare = if style == ImportStyle::Headers {
        rest.iter().map(|source| source.file.path.clone()).collect()
    } else {
        Vec::new()
    };
    let sources = kept.iter().map(|source| source.file.path.clone()).collect();
    // If the assignment has one program, its file can have any name, and feedback uses that name.
    let label = if others.is_empty() && !entry.is_staff { entry.file.name() } else { name }.into();
    Program { name: name.into(), label, entry: entry.file.path.clone(), sources, spare, callee: None, suite: None }
}
