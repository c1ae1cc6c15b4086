"""The pathway commands on a real server: their times, and E. coli from InterProScan alone.

    python -m benchmarks.pathways_server BASELINES HOME

HOME is a project that has run airway.toml and loaded the genera (see `studies.py`), and no more.
Times are CPU seconds of the command and the server together, and seconds by the clock.
"""

import argparse
import io
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd

from benchmarks.commands import PROGRAM
from benchmarks.pathways import load_baseline
from phenoloom import Project
from phenoloom.store.extract.pathways import links_by_pathway, version_members

ECOLI = "ecoli-interproscan"


def timed(server, *words):
    """The output of a command, its CPU seconds and the seconds that passed."""

    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) + sum(server.cpu_times()[:2])

    before, started = cpu(), time.perf_counter()
    done = subprocess.run([*map(str, words)], check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout, cpu() - before, time.perf_counter() - started


def speed(phenoloom, baseline_seconds):
    options = "--clades genus --min-organisms 30 --annotation ec"
    table, cpu, wall = phenoloom("evaluate", "pathways", *options.split())
    print(table.round(3).to_string(index=False, na_rep=""))
    print(
        f"evaluate: {cpu:.1f} s ({wall:.1f} s passed), {cpu / baseline_seconds:.2f} of the baseline"
    )
    for organism in "Streptococcus_oralis", "Staphylococcus_aureus", "Cupriavidus_gilardii":
        table, cpu, wall = phenoloom("predict", organism)
        print(f"predict {organism}: {len(table)} calls, {cpu:.1f} s ({wall:.1f} s passed)")


def interproscan_alone(phenoloom, project, base):
    """The network too comes from the terms, through GO's cross-references and the maps."""
    folder = base.DATA / "genomes/ecoli"
    locus = {
        row[1]: found[0]
        for row in base.rows(folder / "ecocyc.gaf.gz", "!")
        if (found := re.search(r"\bb\d{4}\b", row[10]))
    }
    truth = base.Organism.of(base.read_maps(base.DATA / "kegg/organisms/eco", "gene"), {}).versions
    counts = project.graph.read(
        "MATCH (v:PathwayVersion) RETURN v.pathway AS pathway, count(*) AS organisms"
    )
    scored = [r["pathway"] for r in counts if r["organisms"] >= base.MIN_SPECIES]

    def report(name, genes, links):
        def of(pathway):
            return (
                {locus.get(gene, gene) for on, gene in genes if on == pathway},
                {(locus.get(a, a), locus.get(b, b)) for on, a, b in links if on == pathway},
            )

        tasks = [base.precision_recall(of(p), truth[p]) for p in scored if p in truth]
        print(f"{name:11}{base.summary(tasks)}")

    phenoloom("load", "genome", folder / "interproscan.tsv.gz", "--organism", ECOLI)
    try:
        for score in "calibrated", "paper", "lookup":
            genes = phenoloom("predict", ECOLI, "--score", score)[0][["pathway", "gene"]]
            links = phenoloom("predict", ECOLI, "--score", score, "--links")[0]
            report(score, genes.to_numpy(), links[["pathway", "source", "target"]].to_numpy())
        versions, links = (f(project.graph, ECOLI) for f in (version_members, links_by_pathway))
        report(
            "projection",
            [(pathway, gene) for pathway, genes in versions.items() for gene in genes],
            [(pathway, *link) for link, pathways in links.items() for pathway in pathways],
        )
    finally:
        phenoloom("unload", "interproscan.tsv.gz", "--of", ECOLI)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("baselines", type=Path, help="the folder with pathways.py")
    parser.add_argument("home", type=Path)
    arguments = parser.parse_args()
    base = load_baseline(arguments.baselines)

    with Project(arguments.home) as project:
        own_maps = "MATCH (version:PathwayVersion {origin: 'kgml'}) RETURN 1 LIMIT 1"
        if project.loaded_graph().read(own_maps):
            raise SystemExit("HOME has organisms' own KEGG maps, and E. coli's are the answers.")
        server = project.server.process()

        def phenoloom(*words):
            common = ["--home", arguments.home, "--format", "tsv", "--jobs", 1]
            text, cpu, wall = timed(server, PROGRAM, *words, *common)
            table = pd.read_csv(io.StringIO(text or "none"), sep="\t", dtype={"pathway": str})
            return table, cpu, wall

        text, cpu, wall = timed(server, sys.executable, "-B", base.__file__)
        print(f"{text}baseline: {cpu:.1f} s ({wall:.1f} s passed)", flush=True)
        speed(phenoloom, cpu)
        interproscan_alone(phenoloom, project, base)


if __name__ == "__main__":
    main()
