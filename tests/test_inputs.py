"""What the Python package makes of other people's objects and files: the right thing, or an error that says why not."""

import datetime
import itertools
import pickle
import warnings

import matchplay
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matchplay import InputError, InputNote, geography, knockout, matching
from scipy import sparse

pytestmark = pytest.mark.filterwarnings("error::matchplay.InputNote")

PATH = pd.DataFrame([[0, 1, 0], [1, 0, 1], [0, 1, 0]], index=list("abc"), columns=list("abc"))
MATCHES = pd.DataFrame(
    {
        "date": [datetime.date(2023, 5, 1), datetime.date(2024, 5, 1), datetime.date(2024, 6, 1)],
        "home": ["Ash", "Zed", "Elm"],
        "away": ["Zed", "Ash", "Zed"],
        "home score": [5, 1, 0],
        "away score": [0, 0, 2],
    }
)


def champions(answer):
    return sorted(team for team, verdict in answer.by_team("verdict").items() if verdict == "yes")


@pytest.mark.parametrize(
    ("source", "missable"),
    [
        ({"a": ["b"], "b": ["a", "c"], "c": {"b"}, "d": []}, ["a", "c", "d"]),
        ({"ab": {"cd": {}}, "cd": {"ab": {}}, "ef": {}}, ["ef"]),
        ({(0, 0): [(0, 1)], (0, 1): [(0, 0)], (1, 1): []}, [(1, 1)]),
        (nx.path_graph(3).adj, [0, 2]),
        (nx.path_graph(3).edges, [0, 2]),
        (nx.MultiGraph([(1, 2), (2, 3)]).edges, [1, 3]),
        (pd.Series({"a": ["b"], "b": ["a", "c"], "c": ["b"]}), ["a", "c"]),
        ({"source": ["a"], "a": ["source", "target"], "target": ["a"]}, ["source", "target"]),
        ([[".", "#"], [".", "."]], [[0, 0], [1, 1]]),
        ([(True, "a"), ("a", False)], [True, False]),
        (nx.Graph([(True, False)]), []),
        (PATH, ["a", "c"]),
        (PATH[list("cab")].astype(bool), ["a", "c"]),
        (pd.DataFrame({"km": [3, 4], "Target": ["b", "c"], "Source": ["a", "b"]}), ["a", "c"]),
        (np.ma.array(np.ones((1, 3), bool), mask=[[0, 1, 0]]), [[0, 0], [0, 2]]),
    ],
)
def test_forms_of_a_graph(source, missable):
    assert matching.decompose(source).missable.tolist() == missable


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ([(True, False), (False, True)], "edges or a board"),
        ({"a": "b"}, "collection of neighbours"),
        ({"source": [1], "target": [2], "weight": [3]}, "columns of ends"),
        ({"a": [("b", 5)]}, "its weight"),
        ({"a": {"b": 1, "c": 0}}, "weight of 0"),
        (nx.to_pandas_adjacency(nx.path_graph(3), dtype=bool), "a board or a graph"),
        (pd.DataFrame([[1, 0], [1, 0]], index=["Ann", "Bob"], columns=["cook", "clean"]), "dmperm"),
        ([{"source": 1, "target": 2}], "holds dict"),
        ([("a", "b"), "cd"], "holds str and tuple"),
        ([("a", None)], "missing"),
        (np.array([[1, np.nan]]), "missing"),
        (np.ma.array([[1, 2]], mask=[[0, 1]]), "masked"),
        (np.eye(3), "csr_array"),
        (pd.DataFrame(np.ones((2, 3))), "source and target"),
        (7, "found int"),
    ],
)
def test_what_is_no_graph(source, words):
    with pytest.raises(InputError, match=words):
        geography.solve(source)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (nx.DiGraph([(1, 2)]), "direction"),
        (nx.DiGraph([(1, 2)]).edges, "direction"),
        ({1: [2]}, "direction"),
        (sparse.csr_array([[0, 1], [0, 0]]), "direction"),
        (nx.Graph([(1, 2, {"weight": 3})]), "weights"),
        ({(1, 2): 3}, "weights"),
        (sparse.csr_array([[0, 3], [3, 0]]), "weights"),
    ],
)
def test_what_a_matching_drops_gets_a_note(source, words):
    with pytest.warns(InputNote, match=words) as notes:
        assert matching.decompose(source).size == 1
    assert [note.filename for note in notes] == [__file__]


