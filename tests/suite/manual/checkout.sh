# shellcheck shell=bash
# Enters a checkout of the committed gridproof, which is one commit on `main`. A page's blocks share it.
unset CARGO_TARGET_DIR
export GIT_CONFIG_GLOBAL=$PWD/gitconfig
git config --global user.name test
git config --global user.email test@example.com
if [ ! -d gridproof ]; then
    git init --quiet --initial-branch main gridproof
    git -C "$ROOT" archive HEAD | tar -xC gridproof
    git -C gridproof add --all
    git -C gridproof commit --quiet --message start
fi
cd gridproof || exit
