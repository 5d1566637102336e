//! `mazegrade case`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::console::show;
use super::options::{Python, RubricChoice};
use crate::grade::model_solution;
use crate::intake;
use crate::report::terminal;
use crate::text::listing_of;

/// Show one test case of one submission: what it was given, what came back, and why it earned what it did
///
/// It is for staff, and shows hidden cases too. The other cases also run, as they decide how the code is called.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazegrade case A1\n  mazegrade case A3 submissions/1042.py")]
pub struct Args {
    /// The case's name in the feedback, such as A3
    case: String,
    /// A source file, a notebook, a zip, or the folder that holds the work [default: the model solution]
    path: Option<PathBuf>,
    #[command(flatten)]
    rubric: RubricChoice,
    #[command(flatten)]
    python: Python,
}

pub fn run(args: Args) -> Result<()> {
    let mut compiled = args.rubric.load()?;
    let work = match &args.path {
        Some(path) => intake::single(path, &compiled.rubric.wanted())?,
        None => model_solution::of(&compiled)?,
    };
    let runner = args.python.runner(&compiled.rubric)?;
    model_solution::teach(&mut compiled, &runner)?;
    let marking = model_solution::transcribe(&compiled, &runner, &work)?;
    let all = || marking.parts.iter().flat_map(|part| part.cases.iter().map(move |case| (part, case)));
    // Feedback names the smaller maze that it shows after the case that it came from.
    let wanted = args.case.trim().trim_end_matches("-small");
    let (part, case) = all().find(|(_, case)| case.id.eq_ignore_ascii_case(wanted)).with_context(|| {
        let ids: Vec<&String> = all().map(|(_, case)| &case.id).collect();
        let ran = if ids.is_empty() { "None was run".into() } else { format!("These were: {}", listing_of(&ids, 40)) };
        let unrun = marking.findings.iter().filter(|finding| finding.cases.is_empty());
        format!(
            "no case {wanted} was run. {ran}.{}",
            unrun.map(|finding| format!("\n{}", finding.message)).collect::<String>()
        )
    })?;
    Ok(show(&terminal::case(part, case, &marking.findings))?)
}
