"""Takes what vendors and publishers add out of a paper's text, whatever its format."""

import html
import re
from functools import lru_cache

from msgspec.structs import replace

from kg.importers.records import Author, Institution, Paper, Venue
from kg.importers.values import clean, present, unique
from kg.text.countries import country_code
from kg.text.tex import without_tex

_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=[^<>]*)?\s?/?>"""
_INLINE_TAG = re.compile(
    r"</?(?:mml:\w+|(?:jats:|ce:)?(?:i|b|u|em|strong|su[bp](?:script)?|inf|sc|scp|span|italic|bold|"
    r"tt|font|small|underline|emphasis|inline-formula|formula|tex|tex-math|ext-link|xref|uri|"
    rf"named-content|styled-content|inline-graphic|img)|a(?= href|(?<=/a))){_ATTRIBUTES}",
    re.I,
)
_BLOCK_TAG = re.compile(
    r"</?(?:(?:jats|ce|ns\d):[\w-]+|p|br|div|sec|title|h\d|li|ul|ol|para|list|list-item|"
    rf"abstract(?:text)?){_ATTRIBUTES}",
    re.I,
)
_OTHER_PAIR = re.compile(rf"<([A-Za-z][\w:-]*){_ATTRIBUTES}([^<]*)</\1>")
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{2,8};)")

_HEADING = re.compile(
    r"^(?:(?:Abstract|ABSTRACT|Summary|SUMMARY|Unlabelled|UNLABELLED)(?: ?[:.]| [-–—]|—) ?"
    r"|(?:Abstract|ABSTRACT)(?: (?=[A-Z])|(?=[A-Z][a-z ])|$))"
)
_NO_TEXT = re.compile(
    r"\W*(?:(?:no|without|there is no|this \w+ (?:has no|does not have an?))\s"
    r"(?:abstract|summary|key ?words?|(?:\w+ )?(?:terms|headings|descriptors))(?: (?:is |was )?"
    r"(?:available|provided|found|given|received|listed|included|assigned|supplied))?"
    r"(?: for this \w+)?|(?:(?:an |the )?(?:abstract|key ?words?):? )?(?:is |are )?(?:not |un)"
    r"(?:available|provided|applicable|assigned)(?: for this \w+)?|abstract|"
    r"key ?words?|(?:abstract )?missing|n\.a|暂无摘要|无)\W*",
    re.I,
)
_YEAR = r"(?:19|20)\d\d"
_SIGN = r"©|Ⓒ|\([Cc]\)|\[copyright\]"
_OWNER = r"[A-Z]\S*(?: (?:[A-Z&\d]\S*|of|for|and|the|by))*(?:$|(?<=\.) )"
# With a year, these begin a notice even where the last sentence lacks its full stop.
_DATED_NOTICE = (
    rf"(?:(?:Crown )?(?:Copyright|COPYRIGHT):? ?(?:(?:{_SIGN}) ?)?|(?:{_SIGN}) ?)"
    rf"(?:Copyright )?(?:The Author\(?s?\)?,? )?{_YEAR}(?! (?!by |the )[a-z])"
)
_NOTICE = re.compile(
    rf"(?<=[.?!)\]\"”'’。]) ?(?:(?:Crown )?(?:Copyright|COPYRIGHT)"
    rf"(?=:| ?(?:{_SIGN}|$)| (?:by |of .{{1,200}} is the property|{_OWNER}))|©|\[copyright\]|"
    rf"{_DATED_NOTICE}|"
    r"All rights reserved|Published (?:by [A-Z]|\d{4}\.)|\(Psyc(?i:INFO) Database Record|"
    r"This article is (?:protected by copyright|categorized under|a U\.S\. Government)|"
    r"This (?:is an [Oo]pen[- ][Aa]ccess article|work is (?:made available|licensed) under)|"
    r"Graphical [Aa]bstract:?\W*(?:©|$)|"
    r"\(Contains \d+ (?:table|figure|note|footnote)|\[Copyright )"
    rf"|(?<= ){_DATED_NOTICE}|<CopyrightInformation>"
)
# Every notice has one of these, which are far quicker to look for.
_NOTICE_SIGNS = (
    *("opyright", "OPYRIGHT", "©", "Ⓒ", "(c)", "(C", "(Psyc", "All rights", "Published"),
    *("This article", "This is an", "This work is", "Graphical"),
)
_LEADING_NOTICE = re.compile(
    rf"{_DATED_NOTICE}.{{0,160}}?(?:All rights reserved\.?|(?<!\b[A-Z])(?<!St)\.(?= ?[A-Z]\w+ |A ))"
    r"(?: ?All rights reserved\.?)? ?"
)
_NOTICE_LENGTH = 900  # the longest licence statements
_VENDOR_REMARK = re.compile(
    r" ?(?:\[(?:(?:ABSTRACT|SUMMARY) FROM \w+|PUBLICATION ABSTRACT|Display omitted)\]|"
    r"\[(?:Figure|Image|Graphic) (?:not available|presented|omitted)[^\]]{0,30}\]|"
    r"\(ABSTRACT TRUNCATED[^)]{0,20}\)|\(Figure presented\.\)|\((?:[Aa]uthor|[Ee]dited author)"
    r"(?:'s)? abstract\))\.?"
)

_MAY_NEED_CLEANING = re.compile(r"[&<\[]|R(?:etracted|ETRACTED)|WITHDRAWN")
_RETRACTION = re.compile(
    r"^(?:\[Retracted\]|(?:RETRACTED|Retracted|WITHDRAWN)(?: ARTICLE| Article| article| CHAPTER)?:)"
    r" ?| ?[(\[](?:Retracted|RETRACTED)(?: [Aa]rticle| Paper)?(?:\. See .*|[)\]]\.?)$"
)
_TITLE_REMARK = re.compile(
    r"(?: ?\[(?:Review|References|\d+ refs|Chinese|Czech|Danish|Dutch|French|German|Hungarian|"
    r"Italian|Japanese|Korean|Norwegian|Polish|Portuguese|Russian|Spanish|Swedish|Turkish)\]\.?)+$|"
    r"(?:\.{3} ?)?(?:\[corrected\] ?)?\[(?i:(?:published )?erratum appears|comment (?:in|on)) .*"
)
_TRANSLATED = re.compile(r"\[([^\[\]]+)\](\.?)")

# MeSH's qualifiers and Emtree's subheadings, or the words that they end in.
_QUALIFIER = (
    r"\*?(?:(?:\w+ )?(?:therapy|effects?|pharmacokinetics|metabolism|dose)|abnormalities|"
    r"(?:cyt|embry|enzym|epidemi|ethn|eti|immun|microbi|parasit|path|pharmac|physi|physiopath|"
    r"psych|vir)ology|"
    r"administration (?:&|and) dosage|agonists|analogs (?:&|and) derivatives|analysis|blood|"
    r"anatomy (?:&|and) histology|antagonists (?:&|and) inhibitors|biosynthesis|blood supply|"
    r"cerebrospinal fluid|chemical synthesis|chemically induced|chemistry|classification|"
    r"complications?|congenital|contraindications|deficiency|diagnosis|diagnostic (?:imaging|use)|"
    r"economics|education|ethics|genetics|growth (?:&|and) development|history|injuries|"
    r"innervation|instrumentation|isolation (?:&|and) purification|manpower|methods|mortality|"
    r"legislation (?:&|and) jurisprudence|nursing|organization (?:&|and) administration|"
    r"pathogenicity|poisoning|prevention(?: (?:&|and) control)?|radiography|radiotherapy|"
    r"radionuclide imaging|rehabilitation|secondary|secretion|standards|surgery|toxicity|trends|"
    r"statistics (?:&|and) numerical data|supply (?:&|and) distribution|therapeutic use|"
    r"transmission|transplantation|ultrasonography|ultrastructure|urine|utilization|veterinary|"
    r"disease management|drug (?:administration|combination|comparison|interaction))"
)
_QUALIFIERS = rf"{_QUALIFIER}(?:(?:, ?|/){_QUALIFIER})*"
_QUALIFIED = re.compile(
    rf" ?/ ?(?:[a-z]{{2}}(?:, [a-z]{{2}})* \[.*\]|{_QUALIFIERS})$| \[(?i:{_QUALIFIERS})\]$"
)
_KEYWORDS_HEADING = re.compile(r"^(?:key ?words?|index terms)(?: ?[:—–-] ?)", re.I)


def cleaned(paper: Paper) -> Paper:
    changes: dict[str, object] = {}
    title = paper.title
    if _MAY_NEED_CLEANING.search(title):
        title, is_retracted = _title(title)
        changes |= {"title": title, "retracted": paper.retracted or is_retracted}
    if paper.abstract:
        changes["abstract"] = abstract(paper.abstract)
    if paper.keywords:
        changes["keywords"] = unique(map(_keyword, paper.keywords))
    if paper.venue and (venue := _venue(paper.venue)) != paper.venue:
        changes["venue"] = venue
    if any("&" in p.name or "\\" in p.name or p.institutions for p in paper.authors):
        changes["authors"] = tuple(map(_author, paper.authors))
    if paper.institutions:
        changes["institutions"] = unique(map(_institution, paper.institutions))
    places = (*paper.institutions, *(p for person in paper.authors for p in person.institutions))
    if countries := [*paper.countries, *(place.country for place in places if not place.name)]:
        changes["countries"] = unique(map(_country, countries))
    return replace(paper, **changes) if changes else paper


def prose(text: str) -> str:
    """Return the text without entities and HTML or JATS markup. "p < 0.05" is no markup."""
    if "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape("&" + found[1]), text)
    if "</" in text or "/>" in text or "<br" in text or "<p>" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
        text = _OTHER_PAIR.sub(lambda pair: pair[0] if "Copyright" in pair[1] else pair[2], text)
    return clean(text)


def abstract(text: str) -> str:
    """Return the author's words without a heading or notice, and "" for a placeholder."""
    text = _HEADING.sub("", present(prose(text)))
    if any(map(text.__contains__, ("[", "(ABSTRACT", "(Figure", "abstract)"))):
        text = _VENDOR_REMARK.sub("", text)
    if notice := _LEADING_NOTICE.match(text):
        text = text[notice.end() :]
    start = max(0, len(text) - _NOTICE_LENGTH)
    if any(map(text[start:].__contains__, _NOTICE_SIGNS)) and (
        notice := _NOTICE.search(text, start)
    ):
        text = text[: notice.start()]
    return "" if len(text) < 80 and _NO_TEXT.fullmatch(text) else text.strip()


