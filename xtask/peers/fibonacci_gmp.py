"""Prints one Fibonacci number, as GMP computes and converts it."""

import sys

import gmpy2

if __name__ == "__main__":
    print(gmpy2.fib(int(sys.argv[1])).digits())
