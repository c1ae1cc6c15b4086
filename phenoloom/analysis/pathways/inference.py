"""What each gene really does, judged from its terms and from the company that it keeps.

An annotation may be more general than the gene's function, or a near miss, or missing. Each starts
with a prior over the known functions, by semantic similarity and by how common they are. A function
then gains for every link of the gene that it would explain, and loses for every link that it
predicts and the gene lacks. The neighbours' functions are uncertain too, so this is repeated.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from phenoloom.analysis.pathways.arrays import Floats, Ints, Ragged
from phenoloom.analysis.pathways.census import Census, Experience
from phenoloom.analysis.pathways.encoding import Coded, TermSpace

# Prior weights, beside 1 for the term as it is annotated.
MORE_SPECIFIC = 0.3
NEAR_MISS = 0.03  # a parent or a sibling
UNRELATED = 1e-4
UNANNOTATED = 1e-3
UNKNOWN = 0.01  # a function that no known organism has
RELIABILITY = 0.8  # of a link that the known organisms always have
CHANCE_LINK = 0.01
WEIGHT = 1.5  # of the links' evidence, over the root of their number: they are far from independent
DOUBT = -2.0
NEGLIGIBLE = 0.03


def kinship(space: TermSpace, census: Census) -> sparse.csr_array:
    """[term, function]: the prior weight of the function, for a gene annotated with the term."""
    functions = census.functions
    below = space.implies[functions].tocoo()
    specific = space.similarity(below.col, functions[below.row], below.col)
    weights = np.where(specific == 1, 1, MORE_SPECIFIC * specific**2)
    shape = len(space.ids), len(functions)
    descendants = sparse.csr_array((weights, (below.col, below.row)), shape=shape)

    itself = sparse.eye_array(len(space.ids), format="csr")
    under = (space.step_up + itself)[functions].T.tocsr()
    term, parent = space.step_up.nonzero()
    rows, function = Ragged(under.indptr, under.indices).expand(parent)
    near = space.similarity(term[rows], functions[function], parent[rows])
    misses = sparse.csr_array((NEAR_MISS * near**4, (term[rows], function)), shape=shape)
    return descendants.maximum(misses).astype(np.float32)


@dataclass(frozen=True)
class Beliefs:
    """The chance of each function for each *slot*: an annotation, or a gene that has none."""

    slot_gene: Ints
    slot_term: Ints  # -1 for a gene with no term
    slot: Ints
    function: Ints
    chance: Floats

    @property
    def gene(self) -> Ints:
        return self.slot_gene[self.slot]


def infer(network: Coded, experience: Experience, kin: sparse.csr_array, rounds: int) -> Beliefs:
    size = len(network.genes)
    bare = np.flatnonzero(np.bincount(network.bearer, minlength=size) == 0)
    slot_gene = np.append(network.bearer, bare)
    slot_term = np.append(network.term, np.full(len(bare), -1))
    floor = np.where(slot_term >= 0, UNRELATED, UNANNOTATED).astype(np.float32)
    slots_of = Ragged.grouped(slot_gene, np.arange(len(slot_gene)), size)
    commonness = np.sqrt(experience.prevalence)
    related = kin[network.term].tocoo()
    slot, function = related.row.astype(np.int64), related.col.astype(np.int64)
    prior = related.data * commonness[function]

    def believe(slots: Ints, functions: Ints, weights: Floats) -> Beliefs:
        chance = weights / (np.bincount(slots, weights, len(slot_gene)) + UNKNOWN)[slots]
        keep = chance > NEGLIGIBLE
        return Beliefs(slot_gene, slot_term, slots[keep], functions[keep], chance[keep])

    links, feeds = network.adjacency(), experience.feeds
    temper = (WEIGHT / np.sqrt(network.degree() + 1))[:, None]
    # Missing links alone do not overturn an annotation: networks of different makers differ.
    lowest = np.where(related.data == 1, DOUBT, -np.inf)
    beliefs = believe(slot, function, prior)
    for _ in range(rounds):
        score = np.minimum(link_evidence(beliefs, links, feeds) * temper, 50)
        weights = prior * np.exp(np.maximum(score[slot_gene[slot], function], lowest))
        # An unrelated function is worth weighing only where the links speak for it.
        best = score.max(axis=1, initial=0, keepdims=True)
        gene, other = np.nonzero(score > np.maximum(best - 3, 1))
        rows, others = slots_of.expand(gene)
        gain = (commonness[other] * np.exp(score[gene, other]))[rows] * floor[others]
        merged = (
            sparse.coo_array(
                (
                    np.append(weights, gain),
                    (np.append(slot, others), np.append(function, other[rows])),
                ),
                shape=(len(slot_gene), len(commonness)),
            )
            .tocsr()
            .tocoo()
        )
        beliefs = believe(merged.row.astype(np.int64), merged.col.astype(np.int64), merged.data)
    return beliefs


def link_evidence(beliefs: Beliefs, links: sparse.csr_array, feeds: sparse.csr_array) -> Floats:
    """[gene, function]: the log likelihood ratio of the gene's links, were that its function."""
    shape = size, _ = links.shape[0], feeds.shape[0]
    chance = beliefs.chance.astype(np.float32)
    bears = sparse.csr_array((chance, (beliefs.gene, beliefs.function)), shape=shape)
    evidence = np.zeros(shape, np.float32)
    for side, partners in (links, feeds.T.tocsr()), (links.T.tocsr(), feeds):
        # [other gene, function]: the chance of a link between it and a gene with the function.
        present = bears @ partners
        likely = RELIABILITY * np.minimum(present.data, 1)
        by_chance = CHANCE_LINK + np.bincount(side.indices, minlength=size) / size
        base = np.repeat(by_chance.astype(np.float32), np.diff(present.indptr))
        absent = present.copy()
        absent.data = np.log1p(-likely)
        present.data = np.log1p(likely / base) - absent.data
        # Count every link as absent, but for that to itself; then correct for those it has.
        evidence += (side @ present - absent).toarray()
        evidence += absent.sum(axis=0)
    return evidence
