# What the chapters declare: experiments, ensembles, figures and tables.
#
# Each calls `main(job)` of a module under scripts/. `config` lists the dotted keys that the script may
# use, and `reads` and `writes` name files under results/.

import functools
import json
import operator
import re

from echodyn.replication.digests import code_digest

RUNNER = "echodyn.replication.job"
FIGURES = {}
BENCHMARKS = {}
USED_SECTIONS = set()


def lookup_setting(key):
    USED_SECTIONS.add(key.split(".")[0])
    try:
        return functools.reduce(operator.getitem, key.split("."), config)
    except KeyError:
        stop(f"A rule needs the setting {key}, which the config does not have.")


def flattened(name):
    return "_".join(Path(name).parts)


def in_results(names):
    return [f"results/{name}" for name in names]


def declare(
    name, script, inputs, outputs, keys=(), given={}, also_runs=(), files=(), memory=1000, minutes=10, priority=0
):
    """A rule whose jobs rerun when a setting, an input, one of the project's `files`, or any imported code changes."""
    dotted = ".".join(["scripts", *script.split("/")])
    settings = {key.split(".")[-1]: lookup_setting(key) for key in keys} | given
    batched = any("{members}" in str(path) for path in outputs)
    stem = f"logs/{name}/{{members}}" if batched else f"logs/{name}"

    BENCHMARKS[name] = []

    rule:
        name:
            name
        input:
            *inputs,
            records=RECORDS_BEGIN,
        output:
            *outputs,
        log:
            f"{stem}.log",
        benchmark:
            f"{stem}.tsv"
        priority: priority
        conda:
            str(PROJECT / "environment.yml")
        resources:
            mem_mb=memory,
            runtime=minutes,
        params:
            script=dotted,
            settings=lambda wildcards: json.dumps(settings),
            members="{members}" if batched else "0-0",
            code=code_digest([RUNNER, dotted, *also_runs], ROOTS, [PROJECT / file for file in files]),
        message:
            f"{name} {{wildcards.members}}" if batched else name
        shell:
            "python -P -m echodyn.replication.job {params.script} {params.settings:q} --members {params.members}"
            " --log {log:q} --inputs {input:q} --outputs {output:q}"


def experiment(name, config=(), reads=(), writes=(".csv",), script=None, **options):
    """scripts/<name>.py computes results/<name> with each ending in `writes`."""
    outputs = in_results(name + ending for ending in writes)
    declare(flattened(name), script or name, in_results(reads), outputs, config, **options)


def ensemble(name, members, config=(), reads=(), script=None, cost=1, **options):
    """The script scores `job.members`, in batches that are joined into results/<name>.csv.

    A member that takes `cost` times the usual second or so counts as that many towards the batch size.
    """
    total, size = lookup_setting(members), max(1, lookup_setting("batch_size") // cost)
    batch = f"results/batches/{name}/{{members}}.csv"
    spans = [f"{first}-{min(first + size, total) - 1}" for first in range(0, total, size)]
    options = {"minutes": 10 + size * cost, "priority": 5 + (cost > 1)} | options
    rule_name = flattened(name)
    declare(f"{rule_name}_batch", script or name, in_results(reads), [batch], ["seed", *config], **options)
    BENCHMARKS[f"{rule_name}_batch"] = spans
    declare(rule_name, "ensembles/join", expand(batch, members=spans), [f"results/{name}.csv"], priority=10)


def figure(name, reads=(), config=(), extra_outputs=()):
    """scripts/<name>.py draws a PNG and a PDF in figures/, and writes their caption."""
    chapter, rule_name = name.split("/")
    stem = re.sub(r"^(fig|table)_(\d+)_(\d+)$", r"\1_\2-\3", rule_name)
    picture = report(f"figures/{stem}.png", caption="../report/figure.rst", category=chapter, labels={"figure": stem})
    outputs = [f"figures/{stem}.pdf", f"results/captions/{stem}.txt", *(f"figures/{stem}{e}" for e in extra_outputs)]
    files = [f"figures/{stem}.png", *outputs]
    FIGURES[rule_name] = {"stem": stem, "chapter": chapter, "data": list(reads), "files": files}
    declare(rule_name, name, in_results(reads), [picture, *outputs], config)


def table(name, reads=()):
    """A figure that also writes its numbers as CSV."""
    figure(name, reads, extra_outputs=[".csv"])


def figure_files(*prefixes):
    return [path for name, entry in FIGURES.items() if name.startswith(prefixes) for path in entry["files"]]
