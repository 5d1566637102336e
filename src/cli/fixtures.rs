//! `mazegrade fixtures`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::console::warn;
use super::options::{Python, RubricChoice};
use crate::builtin;
use crate::fixtures::{self, Batch, Difference, MANIFEST, Manifest, Set};
use crate::report::plain;
use crate::rubric::built_in::BUILT_IN;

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
    /// A built-in rubric (prg469, recursive, shortest-path, search-problem), or the path of a TOML file [default: prg469]
    #[arg(long, value_name = "R")]
    rubric: Option<PathBuf>,
    /// Chooses the mazes [default: the rubric's seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write this many mazes of one size, in place of the rubric's cases [default: 1]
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
    let scheme = RubricChoice { rubric: args.rubric.unwrap_or(BUILT_IN[0].into()), seed: args.seed }.load()?;
    let staff_folder = scheme.rubric.staff_folder.as_ref().and_then(|folder| folder.canonicalize().ok());
    ensure!(
        staff_folder.is_none() || staff_folder != args.out.canonicalize().ok(),
        "{} is where the rubric reads the staff's mazes from: write the set somewhere else",
        args.out.display()
    );
    let set = Set::make(&scheme, batch, args.svg, || args.python.runner(&scheme.rubric))?;
    fixtures::write(&set, &args.out, args.force)?;
    if args.seed.is_none() && !scheme.seed_is_public() {
        warn(&format!("{MANIFEST} holds the rubric's private seed; to publish a set, make it with another --seed"));
    }
    writeln!(anstream::stdout(), "Wrote {} to {}", counted(&set), plain(&args.out.to_string_lossy()))?;
    Ok(ExitCode::SUCCESS)
}

fn verify(args: Args, batch: Option<Batch>) -> Result<ExitCode> {
    let (old, folder) = (Manifest::read(&args.out)?, plain(&args.out.to_string_lossy()));
    let is_built_in = old.built_in && BUILT_IN.contains(&old.assignment.as_str());
    ensure!(is_built_in || args.rubric.is_some(), "{folder} was made from a rubric file: name it with --rubric");
    let scheme = builtin::load(&args.rubric.unwrap_or(old.assignment.into()), |rubric| {
        if args.seed.is_none() && rubric.seed != old.seed && !old.built_in {
            warn("the set was made with another seed than the rubric's, and is verified with its own");
        }
        rubric.seed = args.seed.unwrap_or(old.seed);
        Ok(())
    })?;
    let set = Set::make(&scheme, batch.or(old.batch), args.svg || old.svg, || args.python.runner(&scheme.rubric))?;
    let differences = fixtures::differences(&set, &args.out)?;
    let mut out = anstream::stdout();
    if differences.is_empty() {
        writeln!(out, "{folder} is as it should be: {}.", counted(&set))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut text: String = differences.iter().map(describe).collect();
    text += &format!("{} file(s) in {folder} differ from the recomputed set.\n", differences.len());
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
