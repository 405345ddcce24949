/* Day 11 from the file that the argument names. Its output is buffered, as C's is in a pipe. */
#include <stdio.h>

static int level[10][10];

static int gain(int y, int x) {
    if (y < 0 || y > 9 || x < 0 || x > 9 || ++level[y][x] != 10) return 0;
    int flashes = 1;
    for (int i = 0; i < 9; i++) {
#ifdef NO_DIAGONALS
        if (i % 2 == 0) continue;
#endif
        flashes += gain(y + i / 3 - 1, x + i % 3 - 1);
    }
    return flashes;
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "r") : NULL;
    if (!file) return 1;
    for (int i = 0; i < 100; i++)
        if (fscanf(file, "%1d", &level[i / 10][i % 10]) != 1) return 1;
    for (long step = 1, total = 0;; step++) {
        int flashes = 0;
        for (int i = 0; i < 100; i++) flashes += gain(i / 10, i % 10);
        for (int i = 0; i < 100; i++)
            if (level[i / 10][i % 10] > 9) level[i / 10][i % 10] = 0;
        total += flashes;
        if (step == 100) printf("Result (*): %ld\n", total);
        if (flashes == 100) {
            printf("Result (**): %ld\n", step);
            return 0;
        }
    }
}
