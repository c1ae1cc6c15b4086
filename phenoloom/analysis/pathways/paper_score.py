"""The paper's confidence. Its formula is missing from our copy, so this one follows its text."""

import numpy as np

from phenoloom.analysis.pathways.arrays import Floats, distinct_pairs
from phenoloom.analysis.pathways.encoding import Coded
from phenoloom.analysis.pathways.lookup import Scores
from phenoloom.analysis.pathways.matching import Cover, Matches, covers, match
from phenoloom.analysis.pathways.predictor import Predictor


def paper_scores(network: Coded, predictor: Predictor, exact: Matches | None = None) -> Scores:
    """The sum, over the patterns that match a gene or link, of support over breadth.

    Breadth is selectivity times the mean size of a network: the number of genes that one node of
    the pattern matches, taken as at least 1.
    """
    knowledge, patterns = predictor.knowledge, predictor.knowledge.patterns
    standing = predictor.standing
    sizes = np.array([len(organism.network.genes) for organism in knowledge.known])
    breadth = standing.selectivity * sizes[predictor.experience.is_kept].mean()
    score = standing.support / np.maximum(breadth, 1)

    def total(cover: Cover, size: int) -> Floats:
        pattern, item = distinct_pairs(cover.pattern, cover.item)
        table = np.zeros((size, len(knowledge.pathways)))
        np.add.at(table, (item, patterns.pathway[pattern]), score[pattern])
        return table.round(3)

    matches = exact or match(patterns.table, network, predictor.is_mined)
    genes, links = covers(matches, patterns.table, network)
    return Scores(total(genes, len(network.genes)), total(links, len(network.sources)))
