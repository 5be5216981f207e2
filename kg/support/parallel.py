"""Runs one function over shards of the work, in threads, in processes or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from kg.errors import InputError, KgError

Shared = TypeVar("Shared")
Shard = TypeVar("Shard")
Result = TypeVar("Result")
Submit = Callable[[Callable[[Any], Any]], Any]

# Starting workers takes seconds, so a little work is quicker done here.
FEWEST_SHARDS_FOR_WORKERS = 4
_SECONDS_BETWEEN_CHECKS = 10
CLUSTER_WAIT_SECONDS = 30

_shared_in_worker: Any = None


def in_parallel(work: Callable[[Shard], Result], items: Iterable[Shard]) -> Iterator[Result]:
    """Results in order, from one thread a core, or as many as OMP_NUM_THREADS says."""
    from threadpoolctl import threadpool_limits

    wanted = os.environ.get("OMP_NUM_THREADS", "")
    threads = int(wanted) if wanted.isdigit() else min(8, os.cpu_count() or 1)
    with threadpool_limits(1), ThreadPoolExecutor(max(1, threads)) as pool:
        yield from pool.map(work, items)


def ahead(items: Iterator[Result]) -> Iterator[Result]:
    """The same items, each made in another thread while the one before it is in use."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item


def map_shards(
    function: Callable[[Shared, Shard], Result],
    shared: Shared,
    shards: Iterable[Shard],
    scheduler: str | None = None,
) -> Iterator[Result]:
    """`function(shared, shard)` for each shard, in order, with only a few in memory at a time.

    The function must be pure: a cluster repeats the shards of a worker that dies.
    """
    import loky

    shards = iter(shards)
    first = list(islice(shards, FEWEST_SHARDS_FOR_WORKERS))
    shards = chain(first, shards)
    if not scheduler and (len(first) < FEWEST_SHARDS_FOR_WORKERS or loky.cpu_count() == 1):
        yield from (function(shared, shard) for shard in shards)
        return
    with _cluster(shared, scheduler) if scheduler else _local_cores(shared) as (submit, workers):
        running: deque[Any] = deque()
        for shard in shards:
            running.append(submit(partial(_apply, function, shard)))
            if len(running) > 2 * workers():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def _local_cores(shared: object) -> Iterator[tuple[Submit, Callable[[], int]]]:
    import loky

    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    cores = loky.cpu_count()
    pool = loky.ProcessPoolExecutor(cores, initializer=_keep, initargs=(shared,), env=one_thread)
    try:
        yield partial(pool.submit, _with_kept), lambda: cores
    except loky.BrokenProcessPool as error:
        raise KgError("A worker process died, perhaps for lack of memory.") from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _cluster(shared: object, scheduler: str) -> Iterator[tuple[Submit, Callable[[], int]]]:
    try:
        import distributed
    except ImportError as error:
        raise InputError("--scheduler needs Dask: install kg with its `cluster` extra.") from error
    try:
        client = distributed.Client(scheduler, timeout=CLUSTER_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}.") from error
    with client:
        # A task, not scattered data, so that it outlives the worker that held it.
        held = client.submit(partial(_itself, shared), pure=False)
        try:
            yield (
                lambda task: _ClusterJob(client, partial(client.submit, task, held, pure=False)),
                lambda: max(1, sum(client.nthreads().values())),
            )
        except distributed.KilledWorker as error:
            raise KgError(
                "A shard kept killing its workers, perhaps for lack of memory."
            ) from error


class _ClusterJob:
    """A future that is sent again if news of its end is lost, as may happen when a worker dies."""

    def __init__(self, client: Any, submit: Callable[[], Any]) -> None:
        self._client, self._submit, self._future = client, submit, submit()

    def result(self) -> Any:
        while True:
            try:
                return self._future.result(timeout=_SECONDS_BETWEEN_CHECKS)
            except TimeoutError:
                if self._future.status == "error":
                    raise
                if not any(self._client.processing().values()):
                    self._future = self._submit()


def _apply(function: Callable[[Any, Any], Any], shard: object, shared: object) -> object:
    return function(shared, shard)


def _itself(shared: object) -> object:
    return shared


def _keep(shared: object) -> None:
    global _shared_in_worker
    _shared_in_worker = shared


def _with_kept(task: Callable[[object], object]) -> object:
    return task(_shared_in_worker)
