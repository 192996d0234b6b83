"""Writes the replication report, results/report/index.html."""

import base64
import json
from pathlib import Path
from typing import Any

import jinja2
import yaml
from scripts import PROJECT
from scripts.report.provenance import provenance
from scripts.report.thumbnails import thumbnail, title

from echodyn.replication import results
from echodyn.replication.job import Job
from echodyn.replication.ledger import CHAPTERS, chapter_of, load_ledger, verdict_counts


def figure_entry(job: Job, rule: str, figure: dict[str, Any]) -> dict[str, Any]:
    stem = figure["stem"]
    return figure | {
        "rule": rule,
        "title": title(stem),
        "caption": job.read(f"captions/{stem}.txt"),
        "image": base64.b64encode(thumbnail(Path(f"figures/{stem}.png"))).decode(),
    }


def main(job: Job) -> None:
    rows = job.read("claims.csv").fillna("").to_dict("records")
    ledger = load_ledger(PROJECT / "config/claims.yaml")
    claims = [row | {"entry": entry} for row, entry in zip(rows, ledger, strict=True)]
    figures = [figure_entry(job, rule, figure) for rule, figure in job.config.figures.items()]

    # A claim stands under the figure that it names; the rest follow their chapter's figures.
    for figure in figures:
        figure["claims"] = [claim for claim in claims if claim["entry"].figure == figure["rule"]]
    loose = [claim for claim in claims if claim["entry"].figure not in job.config.figures]
    chapters = [
        {
            "id": name,
            "title": CHAPTERS.get(name, name.replace("_", " ").capitalize()),
            "figures": [figure for figure in figures if figure["chapter"] == name],
            "claims": [claim for claim in loose if chapter_of(claim["section"]) == name],
        }
        for name in dict.fromkeys([*CHAPTERS, *(figure["chapter"] for figure in figures)])
    ]
    data = [path for path in job.inputs if path.parts[0] == "results" and path.suffix in (".csv", ".npz")]
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.FileSystemLoader(PROJECT / "workflow/report"), jinja2.PackageLoader("echodyn", "")]
        ),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    page = templates.get_template("index.html.j2").render(
        counts=verdict_counts((claim["section"], claim["verdict"]) for claim in claims),
        claims=claims,
        chapters=[chapter for chapter in chapters if chapter["figures"] or chapter["claims"]],
        tutorials=[path.stem for path in job.inputs if path.suffix == ".html"],
        commit=job.config.commit,
        seed=job.config.settings["seed"],
        settings=yaml.safe_dump(json.loads(json.dumps(job.config.settings)), default_flow_style=None, sort_keys=False),
        **provenance(job.config.benchmarks, data),
    )
    results.write_text(job.output(".html"), page)
