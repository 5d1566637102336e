//! Reads what the system says of how a process ended.

use super::job::Ran;
use super::{Cause, Line, MemoryUse, Termination};
use crate::text::plain::clip;

/// What a toolchain has a program write to standard error when the sandbox refuses it another process.
pub const FORK_REFUSED: &str = "\n[fork refused]\n";

pub const SEGMENTATION_FAULT: &str = "a segmentation fault";

/// Ends the message of a crash whose calls went too deep.
pub const OUT_OF_STACK: &str = "runs out of stack";

pub fn raised(error: &str, message: &str, cause: Cause, at: Option<Line>) -> Termination {
    Termination::Raised { error: clip(error, 80).into(), message: clip(message, 300).into(), cause, module: None, at }
}

/// Adds the line and the cause that a checked build showed.
pub fn explained(crash: Termination, checked: MemoryUse) -> Termination {
    let (Termination::Raised { error, message, cause, module, .. }, MemoryUse::Fault { what, at }) =
        (crash.clone(), checked)
    else {
        return crash;
    };
    // The checked build lays memory out differently, so it may stop at a fault that the ordinary one never met.
    if message.ends_with(OUT_OF_STACK) {
        return Termination::Raised { error, message, cause, module, at: at.filter(|_| what == OUT_OF_STACK) };
    }
    let message =
        if what.is_empty() { message } else { format!("with memory checks on, the first fault is that it {what}") };
    Termination::Raised { error, message, cause, module, at }
}

/// How a process ended by itself, going by its status alone.
pub fn by_signal(ran: &Ran) -> Termination {
    match ran.status.as_ref().ok().and_then(signal) {
        _ if ran.errors.contains(FORK_REFUSED) => Termination::Processes,
        None => Termination::Exited { at: None },
        Some(Ok(words)) => raised(words, "", Cause::Bug, None),
        Some(Err(limit)) => limit,
    }
}

/// What killed it, in words, or the limit that did.
#[cfg(unix)]
fn signal(status: &std::process::ExitStatus) -> Option<Result<&'static str, Termination>> {
    Some(match std::os::unix::process::ExitStatusExt::signal(status)? {
        libc::SIGSEGV | libc::SIGBUS => Ok(SEGMENTATION_FAULT),
        libc::SIGFPE => Ok("an arithmetic fault"),
        libc::SIGABRT => Ok("an abort"),
        libc::SIGILL | libc::SIGTRAP => Ok("an illegal instruction"),
        libc::SIGXFSZ => Err(Termination::Scratch),
        libc::SIGXCPU => Err(Termination::Cpu { at: None }),
        libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP => Err(Termination::Died),
        _ => Ok("a signal"),
    })
}

#[cfg(windows)]
fn signal(status: &std::process::ExitStatus) -> Option<Result<&'static str, Termination>> {
    match status.code()?.cast_unsigned() {
        0xc000_0005 => Some(Ok(SEGMENTATION_FAULT)),
        0xc000_0094 => Some(Ok("an arithmetic fault")),
        0xc000_00fd => Some(Ok("a stack overflow")),
        0xc000_0000..0xc001_0000 => Some(Ok("a fault")),
        _ => None,
    }
}
