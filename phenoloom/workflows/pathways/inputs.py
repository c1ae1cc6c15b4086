"""From the graph to the organisms that pathway mining learns from, and to its target."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor

from phenoloom.analysis.metabolism import MIN_REACTIONS, EnzymeGraph
from phenoloom.analysis.ontology import Hierarchy
from phenoloom.analysis.pathways.organisms import Labels, Network, Organism
from phenoloom.errors import OptionError, unknown
from phenoloom.schema.model import bare_pathway
from phenoloom.store.extract.common import (
    hierarchy_parents,
    organism_names,
    organism_traits,
    require_organism,
)
from phenoloom.store.extract.pathways import (
    accepted_members,
    annotation_kinds,
    enzyme_links,
    gene_functions,
    links_by_pathway,
    pathway_names,
    version_members,
)
from phenoloom.store.graph import Graph

# While Python takes in one organism, the server reads others.
READERS = 3
HOW_TO_GET_PATHWAYS = (
    "Load KEGG's maps (`phenoloom load kegg`), or models with groups (`phenoloom load sbml`)."
)


class PathwayData:
    """Reads with one choice of annotation. An organism with none of that kind uses all it has.

    `clades` names the trait whose values group the organisms. One with no value stands alone.
    """

    def __init__(self, graph: Graph, annotation: Sequence[str], clades: str | None = None) -> None:
        self.graph, self._annotation = graph, list(annotation)
        parents = hierarchy_parents(graph, part_of=False, aspect="molecular_function")
        if not parents:
            raise OptionError("Pathways need GO's terms. Run `phenoloom load go FILE` first.")
        self.hierarchy = Hierarchy(parents)
        self.organisms = list(organism_names(graph))
        self.pathway_names = pathway_names(graph)
        self._specific: dict[frozenset[str], frozenset[str]] = {}

        traits = organism_traits(graph) if clades else {}
        if clades and clades not in traits:
            raise unknown("organism trait", clades, traits, "Run `phenoloom load traits FILE`.")
        self._clades = traits[clades] if clades else {}

        kinds: set[str] = set()
        for organism in self.organisms:
            if kinds.issuperset(annotation):
                break
            kinds |= annotation_kinds(graph, organism)
        if missing := sorted(set(annotation) - kinds):
            raise unknown("annotation", missing[0], kinds, "Run `phenoloom load genome FILE`.")

    def clade(self, organism: str) -> str:
        value = self._clades.get(organism)
        return f"clade {value}" if value else f"organism {organism}"

    def labels(self, organism: str, *, enzymes_only: bool, strict: bool = False) -> Labels:
        """With `strict`, it is an error for the organism to lack the chosen annotation."""
        for annotation in self._annotation, []:
            terms = gene_functions(self.graph, organism, annotation, enzymes_only=enzymes_only)
            if not annotation or not terms or any(terms.values()):
                break
            if strict:
                kinds = annotation_kinds(self.graph, organism)
                raise OptionError(
                    f"{organism} has no terms from {' or '.join(annotation)}. "
                    f"Its annotations are: {', '.join(sorted(kinds)) or 'none'}."
                )
        return {gene: self._most_specific(frozenset(own)) for gene, own in terms.items()}

    def _most_specific(self, terms: frozenset[str]) -> frozenset[str]:
        if terms not in self._specific:
            live = (term for term in terms if term in self.hierarchy)
            self._specific[terms] = self.hierarchy.most_specific(live)
        return self._specific[terms]

    def target(self, organism: str) -> Network:
        """The terms and unlabelled links of an organism, and nothing else of it."""
        require_organism(self.graph, organism)
        labels = self.labels(organism, enzymes_only=True, strict=True)
        if not labels:
            raise OptionError(
                f"{organism} has no enzyme graph. It needs ECs, KOs or GO terms (`phenoloom load "
                "genome`) and KEGG's reference maps, or else its own maps or an SBML model."
            )
        if not any(labels.values()):
            raise OptionError(
                f"No enzyme of {organism} has a GO term or an EC. "
                f"Run `phenoloom load genome FILE --organism {organism}`."
            )
        links = frozenset(enzyme_links(self.graph, organism))
        return Network(EnzymeGraph(frozenset(labels), links), labels)

    def known(self, *, without: Collection[str] = (), reviewed: bool = False) -> list[Organism]:
        """The organisms that have a pathway version and terms to spell it with."""
        wanted = [organism for organism in self.organisms if organism not in without]
        with ThreadPoolExecutor(READERS) as pool:
            known = list(filter(None, pool.map(lambda o: self._known(o, reviewed), wanted)))
        if not known:
            raise OptionError(
                f"No {'other ' if without else ''}organism has a pathway to learn from: one of "
                f"{MIN_REACTIONS} or more reactions, whose genes have GO terms or ECs. "
                + HOW_TO_GET_PATHWAYS
            )
        return known

    def _known(self, organism: str, reviewed: bool) -> Organism | None:
        members = version_members(self.graph, organism)
        accepted = accepted_members(self.graph, organism) if reviewed else {}
        if not members and not accepted:
            return None
        labels = self.labels(organism, enzymes_only=True)
        pathways_of = links_by_pathway(self.graph, organism)
        links = defaultdict(list)
        for link, pathways in pathways_of.items():
            for pathway in pathways:
                links[pathway].append(link)
        known = Organism(
            organism,
            self.clade(organism),
            Network(EnzymeGraph(frozenset(labels), frozenset(pathways_of)), labels),
            {p: EnzymeGraph(frozenset(genes), frozenset(links[p])) for p, genes in members.items()},
        ).with_members({p: genes for p, genes in accepted.items() if p in self.pathway_names})
        return known if known.versions and any(labels.values()) else None

    def chosen(self, pathways: Sequence[str], known: Sequence[Organism]) -> list[str]:
        """The ids of the named pathways, or of all that can be learned. `map00010` is `00010`."""
        learned = {pathway for organism in known for pathway in organism.versions}
        ids = set()
        for name in pathways:
            pathway = name if name in self.pathway_names else bare_pathway(name)
            if pathway not in self.pathway_names:
                raise unknown("pathway", name, learned)
            if pathway not in learned:
                raise OptionError(
                    f"None of the organisms to learn from has pathway {pathway} "
                    f"({self.pathway_names[pathway]}). Load one that has it."
                )
            ids.add(pathway)
        return sorted(ids or learned)
