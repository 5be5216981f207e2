"""Keeps the pairs that were not joined but may be one thing, so that a person can be asked."""

from collections.abc import Iterable, Sequence

from kg.ingest.entities.clusters import Clusters

LEAST_DOUBT = 0.2

Pair = tuple[float, int, int]  # the chance that two items are one, and the items


def doubts_of(
    clusters: Clusters, ids: Sequence[str], pairs: Iterable[Pair], sizes: Sequence[int]
) -> list[str]:
    """Return for each group the larger one that it most likely belongs to, as "chance|id"."""
    groups = clusters.groups()
    group_of = {item: number for number, group in enumerate(groups) for item in group}
    found = [""] * len(groups)
    for chance, *items in sorted(pair for pair in pairs if pair[0] >= LEAST_DOUBT):
        small, large = sorted((group_of[i] for i in items), key=lambda n: (sizes[n], ids[n]))
        if small != large and not clusters.are_parted(*items):
            found[small] = f"{min(chance, 0.99):.2f}|{ids[large]}"
    return found
