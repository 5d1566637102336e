//! One part's puzzles, and what it takes to draw them again at another size.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail, ensure};

use super::Puzzle;
use crate::engine::spec::Spec;
use crate::engine::task::{Redraw, Sample};
use crate::maze::{Random, Size};
use crate::rubric::{CaseRubric, Invalid, LARGEST_CASE};

const MOST_DRAWS: usize = 5000;
const MOST_DRAWS_WITH_NO_TRAP: usize = 20;
const MOST_REMEMBERED: usize = 1000;

/// Where an assignment's mazes come from.
pub trait Source: Sync {
    /// Each kind of case, by name and title. The first asks for nothing.
    fn kinds(&self) -> Vec<(&'static str, &'static str)>;
    /// One random maze, or None if it does not test what `kind` should. An `Err` says why none ever will.
    fn draw(&self, kind: &str, size: Size, random: &mut Random) -> Result<Option<Puzzle>>;
    /// One that is built as those of `kind` are, whether or not it holds their trap.
    fn draw_like(&self, _kind: &str, size: Size, random: &mut Random) -> Result<Option<Puzzle>> {
        self.draw(self.kinds()[0].0, size, random)
    }
    /// A maze that a person wrote.
    fn parse(&self, text: &str) -> Result<Puzzle>;
    /// What to draw when a kind of case does not fit a size.
    fn fallback(&self) -> &'static str;

    /// Draws until a maze tests what `kind` should.
    fn draw_one(&self, kind: &str, size: Size, random: &mut Random) -> Result<Puzzle> {
        let title = self.kinds().into_iter().find(|(name, _)| *name == kind).map_or("", |(_, title)| title);
        for _ in 0..MOST_DRAWS {
            if let Some(puzzle) = self.draw(kind, size, random)? {
                return Ok(puzzle.titled(title));
            }
        }
        bail!(
            "none of {MOST_DRAWS} mazes of {}x{} tests \"{kind}\": make it larger, or choose another `tests`",
            size.0,
            size.1
        )
    }

    /// The maze that a rubric states at the key `at`, with its kind if it is drawn.
    fn stated(
        &self,
        case: &CaseRubric,
        at: &str,
        mut random: Random,
    ) -> Result<(Puzzle, Option<&'static str>), Invalid> {
        let (puzzle, kind) = match &case.maze {
            Some(text) => {
                Invalid::unless(!case.bad, at, "a bad maze is for answer = \"refusal\"")?;
                let puzzle = self.parse(text).and_then(|puzzle| check_area(puzzle.maze.size()).map(|()| puzzle));
                (puzzle.map(|puzzle| puzzle.titled("the course's own maze")), None)
            }
            None => {
                let names: Vec<&'static str> = self.kinds().into_iter().map(|(name, _)| name).collect();
                let name = case.tests.as_deref().unwrap_or(names[0]);
                let kind =
                    *names.iter().find(|known| **known == name).ok_or(Invalid::unknown(at, name, names.clone()))?;
                (check_area(case.size).and_then(|()| self.draw_one(kind, case.size, &mut random)), Some(kind))
            }
        };
        let puzzle = puzzle.map_err(|error| Invalid::at(at, error).or_at("maze"))?;
        Ok((case.title.iter().fold(puzzle, |puzzle, title| puzzle.titled(title)), kind))
    }
}

type Resized = HashMap<(usize, Size), Option<Arc<Puzzle>>>;

pub struct CaseSet<S> {
    pub source: S,
    pub puzzles: Vec<Arc<Puzzle>>,
    /// None for a maze that the staff wrote.
    kinds: Vec<Option<&'static str>>,
    seed: u64,
    stream: u64,
    /// Most of a class uses the same few sizes.
    resized: Mutex<Resized>,
}

