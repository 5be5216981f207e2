"""The formats that kg knows and does not read, each with a way out."""

import re

_AS_RIS = "export the records as RIS instead"
_THROUGH_ZOTERO = "import it into Zotero, and export RIS from there"
_BINARY = {
    b"%PDF": "it is a PDF; export its record from a reference manager instead",
    b"7z\xbc\xaf": "it is a 7z archive; unpack it first",
    b"\x28\xb5\x2f\xfd": "it is compressed with zstd; unpack it first",
    b"\x1f\x8b": "it is compressed twice; unpack it first",
    b"SQLite format 3": f"it is a database, such as Zotero's or EndNote's own library; {_AS_RIS}",
    b"{\\rtf": f"it is a formatted bibliography (RTF); {_AS_RIS}",
    b"RDX": "it is R's own format; save the table with write.csv instead",
}
_TEXT = {
    r"<rdf:RDF[^>]*zotero\.org": f"it is Zotero RDF; {_AS_RIS}",
    r".{0,500}<(?:\w+:)?mods(?:Collection)?[ >]": f"it is MODS; {_THROUGH_ZOTERO}",
    r".{0,200}<b:Sources": "it is Word's list of sources; convert it to BibTeX with JabRef",
    r".{0,200}<feed\b[^>]*Atom": "it is an Atom feed, as from arXiv's API; "
    f"use arXiv's snapshot, or {_THROUGH_ZOTERO}",
    r".{0,200}<(?:dblp|result)>": "it is DBLP's XML; ask DBLP for JSON or BibTeX instead",
    r".{0,200}<responseWrapper": "it is Europe PMC's XML; ask for format=json instead",
    r".{0,400}<(?:pmc-articleset|article[ >])": "it is a full text in JATS; "
    "export the records from PubMed instead",
    r".{0,200}<(?:TEI|listBibl)\b": f"it is TEI; {_AS_RIS}",
    r".{0,200}<(?:Supplemental|Qualifier)RecordSet": "it is a MeSH file without descriptors; "
    "import the one named desc….xml",
    r".{0,200}<Ontology\b|Prefix\(|Ontology: ": "it is OWL in a syntax that is not RDF; save it as "
    "Turtle or RDF/XML, as Protégé can",
    r"=LDR  ": "it is MarcEdit's text form; compile it to .mrc with MarcMaker",
    r'\[?\s*\{\s*"leader"': "it is MARC in JSON; convert it to MARCXML with MarcEdit or pymarc",
    r"(?i:label\treplace by)": "it is a VOSviewer thesaurus; load it with `kg correct load`",
    r"id\tlabel\t.*(?:weight<|cluster)": "it is a VOSviewer map; import the export "
    "that it was made from",
    r"Scopus\s*\nEXPORT DATE:.*\n+[^@\n]": "it is Scopus's plain text; export CSV instead",
    r"\{Reference Type\}:": "it is NoteExpress's text; export for EndNote or RefWorks instead",
    r"Record #1 of \d+|<\d+>\s*\n(?:Accession Number|Unique Identifier|(?:VN|UI|DB) +- )": "it is "
    f"Cochrane's or Ovid's plain text; {_AS_RIS}",
    r"1[.:] .*(?:\n.*){0,40}PMID: ?\d+": "it is PubMed's summary or abstract text; save the format "
    "called PubMed instead",
    r"_{40,}\s*\n(?:.*\n){0,60}ProQuest document ID": f"it is ProQuest's plain text; {_AS_RIS}",
}


def why_unread_bytes(start: bytes) -> str | None:
    if start[257:262] == b"ustar":
        return "it is a tar archive; unpack it first"
    return next((cause for magic, cause in _BINARY.items() if start.startswith(magic)), None)


def why_unread_text(head: str) -> str | None:
    """Judge by how the text begins, since an abstract may quote any format."""
    head = re.sub(r"\A(?:<[?!][^<>]*>\s*)+", "", head[:8000])
    if head.startswith("<"):
        head = " ".join(head.split())
    return next((cause for start, cause in _TEXT.items() if re.match(start, head)), None)
