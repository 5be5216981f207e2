"""Where torch computes."""

import logging
from functools import cache

log = logging.getLogger(__name__)


@cache
def best_device() -> str:
    """Return a GPU if there is one that this build of torch can compute on."""
    import torch

    if torch.cuda.is_available():
        try:
            (torch.ones(2, 2, device="cuda") @ torch.ones(2, device="cuda")).cpu()
            return "cuda"
        except (RuntimeError, AssertionError) as error:
            log.warning("Using the CPU: torch cannot use the GPU (%s).", str(error).split("\n")[0])
    return "cpu"
