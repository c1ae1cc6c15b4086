"""The samples of a dataset that have a trait's value, with their classes and their clades."""

from dataclasses import dataclass

import numpy as np

from phenoloom.analysis.spice.clades import choose_rank, clade_numbers, ranks_among
from phenoloom.analysis.spice.kernels import Array
from phenoloom.errors import OptionError, unknown
from phenoloom.options import match_name
from phenoloom.progress import count, note
from phenoloom.store.extract.spice import CopyNumbers, Dataset, open_dataset
from phenoloom.store.graph import Reader
from phenoloom.store.sources import citations

NO_CLADES = "none"
MOST_CLASSES = 50


@dataclass(frozen=True)
class Labelled:
    dataset: Dataset
    trait: str
    matrix: Array
    labels: Array
    classes: list[str]
    rank: str | None  # the trait that says which samples are relatives
    clades: Array
    finer_rank: str | None
    finer_clades: Array | None


def read_labelled(reader: Reader, name: str, trait: str, clades: str | None) -> Labelled:
    dataset = open_dataset(reader, name)
    trait = _trait_named(dataset, trait)
    values = dataset.traits[trait]
    rows = [row for row, sample in enumerate(dataset.samples) if sample in values]
    samples = [dataset.samples[row] for row in rows]
    classes = sorted({values[sample] for sample in samples})
    _check_classes(name, trait, classes, len(rows))
    labels = np.array([classes.index(values[sample]) for sample in samples])

    def clades_at(rank: str) -> Array:
        return clade_numbers(dataset.traits[rank].get(sample) for sample in samples)

    # A trait named `class` is seldom the rank, and no trait is its own lineage.
    known = [other for other, of in dataset.traits.items() if not of.keys().isdisjoint(samples)]
    ranks = [rank for rank in ranks_among(known) if rank != trait]
    if clades is None:
        rank = choose_rank(labels, {rank: clades_at(rank) for rank in ranks}) if ranks else None
    else:
        rank = None if clades.casefold() == NO_CLADES else _trait_named(dataset, clades)
    finer = ranks[ranks.index(rank) + 1] if rank in ranks[:-1] else None

    sizes = ", ".join(f"{size:,} {c}" for c, size in zip(classes, np.bincount(labels), strict=True))
    note(
        f"{name}: {count(len(dataset.features), 'feature')}; {len(rows):,} of "
        f"{count(len(dataset.samples), 'sample')} have a value of {trait} ({sizes})."
    )
    matrix = dataset.values(reader, rows, range(len(dataset.features)))
    if matrix.dtype.kind == "f" and (missing := int(np.isnan(matrix).sum())):
        note(f"Filled {count(missing, 'missing value')} with the feature's median.")
    numbers = clades_at(rank) if rank else np.zeros(len(rows), np.int64)
    finer_numbers = clades_at(finer) if finer else None
    return Labelled(dataset, trait, matrix, labels, classes, rank, numbers, finer, finer_numbers)


def sources_of(reader: Reader, dataset: Dataset) -> list[str]:
    return citations(
        reader, dataset.samples if isinstance(dataset, CopyNumbers) else [dataset.name]
    )


def _trait_named(dataset: Dataset, name: str) -> str:
    if trait := match_name(name, dataset.traits):
        return trait
    cure = f"No sample of {dataset.name} has any. Run `phenoloom load traits FILE` first."
    raise unknown("trait", name, dataset.traits, cure)


def _check_classes(dataset: str, trait: str, classes: list[str], samples: int) -> None:
    if len(classes) < 2:
        found = f"every sample's is {classes[0]!r}" if classes else "no sample has one"
        raise OptionError(
            f"Spice needs two values of {trait}, but in {dataset} {found}. "
            "Load the traits of more samples, or choose another --trait."
        )
    if len(classes) > min(MOST_CLASSES, max(2, samples // 2)):
        raise OptionError(
            f"{trait} has {len(classes):,} different values in {samples:,} samples. Spice needs "
            f"at most {MOST_CLASSES} classes, of several samples each: group the values first."
        )
