# shellcheck shell=bash
# After a script that defines `fault`: adds 50 commits, of which the 20th makes that edit. Each
# `gridproof` command must then blame that commit.
git tag GOOD_COMMIT
for number in $(seq 50); do
    [ "$number" != 20 ] || fault
    git commit --quiet --all --allow-empty --message "step $number"
done
gridproof() {
    local status=0
    command gridproof "$@" >../verdict || status=$?
    cat ../verdict
    [ $status = 1 ] && tail -n 1 ../verdict | grep -q 'first bad commit: step 20$'
}
