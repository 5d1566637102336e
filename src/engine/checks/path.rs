//! Is each path legal, is it a shortest one, and is there none where there is none?

use super::cross_case_signals::{CrossCaseSignals, Searched};
use super::follow::{Fault, follow};
use super::path_form::{Given, PathForm};
use super::path_run::{LEGAL, NO_PATH, PathRun, SHORTEST};
use super::progress::note_unseen_walks;
use super::progress::{Shortfall, shortfall};
use super::search::sight;
use super::{search, shown};
use crate::engine::cases::Puzzle;
use crate::engine::feedback::*;
use crate::engine::program::mistakes::{FALSE_NO_PATH, NO_ANSWER, OUTPUT_FORM};
use crate::engine::read::path::{Delivery, Reading, Shown};
use crate::engine::read::values::describe;
use crate::engine::read::values::written;
use crate::engine::score::{CaseMarks, INTERFACE, PartResult, Severity, Slip};
use crate::engine::task::Context;
use crate::runtime::Termination;
use crate::text::plain::clip;
use crate::types::{Picture, Trail};

pub fn judge(context: Context, asked: &PathForm, runs: &[PathRun]) -> PartResult {
    let nothing = if asked.drawn.is_some() { context.words().no } else { context.words().no_path };
    let asked = &PathForm { nothing, ..asked.clone() };
    let readings = believed(asked, runs);
    let form =
        asked.used(&readings.iter().zip(runs).map(|(reading, run)| (&reading.shown, &*run.case)).collect::<Vec<_>>());
    let all: Vec<Searched> = runs
        .iter()
        .zip(&readings)
        .map(|(run, reading)| Searched::of(run, form.path(&reading.shown, &run.case)))
        .collect();
    let usual = CrossCaseSignals::of(&all, all.iter().all(|searched| searched.path.is_some()));
    let traced = |(index, searched)| shortfall(searched, &usual, context.who, &context.case_id(index));
    let mut shorts: Vec<Option<Shortfall>> = match asked.is_printed || asked.drawn.is_some() {
        true => shown::shortfalls(context, runs, &all, &usual),
        false => all.iter().enumerate().map(traced).collect(),
    };

    let solvable = || (0..runs.len()).filter(|index| runs[*index].case.has_path());
    let mostly =
        |holds: &dyn Fn(usize) -> bool| solvable().filter(|index| holds(*index)).count() * 2 > solvable().count();
    let finds_goal = mostly(&|index| shorts[index].as_ref().is_none_or(|short| short.found_goal));
    let cries_wolf = mostly(&|index| readings[index].shown == Shown::NoPath);
    let usual_mistake = solvable().find_map(|index| Some(shorts[index].as_ref()?.mistake.clone()));
    let judge = Judge {
        context,
        asked,
        finds_goal,
        ends_well_with_a_path: usual.ends_well_with_a_path,
        usual_mistake: if cries_wolf || !finds_goal { usual_mistake } else { None },
        cries_wolf,
    };
    let one = |index: usize| judge.case(index, &runs[index], &readings[index], &all[index], shorts[index].take());
    let mut result = PartResult::of((0..runs.len()).map(one));
    let legal = |(searched, marks): (&Searched, &CaseMarks)| {
        searched
            .path
            .as_ref()
            .filter(|_| marks.earned(LEGAL) >= 1.0)
            .map(|path| follow(path, &searched.puzzle.maze).squares)
    };
    search::judge(context, runs, &all.iter().zip(&result.cases).map(legal).collect::<Vec<_>>(), &mut result);

    if !context.is_reported {
        sight::judge(context, LEGAL, &all, &usual, &mut result);
    }
    // Whichever check drew it, a picture also shows the path that was given.
    for (marks, searched) in result.cases.iter_mut().zip(&all) {
        marks.picture = marks.picture.take().map(|picture| with_answer(picture, searched));
    }
    note_unseen_walks(context, LEGAL, &all, &usual.tracer, &mut result);
    if finds_goal && mostly(&|index| readings[index].shown == Shown::Nothing && runs[index].ending().is_normal()) {
        result
            .flags
            .push(format!("{} finds the goal, but what it gives back could not be read as a path.", context.who));
    }
    for ((marks, run), reading) in result.cases.iter_mut().zip(runs).zip(&readings) {
        // The picture shows the search, and not the path that came of it.
        if !run.seen.trace.visits.is_empty() && reading.shown.is_path() {
            (marks.expected, marks.actual) = (Some(asked.write(&run.case)), Some(reading.text.clone()));
        } else if asked.is_printed {
            marks.actual = Some(run.output().to_string()).filter(|text| !text.trim().is_empty());
        }
    }

    if result.merit(context.part) > 0.0 {
        let right = readings.iter().zip(&result.cases).filter(|(_, marks)| marks.earned(LEGAL) >= 1.0);
        let drawn = right.map(|(reading, _)| &reading.departures).max_by_key(|all| all.len());
        let departures = [form.departures(asked), drawn.cloned().unwrap_or_default()].concat();
        slips(context, asked, departures, &readings, runs)
            .into_iter()
            .for_each(|slip| result.slip(context.credit, INTERFACE, slip));
    } else if let Some(mistake) = result.first_mistake()
        && runs.iter().all(|run| run.ending().is_normal())
    {
        // With not even a crash to show for it, it cannot be told from a stub.
        result.charge(INTERFACE, 0.0, mistake.clone());
    }
    result
}

