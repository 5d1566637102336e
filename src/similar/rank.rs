//! Scores pairs of submissions by the runs that they share, each weighed by how rare it is in the class.

use std::cmp::Reverse;
use std::collections::HashMap;

/// The weight of a run that at most two submissions hold. Weights are whole so that sums are exact in any order.
const FULL_WEIGHT: u64 = 1 << 16;
/// About ten lines. A submission with less than this is found whole inside many others, by chance.
const LEAST_EVIDENCE: u64 = 100 * FULL_WEIGHT;
/// With less than this, two submissions can be alike by chance: empty functions under the names that were asked for.
const STUBS: u64 = 30 * FULL_WEIGHT;
/// How many submissions with the same slight code are listed. An untouched starter must not fill the list.
const MOST_SLIGHT: usize = 3;
/// A run with more holders than this weighs nothing, which keeps the work in proportion to the class.
const MOST_HOLDERS: usize = 1000;
/// How many partners are kept for each submission, which keeps the list in proportion to the class.
const CLOSEST: usize = 20;

/// Two submissions, by their places in the class, with `a < b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    ten_thousandths: u64,
    shared: u64,
}

impl Pair {
    /// From 0 to 1.
    pub fn score(&self) -> f64 {
        self.ten_thousandths as f64 / 10_000.0
    }

    pub fn percent(&self) -> u64 {
        self.ten_thousandths / 100
    }

    /// Whether they share too little rare code for any score to prove much.
    pub fn is_slight(&self) -> bool {
        self.shared < LEAST_EVIDENCE / 2
    }

    fn order(&self) -> impl Ord + use<> {
        (Reverse((self.ten_thousandths, self.shared)), self.a, self.b)
    }
}

/// Who holds each run.
pub struct Index {
    /// Fingerprints and their holders, sorted.
    holdings: Vec<(u64, u32)>,
    /// The weight of all of each submission's runs.
    totals: Vec<u64>,
    /// Equal for submissions that are the same word for word.
    wordings: Vec<u64>,
}

impl Index {
    /// Takes each submission's fingerprints and wording. A run counts once however often it is repeated.
    pub fn new(class: impl Iterator<Item = (Vec<u64>, u64)>) -> Index {
        let mut index = Index { holdings: Vec::new(), totals: Vec::new(), wordings: Vec::new() };
        for (holder, (mut fingerprints, wording)) in (0..).zip(class) {
            fingerprints.sort_unstable();
            fingerprints.dedup();
            index.holdings.extend(fingerprints.into_iter().map(|fingerprint| (fingerprint, holder)));
            index.totals.push(0);
            index.wordings.push(wording);
        }
        index.holdings.sort_unstable();
        for run in index.holdings.chunk_by(|a, b| a.0 == b.0) {
            let weight = index.weight(run.len());
            run.iter().for_each(|&(_, holder)| index.totals[holder as usize] += weight);
        }
        index
    }

    pub fn holders(&self, fingerprint: u64) -> usize {
        let from = self.holdings.partition_point(|held| held.0 < fingerprint);
        self.holdings[from..].partition_point(|held| held.0 == fingerprint)
    }

    /// Falls from full, for a run that only one pair holds, towards nothing for one that everybody holds.
    pub fn weight(&self, holders: usize) -> u64 {
        if holders <= 2 {
            return FULL_WEIGHT;
        }
        let class = self.totals.len().min(MOST_HOLDERS) as f64;
        let rarity = 1.0 - ((holders - 1) as f64).log(class);
        (rarity.max(0.0) * FULL_WEIGHT as f64) as u64
    }

    /// How many submissions have too little code of their own for even an exact copy to prove much.
    pub fn slight(&self) -> usize {
        self.totals.iter().filter(|&&total| total < LEAST_EVIDENCE / 2).count()
    }

    /// Each submission with its closest partners, highest score first.
    pub fn pairs(&self) -> Vec<Pair> {
        let groups = self.groups();
        let mut groups_of = vec![Vec::new(); self.totals.len()];
        for group in &groups {
            group.0.iter().for_each(|&holder| groups_of[holder as usize].push(group));
        }
        let mut pairs = Vec::new();
        let mut shared = vec![0; self.totals.len()];
        for (one, groups) in groups_of.into_iter().enumerate() {
            let mut partners = Vec::new();
            for (holders, weight) in groups {
                for other in holders.iter().map(|&other| other as usize).filter(|&other| other != one) {
                    if shared[other] == 0 {
                        partners.push(other);
                    }
                    shared[other] += weight;
                }
            }
            let scored = partners.into_iter().map(|other| self.pair(one, other, std::mem::take(&mut shared[other])));
            let mut closest: Vec<Pair> = scored.filter(|pair| pair.ten_thousandths > 0).collect();
            if closest.len() > CLOSEST {
                closest.select_nth_unstable_by_key(CLOSEST, Pair::order);
            }
            pairs.extend(closest.into_iter().take(CLOSEST));
        }
        pairs.sort_unstable_by_key(Pair::order);
        pairs.dedup();
        pairs
    }

    /// Each set of submissions that has runs in common, and their weight. Neighbouring runs mostly have the same
    /// holders, so there are far fewer groups than runs.
    fn groups(&self) -> HashMap<Vec<u32>, u64> {
        let mut groups = HashMap::new();
        for run in self.holdings.chunk_by(|a, b| a.0 == b.0) {
            let weight = self.weight(run.len());
            if run.len() > 1 && weight > 0 {
                *groups.entry(run.iter().map(|held| held.1).collect()).or_default() += weight;
            }
        }
        groups
    }