pub fn check_area((rows, cols): Size) -> Result<()> {
    ensure!(rows > 0 && cols > 0, "a maze has at least one row and one column");
    ensure!(rows.saturating_mul(cols) <= LARGEST_CASE, "a case has at most {LARGEST_CASE} squares, not {rows}x{cols}");
    Ok(())
}

impl<S: Source> CaseSet<S> {
    /// Each case has a stream of random numbers of its own, counted on from `stream`.
    pub fn generate(source: S, spec: &Spec, stream: u64) -> Result<CaseSet<S>, Invalid> {
        let seed = spec.rubric.seed;
        let mut case_set =
            CaseSet { source, puzzles: Vec::new(), kinds: Vec::new(), seed, stream, resized: Mutex::default() };
        for (index, case) in spec.part.cases.iter().enumerate() {
            let at = spec.at(format!("cases[{index}]"));
            let (puzzle, kind) = case_set.source.stated(case, &at, case_set.random(index))?;
            case_set.puzzles.push(Arc::new(puzzle));
            case_set.kinds.push(kind);
        }
        Ok(case_set)
    }

    /// Adds the staff's folder of mazes. Each that they wrote, there or in a case, must pass `vet`.
    pub fn with_staff_mazes(mut self, spec: &Spec, vet: impl Fn(&Puzzle) -> Result<()>) -> Result<CaseSet<S>, Invalid> {
        for (index, puzzle) in self.puzzles.iter().enumerate().filter(|(index, _)| self.kinds[*index].is_none()) {
            vet(puzzle).map_err(|error| Invalid::at(spec.at(format!("cases[{index}]")), format!("{error:#}")))?;
        }
        for file in &spec.rubric.staff_mazes {
            let vetted = |puzzle: Puzzle| check_area(puzzle.maze.size()).and_then(|()| vet(&puzzle)).map(|()| puzzle);
            let puzzle = self.source.parse(&file.text).and_then(vetted);
            let puzzle = puzzle.map_err(|error| Invalid::at("fixtures", format!("{}: {error:#}", file.name)))?;
            self.puzzles.push(Arc::new(puzzle.titled(&file.name)));
        }
        Ok(self)
    }

    fn random(&self, index: usize) -> Random {
        Random::on_stream(self.seed, self.stream + index as u64)
    }

    /// The case at `index` drawn at another size, testing the same thing if that size allows it.
    pub fn resized(&self, index: usize, size: Size) -> Option<Arc<Puzzle>> {
        let remembered = || self.resized.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(puzzle) = remembered().get(&(index, size)) {
            return puzzle.clone();
        }
        check_area(size).ok()?;
        let mut kinds = self.kinds.get(index).copied().flatten().into_iter().chain([self.source.fallback()]);
        let puzzle =
            kinds.find_map(|kind| self.source.draw_one(kind, size, &mut self.random(index)).ok()).map(Arc::new);
        if remembered().len() < MOST_REMEMBERED {
            remembered().insert((index, size), puzzle.clone());
        }
        puzzle
    }

    /// Another maze like one of the cases. None for one of the staff's own, or where the size has no room for it.
    pub fn redraw(&self, Redraw { index, size, random, needs_trap, .. }: &mut Redraw) -> Option<Arc<Puzzle>> {
        let kind = (*self.kinds.get(*index)?)?;
        if *needs_trap {
            return self.source.draw_one(kind, *size, random).ok().map(Arc::new);
        }
        let mut draws = (0..MOST_DRAWS_WITH_NO_TRAP).map_while(|_| self.source.draw_like(kind, *size, random).ok());
        draws.find_map(|drawn| Some(Arc::new(drawn?.titled("an extra maze"))))
    }

    pub fn sample(&self, sample: &Sample) -> Result<Puzzle> {
        match *sample {
            Sample::Drawn { size, seed } => {
                self.source.draw_one(self.source.kinds()[0].0, size, &mut Random::new(seed))
            }
            Sample::Written(text) => self.source.parse(text),
        }
    }
}
