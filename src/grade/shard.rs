//! Splits a class among machines, and joins their results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::history::{History, Version};
use super::{Origin, OutFolder};
use crate::files;
use crate::text::{listing_of, who};
use crate::types::{Graded, Provenance, Results, Shard, digest};

pub const MOST_SHARDS: u32 = 10_000;

/// Reads "2/8".
pub fn parse_shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    match numbers {
        Some((_, count)) if count > MOST_SHARDS => Err(format!("the limit is {MOST_SHARDS} shards")),
        Some((index, count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
        _ => Err("write it as I/N with I from 1 to N, such as 2/8".into()),
    }
}

/// Depends on the id alone, so a late submission moves nobody else.
pub fn shard_of(id: &str, count: u32) -> Shard {
    let hash = u32::from_str_radix(&digest([id.as_bytes()])[..8], 16).unwrap_or_default();
    Shard { index: hash % count + 1, count }
}

/// The results that one run over the whole class would have given.
pub fn merge(folders: &[PathBuf]) -> Result<Results> {
    let (first, others) = folders.split_first().context("no shard was named")?;
    let (mut whole, Shard { index, count }) = read_shard(first)?;
    let mut found = BTreeMap::from([(index, first)]);
    for folder in others {
        let (results, shard) = read_shard(folder)?;
        let here = folder.display();
        if let Some(difference) = difference(&whole.run, &results.run) {
            bail!("{} and {here} come from {difference}", first.display());
        }
        ensure!(shard.count == count, "{} is one of {count} shards, and {here} of {}", first.display(), shard.count);
        if let Some(twin) = found.insert(shard.index, folder) {
            bail!("shard {}/{count} is repeated: it is in {} and in {here}", shard.index, twin.display());
        }
        whole.submissions.extend(results.submissions);
    }
    let missing: Vec<String> =
        (1..=count).filter(|index| !found.contains_key(index)).map(|index| format!("{index}/{count}")).collect();
    match &missing[..] {
        [] => {}
        [one] => bail!("shard {one} is missing"),
        _ => bail!("shards {} are missing", listing_of(&missing, 20)),
    }
    whole.submissions.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(whole)
}

/// Every shard read the same decisions, so any one `shard` can say which.
pub fn merged_origin(shard: &Path, out: &Path) -> Origin {
    let Origin { adjustments, applied, .. } = Origin::of(shard);
    Origin { adjustments, applied: applied.and_then(|applied| applied.merged_into(shard, out)), ..Origin::default() }
}

/// Shards know nothing of the work that was marked in `out` since, so they must not replace it.
pub fn check_nobody_is_set_back(out: &OutFolder, earlier: &Results, merged: &Results) -> Result<()> {
    let history = History::read(out)?;
    let by_id: BTreeMap<&String, &Graded> = merged.submissions.iter().map(|graded| (&graded.id, graded)).collect();
    let is_set_back = |old: &&Graded| {
        let Some(new) = by_id.get(&old.id) else { return true };
        let version = Version { digest: new.digest.clone(), submitted: new.student.submitted };
        new.digest != old.digest
            && (history.came_separately(old, &out.path) || history.is_older(&version, old, &out.path))
    };
    let names: Vec<String> =
        earlier.submissions.iter().filter(is_set_back).map(|old| who(&old.id, &old.student)).collect();
    ensure!(
        names.is_empty(),
        "{} holds work that the shards lack, from {}. Run `grade` into it, which keeps that work, or choose another --out",
        out.path.display(),
        listing_of(&names, 20)
    );
    Ok(())
}

fn read_shard(folder: &Path) -> Result<(Results, Shard)> {
    let mut results = files::read_results(folder)?;
    let shard = results.run.shard.take().filter(|shard| shard.count <= MOST_SHARDS);
    Ok((results, shard.with_context(|| format!("{} is no shard: it was graded without --shard", folder.display()))?))
}

fn difference(a: &Provenance, b: &Provenance) -> Option<String> {
    let describe = |run: &Provenance| {
        [
            ("versions of mazegrade", run.grader.clone()),
            ("rubrics", format!("{:.8}", run.rubric)),
            ("seeds", run.seed.to_string()),
            ("interpreters", run.interpreter.clone()),
            ("compilers", format!("[{}]", run.compilers.join(", "))),
            ("sandboxes", format!("[{}]", run.sandbox.join(", "))),
            ("inputs: the submissions, roster, adjustments or late policy differ", format!("{:.8}", run.inputs)),
        ]
    };
    let ((what, a), (_, b)) = describe(a).into_iter().zip(describe(b)).find(|(a, b)| a != b)?;
    Some(format!("different {what} ({a} and {b})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_count_from_one() {
        assert_eq!(parse_shard("8/8"), Ok(Shard { index: 8, count: 8 }));
        for wrong in ["0/4", "5/4", "1/0", "2", "a/b", "-1/4", "1/10001", ""] {
            assert!(parse_shard(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn ids_in_sequence_spread_evenly() {
        let mut sizes = [0; 8];
        (0..8000).for_each(|number| sizes[shard_of(&format!("s{number}"), 8).index as usize - 1] += 1);
        assert!(sizes.iter().all(|size| (900..1100).contains(size)), "{sizes:?}");
    }
}
