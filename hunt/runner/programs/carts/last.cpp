#include <cstdio>
#include <vector>
using namespace std;

int solution(vector<vector<int>> maze) {
    printf("debug");
    return 100 + maze.size() * 10 + maze.back().back();
}

#define int long long
signed main() { return solution({{1, 2}, {3, 4}}); }
