/* Calls `solution` in submission.c, as the judge of `carts` does. */
#include <stdio.h>
#include <stdlib.h>

/* Each row is allocated alone and exactly, so that a sanitizer sees a step off the board. */
static int **gridproof_read(size_t *rows, size_t *columns) {
    int cells[16], count = 0, closed = 0;
    for (int c = getchar(); c != EOF; c = getchar()) {
        if (c >= '0' && c <= '9' && count < 16) cells[count++] = c - '0';
        if (c == ']') closed++;
    }
    *rows = closed - 1;
    *columns = count / *rows;
    int **maze = malloc(*rows * sizeof *maze);
    for (size_t r = 0; r < *rows; r++) {
        maze[r] = malloc(*columns * sizeof **maze);
        for (size_t c = 0; c < *columns; c++) maze[r][c] = cells[r * *columns + c];
    }
    return maze;
}

static void gridproof_write(long long answer) {
    FILE *file = fopen(getenv("GRIDPROOF_ANSWER"), "w");
    fprintf(file, "%lld\n", answer);
    fclose(file);
}

#ifdef GRIDPROOF_WRAP
#define main gridproof_own_main
#include "submission.c"
#undef main
#else
int solution(int **maze, size_t maze_rows, size_t maze_cols);
#endif

/* The source's macros are in force from here on, so these names keep out of their way. */
signed main(void) {
    size_t gridproof_rows, gridproof_columns;
    void *gridproof_maze = gridproof_read(&gridproof_rows, &gridproof_columns);
    gridproof_write(solution(gridproof_maze, gridproof_rows, gridproof_columns));
    return 0;
}
