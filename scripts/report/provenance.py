"""Where the results came from: versions, BLAS, run times and checksums."""

import csv
import platform
from pathlib import Path
from typing import Any

import scipy.linalg  # noqa: F401  Loads SciPy's BLAS, so that it is listed too.
from threadpoolctl import threadpool_info

from echodyn.replication.digests import version
from echodyn.replication.results import checksum, intact

PACKAGES = ["echodyn", "numpy", "scipy", "numba", "llvmlite", "pandas", "matplotlib", "ripser", "snakemake"]


def run_times(rules: dict[str, list[str]]) -> list[dict[str, Any]]:
    """Each rule's seconds, summed over its jobs, and its largest memory, from Snakemake's benchmark files.

    `rules` gives the batches of each rule, if it has any.
    """
    rows: list[dict[str, Any]] = []
    for name, batches in rules.items():
        paths = [Path(f"logs/{name}/{batch}.tsv") for batch in batches] or [Path(f"logs/{name}.tsv")]
        present = [path for path in paths if path.exists()]
        records = [row for path in present for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t")]
        if records:
            memory = max(float(record["max_rss"].replace("NA", "0")) for record in records)
            rows.append({"rule": name, "seconds": sum(float(record["s"]) for record in records), "memory": memory})
    return sorted(rows, key=lambda row: -row["seconds"])


def provenance(rules: dict[str, list[str]], data: list[Path]) -> dict[str, Any]:
    libraries = [library for library in threadpool_info() if library["user_api"] == "blas"]
    return {
        "machine": f"Python {platform.python_version()} on {platform.system()} {platform.machine()}",
        "packages": {package: version(package) for package in PACKAGES},
        "blas": sorted(f"{b['internal_api']} {b['version']} ({b.get('architecture', 'generic')})" for b in libraries),
        "times": run_times(rules),
        "checksums": {str(path): checksum(intact(path)) for path in sorted(set(data))},
    }
