"""Hole filling in E. coli, beside the plain rankers of the script that defines the tasks.

    python -m benchmarks.holes BASELINES

The ranker's weights are fitted to Bacillus subtilis alone. This fits them again, so that they can
be compared with those in the code, and fits each ablation the same way.
"""

import argparse
import gzip
import importlib
import random
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.pathways import kegg_ecs, load_baseline
from phenoloom.analysis.ontology import Hierarchy
from phenoloom.analysis.pathways.candidates import WEIGHTS, WEIGHTS_WITHOUT_STRING, HoleRanker
from phenoloom.analysis.pathways.encoding import TermSpace

FEATURES = list(WEIGHTS | WEIGHTS_WITHOUT_STRING)
TERMS = [name for name in WEIGHTS if name in WEIGHTS_WITHOUT_STRING]
ABLATIONS = {
    "refitted": list(WEIGHTS),
    "no STRING": list(WEIGHTS_WITHOUT_STRING),
    "terms alone": TERMS,
    "STRING alone": [name for name in WEIGHTS if not name.startswith(tuple(TERMS))],
}


def candidates(labels, associations, tasks, space):
    """For each task, the features of the hidden gene and then of every other gene off the map."""
    ranker = HoleRanker({task[0]: frozenset() for task in tasks} | labels, associations, space)
    for hidden, step, others in tasks:
        features = ranker.features(step, others)
        table = np.array([features[name] for name in FEATURES], np.float32).T
        taken = [ranker.number[gene] for gene in (hidden, *others)]
        yield np.vstack([table[taken[0]], np.delete(table, taken, axis=0)])


def subtilis(base, space):
    """Genes show their ECs' terms one to three levels up; a tenth none, a tenth another's."""
    ecs, data = kegg_ecs(base, "bsu"), base.DATA
    terms = {gene: base.terms_of(ecs[gene]) for gene in sorted(ecs)}
    rng, shown = random.Random(0), {}
    for gene, own in terms.items():
        luck = rng.random()
        own = frozenset() if luck < 0.1 else terms[rng.choice(list(terms))] if luck < 0.2 else own
        for _ in range(rng.choice([1, 2, 2, 3])):
            own = base.one_level_up(own, rng)
        shown[gene] = own
    with gzip.open(data / "string/networks/224308.protein.links.min701.txt.gz", "rt") as lines:
        rows = [line.replace("224308.", "").split() for line in list(lines)[1:]]
    versions = base.Organism.of(base.read_maps(data / "kegg/organisms/bsu", "gene"), {}).versions
    tasks = [
        (gene, terms.get(gene, ()), genes - {gene})
        for genes, _ in versions.values()
        for gene in sorted(genes)
    ]
    return list(candidates(shown, {(a, b): int(score) for a, b, score in rows}, tasks, space))


def ecoli(base, script, space):
    rng = random.Random(0)
    shown = {
        gene: base.one_level_up(base.one_level_up(terms, rng), rng)
        for gene, terms in sorted(base.ecoli_labels()[0].items())
    }
    partners = script.string_partners()
    associations = {(a, b): score for a in partners for b, score in partners[a].items()}
    return list(candidates(shown, associations, list(script.tasks()), space))


def fit(tasks, names):
    """Conditional logistic regression. Of the genes that nothing speaks for, 1 in 40 stands in."""
    columns = [FEATURES.index(name) for name in names]
    signs = [FEATURES.index(name) for name in ("implied", "strongest_edge", "locus")]
    rows, counts = [], []
    for table in tasks:
        is_plain = ~table[:, signs].any(axis=1)
        is_plain[0] = False
        rows.append(np.vstack([table[~is_plain], table[is_plain][::40]])[:, columns])
        counts.append(np.where(np.arange(len(rows[-1])) < (~is_plain).sum(), 1, 40))
    sizes = [len(each) for each in rows]
    rows, counts = np.vstack(rows).astype(float), np.concatenate(counts)
    first = np.cumsum([0, *sizes[:-1]])

    def loss(weights):
        score = rows @ weights
        odds = counts * np.exp(score - np.repeat(np.maximum.reduceat(score, first), sizes))
        chance = odds / np.repeat(np.add.reduceat(odds, first), sizes)
        gradient = chance @ rows - rows[first].sum(axis=0) + weights
        return weights @ weights / 2 - np.log(chance[first]).sum(), gradient

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def accuracy(tasks, weights):
    vector = np.array([weights.get(name, 0) for name in FEATURES])
    scores = ((table * vector).sum(axis=1) for table in tasks)
    ranks = np.array([np.sum(score >= score[0]) for score in scores])  # a tie counts against
    return f"first {np.mean(ranks == 1):.3f}   top ten {np.mean(ranks <= 10):.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("baselines", type=Path, help="the folder with holes.py and pathways.py")
    arguments = parser.parse_args()
    base, script = load_baseline(arguments.baselines), importlib.import_module("holes")
    space = TermSpace(Hierarchy(base.PARENTS))

    script.main()
    training, tasks = subtilis(base, space), ecoli(base, script, space)
    print(f"{'phenoloom':14}{accuracy(tasks, WEIGHTS)}   {len(tasks)} tasks (targets 0.60, 0.85)")
    for label, names in ABLATIONS.items():
        weights = fit(training, names)
        print(f"{label:14}{accuracy(tasks, weights)}   B. subtilis: {accuracy(training, weights)}")
        if label in ("refitted", "no STRING"):
            print(weights)


if __name__ == "__main__":
    main()