/// Adds the path that was given, as far as it is legal, and then its first step that is not.
fn with_answer(picture: Picture, searched: &Searched) -> Picture {
    let Some(shown) = searched.path.as_ref().map(|path| follow(path, &searched.puzzle.maze)) else { return picture };
    let bad_step = shown.fault.and_then(|fault| match fault {
        Fault::Wall(wall) => Some(wall.point()),
        Fault::Outside(point) | Fault::Jumps(point) => Some(point),
        Fault::Begins(_) => None,
    });
    Picture { answer: Trail(shown.squares), bad_step, ..picture }
}

/// What is printed is a note on the way, unless no path is returned and those that are printed are right.
fn believed(asked: &PathForm, runs: &[PathRun]) -> Vec<Reading> {
    let printed = |run: &&PathRun| run.answer.delivery == Delivery::Printed;
    let answers: Vec<_> = runs.iter().filter(printed).map(|run| (&run.answer.shown, &*run.case)).collect();
    let form = asked.used(&answers);
    let is_right = |(shown, puzzle): &&(&Shown, &Puzzle)| {
        form.path(shown, puzzle).is_some_and(|path| follow(&path, &puzzle.maze).is_right)
    };
    let prints = answers.iter().filter(is_right).count() >= runs.len().min(2)
        && !runs.iter().any(|run| !printed(&run) && run.answer.shown.is_path());
    let believe = |run: &PathRun| match run.answer.delivery {
        Delivery::Printed
            if !prints || !run.case.has_path() && !run.answer.text.contains(&run.case.goal().to_string()) =>
        {
            Reading {
                shown: Shown::NoPath,
                delivery: Delivery::Plain,
                text: asked.nothing.into(),
                ..Reading::default()
            }
        }
        Delivery::Plain if run.located.is_none() && run.answer.shown == Shown::NoPath && run.seen.value().is_null() => {
            Reading { text: asked.nothing.into(), ..run.answer.clone() }
        }
        _ => run.answer.clone(),
    };
    runs.iter().map(believe).collect()
}

struct Judge<'a> {
    context: Context<'a>,
    asked: &'a PathForm,
    /// Whether it gets to the goal in most mazes that have a path.
    finds_goal: bool,
    /// Whether it says that there is no path in most of those.
    cries_wolf: bool,
    ends_well_with_a_path: bool,
    /// What goes wrong in those, if it usually does.
    usual_mistake: Option<Mistake>,
}

