//! Runs a whole program, and finds the text that holds its answer.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::{Invoker, loading};
use crate::engine::feedback::Mistake;
use crate::engine::find::Candidate;
use crate::engine::read::values::uncoloured;
use crate::runtime::{Invocation, Launch, Observation, Request, Termination};
use crate::text::pattern;
use crate::types::File;

/// A menu's line for leaving it, such as "5. Quit" or "[q] exit".
static QUIT: LazyLock<Regex> = pattern!(r"(?i-u)\b([0-9a-z])[\]).: =-]{1,4}(?:save (?:and|&) )?(?:quit|exit)\b");

/// Such as "Press Enter to start".
static PAUSE: LazyLock<Regex> = pattern!(r"(?i-u)\b(?:press|hit|tap)\b[ -~]{0,12}\b(?:enter|return|any ?key)\b");
/// Some programs pause at each step of their search.
const MOST_PAUSES: usize = 5000;

/// Whether a text holds an answer of the kind wanted, right or wrong.
pub type HoldsAnswer<'a> = &'a dyn Fn(&str) -> bool;

/// One run of a whole program.
pub type Launched = (Request, Observation, Located);

/// Where a whole program put its answer, and how it ended as far as its marks go.
#[derive(Clone)]
pub struct Located {
    /// The text that holds the answer or, if none does, the text that should have.
    pub text: String,
    /// Whether there is an answer, right or wrong.
    pub has_answer: bool,
    /// Where the answer should have been, and where it was found.
    pub misplaced: Option<(String, String)>,
    /// The file that it should have written, if it did not.
    pub unwritten: Option<String>,
    /// Normal once there is an answer.
    pub ending: Termination,
    /// How it ended once it had answered, if not normally.
    pub afterwards: Option<Termination>,
}

impl Invoker<'_> {
    pub fn candidates(&self, name: &str) -> &[Candidate] {
        self.programs.iter().find(|(known, _)| known == name).map_or(&[], |(_, candidates)| candidates)
    }

    /// Notes which candidate was marked. One that `works` is the program for every later part.
    pub fn keep_candidate(&mut self, chosen: &Candidate, works: bool) {
        for (_, candidates) in self.programs.iter_mut().filter(|(name, _)| *name == chosen.program.name) {
            candidates.retain(|other| !works || other.program == chosen.program);
            candidates.sort_by_key(|other| other.program != chosen.program);
        }
    }

    pub fn own_sources(&self) -> impl Iterator<Item = &File> {
        let work = self.code.work();
        work.files.iter().filter(move |file| file.source().is_some() && !work.is_staff(&file.path))
    }

    /// Why Python would refuse to run one of these files.
    pub fn fault_in(&self, paths: &[String]) -> Option<Mistake> {
        self.code.outline().faults.iter().find(|fault| paths.contains(&fault.at.file)).map(loading::of_whole_fault)
    }

    /// `writes` names the file that should hold the answer. Without one, the answer should be printed.
    pub fn launch(&mut self, request: Request, writes: Option<&str>, holds_answer: HoldsAnswer) -> Result<Launched> {
        let (seen, located) = self.launch_once(&request, writes, holds_answer)?;
        // A line of a log may look like an answer before the program has begun.
        let may_go_on = !located.has_answer || writes.is_none() && !holds_answer(&uncoloured(&seen.output));
        if let Some(launch) = request.launch().filter(|_| may_go_on && PAUSE.is_match(&seen.output)) {
            // The pause may come after its input is read, or before.
            for before in ["", "\n"] {
                let input = [before, &launch.input, &"\n".repeat(MOST_PAUSES)].concat();
                let request =
                    Request { invocation: Invocation::Program(Launch { input, ..launch.clone() }), ..request.clone() };
                let (seen, located) = self.launch_once(&request, writes, holds_answer)?;
                if located.has_answer || launch.input.is_empty() && !QUIT.is_match(&located.text) {
                    return Ok((request, seen, located));
                }
            }
        }
        // Some write their answer only on the way out of a menu, which a person would leave.
        if !located.has_answer
            && let Some((launch, key)) = request.launch().zip(QUIT.captures(&located.text))
        {
            let invocation =
                Invocation::Program(Launch { input: format!("{}{}\n", launch.input, &key[1]), ..launch.clone() });
            let request = Request { invocation, ..request.clone() };
            let (seen, left) = self.launch_once(&request, writes, holds_answer)?;
            if left.has_answer || left.ending.is_normal() {
                return Ok((request, seen, left));
            }
        }
        Ok((request, seen, located))
    }

    fn launch_once(
        &mut self,
        request: &Request,
        writes: Option<&str>,
        holds_answer: HoldsAnswer,
    ) -> Result<(Observation, Located)> {
        let key = serde_json::to_string(request)?;
        let seen = match self.runs.iter().find(|(known, _)| *known == key) {
            Some((_, seen)) => seen.clone(),
            None => {
                let has_answered =
                    |seen: &Observation| in_place(seen, writes, holds_answer).is_some_and(|text| holds_answer(&text));
                let seen = self.code.run_until(request, &has_answered)?;
                self.runs.extend((seen.ending != Termination::Skipped).then(|| (key, seen.clone())));
                seen
            }
        };
        self.note_repairs(&seen);
        let located = locate(&seen, writes, holds_answer);
        Ok((seen, located))
    }
}

/// The text in the place where the rubric asks for the answer.
fn in_place(seen: &Observation, writes: Option<&str>, holds_answer: HoldsAnswer) -> Option<String> {
    match writes {
        Some(name) => seen.program().written.iter().find(|(known, _)| known == name).map(|(_, text)| uncoloured(text)),
        None => [&seen.output, &seen.program().errors]
            .into_iter()
            .map(|text| uncoloured(text))
            .find(|text| holds_answer(text)),
    }
}

fn locate(seen: &Observation, writes: Option<&str>, holds_answer: HoldsAnswer) -> Located {
    let place = |file: Option<&str>| file.map_or("printed".into(), |name| format!("written to {name}"));
    let screen = uncoloured(&[&*seen.output, &seen.program().errors].concat());
    let files = seen.program().written.iter().map(|(name, text)| (Some(&**name), uncoloured(text)));
    let elsewhere = || files.chain([(None, screen.clone())]).find(|(_, text)| holds_answer(text));
    let in_place = in_place(seen, writes, holds_answer);
    let (answer, misplaced) = match in_place.clone().filter(|text| holds_answer(text)) {
        Some(text) => (Some(text), None),
        None => elsewhere().map(|(file, text)| (text, (place(writes), place(file)))).unzip(),
    };
    let (ending, afterwards) = match &seen.ending {
        ending if ending.is_normal() => (Termination::Returned, seen.program().afterwards.clone()),
        ending if answer.is_some() => (Termination::Returned, Some(ending.clone())),
        ending => (ending.clone(), None),
    };
    Located {
        has_answer: answer.is_some(),
        unwritten: if in_place.is_none() { writes.map(String::from) } else { None },
        text: answer.or(in_place.filter(|text| !text.trim().is_empty())).unwrap_or(screen),
        misplaced,
        ending,
        afterwards,
    }
}
