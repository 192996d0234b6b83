# The claims, the tutorials and the report.

import shutil
import subprocess

from echodyn.replication.validation import suggestion
from workflow.schemas.config import Config

for key in config.keys() - Config.model_fields.keys() - USED_SECTIONS:
    stop(f"The config is not valid:\n  {key}: {suggestion(key, list(Config.model_fields))}")

NOTEBOOKS = sorted(path.stem for path in (PROJECT / "workflow/notebooks").glob("*.py"))
MEASUREMENTS = in_results(dict.fromkeys(name for claim in CLAIMS for name in claim.tables))
CLAIMS_TABLE = "results/claims.csv"


def git_commit():
    if not (PROJECT / ".git").exists() or not shutil.which("git"):
        return "not a git checkout"
    command = ["git", "-C", PROJECT, "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


declare("claims", "report/claims", MEASUREMENTS, [CLAIMS_TABLE], files=["config/claims.yaml"])

for name in NOTEBOOKS:
    declare(
        f"notebook_{name}",
        "report/notebook",
        [],
        [f"results/report/{name}.html"],
        also_runs=[f"workflow.notebooks.{name}"],
    )

declare(
    "report",
    "report/page",
    [
        CLAIMS_TABLE,
        *MEASUREMENTS,
        *in_results(dict.fromkeys(name for entry in FIGURES.values() for name in entry["data"])),
        *figure_files(""),
        *expand("results/report/{name}.html", name=NOTEBOOKS),
    ],
    ["results/report/index.html"],
    given={"figures": FIGURES, "settings": dict(config), "commit": git_commit(), "benchmarks": dict(BENCHMARKS)},
    files=["config/claims.yaml", "workflow/report/index.html.j2", LIBRARY / "echodyn/page.css"],
)

# Both wait for the report, so that it is there to read after a failed check. `verify` has no output,
# so it prints its table whenever it is asked for; the default target checks once.
declare("verify", "report/verify", [CLAIMS_TABLE, "results/report/index.html"], [])
declare(
    "verified", "report/verify", [CLAIMS_TABLE, "results/report/index.html", *SERIES_PAGES], ["results/verified.txt"]
)

# Outside the default target.
declare("docs", "report/docs", [CLAIMS_TABLE, *figure_files("")], [], given={"figures": FIGURES})
SURVEYED = [claim for claim in CLAIMS if re.fullmatch(r"chapter_[12]/(ensemble|loops).csv", claim.source)]
declare(
    "survey",
    "report/survey",
    in_results(dict.fromkeys(name for claim in SURVEYED for name in claim.tables)),
    ["results/survey.md"],
    given={"claims": [claim.id for claim in SURVEYED]},
    files=["config/claims.yaml"],
)
