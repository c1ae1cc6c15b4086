"""The evidence on each gene, link and pathway, as rows of features for a calibrator.

The first feature of every row is a fair log-odds on its own. The calibrator only corrects it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from phenoloom.analysis.pathways.arrays import Floats, Ints, SparseTable, greatest, logit
from phenoloom.analysis.pathways.evidence import Evidence


@dataclass(frozen=True)
class Candidates:
    """The cells of a table of genes, or links, by pathways that anything speaks for."""

    shape: tuple[int, int]
    item: Ints
    pathway: Ints
    features: Floats

    @classmethod
    def of(
        cls, shape: tuple[int, int], at: tuple[Ints, Ints], columns: dict[str, Any]
    ) -> "Candidates":
        return cls(shape, *at, np.array(list(columns.values()), np.float32).T)


def gene_features(evidence: Evidence) -> Candidates:
    network, inferred = evidence.network, evidence.inferred
    size, degree, outgoing = len(network.genes), network.degree(), network.adjacency()
    ends = np.append(network.sources, network.targets)
    others = np.append(network.targets, network.sources)

    def over_neighbours(weights: Floats, table: Floats) -> Floats:
        sums: Floats = sparse.csr_array((weights, (ends, others)), shape=(size, size)) @ table
        return sums

    def at_both_ends(table: SparseTable) -> tuple[Ints, Ints, Floats]:
        genes = np.append(network.sources[table.rows], network.targets[table.rows])
        return genes, np.tile(table.columns, 2), np.tile(table.values, 2)

    novel = np.tile(1 - evidence.explained, 2)
    novelty = np.bincount(ends, novel, size)
    around = over_neighbours(1 / degree[ends], inferred)
    # A link that nothing explains is most likely on a pathway of the gene at its other end.
    around_novel = over_neighbours(novel / (novelty[ends] + 0.2), inferred)
    devotion = inferred / (inferred.sum(axis=1, keepdims=True) + 0.1)
    own = np.maximum(inferred, evidence.looked_up_genes)
    gene, pathway = np.nonzero((own > 0.02) | (around > 0.4) | (around_novel > 0.4))
    at, shape = (gene, pathway), (size, evidence.width)
    genes, pathways, values = at_both_ends(evidence.mean_pair)
    summed_pairs = sparse.coo_array((values, (genes, pathways)), shape=shape).toarray()
    columns = {
        "estimate": logit(np.maximum(inferred[at], 0.95 * evidence.looked_up_genes[at])),
        "inferred": inferred[at],
        "looked up": evidence.looked_up_genes[at],
        "sightings": np.log1p(evidence.sightings[at]) / 3,
        "best pair": greatest(shape, *at_both_ends(evidence.best_pair))[at],
        "surest pair": greatest(shape, *at_both_ends(evidence.surest_pair))[at],
        "best link": greatest(shape, genes, pathways, values)[at],
        "mean link": summed_pairs[at] / np.maximum(degree, 1)[gene],
        "neighbours": around[at],
        "unexplained neighbours": around_novel[at],
        "their devotion": np.minimum(over_neighbours(novel, devotion), 3)[at] / 2,
        "feeds a member": np.minimum(outgoing @ inferred, 1)[at],
        "fed by a member": np.minimum(outgoing.T @ inferred, 1)[at],
        "beside other pathways": around_novel[at] / (around_novel.max(axis=1)[gene] + 0.1),
        "unexplained links": (novelty / np.maximum(degree, 1))[gene],
        "degree": np.log1p(degree)[gene] / 2,
        "isolated": (degree == 0)[gene],
        "other pathways": np.log1p(inferred.sum(axis=1)[gene] - inferred[at]),
        "best pathway": inferred.max(axis=1)[gene],
        "trust": evidence.trust[gene],
        "familiarity": evidence.familiarity[gene],
        "terms": np.log1p(np.bincount(network.bearer, minlength=size))[gene],
        "trust in the genome": np.full(len(gene), evidence.mean_trust),
        **{name: table[at] for name, table in evidence.gene_patterns.items()},
    }
    return Candidates.of(shape, at, columns)


def link_features(evidence: Evidence, members: Floats) -> Candidates:
    """`members` is the confidence of each gene in each pathway."""
    network, size = evidence.network, len(evidence.network.sources)
    is_likely = members > 0.05
    link, pathway = np.nonzero(is_likely[network.sources] & is_likely[network.targets])
    at, ends = (link, pathway), np.array([network.sources[link], network.targets[link]])
    both, explained = members[ends, pathway].min(axis=0), evidence.explained[link]
    pairs = evidence.mean_pair
    mean_pair, looked_up = pairs[at], evidence.looked_up_links[at]
    columns = {
        "estimate": logit(
            both * np.maximum(mean_pair + 0.7 * (1 - explained), looked_up).clip(0, 1)
        ),
        "weaker end": both,
        "stronger end": members[ends, pathway].max(axis=0),
        "looked up": looked_up,
        "best pair": evidence.best_pair[at],
        "surest pair": evidence.surest_pair[at],
        "mean pair": mean_pair,
        "explained": explained,
        "ends elsewhere": np.minimum(np.bincount(link, both, size)[link] - both, 3) / 2,
        "pairs elsewhere": (np.bincount(pairs.rows, pairs.values, size)[link] - mean_pair).clip(
            0, 3
        )
        / 2,
        "degree": np.log1p(network.degree()[ends].min(axis=0)) / 2,
        "pathways of an end": np.log1p(members.sum(axis=1)[ends].min(axis=0)),
        "trust": evidence.trust[ends].min(axis=0),
        "familiarity": evidence.familiarity[ends].min(axis=0),
        "trust in the genome": np.full(len(link), evidence.mean_trust),
        **{name: table[at] for name, table in evidence.link_patterns.items()},
    }
    return Candidates.of((size, evidence.width), at, columns)


def pathway_features(evidence: Evidence, members: Floats, links: Floats) -> Candidates:
    """Sets the steps found beside those of the organisms with the pathway, and without it.

    `links` is the expected number of each pathway's links.
    """
    experience, width = evidence.experience, evidence.width
    census, terms = experience.census, experience.terms
    pathway = np.flatnonzero(experience.versions)
    share, steps = experience.step_weights, evidence.found_steps(members)
    found = np.bincount(terms.pathway, steps, width)[pathway]
    weighted = np.bincount(terms.pathway, share * steps, width)[pathway]
    known, common = experience.steps[:, pathway], experience.weighed(share * steps)[:, pathway]
    has = census.has[experience.is_kept][:, pathway]
    lacks = experience.lacking[experience.is_kept][:, pathway]
    least = known.min(axis=0, where=has, initial=np.inf)
    shortfall = (1 - common / (known + 0.01)).min(axis=0, where=has, initial=1)
    surplus = (weighted - common).min(axis=0, where=lacks, initial=5).clip(0)
    columns = {
        "estimate": 12 * (np.minimum(found / least.clip(1, 7), 1.5) - 0.63),
        "completeness": evidence.completeness(members)[pathway],
        "steps": np.log1p(found),
        "fewest steps of a version": np.log1p(least),
        "most steps without one": np.log1p(known.max(axis=0, where=lacks, initial=0)),
        "short of the nearest version": 2 * shortfall,
        "over the nearest without one": np.log1p(surplus),
        "genes": np.log1p(members.sum(axis=0))[pathway],
        "links": np.log1p(links)[pathway],
        "prevalence": logit(has.sum(axis=0) / (has | lacks).sum(axis=0)) / 2,
        "trust in the genome": np.full(len(pathway), evidence.mean_trust),
    }
    return Candidates.of((1, width), (np.zeros_like(pathway), pathway), columns)
