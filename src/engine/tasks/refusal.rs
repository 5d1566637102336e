//! Refuse a text that is not a maze, and accept one that is.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use crate::engine::bind::Caller;
use crate::engine::cases::{Mazes, Reference, Source};
use crate::engine::feedback::{ACCEPTS_BAD_MAZE, REFUSES_GOOD_MAZE, of_ending};
use crate::engine::invoke::slots::{ArgumentEncoding, Input};
use crate::engine::invoke::{Invoker, Located};
use crate::engine::part::{AnyTask, boxed};
use crate::engine::read::values::uncoloured;
use crate::engine::score::{CaseMarks, PartResult};
use crate::engine::spec::Spec;
use crate::engine::task::{Attempt, Context, Run, RunOf, Task};
use crate::maze::Random;
use crate::rubric::Invalid;
use crate::runtime::{Cause, Observation, Outcome, Termination};
use crate::text::pattern;
use crate::text::plain::clip;

pub const REFUSES: &str = "refuses";
const GOOD_SIZE: (usize, usize) = (9, 9);

/// Where the rubric has no `pattern` and no `exit_code`.
static COMPLAINT: LazyLock<Regex> = pattern!(
    r"(?i-u)\b(?:error|invalid|illegal|malformed|bad|missing|incorrect|not (?:a )?(?:valid|maze|rectangular))"
);

#[derive(Clone)]
struct Text {
    title: String,
    input: Input,
    is_bad: bool,
}

struct Refusal {
    /// At least one is a good maze, so that refusing everything earns nothing.
    cases: Vec<Text>,
    pattern: Option<Regex>,
    exit_code: Option<u8>,
    encoding: ArgumentEncoding,
}

pub fn build(spec: &Spec) -> Result<Box<dyn AnyTask>, Invalid> {
    let (mazes, mut cases) = (Mazes::searched_by(spec, Reference::Breadth)?, Vec::new());
    let random = |index: usize| Random::on_stream(spec.rubric.seed, Mazes::stream_of(spec) + index as u64);
    for (index, case) in spec.part.cases.iter().enumerate() {
        cases.push(match case.maze.as_ref().filter(|_| case.bad) {
            Some(text) => {
                let size = (text.lines().count(), text.lines().next().map_or(0, |row| row.chars().count()));
                let input = Input { text: Some(text.clone()), ..Input::of_size(size, false) };
                Text { title: case.title.clone().unwrap_or("a bad maze".into()), input, is_bad: true }
            }
            None => {
                let (puzzle, _) = mazes.stated(case, &spec.at(format!("cases[{index}]")), random(index))?;
                Text { input: puzzle.input(), title: puzzle.title, is_bad: false }
            }
        });
    }
    spec.require_tested(REFUSES, cases.iter().any(|case| case.is_bad), "`bad = true`")?;
    if cases.iter().all(|case| case.is_bad) {
        let good = mazes.draw_one(mazes.fallback(), GOOD_SIZE, &mut random(cases.len()));
        let good = good.map_err(|error| Invalid::at(spec.at("cases"), format!("add a good maze to these: {error}")))?;
        cases.push(Text { input: good.input(), title: "a good maze".into(), is_bad: false });
    }
    let has_code = spec.part.exit_code.is_none() || spec.part.program.is_some();
    Invalid::unless(has_code, spec.at("exit_code"), "this is for a whole `program`")?;
    let (pattern, exit_code) = (super::pattern_of(spec)?, spec.part.exit_code);
    Ok(boxed(Refusal { cases, pattern, exit_code, encoding: mazes.encoding() }))
}

/// All that it printed, and any text that it returned.
fn said(seen: &Observation) -> String {
    uncoloured(&[&*seen.output, &seen.program().errors, seen.value().as_str().unwrap_or_default()].concat())
}

