"""The longest chain of jobs in the default workflow, from the logs of a finished run in this folder."""

import argparse
import json
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path

from job_logs import finished_jobs
from tables import duration, record


def planned_jobs() -> tuple[dict[int, str], dict[int, set[int]]]:
    """For each job of the default target: its rule, and the jobs that it waits for."""
    graph = json.loads(subprocess.run(["snakemake", "--forceall", "--d3dag"], capture_output=True, check=True).stdout)
    rule_of = {node["id"]: node["value"]["rule"] for node in graph["nodes"]}
    needs: dict[int, set[int]] = {job: set() for job in rule_of}
    for edge in graph["edges"]:
        needs[edge["v"]].add(edge["u"])
    return rule_of, needs


def longest_chain(rule_of: dict[int, str], needs: dict[int, set[int]], seconds: dict[str, float]) -> list[str]:
    def length(chain: list[str]) -> float:
        return sum(seconds[rule] for rule in chain)

    chain_to: dict[int, list[str]] = {}
    for job in TopologicalSorter(needs).static_order():
        before: list[str] = max((chain_to[other] for other in needs[job]), key=length, default=[])
        chain_to[job] = [*before, rule_of[job]]
    return max(chain_to.values(), key=length)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    finished = finished_jobs(Path())
    rule_of, needs = planned_jobs()
    rules = set(rule_of.values())
    jobs = [job for job in finished if job.rule in rules]
    # The batches of one rule run side by side, so a chain waits only for the slowest.
    seconds = {rule: max((job.seconds for job in jobs if job.rule == rule), default=0) for rule in rules}
    chain = longest_chain(rule_of, needs, seconds)
    times = {
        "All, one after another": sum(job.seconds for job in jobs),
        "The longest chain in which each needs the last": sum(seconds[rule] for rule in chain),
    }
    record("critical_path", [{"Jobs": name, "Processor time": duration(time)} for name, time in times.items()])
    print("That chain:", *(f"{rule} ({seconds[rule]:.1f} s)" for rule in chain), sep="\n  ")
    print(f"The largest job takes {max(job.megabytes for job in jobs):.0f} MB.")


if __name__ == "__main__":
    main()
