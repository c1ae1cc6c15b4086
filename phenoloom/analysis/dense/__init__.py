"""DENSE: dense sets of a network that are enriched in query proteins, and their conservation."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from phenoloom.analysis.dense.conservation import ConservedModule, conserved_modules
    from phenoloom.analysis.dense.enumeration import dense_subgraphs
    from phenoloom.analysis.dense.modules import Module, dense_modules

__all__ = ["ConservedModule", "Module", "conserved_modules", "dense_modules", "dense_subgraphs"]

_MODULE_OF = {
    "ConservedModule": "conservation",
    "Module": "modules",
    "conserved_modules": "conservation",
    "dense_modules": "modules",
    "dense_subgraphs": "enumeration",
}


def __getattr__(name: str) -> object:
    # Imported on first use, so that the command line reads `settings` without waiting for numba.
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
