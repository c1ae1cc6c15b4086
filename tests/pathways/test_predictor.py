import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from phenoloom.analysis.pathways import inference
from phenoloom.analysis.pathways.calibration import Calibrator
from phenoloom.analysis.pathways.calls import make_calls
from phenoloom.analysis.pathways.encoding import Coded, Known
from phenoloom.analysis.pathways.evaluation import (
    Plan,
    clade_folds,
    cross_validate,
    judge,
    summarise,
)
from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.lookup import Scores, look_up
from phenoloom.analysis.pathways.paper_score import paper_scores
from phenoloom.analysis.pathways.predictor import Predictor
from phenoloom.analysis.pathways.settings import MiningOptions
from tests.pathways import reference, world

KNOWN = [world.simulated(f"o{i}", world.genome(i), clade=f"c{i // 2}") for i in range(12)]
WHOLE = {pathway: list(range(world.STEPS)) for pathway in world.PATHWAYS}


def called(table, network, knowledge):
    return {(knowledge.pathways[p], network.genes[g]) for g, p in np.argwhere(table >= 0.5)}


def members(organism):
    return {(p, gene) for p, version in organism.versions.items() for gene in version.genes}


def random_organisms(seed, number=6):
    rng = random.Random(seed)
    hierarchy, organisms = reference.random_hierarchy(rng), []
    for i in range(number):
        network = reference.random_organism(rng, "", hierarchy, genes=9).network
        genes = sorted(network.labels)
        versions = {p: rng.sample(genes, rng.randint(1, len(genes))) for p in rng.sample("PQR", 2)}
        organisms.append(reference.organism(f"o{i}", network.labels, network.graph.links, versions))
    return hierarchy, organisms


@pytest.mark.parametrize("known", [2, 3, 12])
def test_vague_genes_are_placed_by_their_links_where_look_up_fails(known):
    knowledge = Knowledge(KNOWN[:known], world.HIERARCHY, MiningOptions())
    steps = {p: WHOLE[p] for p in world.PATHWAYS[2:]}
    vague = {world.gene(p, step) for p in steps for step in (2, 5)}
    target = world.simulated("t", steps, vague)
    network, predictor = Coded.of(target.network, knowledge.space), Predictor(knowledge)
    assert called(predictor.predict(network).genes, network, knowledge) == members(target)
    looked_up = called(look_up(network, predictor.experience).genes, network, knowledge)
    assert looked_up == {(p, gene) for p, gene in members(target) if gene not in vague}


def test_a_few_shared_enzymes_do_not_pass_for_a_pathway():
    knowledge = Knowledge(KNOWN, world.HIERARCHY, MiningOptions())
    steps = {"00010": WHOLE["00010"], "00020": [3, 4], "00030": [0, 1, 2, 3, 5, 6, 7]}
    network = Coded.of(world.simulated("t", steps).network, knowledge.space)
    prediction = Predictor(knowledge).predict(network)
    assert prediction.verdicts == ["present", "absent", "present", "absent"]
    assert prediction.completeness == pytest.approx([1, 0.25, 0.875, 0], abs=0.06)
    assert {pathway for pathway, _ in called(prediction.genes, network, knowledge)} == {
        "00010",
        "00030",
    }


def test_organisms_of_another_catalogue_do_not_count_as_lacking_a_pathway():
    renamed = [
        replace(o, id=f"model-{o.id}", versions={f"group-{p}": v for p, v in o.versions.items()})
        for o in KNOWN[:4]
    ]
    knowledge = Knowledge(KNOWN[:4] + renamed, world.HIERARCHY, MiningOptions())
    assert np.array_equal(knowledge.experience().lacking, np.eye(8, dtype=bool))


def test_a_call_names_its_function_patterns_and_organisms():
    knowledge = Knowledge(KNOWN, world.HIERARCHY, MiningOptions())
    target = world.simulated("t", WHOLE, vague={"p00010s3"})
    predictor = Predictor(knowledge)
    prediction = predictor.predict(Coded.of(target.network, knowledge.space))
    enzymes, links = make_calls(predictor, prediction, prediction, np.arange(4) == 0, 0.5)
    by_genes = {call.genes: call for call in enzymes + links}
    vague, term = by_genes["p00010s3",], world.term("00010", 3)
    assert (vague.term, vague.match) == (term, "approximate")
    assert all(term in knowledge.patterns.mined[n].pattern.terms for n, _ in vague.patterns)
    assert vague.organisms == [o.id for o in KNOWN if ("00010", "p00010s3") in members(o)]
    assert by_genes["p00010s0", "p00010s1"].match == "exact"
    assert len(by_genes) == 8 + 7


@pytest.mark.parametrize("seed", range(4))
def test_a_fold_predicts_as_if_the_left_out_were_never_loaded(seed):
    hierarchy, organisms = random_organisms(seed)
    options, pathways = MiningOptions(specificity=1), list("PQR")
    shared = Knowledge(
        organisms, hierarchy, options, pathways=pathways, folds=clade_folds(organisms)
    )
    alone = Knowledge(organisms[1:], hierarchy, options, pathways=pathways)
    network = shared.known[0].network
    first, second = (Predictor(knowledge, 0) for knowledge in (shared, alone))
    for score in Predictor.predict, lambda predictor, network: paper_scores(network, predictor):
        assert score(first, network).genes == pytest.approx(score(second, network).genes, abs=0.002)
        assert score(first, network).links == pytest.approx(score(second, network).links, abs=0.002)