def _title(text: str) -> tuple[str, bool]:
    """Return the bare title, and whether it says that the paper is retracted."""
    text, notices = _RETRACTION.subn("", prose(text))
    text = _TITLE_REMARK.sub("", text) or text
    if text.startswith("[") and not present(text):
        return "", False
    translated = _TRANSLATED.fullmatch(text)
    return "".join(translated.groups()) if translated else text, bool(notices)


@lru_cache(maxsize=50_000)
def _keyword(text: str) -> str:
    """Drop qualifiers, and the star that marks a main heading. The one in "A*" stays."""
    text = _QUALIFIED.sub("", _KEYWORDS_HEADING.sub("", prose(text)))
    text = re.sub(r"^(?:exp )?\*|(?<=\w{3})[*/]$", "", text).strip()
    return "" if _NO_TEXT.fullmatch(text) else present(text)


@lru_cache(maxsize=50_000)
def _venue(venue: Venue) -> Venue | None:
    """Clean the name, and drop one that Google Scholar has cut short."""
    name = present(prose(venue.name))
    is_cut = "…" in name or name.endswith("...")
    return replace(venue, name=name) if name and not is_cut else None


def _author(person: Author) -> Author:
    places = unique(map(_institution, person.institutions))
    name = without_tex(person.name) if "\\" in person.name else person.name
    return replace(person, name=prose(name), institutions=places)


@lru_cache(maxsize=50_000)
def _institution(institution: Institution) -> Institution | None:
    name = prose(institution.name)
    return replace(institution, name=name, country=_country(institution.country)) if name else None


@lru_cache(maxsize=1000)
def _country(name: str) -> str:
    if len(name) in (0, 2):
        return name.upper().replace("UK", "GB")
    return country_code(name, any_language=True) or name
