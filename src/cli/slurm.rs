//! `mazegrade kit slurm`

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use super::grade::Conditions;
use crate::files;
use crate::grade::{MOST_SHARDS, OutFolder};
use crate::kit;
use crate::kit::slurm::{self, Plan};

/// Write a Slurm array job that grades a class in shards, and the job that merges them
///
/// Run it on the cluster, in a folder that every node can reach.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade kit slurm submissions.zip --shards 16 -- --rubric rubric.toml")]
pub struct Args {
    /// The folder or zip that holds the submissions
    input: PathBuf,
    /// Where the scripts, the logs and the shards go
    #[arg(long, value_name = "DIR", default_value = "slurm")]
    out: PathBuf,
    /// Where the merged marks go
    #[arg(long, value_name = "DIR", default_value = "marks")]
    marks: PathBuf,
    /// How many tasks share the class
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = 1..=i64::from(MOST_SHARDS))]
    shards: i64,
    /// Cores for each task
    #[arg(long, value_name = "N", default_value = "4")]
    cpus: NonZeroU16,
    /// Replace scripts that differ
    #[arg(long)]
    force: bool,
    /// Flags for `grade`, such as --rubric, --roster and --python
    #[arg(last = true, value_name = "FLAGS")]
    flags: Vec<OsString>,
}

#[derive(Parser)]
#[command(name = "mazegrade kit slurm INPUT --", no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    conditions: Conditions,
}

/// Says what to do next.
pub fn write(args: Args) -> Result<String> {
    // A mistake found now saves a wait in the queue.
    let (compiled, _) = Flags::parse_from(&args.flags).conditions.open(&args.marks)?;
    let input = args.input.canonicalize().with_context(|| format!("cannot read {}", args.input.display()))?;
    let home = std::env::current_dir()?;
    OutFolder::check_apart(&args.marks, &input)?;
    for folder in [&args.out, &args.marks] {
        ensure!(
            !files::lies_in(folder, &input),
            "{} lies among the submissions, and would be marked",
            folder.display()
        );
    }
    // Never the start of a flag.
    let [kit, marks, input] = [&args.out, &args.marks, &args.input].map(|path| Path::new(".").join(path));
    let pieces = slurm::pieces(&Plan {
        program: &std::env::current_exe()?,
        home: &home,
        kit: &kit,
        marks: &marks,
        arguments: [input.as_os_str()].into_iter().chain(args.flags.iter().map(OsString::as_os_str)).collect(),
        shards: args.shards.try_into()?,
        cpus: args.cpus.get(),
        memory_mb: compiled.rubric.limits.memory_mb.get(),
    })?;
    let said = kit::write(&pieces, &args.out, args.force)?;
    Ok(format!("{said}Queue both jobs with: bash {}", slurm::quoted(args.out.join(slurm::SUBMIT))?))
}
