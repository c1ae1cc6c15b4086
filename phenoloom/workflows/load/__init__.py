"""Loading files. Each function returns a table of what was read, skipped and joined."""

from phenoloom.workflows.load.commands import (
    change_settings,
    load_genome,
    load_go,
    load_kegg,
    load_names,
    load_sbml,
    load_string,
    load_table,
    load_traits,
)
from phenoloom.workflows.load.unloading import unload

__all__ = [
    "change_settings",
    "load_genome",
    "load_go",
    "load_kegg",
    "load_names",
    "load_sbml",
    "load_string",
    "load_table",
    "load_traits",
    "unload",
]
