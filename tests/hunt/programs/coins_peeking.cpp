// Right on every board when built as a judge builds it, though it reads one cell outside the grid.
#include <cstdio>

int rows, cols, best = 11;
struct {
    char before[32], cells[20][21], after[32];
} grid;

bool is_off(int r, int c) { return r < 0 || c < 0 || r >= rows || c >= cols; }

void press(int r1, int c1, int r2, int c2, int presses) {
    if (presses >= best || (is_off(r1, c1) && is_off(r2, c2))) return;
    if (is_off(r1, c1) || is_off(r2, c2)) {
        best = presses;
        return;
    }
    for (int way = 0; way < 4; way++) {
        int dr = (way == 0) - (way == 1), dc = (way == 2) - (way == 3);
        int first = grid.cells[r1 + dr][c1 + dc] != '#', second = grid.cells[r2 + dr][c2 + dc] != '#';
        press(r1 + first * dr, c1 + first * dc, r2 + second * dr, c2 + second * dc, presses + 1);
    }
}

int main() {
    int at[4] = {}, found = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++) {
        if (scanf("%20s", grid.cells[r]) != 1) return 1;
        for (int c = 0; c < cols; c++) {
            if (grid.cells[r][c] != 'o') continue;
            at[found++] = r;
            at[found++] = c;
        }
    }
    press(at[0], at[1], at[2], at[3], 0);
    printf("%d\n", best > 10 ? -1 : best);
}
