/* The yardstick for live counting: bitmask recursion, halved by the mirror. Usage: baseline SIZE */
#include <stdio.h>
#include <stdlib.h>

static unsigned whole_rank;

static long long count(unsigned columns, unsigned rising, unsigned falling) {
    if (columns == whole_rank) return 1;
    long long found = 0;
    for (unsigned safe = whole_rank & ~(columns | rising | falling); safe; safe &= safe - 1) {
        unsigned queen = safe & -safe;
        found += count(columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int size = atoi(argv[1]);
    long long found = 0;
    whole_rank = (1u << size) - 1;
    for (int file = 0; 2 * file < size; file++) {
        unsigned queen = 1u << file;
        found += (2 * file + 1 == size ? 1 : 2) * count(queen, queen << 1, queen >> 1);
    }
    printf("%lld\n", found);
    return 0;
}
