//! `mazegrade merge`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::outcome::{lock, show, write};
use crate::grade;

/// Join the shards of `grade --shard` into the results of one whole run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade merge shards/1 shards/2 shards/3 --out marks")]
pub struct Args {
    /// Each shard's output folder, in any order
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Where results.json, grades.csv and the pages go
    #[arg(long, value_name = "DIR", default_value = "marks")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let results = grade::merge(&args.shards)?;
    if let Ok(out) = args.out.canonicalize()
        && args.shards.iter().any(|shard| shard.canonicalize().is_ok_and(|shard| shard == out))
    {
        bail!("{} holds a shard, which the merged results would replace: choose another --out", args.out.display());
    }
    let out = lock(&args.out)?;
    let here = args.out.display();
    ensure!(!out.is_published(), "the marks in {here} are published: run `grade` into it, or choose another --out");
    let earlier = out.earlier_marks();
    if let Some(earlier) = &earlier {
        grade::check_nobody_is_set_back(&out, earlier, &results)?;
    }
    write(&out, &results, &grade::merged_origin(&args.shards[0], &args.out), earlier.as_ref())?;
    show(&results, earlier.as_ref(), &[], &args.out)
}
