//! One request and its reply, under the limits that the harness cannot be trusted to keep.

use std::time::Duration;

use anyhow::Result;

use super::message::Message;
use super::wire::{POLL, Reply, Wire};
use crate::runtime::watchdog::{Allowed, Watchdog};
use crate::runtime::{Setup, check_interrupt};
use crate::sandbox::{Scratch, Usage};

/// The harness stops most runs itself, with their output; this long after, we do.
const GRACE: Duration = Duration::from_secs(1);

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
    pub fn exchange(&mut self, message: &Message, setup: &Setup, scratch: &Scratch) -> Result<Exchange> {
        let mut request = serde_json::to_vec(message)?;
        request.push(b'\n');
        self.wire.send(request);
        let allowed = Allowed::of(setup, setup.limits.cpu() + GRACE);
        // Most replies come before the first look, and need no watchdog.
        let mut watchdog = None;
        let reply = loop {
            check_interrupt()?;
            if let Some(reply) = self.wire.advance() {
                break reply;
            }
            let usage = self.process.usage().unwrap_or_default();
            if let Some(ending) = watchdog.get_or_insert(Watchdog::new(allowed, scratch, usage)).check(usage, POLL) {
                break Err(ending);
            }
        };
        Ok(Exchange { reply, spent: watchdog.map_or(Duration::ZERO, |watchdog| watchdog.spent()) })
    }
}
