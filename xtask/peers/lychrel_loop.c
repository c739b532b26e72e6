/* Reverse-and-add with a byte a digit.
   Usage: lychrel_loop quest DIGITS | lychrel_loop count BELOW | lychrel_loop records BELOW */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 500, SPARE_DIGITS = MAX_STEPS + 30 };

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
    digits = malloc(SPARE_DIGITS + (is_quest ? goal : 0));
    spare = malloc(SPARE_DIGITS + (is_quest ? goal : 0));
    if (is_quest) {
        for (start_from(196); length < goal && !step();) count++;
        printf("{\"iterations\": %zu, \"digits\": %zu}\n", count, length);
        return 0;
    }
    int lists_records = strcmp(argv[1], "records") == 0, longest = 0;
    if (lists_records) printf("{\"records\": [");
    for (size_t start = 1; start < goal; start++) {
        int delay = 1;
        for (start_from(start); delay <= MAX_STEPS && !step();) delay++;
        count += delay > MAX_STEPS;
        if (lists_records && delay <= MAX_STEPS && delay > longest) {
            printf("%s{\"start\": \"%zu\", \"iterations\": %d}", longest ? ", " : "", start, delay);
            longest = delay;
        }
    }
    if (lists_records) printf("]}\n");
    else printf("{\"candidates\": \"%zu\"}\n", count);
    return 0;
}
