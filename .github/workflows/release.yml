# Builds a wheel for each system, grades classes with it there, and attaches the wheels to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against glibc 2.17, whatever the runner has.
          - { os: ubuntu-24.04, flags: --zig --compatibility manylinux2014 }
          - { os: ubuntu-24.04-arm, flags: --zig --compatibility manylinux2014 }
          - { os: macos-15 }
          - { os: macos-15-intel }
          - { os: windows-2025 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build
        run: |
          rustup toolchain install 1.95 --profile minimal
          python -m pip install "maturin[zig]>=1.9,<2"
          RUSTUP_TOOLCHAIN=1.95 maturin build --profile wheel --out wheels ${{ matrix.flags }}
      - name: Grade a class for each built-in
        run: |
          python -m pip install --no-index wheels/*.whl
          mazegrade doctor
          python tests/installed.py -- mazegrade | tr -d '\r' >"wheels/${{ matrix.os }}.marks"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: wheels

  release:
    needs: wheel
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Every system gives the same marks
        run: diff --from-file ubuntu-24.04.marks ./*.marks
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "" ./*.whl
