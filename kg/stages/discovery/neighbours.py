"""The search of vote.cypher as sparse algebra, for link graphs that would keep Neo4j too long."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

NEIGHBOURS = 100


class Links(NamedTuple):
    """The links between pages, in both directions."""

    outward: csr_array
    inward: csr_array


def nearest_pages(links: Links, shard: list[int]) -> list[NDArray[np.int32]]:
    """Rank each page's nearest pages by Milne and Witten's distance, and ties by number."""
    degrees = np.diff(links.inward.indptr)
    shared = links.inward[shard] @ links.outward
    nearest = []
    for page, start, stop in zip(shard, shared.indptr, shared.indptr[1:], strict=False):
        others, counts = shared.indices[start:stop], shared.data[start:stop]
        others, counts = others[others != page], counts[others != page]
        larger = np.maximum(degrees[others], degrees[page])
        smaller = np.minimum(degrees[others], degrees[page])
        distances = np.log(larger / counts) / np.log(len(degrees) / smaller)
        if len(others) > NEIGHBOURS:
            close = distances <= np.partition(distances, NEIGHBOURS)[NEIGHBOURS]
            others, distances = others[close], distances[close]
        nearest.append(others[np.lexsort((others, distances))[:NEIGHBOURS]].astype(np.int32))
    return nearest
