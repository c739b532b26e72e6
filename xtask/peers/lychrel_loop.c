/* Reverse-and-add with a byte a digit. Usage: lychrel_loop quest DIGITS | lychrel_loop count BELOW */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned char *digits, *spare;
static size_t length;

static void start_from(size_t start) {
    for (length = 0; start > 0; start /= 10) digits[length++] = start % 10;
}

/* Adds the reverse, and says whether the sum is a palindrome. */
static int step(void) {
    unsigned char *restrict from = digits, *restrict to = spare;
    size_t size = length;
    unsigned carry = 0;
    for (size_t place = 0; place < size; place++) {
        unsigned sum = from[place] + from[size - 1 - place] + carry;
        carry = sum > 9;
        to[place] = sum - 10 * carry;
    }
    to[size] = carry;
    size += carry;
    digits = to, spare = from, length = size;
    for (size_t place = 0; place < size / 2; place++)
        if (to[place] != to[size - 1 - place]) return 0;
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    size_t goal = strtoull(argv[2], NULL, 10), count = 0;
    int is_quest = strcmp(argv[1], "quest") == 0;
    digits = malloc(is_quest ? goal + 100 : 100);
    spare = malloc(is_quest ? goal + 100 : 100);
    if (is_quest) {
        for (start_from(196); length < goal && !step();) count++;
        printf("{\"iterations\": %zu, \"digits\": %zu}\n", count, length);
        return 0;
    }
    for (size_t start = 1; start < goal; start++) {
        int steps = 0;
        for (start_from(start); steps < 50 && !step();) steps++;
        count += steps == 50;
    }
    printf("{\"candidates\": \"%zu\"}\n", count);
    return 0;
}
