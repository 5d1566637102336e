//! The queue's rows, the mistakes and the bank of comments.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{described, label, question};
use crate::grade::OutFolder;
use crate::gradebook::Agreement;
use crate::gradebook::adjustments::{Action, Entry, Place, Wording};
use crate::report::{summary, words};
use crate::review::classroom::Classroom;
use crate::review::decisions::is_one_decision;
use crate::review::fixes::Progress;
use crate::text::who;
use crate::types::{Graded, Points};

#[derive(Serialize)]
pub struct Class {
    revision: u64,
    problem: Option<String>,
    writing_problem: Option<String>,
    notices: Vec<String>,
    is_published: bool,
    searching: Progress,
    slip_cost: Option<Points>,
    /// Left out if the page has this revision already.
    #[serde(flatten)]
    news: Option<News>,
}

#[derive(Serialize)]
struct News {
    title: String,
    max: Option<Points>,
    marker: String,
    team: Vec<String>,
    file: String,
    /// The question and title of each criterion that is marked by hand.
    criteria: Vec<(String, String)>,
    /// Only those that have changed.
    students: Vec<Row>,
    mistakes: Vec<Mistake>,
    bank: Vec<Item>,
    /// Those on the roster with no work to mark.
    absent: Vec<String>,
    /// Those on whom markers disagree.
    disputed: Vec<usize>,
    /// The two wordings of each comment that markers have reworded differently.
    rival_wordings: Vec<[Wording; 2]>,
    overruled: Vec<Overruled>,
}

/// One of this marker's decisions that another has set aside.
#[derive(Serialize)]
struct Overruled {
    student: usize,
    by: String,
    what: String,
}

#[derive(Serialize)]
struct Row {
    student: usize,
    lot: usize,
    label: String,
    section: Option<String>,
    group: Option<String>,
    score: Points,
    is_flagged: bool,
    is_unfinished: bool,
    /// The questions that wait for a hand mark.
    unmarked: Vec<String>,
    mistakes: BTreeSet<String>,
}

#[derive(Serialize)]
struct Mistake {
    code: String,
    title: String,
    students: usize,
    main: usize,
    mean_lost: Points,
    is_waived: bool,
    is_slip: bool,
}

#[derive(Serialize)]
struct Item {
    wording: Wording,
    students: usize,
}

pub fn class(room: &Classroom, since: u64, hide_names: bool) -> Class {
    Class {
        revision: room.snapshot.revision,
        problem: room.problem.clone(),
        writing_problem: if room.problem.is_none() { room.writing_problem.clone() } else { None },
        notices: room.setup.notices.clone(),
        is_published: OutFolder::has_published(&room.setup.out),
        searching: room.searching,
        slip_cost: room.setup.regrader.compiled.rubric.fix_policy().costs_at_most,
        news: (since != room.snapshot.revision).then(|| news(room, since, hide_names)),
    }
}

