//! Small pieces of reading and wording that several stages share.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($text:expr) => {
        std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is fixed and valid"))
    };
}
pub(crate) use pattern;

pub mod log;
pub mod names;
#[cfg(test)]
pub mod noise;
pub mod plain;
pub mod stems;
pub mod times;

pub use names::{listing, listing_of, who};
pub use plain::plain;

/// The text with `\n` for each line end, whether that was Windows' or an old Mac's.
pub fn unix_lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text on one line, with one space between its words.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Such as "1 test" or "3 tests".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The one item, such as the one word that fits. None if there are several.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
