//! Finds code in a notebook's Markdown. One key turns a cell from code into Markdown, and its functions go on
//! working until the notebook is restarted, so the student may never notice.

use std::collections::BTreeSet;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::found::Found;
use super::outline::{Outline, filled_functions};
use crate::rubric::Wanted;
use crate::text::listing;

/// Makes code of each Markdown cell with a function that the work needs and has nowhere else. Gives the flags.
pub fn restore_code(files: &mut [Found], wanted: &Wanted) -> Vec<String> {
    if !files.iter().flat_map(|file| &file.prose).any(|cell| cell.markdown.contains("def ")) {
        return Vec::new();
    }
    let (mut defined, mut filled) = (BTreeSet::new(), BTreeSet::new());
    for file in files.iter().filter(|file| file.is_python()) {
        defined.extend(filled_functions(&file.text()));
        filled.extend(Outline::of(&file.text(), &wanted.functions).defines);
    }
    let mut flags = Vec::new();
    for file in files {
        let mut restored = Vec::new();
        let mut place = 0;
        while let Some(cell) = file.prose.get(place) {
            let code = code_in(&cell.markdown);
            let mut names = filled_functions(&code);
            names.retain(|name| !defined.contains(name));
            let fills = Outline::of(&code, &wanted.functions).defines;
            let is_called = names.iter().any(|name| file.text().contains(&format!("{name}(")));
            let is_only_code = wanted.functions.is_empty() && defined.is_empty();
            if names.is_empty() || !(is_called || is_only_code || !fills.is_subset(&filled)) {
                place += 1;
                continue;
            }
            turn_into_code(file, place, &code);
            filled.extend(fills);
            defined.extend(names.clone());
            restored.extend(names);
            // This code may call a function in a cell that was passed over.
            place = 0;
        }
        if !restored.is_empty() {
            let (origin, names) = (&file.origin, listing(&restored));
            flags.push(format!("Only a Markdown cell of {origin} defines {names}. That cell was marked as code."));
        }
    }
    flags
}

/// The cell's fenced blocks, or else all of it.
fn code_in(markdown: &str) -> String {
    let mut code = String::new();
    let mut is_fenced = false;
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => is_fenced = true,
            Event::End(TagEnd::CodeBlock) => is_fenced = false,
            Event::Text(text) if is_fenced => code += &text,
            _ => {}
        }
    }
    if code.is_empty() { markdown.into() } else { code }
}

/// Puts `code` where the Markdown cell at `place` stood.
fn turn_into_code(file: &mut Found, place: usize, code: &str) {
    let cell = file.prose.remove(place);
    let code = format!("{code}\n\n");
    let offset: usize = file.text().split_inclusive('\n').take(cell.after_line).map(str::len).sum();
    file.bytes.splice(offset..offset, code.bytes());
    for later in &mut file.prose[place..] {
        later.after_line += code.matches('\n').count();
    }
}
