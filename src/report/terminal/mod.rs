//! Styled text for a terminal. The colours only ever repeat what the words and symbols say.

mod case;
mod class;
mod feedback;
mod picture;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

pub use case::case;
pub use class::class;
pub use feedback::feedback;
pub use picture::picture;

use super::plain::{clip, plain};
use super::words::{glue_squares, percent};
use crate::types::Points;

const WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const PARTLY: Style = AnsiColor::Yellow.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const GUIDE: Style = AnsiColor::Cyan.on_default();

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

fn style_of(score: Points, max: Points) -> Style {
    match percent(score, max) {
        _ if score >= max => GOOD,
        50.0.. => PARTLY,
        _ => BAD,
    }
}

/// A wrapped paragraph of anyone's text, hanging from `lead`, which may be styled.
fn hang(lead: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(lead));
    let options = Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(&glue_squares(&plain(&clip(text.trim_end(), 1000))), options).replace('\u{a0}', " ") + "\n"
}

/// Pads by columns on the screen, which `format!` does not count.
fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}
