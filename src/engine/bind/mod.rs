//! Bindings: the ways of putting a case to a student's code, each with the slip that it implies.

mod caller;
mod parameters;

use std::rc::Rc;

use super::feedback::{Mistake, NO_RESULT, SCRIPT, TIED};
use super::invoke::Invoker;
use super::invoke::slots::{ArgumentEncoding, Input, Slot};
use super::score::{INTERFACE, PartResult, Severity, Slip};
use crate::maze::Size;
use crate::rubric::{Credit, PartRubric, Slips};
use crate::runtime::{Dialect, Function, Program, Request};
pub use caller::Caller;
pub use parameters::{other_parameters, taking};

#[derive(Clone, Default)]
pub enum Route {
    #[default]
    Call,
    /// Called after another part's function, for the globals that it sets.
    After { part: &'static str, slots: Vec<Slot> },
    /// The whole file as a script, with a request that one handout makes in its own way.
    Custom(Rc<dyn CustomRoute>),
    /// The whole program, on whatever it makes for itself.
    Own,
    /// A program that the rubric names, run as it says.
    Launch(Program),
}

pub trait CustomRoute {
    /// `usual` is the request that would run the file as a script, with the case's size.
    fn request(&self, invoker: &Invoker, input: &Input, encoding: &ArgumentEncoding, usual: Request) -> Request;
}

#[derive(Clone, Default)]
pub enum Cost {
    #[default]
    Free,
    Slip(Slip),
    /// It works only inside its own program. This ends "it works only ...".
    Tied(String),
    /// There is no function to mark, only what the program does.
    Script,
    /// It works only with Python 2's meaning.
    Ported(Vec<Mistake>),
}

/// One departure from the handout's way of calling.
#[derive(Clone, Default)]
pub struct Adaptation {
    pub slots: Option<Vec<Slot>>,
    pub encoding: Option<ArgumentEncoding>,
    pub route: Option<Route>,
    /// Every case is drawn again at the one size that the program knows.
    pub size: Option<Size>,
    /// Python run in the student's module before the call.
    pub stand_in: Option<String>,
    pub dialect: Option<Dialect>,
    pub cost: Cost,
    /// Whether a function that needs it can pass some cases without it, as on a square maze.
    pub subtle: bool,
}

impl Adaptation {
    pub fn by(route: Route, cost: Cost) -> Adaptation {
        Adaptation { route: Some(route), cost, ..Adaptation::default() }
    }

    /// For a function that builds `what`, such as "a grid", and gives nothing back.
    pub fn recovering(function: &Function, what: &str) -> Adaptation {
        let name = &function.name;
        let mistake = NO_RESULT.says(format!("{name} builds {what} but does not return it. What it built was marked."));
        Adaptation {
            stand_in: Some(format!("{}\n_mg_recover('{name}')\n", include_str!("recover.py"))),
            cost: Cost::Slip((Severity::Major, mistake.versus(what, "nothing").in_answer())),
            ..Adaptation::default()
        }
    }

    /// Whether it runs a file from top to bottom, or changes code as that runs. A compiled function allows neither.
    pub fn needs_script(&self) -> bool {
        self.route.is_some() || self.stand_in.is_some() || self.dialect.is_some()
    }

    fn replaces(&self, earlier: &Adaptation) -> bool {
        let runs_program = matches!(self.route, Some(Route::Custom(_) | Route::Own));
        self.slots.is_some() && earlier.slots.is_some()
            || self.encoding.is_some() && earlier.encoding.is_some()
            || self.dialect.is_some() && earlier.dialect.is_some()
            || self.route.is_some() && earlier.route.is_some()
            || runs_program && (earlier.stand_in.is_some() || earlier.slots.is_some())
    }
}

/// The handout's way of calling, and the adaptations made to it.
#[derive(Clone)]
pub struct Binding {
    asked: Vec<Slot>,
    encoding: ArgumentEncoding,
    adaptations: Vec<Adaptation>,
}

impl Binding {
    pub fn new(asked: &[Slot], encoding: ArgumentEncoding) -> Binding {
        Binding { asked: asked.to_vec(), encoding, adaptations: Vec::new() }
    }

