"""Mine a field's terms from its papers' keywords, titles and abstracts."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from kg.stages.discovery.acronyms import acronym_in
from kg.stages.discovery.phrases import Casing, Phrases, Run, clean, count_phrases
from kg.stages.discovery.termhood import is_well_formed, termhood
from kg.stages.discovery.words import Role, role_of
from kg.text.names import key_of
from kg.text.tokens import normalise

MIN_TERMHOOD = 0.55
SMALL_HARVEST = 100
MAX_KEYWORD_LENGTH = 100

_BRACKETED_ACRONYM = re.compile(r"\s*\((\w*[A-Z]\w*[A-Z]\w*)\)")


@dataclass
class Term:
    """A mined phrase or keyword, with its other spellings."""

    name: str
    synonyms: list[str]
    papers: int  # how many mention it or have it as a keyword
    confidence: float
    source: str = "corpus"
    evidence: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"term:{normalise(self.name)}"


def mine_terms(
    titles: Sequence[str],
    abstracts: Sequence[str],
    keywords: Sequence[Sequence[str]],
    limit: int | None = None,
) -> list[Term]:
    """The best-attested terms, best first. The default limit grows with the corpus's root."""
    titles, abstracts = [*map(clean, titles)], [*map(clean, abstracts)]
    casing = Casing([*titles, *abstracts])
    title_words, abstract_words = [*map(casing.words, titles)], [*map(casing.words, abstracts)]
    phrases = count_phrases(title_words, abstract_words, [k for some in keywords for k in some])
    # A few dozen papers give no phrase much evidence, so their best ones pass on less.
    wanted = min(SMALL_HARVEST, len(titles)) - sum(map(len, keywords))
    terms = _text_terms(phrases, casing, wanted)
    terms |= _keyword_terms(keywords, phrases, casing, terms)
    for acronym, key in sorted(phrases.expansions.items()):
        if key in terms and acronym not in (terms[key].name, *terms[key].synonyms):
            terms[key].synonyms.append(acronym)
    ranked = sorted(
        terms.values(), key=lambda term: (-(term.confidence**3) * term.papers, term.name)
    )
    distinct = {term.id: term for term in reversed(ranked)}
    limit = limit or max(250, round(12 * math.sqrt(len(titles))))
    return [term for term in ranked if distinct[term.id] is term][:limit]


def _text_terms(phrases: Phrases, casing: Casing, wanted: int) -> dict[str, Term]:
    papers = ((phrases.in_titles + phrases.in_abstracts) > 0).sum(axis=0)
    titled = (phrases.in_titles > 0).sum(axis=0)
    fewest = max(2, round(math.log10(max(1, phrases.in_titles.shape[0])) ** 2 / 2.5))
    names = {
        column: name
        for column in np.flatnonzero(papers >= fewest).tolist()
        if is_well_formed(name := _best_spelling(phrases.spellings[column]))
        and not _is_proper_name(phrases.spellings[column], casing)
    }
    if not names:
        return {}
    scores = termhood(phrases, [*names], [*names.values()])
    best = np.sort(scores)[::-1][: max(0, wanted)]
    needed = max(best.min(initial=MIN_TERMHOOD), MIN_TERMHOOD / 4)
    keys = [*phrases.columns]
    terms = {
        keys[column]: Term(
            " ".join(name),
            _synonyms(name, phrases.spellings[column]),
            int(papers[column]),
            round(float(score * papers[column] / (papers[column] + 1)), 3),
            evidence=[f"in {papers[column]} papers and {titled[column]} of their titles"],
        )
        for (column, name), score in zip(names.items(), scores, strict=True)
        if score >= needed
    }
    _absorb_clippings(terms, phrases)
    _absorb_initials(terms)
    return terms


def _best_spelling(spellings: Counter[Run]) -> Run:
    """The commonest, but spelled out where the corpus does so often enough."""

    def merit(spelling: Run) -> tuple[float, Run]:
        acronyms = sum(bool(acronym_in(word)) for word in spelling)
        return spellings[spelling] / (100 if len(spelling) == 1 else 4) ** acronyms, spelling

    return max(spellings, key=merit)


def _is_proper_name(spellings: Counter[Run], casing: Casing) -> bool:
    as_name = sum(
        count
        for spelling, count in spellings.items()
        if all(casing.is_name(word) or word in ("of", "de") for word in spelling)
    )
    spelled_out = sum(n for spelling, n in spellings.items() if not acronym_in(spelling[0]))
    return as_name > 0.8 * spelled_out


