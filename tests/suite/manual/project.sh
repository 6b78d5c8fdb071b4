# shellcheck shell=bash
# After `checkout`: enters a user's own crate, whose test `popcount` compares two functions.
url=file://$PWD
cargo() { command cargo "${@/#URL/$url}"; }
cd "$(mktemp -d ../project.XXXXXX)" || exit
cargo init --quiet --lib --name bits --vcs none
echo /target >.gitignore
cp ../gridproof/Cargo.lock .
cargo add --quiet --dev gridproof-engine --path ../gridproof/engine
printf '\n[profile.dev.package."*"]\nopt-level = 1\n' >>Cargo.toml
cat >src/lib.rs <<'END'
#[test]
fn popcount() {
    use gridproof_engine::{auto, compare};
    compare(auto::<u64>(), |&n| 64 - n.count_zeros(), |&n| n.count_ones()).assert_agree();
}
END
cargo check --quiet
git init --quiet --initial-branch main
git add --all
git commit --quiet --message start
fault() { sed -i 's/n.count_ones/(n << 1).count_ones/' src/lib.rs; }
