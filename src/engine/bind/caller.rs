//! Turns a case and a binding into a request.

use anyhow::Result;

use super::{Binding, Route};
use crate::engine::invoke::slots::{FILE, Input, Slot};
use crate::engine::invoke::{HoldsAnswer, Invoker, Launched, call, supplied};
use crate::engine::program::template;
use crate::engine::read::visits;
use crate::languages::SCRIPTING;
use crate::maze::{Size, cells};
use crate::rubric::code::Code;
use crate::rubric::{Credit, PartRubric};
use crate::runtime::{Call, Function, Invocation, Observation, Request};

/// One part's function, bound in one way.
pub struct Caller<'c, 'a> {
    pub invoker: &'c mut Invoker<'a>,
    pub part: &'c PartRubric,
    /// None if there is only the program.
    pub function: Option<&'c Function>,
    pub binding: Binding,
    /// What prompts are told in place of the case's size.
    pub misleading_size: Option<Size>,
    /// The place among the runs, and the id, of a case that is not one of the rubric's.
    pub extra_case: Option<(usize, String)>,
}

impl<'c, 'a> Caller<'c, 'a> {
    pub fn new(
        invoker: &'c mut Invoker<'a>,
        part: &'c PartRubric,
        function: Option<&'c Function>,
        binding: Binding,
    ) -> Self {
        Caller { invoker, part, function, binding, misleading_size: None, extra_case: None }
    }

    pub fn bound(&mut self, binding: Binding) -> Caller<'_, 'a> {
        Caller::new(self.invoker, self.part, self.function, binding)
    }

    pub fn credit(&self) -> Credit {
        self.invoker.rubric.credit
    }

    pub fn driver(&self) -> Option<&'a Code> {
        self.invoker.rubric.driver_of(self.part, self.function.map_or(SCRIPTING, Function::language))
    }

    /// `draw` is the place of the case among the part's, and chooses the student's random numbers.
    pub fn request(&self, input: &Input, draw: usize) -> Request {
        let told = Input::of_size(self.misleading_size.unwrap_or(input.size), input.width_first);
        let mut request = self.invoker.request(&told, draw);
        request.environment.stand_in = self.binding.stand_in();
        request.environment.dialect = self.binding.dialect();
        request.watch.measure = input.asks_for_steps;
        request.is_hidden = self.part.hides(draw);
        let slots = self.binding.slots();
        let own = self.function.map(|function| self.call_of(function, slots, input));
        match self.binding.route() {
            // A function that takes no maze may be meant to read one.
            Route::Call => {
                if slots.contains(&FILE) || !slots.iter().any(Slot::is_maze) {
                    request.environment.maze_file = input.file_text();
                }
                request.calling(own.into_iter().collect(), self.driver().map(supplied))
            }
            Route::After { part, slots } => {
                let first = self.invoker.function(part).map(|function| self.call_of(&function, slots, input));
                request.calling(first.into_iter().chain(own).collect(), None)
            }
            Route::Custom(route) => route.request(self.invoker, input, self.binding.encoding(), request.into_script()),
            Route::Own => request.into_script(),
            Route::Launch(program) => {
                let launch = template::launch(program, &self.invoker.rubric.whole_programs[&program.name], input);
                // It may draw its maze with a square for each wall, which is the scale of its work.
                Request { invocation: Invocation::Program(launch), size: cells::drawn_size(input.size), ..request }
            }
        }
    }

    pub fn call_of(&self, function: &Function, slots: &[Slot], input: &Input) -> Call {
        let arguments = slots.iter().map(|slot| (slot.fill)(input, self.binding.encoding())).collect();
        Call { keep_arguments: self.part.reads_arguments(), ..call(function, arguments) }
    }

    pub fn run(&mut self, input: &Input, draw: usize) -> Result<(Request, Observation)> {
        let request = self.request(input, draw);
        let mut seen = self.invoker.run(&request)?;
        if input.is_in_cells() {
            visits::from_cells(&mut seen.trace);
        }
        Ok((request, seen))
    }

    /// Runs a whole program, and finds the text that `holds_answer`.
    pub fn launch(&mut self, request: Request, holds_answer: HoldsAnswer) -> Result<Launched> {
        self.invoker.launch(request, self.answer_file(), holds_answer)
    }

    /// The file that the part's whole program writes its answer to, if it does not print it.
    pub fn answer_file(&self) -> Option<&'a str> {
        self.invoker.rubric.whole_programs.get(self.part.program.as_ref()?)?.writes.as_deref()
    }

    /// The same run with the call made twice, to see the second.
    pub fn run_twice(&mut self, input: &Input, draw: usize) -> Result<(Request, Observation)> {
        let mut request = self.request(input, draw);
        if let Invocation::Call { calls, .. } = &mut request.invocation {
            calls.extend(calls.last().cloned());
        }
        let seen = self.invoker.run(&request)?;
        Ok((request, seen))
    }
}
