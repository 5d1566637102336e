//! A table of marks and a summary that fit on a screen or two, whatever the size of the class.

use textwrap::core::display_width;

use super::{BAD, BOLD, DIM, GOOD, GUIDE, PARTLY, hang, pad, paint, style_of};
use crate::report::plain::{clip, plain};
use crate::report::summary::{self, Spread};
use crate::report::words::{first_to_fix, heading, is_waiting, signed, who};
use crate::text::count;
use crate::types::{Absent, Fix, Graded, Part, Results};

/// A larger class gets its lowest marks and a chart in place of the whole table.
const MOST_ROWS: usize = 60;
const LOWEST_SHOWN: usize = 10;
/// A longer list is cut to its first few, which leaves the marks in view.
const MOST_LISTED: usize = 20;
const FIRST_FEW: usize = 5;
const MOST_MISTAKES: usize = 5;

pub fn class(results: &Results) -> String {
    let class = &results.submissions;
    let mut sections = Vec::new();
    if let Some(spread) = summary::spread(class) {
        let mut rows: Vec<&Graded> = class.iter().collect();
        if class.len() <= MOST_ROWS {
            sections.push(table(&rows, class));
        } else {
            rows.sort_by_key(|graded| graded.score);
            let title = format!("The {LOWEST_SHOWN} lowest marks (grades.csv has all {})", class.len());
            sections.push(section(&title, table(&rows[..LOWEST_SHOWN], class)));
            sections.push(section("Marks, in percent", chart(&spread)));
        }
        sections.extend([mistakes(class), slips(class), review(class), absent(results), totals(results, &spread)]);
    } else {
        sections.extend([review(class), absent(results), "No submissions were marked.\n".into()]);
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("{}\n{body}", paint(BOLD, title)) }
}

fn table(rows: &[&Graded], class: &[Graded]) -> String {
    let parts = summary::parts(class);
    let adjusted = rows.iter().any(|graded| !graded.adjustments.is_empty());
    let names: Vec<String> = rows.iter().map(|graded| clip(&who(&graded.id, &graded.student), 40).into()).collect();
    let width = names.iter().map(|name| display_width(name)).fold("Student".len(), usize::max);
    let mut header = pad("Student", width);
    header.extend(parts.iter().map(|part| format!("{:>5}   ", heading(&part.id))));
    header += if adjusted { "  Raw   Adjust    Mark   " } else { " Mark   " };
    let mut text = paint(BOLD, header + "  First thing to fix") + "\n";
    for (graded, name) in rows.iter().zip(&names) {
        let mut line = pad(name, width);
        let shown = |part: &Part| if is_waiting(graded, part) { "-".into() } else { part.counted().to_string() };
        line.extend(parts.iter().map(|part| cell(summary::part_of(graded, part).map(shown).unwrap_or_default())));
        if adjusted {
            let change =
                if graded.adjustments.is_empty() { "".into() } else { signed(graded.score - graded.raw_score) };
            line += &format!("{} {}", cell(graded.raw_score), cell(change));
        }
        let is_last = !graded.needs_review && first_to_fix(graded).is_none();
        let mark = if graded.is_unmarked() { cell("-") } else { cell(graded.score) };
        line += &paint(style_of(graded.score, graded.max).bold(), if is_last { mark.trim_end() } else { &mark });
        if graded.needs_review {
            line += &paint(PARTLY, "  [review]");
        }
        if let Some(title) = first_to_fix(graded) {
            line += if graded.needs_review { " " } else { "  " };
            line += &paint(DIM, clip(&title, if graded.needs_review { 35 } else { 44 }));
        }
        text += &(line + "\n");
    }
    text
}

/// Eight columns, with the units of every number in the fifth.
fn cell(number: impl ToString) -> String {
    let number = number.to_string();
    let (whole, fraction) = number.split_at(number.find('.').unwrap_or(number.len()));
    format!("{whole:>5}{fraction:<3}")
}

fn chart(spread: &Spread) -> String {
    let line = |band: &summary::Band| {
        let bar = "█".repeat((40.0 * band.share).ceil() as usize);
        format!("{:>8}  {}{}\n", band.label, paint(GUIDE, if bar.is_empty() { bar } else { bar + " " }), band.students)
    };
    spread.bands.iter().rev().map(line).collect()
}

