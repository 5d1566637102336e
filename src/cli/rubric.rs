//! `mazegrade rubric`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{progress, waiting, warn};
use super::options::{Jobs, Python, RubricChoice};
use crate::grade::{self, Missed, Mutants, Proof};
use crate::handout;
use crate::report::{plain, terminal};
use crate::rubric::{Rubric, showing};
use crate::text::{count, single_spaced};
use crate::types::Graded;
use crate::types::{Marking, Points};

/// Test a rubric on its model solution and some wrong ones, or print it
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
        /// How many small mistakes to try in the model [default: 16, or 4 if it is compiled; none for a built-in rubric]
        #[arg(long, value_name = "N")]
        mutants: Option<usize>,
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
        Action::Check { choice, python, jobs, mutants } => check(&choice.made(), &python, jobs.count(), mutants),
    }
}

fn show(choice: &RubricChoice, markdown: bool) -> Result<ExitCode> {
    let compiled = choice.load()?;
    let text = match markdown {
        true => handout::marking_scheme(&compiled),
        false => showing::toml(&compiled.rubric)?,
    };
    anstream::stdout().write_all(plain(&text).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn check(choice: &RubricChoice, python: &Python, jobs: usize, mutants: Option<usize>) -> Result<ExitCode> {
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
    if compiled.file.is_some() || mutants.is_some() {
        let reload = |change: &dyn Fn(&mut Rubric)| {
            choice.with_seed(compiled.rubric.seed).load_with(|rubric| {
                change(rubric);
                Ok(())
            })
        };
        let waiting = waiting("Trying small mistakes in the model");
        let mutants = grade::try_mutants(&compiled, &runner, &reload, mutants, jobs)?;
        drop(waiting);
        print_mutants(&mutants)?;
    }
    if super::handout::is_behind(&compiled) {
        warn("the handout and starter/ are older than the rubric or the model: run `mazegrade handout`");
    }
    for wrong in proof.wrong.iter().filter(|wrong| !wrong.is_caught()) {
        warn(&format!("these cases would not catch {}: add some that show it, or weigh them more", wrong.what));
    }
    if proof.wrong.is_empty() {
        warn("there is no program in wrong/, so the cases are untested: add a mistake that you expect");
    } else {
        for [part, check, title] in &proof.untested {
            warn(&format!(
                "no program in wrong/ loses marks for `{check}` in PART {part} ({title}), so it is untested"
            ));
        }
    }
    if compiled.file.is_some() && compiled.seed_is_public() {
        warn("this is the built-in seed, so students can work out the mazes; `mazegrade init` makes a private one");
    }
    Ok(if proof.holds() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(title: &str, Proof { model, seeds, other_models, empty, wrong, .. }: &Proof, shown: &Graded) -> Result<()> {
    let mut out = anstream::stdout();
    let (parts, cases) = (model.parts.len(), model.parts.iter().map(|part| part.cases.len()).sum::<usize>());
    writeln!(
        out,
        "{} is valid: {}, {}, {} marks.",
        plain(title),
        count(parts, "part"),
        count(cases, "case"),
        model.max()
    )?;
    let verdict = |holds: bool| if holds { "ok" } else { "FAILED" };
    let mut row = |verdict: &str, what: &str, marking: &Marking, more: String| {
        writeln!(out, "  {verdict:<8}{} gets {} / {}{}", plain(what), marking.score(), marking.max(), plain(&more))
    };
    let full = model.score() == model.max();
    row(
        verdict(full),
        "a model solution",
        model,
        if full { format!(", on {}", count(*seeds, "seed")) } else { String::new() },
    )?;
    for (name, other) in other_models {
        let why = other.findings.first().map_or(String::new(), |finding| format!(": {}", finding.message));
        row(verdict(other.score() == other.max()), "the model in another language", other, format!(" ({name}){why}"))?;
    }
    row(verdict(empty.score() == Points::ZERO), "an empty file", empty, String::new())?;
    for wrong in wrong {
        let (verdict, complaint) = match &wrong.complaint {
            None => (if wrong.is_caught() { "ok" } else { "warning" }, String::new()),
            Some(complaint) if wrong.is_chance => {
                ("warning", format!(", but {complaint}. It is as stated on other seeds"))
            }
            Some(complaint) => ("FAILED", format!(", but {complaint}")),
        };
        row(verdict, &wrong.what, &wrong.marking, format!(" ({}){complaint}", wrong.name))?;
    }
    if !full {
        writeln!(out, "\nUnder this rubric the model solution loses marks:\n\n{}", terminal::feedback(shown))?;
    }
    Ok(())
}

fn print_mutants(Mutants { tried, missed }: &Mutants) -> Result<()> {
    let mut out = anstream::stdout();
    if *tried > 0 {
        let verdict = if missed.is_empty() { "ok" } else { "warning" };
        writeln!(
            out,
            "  {verdict:<8}of {tried} small changes to the model, {} keep full marks and are seen to be wrong",
            missed.len()
        )?;
    }
    for Missed { file, mutation, part, maze } in missed {
        let [from, to] = [&mutation.from, &mutation.to].map(|text| single_spaced(text));
        let case = format!("{{ maze = {} }},", toml::Value::from(&**maze));
        let text = format!(
            "In {file}, line {}, `{to}` for `{from}` keeps full marks. Add this to parts.{part}.cases:",
            mutation.line
        );
        writeln!(out, "\n{}\n    {}", plain(&text), plain(&case))?;
    }
    Ok(())
}
