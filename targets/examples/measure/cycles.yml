# For a game's .github/workflows. It expects hulltrace as a submodule in hulltrace/, and cycles/budgets.toml and
# cycles/baseline.json to be committed. The job's summary shows what a change did, and a missed budget fails it.
name: cycles

on: [push, pull_request]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  XTASK: cargo run --quiet --profile test --manifest-path hulltrace/Cargo.toml --package xtask --

jobs:
  measure:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - run: sudo apt-get update && sudo apt-get install -y libmgba-dev
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - uses: actions/cache@v4
        with:
          path: hulltrace/target
          key: hulltrace-${{ hashFiles('hulltrace/**/Cargo.lock') }}
      - name: Measure and check
        run: >-
          $XTASK measure --target gba --scalar fixed --level levels/first.bsp --inputs cycles/first.csv
          --project cycles --check --record --flame first.folded --json >first.json
      - name: Compare and report
        if: ${{ !cancelled() }}
        run: |
          $XTASK compare cycles/baseline.json first.json >>"$GITHUB_STEP_SUMMARY"
          $XTASK report --project cycles -o report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: cycles
          path: |
            report.html
            first.folded
            cycles/history.jsonl
