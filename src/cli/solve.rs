//! `mazegrade solve`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::check::keep_parts;
use super::options::{Python, RubricChoice};
use crate::builtin::prg469::generator::{GOAL, START};
use crate::engine::CompiledRubric;
use crate::engine::read::alphabet::Alphabet;
use crate::engine::task::Sample;
use crate::files;
use crate::grade::model_solution::Expectations;
use crate::maze::{Grid, Moves, Square, halls, route};
use crate::report::{plain, svg, terminal};
use crate::types::{Picture, Trail};

/// Room for the largest maze that `generate` makes, drawn in block characters.
const MOST_BYTES: u64 = 200 << 20;

/// Solve a maze, and print the answer that an assignment expects
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazegrade solve maze.txt --show\n  mazegrade solve maze.txt --rubric shortest-path\n  \
    mazegrade generate 20 10 --algorithm recursive | mazegrade solve - --from 1,1 --to 19,39"
)]
pub struct Args {
    /// The maze, one row a line, or - for standard input
    file: PathBuf,
    /// Draw the path and the squares searched above the report
    #[arg(long)]
    show: bool,
    /// Print that drawing as SVG, in place of the report
    #[arg(long, conflicts_with = "show")]
    svg: bool,
    /// Find the shortest route from this square, in four directions. Rows and columns count from 0
    #[arg(long, value_name = "ROW,COL", requires = "to")]
    from: Option<Square>,
    /// Where that route ends
    #[arg(long, value_name = "ROW,COL", requires = "from")]
    to: Option<Square>,
    /// The character that the route may cross [default: worked out from the maze]
    #[arg(long, value_name = "CHAR", requires = "from")]
    hall: Option<char>,
    /// The assignment whose maze it is: a built-in rubric, or the path of a TOML file [default: this folder's, or prg469]
    #[arg(long, value_name = "R", conflicts_with = "from")]
    rubric: Option<PathBuf>,
    /// The part whose answer is wanted, such as C [default: the first that is given a maze]
    #[arg(long, value_name = "ID", conflicts_with = "from")]
    part: Option<String>,
    #[command(flatten)]
    python: Python,
}

pub fn run(args: Args) -> Result<()> {
    let (name, text) = if args.file.as_os_str() == "-" {
        let text = files::read_text_from(io::stdin(), MOST_BYTES).context("cannot read standard input")?;
        ("standard input".into(), text)
    } else {
        (args.file.display().to_string(), files::read_text(&args.file, MOST_BYTES)?)
    };
    let (report, picture) = match args.from.zip(args.to) {
        Some((from, to)) => Grid::parse(&text).and_then(|grid| between(&grid, args.hall, from, to)).context(name)?,
        None => {
            let compiled = RubricChoice { rubric: args.rubric.clone(), seed: None }
                .load_with(|rubric| keep_parts(rubric, args.part.as_slice()))?;
            to_goal(&compiled, &text, &args).context(name)?
        }
    };
    let mut out = anstream::stdout();
    if args.svg {
        out.write_all(svg::picture(&picture).as_bytes())?;
    } else if args.show {
        write!(out, "{}\n{report}", terminal::picture(&picture))?;
    } else {
        out.write_all(report.as_bytes())?;
    }
    Ok(())
}

fn to_goal(compiled: &CompiledRubric, text: &str, args: &Args) -> Result<(String, Picture)> {
    ensure!(
        args.rubric.is_some() || compiled.file.is_some() || text.trim().is_empty() || text.contains(START),
        "the maze has no '@' to start from; name its assignment with --rubric, or give --from and --to"
    );
    let (key, fixture) = compiled.sample(&Sample::Written(text))?;
    let report = Expectations::new(compiled, || args.python.runner(&compiled.rubric)).of(&key, &fixture)?;
    let mut picture = fixture.picture;
    picture.walk.0.extend(picture.path.0.last());
    Ok((format!("{}\n", plain(report.trim_end_matches('\n'))), picture))
}

fn between(grid: &Grid, hall: Option<char>, from: Square, to: Square) -> Result<(String, Picture)> {
    let halls = hall.map_or_else(|| halls(grid, [START, GOAL]), |hall| Ok(vec![hall]))?;
    let ((maze, path), alphabet) = (route(grid, &halls, from, to)?, Alphabet::initials(Moves::Four));
    let letters: String = path.windows(2).map(|pair| alphabet.name(pair[0].step_to(pair[1]))).collect();
    let (rows, cols) = grid.size();
    let report = format!(
        "maze dimensions: ({rows}x{cols})\nroute from {from} to {to}: {letters}\ntotal steps: {}\n",
        letters.len()
    );
    Ok((report, Picture { path: Trail(path), ..Picture::of(&maze) }))
}
