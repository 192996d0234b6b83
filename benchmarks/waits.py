"""Times the commands that users wait for, in a fresh clone of the last commit, and beside another commit if asked."""

import argparse
import resource
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

import echodyn
from tables import ROOT, duration, record, rounded

SAMPLES = (250, 10_000, 100_000, 1_000_000)
SECONDS_BETWEEN_LOOKS = 0.1


@dataclass(frozen=True)
class Wait:
    """A command for `./run`. A workflow gets a folder, so that two waits share results only if they share that."""

    label: str
    command: str


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    processor_seconds: float
    megabytes: float


def all_waits(cores: int) -> list[Wait]:
    """In the order of running. Loops are compiled by the first wait that uses them."""
    snakemake = f"snakemake --cores {cores}"
    waits = [
        Wait("Set-up by `./run`", "true"),
        Wait("`snakemake thesis`, from nothing", f"{snakemake} thesis --directory runs/thesis"),
        Wait("The default target, from nothing", f"{snakemake} --directory runs/all"),
        Wait("The default target, with nothing to do", f"{snakemake} --directory runs/all"),
    ]
    for samples in SAMPLES:
        waits.append(Wait(f"`echodyn inspect`, {samples:,} values", f"echodyn inspect ../{samples}.csv"))
    analyse = f"echodyn analyse --workers {cores}"
    waits.append(Wait("The first `echodyn analyse`, 10,000 values", f"{analyse} ../10000.csv --out runs/first"))
    for samples in SAMPLES:
        command = f"{analyse} ../{samples}.csv --out runs/{samples}"
        waits.append(Wait(f"`echodyn analyse`, {samples:,} values", command))
    return waits


def write_series(folder: Path) -> None:
    """One variable of the Lorenz system, at each length."""
    xi = echodyn.lorenz().trajectory([0, 1, 1.05], max(SAMPLES))[:, 0]
    table = np.column_stack([0.01 * np.arange(len(xi)), xi])
    for samples in SAMPLES:
        np.savetxt(folder / f"{samples}.csv", table[:samples], ["%.2f", "%.6f"], ",", header="time,x", comments="")


def clone(commit: str, folder: Path) -> Path:
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "--quiet", commit], check=True)
    return folder


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def resident_megabytes(process: psutil.Process) -> float:
    """The memory of a process and all its descendants, any of which may end while we look.

    Pages that several share, as forked jobs do, are divided between them.
    """
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                total += each.memory_full_info().pss
    return total / 1e6


def measure(wait: Wait, checkout: Path) -> Cost:
    log = checkout.with_suffix(".log")
    peak = 0.0
    used_before = children_seconds()
    began = time.perf_counter()
    with log.open("w") as output:
        process = subprocess.Popen(["./run", *wait.command.split()], cwd=checkout, stdout=output, stderr=output)
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, resident_megabytes(watched))
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_BETWEEN_LOOKS)
    if process.returncode:
        raise SystemExit(f"./run {wait.command} failed:\n{log.read_text()[-2000:]}")
    return Cost(time.perf_counter() - began, children_seconds() - used_before, peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="COMMIT", help="also time this commit or tag, and give the ratios")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--only", metavar="TEXT", nargs="+", default=[""], help="the waits whose names hold such text")
    options = parser.parse_args()
    set_up, *others = all_waits(options.cores)
    waits = [set_up, *(wait for wait in others if any(text in wait.label for text in options.only))]

    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_series(folder)
        ours = clone("HEAD", folder / "ours")
        theirs = clone(options.beside, folder / "theirs") if options.beside else None
        for wait in waits:
            print(wait.label, flush=True)
            cost = measure(wait, ours)
            row = {
                "Wait": wait.label,
                "Wall time": duration(cost.wall_seconds),
                "Processor time": duration(cost.processor_seconds),
                "Peak memory": f"{rounded(cost.megabytes)} MB",
            }
            if theirs:
                other = measure(wait, theirs)
                row[f"Wall time of {options.beside} over ours"] = f"{rounded(other.wall_seconds / cost.wall_seconds)}×"
                row["The same for processor time"] = f"{rounded(other.processor_seconds / cost.processor_seconds)}×"
            rows.append(row)
    record("waits", rows)


if __name__ == "__main__":
    main()
