"""What a call may use: its threads, its memory and its numbers. And what it need not do twice."""

import dataclasses
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import matchplay
import numpy as np
import pytest
from matchplay import InputError, _native, geography, knockout, matching

MATCHES = [("A", "B"), ("B", "C"), ("C", "A")]
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="it needs signals and limits on the address space")


def test_threads_may_share_a_game():
    game = geography.Game(np.ones((301, 301), bool), [(0, 0)])

    def play_or_ask(turn):
        if turn % 2:
            return len(game.winning_moves()) + len(game.mistakes()), game.winner
        try:
            return game.play(game.best_move())
        except matchplay.IllegalMoveError:
            # Another thread moved in between.
            return None

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play_or_ask, range(200)))
    replayed = geography.Game(np.ones((301, 301), bool), game.moves)
    assert len(game.moves) > 20 and game.to_move == replayed.to_move
    assert game.winning_moves().tolist() == replayed.winning_moves().tolist()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"threads": -1}, "threads must be from 1 to 1024, and is -1"),
        ({"threads": 2**70}, f"threads must be from 1 to 1024, and is {2**70}"),
        ({"threads": 1.5}, "threads must be a whole number, and is 1.5"),
        ({"time_limit": -1}, "time_limit must be 0 or more seconds, and is -1"),
        ({"time_limit": float("nan")}, "time_limit must be 0 or more seconds, and is nan"),
        ({"time_limit": "1"}, "time_limit must be 0 or more seconds, and is '1'"),
    ],
)
def test_each_solver_refuses_a_bad_limit_in_the_same_words(keywords, message):
    for call in [
        lambda: geography.solve(MATCHES, **keywords),
        lambda: geography.explain(MATCHES, "A", **keywords),
        lambda: matching.decompose(MATCHES, **keywords),
        lambda: matching.decompose_many([MATCHES], **keywords),
        lambda: matching.structure(MATCHES, **keywords),
        lambda: matching.dmperm(np.eye(2), **keywords),
        lambda: knockout.winners(MATCHES, **keywords),
        lambda: knockout.draw(["A", "B"], **keywords),
    ]:
        with pytest.raises(InputError) as refusal:
            call()
        assert str(refusal.value) == message


@pytest.mark.parametrize(
    ("keyword", "least"), [("samples", 1), ("seed", 0), ("top", 0), ("min_matches", 0)], ids=lambda value: str(value)
)
def test_a_count_must_be_a_whole_number_in_range(keyword, least):
    for question in (knockout.count, knockout.odds):
        for value in (-1, 2**200):
            with pytest.raises(InputError, match=f"^{keyword} must be from {least} to {2**64 - 1}, and is {value}$"):
                question(MATCHES, **{keyword: value})
        with pytest.raises(InputError, match=f"^{keyword} must be a whole number, and is 2.5$"):
            question(MATCHES, **{keyword: 2.5})
        assert len(question(MATCHES, **{keyword: np.int64(2)}, time_limit=float("inf")).teams) >= 2


# There is room for the work, but not for the stacks of the default number of threads.
ONE_THREAD = """
import os, pickle, resource
import numpy as np
import matchplay
from matchplay import geography, knockout, matching

edges = np.random.default_rng(1).integers(0, 70000, (70000, 2))
edges = edges[edges[:, 0] != edges[:, 1]]
np.savetxt("edges.txt", edges, fmt="v%d")
open("matches.csv", "w").write("winner,loser\\nA,B\\nB,C\\n")
os.environ["RAYON_NUM_THREADS"] = "2000"
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**30, resource.RLIM_INFINITY))

for source in (edges, "edges.txt", ["." * 300] * 300):
    matchplay.verify(source, geography.solve(source, threads=1).certificate(), threads=1)
    pickle.loads(pickle.dumps(matching.decompose(source, threads=1))).certificate()
    matching.structure(source, threads=1)
    matching.decompose_many([source], threads=1)
    geography.Game(source, threads=1).winning_moves()
geography.solve(matchplay.read("edges.txt", threads=1))
matching.dmperm("edges.txt", transpose=True, threads=1)
knockout.fix("matches.csv", "A", threads=1).save_picture("bracket.svg")
knockout.draw(["A", "B"], threads=1)
try:
    geography.solve(edges)
except ValueError as error:
    print(error)
"""


@ON_LINUX
def test_one_thread_is_all_that_reads_builds_solves_and_draws(tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", ONE_THREAD], cwd=tmp_path, text=True)
    assert printed.startswith("cannot start threads")


OUT_OF_MEMORY = """
import resource
from matchplay import matching

resource.setrlimit(resource.RLIMIT_AS, (2**33, resource.RLIM_INFINITY))
try:
    matching.decompose([(0, 1)], vertices=10**9, threads=1)
except MemoryError as error:
    print(error)
"""


@ON_LINUX
def test_a_lack_of_memory_is_an_exception_in_a_program_and_ends_the_command(command):
    printed = subprocess.check_output([sys.executable, "-c", OUT_OF_MEMORY], text=True)
    assert printed == "not enough memory: 31999999936 more bytes are needed\n"
    line = f"ulimit -v {2**23}; echo p edge {10**9} 0 | {command} matching - --threads 1"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "error: not enough memory: 32000000000 more bytes are needed\n")


@ON_LINUX
def test_ctrl_c_ends_the_command_of_the_package_as_it_ends_the_other(tmp_path):
    (tmp_path / "r").write_text("team,elo\n" + "".join(f"T{team},{1500 + team}\n" for team in range(31)))
    line = [sys.executable, "-m", "matchplay", "knockout", "odds", tmp_path / "r", "--threads", "1"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        # The forecast is the last thing before the sum.
        assert process.stderr.readline().startswith("note: ")
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, out) == (3, "")
    assert err in ("stopped: interrupted\n", "stopped: interrupted before the answer was known\n")


def test_the_certificate_of_a_solution_takes_no_second_solve(monkeypatch):
    solution = geography.solve(MATCHES)
    copy = pickle.loads(pickle.dumps(solution))
    assert dataclasses.asdict(solution)["matching_size"] == 1
    from_copy = copy.certificate()
    monkeypatch.delattr(_native, "solve")
    assert solution.certificate() == solution.certificate() == from_copy
    matchplay.verify(MATCHES, from_copy)


@pytest.mark.parametrize(
    ("source", "starts"),
    [
        (MATCHES, [[("A", "B")], [("B", "C")]]),
        (["..."], [[((0, 0), (0, 1))], [((0, 1), (0, 2))]]),
    ],
)
def test_the_certificate_of_a_decomposition_has_its_own_pairs(source, starts):
    proofs = []
    for start in starts:
        certificate = pickle.loads(pickle.dumps(matching.decompose(source, start=start))).certificate()
        matchplay.verify(source, certificate)
        proofs.append(certificate["pairs"])
    assert proofs in ([[["1", "2"]], [["2", "3"]]], [[[[1, 1], [1, 2]]], [[[1, 2], [1, 3]]]])


def test_an_arena_is_built_once_for_all_calls(monkeypatch):
    arena = matchplay.Arena(MATCHES)
    geography.solve(arena)
    monkeypatch.delattr(_native, "Arena")
    assert matching.decompose(arena).size == 1
