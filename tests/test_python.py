"""The Python package, against the libraries that it stands in for."""

import doctest
import os
import pickle
import re
import shutil
import signal
import subprocess
import threading

import matchplay
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from conftest import ROOT
from dask.distributed import Client
from matchplay import geography, knockout, matching
from scipy import sparse
from scipy.sparse import csgraph

ROWS = [".##", "...", "#.#"]
MATCHES = [("A", "B"), ("B", "C, Jr"), ("A", "C, Jr")]


def test_the_examples_in_the_docs(monkeypatch):
    monkeypatch.chdir(ROOT)
    for outcome in (doctest.testfile("docs/python.md", module_relative=False), doctest.testmod(matchplay)):
        assert outcome.attempted and not outcome.failed


def test_every_form_of_a_board_or_graph(tmp_path):
    (tmp_path / "b").write_text("\n".join(ROWS))
    (tmp_path / "g").write_text("p edge 3 2\ne 1 2\ne 2 3\n")
    mask = np.array([[mark == "." for mark in row] for row in ROWS])
    boards = [
        (board, [[1, 2], [2, 1]]) for board in (ROWS, mask, mask.tolist(), np.asfortranarray(mask), tmp_path / "b")
    ]
    for source, starts in [
        *boards,
        (tmp_path / "g", ["1", "3"]),
        ([("a", 1), (1, (2, 3))], ["a", (2, 3)]),
        (np.array([[10, 700], [700, 9000]], dtype=np.int16), [10, 9000]),
        (nx.MultiDiGraph({(0, 0): ["x"], frozenset(): []}), [frozenset()]),
        (sparse.coo_array(([1, 1, 0], ([0, 1, 0], [1, 2, 2])), shape=(3, 3)), [0, 2]),
    ]:
        solution = pickle.loads(pickle.dumps(geography.solve(source)))
        assert solution.winning_starts.tolist() == starts
        matchplay.verify(source, solution.certificate())
        with pytest.raises(matchplay.RejectedError):
            matchplay.verify(source, solution.certificate() | {"matching_size": 9})


def test_decompositions_agree_with_networkx():
    for seed in range(30):
        graph = nx.gnm_random_graph(25, 30, seed)
        found = matching.decompose(graph, start=nx.maximal_matching(graph))
        assert nx.is_matching(graph, set(map(tuple, found.pairs))) and found.size == len(nx.max_weight_matching(graph))
        parts = {frozenset(found.missable[found.component == part]) for part in set(found.component)}
        assert parts == set(map(frozenset, nx.connected_components(graph.subgraph(found.missable))))


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
@pytest.mark.parametrize("kind", [sparse.coo_array, sparse.coo_matrix])
def test_the_scipy_drop_ins(layout, kind):
    rng = np.random.default_rng(1)
    for width in [np.int32, np.int64] * 15:
        shape = tuple(rng.integers(1, 12, 2))
        places = tuple(rng.integers(0, side, 14).astype(width) for side in shape)
        matrix = kind((rng.integers(0, 3, 14), places), shape=shape).asformat(layout)
        stored = set(zip(matrix.tocoo().row, matrix.tocoo().col, strict=True))
        assert matching.structural_rank(matrix) == csgraph.structural_rank(matrix.tocoo().tocsr())
        for side in ("row", "column"):
            ours = matching.maximum_bipartite_matching(matrix, perm_type=side)
            theirs = csgraph.maximum_bipartite_matching(matrix.tocoo().tocsr(), perm_type=side)
            pairs = [(mate, own) if side == "row" else (own, mate) for own, mate in enumerate(ours) if mate >= 0]
            assert (ours.shape, ours.dtype, len(set(ours[ours >= 0]))) == (
                theirs.shape,
                theirs.dtype,
                (theirs >= 0).sum(),
            )
            assert set(pairs) <= stored and len(pairs) == (theirs >= 0).sum()
        form = matching.dmperm(matrix)
        permuted = matrix.toarray()[form.row_order][:, form.column_order]
        assert not any(permuted[end:, first:last].any() for _, end, first, last in form.blocks)


def test_the_networkx_drop_in():
    for seed in range(20):
        graph = nx.bipartite.random_graph(8, 9, 0.15, seed)
        ours = matching.maximum_matching(graph, top_nodes=range(8))
        assert len(ours) == len(nx.bipartite.maximum_matching(graph, range(8))) and nx.is_matching(graph, ours)
        assert all(ours[mate] == node for node, mate in ours.items())
    with pytest.raises(nx.AmbiguousSolution):
        matching.maximum_matching(nx.Graph([(0, 1), (2, 3)]))


