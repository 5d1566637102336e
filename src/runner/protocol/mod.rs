//! What the harness is asked and what it answers. Student code shares its process, so no answer is trusted.

mod observation;
mod outline;
mod program;
mod request;

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Ending;
pub use observation::*;
pub use outline::*;
pub use program::*;
pub use request::*;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message<'a> {
    Probe {
        canary: &'a Path,
        memory_bytes: u64,
    },
    Open {
        sources: Vec<&'a str>,
        staff: Vec<&'a Supplied>,
        reads_python_2: bool,
    },
    Run {
        file: &'a str,
        budget: Budget,
        maze_name: &'a str,
        #[serde(flatten)]
        request: &'a Request,
    },
}

#[derive(Clone, Copy, Serialize)]
pub struct Budget {
    pub steps: u64,
    /// Steps without progress before a run counts as stalled.
    pub idle_steps: u64,
    /// Whether slow steps without progress are borne too.
    pub patient: bool,
    pub cpu_seconds: u32,
    pub output_bytes: u64,
}

/// The reply to any message that the harness could not deal with.
#[derive(Deserialize)]
pub(super) struct Failure {
    pub failed: Ending,
}
