//! Carries a request to the harness and a line back, without ever blocking for long.

use std::io::{BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Result;

use crate::runtime::Termination;

/// How long `advance` waits.
pub const POLL: Duration = Duration::from_millis(20);
const LONGEST_REPLY: usize = 4 << 20;

pub type Reply = Result<Vec<u8>, Termination>;

pub trait Wire {
    fn send(&mut self, request: Vec<u8>);
    /// None while the reply is not yet whole.
    fn advance(&mut self) -> Option<Reply>;
}

fn reply_of(line: Vec<u8>) -> Reply {
    match line.last() {
        Some(b'\n') => Ok(line),
        None => Err(Termination::Died),
        Some(_) => Err(Termination::Garbled),
    }
}

/// Pipes have no time limit that every system shares, so a thread of their own waits on them.
pub struct Pipes {
    requests: Sender<Vec<u8>>,
    replies: Receiver<Reply>,
}

impl Pipes {
    pub fn new(mut reader: impl BufRead + Send + 'static, mut writer: impl Write + Send + 'static) -> Result<Pipes> {
        let (requests, queued) = mpsc::channel::<Vec<u8>>();
        let (answered, replies) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            for request in queued {
                let mut line = Vec::new();
                let _ = writer
                    .write_all(&request)
                    .and_then(|()| reader.by_ref().take(LONGEST_REPLY as u64).read_until(b'\n', &mut line));
                let _ = answered.send(reply_of(line));
            }
        })?;
        Ok(Pipes { requests, replies })
    }
}

impl Wire for Pipes {
    fn send(&mut self, request: Vec<u8>) {
        // If the thread has gone, `advance` says so.
        let _ = self.requests.send(request);
    }

    fn advance(&mut self) -> Option<Reply> {
        match self.replies.recv_timeout(POLL) {
            Ok(reply) => Some(reply),
            Err(RecvTimeoutError::Disconnected) => Some(Err(Termination::Died)),
            Err(RecvTimeoutError::Timeout) => None,
        }
    }
}

#[cfg(target_os = "linux")]
pub use socket::Socket;

#[cfg(target_os = "linux")]
mod socket {
    use std::io::{self, BufReader, ErrorKind};
    use std::os::unix::net::UnixStream;

    use super::*;

    /// A socket keeps its own time limit, which saves two changes of thread a run.
    pub struct Socket {
        stream: BufReader<UnixStream>,
        unsent: Vec<u8>,
        line: Vec<u8>,
    }

    impl Socket {
        pub fn new(stream: UnixStream) -> Result<Socket> {
            stream.set_read_timeout(Some(POLL))?;
            stream.set_write_timeout(Some(POLL))?;
            Ok(Socket { stream: BufReader::with_capacity(1 << 16, stream), unsent: Vec::new(), line: Vec::new() })
        }

        /// Whether the line has ended. One write and one read at most, so that a trickle cannot hold the caller here.
        fn step(&mut self) -> io::Result<bool> {
            if !self.unsent.is_empty() {
                let sent = self.stream.get_mut().write(&self.unsent)?;
                self.unsent.drain(..sent);
                if !self.unsent.is_empty() {
                    return Ok(false);
                }
            }
            let mut arrived = self.stream.fill_buf()?;
            arrived = &arrived[..arrived.len().min(LONGEST_REPLY - self.line.len())];
            let taken = arrived.read_until(b'\n', &mut self.line)?;
            self.stream.consume(taken);
            Ok(taken == 0 || self.line.ends_with(b"\n"))
        }
    }

    impl Wire for Socket {
        fn send(&mut self, request: Vec<u8>) {
            self.unsent = request;
        }

        fn advance(&mut self) -> Option<Reply> {
            let started = std::time::Instant::now();
            while started.elapsed() < POLL {
                match self.step() {
                    Ok(false) => {}
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                    Ok(true) | Err(_) => return Some(reply_of(std::mem::take(&mut self.line))),
                }
            }
            None
        }
    }
}
