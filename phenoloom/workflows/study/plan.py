"""Reading a study file. Every step is checked against its function before any of them runs."""

import glob
import inspect
import re
import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import pydantic

from phenoloom.errors import InputError, OptionError, unknown

LOADS = {
    kind: f"load:load_{kind}"
    for kind in ("go", "kegg", "genome", "sbml", "string", "names", "table", "traits")
} | {"settings": "load:change_settings"}
ANALYSES = {
    "spice": "spice.find:spice",
    "classify": "spice.classify:classify",
    "evaluate spice": "spice.evaluate:evaluate_spice",
    "dense": "dense.find:dense",
    "conserve": "dense.conserve:conserve",
    "enrich": "dense.enrich:enrich",
    "mine": "pathways.mine:mine",
    "predict": "pathways.predict:predict",
    "holes": "pathways.holes:holes",
    "evaluate pathways": "pathways.evaluate:evaluate_pathways",
}
FETCHED = ("go", "kegg", "string")
SECTIONS = {"load": LOADS, "analysis": ANALYSES}
# Taxids are often written without quotes.
_CONFIG = pydantic.ConfigDict(coerce_numbers_to_str=True, arbitrary_types_allowed=True)


@dataclass(frozen=True)
class Step:
    section: str
    kind: str
    line: int | None
    function: Callable[..., Any]
    options: dict[str, Any]
    paths: list[Path]
    fetch: list[str] | None  # the organisms to download; empty for GO

    @property
    def title(self) -> str:
        return f"load {self.kind}" if self.section == "load" else self.kind


@dataclass(frozen=True)
class Study:
    title: str
    steps: list[Step]


def read_study(path: Path, data: Path | None = None) -> Study:
    """`data` is the folder that the study's paths start from; by default, the file's own."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        document = tomllib.loads(text)
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(path, f"this is not TOML in UTF-8: {error}.") from None
    for key, value in document.items():
        is_steps = isinstance(value, list) and all(isinstance(item, dict) for item in value)
        if key != "title" and not (key in SECTIONS and is_steps):
            raise InputError(path, f"{key!r} is not `title`, `[[load]]` or `[[analysis]]`.")
    steps = []
    for section in SECTIONS:
        header = re.compile(rf"\s*\[\[\s*{section}\s*]]")
        lines = (n for n, line in enumerate(text.split("\n"), 1) if header.match(line))
        for table in document.get(section, []):
            line = next(lines, None)
            try:
                steps.append(_step(section, table, line, data or path.parent))
            except OptionError as error:
                raise InputError(path, str(error), line) from None
    if not steps:
        raise InputError(path, "it has no `[[load]]` and no `[[analysis]]`.")
    return Study(str(document.get("title", path.stem)), steps)


def _step(section: str, table: dict[str, Any], line: int | None, folder: Path) -> Step:
    given = {name.replace("-", "_"): value for name, value in table.items()}
    kind = str(given.pop("kind", ""))
    if kind not in SECTIONS[section]:
        raise unknown(f"`kind` of {section}", kind, SECTIONS[section])
    function = resolve_name(f"phenoloom.workflows.{SECTIONS[section][kind]}")
    paths, fetch = [], None
    if section == "load" and kind != "settings":
        paths = _matching(_validated("paths", list[str], given.pop("paths", [])), folder)
        if kind in FETCHED and (wanted := given.pop("fetch", None)):
            fetch = [] if kind == "go" else _validated("fetch", list[str], wanted)
        if not paths and fetch is None:
            raise OptionError("This load needs `paths`" + " or `fetch`" * (kind in FETCHED) + ".")
    supplied = ("project", "paths", "n_jobs")
    options = {
        name: folder / value if isinstance(value, Path) else value
        for name, value in _options(function, given, supplied).items()
    }
    return Step(section, kind, line, function, options, paths, fetch)


def _options(
    function: Callable[..., Any], given: dict[str, Any], supplied: Collection[str]
) -> dict[str, Any]:
    signature = inspect.signature(function, eval_str=True)
    parameters = {name: p for name, p in signature.parameters.items() if name not in supplied}
    for name in given.keys() - parameters.keys():
        raise unknown("option", name, parameters, "This step takes none.")
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty and name not in given:
            raise OptionError(f"This step needs `{name}`.")
    return {name: _validated(name, parameters[name].annotation, given[name]) for name in given}


def _validated(name: str, annotation: Any, value: object) -> Any:
    try:
        return pydantic.TypeAdapter(annotation, config=_CONFIG).validate_python(value)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        needs_list = fault["type"] in ("sequence_str", "list_type")
        cure = f"Write a list, [{value!r}]" if needs_list and not fault["loc"] else fault["msg"]
        raise OptionError(f"`{name}` cannot be {value!r}. {cure}.") from None


def _matching(patterns: list[str], folder: Path) -> list[Path]:
    paths = []
    for pattern in patterns:
        exact = [pattern] if (folder / pattern).exists() else []
        if not (names := exact or sorted(glob.glob(pattern, root_dir=folder))):  # noqa: PTH207
            raise OptionError(f"Nothing in {folder} matches {pattern!r}. --data names the folder.")
        paths += [folder / name for name in names]
    return paths
