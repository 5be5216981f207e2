"""Parses the references that vendors give as text."""

import re
from itertools import accumulate

from kg.importers import values
from kg.importers.identifiers import doi_id
from kg.importers.records import CitedWork
from kg.importers.values import clean, unique
from kg.text.people import is_organisation

_DOI = re.compile(r"(?:\b10\.\d{4,9}|(?<=DOI )10\.\d+)/(?:\[[^\s\]]*\]|[^\s,\]])+")
_NAME = r"[^,;()\d]{1,40}?,? (?:[^\W\d_]{1,2}\.[ -]?){1,5}(?:,? ?(?:Jr|Sr|II|III)\.?)?"
_ONLY_A_NAME = re.compile(rf"{_NAME}|[^,;()\d]{{1,30}} [A-Z]{{1,3}}|[Ee]t al\.?")
# Initials without full stops must be set off, or "Vitamin D" would be an author.
_UNDOTTED_NAME = r"[^,;()\d]{1,30}(?:, [A-Z]{1,3}| [A-Z]{1,3}(?=;))"
_NEXT_NAME = re.compile(rf"(?:{_NAME}|{_UNDOTTED_NAME}|[Ee]t al\.?)[,;] ")
# "Family, Given Names, " before a title. "Guns, Germs, and Steel" is a title already.
_FULL_NAME = re.compile(
    r"(?:[^\s,;:()\d]+ ){0,3}(?:\w{1,2}['’-])?[^\W\d_a-z][^\s,;:()\d]*, [^\W\d_a-z][^\s,;:\d]*"
    r"(?: [^\s,;:\d]+){0,4}, (?!and |pp?\. |[\d-]+, |\(\d{4}\)$)"
)
_OTHER_LAYOUT = re.compile(r"[^,]+ (?:(?:[^\W\d_]{1,2}\.-?)+|[A-Z]{1,3})[,;] |.*\(\d{4}\) ")
_YEAR = re.compile(r"\((1\d{3}|20\d\d)\)")
_NUMBERS = re.compile(r"pp?\. ?\S+|\d[\w/-]*(?: ?\(.*\))?|(?:SUPPL|PART)\b.*", re.I)
_PAGE = re.compile(r"\b(?:pp?\.|art\. no\.) ?(\w+)")
# "[林小舟 Lin Xiaozhou]" and "[湿地通讯, Wetland Letters]"
_TWO_SCRIPTS = re.compile(r"\[[^\x00-\x7f][^\[\],]*?,? ([A-Za-z][^\[\],]*)\]")
# A source with its numbers, as Embase, Ovid and arXiv's authors write it.
_SOURCES = [
    re.compile(pattern.replace("YEAR", r"(?P<year>(?:1[89]|20)\d\d)"))
    for pattern in (
        r"(?P<venue>.+?) \(YEAR\)(?: (?P<volume>\d+)\S*(?: [^()]*)?)?(?: \((?P<page>\w+)[^()]*\))?"
        r"(?: Article Number: \S+)?\. Date of Publication:.*",
        r"(?P<venue>.+?)\. (?P<volume>\d+) ?(?:\([^()]*\))? ?(?::|\(pp )"
        r"(?P<page>\w+)[^,]*, YEAR\b.*",
        r"(?P<venue>\D{3,}?),? ?(?P<volume>\d+) \(YEAR\),? (?:no\. ?\d+, )?"
        r"(?P<page>\w?\d+)[\d-]*\.?",
        r"(?P<venue>\D{3,}?),? ?(?P<volume>\d+)[,:] ?(?P<page>\w?\d+)[\d-]*(?:,| \()YEAR\)?\.?",
    )
]
_LONGEST = 2000  # characters of one reference that are worth parsing


def find_doi(*texts: str) -> str:
    """Return the first DOI that is one of the texts, or stands in one."""
    for text in texts:
        if doi := doi_id(text) or ((found := _DOI.search(text)) and doi_id(found[0])):
            return doi
    return ""


def source_parts(text: str) -> dict[str, str]:
    """Return the venue, year, volume and page of a source that is given as a citation."""
    if len(text) < 400 and values.year(text):
        for shape in _SOURCES:
            if found := shape.fullmatch(text):
                return found.groupdict("")
    return {}


def wos_references(text: str) -> tuple[CitedWork, ...]:
    """Parse items like "Doe J, 2000, J ABBREV, V45, P425, DOI 10.1/x". A DOI may hold a ";"."""
    return unique(_wos_reference(item) for item in re.split(r";\s+|;(?=[A-Z\[*]\D)", text))