    pub fn launching(program: &Program, asked: &[Slot], encoding: ArgumentEncoding) -> Binding {
        Binding::new(asked, encoding).with(Adaptation::by(Route::Launch(program.clone()), Cost::Free))
    }

    pub fn with(&self, adaptation: Adaptation) -> Binding {
        let mut adaptations = self.adaptations.clone();
        adaptations.retain(|earlier| !adaptation.replaces(earlier));
        adaptations.push(adaptation);
        Binding { adaptations, ..self.clone() }
    }

    pub fn asked(&self) -> &[Slot] {
        &self.asked
    }

    pub fn slots(&self) -> &[Slot] {
        self.adaptations.iter().find_map(|adaptation| adaptation.slots.as_ref()).unwrap_or(&self.asked)
    }

    pub fn encoding(&self) -> &ArgumentEncoding {
        self.adaptations.iter().find_map(|adaptation| adaptation.encoding.as_ref()).unwrap_or(&self.encoding)
    }

    pub fn route(&self) -> &Route {
        self.adaptations.iter().find_map(|adaptation| adaptation.route.as_ref()).unwrap_or(&Route::Call)
    }

    pub fn is_own_program(&self) -> bool {
        matches!(self.route(), Route::Own)
    }

    pub fn is_script(&self) -> bool {
        self.adaptations.iter().any(|adaptation| matches!(adaptation.cost, Cost::Script))
    }

    pub fn is_free(&self) -> bool {
        self.adaptations.iter().all(|adaptation| matches!(adaptation.cost, Cost::Free))
    }

    pub fn size(&self) -> Option<Size> {
        self.adaptations.iter().find_map(|adaptation| adaptation.size)
    }

    fn dialect(&self) -> Option<Dialect> {
        self.adaptations.iter().find_map(|adaptation| adaptation.dialect)
    }

    fn stand_in(&self) -> Option<String> {
        let sources: String = self.adaptations.iter().filter_map(|adaptation| adaptation.stand_in.as_deref()).collect();
        Some(sources).filter(|sources| !sources.is_empty())
    }

    /// Charges for each adaptation, and flags those that are fallbacks.
    pub fn charge(&self, result: &mut PartResult, function: Option<&Function>, part: &PartRubric, credit: Credit) {
        let (name, at) =
            (function.map_or(&part.function, |function| &function.name), function.map(|function| &function.at));
        for adaptation in &self.adaptations {
            match adaptation.cost.clone() {
                Cost::Free => {}
                Cost::Slip((severity, mistake)) if mistake.in_answer => {
                    result.slip(credit, INTERFACE, (severity, mistake))
                }
                Cost::Slip((severity, mistake)) => result.slip(credit, INTERFACE, (severity, mistake.at(at))),
                Cost::Tied(how) => {
                    let message = format!("{name} works only {how}, and was marked that way.");
                    result.flags.push(message.clone());
                    let mistake = TIED.says(message).versus("works on what it is given", format!("works only {how}"));
                    result.slip(credit, INTERFACE, (Severity::Major, mistake.at(at)));
                }
                Cost::Ported(mut mistakes) => {
                    result
                        .flags
                        .push(format!("{name} fails under Python 3, and was marked with its meaning in Python 2."));
                    result.advice.extend(mistakes.drain(1..));
                    let keeps = if credit.slips == Slips::Strict { 0.0 } else { (1.0 + credit.script) / 2.0 };
                    mistakes.into_iter().for_each(|mistake| result.cap(keeps, mistake));
                }
                Cost::Script => {
                    let (wanted, id, percent) = (&part.function, &part.id, (credit.script * 100.0).round());
                    let message = format!(
                        "There is no usable {wanted}, so PART {id} was marked on what the whole program does, for at most {percent}% of its marks."
                    );
                    result.flags.push(message.clone());
                    let mistake =
                        SCRIPT.says(message).versus(format!("a function {wanted}"), "none that could be used");
                    result.charge(INTERFACE, 0.0, mistake.clone());
                    result.cap(credit.script, mistake);
                }
            }
        }
    }
}
