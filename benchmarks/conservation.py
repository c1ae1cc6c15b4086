"""How the comparison of modules grows with the number of organisms, on simulated modules.

Usage: python -m benchmarks.conservation

Half the organisms have the trait. Of 40 families of modules, 4 follow the trait, 12 are in every
organism, and 24 are in a random third. A copy loses and gains groups, so that few are the same.
"""

import random

from benchmarks.commands import print_table
from benchmarks.dense import timed
from phenoloom.analysis.dense.conservation import conserved_modules

GROUPS = [f"COG{number:04}" for number in range(4600)]
PLANTED, COMMON, FAMILIES = 4, 12, 40


def simulate(organisms):
    rng = random.Random(0)
    families = [rng.sample(GROUPS, rng.randint(10, 40)) for _ in range(FAMILIES)]
    classes = {f"organism{number}": "yes" if number % 2 else "no" for number in range(organisms)}

    def copy_of(family):
        changes = len(family) // 10
        return {*rng.sample(family, len(family) - changes), *rng.sample(GROUPS, changes)}

    def has(label, number):
        if number < PLANTED:
            return label == "yes"
        return number < PLANTED + COMMON or rng.random() < 1 / 3

    modules = {
        organism: [copy_of(family) for i, family in enumerate(families) if has(label, i)]
        for organism, label in classes.items()
    }
    return modules, classes


def main():
    rows = []
    for quorum in (1, 0.8):
        times = []
        for organisms in (50, 500):
            study = simulate(organisms)
            found, seconds = timed(
                lambda s=study, q=quorum: conserved_modules(*s, "yes", quorum=q), 7
            )
            if len(found) != PLANTED:
                raise SystemExit(f"{len(found)} modules of {organisms} organisms, not {PLANTED}.")
            times.append(seconds)
        rows.append([quorum, *(f"{time:.3f}" for time in times), f"{times[1] / times[0]:.1f}x"])
    print_table(["Quorum", "50 organisms, CPU s", "500, CPU s", "Ratio (target 15x)"], rows)


if __name__ == "__main__":
    main()
