//! One request and its reply, under the limits that the harness cannot be trusted to keep.

use std::io::{BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Result;

use super::message::Message;
use crate::runtime::watchdog::{Allowed, Watchdog};
use crate::runtime::{Setup, Termination, check_interrupt};
use crate::sandbox::{Scratch, Usage};

/// The harness stops most runs itself, and keeps their output. We stop a run this much later.
const GRACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(20);
const LONGEST_REPLY: u64 = 4 << 20;

/// A process that is killed when this is dropped.
pub trait Running {
    fn usage(&self) -> Option<Usage>;

    /// Lets it grow by so many bytes or, with None, as far as the limit. Not every system can.
    fn leave_room(&self, _bytes: Option<u64>) {}
}

pub struct Channel {
    pub process: Box<dyn Running>,
    requests: Sender<Vec<u8>>,
    replies: Receiver<Vec<u8>>,
}

pub struct Exchange {
    /// After an `Err`, the channel is of no more use.
    pub reply: Result<Vec<u8>, Termination>,
    /// CPU time, plus time spent asleep.
    pub spent: Duration,
}

impl Channel {
    /// Pipes have no time limit that every system shares, so a thread of their own waits on them.
    pub fn new(
        process: impl Running + 'static,
        mut reader: impl BufRead + Send + 'static,
        mut writer: impl Write + Send + 'static,
    ) -> Result<Channel> {
        let (requests, queued) = mpsc::channel::<Vec<u8>>();
        let (answered, replies) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            for request in queued {
                let (mut line, mut reply) = (Vec::new(), reader.by_ref().take(LONGEST_REPLY));
                // A failure shows as a line that is empty or unfinished.
                let _ = writer.write_all(&request).and_then(|()| reply.read_until(b'\n', &mut line));
                let _ = answered.send(line);
            }
        })?;
        Ok(Channel { process: Box::new(process), requests, replies })
    }

    pub fn exchange(&mut self, message: &Message, setup: &Setup, scratch: &Scratch) -> Result<Exchange> {
        let mut request = serde_json::to_vec(message)?;
        request.push(b'\n');
        // If the thread has gone, no reply comes, and that is dealt with below.
        let _ = self.requests.send(request);
        let allowed = Allowed::of(setup, setup.limits.cpu() + GRACE);
        // Most replies come before the first look, and need no watchdog.
        let mut watchdog = None;
        let reply = loop {
            check_interrupt()?;
            match self.replies.recv_timeout(POLL) {
                Ok(line) if line.ends_with(b"\n") => break Ok(line),
                Ok(line) if !line.is_empty() => break Err(Termination::Garbled),
                Ok(_) | Err(RecvTimeoutError::Disconnected) => break Err(Termination::Died),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let usage = self.process.usage().unwrap_or_default();
            if let Some(ending) = watchdog.get_or_insert(Watchdog::new(allowed, scratch, usage)).check(usage, POLL) {
                break Err(ending);
            }
        };
        Ok(Exchange { reply, spent: watchdog.map_or(Duration::ZERO, |watchdog| watchdog.spent()) })
    }
}
