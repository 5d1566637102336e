//! `[[bank]]` tables: comments that are kept ready, and new wordings of those that are in other markers' files.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::{Action, Adjustments, Place, Wording};

const MOST_REWORDINGS: usize = 50;

#[derive(Clone)]
pub struct Banked {
    pub place: Place,
    pub wording: Wording,
    /// The wording that it replaces, wherever that is used.
    pub was: Option<Wording>,
}

pub fn reword(all: &mut Adjustments) -> Result<()> {
    let mut successors: BTreeMap<&Wording, &Banked> = BTreeMap::new();
    for item in &all.bank {
        let Some(was) = item.was.as_ref().filter(|was| **was != item.wording) else { continue };
        let first = successors.entry(was).or_insert(item);
        ensure!(first.wording == item.wording, "{} and {} reword one comment differently", first.place, item.place);
    }
    let mut latest: BTreeMap<Wording, Wording> = BTreeMap::new();
    for (&was, &first) in &successors {
        let chain: Vec<&Banked> = std::iter::successors(Some(first), |item| successors.get(&item.wording).copied())
            .take(MOST_REWORDINGS)
            .collect();
        let last = chain.last().unwrap_or(&first);
        if successors.contains_key(&last.wording) {
            let (one, other) = (&first.place, &chain[1].place);
            bail!("{one} and {other} reword a comment in a circle, or more than {MOST_REWORDINGS} times");
        }
        latest.insert(was.clone(), last.wording.clone());
    }
    let used = all.entries.iter_mut().filter_map(|entry| match &mut entry.action {
        Action::Comment(wording, _) => Some(wording),
        _ => None,
    });
    for wording in used.chain(all.bank.iter_mut().map(|item| &mut item.wording)) {
        if let Some(new) = latest.get(wording) {
            *wording = new.clone();
        }
    }
    Ok(())
}
