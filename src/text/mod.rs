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
