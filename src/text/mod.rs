//! Small pieces of reading and wording that several stages share.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($text:expr) => {
        std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is fixed and valid"))
    };
}
pub(crate) use pattern;

pub mod log;
mod names;
pub mod plain;
pub mod stems;
pub mod times;

pub use names::{listing, listing_of, who};
pub use plain::plain;
