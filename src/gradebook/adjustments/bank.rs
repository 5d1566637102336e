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
    /// A rewording reaches only the comments with a lower number, so words can be put back, or typed afresh.
    pub revision: u32,
    /// Whether it takes the comment out of the bank of the marker whose file it is in.
    pub is_deleted: bool,
}

/// By the words that they replace, and then by their number.
type Rewordings = BTreeMap<Wording, BTreeMap<u32, Banked>>;

pub fn reword(all: &mut Adjustments) -> Result<()> {
    let mut rewordings = Rewordings::new();
    for item in &all.bank {
        let Some(was) = item.was.clone().filter(|was| *was != item.wording) else { continue };
        let first = rewordings.entry(was).or_default().entry(item.revision).or_insert(item.clone());
        ensure!(first.wording == item.wording, "{} and {} reword one comment differently", first.place, item.place);
    }
    let used = all.entries.iter_mut().filter_map(|entry| match &mut entry.action {
        Action::Comment(wording, _) => Some((wording, entry.revision)),
        _ => None,
    });
    let mut banked = all.bank.iter_mut().map(|item| (&mut item.wording, item.revision)).chain(used);
    banked.try_for_each(|(wording, revision)| bring_up_to_date(wording, revision, &rewordings))
}

/// Rewordings that have no number follow one another in any order, ahead of those that have.
fn bring_up_to_date(wording: &mut Wording, revision: u32, rewordings: &Rewordings) -> Result<()> {
    let next = |wording: &Wording, revision: u32| {
        rewordings.get(wording)?.values().find(|item| revision == 0 || item.revision > revision)
    };
    let chain = std::iter::successors(next(wording, revision), |item| next(&item.wording, item.revision));
    match chain.take(MOST_REWORDINGS).collect::<Vec<_>>()[..] {
        [first, second, .., last] if next(&last.wording, last.revision).is_some() => {
            let (one, other) = (&first.place, &second.place);
            bail!("{one} and {other} reword a comment in a circle, or more than {MOST_REWORDINGS} times");
        }
        [.., last] => wording.clone_from(&last.wording),
        [] => {}
    }
    Ok(())
}
