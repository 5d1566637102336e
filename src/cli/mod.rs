//! One file a command. The only code that prints.

mod case;
mod check;
mod completions;
mod console;
mod course;
mod doctor;
mod export;
mod fixing;
mod fixtures;
mod generate;
mod grade;
mod handout;
mod init;
mod kit;
mod merge;
mod options;
mod outcome;
mod practice;
mod publish;
mod report;
mod review;
mod rubric;
mod schema;
mod similar;
mod slurm;
mod solve;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bad usage or input, or the grader itself failed.
const FAILED: u8 = 2;
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// A fair, fast, sandboxed grader for maze assignments in Python, C, C++ and Java
#[derive(Parser)]
#[command(
    name = "mazegrade",
    version,
    after_help = "Examples:\n  mazegrade init --list\n  mazegrade grade submissions.zip --rubric my-maze"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Args),
    Rubric(rubric::Args),
    Case(case::Args),
    Handout(handout::Args),
    Check(check::Args),
    Grade(grade::Args),
    Review(review::Args),
    Publish(publish::Args),
    Report(report::Args),
    Export(export::Args),
    Similar(similar::Args),
    Merge(merge::Args),
    Generate(generate::Args),
    Solve(solve::Args),
    Fixtures(fixtures::Args),
    Kit(kit::Args),
    Doctor(doctor::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// Runs the `mazegrade` command with this process's arguments.
pub fn run() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == crate::syntax::parser::COMMAND) {
        crate::languages::serve_as_parser();
        return ExitCode::SUCCESS;
    }
    // A panic's message may quote a student.
    std::panic::set_hook(Box::new(|panic| console::tell(&format!("mazegrade has a bug, and {panic}"))));
    #[cfg(unix)]
    crate::sandbox::survive_file_size_limit();
    let success = |()| ExitCode::SUCCESS;
    let outcome = match Cli::parse().command {
        Command::Check(args) => check::run(args),
        Command::Case(args) => case::run(args).map(success),
        Command::Handout(args) => handout::run(args).map(success),
        Command::Init(args) => init::run(args).map(success),
        Command::Grade(args) => grade::run(args),
        Command::Review(args) => review::run(args),
        Command::Publish(args) => publish::run(args).map(success),
        Command::Report(args) => report::run(args).map(success),
        Command::Export(args) => export::run(args),
        Command::Similar(args) => similar::run(args).map(success),
        Command::Merge(args) => merge::run(args).map(success),
        Command::Rubric(args) => rubric::run(args),
        Command::Generate(args) => generate::run(args).map(success),
        Command::Solve(args) => solve::run(args).map(success),
        Command::Fixtures(args) => fixtures::run(args),
        Command::Kit(args) => kit::run(args).map(success),
        Command::Doctor(args) => doctor::run(args).map(success),
        Command::Schema(args) => schema::run(args).map(success),
        Command::Completions(args) => completions::run(args).map(success),
    };
    outcome.unwrap_or_else(|error| {
        // Whoever was reading has seen all that they wanted.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        console::tell(format!("error: {error:#}").trim_end());
        ExitCode::from(FAILED)
    })
}
