/* Reads a grid of integers as JSON, and prints an answer. This stands above the source. */
#include <stdio.h>
#include <stdlib.h>

size_t gridproof_rows, gridproof_columns;

/* Each row is allocated alone and exactly, so that a sanitizer sees a step off the grid. */
int **gridproof_read(void) {
    int **grid = NULL;
    if (scanf(" [") == EOF) return grid;
    for (int next = getchar(); next != EOF; next = getchar()) {
        if (next != '[') continue;
        int *row = NULL, cell;
        for (gridproof_columns = 0; scanf("%d ,", &cell) == 1; gridproof_columns++) {
            row = realloc(row, (gridproof_columns + 1) * sizeof *row);
            row[gridproof_columns] = cell;
        }
        grid = realloc(grid, (gridproof_rows + 1) * sizeof *grid);
        grid[gridproof_rows++] = row;
    }
    return grid;
}

void gridproof_print(long long answer) {
    printf("\ngridproof answer: %lld\n", answer);
}
