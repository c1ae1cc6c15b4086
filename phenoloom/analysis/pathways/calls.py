"""The calls that a set of scores makes, each with the patterns and organisms behind it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from phenoloom.analysis.pathways.arrays import Flags, Floats, Ints, row_keys
from phenoloom.analysis.pathways.lookup import Scores, is_called
from phenoloom.analysis.pathways.matching import Cover
from phenoloom.analysis.pathways.predictor import Prediction, Predictor

CITED = 2  # patterns for each enzyme; a link cites one


@dataclass(frozen=True)
class Call:
    pathway: str
    genes: tuple[str, ...]  # an enzyme, or the two ends of a link
    confidence: float
    patterns: list[tuple[int, float]]  # the number of each, and the similarity of its match
    organisms: list[str]  # those whose version has the enzyme's function, or both of the link's
    term: str | None = None  # what the enzyme most likely does on the pathway

    @property
    def match(self) -> str:
        if not self.patterns:
            return "none"
        return "exact" if self.patterns[0][1] == 1 else "approximate"


def make_calls(
    predictor: Predictor,
    prediction: Prediction,
    scores: Scores,
    wanted: Flags,
    min_confidence: float,
) -> tuple[list[Call], list[Call]]:
    """Enzymes, then links, of the wanted pathways: by pathway, the surest first."""
    knowledge, network = predictor.knowledge, prediction.evidence.network
    census, experience = knowledge.census, predictor.experience
    of_nodes, of_edges = predictor.standing.precision
    cell_of = prediction.evidence.likeliest_cells()
    holders = cache(lambda cell: frozenset(experience.holders(cell)))

    def organisms(genes: list[int], pathway: int) -> list[str]:
        cells = [cell_of.get((gene, pathway)) for gene in genes]
        having = () if None in cells else frozenset.intersection(*map(holders, cells))
        return [knowledge.organisms[i].id for i in sorted(having)]

    def term(gene: int, pathway: int) -> str | None:
        cell = cell_of.get((gene, pathway))
        return None if cell is None else census.term_of[cell]

    def calls(table: Floats, cover: Cover, precision: Floats, are_links: bool) -> list[Call]:
        called = is_called(table, min_confidence) & wanted
        cited = _best_patterns(cover, precision, knowledge.patterns.pathway, called)
        found = []
        for item, pathway in np.argwhere(called).tolist():
            genes = [network.sources[item], network.targets[item]] if are_links else [item]
            call = Call(
                knowledge.pathways[pathway],
                tuple(network.genes[gene] for gene in genes),
                round(float(table[item, pathway]), 3),
                cited[item, pathway][: 1 if are_links else CITED],
                organisms(genes, pathway),
                None if are_links else term(item, pathway),
            )
            found.append(call)
        return sorted(found, key=lambda call: (call.pathway, -call.confidence, call.genes))

    genes, links = prediction.covers
    return calls(scores.genes, genes, of_nodes, False), calls(scores.links, links, of_edges, True)


def _best_patterns(
    cover: Cover, precision: Floats, pathway_of: Ints, called: Flags
) -> defaultdict[tuple[int, int], list[tuple[int, float]]]:
    """The patterns that cover each called item and pathway: exact ones first, then by record."""
    rows = np.flatnonzero(called[cover.item, pathway_of[cover.pattern]])
    similarity = cover.similarity[rows]
    merit = (similarity == 1) + similarity * precision[cover.part[rows]]
    rows = rows[np.lexsort((-similarity, cover.pattern[rows], -merit))]
    pairs = np.column_stack([cover.item[rows], cover.pattern[rows]])
    rows = rows[np.sort(np.unique(row_keys(pairs), return_index=True)[1])]
    best: defaultdict[tuple[int, int], list[tuple[int, float]]] = defaultdict(list)
    columns = cover.item, pathway_of[cover.pattern], cover.pattern, cover.similarity
    for item, pathway, pattern, fit in zip(*(c[rows].tolist() for c in columns), strict=True):
        best[item, pathway].append((pattern, round(fit, 3)))
    return best
