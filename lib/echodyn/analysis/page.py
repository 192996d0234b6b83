"""The offline HTML page of an analysis."""

import base64
import io
import warnings
from importlib.metadata import version
from itertools import pairwise

import jinja2
import numpy as np
from matplotlib.figure import Figure

from echodyn.analysis import plots
from echodyn.analysis.findings import Findings
from echodyn.analysis.response.regimes import leading_regime
from echodyn.analysis.second_opinions import RETURN_MAP
from echodyn.analysis.surrogates import SURROGATES
from echodyn.arrays import Array
from echodyn.style import house_style

_COVERAGE_GROUPS = 4


def _embedded(figure: Figure) -> str:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=150, pil_kwargs={"compress_level": 3})
    return "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()


def _coverage_by_lead(coverage: Array) -> dict[str, float]:
    """The band's coverage in a few ranges of leads, under their labels."""
    edges = np.unique(np.geomspace(1, len(coverage) + 1, _COVERAGE_GROUPS + 1).round().astype(int))
    groups = {}
    for first, end in pairwise(edges):
        label = f"{first:,}" if end == first + 1 else f"{first:,}–{end - 1:,}"
        groups[label] = float(coverage[first - 1 : end - 1].mean())
    return groups


def render_page(findings: Findings, title: str) -> str:
    drawn = [plots.whole_series, plots.forecasts, plots.error_growth]
    drawn.append(plots.responses if findings.regimes else plots.reconstruction)
    if findings.exponent is not None and findings.exponent.source == RETURN_MAP:
        drawn.append(plots.return_map)
    if findings.invariants is not None:
        drawn.append(plots.loops)
    # A name in a script that the font lacks would only warn.
    with house_style(), warnings.catch_warnings(action="ignore"):
        pictures = {draw.__name__: _embedded(draw(findings)) for draw in drawn}
    loader = jinja2.PackageLoader("echodyn", "")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    return templates.get_template("analysis/page.html.j2").render(
        title=title,
        findings=findings,
        summary=findings.summary(),
        leading=leading_regime(findings.regimes) if findings.regimes else None,
        pictures=pictures,
        labels=plots.LABELS,
        coverage=_coverage_by_lead(findings.skill.coverage),
        surrogates=SURROGATES,
        version=version("echodyn"),
    )
