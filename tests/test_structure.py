"""Explanations, what all maximum matchings share, and blocks, links and nodes by name, against enumeration."""

import pickle
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matchplay import InputError, InputNote, TimeLimitError, geography, matching

YARD = [
    "...#..",
    "#.##..",
    "###..#",
]


def maximum_matchings(edges):
    edges = [frozenset(edge) for edge in edges]
    for size in range(len(set().union(*edges)) // 2, -1, -1):
        found = [set(pairs) for pairs in combinations(edges, size) if len(set().union(*pairs)) == 2 * size]
        if found:
            return found


def unordered(edges):
    return {frozenset(edge) for edge in edges.tolist()}


def lettered_graph(seed):
    return nx.relabel_nodes(nx.gnm_random_graph(8, 4 + seed % 8, seed), dict(enumerate("hgfedcba")))


@pytest.mark.parametrize("seed", range(40))
def test_the_structure_agrees_with_enumeration(seed):
    graph = lettered_graph(seed)
    found = pickle.loads(pickle.dumps(matching.structure(graph)))
    matchings = maximum_matchings(graph.edges)
    always = set.intersection(*matchings)
    ever = set.union(*matchings)
    assert unordered(found.always) == always
    assert unordered(found.sometimes) == ever - always
    assert unordered(found.never) == set(map(frozenset, graph.edges)) - ever
    assert found.unique == (len(matchings) == 1)

    missable = {node for node in graph for pairs in matchings if not any(node in pair for pair in pairs)}
    monomers = nx.Graph(edge for edge in graph.edges if missable & set(edge))
    monomers.add_nodes_from(missable)
    kinds = [list(nx.connected_components(part)) for part in (monomers, graph.subgraph(set(graph) - set(monomers)))]
    sizes = [sorted(map(len, kind), reverse=True) for kind in kinds]
    assert [found.monomer_regions.tolist(), found.perfect_regions.tolist()] == sizes
    for index, size in enumerate(sizes[0] + sizes[1]):
        members = set(found.vertices[found.region == index])
        assert len(members) == size
        assert members in kinds[index >= len(sizes[0])]

    touched = graph.subgraph(node for node in graph if graph.degree(node))
    assert nx.is_edge_cover(touched, found.edge_cover.tolist())
    assert len(found.edge_cover) == len(touched) - len(matchings[0])
    if nx.is_bipartite(graph):
        assert len(found.vertex_cover) == len(matchings[0])
        assert set(found.independent_set) == set(graph) - set(found.vertex_cover)
        assert not graph.subgraph(found.independent_set).edges
    else:
        assert found.vertex_cover is found.independent_set is None


def test_a_board_has_a_region_in_each_cell():
    found = matching.structure(YARD)
    assert found.region.tolist() == [[0, 0, 0, -1, 1, 1], [-1, 0, -1, -1, 1, 1], [-1, -1, -1, 1, 1, -1]]
    assert found.always.tolist() == [[[2, 3], [2, 4]]]
    assert found.never.tolist() == [[[1, 4], [2, 4]]]
    assert found.vertices.tolist() == np.argwhere(found.region >= 0).tolist()


def test_a_vertex_without_edges_is_a_monomer_region():
    found = matching.structure([(1, 2)], vertices=4)
    assert (found.region.tolist(), found.monomer_regions.tolist()) == ([0, 2, 2, 1], [1, 1])
    assert matching.structure([], vertices=0).region.tolist() == []


def test_the_structure_honours_a_time_limit():
    with pytest.raises(TimeLimitError):
        matching.structure(YARD, time_limit=0)


def mover_wins(graph, token, visited):
    moves = set(graph[token]) - visited
    return any(not mover_wins(graph, move, visited | {move}) for move in moves)


def pairing_wins(graph, partner, token, visited):
    """Whether it has an answer to all that the loser, who is to move, can do."""
    for move in set(graph[token]) - visited:
        answer = partner(move)
        if answer not in set(graph[move]) - visited:
            return False
        if not pairing_wins(graph, partner, answer, visited | {move, answer}):
            return False
    return True


@pytest.mark.parametrize("seed", range(20))
def test_the_pairing_wins_against_every_defence(seed):
    graph = lettered_graph(seed)
    for start in graph:
        why = pickle.loads(pickle.dumps(geography.explain(graph, start)))
        assert (why.winner == "mover") == mover_wins(graph, start, {start})
        for partner in (why.partner, geography.Game(graph, [start]).partner):
            token = start if why.winner == "placer" else partner(start)
            assert token == start or graph.has_edge(start, token)
            assert pairing_wins(graph, partner, token, {start, token})
        assert why.path.tolist()[:1] == ([start] if why.winner == "placer" else [])
        assert nx.is_path(graph, why.path.tolist())


def test_a_start_on_a_board_is_a_cell():
    why = geography.explain(YARD, np.array([2, 3]))
    assert (why.start, why.winner, why.partner([2, 3]), why.partner((0, 3))) == ((2, 3), "mover", (2, 4), None)


@pytest.mark.parametrize(("source", "at"), [(YARD, (0, 3)), (YARD, (0, 6)), (YARD, 3), (YARD, "1,1"), ([(1, 2)], 0)])
def test_a_start_must_be_there(source, at):
    with pytest.raises(InputError, match=r"is no (open cell|vertex)"):
        geography.explain(source, at)


def test_pictures_of_graphs_have_their_labels(tmp_path):
    edges = [("Ann", "Bob"), ("Bob", "Cy")]
    for found, legend in ((matching.structure(edges), "always a pair"), (geography.explain(edges, "Cy"), "no partner")):
        found.save_picture(tmp_path / "graph.dot")
        text = (tmp_path / "graph.dot").read_text()
        assert legend in text
        assert '"Cy"' in text
        assert found._repr_png_() is None


def test_blocks_name_their_equations_and_variables():
    uses = {"e1": ["x", "y"], "e2": ["x", "y", "z"], "e3": ["z"], "e4": ["z"], "e5": ["x", "u", "v"]}
    form = matching.dmperm(uses, bipartite=True)
    named = [[sorted(side) for side in form.members(block)] for block in form.blocks]
    assert named == [[["e5"], ["u", "v"]], [["e1", "e2"], ["x", "y"]], [["e3", "e4"], ["z"]]]
    assert sorted(form.members(form.over_determined).rows) == ["e3", "e4"]
    assert len(form.pairs) == form.structural_rank == 4
    assert all(variable in uses[equation] for equation, variable in form.pairs)
    assert form.critical_nodes is form.critical_links is None


@pytest.mark.parametrize("seed", range(20))
def test_the_matching_lies_on_the_stated_diagonal(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.random(rng.integers(3, 9, 2)) < 0.3
    form = matching.dmperm(matrix)
    diagonal = matrix[form.row_order][:, form.column_order].diagonal(form.diagonal_offset)
    assert diagonal.tolist() == [True] * form.structural_rank


@pytest.mark.parametrize("seed", range(30))
def test_links_and_nodes_agree_with_enumeration(seed):
    network = nx.relabel_nodes(nx.gnm_random_graph(6, 3 + seed % 6, seed, directed=True), dict(enumerate("fedcba")))
    matchings = maximum_matchings((("out", tail), ("in", head)) for tail, head in network.edges)
    matchings = [{(dict(pair)["out"], dict(pair)["in"]) for pair in pairs} for pairs in matchings]
    drivers = [set(network) - {head for _, head in pairs} for pairs in matchings]

    def classes(sets, everything):
        always, ever = set.intersection(*sets), set.union(*sets)
        return [always, ever - always, set(everything) - ever]

    state_matrix = nx.to_pandas_adjacency(network).T
    for form in (matching.dmperm(network, links=True), matching.dmperm(state_matrix, links=True, transpose=True)):
        links = (form.critical_links, form.ordinary_links, form.redundant_links)
        assert [set(map(tuple, kind)) for kind in links] == classes(matchings, network.edges)
        nodes = (form.critical_nodes, form.intermittent_nodes, form.redundant_nodes)
        assert not all(drivers) or list(map(set, nodes)) == classes(drivers, network)


def test_a_transposed_matrix_swaps_its_names_and_its_picture():
    table = pd.DataFrame([[1, 0, 1], [0, 0, 1]], index=["e1", "e2"], columns=["x", "y", "z"])
    form = matching.dmperm(table, transpose=True)
    assert sorted(form.pairs.tolist()) == [["x", "e1"], ["z", "e2"]]
    assert form._repr_png_() == matching.dmperm(table.T)._repr_png_()


def test_a_state_matrix_in_a_file_needs_adjacency(tmp_path):
    path = tmp_path / "a.mtx"
    path.write_text("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n2 1\n3 2\n")
    with pytest.warns(InputNote, match="adjacency=True"):
        assert matching.dmperm(path, transpose=True).driver_count is None
    assert matching.dmperm(path, transpose=True, adjacency=True).possible_drivers.tolist() == [0]


@pytest.mark.parametrize("stranger", [5, [[0]], (0.5, 0), None])
def test_what_is_no_vertex_has_no_partner(stranger):
    for source, start in [([".."], (0, 0)), ([("a", "b")], "a")]:
        assert geography.explain(source, start).partner(stranger) is None
        with pytest.raises(InputError, match=r"is no (open cell of this board|vertex of this graph)$"):
            geography.explain(source, stranger)


def test_edges_inside_a_barrier_are_never_pairs():
    count = 300
    graph = nx.cycle_graph(count)
    inside = {frozenset(edge) for edge in graph.edges}
    for hub in range(count):
        corners = [(hub, corner) for corner in range(3)]
        nx.add_cycle(graph, corners)
        graph.add_edges_from(zip(corners, [hub, (hub + 1) % count, (hub + 7) % count], strict=True))
    assert unordered(matching.structure(graph).never) == inside
