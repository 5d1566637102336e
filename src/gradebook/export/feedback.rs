//! Which page goes where in the feedback, and what a page that a whole group reads may hold.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::about;
use super::feedback_archive::{FeedbackArchive, Page, is_zip};
use super::marks::Mark;
use crate::gradebook::platform::Platform;
use crate::text::stems::stems;
use crate::types::{Graded, IdKind, Student};

pub fn feedback_archive<'a>(
    marks: &[Mark<'a>],
    platform: Platform,
    path: &'a Path,
    warnings: &mut Vec<String>,
) -> Result<FeedbackArchive<'a>> {
    let work: Vec<(&Mark, &'a Graded)> = marks.iter().filter_map(|mark| Some((mark, mark.graded?))).collect();
    let is_due = |mark: &Mark| mark.is_chosen && mark.score.is_some();
    let (kind, advice) = match platform {
        Platform::Moodle if is_zip(path) => {
            (IdKind::Moodle, "In Moodle, choose \"Upload multiple feedback files in a zip\".")
        }
        Platform::Canvas if is_zip(path) => {
            (IdKind::Canvas, "On the assignment's page, choose \"Re-Upload Submissions\".")
        }
        Platform::Brightspace if is_zip(path) => {
            (IdKind::Brightspace, "Among the submissions, choose \"Add Feedback Files\".")
        }
        _ => {
            let stems = stems(&work.iter().map(|(mark, _)| mark.id).collect::<Vec<_>>());
            let due = work.iter().zip(stems).filter(|((mark, _), _)| is_due(mark));
            let pages = due.map(|((_, graded), stem)| Page { name: stem + ".html", graded: Cow::Borrowed(*graded) });
            let advice = match platform {
                Platform::Blackboard => "Blackboard takes no feedback in bulk, so attach or send each student's own.",
                _ => "Attach or send each student's own.",
            };
            return Ok(FeedbackArchive { path, pages: pages.collect(), advice, is_renamed: false });
        }
    };
    let (mut readers, mut unreached) = (BTreeMap::<&String, Vec<_>>::new(), Vec::new());
    for &(mark, graded) in &work {
        let address = mark.student.feedback_to.as_ref().filter(|address| address.platform == kind);
        match address.and_then(|address| address.path.as_ref()) {
            Some(name) => readers.entry(name).or_default().push((mark, graded)),
            None => unreached.extend(is_due(mark).then(|| mark.who())),
        }
    }
    let mut sizes: BTreeMap<&String, usize> = BTreeMap::new();
    marks.iter().filter_map(|mark| mark.student.group.as_ref()).for_each(|group| *sizes.entry(group).or_default() += 1);
    let is_whole = |members: &[&Graded]| match members {
        [Graded { student: Student { group: Some(group), handed_as: Some(_), .. }, .. }] => sizes[group] == 1,
        _ => members.len() > 1,
    };
    // In an assignment for groups, one may be named after a member.
    let unknown = work.iter().filter(|(mark, _)| mark.student.is_unknown_group()).count();
    let may_be_groups =
        |mark: &Mark| mark.student.by_group || (platform == Platform::Canvas && unknown * 2 >= work.len());
    let (mut pages, mut differing) = (Vec::new(), Vec::new());
    for (name, readers) in readers.into_iter().filter(|(_, readers)| readers.iter().any(|(mark, _)| is_due(mark))) {
        let members: Vec<&Graded> = readers.iter().map(|(_, graded)| *graded).collect();
        let graded = match readers[..] {
            [(mark, graded)] if !may_be_groups(mark) => Cow::Borrowed(graded),
            _ => Cow::Owned(common_to(&members, is_whole(&members))),
        };
        let has_more = |own: &Graded| {
            own.adjustments != graded.adjustments || own.comments != graded.comments || own.parts != graded.parts
        };
        differing.extend(readers.iter().filter(|(_, own)| has_more(own)).map(|(mark, _)| mark.who()));
        pages.push(Page { name: name.clone(), graded });
    }
    let otherwise = match platform {
        Platform::Moodle => "--comments reaches them, and --feedback FOLDER writes each one's page",
        _ => "--feedback FOLDER writes each one's page",
    };
    let unreached = about(&unreached, &format!("{platform:?} has no place in the zip for these ({otherwise})"));
    ensure!(
        !pages.is_empty() || unreached.is_none(),
        "the zip would be empty. If the work came from {platform:?}, grade its download again. {}",
        unreached.unwrap_or_default()
    );
    warnings.extend(unreached);
    warnings.extend(about(&differing, &format!("A group's page leaves out what applies to these alone ({otherwise})")));
    Ok(FeedbackArchive { path, pages, advice, is_renamed: platform == Platform::Canvas })
}

/// The work's page, with only what all of the members have on their own. Unless the group `is_known`, others
/// than these will read it, so it has nothing that could be personal.
fn common_to(members: &[&Graded], is_known: bool) -> Graded {
    let first = members[0];
    let Student { group, attempt, submitted, .. } = first.student.clone();
    let mut page = Graded {
        id: group.unwrap_or("Your group".into()),
        student: Student { attempt, submitted, ..Student::default() },
        ..first.clone()
    };
    page.notes.retain(|note| members.iter().all(|own| own.notes.contains(note)));
    page.comments.retain(|comment| {
        (is_known || comment.at.is_some()) && members.iter().all(|own| own.comments.contains(comment))
    });
    page.adjustments.retain(|step| is_known && members.iter().all(|own| own.adjustments.contains(step)));
    for (at, finding) in page.findings.iter_mut().enumerate() {
        finding.waived =
            is_known && members.iter().all(|own| own.findings.get(at).is_some_and(|finding| finding.waived));
    }
    for (at, part) in page.parts.iter_mut().enumerate() {
        if is_known && members.iter().all(|own| own.parts.get(at) == Some(part)) {
            continue;
        }
        part.adjusted = None;
        part.criteria.iter_mut().for_each(|criterion| criterion.adjusted = None);
    }
    let is_shared = |at: usize| {
        members.iter().all(|own| own.parts.get(at).map(|part| &part.criteria) == Some(&first.parts[at].criteria))
    };
    let mut places = 0..;
    page.parts.retain(|part| places.next().is_some_and(is_shared) || !part.by_hand);
    page.max = page.parts.iter().map(|part| part.max).sum();
    page.raw_score = page.parts.iter().map(|part| part.score).sum();
    page.score = page.raw_score + page.adjustments.iter().map(|adjustment| adjustment.change).sum();
    if members.iter().any(|own| own.score != page.score) {
        page.notes.push("This page shows what the whole group shares. Your own mark is in the gradebook.".into());
    }
    page
}
