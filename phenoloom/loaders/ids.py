"""Identifiers, found in any list or prefix and returned bare."""

import re
from collections.abc import Iterable
from functools import lru_cache
from sys import intern

from phenoloom.schema.records import Ids

GO_ID = re.compile(r"GO:\d{7}")
KO_ID = re.compile(r"\bK\d{5}\b")
COG_ID = re.compile(r"\b(?:(?:ar)?COG|KOG|NOG)\d{4,}\b|\bENOG\w+")
# The look-behind keeps out transporter codes, such as 3.A.1.5.1, and version numbers.
_EC = re.compile(r"(?:(?<![\w.])|(?<=EC))[1-7](?:\.(?:n?\d+|-)){0,3}(?!\w|\.[A-Z]\.)", re.ASCII)

# NCBI's taxids of the root, of cellular organisms and of the domains, broadest first.
_BREADTH = {"1": 0, "131567": 1, "2": 2, "2157": 2, "2759": 2, "10239": 2}


@lru_cache(maxsize=1 << 14)
def ec_numbers(text: str, min_parts: int = 2) -> Ids:
    """The ECs in a text, each with four parts: `EC:2.3` is `2.3.-.-`."""
    found = (match.split(".") for match in _EC.findall(text))
    return unique(
        ".".join([*parts, "-", "-", "-"][:4]) for parts in found if len(parts) >= min_parts
    )


def bare(name: str) -> str:
    """An id without KEGG's prefix: `cpd:C00022` is `C00022`."""
    return name.partition(":")[2] or name


def unique(ids: Iterable[str]) -> Ids:
    """Interned, since a load holds all of its genomes, and those name the same terms."""
    return tuple(map(intern, dict.fromkeys(ids)))


def is_broad(level: str) -> bool:
    """Whether an orthologous group at this taxonomic level spans a domain or more."""
    return level in _BREADTH


def broadest(groups: list[tuple[str, str]]) -> list[str]:
    """Of (level, group) pairs, the groups at the broadest level."""
    if not groups:
        return []
    top = min((level for level, _ in groups), key=lambda level: _BREADTH.get(level, len(_BREADTH)))
    return [group for level, group in groups if level == top]
