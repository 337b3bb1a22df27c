"""SciPy's sparse matrices and arrays, recognised without importing SciPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

Entries = tuple[tuple[int, int], NDArray[np.uint32], NDArray[np.uint32]]


def is_sparse(value: object) -> bool:
    return hasattr(value, "tocoo") and hasattr(value, "nnz")


def entries(matrix: Any, keep_zeros: bool) -> Entries:
    """The shape, and each entry's row and column. The matrix is left as it is."""
    if not is_sparse(matrix):
        matrix = np.asarray(matrix)
    if len(matrix.shape) != 2:
        raise InputError(f"expected a matrix, and this has the shape {matrix.shape}")
    if is_sparse(matrix):
        stored = matrix.tocoo(copy=not keep_zeros)
        if not keep_zeros:
            stored.sum_duplicates()
            stored.eliminate_zeros()
        rows, columns = stored.row, stored.col
    else:
        rows, columns = np.nonzero(matrix)
    # A shape too large for 32 bits is refused before any index is read.
    shape = (int(matrix.shape[0]), int(matrix.shape[1]))
    return shape, np.ascontiguousarray(rows, np.uint32), np.ascontiguousarray(columns, np.uint32)
