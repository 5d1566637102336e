//! What the kits and the students' fixture set hold, and what they keep back. tests/services.py runs the kits.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::folder::{Folder, finish};
use crate::{BUILT_IN, PRIVATE_SEED, RIGHT, WRONG, model_in};

const WHEEL_URL: &str = "https://example.invalid/mazegrade-0.1.0-1students-py3-none-manylinux_2_34_x86_64.whl";
/// Every release puts this before and after its solutions.
const FENCE: &str = "mazegrade solutions 5f0c1e7a94d2b386\n";

#[test]
fn a_kit_says_when_its_program_needs_a_newer_glibc_than_the_service_has() {
    let folder = Folder::with(&[]);
    let said = |service: &str, glibc: u32| {
        let header = [&b"\x7fELF"[..], &[0; 14], &[0x3e, 0]].concat();
        let rest = format!("\0GLIBC_2.2.5\0GLIBC_2.{glibc}\0{FENCE}{FENCE}");
        fs::write(folder.path("program"), [header, rest.into()].concat()).unwrap();
        folder
            .run(&format!("kit {service} --force --grader program"), 0)
            .err
            .contains(&format!("needs glibc 2.{glibc}"))
    };
    assert_eq!([35, 36].map(|glibc| said("gradescope", glibc)), [false, true]);
    folder.write("kit/.github/mazegrade/mazegrade", "an earlier kit's program, in one piece");
    assert_eq!([39, 41].map(|glibc| said("github --out kit", glibc)), [false, true]);
    assert_eq!(
        files_under(&folder.path("kit/.github/mazegrade")),
        [folder.path("kit/.github/mazegrade/mazegrade.gz.1")]
    );
    let url = WHEEL_URL.replace("2_34", "2_39");
    assert!(folder.run(&format!("kit gradescope --force --grader {url}"), 0).err.contains("needs glibc 2.39"));
}

#[test]
fn the_github_kit_keeps_the_weights_and_not_the_secrets() {
    let base = format!("# Seed {PRIVATE_SEED}\nseed = {PRIVATE_SEED}\nfixtures = 'own'");
    let folder = Folder::with(&[
        ("base.toml", &base),
        ("rubric.toml", "extends = 'base.toml'\nparts.generate.marks.shape = 19\nparts.matrix.enabled = false"),
        ("own/secret.txt", include_str!("../../fixtures/golden/example-20x35.txt")),
        ("maze.py", RIGHT),
    ]);
    let kit = format!("kit github --rubric rubric.toml --out kit --grader {WHEEL_URL}");
    assert!(folder.run(&format!("{kit} --practice-seed {PRIVATE_SEED}"), 2).err.contains("private seed"));
    assert!(folder.run(&kit, 0).err.contains("left out"));
    let written = files_under(&folder.path("kit"));
    assert_eq!(written.len(), 4);
    assert!(written.iter().all(|path| !fs::read_to_string(path).unwrap().contains(PRIVATE_SEED)));
    let results = folder.run("check maze.py --rubric kit/practice.toml --format json", 0);
    assert_eq!((&results.json()["run"]["seed"], &results.graded()["max"]), (&json!(469), &json!(90.0)));
}

#[test]
fn a_kit_replaces_edits_only_by_force_and_never_its_own_rubric() {
    let folder = Folder::with(&[("practice.toml", "seed = 5")]);
    let kit = format!("kit github --out . --grader {WHEEL_URL}");
    assert!(folder.run(&format!("{kit} --rubric prg469"), 2).err.contains("--force"));
    folder.run(&format!("{kit} --rubric practice.toml --force"), 2);
    assert_eq!((files_under(folder.0.path()).len(), &*folder.read("practice.toml")), (1, "seed = 5"));
    folder.run(&format!("{kit} --rubric prg469 --force"), 0);
    folder.run(&format!("{kit} --rubric prg469"), 0);
}

#[test]
fn a_set_for_students_holds_no_private_seed_and_no_staff_maze() {
    let maze = include_str!("../../fixtures/golden/example-30x55.txt");
    let folder =
        Folder::with(&[("rubric.toml", &format!("seed = {PRIVATE_SEED}\nfixtures = 'own'")), ("own/secret.txt", maze)]);
    for (set, flags) in [("sized", "--size 11x21"), ("reseeded", "--seed 7")] {
        folder.run(&format!("fixtures --out {set} {flags}"), 0);
        folder.run(&format!("fixtures --out {set} --verify"), 0);
        for path in files_under(&folder.path(set)) {
            let text = fs::read_to_string(&path).unwrap();
            assert!(!text.contains(PRIVATE_SEED) && text != maze, "{path:?}");
        }
    }
}

#[test]
fn the_github_kit_refuses_what_would_give_students_a_secret() {
    let folder = Folder::with(&[
        ("template/base.toml", &format!("seed = {PRIVATE_SEED}")),
        ("template/solution.py", RIGHT),
        ("extending.toml", "extends = 'template/base.toml'"),
        ("modelled.toml", "model = 'template/solution.py'"),
    ]);
    for rubric in ["template/base.toml", "extending.toml", "modelled.toml"] {
        let said = folder.run(&format!("kit github --out template --rubric {rubric} --grader {WHEEL_URL}"), 2).err;
        assert!(said.contains("lies in the template"), "{said}");
    }
    let whole_wheel = WHEEL_URL.replace("-1students", "");
    assert!(folder.run(&format!("kit github --out template --grader {whole_wheel}"), 2).err.contains("kit wheel"));
    fs::write(folder.path("older"), [&b"\x7fELF"[..], &[0; 14], &[0x3e, 0]].concat()).unwrap();
    assert!(folder.run("kit github --out template --grader older", 2).err.contains("cannot be erased"));
    assert_eq!(files_under(&folder.path("template")).len(), 2);
}

