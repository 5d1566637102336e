//! Characters that an editor, a web page or an old encoding leaves in source code, and that a compiler would refuse.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text::pattern;

/// Literals and comments match too, so that what is in them is passed over.
static STRAY: LazyLock<Regex> = pattern!(
    r#"//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'|(?<space>[\u{a0}\u{2000}-\u{200b}\u{202f}\u{3000}\u{feff}\x1a])|(?<lost>\u{fffd})"#
);

/// Unusual spaces and Ctrl-Z become spaces. A letter that could not be decoded becomes one that a name may hold.
pub fn plain_code(text: &str) -> String {
    let mend = |found: &Captures| match (found.name("space"), found.name("lost")) {
        (Some(_), _) => " ".into(),
        // A no-break space in an old encoding is lost in the same way, and no name is that letter alone.
        (_, Some(lost)) if !is_in_a_name(text, lost.range()) => " ".into(),
        (_, Some(_)) => "_".into(),
        _ => found[0].to_string(),
    };
    STRAY.replace_all(text, mend).into_owned()
}

fn is_in_a_name(text: &str, letter: std::ops::Range<usize>) -> bool {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_lost = |next: char| next == char::REPLACEMENT_CHARACTER;
    let (before, after) = (&text[..letter.start], &text[letter.end..]);
    let follows_letter = before.chars().rev().take(4).find(|letter| !is_lost(*letter)).is_some_and(is_letter);
    follows_letter || after.starts_with(is_letter) && !before.ends_with(is_lost)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_characters_are_mended_outside_literals_alone() {
        assert_eq!(plain_code("int\u{a0}a;\x1a"), "int a; ");
        assert_eq!(plain_code("\u{fffd}\u{fffd}gr\u{fffd}\u{fffd}e = \u{fffd}bel;"), "  gr__e = _bel;");
        let kept = "puts(\"a\u{a0}b\"); c = '\u{fffd}'; // \u{fffd}";
        assert_eq!(plain_code(kept), kept);
    }
}
