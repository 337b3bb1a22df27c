"""What the values and containers that users pass are, without importing the libraries that they come from."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray


def objects(items: Iterable[Any]) -> NDArray[np.object_]:
    return np.fromiter(items, dtype=object)


def is_missing(value: Any) -> bool:
    """None, NaN of any width, NaT, pandas' NA, or a masked value."""
    if value is None or value is np.ma.masked or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, float | np.floating) and bool(np.isnan(value))


def is_frame(source: Any) -> bool:
    return hasattr(source, "to_csv") and source.ndim == 2


def is_networkx(source: Any) -> bool:
    return hasattr(source, "nodes") and hasattr(source, "edges")


def is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def has_weights(graph: Any) -> bool:
    """Whether a NetworkX graph's first edge has a weight, which spares a pass over all of them."""
    return any("weight" in attributes for *_, attributes in islice(graph.edges(data=True), 1))


def whole_graph(source: Any) -> Any:
    """The NetworkX graph of which `source` is the view of all edges, and otherwise `source` itself."""
    is_view = isinstance(source, Mapping) and type(source).__name__.endswith("EdgeView")
    if not is_view:
        return source
    graph = source._graph
    return graph.edge_subgraph(graph.edges)
