//! Runs the student's whole file as a script, with its earlier functions seeming to return one of our mazes.

use std::rc::Rc;

use crate::engine::bind::{CustomRoute, Route};
use crate::engine::invoke::Invoker;
use crate::engine::invoke::slots::{ArgumentEncoding, Input, Slot};
use crate::runtime::{Argument, Invocation, Request};

struct Fed {
    /// The key of each part whose function is replaced, and what it seems to return.
    parts: Vec<(&'static str, Slot)>,
    /// The way to start the script, if it is known to accept only that one.
    start: Option<Request>,
}

pub fn route(parts: &[(&'static str, Slot)], start: Option<Request>) -> Route {
    Route::Custom(Rc::new(Fed { parts: parts.to_vec(), start }))
}

impl CustomRoute for Fed {
    fn request(&self, invoker: &Invoker, input: &Input, encoding: &ArgumentEncoding, usual: Request) -> Request {
        let substitute = |(part, slot): &(&str, Slot)| {
            let value =
                if let Argument::Value(value) = (slot.fill)(input, encoding) { value } else { encoding.lists(input) };
            Some((invoker.function(part)?.defined_as, value))
        };
        let invocation = Invocation::Script { substitutes: self.parts.iter().filter_map(substitute).collect() };
        Request { invocation, ..self.start.clone().unwrap_or(usual) }
    }
}
