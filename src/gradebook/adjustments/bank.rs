//! `[[bank]]` tables: comments that are kept ready, and new wordings of those that are in other markers' files.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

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

/// Two rewordings of one comment, neither made in sight of the other. Rewording one to the other settles them.
#[derive(Clone)]
pub struct RivalWordings(pub [Banked; 2]);

impl Adjustments {
    pub fn check_wordings_agree(&self) -> Result<()> {
        let Some(RivalWordings([one, other])) = self.rival_wordings.first() else { return Ok(()) };
        let (one, other) = (&one.place, &other.place);
        bail!("{one} and {other} reword one comment differently. Remove one, or settle it in `mazegrade review`")
    }
}

/// By the words that they replace, and then by their number.
type Rewordings = BTreeMap<Wording, BTreeMap<u32, Banked>>;

pub fn reword(all: &mut Adjustments) -> Result<()> {
    // The places in the bank of the rewordings that replace the same words under the same number.
    let mut alike: BTreeMap<(Wording, u32), Vec<usize>> = BTreeMap::new();
    for (at, item) in all.bank.iter().enumerate() {
        let Some(was) = item.was.clone().filter(|was| *was != item.wording) else { continue };
        alike.entry((was, item.revision)).or_default().push(at);
    }
    let mut rewordings = Rewordings::new();
    for ((was, revision), places) in &alike {
        rewordings.entry(was.clone()).or_default().insert(*revision, all.bank[places[0]].clone());
    }
    let used = all.entries.iter_mut().filter_map(|entry| match &mut entry.action {
        Action::Comment(wording, _) => Some((wording, entry.revision)),
        _ => None,
    });
    let mut banked = all.bank.iter_mut().map(|item| (&mut item.wording, item.revision)).chain(used);
    banked.try_for_each(|(wording, revision)| bring_up_to_date(wording, revision, &rewordings))?;
    let rivals = |places: &Vec<usize>| {
        let first = &all.bank[places[0]];
        let other = places.iter().map(|&at| &all.bank[at]).find(|other| other.wording != first.wording)?;
        Some(RivalWordings([first.clone(), other.clone()]))
    };
    all.rival_wordings = alike.values().filter_map(rivals).collect();
    Ok(())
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
