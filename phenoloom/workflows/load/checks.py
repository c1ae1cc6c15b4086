"""What is checked before anything is written: duplicates, replacements and joins."""

from collections import defaultdict
from collections.abc import Sequence

from phenoloom.errors import InputError
from phenoloom.schema.sources import Source
from phenoloom.workflows.derive.genes import Genes, gene_records, namespace_of
from phenoloom.workflows.derive.library import Library
from phenoloom.workflows.load.intake import Part

# Below this share of the smaller side, two files use different kinds of id.
MIN_JOINED = 0.05
LONGEST_GENE_ID = 1000


def refuse_duplicates(parts: Sequence[Part]) -> None:
    first: dict[str, Part] = {}
    named: dict[str, tuple[str, Part]] = {}
    for part in parts:
        source = part.source
        if (other := first.setdefault(source.key, part)).path != part.path:
            whose = f" of {source.owner}" if source.owner else ""
            cure = ", or give each its own --organism" if source.scope == "organism" else ""
            raise InputError(
                part.path,
                f"this file and {other.path} both give the {source.kind} data{whose}, so one "
                f"would replace the other. Load one of them{cure}.",
            )
        if code := getattr(part.record, "organism", ""):
            place = f"{source.owner}:{namespace_of(source.kind)}"
            other_code, other = named.setdefault(place, (code, part))
            if other_code != code:
                raise InputError(
                    part.path,
                    f"this is of {code}, and {other.path} is of {other_code}: they cannot both "
                    f"be {source.owner}. Leave out --organism, or load them one at a time.",
                )


def check_replacements(library: Library, parts: Sequence[Part], *, allowed: bool) -> None:
    """Mark the parts that replace a file, and refuse those that seem to be another genome's."""
    for part in parts:
        old = library.stored.get(part.source.key)
        if old is None:
            continue
        part.status = f"replaced {old.file}"
        if old.scope != "organism" or allowed or old.checksum == part.source.checksum:
            continue
        before = {gene.id for gene in gene_records(library.read_stored(old))}
        ids = [gene.id for gene in gene_records(part.record)]
        new = [gene for gene in ids if gene not in before]
        if before and 2 * len(new) > len(ids):
            raise InputError(
                part.path,
                f"{len(new):,} of its {len(ids):,} gene ids, such as {new[0]!r}, are not in "
                f"{old.file} (which has {min(before)!r}), the file that it would replace for "
                f"{old.owner}. If it is another genome, name it with --organism. If not, pass "
                "--replace.",
            )


def check_gene_joins(library: Library, parts: Sequence[Part], *, wait: bool) -> None:
    by_organism: defaultdict[str, list[Part]] = defaultdict(list)
    for part in parts:
        if part.source.scope == "organism":
            by_organism[part.source.owner].append(part)
            longest = max((gene.id for gene in gene_records(part.record)), key=len, default="")
            if len(longest) > LONGEST_GENE_ID:
                cause = f"the gene id {longest[:30]!r}... has over {LONGEST_GENE_ID:,} characters."
                raise InputError(part.path, cause)
    for organism, own in by_organism.items():
        sources = library.sources("organism", organism)
        if len({_side(source) for source in sources}) > 1:
            _check_organism(Genes(organism, library.read(sources)), own, wait)


def _side(source: Source) -> str:
    """Two maps, or two networks, may well share no gene, so they count as one side of a join."""
    return "string-links" if source.kind == "string-physical" else source.kind


def _check_organism(genes: Genes, parts: Sequence[Part], wait: bool) -> None:
    members: defaultdict[str, set[str]] = defaultdict(set)
    examples: dict[str, str] = {}
    for (source, _), (_, records) in zip(genes.entries, genes.tables, strict=True):
        members[_side(source)].update(genes.gene_of[record.id] for record in records)
        if records:
            examples[_side(source)] = f"{source.file} has {records[0].id!r}"
    others_of = {
        side: set[str]().union(*(ids for other, ids in members.items() if other != side))
        for side in members
    }
    for part in parts:
        side = _side(part.source)
        ours, others = members[side], others_of[side]
        ids = [gene.id for gene in gene_records(part.record)]
        part.genes_joined = sum(genes.gene_of[gene] in others for gene in ids)
        if ids and not wait and len(ours & others) < MIN_JOINED * min(len(ours), len(others)):
            example = next(text for other, text in examples.items() if other != side)
            raise InputError(
                part.path,
                f"only {part.genes_joined:,} of its {len(ids):,} gene ids match the other files "
                f"of {genes.organism}: it has {ids[0]!r}, where {example}. If it is another "
                "genome, name it with --organism. If not, first load a file that has both kinds "
                "of id (a GAF, or STRING's aliases), or pass --wait and load that next.",
            )
