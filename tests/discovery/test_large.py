"""What discovery does differently on a large Wikipedia."""

import numpy as np
import psutil
from scipy import sparse

from kg.stages.discovery import calibrated
from kg.stages.discovery.neighbours import Links, nearest_pages
from kg.support.parallel import cluster_at, map_shards


def test_a_cluster_finds_the_same_neighbours_when_a_worker_is_killed(cluster):
    outward = sparse.csr_array(np.random.default_rng(0).random((300, 300)) < 0.05, dtype=int)
    links = Links(outward, outward.T.tocsr())
    shards = [list(range(start, start + 10)) for start in range(0, 300, 10)]
    with cluster_at(cluster.scheduler_address) as connected:
        results = map_shards(nearest_pages, links, shards, connected)
        found = next(results)
        psutil.Process(cluster.workers[0].pid).kill()
        found += [nearest for shard in results for nearest in shard]
    assert [*map(list, found)] == [*map(list, nearest_pages(links, list(range(300))))]


def test_the_candidates_are_the_pages_nearest_to_the_seeds(monkeypatch):
    monkeypatch.setattr(calibrated, "MAX_CANDIDATES", 5)
    chain = sparse.eye_array(30, k=1, format="csr")
    chosen = calibrated.nearest_to_seeds(chain, np.arange(30) == 20, list(range(30)))
    assert chosen == [18, 19, 20, 21, 22]
