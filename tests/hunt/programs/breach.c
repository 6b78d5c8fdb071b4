#include <stdio.h>

struct state {
    int r, c, spent, steps;
};

static int wall[1001][1001];
static char seen[2][1001][1001];
static struct state queue[2 * 1000 * 1000];

int main(void) {
    static const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
    int n, m, start_r, start_c, exit_r, exit_c, head = 0, tail = 0;
    if (scanf("%d %d %d %d %d %d", &n, &m, &start_r, &start_c, &exit_r, &exit_c) != 6) return 1;
    for (int r = 1; r <= n; r++) {
        for (int c = 1; c <= m; c++) {
            if (scanf("%d", &wall[r][c]) != 1) return 1;
        }
    }
    queue[tail++] = (struct state){start_r, start_c, 0, 0};
    seen[0][start_r][start_c] = 1;
    while (head < tail) {
        struct state now = queue[head++];
        if (now.r == exit_r && now.c == exit_c) {
            printf("%d\n", now.steps);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = now.r + dr[d], c = now.c + dc[d];
            if (r < 1 || c < 1 || r > n || c > m) continue;
            int spent = now.spent + wall[r][c];
            if (spent > 1 || seen[spent][r][c]) continue;
            seen[spent][r][c] = 1;
            queue[tail++] = (struct state){r, c, spent, now.steps + 1};
        }
    }
    puts("-1");
    return 0;
}