impl Refusal {
    /// For each sign of a refusal that is asked for, such as its words and its exit code, whether the run gave it.
    fn signs(&self, seen: &Observation) -> Vec<bool> {
        let (text, code) = (said(seen), seen.program().exit_code);
        if let Termination::Raised { cause: Cause::Deliberate, error, message, .. } = &seen.ending {
            let says_why = self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(&format!("{error}: {message}")));
            // A function refuses by raising. A program that lets that escape has not ended as it should.
            return if matches!(seen.outcome, Outcome::Program(_)) {
                vec![says_why, false]
            } else {
                vec![true, says_why]
            };
        }
        let says = self.pattern.as_ref().map(|pattern| pattern.is_match(&text));
        let ends = self.exit_code.map(|wanted| code == Some(wanted.into()));
        match (says, ends) {
            _ if !seen.ending.is_normal() => vec![false],
            (None, None) => vec![COMPLAINT.is_match(&text) || code.is_some_and(|code| code != 0)],
            _ => says.into_iter().chain(ends).collect(),
        }
    }

    fn expected(&self) -> String {
        let says = self.pattern.as_ref().map(|pattern| format!("says something that matches {pattern}"));
        let ends = self.exit_code.map(|code| format!("ends with exit code {code}"));
        let asked: Vec<String> = says.into_iter().chain(ends).collect();
        format!("it {}", if asked.is_empty() { "reports an error".into() } else { asked.join(", and ") })
    }
}

impl Task for Refusal {
    type Case = Text;
    type Answer = ();

    fn main_check(&self) -> &'static str {
        REFUSES
    }

    fn cases(&self) -> &[Text] {
        &self.cases
    }

    fn input(&self, case: &Text) -> Input {
        case.input.clone()
    }

    fn encoding(&self, _: &Invoker) -> ArgumentEncoding {
        self.encoding.clone()
    }

    fn observe(&self, caller: &mut Caller, case: Text, draw: usize) -> Result<RunOf<Self>> {
        if caller.part.program.is_none() {
            return caller.run(&case.input, draw).map(|ran| Run::new(case, ran, |_, _| ()));
        }
        // How it ends is its answer, so it is always run to its end.
        let (request, seen, located) = caller.launch(caller.request(&case.input, draw), &|_| false)?;
        Ok(Run::of_program(case, (request, seen, Located { has_answer: true, ..located }), |_, _| ()))
    }

    fn judge(&self, context: Context, runs: &[RunOf<Self>]) -> PartResult {
        let (who, expected, mut result) = (context.who, self.expected(), PartResult::default());
        for (index, Run { case, seen, .. }) in runs.iter().enumerate() {
            let (mut marks, signs, text) = (CaseMarks::new(&case.title, &seen.ending), self.signs(seen), said(seen));
            let last = text.lines().map(str::trim).rfind(|line| !line.is_empty());
            let words = last.map_or("says nothing".into(), |line| format!("says {:?} last", clip(line, 80)));
            let ends =
                seen.program().exit_code.map_or(String::new(), |code| format!(", and ends with exit code {code}"));
            let got = if seen.ending.is_normal() { format!("it {words}{ends}") } else { format!("it {}", seen.ending) };
            let subject = format!("In test {} ({}), {who}", context.case_id(index), case.title);
            if !case.is_bad && signs.iter().all(|sign| *sign) {
                let mistake =
                    REFUSES_GOOD_MAZE.says(format!("{subject} refuses a maze that has nothing wrong with it."));
                result.charge(REFUSES, 0.0, mistake.versus("it takes the maze", got));
            } else if case.is_bad && signs.iter().all(|sign| *sign) {
                marks.pass(REFUSES);
            } else if case.is_bad {
                let share = if signs.contains(&true) { context.credit.after_slip() } else { 0.0 };
                let how = if share > 0.0 { "does not refuse it as the handout asks" } else { "does not refuse it" };
                let accepts = ACCEPTS_BAD_MAZE.says(format!("{subject} was given a bad maze, and {how}."));
                marks.miss(REFUSES, share, of_ending(&subject, &seen.ending).unwrap_or(accepts), &expected, got);
            }
            result.cases.push(marks);
        }
        result
    }

    fn telling_cases(&self) -> Vec<usize> {
        (0..self.cases.len()).collect()
    }

    fn unexplained(&self, _: &Attempt<Self>) -> Vec<usize> {
        Vec::new()
    }
}
