"""A coarse type for each concept, so that no disease becomes a kind of organ."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Encode = Callable[[Sequence[str]], NDArray[np.float32]]

_EXAMPLES = {
    "disease": "disease disorder syndrome infection injury inflammation neoplasm deformity pain",
    "body part": "organ tissue bone muscle gland artery nerve joint limb liver",
    "substance": "compound drug acid protein hormone enzyme mineral molecule inhibitor antagonist",
    "organism": "animal plant species bacterium mammal bird insect fungus rodent tree",
    "place": "Europe Asia Africa America Germany Japan Brazil Canada London island",
    "people": "people worker patient woman man child adult adolescent student elderly aged",
    "procedure": "surgery therapy treatment transplantation injection examination imaging",
    # Draws off the abstract nouns, which take no part in the check.
    "": "theory policy law process model system effect property behaviour economy equation study",
}
_ENDINGS = {
    "disease": ("itis", "emia", "algia", "noma", "rrhage", "opathy", "phrenia", "diabetes"),
    "procedure": ("ectomy", "plasty", "scopy", "therapy"),
}
_TYPES = list(_EXAMPLES)
_DISEASE, _BODY_PART = map(_TYPES.index, ("disease", "body part"))
_FIGURATIVE = [_TYPES.index("place"), _TYPES.index("organism")]
_COUNTRIES = ("France", "Kenya", "Peru", "Japan", "Canada", "India", "Poland", "Egypt", "Australia")
_MIN_FIT = 0.22
_MIN_LEAD = 0.1
_TIE = 0.03
_MIN_COUNTRY_SIMILARITY = 0.6


def entity_types(heads: Sequence[str], vectors: NDArray[np.float32], encode: Encode) -> list[str]:
    """Return the type that a concept's head noun clearly resembles most, or "" when in doubt."""
    prototypes = np.array([encode(words.split()).mean(axis=0) for words in _EXAMPLES.values()])
    prototypes -= prototypes.mean(axis=0)
    prototypes /= np.linalg.norm(prototypes, axis=1, keepdims=True)
    of_head, of_name = encode(heads) @ prototypes.T, vectors @ prototypes.T
    best = of_head.argmax(axis=1)
    ranked = np.sort(of_head, axis=1)
    is_clear = (ranked[:, -1] >= _MIN_FIT) & (ranked[:, -1] - ranked[:, -2] >= _MIN_LEAD)
    # "Neurogenic bladder" and "impacted tooth" end in an organ, but as a whole they are ills.
    is_ailing = (best == _BODY_PART) & (of_name[:, _DISEASE] >= of_name[:, _BODY_PART] - _TIE)
    # A "bound state" is no place, and a "decision tree" no organism.
    is_clear &= ~np.isin(best, _FIGURATIVE) | (of_name[np.arange(len(best)), best] >= _MIN_FIT)
    best[is_ailing] = _DISEASE
    best[~is_clear] = _TYPES.index("")
    types = [_TYPES[kind] for kind in best]
    for kind, endings in _ENDINGS.items():
        types = [kind if h.endswith(endings) else old for h, old in zip(heads, types, strict=True)]
    for country in countries(vectors, encode):
        types[country] = "place"
    return types


def countries(vectors: NDArray[np.float32], encode: Encode) -> list[int]:
    """Return the concepts that are countries or regions, whatever their head: "United States"."""
    country = encode(_COUNTRIES).mean(axis=0)
    similarity = vectors @ country / np.linalg.norm(country)
    return np.flatnonzero(similarity >= _MIN_COUNTRY_SIMILARITY).tolist()


def clash(first: str, second: str) -> bool:
    return bool(first and second and first != second)
