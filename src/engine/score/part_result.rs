//! What the checks found in one part.

use std::borrow::Cow;

use crate::engine::feedback::Mistake;
use crate::rubric::{Credit, PartRubric, Slips};
use crate::runtime::Termination;
use crate::types::{Picture, Reproduce, Transcript};

pub const INTERFACE: &str = "interface";
/// A share of a part's marks that is too large to be earned by chance.
pub const CLEAR_GAIN: f64 = 0.15;

/// A criterion earns the mean of its verdicts, or everything if it has none, times what its charges keep.
#[derive(Clone, Default)]
pub struct PartResult {
    pub cases: Vec<CaseMarks>,
    pub charges: Vec<Charge>,
    /// Worth saying, though it cost nothing here.
    pub advice: Vec<Mistake>,
    pub flags: Vec<String>,
    /// Whether the grader itself had trouble.
    pub is_provisional: bool,
    pub missing_libraries: Vec<String>,
    pub shrunk: Vec<Shrunk>,
}

/// A smaller maze that shows one of a case's mistakes. It costs nothing.
#[derive(Clone, Default)]
pub struct Shrunk {
    /// The place of that case.
    pub case: usize,
    pub id: String,
    /// Its verdicts are all of that one mistake.
    pub marks: CaseMarks,
}

#[derive(Clone)]
pub struct Charge {
    /// None for every criterion of the part.
    criterion: Option<&'static str>,
    pub(super) keeps: f64,
    pub mistake: Mistake,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Severity {
    Minor,
    Major,
}

/// A mistake that was adapted to.
pub type Slip = (Severity, Mistake);

/// One case and the verdicts on it.
#[derive(Clone, Default)]
pub struct CaseMarks {
    pub title: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub ending: Termination,
    pub picture: Option<Picture>,
    /// Whether `expected` is the one right answer, so that it helps to mark where `actual` first differs from it.
    pub is_exact: bool,
    pub is_hidden: bool,
    pub verdicts: Vec<Verdict>,
    pub reproduce: Option<Reproduce>,
    pub transcript: Option<Box<Transcript>>,
}

#[derive(Clone)]
pub struct Verdict {
    pub criterion: Cow<'static, str>,
    pub share: f64,
    pub miss: Option<Miss>,
}

#[derive(Clone)]
pub struct Miss {
    pub mistake: Mistake,
    pub(super) expected: String,
    pub(super) got: String,
}

impl CaseMarks {
    pub fn new(title: impl Into<String>, ending: &Termination) -> CaseMarks {
        CaseMarks { title: title.into(), ending: ending.clone(), ..CaseMarks::default() }
    }

    pub fn pass(&mut self, criterion: impl Into<Cow<'static, str>>) {
        self.verdicts.push(Verdict { criterion: criterion.into(), share: 1.0, miss: None });
    }

    pub fn miss(
        &mut self,
        criterion: impl Into<Cow<'static, str>>,
        share: f64,
        mistake: Mistake,
        expected: impl ToString,
        got: impl ToString,
    ) {
        let (expected, got) = (expected.to_string(), got.to_string());
        let miss = Miss { mistake, expected, got };
        self.verdicts.push(Verdict { criterion: criterion.into(), share, miss: Some(miss) });
    }

    /// Nothing could be marked.
    pub fn fail(mut self, criteria: &[&'static str], mistake: &Mistake, expected: &str, got: &str) -> CaseMarks {
        criteria.iter().for_each(|criterion| self.miss(*criterion, 0.0, mistake.clone(), expected, got));
        self
    }

    pub fn passed(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.share >= 1.0)
    }

    pub fn verdict(&self, criterion: &str) -> Option<&Verdict> {
        self.verdicts.iter().find(|verdict| verdict.criterion == criterion)
    }

    /// Whether the case tests the criterion, and fell short in it.
    pub fn missed(&self, criterion: &str) -> bool {
        self.verdict(criterion).is_some_and(|verdict| verdict.share < 1.0)
    }

    /// Nothing if the case does not test the criterion.
    pub fn earned(&self, criterion: &str) -> f64 {
        self.verdict(criterion).map_or(0.0, |verdict| verdict.share)
    }

    pub fn mistake(&self, criterion: &str) -> Option<&Mistake> {
        Some(&self.verdict(criterion)?.miss.as_ref()?.mistake)
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.verdicts.iter().filter_map(|verdict| Some(&verdict.miss.as_ref()?.mistake))
    }

    pub fn mistakes_mut(&mut self) -> impl Iterator<Item = &mut Mistake> {
        self.verdicts.iter_mut().filter_map(|verdict| Some(&mut verdict.miss.as_mut()?.mistake))
    }
}

impl PartResult {
    pub fn of(cases: impl IntoIterator<Item = CaseMarks>) -> PartResult {
        PartResult { cases: cases.into_iter().collect(), ..PartResult::default() }
    }