def test_every_form_of_results():
    names = ["A", "B", "C, Jr"]
    table = np.triu(np.ones((3, 3)), 1)
    for results in [
        MATCHES,
        [(a, b, 2, 0) for a, b in MATCHES],
        pd.DataFrame(MATCHES, columns=["Winner", "Loser"], index=[7, 3, 5]),
        pd.DataFrame(table, index=names, columns=names),
        dict(zip(names, [1900, 1800.5, 1700], strict=True)),
        pd.Series([3, 2, 1], index=names),
        table.astype(bool),
    ]:
        answer = pickle.loads(pickle.dumps(knockout.winners(results, certificate=True)))
        assert list(answer.by_team("verdict").values()) == ["yes", "no", "no"]
        matchplay.verify(results, answer)


@pytest.mark.filterwarnings("ignore:.*may be a row of totals")
def test_a_team_may_have_any_name():
    names = ["Mean", "Total", "team", "sep=;"]
    matches = [(a, b) for index, a in enumerate(names) for b in names[index + 1 :]]
    ratings = dict(zip(names, [4, 3, 2, 1], strict=True))
    for results in [
        matches,
        [(a, b, 1, 0) for a, b in matches],
        ratings,
        pd.Series(ratings),
        pd.DataFrame({"club": names, "elo": ratings.values()}),
        pd.DataFrame(matches, columns=["winner", "loser"]),
        pd.DataFrame(np.triu(np.ones((4, 4)), 1), index=names, columns=names),
    ]:
        answer = knockout.winners(results, seeds=names[:2], certificate=True)
        assert answer.by_team("verdict") == dict(zip(names, ["yes", "no", "no", "no"], strict=True))
        matchplay.verify(results, answer)


def test_scores_may_be_missing_or_text_and_options_still_read_records():
    for unplayed in (None, np.nan, ""):
        for score in (2, np.int64(2), "2"):
            answer = knockout.winners([("A", "B", score, 1), ("A", "C", unplayed, unplayed)])
            assert answer.by_team("verdict") == {"A": "yes", "B": "no"} and answer.pairs["unplayed"] == 1
    swapped = knockout.fix(MATCHES, "C, Jr", columns=["loser", "winner"], certificate=True)
    assert swapped.verdict == "yes"
    matchplay.verify(MATCHES, swapped)


@pytest.mark.filterwarnings("ignore:.*is skipped")
def test_rows_and_frames_as_they_come_from_a_file():
    scored = [(a, b, 2, 0) for a, b in MATCHES]
    frame = pd.DataFrame(MATCHES, columns=["winner", "loser"])
    for results in [
        [("Winner", "Loser"), *MATCHES],
        [*MATCHES, [], ("", ""), (None, None)],
        [(a, b, "") for a, b in MATCHES],
        [*scored, (None,) * 4, ("Total", None, 6, 0)],
        frame.set_index("winner"),
        pd.concat({"2024": frame}, axis=1),
        pd.DataFrame([*MATCHES, ("Total", 3)], columns=frame.columns),
        pd.Series({"A": 3, "B": 2, "C, Jr": 1, "Total": 6}),
    ]:
        answer = knockout.winners(results, seeds=["A", "B", "\n"])
        assert answer.by_team("verdict") == {"A": "yes", "B": "no", "C, Jr": "no"} and answer.pairs["unplayed"] == 0
    for results in (pd.DataFrame({"elo": [1, 2]}, index=pd.Index(["A", np.nan], name="team")), [("A", np.nan)]):
        with pytest.raises(matchplay.InputError, match="a team has no name"):
            knockout.winners(results)


@pytest.mark.parametrize("lines", [["team\n", "A\n", "B\n"], ["A,B"], ["1. A", "2. B"]])
def test_a_list_of_teams_may_be_the_lines_of_a_file(lines):
    assert knockout.winners(MATCHES, teams=lines).by_team("verdict") == {"A": "yes", "B": "no"}


def test_a_board_from_memory_verifies_strictly_against_its_file(tmp_path):
    (tmp_path / "b").write_text("\n".join(ROWS))
    assert matchplay.rulings(tmp_path / "b", geography.solve(ROWS).certificate(), strict=True)[0]


def test_verify_states_its_question_and_can_be_strict():
    answer = knockout.fix(MATCHES, "B", teams=["B", "C, Jr"], certificate=True)
    (ruling,) = matchplay.rulings(MATCHES, answer)
    assert ruling.accepted and ruling.question == ['field: "B", "C, Jr"']
    matchplay.verify(MATCHES, answer, strict=True, teams=["c, jr", "B"], threads=1)
    for options in ({"strict": True}, {"teams": ["A", "B"]}):
        assert not matchplay.rulings(MATCHES, answer, **options)[0]
        with pytest.raises(matchplay.RejectedError, match=r"another question.*`teams`"):
            matchplay.verify(MATCHES, answer, **options)


