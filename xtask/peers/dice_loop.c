/* Rolls 5d8 and keeps the highest three, in a loop written for that roll. Usage: dice_loop TRIALS */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* SplitMix64, which is far cheaper than the ChaCha that dice draws from. */
static uint64_t next(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    uint64_t trials = strtoull(argv[1], NULL, 10), state = 1, counts[25] = {0}, sum = 0;
    for (uint64_t trial = 0; trial < trials; trial++) {
        unsigned total = 0, lowest = 8, second = 8;
        for (int die = 0; die < 5; die++) {
            unsigned face = 1 + (next(&state) >> 61), higher = face > lowest ? face : lowest;
            total += face;
            lowest = face < lowest ? face : lowest;
            second = higher < second ? higher : second;
        }
        counts[total - lowest - second]++;
    }
    for (int value = 3; value <= 24; value++) sum += value * counts[value];
    printf("{\"mean\": %.6f}\n", (double)sum / trials);
    return 0;
}
