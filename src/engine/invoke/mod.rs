//! Puts requests to one submission: finds its functions, calls them and runs its program.

mod building;
mod files;
mod launching;
mod loading;
mod lookup;
pub mod slots;
mod staff;

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::Value;

use super::feedback::{MISSING, Mistake, TROUBLE, of_ending};
use super::find::is_file_called;
use super::find::{Candidate, find_all};
use super::score::PartResult;
use crate::languages::SCRIPTING;
use crate::rubric::{PartRubric, Rubric};
use crate::runner::{Session, TrialLimits, TrialOutcome};
use crate::runtime::{
    Allowance, Answered, Argument, BuildError, Call, Environment, Fault, Function, Invocation, Observation, Outline,
    Program, Request, SeenCall, Termination, Watch, Work,
};
use crate::syntax::{self, Tree};
use crate::text::names::folded;
use crate::types::{File, digest};
pub use launching::{HoldsAnswer, Launched, Located};
pub use loading::note_run;
pub use lookup::slips as lookup_slips;
use slots::Input;
pub use staff::{StaffFault, Trust, supplied};

/// The extra mazes of a part have this fraction of a submission's time.
const SHARE_OF_TIME_ASIDE: u32 = 9;

/// A `Session`, without the lifetimes of its worker and its runner.
pub trait Runnable {
    fn outline(&self) -> &Outline;
    fn work(&self) -> &Work;
    fn trial(&mut self) -> &mut Option<(TrialLimits, TrialOutcome)>;
    fn begin_part(&mut self, parts_left: usize);
    fn allowance(&mut self) -> &mut Allowance;
    /// Builds a program, if it is one that is compiled, and says why that failed.
    fn build_error(&mut self, program: &Program) -> Result<Option<BuildError>>;
    /// An `Err` is the grader's failure. Whatever the submission does is an `Observation`.
    fn run_until(&mut self, request: &Request, has_answered: Answered) -> Result<Observation>;
    /// Opens a program of the staff's where the submission cannot see it.
    fn open_apart<'s>(&'s mut self, files: &'s [File], entry: &'s str) -> Result<Box<dyn Runnable + 's>>;
}

impl Runnable for Session<'_, '_> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn begin_part(&mut self, parts_left: usize) {
        Session::begin_part(self, parts_left);
    }

    fn trial(&mut self) -> &mut Option<(TrialLimits, TrialOutcome)> {
        &mut self.trial
    }

    fn allowance(&mut self) -> &mut Allowance {
        &mut self.allowance
    }

    fn work(&self) -> &Work {
        &self.work
    }

    fn build_error(&mut self, program: &Program) -> Result<Option<BuildError>> {
        Session::build_error(self, program)
    }

    fn run_until(&mut self, request: &Request, has_answered: Answered) -> Result<Observation> {
        Session::run(self, request, has_answered)
    }

    fn open_apart<'s>(&'s mut self, files: &'s [File], entry: &'s str) -> Result<Box<dyn Runnable + 's>> {
        Ok(Box::new(Session::open_apart(self, files, entry)?))
    }
}

pub struct Invoker<'a> {
    pub rubric: &'a Rubric,
    pub trust: Trust,
    /// Whether the student may have been shown some of the mazes, with their answers.
    pub is_resubmission: bool,
    /// Whether every case gets a `Transcript`.
    pub keeps_transcripts: bool,
    /// A value that each part marked so far returned, by its key.
    pub returned: BTreeMap<String, Value>,
    entry: &'a str,
    pub(super) code: &'a mut dyn Runnable,
    /// In every language that the rubric accepts.
    outline: Outline,
    callables: Vec<building::Callable>,
    /// By the key of their part.
    functions: BTreeMap<String, Function>,
    /// Runs of the whole program, which several parts may ask for.
    runs: Vec<(String, Observation)>,
    /// What could be each program that the rubric names, the likeliest first.
    programs: Vec<(String, Vec<Candidate>)>,
    diagnostics: PartResult,
    /// The grader's own failure, if it could not read the files.
    unread: Option<Mistake>,
}

