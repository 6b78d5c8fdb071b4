# shellcheck shell=bash
# Provides maturin and pipx, and an empty home folder for what is installed.
python3 -m venv ../tools
../tools/bin/pip install --quiet maturin pipx
export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
HOME=$(mktemp -d "$PWD/../home.XXXXXX")
export CARGO_INSTALL_ROOT=$HOME/.cargo PIPX_HOME=$HOME/pipx PIPX_BIN_DIR=$HOME/.local/bin
PATH=$PIPX_BIN_DIR:$CARGO_INSTALL_ROOT/bin:$PWD/../tools/bin:$PATH
