//! Everyone who made one mistake.

use serde::Serialize;

use crate::gradebook::adjustments::{Action, Entry};
use crate::report::words;
use crate::review::classroom::Classroom;
use crate::review::hiding::Anonymiser;
use crate::review::snapshot::handle;
use crate::text::plain::{clip, one_line, visible};
use crate::types::{Graded, Part, Points};

#[derive(Serialize)]
pub struct Group {
    members: Vec<Member>,
    waivers: Vec<Waiver>,
}

#[derive(Serialize)]
struct Member {
    student: usize,
    lost: Points,
    message: String,
    line: Option<String>,
    is_waived: bool,
    /// Where the mistake is a proven slip.
    fix: Option<Edit>,
}

#[derive(Serialize)]
struct Edit {
    diff: Vec<(char, String)>,
    now: Points,
    unfixed: Points,
    fixed: Points,
}

#[derive(Serialize)]
struct Waiver {
    reason: String,
    by: String,
    is_for_everyone: bool,
    /// Only for the marker's own.
    handle: Option<String>,
}

pub fn mistake(room: &Classroom, code: &str, hide_names: bool) -> Group {
    let member = |student: usize, graded: &Graded| {
        let findings: Vec<_> = graded.findings.iter().filter(|finding| finding.code == code).collect();
        let first = findings.first()?;
        let anonymiser = hide_names.then(|| Anonymiser::of(graded, room.marked.sources(&graded.id)));
        let shown = |text: String| anonymiser.as_ref().map_or(text.clone(), |anonymiser| anonymiser.text(&text));
        Some(Member {
            student,
            lost: findings.iter().map(|finding| finding.lost).sum(),
            message: shown(one_line(&clip(&first.message, 300))),
            line: first.location.as_ref().map(|at| shown(words::quoted_line(at, 160))),
            is_waived: findings.iter().all(|finding| finding.waived),
            fix: graded.fix.as_ref().filter(|_| first.is_slip()).map(|fix| Edit {
                diff: fix.diff().into_iter().map(|(sign, text)| (sign, shown(visible(text).into()))).collect(),
                now: graded.parts.iter().filter(|part| !part.by_hand).map(Part::counted).sum(),
                unfixed: graded.score_unfixed(),
                fixed: fix.score,
            }),
        })
    };
    let mut waivers: Vec<&Entry> = Vec::new();
    for entry in room.snapshot.waivers() {
        let is_for_code = matches!(&entry.action, Action::Waive { mistake, .. } if mistake == code);
        if is_for_code && waivers.iter().all(|other| other.place != entry.place) {
            waivers.push(entry);
        }
    }
    let waiver = |entry: &Entry| Waiver {
        reason: entry.reason.clone(),
        by: entry.marker(),
        is_for_everyone: entry.student.is_empty(),
        handle: room.is_own(entry).then(|| handle(entry)),
    };
    Group {
        members: room.snapshot.students().filter_map(|(at, graded, _)| member(at, graded)).collect(),
        waivers: waivers.into_iter().map(waiver).collect(),
    }
}