def test_dmperm_tells_edges_from_a_matrix():
    arcs = [(10, 20), (20, 30), (10, 30)]
    for source, options in [
        (arcs, {}),
        (np.array(arcs), {"format": "edges"}),
        ([(*arc, 2.5) for arc in arcs], {"format": "edges"}),
        (nx.DiGraph(arcs), {}),
        ({10: [20, 30], 20: [30]}, {}),
        (pd.DataFrame(arcs, columns=["from", "to"]), {}),
        (pd.DataFrame(arcs, columns=["x", "y"]), {"columns": ["x", "y"]}),
    ]:
        form = matching.dmperm(source, **options)
        assert (len(form.row_order), form.names[form.possible_drivers].tolist()) == (3, [10])
    for source in (np.array(arcs), [list(arc) for arc in arcs], [(0, 1), (1, 1)], [(*arc, 2.5) for arc in arcs]):
        with pytest.raises(InputError, match='format="edges" or format="dense"'):
            matching.dmperm(source)
    assert len(matching.dmperm(np.array(arcs), format="dense").column_order) == 2
    assert matching.dmperm(np.diag([1, np.nan, 1])).structural_rank == 2
    assert matching.dmperm(nx.path_graph(4).edges).structural_rank == 4
    assert matching.dmperm([[2, 1], [0, 3]]).structural_rank == 2
    assert matching.dmperm(np.ma.array(np.eye(3), mask=np.diag([0, 1, 0]))).structural_rank == 2


def test_two_sides_keep_their_own_names(tmp_path):
    (tmp_path / "f").write_text("from,to\nmass,x\nheat,x\nheat,y\nflow,y\n")
    table = pd.DataFrame([[1, np.nan], [1, 1], [0, 1]], index=["mass", "heat", "flow"], columns=["x", "y"])
    uses = {"mass": ["x"], "heat": ["x", "y"], "flow": ["y"]}
    for form in (
        matching.dmperm(tmp_path / "f", bipartite=True),
        matching.dmperm(table),
        matching.dmperm(uses, bipartite=True),
    ):
        assert (form.row_names.tolist(), form.names.tolist()) == (["mass", "heat", "flow"], ["x", "y"])
        assert (form.structural_rank, form.driver_count) == (2, None)


