"""Numbers the works that a report mentions, and finds sentences of theirs to quote."""

import re
from collections.abc import Sequence

from kg.analysis.landscape import Landmark
from kg.analysis.models import ListedPaper
from kg.rendering.html import readable_text, softened
from kg.text.people import name_parts

_WORK = r"(?:study|paper|article|work|research|review)\b"
_AIM = re.compile(
    rf"(?:Here,? w|W)e |(?:In t|T)h(?:is|e present) {_WORK}|The (?:aim|purpose|objective) of this"
)
# It leans on the sentence before it, was cut at an abbreviation, or thanks a funder.
_UNFIT = re.compile(
    rf"\b(?:also|then|further|therefore|thus|th[eo]se|such|specifically|both|this (?!{_WORK}))\b"
    r"|\b(?:al|spp?|vs|St)\.$|\([^)]*$|©|\b(?:supported|funded|sponsored) by\b"
)
_INITIALS = re.compile(r"(?: (?:[A-Z]\.?-?){1,3})+$")
_SHORTEST, _LONGEST = 70, 330


class Bibliography:
    """Holds each work's entry, in the order of first mention."""

    def __init__(self) -> None:
        self.entries: dict[str, str] = {}

    def cite(self, work: ListedPaper | Landmark) -> str:
        """Return the work's number in brackets."""
        if isinstance(work, Landmark):
            id = work.id
            authors = work.author
            parts = [softened(work.name) if work.name != work.id else ""]
        else:
            place = [softened(work.venue or ""), work.volume, work.page and f"p. {work.page}"]
            id = work.paper
            authors = work.byline
            parts = [softened(work.title or ""), ", ".join(filter(None, place))]
        parts.insert(0, f"{authors} ({work.year or 'n.d.'})" if authors or work.year else "")
        parts.append(f"https://doi.org/{work.doi}" if work.doi else "" if any(parts) else id)
        entry = ". ".join(readable_text(part).rstrip(".") for part in parts if part)
        self.entries.setdefault(id, entry.replace("?. ", "? "))
        return f"[{[*self.entries].index(id) + 1}]"

    def mention(self, work: ListedPaper | Landmark) -> str:
        """Return the first author, the year and the number, as running text has them."""
        authors = [work.author] if isinstance(work, Landmark) else work.authors
        names = [_family(name) for name in authors if name] or ["Anonymous"]
        who = f"{names[0]} et al." if names[2:] else " and ".join(names)
        return f"{who} ({work.year or 'n.d.'}) {self.cite(work)}"


def _family(name: str) -> str:
    """Return the family name, also from a reference's "ORTNER DJ."."""
    bare = name if "," in name else _INITIALS.sub("", name)
    family = name_parts(name)[0] if bare == name else bare
    return family.title() if family.isupper() and family != name else family


def quotation(paper: ListedPaper, concepts: Sequence[str]) -> str:
    """Return the sentence of the abstract that states its aim and stands alone, if one does."""
    sentences = re.split(r"(?<=[\w)%]{2}[.?!]) (?=[A-Z\d])", readable_text(paper.abstract or ""))
    fit = [s for s in sentences if _AIM.match(s) and not _UNFIT.search(s)]
    fit = [s for s in fit if _SHORTEST <= len(s) <= _LONGEST and s.endswith(".")]
    return max(fit, key=lambda s: any(c.lower() in s.lower() for c in concepts), default="")
