"""The graph model, declared once: labels, their keys, relationships and the format version."""

import re
from typing import NamedTuple

FORMAT_VERSION = 1
# The traits that make up a lineage, coarsest first.
RANKS = (
    "domain",
    "superkingdom",
    "kingdom",
    "phylum",
    "class",
    "order",
    "family",
    "genus",
    "species",
)


class Label(NamedTuple):
    key: str  # the property that is unique
    group: str
    meaning: str


class Relationship(NamedTuple):
    source: str
    type: str
    target: str


LABELS = {
    "Term": Label("id", "Reference", "a GO term"),
    "Enzyme": Label("id", "Reference", "an EC number"),
    "Ortholog": Label("id", "Reference", "a KO, COG or eggNOG group"),
    "Reaction": Label("id", "Reference", "a KEGG reaction"),
    "Compound": Label("id", "Reference", "a KEGG compound"),
    "Pathway": Label("id", "Reference", "a KEGG map or an SBML group"),
    "Organism": Label("id", "Organisms", "a genome, with all that its files say"),
    "Gene": Label("key", "Organisms", "one gene, whichever file named it"),
    "PathwayVersion": Label("key", "Organisms", "a pathway as one organism has it"),
    "Dataset": Label("id", "Tables", "a table of samples by features"),
    "Sample": Label("key", "Tables", "a row of a dataset"),
    "Feature": Label("key", "Tables", "a column of a dataset, with its values as an array"),
    "Trait": Label("id", "Tables", "a trait, or a rank of the lineage"),
    "Run": Label("id", "Results", "one analysis, with its parameters, seed and sources"),
    "FeatureGroup": Label("id", "Results", "features that Spice picked together"),
    "Module": Label("id", "Results", "a dense and enriched set of proteins"),
    "ConservedModule": Label("id", "Results", "similar modules of the organisms with a trait"),
    "Pattern": Label("id", "Results", "a frequent pattern of a pathway's templates"),
    "PatternNode": Label("id", "Results", "one step of a pattern"),
    "Prediction": Label("id", "Results", "a predicted enzyme, link, pathway, gene or class"),
    "Review": Label("id", "Results", "a curator's verdict on a finding"),
    "Source": Label("key", "Bookkeeping", "a loaded file: name, checksum and release"),
    "Content": Label("key", "Bookkeeping", "a file's records or a fitted model, packed"),
    "Phenoloom": Label("id", "Bookkeeping", "the format version, the settings and the write lock"),
}

# One review belongs to the same finding in every run.
REVIEWED = ("FeatureGroup", "Module", "ConservedModule", "Pattern", "Prediction")
FOUND = (*REVIEWED, "PatternNode")  # all that a run finds
# The kind of a finding that has no `kind` of its own, as a Prediction has.
KIND_OF_LABEL = {
    "FeatureGroup": "group",
    "Module": "module",
    "ConservedModule": "conserved",
    "Pattern": "pattern",
}
KINDS = (*KIND_OF_LABEL.values(), "class", "pathway", "enzyme", "link", "hole")
INDEXES = tuple((label, "finding") for label in ("Review", *REVIEWED))

IS_A = Relationship("Term", "IS_A", "Term")
PART_OF = Relationship("Term", "PART_OF", "Term")
SUBSTRATE_OF = Relationship("Compound", "SUBSTRATE_OF", "Reaction")
PRODUCES = Relationship("Reaction", "PRODUCES", "Compound")
# What a link table, or a map, says of two kinds of reference node.
REFERENCE_LINKS = {
    (source, target): Relationship(source, kind, target)
    for source, kind, target in [
        ("Ortholog", "HAS_EC", "Enzyme"),
        ("Ortholog", "CATALYZES", "Reaction"),
        ("Ortholog", "IN_PATHWAY", "Pathway"),
        ("Ortholog", "IMPLIES", "Term"),
        ("Enzyme", "ACTS_ON", "Compound"),
        ("Enzyme", "CATALYZES", "Reaction"),
        ("Enzyme", "IN_PATHWAY", "Pathway"),
        ("Enzyme", "IMPLIES", "Term"),
        ("Compound", "TAKES_PART_IN", "Reaction"),
        ("Compound", "IN_PATHWAY", "Pathway"),
        ("Reaction", "IN_PATHWAY", "Pathway"),
        ("Reaction", "IMPLIES", "Term"),
    ]
}

