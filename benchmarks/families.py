"""A spread of families, in breadth-first passes, beside LEMON and a plain Pothen-Fan."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from .harness import (
    PEER,
    UNSEEDED,
    WORK,
    figure,
    header,
    instance,
    matching_facts,
    own_peer_seconds,
    row,
    solve_seconds,
)

PLAIN = WORK / "plain"
NOT_BIPARTITE = 3
CAP = 5
ODD, SHUFFLE = "--odd=1", "--shuffle"


@dataclass(frozen=True)
class Family:
    name: str
    flags: tuple[str, ...] = ()
    seeds: tuple[int, ...] = (1, 2)

    def files(self) -> dict[str, Path]:
        """Each instance by its label."""
        is_seeded = not self.name.startswith(UNSEEDED)
        names = [f"{self.name}-{seed}" for seed in self.seeds] if is_seeded else [self.name]
        return {" ".join([name, *self.flags]): instance(name, *self.flags) for name in names}


FAMILIES = [
    Family("chorded-1000000", (SHUFFLE,)),
    Family("chorded-1000000-1000", (ODD, SHUFFLE)),
    Family("hilo-1000000", ("--tied", ODD, SHUFFLE)),
    Family("aztec-1414", (ODD, SHUFFLE)),
    Family("board-1000-0.05", (ODD,)),
    Family("cubic-101-0.3", ("--periodic",)),
    Family("cubic-100-0.1"),
    Family("manyg-1000000", (SHUFFLE,)),
    Family("penrose-410-0.02"),
    Family("band-1000000-100-4"),
    Family("dense-4000-0.5"),
    Family("carpet-2187"),
    Family("halves-2000-0.002"),
    # With seed 71 hardly any start wins, which is LEMON's best case.
    Family("triangular-1000-0.3", seeds=(1, 71)),
]


def pothen_fan(path: Path, facts: dict[str, int]) -> str:
    try:
        return figure(own_peer_seconds([PLAIN, "pothen-fan", path], facts, CAP), CAP)
    except subprocess.CalledProcessError as error:
        if error.returncode == NOT_BIPARTITE:
            return ""
        raise


def main() -> None:
    columns = [
        "Pass",
        "Pothen-Fan",
        "LEMON `run`",
        "LEMON sparse",
        "matchplay",
        "In passes",
        "Better LEMON ÷ matchplay",
    ]
    header("Seconds", *columns)
    passes_by_family = []
    for family in FAMILIES:
        passes = []
        for label, path in family.files().items():
            facts = matching_facts(path)
            lemon = [own_peer_seconds([PEER, mode, path], facts, CAP) for mode in ("lemon", "lemon-sparse")]
            plain = pothen_fan(path, facts)
            one_pass = own_peer_seconds([PLAIN, "pass", path], facts, CAP) or CAP
            ours = solve_seconds("matching", path)
            passes.append(ours / one_pass)
            ratio = figure(min(time or CAP for time in lemon) / ours)
            peers = [figure(one_pass), plain, *(figure(time, CAP) for time in lemon)]
            row([label, *peers, figure(ours), figure(passes[-1]), ratio if any(lemon) else f"> {ratio}"])
        passes_by_family.append(geometric_mean(passes))
    print(f"\nGeometric mean over the families: {figure(geometric_mean(passes_by_family))} passes.")
