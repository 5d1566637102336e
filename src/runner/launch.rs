//! Starts the harness: forked from a warm interpreter where that is possible, afresh elsewhere.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result};

use super::Runner;
use super::boot::{boot, spawn};
use super::channel::{Channel, Running};
use super::wire::Pipes;
use crate::sandbox::{Process, Usage};

pub struct Launcher<'r> {
    runner: &'r Runner,
    folder: PathBuf,
    #[cfg(target_os = "linux")]
    warm: Option<super::warm::Warm>,
}

impl<'r> Launcher<'r> {
    pub fn new(runner: &'r Runner, folder: &Path) -> Launcher<'r> {
        Launcher {
            runner,
            folder: folder.into(),
            #[cfg(target_os = "linux")]
            warm: None,
        }
    }

    /// A new process that has seen no submission.
    pub fn start(&mut self) -> Result<Channel> {
        let (runner, folder) = (self.runner, &self.folder);
        #[cfg(target_os = "linux")]
        if runner.interpreter.forks {
            // The warm interpreter may have been killed, say for memory that another program took.
            return match self.warm.as_mut().map(|warm| warm.fork()) {
                Some(Ok(channel)) => Ok(channel),
                _ => self.warm.insert(super::warm::Warm::start(runner, folder)?).fork(),
            };
        }
        let mut process = spawn(runner, folder, false, Stdio::piped(), Stdio::piped())?;
        let mut writer = process.stdin.take().context("the interpreter has no input")?;
        let mut reader = BufReader::new(process.stdout.take().context("the interpreter has no output")?);
        boot(runner, &mut process, &mut writer, &mut reader, None)?;
        Ok(Channel { process: Box::new(process), wire: Box::new(Pipes::new(reader, writer)?) })
    }
}

impl Running for Process {
    fn usage(&self) -> Option<Usage> {
        Process::usage(self)
    }
}
