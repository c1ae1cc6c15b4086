"""What known organisms say of each term, pair of linked terms and part of a pattern.

Every count is a sum over organisms, so leaving a clade out is a subtraction. It costs the same
however many organisms remain.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from phenoloom.analysis.pathways.arrays import Flags, Floats, Ints, Ragged, find
from phenoloom.analysis.pathways.encoding import Coded, Known, TermSpace
from phenoloom.analysis.pathways.tally import Counts, Tally, all_things


@dataclass(frozen=True)
class Shares:
    """For cells of a thing and a pathway: its bearers on the pathway, and all of its bearers.

    Both count only the organisms that have the pathway. A thing never seen on it has no cell.
    """

    cells: Ragged  # of each thing
    pathway: Ints
    inside: Floats
    bearers: Floats

    def of(self, things: Ints) -> tuple[Ints, Ints]:
        """The cells of the things, each after its thing's position in `things`."""
        rows, cells = self.cells.expand(things)
        is_seen = self.inside[cells] > 0
        return rows[is_seen], cells[is_seen]

    def share(self, cells: Ints) -> Floats:
        """Shrunk a little, so that one of one counts for less than forty of forty."""
        return self.inside[cells] / (self.bearers[cells] + 0.2)


class Membership:
    """Tallies behind `Shares`. Each organism gives things, their bearers, and the pathways of each.

    Things are numbered by their place among `keys`, which lists all that were given.
    """

    def __init__(self, borne: Iterable[tuple[Ints, Ints, Flags]], has: Flags) -> None:
        width = has.shape[1]
        anywhere, inside = [], []
        for things, bearers, pathways in borne:
            rows, columns = Ragged.flagged(pathways).expand(bearers)
            anywhere.append(Counts.of(np.sort(things)))
            inside.append(Counts.of(np.sort(things[rows] * width + columns)))
        self.keys, cells = all_things(anywhere), all_things(inside)
        self.thing, self.pathway = np.searchsorted(self.keys, cells // width), cells % width
        self.cells = Ragged.grouped(self.thing, np.arange(len(cells)), len(self.keys))
        self.anywhere = Tally.of([own.numbered(self.keys) for own in anywhere], len(self.keys))
        self.inside = Tally.of([own.numbered(cells) for own in inside], len(cells))
        bearers = self.anywhere.counts[:, self.thing].tocoo()
        bearers.data *= has[bearers.row, self.pathway[bearers.col]]
        self._bearers = Tally(bearers.tocsr())

    def without(self, organisms: Ints) -> Shares:
        inside, bearers = self.inside.without(organisms), self._bearers.without(organisms)
        return Shares(self.cells, self.pathway, inside, bearers)


class Census:
    """Counts over all known organisms. A *function* is a term that one of their genes has."""

    def __init__(self, known: Sequence[Known], space: TermSpace) -> None:
        self.has: Flags = np.array([organism.has for organism in known])
        self.terms = Membership(
            ((o.network.term, o.network.bearer, o.genes) for o in known), self.has
        )
        self.functions = self.terms.keys
        size = len(self.functions)
        self.function_of = np.full(len(space.ids), -1)
        self.function_of[self.functions] = np.arange(size)
        self.holders = Tally(self.terms.anywhere.counts.sign())
        self.versions = Tally(self.terms.inside.counts.sign())
        by_cell = self.versions.counts.tocsc()
        self.organisms_of = Ragged(by_cell.indptr, by_cell.indices)
        self.term_of = [space.ids[term] for term in self.functions[self.terms.thing].tolist()]

        def linked(organism: Known) -> tuple[Ints, Ints, Flags]:
            network = organism.network
            link, keys = self.pair_keys(network, network.sources, network.targets)
            return keys, link, organism.links

        self.links = Membership(map(linked, known), self.has)
        self.pairs = self.links.keys
        self.first, self.second = np.divmod(self.pairs, max(size, 1))
        # Two genes with a pair's terms could have been linked; one gene with both could not.
        genes = self.terms.anywhere.counts
        within = []
        for organism in known:
            each = np.arange(len(organism.network.genes))
            pairs = find(self.pairs, self.pair_keys(organism.network, each, each)[1])
            within.append(Counts.of(np.sort(pairs[pairs >= 0])))
        both = genes[:, self.first] * genes[:, self.second]
        self.chances = Tally(both - Tally.of(within, len(self.pairs)).counts)

    def pair_keys(self, network: Coded, sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
        """The key of each pair of functions of each pair of genes, after the genes' position."""
        function = self.function_of[network.term]
        is_known = function >= 0
        of_gene = Ragged.grouped(network.bearer[is_known], function[is_known], len(network.genes))
        rows, first, second = of_gene.pairs(sources, targets)
        return rows, first * len(self.functions) + second


class Experience:
    """The census without some of its organisms."""

    def __init__(self, census: Census, left_out: Ints) -> None:
        self.census, self.left_out = census, left_out
        self.is_kept = np.ones(len(census.has), bool)
        self.is_kept[left_out] = False
        self.organisms = int(self.is_kept.sum())
        self.versions: Ints = census.has[self.is_kept].sum(axis=0)
        self.terms = census.terms.without(left_out)
        self.links = census.links.without(left_out)
        # The share of organisms with each function, and of a pathway's versions with each cell's.
        self.prevalence = census.holders.without(left_out) / max(self.organisms, 1)
        versions = np.maximum(self.versions, 1)[census.terms.pathway]
        self.conservation: Floats = census.versions.without(left_out) / versions
        # The chance that two genes with a pair's functions are linked.
        linked = census.links.anywhere.without(left_out)
        self.affinity: Floats = linked / (census.chances.without(left_out) + 0.3)

    @cached_property
    def lacking(self) -> Flags:
        """[organism, pathway]: whether a kept organism could have had a version, and has none.

        A model's groups and KEGG's maps are different catalogues, and a pathway that is not in an
        organism's says nothing of it. Two that share a quarter of their pathways use the same one.
        """
        has = (self.census.has & self.is_kept[:, None]).astype(np.float32)
        sizes = has.sum(axis=1)
        is_alike = has @ has.T > np.minimum.outer(sizes, sizes) / 4
        lacks: Flags = (is_alike.astype(np.float32) @ has > 0) & (has == 0)
        return lacks

    @cached_property
    def feeds(self) -> sparse.csr_array:
        """[function, function]: the affinities that are worth counting."""
        census, keep = self.census, self.affinity > 0.1
        cells = self.affinity[keep], (census.first[keep], census.second[keep])
        return sparse.csr_array(cells, shape=(len(census.functions),) * 2)

    @cached_property
    def step_weights(self) -> Floats:
        """By cell: a function counts as a step of the pathway as far as its bearers are on it."""
        return self.terms.share(np.arange(len(self.terms.pathway)))

    @cached_property
    def steps(self) -> Floats:
        """[kept organism, pathway]: how many of the pathway's steps it has the functions for."""
        return self.weighed(self.step_weights)

    def weighed(self, weights: Floats) -> Floats:
        """[kept organism, pathway]: the summed weights of the cells whose functions it has."""
        terms, cells = self.census.terms, np.flatnonzero(weights)
        table = sparse.csr_array(
            (weights[cells], (terms.thing[cells], terms.pathway[cells])),
            shape=(len(terms.keys), len(self.versions)),
        )
        sums: Floats = (self.census.holders.counts @ table).toarray()
        return sums[self.is_kept]

    def holders(self, cell: int) -> list[int]:
        """The organisms whose version of a cell's pathway has the cell's function."""
        return [i for i in self.census.organisms_of[cell].tolist() if self.is_kept[i]]
