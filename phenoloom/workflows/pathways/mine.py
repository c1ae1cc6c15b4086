"""`mine`: the frequent patterns of each pathway, stored as small graphs."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.patterns import canonical_string
from phenoloom.analysis.pathways.settings import MiningOptions
from phenoloom.progress import count, note
from phenoloom.schema.results import Results
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.common import term_names
from phenoloom.store.runs import save_run
from phenoloom.store.sources import citations
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.pathways.inputs import PathwayData
from phenoloom.workflows.project import Project

COLUMNS = ["pathway", "pattern", "size", "support", "versions", "selectivity", "name"]


def mine(
    project: Project,
    pathways: Sequence[str] = (),
    *,
    support: float = MiningOptions.support,
    specificity: int = MiningOptions.specificity,
    max_size: int = MiningOptions.max_size,
    relaxation: int = MiningOptions.relaxation,
    annotation: Sequence[str] = (),
    reviewed: bool = False,
    n_jobs: int = 1,
) -> Outcome:
    """Mine the named pathways, or all of them, in every organism that has a version."""
    options = MiningOptions(support, specificity, max_size, relaxation)
    with project.snapshot() as graph:
        data = PathwayData(graph, annotation)
        known = data.known(reviewed=reviewed)
        chosen = data.chosen(pathways, known)
        names, sources = term_names(graph), citations(graph, [organism.id for organism in known])

    knowledge = Knowledge(known, data.hierarchy, options, pathways=chosen, n_jobs=n_jobs)
    results = Results(training=[organism.id for organism in known])
    book = PatternBook(knowledge, names, results)
    rows = sorted(
        map(book.describe, range(len(knowledge.patterns.mined))),
        key=lambda row: (row["pathway"], -row["support"], -row["size"], row["canonical"]),
    )
    for row in rows:
        row["pattern"] = row["canonical"]
    for number in range(len(rows)):
        book.node(number)
    parameters = {"pathways": list(pathways), "annotation": list(annotation), "reviewed": reviewed}
    run = save_run(project.graph, "mine", parameters | asdict(options), results, sources=sources)

    with_patterns = len({row["pathway"] for row in rows})
    note(
        f"Mined {count(len(rows), 'pattern')} of {count(with_patterns, 'pathway')} "
        f"from {count(len(known), 'organism')}, as run {run.id}."
    )
    if with_patterns < len(chosen):
        note(
            f"No pattern is frequent in {count(len(chosen) - with_patterns, 'pathway')}. "
            "A pattern needs two versions at least; a lower --support or --specificity may help."
        )
    return Outcome(pd.DataFrame(rows, columns=COLUMNS), run)


class PatternBook:
    """Adds mined patterns to a run's results, each at most once."""

    def __init__(self, knowledge: Knowledge, names: Mapping[str, str], results: Results) -> None:
        self._knowledge, self._results = knowledge, results
        # Nearly every molecular function ends so, and a caption has little room.
        self._names = {term: names[term].removesuffix(" activity") for term in knowledge.space.ids}
        self._experience = knowledge.experience()
        self._selectivity = knowledge.patterns.standing(self._experience).selectivity
        self._nodes: dict[int, Node] = {}

    def describe(self, number: int) -> dict[str, Any]:
        knowledge = self._knowledge
        mined = knowledge.patterns.mined[number]
        terms, edges = mined.pattern.terms, mined.pattern.edges
        return {
            "name": canonical_string([f" {self._names[t]} " for t in terms], edges).strip(),
            "pathway": mined.pathway,
            "canonical": mined.pattern.canonical(),
            "size": len(terms),
            "support": int(mined.holders.sum()),
            "versions": int(self._experience.versions[knowledge.patterns.pathway[number]]),
            "selectivity": round(float(self._selectivity[number]), 6),
            "organisms": [
                knowledge.organisms[i].id for i in np.flatnonzero(mined.holders).tolist()
            ],
        }

    def node(self, number: int) -> Node:
        if number in self._nodes:
            return self._nodes[number]
        results, mined = self._results, self._knowledge.patterns.mined[number]
        properties = self.describe(number)
        node = results.add("Pattern", [mined.pathway, properties["canonical"]], **properties)
        results.link(node, "PATTERN_OF", Node("Pathway", mined.pathway))
        steps = []
        for position, term in enumerate(mined.pattern.terms):
            name = self._names[term]
            steps.append(results.add("PatternNode", None, name=name, term=term, position=position))
            results.link(node, "HAS_NODE", steps[-1])
            results.link(steps[-1], "OF_TERM", Node("Term", term))
        for source, target in mined.pattern.edges:
            results.link(steps[source], "NEXT", steps[target])
        self._nodes[number] = node
        return node
