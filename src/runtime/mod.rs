//! What it takes to run code in any language: requests, observations, and confined processes.
//!
//! A language plugs in as a `Runtime`. A compiled language needs only a `Toolchain`, which `compiled` makes into one.

pub mod compiled;
pub mod crash;
pub mod exchange;
mod executor;
mod interrupt;
pub mod job;
mod observation;
mod outline;
mod program;
mod request;
pub mod resident;
mod termination;
pub mod toolchain;
mod trial;
pub mod watchdog;

pub use executor::*;
pub use interrupt::{check_interrupt, listen as listen_for_interrupt};
pub use observation::*;
pub use outline::*;
pub use program::*;
pub use request::*;
pub use termination::*;
pub use trial::*;
