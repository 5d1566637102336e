//! Runs a whole program, and finds the text that holds its answer.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::{Invoker, loading};
use crate::engine::feedback::Mistake;
use crate::engine::find::Candidate;
use crate::engine::read::values::uncoloured;
use crate::model::File;
use crate::runner::{BuildError, Ending, Launch, Observation, Program, Request};
use crate::text::pattern;

/// A menu's line for leaving it, such as "5. Quit" or "[q] exit".
static QUIT: LazyLock<Regex> = pattern!(r"(?i-u)\b([0-9a-z])[\]).: =-]{1,4}(?:save (?:and|&) )?(?:quit|exit)\b");

/// Whether a text holds an answer of the kind wanted, right or wrong.
pub type HoldsAnswer<'a> = &'a dyn Fn(&str) -> bool;

impl Invoker<'_> {
    pub fn candidates(&self, name: &str) -> &[Candidate] {
        self.programs.iter().find(|(known, _)| known == name).map_or(&[], |(_, candidates)| candidates)
    }

    /// Notes which candidate was marked. One that `works` is the program for every later part.
    pub fn settle_on(&mut self, chosen: &Candidate, works: bool) {
        for (_, candidates) in self.programs.iter_mut().filter(|(name, _)| *name == chosen.program.name) {
            candidates.retain(|other| !works || other.program == chosen.program);
            candidates.sort_by_key(|other| other.program != chosen.program);
        }
    }

    pub fn own_sources(&self) -> impl Iterator<Item = &File> {
        let (files, staff) = self.code.files();
        files.iter().filter(move |file| file.source().is_some() && !staff.contains(&&*file.path))
    }

    pub fn build_error(&mut self, program: &Program) -> Result<Option<BuildError>> {
        self.code.build_error(program)
    }

    /// Why Python would refuse to run one of these files.
    pub fn fault_in(&self, paths: &[String]) -> Option<Mistake> {
        self.code.outline().faults.iter().find(|fault| paths.contains(&fault.at.file)).map(loading::of_whole_fault)
    }

    /// The observation's `output` is the text that holds the answer, wherever that was put.
    pub fn launch(
        &mut self,
        request: &Request,
        writes: Option<&str>,
        holds_answer: HoldsAnswer,
    ) -> Result<Observation> {
        let seen = self.launch_once(request, writes, holds_answer)?;
        // Some write their answer only on the way out of a menu, which a person would leave.
        let key = QUIT.captures(&seen.output).filter(|_| !seen.has_answer);
        let Some((launch, key)) = request.launch.as_ref().zip(key) else { return Ok(seen) };
        let launch = Some(Launch { input: format!("{}{}\n", launch.input, &key[1]), ..launch.clone() });
        let left = self.launch_once(&Request { launch, ..request.clone() }, writes, holds_answer)?;
        Ok(if left.has_answer || left.ending.is_normal() { left } else { seen })
    }

    fn launch_once(
        &mut self,
        request: &Request,
        writes: Option<&str>,
        holds_answer: HoldsAnswer,
    ) -> Result<Observation> {
        let asked = |seen: &Observation| match writes {
            Some(name) => seen.written.iter().find(|(known, _)| known == name).map(|(_, text)| uncoloured(text)),
            None => [&seen.output, &seen.errors].map(|it| uncoloured(it)).into_iter().find(|it| holds_answer(it)),
        };
        let key = serde_json::to_string(request)?;
        let mut seen = match self.runs.iter().find(|(known, _)| *known == key) {
            Some((_, seen)) => seen.clone(),
            None => {
                let seen = self.code.run_until(request, &|seen| asked(seen).is_some_and(|it| holds_answer(&it)))?;
                self.runs.extend((seen.ending != Ending::Skipped).then(|| (key, seen.clone())));
                seen
            }
        };
        let place = |file: Option<&str>| file.map_or("printed".into(), |name| format!("written to {name}"));
        let screen = uncoloured(&[&*seen.output, &seen.errors].concat());
        let files = seen.written.iter().map(|(name, text)| (Some(&**name), uncoloured(text)));
        let elsewhere = || files.chain([(None, screen.clone())]).find(|(_, text)| holds_answer(text));
        let in_place = asked(&seen);
        let (output, misplaced) = match in_place.clone().filter(|text| holds_answer(text)) {
            Some(text) => (Some(text), None),
            None => elsewhere().map(|(file, text)| (text, (place(writes), place(file)))).unzip(),
        };
        (seen.has_answer, seen.misplaced) = (output.is_some(), misplaced);
        seen.unwritten = writes.filter(|_| in_place.is_none()).map(String::from);
        seen.output = output.or(in_place.filter(|text| !text.trim().is_empty())).unwrap_or(screen);
        if matches!(seen.ending, Ending::Exited { .. }) {
            seen.ending = Ending::Returned;
        }
        Ok(seen.settled(&|seen| seen.has_answer))
    }
}