impl<'a> Invoker<'a> {
    pub fn new(rubric: &'a Rubric, entry: &'a str, code: &'a mut dyn Runnable) -> Invoker<'a> {
        let of_functions = || rubric.parts.iter().filter(|(_, part)| part.is_function());
        // Disabled parts too: their functions still mark where the program's own run begins.
        let names: Vec<String> = of_functions().map(|(_, part)| part.function.clone()).collect();
        let outline = files::outline(rubric, entry, code);
        let find = |part: &PartRubric| {
            let own = files::within(rubric, part, &outline);
            // Only a driver knows what to do with a class.
            let classes =
                part.driver.as_ref().map(|_| Outline { functions: own.classes.clone(), ..Outline::default() });
            let found =
                [own].into_iter().chain(classes).filter_map(|outline| lookup::by_name(&outline, entry, part, &names));
            found.min_by_key(|function| (function.name != part.function, function.scope))
        };
        let functions = of_functions().filter_map(|(key, part)| Some((key.clone(), find(part)?))).collect();
        let programs = find_all(rubric, code.work());
        let (trust, is_resubmission, returned, runs, callables, diagnostics) = Default::default();
        Invoker {
            rubric,
            trust,
            is_resubmission,
            keeps_transcripts: false,
            returned,
            entry,
            code,
            outline,
            callables,
            functions,
            runs,
            programs,
            diagnostics,
            unread: None,
        }
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// Whether the file that was handed in can be run from top to bottom.
    pub fn has_script(&self) -> bool {
        SCRIPTING.owns(self.entry)
    }

    /// Gives the next part its share of the time.
    pub fn begin_part(&mut self, parts_left: usize) -> Result<()> {
        self.code.begin_part(parts_left);
        if self.has_script()
            && self.outline().functions.is_empty()
            && self.outline().faults.is_empty()
            && self.programs.is_empty()
        {
            // Only a run tells a file with no functions from one that the harness failed to read.
            let seen = self.run(&Request {
                invocation: Invocation::DEFINITIONS,
                ..self.request(&Input::of_size((1, 1), false), 0)
            })?;
            self.unread = of_ending("It", &seen.ending).filter(|mistake| *mistake.kind == TROUBLE);
        }
        Ok(())
    }

    /// Runs from now until `come_back` have a little time of their own, and add no flag or advice.
    pub fn step_aside(&mut self) -> (Allowance, PartResult) {
        let time = self.rubric.limits.total() / SHARE_OF_TIME_ASIDE;
        let needs_patience = self.code.allowance().needs_patience;
        let aside = Allowance { total_time: time, part_time: time, needs_patience, ..Allowance::default() };
        (std::mem::replace(self.code.allowance(), aside), self.diagnostics.clone())
    }

    pub fn come_back(&mut self, before: (Allowance, PartResult)) {
        (*self.code.allowance(), self.diagnostics) = before;
    }

    pub fn function(&self, key: &str) -> Option<Function> {
        self.functions.get(key).cloned()
    }

    /// The part's function. If no name is close, the unclaimed function that `fits` best, if any fits at all.
    pub fn find(
        &mut self,
        key: &str,
        part: &PartRubric,
        mut fits: impl FnMut(&mut Invoker, &Function) -> Result<f64>,
    ) -> Result<Option<Function>> {
        let (wanted, own) = (&part.function, files::within(self.rubric, part, &self.outline));
        if self.functions.contains_key(key) || self.fault_losing(wanted).is_some() {
            self.function(key).iter().for_each(|function| self.flag_doubtful_file(function, part, &own));
            return Ok(self.function(key));
        }
        let mut best = (0.0, None);
        for guess in lookup::guesses(&own, part, &self.watched()) {
            // What a wrong guess does when it is called says nothing about the submission.
            let diagnostics = self.diagnostics.clone();
            self.functions.insert(key.into(), guess.clone());
            let fit = fits(self, &guess)?;
            self.functions.remove(key);
            self.diagnostics = PartResult { is_provisional: self.diagnostics.is_provisional, ..diagnostics };
            if fit > best.0 {
                best = (fit, Some(guess));
            }
        }
        if let Some(guess) = &best.1 {
            let reason = format!("There is no {wanted}; {} behaves like it and was marked in its place.", guess.name);
            self.diagnostics.flags.push(reason);
            self.functions.insert(key.into(), guess.clone());
        }
        Ok(best.1)
    }

    /// Intake has already said so if it was unsure which script to mark.
    fn flag_doubtful_file(&mut self, function: &Function, part: &PartRubric, own: &Outline) {
        let (name, file) = (&function.name, &function.at.file);
        let is_rival = |other: &&Function| {
            let is_compiled = function.language() != SCRIPTING || other.language() != SCRIPTING;
            let is_alike = other.parameters.len() == function.parameters.len() && part.driver.is_none();
            is_compiled && is_alike && other.name == *name && other.at.file != *file && !files::is_aside(&other.at.file)
        };
        if let Some(rival) = own.functions.iter().find(is_rival) {
            self.flag(format!("The {name} in {file} was marked, but {} has one too.", rival.at.file));
        } else if let Some(wanted) = part.file.as_ref().filter(|wanted| !is_file_called(file, wanted))
            && self.rubric.parts.values().any(|other| other.file.as_ref().is_some_and(|other| other != wanted))
        {
            self.flag(format!("There is no {wanted}, so {file} was marked in its place."));
        }
    }

    /// Whether its body is only what starter code has, such as `pass` or `return null;`.
    pub fn is_stub(&self, function: &Function) -> bool {
        let Some((language, text)) = self.code.work().file(&function.at.file).and_then(File::source) else {
            return false;
        };
        let outline = syntax::Outline::read(language.grammar(), &Tree::of(language.grammar(), text));
        outline.definitions.iter().any(|own| own.is_stub && own.name == function.name && own.line == function.at.line)
    }

    pub fn watched(&self) -> Vec<String> {
        self.functions.values().map(|function| function.defined_as.clone()).collect()
    }

    /// A request with no calls yet, whose prompts and command line are answered with the input's size.
    ///
    /// Its seed is a digest, so a program that prints it gives nothing away about the rubric's.
    pub fn request(&self, input: &Input, draw: usize) -> Request {
        let hashed = digest([&self.rubric.seed.to_le_bytes()[..], &(draw as u64).to_le_bytes()]);
        let seed = u64::from_str_radix(&hashed[..12], 16).unwrap_or_default();
        let (rows, cols) = input.size;
        let sizes = if input.width_first { [cols, rows] } else { [rows, cols] }.map(|side| side.to_string()).to_vec();
        let environment = Environment { argv: sizes.clone(), sizes, ..Environment::default() };
        let watch = Watch { functions: self.watched(), ..Watch::default() };
        Request { seed, size: input.size, environment, watch, ..Request::default() }
    }

    /// Watches every function, so that recursion in any of them is seen.
    pub fn watching_all(&self, mut request: Request) -> Request {
        request.watch.functions.extend(self.outline().functions.iter().map(|function| function.defined_as.clone()));
        request
    }

    pub fn run(&mut self, request: &Request) -> Result<Observation> {
        let is_rerun = request.watch.is_rerun();
        let is_shared = matches!(request.invocation, Invocation::Script { .. } | Invocation::Program(_)) && !is_rerun;
        let key = is_shared.then(|| serde_json::to_string(request)).transpose()?;
        if let Some((_, seen)) = self.runs.iter().find(|(asked, _)| Some(asked) == key.as_ref()) {
            return Ok(seen.clone());
        }
        let seen = match &request.invocation {
            Invocation::Call { calls, driver, .. } if request.language() != SCRIPTING => {
                let built_with = Some(self.program_for(&calls[0].function, driver.as_ref())?);
                self.code.run_until(&Request { built_with, ..request.clone() }, &|_| false)?
            }
            _ => self.code.run_until(request, &|_| false)?,
        };
        if !is_rerun {
            self.note_repairs(&seen);
            self.note_staff_ending(request, &seen)?;
            let earlier = self.diagnostics.advice.len();
            loading::note_run(&seen.ending, &seen.troubles, &mut self.diagnostics);
            seen.tests().iter().for_each(|test| loading::note_run(&test.ending, &[], &mut self.diagnostics));
            self.diagnostics.advice[earlier..].iter_mut().for_each(|mistake| mistake.is_hidden = request.is_hidden);
        }
        if seen.ending != Termination::Skipped {
            self.runs.extend(key.map(|key| (key, seen.clone())));
        }
        Ok(seen)
    }

    /// For when the runs that follow may be of another program.
    pub fn forget_runs(&mut self) {
        self.runs.clear();
    }

    /// A whole program's last call of one part's function.
    pub fn last_call<'s>(&self, seen: &'s Observation, key: &str) -> Option<&'s SeenCall> {
        let function = self.functions.get(key)?;
        seen.calls().iter().rfind(|call| call.function == function.defined_as)
    }

