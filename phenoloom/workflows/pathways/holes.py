"""`holes`: the steps that relatives have and an organism lacks, with genes that may fill them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from phenoloom.analysis.pathways.calls import make_calls
from phenoloom.analysis.pathways.candidates import Candidate, HoleRanker
from phenoloom.analysis.pathways.encoding import Coded
from phenoloom.analysis.pathways.holes import foreign_terms, missing_steps
from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.organisms import Network
from phenoloom.analysis.pathways.predictor import Predictor
from phenoloom.analysis.pathways.settings import (
    MIN_CONFIDENCE,
    MIN_SHARE,
    TOP,
    MiningOptions,
)
from phenoloom.errors import OptionError
from phenoloom.options import MIN_SCORE, require_count, require_score
from phenoloom.progress import count, note
from phenoloom.schema.results import Results, gene
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.common import term_names
from phenoloom.store.extract.pathways import (
    associations,
    gene_names,
    terms_on_maps,
    version_members,
)
from phenoloom.store.runs import save_run
from phenoloom.store.sources import citations
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.pathways.inputs import PathwayData
from phenoloom.workflows.project import Project

COLUMNS = ["pathway", "step", "share", "rank", "gene", "symbol", "confidence"]
COLUMNS += ["string_score", "similarity", "neighbour", "function"]


def holes(
    project: Project,
    organism: str,
    *,
    pathways: Sequence[str] = (),
    top: int = TOP,
    min_share: float = MIN_SHARE,
    clades: str | None = None,
    min_score: int = MIN_SCORE,
    annotation: Sequence[str] = (),
    reviewed: bool = False,
    n_jobs: int = 1,
) -> Outcome:
    """A row for each candidate of each missing step; a step with none has one row, of rank 0.

    The relatives are all other organisms, or with `clades` those of the organism's own.
    """
    require_count("--top", top)
    if not 0 < min_share <= 1:
        raise OptionError(f"--min-share must be above 0 and at most 1, not {min_share}.")
    require_score(min_score)

    with project.snapshot() as graph:
        data = PathwayData(graph, annotation, clades)
        target = data.target(organism)
        strangers = [o for o in data.organisms if clades and data.clade(o) != data.clade(organism)]
        if clades and len(strangers) == len(data.organisms) - 1:
            raise OptionError(f"No other organism has the {clades} of {organism}. Drop --clades.")
        known = data.known(without=[organism, *strangers], reviewed=reviewed)
        chosen, relatives = data.chosen(pathways, known), [other.id for other in known]
        labels = data.labels(organism, enzymes_only=False)
        scores = associations(graph, organism, min_score)
        own, on_maps = version_members(graph, organism), terms_on_maps(graph)
        terms, symbols = term_names(graph), gene_names(graph, organism)
        sources = citations(graph, [organism, *relatives])

    knowledge = Knowledge(known, data.hierarchy, MiningOptions(), n_jobs=n_jobs)
    predictor = Predictor(knowledge)
    members_of = _members(predictor, target, own)
    ranker = HoleRanker(labels, scores, knowledge.space)
    results, rows = Results(organism=organism, training=relatives), []
    for pathway in (pathway for pathway in chosen if pathway in members_of):
        members = members_of[pathway]
        borne = {term for member in members for term in members[member] | labels[member]}
        column = knowledge.pathways.index(pathway)
        foreign = foreign_terms(predictor.experience, column, on_maps.get(pathway, {}))
        for hole in missing_steps(pathway, borne, known, data.hierarchy, min_share, foreign):
            step = {
                "pathway": pathway,
                "term": hole.term,
                "step": terms[hole.term],
                "share": round(hole.share, 3),
                "organisms": hole.organisms,
            }
            candidates = ranker.rank([hole.term], members, top)
            for rank, candidate in enumerate(candidates, 1) if candidates else [(0, None)]:
                row = _add(results, organism, step | {"rank": rank}, candidate, symbols)
                rows.append(row | {"step": hole.term, "function": terms[hole.term]})

    parameters = {
        "organism": organism,
        "pathways": list(pathways),
        "top": top,
        "min_share": min_share,
        "clades": clades,
        "min_score": min_score,
        "annotation": list(annotation),
        "reviewed": reviewed,
    }
    run = save_run(project.graph, "holes", parameters, results, sources=sources)
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"string_score": "Int64"})
    note(
        f"{organism} lacks {count(int((table['rank'] <= 1).sum()), 'step')} in "
        f"{count(table['pathway'].nunique(), 'pathway')}, going by "
        f"{count(len(known), 'other organism')}. Stored as run {run.id}."
    )
    if pathways and (absent := [pathway for pathway in chosen if pathway not in members_of]):
        note(f"Not searched, because {organism} seems to lack them whole: {', '.join(absent)}.")
    if rows and not scores:
        note("It has no STRING network, so only terms and locus tags rank the candidates.")
    return Outcome(table, run)


def _members(
    predictor: Predictor, target: Network, own: Mapping[str, Sequence[str]]
) -> dict[str, dict[str, set[str]]]:
    """Each pathway's genes, known or predicted, with the functions inferred for them."""
    knowledge = predictor.knowledge
    prediction = predictor.predict(Coded.of(target, knowledge.space))
    every = np.ones(len(knowledge.pathways), bool)
    members = {pathway: {each: set[str]() for each in genes} for pathway, genes in own.items()}
    for call in make_calls(predictor, prediction, prediction, every, MIN_CONFIDENCE)[0]:
        members.setdefault(call.pathway, {})[call.genes[0]] = {call.term} if call.term else set()
    return members


def _add(
    results: Results,
    organism: str,
    hole: dict[str, Any],
    candidate: Candidate | None,
    symbols: Mapping[str, str],
) -> dict[str, Any]:
    """Store a candidate, or a step that has none, and return its properties."""
    properties = hole | {"kind": "hole", "organism": organism, "name": hole["step"]}
    if candidate:
        properties |= {
            "name": f"{symbols[candidate.gene]} as {hole['step']}",
            "gene": candidate.gene,
            "symbol": symbols[candidate.gene],
            "confidence": candidate.confidence,
            "string_score": max(candidate.partners.values(), default=0),
            "partners": list(candidate.partners),
            "similarity": candidate.similarity,
            "gene_term": candidate.term,
            "neighbour": candidate.neighbour,
        }
    identity = ["hole", organism, hole["pathway"], hole["term"], properties.get("gene", "")]
    node = results.add("Prediction", identity, **properties)
    results.link(node, "IN_ORGANISM", Node("Organism", organism))
    results.link(node, "OF_PATHWAY", Node("Pathway", hole["pathway"]))
    results.link(node, "AS_TERM", Node("Term", hole["term"]))
    if candidate:
        results.link(node, "ABOUT", gene(organism, candidate.gene))
        for partner, score in candidate.partners.items():
            results.link(node, "STRING_PARTNER", gene(organism, partner), score=score)
    return properties
