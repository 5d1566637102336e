# Marks each push on practice mazes. Written by `mazegrade kit github`.
name: Marks

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: marks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
@TOOLS@
      - name: Install the grader
        run: |
          @INSTALL@
          "$RUNNER_TEMP/grader/bin/mazegrade" --version
      - name: Mark the work
        run: |
          "$RUNNER_TEMP/grader/bin/mazegrade" check . --format github @OPTIONS@
