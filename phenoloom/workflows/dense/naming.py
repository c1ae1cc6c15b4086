"""Names for modules that no GO term names."""

from collections import Counter
from collections.abc import Iterable, Mapping

# R and S, which say that the function is not known, name nothing.
COG_CATEGORIES = {
    "A": "RNA processing and modification",
    "B": "chromatin structure and dynamics",
    "C": "energy production and conversion",
    "D": "cell cycle control and cell division",
    "E": "amino acid transport and metabolism",
    "F": "nucleotide transport and metabolism",
    "G": "carbohydrate transport and metabolism",
    "H": "coenzyme transport and metabolism",
    "I": "lipid transport and metabolism",
    "J": "translation and ribosome biogenesis",
    "K": "transcription",
    "L": "replication, recombination and repair",
    "M": "cell wall, membrane and envelope biogenesis",
    "N": "cell motility",
    "O": "protein modification, turnover and chaperones",
    "P": "inorganic ion transport and metabolism",
    "Q": "secondary metabolites",
    "T": "signal transduction",
    "U": "intracellular trafficking and secretion",
    "V": "defence mechanisms",
    "W": "extracellular structures",
    "X": "prophages and transposons",
    "Y": "nuclear structure",
    "Z": "cytoskeleton",
}


def commonest(names: Iterable[str]) -> str | None:
    counts = Counter(names)
    return min(counts, key=lambda name: (-counts[name], name), default=None)


def category_name(orthologs: Iterable[str], categories: Mapping[str, str]) -> str | None:
    """The commonest COG category of some orthologous groups."""
    letters = (letter for group in orthologs for letter in categories.get(group, ""))
    return commonest(COG_CATEGORIES[letter] for letter in letters if letter in COG_CATEGORIES)