    pub fn nothing(mistake: Mistake) -> PartResult {
        let mut result = PartResult::default();
        result.cap(0.0, mistake);
        result
    }

    /// Work that does nothing earns nothing, since an honest attempt with one bug may earn no more.
    pub fn no_attempt(mistake: Mistake) -> PartResult {
        PartResult { flags: vec![mistake.message.clone()], ..PartResult::nothing(mistake) }
    }

    pub fn charge(&mut self, criterion: &'static str, keeps: f64, mistake: Mistake) {
        self.charges.push(Charge { criterion: Some(criterion), keeps, mistake });
    }

    pub fn cap(&mut self, keeps: f64, mistake: Mistake) {
        self.charges.push(Charge { criterion: None, keeps, mistake });
    }

    /// A slip is charged once, to one criterion.
    pub fn slip(&mut self, credit: Credit, criterion: &'static str, (severity, mistake): Slip) {
        match (credit.slips, severity) {
            // Without adapting, the function could not have been called or understood at all.
            (Slips::Strict, _) if criterion == INTERFACE => self.cap(0.0, mistake),
            (_, Severity::Minor) => self.charge(criterion, credit.after_slip(), mistake),
            (_, Severity::Major) => self.charge(criterion, 0.0, mistake),
        }
    }

    /// Stops judging a criterion case by case.
    pub fn forget(&mut self, criterion: &str) {
        self.cases.iter_mut().for_each(|case| case.verdicts.retain(|verdict| verdict.criterion != criterion));
    }

    /// Each different mistake in the cases, with the place of the first that shows it.
    pub fn first_of_each_mistake(&self) -> Vec<(usize, &Mistake)> {
        let mut firsts: Vec<(usize, &Mistake)> = Vec::new();
        for (place, case) in self.cases.iter().enumerate() {
            for mistake in case.mistakes() {
                if firsts.iter().all(|(_, earlier)| !earlier.is_like(mistake)) {
                    firsts.push((place, mistake));
                }
            }
        }
        firsts
    }

    pub fn first_mistake(&self) -> Option<&Mistake> {
        self.cases.iter().flat_map(CaseMarks::mistakes).next()
    }

    pub fn mistakes_mut(&mut self) -> impl Iterator<Item = &mut Mistake> {
        let charged = self.charges.iter_mut().map(|charge| &mut charge.mistake);
        self.cases.iter_mut().flat_map(CaseMarks::mistakes_mut).chain(charged).chain(&mut self.advice)
    }

    pub fn passed(&self) -> bool {
        self.cases.iter().all(CaseMarks::passed)
    }

    /// The mean of a criterion's verdicts, before charges.
    pub fn earned(&self, criterion: &str) -> f64 {
        let (sum, count) =
            self.verdicts(criterion).fold((0.0, 0), |(sum, count), (_, verdict)| (sum + verdict.share, count + 1));
        if count == 0 { 1.0 } else { sum / f64::from(count) }
    }

    /// What its charges leave of a criterion.
    pub fn kept(&self, criterion: &str) -> f64 {
        self.charges_on(criterion).map(|charge| charge.keeps).product()
    }

    /// The share of the part's marks that it gives.
    pub fn share(&self, part: &PartRubric) -> f64 {
        let earned =
            part.marks.iter().map(|(criterion, max)| max.as_f64() * self.earned(criterion) * self.kept(criterion));
        earned.sum::<f64>() / part.max().as_f64()
    }

    /// How well the work itself was done: the share that the cases earn of what they test, before any charge.
    pub fn merit(&self, part: &PartRubric) -> f64 {
        let tested = part.marks.iter().filter(|(criterion, _)| self.verdicts(criterion).next().is_some());
        let weigh = |(earned, all), (criterion, max): (&String, &crate::types::Points)| {
            (earned + max.as_f64() * self.earned(criterion), all + max.as_f64())
        };
        let (earned, all): (f64, f64) = tested.fold((0.0, 0.0), weigh);
        if all > 0.0 { earned / all } else { f64::from(!self.cases.is_empty() && self.passed()) }
    }

    pub(super) fn verdicts<'s>(&'s self, criterion: &'s str) -> impl Iterator<Item = (usize, &'s Verdict)> {
        self.cases.iter().enumerate().filter_map(move |(index, case)| Some((index, case.verdict(criterion)?)))
    }

    pub(super) fn charges_on<'s>(&'s self, criterion: &'s str) -> impl Iterator<Item = &'s Charge> {
        self.charges.iter().filter(move |charge| charge.criterion.is_none_or(|own| own == criterion))
    }
}
