"""Every command and public function at three sizes, with peak memory and compile time.

Usage: python -m benchmarks.scale DATA [--sizes 0.25 1 10]
At size 1 there are 48 genomes, 13 networks and a table of 1,793 genomes. Each is a real one with
a random tenth of its genes, edges or counts taken out, so none is an input that was tuned to.
`fetch` is left out: its time is the services'.
"""

import argparse
import gzip
import json
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.commands import PROGRAM, measure, phenoloom, print_table, scratch_project
from benchmarks.studies import write_genera

FUNCTIONS = Path(__file__).with_name("scale_functions.py")
KEPT = 0.9


def thinned(source, random):
    header, *lines = gzip.decompress(source.read_bytes()).decode("latin-1").splitlines(True)
    keep = random.random(len(lines)) < KEPT
    return header + "".join(x for x, kept in zip(lines, keep, strict=True) if kept or x[0] == "#")


def write_inputs(data, folder, size, random):
    """Returns the ids of a genome and of a network."""
    for name in "genomes", "string":
        (folder / name).mkdir()
    genomes = sorted((data / "genomes/airway").iterdir())
    random.shuffle(genomes)
    for number, source in enumerate(islice(cycle(genomes), round(48 * size))):
        genome = f"{source.name.partition('.')[0]}_{number}"
        (folder / "genomes" / f"{genome}.emapper.annotations").write_text(thinned(source, random))
    genera = pd.read_csv(write_genera(folder / "genomes", folder / "genera.tsv"), sep="\t")
    genera["coccus"] = np.where(genera.genus.str.endswith("coccus"), "yes", "no")
    genera.to_csv(folder / "genera.tsv", sep="\t", index=False)

    labels = pd.read_csv(data / "string/flagellated.tsv", sep="\t", dtype=str)
    labels = labels.iloc[np.argsort(labels.groupby("flagellated").cumcount(), kind="stable")]
    traits = ["taxid\tflagellated\n"]
    pairs = cycle(zip(labels.taxid, labels.flagellated, strict=True))
    for number, (taxid, label) in enumerate(islice(pairs, round(13 * size)), 9_000_000):
        (links,) = (data / "string/networks").glob(f"{taxid}.*")
        (cogs,) = (data / "string/orthology").glob(f"{taxid}.*")
        # An edge is listed both ways, so one way is dropped before a tenth of the rest is.
        header, *rows = thinned(links, random).splitlines(True)
        one_way = header + "".join(row for row in rows if row.split()[0] < row.split()[1])
        files = {
            "protein.links.txt": one_way,
            "cogs.tsv": gzip.decompress(cogs.read_bytes()).decode(),
        }
        for name, text in files.items():
            text = text.replace(f"{taxid}.", f"{number}.")
            (folder / "string" / f"{number}.{name}").write_text(text)
        traits.append(f"{number}\t{label}\n")
        if taxid == "85962":  # the first flagellated one, so that every size has it
            network = number
    (folder / "flagellated.tsv").write_text("".join(traits))

    counts = pd.read_csv(data / "traits/cog_counts.tsv.gz", sep="\t", index_col=0)
    lineage = pd.read_csv(data / "traits/genomes.tsv", sep="\t", index_col=0).loc[counts.index]
    rows = np.resize(random.permutation(len(counts)), round(len(counts) * size))
    ids = pd.Index([f"genome{number}" for number in range(len(rows))], name="genome")
    table = counts.iloc[rows] * (random.random((len(rows), counts.shape[1])) < KEPT)
    table.set_axis(ids).to_csv(folder / "cogs.tsv", sep="\t")
    lineage.iloc[rows].set_axis(ids).to_csv(folder / "lineage.tsv", sep="\t")

    lines = next((folder / "genomes").glob(f"{genome}.*")).read_text().splitlines()
    genes = [line.split("\t")[0] for line in lines[100:200]]
    (folder / "genes.txt").write_text("\n".join(genes))
    step = f'kind = "enrich"\norganism = "{genome}"\ngenes = {json.dumps(genes)}'
    (folder / "study.toml").write_text(f"[[analysis]]\n{step}\n")
    return genome, network


