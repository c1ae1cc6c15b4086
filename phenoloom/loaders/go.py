"""The Gene Ontology: OBO files, and the ec2go mapping."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from phenoloom.errors import InputError
from phenoloom.loaders.files import read_blocks, read_head, read_lines
from phenoloom.loaders.ids import GO_ID, ec_numbers, unique
from phenoloom.loaders.recognise import MAPPING_SIGN, OBO_SIGN, unrecognised
from phenoloom.progress import count
from phenoloom.schema.records import Links, Ontology, Parsed, TermRecord

MAX_DEPTH = 100  # GO has under 20 levels

# obonet is shown only the lines that are used, less their comments. That is several times
# faster, and a faulty definition, synonym or date cannot stop a load.
_USED_LINE = re.compile(
    r"^(?:\[(?:Term|Typedef|Instance)\]"
    r"|name:.{1,1000}"
    r"|(?:id|namespace|alt_id|is_a|is_obsolete|replaced_by|data-version): *[^\s!{]{1,200}"
    r"|relationship: *part_of +[^\s!{]{1,200}"
    r'|xref: *(?:EC|KEGG|KEGG_REACTION):[^\n"]{1,1000}'
    r"|property_value: *skos:(?:exact|narrow)Match +(?:EC|KEGG_REACTION):\S{1,200})",
    re.MULTILINE,
)
# An EC that is broader than a term, or only related to it, does not imply the term.
_LOOSE_XREF = re.compile(r"^xref:.*skos:(?:broad|related)Match.*", re.MULTILINE)
_REACTION = re.compile(r"KEGG(?:_REACTION)?: ?(R\d{5})")
_ASPECTS = ("molecular_function", "biological_process", "cellular_component")


def read_go(path: Path) -> Parsed[Ontology | Links]:
    head = read_head(path)
    if re.search(OBO_SIGN, head, re.MULTILINE):
        return _read_obo(path)
    if re.search(MAPPING_SIGN, head, re.MULTILINE):
        return _read_external2go(path, head)
    raise unrecognised(path, "go", "OBO, ec2go and kegg_reaction2go")


def _used_lines(path: Path) -> Iterator[str]:
    yield "ontology: go"  # obonet warns of a file with no header
    for _, block in read_blocks(path):
        for line in _USED_LINE.findall(_LOOSE_XREF.sub("", block) if "skos:" in block else block):
            if line[0] == "[":
                yield ""
            yield line


def _read_obo(path: Path) -> Parsed[Ontology]:
    from obonet.read import get_sections

    _, stanzas, _, header = get_sections(_used_lines(path))
    skipped: Counter[str] = Counter()
    terms: dict[str, TermRecord] = {}
    for stanza in stanzas:
        if not GO_ID.fullmatch(stanza.get("id", "")):
            skipped["not a GO term"] += 1
        elif stanza.get("namespace") not in _ASPECTS and stanza.get("is_obsolete") != "true":
            skipped["in none of GO's three namespaces"] += 1
        elif stanza["id"] in terms:
            skipped["term defined before"] += 1
        else:
            terms[stanza["id"]] = _term(stanza)
    if not terms:
        raise InputError(path, "This ontology has no GO terms. `phenoloom fetch go` gets them.")
    _check_hierarchy(path, terms)
    parents = {parent for term in terms.values() for parent in term.is_a + term.part_of}
    notes = []
    if absent := sorted(parents - terms.keys()):
        notes.append(
            f"The file lacks {count(len(absent), 'parent term')}, such as {absent[0]}. "
            "Unless it is a subset, it was cut short."
        )
    release = header.get("data-version", "").removeprefix("releases/")
    return Parsed(Ontology(list(terms.values())), "OBO", len(stanzas), skipped, notes, release)


def _check_hierarchy(path: Path, terms: dict[str, TermRecord]) -> None:
    """Peel off the leaves, level by level. What is left is too deep, or above or in a cycle."""
    children = Counter(parent for term in terms.values() for parent in term.is_a + term.part_of)
    level = [term for term in terms.values() if not children[term.id]]
    for _ in range(MAX_DEPTH):
        peeled, level = level, []
        for term in peeled:
            for parent in term.is_a + term.part_of:
                children[parent] -= 1
                if not children[parent] and parent in terms:
                    level.append(terms[parent])
    if level:
        raise InputError(path, f"{level[0].id} is past the limit of {MAX_DEPTH} levels of terms.")
    if left := [term for term in terms.values() if children[term.id]]:
        child_of = {parent: term.id for term in left for parent in term.is_a + term.part_of}
        id = left[0].id
        for _ in left:  # each of them has a child among them, so this ends inside a cycle
            id = child_of[id]
        raise InputError(path, f"{id} is its own ancestor. Use go-basic.obo, which has no cycles.")


def _term(stanza: dict[str, Any]) -> TermRecord:
    xrefs = stanza.get("xref", []) + stanza.get("property_value", [])
    return TermRecord(
        id=stanza["id"],
        name=re.sub(r"\\(.)", r"\1", stanza.get("name", "")),
        aspect=stanza.get("namespace", ""),
        is_a=unique(stanza.get("is_a", ())),
        part_of=unique(line.split()[-1] for line in stanza.get("relationship", ())),
        alt_ids=unique(stanza.get("alt_id", ())),
        obsolete=stanza.get("is_obsolete") == "true",
        replaced_by=unique(stanza.get("replaced_by", ())),
        ecs=unique(ec for xref in xrefs if "EC:" in xref for ec in ec_numbers(xref, 1)),
        reactions=unique(reaction for xref in xrefs for reaction in _REACTION.findall(xref)),
    )


def _read_external2go(path: Path, head: str) -> Parsed[Links]:
    of_enzymes = bool(re.search(r"^EC:", head, re.MULTILINE))
    rows, pairs = 0, []
    skipped: Counter[str] = Counter()
    for _, line in read_lines(path):
        if line.startswith("!"):
            continue
        rows += 1
        left, _, right = line.partition(" > ")
        sources = ec_numbers(left, 1) if of_enzymes else _REACTION.findall(left)
        if sources and (terms := GO_ID.findall(right)):
            pairs.append((sources[0], terms[-1]))
        else:
            skipped["not a mapping to a GO term"] += 1
    links = Links("Enzyme" if of_enzymes else "Reaction", "Term", list(dict.fromkeys(pairs)))
    date = re.search(r"(?:releases/|version date: )(\d{4}[-/]\d\d[-/]\d\d)", head)
    format = "ec2go" if of_enzymes else "kegg_reaction2go"
    return Parsed(links, format, rows, skipped, release=date[1] if date else "")
