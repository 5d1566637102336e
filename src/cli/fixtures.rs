//! `mazegrade fixtures`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::console::warn;
use super::options::{Python, RubricChoice};
use crate::builtin;
use crate::engine::CompiledRubric;
use crate::fixtures::{self, Batch, Difference, MANIFEST, Manifest, Set};
use crate::report::plain;
use crate::rubric::built_in::BUILT_IN;
use crate::text::count;

const MOST_DIFF_LINES: usize = 40;
const MOST_DIFF_COLUMNS: usize = 200;

/// Write mazes with their expected outputs, or verify a set that was written before
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazegrade fixtures --out mazes --count 20 --size 21x35 --seed 7 --svg\n  \
    mazegrade fixtures --out mazes --verify")]
pub struct Args {
    /// The set's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    rubric: RubricChoice,
    /// Write this many mazes of one size, in place of the rubric's cases. They never come from a private seed
    /// unless --seed gives one [default: 1]
    #[arg(long, value_name = "N", requires = "size")]
    count: Option<usize>,
    /// Their size, as for `generate`: ROWSxCOLS, or WIDTHxHEIGHT for the recursive assignment
    #[arg(long, value_name = "AxB", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Add a picture of each maze
    #[arg(long)]
    svg: bool,
    /// Write nothing: make the set again and show how the folder differs. Flags left out come from its manifest
    #[arg(long)]
    verify: bool,
    /// Replace a different set
    #[arg(long, conflicts_with = "verify")]
    force: bool,
    #[command(flatten)]
    python: Python,
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let parse = |(first, second): (&str, &str)| Some((first.trim().parse().ok()?, second.trim().parse().ok()?));
    text.split_once(['x', 'X', '×', ',']).and_then(parse).ok_or_else(|| "expected two numbers, such as 21x35".into())
}

pub fn run(args: Args) -> Result<ExitCode> {
    let batch = args.size.map(|size| Batch { count: args.count.unwrap_or(1), size });
    if args.verify { verify(args, batch) } else { write(args, batch) }
}

fn write(args: Args, batch: Option<Batch>) -> Result<ExitCode> {
    let marking = RubricChoice { rubric: args.rubric.rubric.clone(), seed: None }.load()?;
    // A set of one size is for handing out, and its manifest holds its seed.
    let usual_seed = if batch.is_some() { marking.public_seed() } else { None };
    let seed = args.rubric.seed.or(usual_seed).unwrap_or(marking.rubric.seed);
    let is_marking_seed = seed == marking.rubric.seed;
    let compiled = if is_marking_seed { marking } else { without_staff_mazes(&args.rubric, seed)? };
    let staff_folder = compiled.rubric.staff_folder.as_ref().and_then(|folder| folder.canonicalize().ok());
    ensure!(
        staff_folder.is_none() || staff_folder != args.out.canonicalize().ok(),
        "{} is where the rubric reads the staff's mazes from: write the set somewhere else",
        args.out.display()
    );
    let set = Set::make(&compiled, batch, args.svg, || args.python.runner(&compiled.rubric))?;
    fixtures::write(&set, &args.out, args.force)?;
    if is_marking_seed && !compiled.seed_is_public() {
        warn(&format!("{MANIFEST} holds the rubric's private seed; to publish a set, make it with another --seed"));
    }
    writeln!(anstream::stdout(), "Wrote {} to {}", counted(&set), plain(&args.out.to_string_lossy()))?;
    Ok(ExitCode::SUCCESS)
}

/// A set from another seed is for students, and the staff's own mazes and hidden cases count whatever the seed is.
fn without_staff_mazes(choice: &RubricChoice, seed: u64) -> Result<CompiledRubric> {
    choice.with_seed(seed).load_with(|rubric| {
        rubric.keep_only_practice();
        Ok(())
    })
}

fn verify(mut args: Args, batch: Option<Batch>) -> Result<ExitCode> {
    let (old, folder) = (Manifest::read(&args.out)?, plain(&args.out.to_string_lossy()));
    if old.built_in && BUILT_IN.contains(&old.assignment.as_str()) {
        args.rubric.rubric.get_or_insert(old.assignment.into());
    }
    let has_rubric = args.rubric.rubric.is_some() || args.rubric.found().is_some();
    ensure!(has_rubric, "{folder} was made from a rubric file: name it with --rubric");
    let marking = RubricChoice { rubric: args.rubric.rubric.clone(), seed: None }.load()?;
    if args.rubric.seed.is_none() && marking.rubric.seed != old.seed && !old.built_in {
        warn("the set was made with another seed than the rubric's, and is verified with its own");
    }
    let seed = args.rubric.seed.unwrap_or(old.seed);
    let holds_staff_mazes = seed == marking.rubric.seed || old.mazes.len() == marking.fixtures().len();
    let compiled =
        if holds_staff_mazes { builtin::reseeded(&marking, seed)? } else { without_staff_mazes(&args.rubric, seed)? };
    let set = Set::make(&compiled, batch.or(old.batch), args.svg || old.svg, || args.python.runner(&compiled.rubric))?;
    let differences = fixtures::differences(&set, &args.out)?;
    let mut out = anstream::stdout();
    if differences.is_empty() {
        writeln!(out, "{folder} is as it should be: {}.", counted(&set))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut text: String = differences.iter().map(describe).collect();
    text += &format!("{folder} differs from the recomputed set in {}.\n", count(differences.len(), "file"));
    // The verdict stands even if nobody is reading.
    let _ = out.write_all(plain(&text).as_bytes());
    Ok(ExitCode::FAILURE)
}

fn describe(difference: &Difference) -> String {
    match difference {
        Difference::Missing(name) => format!("{name} is missing\n"),
        Difference::Extra(name) => format!("{name} is not part of the set\n"),
        Difference::Changed(name, diff) => {
            let clipped = |line: &str| line.chars().take(MOST_DIFF_COLUMNS).chain(['\n']).collect::<String>();
            let shown: String = diff.lines().take(MOST_DIFF_LINES).map(clipped).collect();
            match diff.lines().count().saturating_sub(MOST_DIFF_LINES) {
                0 => shown,
                more => format!("{shown}... and {more} more lines of {name}\n"),
            }
        }
    }
}

fn counted(set: &Set) -> String {
    match set.manifest.mazes.len() {
        1 => "1 maze".into(),
        mazes => format!("{mazes} mazes"),
    }
}
