# shellcheck shell=bash
# After `checkout` and `home`: enters a folder that holds a wheel and a statement.
maturin build --release --out ../downloads
cp examples/statements/lanterns.md ../downloads/statement.md
cd ../downloads || exit