def commands(data, folder, genome, network):
    flagellum = ["--query", "COG1338", "COG1298", "COG1536"]
    return {
        "db status, which makes the schema": ["db", "status"],
        "load go": ["load", "go", data / "go/go-basic-2021-12-15.obo.xz"],
        "load kegg": ["load", "kegg", data / "kegg/reference/ec"],
        "load genome": ["load", "genome", folder / "genomes"],
        "load genome, unchanged": ["load", "genome", folder / "genomes"],
        "load string": ["load", "string", folder / "string"],
        "load names": ["load", "names", data / "traits/cognames2003-2014.tab.gz"],
        "load table": ["load", "table", folder / "cogs.tsv", "--name", "cogs"],
        "load traits": ["load", "traits", *folder.glob("[fgl]*.tsv")],
        "spice, of the genomes' ECs": ["spice", "ec", "--trait", "coccus", "--clades", "none"],
        "spice": ["spice", "cogs", "--trait", "motility"],
        "classify": ["classify", "cogs", "--unlabelled"],
        "evaluate spice": ["evaluate", "spice", "cogs", "--trait", "gram", "--method", "spice"],
        "dense": ["dense", network, *flagellum],
        "dense --all": ["dense", network, *flagellum, "--all", "--density", "0.9"],
        "conserve": ["conserve", "--trait", "flagellated", "--quorum", "0.8"],
        "enrich": ["enrich", genome, "--genes-file", folder / "genes.txt"],
        "mine": ["mine"],
        "predict": ["predict", genome],
        "holes": ["holes", genome],
        "evaluate pathways": ["evaluate", "pathways", "--clades", "genus"],
        "query": ["query", "term-ancestors", "--param", "term=GO:0004022"],
        "review list": ["review", "list"],
        "review accept": ["review", "accept", "spice-2/1", "--by", "benchmark"],
        "review reject": ["review", "reject", "spice-2/2", "--by", "benchmark"],
        "review history": ["review", "history"],
        "runs list": ["runs", "list"],
        "runs show": ["runs", "show"],
        "runs export": ["runs", "export", "--output", folder / "export.tsv"],
        "report": ["report", "--output", folder / "report.html"],
        "runs delete": ["runs", "delete", "spice-1"],
        "load sbml": ["load", "sbml", data / "formats/sbml/gapseq_LP.xml.gz"],
        "unload": ["unload", "gapseq_LP.xml.gz"],
        "run, of one enrichment": ["run", folder / "study.toml"],
        "load settings, which redoes every genome": ["load", "settings", "--reversible"],
        "db browser": ["db", "browser", "--no-open"],
        "db dump": ["db", "dump", folder / "graph.dump"],
        "db restore": ["db", "restore", folder / "graph.dump", "--replace"],
        "db stop": ["db", "stop"],
        "db start": ["db", "start"],
    }


def functions(project, network, environment=None):
    words = [sys.executable, FUNCTIONS, project.home, network]
    return json.loads(measure(*words, environment=environment).output)


def measured_at(data, size, first_call):
    with tempfile.TemporaryDirectory() as scratch, scratch_project() as project:
        folder = Path(scratch)
        genome, network = write_inputs(data, folder, size, np.random.default_rng(0))
        cells = {"--help": measure(PROGRAM, "--help")}
        for name, arguments in commands(data, folder, genome, network).items():
            if name == "db browser":
                server = project.server.process().memory_info().rss / 2**20
                cells |= functions(project, network)
                if first_call is not None:
                    cold = {"NUMBA_CACHE_DIR": str(folder / "numba")}
                    first_call |= functions(project, network, cold)
            cells[name] = phenoloom(project, *arguments)
            print(size, name, f"{cells[name].seconds:.1f} s", file=sys.stderr)
    column = {name: f"{cell[0]:.2f} s, {cell[1]:,.0f} MB" for name, cell in cells.items()}
    return column | {"Neo4j itself, after all that": f"{server:,.0f} MB"}


def main(data, sizes):
    first_call = {}
    columns = [measured_at(data, size, None if first_call else first_call) for size in sizes]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print_table(["Command or function", *(f"Size {size:g}" for size in sizes)], rows)
    print()
    compiled = [
        [name, f"{first_call[name][0]:.1f}"] for name in first_call if "Project" not in name
    ]
    print_table(["Function", "First call ever, s"], compiled)
    with scratch_project() as project:
        seconds, megabytes, _ = phenoloom(project, "demo")
    print(f"\n`demo`, on a new server that has started: {seconds:.1f} s, {megabytes:,.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=float, nargs="+", default=[0.25, 1, 10])
    main(**vars(parser.parse_args()))
