//! Readers: from what a run returned or printed to an answer. They are pure.

pub mod alphabet;
pub mod cell_file;
pub mod copy;
pub mod drawing;
pub mod frames;
pub mod marked;
pub mod moves;
pub mod output;
pub mod path;
#[cfg(test)]
mod properties;
pub mod ruling;
pub mod turns;
pub mod value;
pub mod values;
pub mod visits;

/// The way in which a submission usually answers: the first option, unless another fits more of the cases, and more
/// than the one that could be chance.
pub fn usual<T: Clone>(options: &[T], cases: usize, fits: impl Fn(&T) -> usize) -> T {
    let asked = fits(&options[0]);
    let others = options[1..].iter().filter(|_| asked < cases).map(|option| (fits(option), option));
    let best = others.rev().max_by_key(|(count, _)| *count);
    best.filter(|(count, _)| *count > asked && *count >= cases.min(2)).map_or(&options[0], |(_, option)| option).clone()
}

/// What the rubric's pattern finds last in a text: its first group, or else all of it.
pub fn by_pattern<'t>(pattern: &regex::Regex, text: &'t str) -> Option<&'t str> {
    let found = pattern.captures_iter(text).last()?;
    found.get(1).or(found.get(0)).map(|found| found.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_way_must_fit_more_cases_and_more_than_one() {
        let winner = |counts: [usize; 3]| usual(&[0, 1, 2], 9, |option| counts[*option]);
        assert_eq!([[3, 3, 3], [0, 1, 0], [0, 2, 2], [4, 2, 5]].map(winner), [0, 0, 1, 2]);
    }
}
