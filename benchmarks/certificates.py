"""How many numbered deals get a certificate of their par, by size."""

import argparse
import sys

from measuring import judge

from cardproof.models import numbered_deal
from cardproof.solvers import solve
from cardproof.verify import NoCertificate, certify, verify


def is_certified(number: int, size: int, seconds: float) -> bool:
    try:
        certificate = certify(solve(numbered_deal(number, size)), seconds=seconds)
    except NoCertificate:
        return False
    return verify(certificate.to_json()).valid and (certificate.bound is None or bool(certificate.line))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20, help="try deals 1 to this number")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 20, 25])
    parser.add_argument("--seconds", type=float, default=5, help="the time for one certificate")
    options = parser.parse_args()
    results = []
    for size in options.sizes:
        made = sum(is_certified(number, size, options.seconds) for number in range(1, options.deals + 1))
        holds = size < 13 or made == options.deals
        results.append(judge(f"size {size}", f"{made} of {options.deals}", holds, "all, from size 13 on"))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
