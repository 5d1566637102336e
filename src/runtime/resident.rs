//! A process that stays for several jobs of one submission, where starting one is slow.
//!
//! It is only ever a shortcut. If an errand does anything out of the ordinary, the process is ended, and the job is run
//! in a process of its own. So the limits, and all that is said of a run that meets one, are those of `Job::run`.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::check_interrupt;
use super::job::{Errand, Job, KEPT_BYTES, Ran};
use super::watchdog::{Allowed, Watchdog};
use crate::sandbox::{Piped, Process, Scratch};

const PAUSE: Duration = Duration::from_millis(15);
/// Tells a reply from anything else that the process might print.
const GREETING: &[u8; 4] = b"done";

/// The resident of one folder, if it has one.
#[derive(Default)]
pub struct Residence {
    resident: Option<Resident>,
    /// The arguments of each host that has failed an errand. It would only fail the next.
    failed: Vec<Vec<OsString>>,
}

struct Resident {
    arguments: Vec<OsString>,
    process: Process,
    requests: PipeWriter,
    replies: Receiver<Reply>,
    _errors: PipeReader,
}

struct Reply {
    code: u8,
    output: String,
    errors: String,
}

impl Residence {
    /// Whether `run` would try the job.
    pub fn takes(&self, job: &Job) -> bool {
        job.errand.as_ref().is_some_and(|errand| !job.is_live && !self.failed.contains(&errand.host.arguments))
    }

    /// None if the job must be run in a process of its own. The folder may by then have been changed.
    pub fn run(&mut self, job: &Job, scratch: &Scratch, allowed: Allowed) -> Result<Option<Ran>> {
        let Some(Errand { host, words }) = job.errand.as_deref().filter(|_| self.takes(job)) else { return Ok(None) };
        let mut resident = match self.resident.take().filter(|resident| resident.arguments == host.arguments) {
            Some(resident) => resident,
            None => Resident::start(host, scratch, allowed)?,
        };
        let settings = job.environment.iter().map(|(name, value)| format!("{name}={}", value.to_string_lossy()));
        let request = [vec![settings.collect::<Vec<_>>().join("\n"), job.input.clone()], words.clone()].concat();
        let ran = resident.ask(&request, scratch, allowed)?;
        match ran {
            Some(_) => self.resident = Some(resident),
            None => self.failed.push(host.arguments.clone()),
        }
        Ok(ran)
    }

    /// No process ever holds two submissions.
    pub fn vacate(&mut self) {
        *self = Residence::default();
    }
}

impl Resident {
    fn start(host: &Job, scratch: &Scratch, allowed: Allowed) -> Result<Resident> {
        let Piped { process, input, mut output, errors } = host.start(scratch, allowed)?;
        let (sender, replies) = mpsc::sync_channel(1);
        // It ends when the process does.
        thread::spawn(move || while read_reply(&mut output).is_ok_and(|reply| sender.send(reply).is_ok()) {});
        Ok(Resident { arguments: host.arguments.clone(), process, requests: input, replies, _errors: errors })
    }

    fn ask(&mut self, request: &[String], scratch: &Scratch, allowed: Allowed) -> Result<Option<Ran>> {
        let mut watchdog = Watchdog::new(allowed, scratch, self.process.usage().unwrap_or_default());
        let Resident { process, requests, replies, .. } = self;
        thread::scope(|scope| {
            // A process that has stopped reading must not hold up the watch.
            scope.spawn(|| requests.write_all(&framed(request)));
            let reply = wait(replies, || watchdog.check(process.usage().unwrap_or_default(), PAUSE).is_none());
            if !matches!(reply, Ok(Some(_))) {
                process.end()?;
            }
            let tidied = |text: String| text.replace(&*scratch.path().to_string_lossy(), ".");
            let ran = |Reply { code, output, errors }| Ran {
                status: Ok(status_of(code)),
                output: tidied(output),
                errors: tidied(errors),
                spent: watchdog.spent(),
            };
            Ok(reply?.map(ran))
        })
    }
}

fn wait(replies: &Receiver<Reply>, mut is_within_limits: impl FnMut() -> bool) -> Result<Option<Reply>> {
    loop {
        check_interrupt()?;
        match replies.recv_timeout(PAUSE) {
            Ok(reply) => return Ok(Some(reply)),
            Err(RecvTimeoutError::Timeout) if is_within_limits() => {}
            Err(_) => return Ok(None),
        }
    }
}

/// The number of texts, and then each one's length and bytes.
fn framed(texts: &[String]) -> Vec<u8> {
    let length = |length: usize| (length as u32).to_be_bytes();
    length(texts.len())
        .into_iter()
        .chain(texts.iter().flat_map(|text| length(text.len()).into_iter().chain(text.bytes())))
        .collect()
}

/// The greeting, the exit code, and then the length and the bytes of each stream.
fn read_reply(pipe: &mut impl Read) -> io::Result<Reply> {
    let mut head = [0; GREETING.len() + 1];
    pipe.read_exact(&mut head)?;
    let mut text = || {
        let mut length = [0; 4];
        pipe.read_exact(&mut length)?;
        let length = u32::from_be_bytes(length) as usize;
        if length > KEPT_BYTES || !head.starts_with(GREETING) {
            return Err(io::Error::from(io::ErrorKind::InvalidData));
        }
        let mut bytes = vec![0; length];
        pipe.read_exact(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    Ok(Reply { code: head[GREETING.len()], output: text()?, errors: text()? })
}

#[cfg(unix)]
fn status_of(code: u8) -> ExitStatus {
    std::os::unix::process::ExitStatusExt::from_raw(i32::from(code) << 8)
}

#[cfg(windows)]
fn status_of(code: u8) -> ExitStatus {
    std::os::windows::process::ExitStatusExt::from_raw(code.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_reply_of_a_modest_size_is_read() {
        let reply = read_reply(&mut &b"done\x01\0\0\0\x02ok\0\0\0\x02no"[..]).unwrap();
        assert_eq!((reply.code, &*reply.output, &*reply.errors), (1, "ok", "no"));
        for bytes in [&b"warn\0\0\0\0\0\0\0\0\0"[..], b"done\0\x7f\0\0\0", b"done\0\0\0\0\x02o"] {
            assert!(read_reply(&mut &bytes[..]).is_err());
        }
    }
}
