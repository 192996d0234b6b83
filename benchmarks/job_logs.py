"""The processor time and memory that each job of a finished run left in logs/."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(frozen=True)
class Job:
    rule: str
    seconds: float  # Of processor time, which other work on the machine hardly changes.
    megabytes: float
    realisations: int


def finished_jobs(folder: Path) -> list[Job]:
    """A rule's only job writes logs/RULE.tsv. Its many write into logs/RULE/, where a batch is named FIRST-LAST."""
    logs = folder / "logs"
    jobs = []
    for path in sorted(logs.rglob("*.tsv")):
        rule = path.relative_to(logs).parts[0].removesuffix(".tsv")
        batch = re.fullmatch(r"(\d+)-(\d+)", path.stem)
        realisations = int(batch[2]) - int(batch[1]) + 1 if batch else 1
        timing = pd.read_csv(path, sep="\t").iloc[0]
        jobs.append(Job(rule, timing["cpu_time"], timing["max_rss"], realisations))
    if not jobs:
        raise SystemExit(f"No run has finished in {folder.resolve()}.")
    return jobs
