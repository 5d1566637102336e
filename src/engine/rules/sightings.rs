//! Finds the places where code uses a feature.

use super::scope::{Root, Work};
use crate::rubric::rule::Feature;
use crate::syntax::{Construct, Id, Kind, Reach, TOP};

pub struct Sighting {
    pub within: Id,
    pub line: usize,
    /// With no capital of its own and no full stop, such as "walk calls itself".
    pub says: String,
    /// Such as "a do-while loop".
    pub what: String,
    pub is_sure: bool,
}

impl Work<'_> {
    /// What a message calls an item.
    pub fn name(&self, id: Id) -> String {
        let (program, item) = (self.graph.program, self.graph.program.item(id));
        match &item.class {
            _ if !item.is_function() => program.units[id.0].path.into(),
            Some(class) => format!("{class}.{}", item.name),
            None => item.name.clone(),
        }
    }

    pub fn sightings(&self, feature: &Feature, reach: &Reach, is_required: bool) -> Vec<Sighting> {
        let construct = match feature {
            Feature::Recursion => return self.recursion(reach).into_iter().collect(),
            Feature::Call(name) => return self.calls(name, reach, is_required),
            Feature::Global => Construct::Global,
            Feature::While => Construct::While,
            Feature::For => Construct::For,
            Feature::Class => Construct::Class,
        };
        let (program, unavoidable) = (self.graph.program, self.unavoidable_classes());
        let mut found = Vec::new();
        for (unit, file) in program.units.iter().enumerate() {
            for (place, used) in file.usage.uses.iter().filter(|(_, used)| used.construct == construct) {
                let (within, item) = ((unit, *place), program.item((unit, *place)));
                // A function that reads a constant does not run the loop that built it.
                let is_run = !item.is_variable() || construct == Construct::Global || reach.contains_key(&(unit, TOP));
                let is_excused = construct == Construct::Class && unavoidable.contains(&within);
                if let Some(&is_sure) = reach.get(&within)
                    && is_run
                    && !is_excused
                {
                    let is_named = construct == Construct::Class && item.kind == Kind::Class;
                    let what = if is_named { format!("{}, {}", used.what, item.name) } else { used.what.clone() };
                    let says = format!("{} has {what}", self.name(within));
                    found.push(Sighting { within, line: used.line, says, what, is_sure });
                }
            }
        }
        found
    }

    /// Where every function is a method, a program needs a class around its `main`, and around each method that is
    /// marked or that the staff's code calls.
    fn unavoidable_classes(&self) -> Vec<Id> {
        let program = self.graph.program;
        let needs_class = |id: &Id| program.units[id.0].usage.grammar.has_only_methods;
        let marked = self
            .subjects
            .iter()
            .filter(|subject| matches!(subject.root, Root::Function { .. }))
            .filter_map(|subject| self.head(subject));
        let mains = program.ids().filter(|&id| program.item(id).name == "main" && program.item(id).is_function());
        marked
            .chain(mains)
            .chain(self.used_by_staff())
            .filter(needs_class)
            .flat_map(|id| [id, program.scope(id)])
            .collect()
    }

    fn recursion(&self, reach: &Reach) -> Option<Sighting> {
        let (circle, is_sure) =
            [true, false].into_iter().find_map(|sure| Some((self.graph.circle(reach, sure)?, sure)))?;
        // A circle may pass through a variable that holds a function.
        let circle: Vec<_> = circle.into_iter().filter(|(id, _)| self.graph.program.item(*id).is_function()).collect();
        let &(within, line) = circle.first()?;
        let names: Vec<String> = circle.iter().take(4).map(|step| self.name(step.0)).collect();
        let says = match &names[..] {
            [only] => format!("{only} calls itself"),
            _ if circle.len() > names.len() => {
                format!("{} calls itself, by way of {} other functions", names[0], circle.len() - 1)
            }
            _ => format!("{} calls {}, which calls {}", names[0], names[1..].join(", which calls "), names[0]),
        };
        Some(Sighting { within, line, what: says.clone(), says, is_sure })
    }
}
