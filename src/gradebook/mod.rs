//! What happens to marks after the work is judged: roster, lateness, adjustments, and the platform's import file.

mod adjusting;
pub mod adjustments;
mod agreement;
mod books;
mod changes;
mod columns;
mod export;
mod lateness;
mod matching;
mod names;
mod pins;
mod platform;
mod register;
mod remarks;
mod roster;
mod spreadsheet;
mod terms;
mod waiving;

pub use books::{Books, Settlement};
pub use changes::changes;
pub use export::{Request, export};
pub use platform::Platform;
pub use terms::Terms;

/// The most students that one warning names. The results list them all.
const MOST_NAMED: usize = 20;
