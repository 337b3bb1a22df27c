"""An exact count of winning draws, split into parts on a Dask cluster."""

import numpy as np
from dask.distributed import Client
from matchplay import knockout
from numpy.typing import NDArray


def count(client: Client, beats: NDArray[np.bool_], parts: int) -> knockout.Answer:
    jobs = [client.submit(knockout.count_part, beats, index, parts, threads=1) for index in range(parts)]
    return knockout.merge_parts(beats, client.gather(jobs))


def random_results(teams: int) -> NDArray[np.bool_]:
    upsets = np.random.default_rng(1).random((teams, teams)) < 0.2
    beats: NDArray[np.bool_] = np.triu(~upsets, 1) | np.triu(upsets, 1).T
    return beats


if __name__ == "__main__":
    with Client(threads_per_worker=1, dashboard_address=None) as local:
        print(count(local, random_results(26), parts=32).by_team("brackets"))
