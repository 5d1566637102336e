//! Chooses which of the files that are not Python go into the run's folder.

use super::limits;
use super::tree::Node;

/// In bytes, on every common file system.
const LONGEST_NAME: usize = 255;

/// A file that has been seen and not yet read.
pub struct Candidate {
    pub node: Node,
    pub origin: String,
    pub folders: Vec<String>,
    pub upload: u64,
    pub size: u64,
}

pub struct Verdict {
    pub file: Candidate,
    /// Whether its name appears in the student's code.
    pub is_named: bool,
    pub fits: bool,
}

/// What is left of the limits for one kind of file.
struct Room {
    bytes: u64,
    files: usize,
}

impl Room {
    fn take(&mut self, bytes: u64) -> bool {
        let fits = bytes <= self.bytes && self.files > 0;
        if fits {
            self.bytes -= bytes;
            self.files -= 1;
        }
        fits
    }
}

/// Smallest first, so that one video never crowds out the mazes. Files that the code names have room of their own.
pub fn choose(mut files: Vec<Candidate>, code: &[&str]) -> Vec<Verdict> {
    if files.is_empty() {
        return Vec::new();
    }
    // No code names the Makefile, and many small generated files must not crowd it out.
    files.sort_by_key(|file| (!file.node.name.eq_ignore_ascii_case("makefile"), file.size));
    let strings = Strings::of(code.iter().copied());
    let mut for_named = Room { bytes: limits::NAMED_DATA_BYTES, files: limits::KEPT_FILES };
    let mut for_others = Room { bytes: limits::OTHER_DATA_BYTES, files: limits::KEPT_FILES };
    let judge = |file: Candidate| {
        let is_named = strings.name(&file.node.name);
        let room = if is_named { &mut for_named } else { &mut for_others };
        Verdict { fits: room.take(file.size), file, is_named }
    };
    files.into_iter().map(judge).collect()
}

/// The text before each quotation mark in some code. A repository has hundreds of files to look up in it.
pub struct Strings<'a>(Vec<&'a str>);

impl<'a> Strings<'a> {
    pub fn of(code: impl IntoIterator<Item = &'a str>) -> Strings<'a> {
        let quoted = |text: &'a str| text.match_indices(['"', '\'']).map(|(at, _)| &text[..at]);
        let mut before: Vec<&str> = code.into_iter().flat_map(quoted).collect();
        before.sort_unstable_by(|a, b| backwards(a).cmp(backwards(b)));
        Strings(before)
    }

    /// As the end of a string, so that a comment about `report.pdf` does not count.
    pub fn name(&self, file: &str) -> bool {
        let first = self.0.partition_point(|text| backwards(text).lt(backwards(file)));
        self.0.get(first).is_some_and(|text| text.ends_with(file))
    }
}

/// No further than a file's name can reach, so that code which repeats itself is no slower to sort.
fn backwards(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().rev().take(LONGEST_NAME)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_only_at_the_end_of_a_string() {
        let strings = Strings::of(["open('mazes/a.txt')  # b.txt", "x = \"bob's é.txt\", 'c.txt.bak'"]);
        assert_eq!(
            ["a.txt", "bob's é.txt", "b.txt", "c.txt", "z"].map(|name| strings.name(name)),
            [true, true, false, false, false]
        );
    }
}
