//! What one submission may use. The rubric sets these and the runner keeps them.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub steps: NonZeroU64,
    pub cpu_seconds: NonZeroU32,
    pub blocked_seconds: NonZeroU32,
    pub total_seconds: NonZeroU32,
    pub memory_mb: NonZeroU32,
    pub output_mb: NonZeroU32,
    pub scratch_mb: NonZeroU32,
}

impl Limits {
    pub fn cpu(&self) -> Duration {
        seconds(self.cpu_seconds)
    }

    pub fn blocked(&self) -> Duration {
        seconds(self.blocked_seconds)
    }

    pub fn total(&self) -> Duration {
        seconds(self.total_seconds)
    }

    pub fn memory_bytes(&self) -> u64 {
        bytes(self.memory_mb)
    }

    pub fn output_bytes(&self) -> u64 {
        bytes(self.output_mb)
    }

    pub fn scratch_bytes(&self) -> u64 {
        bytes(self.scratch_mb)
    }
}

fn seconds(count: NonZeroU32) -> Duration {
    Duration::from_secs(count.get().into())
}

fn bytes(megabytes: NonZeroU32) -> u64 {
    u64::from(megabytes.get()) << 20
}
