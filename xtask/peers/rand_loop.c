/* One call to rand() a flip, and nothing else. Usage: rand_loop FLIPS */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    unsigned long long wanted = argc > 1 ? strtoull(argv[1], NULL, 10) : 0, flips = 0;
    for (; flips < wanted; flips++) rand();
    printf("{\"flips\": %llu}\n", flips);
    return 0;
}
