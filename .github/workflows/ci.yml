# Keep .github/workflows/ci.yml a copy of this file. The steps of a push are in .ci/run.
name: ci

on:
  push:
  pull_request:
  schedule:
    - cron: "17 18 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  # The `rust-version`. A push is judged by it, so that a new clippy cannot turn one red.
  RUST: 1.95.0
  # Fresh each night, and the same in every shard.
  SEED: ${{ github.run_id }}

jobs:
  push:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: rustup default "$RUST" && rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: push-counterexamples
          path: |
            target/ci
            **/*.proptest-regressions
            **/proptest-regressions
            **/gridproof-regressions

  arm:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup default "$RUST" && rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run tests check

  instructions:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      # The commit is the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
      - run: rustup default "$RUST"
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq valgrind
      - uses: Swatinem/rust-cache@v2
      # Naming the shell turns `pipefail` on.
      - shell: bash
        run: cargo run --locked -p gridproof-bench --example instructions -- HEAD^ | tee -a "$GITHUB_STEP_SUMMARY"

  # Builds the binary for the nightly jobs. They all need this one, and so run only when it does.
  nightly:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    outputs:
      mirrors: ${{ steps.mirrors.outputs.list }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo build --locked --release -p gridproof
      # The mirrors of every puzzle are the solvers that a bare `check` runs on a share of the cases.
      - id: mirrors
        shell: bash
        run: |
          target/release/gridproof check --cases 1 --no-stored --json |
            jq -r '[.puzzles[] | {puzzle, solver: (.shares | to_entries[] | select(.value > 1) | .key)}] | "list=\(.)"' >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v6
        with:
          name: gridproof
          path: target/release/gridproof

  shards:
    needs: nightly
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: gridproof
      - run: chmod +x gridproof && mkdir out
      - run: ./gridproof check --strict --cases 100M --seed "$SEED" --shard "$SHARD/8" --json --save "out/boards-$SHARD" > "out/check-$SHARD.json"
      - if: ${{ !cancelled() }}
        run: ./gridproof exhaust carts --strict --shard "$SHARD/8" --json --save "out/boards-$SHARD" > "out/exhaust-$SHARD.json"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: out

  merge:
    needs: [nightly, shards]
    if: ${{ !cancelled() && needs.nightly.result == 'success' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: "{gridproof,shard-*}"
          merge-multiple: true
      - run: chmod +x gridproof && ./gridproof merge --strict check-*.json
      - if: ${{ !cancelled() }}
        run: ./gridproof merge --strict exhaust-*.json

  mirrors:
    needs: nightly
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.nightly.outputs.mirrors) }}
    env:
      PUZZLE: ${{ matrix.puzzle }}
      SOLVER: ${{ matrix.solver }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: gridproof
      - run: chmod +x gridproof && mkdir out
      - run: ./gridproof check "$PUZZLE" --strict --solver "$SOLVER" --cases 1M --seed "$SEED" --json --save out > out/report.json
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: mirror-${{ matrix.puzzle }}-${{ matrix.solver }}
          path: out

  properties:
    needs: nightly
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: GITHUB_ACTIONS='' PROPTEST_RNG_SEED="$SEED" PROPTEST_CASES=50000 cargo test --locked --workspace
      - run: GRIDPROOF_SEED="$SEED" GRIDPROOF_CASES=5M cargo test --locked --workspace --test suite every_back_end_agrees_with_rules
      - run: GRIDPROOF_SEED="$SEED" GRIDPROOF_CASES=50k cargo test --locked --workspace --test suite every_mirror_agrees_with_rules
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: proptest-regressions
          path: |
            **/*.proptest-regressions
            **/proptest-regressions
            **/gridproof-regressions

  # The tests that are too slow for a push, except those of the jobs `toolchains` and `manual`.
  ignored:
    needs: nightly
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: GITHUB_ACTIONS='' cargo test --locked --workspace --tests --no-fail-fast -- --ignored --skip 'languages::' --skip 'manual::' --test-threads 1

  # The blocks of the manual that are marked `slow`, as they are written.
  manual:
    needs: nightly
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq hyperfine jq parallel time valgrind
      - run: cargo test --locked --workspace --test suite -- --ignored --nocapture the_manuals_slow_commands

  export:
    needs: nightly
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: cargo run --locked --release -p gridproof-oracle-tests --example hidden_from_export

  coverage:
    needs: nightly
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup default "$RUST" && rustup component add llvm-tools
      - run: PATH="$(rustc --print target-libdir)/../bin:$PATH" .ci/coverage.py

  hunts:
    needs: nightly
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: cargo run --locked --release -p gridproof-hunt --example hidden_faults > hidden-faults.tsv
      - run: diff docs/data/hidden-faults.tsv hidden-faults.tsv

  mutants:
    needs: nightly
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3, 4, 5, 6, 7]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked cargo-mutants@27.1.0 cargo-nextest@0.9.143
      # Exit code 3 says that a mutant looped for ever, and hides whether another was missed.
      - run: cargo mutants --package gridproof-fast -j2 --shard "$SHARD/8" || [ $? = 3 ]
      - run: diff /dev/null mutants.out/missed.txt
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: mutants-${{ matrix.shard }}
          path: mutants.out

  install:
    needs: nightly
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: GITHUB_ACTIONS='' .ci/install

  toolchains:
    needs: nightly
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: GITHUB_ACTIONS='' .ci/toolchains
