"""How the mined patterns fare in the known organisms' own networks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from phenoloom.analysis.pathways.arrays import Flags, Floats, Ints, distinct_pairs, integers
from phenoloom.analysis.pathways.census import Experience
from phenoloom.analysis.pathways.encoding import Known, TermSpace
from phenoloom.analysis.pathways.matching import PatternTable, covers, match
from phenoloom.analysis.pathways.mining import Mined
from phenoloom.analysis.pathways.tally import Counts, Tally
from phenoloom.parallel import run_tasks


@dataclass(frozen=True)
class Standing:
    """The patterns' record among some of the organisms."""

    support: Floats  # the share of the pathway's versions with a match
    selectivity: Floats  # the mean share of a network's genes in a match, for each node
    # For each part, the share of what fills it that is on the pathway: nodes, then edges.
    precision: tuple[Floats, Floats]


class PatternCensus:
    def __init__(
        self,
        mined: Sequence[Mined],
        pathways: Sequence[str],
        known: Sequence[Known],
        space: TermSpace,
        n_jobs: int = 1,
    ) -> None:
        self.mined = mined
        self.table = table = PatternTable([m.pattern for m in mined], space)
        column = {pathway: i for i, pathway in enumerate(pathways)}
        self.pathway: Ints = integers(column[m.pathway] for m in mined)
        holders: Flags = np.array([m.holders for m in mined], bool).reshape(-1, len(known))
        self._support = Tally(sparse.csr_array(holders.T.astype(np.float32)))

        records = run_tasks(_record, (table, self.pathway), known, n_jobs=n_jobs, threads=True)
        spread, *filled = zip(*records, strict=True)
        self._spread = Tally.of(spread, len(table))
        self._filled = [Tally.of(parts, len(table) * table.width) for parts in filled]

    def standing(self, experience: Experience) -> Standing:
        left_out = experience.left_out
        versions = np.maximum(experience.versions, 1)[self.pathway]
        genes_in, genes, links_in, links = (tally.without(left_out) for tally in self._filled)
        return Standing(
            self._support.without(left_out) / versions,
            self._spread.without(left_out) / max(experience.organisms, 1),
            (genes_in / (genes + 0.5), links_in / (links + 0.5)),
        )


def _record(patterns: tuple[PatternTable, Ints], organism: Known) -> list[Counts]:
    """Each pattern's selectivity in one organism, then what fills the patterns' parts.

    Those are the genes on the pattern's pathway, and all genes where the organism has that pathway;
    then the same of links.
    """
    (table, pathway_of), network = patterns, organism.network
    found = covers(match(table, network, np.ones(len(table), bool)), table, network)
    fillings = [distinct_pairs(cover.part, cover.item) for cover in found]
    part, gene = fillings[0]
    matched, genes = Counts.of(distinct_pairs(part // table.width, gene)[0])
    record = [Counts(matched, genes.astype(float) / len(network.genes) / table.sizes[matched])]
    for (part, item), truth in zip(fillings, [organism.genes, organism.links], strict=True):
        pathway = pathway_of[part // table.width]
        record += Counts.of(part[truth[item, pathway]]), Counts.of(part[organism.has[pathway]])
    return record