@pytest.mark.parametrize("seed", range(20))
def test_look_up_and_the_papers_score_equal_their_definitions(seed):
    hierarchy, (target, *known) = random_organisms(seed)
    knowledge = Knowledge(known, hierarchy, MiningOptions(specificity=1))
    network, predictor = Coded.of(target.network, knowledge.space), Predictor(knowledge)
    looked_up, summed = np.zeros((2, len(network.genes), len(knowledge.pathways)))
    for column, pathway in enumerate(knowledge.pathways):
        having = [o for o in known if pathway in o.versions]
        inside = Counter(
            t for o in having for g in o.versions[pathway].genes for t in o.network.terms(g)
        )
        anywhere = Counter(t for o in having for terms in o.network.labels.values() for t in terms)
        for row, gene in enumerate(network.genes):
            shares = [inside[t] / anywhere[t] for t in target.network.terms(gene) if anywhere[t]]
            looked_up[row, column] = max(shares, default=0)

    def covered(pattern, organism):
        return set().union(
            *reference.matches(pattern.terms, pattern.edges, organism.network, hierarchy)
        )

    for mined in knowledge.patterns.mined:
        sizes = np.array([len(o.network.labels) for o in known])
        fractions = [len(covered(mined.pattern, o)) for o in known] / sizes
        breadth = fractions.mean() / len(mined.pattern.terms) * sizes.mean()
        support = mined.holders.sum() / sum(mined.pathway in o.versions for o in known)
        for gene in covered(mined.pattern, target):
            cell = network.genes.index(gene), knowledge.pathways.index(mined.pathway)
            summed[cell] += support / max(breadth, 1)
    assert look_up(network, predictor.experience).genes == pytest.approx(looked_up)
    assert paper_scores(network, predictor).genes == pytest.approx(summed, abs=0.001)


@pytest.mark.parametrize("seed", range(10))
def test_link_evidence_equals_a_sum_over_all_pairs_of_genes(seed):
    hierarchy, (target, *known) = random_organisms(seed)
    knowledge = Knowledge(known, hierarchy, MiningOptions())
    network, experience = Coded.of(target.network, knowledge.space), knowledge.experience()
    beliefs = inference.infer(network, experience, knowledge.kinship, rounds=0)
    links, feeds = network.adjacency(), experience.feeds
    size, expected = len(network.genes), np.zeros((len(network.genes), feeds.shape[0]))
    for linked, affinity in (
        (links.toarray(), feeds.toarray()),
        (links.T.toarray(), feeds.T.toarray()),
    ):
        for gene, function, other in np.ndindex(*expected.shape, size):
            own = beliefs.gene == other
            chance = affinity[function, beliefs.function[own]] @ beliefs.chance[own]
            chance = inference.RELIABILITY * min(chance, 1)
            base = inference.CHANCE_LINK + linked[:, other].mean()
            if gene != other:
                expected[gene, function] += np.log1p(
                    chance / base if linked[gene, other] else -chance
                )
    assert inference.link_evidence(beliefs, links, feeds) == pytest.approx(expected, abs=1e-4)


def test_the_calibrator_corrects_a_biased_estimate_and_keeps_one_it_cannot_judge():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(20_000, 3)).astype(np.float32)
    chance = expit(features[:, 0] - 1 + 2 * np.abs(features[:, 1]))
    truth = rng.random(len(chance)) < chance
    assert np.abs(Calibrator(features, truth, rng)(features) - chance).mean() < 0.02
    assert Calibrator(features[:0], truth[:0], rng)(features) == pytest.approx(
        expit(features[:, 0])
    )


def test_scores_are_means_over_tasks_and_calling_nothing_scores_zero():
    knowledge = Knowledge(KNOWN, world.HIERARCHY, MiningOptions())
    target = world.simulated("t", {p: WHOLE[p] for p in world.PATHWAYS[:2]})
    truth = Known.of(target, knowledge.pathways, knowledge.space)
    genes = np.zeros(truth.genes.shape)
    genes[[0, 1, 2, 8], 0] = 0.5
    trial = judge(Scores(genes, truth.links * 1.0), truth, np.ones(4, bool), 0.5)
    row = summarise([{"method": trial}]).iloc[0]
    assert (row.tasks, row.enzyme_precision, row.enzyme_recall) == (2, 0.75 / 2, 0.375 / 2)
    assert (row.enzyme_f, row.link_f) == (0.25, 1)


def test_evaluation_is_calibrated_and_the_same_on_any_number_of_cores():
    knowledge = Knowledge(KNOWN, world.HIERARCHY, MiningOptions(), folds=clade_folds(KNOWN))
    table = cross_validate(plan := Plan(knowledge, np.ones(4, bool)))
    assert table.equals(cross_validate(plan, n_jobs=2))
    default = table.iloc[0]
    assert default.tasks == 36
    assert min(default.enzyme_f, default.link_f) > 0.99
    assert max(default.enzyme_calibration, default.false_present, default.false_absent) <= 0.05


@pytest.mark.parametrize("seed", range(25))
def test_any_small_input_gives_probabilities(seed):
    """Among them: one known organism, no link, no pattern, and a target with no term."""
    hierarchy, (target, *known) = random_organisms(seed, number=2 + seed % 3)
    knowledge = Knowledge(known, hierarchy, MiningOptions(specificity=seed % 6))
    predictor = Predictor(knowledge)
    prediction = predictor.predict(Coded.of(target.network, knowledge.space))
    for values in prediction.genes, prediction.links, prediction.presence, prediction.completeness:
        assert np.all((values >= 0) & (values <= 1.0001))
    make_calls(predictor, prediction, prediction, np.ones(len(knowledge.pathways), bool), 0)
