//! `mazegrade rubric`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{progress, warn};
use super::options::{Jobs, Python, RubricChoice};
use crate::grade::{self, Proof};
use crate::report::{plain, terminal};
use crate::rubric::handout;
use crate::types::Graded;
use crate::types::{Marking, Points};

/// Print a rubric, or prove that it marks soundly
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade rubric check rubric.toml")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print the rubric in effect, with every value that it inherits
    #[command(after_help = "Example:\n  mazegrade rubric show rubric.toml --markdown > marking-scheme.md")]
    Show {
        #[command(flatten)]
        choice: Choice,
        /// Print a marking scheme for students, without the seed or the cases
        #[arg(long)]
        markdown: bool,
    },
    /// Validate a rubric, and mark its model solution on several seeds, an empty file and each program in wrong/
    #[command(after_help = "Example:\n  mazegrade rubric check rubric.toml")]
    Check {
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        python: Python,
        #[command(flatten)]
        jobs: Jobs,
    },
}

#[derive(clap::Args)]
struct Choice {
    /// The same as --rubric
    #[arg(value_name = "R", conflicts_with = "rubric")]
    named: Option<PathBuf>,
    #[command(flatten)]
    flags: RubricChoice,
}

impl Choice {
    fn made(self) -> RubricChoice {
        RubricChoice { rubric: self.named.or(self.flags.rubric), ..self.flags }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::Show { choice, markdown } => show(&choice.made(), markdown),
        Action::Check { choice, python, jobs } => check(&choice.made(), &python, jobs.count()),
    }
}

fn show(choice: &RubricChoice, markdown: bool) -> Result<ExitCode> {
    let compiled = choice.load()?;
    let text = match markdown {
        true => handout::markdown(&compiled.rubric, |key| compiled.criteria(key)),
        false => handout::toml(&compiled.rubric)?,
    };
    anstream::stdout().write_all(plain(&text).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn check(choice: &RubricChoice, python: &Python, jobs: usize) -> Result<ExitCode> {
    let mut compiled = choice.load()?;
    let runner = python.runner(&compiled.rubric)?;
    let reload = |seed| choice.with_seed(seed).load();
    let bar = progress("Marking the solutions", 1)?;
    let proof = grade::prove(&mut compiled, &runner, reload, jobs, |count| {
        bar.set_length(count as u64);
        bar.inc(1);
    })?;
    drop(bar);
    let (raw, evidence) = grade::split(&grade::model_solution::of(&compiled)?, proof.model.clone());
    print(&compiled.rubric.title, &proof, &raw.unadjusted().with_evidence(evidence))?;
    if let Some(warning) = grade::model_solution::check_rules(&compiled, &proof.model)? {
        warn(&warning);
    }
    grade::model_solution::require_full_marks(&compiled, &proof.model)?;
    for wrong in proof.wrong.iter().filter(|wrong| !wrong.is_caught()) {
        warn(&format!("these cases would not catch {}: add some that show it, or weigh them more", wrong.what));
    }
    for [part, check, title] in &proof.untested {
        warn(&format!("no program in wrong/ loses marks for `{check}` in PART {part} ({title}), so it is untested"));
    }
    if compiled.file.is_some() && compiled.seed_is_public() {
        warn("this is the built-in seed, so students can work out the mazes; `mazegrade init` makes a private one");
    }
    Ok(if proof.holds() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(title: &str, Proof { model, seeds, other_models, empty, wrong, .. }: &Proof, shown: &Graded) -> Result<()> {
    let mut out = anstream::stdout();
    let (parts, cases) = (model.parts.len(), model.parts.iter().map(|part| part.cases.len()).sum::<usize>());
    writeln!(out, "{} is valid: {parts} part(s), {cases} cases, {} marks.", plain(title), model.max())?;
    let verdict = |holds: bool| if holds { "ok" } else { "FAILED" };
    let mut row = |verdict: &str, what: &str, marking: &Marking, more: String| {
        writeln!(out, "  {verdict:<8}{} gets {} / {}{}", plain(what), marking.score(), marking.max(), plain(&more))
    };
    let full = model.score() == model.max();
    row(verdict(full), "a model solution", model, if full { format!(", on {seeds} seed(s)") } else { String::new() })?;
    for (name, other) in other_models {
        let why = other.findings.first().map_or(String::new(), |finding| format!(": {}", finding.message));
        row(verdict(other.score() == other.max()), "the model in another language", other, format!(" ({name}){why}"))?;
    }
    row(verdict(empty.score() == Points::ZERO), "an empty file", empty, String::new())?;
    for wrong in wrong {
        let verdict = if wrong.complaint.is_none() && !wrong.is_caught() {
            "warning"
        } else {
            verdict(wrong.complaint.is_none())
        };
        let complaint = wrong.complaint.as_ref().map(|complaint| format!(", but {complaint}")).unwrap_or_default();
        row(verdict, &wrong.what, &wrong.marking, format!(" ({}){complaint}", wrong.name))?;
    }
    if !full {
        writeln!(out, "\nUnder this rubric the model solution loses marks:\n\n{}", terminal::feedback(shown))?;
    }
    Ok(())
}