#[test]
fn students_never_practise_on_a_maze_that_marks_them() {
    let maze = include_str!("../../fixtures/golden/example-30x55.txt");
    let folder = Folder::with(&[("rubric.toml", "fixtures = 'own'"), ("own/maze.txt", maze)]);
    let mazes = |rubric: &str| {
        folder.run(&format!("fixtures --out set --force --rubric {rubric}"), 0);
        let is_maze = |path: &PathBuf| {
            path.to_string_lossy().ends_with(".txt") && !path.to_string_lossy().ends_with(".expected.txt")
        };
        let paths = files_under(&folder.path("set")).into_iter().filter(is_maze);
        paths.map(|path| fs::read_to_string(path).unwrap()).collect::<Vec<_>>()
    };
    // The first rubric has the public seed. The second has its own, and a maze that the public seed draws.
    let public = mazes("prg469");
    folder.write("copied/maze.txt", &public[0]);
    folder.write("copied.toml", &format!("seed = {PRIVATE_SEED}\nfixtures = 'copied'"));
    for rubric in ["rubric.toml", "copied.toml"] {
        folder.run(&format!("kit github --out kit --force --rubric {rubric} --grader {WHEEL_URL}"), 0);
        let (marking, practice) = (mazes(rubric), mazes("kit/practice.toml"));
        assert!(practice.len() == public.len() && practice.iter().all(|maze| !marking.contains(maze)), "{rubric}");
    }
}

#[test]
fn the_gradescope_kit_has_a_private_seed_this_python_and_limits_that_fit() {
    let folder = Folder::with(&[("maze.py", RIGHT)]);
    let kit = |flags: &str| {
        folder.run(&format!("kit gradescope --force --grader {WHEEL_URL} {flags}"), 0);
        let mut zip = zip::ZipArchive::new(fs::File::open(folder.path("autograder.zip")).unwrap()).unwrap();
        let text = std::io::read_to_string(zip.by_name("rubric.toml").unwrap()).unwrap();
        text.parse::<toml::Table>().unwrap()
    };
    let (first, larger) = (kit(""), kit("--container-mb 3072"));
    assert!(first["seed"].as_integer() != Some(469) && first["seed"] == larger["seed"]);
    assert_eq!([&first, &larger].map(|rubric| rubric["limits"]["memory_mb"].as_integer().unwrap()), [512, 1024]);
    let here = folder.run("check maze.py --part B --format json", 0).json()["run"]["interpreter"].take();
    let minor: u32 = here.as_str().unwrap().split('.').nth(1).unwrap().parse().unwrap();
    assert_eq!(first["python"].as_str().unwrap(), format!("3.{}", minor.max(10)));
    fs::remove_file(folder.path("autograder.zip")).unwrap();
    assert_ne!(kit("")["seed"], first["seed"]);
    assert!(folder.run("kit gradescope --seed 469", 2).err.contains("the public one"));
    folder.write("practice.toml", "seed = 470");
    assert!(folder.run("kit gradescope", 2).err.contains("a practice rubric"));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_program_in_the_github_kit_holds_no_solution_and_marks_every_built_in() {
    let folder = Folder::with(&[]);
    folder.run("kit github --out kit", 0);
    let unpack = "cat kit/.github/mazegrade/mazegrade.gz.* | gunzip >students && chmod +x students";
    finish(Command::new("sh").args(["-c", unpack]).current_dir(folder.path("")), 0);
    let students = |line: &str, place: &str, status| {
        finish(Command::new(folder.path("students")).args(line.split(' ')).current_dir(folder.path(place)), status)
    };

    let is_solution = |path: &PathBuf| path.iter().any(|step| step == "model.py" || step == "model" || step == "wrong");
    let solutions = files_under(Path::new("rubrics")).into_iter().filter(is_solution);
    let texts: Vec<String> = solutions.filter_map(|path| fs::read_to_string(path).ok()).collect();
    let whole = texts.iter().map(|text| regex::escape(text)).collect::<Vec<_>>().join("|");
    let any_solution = regex::bytes::RegexBuilder::new(&whole).size_limit(1 << 28).build().unwrap();
    assert!(any_solution.is_match(&fs::read(env!("CARGO_BIN_EXE_mazegrade")).unwrap()));
    assert!(!any_solution.is_match(&fs::read(folder.path("students")).unwrap()));

    for name in BUILT_IN {
        assert!(students(&format!("init copy --from {name}"), "", 2).err.contains("holds no model solutions"));
        folder.run(&format!("kit github --rubric {name} --out {name} --grader {WHEEL_URL}"), 0);
        folder.run(&format!("init staff/{name} --from {name} --seed 1"), 0);
        // Under the model's own name, which beside a practice rubric is only a student's file.
        let model = model_in(&folder.path(&format!("staff/{name}")));
        fs::rename(folder.path(&format!("staff/{name}/{model}")), folder.path(&format!("{name}/{model}"))).unwrap();
        assert_eq!(students("check --rubric practice.toml --format json", name, 0).graded()["score"], 100.0, "{name}");
    }
    students("check model.py --rubric search-problem", "search-problem", 0);
    folder.write("prg469/model.py", WRONG);
    students("check", "prg469", 1);
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}
