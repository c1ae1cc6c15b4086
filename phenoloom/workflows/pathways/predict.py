"""`predict`: an organism's pathways, with their enzymes and links, from other organisms'."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from phenoloom.analysis.pathways.calls import Call, make_calls
from phenoloom.analysis.pathways.encoding import Coded
from phenoloom.analysis.pathways.knowledge import Knowledge
from phenoloom.analysis.pathways.lookup import Scores, look_up
from phenoloom.analysis.pathways.matching import Matches, match
from phenoloom.analysis.pathways.paper_score import paper_scores
from phenoloom.analysis.pathways.predictor import Predictor
from phenoloom.analysis.pathways.settings import (
    MIN_CONFIDENCE,
    SCORES,
    MiningOptions,
    check_calling,
)
from phenoloom.errors import LimitError, OptionError
from phenoloom.options import require_choice
from phenoloom.progress import count, note
from phenoloom.schema.results import Results, gene
from phenoloom.schema.subgraph import Node
from phenoloom.store.extract.common import term_names
from phenoloom.store.extract.pathways import gene_names
from phenoloom.store.graph import Graph
from phenoloom.store.runs import save_run
from phenoloom.store.sources import citations
from phenoloom.workflows.outcome import Outcome
from phenoloom.workflows.pathways.inputs import PathwayData
from phenoloom.workflows.pathways.mine import PatternBook
from phenoloom.workflows.project import Project

COLUMNS = {
    "enzyme": ["pathway", "gene", "confidence", "verdict", "match", "symbol", "term", "function"],
    "link": ["pathway", "source", "target", "confidence", "verdict", "match"],
    "pathway": ["pathway", "verdict", "confidence", "completeness", "enzymes", "name"],
}
# With fewer clades than this there is little to calibrate on.
FEW_CLADES = 4
MAX_STORE_MATCHES = 2_000_000


def predict(
    project: Project,
    organism: str,
    *,
    pathways: Sequence[str] = (),
    links: bool = False,
    verdicts: bool = False,
    min_confidence: float = MIN_CONFIDENCE,
    score: str = SCORES[0],
    clades: str | None = None,
    leave_clade_out: bool = False,
    support: float = MiningOptions.support,
    specificity: int = MiningOptions.specificity,
    max_size: int = MiningOptions.max_size,
    relaxation: int = MiningOptions.relaxation,
    annotation: Sequence[str] = (),
    reviewed: bool = False,
    seed: int = 0,
    n_jobs: int = 1,
) -> Outcome:
    """Store enzymes, links and verdicts. The table holds the enzymes, unless asked otherwise."""
    options = MiningOptions(support, specificity, max_size, relaxation)
    check_calling(min_confidence, seed)
    require_choice("score", score, SCORES)
    if links and verdicts:
        raise OptionError("--links and --verdicts are two tables: ask for one at a time.")
    if leave_clade_out and not clades:
        raise OptionError("--leave-clade-out needs --clades, the trait that names the clades.")

    with project.snapshot() as graph:
        data = PathwayData(graph, annotation, clades)
        target = data.target(organism)
        kin = [other for other in data.organisms if data.clade(other) == data.clade(organism)]
        known = data.known(without=kin if leave_clade_out else [organism], reviewed=reviewed)
        chosen, training = data.chosen(pathways, known), [other.id for other in known]
        knowledge = Knowledge(known, data.hierarchy, options, n_jobs=n_jobs)
        network = Coded.of(target, knowledge.space)
        exact = match_in_store(graph, organism, annotation, knowledge, network)
        terms, symbols = term_names(graph), gene_names(graph, organism)
        sources = citations(graph, [organism, *training])

    predictor = Predictor(knowledge, seed=seed)
    prediction = predictor.predict(network, exact)
    scores: Scores = prediction
    if score == "paper":
        scores = paper_scores(network, predictor, exact)
    elif score == "lookup":
        scores = look_up(network, predictor.experience)
    wanted = np.isin(knowledge.pathways, chosen)
    enzymes, joins = make_calls(predictor, prediction, scores, wanted, min_confidence)

    findings = Findings(organism, training, knowledge, terms, symbols)
    called = Counter(call.pathway for call in enzymes)
    for column in np.flatnonzero(wanted):
        pathway = knowledge.pathways[column]
        findings.add_pathway(
            pathway,
            name=data.pathway_names[pathway],
            verdict=prediction.verdicts[column],
            confidence=round(float(prediction.presence[column]), 3),
            completeness=round(float(prediction.completeness[column]), 3),
            enzymes=called[pathway],
        )
    for call in enzymes + joins:
        findings.add_call(call)

    parameters = asdict(options) | {
        "organism": organism,
        "pathways": list(pathways),
        "min_confidence": min_confidence,
        "score": score,
        "clades": clades,
        "leave_clade_out": leave_clade_out,
        "annotation": list(annotation),
        "reviewed": reviewed,
    }
    run = save_run(
        project.graph, "predict", parameters, findings.results, sources=sources, seed=seed
    )
    tally = Counter(row["verdict"] for row in findings.rows["pathway"])
    note(
        f"{organism}: {count(tally['present'], 'pathway')} present, {tally['partial']} partial and "
        f"{tally['absent']} absent, with {count(len(enzymes), 'enzyme call')} and "
        f"{count(len(joins), 'link')}. Learned from {count(len(known), 'other organism')}; "
        f"stored as run {run.id}."
    )
    if len({other.clade for other in known}) < FEW_CLADES:
        note("With so few organisms to learn from, the confidences are rough.")
    kind = "link" if links else "pathway" if verdicts else "enzyme"
    return Outcome(pd.DataFrame(findings.rows[kind], columns=COLUMNS[kind]), run)


def match_in_store(
    graph: Graph, organism: str, annotation: Sequence[str], knowledge: Knowledge, network: Coded
) -> Matches:
    """The exact matches, by Cypher. They are counted first, since a query has no limit of work."""
    table = knowledge.patterns.table
    if len(match(table, network, knowledge.in_fold[0]).pattern) > MAX_STORE_MATCHES:
        raise LimitError(
            f"The patterns match in {organism} more than the limit of {MAX_STORE_MATCHES:,} times. "
            "Lower --max-size, or raise --support or --specificity."
        )
    patterns = [
        {"terms": mined.pattern.terms, "edges": mined.pattern.edges}
        for mined in knowledge.patterns.mined
    ]
    rows = graph.named(
        "match-patterns", organism=organism, patterns=patterns, annotation=list(annotation)
    )
    found = {row["pattern"]: row["matches"] for row in rows}
    return Matches.of(found, table, network)


class Findings:
    """One organism's predictions, as results to store and as rows to print."""

    def __init__(
        self,
        organism: str,
        training: list[str],
        knowledge: Knowledge,
        terms: Mapping[str, str],
        symbols: Mapping[str, str],
    ) -> None:
        self.results = Results(organism=organism, training=training)
        self.rows: dict[str, list[dict[str, Any]]] = {kind: [] for kind in COLUMNS}
        self._organism, self._terms, self._symbols = organism, terms, symbols
        self._book = PatternBook(knowledge, terms, self.results)
        self._pathways: dict[str, tuple[Node, str]] = {}

    def _add(self, kind: str, pathway: str, genes: Sequence[str], **properties: Any) -> Node:
        organism = self._organism
        self.rows[kind].append({"pathway": pathway, **properties})
        identity = [kind, organism, pathway, *genes]
        return self.results.add(
            "Prediction", identity, kind=kind, organism=organism, pathway=pathway, **properties
        )

    def add_pathway(self, pathway: str, *, verdict: str, **properties: Any) -> None:
        node = self._add("pathway", pathway, (), verdict=verdict, **properties)
        self.results.link(node, "IN_ORGANISM", Node("Organism", self._organism))
        self.results.link(node, "OF_PATHWAY", Node("Pathway", pathway))
        self._pathways[pathway] = node, verdict

    def add_call(self, call: Call) -> None:
        whole, verdict = self._pathways[call.pathway]
        kind, roles = (
            ("enzyme", ["gene"]) if len(call.genes) == 1 else ("link", ["source", "target"])
        )
        name = " > ".join(self._symbols[each] for each in call.genes)
        node = self._add(
            kind,
            call.pathway,
            call.genes,
            name=name,
            confidence=call.confidence,
            match=call.match,
            organisms=call.organisms,
            term=call.term,
            **dict(zip(roles, call.genes, strict=True)),
        )
        function = self._terms[call.term] if call.term else None
        self.rows[kind][-1] |= {"verdict": verdict, "symbol": name, "function": function}

        link = self.results.link
        link(node, "PART_OF_PREDICTION", whole)
        for role, each in zip(roles, call.genes, strict=True):
            link(node, "ABOUT", gene(self._organism, each), role=role if kind == "link" else None)
        if call.term:
            link(node, "AS_TERM", Node("Term", call.term))
        for number, similarity in call.patterns:
            link(node, "SUPPORTED_BY", self._book.node(number), similarity=similarity)
