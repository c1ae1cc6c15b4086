"""Times every named query, and checks with PROFILE that none scans a large label.

    python -m benchmarks.queries HOME

HOME is a project that has run benchmarks/motility.toml and benchmarks/airway.toml. Each query gets
the largest case that the graph holds. To have two runs to compare, it may run `predict` again.
"""

import os
import statistics
import sys
import time

from benchmarks.commands import phenoloom, print_table
from phenoloom import Project
from phenoloom.schema.queries import named_query, query_names
from phenoloom.store.runs import list_runs
from phenoloom.store.state import census
from phenoloom.workflows.workbench.query import run_query

TARGET_MS = 200
LARGE = 5000  # nodes of one label
WARM_UPS, REPEATS = 5, 7
CATALYTIC, ISOMERASE, KINASE, LYASE = "GO:0003824", "GO:0016853", "GO:0016301", "GO:0016829"


def first(project, cypher, **parameters):
    return next(iter(project.graph.read(cypher, **parameters)[0].values()))


def largest_cases(project):
    """Parameters by name, and the exceptions for some queries."""
    by_size = project.query("organisms").sort_values("genes", ascending=False)
    organism, other = by_size[by_size["pathways"] > 0]["organism"][:2]
    networked = first(
        project,
        "MATCH (g:Gene) RETURN [g.organism, g.id] ORDER BY COUNT { (g)-[:ASSOCIATED]-() } DESC",
    )
    predictions = list_runs(project.graph, "predict")
    target = predictions[-1].properties["organism"]
    if len(predictions) < 2:
        phenoloom(project, "predict", target, "--min-confidence", 0.3)
    before, after = [run.id for run in list_runs(project.graph, "predict")[-2:]]
    whole = project.results(after, "pathway").sort_values("enzymes").iloc[-1]
    busiest = project.results(after, "link")["source"].mode()[0]
    conserved = project.results(list_runs(project.graph, "conserve")[-1].id).iloc[0]
    shared = {
        "organism": organism,
        "other": other,
        "pathway": whole["pathway"],
        "term": CATALYTIC,
        "terms": [KINASE, ISOMERASE, KINASE, LYASE],
        "patterns": [{"terms": [KINASE, ISOMERASE, KINASE], "edges": [[0, 1], [1, 2]]}],
        "dataset": "cogs",
        "feature": "COG0052",
        "trait": "motility",
        "ortholog": first(
            project, "MATCH (o:Ortholog) RETURN o.id ORDER BY COUNT { (o)<--() } DESC LIMIT 1"
        ),
        "id": whole["id"],
        "before": before,
        "after": after,
    }
    gene = dict(zip(("organism", "gene"), networked, strict=True))
    return shared, {
        "term-ancestors": {"term": first(project, "MATCH (t:Term) RETURN t.id ORDER BY -t.depth")},
        "term-descendants": {"term": "GO:0008150"},
        "gene": {"organism": target, "gene": busiest},
        "match-stored-pattern": {"pattern": project.results(after, "pattern")["id"][0]},
        "gene-partners": gene,
        "gene-findings": {"organism": target, "gene": busiest},
        "predicted-pathway": {"organism": target},
        "module": {"id": first(project, "MATCH (m:Module) RETURN m.id ORDER BY m.size DESC")},
        "conserved-module": {"id": conserved["id"]},
        "trait-pathways": {"trait": conserved["trait"]},
        "reviews": {"id": None},
    }


def scans(plan):
    """What each scanning operator of a plan goes through, and how many rows that gave."""
    if "Scan" in plan["operatorType"]:
        yield plan["args"]["Details"], plan["rows"]
    for child in plan.get("children", []):
        yield from scans(child)


def profile(project, query, parameters):
    """The plan, from a transaction that is rolled back, since one of the queries writes."""
    with project.graph._driver.session() as session, session.begin_transaction() as transaction:
        summary = transaction.run(f"PROFILE {query.cypher}", parameters).to_eager_result().summary
        transaction.rollback()
    return summary.profile


def measured(project, query, parameters):
    """Rows, and the milliseconds to check the names, run it, and convert its rows.

    The median by the clock, and the mean CPU time of client and server together.
    """
    server = project.server.process()
    times, cpu, rows = [], [], [None]
    for _ in range(WARM_UPS + REPEATS):
        cpu.append(time.process_time() + sum(server.cpu_times()[:2]))
        started = time.perf_counter()
        if query.name == "review":
            profile(project, query, parameters)
        else:
            _, rows = run_query(project, query.name, parameters)
        times.append(1000 * (time.perf_counter() - started))
    spent = time.process_time() + sum(server.cpu_times()[:2]) - cpu[WARM_UPS]
    return len(rows), statistics.median(times[WARM_UPS:]), 1000 * spent / REPEATS


def main(home):
    with Project(home) as project:
        shared, special = largest_cases(project)
        print({label: n for label, n in census(project.graph).items() if n >= LARGE}, end="\n\n")
        table, failed = [], []
        for query in map(named_query, query_names()):
            given = shared | special.get(query.name, {})
            parameters = {key: given.get(key, value) for key, value in query.examples.items()}
            rows, milliseconds, cpu = measured(project, query, parameters)
            scanned = dict(scans(profile(project, query, parameters)))
            described = ", ".join(f"{what} ({size:,})" for what, size in scanned.items())
            table.append([query.name, f"{rows:,}", f"{milliseconds:.0f}", f"{cpu:.0f}", described])
            if milliseconds > TARGET_MS or max(scanned.values(), default=0) >= LARGE:
                failed.append(query.name)
        print_table(["Query", "Rows", "ms", "CPU ms", "Scans"], table)
        for words in ["query", "organisms"], ["query", "--help"]:
            cpu = sum(os.times()[2:4])
            seconds = min(phenoloom(project, *words).seconds for _ in range(REPEATS))
            cpu = (sum(os.times()[2:4]) - cpu) / REPEATS
            print(f"phenoloom {' '.join(words)}: {seconds:.2f} s at best, {cpu:.2f} s of CPU")
        print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    if failed:
        raise SystemExit(f"Over {TARGET_MS} ms, or scanning a large label: {', '.join(failed)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
