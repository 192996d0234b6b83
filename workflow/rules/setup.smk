# Before any job: put this project's code first on the path, check the config, and guard the folder.

import fcntl
import os
import sys

# An installed project sits inside the package; a checkout has the package under lib/.
LIBRARY = PROJECT / "lib" if (PROJECT / "lib").is_dir() else PROJECT.parents[1]
ROOTS = (PROJECT, LIBRARY)
sys.path[:0] = map(str, ROOTS)
os.environ.update(
    PYTHONPATH=os.pathsep.join([*map(str, ROOTS), *filter(None, [os.getenv("PYTHONPATH")])]),
    PATH=os.pathsep.join([str(Path(sys.executable).parent), os.getenv("PATH")]),
)

from echodyn.replication.ledger import load_ledger
from echodyn.replication.validation import InvalidSettings
from workflow.schemas.config import checked_config


def stop(problem):
    """End with a few lines; Snakemake would add a traceback to an exception."""
    print(problem, file=sys.stderr, flush=True)
    os._exit(2)


try:
    config.update(checked_config(config))
    CLAIMS = load_ledger(PROJECT / "config/claims.yaml")
except InvalidSettings as error:
    stop(error)

# Snakemake trusts results of which it has no record. Every job reads this file, which is kept with the
# records, so results that outlive them or were copied in are rebuilt.
RECORDS_BEGIN = Path(".snakemake/records-begin")
if not RECORDS_BEGIN.exists():
    RECORDS_BEGIN.parent.mkdir(exist_ok=True)
    RECORDS_BEGIN.touch()


onstart:
    try:
        fcntl.flock(os.open(RECORDS_BEGIN, os.O_RDWR), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        stop("Another run is using this folder. Wait for it, or give this run its own with --directory.")
    # A killed job can leave its temporary file.
    for leftover in [*Path("results").rglob(".partial-*"), *Path("figures").glob(".partial-*")]:
        if leftover.is_file():
            leftover.unlink()
