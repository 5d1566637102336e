//! Has the kernel kill a whole process group when the grader dies, even by SIGKILL.
//!
//! `PR_SET_PDEATHSIG` reaches only a child of our own, and a compiler does its work in children of its own.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;

/// The libc crate does not name this for every target. It is the same on x86-64 and Arm.
const F_SETSIG: libc::c_int = 10;

/// A pipe of which only the grader holds the ends. When either closes, the other sends its signal.
pub struct Tether(PipeReader, PipeWriter);

impl Tether {
    pub fn new() -> io::Result<Tether> {
        let (reader, writer) = io::pipe()?;
        Ok(Tether(reader, writer))
    }

    /// A child that leads its own group calls this before exec, so the group is never without it. It allocates nothing.
    pub fn tie_own_group(&self) -> io::Result<()> {
        // The ends of a dying process close in no fixed order, so both carry the signal.
        for end in [self.0.as_raw_fd(), self.1.as_raw_fd()] {
            // SAFETY: the descriptor is open, and no memory is involved. No safe wrapper has these commands.
            unsafe {
                checked(libc::fcntl(end, libc::F_SETOWN, -libc::getpid()))?;
                checked(libc::fcntl(end, F_SETSIG, libc::SIGKILL))?;
                checked(libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC))?;
            }
        }
        Ok(())
    }
}

fn checked(result: libc::c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
