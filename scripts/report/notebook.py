"""Runs a tutorial and writes it as a page that needs no network."""

import os

import jupytext
from jinja2 import DictLoader
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from scripts import PROJECT

from echodyn.replication import results
from echodyn.replication.job import Job


def main(job: Job) -> None:
    output = job.output(".html")
    notebook = jupytext.read(PROJECT / f"workflow/notebooks/{output.stem}.py")
    os.environ.pop("MPLBACKEND", None)  # Any other backend than the kernel's own drops the plots silently.
    NotebookClient(notebook, kernel_name="python3", timeout=600).execute()
    # The tutorials write their formulas in plain text, so the page can do without nbconvert's scripts.
    offline = DictLoader(
        {
            "offline": "{% extends 'index.html.j2' %}{% block html_head_js %}{% endblock %}"
            "{% block html_head_js_mathjax %}{% endblock %}{% block html_head_js_mermaidjs %}{% endblock %}"
        }
    )
    exporter = HTMLExporter(
        extra_loaders=[offline], template_file="offline", exclude_input_prompt=True, exclude_output_prompt=True
    )
    title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
    results.write_text(output, exporter.from_notebook_node(notebook, {"metadata": {"name": title}})[0])
