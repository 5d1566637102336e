//! How many steps a compiled run may take. No clock is involved, so a busy machine changes no mark.

use crate::maze::Size;
use crate::types::Limits;

/// A compiled step takes far less time than an interpreted one, so a run that is getting somewhere has more of them.
const STEPS_FOR_EACH_INTERPRETED: u64 = 10;

/// The harness stops a run at whichever of these it reaches first.
#[derive(Clone, Copy)]
pub struct Budget {
    steps: u64,
    /// Steps in which no place in the code touches a square that is new to it.
    idle_steps: u64,
    /// Readings of squares that are not new, with no square written between them.
    rereads: u64,
    size: Size,
}

impl Budget {
    /// For a run that is known to end, in a build that does not record its squares.
    pub fn whole(limits: &Limits, size: Size) -> Budget {
        let steps = limits.steps.get().saturating_mul(STEPS_FOR_EACH_INTERPRETED).min(i64::MAX as u64);
        Budget { steps, idle_steps: steps, rereads: steps, size }
    }

    /// Nearly every right answer needs less than this.
    pub fn usual(limits: &Limits, size: Size) -> Budget {
        let whole = Budget::whole(limits, size);
        Budget { steps: whole.steps.min(50_000 + 100 * squares(size)), ..whole }
    }

    /// For a build that records its squares, and so can tell a search that advances from one that goes round.
    pub fn watched(limits: &Limits, size: Size, is_patient: bool) -> Budget {
        let whole = Budget::whole(limits, size);
        let (idle_steps, rereads) = match is_patient {
            true => (whole.steps / STEPS_FOR_EACH_INTERPRETED, 250_000 + 256 * squares(size)),
            false => (2_000_000, 6_000.max(16 * squares(size))),
        };
        Budget { idle_steps, rereads, ..whole }
    }

    /// As the harness reads it from its environment.
    pub fn variable(self) -> (&'static str, String) {
        let Budget { steps, idle_steps, rereads, size: (rows, cols) } = self;
        // The widths are fixed, since the length of the environment moves the addresses on the stack.
        ("MAZEGRADE_BUDGET", format!("{steps:019} {idle_steps:019} {rereads:019} {rows:05} {cols:05}"))
    }
}

fn squares((rows, cols): Size) -> u64 {
    (rows * cols) as u64
}
