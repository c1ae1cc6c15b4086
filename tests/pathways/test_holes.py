import pytest

from phenoloom.analysis.pathways.candidates import HoleRanker
from phenoloom.analysis.pathways.encoding import TermSpace
from phenoloom.analysis.pathways.holes import missing_steps
from tests.pathways import world
from tests.pathways.reference import organism

SPACE = TermSpace(world.HIERARCHY)
STEPS = [world.term("00010", step) for step in range(8)]


def test_a_step_is_missing_if_enough_relatives_have_it_and_no_member_implies_it():
    versions = [[0, 1, 2], [0, 1, 3], [0, 1, 2], [0]]
    relatives = [organism(f"o{n}", {i: [STEPS[i]] for i in v}, []) for n, v in enumerate(versions)]
    # Neither a class that a member is in, nor the terms of a gene that has very many, are steps.
    relatives.append(organism("o4", {"class": [world.CLASSES[0]], "many": STEPS[3:]}, []))
    holes = missing_steps("P", [STEPS[0], world.CLASSES[1]], relatives, world.HIERARCHY, 0.4)
    assert [(hole.term, hole.share, hole.organisms) for hole in holes] == [
        (STEPS[1], 0.6, ["o0", "o1", "o2"]),
        (STEPS[2], 0.4, ["o0", "o2"]),
    ]


def test_a_hub_ranks_below_a_gene_that_only_the_pathway_touches():
    labels = {gene: frozenset([world.CLASSES[0]]) for gene in ("hub", "quiet")}
    edges = {("member", gene): 900 for gene in labels} | {("hub", f"x{i}"): 900 for i in range(30)}
    first, second = HoleRanker(labels, edges, SPACE).rank(STEPS[:1], ["member"], top=5)
    assert (first.gene, first.partners, first.term) == ("quiet", {"member": 900}, world.CLASSES[0])
    assert second.gene == "hub"
    assert first.confidence > second.confidence


@pytest.mark.parametrize("stride", [1, 5])
def test_without_string_a_neighbour_by_locus_tag_wins(stride):
    tags = [f"ABC_{stride * i:05}" for i in range(40)]
    labels = dict.fromkeys(tags, frozenset()) | dict.fromkeys(tags[::10], frozenset(STEPS[:1]))
    best, *_ = HoleRanker(labels, {}, SPACE).rank(STEPS[:1], tags[21:23], top=3)
    assert (best.gene, best.neighbour, best.similarity) == (tags[20], tags[21], 1)


def test_a_gene_that_nothing_speaks_for_is_no_candidate():
    labels = {"member": frozenset(STEPS[:1]), "other": frozenset()}
    assert HoleRanker(labels, {}, SPACE).rank(STEPS[1:2], ["member"], top=5) == []
