# Before any rule: put this project's library first on the path, and check the config and the ledger.

import atexit
import gc
import os
import sys

# Planning makes many objects and little garbage. Python's usual searches for it, the last of them at exit, would take
# a quarter of a run with nothing to do.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

# A checkout has the library under lib/. An installed project sits inside it.
LIBRARY = PROJECT / "lib" if (PROJECT / "lib").is_dir() else PROJECT.parents[1]
sys.path.insert(0, str(LIBRARY))

from echodyn.replication.ledger import load_ledger
from echodyn.replication.settings.loading import checked_config
from echodyn.replication.validation import InvalidSettings


def stop(problem):
    """End with a few lines; Snakemake would add a traceback to an exception."""
    print(problem, file=sys.stderr, flush=True)
    os._exit(2)


try:
    config = checked_config(config)
    CLAIMS = load_ledger(PROJECT / "config/claims.yaml")
except InvalidSettings as error:
    stop(error)