impl Judge<'_> {
    fn case(
        &self,
        index: usize,
        run: &PathRun,
        reading: &Reading,
        searched: &Searched,
        short: Option<Shortfall>,
    ) -> CaseMarks {
        let (puzzle, id) = (&*run.case, self.context.case_id(index));
        let subject = format!("On maze {id}, {}", self.context.who);
        let mut marks = CaseMarks::new(&puzzle.title, run.ending());
        let (expected, fewest) = (self.asked.brief(puzzle), puzzle.maze.moves_along(&puzzle.search.path));
        let (partial, wants_shortest) = (self.context.credit.partial, self.context.part.has_marks_for(SHORTEST));
        match (short, &searched.path) {
            (Some(short), _) if !puzzle.has_path() => self.without_path(&mut marks, &id, reading, searched, short),
            (Some(Shortfall { progress, picture, mistake, found_goal }), _) => {
                let is_other_form =
                    reading.shown != Shown::NoPath && searched.path.is_none() && *mistake.kind == NOT_SHOWN;
                let mistake = match is_other_form {
                    true => RETURN_FORM
                        .says(format!(
                            "{subject} reached {}, but gave back {} and not a path.",
                            puzzle.goal_name,
                            describe(run.seen.value())
                        ))
                        .in_answer(),
                    false if *mistake.kind == NO_WALK && matches!(run.ending(), Termination::Exited { .. }) => {
                        of_no_result(self.context.who, &run.seen, "a path")
                    }
                    false => mistake,
                };
                marks.miss(LEGAL, partial * progress, mistake.clone(), &expected, &reading.text);
                let is_length =
                    |length: f64| found_goal && [fewest, fewest + 1].iter().any(|right| *right as f64 == length);
                let share =
                    if matches!(reading.shown, Shown::Length(length) if is_length(length)) { partial } else { 0.0 };
                if puzzle.has_choice && wants_shortest {
                    marks.miss(SHORTEST, share, mistake, format!("a path of {fewest} moves"), "no legal path");
                }
                marks.picture = Some(picture);
            }
            (None, _) if !wants_shortest => marks.pass(LEGAL),
            (None, path) => {
                marks.pass(LEGAL);
                let walked = path.as_ref().map_or(Vec::new(), |path| follow(path, &puzzle.maze).squares);
                let moves = puzzle.maze.moves_along(&walked);
                if moves > fewest {
                    let message =
                        format!("{subject} gave a legal path of {moves} moves, and the shortest has {fewest}.");
                    marks.miss(
                        SHORTEST,
                        0.0,
                        NOT_SHORTEST.says(message).in_answer(),
                        format!("{fewest} moves"),
                        format!("{moves} moves"),
                    );
                    let parting = walked.iter().zip(&puzzle.search.path).take_while(|(own, right)| own == right).last();
                    marks.picture = Some(puzzle.picture(walked.clone(), parting.map(|(square, _)| *square)));
                } else if puzzle.has_choice {
                    marks.pass(SHORTEST);
                }
            }
        }
        marks
    }

    fn without_path(&self, marks: &mut CaseMarks, id: &str, reading: &Reading, searched: &Searched, short: Shortfall) {
        let ending = searched.ending;
        let says_none = reading.shown == Shown::NoPath && (ending.is_normal() || self.finds_goal);
        if says_none && !self.cries_wolf {
            return marks.pass(NO_PATH);
        }
        let is_own_fault = [&WRAPS_ROUND, &NO_VISITED_SET].contains(&short.mistake.kind);
        let subject = format!("On maze {id}, which has no path, {}", self.context.who);
        let (none, is_silent) = (self.asked.none(), self.asked.is_printed && reading.shown == Shown::Nothing);
        let mistake = match (&self.usual_mistake, &searched.path) {
            _ if is_own_fault => short.mistake,
            (Some(usual), _) if says_none || usual.at.as_ref() == ending.at() => usual.clone(),
            (_, _) if let Some(ended) = of_ending(&subject, ending) => {
                if self.finds_goal && self.ends_well_with_a_path {
                    Mistake { kind: &CRASH_WITHOUT_PATH, ..ended }
                } else {
                    ended
                }
            }
            (_, Some(path)) => {
                let flaw = follow(path, &searched.puzzle.maze).flaw(&searched.puzzle.maze);
                FALSE_PATH.says(format!("{subject} gave a path that {flaw}.")).in_answer()
            }
            _ if is_silent => NO_ANSWER.says(format!("{subject} showed no path, but did not say {none}.")),
            _ if self.asked.is_printed => {
                FALSE_PATH.says(format!("{subject} showed {}, and should say {none}.", reading.text))
            }
            _ => FALSE_PATH
                .says(format!("{subject} gave back {}, and should give back {none}.", reading.text))
                .in_answer(),
        };
        // It is right by luck, so it earns only what its search does.
        let progress =
            if says_none { short.progress } else { f64::from(is_silent && ending.is_normal() && self.finds_goal) };
        let got =
            if says_none { format!("{none}, but also for most mazes that have a path") } else { reading.text.clone() };
        marks.miss(NO_PATH, self.context.credit.partial * progress, mistake, none, got);
        marks.picture = Some(short.picture);
    }
}

