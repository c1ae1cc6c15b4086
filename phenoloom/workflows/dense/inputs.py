"""What `dense` and `conserve` search: an organism's network, and the query's genes in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from phenoloom.analysis.dense.criteria import Criteria
from phenoloom.analysis.dense.network import Network
from phenoloom.errors import OptionError, unknown
from phenoloom.options import require_count
from phenoloom.schema.evidence import recombined
from phenoloom.store.extract.common import resolve_genes
from phenoloom.store.extract.dense import (
    genes_by_function,
    network_channels,
    network_links,
    significant_features,
)
from phenoloom.store.graph import Reader
from phenoloom.store.runs import get_run

_PROBE_SUFFIX = re.compile(r"(_[a-z])?_at$")


@dataclass(frozen=True)
class SearchOptions:
    density: float
    enrichment: float
    min_size: int
    work_limit: int
    min_score: int
    without: Sequence[str]
    physical: bool

    def __post_init__(self) -> None:
        self.criteria()
        require_count("work_limit", self.work_limit)
        require_count("--min-score", self.min_score, 1, 1000)  # at 0, no evidence would be a link

    def criteria(self) -> Criteria:
        return Criteria.checked(self.density, self.enrichment, self.min_size)

    def parameters(self) -> dict[str, Any]:
        return vars(self) | {"without": sorted(set(self.without))}


class Networks:
    """The organisms' networks, with the evidence that the options allow."""

    def __init__(self, reader: Reader, options: SearchOptions) -> None:
        self._reader, self._options = reader, options
        self._channels = network_channels(reader, physical=options.physical)
        self.organisms = self._channels.keys()
        self.kind = "physical network" if options.physical else "network"
        file = "protein.physical.links" if options.physical else "protein.links"
        self.cure = f"Load STRING's {file} file with `phenoloom load string`."

    def read(self, organism: str) -> Network[str]:
        if organism not in self.organisms:
            raise OptionError(f"Organism {organism} has no {self.kind}. {self.cure}")
        options = self._options
        first, second, scores = network_links(
            self._reader,
            organism,
            self._kept_channels(organism),
            physical=options.physical,
            min_score=options.min_score,
        )
        if options.without:
            is_kept = recombined(np.array(scores)) >= options.min_score
            first, second = (list(compress(side, is_kept)) for side in (first, second))
        genes = sorted({*first, *second})
        position = {gene: index for index, gene in enumerate(genes)}
        ends = np.array([[position[gene] for gene in side] for side in (first, second)], np.int64)
        return Network.of_edges(genes, *ends)

    def _kept_channels(self, organism: str) -> list[str]:
        channels, without = self._channels[organism], self._options.without
        if not without:
            return []
        if not channels:
            raise OptionError(
                f"The {self.kind} of {organism} has only combined scores, so no evidence can be "
                "left out. Load STRING's links.detailed or links.full file."
            )
        for name in without:
            if name not in channels:
                raise unknown("evidence channel", name, channels)
        if not (kept := [channel for channel in channels if channel not in without]):
            raise OptionError("--without leaves no evidence channel. Keep at least one.")
        return kept


class Query:
    """The names that a user gave, and the features of a Spice run ("latest" for the last one)."""

    def __init__(self, reader: Reader, names: Sequence[str], from_run: str | None) -> None:
        self._reader, self._given = reader, sorted(set(names))
        # For each item, the names that it may go by, the surest first.
        self._names = {name: [name] for name in names}
        self._functions: set[str] = set()  # items that are known not to be genes
        self.feature_keys: dict[str, str] = {}
        self.run = None
        if from_run is not None:
            self.run = get_run(reader, from_run, "spice")
            self._add_features(self.run.id)
        self.items = sorted(self._names)
        if not self.items:
            raise OptionError("Name the proteins to search around, with --query or --from-run.")

    def parameters(self) -> dict[str, Any]:
        return {"query": self._given, "from_run": self.run.id if self.run else None}

    def _add_features(self, run: str) -> None:
        if not (features := significant_features(self._reader, run)):
            raise OptionError(
                f"Spice run {run} has no significant group. Name another with --from-run, "
                "or give a query of your own with --query."
            )
        for feature in features:
            name = feature["id"]
            if feature["key"]:
                self.feature_keys[name] = feature["key"]
            if feature["counts"] or not feature["key"]:
                self._functions.add(name)
                self._names[name] = [feature["counts"] or name]
            else:
                # An array's probe is named for an accession, and its description may be a symbol.
                # "na" means no description, though it is also an alias of a human gene.
                parts = map(str.strip, (feature["description"] or "").split("///"))
                symbols = [part for part in parts if part.lower() not in ("", "na")]
                self._names[name] = [name, _PROBE_SUFFIX.sub("", name), *symbols]

    def genes(self, organism: str) -> dict[str, list[str]]:
        """The genes of each item that has any: by orthologous group, EC number, id or alias."""
        first_names = [names[0] for names in self._names.values()]
        known = genes_by_function(self._reader, organism, first_names)
        if others := [
            name
            for item, names in self._names.items()
            if names[0] not in known and item not in self._functions
            for name in names
        ]:
            known |= resolve_genes(self._reader, organism, others)
        return {
            item: genes
            for item in self.items
            if (genes := next(filter(None, map(known.get, self._names[item])), None))
        }
