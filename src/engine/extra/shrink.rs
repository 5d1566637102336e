//! Looks for each mistake on small mazes, from the smallest up.
//!
//! Each is drawn afresh like a case that showed the mistake. So the handout allows it, and it tells nothing of that case.

use anyhow::Result;

use super::{Trying, Wanted};
use crate::engine::feedback::Mistake;
use crate::engine::score::{CaseMarks, PartResult, Shrunk};
use crate::engine::task::{Context, RunOf, Task};
use crate::maze::Size;

const SIZES: [Size; 14] =
    [(2, 2), (2, 3), (3, 3), (3, 4), (3, 5), (4, 4), (4, 5), (5, 5), (5, 6), (5, 7), (7, 7), (7, 9), (9, 9), (11, 15)];
const MOST_MISTAKES: usize = 3;
/// For each mistake: the mazes of each size, the same where each run is a process, and the wrong answers that are traced.
const MAZES_OF_A_SIZE: usize = 8;
const MAZES_OF_A_SIZE_IF_SLOW: usize = 2;
const MOST_JUDGED: usize = 8;

impl<T: Task> Trying<'_, '_, '_, T> {
    /// `open` has the runs that are not hidden, each with its place.
    pub(super) fn shrink(&mut self, open: Vec<(usize, RunOf<T>)>, result: &mut PartResult) -> Result<()> {
        let (places, mut runs): (Vec<usize>, Vec<RunOf<T>>) = open.into_iter().unzip();
        let sizes: Vec<Size> = runs.iter().map(|run| self.size_of(run)).collect();
        let shown = result.first_of_each_mistake().into_iter().filter(|(_, mistake)| !mistake.is_hidden);
        let shown: Vec<(usize, Mistake)> = shown.map(|(case, mistake)| (case, mistake.clone())).collect();
        for (case, mistake) in shown.into_iter().take(MOST_MISTAKES) {
            // What only a challenge maze showed may show on a maze like any case.
            let shows = |place: &usize| {
                !places.contains(&case) || result.cases[*place].mistakes().any(|own| own.is_like(&mistake))
            };
            let like: Vec<usize> = places.iter().copied().filter(shows).collect();
            let Some(largest) =
                places.iter().zip(&sizes).find(|(place, _)| like.contains(place)).map(|(_, size)| *size)
            else {
                continue;
            };
            let count = if self.is_slow() { MAZES_OF_A_SIZE_IF_SLOW } else { MAZES_OF_A_SIZE };
            let of_size =
                |size| like.iter().cycle().zip(0..count).map(|(&like, number)| Wanted { like, size, number }).collect();
            let mazes = smaller_sizes(largest, &sizes).map(of_size);
            let id = format!("{}-small", Context::of(self.caller).case_id(case));
            result.shrunk.extend(self.first_to_show(
                &mistake,
                mazes,
                &mut runs,
                Shrunk { case, id, ..Shrunk::default() },
            )?);
        }
        Ok(())
    }

    /// The `mazes` of each size are drawn together.
    fn first_to_show(
        &mut self,
        mistake: &Mistake,
        mazes: impl Iterator<Item = Vec<Wanted>>,
        runs: &mut Vec<RunOf<T>>,
        unfound: Shrunk,
    ) -> Result<Option<Shrunk>> {
        let mut judged = 0;
        for of_one_size in mazes {
            for (like, case) in self.draw(&of_one_size)? {
                let Some(run) = self.doubtful_run(like, case)? else { continue };
                let marks = self.marks_for(mistake, runs, run, &unfound.id)?;
                judged += 1;
                if marks.mistakes().next().is_some_and(|own| own.is_like(mistake)) {
                    return Ok(Some(Shrunk { marks, ..unfound }));
                } else if judged == MOST_JUDGED {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }

    /// The marks of `run`, which is called `id`, with only the verdicts that speak of this kind of mistake.
    fn marks_for(
        &mut self,
        mistake: &Mistake,
        others: &mut Vec<RunOf<T>>,
        run: RunOf<T>,
        id: &str,
    ) -> Result<CaseMarks> {
        let (run, mut marks) = self.judge_beside(others, run, id)?;
        // A check may speak of the case that shows a mistake best, which may be another.
        let is_here = |own: &Mistake| own.message.contains(id) || own.message == mistake.message;
        let is_same = |own: &Mistake| own.kind == mistake.kind && is_here(own);
        marks.verdicts.retain(|verdict| verdict.miss.as_ref().is_some_and(|miss| is_same(&miss.mistake)));
        self.explain(run, marks)
    }
}

/// What holds for all of a part's `sizes`, such as being square, may be a promise of its handout, and so is kept.
fn smaller_sizes((rows, cols): Size, sizes: &[Size]) -> impl Iterator<Item = Size> {
    let shapes: [&dyn Fn(&Size) -> bool; 5] =
        [&|size| size.0 == size.1, &|size| size.0 % 2 == 1, &|size| size.1 % 2 == 1, &|size| size.0 == rows, &|size| {
            size.1 == cols
        }];
    let is_allowed = |size: &Size| shapes.iter().all(|has| has(size) || !sizes.iter().all(has));
    let is_smaller = |size: &Size| size.0 <= rows && size.1 <= cols && *size != (rows, cols);
    SIZES.into_iter().filter(is_smaller).filter(is_allowed).collect::<Vec<_>>().into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_smaller_size_keeps_what_all_the_cases_have() {
        let smaller = |sizes: &[Size]| smaller_sizes(sizes[0], sizes).collect::<Vec<_>>();
        assert_eq!(smaller(&[(5, 5), (8, 8)]), [(2, 2), (3, 3), (4, 4)]);
        assert_eq!(smaller(&[(5, 7), (9, 9)]), [(3, 3), (3, 5), (5, 5)]);
        assert_eq!(smaller(&[(10, 10), (10, 10)]), []);
    }
}
