//! `mazegrade schema`

use std::io::Write;

use anyhow::Result;

use crate::types::{RESULTS_FORMAT, Results};

/// Print the JSON Schema of results.json, which `check --format json` also follows
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazegrade schema > results.schema.json")]
pub struct Args {}

pub fn run(_: Args) -> Result<()> {
    let mut schema = schemars::schema_for!(Results);
    if let Some(format) = schema.pointer_mut("/properties/format") {
        format["const"] = RESULTS_FORMAT.into();
    }
    writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&schema)?)?;
    Ok(())
}
