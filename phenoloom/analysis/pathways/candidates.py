"""Candidate genes for a missing step, by their STRING neighbours and their terms."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import softmax

from phenoloom.analysis.metabolism import EnzymeGraph
from phenoloom.analysis.pathways.arrays import Floats, Ints, integers
from phenoloom.analysis.pathways.encoding import Coded, TermSpace
from phenoloom.analysis.pathways.organisms import Labels, Network

Associations = Mapping[tuple[str, str], int]  # STRING's score of each pair

# A candidate's log-odds is the weighted sum of its features. `benchmarks/holes.py` fits these to
# the pathways of Bacillus subtilis.
WEIGHTS = {
    "implied": 0.51,
    "similarity": 1.78,
    "agreement": 1.47,
    "unannotated": 1.0,
    "strongest_edge": 0.41,
    "no_edge": 5.02,
    "outside_string": 1.95,
    "degree": -0.1,
    "devotion": 3.33,
    "attention": 1.25,
    "like_attention": 1.16,
    "partners_devotion": 6.38,
    "only_partners": 0.84,
    "implied_without_edge": 0.23,
}
# STRING's scores hold gene order already, so locus tags count only where there are none.
WEIGHTS_WITHOUT_STRING = {
    "implied": 0.64,
    "similarity": 2.73,
    "agreement": 1.36,
    "unannotated": 0.21,
    "locus": 4.71,
}
LEVELS = 3  # how far above a step's term an annotation still points to it
LOCUS_WINDOW = 8


@dataclass(frozen=True)
class Candidate:
    gene: str
    confidence: float  # that it is the gene, if one of the organism's genes is
    similarity: float  # Lin's, of its nearest term to the step
    term: str | None  # that term
    partners: dict[str, int]  # the members that STRING joins it to, with the scores
    neighbour: str | None  # the nearest member on the chromosome, if one is near


class HoleRanker:
    """All genes of one organism, with their terms and their STRING network."""

    def __init__(self, labels: Labels, associations: Associations, space: TermSpace) -> None:
        graph = EnzymeGraph(frozenset(labels).union(*associations), frozenset())
        self._coded = coded = Coded.of(Network(graph, labels), space)
        self.genes, self._space, size = coded.genes, space, len(coded.genes)
        self.number = {gene: i for i, gene in enumerate(self.genes)}
        ends = integers(self.number[gene] for pair in associations for gene in pair)
        scores = integers(associations.values()) / 1000
        half = sparse.csr_array((scores, (ends[::2], ends[1::2])), shape=(size, size))
        self._string = half.maximum(half.T)
        # Scores crowd below 1, where the difference between 0.99 and 0.999 says much.
        self._sureness = self._string.copy()
        self._sureness.data = -np.log(1.001 - self._string.data)
        self._degree, self._total_sureness = self._string.sum(axis=1), self._sureness.sum(axis=1)
        self._nearby = _nearby_loci(self.genes)
        self._bearers = np.bincount(coded.term, minlength=len(space.ids))
        self._annotations = np.bincount(coded.bearer, minlength=size)
        self._above = space.implies[coded.term].tocoo()

    def features(self, step: Collection[str], members: Collection[str]) -> dict[str, Floats]:
        """For every gene: how well its terms fit the step's, and how close the members are."""
        fit = self._fit(step)
        features = fit | self._closeness(self._numbers(members), fit["similarity"])
        # Where STRING has no edge to a member, the other evidence counts for more.
        features["implied_without_edge"] = features["implied"] * features["no_edge"]
        return features

    def rank(self, step: Collection[str], members: Collection[str], top: int) -> list[Candidate]:
        """The best of the genes off the pathway that anything speaks for."""
        features, inside = self.features(step, members), self._numbers(members)
        weights = WEIGHTS if self._string.nnz else WEIGHTS_WITHOUT_STRING
        score = np.sum([weight * features[name] for name, weight in weights.items()], axis=0)
        score[inside] = -np.inf
        has_evidence = np.any([features[n] > 0 for n in ("implied", "strongest_edge", "locus")], 0)
        has_evidence |= features["similarity"] >= 0.5
        has_evidence[inside] = False
        best = [i for i in np.argsort(-score, kind="stable").tolist() if has_evidence[i]][:top]
        if not best:
            return []
        chance, similarity = softmax(score), self._similarity(step)
        edges, loci = (table[best][:, inside].toarray() for table in (self._string, self._nearby))
        candidates = []
        for gene, scores, near in zip(best, edges, loci, strict=True):
            own = np.flatnonzero(self._coded.bearer == gene)
            terms = self._coded.term[own[np.argsort(-similarity[own], kind="stable")]]
            partners = {self.genes[m]: round(1000 * s) for m, s in zip(inside, scores, strict=True)}
            candidate = Candidate(
                self.genes[gene],
                round(float(chance[gene]), 3),
                round(float(features["similarity"][gene]), 3),
                self._space.ids[terms[0]] if len(terms) else None,
                {member: value for member, value in partners.items() if value},
                self.genes[inside[near.argmax()]] if near.any() else None,
            )
            candidates.append(candidate)
        return candidates

    def _numbers(self, genes: Collection[str]) -> Ints:
        return integers(self.number[gene] for gene in sorted(genes) if gene in self.number)

    def _terms(self, step: Collection[str]) -> Ints:
        return integers(self._space.number[term] for term in sorted(step))

    def _similarity(self, step: Collection[str]) -> Floats:
        """Lin's similarity of each annotation to the step."""
        space, terms, above = self._space, self._terms(step), self._above
        information = space.information * (space.implies[terms].sum(axis=0) > 0)
        shared = np.zeros(len(self._coded.term))
        np.maximum.at(shared, above.row, information[above.col])
        similarity: Floats = 2 * shared / (space.information[self._coded.term] + information.max())
        return similarity

    def _fit(self, step: Collection[str]) -> dict[str, Floats]:
        space, coded, size = self._space, self._coded, len(self.genes)

        def best(values: Floats) -> Floats:
            by_gene = np.zeros(size)
            np.maximum.at(by_gene, coded.bearer, values)
            return by_gene

        # The chance that the step's gene shows each term: the step's own, or one some way above.
        level = np.zeros(len(space.ids))
        level[self._terms(step)] = 1
        shown = space.implies @ level
        for _ in range(LEVELS):
            level = (level / np.maximum(np.diff(space.parents.starts), 1)) @ space.step_up
            shown += level
        odds = shown[coded.term] * size / self._bearers[coded.term]
        return {
            "implied": np.log1p(best(odds)),
            "similarity": best(self._similarity(step)),
            "agreement": np.bincount(coded.bearer, odds > 0, size) / self._annotations.clip(1),
            "unannotated": (self._annotations == 0).astype(float),
        }

    def _closeness(self, members: Ints, similarity: Floats) -> dict[str, Floats]:
        inside = np.zeros(len(self.genes))
        inside[members] = 1
        string, degree = self._string, self._degree + 1
        sure, total = self._sureness, self._total_sureness + 3
        strongest, edges = np.zeros(len(self.genes)), sure[members]
        np.maximum.at(strongest, edges.indices, edges.data)
        # The share of a gene's edges that lead to members.
        devotion, plain_devotion = sure @ inside / total, string @ inside / degree
        return {
            "strongest_edge": strongest,
            "no_edge": (strongest == 0).astype(float),
            "outside_string": (self._degree == 0).astype(float),
            "degree": np.log(degree),
            "devotion": devotion,
            # The share of the members' edges that lead to it; then of those most like the step.
            "attention": np.log(sure @ (inside / total) + 0.005),
            "like_attention": np.sqrt(sure @ (inside * similarity**2 / total)),
            "partners_devotion": string @ ((1 - inside) * plain_devotion) / degree,
            "only_partners": np.log(sure @ ((1 - inside) * devotion) / total + 0.005)
            * (strongest == 0),
            "locus": np.log1p(self._nearby @ inside),
        }


def _nearby_loci(genes: Sequence[str]) -> sparse.csr_array:
    """How near genes lie, going by their locus tags: b0720 is next to b0721.

    Only tags with the prefix that most genes share are trusted to run along the chromosome.
    """
    tags = [re.fullmatch(r"(.*?\D)(\d{3,9})", gene) for gene in genes]
    prefixes = Counter(tag[1] for tag in tags if tag)
    loci = [(int(t[2]), i) for i, t in enumerate(tags) if t and 2 * prefixes[t[1]] > len(genes)]
    place, gene = np.array(sorted(loci), int).reshape(-1, 2).T
    # Tags often count in fives or tens.
    stride = max(float(np.median(np.diff(place))), 1) if len(place) > 1 else 1
    nearby = sparse.csr_array((len(genes), len(genes)))
    for apart in range(1, LOCUS_WINDOW + 1):
        distance = ((place[apart:] - place[:-apart]) / stride).clip(1)
        weights = np.where(distance <= LOCUS_WINDOW, 1 / distance, 0)
        nearby += sparse.csr_array((weights, (gene[:-apart], gene[apart:])), shape=nearby.shape)
    return nearby + nearby.T