/// All that is only a matter of form is one slip, and printing is another.
fn slips(
    context: Context,
    asked: &PathForm,
    mut departures: Vec<String>,
    readings: &[Reading],
    runs: &[PathRun],
) -> Vec<Slip> {
    let (who, answers) = (context.who, || readings.iter().zip(runs));
    let example = answers().find(|(reading, run)| reading.shown.is_path() && run.case.has_path());
    let versus = |mistake: Mistake, (reading, run): (&Reading, &PathRun)| {
        let got = if asked.is_printed && asked.drawn.is_some() && reading.shown.is_path() {
            run.output()
        } else {
            &reading.text
        };
        mistake.versus(asked.write(&run.case), got).in_answer()
    };
    let mut slips = Vec::new();
    match example.map(|(reading, _)| (reading.delivery, &reading.shown)) {
        Some((Delivery::Printed, _)) => {
            let line = example.and_then(|(reading, _)| reading.text.lines().last());
            slips.push((Severity::Major, prints_instead(who, "the path", "a path").read_from(line)));
        }
        Some((Delivery::Bundled, _)) => departures.push("comes among other values".into()),
        Some((Delivery::InText, _)) => departures.push("is written out in a string".into()),
        Some((_, Shown::Marked(_))) if asked.given != Given::Marks => {
            departures.push("is given as squares in no order".into())
        }
        _ => {}
    }
    if readings.iter().any(|reading| reading.also_says_no_path) {
        let mistake = FALSE_NO_PATH.says(format!("{who} shows a right path, but also says {}.", asked.none()));
        slips.push((Severity::Major, mistake.versus("the path alone", format!("the path, and {}", asked.none()))));
    }
    let is_other_word = |(reading, run): &(&Reading, &PathRun)| {
        let is_empty = run.seen.value().as_array().is_some_and(Vec::is_empty) || *run.seen.value() == "";
        let is_nothing = run.seen.value().is_null() || is_empty && context.words().empty_is_no_path;
        let is_asked_text = match &asked.no_path {
            Some(words) if !asked.is_printed => *run.seen.value() == **words,
            _ => reading.delivery == Delivery::Plain && (is_nothing || asked.drawn.is_some()),
        };
        reading.shown == Shown::NoPath && !run.case.has_path() && !is_asked_text
    };
    let other_word = answers().find(is_other_word);
    let mut sentences = Vec::new();
    sentences.extend((!departures.is_empty()).then(|| format!("The path from {who} {}.", departures.join(", and "))));
    sentences.extend(other_word.map(|(word, run)| {
        let given = if run.seen.value().is_string() { written(run.seen.value()) } else { word.text.clone() };
        format!("Where there is no path, {who} gives {} and not {}.", clip(&given, 60), asked.none())
    }));
    if let Some(shown) = example.filter(|_| !departures.is_empty()).or(other_word) {
        let kind = match (asked.is_printed, departures.is_empty()) {
            (true, _) => &OUTPUT_FORM,
            (_, true) => &RETURN_FORM,
            (_, false) => &PATH_FORM,
        };
        let mistake = versus(kind.says(sentences.join(" ")), shown);
        slips.push((Severity::Minor, Mistake { in_answer: !departures.is_empty(), ..mistake }));
    }
    slips
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::{Value, json};

    use super::*;
    use crate::engine::read::path::read;
    use crate::engine::task::Run;
    use crate::engine::task::tests::{in_context, returning};
    use crate::maze::Moves;

    const MAZES: [&str; 3] = ["S.. .#E ...", ".S. .#. ..E", "S#E"];

    fn marked(answers: [Value; 3]) -> (Vec<f64>, Vec<&'static str>) {
        let run = |(maze, value)| {
            Run::new(Arc::new(Puzzle::drawn(maze)), returning(value), |puzzle, seen| read(seen, &puzzle.drawing, None))
        };
        let runs: Vec<PathRun> = MAZES.into_iter().zip(answers).map(run).collect();
        let mut result =
            in_context(&[LEGAL, SHORTEST, NO_PATH], |context| judge(context, &PathForm::squares(Moves::Four), &runs));
        let mut codes: Vec<_> = result.mistakes_mut().map(|mistake| mistake.kind.code).collect();
        codes.dedup();
        ([LEGAL, SHORTEST, NO_PATH].map(|check| result.earned(check)).into(), codes)
    }

    fn right() -> [Value; 3] {
        [json!([[0, 0], [0, 1], [0, 2], [1, 2]]), json!([[0, 1], [0, 2], [1, 2], [2, 2]]), json!(null)]
    }

    #[test]
    fn shortest_paths_earn_everything() {
        assert_eq!(marked(right()), (vec![1.0; 3], vec![]));
    }

    #[test]
    fn a_longer_path_is_legal_but_not_shortest() {
        let [_, second, third] = right();
        let long = json!([[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2]]);
        assert_eq!(marked([long, second, third]), (vec![1.0, 0.5, 1.0], vec!["not-shortest"]));
    }

    #[test]
    fn every_departure_in_form_together_is_one_slip() {
        let backwards_xy = [json!([[2, 1], [2, 0], [1, 0]]), json!([[2, 2], [2, 1], [2, 0]]), json!([])];
        assert_eq!(marked(backwards_xy), (vec![1.0; 3], vec!["path-form"]));
    }

    #[test]
    fn a_path_by_way_of_index_minus_one_is_named() {
        let [first, second, _] = right();
        assert_eq!(marked([first, second, json!([[0, 0], [0, -1]])]), (vec![1.0, 1.0, 0.0], vec!["wraps-round"]));
    }

    #[test]
    fn always_saying_none_earns_nothing_where_it_happens_to_fit() {
        assert_eq!(marked([json!(null), json!(null), json!(null)]), (vec![0.0; 3], vec!["no-walk"]));
    }
}
