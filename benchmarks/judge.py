"""UVa 1609 beside `wc -l`, which only reads the input."""

import subprocess
from functools import partial
from pathlib import Path

from .harness import TOOL, WORK, figure, header, instance, output, row, typical, wall


def whole_process(command: list[str], source: Path, sink: Path) -> float:
    with source.open() as stdin, sink.open("w") as stdout:
        return wall(lambda: subprocess.run(command, stdin=stdin, stdout=stdout, check=True))


def main() -> None:
    path, schedules = instance("king-1024-1", "--cases=100"), WORK / "schedules"
    commands = [["wc", "-l"]] + [[TOOL, "judge", "solve", "uva1609", "--threads", threads] for threads in "12"]
    wc, one, two = (typical(partial(whole_process, command, path, schedules)) for command in commands)
    output([TOOL, "judge", "check", "uva1609", path, schedules, schedules])
    header("Seconds, whole process", "`wc -l`", "1 thread", "2 threads", "2 threads ÷ `wc -l`")
    row(["100 cases of king-1024", *map(figure, (wc, one, two, two / wc))])