    /// Measured against the smaller submission, so that padding a copy does not hide it. One that is small is measured
    /// against more of the larger.
    fn pair(&self, one: usize, other: usize, shared: u64) -> Pair {
        let (smaller, larger) = (self.totals[one].min(self.totals[other]), self.totals[one].max(self.totals[other]));
        let are_stubs = smaller < STUBS && self.wordings[one] != self.wordings[other];
        let whole = if are_stubs { LEAST_EVIDENCE } else { LEAST_EVIDENCE.clamp(smaller, larger) };
        Pair { a: one.min(other), b: one.max(other), ten_thousandths: shared * 10_000 / whole, shared }
    }
}

/// Passes over each pair whose submissions are already linked through higher pairs. Ten copies of one program then
/// take nine places, not forty-five.
pub fn linking(pairs: &[Pair]) -> impl Iterator<Item = Pair> {
    let (mut leaders, mut sizes) = (HashMap::new(), HashMap::new());
    pairs.iter().copied().filter(move |pair| {
        let [a, b] = [pair.a, pair.b].map(|mut member| {
            while let Some(&leader) = leaders.get(&member) {
                member = leader;
            }
            member
        });
        if a == b {
            return false;
        }
        let size: usize = [a, b].iter().map(|leader| sizes.remove(leader).unwrap_or(1)).sum();
        leaders.insert(a.max(b), a.min(b));
        sizes.insert(a.min(b), size);
        !(pair.is_slight() && pair.percent() == 100 && size > MOST_SLIGHT)
    })
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// No two are the same word for word.
    fn index(class: impl Iterator<Item = Vec<u64>>) -> Index {
        Index::new(class.zip(0..))
    }

    /// Submission `n` holds `shared(n)` and `own` runs that nobody else has.
    fn class(size: u64, own: u64, shared: impl Fn(u64) -> Range<u64>) -> Index {
        index((0..size).map(|n| shared(n).chain((0..own).map(|run| (n + 1) * 1_000_000 + run)).collect()))
    }

    fn scores(index: &Index) -> Vec<(usize, usize, f64)> {
        index.pairs().iter().map(|pair| (pair.a, pair.b, pair.score())).collect()
    }

    #[test]
    fn the_score_is_the_share_of_the_smaller_submission() {
        let index = index([0..200, 50..5000, 9000..9200].into_iter().map(Vec::from_iter));
        assert_eq!(scores(&index), [(0, 1, 0.75)]);
    }

    #[test]
    fn a_few_runs_inside_a_whole_program_score_little() {
        let index = index([0..10, 0..500].into_iter().map(Vec::from_iter));
        assert_eq!((scores(&index), index.slight()), (vec![(0, 1, 0.1)], 1));
    }

    #[test]
    fn the_same_submission_twice_scores_1_however_little_of_it_is_rare() {
        let index =
            index((0..30).map(|n: u64| (0..400).chain((0..40).map(|run| (n.max(1) + 1) * 1000 + run)).collect()));
        assert_eq!(scores(&index)[0], (0, 1, 1.0));
        assert!(index.pairs()[0].is_slight() && scores(&index)[1].2 < 0.2);
    }

    #[test]
    fn a_few_runs_score_1_only_if_they_are_the_same_word_for_word() {
        let score =
            |wordings: [u64; 2]| scores(&Index::new(wordings.into_iter().map(|wording| ((0..10).collect(), wording))));
        assert_eq!((score([1, 1]), score([1, 2])), (vec![(0, 1, 1.0)], vec![(0, 1, 0.1)]));
    }

    #[test]
    fn an_untouched_starter_does_not_fill_the_list() {
        let work = |n: u64| if n < 38 { ((0..300).collect(), 0) } else { ((1000..1300 + n).collect(), n) };
        let pairs = Index::new((0..40).map(work)).pairs();
        let listed: Vec<_> = linking(&pairs).map(|pair| (pair.a, pair.b)).collect();
        assert_eq!(listed, [(38, 39), (0, 1), (0, 2)]);
    }

    #[test]
    fn code_that_everybody_holds_counts_for_little() {
        let highest = |holders| class(30, 200, |n| if n < holders { 0..200 } else { 0..0 }).pairs()[0].score();
        assert_eq!(highest(2), 0.5);
        assert!(highest(30) < 0.01);
    }

    #[test]
    fn a_large_ring_neither_floods_the_list_nor_hides_a_pair() {
        let index = class(300, 10, |n| match n {
            0..100 => 0..900,
            100..102 => 1000..1080,
            _ => 0..0,
        });
        let pairs = index.pairs();
        assert!(pairs.len() <= 102 * CLOSEST);
        let linking: Vec<Pair> = linking(&pairs).collect();
        assert_eq!(linking.len(), 100);
        assert_eq!((linking[99].a, linking[99].b), (100, 101));
    }

    #[test]
    fn a_run_with_too_many_holders_links_nobody() {
        let index = class(MOST_HOLDERS as u64 + 100, 0, |n| if n <= MOST_HOLDERS as u64 { 0..50 } else { 0..0 });
        assert_eq!(scores(&index), []);
    }
}
