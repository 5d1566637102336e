//! Two texts compared for a beginner, to whom a diff's signs mean nothing and look like the walls of a maze.

use similar::{ChangeTag, TextDiff};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Expected,
    Yours,
    Both,
}

impl Side {
    pub fn label(self) -> &'static str {
        match self {
            Side::Expected => "expected",
            Side::Yours => "yours",
            Side::Both => "",
        }
    }
}

/// A line, cut around the stretch where it differs from its counterpart, if it has one.
#[derive(Debug, PartialEq)]
pub struct Line<'a> {
    pub side: Side,
    pub before: &'a str,
    pub differing: &'a str,
    pub after: &'a str,
}

/// Where as many lines came as went, each expected line stands right above the student's.
pub fn lines<'a>(expected: &'a str, yours: &'a str) -> Vec<Line<'a>> {
    let [expected, yours]: [Vec<&str>; 2] = [expected, yours].map(|text| text.lines().collect());
    let mut sided: Vec<(Side, &str)> = Vec::new();
    for group in TextDiff::from_slices(&expected, &yours).grouped_ops(1) {
        if !sided.is_empty() {
            sided.push((Side::Both, "…"));
        }
        sided.extend(group.iter().flat_map(|step| step.iter_changes(&expected, &yours)).map(
            |change| match change.tag() {
                ChangeTag::Delete => (Side::Expected, change.value()),
                ChangeTag::Insert => (Side::Yours, change.value()),
                ChangeTag::Equal => (Side::Both, change.value()),
            },
        ));
    }
    let mut lines = Vec::new();
    for block in sided.chunk_by(|one, next| (one.0 == Side::Both) == (next.0 == Side::Both)) {
        let (expected, yours) = block.split_at(block.iter().take_while(|(side, _)| *side == Side::Expected).count());
        if expected.len() == yours.len() {
            let pairs = expected.iter().zip(yours);
            lines.extend(pairs.flat_map(|(one, other)| [against(*one, other.1), against(*other, one.1)]));
        } else {
            lines.extend(block.iter().map(|&(side, before)| Line { side, before, differing: "", after: "" }));
        }
    }
    lines
}

fn against<'a>((side, text): (Side, &'a str), other: &str) -> Line<'a> {
    fn alike(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
    }
    let (before, rest) = text.split_at(alike(text.chars().zip(other.chars())));
    let end = alike(rest.chars().rev().zip(other[before.len()..].chars().rev()));
    let (differing, after) = rest.split_at(rest.len() - end);
    Line { side, before, differing, after }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &str, yours: &str) -> Vec<String> {
        let show = |line: &Line| format!("{}:{}[{}]{}", line.side.label(), line.before, line.differing, line.after);
        lines(expected, yours).iter().map(show).collect()
    }

    #[test]
    fn changed_lines_are_paired_and_their_difference_is_found() {
        assert_eq!(
            shown("same\né: (1, 2)\n-- +", "same\né: (1,2)\n--é+"),
            [":same[]", "expected:é: (1,[ ]2)", "yours:é: (1,[]2)", "expected:--[ ]+", "yours:--[é]+"]
        );
    }

    #[test]
    fn lines_without_a_counterpart_and_gaps_stand_alone() {
        assert_eq!(shown("gone\na\nb\nc", "a\nb\nc\nnew"), ["expected:gone[]", ":a[]", ":…[]", ":c[]", "yours:new[]"]);
    }
}
