"""A digest of everything that a script runs, so that Snakemake reruns it when any of that changes."""

import ast
import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from echodyn.replication.project import LIBRARY

# Jobs depend on the values of their settings, not on the classes that check them.
_SETTINGS = "echodyn.replication.settings"


@dataclass(frozen=True)
class _Source:
    """A Python file: the modules that it imports, and a digest of it with the data files that it names."""

    imports: frozenset[str]
    digest: str


def _imported(node: ast.AST, path: Path) -> set[str]:
    """The names that one statement imports. Each may be a module, or a name inside one."""
    if isinstance(node, ast.Import):
        return {alias.name for alias in node.names}
    if not isinstance(node, ast.ImportFrom):
        return set()
    package = path.parents[node.level - 1].relative_to(LIBRARY).parts if node.level else ()
    module = ".".join([*package, node.module] if node.module else package)
    if module == "echodyn" and all(_locate(f"echodyn.{alias.name}") for alias in node.names):
        # Only modules are named, so none of the package's lazy public names is loaded.
        return {f"echodyn.{alias.name}" for alias in node.names}
    return {module, *(f"{module}.{alias.name}" for alias in node.names)}


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """A node and the statements inside it, at any depth. Expressions, which are most of a file, hold none."""
    yield node
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, block, ()):
            yield from _statements(child)


@cache
def _data_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix != ".py" and path.is_file())


@cache
def _scan(path: Path) -> _Source:
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    for data in _data_files(path.parent):
        if os.fsencode(data.name) in source:
            digest.update(data.read_bytes())
    imports = {name for node in _statements(ast.parse(source, str(path))) for name in _imported(node, path)}
    return _Source(frozenset(imports), digest.hexdigest())


@cache
def _locate(module: str) -> Path | None:
    """The file of one of our modules. A stub comes first, since it lists what a lazy package imports."""
    base = LIBRARY.joinpath(*module.split("."))
    candidates = [base.with_suffix(".py"), base / "__init__.pyi", base / "__init__.py"]
    return next((path for path in candidates if path.is_file()), None)


@cache
def _installed(name: str) -> metadata.Distribution | None:
    return next(iter(metadata.distributions(name=name)), None)


@cache
def version(name: str) -> str:
    """An installed distribution's version, or nothing."""
    distribution = _installed(name)
    return distribution.version if distribution else ""


@cache
def _required(name: str) -> list[str]:
    """The distributions that one always needs, such as llvmlite for numba."""
    distribution = _installed(name)
    lines = (distribution and distribution.requires) or []
    return [Requirement(line).name for line in lines if "extra" not in line.partition(";")[2]]


@cache
def _providers() -> dict[str, list[str]]:
    return dict(metadata.packages_distributions())


@cache
def _versions(package: str) -> dict[str, str]:
    """The versions of the distribution behind an outside package, and of all that it requires."""
    waiting = [package] if _installed(package) else list(_providers().get(package, []))
    found: dict[str, str] = {}
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = version(name)
            waiting += _required(name)
    return found


@cache
def dependencies(script: Path) -> dict[str, str]:
    """The digest of each of our modules that a file imports, at any depth, and the version of each outside package."""
    found = {script.name: _scan(script).digest, "python": sys.version.split()[0]}
    waiting = list(_scan(script).imports)
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if name in found or name.startswith(_SETTINGS) or top in sys.stdlib_module_names:
            continue
        if top != "echodyn":
            found |= _versions(top)
        elif path := _locate(name):
            found[name] = _scan(path).digest
            waiting += _scan(path).imports
    return found


def code_digest(scripts: Iterable[Path]) -> str:
    """One short digest of the `dependencies` of Python files."""
    parts = [sorted(dependencies(script).items()) for script in scripts]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
