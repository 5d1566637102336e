//! A student's code and test cases. No decision changes them, and they are most of the results' size.

use std::collections::HashMap;

use super::{Case, Graded, Part, Source};

#[derive(Clone, Default)]
pub struct Evidence {
    pub sources: Vec<Source>,
    /// By the id of their part.
    pub cases: HashMap<String, Vec<Case>>,
}

impl Evidence {
    /// Takes the cases out of `parts`.
    pub fn take(sources: Vec<Source>, parts: &mut [Part]) -> Evidence {
        let cases = parts.iter_mut().map(|part| (part.id.clone(), std::mem::take(&mut part.cases))).collect();
        Evidence { sources, cases }
    }
}

impl Graded {
    pub fn take_evidence(&mut self) -> Evidence {
        Evidence::take(std::mem::take(&mut self.sources), &mut self.parts)
    }

    pub fn with_evidence(mut self, mut evidence: Evidence) -> Graded {
        self.parts.iter_mut().for_each(|part| part.cases = evidence.cases.remove(&part.id).unwrap_or_default());
        Graded { sources: evidence.sources, ..self }
    }
}
