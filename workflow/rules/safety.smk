# After the rules: distrust results that were computed elsewhere, keep a second run out of this folder, and start
# the process that forks the jobs.

import os

from echodyn.replication.forking.server import start_server
from echodyn.replication.locking import lock_folder
from echodyn.replication.seals import open_records, outdate_foreign

# The paths come from the rules, since a workflow that takes this one as a module may give them a prefix.
RECORDS_HERE = Path(rules.lorenz_trajectory.input.records)
OUR_RULES = [each for each in workflow.rules if each.input.get("records") == str(RECORDS_HERE)]


def past_jobs(patterns):
    """The outputs of each job of a rule that has left a file here."""
    for pattern in patterns:
        fixed, has_wildcard, _ = pattern.partition("{")
        # A wildcard may span folders, so search everything below the last fixed one.
        paths = Path(os.path.dirname(fixed)).rglob("[!.]*") if has_wildcard else [pattern]
        for path in paths:
            match = pattern.match(str(path)) if os.path.isfile(path) else None
            if match:
                yield tuple(Path(output.apply_wildcards(match.groupdict())) for output in patterns)


# A cluster's jobs read this file too, while others are still writing.
if workflow.is_main_process:
    open_records(RECORDS_HERE)
    for outputs in {outputs for each in OUR_RULES for outputs in past_jobs(each.output)}:
        outdate_foreign(outputs, RECORDS_HERE)

HELD_LOCKS = []


onstart:
    lock = lock_folder(RECORDS_HERE)
    if lock is None:
        stop(f"Another run is using this folder (its lock is in {RECORDS_HERE}). Wait for it, or use --directory.")
    HELD_LOCKS.append(lock)
    # A killed job can leave its temporary file.
    for leftover in [*Path("results").rglob(".partial-*"), *Path("figures").glob(".partial-*")]:
        if leftover.is_file():
            leftover.unlink()
    if workflow.local_exec:
        start_server(PYTHON_PATH)