HAS_GENE = Relationship("Organism", "HAS_GENE", "Gene")
HAS_VERSION = Relationship("Organism", "HAS_VERSION", "PathwayVersion")
VERSION_OF = Relationship("PathwayVersion", "VERSION_OF", "Pathway")
MEMBER_OF = Relationship("Gene", "MEMBER_OF", "PathwayVersion")
HAS_TERM = Relationship("Gene", "HAS_TERM", "Term")
LACKS_TERM = Relationship("Gene", "LACKS_TERM", "Term")
HAS_EC = Relationship("Gene", "HAS_EC", "Enzyme")
HAS_ORTHOLOG = Relationship("Gene", "HAS_ORTHOLOG", "Ortholog")
FEEDS = Relationship("Gene", "FEEDS", "Gene")
ASSOCIATED = Relationship("Gene", "ASSOCIATED", "Gene")
BINDS = Relationship("Gene", "BINDS", "Gene")

HAS_SAMPLE = Relationship("Dataset", "HAS_SAMPLE", "Sample")
HAS_FEATURE = Relationship("Dataset", "HAS_FEATURE", "Feature")
COUNTS_ORTHOLOG = Relationship("Feature", "COUNTS", "Ortholog")
COUNTS_ENZYME = Relationship("Feature", "COUNTS", "Enzyme")
SAMPLE_TRAIT = Relationship("Sample", "HAS_TRAIT", "Trait")
ORGANISM_TRAIT = Relationship("Organism", "HAS_TRAIT", "Trait")

RESULT_LINKS = [
    Relationship(source, kind, target)
    for source, kind, targets in [
        ("Run", "FOUND", FOUND),
        ("Run", "OF_TRAIT", ["Trait"]),
        ("Run", "ON_DATASET", ["Dataset"]),
        ("Run", "SEEDED_BY", ["Run"]),
        ("Run", "USED", ["Run"]),
        ("Run", "HAS_CONTENT", ["Content"]),
        ("FeatureGroup", "INCLUDES", ["Feature", "Ortholog", "Enzyme"]),
        ("FeatureGroup", "ABOUT", ["Ortholog", "Enzyme"]),
        ("Module", "HAS_MEMBER", ["Gene"]),
        ("Module", "IN_ORGANISM", ["Organism"]),
        ("Module", "ENRICHED_IN", ["Term"]),
        ("ConservedModule", "HAS_INSTANCE", ["Module"]),
        ("ConservedModule", "HAS_ORTHOLOG", ["Ortholog"]),
        ("ConservedModule", "CONFIRMS", ["Feature"]),
        ("Pattern", "PATTERN_OF", ["Pathway"]),
        ("Pattern", "HAS_NODE", ["PatternNode"]),
        ("PatternNode", "NEXT", ["PatternNode"]),
        ("PatternNode", "OF_TERM", ["Term"]),
        ("Prediction", "ABOUT", ["Gene", "Sample", "Organism"]),
        ("Prediction", "AS_TERM", ["Term"]),
        ("Prediction", "IN_ORGANISM", ["Organism"]),
        ("Prediction", "OF_PATHWAY", ["Pathway"]),
        ("Prediction", "OF_TRAIT", ["Trait"]),
        ("Prediction", "PART_OF_PREDICTION", ["Prediction"]),
        ("Prediction", "STRING_PARTNER", ["Gene"]),
        ("Prediction", "SUPPORTED_BY", ["Pattern", "FeatureGroup"]),
        ("Review", "REVIEWS", REVIEWED),
    ]
    for target in targets
]
SOURCE_CONTENT = Relationship("Source", "HAS_CONTENT", "Content")

RELATIONSHIPS = [
    *(value for value in list(globals().values()) if isinstance(value, Relationship)),
    *REFERENCE_LINKS.values(),
    *RESULT_LINKS,
]

# Each owner, and how it holds the nodes that belong to it alone.
MEMBERSHIP = {
    "Gene": HAS_GENE,
    "PathwayVersion": HAS_VERSION,
    "Sample": HAS_SAMPLE,
    "Feature": HAS_FEATURE,
}


def member_key(owner: str, member: str) -> str:
    """The key of an organism's gene or pathway version, or of a dataset's sample or feature."""
    return f"{owner}:{member}"


def bare_pathway(name: str) -> str:
    """KEGG's `map00010`, `eco00010` and `path:ec00010` are all `00010`."""
    number = re.fullmatch(r"(?:path:)?[a-z]{2,4}(\d{5})", name)
    return number[1] if number else name


def schema_statements() -> list[str]:
    constraints = [
        f"CREATE CONSTRAINT phenoloom_{name} IF NOT EXISTS "
        f"FOR (n:{name}) REQUIRE n.{label.key} IS UNIQUE"
        for name, label in LABELS.items()
    ]
    indexes = [
        f"CREATE INDEX phenoloom_{name}_{key} IF NOT EXISTS FOR (n:{name}) ON (n.{key})"
        for name, key in INDEXES
    ]
    return constraints + indexes
