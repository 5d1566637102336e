//! Holds a running process to the limits that the system cannot enforce by itself.

use std::time::Duration;

use super::{Setup, Termination};
use crate::sandbox::{MOST_THREADS, Scratch, Usage};

/// A deleted file takes space while it is open, so a run may write only this many times its disk space in all.
const REWRITES: u64 = 32;

/// The limits on one run.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub cpu: Duration,
    pub asleep: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
    pub scratch_bytes: u64,
    pub confine: bool,
    /// Whether these are the limits on a compiler, and not on a program.
    pub is_build: bool,
}

impl Allowed {
    /// The rubric's limits, with this much CPU time.
    pub fn of(Setup { limits, confine, .. }: &Setup, cpu: Duration) -> Allowed {
        Allowed {
            cpu,
            asleep: limits.blocked(),
            memory_bytes: limits.memory_bytes(),
            output_bytes: limits.output_bytes(),
            scratch_bytes: limits.scratch_bytes(),
            confine: *confine,
            is_build: false,
        }
    }
}

pub struct Watchdog<'a> {
    allowed: Allowed,
    scratch: &'a Scratch,
    /// What the process had used before this run.
    before: Usage,
    cpu: Duration,
    asleep: Duration,
}

impl<'a> Watchdog<'a> {
    pub fn new(allowed: Allowed, scratch: &'a Scratch, before: Usage) -> Watchdog<'a> {
        Watchdog { allowed, scratch, before, cpu: Duration::ZERO, asleep: Duration::ZERO }
    }

    /// CPU time, plus time spent asleep.
    pub fn spent(&self) -> Duration {
        self.cpu + self.asleep
    }

    /// Says why the process must be stopped, if it must. `waited` is the time since the last check.
    pub fn check(&mut self, now: Usage, waited: Duration) -> Option<Termination> {
        let cpu = now.cpu.saturating_sub(self.before.cpu);
        // Waiting for a core is not sleep, so a busy machine stops nobody.
        if !now.runnable && cpu <= self.cpu {
            self.asleep += waited;
        }
        self.cpu = self.cpu.max(cpu);
        let Allowed { scratch_bytes, output_bytes, .. } = self.allowed;
        let written = now.written_bytes.saturating_sub(self.before.written_bytes);
        if self.cpu > self.allowed.cpu {
            Some(Termination::Cpu { at: None })
        } else if self.asleep > self.allowed.asleep {
            Some(Termination::Blocked)
        } else if now.threads > MOST_THREADS {
            Some(Termination::Threads)
        } else if now.resident_bytes > self.allowed.memory_bytes {
            Some(Termination::Memory)
        } else if written > REWRITES * scratch_bytes + 2 * output_bytes || self.scratch.outgrew(scratch_bytes) {
            Some(Termination::Scratch)
        } else {
            None
        }
    }
}
