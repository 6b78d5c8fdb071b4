// Calls `solution` in submission.cpp, as the judge of `carts` does.
#include <cstdio>
#include <cstdlib>
#include <vector>

static std::vector<std::vector<int>> gridproof_read() {
    std::vector<std::vector<int>> maze;
    std::vector<int> row;
    for (int c = std::getchar(); c != EOF; c = std::getchar()) {
        if (c >= '0' && c <= '9') row.push_back(c - '0');
        if (c == ']' && !row.empty()) {
            maze.push_back(row);
            row.clear();
        }
    }
    return maze;
}

static void gridproof_write(long long answer) {
    std::FILE *file = std::fopen(std::getenv("GRIDPROOF_ANSWER"), "w");
    std::fprintf(file, "%lld\n", answer);
    std::fclose(file);
}

#ifdef GRIDPROOF_WRAP
#define main gridproof_own_main
#include "submission.cpp"
#undef main
#else
int solution(std::vector<std::vector<int>> maze);
#endif

// The source's macros are in force from here on, so these names keep out of their way.
signed main() {
    auto gridproof_maze = gridproof_read();
    gridproof_write(solution(gridproof_maze));
    return 0;
}
