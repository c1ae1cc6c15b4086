"""Metabolic models in SBML, levels 2 and 3. Elements are matched in any namespace."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

from phenoloom.errors import InputError
from phenoloom.loaders.currency import CURRENCY
from phenoloom.loaders.files import read_head, read_xml
from phenoloom.loaders.genes import Genes
from phenoloom.loaders.ids import ec_numbers, unique
from phenoloom.loaders.recognise import refuse_other_formats, unrecognised
from phenoloom.loaders.sheet import squeezed
from phenoloom.schema.records import Ids, MetabolicModel, ModelPathway, Parsed, Step

if TYPE_CHECKING:
    from lxml.etree import _Element

_FORMATS = "SBML of levels 2 and 3"
# Keys of a reaction's notes, as letters in lower case.
_RULE_KEYS = ("geneassociation", "geneproteinrelation", "gprassociation")
_EC_KEYS = ("ecnumber", "ecnumbers", "ec", "eccode", "proteinclass")
# Words of a rule, and what makers write where a reaction has no gene.
_NOT_GENES = frozenset(
    {"and", "or", "&", "&&", "|", "||", "", "-", "n/a", "none", "unknown", "u", "universal"}
    | {"spontaneous", "s0001", "exchange_reaction", "gap_filled", "gapfilled"}
)
_COMPARTMENT = re.compile(r"(?:_[a-z]{1,2}\d?|\[\w{1,3}\]|\(\w\))$")


def read_sbml(path: Path) -> Parsed[MetabolicModel]:
    refuse_other_formats(path, "sbml")
    if "<" not in read_head(path)[:1000]:
        raise unrecognised(path, "sbml", _FORMATS)
    root = read_xml(path)
    model = root.find("{*}model")
    if model is None or root.get("level") not in ("2", "3"):
        raise unrecognised(path, "sbml", _FORMATS)
    reactions = model.findall("{*}listOfReactions/{*}reaction")

    genes = Genes()
    products = _gene_products(model, genes)
    limits = {each.get("id"): each.get("value") for each in model.iterfind("{*}*/{*}parameter")}
    steps: list[Step] = []
    positions: dict[str, int] = {}
    members: defaultdict[str, list[str]] = defaultdict(list)
    skipped: Counter[str] = Counter()
    has_ecs = False
    for reaction in reactions:
        id, notes = reaction.get("id", ""), _notes(reaction)
        substrates, made = _side(reaction, "Reactants"), _side(reaction, "Products")
        if not id or id in positions:
            skipped["reaction with no id of its own"] += 1
            continue
        if _runs_backwards(reaction, limits):
            substrates, made, reversible = made, substrates, False
        else:
            reversible = reaction.get("reversible", "true") in ("true", "1")
        catalysts, ecs = _catalysts(reaction, notes, products), _ecs(reaction, notes)
        has_ecs = has_ecs or bool(ecs)
        for catalyst in catalysts:
            genes[catalyst].ecs += ecs
        for name in re.split(r" , |;|\|", notes.get("subsystem", "")):
            members[name].append(id)
        positions[id] = len(steps)
        steps.append(Step(catalysts, (_plain(id, "R_"),), substrates, made, reversible))
    if not steps:
        raise InputError(path, "This model has no reactions. Check the step that wrote it.")

    for id, gene in genes.items():
        # CarveMe and gapseq write an accession's dot as an underscore.
        gene.aliases.append(re.sub(r"^([A-Z]{2}_\d+|[A-Z]{3}\d{5,7})_(\d+)$", r"\1.\2", id))
    for group in model.iterfind("{*}listOfGroups/{*}group"):
        name = _attribute(group, "name") or _attribute(group, "id")
        members[name] += (_attribute(member, "idRef") for member in group.iter("{*}member"))
    compounds = unique(compound for step in steps for compound in step.substrates + step.products)
    record = MetabolicModel(
        maker=_maker(root, model, compounds),
        genes=genes.records(),
        steps=steps,
        pathways=_pathways(members, positions),
        currency=tuple(c for c in compounds if _COMPARTMENT.sub("", c) in CURRENCY),
    )
    format = f"SBML level {root.get('level')} ({record.maker})"
    return Parsed(record, format, len(reactions), skipped, _gaps(record, has_ecs))


def _gaps(model: MetabolicModel, has_ecs: bool) -> list[str]:
    lacks = {
        "This model has no EC numbers, so it gives its genes no functions. "
        "Add them with `load genome`.": not has_ecs,
        "This model has no gene rules, so it gives no genes and no enzyme graph.": not any(
            step.catalysts for step in model.steps
        ),
        "This model has no groups or subsystems, so it gives no pathways.": not model.pathways,
    }
    return [note for note, lacking in lacks.items() if lacking]


def _attribute(element: "_Element", name: str) -> str:
    """The value of an attribute that may be in a package's namespace."""
    return next((str(v) for k, v in element.items() if str(k).rpartition("}")[2] == name), "")


def _plain(id: str, prefix: str) -> str:
    """An id without its prefix and its escapes: `M_atp__91__c__93__` is `atp[c]`."""
    return re.sub(r"__(3[2-9]|[4-9]\d|1[01]\d|12[0-6])__", _character, id.removeprefix(prefix))


