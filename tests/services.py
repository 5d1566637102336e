"""Other people's tools read what mazegrade writes for them, and the kits run as their services run them.

Usage: services.py MAZEGRADE WHEEL, with .ci/requirements.txt installed and actionlint and shellcheck on PATH.
"""

import base64
import csv
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock

import jsonschema
import junitparser
import yaml

ROOT = Path(__file__).resolve().parent.parent
RIGHT = ROOT / "tests/samples/prg469/ok_generators.py"
WRONG = ROOT / "tests/samples/prg469/partial_set_crashes.py"
PRIVATE_SEED = "7310598264419"
RUBRIC = f'seed = {PRIVATE_SEED}\nfixtures = "own"\n[parts.generate.marks]\nshape = 19\n'
# No machine has these, so a kit must install each.
VERSIONS = """extends = "wall-bits"
python = "3.98"
build = { c.version = 97, java.version = 96, cpp = { compiler = "clang++", version = 95 } }
"""


class Scratch(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        (self.folder / "rubric.toml").write_text(RUBRIC)
        (self.folder / "own").mkdir()
        shutil.copy(ROOT / "fixtures/golden/example-20x35.txt", self.folder / "own")

    def call(self, *command, status=0, cwd=None, **variables):
        env = {**os.environ, **{name: str(value) for name, value in variables.items()}}
        done = subprocess.run(command, cwd=cwd or self.folder, env=env, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def marks(self, work, *options, cwd=None):
        printed = self.call(MAZEGRADE, "check", work, "--format", "json", "--min-score", "0", *options, cwd=cwd)
        return json.loads(printed)["submissions"][0]

    def graders(self, hosted):
        """Each way for a kit to get the program."""
        return {"itself": [], "wheel": ["--grader", WHEEL], "url": ["--grader", hosted.as_uri()]}.items()

    def students_wheel(self, folder="wheels"):
        self.call(MAZEGRADE, "kit", "wheel", WHEEL, "--out", folder)
        (wheel,) = (self.folder / folder).glob("*.whl")
        return wheel


class Formats(Scratch):
    def junit(self, work, status):
        printed = self.call(MAZEGRADE, "check", work, "--format", "junit", status=status)
        return junitparser.JUnitXml.fromstring(printed.encode())

    def test_junit_fails_the_cases_that_lost_marks(self):
        report, graded = self.junit(WRONG, 1), self.marks(WRONG)
        self.assertEqual(len(list(report)), 3)
        for suite, part in zip(report, graded["parts"]):
            self.assertEqual(float({it.name: it.value for it in suite.properties()}["score"]), part["score"])
            expected = [part["score"] == part["max"]] + ["losses" not in case for case in part["cases"]]
            self.assertEqual([case.is_passed for case in suite], expected)
            self.assertEqual((suite.failures, suite.errors), (expected.count(False), 0))
        self.assertGreater(report.failures, 1)

    def test_junit_keeps_a_students_markup_as_text(self):
        markup = "]]></failure><testcase name='forged'/>&"
        work = self.folder / "markup.py"
        work.write_text(f"def mazeGen(rows, cols):\n    raise ValueError({markup!r} + '\\0\\x1b[2J\\uffff')\n")
        cases = [case for suite in self.junit(work, 1) for case in suite]
        self.assertNotIn("forged", [case.name for case in cases])
        self.assertIn(markup, cases[0].result[0].text)

    def test_junit_has_an_error_when_the_grader_fails(self):
        report = self.junit("missing.py", 2)
        self.assertEqual((report.tests, report.failures, report.errors), (1, 0, 1))

    def test_results_follow_the_schema(self):
        schema = json.loads(self.call(MAZEGRADE, "schema"))
        jsonschema.Draft202012Validator.check_schema(schema)
        validator = jsonschema.Draft202012Validator(schema)
        (self.folder / "roster.csv").write_text("id,name\nabsent,No Submission\n")
        self.call(MAZEGRADE, "grade", ROOT / "fixtures/class", "--roster", "roster.csv")
        results = json.loads((self.folder / "marks/results.json").read_text())
        self.assertEqual(len(results["absent"]), 1)
        validator.validate(results)
        self.assertFalse(validator.is_valid({**results, "format": 2}))
        results["submissions"][0]["parts"][0]["score"] = "20"
        self.assertFalse(validator.is_valid(results))


class Kits(Scratch):
    def push(self, repository, status):
        """Commits, and runs the workflow's shell steps in a clone. Gives the log and the step summary."""
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in (["init", "-q"], ["add", "-A"], [*author, "commit", "-qm", "Work"]):
            self.call("git", *command, cwd=repository)
        runner = Path(tempfile.mkdtemp(dir=self.folder))
        clone, summary = runner / "clone", runner / "summary.md"
        self.call("git", "clone", "-q", repository, clone)
        self.call("actionlint", cwd=clone)
        self.assertLess(max(path.stat().st_size for path in clone.glob(".github/**/*")), 10_000_000)
        workflow = yaml.safe_load((clone / ".github/workflows/mazegrade.yml").read_text())
        install, mark = (step["run"] for step in workflow["jobs"]["check"]["steps"] if "run" in step)
        where = {"cwd": clone, "RUNNER_TEMP": runner, "GITHUB_WORKSPACE": clone, "GITHUB_STEP_SUMMARY": summary}
        self.call("bash", "-ec", install, **where)
        self.call(runner / "grader/bin/mazegrade", "init", "--from", "prg469", cwd=runner, status=2)
        return self.call("bash", "-ec", mark, status=status, **where), summary.read_text()

    def test_the_workflow_marks_a_push(self):
        for name, grader in self.graders(self.students_wheel()):
            with self.subTest(name):
                repository = self.folder / name
                self.call(MAZEGRADE, "kit", "github", "--rubric", "rubric.toml", "--out", repository, *grader)
                (repository / "src").mkdir()
                shutil.copy(WRONG, repository / "src/maze.py")
                log, summary = self.push(repository, 1)
                graded = self.marks(".", "--rubric", "practice.toml", cwd=repository)
                line = next(it["location"]["line"] for it in graded["findings"] if it["location"])
                self.assertIn(f"\n::error file=src/maze.py,line={line},", log)
                self.assertIn(f"## Mark: {graded['score']:g} / 110\n", summary)
        shutil.copy(RIGHT, repository / "src/maze.py")
        self.assertIn("## Mark: 110 / 110\n", self.push(repository, 0)[1])

    def test_the_workflow_installs_the_stated_versions(self):
        (self.folder / "rubric.toml").write_text(VERSIONS)
        self.call(MAZEGRADE, "kit", "github", "--out", "kit", "--grader", self.students_wheel().as_uri())
        workflow = self.folder / "kit/.github/workflows/mazegrade.yml"
        self.call("actionlint", workflow)
        _, python, c, cpp, java, *_ = yaml.safe_load(workflow.read_text())["jobs"]["check"]["steps"]
        self.assertEqual((python["with"]["python-version"], java["with"]["java-version"]), ("3.98", "96"))
        self.assertIn("install -y gcc-97 ", c["run"])
        self.assertIn("command -v clang++-95 ", cpp["run"])

    def test_the_gradescope_zip_installs_the_stated_versions_and_marks_with_them(self):
        (self.folder / "rubric.toml").write_text(VERSIONS)
        stubs = self.folder / "stubs"
        stubs.mkdir()
        for name in ("apt-get", "add-apt-repository"):
            script = f'echo "$*" >>{stubs}/asked\n[ "$3" != python3.98 ] || ln -s {sys.executable} {stubs}/python3.98\n'
            (stubs / name).write_text(f"#!/bin/sh\n{script}")
            (stubs / name).chmod(0o755)
        with mock.patch.dict(os.environ, PATH=f"{stubs}:{os.environ['PATH']}"):
            home = self.autograder("stated")
            self.assertIn("score", self.submit(home, 0))
        for package in ("deadsnakes", "python3.98", "gcc-97", "clang-95", "openjdk-96-jdk-headless"):
            self.assertIn(package, (stubs / "asked").read_text())
        self.assertNotIn("score", self.submit(home, 2), "it marked without the Python that it installed")

    def autograder(self, name, *options):
        """Lays the zip out and sets it up as Gradescope does."""
        home = self.folder / name
        self.call(MAZEGRADE, "kit", "gradescope", "--rubric", "rubric.toml", "--out", f"{name}.zip", *options)
        with zipfile.ZipFile(self.folder / f"{name}.zip") as archive:
            archive.extractall(home / "source")
        self.call("shellcheck", "setup.sh", "run_autograder", cwd=home / "source")
        self.call("bash", home / "source/setup.sh")
        Path(shutil.copy(home / "source/run_autograder", home)).chmod(0o755)
        (home / "submission").mkdir()
        shutil.copy(WRONG, home / "submission/maze.py")
        return home

    def submit(self, home, status):
        self.call("./run_autograder", cwd=home, status=status)
        text = (home / "results/results.json").read_text()
        self.assertNotIn(PRIVATE_SEED, text)
        return json.loads(text)

    def test_the_gradescope_zip_gives_the_rubrics_marks(self):
        graded = self.marks(WRONG, "--rubric", "rubric.toml")
        for name, grader in self.graders(WHEEL):
            with self.subTest(name):
                results = self.submit(self.autograder(name, "--visibility", "after_published", *grader), 0)
                self.assertEqual(results["score"], graded["score"])
                marks = [(test["score"], test["max_score"]) for test in results["tests"] if "score" in test]
                self.assertEqual(marks, [(part["score"], part["max"]) for part in graded["parts"]])
                self.assertEqual({test["visibility"] for test in results["tests"]}, {"after_published"})

    def test_a_broken_autograder_gives_no_score_and_no_seed(self):
        home = self.autograder("broken")
        (home / "source/rubric.toml").write_text(f"seed = {PRIVATE_SEED} oops\n")
        self.assertEqual(set(self.submit(home, 2)), {"output", "output_format"})

    def test_the_manuals_classroom50_script_writes_a_result(self):
        bundle, repository = self.folder / "bundle", self.folder / "repository"
        self.call(MAZEGRADE, "kit", "github", "--out", bundle, "--grader", self.students_wheel(bundle).as_uri())
        (bundle / "autograder.py").write_text((ROOT / "docs/ci.md").read_text().split("```python")[1].split("```")[0])
        repository.mkdir()
        shutil.copy(WRONG, repository)
        names = "CLASSROOM ASSIGNMENT ASSIGNMENT_TYPE OWNER SUBMISSION_TAG COMMIT_URL RELEASE_URL".split()
        self.call(sys.executable, bundle / "autograder.py", cwd=repository, TMPDIR=bundle, **dict.fromkeys(names, "x"))
        result = json.loads((repository / "result.json").read_text())
        practice = self.marks(WRONG, "--rubric", bundle / "practice.toml")
        self.assertAlmostEqual(result["score"], practice["score"], delta=0.5)

    def test_the_students_wheel_records_its_files_and_holds_no_model(self):
        with zipfile.ZipFile(self.students_wheel()) as wheel:
            files = {name: wheel.read(name) for name in wheel.namelist()}
        (record,) = (name for name in files if name.endswith("/RECORD"))
        rows = {name: (digest, size) for name, digest, size in csv.reader(files.pop(record).decode().splitlines())}
        self.assertEqual(set(rows), {*files, record})
        for name, contents in files.items():
            digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
            self.assertEqual(rows[name], (f"sha256={digest}", str(len(contents))))
            self.assertFalse((ROOT / "rubrics/prg469/model.py").read_bytes() in contents, name)


if __name__ == "__main__":
    MAZEGRADE, WHEEL = (Path(path).resolve() for path in sys.argv[1:3])
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
