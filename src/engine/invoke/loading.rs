//! What to say, and what to flag, about a file that does not load cleanly.

use crate::engine::feedback::{IMPORT, Mistake, PYTHON_2, SYNTAX, TABS, of_ending};
use crate::engine::score::PartResult;
use crate::languages::SCRIPTING;
use crate::runtime::{Cause, Fault, FaultKind, Line, Termination};

const MOST_FAULTS_SHOWN: usize = 3;
const MOST_REASONS: usize = 10;

pub fn of_fault(fault: &Fault) -> Mistake {
    let (line, message) = (fault.at.line, fault.message.trim_end_matches(['.', '?']));
    let lost = fault.loses.first().map_or("The statement that holds it", String::as_str);
    let mistake = match fault.kind {
        FaultKind::Syntax => {
            SYNTAX.says(format!("Python cannot read line {line}: {message}. {lost} could not be run."))
        }
        FaultKind::Python2 => PYTHON_2.says(format!(
            "Line {line} is Python 2, such as a print statement, which Python 3 cannot read. {lost} could not be run."
        )),
        FaultKind::Tabs => TABS.says(format!(
            "Python will not run the file: {message}. Its functions were marked with the tabs turned into spaces."
        )),
    };
    mistake.at(Some(&fault.at)).versus("a line that Python can read", message)
}

/// For a whole program, which Python would not have started.
pub fn of_whole_fault(fault: &Fault) -> Mistake {
    let (Line { file, line }, why) = (&fault.at, fault.message.trim_end_matches(['.', '?']));
    Mistake { message: format!("Python cannot read line {line} of {file}: {why}."), ..of_fault(fault) }
}

pub fn note_faults(faults: &[Fault], diagnostics: &mut PartResult) {
    diagnostics.advice.extend(faults.iter().take(MOST_FAULTS_SHOWN).map(of_fault));
    if let Some(fault) = faults.iter().find(|fault| fault.kind == FaultKind::Python2).or(faults.first()) {
        let (file, line) = (&fault.at.file, fault.at.line);
        diagnostics.flags.push(match fault.kind {
            FaultKind::Syntax => {
                format!("{file} has a syntax error at line {line}. Only the whole definitions around it were marked.")
            }
            FaultKind::Python2 => {
                format!("{file} is Python 2 (line {line}). Only the definitions that Python 3 can read were marked.")
            }
            FaultKind::Tabs => {
                format!("{file} mixes tabs and spaces (line {line}). It was marked with its tabs expanded.")
            }
        });
    }
}

/// Flags whatever in a run may be this machine's doing, or hides work that a person could mark.
pub fn note_run(last: &Termination, troubles: &[Termination], diagnostics: &mut PartResult) {
    for ending in troubles.iter().chain([last]) {
        let (advice, reason) = match ending {
            Termination::Trouble { .. } | Termination::Raised { cause: Cause::Refused, .. } => {
                diagnostics.is_provisional = true;
                (None, of_ending("A run", ending).map(|mistake| mistake.message).unwrap_or_default())
            }
            Termination::Raised { cause: Cause::Import, message, at, module, .. } => {
                let is_new = |module: &&String| {
                    !diagnostics.missing_libraries.contains(module) && diagnostics.flags.len() < MOST_REASONS
                };
                let module = module.as_ref().filter(is_new).cloned();
                // It may be installed by the next time.
                diagnostics.is_provisional |= module.is_some();
                diagnostics.missing_libraries.extend(module);
                (
                    Some(IMPORT.says(format!("An import failed on the marking machine: {message}.")).at(at.as_ref())),
                    format!("It imports something that is not installed here ({message})."),
                )
            }
            Termination::Raised { error, message, .. } if SCRIPTING.change_behind(error, message).is_some() => {
                (of_ending("The program", ending), "It uses names that only Python 2 has.".into())
            }
            Termination::Unanswered { .. } if ending == last => {
                (None, "It asks a question that could not be answered to its liking.".into())
            }
            Termination::Blocked => {
                (None, "A run was stopped by the clock, twice, while it waited for something.".into())
            }
            Termination::Skipped => (None, "It used up its time, so some cases were not run.".into()),
            Termination::Cpu { .. } | Termination::Steps { .. } | Termination::Output { .. } => {
                (None, "A run reached a limit on time or output, and may only have been slow.".into())
            }
            Termination::Died
            | Termination::Garbled
            | Termination::Threads
            | Termination::Processes
            | Termination::Scratch => (None, format!("A run {ending}.")),
            _ => continue,
        };
        // Bounded, since the words come from the student's process.
        if !diagnostics.flags.contains(&reason) && diagnostics.flags.len() < MOST_REASONS {
            diagnostics.flags.push(reason);
            diagnostics.advice.extend(advice);
        }
    }
}
