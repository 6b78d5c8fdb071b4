/* Wrong: the whole length can pass 2^32. */
#include <stdio.h>

int main(void) {
    unsigned legs, length, speed, whole_length = 0;
    double time = 0;
    if (scanf("%u", &legs) != 1) return 1;
    while (legs-- && scanf("%u %u", &length, &speed) == 2) {
        whole_length += length;
        time += (double)length / speed;
    }
    printf("%.7f\n", whole_length / time);
    return 0;
}
