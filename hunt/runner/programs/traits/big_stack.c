/* 12 MB 배열. Counts on the final newline. */
#include <stdio.h>

static int count(volatile int *cells, int n) {
    if (n == 0) return 0;
    cells[n] = count(cells, n - 1) + 1;
    return cells[n];
}

int main(void) {
    volatile int cells[3 * 1000 * 1000];
    int n = 0;
    for (int c = getchar(); c != '\n'; c = getchar()) n = n * 10 + c - '0';
    printf("%d\n", count(cells, n));
    return 0;
}
