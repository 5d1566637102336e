//! `memory-safe`: each case is run again with memory checks on.

use anyhow::Result;

use super::MEMORY_SAFE;
use crate::engine::bind::Caller;
use crate::engine::feedback::{MEMORY_FAULT, MEMORY_LEAK};
use crate::engine::score::PartResult;
use crate::engine::task::{Context, Run};
use crate::runtime::{MemoryUse, Request, Termination, Watch};
use crate::text::count;

const EXPECTED: &str = "only its own memory, all freed";

/// Adds to cases whose answers have been judged under `main`.
pub fn judge<C, A>(caller: &mut Caller, runs: &[Run<C, A>], main: &str, result: &mut PartResult) -> Result<()> {
    let (who, mut is_unchecked) = (Context::of(caller).who.to_string(), false);
    for (index, (run, marks)) in runs.iter().zip(&mut result.cases).enumerate() {
        let ending = run.ending();
        // A run that was stopped would only be stopped again.
        let can_tell = ending.is_normal() || matches!(ending, Termination::Raised { .. });
        let mut memory = Some(MemoryUse::Sound);
        if can_tell && run.request.language().manages_memory() {
            let watch = Watch { check_memory: true, ..run.request.watch.clone() };
            memory = caller.invoker.run(&Request { watch, ..run.request.clone() })?.memory;
        }
        is_unchecked |= memory.is_none();
        let subject = format!("In test {}, {who}", Context::of(caller).case_id(index));
        let crash = marks.mistake(main).filter(|_| !ending.is_normal()).cloned();
        match (memory, crash) {
            (Some(MemoryUse::Fault { what, at }), crash) if !what.is_empty() => {
                let fault = MEMORY_FAULT.says(format!("{subject} {what}.")).at(at.as_ref());
                marks.miss(MEMORY_SAFE, 0.0, crash.unwrap_or(fault), EXPECTED, format!("it {what}"));
            }
            (_, Some(crash)) => marks.miss(MEMORY_SAFE, marks.earned(main), crash, EXPECTED, "it did not finish"),
            (Some(MemoryUse::Leak { blocks, bytes, at }), None) => {
                let lost = format!("{bytes} bytes in {}", count(blocks as usize, "block"));
                let message = format!("{subject} never freed {lost}. This line allocated the first of them.");
                marks.miss(MEMORY_SAFE, 0.0, MEMORY_LEAK.says(message).at(Some(&at)), EXPECTED, format!("{lost} lost"));
            }
            _ => marks.pass(MEMORY_SAFE),
        }
    }
    if is_unchecked {
        // The sanitizer's library may be installed by the next time.
        result.is_provisional = true;
        result.flags.push(format!("{who} could not be built with memory checks, so nothing was taken off for memory."));
    }
    Ok(())
}
