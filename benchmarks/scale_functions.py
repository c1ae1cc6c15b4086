"""The public functions, timed for `scale.py`. Memory is this process's peak so far."""

import json
import resource
import sys
import time

from phenoloom import Project, SpiceClassifier, dense_modules, dense_subgraphs

measured = {}


def timed(name, function, *arguments, **options):
    started = time.perf_counter()
    result = function(*arguments, **options)
    seconds = time.perf_counter() - started
    measured[f"`{name}`"] = seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return result


def main(home, organism):
    project = Project(home)
    flagellar = (
        "MATCH (:Organism {id: $organism})-->(gene:Gene)-->(:Ortholog {category: 'N'}) "
        "RETURN DISTINCT gene.id AS id"
    )
    genes = timed("Project.query", project.query, flagellar, organism=organism)["id"]
    timed("Project.runs", project.runs)
    timed("Project.py2neo", project.py2neo)
    timed("Project.results", project.results)
    timed("Project.network", project.network, "term-ancestors", term="GO:0004022")
    versions = "MATCH (version:PathwayVersion) RETURN version.organism AS id LIMIT 1"
    timed("Project.enzyme_graph", project.enzyme_graph, project.query(versions)["id"][0])
    network = timed("Project.string_network", project.string_network, organism)
    query = [gene for gene in genes if gene in network]
    timed("dense_modules", dense_modules, network, query)
    timed("dense_subgraphs", lambda: sum(1 for _ in dense_subgraphs(network, query, density=0.9)))
    values, traits = timed("Project.dataset", project.dataset, "cogs")
    known = traits["motility"].notna()
    model = timed(
        "SpiceClassifier.fit", SpiceClassifier().fit, values[known], traits.motility[known]
    )
    timed("SpiceClassifier.predict", model.predict, values)
    print(json.dumps(measured))


if __name__ == "__main__":
    main(*sys.argv[1:])
