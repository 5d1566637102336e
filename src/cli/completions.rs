//! `mazegrade completions`

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that completes mazegrade's commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(mazegrade completions bash)")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // clap_complete panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "mazegrade", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(())
}
