//! What a rubric keeps from students, and the rubric that is left without it.

use super::case::CallRubric;
use super::code::Code;
use super::{PartRubric, Rubric};
use crate::types::Points;

impl PartRubric {
    /// Whether students are kept from the case or the call at `index`.
    pub fn hides(&self, index: usize) -> bool {
        self.hidden
            || self.cases.get(index).is_some_and(|case| case.hidden)
            || self.calls.get(index).is_some_and(CallRubric::is_hidden)
    }

    pub fn hides_any(&self) -> bool {
        self.hidden || self.cases.iter().any(|case| case.hidden) || self.calls.iter().any(CallRubric::is_hidden)
    }

    fn hides_all(&self) -> bool {
        (0..self.cases.len().max(self.calls.len()).max(1)).all(|index| self.hides(index))
    }
}

impl Rubric {
    pub fn hides_any(&self) -> bool {
        self.enabled_parts().iter().any(|(_, part)| part.hides_any())
    }

    pub fn hides_all(&self) -> bool {
        self.enabled_parts().iter().all(|(_, part)| part.hides_all())
    }

    /// Whether only hidden parts use one of the staff's files.
    pub fn hides(&self, code: &Code) -> bool {
        code.role.part().is_some_and(|key| self.parts.get(key).is_none_or(PartRubric::hides_all))
    }

    /// Also drops the part, if that leaves it nothing.
    pub fn drop_check(&mut self, key: &str, check: &str) {
        if let Some(part) = self.parts.get_mut(key) {
            part.marks.remove(check);
            part.enabled = part.max() > Points::ZERO;
        }
    }

    /// Takes out whatever is hidden, and the staff's folder of mazes.
    pub fn keep_only_practice(&mut self) {
        self.is_practice = true;
        self.staff_mazes.clear();
        self.programs.code = self.programs.code.iter().filter(|code| !self.hides(code)).cloned().collect();
        let hidden = self.parts.extract_if(.., |_, part| part.hides_all()).map(|(_, part)| part).collect::<Vec<_>>();
        for part in hidden {
            self.rules.retain(|rule| !rule.is_for(&part.id));
            let is_used = |name: &String| self.parts.values().any(|other| other.program.as_ref() == Some(name));
            self.whole_programs.retain(|name, _| part.program.as_ref() != Some(name) || is_used(name));
        }
        for part in self.parts.values_mut() {
            part.cases.retain(|case| !case.hidden);
            part.calls.retain(|call| !call.is_hidden());
        }
    }
}
