"""Trait genes, conserved protein modules and pathway prediction in one Neo4j graph."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from phenoloom.analysis.dense.enumeration import dense_subgraphs
    from phenoloom.analysis.dense.modules import dense_modules
    from phenoloom.analysis.spice.classifier import SpiceClassifier
    from phenoloom.workflows.project import Project

__version__ = "0.2.0"
__all__ = ["Project", "SpiceClassifier", "dense_modules", "dense_subgraphs"]

_MODULE_OF = {
    "Project": "phenoloom.workflows.project",
    "SpiceClassifier": "phenoloom.analysis.spice.classifier",
    "dense_modules": "phenoloom.analysis.dense.modules",
    "dense_subgraphs": "phenoloom.analysis.dense.enumeration",
}


def __getattr__(name: str) -> object:
    # Imported on first use, so that `phenoloom --help` does not wait for numba.
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'phenoloom' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)
