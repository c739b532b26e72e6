/* The values of Grundy's game, from every split of every pile. Usage: grundy_loop UPTO */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    size_t upto = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    unsigned short *values = calloc(upto + 1, sizeof *values);
    char reached[1024]; /* Enough for billions of piles. */
    printf("{\"values\": [0");
    for (size_t pile = 1; pile <= upto; pile++) {
        memset(reached, 0, sizeof reached);
        for (size_t part = 1; 2 * part < pile; part++) reached[values[part] ^ values[pile - part]] = 1;
        while (reached[values[pile]]) values[pile]++;
        printf(",%d", values[pile]);
    }
    printf("]}\n");
    return 0;
}
