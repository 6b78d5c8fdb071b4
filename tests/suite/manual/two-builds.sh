# shellcheck shell=bash
# Lets the words OLD and NEW each stand for a build of gridproof.
python3() {
    local build
    build=$(command -v gridproof)
    set -- "${@/#OLD/$build}"
    command python3 "${@/#NEW/$build}"
}