fn mistakes(class: &[Graded]) -> String {
    let mut mistakes = summary::mistakes(class);
    // The table has already named a mistake that only one student made.
    mistakes.retain(|mistake| mistake.main > 1);
    let line = |mistake: &summary::Mistake| hang(&format!("{:>6}  ", mistake.main), &heading(mistake.title));
    section(
        "Commonest mistakes, counting each student under their costliest",
        mistakes.iter().take(MOST_MISTAKES).map(line).collect(),
    )
}

fn slips(class: &[Graded]) -> String {
    let slips = summary::slips(class);
    let entry = |&(place, fix): &(usize, &Fix)| {
        let graded = &class[place];
        let (name, gain) = (who(&graded.id, &graded.student), format!("{} to {}", graded.score_unfixed(), fix.score));
        let side = |(sign, text): (char, &str)| {
            let text = format!("{sign} {}", clip(&plain(text), 160));
            format!("      {}\n", paint(if sign == '+' { GOOD } else { BAD }, text))
        };
        let place = hang("    ", &format!("{name}: {gain}, at line {} of {}", fix.line, fix.file));
        place + &fix.diff().into_iter().map(side).collect::<String>()
    };
    let all: usize = slips.iter().map(|slip| slip.students.len()).sum();
    let group = |slip: &summary::Slip| {
        let shown = &slip.students[..if all > MOST_LISTED { 1 } else { slip.students.len() }];
        let title = paint(PARTLY, format!("{} ({})", slip.kind.title(), slip.students.len()));
        format!("  {title}\n{}", shown.iter().map(entry).collect::<String>())
    };
    let rest = if all > MOST_LISTED { "  That is one of each kind, and index.html has them all.\n" } else { "" };
    section(&format!("One line from right ({all})"), slips.iter().map(group).collect::<String>() + rest)
}

fn review(class: &[Graded]) -> String {
    let queue: Vec<_> = class.iter().filter(|graded| graded.needs_review).collect();
    let entry = |graded: &&Graded| {
        let reasons: String = graded.review.iter().take(3).map(|reason| hang("    - ", &clip(reason, 300))).collect();
        format!("  {}\n{reasons}", paint(PARTLY, who(&graded.id, &graded.student)))
    };
    section(&format!("To review ({})", queue.len()), listed(&queue, entry))
}

fn absent(results: &Results) -> String {
    let lists = results.lists_without_work();
    let entry = |absent: &Absent| hang("  ", &format!("{}{}", who(&absent.id, &absent.student), absent.outcome()));
    let sections = lists.map(|(_, title, list)| section(&format!("{title} ({})", list.len()), listed(list, entry)));
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

fn listed<T>(items: &[T], entry: impl Fn(&T) -> String) -> String {
    let shown = if items.len() > MOST_LISTED { FIRST_FEW } else { items.len() };
    let mut text: String = items[..shown].iter().map(entry).collect();
    if items.len() > shown {
        text += &format!("  … and {} more in index.html\n", items.len() - shown);
    }
    text
}

fn totals(results: &Results, spread: &Spread) -> String {
    let Spread { max, mean, median, lowest, highest, full_marks, .. } = spread;
    let marked = results.submissions.iter().filter(|graded| !graded.is_unmarked()).count();
    let marked = paint(BOLD, format!("{} marked out of {max}", count(marked, "submission")));
    let shard = results.run.shard.map(|shard| format!(" (shard {} of {})", shard.index, shard.count));
    let unfinished =
        match results.submissions.iter().filter(|graded| graded.unfinished && !graded.is_unmarked()).count() {
            0 => String::new(),
            some => paint(PARTLY, format!("{some} unfinished: give their hand marks with `mazegrade review`.")) + "\n",
        };
    format!(
        "{}{marked}{}\nMean {mean}, median {median}, lowest {lowest}, highest {highest}; {full_marks} with full marks.\n{unfinished}",
        hang("Assignment: ", &results.run.title),
        shard.unwrap_or_default()
    )
}
