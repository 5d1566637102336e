//! A workflow and a practice rubric, for the template of students' repositories.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{GraderSource, Piece, staff_code, whole_rubric};
use crate::languages::{Framework, Installation};
use crate::rubric::Rubric;
use crate::rubric::built_in::PRACTICE_FILE;
use crate::types::Points;

const WORKFLOW: &str = ".github/workflows/mazegrade.yml";
/// How the names of the program's pieces start.
pub const PROGRAM: &str = ".github/mazegrade/mazegrade";
/// A template repository takes no file over 10 MB.
const MOST_FILE_BYTES: usize = 9_000_000;
/// That of Ubuntu 24.04.
pub const GLIBC: u32 = 39;
/// Hidden, so that its files are never taken for the student's own.
const STAFF: &str = ".github/mazegrade/staff";

/// What `check` needs. Students read it all, so `rubric` has a seed of its own, and the model and mazes stay out.
pub fn practice_pieces(rubric: Rubric) -> Result<Vec<Piece>> {
    let mut practice = Rubric { fixtures: None, model: None, ..rubric };
    let code = staff_code(&mut practice, STAFF);
    let comment = format!("Check your work with: mazegrade check --rubric {PRACTICE_FILE}");
    Ok([Piece::new(PRACTICE_FILE, whole_rubric(&comment, practice)?)].into_iter().chain(code).collect())
}

pub fn pieces(rubric: Rubric, min_score: Option<Points>, grader: GraderSource) -> Result<Vec<Piece>> {
    let tools = installing_tools(&rubric);
    let mut pieces = practice_pieces(rubric)?;
    let install = match grader.for_students().context("cannot give this grader to students")? {
        GraderSource::Carried(program) => {
            let packed = packed(&program)?;
            let names = packed.iter().map(|piece| &*piece.path).collect::<Vec<_>>().join(" ");
            pieces.extend(packed);
            format!(r#"cat {names} | gunzip | install -D -m 755 /dev/stdin "$RUNNER_TEMP/grader/bin/mazegrade""#)
        }
        GraderSource::Hosted(url) => format!(
            r#"python3 -m venv "$RUNNER_TEMP/grader" && "$RUNNER_TEMP/grader/bin/pip" install --no-index '{url}'"#
        ),
    };
    let pass_mark = min_score.map(|score| format!(" --min-score {score}")).unwrap_or_default();
    let workflow = include_str!("templates/workflow.yml")
        .replace("@OPTIONS@", &format!("--rubric {PRACTICE_FILE}{pass_mark}"))
        .replace("@TOOLS@\n", &tools)
        .replace("@INSTALL@", &install);
    pieces.push(Piece::new(WORKFLOW, workflow));
    for Piece { path, bytes } in &pieces {
        ensure!(bytes.len() <= MOST_FILE_BYTES, "{path} would be over 9 MB, too large for a template repository");
    }
    Ok(pieces)
}

fn packed(program: &[u8]) -> Result<Vec<Piece>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(program)?;
    let piece = |(bytes, number)| Piece::new(format!("{PROGRAM}.gz.{number}"), bytes);
    Ok(packer.finish()?.chunks(MOST_FILE_BYTES).zip(1..).map(piece).collect())
}

/// Steps of the workflow. The runner has a Python and each compiler, in some version.
fn installing_tools(rubric: &Rubric) -> String {
    let python = rubric
        .python
        .iter()
        .map(|version| format!("uses: actions/setup-python@v6\n  with:\n    python-version: '{version}'"));
    let compilers = rubric.installations().into_iter().map(|Installation { command, packages, action, .. }| {
        let install = format!("sudo apt-get update && sudo apt-get install -y {packages}");
        action.unwrap_or_else(|| {
            format!("name: Install {command}\n  run: |\n    command -v {command} || {{ {install}; }}")
        })
    });
    let frameworks = rubric.frameworks().into_iter().map(|Framework { name, apt, pip }| {
        let install = match pip.filter(|_| rubric.python.is_some()) {
            Some(package) => format!("python3 -m pip install {package}"),
            None => format!("sudo apt-get update && sudo apt-get install -y {apt}"),
        };
        format!("name: Install {name}\n  run: |\n    {install}")
    });
    python.chain(compilers).chain(frameworks).map(|step| textwrap::indent(&format!("- {step}\n"), "      ")).collect()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_program_of_any_size_is_cut_to_fit() {
        let mut word = 1u64;
        let noise = std::iter::repeat_with(|| {
            word = word.wrapping_mul(6364136223846793005).wrapping_add(1);
            (word >> 56) as u8
        });
        let program: Vec<u8> = noise.take(MOST_FILE_BYTES + 1).collect();
        let pieces: Vec<Vec<u8>> = packed(&program).unwrap().into_iter().map(|piece| piece.bytes).collect();
        assert!(pieces.len() == 2 && pieces[0].len() < 10_000_000);
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(&pieces.concat()[..]).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == program);
    }
}
