"""Digests of everything that a script runs, so that Snakemake reruns it when any of that changes."""

import ast
import hashlib
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

# Distributions that an import uses without naming them.
_ALSO_USES = {"numba": ["llvmlite"], "pandas": ["numpy"], "yaml": ["pyyaml"], "PIL": ["pillow"]}


@cache
def _locate(module: str, roots: tuple[Path, ...]) -> Path | None:
    for root in roots:
        base = root.joinpath(*module.split("."))
        for path in (base.with_suffix(".py"), base / "__init__.pyi", base / "__init__.py"):
            if path.is_file():
                return path
    return None


@cache
def _scan(path: Path) -> tuple[set[str], set[str], str]:
    """A file's absolute imports, its relative ones, and a digest of it with the data files that it names."""
    digest, absolute, relative = hashlib.sha256(source := path.read_bytes()), set[str](), set[str]()
    neighbours = {other.name for other in path.parent.iterdir() if other.is_file() and other.suffix != ".py"}
    for node in ast.walk(ast.parse(source, str(path))):
        if isinstance(node, ast.Import):
            absolute |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            names = {prefix + alias.name for alias in node.names} | {node.module or ""} - {""}
            (relative if node.level else absolute).update(names)
        elif isinstance(node, ast.Constant) and node.value in neighbours:
            digest.update((path.parent / str(node.value)).read_bytes())
    return absolute, relative, digest.hexdigest()


@cache
def version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


@cache
def dependencies(module: str, roots: tuple[Path, ...]) -> dict[str, str]:
    """Each module under `roots` that `module` imports, at any depth, with its digest, and each outside
    package that they import, with its version."""
    found, waiting = {"python": sys.version.split()[0]}, [module]
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        top = name.partition(".")[0]
        if path := _locate(name, roots):
            absolute, relative, found[name] = _scan(path)
            package = name if path.stem == "__init__" else name.rpartition(".")[0]
            waiting += [*absolute, *(f"{package}.{other}" for other in relative)]
        elif top not in sys.stdlib_module_names and not _locate(top, roots):
            found |= {package: version(package) for package in [top, *_ALSO_USES.get(top, [])]}
    return found


def code_digest(modules: list[str], roots: tuple[Path, ...], files: list[Path]) -> str:
    """One short digest of the `dependencies` of all the modules, and of the files."""
    for module in modules:
        if not _locate(module, roots):
            raise FileNotFoundError(f"there is no script {module.replace('.', '/')}.py")
    merged = {name: digest for module in modules for name, digest in dependencies(module, roots).items()}
    contents = [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]
    return hashlib.sha256(repr([sorted(merged.items()), contents]).encode()).hexdigest()[:16]