def _wos_reference(text: str) -> CitedWork | None:
    doi = find_doi(text)
    text = _TWO_SCRIPTS.sub(r"\1", text.partition(", DOI ")[0])
    parts = [clean(part) for part in text.rstrip(". ").split(",")]
    at = next((i for i, part in enumerate(parts) if re.fullmatch(r"\d{4}", part)), None)
    if at is None:
        return CitedWork(doi) if doi else None

    def marked(mark: str) -> str:
        found = (
            re.fullmatch(rf"(?:{mark})([A-Za-z]{{0,2}}\d\S*)", part) for part in parts[at + 2 :]
        )
        return next((match[1] for match in found if match), "")

    return CitedWork(
        doi,
        _family_first(values.present(" ".join(parts[:at]).lstrip("*"))),
        int(parts[at]),
        source="".join(parts[at + 1 : at + 2]),
        volume=marked("V"),
        page=marked("[Pp]|ARTN "),
    )


def _family_first(name: str) -> str:
    """Put a comma after the surname, which matters once a given name is spelled out."""
    found = re.fullmatch(r"((?:(?i:v[ao]n|de[nrl]?|d[aiu]|l[ae]) )*\S+) (.*[a-z].*)", name)
    if not found or re.search(r" [A-Z]{1,4}$", name) or is_organisation(name):
        return name
    return f"{found[1]}, {found[2]}"


def scopus_references(text: str) -> tuple[CitedWork, ...]:
    """Parse a list whose "; " also stands in titles and, since 2026, between authors."""
    references: list[str] = []
    open_names = False
    for piece in filter(None, map(clean, re.split(r";(?:\s+|$)", text))):
        unfinished = references and not _YEAR.search(references[-1][:_LONGEST])
        starts_anew = _NEXT_NAME.match(piece + "; ") or _FULL_NAME.match(piece)
        if open_names or (unfinished and not starts_anew):
            references[-1] += f"; {piece}"
        else:
            references.append(piece)
        open_names = bool(_ONLY_A_NAME.fullmatch(piece))
    # In late 2025 only the first author was given, in full. Elsewhere that would be a title.
    others = sum(bool(_OTHER_LAYOUT.match(text)) for text in references)
    in_full = others < sum(bool(_FULL_NAME.match(text)) for text in references) - others
    return unique(_scopus_reference(reference[:_LONGEST], in_full) for reference in references)


def _scopus_reference(text: str, has_full_names: bool) -> CitedWork | None:
    doi, first_author = find_doi(text), ""
    while name := _NEXT_NAME.match(text):
        first_author, text = first_author or name[0][:-2], text[name.end() :]
    if has_full_names and not first_author and (name := _FULL_NAME.match(text)):
        first_author, text = name[0][:-2], text[name.end() :]
    years = list(_YEAR.finditer(text))
    if not years:
        return CitedWork(doi) if doi else None
    if years[-1].end() == len(text):  # since 2023: Title, Source, 1, 2, pp. 3-4, (1999)
        year = years[-1]
        parts = [part for part in text[: year.start()].split(", ") if part.strip()]
        numbers: list[str] = []
        while len(parts) > 1 and _NUMBERS.fullmatch(parts[-1]):
            numbers.insert(0, parts.pop())
        # Titles and sources both hold commas, so the title may end at any of them.
        titles = tuple(accumulate(parts[:8], lambda title, part: f"{title}, {part}"))
        titles = titles[:-1] if numbers and len(titles) > 1 else titles
        source = parts[-1] if len(parts) > 1 or (parts and numbers) else ""
    else:  # before: Title (1999) Source, 1 (2), pp. 3-4
        year = years[0]
        source, *numbers = text[year.end() :].strip().split(", ")
        titles = unique([text[: year.start()].strip(" ,") or source])
    volume = next((found[0] for part in numbers if (found := re.match(r"\d+", part))), "")
    page = _PAGE.search(", ".join(numbers))
    return CitedWork(
        doi, first_author, int(year[1]), titles, source, volume, page[1] if page else ""
    )


def dimensions_references(text: str) -> tuple[tuple[str, ...], tuple[CitedWork, ...]]:
    """Parse items like "[authors]|[ids]|source|year|volume|issue|pages|doi|pub.1|…"."""
    cited = []
    for item in re.split(r";\s*(?=\[)", text):
        authors, _, source, year, volume, _, pages, doi = [*item.split("|"), *[""] * 7][:8]
        first_author = clean(authors.strip("[] ").split(";")[0])
        if doi or year:
            page = values.first_page(pages)
            cited.append(
                CitedWork(doi_id(doi), first_author, values.year(year), (), source, volume, page)
            )
    return unique(re.findall(r"\bpub\.\d+", text)), tuple(cited)


def free_reference(text: str) -> CitedWork | None:
    """Parse a reference in any style. Each sentence or quotation in it may be the title."""
    text = clean(text)[:_LONGEST]
    doi, year = find_doi(text), values.year(*_YEAR.findall(text), _DOI.sub("", text))
    if doi or not year:
        return CitedWork(doi) if doi else None
    first_author = re.match(r"\W*\d*\W*([^,(\d]*)", text)
    pieces = (piece.strip(" ,.") for piece in re.split(r'[.?] |["“”]|\(\d{4}\w?\)', text))
    titles = unique(piece for piece in pieces if piece.count(" ") >= 2)
    return CitedWork("", first_author[1].strip() if first_author else "", year, titles[:6])
