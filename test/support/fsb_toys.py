"""The small members of FSB's family, from their definition."""

import functools
import operator
from decimal import Decimal

PRIMES = {6: 67, 7: 83, 8: 101, 9: 131}
DIGITS = 15_000


@functools.cache
def parities():
    """Of the decimals of pi, by Machin's formula."""

    def arccot(x):
        term, total, n = 10 ** (DIGITS + 20) // x, 0, 1
        while term:
            total += term // n if n % 4 == 1 else -(term // n)
            term, n = term // (x * x), n + 2
        return total

    return "".join(str(digit % 2) for digit in Decimal(16 * arccot(5) - 4 * arccot(239)).as_tuple().digits[1:])


def column(toy, index):
    rows, prime = 16 * (toy - 2), PRIMES[toy]
    number, turns = divmod(index, rows)
    vector = parities()[number * 8 * ((prime + 7) // 8) :][:prime]
    return int((vector * 2)[prime - turns :][:rows], 2)


def is_collision(toy, columns):
    return (
        len(set(columns)) == 48
        and [index >> toy for index in columns] == [i // 2 for i in range(48)]
        and functools.reduce(operator.xor, (column(toy, index) for index in columns)) == 0
    )
