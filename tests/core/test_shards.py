import gc
import operator
import sys
import threading
import time
from functools import partial
from itertools import chain, repeat

import psutil
import pytest

from kg.support.parallel import map_shards, meanwhile


@pytest.mark.parametrize("count", [0, 2, 30])
def test_local_results_come_in_order(count):
    assert list(map_shards(operator.mul, 3, range(count))) == list(range(0, 3 * count, 3))


def test_a_cluster_gives_the_same_results_when_a_worker_is_killed(cluster):
    results = map_shards(operator.mul, 3, range(40), cluster.scheduler_address)
    early = [next(results) for _ in range(5)]
    psutil.Process(cluster.workers[0].pid).kill()
    assert early + list(results) == list(range(0, 120, 3))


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