def _character(escape: re.Match[str]) -> str:
    return chr(int(escape[1]))


def _notes(reaction: "_Element") -> dict[str, str]:
    """The values of each key, which may recur, joined by semicolons."""
    notes = defaultdict(list)
    for element in reaction.iterfind("{*}notes"):
        paragraphs = ["".join(map(str, p.itertext())) for p in element.iter("{*}p")]
        for paragraph in paragraphs or "\n".join(map(str, element.itertext())).splitlines():
            key, _, value = paragraph.partition(":")
            notes[squeezed(key)].append(value.strip())
    return {key: ";".join(values) for key, values in notes.items()}


def _side(reaction: "_Element", side: str) -> Ids:
    references = reaction.iterfind(f"{{*}}listOf{side}/{{*}}speciesReference")
    return unique(_plain(id, "M_") for each in references if (id := each.get("species")))


def _runs_backwards(reaction: "_Element", limits: dict[str | None, str | None]) -> bool:
    """Whether the bounds allow only a negative flux, as gapseq's do for one reaction in ten."""
    own = {p.get("id"): p.get("value") for p in reaction.iterfind("{*}kineticLaw/{*}*/{*}*")}
    lower = limits.get(_attribute(reaction, "lowerFluxBound")) or own.get("LOWER_BOUND")
    upper = limits.get(_attribute(reaction, "upperFluxBound")) or own.get("UPPER_BOUND")
    try:
        return float(lower or 0) < 0 and float(upper or 1) <= 0
    except ValueError:
        return False


def _gene_products(model: "_Element", genes: Genes) -> dict[str, str]:
    """Add the genes that the fbc package declares, and return each one's id by its SBML id."""
    products = {}
    for product in model.iterfind("{*}listOfGeneProducts/{*}geneProduct"):
        key = _attribute(product, "id")
        id = products[key] = _plain(_attribute(product, "label").strip() or key, "G_")
        if id.lower() not in _NOT_GENES:
            name = _plain(_attribute(product, "name"), "G_")
            genes[id].name = "" if name.startswith(id) else name
            for uri in _resources(product):
                genes[id].aliases += re.findall(r"(?:uniprot|refseq_locus_tag)[/:](\S+)$", uri)
    return products


def _catalysts(reaction: "_Element", notes: dict[str, str], products: dict[str, str]) -> Ids:
    """Every gene of the rule. Its logic is not needed, so an odd rule does no harm."""
    keys = [_attribute(each, "geneProduct") for each in reaction.iter("{*}geneProductRef")]
    if not keys:
        keys = [word for key in _RULE_KEYS for word in re.split(r"[\s(),;]+", notes.get(key, ""))]
    ids = (products.get(key) or _plain(key, "G_") for key in keys)
    return unique(id for id in ids if id.lower() not in _NOT_GENES)


def _resources(element: "_Element") -> list[str]:
    return [_attribute(item, "resource") for item in element.iter("{*}li")]


def _ecs(reaction: "_Element", notes: dict[str, str]) -> Ids:
    texts = [uri.partition("ec-code")[2].replace("%20", " ") for uri in _resources(reaction)]
    texts += (notes.get(key, "") for key in _EC_KEYS)
    return unique(ec for text in texts if text for ec in ec_numbers(text, 3))


def _pathways(members: dict[str, list[str]], positions: dict[str, int]) -> list[ModelPathway]:
    names: dict[str, str] = {}
    steps: defaultdict[str, set[int]] = defaultdict(set)
    for written, reactions in members.items():
        name = " ".join(written.split())
        if name.startswith("S_"):  # the COBRA Toolbox once wrote names as ids
            name = " ".join(name[2:].replace("_", " ").split())
        # MetaCyc's ids stay. A name becomes the same id however a maker punctuates it.
        is_metacyc = re.fullmatch(r"[A-Z0-9+-]*[A-Z][A-Z0-9+-]*", name[:200])
        id = name if is_metacyc else "-".join(re.findall(r"[^\W_]+", name.lower()))
        if id.lower() not in ("", "none", "unassigned"):
            names.setdefault(id, name)
            steps[id].update(positions[each] for each in reactions if each in positions)
    return [ModelPathway(id, names[id], tuple(sorted(steps[id]))) for id in names if steps[id]]


def _maker(root: "_Element", model: "_Element", compounds: Ids) -> str:
    """The tool that the notes name; else the database that the ids are from."""
    notes = [*root.iterfind("{*}notes"), *model.iterfind("{*}notes")]
    text = " ".join(str(part) for element in notes for part in element.itertext()).lower()
    for maker in ("CarveMe", "gapseq", "AGORA"):
        if maker.lower() in text:
            return maker
    for maker, water in (
        ("ModelSEED", "cpd00001_"),
        ("Pathway Tools", "WATER_"),
        ("AGORA", "h2o["),
        ("BiGG", "h2o_"),
    ):
        if any(compound.startswith(water) for compound in compounds):
            return maker
    return "an unknown maker"
