"""Pathway prediction on every case of the baseline script, beside its look-up, with ablations.

    python -m benchmarks.pathways BASELINES [--ablation] [--options] [--small] [--scaling]

The script in BASELINES reads the data and defines the cases. No server is needed;
`pathways_server.py` times the commands.
"""

import argparse
import importlib
import random
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from phenoloom.analysis.metabolism import EnzymeGraph
from phenoloom.analysis.ontology import Hierarchy
from phenoloom.analysis.pathways.encoding import Coded, Known
from phenoloom.analysis.pathways.evaluation import (
    Plan,
    clade_folds,
    cross_validate,
    summarise,
    try_methods,
)
from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.organisms import Network, Organism
from phenoloom.analysis.pathways.predictor import Predictor
from phenoloom.analysis.pathways.settings import MiningOptions

TARGETS = (
    "targets, F: paper 0.98 / 0.975, coarse 0.92 / 0.88, gaf 0.82 / 0.76, interpro 0.77 / 0.68"
)
ABLATIONS = {
    "no patterns": {"patterns": False},
    "no inference": {"rounds": 0},
    "neither": {"patterns": False, "rounds": 0},
}
OPTIONS = [{"support": 0.25}, {"support": 0.75}, {"specificity": 3}, {"specificity": 5}]
OPTIONS += [{"max_size": 2}]


def load_baseline(folder):
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(folder))
    return importlib.import_module("pathways")


def kegg_ecs(base, code):
    ecs = defaultdict(list)
    for line in (base.DATA / f"kegg/organisms/{code}.link_ec.tsv").read_text().splitlines():
        ids = dict(field.split(":") for field in line.split("\t"))
        ecs[ids[code]].append(ids["ec"])
    return ecs


def convert(name, theirs, labels):
    def graph(parts):
        return EnzymeGraph(*map(frozenset, parts))

    versions = {number: graph(version) for number, version in theirs.versions.items()}
    return Organism(name, name.split("_")[0], Network(graph(theirs.network), labels), versions)


class Cases:
    def __init__(self, base):
        self.hierarchy = Hierarchy(base.PARENTS)
        species = base.airway(base.read_maps(base.DATA / "kegg/reference/ec", "enzyme"))
        self.organisms = [convert(name, each, each.labels) for name, each in species.items()]
        self.min_species = base.MIN_SPECIES
        rng = random.Random(0)
        self.coarse = [convert(n, o, base.coarsen(o.labels, rng)) for n, o in species.items()]

        def own_maps(code):
            return base.Organism.of(base.read_maps(base.DATA / "kegg/organisms" / code, "gene"), {})

        # B. subtilis played no part in choosing the method. Its terms are its ECs', coarsened.
        ecs = kegg_ecs(base, "bsu")
        vague = base.coarsen({gene: base.terms_of(own) for gene, own in ecs.items()}, rng)
        gaf, interpro = base.ecoli_labels()
        self.independent = {
            "gaf": convert("eco", own_maps("eco"), gaf),
            "interpro": convert("eco", own_maps("eco"), interpro),
            "subtilis": convert("bsu", own_maps("bsu"), vague),
        }

    def plan(self, options):
        """A fold for each genus, and a last one of all the species."""
        folds = np.vstack([clade_folds(self.organisms), np.ones(len(self.organisms), bool)])
        knowledge = Knowledge(self.organisms, self.hierarchy, options, folds=folds)
        return Plan(knowledge, knowledge.census.has.sum(axis=0) >= self.min_species)

    def run(self, plan, **ablation):
        knowledge, tried = plan.knowledge, defaultdict(list)
        for fold in range(len(knowledge.folds)):
            predictor = Predictor(knowledge, fold, **ablation)
            targets = [
                (case, organisms[i])
                for i in predictor.experience.left_out
                for case, organisms in [("paper", self.organisms), ("coarse", self.coarse)]
            ]
            for case, target in targets or self.independent.items():
                truth = Known.of(target, knowledge.pathways, knowledge.space)
                tried[case].append(try_methods(plan, predictor, truth))
        return {case: summarise(trials).set_index("method") for case, trials in tried.items()}

    def evaluate(self, organisms):
        folds = clade_folds(organisms)
        knowledge = Knowledge(organisms, self.hierarchy, MiningOptions(), folds=folds)
        plan = Plan(knowledge, knowledge.census.has.sum(axis=0) >= 2)
        return cross_validate(plan).set_index("method")


def f_scores(tables, method):
    return "   ".join(
        f"{case} {table.enzyme_f[method]:.3f} / {table.link_f[method]:.3f}"
        for case, table in tables.items()
    )


def variants(organisms, copies):
    """Each organism several times, every copy its own clade with a tenth of its terms lost."""
    rng = random.Random(0)
    for copy in range(copies):
        for each in organisms:
            labels = {g: t for g, t in sorted(each.network.labels.items()) if rng.random() > 0.1}
            name, network = f"{each.id}-{copy}", replace(each.network, labels=labels)
            yield replace(each, id=name, clade=name, network=network)


def scaling(cases):
    def predict(organisms):
        knowledge = Knowledge(organisms, cases.hierarchy, MiningOptions())
        Predictor(knowledge).predict(Coded.of(cases.independent["gaf"].network, knowledge.space))

    for work, originals in (predict, cases.organisms), (cases.evaluate, cases.organisms[::4]):
        seconds = []
        for copies in 1, 10:
            organisms = list(variants(originals, copies))
            started = time.process_time()
            work(organisms)
            seconds.append(time.process_time() - started)
        print(
            f"{work.__name__}: {len(originals)} organisms {seconds[0]:.1f} s, ten times as many "
            f"{seconds[1]:.1f} s: {seconds[1] / seconds[0]:.1f} times (target 12 at most)"
        )


def small_projects(cases):
    """Means over three draws of a few species, each of another genus."""
    rng, genera = random.Random(0), list({o.clade: o for o in cases.organisms}.values())
    for size in 2, 3, 5, 8:
        table = sum(cases.evaluate(rng.sample(genera, size)) for _ in range(3)) / 3
        print(f"\n{size} species\n{table.round(3).to_string(na_rep='')}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("baselines", type=Path, help="the folder with pathways.py")
    parser.add_argument("--ablation", action="store_true", help="leave out each kind of evidence")
    parser.add_argument("--options", action="store_true", help="vary the mining options")
    parser.add_argument("--scaling", action="store_true", help="time ten times the organisms")
    parser.add_argument("--small", action="store_true", help="try projects of a few species")
    arguments = parser.parse_args()
    base = load_baseline(arguments.baselines)
    base.main()

    cases = Cases(base)
    plan = cases.plan(MiningOptions())
    tables = cases.run(plan)
    print(TARGETS)
    for case, table in tables.items():
        print(f"\n{case}\n{table.round(3).to_string(na_rep='')}", flush=True)
    if arguments.ablation:
        print(f"\n{'default':14}{f_scores(tables, 'calibrated')}")
        for name, ablation in ABLATIONS.items():
            print(f"{name:14}{f_scores(cases.run(plan, **ablation), 'calibrated')}", flush=True)
    if arguments.options:
        for changes in [{}, *OPTIONS]:
            plan = cases.plan(MiningOptions(**changes))
            tables = cases.run(plan)
            print(f"\n{changes or 'defaults'}: {plan.knowledge.in_fold[-1].sum()} patterns")
            for method in "calibrated", "paper":
                print(f"{method:14}{f_scores(tables, method)}", flush=True)
    if arguments.small:
        small_projects(cases)
    if arguments.scaling:
        scaling(cases)


if __name__ == "__main__":
    main()
