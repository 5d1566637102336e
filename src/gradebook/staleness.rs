//! Whether an adjustment was made for the work in hand, or for work that has been replaced since.

use super::GradingPolicy;
use super::adjusting::{is_edit, is_hand_mark, is_override};
use super::adjustments::{Action, Entry};
use crate::types::{File, Graded, Submission};

/// Digests in older adjustments cover only Python, and small files of these kinds.
const FORMER_KINDS: [&str; 8] = ["txt", "csv", "tsv", "json", "dat", "ini", "cfg", "maze"];
const FORMER_FILE_BYTES: usize = 64 << 10;

/// The reasons for the overrides, edits and reviews of this work. They identify the entries that have no `digest`.
pub fn reasons_tied_to(graded: &Graded) -> Vec<String> {
    let overrides = graded.adjustments.iter().filter(|adjustment| is_override(adjustment) || is_edit(adjustment));
    let reasons = overrides.map(|adjustment| &adjustment.reason).chain(graded.reviewed.iter().map(|seen| &seen.reason));
    reasons.filter(|reason| !reason.is_empty()).cloned().collect()
}

/// `digest` is that of `work`.
pub fn is_stale(entry: &Entry, digest: &str, work: &Submission, policy: &GradingPolicy) -> bool {
    match &entry.digest {
        Some(seen) => !digest.starts_with(seen) && !former_digest(work).starts_with(seen),
        None => {
            let judges_the_work = entry.reviewed || matches!(entry.action, Action::Score(..) | Action::Edit(..));
            judges_the_work && policy.earlier_reasons.get(&work.id).is_some_and(|all| all.contains(&entry.reason))
        }
    }
}

/// A mark was given for the work that the marker saw, which may have been replaced since.
pub fn check(
    graded: &mut Graded,
    work: &Submission,
    entries: &[&Entry],
    policy: &GradingPolicy,
    warnings: &mut Vec<String>,
) {
    let line = format!("digest = \"{:.8}\"", graded.digest);
    let seen_since = entries
        .iter()
        .any(|entry| entry.reviewed && entry.digest.is_some() && !is_stale(entry, &graded.digest, work, policy));
    for entry in entries {
        let Entry { place, student, .. } = entry;
        let is_override = matches!(entry.action, Action::Score(..)) && !is_hand_mark(entry, &graded.parts);
        if is_stale(entry, &graded.digest, work, policy) && !seen_since {
            let flag = match &*entry.reason {
                "" => "The work has changed since it was marked by hand.".into(),
                reason => format!("The work has changed since this adjustment was made: {reason}"),
            };
            graded.review.extend(Some(flag).filter(|flag| !graded.review.contains(flag)));
            warnings.push(format!(
                "{place}: the submission of {student} has changed since this adjustment, which still applies. \
                 If it should, write {line}."
            ));
        } else if entry.digest.is_none() && !entry.is_shared && (entry.reviewed || is_override) {
            let advice = format!("add {line} to be warned whenever the work of {student} differs from today's");
            warnings.push(format!("{place}: {advice}."));
        }
    }
}

fn former_digest(work: &Submission) -> String {
    let was_kept = |file: &&File| {
        let name = file.path.rsplit('/').next().unwrap_or_default();
        let is_data = name.rsplit_once('.').is_none_or(|(_, kind)| FORMER_KINDS.contains(&&*kind.to_lowercase()));
        file.script().is_some() || (is_data && !name.is_empty() && file.bytes.len() <= FORMER_FILE_BYTES)
    };
    let files = work.files.iter().filter(was_kept).cloned().collect();
    Submission { files, entry: work.entry.clone(), ..Submission::default() }.digest()
}
