//! A process with a pipe for each of its standard streams.

use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;

use anyhow::Result;

use super::{Policy, Process, system};

pub struct Piped {
    pub process: Process,
    pub input: PipeWriter,
    pub output: PipeReader,
    pub errors: PipeReader,
}

impl Piped {
    /// `fill` gives the command its arguments, its folder and its whole environment.
    ///
    /// `name` is what it sees as its own, where the system allows that.
    pub fn start(policy: &Policy, name: Option<&str>, fill: impl Fn(&mut Command)) -> Result<Piped> {
        let [(reads, input), (output, prints), (errors, complains)] = [io::pipe()?, io::pipe()?, io::pipe()?];
        let fill = |command: &mut Command| {
            fill(command);
            command.stdin(reads).stdout(prints).stderr(complains);
        };
        #[cfg(target_os = "linux")]
        let process = system::start(policy, name, fill)?;
        #[cfg(not(target_os = "linux"))]
        let process = {
            let (mut command, _) = (system::command(policy)?, name);
            fill(&mut command);
            Process::spawn(&mut command, policy)?
        };
        Ok(Piped { process, input, output, errors })
    }
}
