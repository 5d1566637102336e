//! Starts the harness: forked from a warm interpreter where that is possible, afresh elsewhere.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result};

use super::boot::{boot, spawn};
use super::channel::{Channel, Running};
use super::interpreter::Interpreter;
use crate::runtime::Setup;
use crate::sandbox::{Process, Usage};

pub struct Launcher<'r> {
    interpreter: &'r Interpreter,
    setup: &'r Setup,
    folder: PathBuf,
    #[cfg(target_os = "linux")]
    warm: Option<super::warm::Warm>,
}

impl<'r> Launcher<'r> {
    pub fn new(interpreter: &'r Interpreter, setup: &'r Setup, folder: &Path) -> Launcher<'r> {
        Launcher {
            interpreter,
            setup,
            folder: folder.into(),
            #[cfg(target_os = "linux")]
            warm: None,
        }
    }

    /// A new process that has seen no submission.
    pub fn start(&mut self) -> Result<Channel> {
        let (interpreter, setup, folder) = (self.interpreter, self.setup, &self.folder);
        #[cfg(target_os = "linux")]
        if interpreter.forks {
            // The warm interpreter may have been killed, say for memory that another program took.
            return match self.warm.as_mut().map(|warm| warm.fork()) {
                Some(Ok(channel)) => Ok(channel),
                _ => self.warm.insert(super::warm::Warm::start(interpreter, setup, folder)?).fork(),
            };
        }
        let mut process = spawn(interpreter, setup, folder, false, Stdio::piped(), Stdio::piped())?;
        let mut writer = process.stdin.take().context("the interpreter has no input")?;
        let mut reader = BufReader::new(process.stdout.take().context("the interpreter has no output")?);
        boot(interpreter, &mut process, &mut writer, &mut reader, None)?;
        Channel::new(process, reader, writer)
    }
}

impl Running for Process {
    fn usage(&self) -> Option<Usage> {
        Process::usage(self)
    }
}
