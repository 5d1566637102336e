//! One request and its reply, under the limits that the harness cannot be trusted to keep.

use std::time::Duration;

use anyhow::Result;

use super::wire::{POLL, Reply, Wire};
use super::{Ending, Message};
use crate::model::Limits;
use crate::sandbox::{MOST_THREADS, Scratch, Usage};

/// The harness stops most runs itself, with their output; this long after, we do.
const GRACE: Duration = Duration::from_secs(1);
/// Deleted files take space while they are open, so total writing is limited too.
const REWRITES: u64 = 32;

/// A process that is killed when this is dropped.
pub trait Running {
    fn usage(&self) -> Option<Usage>;
    /// Lets it grow by so many bytes or, with None, as far as the limit. Not every system can.
    fn leave_room(&self, _bytes: Option<u64>) {}
}

pub struct Channel {
    pub process: Box<dyn Running>,
    pub wire: Box<dyn Wire>,
}

pub struct Exchange {
    /// After an `Err`, the channel is of no more use.
    pub reply: Reply,
    /// CPU time, plus time spent asleep.
    pub spent: Duration,
}

impl Channel {
    pub fn exchange(&mut self, message: &Message, limits: &Limits, scratch: &Scratch) -> Result<Exchange> {
        let mut request = serde_json::to_vec(message)?;
        request.push(b'\n');
        self.wire.send(request);
        let (mut first, mut last) = (None::<Usage>, Usage::default());
        let (mut cpu, mut asleep) = (Duration::ZERO, Duration::ZERO);
        let reply = loop {
            super::check_interrupt()?;
            if let Some(reply) = self.wire.advance() {
                break reply;
            }
            let now = self.process.usage().unwrap_or_default();
            let first = *first.get_or_insert(now);
            cpu = now.cpu.saturating_sub(first.cpu);
            // Waiting for a core is not sleep, so a busy machine stops nobody.
            if !now.runnable && now.cpu == last.cpu {
                asleep += POLL;
            }
            last = now;
            let written = now.written_bytes.saturating_sub(first.written_bytes);
            if cpu > limits.cpu() + GRACE {
                break Err(Ending::Cpu { at: None });
            } else if asleep > limits.blocked() {
                break Err(Ending::Blocked);
            } else if now.threads > MOST_THREADS {
                break Err(Ending::Threads);
            } else if written > REWRITES * limits.scratch_bytes() || scratch.outgrew(limits.scratch_bytes()) {
                break Err(Ending::Scratch);
            }
        };
        Ok(Exchange { reply, spent: cpu + asleep })
    }
}
