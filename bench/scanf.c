/* The baseline for `solve breach`: scanf for each cell, then a breadth-first search. */
#include <stdio.h>

enum { SIDE = 1002, WALL = 4, SEEN_BOTH_WAYS = 3 };

/* Bit 0: seen with the wand. Bit 1: seen without it. The ring around the board counts as seen. */
static unsigned char maze[SIDE * SIDE];
static int queue[2 * SIDE * SIDE];

static int search(int start, int exit) {
    const int steps[] = {1, -1, SIDE, -SIDE};
    int taken = 0, queued = 0;
    queue[queued++] = 2 * start;
    maze[start] = 1;
    for (int length = 1; taken < queued; length++) {
        for (int layer_end = queued; taken < layer_end; taken++) {
            for (int i = 0; i < 4; i++) {
                int cell = queue[taken] / 2 + steps[i];
                int broken = queue[taken] % 2 + (maze[cell] & WALL ? 1 : 0);
                if (broken > 1 || maze[cell] & 1 << broken) continue;
                if (cell == exit) return length;
                maze[cell] |= 1 << broken;
                queue[queued++] = 2 * cell + broken;
            }
        }
    }
    return -1;
}

int main(void) {
    int rows, cols, start_row, start_col, exit_row, exit_col;
    if (scanf("%d %d %d %d %d %d", &rows, &cols, &start_row, &start_col, &exit_row, &exit_col) != 6) return 1;
    for (int row = 0; row <= rows + 1; row++) {
        for (int col = 0; col <= cols + 1; col++) {
            int inside = row >= 1 && row <= rows && col >= 1 && col <= cols, wall = 0;
            if (inside && scanf("%d", &wall) != 1) return 1;
            maze[row * SIDE + col] = inside ? wall * WALL : SEEN_BOTH_WAYS;
        }
    }
    printf("%d\n", search(start_row * SIDE + start_col, exit_row * SIDE + exit_col));
    return 0;
}
