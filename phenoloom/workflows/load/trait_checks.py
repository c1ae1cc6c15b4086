"""What trait files join to, and which of them counts where they disagree."""

from collections.abc import Sequence
from itertools import permutations

from msgspec.structs import replace

from phenoloom.errors import InputError
from phenoloom.progress import count, note, some
from phenoloom.schema.records import Traits
from phenoloom.schema.sources import Source
from phenoloom.workflows.derive.library import Library
from phenoloom.workflows.derive.traits import TraitFile, join_ids, trait_files
from phenoloom.workflows.load.checks import MIN_JOINED
from phenoloom.workflows.load.intake import Part


def check_trait_joins(library: Library, parts: Sequence[Part], *, wait: bool) -> None:
    tables = trait_files(library, library.sources("dataset")) if parts else []
    for part in parts:
        ids, dataset = part.record.ids, part.source.owner
        sides = {
            f"samples of {table.owner}": samples.ids
            for table, samples in tables
            if dataset in ("", table.owner)
        }
        if not dataset and library.owners("organism"):
            sides["organisms"] = library.owners("organism")
        joined = {side: len(join_ids(ids, holders)) for side, holders in sides.items()}
        part.joins += [f"{n:,} of {len(sides[side]):,} {side}" for side, n in joined.items() if n]
        if not sides:
            part.joins.append("waiting for samples or organisms")
        elif not wait and all(
            joined[side] < MIN_JOINED * min(len(ids), len(sides[side])) for side in sides
        ):
            theirs = " and ".join(f"the {side} have {sides[side][0]!r}" for side in sides)
            raise InputError(
                part.path,
                f"its ids match almost nothing in the graph: it has {ids[0]!r}, where {theirs}. "
                "Put the same ids in its first column. If its samples or organisms are still to "
                "be loaded, pass --wait.",
            )


def report_sample_joins(library: Library, part: Part) -> None:
    samples = part.record.samples
    for source, traits in trait_files(library, library.sources("traits")):
        if source.owner in ("", part.source.owner):
            joined = len(join_ids(traits.ids, samples))
            part.joins.append(f"{joined:,} of {count(len(samples), 'sample')} in {source.file}")


def rank_trait_files(library: Library, parts: Sequence[Part]) -> list[str]:
    """Let each new file overrule those that it contradicts. Returns the keys that it replaces.

    `parts` are all of one command's files, and none of those replaces another.
    """
    files = trait_files(library, library.sources("traits"))
    given, replaced = {part.source.key for part in parts}, []
    for part in (part for part in parts if part.parsed):
        new, precedence = part.source, 0
        if same := library.stored.get(new.key):  # read again, as by a new release
            part.source = replace(new, precedence=same.precedence)
            continue
        for old, traits in files:
            if old.key not in given and _is_edit((old, traits), (new, part.record)):
                part.status = f"replaced {old.file}"
                replaced.append(old.key)
                if lost := _trait_names(traits) - _trait_names(part.record):
                    note(f"{new.file} no longer has {some(lost)}, so its old values are gone.")
            elif _overlap(old, new) and (changed := _contradictions(traits, part.record)):
                if old.key not in library.stored:
                    raise InputError(
                        part.path,
                        f"this file and {old.file} disagree on {changed[0]}. Mend one of them, "
                        "or load them one at a time: the later one counts.",
                    )
                note(f"{new.file} overrules {old.file} in {count(len(changed), 'value')}.")
                precedence = max(precedence, old.precedence + 1)
        part.source = replace(new, precedence=precedence)
        files = [file for file in files if file[0].key not in replaced]
        files.append((part.source, part.record))
    return replaced


def note_overruled(library: Library, parts: Sequence[Part]) -> None:
    """Loading a file again must not undo later corrections, and its user should know that."""
    sources, given = library.sources("traits"), {part.source.key for part in parts}
    files = trait_files(library, sources) if any(s.precedence for s in sources) else []
    for (old, earlier), (new, later) in permutations(files, 2):
        is_below = old.key in given and old.precedence < new.precedence and _overlap(old, new)
        if is_below and (changed := _contradictions(earlier, later)):
            note(
                f"{new.file} still overrules {old.file} in {count(len(changed), 'value')}. "
                f"To undo that, unload {new.file}."
            )


def _is_edit(old: TraitFile, new: TraitFile) -> bool:
    """Whether the two have one name, a trait in common, and mostly the same ids."""
    (first, before), (second, after) = old, new
    shared = len(set(before.ids).intersection(after.ids))
    return (
        (first.file, first.owner) == (second.file, second.owner)
        and 2 * shared >= min(len(before.ids), len(after.ids))
        and not _trait_names(before).isdisjoint(_trait_names(after))
    )


def _trait_names(traits: Traits) -> set[str]:
    return {trait.casefold() for trait in traits.columns}


def _overlap(first: Source, second: Source) -> bool:
    return first.owner == second.owner or not (first.owner and second.owner)


def _contradictions(old: Traits, new: Traits) -> list[str]:
    rows = join_ids(new.ids, row_of := {name: row for row, name in enumerate(old.ids)})
    columns = {trait.casefold(): values for trait, values in old.columns.items()}
    return [
        f"the {trait} of {name}"
        for trait, values in new.columns.items()
        if (earlier := columns.get(trait.casefold()))
        for row, name in rows.items()
        if values[row] and earlier[row_of[name]].casefold() not in ("", values[row].casefold())
    ]
