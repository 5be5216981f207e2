import gc
import operator
import sys
import threading
import time
from functools import partial
from itertools import chain, repeat

import psutil
import pytest

from kg.support.parallel import cluster_at, map_shards, meanwhile


@pytest.mark.parametrize("count", [0, 2, 30])
def test_local_results_come_in_order(count):
    assert list(map_shards(operator.mul, 3, range(count))) == list(range(0, 3 * count, 3))


class Factor(int):
    times_sent = 0

    def __reduce__(self):
        Factor.times_sent += 1
        return int, (int(self),)


def test_a_cluster_gets_what_is_shared_once_and_outlives_a_worker(cluster):
    three = Factor(3)
    with cluster_at(cluster.scheduler_address) as connected:
        assert list(map_shards(operator.mul, three, [1, 2], connected)) == [3, 6]
        times_sent = Factor.times_sent
        results = map_shards(operator.mul, three, range(40), connected)
        early = [next(results) for _ in range(5)]
        psutil.Process(cluster.workers[0].pid).kill()
        assert early + list(results) == list(range(0, 120, 3))
        assert Factor.times_sent == times_sent > 0
        assert list(map_shards(operator.mul, 4, [1], connected)) == [4]


def test_a_batch_is_freed_as_soon_as_it_is_written(workspace):
    rows = [{"id": "absent"}]
    references = sys.getrefcount(rows)
    gc.disable()
    try:
        workspace.graph.write("tagging/clear_papers", rows=rows)
        assert sys.getrefcount(rows) == references
    finally:
        gc.enable()


def test_tasks_beside_a_block_end_with_it_and_their_errors_are_raised():
    begun, done = threading.Event(), []
    with meanwhile(chain([begun.set], repeat(partial(done.append, 1)))):
        assert begun.wait(30)
    assert len(done) == (time.sleep(0.01) or len(done))
    begun.clear()
    with pytest.raises(ZeroDivisionError), meanwhile([lambda: (begun.set(), 1 / 0)]):
        assert begun.wait(30)
