"""The steps of a pathway that relatives have and an organism lacks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from phenoloom.analysis.ontology import Hierarchy
from phenoloom.analysis.pathways.census import Experience
from phenoloom.analysis.pathways.organisms import Organism

CATALYTIC = "GO:0003824"
# GO gives some partial ECs twenty terms. A gene with so many says nothing of any one step.
MOST_ACTIVITIES = 4


@dataclass(frozen=True)
class Hole:
    term: str
    share: float  # of the relatives' versions that have the step
    organisms: list[str]  # those relatives


def foreign_terms(experience: Experience, pathway: int, is_on_map: Mapping[str, bool]) -> set[str]:
    """The terms of a pathway's members that seem to be second activities, of other pathways.

    Where the map does not say, those are the terms whose bearers are mostly off the pathway.
    """
    terms, term_of = experience.terms, experience.census.term_of
    cells = np.flatnonzero(terms.pathway == pathway).tolist()
    belongs = {term_of[cell]: 2 * terms.inside[cell] >= terms.bearers[cell] for cell in cells}
    return {term for term in belongs if not is_on_map.get(term, belongs[term])}


def missing_steps(
    pathway: str,
    borne: Iterable[str],
    relatives: Sequence[Organism],
    hierarchy: Hierarchy,
    min_share: float,
    foreign: Collection[str] = (),
) -> list[Hole]:
    """The catalytic terms that `min_share` of the versions have and no term in `borne` implies.

    A `foreign` term is a step only if it is some member's sole activity.
    """
    implied = frozenset[str]().union(*map(hierarchy.ancestors, borne))
    having = [relative for relative in relatives if pathway in relative.versions]
    holders, sole = defaultdict(list), set[str]()
    for relative in having:
        steps = set()
        for terms in map(relative.network.terms, relative.versions[pathway].genes):
            catalytic = [term for term in terms if CATALYTIC in hierarchy.ancestors(term)]
            if len(catalytic) <= MOST_ACTIVITIES:
                steps.update(catalytic)
            if len(catalytic) == 1:
                sole.update(catalytic)
        for term in steps - implied:
            holders[term].append(relative.id)
    holes = [
        Hole(term, len(ids) / len(having), ids)
        for term, ids in holders.items()
        if term in sole or term not in foreign
    ]
    return sorted((h for h in holes if h.share >= min_share), key=lambda h: (-h.share, h.term))
