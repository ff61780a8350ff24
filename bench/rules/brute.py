"""The brute force that a rule file replaces: brute.py RULE.star LAST [NAME=INT...].

It runs the rule file itself, as Python, and prints the sum of the values of the
heaps 0..LAST and of heap times value. The Python gets every advantage that a person
would give it: a list for the table, divisors from a sieve, and a loop for the
mex that knows which shape the rule's options have.
"""
import math
import sys


def make_divisors(last):
    table = [[] for _ in range(last + 1)]
    for d in range(1, last + 1):
        for multiple in range(d, last + 1, d):
            table[multiple].append(d)
    return table.__getitem__


def main():
    path, last = sys.argv[1], int(sys.argv[2])
    with open(path) as file:
        source = file.read()
    g = [0] * (last + 1)
    # An even number of equal heaps is worth as much as none, an odd number as one.
    rule = {"isqrt": math.isqrt, "copies": lambda count, size: size if count & 1 else 0}
    if "divisors(" in source:
        rule["divisors"] = make_divisors(last)
    for param in sys.argv[3:]:
        name, number = param.split("=")
        rule[name] = int(number)
    exec(source, rule)
    moves = rule["moves"]
    for n in range(1, last + 1):
        seen = {g[option] for option in moves(n)}
        mex = 0
        while mex in seen:
            mex += 1
        g[n] = mex
    print(sum(g), sum(map(int.__mul__, g, range(last + 1))) % 2**64)


main()
