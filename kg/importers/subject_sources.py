"""The vocabularies that MARC's subject fields can name, for reading and for writing."""

import re
from typing import NamedTuple

from kg.importers.records import MESH

_CONGRESS = "http://id.loc.gov/authorities/"
NAMES = _CONGRESS + "names/"
LCSH = _CONGRESS + "subjects/"
GND = "https://d-nb.info/gnd/"
FAST = "http://id.worldcat.org/fast/"
# The scheme of a heading from a vocabulary that is not listed here ends in its source code.
BY_CODE = "http://id.loc.gov/vocabulary/subjectSchemes/"
LOCAL = BY_CODE + "local"


class SubjectSource(NamedTuple):
    """`code` is the Library of Congress's, for $2. A few have a second indicator instead."""

    code: str
    namespace: str
    indicator: str = "7"
    control_number: str = ""  # what begins an id in $0, before the part that ends its URI


SOURCES = (
    SubjectSource("lcsh", LCSH, "0", r"\(DLC\) ?(?=sh)"),
    SubjectSource("naf", NAMES, "0", r"\(DLC\) ?(?=n)"),
    SubjectSource("cyac", _CONGRESS + "childrensSubjects/", "1", r"\(DLC\) ?(?=sj)"),
    SubjectSource("mesh", MESH, "2", r"\(DNLM\)"),
    SubjectSource("nal", "https://lod.nal.usda.gov/nalt/", "3"),
    SubjectSource("cash", BY_CODE + "cash", "5"),
    SubjectSource("rvm", BY_CODE + "rvm", "6"),
    SubjectSource("gnd", GND, control_number=r"\(DE-588\)"),
    SubjectSource("fast", FAST, control_number=r"\(OCoLC\)fst0*"),
    SubjectSource("stw", "http://zbw.eu/stw/"),
    SubjectSource("yso", "http://www.yso.fi/onto/yso/"),
    SubjectSource("agrovoc", "http://aims.fao.org/aos/agrovoc/"),
    SubjectSource("eurovocen", "http://eurovoc.europa.eu/"),
    SubjectSource("aat", "http://vocab.getty.edu/aat/"),
    SubjectSource("unescot", "http://vocabularies.unesco.org/thesaurus/"),
)


def source_of(concept_id: str) -> SubjectSource | None:
    address = concept_id.partition("://")[2]
    return next((s for s in SOURCES if address.startswith(s.namespace.partition("://")[2])), None)


def scheme_named(indicator: str, code: str) -> str:
    """Return the scheme that a field's second indicator and its $2 name."""
    code = code.lower().partition("/")[0].strip(". ")  # "yso/fin" adds a language
    if indicator in "012356" and indicator:
        return next(source.namespace for source in SOURCES if source.indicator == indicator)
    known = (source.namespace for source in SOURCES if source.code == code)
    return next(known, BY_CODE + code if code else LOCAL)


def belongs_to(scheme: str, concept_id: str, concept_scheme: str) -> bool:
    """Tell whether a heading of `scheme` that came as a name may mean this concept."""
    if scheme.rstrip("/") in ("", concept_scheme.rstrip("/")):
        return True
    if source := source_of(concept_id):
        return source.namespace == scheme
    code = scheme.removeprefix(BY_CODE)
    return scheme == LOCAL or code in re.split(r"\W+", concept_id.lower())
