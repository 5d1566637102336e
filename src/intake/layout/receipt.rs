//! Blackboard's receipt for one attempt. Its labels are translated, so it is read by its shape:
//!
//! ```text
//! Name: First Last (username)
//! Assignment: ...
//!
//! Submission Field:
//! <what was typed>
//!
//! Comments:
//! ...
//!
//! Files:
//! <tab>Original filename: maze.py
//! <tab>Filename: <its name in the download>
//! ```

use std::sync::LazyLock;

use regex::Regex;

use super::Node;
use crate::files;
use crate::intake::limits;
use crate::text::pattern;
use crate::text::unix_lines;

static SIGNATURE: LazyLock<Regex> = pattern!(r"\A[^:\n]*:(.*)\(([^()\n]+)\) *(?:\n|\z)");
/// From the first heading to the last but one.
static TYPED: LazyLock<Regex> = pattern!(r"(?s)\n *\n[\pL ]+: *\n(.*)\n *\n[\pL ]+: *\n.*\n *\n[\pL ]+: *\n");
static LISTED_FILE: LazyLock<Regex> = pattern!(r"(?m)^\t[^:\n]+: (.+)\n\t[^:\n]+: (.+)$");

pub struct Receipt {
    pub name: String,
    pub username: String,
    /// The text box, as HTML.
    pub typed: Option<String>,
    pub files: Vec<ListedFile>,
}

pub struct ListedFile {
    pub original_name: String,
    pub stored_name: String,
}

impl Receipt {
    pub fn read(node: &Node) -> Option<Receipt> {
        let text = unix_lines(&files::decode(&node.read(limits::SOURCE_FILE_BYTES).ok()?));
        let [name, username] = SIGNATURE.captures(&text)?.extract().1;
        let sections = TYPED.captures(&text);
        // Only Blackboard writes below the last heading. Above it, a student could type another's file name.
        let last_section = sections.as_ref().map_or("", |found| &text[found.get_match().end()..]);
        let files = LISTED_FILE
            .captures_iter(last_section)
            .map(|found| ListedFile { original_name: found[1].trim().into(), stored_name: found[2].trim().into() })
            .collect();
        let typed = sections.map(|found| found[1].into());
        Some(Receipt { name: name.into(), username: username.into(), typed, files })
    }
}
