"""Conservation against a comparison of all pairs."""

import random
from fractions import Fraction

import pytest
from scipy.stats import fisher_exact

from phenoloom.analysis.dense.conservation import conserved_modules
from phenoloom.errors import OptionError


def all_pairs(modules, classes, label, similarity, quorum, contrast):
    def similar(a, b):
        return bool(a & b) and len(a & b) >= similarity * min(len(a), len(b))

    def holders(module, of_class):
        members = [organism for organism in classes if classes[organism] == of_class]
        return [o for o in members if any(similar(module, m) for m in modules[o])], members

    def is_conserved(module, of_class):
        held, members = holders(module, of_class)
        return len(held) >= quorum * len(members)

    others = set(classes.values()) - {label}
    own = {module for o in classes if classes[o] == label for module in modules[o]}
    reported = {}
    for module in sorted(own, key=lambda module: (-len(module), sorted(module))):
        is_common = contrast and any(is_conserved(module, other) for other in others)
        is_new = not any(similar(module, earlier) for earlier in reported)
        if is_conserved(module, label) and is_new and not is_common:
            without = sum(len(holders(module, other)[0]) for other in others)
            reported[module] = (len(holders(module, label)[0]), without)
    return reported


def random_study(rng):
    families = [rng.sample(range(25), rng.randint(1, 9)) for _ in range(5)]
    classes = {f"o{i}": rng.choice("abc") if i else "a" for i in range(rng.choice([1, 4, 9, 60]))}
    kept = {(i, label): rng.choice([0.1, 0.7, 1]) for i in range(5) for label in "abc"}
    modules = {
        organism: [
            frozenset(
                f"G{g if rng.random() < 0.9 else g + 1}" for g in family if rng.random() < 0.9
            )
            for i, family in enumerate(families)
            if rng.random() < kept[i, label]
        ]
        for organism, label in classes.items()
    }
    return modules, classes


def test_agrees_with_all_pairs_in_any_order():
    reported = 0
    for seed in range(300):
        rng = random.Random(seed)
        modules, classes = random_study(rng)
        options = {
            "similarity": Fraction(rng.choice(["0.5", "0.75", "1"])),
            "quorum": Fraction(rng.choice(["0.3", "0.7", "1"])),
            "contrast": rng.random() < 0.7,
        }
        found = conserved_modules(modules, classes, "a", **options)
        counts = {module.orthologs: (module.with_trait, module.without_trait) for module in found}
        assert counts == all_pairs(modules, classes, "a", **options), seed

        total = list(classes.values()).count("a")
        for module in found:
            lacking = [total - module.with_trait, len(classes) - total - module.without_trait]
            table = [[module.with_trait, module.without_trait], lacking]
            assert module.p_value == pytest.approx(fisher_exact(table, "greater").pvalue)
            instances = [modules[o][i] for o, i in module.instances.items() if classes[o] == "a"]
            assert module.core == frozenset.intersection(*instances) <= module.orthologs
        keys = [(float(f"{module.p_value:.6e}"), -len(module.orthologs)) for module in found]
        assert keys == sorted(keys)
        shuffled = dict(rng.sample(list(classes.items()), len(classes)))
        assert conserved_modules(modules, shuffled, "a", **options) == found
        reported += len(found)
    assert reported > 300


def test_similarity_is_over_the_smaller_module():
    modules = {"x": [set("abcdefghij")], "y": [set("abcz")], "z": [set("abyz")]}
    (module,) = conserved_modules(modules, {"x": "yes", "y": "yes", "z": "no"}, "yes")
    assert (module.organism, module.core, module.without_trait) == ("x", set("abc"), 0)


def test_the_score_discounts_close_relatives():
    strains = [f"strain{i}" for i in range(8)]
    classes = dict.fromkeys([*strains, "far", "farther"], "yes") | {"other": "no"}
    modules = {strain: [set("abc")] for strain in strains} | {"far": [set("xy")]}
    modules["farther"] = modules["far"]
    genus = dict.fromkeys(strains, "Escherichia")

    def scores(lineage):
        found = conserved_modules(modules, classes, "yes", quorum=0.2, lineage=lineage)
        return [module.score for module in found]

    assert scores([]) == pytest.approx([0.8, 0.2])
    assert scores([genus]) == pytest.approx([1 / 3, 2 / 3])
    assert scores([genus, {"not compared": "Bacillaceae"}]) == scores([genus])


def test_no_modules_and_bad_options():
    assert conserved_modules({}, {"x": "yes"}, "yes") == []
    with pytest.raises(OptionError, match="no class 'motile'"):
        conserved_modules({}, {"x": "yes"}, "motile")
    with pytest.raises(OptionError, match="quorum must be a number above 0"):
        conserved_modules({}, {"x": "yes"}, "yes", quorum=0)
