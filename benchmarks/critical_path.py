"""The longest chain of jobs in the default workflow, from the benchmark files of a finished run in this folder."""

import argparse
import json
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path

import pandas as pd


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    graph = json.loads(subprocess.run(["snakemake", "--forceall", "--d3dag"], capture_output=True, check=True).stdout)
    rules = {node["id"]: node["value"]["rule"] for node in graph["nodes"]}
    needs: dict[str, set[str]] = {rule: set() for rule in rules.values()}
    for link in graph["edges"]:
        needs[rules[link["v"]]].add(rules[link["u"]])
    chains: dict[str, tuple[float, list[str]]] = {}
    total = largest = 0.0
    for rule in TopologicalSorter(needs).static_order():
        jobs = [
            pd.read_csv(path, sep="\t").iloc[0]
            for pattern in (f"{rule}.tsv", f"{rule}/*.tsv")
            for path in Path("logs").glob(pattern)
        ]
        # The batches of one rule run side by side, so the chain waits for the slowest.
        seconds, (before, chain) = (
            max((job.s for job in jobs), default=0),
            max((chains[other] for other in needs[rule]), default=(0, [])),
        )
        chains[rule] = before + seconds, [*chain, f"{rule} ({seconds:.1f} s)"]
        total, largest = total + sum(job.s for job in jobs), max([largest, *(job.max_rss for job in jobs)])
    length, chain = chains["all"]
    print(f"All jobs: {total:.0f} s, at most {largest:.0f} MB. Critical path: {length:.0f} s", *chain[:-1], sep="\n  ")


if __name__ == "__main__":
    main()
