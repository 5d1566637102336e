//! `mazegrade doctor`

use std::io::Write;

use anyhow::Result;

use super::options::{Python, RubricChoice};
use crate::languages;
use crate::report::plain;
use crate::runner::PROTECTIONS;
use crate::runtime::Installed;
use crate::sandbox;

/// Show the interpreter, the compilers, the limits, and which of the sandbox's protections hold on this machine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade doctor --python /usr/bin/python3")]
pub struct Args {
    #[command(flatten)]
    python: Python,
    #[command(flatten)]
    rubric: RubricChoice,
}

pub fn run(args: Args) -> Result<()> {
    let rubric = args.rubric.load()?.rubric;
    let (runner, limits) = (args.python.runner(&rubric)?, &rubric.limits);
    let describe = |tool: &Installed| format!("{}, at {}", tool.name, tool.executable.display());
    let mut out = anstream::stdout().lock();
    let mut say = |text: String| writeln!(out, "{}", plain(&text));
    say(format!("mazegrade    {}", env!("CARGO_PKG_VERSION")))?;
    say(format!("Interpreter  {}", describe(runner.interpreter())))?;
    let mut lacking = Vec::new();
    for language in languages::compiled() {
        let found = runner.runtime(language).map(|runtime| describe(runtime.installed()));
        lacking.extend((found.is_err() && rubric.languages().contains(&language)).then(|| language.to_string()));
        say(format!("{:<13}{}", language.to_string(), found.unwrap_or_else(|error| format!("Not ready: {error:#}"))))?;
    }
    crate::grade::unlike_stated(&rubric, &runner)
        .iter()
        .try_for_each(|difference| say(format!("Warning      {difference}")))?;
    say(format!("Sandbox      {}", sandbox::MECHANISMS))?;

    let in_force = runner.worker().probe()?;
    say("\nTried just now, a submission:".into())?;
    for (name, act) in PROTECTIONS {
        let held = in_force.iter().any(|held| held == name);
        say(if held { format!("  ok       cannot {act}") } else { format!("  MISSING  can {act}") })?;
    }
    say("\nBesides its own files, it or its compiler may read:".into())?;
    runner.readable().iter().try_for_each(|root| say(format!("  {}", root.display())))?;
    say("\nThe rubric's limits:".into())?;
    toml::to_string(&limits)?.lines().try_for_each(|limit| say(format!("  {limit}")))?;
    say(if in_force.len() == PROTECTIONS.len() {
        format!(
            "\nReady to grade{}.",
            if lacking.is_empty() { String::new() } else { format!(", unless someone wrote {}", lacking.join(" or ")) }
        )
    } else {
        format!(
            "\n{}\n`check` works here. `grade` needs --no-sandbox, which keeps the protections that hold.",
            sandbox::ADVICE
        )
    })?;
    Ok(())
}
