#!/usr/bin/env bash
# Measures the suite itself, for docs/speed.md. It needs cc, hyperfine, jq and GNU time, takes
# about three minutes, and wants two idle cores.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet --release -p gridproof
gridproof=${CARGO_TARGET_DIR:-target}/release/gridproof
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a check, and sets `seconds` and `mebibytes`.
measure() {
    /usr/bin/time -f '%e %M' -o "$scratch/time" "$gridproof" check "$@" >/dev/null
    read -r seconds kibibytes <"$scratch/time"
    mebibytes=$((kibibytes / 1024))
}
ratio() { awk "BEGIN { printf \"%.2f\", $1 / $2 }"; }

measure
echo "A bare check: $seconds s, $mebibytes MiB"

for puzzle in falling carts marbles coins; do
    measure "$puzzle" --solver fast --no-reference --generator plain --cases 5M --jobs 1
    echo "$puzzle, made and solved on one core: $(ratio 5 "$seconds") million boards a second"
done

measure --solver fast --cases 100k --jobs 1
one_thread=$seconds
measure --solver fast --cases 100k --jobs 2
echo "Two threads against one: $(ratio "$one_thread" "$seconds") times as fast"

# Arguments: a number of cases, then puzzles.
tenfold() {
    measure "${@:2}" --solver fast --cases "$1"
    local few_seconds=$seconds few_mebibytes=$mebibytes
    measure "${@:2}" --solver fast --cases "${1}0"
    echo "${*:2}, ten times $1 cases: $(ratio "$seconds" "$few_seconds") times as long, $few_mebibytes MiB then $mebibytes MiB"
}
tenfold 100000 carts marbles coins falling
tenfold 500000 breach

cc -O3 -march=native -o "$scratch/scanf" bench/scanf.c
for index in 0 1 2 3 4; do
    board=$scratch/$index.in
    "$gridproof" gen breach --generator plain --size 1000x1000 --index "$index" >"$board"
    [[ $("$scratch/scanf" <"$board") == $("$gridproof" solve breach "$board") ]]
    hyperfine --warmup 3 --runs 30 --style none --export-json "$scratch/runs.json" \
        "'$scratch/scanf' < '$board'" "'$gridproof' solve breach < '$board'" 2>/dev/null
    read -r slow quick < <(jq -r '[.results[].median * 1000] | @tsv' "$scratch/runs.json")
    echo "solve breach, board $index: $(ratio "$quick" 1) ms, $(ratio "$slow" "$quick") times as fast as scanf"
done
