# shellcheck shell=bash
# Writes programs for examples/statements/lanterns.md. Only main.py is wrong.
mkdir -p lanterns
cat >lanterns/brute.py <<'END'
input()
lit = [int(x) for x, state in zip(input().split(), input()) if state == "o"]
print(max(lit, default=0) - min(lit, default=0))
END
sed 's/ if state == "o"//' lanterns/brute.py >lanterns/main.py
cat >lanterns/main.cpp <<'END'
#include <iostream>
#include <string>
#include <vector>
int main() {
    std::size_t n;
    std::string s;
    std::cin >> n;
    std::vector<int> places(n);
    for (int &x : places) std::cin >> x;
    std::cin >> s;
    std::cout << (s.find('o') == s.npos ? 0 : places[s.rfind('o')] - places[s.find('o')]) << '\n';
}
END