def _synonyms(name: Run, spellings: Counter[Run]) -> list[str]:
    """One spelling for each form that spotting would otherwise miss."""
    forms = {normalise(" ".join(name)): ""}
    for spelling, count in spellings.most_common():
        label = " ".join(spelling)
        if count == 1 and spellings.total() > 20 and not any(map(acronym_in, spelling)):
            continue  # likely a slip
        forms.setdefault(normalise(acronym_in(label) or label), acronym_in(label) or label)
    return [label for label in forms.values() if label]


def _absorb_clippings(terms: dict[str, Term], phrases: Phrases) -> None:
    """Merge "AdS/CFT" into "AdS/CFT correspondence", when that is what it mostly begins."""
    totals = phrases.in_titles.sum(axis=0) + phrases.in_abstracts.sum(axis=0)
    for key, term in sorted(terms.items()):
        *start, _ = term.name.split()
        column = phrases.columns.get(clipped := phrases.key(start))
        if column is None or clipped == key or key not in terms:
            continue
        label = " ".join(start)
        # An ordinary noun means something of its own: "social network" is not its analysis.
        distinctive = not (start[-1][1:].islower() or start[-1].isalpha())
        share = totals[phrases.columns[key]] / totals[column]
        if distinctive and share >= 0.5 and phrases.whole[column] >= max(2, 0.05 * totals[column]):
            shorter = terms.pop(clipped, None)
            labels = [label, *(shorter.synonyms if shorter else ())]
            term.synonyms = [*dict.fromkeys([*term.synonyms, *labels])]


def _absorb_initials(terms: dict[str, Term]) -> None:
    """Merge an acronym that no paper defines into the one term that has its initials."""
    by_initials = defaultdict(list)
    for term in terms.values():
        by_initials["".join(word[0] for word in re.findall(r"\w+", term.name)).upper()].append(term)
    for key, term in list(terms.items()):
        acronym = acronym_in(term.name)
        if len(acronym) > 2 and len(matches := by_initials[acronym]) == 1:
            matches[0].synonyms.append(acronym)
            matches[0].papers += terms.pop(key).papers


def _keyword_terms(
    keywords: Sequence[Sequence[str]], phrases: Phrases, casing: Casing, mined: dict[str, Term]
) -> dict[str, Term]:
    """Authors vouch for their keywords, so only filler is left out."""
    spellings: defaultdict[str, Counter[Run]] = defaultdict(Counter)
    users: defaultdict[str, set[int]] = defaultdict(set)
    for paper, given in enumerate(keywords):
        for keyword in given:
            words = _keyword_words(keyword, casing)
            if len(keyword) <= MAX_KEYWORD_LENGTH and not _is_filler(words):
                key = phrases.key(words)
                spellings[key][words] += 1
                users[key].add(paper)

    mentions = (phrases.in_titles + phrases.in_abstracts).tocsc()
    terms = {}
    for key, given_as in spellings.items():
        name, papers, everywhere = _best_spelling(given_as), users[key], Counter(given_as)
        if (column := phrases.columns.get(key)) is not None:
            everywhere += phrases.spellings[column]
            name = tuple(mined[key].name.split()) if key in mined else _best_spelling(everywhere)
            if key in mined or len(name) > 1:
                start, stop = mentions.indptr[column : column + 2]
                papers = papers | set(mentions.indices[start:stop].tolist())
        doubt = (1 - mined[key].confidence if key in mined else 1) / (len(users[key]) + 1)
        terms[key] = Term(
            " ".join(name),
            [
                *dict.fromkeys(
                    _synonyms(name, everywhere) + (mined[key].synonyms if key in mined else [])
                )
            ],
            len(papers),
            round(1 - doubt / 2, 3),
            "keyword",
            [f"a keyword of {len(users[key])} of its {len(papers)} papers"],
        )
    return terms


def _keyword_words(keyword: str, casing: Casing) -> Run:
    """Without the capitals that a vendor gave to the first word, or to all."""
    text = clean(_BRACKETED_ACRONYM.sub("", keyword)).strip(" .;,").removeprefix("and ")
    if text.isupper() or text[1:].islower():
        return tuple(casing.restore(word) if word[0].isupper() else word for word in text.split())
    return tuple(text.split())


def _is_filler(keyword: Run) -> bool:
    return not key_of(" ".join(keyword)) or all(
        role_of(word) in (Role.BREAK, Role.FILLER_NOUN, Role.OF) or word.isdigit()
        for word in keyword
    )
