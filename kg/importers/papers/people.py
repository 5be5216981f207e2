"""Lists of authors, as vendors print them in one field."""

import re

from kg.importers.values import MISPLACED_INITIAL, clean
from kg.text.people import is_organisation

_SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
# Scopus's BibTeX of 2017 glues the letters of affiliations to the initials: "Doe, J.a b ".
_FOOTNOTES = re.compile(r"(?<=[^\W\d_]\.)[a-z](?: +[a-z])*(?= *(?:,|$))")
_ELLIPSIS = re.compile(r"[,;]? ?(?:\.\.\.|…|\bet al\b\.?)\s*(?=[,;]|$)")
_HAN = r"[\u3400-\u9fff\uac00-\ud7a3]{2,4}"
_HAN_NAMES = re.compile(rf"{_HAN}(?:[,，、]{_HAN})+|{_HAN}(?:[,，、] ?{_HAN}){{2,}}")
_JOINED_PREFIXES = re.compile(r"(?:^|[ '’-])(?:Ma?c|D[aeiu]|Del|L[aeo]|V[ao]n|Fitz|[AE]l|St)$")


def is_cut_short(text: str) -> bool:
    return bool(_ELLIPSIS.search(text) or re.search(r"\bothers;", text))


def split_fused(text: str) -> list[str]:
    """Split names that have nothing between them, as Springer's: "Jane DoeRick McRoe"."""
    names, start = [], 0
    for at in range(1, len(text)):
        if text[at].isupper() and (text[at - 1].islower() or text[at - 3 : at] in ("Jr.", "III")):
            name = text[start:at]
            if " " in name and " " in text[at:] and not _JOINED_PREFIXES.search(name):
                names.append(name)
                start = at
    return [*names, text[start:]]


def looks_like_several(name: str) -> bool:
    if is_organisation(name):
        return False
    is_list = name.count(",") > 2 or (name.count(",") == 2 and name.count(" ") > 4)
    return is_list or name.count(" ") > 6 or (name.count(" ") > 1 and len(split_fused(name)) > 1)


def split_names(text: str) -> list[str]:
    """Split a list of people. Empty slots are kept, since ids line up with them by position."""
    text = _ELLIPSIS.sub("", re.sub(r"[^,;]*\w…", "", text)).replace("；", ";").replace("||", ";")
    if re.search(r"[;|]", text):
        slots = re.split(r"[;|]", text.strip().rstrip(";"))
        slots[-1:] = _last_two(slots[-1])
        return [name for slot in slots for name in _han_names(slot) or [_one_name(slot)]]
    if names := _han_names(text):
        return names
    groups = re.split(r",? (?:and|&) ", clean(text))
    if len(groups) > 1 and not all(re.search(r"[ ,]", group) for group in groups):
        groups = [clean(text)]  # "Food and Drug Administration"
    return [name for group in groups for name in split_on_commas(group)]


def split_on_commas(text: str) -> list[str]:
    """Split a list whose commas may stand between people, inside their names, or both."""
    parts = [part for part in map(clean, _FOOTNOTES.sub("", text).split(",")) if part]
    if MISPLACED_INITIAL.fullmatch(text):
        return [text]
    if len(parts) == 3 and _is_initials(parts[0]) and not _is_initials(parts[1]):
        return [_one_name(text)]
    names: list[str] = []
    for part in parts:
        if names and (_SUFFIX.fullmatch(part) or (_is_initials(part) and "," not in names[-1])):
            names[-1] += f", {part}" if _is_initials(part) else f" {part}"
        else:
            names.append(part)
    if len(names) % 2 or any("," in name or _ends_in_initials(name) for name in names[::2]):
        return [_without_full_stop(name) for name in names]
    if all(" " in name and not name[0].islower() for name in names) and not (
        _ends_in_initials(names[1]) if names else False
    ):
        return names
    return [f"{family}, {given}" for family, given in zip(names[::2], names[1::2], strict=True)]


def _last_two(text: str) -> list[str]:
    """Split the end of "Doe, Jane; Roe, Rick & Poe, Ed", but not "Marks & Spencer"."""
    names = re.split(r"(?:^\s*|,? )(?:and|&) ", text)
    if len(names) == 2 and not names[0]:
        return names[1:]
    is_pair = len(names) == 2 and all(
        " " in n.strip() and not is_organisation(n.strip()) for n in names
    )
    return names if is_pair else [text]


def _han_names(text: str) -> list[str]:
    """Split a list of Chinese or Korean names, which have no comma inside them."""
    return re.split("[,，、] ?", text.strip()) if _HAN_NAMES.fullmatch(text.strip()) else []


def _one_name(name: str) -> str:
    """Turn Scopus's "J., Doe, Jane" of 2025 into "Doe, Jane"."""
    first, *rest = [clean(part) for part in name.split(",")]
    if rest and "." in first and _is_initials(first):
        return ", ".join(rest if len(rest) > 1 else [*rest, first])
    return clean(name)


def _is_initials(text: str) -> bool:
    return text.isupper() and bool(re.fullmatch(r"(?:\w\.[ -]?)*\w\.|\w(?:[ -]?\w){0,2}", text))


def _ends_in_initials(name: str) -> bool:
    name = re.sub(rf" {_SUFFIX.pattern}$", "", name)
    return " " in name and _is_initials(_without_full_stop(name).rsplit(" ", 1)[1])


def _without_full_stop(name: str) -> str:
    """Drop the full stop that ends PubMed's list: "Doe J, Roe RA."."""
    return re.sub(r"(?<= [A-Z]{2})\.$|(?<= [A-Z]{3})\.$", "", name)
