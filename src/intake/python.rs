//! Python source and notebooks as UTF-8 text with `\n` line ends.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};
use regex::Regex;
use serde::Deserialize;

use crate::files;
use crate::model::Prose;
use crate::text::pattern;

const MOST_PROSE_BYTES: usize = 64 << 10;

/// PEP 263: a comment on one of the first two lines.
static CODING: LazyLock<Regex> = pattern!(r"\A(?:[ \t]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-_.a-zA-Z0-9]+)");
static MAGIC: LazyLock<Regex> = pattern!(r"(?m)^([ \t]*)((?:%%?|!)[A-Za-z])");

pub fn source(bytes: &[u8]) -> String {
    let mut text = unix_lines(files::decode(bytes));
    let label = |text: &str| Some(CODING.captures(text)?.get(1)?.range());
    let Some(declared) = label(&text).map(|range| text[range].replace('_', "-")) else { return text };
    let spellings = [declared.clone(), declared.replace('-', ""), declared.replace("cp", "windows-")];
    match spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())) {
        Some(encoding) if encoding == UTF_8 => return text,
        Some(encoding) if encoding.is_ascii_compatible() => text = unix_lines(encoding.decode(bytes).0.into_owned()),
        _ => {}
    }
    // Python would otherwise decode the UTF-8 by the old name.
    if let Some(range) = label(&text) {
        text.replace_range(range, "utf-8");
    }
    text
}

pub fn unix_lines(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

/// The code cells, in order, with IPython's own commands turned into comments, and the Markdown between them.
pub fn notebook(bytes: &[u8]) -> Result<(String, Vec<Prose>)> {
    let notebook: Notebook = serde_json::from_str(&files::decode(bytes)).context("it is not a readable notebook")?;
    let is_python = |cell: &str| {
        !cell.starts_with("%%") || ["%%time", "%%capture", "%%writefile"].iter().any(|magic| cell.starts_with(magic))
    };
    let (mut code, mut lines, mut prose, mut room) = (String::new(), 0, Vec::new(), MOST_PROSE_BYTES);
    for Cell { cell_type, source } in notebook.cells {
        let text = match source {
            Lines::Joined(text) => unix_lines(text),
            Lines::Apart(lines) => unix_lines(lines.concat()),
        };
        if cell_type == "code" && is_python(&text) {
            lines += text.matches('\n').count() + 2;
            code += &format!("{}\n\n", MAGIC.replace_all(&text, "${1}pass  # $2"));
        } else if cell_type == "markdown" && room > 0 && !text.trim().is_empty() {
            let mut markdown = text[..text.floor_char_boundary(room)].to_string();
            room = room.saturating_sub(text.len());
            if room == 0 {
                markdown += "\n\n… the rest of the Markdown is too long to show";
            }
            prose.push(Prose { after_line: lines, markdown });
        }
    }
    Ok((code, prose))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declared_encoding_is_used_and_then_renamed() {
        let text = source(b"#!/usr/bin/python\r\n# -*- coding: latin-1 -*-\r\nwall = '\xe9'\r\n");
        assert_eq!(text, "#!/usr/bin/python\n# -*- coding: utf-8 -*-\nwall = 'é'\n");
    }

    #[test]
    fn a_declaration_below_code_is_only_a_comment() {
        let text = "wall = 'é'\n# coding: latin-1\n";
        assert_eq!(source(text.as_bytes()), text);
    }

    #[test]
    fn a_notebook_keeps_its_python_apart_from_its_markdown() {
        let json = r#"{"cells": [
            {"cell_type": "markdown", "source": ["Notes"]},
            {"cell_type": "code", "source": ["!pip install x\n", "a = (1\n", "     % 2)"], "outputs": []},
            {"cell_type": "markdown", "source": "More"},
            {"cell_type": "code", "source": "%%bash\nls"}]}"#;
        let (code, prose) = notebook(json.as_bytes()).unwrap();
        assert_eq!(code, "pass  # !pip install x\na = (1\n     % 2)\n\n");
        let prose: Vec<_> = prose.iter().map(|it| (it.after_line, &*it.markdown)).collect();
        assert_eq!(prose, [(0, "Notes"), (4, "More")]);
    }
}
