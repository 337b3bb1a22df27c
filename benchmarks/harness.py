"""Instances, timing and tables."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

WORK = Path("target/benchmarks")
TOOL = "target/release/matchplay"
PEER = WORK / "peer"
Command = Sequence[str | int | Path]

UNSEEDED = ("open", "ladder", "carpet")


def instance(name: str, *flags: str) -> Path:
    """The file for a name of the form FAMILY-ARGUMENT-...-SEED, made by `matchplay generate` on first use."""
    family, *arguments = name.split("-")
    if family not in UNSEEDED:
        arguments.insert(-1, "--seed")
    path = WORK / "".join([name, *flags])
    if not path.exists():
        output([TOOL, "generate", family, *arguments, *flags, "--output", path])
    return path


def output(command: Command, cap: float | None = None, statuses: Sequence[int] = (0,)) -> str:
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True, timeout=cap)
    if done.returncode not in statuses:
        raise SystemExit(f"exit status {done.returncode} from {' '.join(map(str, command))}")
    return done.stdout


def answer(*arguments: str | int | Path) -> Any:
    return json.loads(output([TOOL, *arguments, "--json", "--timing"], statuses=(0, 3)))


def typical(measure: Callable[[], float]) -> float:
    """The median of up to five measurements; fewer once they add up to three seconds."""
    times = [measure()]
    while len(times) < 5 and sum(times) < 3:
        times.append(measure())
    return median(times)


def wall(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def solve_seconds(*arguments: str | int | Path, threads: int = 2) -> float:
    return typical(lambda: answer(*arguments, "--summary", "--threads", threads)["seconds"]["solve"])


def measured(*arguments: str | int | Path) -> tuple[Any, int]:
    """The answer on two threads, and the peak resident bytes of the whole process."""
    report = WORK / "memory"
    command: Command = ["/usr/bin/time", "-qf%M", "-o", report, TOOL, *arguments, "--json", "--timing", "--threads", 2]
    return json.loads(output(command, statuses=(0, 3))), 1024 * int(report.read_text())


def peer_seconds(command: Command, ours: dict[str, int], cap: float) -> float | None:
    """A peer's own timing, or None past the cap. Whatever else it reports must agree with `ours`."""
    try:
        return typical(lambda: agreed_seconds(output(command, cap), ours, command))
    except subprocess.TimeoutExpired:
        return None


def own_peer_seconds(command: Command, ours: dict[str, int], cap: int) -> float | None:
    """The same for the peers in C++, whose cap leaves out the time that they take to read."""

    def once() -> float:
        words = [str(word) for word in command]
        done = subprocess.run(words, stdout=subprocess.PIPE, env=os.environ | {"PEER_CAP": str(cap)}, check=True)
        return agreed_seconds(done.stdout, ours, command)

    try:
        return typical(once)
    except subprocess.CalledProcessError as error:
        if error.returncode == -signal.SIGALRM:
            return None
        raise


def agreed_seconds(report: str | bytes, ours: dict[str, int], command: Command) -> float:
    theirs = json.loads(report)
    seconds: float = theirs.pop("seconds")
    agree(theirs, {key: ours[key] for key in theirs}, command)
    return seconds


def matching_facts(path: Path) -> dict[str, int]:
    """Our matching size and winning starts, in the form that the peers print."""
    ours = answer("geography", "solve", path)
    with path.open() as file:
        columns = int(file.readline().split()[-1])
    numbers = (int(s) if isinstance(s, str) else (s[0] - 1) * columns + s[1] for s in ours["winning_starts"])
    digest = sum(number * number % 1000000007 for number in numbers)
    return {
        "vertices": ours["vertex_count"],
        "size": ours["matching_size"],
        "starts": ours["winning_start_count"],
        "digest": digest,
    }


def agree(theirs: object, ours: object, what: object) -> None:
    if theirs != ours:
        raise SystemExit(f"the answers differ on {what}: {theirs} against our {ours}")


def figure(value: float | None, cap: float = 0) -> str:
    """Three significant digits, or that the cap was passed."""
    if value is None:
        return f"> {cap:g}"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def header(*columns: str) -> None:
    print()
    row(columns)
    row(["---"] + ["--:"] * (len(columns) - 1))


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
