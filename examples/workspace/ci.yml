# Copy this file to .github/workflows/ci.yml.
name: ci

on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    env:
      # Each night, ten minutes of new cases for each comparison. An empty variable counts as not set.
      GRIDPROOF_SEED: ${{ github.event_name == 'schedule' && 'random' || '' }}
      GRIDPROOF_TIME: ${{ github.event_name == 'schedule' && '10m' || '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failures
          path: gridproof-regressions
