# Before the first job: keep a second run out of this folder, tidy it, and start the process that forks the jobs.

from echodyn.replication.forking.server import start_server
from echodyn.replication.locking import lock_folder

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
        # The limit on jobs per second is meant for a cluster's queue, and no option turns it off. Under it, Snakemake
        # 9.27 polls once more each second for every job that has ended, which costs a twentieth of a whole run.
        workflow.scheduler.job_rate_limiter = None
