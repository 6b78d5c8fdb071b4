#include <stdio.h>

int solution(int **maze, size_t maze_rows, size_t maze_cols) {
    printf("debug");
    return 100 + (int)maze_rows * 10 + maze[maze_rows - 1][maze_cols - 1];
}

int main(void) { return 1; }
