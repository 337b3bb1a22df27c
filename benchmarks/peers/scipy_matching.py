"""Times SciPy's maximum_bipartite_matching on a saved matrix. Usage: scipy_matching.py FILE.npz"""

import json
import sys
import time

from scipy.sparse import csgraph, load_npz

if __name__ == "__main__":
    matrix = load_npz(sys.argv[1])
    start = time.perf_counter()
    mates = csgraph.maximum_bipartite_matching(matrix)
    print(json.dumps({"seconds": time.perf_counter() - start, "size": int((mates >= 0).sum())}))
