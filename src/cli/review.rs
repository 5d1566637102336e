//! `mazegrade review`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::console::{tell, warn};
use super::course::usual_places;
use super::grade::{self, Done, Purpose, grade_class, unless_interrupted};
use super::outcome;
use crate::gradebook::adjustments::{self, FOLDER_NAME};
use crate::review::{Server, Setup, Store};
use crate::runtime;

const LONGEST_NAME: usize = 40;

/// Finish a class in the browser: hand marks, comments, waivers and flags
///
/// It grades what is new, and then serves the marking pages to this machine alone until Ctrl-C. Each decision is saved
/// at once to the marker's own adjustments file. The first line of standard output is the address.
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Example:\n  mazegrade review submissions.zip --rubric rubric.toml --marker ta1")]
pub struct Args {
    #[command(flatten)]
    grading: grade::Args,
    /// Who is marking, which also names their file [default: your user name]
    #[arg(long, value_name = "NAME", value_parser = marker_name)]
    marker: Option<String>,
    /// Everyone who is marking. The class is shared out evenly among them, and the queue starts as your share
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',', value_parser = marker_name)]
    markers: Vec<String>,
    /// The port to serve on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Do not look for one-line fixes in the background
    #[arg(long, conflicts_with = "fixes")]
    no_fixes: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (out, mut server) = (args.grading.out.clone(), None);
    // A core is left for the marker.
    let jobs = args.grading.jobs().saturating_sub(1).max(1);
    let code = unless_interrupted(|| start(args).map(|started| server = Some(started)))?;
    if let Some((server, is_searching)) = server {
        server.serve(is_searching.then_some(jobs), || runtime::check_interrupt().is_err())?;
        tell(&format!("Stopped. The results and pages in {} hold every decision.", out.display()));
    }
    Ok(code)
}

/// Also says whether fixes are still to be looked for.
fn start(Args { grading, marker, markers: mut team, port, no_open, no_fixes }: Args) -> Result<(Server, bool)> {
    let user = ["USER", "USERNAME"].into_iter().find_map(|name| marker_name(&std::env::var(name).ok()?).ok());
    let marker = marker.or(user).unwrap_or("marker".into());
    // Each marker may list the team in another order.
    team.sort_by_key(|name| name.to_lowercase());
    team.dedup_by_key(|name| name.to_lowercase());
    let compiled = grading.conditions.rubric.load()?;
    tell(&format!("Assignment: {}", super::options::assignment(&compiled)));
    let (rubric_file, course, out) = (compiled.file.clone(), &grading.conditions.course, &grading.out);
    let (named, usual) = (&course.adjustments, usual_places(rubric_file.as_deref(), out));
    let own = own_file(&marker, named, &usual)?;
    let open_store = || Store::open(course.places(rubric_file.as_deref(), out), named.is_empty(), own.clone());
    // Grading reads what was named, so that must be there. The usual places can wait until it has gone well.
    let store = (!named.is_empty()).then(open_store).transpose()?;

    let Done { results, earlier, withheld, gradebook, regrader, marked } =
        grade_class(&grading, compiled, Purpose::Reviewing)?;
    let changes = outcome::changes(&results, earlier.as_ref(), &withheld);
    drop((results, earlier));
    let is_searched = grading.conditions.fixes.are_wanted(&regrader.compiled);
    let setup = Setup { marker, team, out: out.clone(), notices: Vec::new(), regrader: regrader.into() };
    let store = store.map_or_else(open_store, Ok)?;
    let mut server = Server::bind(port.unwrap_or(0), setup, marked.context("nothing was marked")?, gradebook, store)?;
    server.moved.iter().for_each(|moved| warn(moved));

    // Whoever wanted only the address may have stopped reading, and that is no reason to stop serving.
    let _ = writeln!(anstream::stdout(), "{}", server.address());
    tell(&format!("{changes}Your decisions are saved in {}. Press Ctrl-C to stop.", own.display()));
    if !no_open {
        match server.open_in_browser() {
            Ok(()) => tell("If the marking pages do not appear in your browser, open that address yourself."),
            Err(_) => tell("No browser could be opened: open that address yourself."),
        }
    }
    Ok((server, !no_fixes && !is_searched))
}

/// It must be one that `grade` reads with the same options.
fn own_file(marker: &str, named: &[PathBuf], usual: &[PathBuf]) -> Result<PathBuf> {
    let is_folder = |path: &&PathBuf| path.is_dir() || !path.exists() && path.extension().is_none();
    let folder = match named {
        [] => usual.iter().find(|path| path.ends_with(FOLDER_NAME)),
        _ => named.iter().find(is_folder),
    };
    let sources = if named.is_empty() { usual } else { named };
    let sources: Vec<PathBuf> = sources.iter().filter(|path| path.exists() || !is_folder(path)).cloned().collect();
    let is_theirs = |path: &Path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(marker));
    match (adjustments::files_in(&sources)?.into_iter().find(|path| is_theirs(path)), folder, named) {
        (Some(file), ..) => Ok(file),
        (None, Some(folder), _) => Ok(folder.join(format!("{marker}.toml"))),
        (None, None, [only]) => Ok(only.clone()),
        _ => {
            bail!("none of the --adjustments is {marker}'s: add {marker}.toml or a folder, or choose another --marker")
        }
    }
}

fn marker_name(text: &str) -> Result<String> {
    let name = text.trim();
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_.' ".contains(letter));
    ensure!(
        is_plain && name.chars().count() <= LONGEST_NAME,
        "a name is up to {LONGEST_NAME} letters, digits, spaces and -_.'"
    );
    Ok(name.into())
}
