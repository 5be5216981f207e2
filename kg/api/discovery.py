"""Find concepts, or propose terms that a vocabulary lacks."""

from pathlib import Path
from typing import Literal

import pandas as pd

from kg.stages.discovery import stage
from kg.stages.discovery.output import findings, read_existing
from kg.stages.discovery.seeds import read_seeds
from kg.stages.runner import run_stage
from kg.text.model_files import DEFAULT_ENCODER, lasting_name
from kg.workspace import Workspace

COLUMNS = ["concept", "name", "source", "confidence", "evidence"]


def discover(
    workspace: Workspace,
    seeds: str | Path | None = None,
    method: Literal["calibrated", "shen"] = "calibrated",
    votes: int = 40,
    terms: bool | None = None,
    max_terms: int | None = None,
    encoder: str | None = None,
) -> str:
    """Find the concepts, and return a summary. The seeds are kept, so their file may move."""
    table = read_seeds(Path(seeds)) if seeds else None
    model = lasting_name(encoder or DEFAULT_ENCODER)
    options = stage.Options(table, method, votes, terms, max_terms, model)
    return run_stage(workspace, "discover", options)


def discovered(workspace: Workspace) -> pd.DataFrame:
    """Return the discovered concepts, the most confident first, with the evidence for each."""
    with workspace.reading("discover") as graph:
        return pd.DataFrame(graph.read("discovery/concepts"), columns=COLUMNS)


def propose_terms(workspace: Workspace, limit: int | None = None) -> pd.DataFrame:
    """Return the papers' terms that name no imported concept, best first, and write nothing."""
    with workspace.reading() as graph:
        existing, papers = read_existing(graph), stage.sample_papers(graph)[0]
    attested = {}
    for term in stage.mine(papers, workspace.cache):
        existing.register.add_term(term)
        attested[term.name] = term.papers
    rows = [
        (c.id, c.name, c.source, c.confidence, c.evidence, c.synonyms, attested[c.name])
        for c in findings(existing)
        if c.source != "vocabulary" and c.id not in existing.corrections.merged
    ]
    return pd.DataFrame(rows[:limit], columns=[*COLUMNS, "synonyms", "papers"])
