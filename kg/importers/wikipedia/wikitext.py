"""What kg takes from an article's wikitext: first paragraph, links and types."""

import html
import re
from typing import Any

from kg.importers.records import Page
from kg.importers.values import clean, unique, web_site
from kg.support.optional import library

CATEGORY = 14
# Every wiki understands these, beside the names in its own language.
CANONICAL_NAMESPACES = {
    **dict.fromkeys(("media", "special", "talk", "user", "user talk", "project", "wikipedia"), -1),
    **dict.fromkeys(("wp", "file", "image", "mediawiki", "template", "help", "portal"), -1),
    "category": CATEGORY,
}
_LEAD_LENGTH = 30_000
_UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<nowiki>[^<]*</nowiki>", re.S)
_FOOTNOTE = re.compile(r"<ref\b[^<>]*/>|<ref\b[^<>]*>.{0,5000}?</ref\s*>", re.S | re.I)
_LINK = re.compile(r"\[\[([^\[\]{}|<>\n]+)(?=\||\]\])")
_INFOBOX = re.compile(
    r"\{\{\s*(?:infobox[ _]+([^|{}<\n]+)|(taxobox|speciesbox|chembox|drugbox))", re.I
)
_ELSEWHERE = re.compile(
    r"(?:[a-z]{1,3}(?:-[a-z]+)*|simple|(?i:wikt|commons|meta|wik[it][a-z]+)):\S"
)
_PICTURE = re.compile(r":.*\.(?:jpe?g|png|svg|gif|tiff?|og[gv]|webm|webp|pdf)$", re.I)
_DISAMBIGUATION = re.compile(
    r"__DISAMBIG__|\{\{\s*(?:(?:[\w-]+ ){0,3}disambiguation(?: cleanup)?|disambig|disamb|dab|"
    r"hndis|geodis|numberdis|mathdab|begriffsklärung|homonymie|desambiguación|disambigua|"
    r"desambiguação|dp|täsmennyssivu|förgrening|неоднозначность|пояснение)\s*[|}]",
    re.I,
)
# Templates that stand for words of the sentence, with the arguments that they print.
_INLINE = {
    **dict.fromkeys(
        ("nowrap", "nobr", "math", "mvar", "var", "em", "abbr", "ill", "val"), slice(1)
    ),
    **dict.fromkeys(("nihongo", "chem2", "sub", "sup"), slice(1)),
    **dict.fromkeys(("convert", "cvt"), slice(2)),
    **dict.fromkeys(("lang", "transl", "transliteration"), slice(-1, None)),
}
_NOT_PROSE = {"table", "ref", "gallery", "timeline", "imagemap", "div", "center", "math", "score"}


def page_title(text: str) -> str:
    """Capitalise the first letter of a title, and drop its "#section"."""
    title = clean(html.unescape(text).partition("#")[0].replace("_", " "))
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def site_of(main_page: str) -> str:
    """Return what a wiki's addresses have before the title, or "" for the English Wikipedia."""
    site = web_site(re.sub(r"(?<=[/=])[^/=]*$", "", main_page))
    return "" if "//en.wikipedia.org/" in site else site


def article(title: str, text: str, namespaces: dict[str, int], site: str = "") -> Page:
    text = _UNSEEN.sub("", text)
    links, types = [], [page_title(a or b) for a, b in _INFOBOX.findall(text)]
    for target in map(str.strip, _LINK.findall(text)):
        space = _namespace(target.lstrip(":"), namespaces)
        if space == 0:
            links.append(page_title(target.lstrip(":")))
        elif space == CATEGORY and not target.startswith(":"):
            types.append(page_title(target.partition(":")[2]))
    others = unique(link for link in links if link != title)
    if _DISAMBIGUATION.search(text) or title.endswith("(disambiguation)"):
        return Page(title, links=others, disambiguation=True)
    return Page(title, _first_paragraph(text, namespaces), unique(types), others, site=site)


def _namespace(target: str, namespaces: dict[str, int]) -> int:
    prefix, colon, _ = target.partition(":")
    if not colon:
        return 0
    other = -1 if _ELSEWHERE.match(target) or _PICTURE.search(target) else 0
    return namespaces.get(prefix.replace("_", " ").strip().lower(), other)


def _first_paragraph(text: str, namespaces: dict[str, int]) -> str:
    """Return the first prose of the lead or, where there is no lead, of the first section."""
    for section in re.split(r"(?m)^==.*==\s*$", text, maxsplit=2)[:2]:
        section = _FOOTNOTE.sub("", section[: 4 * _LEAD_LENGTH])[:_LEAD_LENGTH]
        code = library("mwparserfromhell", "Reading Wikipedia").parse(section, skip_style_tags=True)
        plain = re.sub(r"'{2,}|__[A-Z]+__|(?m:^[ \t]*[:;*#|!{].*)", "", _plain(code, namespaces))
        for paragraph in re.split(r"\n\s*\n", plain):
            # Pronunciation templates leave their brackets and semicolons behind.
            paragraph = re.sub(r"\((?:\s*[,;])+\s*", "(", clean(paragraph))
            paragraph = re.sub(r" ?\(\s*\)| (?=[,.;)](?: |$))", "", paragraph)
            if paragraph.count(" ") >= 2 or len(paragraph) > 20:
                return paragraph
    return ""


def _plain(code: Any, namespaces: dict[str, int]) -> str:
    from mwparserfromhell.nodes import Tag, Template, Wikilink

    parts = []
    for node in code.nodes:
        if isinstance(node, Template):
            shown = _INLINE.get(str(node.name).strip().lower(), slice(0))
            arguments = [each.value for each in node.params if not each.showkey][shown]
            parts.append(" ".join(_plain(each, namespaces) for each in arguments))
        elif isinstance(node, Wikilink):
            target = str(node.title).strip()
            hidden = _PICTURE.search(target) or _namespace(target, namespaces) == CATEGORY
            if target.startswith(":") or not (
                hidden or (_namespace(target, namespaces) and not node.text)
            ):
                parts.append(_plain(node.text, namespaces) if node.text else target.lstrip(":"))
        elif isinstance(node, Tag):
            if node.self_closing:
                parts.append(node.wiki_markup or " ")  # list marks stay, to drop their lines
            elif str(node.tag).lower() not in _NOT_PROSE:
                parts.append(_plain(node.contents, namespaces))
        else:
            parts.append(str(node.__strip__(normalize=True) or ""))
    return "".join(parts)
