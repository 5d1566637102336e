//! Points each mistake in an answer at the line that printed or returned it.

use anyhow::Result;

use super::bind::Caller;
use super::feedback::{DIVISION, Mistake};
use super::score::PartResult;
use super::task::Run;
use crate::runtime::{Line, Observation};

/// The line is found by running the mistake's first case again.
pub fn locate<C, A>(caller: &mut Caller, runs: &[Run<C, A>], result: &mut PartResult) -> Result<()> {
    let in_cases =
        result.cases.iter().enumerate().flat_map(|(index, case)| case.mistakes().map(move |mistake| (index, mistake)));
    let answered = runs.iter().position(|run| run.seen.ending.is_normal()).unwrap_or(0);
    let mut wanted: Vec<(usize, Mistake)> = Vec::new();
    for (index, mistake) in in_cases.chain(result.charges.iter().map(|charge| (answered, &charge.mistake))) {
        let is_new = wanted.iter().all(|(_, earlier)| earlier.kind != mistake.kind);
        if mistake.in_answer && mistake.at.is_none() && index < runs.len() && is_new {
            wanted.push((index, mistake.clone()));
        }
    }
    let divided_at = runs.iter().find_map(|run| run.seen.origins.divided_at.as_ref());
    for mistake in result.mistakes_mut().filter(|mistake| *mistake.kind == DIVISION && mistake.at.is_none()) {
        mistake.at = divided_at.cloned();
    }
    let mut reruns: Vec<Option<Observation>> = vec![None; runs.len()];
    for (index, first) in wanted {
        if reruns[index].is_none() && runs[index].seen.ending.is_normal() {
            let mut request = runs[index].request.clone();
            (request.watch.locate, request.watch.focus) =
                (true, caller.function.map(|function| function.defined_as.clone()));
            reruns[index] = Some(caller.invoker.run(&request)?);
        }
        let line = reruns[index].as_ref().and_then(|seen| source_of(&first, seen));
        for mistake in result
            .mistakes_mut()
            .filter(|mistake| mistake.kind == first.kind && mistake.in_answer && mistake.at.is_none())
        {
            mistake.at = line.cloned();
        }
    }
    Ok(())
}

fn source_of<'s>(mistake: &Mistake, seen: &'s Observation) -> Option<&'s Line> {
    let returned_at = if seen.values().is_empty() { None } else { seen.origins.returned_at.as_ref() };
    let Some(text) = mistake.read_from.as_deref().map(str::trim) else { return returned_at };
    let printed = seen.origins.printed.iter().rev().find(|printed| printed.text.contains(text));
    printed.map(|printed| &printed.at).or(if seen.value().is_null() { None } else { returned_at })
}
