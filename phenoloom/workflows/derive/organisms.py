"""Writing each organism whose files, or the reference data, have changed."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from phenoloom.progress import track
from phenoloom.schema.subgraph import Edges, Node, Nodes
from phenoloom.store.bulk import SharedNodes, digest
from phenoloom.store.derived import Derived, organism_stamps
from phenoloom.store.graph import Graph, Transaction
from phenoloom.workflows.derive.genes import Genes
from phenoloom.workflows.derive.library import Library
from phenoloom.workflows.derive.metabolism import metabolism
from phenoloom.workflows.derive.reference import Reference

# While Python works out one organism, the server writes others.
WRITERS = 3


def update_organisms(graph: Graph, library: Library, reference: Reference) -> None:
    stamps = {
        organism: digest(
            [reference.stamp, [s.fingerprint for s in library.sources("organism", organism)]]
        )
        for organism in library.owners("organism")
    }
    written = organism_stamps(graph)
    stale = [organism for organism, stamp in stamps.items() if written.get(organism) != stamp]
    shared = SharedNodes(graph)

    def plan(organism: str) -> tuple[Genes, list[Nodes], list[Edges]]:
        genes = Genes(organism, library.read(library.sources("organism", organism)))
        in_network, versions, links = metabolism(genes, reference)
        edges = [*genes.annotations(reference), *genes.networks(), *links]
        shared.provide(edges)
        return genes, [genes.nodes(in_network), versions], edges

    def update(organisms: Sequence[str]) -> None:
        plans = list(map(plan, organisms))

        def write(transaction: Transaction) -> None:
            for genes, nodes, edges in plans:
                library.save(transaction, "organism", genes.organism)
                Derived(transaction, Node("Organism", genes.organism)).update(
                    nodes,
                    edges,
                    successor=genes.successor,
                    shared=shared.ids,
                    stamp=stamps[genes.organism],
                )

        graph.write(write)

    batches = _whole_files(library, stale)
    pool = ThreadPoolExecutor(WRITERS)
    try:
        for _ in track(pool.map(update, batches), "Writing organisms", len(batches)):
            pass
    finally:
        pool.shutdown(cancel_futures=True)


def _whole_files(library: Library, organisms: Sequence[str]) -> list[list[str]]:
    """One transaction's organisms. Those that come from files of several go in together."""
    together = {entry.source.owner for entry in library.incoming.values() if entry.source.parts > 1}
    alone = [[organism] for organism in organisms if organism not in together]
    return [*alone, sorted(together)] if together else alone
