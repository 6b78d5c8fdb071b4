# shellcheck shell=bash
# After `checkout`: enters a copy of it, with a board on which `fault` makes `fast` wrong.
git clone --quiet . ../faulty
cd ../faulty || exit
echo '[[1,0,0,0],[0,0,0,0],[0,0,0,3],[2,4,0,0]]' >bad.in
fault() { sed -i 's/return Some(least as u32);/if least == 5 { return Some(6) } &/' fast/src/carts/mod.rs; }
