//! Python source as UTF-8 text with `\n` line ends.

use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8};
use regex::Regex;

use crate::files;
use crate::text::{pattern, unix_lines};

/// PEP 263: a comment on one of the first two lines.
static CODING: LazyLock<Regex> = pattern!(r"\A(?:[ \t]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-_.a-zA-Z0-9]+)");

pub fn source(bytes: &[u8]) -> String {
    let mut text = unix_lines(&files::decode(bytes));
    let label = |text: &str| Some(CODING.captures(text)?.get(1)?.range());
    let Some(declared) = label(&text).map(|range| text[range].replace('_', "-")) else { return text };
    let spellings = [declared.clone(), declared.replace('-', ""), declared.replace("cp", "windows-")];
    match spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())) {
        Some(encoding) if encoding == UTF_8 => return text,
        Some(encoding) if encoding.is_ascii_compatible() => text = unix_lines(&encoding.decode(bytes).0),
        _ => {}
    }
    // Python would otherwise decode the UTF-8 by the old name.
    if let Some(range) = label(&text) {
        text.replace_range(range, "utf-8");
    }
    text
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
}
