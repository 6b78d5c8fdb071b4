/* Misbehaves in the way that the first letter of its input names. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cells[4], neighbours[4];

int main(void) {
    volatile int way = getchar(), four = 4, most = INT_MAX;
    if (way == 'n') return *(volatile int *)(size_t)(four - 4);
    if (way == 'i') neighbours[0] = cells[four];
    if (way == 'o') most += four;
    while (way == 'f') puts("1111111111111111111111111111111111111111111111111111111111111111");
    while (way == 'g') {
        char *volatile block = malloc(1 << 20);
        memset(block, 1, 1 << 20);
    }
    puts("1");
    return 0;
}