fn news(room: &Classroom, since: u64, hide_names: bool) -> News {
    let snapshot = &room.snapshot;
    let row = |at: usize, graded: &Graded| Row {
        student: at,
        lot: room.lots[at],
        label: label(room, at, graded, hide_names),
        section: graded.student.section.as_deref().map(words::section),
        group: if hide_names { None } else { graded.student.group.clone() },
        score: graded.score,
        is_flagged: graded.needs_review,
        is_unfinished: graded.unfinished,
        unmarked: hand_criteria(graded, true).into_iter().map(|(question, _)| question).collect(),
        mistakes: graded.findings.iter().map(|finding| finding.code.clone()).collect(),
    };
    let mistake = |mistake: summary::Mistake| Mistake {
        code: mistake.code.into(),
        title: words::heading(mistake.title),
        students: mistake.students.len(),
        main: mistake.main,
        mean_lost: mistake.mean_lost(),
        is_waived: mistake.is_waived,
        is_slip: mistake.is_slip,
    };
    let rival_wordings = snapshot.gradebook.adjustments.rival_wordings.iter();
    News {
        title: room.marked.run.title.clone(),
        max: snapshot.students().next().map(|(_, graded, _)| graded.max),
        marker: room.setup.marker.clone(),
        team: room.setup.team.clone(),
        file: room.store.own_path().display().to_string(),
        criteria: snapshot.students().next().map(|(_, graded, _)| hand_criteria(graded, false)).unwrap_or_default(),
        students: snapshot.changed_since(since).map(|(at, graded, _)| row(at, graded)).collect(),
        mistakes: summary::mistakes(snapshot.students().map(|(_, graded, _)| graded))
            .into_iter()
            .map(mistake)
            .collect(),
        bank: bank(room),
        absent: snapshot.absent.iter().filter(|_| !hide_names).map(|absent| who(&absent.id, &absent.student)).collect(),
        disputed: snapshot.students().map(|(at, ..)| at).filter(|at| !snapshot.disputes(*at).is_empty()).collect(),
        rival_wordings: rival_wordings.map(|rivals| rivals.0.each_ref().map(|item| item.wording.clone())).collect(),
        overruled: overruled(room),
    }
}

fn overruled(room: &Classroom) -> Vec<Overruled> {
    let mut found = Vec::new();
    let has_any = |entries: &[Entry]| entries.iter().any(|entry| !entry.overrules.is_empty());
    for (student, _, entries) in room.snapshot.students().filter(|(_, _, entries)| has_any(entries)) {
        let mut own = Agreement::of(entries).overruled;
        own.retain(|(entry, _)| room.is_own(entry));
        own.dedup_by(|one, other| is_one_decision(one.0, other.0));
        found.extend(own.into_iter().map(|(_, theirs)| Overruled {
            student,
            by: theirs.marker(),
            what: described(theirs),
        }));
    }
    found
}

fn hand_criteria(graded: &Graded, only_waiting: bool) -> Vec<(String, String)> {
    let parts = graded.parts.iter().filter(|part| part.by_hand && (!only_waiting || words::is_waiting(graded, part)));
    let criteria = parts.flat_map(|part| part.criteria.iter().map(move |criterion| (part, criterion)));
    let wanted = criteria.filter(|(_, criterion)| !only_waiting || criterion.unmarked);
    wanted.map(|(part, criterion)| (question(&part.id, &criterion.id), words::heading(&criterion.title))).collect()
}

/// Every comment that any marker has used or kept ready. The order gives each its key, and so seldom changes: those
/// that were kept ready, the marker's own as they first used them, and then the others'.
fn bank(room: &Classroom) -> Vec<Item> {
    let rank = |is_used: bool, place: &Place| (is_used, !room.store.is_own_file(place), place.line);
    let mut found: BTreeMap<&Wording, (_, BTreeSet<usize>)> = BTreeMap::new();
    let banked = room
        .snapshot
        .gradebook
        .adjustments
        .bank
        .iter()
        .filter(|item| !item.is_deleted)
        .map(|item| (&item.wording, rank(item.was.is_some(), &item.place), None));
    let entries = room.snapshot.students().flat_map(|(at, _, entries)| entries.iter().map(move |entry| (at, entry)));
    let used = entries.filter_map(|(at, entry)| match &entry.action {
        Action::Comment(wording, _) => Some((wording, rank(true, &entry.place), Some(at))),
        _ => None,
    });
    for (wording, rank, student) in banked.chain(used) {
        let (first, students) = found.entry(wording).or_insert((rank, BTreeSet::new()));
        *first = rank.min(*first);
        students.extend(student);
    }
    let own = room.snapshot.gradebook.adjustments.bank.iter().filter(|item| room.store.is_own_file(&item.place));
    own.filter(|item| item.is_deleted).for_each(|item| drop(found.remove(&item.wording)));
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by_key(|(_, (first, _))| *first);
    found
        .into_iter()
        .map(|(wording, (_, students))| Item { wording: wording.clone(), students: students.len() })
        .collect()
}