    /// Why Python would refuse to run the program as it was handed in.
    pub fn unreadable(&self) -> Option<Mistake> {
        self.code.outline().faults.iter().find(|fault| fault.at.file == self.entry).map(loading::of_fault)
    }

    fn fault_losing(&self, name: &str) -> Option<&Fault> {
        let same = |lost: &String| folded(lost) == folded(name);
        self.outline.faults.iter().find(|fault| fault.loses.iter().any(same))
    }

    /// Why the part has no function to mark.
    pub fn missing(&self, part: &PartRubric) -> Mistake {
        let (wanted, functions) = (&part.function, files::within(self.rubric, part, &self.outline).functions);
        let place = part.file.as_ref().map_or(String::new(), |file| format!(" in {file}"));
        let nothing_read = functions.is_empty().then(|| self.unreadable()).flatten();
        self.unread.clone().or(self.fault_losing(wanted).map(loading::of_fault)).or(nothing_read).unwrap_or_else(|| {
            let names: Vec<&str> = functions.iter().map(|function| function.name.as_str()).collect();
            let got = if names.is_empty() {
                "no functions".into()
            } else {
                format!("functions with other names: {}", crate::text::listing(&names))
            };
            MISSING
                .says(format!("There is no function called {wanted}{place}."))
                .versus(format!("a function called {wanted}"), got)
        })
    }

    pub fn take_diagnostics(&mut self) -> PartResult {
        // A stray file that Python cannot read matters only if a function that we wanted went with it.
        let wanted = self.rubric.functions();
        let used = |fault: &&Fault| {
            let holds_function = self.functions.values().any(|function| function.at.file == fault.at.file);
            fault.at.file == self.entry && self.rubric.has_functions()
                || holds_function
                || (self.functions.len() < wanted.len() && fault.loses.iter().any(|name| wanted.contains(name)))
        };
        let faults: Vec<Fault> = self.outline.faults.iter().filter(used).cloned().collect();
        loading::note_faults(&faults, &mut self.diagnostics);
        std::mem::take(&mut self.diagnostics)
    }
}

pub fn call(function: &Function, arguments: Vec<Argument>) -> Call {
    Call { function: function.clone(), arguments, keep_arguments: false }
}
