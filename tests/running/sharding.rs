//! `--shard` and `merge`.

use crate::course::{Course, assert_says, printed, program, student};

fn merge(course: &Course, folders: &str, code: i32) -> String {
    printed(course.mazegrade(&format!("merge {folders} --out merged")).output().unwrap(), code)
}

fn ids(course: &Course, out: &str) -> Vec<String> {
    let results = course.results(out);
    results["submissions"].as_array().unwrap().iter().map(|graded| graded["id"].as_str().unwrap().into()).collect()
}

#[test]
fn merged_shards_equal_one_run() {
    let course = Course::new();
    course.submit_many(5);
    course.write("roster.csv", "id,name\ns000,Student Zero\ns001,Student One\ns002,Two\ns003,Three\nabsent,Away\n");
    course.write("adjustments.toml", "format = 1\n[[adjust]]\nstudent = \"s001\"\nscore = 90\nreason = \"Appeal\"\n");
    course.grade("--roster roster.csv --out whole");
    for index in 1..=6 {
        course.grade(&format!("--roster roster.csv --shard {index}/6 --out {index}"));
    }
    assert!((1..=6).any(|index| ids(&course, &index.to_string()).is_empty()));
    merge(&course, "4 2 6 1 5 3", 0);
    assert_eq!(course.read("merged/results.json"), course.read("whole/results.json"));
    assert!(course.contents("merged") == course.contents("whole"));
}

#[test]
fn shards_keep_groups_hand_marks_rules_and_fixes() {
    let course = Course::new();
    let more = "[parts.style]\nid = 'D'\ntitle = 'Style'\nby_hand = true\nmarks = { names = 5 }\n\
                [fixes]\ncosts_at_most = 2\n[[rule]]\nonly_imports = ['os', 'sys', 'copy', 'random']\ncost = 3\n";
    course.write("rubric.toml", &(course.read("rubric.toml") + more));
    course.write("class/ada.py", &program("pass").replace("flat[r * cols :", "flat[r * rows :"));
    course.submit("cy", "import heapq");
    course.submit("di", "pass");
    course.write("roster.csv", "id,name,group\nada,Ada,Pair\nbo,Bo,Pair\ncy,Cy,\ndi,Di,\n");
    let decisions = "[[adjust]]\nstudent = 'di'\npart = 'D'\ncriterion = 'names'\nscore = 4\nreason = 'Clear'\n\
                     [[adjust]]\nstudent = 'cy'\nchange = 1\nreason = 'Bonus'\n";
    course.write("adjustments.toml", decisions);
    course.grade("--roster roster.csv --out whole");
    (1..=3).for_each(|index| drop(course.grade(&format!("--roster roster.csv --shard {index}/3 --out {index}"))));
    merge(&course, "1 2 3", 0);
    let results = course.results("merged");
    assert_eq!(
        ["ada", "bo", "cy", "di"].map(|id| student(&results, id)["score"].as_f64().unwrap()),
        [98.0, 98.0, 98.0, 104.0]
    );
    assert!(course.contents("merged") == course.contents("whole"));
}

#[test]
fn a_new_submission_moves_nobody_else() {
    let course = Course::new();
    course.submit_many(8);
    course.grade("--shard 1/2");
    let before = ids(&course, "marks");
    course.submit("a_late_one", "pass");
    course.grade("--shard 1/2");
    assert!((1..8).contains(&before.len()));
    assert!(ids(&course, "marks").iter().filter(|id| *id != "a_late_one").eq(&before));
}

#[test]
fn shards_that_do_not_belong_together_are_refused_by_name() {
    let course = Course::new();
    course.submit("ada", "pass");
    course.grade("--shard 1/2 --out first");
    course.grade("--shard 2/3 --out third");
    course.grade("--out whole");
    course.grade("--shard 2/2 --out reseeded --seed 9");
    course.grade("--shard 2/2 --out unconfined --no-sandbox");
    printed(
        course.mazegrade("grade class --rubric prg469 --shard 2/2 --out stock --seed 20250314").output().unwrap(),
        0,
    );
    course.submit("ada", "print()");
    course.grade("--shard 2/2 --out resubmitted");
    course.write("newer/results.json", "{\"format\": 2}");
    for (folders, cause) in [
        ("first", "shard 2/2 is missing"),
        ("third", "shards 1/3, 3/3 are missing"),
        ("first first", "shard 1/2 is repeated"),
        ("first third", "first is one of 2 shards, and third of 3"),
        ("first whole", "whole is no shard"),
        ("first reseeded", "first and reseeded come from different seeds"),
        ("first stock", "first and stock come from different rubrics"),
        ("first unconfined", "first and unconfined come from different sandboxes"),
        ("first resubmitted", "first and resubmitted come from different inputs"),
        ("first nowhere", "cannot read nowhere/results.json"),
        ("first newer", "it is in format 2"),
    ] {
        assert_says(&merge(&course, folders, 2), cause);
    }
    assert!(!course.path("merged").exists());
}

/// tests/slurm.sh runs the same scripts under Slurm itself.
#[test]
fn the_slurm_kit_grades_and_merges_whatever_the_names() {
    let course = Course::new();
    course.submit_many(4);
    course.grade("--out whole");
    let rubric = "it's $(exit 9) `exit 9` @SHARDS@.toml";
    course.write(rubric, &course.read("rubric.toml"));
    let kit = |words: &str, code| {
        printed(course.mazegrade(&format!("kit slurm {words} -- --rubric")).arg(rubric).output().unwrap(), code)
    };
    assert_says(&kit("class --shards 2", 0), "bash slurm/submit.sh");
    for (script, task) in [("grade.sbatch", "1"), ("grade.sbatch", "2"), ("merge.sbatch", "")] {
        let mut job = course.command("bash");
        job.current_dir(course.path("slurm")).envs([("SLURM_ARRAY_TASK_ID", task), ("SLURM_CPUS_PER_TASK", "1")]);
        printed(job.arg(script).output().unwrap(), 0);
    }
    assert!(course.contents("marks") == course.contents("whole"));

    course.write("bin/scontrol", "#!/bin/sh\necho 'MaxArraySize            = 2'\n");
    course.write("bin/sbatch", "#!/bin/sh\necho \"$@\" >>queued; echo 7\n");
    let submit = "chmod +x bin/*; PATH=$PWD/bin:$PATH bash slurm/submit.sh";
    assert_says(&printed(course.command("bash").args(["-c", submit]).output().unwrap(), 0), "makes it 1 shards");
    let queued = "--parsable --array=1-1 grade.sbatch 1\n--parsable --dependency=afterok:7 merge.sbatch 1\n";
    assert_eq!(course.read("slurm/queued"), queued);

    assert_says(&kit("class --shards 3", 2), "--force");
    assert_says(&kit("nowhere", 2), "cannot read nowhere");
    assert_says(&kit("class --out class/slurm", 2), "among the submissions");
    assert_says(&printed(course.mazegrade("kit slurm class -- --shard 1/2").output().unwrap(), 2), "--shard");
}