def test_an_answer_is_drawn_when_asked_and_as_the_command_draws_it(command, tmp_path):
    league = ROOT / "examples/league.csv"
    for question, arguments, flag, name in [
        (knockout.fix(league, "Otters"), ["fix", "--for", "Otters"], "--picture", "b.svg"),
        (knockout.best(league, "Otters"), ["best", "--for", "Otters"], "--picture", "b.png"),
        (knockout.count(league, undecided="avoid"), ["count", "--undecided", "avoid"], "--report", "r.html"),
    ]:
        assert not question._svg and not question._html
        subprocess.run([command, "knockout", *arguments, league, flag, tmp_path / name], check=True)
        expected = (tmp_path / name).read_bytes()
        (question.save_picture if flag == "--picture" else question.save_report)(tmp_path / name)
        assert (tmp_path / name).read_bytes() == expected


def test_a_pickled_answer_keeps_its_picture_and_report(tmp_path):
    answer = knockout.odds(MATCHES, draw=["A", None, "B", "C, Jr"])
    for index, each in enumerate([answer, pickle.loads(pickle.dumps(answer))]):
        each.save_picture(tmp_path / f"{index}.png")
        each.save_report(tmp_path / f"{index}.html")
    for suffix in ("png", "html"):
        assert (tmp_path / f"0.{suffix}").read_bytes() == (tmp_path / f"1.{suffix}").read_bytes()


def test_no_picture_or_report_replaces_its_input(tmp_path):
    board = shutil.copy(ROOT / "tests/samples/board.png", tmp_path / "board.png")
    matrix = shutil.copy(ROOT / "tests/samples/matrix.mtx", tmp_path / "matrix.svg")
    league = shutil.copy(ROOT / "examples/league.csv", tmp_path / "league.csv")
    for path, save in [
        (board, geography.solve(board).save_picture),
        (board, matching.decompose(matchplay.read(board)).save_picture),
        (matrix, matching.dmperm(matrix, keep_zeros=True).save_picture),
        (league, knockout.winners(league).save_report),
    ]:
        before = path.read_bytes()
        with pytest.raises(matchplay.InputError, match="would destroy"):
            save(path)
        assert path.read_bytes() == before


def test_notebooks_show_the_pictures_that_the_command_draws(command, tmp_path):
    board, matrix, league = (
        ROOT / name for name in ("examples/yard.txt", "tests/samples/matrix.mtx", "examples/league.csv")
    )
    for shown, arguments, name in [
        (geography.solve(board)._repr_png_(), ["geography", "solve", board], "p.png"),
        (geography.explain(board, (0, 0))._repr_png_(), ["geography", "explain", board, "--at", "1,1"], "p.png"),
        (matching.structure(board)._repr_png_(), ["matching", board, "--structure"], "p.png"),
        (matching.dmperm(matrix, keep_zeros=True)._repr_png_(), ["dmperm", matrix, "--keep-zeros"], "p.png"),
        (knockout.fix(league, "Otters")._repr_svg_().encode(), ["knockout", "fix", league, "--for", "Otters"], "p.svg"),
    ]:
        subprocess.run([command, *arguments, "--picture", tmp_path / name], check=True, capture_output=True)
        assert shown == (tmp_path / name).read_bytes()


def test_the_picture_of_a_graph_in_memory_has_its_labels(tmp_path):
    geography.solve([("left", "right")]).save_picture(tmp_path / "g.dot")
    assert re.findall(r'label="(\w+)"', (tmp_path / "g.dot").read_text()) == ["left", "right"]


def test_faults_have_names_and_messages_in_the_packages_terms():
    for fault, words, call in [
        (matchplay.InputError, "line 2: row 2 has 1 cells", lambda: geography.solve(["..", "."])),
        (matchplay.InputError, "Boolean mask", lambda: geography.solve(np.ones((3, 3)))),
        (matchplay.InputError, 'did you mean "C, Jr"', lambda: knockout.fix(MATCHES, "C Jr")),
        (matchplay.IllegalMoveError, "does not exist", lambda: geography.Game(ROWS, [(0, 3)])),
        (matchplay.TimeLimitError, "time limit", lambda: geography.solve(ROWS, time_limit=0)),
        (FileNotFoundError, "missing", lambda: knockout.count("missing")),
        (matchplay.InputError, "`min_matches` needs", lambda: knockout.count({"A": 1, "B": 2}, min_matches=1)),
        (matchplay.InputError, "top=9 asks for more", lambda: knockout.count(MATCHES, top=9)),
        (matchplay.InputError, "this row has 3 cells", lambda: knockout.count([("A", "B"), ("A", "B", 1)])),
        (TypeError, "seedz", lambda: knockout.count(MATCHES, seedz=[])),
    ]:
        with pytest.raises(fault, match=words):
            call()


def test_ctrl_c_stops_a_long_solve():
    # The timer's thread can only run if the solver has let go of the GIL.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        knockout.count(MATCHES, samples=10**15)


def test_the_dask_examples(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    import dask_count
    import dask_sweep

    with Client(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None) as client:
        shares, beats = dask_sweep.sweep(client, side=20, boards=4), dask_count.random_results(17)
        assert shares[0.3] == np.mean([dask_sweep.winning_share(seed, 20, 0.3) for seed in range(4)])
        assert dask_count.count(client, beats, parts=3) == knockout.count(beats)
