"""Prints the tables of docs/performance.md."""

import argparse
import importlib

SUITES = [
    "boards",
    "judge",
    "graphs",
    "families",
    "structure",
    "threads",
    "knockout",
    "tail",
    "events",
    "odds",
    "python",
    "small_calls",
    "web",
    "growth",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(SUITES)}")
    suites = parser.parse_args().suites or SUITES
    if unknown := set(suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    for suite in suites:
        importlib.import_module(f"benchmarks.{suite}").main()


main()
