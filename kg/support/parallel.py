"""Runs one function over shards of the work, in threads or on a Dask cluster."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from threading import Event, Thread
from typing import Any, TypeVar

from kg.errors import InputError, KgError

Shared = TypeVar("Shared")
Shard = TypeVar("Shard")
Result = TypeVar("Result")

_SECONDS_BETWEEN_CHECKS = 10
CLUSTER_WAIT_SECONDS = 30


def in_parallel(work: Callable[[Shard], Result], items: Iterable[Shard]) -> Iterator[Result]:
    """Yield the results in order, from one thread a core or as many as OMP_NUM_THREADS says."""
    from threadpoolctl import threadpool_limits

    wanted = os.environ.get("OMP_NUM_THREADS", "")
    threads = int(wanted) if wanted.isdigit() else min(8, os.cpu_count() or 1)
    with threadpool_limits(1), ThreadPoolExecutor(max(1, threads)) as pool:
        yield from pool.map(work, items)


def ahead(items: Iterator[Result]) -> Iterator[Result]:
    """Yield the same items, each made in another thread while the one before it is in use."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item


@contextmanager
def meanwhile(tasks: Iterable[Callable[[], object]]) -> Iterator[None]:
    """Do tasks in another thread while the block runs. Those not begun by its end are dropped."""
    ended, errors = Event(), []

    def work() -> None:
        try:
            for task in takewhile(lambda _: not ended.is_set(), tasks):
                task()
        except Exception as error:
            errors.append(error)

    (thread := Thread(target=work, daemon=True)).start()
    try:
        yield
    finally:
        ended.set()
        if not isinstance(sys.exception(), KeyboardInterrupt):  # a task may be a long download
            thread.join()
    if errors:
        raise errors[0]


class Cluster:
    """A connection to a Dask scheduler, which gets what the shards share only once."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._shared = self._held = None

    def map(
        self, function: Callable[[Any, Shard], Result], shared: Any, shards: Iterable[Shard]
    ) -> Iterator[Result]:
        client = self._client
        if shared is not self._shared:
            # A task, not scattered data, so that it outlives the worker that held it.
            self._shared, self._held = shared, client.submit(partial(_itself, shared), pure=False)
        running: deque[_ClusterJob] = deque()
        for shard in shards:
            task = partial(client.submit, partial(_apply, function, shard), self._held, pure=False)
            running.append(_ClusterJob(client, task))
            if len(running) > 2 * max(1, sum(client.nthreads().values())):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def cluster_at(scheduler: str | None) -> Iterator[Cluster | None]:
    """Connect to a Dask scheduler, if an address is given."""
    if not scheduler:
        yield None
        return
    try:
        import distributed
    except ImportError as error:
        raise InputError("--scheduler needs Dask: install kg with its `cluster` extra.") from error
    try:
        client = distributed.Client(scheduler, timeout=CLUSTER_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}.") from error
    try:
        with client:
            yield Cluster(client)
    except distributed.KilledWorker as error:
        raise KgError("A shard kept killing its workers, perhaps for lack of memory.") from error


def map_shards(
    function: Callable[[Shared, Shard], Result],
    shared: Shared,
    shards: Iterable[Shard],
    cluster: Cluster | None = None,
) -> Iterator[Result]:
    """Yield `function(shared, shard)` for each shard in order, from threads or from a cluster.

    The function must be pure: a cluster repeats the shards of a worker that dies.
    """
    if cluster:
        return cluster.map(function, shared, shards)
    return in_parallel(partial(function, shared), shards)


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
