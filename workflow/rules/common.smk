# The values that every rule is built from. Nothing here makes a rule.

import json
import os
import sys

from echodyn.replication.digests import code_digest

# Every job lists this among its inputs. It keeps results that were copied in from passing as this run's: see
# echodyn.replication.seals.
RECORDS = ".snakemake/echodyn-records"

# Every job runs this, with the `params` that `job` gives. Snakemake's `script` directive cannot see imported code
# change, and breaks on a space in the environment's path.
RUN = (
    "PYTHONPATH={params.path:q} {params.client:q} {params.script:q}"
    " --log {log:q} --settings {params.settings:q} --values {params.given:q} {params.arguments:q}"
    " || exit"  # The shell then starts a new process, whose peak memory does not start from Snakemake's.
)
RUNNER = LIBRARY / "echodyn/replication/runner.py"
CLIENT = [sys.executable, "-P", "-S", str(LIBRARY / "echodyn/replication/forking/client.py")]
PYTHON_PATH = os.pathsep.join([str(LIBRARY), *filter(None, [os.getenv("PYTHONPATH")])])

# The chapters fill these: each figure by its rule's name, and the batches of each ensemble by its table's name.
FIGURES = {}
ENSEMBLES = {}


wildcard_constraints:
    members=r"\d+-\d+",


def setting(key):
    """The value at a dotted key of the config."""
    value = config
    for name in key.split("."):
        if name not in value:
            stop(f"A rule needs the setting {key}, which the config does not have.")
        value = value[name]
    return value


def job(script, settings=(), values=None, also_runs=None):
    """The params of a rule that calls `main(job)` in a script.

    The job reruns when one of these changes, or any code that the script imports:
        settings: the dotted keys that the script may read. They may hold wildcards, as in "{chapter}.esn".
        values: further plain data, or a function of the wildcards that gives them.
        also_runs: a Python file that the script runs without importing it. It may hold wildcards.
    """
    if not (PROJECT / script).is_file():
        stop(f"A rule runs {script}, which does not exist.")

    def declared(wildcards):
        keys = [key.format_map(dict(wildcards.items())) for key in settings]
        return json.dumps({key: setting(key) for key in keys})

    def given(wildcards):
        return json.dumps(values(wildcards) if callable(values) else values or {})

    def code(wildcards):
        others = [PROJECT / also_runs.format_map(dict(wildcards.items()))] if also_runs else []
        return code_digest([RUNNER, PROJECT / script, *others])

    def arguments(wildcards, input, output):
        options = []
        for option, named in {"--inputs": input, "--outputs": output, "--wildcards": wildcards}.items():
            options += [option, *(f"{name}={value}" for name, value in named.items())]
        return options

    # Snakemake does not compare a param that takes `input`, so a moved project or environment reruns nothing.
    return {
        "script": script,
        "settings": declared,
        "given": given,
        "code": code,
        "arguments": arguments,
        "client": lambda wildcards, input: CLIENT,
        "path": lambda wildcards, input: PYTHON_PATH,
    }


def one_of(names):
    """A wildcard constraint that accepts these names, and nothing if there are none."""
    matches_nothing = "$^"
    return "|".join(names) or matches_nothing


def batches(members, seconds=1):
    """The spans, such as "16-31", of the jobs of an ensemble whose members take about `seconds` each."""
    size = max(1, config["batch_size"] // seconds)
    return [f"{first}-{min(first + size, members) - 1}" for first in range(0, members, size)]


def figure(stem, chapter):
    """The outputs of a rule that draws figures/<stem>. The reports list it under `chapter`."""
    files = {"png": f"figures/{stem}.png", "pdf": f"figures/{stem}.pdf", "caption": f"results/captions/{stem}.txt"}
    FIGURES[stem.replace("-", "_")] = {"stem": stem, "chapter": chapter}
    picture = report(files["png"], caption="../report/figure.rst", category=chapter, labels={"figure": stem})
    return files | {"png": picture}


def figure_files(*prefixes):
    """The outputs of the figures whose rules' names start so."""
    return [path for name in FIGURES if name.startswith(prefixes) for path in getattr(rules, name).output]
