//! Reads a Jupyter notebook: its code cells as one program, the files that its cells write, and its Markdown.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;
use serde::Deserialize;

use super::outline::Outline;
use crate::files;
use crate::text::pattern;
use crate::text::unix_lines;
use crate::types::Prose;

const MOST_PROSE_BYTES: usize = 64 << 10;

static MAGIC: LazyLock<Regex> = pattern!(r"(?m)^([ \t]*)((?:%%?|!)[A-Za-z])");
/// The first line of a cell that is saved as a file, and is not run.
static WRITE_FILE: LazyLock<Regex> =
    pattern!(r#"\A\s*%%(?:write)?file +(?<append>(?:-a|--append) +)?["']?(?<path>[^"'\n]+?)["']? *(?:\n|\z)"#);

#[derive(Default)]
pub struct Notebook {
    /// The code cells in order, with IPython's own commands turned into comments.
    pub code: String,
    pub prose: Vec<Prose>,
    /// The text of each file that a cell writes and the code can use, by its path.
    pub written: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Stored {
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

impl Notebook {
    pub fn read(bytes: &[u8]) -> Result<Notebook> {
        let stored: Stored = serde_json::from_str(&files::decode(bytes)).context("it is not a readable notebook")?;
        let mut notebook = Notebook::default();
        let (mut lines, mut room) = (0, MOST_PROSE_BYTES);
        for Cell { cell_type, source } in stored.cells {
            let text = match source {
                Lines::Joined(text) => unix_lines(&text),
                Lines::Apart(lines) => unix_lines(&lines.concat()),
            };
            if cell_type == "code" {
                notebook.note_written_file(&text);
                if is_python(&text) {
                    lines += text.matches('\n').count() + 2;
                    notebook.code += &format!("{}\n\n", MAGIC.replace_all(&text, "${1}pass  # $2"));
                }
            } else if room > 0 && !text.trim().is_empty() {
                let mut markdown = text[..text.floor_char_boundary(room)].to_string();
                room = room.saturating_sub(text.len());
                if room == 0 {
                    markdown += "\n\n… the rest of the Markdown is too long to show";
                }
                notebook.prose.push(Prose { after_line: lines, markdown });
            }
        }
        notebook.forget_unimported_modules();
        Ok(notebook)
    }

    fn note_written_file(&mut self, cell: &str) {
        let Some(command) = WRITE_FILE.captures(cell) else { return };
        let text = self.written.entry(command["path"].into()).or_default();
        if command.name("append").is_none() {
            text.clear();
        }
        *text += &cell[command[0].len()..];
        // IPython ends every cell with a newline.
        if !text.ends_with('\n') {
            text.push('\n');
        }
    }

    /// Python that a cell writes is part of `code` already, so it is needed as a file only to be imported.
    fn forget_unimported_modules(&mut self) {
        self.written.retain(|path, _| {
            let Some(module) = path.strip_suffix(".py") else { return true };
            let imports = Outline::of(&self.code, &[]).imports;
            module.split('/').any(|step| imports.contains(step))
        });
    }
}

fn is_python(cell: &str) -> bool {
    match WRITE_FILE.captures(cell) {
        Some(command) => command["path"].ends_with(".py"),
        None => !cell.starts_with("%%") || cell.starts_with("%%time") || cell.starts_with("%%capture"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notebook_keeps_its_python_apart_from_its_markdown() {
        let json = r#"{"cells": [
            {"cell_type": "markdown", "source": ["Notes"]},
            {"cell_type": "code", "source": ["!pip install x\n", "a = (1\n", "     % 2)"], "outputs": []},
            {"cell_type": "markdown", "source": "More"},
            {"cell_type": "code", "source": "%%bash\nls"}]}"#;
        let Notebook { code, prose, .. } = Notebook::read(json.as_bytes()).unwrap();
        assert_eq!(code, "pass  # !pip install x\na = (1\n     % 2)\n\n");
        let prose: Vec<_> = prose.iter().map(|cell| (cell.after_line, &*cell.markdown)).collect();
        assert_eq!(prose, [(0, "Notes"), (4, "More")]);
    }

    #[test]
    fn a_cell_replaces_a_file_or_adds_to_it() {
        let json = r#"{"cells": [
            {"cell_type": "code", "source": "%%writefile a maze.txt\nold"},
            {"cell_type": "code", "source": "%%file 'a maze.txt'\nS.."},
            {"cell_type": "code", "source": "%%writefile -a \"a maze.txt\"\n..E"}]}"#;
        let Notebook { code, written, .. } = Notebook::read(json.as_bytes()).unwrap();
        assert_eq!(code, "");
        assert_eq!(written, [("a maze.txt".into(), "S..\n..E\n".into())].into());
    }
}
