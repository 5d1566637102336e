//! One interpreter a worker, started once and forked for each submission.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, IoSlice, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};

use super::boot::{boot, spawn};
use super::channel::{Channel, Running};
use super::interpreter::Interpreter;
use crate::runtime::Setup;
use crate::sandbox::{self, Process, Usage};

type Control = Rc<RefCell<BufReader<UnixStream>>>;

pub struct Warm {
    control: Control,
    memory_bytes: u64,
    _process: Process,
}

impl Warm {
    pub fn start(interpreter: &Interpreter, setup: &Setup, folder: &Path) -> Result<Warm> {
        let (mut ours, theirs) = UnixStream::pair()?;
        let (input, output) = (OwnedFd::from(theirs.try_clone()?), OwnedFd::from(theirs));
        let mut process = spawn(interpreter, setup, folder, true, input.into(), output.into())?;
        let mut control = BufReader::new(ours.try_clone()?);
        let filter = if setup.confine { sandbox::child_filter()? } else { Vec::new() };
        boot(interpreter, &mut process, &mut ours, &mut control, Some(filter))?;
        let mut warm = Warm {
            control: Rc::new(RefCell::new(control)),
            memory_bytes: setup.limits.memory_bytes(),
            _process: process,
        };
        // The first fork leaves its mark on the interpreter's memory, so that child alone would get other addresses.
        drop(warm.fork()?);
        Ok(warm)
    }

    /// Each child gets a socket of its own, so nothing that one leaves unread reaches the next.
    pub fn fork(&mut self) -> Result<Channel> {
        let (ours, theirs) = UnixStream::pair()?;
        let ask = || -> Result<u32> {
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
            let mut passed = SendAncillaryBuffer::new(&mut space);
            let descriptors = [theirs.as_fd()];
            passed.push(SendAncillaryMessage::ScmRights(&descriptors));
            sendmsg(self.control.borrow().get_ref(), &[IoSlice::new(b"f")], &mut passed, SendFlags::NOSIGNAL)?;
            read_number(&self.control)
        };
        let id = ask().context("the warm interpreter could not start a process")?;
        let process = Forked { id, control: self.control.clone(), memory_bytes: self.memory_bytes };
        Channel::new(process, BufReader::with_capacity(1 << 16, ours.try_clone()?), ours)
    }
}

fn read_number(control: &Control) -> Result<u32> {
    let mut line = String::new();
    control.borrow_mut().read_line(&mut line)?;
    line.trim().parse().context("it has stopped")
}

struct Forked {
    id: u32,
    control: Control,
    memory_bytes: u64,
}

impl Running for Forked {
    fn usage(&self) -> Option<Usage> {
        sandbox::usage(self.id)
    }

    fn leave_room(&self, bytes: Option<u64>) {
        sandbox::leave_room(self.id, bytes, self.memory_bytes);
    }
}

impl Drop for Forked {
    fn drop(&mut self) {
        sandbox::kill_group(self.id);
        // The answer means that the child is gone. If there is none, the next fork reports it.
        let _ = self.control.borrow_mut().get_mut().write_all(b"r");
        let _ = read_number(&self.control);
    }
}
