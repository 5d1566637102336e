//! Puts our feedback in Moodle's comment box, beside whatever a teacher wrote there.
//!
//! The worksheet gives a comment back without its markup, so only the words can tell ours from a teacher's. Ours end
//! with a checksum of themselves, and text is replaced only if its checksum still fits.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::text::{self, pattern};
use crate::types::digest;

/// How the feedback on finished work begins.
const OPENING: &str = "Mark:";
static CLOSING: LazyLock<Regex> = pattern!(r"\(End\s+of\s+automatic\s+feedback\s+([0-9a-f]{8})\)");

pub struct Comment {
    pub html: String,
    pub has_teachers_words: bool,
}

/// The comment that is `existing` in the worksheet, with `feedback` in place of any that we wrote earlier.
pub fn with_feedback(existing: &str, feedback: &str) -> Comment {
    let mut teachers = Vec::new();
    let mut rest = existing;
    while let Some(ours) = find_ours(rest) {
        teachers.push(&rest[..ours.start]);
        rest = &rest[ours.end..];
    }
    teachers.push(rest);

    let feedback = text::plain(feedback.trim());
    let signed = format!("{feedback}\n\n(End of automatic feedback {})", checksum(&feedback));
    let mut paragraphs: Vec<String> = teachers.iter().map(|words| paragraph(words)).collect();
    paragraphs.insert(1, paragraph(&signed));
    Comment { html: paragraphs.concat(), has_teachers_words: teachers.iter().any(|words| !words.trim().is_empty()) }
}

pub fn unchanged(existing: &str) -> Comment {
    Comment { html: paragraph(existing), has_teachers_words: !existing.is_empty() }
}

/// The first stretch of `comment` that we wrote and that nobody has edited.
fn find_ours(comment: &str) -> Option<Range<usize>> {
    for closing in CLOSING.captures_iter(comment) {
        let line = closing.get_match();
        let before = &comment[..line.start()];
        for (start, _) in before.rmatch_indices(OPENING) {
            if checksum(&before[start..]) == closing[1] {
                return Some(start..line.end());
            }
        }
    }
    None
}

/// Moodle changes the spaces and line ends, and reading the worksheet composes the accents, so neither counts.
fn checksum(text: &str) -> String {
    let letters: String = text.chars().filter(|letter| !letter.is_whitespace()).nfc().collect();
    format!("{:.8}", digest([letters.as_bytes()]))
}

fn paragraph(text: &str) -> String {
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\\", "&#92;"), ("\n", "<br>")];
    let html = escapes.iter().fold(text.trim().to_string(), |text, (from, to)| text.replace(from, to));
    if html.is_empty() { html } else { format!("<p>{html}</p>") }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "Mark: 50 / 100\nComment: Mark: 1 / 2 for cafe\u{301}\n";
    const NEW: &str = "Mark: 90 / 100\n";

    /// Our earlier feedback, as the next worksheet shows it.
    fn old_in_worksheet() -> String {
        with_feedback("", OLD).html.replace("</p>", "   ").replace("<p>", "").replace("<br>", "").nfc().collect()
    }

    #[test]
    fn a_teachers_words_stay_before_and_after_ours() {
        let existing = format!("Style Mark: 7 / 10. Rename x.   {}Mark: 3 / 5 for the demo", old_in_worksheet());
        let ours = with_feedback("", NEW).html;
        assert_eq!(
            with_feedback(&existing, NEW).html,
            format!("<p>Style Mark: 7 / 10. Rename x.</p>{ours}<p>Mark: 3 / 5 for the demo</p>")
        );
    }

    #[test]
    fn our_own_words_are_replaced_however_often_they_stand() {
        let comment = with_feedback(&old_in_worksheet().repeat(2), NEW);
        assert_eq!(comment.html, with_feedback("", NEW).html);
        assert!(!comment.has_teachers_words);
    }

    #[test]
    fn feedback_that_a_teacher_edited_is_kept_whole() {
        let edited = old_in_worksheet().replace("Comment:", "(See me!) Comment:");
        let ours = with_feedback("", NEW).html;
        assert_eq!(with_feedback(&edited, NEW).html, format!("<p>{}</p>{ours}", edited.trim()));
    }
}
