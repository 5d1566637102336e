//! `mazegrade generate`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::console::tell;
use super::options::RubricChoice;
use crate::builtin::{prg469, recursive};
use crate::engine::task::Sample;
use crate::maze::Random;
use crate::report::svg;
use crate::types::{Picture, Trail};

/// Print a random maze
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazegrade generate 21 35 --seed 7\n  \
    mazegrade generate 20 10 --algorithm recursive --wall X --hall .")]
pub struct Args {
    /// Rows of characters; for a recursive maze, its width in junctions
    #[arg(value_name = "ROWS|WIDTH")]
    first: usize,
    /// Columns of characters; for a recursive maze, its height in junctions
    #[arg(value_name = "COLS|HEIGHT")]
    second: usize,
    /// The kind of maze [default: that of rubric.toml or practice.toml in this folder, or else prg469]
    #[arg(long, value_enum, ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// Draw the kind of maze that this rubric's functions are given: a built-in name, or the path of a TOML file
    #[arg(long, value_name = "R", conflicts_with_all = ["algorithm", "wall", "hall"])]
    rubric: Option<PathBuf>,
    /// The same seed always gives the same maze [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The character for a recursive maze's walls [default: #]
    #[arg(long, value_name = "CHAR", conflicts_with = "svg")]
    wall: Option<char>,
    /// The character for a recursive maze's halls [default: a space]
    #[arg(long, value_name = "CHAR", conflicts_with = "svg")]
    hall: Option<char>,
    /// Print a picture, as SVG
    #[arg(long)]
    svg: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Algorithm {
    /// From @ to #, moving only right and down
    Prg469,
    /// The recursive backtracker
    Recursive,
}

pub fn run(args: Args) -> Result<()> {
    let fresh = || getrandom::u32().map(u64::from).map_err(anyhow::Error::msg).context("cannot draw a seed");
    let seed = args.seed.map_or_else(fresh, Ok)?;
    let (size, random) = ((args.first, args.second), &mut Random::new(seed));
    let choice = RubricChoice { rubric: args.rubric, seed: None };
    let has_rubric = choice.rubric.is_some() || choice.found().is_some();
    let (text, picture) = match args.algorithm {
        None if has_rubric && args.wall.or(args.hall).is_none() => {
            let (_, fixture) = choice.load()?.sample(&Sample::Drawn { size, seed })?;
            (fixture.maze, Picture { path: Trail::default(), walk: Trail::default(), ..fixture.picture })
        }
        None | Some(Algorithm::Prg469) => {
            ensure!(args.wall.or(args.hall).is_none(), "--wall and --hall need --algorithm recursive");
            let maze = prg469::generator::generate(args.first, args.second, random)?;
            (maze.to_string(), Picture { maze: if args.svg { maze.lines() } else { Vec::new() }, ..Picture::default() })
        }
        Some(Algorithm::Recursive) => {
            let (wall, hall) = (args.wall.unwrap_or('#'), args.hall.unwrap_or(' '));
            ensure!(wall != hall, "walls and halls need different characters, and both are {wall:?}");
            ensure!(!wall.is_control() && !hall.is_control(), "walls and halls cannot be control characters");
            let maze = recursive::generate(recursive::JunctionSize::stated(size), random)?;
            let picture = if args.svg { recursive::picture(&maze, &[], None) } else { Picture::default() };
            (recursive::bordered(&maze, wall, hall).to_string(), picture)
        }
    };
    if args.seed.is_none() {
        tell(&format!("seed: {seed}"));
    }
    let text = if args.svg { svg::picture(&picture) } else { text };
    std::io::stdout().write_all(text.as_bytes())?;
    Ok(())
}
