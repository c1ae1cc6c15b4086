"""What a file looks like, for the message when it was given to the wrong command."""

import re
from pathlib import Path

from phenoloom.errors import InputError
from phenoloom.loaders.files import read_head

OBO_SIGN = r"^format-version:|^\[Term\]"
MAPPING_SIGN = r"^(?:EC|KEGG|KEGG_REACTION):\S+ > GO:"
# The sign of each format at the start of a file, its name, and the `load` command that takes it.
_SIGNS = [
    (OBO_SIGN, "an OBO ontology", "go"),
    (MAPPING_SIGN, "a mapping to GO terms", "go"),
    (r"<pathway\s", "a KGML map", "kegg"),
    (r"<(\w+:)?sbml\s", "an SBML model", "sbml"),
    (r"\A(\w{2,4}:\S+\t(ec|ko|rn|cpd|path):|(path:)?map\d{5}\t)", "a KEGG table", "kegg"),
    (r"\A(protein1\sprotein2|#string_protein_id\t|#node1\t)", "STRING's", "string"),
    (r"\A#protein\t(taxonomy_level|start_position)", "STRING's", "string"),
    (r"^!gaf-version", "a GAF", "genome"),
    (r"^#query(_name)?\tseed_|^##? emapper", "eggNOG-mapper's output", "genome"),
    (r"\A\S+\t[0-9a-f]{32}\t\d+\t", "InterProScan's output", "genome"),
    (r"\A#\s+gene name\s+KO\s", "KofamScan's output", "genome"),
    (r"\A#1\.[23]\s", "a GCT table", "table"),
    (r'\A"?Gene"?[,;\t]"?Non-unique', "a pangenome table", "table"),
    (r"\A\d+\s+\d+\s+1\s*\n#|\A#numeric", "a CLS file", "traits"),
]
_UNREAD = [
    (
        r"\A\s*\(.*,.*\)|\A#NEXUS",
        "a tree. Trees are not read: give each sample's clade as a column of a trait table",
    ),
    (r"\A>.*\n[A-Za-z*-]+$", "FASTA. Annotate the sequences first, with eggNOG-mapper for one"),
    (r"\A##gff-version|\ALOCUS  ", "GFF or GenBank. Annotate its proteins with eggNOG-mapper"),
    (r"(?i)\A\s*<(!doctype )?html", "a web page, perhaps from a failed download. Get it again"),
    (r"\A\ufffd.?\x11\ufffd", "an old Excel workbook. Save it as xlsx or CSV"),
]


def refuse_other_formats(path: Path, command: str) -> None:
    """Raise if the file is plainly of a format that `load COMMAND` does not take."""
    head = read_head(path)[:8192]
    for sign, description in _UNREAD:
        if re.match(sign, head[:1024], re.MULTILINE):
            raise InputError(path, f"This looks like {description}.")
    for sign, name, right_command in _SIGNS:
        if re.search(sign, head, re.MULTILINE):
            if right_command != command:
                cause = f"This looks like {name}. Use `phenoloom load {right_command}`."
                raise InputError(path, cause)
            return


def unrecognised(path: Path, command: str, formats: str) -> InputError:
    """The error for a file in none of a command's formats."""
    refuse_other_formats(path, command)
    if "\0" in read_head(path):
        return InputError(path, "This is not UTF-8 text. Unpack it, or save it as UTF-8.")
    return InputError(path, f"This is in no format that `load {command}` reads: {formats}.")
