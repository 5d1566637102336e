//! Seeded damage to sample texts, for the readers' property tests.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const ODD: [&str; 14] =
    ["é", "█", "\0", "\r", "\n", "\n\n", " ", "-", "_", "/", "(", "٣", "\x1b[1m", "99999999999999999999"];

/// The samples, and then `count` mixtures of them. `MAZEGRADE_FUZZ` multiplies the count, for a long run.
pub fn texts<'a>(samples: &'a [&str], count: usize) -> impl Iterator<Item = String> + 'a {
    let times: usize = std::env::var("MAZEGRADE_FUZZ").map_or(1, |times| times.parse().expect("a number"));
    let mut random = Pcg32::new(1, 1);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    let damaged = move |_| {
        let mut text: Vec<char> = samples[below(samples.len())].chars().collect();
        for _ in 0..=below(6) {
            let (at, other): (usize, Vec<char>) =
                (below(text.len() + 1), samples[below(samples.len())].chars().collect());
            let (end, from) = (text.len().min(at + below(3) * below(12)), below(other.len()));
            let piece = [
                Vec::new(),
                ODD[below(ODD.len())].chars().collect(),
                other[from..].to_vec(),
                text[at..end].repeat(below(30)),
            ];
            text.splice(at..end, piece[below(piece.len())].clone());
        }
        text.into_iter().collect()
    };
    samples.iter().map(|sample| sample.to_string()).chain((0..count * times).map(damaged))
}
