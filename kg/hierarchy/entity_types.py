"""A coarse type for each concept, so that no disease becomes a kind of organ."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Encode = Callable[[Sequence[str]], NDArray[np.float32]]

_EXAMPLES = {
    "disease": "disease disorder syndrome infection injury inflammation tumour deformity pain",
    "body part": "organ tissue bone muscle gland artery nerve joint limb liver",
    "substance": "compound drug acid protein hormone enzyme mineral metal molecule inhibitor",
    "organism": "animal plant species bacterium mammal bird insect fungus rodent tree",
    "place": "Europe Asia Africa America Germany Japan Brazil Canada London island",
    "people": "people workers patients women men children adults professionals students elderly",
    "procedure": "surgery therapy treatment transplantation injection examination imaging",
    # Draws off the abstract nouns, which take no part in the check.
    "": "theory policy law process model system effect property behaviour economy equation study",
}
_TYPES = list(_EXAMPLES)
_DISEASE, _BODY_PART = _TYPES.index("disease"), _TYPES.index("body part")
_MIN_LEAD = 0.1


def entity_types(heads: Sequence[str], vectors: NDArray[np.float32], encode: Encode) -> list[str]:
    """The type that a concept's head noun clearly resembles most, or "" when in doubt."""
    prototypes = np.array([encode(words.split()).mean(axis=0) for words in _EXAMPLES.values()])
    prototypes -= prototypes.mean(axis=0)
    prototypes /= np.linalg.norm(prototypes, axis=1, keepdims=True)
    of_head, of_name = encode(heads) @ prototypes.T, vectors @ prototypes.T
    best = of_head.argmax(axis=1)
    ranked = np.sort(of_head, axis=1)
    is_clear = ranked[:, -1] - ranked[:, -2] >= _MIN_LEAD
    # "Fatty liver" and "neurogenic bladder" end in an organ, and their modifiers make them ills.
    is_ailing = (best == _BODY_PART) & (of_name[:, _DISEASE] - of_head[:, _DISEASE] >= _MIN_LEAD)
    best[is_ailing] = _DISEASE
    return [_TYPES[kind] if clear else "" for kind, clear in zip(best, is_clear, strict=True)]


def clash(first: str, second: str) -> bool:
    return bool(first and second and first != second)
