"""The share of winning starts on random boards, by the chance that a cell is blocked, on a Dask cluster."""

import matchplay
import numpy as np
from dask.distributed import Client


def winning_share(seed: int, side: int, blocked: float) -> float:
    mask = np.random.default_rng(seed).random((side, side)) >= blocked
    return len(matchplay.geography.solve(mask, threads=1).winning_starts) / int(mask.sum())


def sweep(client: Client, side: int, boards: int) -> dict[float, float]:
    jobs = {p: client.map(winning_share, range(boards), side=side, blocked=p) for p in (0.1, 0.2, 0.3, 0.4)}
    return {p: float(np.mean(client.gather(futures))) for p, futures in jobs.items()}


if __name__ == "__main__":
    with Client(threads_per_worker=1, dashboard_address=None) as local:
        print(sweep(local, side=300, boards=100))
