"""Modules that the organisms with a trait share, and the others do not."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from phenoloom.analysis.dense.bits import Array
from phenoloom.analysis.dense.criteria import Share, exact_share
from phenoloom.analysis.dense.settings import QUORUM, SIMILARITY
from phenoloom.analysis.dense.similarity import ModuleIndex
from phenoloom.analysis.enrichment import hypergeometric_tail
from phenoloom.errors import unknown


@dataclass(frozen=True)
class ConservedModule:
    """Similar conserved modules, given as the one with the most orthologous groups."""

    organism: str  # whose module stands for them all
    orthologs: frozenset[str]
    core: frozenset[str]  # the groups in the instance of every organism with the trait
    instances: dict[str, int]  # by organism, of any class: the position of its closest module
    with_trait: int  # organisms that have an instance
    without_trait: int
    p_value: float  # Fisher's, one-sided
    score: float  # from -1 to 1, close relatives discounted


def conserved_modules(
    modules: Mapping[str, Sequence[Collection[str]]],
    classes: Mapping[str, str],
    trait_class: str,
    *,
    similarity: Share = SIMILARITY,
    quorum: Share = QUORUM,
    contrast: bool = True,
    lineage: Sequence[Mapping[str, str]] = (),
) -> list[ConservedModule]:
    """Find the modules that are conserved in one class of organisms.

    Parameters
    ----------
    modules : mapping
        Each organism's modules, as their orthologous groups.
    classes : mapping
        The class of each organism to compare. One that `modules` lacks has no module.
    trait_class : str
        The class with the trait.
    similarity : float
        Two modules are similar if they share this much of the smaller one's groups.
    quorum : float
        A module is conserved in a class if this share of its organisms has a similar one.
    contrast : bool
        Drop a module that is also conserved in another class.
    lineage : sequence of mappings
        For each taxonomic rank, the clade of each organism. It affects only `score`.

    Returns
    -------
    list of ConservedModule
        By p-value, then by size. The order of the organisms does not matter.
    """
    share = exact_share("quorum", quorum, 0, above=True)
    if trait_class not in classes.values():
        raise unknown("class", trait_class, set(classes.values()))
    organisms = sorted(classes, key=lambda organism: (classes[organism], organism))
    index = ModuleIndex(
        [modules.get(organism, ()) for organism in organisms],
        exact_share("similarity", similarity, 0, above=True),
    )
    labels = np.array([classes[organism] for organism in organisms])
    has_trait = labels == trait_class

    def voters(label: str) -> _Class:
        members = range(labels.searchsorted(label), labels.searchsorted(label, side="right"))
        return _Class(members, ceil(share * len(members)))

    others = sorted(set(classes.values()) - {trait_class}) if contrast else []
    lineage = [clade_of for clade_of in lineage if any(map(clade_of.get, organisms))]
    weights = np.zeros(len(organisms))
    for side, sign in ((has_trait, 1), (~has_trait, -1)):
        weights[side] = sign * _weights([organisms[i] for i in np.flatnonzero(side)], lineage)

    found = []
    for module, closest in _representatives(index, voters(trait_class), list(map(voters, others))):
        holders = index.owners[closest]
        shared = [index.groups(instance) for instance in closest[has_trait[holders]]]
        tail = hypergeometric_tail(len(shared), len(holders), has_trait.sum(), len(organisms))
        found.append(
            ConservedModule(
                organism=organisms[index.owners[module]],
                orthologs=index.groups(module),
                core=frozenset.intersection(*shared),
                instances={organisms[index.owners[m]]: index.position(m) for m in closest},
                with_trait=len(shared),
                without_trait=len(holders) - len(shared),
                p_value=float(tail),
                score=round(float(weights[holders].sum()), 12),
            )
        )
    # Equal p-values of different tables may differ in their last digits.
    return sorted(found, key=lambda module: float(f"{module.p_value:.9e}"))


class _Class(NamedTuple):
    organisms: range
    quorum: int


def _representatives(
    index: ModuleIndex, own: _Class, rivals: Sequence[_Class]
) -> Iterator[tuple[int, Array]]:
    """Each module to report, with the closest similar module of each organism that has one."""
    is_settled, is_tried = np.zeros((2, len(index.owners)), np.bool_)
    for module in index.largest_first(own.organisms):
        if is_settled[module]:
            continue
        rival = next((rival for rival in rivals if index.is_held(module, *rival)), None)
        if rival is None and index.is_held(module, *own):
            similar, closest = index.similar(module)
            is_settled[similar] = True
            yield module, closest
        elif rival is not None and not is_tried[module]:
            # What drops a module will drop most of its kind, without a scan for each.
            similar, closest = index.similar(module)
            kin = index.of(own.organisms, similar[~is_tried[similar]])
            is_tried[kin] = True
            held = index.count_similar(kin, index.of(rival.organisms, closest))
            is_settled[kin[held >= rival.quorum]] = True


def _weights(organisms: Sequence[str], lineage: Sequence[Mapping[str, str]]) -> Array:
    """Shares that sum to 1. At each rank a clade has one vote, which its organisms divide."""
    votes = np.zeros(len(organisms))
    for clade_of in lineage or [{}]:
        sizes = Counter(filter(None, map(clade_of.get, organisms)))
        votes += [1 / sizes.get(clade_of.get(organism, ""), 1) for organism in organisms]
    return votes / (votes.sum() or 1)
