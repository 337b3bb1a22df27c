"""SciPy's sparse matrices and arrays, recognised without importing SciPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._values import is_frame, is_missing

Entries = tuple[tuple[int, int], NDArray[np.uint32], NDArray[np.uint32]]


def is_sparse(value: object) -> bool:
    return hasattr(value, "tocoo") and hasattr(value, "nnz")


def entries(matrix: Any, keep_zeros: bool) -> Entries:
    """The shape, and each entry's row and column. The matrix is left as it is."""
    if not is_sparse(matrix):
        matrix = dense(matrix)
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


def dense(matrix: Any) -> NDArray[Any]:
    """An array of numbers, in which a masked or missing value is no entry."""
    try:
        array = matrix.to_numpy(float, na_value=0) if is_frame(matrix) else np.asarray(np.ma.filled(matrix, 0))
    except (TypeError, ValueError) as error:
        raise InputError(f"expected a matrix of numbers: {error}") from error
    if array.dtype.kind == "O" and not any(isinstance(cell, str) for cell in array.flat):
        array = np.array([not is_missing(cell) and bool(cell) for cell in array.flat]).reshape(array.shape)
    if array.dtype.kind not in "biufc":
        raise InputError(f"expected a matrix of numbers, and this holds text or other objects ({array.dtype})")
    return np.where(np.isnan(array), 0, array) if array.dtype.kind == "f" else np.asarray(array)


def has_weights(matrix: Any) -> bool:
    values = matrix.tocoo().data if is_sparse(matrix) else dense(matrix)
    return bool(((values != 0) & (values != 1)).any())