def test_drivers_of_a_perfect_matching_lie_in_source_components():
    rng = np.random.default_rng(1)
    for nodes in itertools.islice(itertools.cycle(range(1, 12)), 300):
        graph = nx.gnm_random_graph(nodes, nodes // 2, int(rng.integers(1 << 30)), directed=True)
        graph.add_edges_from(enumerate(rng.permutation(nodes).tolist()))
        wanted = [node for node in graph if nx.ancestors(graph, node) <= nx.descendants(graph, node)]
        form = matching.dmperm(graph)
        assert (form.driver_count, form.possible_drivers.tolist()) == (1, wanted)


def test_top_nodes_must_be_a_side():
    for top, words in [([0, 1], "within a side"), ([0], "within a side"), ([0, 2, 9], "no node")]:
        with pytest.raises(InputError, match=words):
            matching.maximum_matching(nx.path_graph(4), top)
    assert matching.maximum_matching(nx.Graph([(True, False)]), [True]) == {True: False, False: True}


def test_more_forms_of_results():
    wins = [("Zed", "Ash"), ("Zed", "Elm"), ("Ash", "Elm")]
    for results in [
        nx.DiGraph(wins),
        nx.MultiDiGraph([*wins, ("Ash", "Zed"), ("Zed", "Ash")]),
        [{"loser": loser, "winner": winner} for winner, loser in wins],
        pd.DataFrame({"rating": [1500, 1900], "country": ["NOR", "USA"]}, index=["Ash", "Zed"]),
    ]:
        answer = knockout.winners(results, certificate=True)
        assert champions(answer) == ["Zed"]
        matchplay.verify(results, answer)
    assert champions(knockout.winners(pd.DataFrame({"team": [7, 9], "elo": [1500, 1900]}).set_index("team"))) == ["9"]
    assert champions(knockout.winners(np.ma.array([[0, 1], [0.9, 0]], mask=[[0, 1], [0, 0]]))) == ["1"]
    games = pd.DataFrame([("Zed", "Ash"), ("Zed", "Elm")], index=["first", "second"], columns=["won", "lost"])
    assert champions(knockout.winners(games, columns=[1, 2])) == ["Zed"]
    with pytest.warns(InputNote, match="no rating"):
        assert len(knockout.winners({"Ash": 1500, "Elm": np.nan, "Zed": 1900}).teams) == 2
    with pytest.warns(InputNote, match="run only from 1.5 to 1.9, so on a scale of 400 every match is nearly even"):
        knockout.odds({"Ash": 1.5, "Zed": 1.9})


@pytest.mark.parametrize("missing", [np.nan, np.float32("nan"), pd.NA, pd.NaT])
def test_a_missing_value_is_no_team(missing):
    with pytest.raises(InputError, match="no name"):
        knockout.winners([("Ash", "Elm"), ("Zed", missing)])
    with pytest.raises(InputError, match="no name"):
        knockout.winners({"Ash": 1500, missing: 1900})
    with pytest.raises(InputError, match="no team"):
        knockout.odds({"Ash": 1500, "Zed": 1900}, draw=["Ash", missing])


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (nx.Graph([(1, 2)]), "must be directed, from each winner to the loser"),
        (["AB", "BC"], "^expected a path, "),
        ([{"A", "B"}], "^expected a path, "),
        ({"A": ["B"]}, "a mapping must give each team's rating"),
        ({"A": 1}.items(), "names with numbers may be matches or ratings"),
        ([[0.5, 0.3], [0.7, 0.5]], "a fraction is no team; pass chances as a NumPy array"),
        (7, "^expected a path, "),
    ],
)
def test_what_is_no_results(source, advice):
    with pytest.raises(InputError, match=advice):
        knockout.winners(source)


@pytest.mark.parametrize("ending", ["xlsx", "ods"])
def test_workbooks_and_filters(tmp_path, ending):
    path = tmp_path / f"club.{ending}"
    with pd.ExcelWriter(path) as writer:
        MATCHES.to_excel(writer, sheet_name="Results", index=False, startrow=2, startcol=1)
        PATH.to_excel(writer, sheet_name="Roads")
    with pytest.raises(InputError, match='"Results", "Roads"; choose one with `sheet`'):
        knockout.winners(path)
    assert matching.decompose(matchplay.read(path, sheet="roads")).missable.tolist() == ["a", "c"]
    for source, options in [(path, {"sheet": "Results"}), (MATCHES, {})]:
        assert champions(knockout.winners(source, **options)) == ["Ash"]
        assert champions(knockout.winners(source, where={"home": ["Zed", "Elm"]}, **options)) == ["Zed"]
        answer = knockout.winners(source, since=datetime.date(2024, 1, 1), certificate=True, **options)
        assert champions(answer) == ["Zed"] and "keep 2 of 3 rows" in pickle.loads(pickle.dumps(answer)).reading
        matchplay.verify(source, answer, strict=True, since="2024-01-01", **options)
        assert not matchplay.rulings(source, answer, strict=True, **options)[0]


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml, nx.write_pajek, nx.write_adjlist])
def test_files_that_networkx_writes(tmp_path, write):
    warnings.simplefilter("ignore", InputNote)
    for seed in range(20):
        graph = nx.gnm_random_graph(40, 25 + seed, seed, directed=seed % 2)
        graph = nx.relabel_nodes(graph, lambda node: f"Köln&{node}")
        write(graph, tmp_path / "g")
        arena = matchplay.read(tmp_path / "g", format="lists" if write is nx.write_adjlist else None)
        assert set(matching.decompose(arena).missable) == set(matching.decompose(graph).missable)
