"""The pictures on the page of an analysis.

They are laid out by hand, since working a layout out takes longer than all the rest of the drawing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, NullLocator

from echodyn.analysis.findings import Findings
from echodyn.analysis.forecasts import STATE_SPACE
from echodyn.analysis.skill import BLEND, CONSTANT, LINEAR, NEAREST
from echodyn.analysis.spans import around
from echodyn.analysis.wording import counted
from echodyn.arrays import Array
from echodyn.forecasting.blend import NETWORK
from echodyn.style import ALTERNATIVE, AUTONOMOUS, DRIVEN, GUIDE, PRINTED, TRUTH

LABELS = {
    BLEND: "The forecast (a blend)",
    NETWORK: "Echo state networks",
    STATE_SPACE: "State-space model",
    "analogues": "Several nearest windows",
    "cycles": "Trend, cycles and linear model",
    NEAREST: "Nearest window",
    LINEAR: "Linear model",
    "persistence": "Persistence",
    CONSTANT: "Constant",
}
_CURVES = {
    CONSTANT: (GUIDE, ":"),
    "persistence": (GUIDE, "--"),
    LINEAR: (ALTERNATIVE, "-"),
    NEAREST: (PRINTED, "-"),
    STATE_SPACE: (DRIVEN, "--"),
    NETWORK: (DRIVEN, "-"),
    BLEND: (AUTONOMOUS, "-"),
}
_SHOWN_CHANNELS = 4
_SHOWN_JOINS = 100
_POINTS = 4000
_WIDTH = 7.0
# Margins and the space between panels, in inches.
_LEFT, _BOTTOM, _TOP, _BETWEEN = 0.8, 0.45, 0.3, 0.3


def _grid(rows: int, columns: int, height: float, right: float = 0.3, **sharing: Any) -> tuple[Figure, Any]:
    """A figure with panels of a given height, in inches, and its axes (rows, columns)."""
    total = rows * height + (rows - 1) * _BETWEEN + _BOTTOM + _TOP
    figure = Figure(figsize=(_WIDTH, total))
    figure.set_layout_engine("none")
    margins = {"left": _LEFT / _WIDTH, "right": 1 - right / _WIDTH, "bottom": _BOTTOM / total, "top": 1 - _TOP / total}
    spacing = {"hspace": _BETWEEN / height, "wspace": 0.08}
    axes = figure.subplots(rows, columns, squeeze=False, gridspec_kw=margins | spacing, **sharing)
    for ax in axes.flat:
        ax.locator_params(nbins=5)
    return figure, axes


def _channel_grid(findings: Findings, columns: int, input_names: Sequence[str] = ()) -> tuple[Figure, Any]:
    names = [*findings.series.names[:_SHOWN_CHANNELS], *input_names[:_SHOWN_CHANNELS]]
    figure, axes = _grid(len(names), columns, 1.7, sharey="row")
    for ax, name in zip(axes[:, 0], names, strict=True):
        ax.set_ylabel(name[:24], parse_math=False)
    return figure, axes


def whole_series(findings: Findings) -> Figure:
    prepared = findings.preparation
    values = prepared.values[:, :_SHOWN_CHANNELS]
    if findings.series.inputs is not None:
        values = np.hstack([values, findings.series.inputs])
    figure, axes = _channel_grid(findings, 1, findings.series.input_names)
    edges = np.arange(0, len(values), max(1, len(values) // _POINTS))
    for ax, channel in zip(axes[:, 0], values.T, strict=False):
        extremes = np.column_stack([np.fmin.reduceat(channel, edges), np.fmax.reduceat(channel, edges)])
        ax.plot(edges.repeat(2), extremes.ravel(), color=TRUTH, lw=0.4 if len(values) > 500 else 0.8)
        ax.axvspan(findings.test_start, len(values), color=GUIDE, alpha=0.2, lw=0)
        ax.axvspan(0, prepared.transient, color=PRINTED, alpha=0.4, lw=0)
        ax.plot(
            prepared.outliers, np.ones(len(prepared.outliers)), "vk", transform=ax.get_xaxis_transform(), clip_on=False
        )
        ax.set_xlim(0, len(values))
        for join in prepared.joins[:_SHOWN_JOINS]:
            ax.axvline(join, color=GUIDE, lw=0.6)
    axes[-1, 0].set_xlabel("step")
    return figure


def _draw_forecast(axes: Any, values: Array, start: int, context: int, forecast: Array) -> None:
    """`forecast` holds the centre and the two ends of the band: (3, steps, channels)."""
    steps = forecast.shape[1]
    first = max(0, start - context)
    ahead = np.arange(1, steps + 1)
    for channel, ax in enumerate(axes):
        centre, low, high = forecast[..., channel]
        known = values[first : start + steps, channel]
        ax.fill_between(ahead, low, high, color=AUTONOMOUS, alpha=0.2, lw=0)
        ax.plot(np.arange(len(known)) + first - start + 1, known, color=TRUTH, lw=0.8)
        ax.plot(ahead, centre, color=AUTONOMOUS, lw=0.9)
    axes[-1].set_xlabel("steps ahead")


def forecasts(findings: Findings) -> Figure:
    values, skill = findings.preparation.values, findings.skill
    steps = len(findings.forecast)
    future = findings.forecast.iloc[:, 1:].to_numpy().reshape(steps, -1, 3).transpose(2, 0, 1)
    figure, axes = _channel_grid(findings, 2)
    context = max(steps // 2, 20)
    for column, start, forecast in ((0, len(values), future), (1, skill.example_start, skill.example[:, :steps])):
        in_trial = around(values, findings.preparation.joins, np.array([start]), context, forecast.shape[1])[0]
        _draw_forecast(axes[:, column], in_trial, context, context, forecast)
    axes[0, 0].set_title("Past the end of the data", y=1)
    axes[0, 1].set_title("A typical forecast in the test span", y=1)
    return figure


def _label_powers(axis: Any, low: float, high: float) -> None:
    """Give a logarithmic axis a few plain labels."""
    decades = np.arange(np.floor(np.log10(low)), np.ceil(np.log10(high)) + 1)
    multiples = [1, 2, 5] if high < 200 * low else [1]
    ticks = np.outer(10 ** decades[::-1][:: 1 + len(decades) // 8], multiples).ravel()
    axis.set_major_locator(FixedLocator(ticks[(ticks >= low) & (ticks <= high)].tolist()))
    axis.set_major_formatter("{x:g}")
    axis.set_minor_locator(NullLocator())


def error_growth(findings: Findings) -> Figure:
    errors = findings.skill.errors
    leads = np.arange(1, findings.skill.horizon + 1)
    # Each point pools the leads up to the next, which are a tenth longer, so that long leads do not blur into a band.
    firsts = np.unique(np.geomspace(1, len(leads), 60).astype(int)) - 1
    counts = np.diff(firsts, append=len(leads))
    figure, ((ax,),) = _grid(1, 1, 2.3, right=1.9)
    for name in (name for name in _CURVES if name in errors):
        colour, style = _CURVES[name]
        pooled = np.sqrt(np.add.reduceat(errors[name] ** 2, firsts) / counts)
        width = 1.8 if name == BLEND else 1
        ax.loglog(
            np.add.reduceat(leads, firsts) / counts, pooled + 1e-16, style, color=colour, lw=width, label=LABELS[name]
        )
    low = max(0.6 * errors[BLEND].min(), 1e-16)
    high = max(2.2 * errors[CONSTANT].max(), 1.5 * errors[BLEND].max(), 2 * low)
    ax.set(
        xlabel="steps ahead", ylabel="RMS error ÷ standard deviation", xlim=(1, max(len(leads), 2)), ylim=(low, high)
    )
    _label_powers(ax.xaxis, 1, len(leads))
    _label_powers(ax.yaxis, low, high)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), reverse=True)
    return figure


def reconstruction(findings: Findings) -> Figure:
    """The first channel against itself a fifth of a cycle later, for the data and for a free run."""
    prepared = findings.preparation
    lag = max(round(prepared.cycle / prepared.stride / 5), 1)
    assert findings.evidence is not None
    signal = findings.evidence.signal
    clouds = {"The data": (signal, TRUTH)}
    if findings.attractor is not None:
        clouds["The state-space model, running freely"] = (findings.attractor, AUTONOMOUS)
    figure, (axes,) = _grid(1, 2, 2.8, sharex=True, sharey=True)
    size = float(np.clip(90 / np.sqrt(len(signal)), 1.8, 5))
    for ax, (title, (cloud, colour)) in zip(axes, clouds.items(), strict=False):
        values = cloud[-min(max(len(signal), 500), _POINTS) :, 0]
        ax.plot(values[:-lag], values[lag:], ".", color=colour, ms=size, mew=0)
        ax.set_title(title, y=1)
        ax.set_xlabel("value, in standard deviations")
    low, high = np.nanmin(signal[:, 0]), np.nanmax(signal[:, 0])
    limits = (low - 0.1 * (high - low), high + 0.1 * (high - low))
    run = findings.attractor
    if run is None or not np.any((run[-_POINTS:, 0] > low) & (run[-_POINTS:, 0] < high)):
        axes[1].text(0.5, 0.5, "No run stays near the data.", ha="center", transform=axes[1].transAxes)
    delay = lag * prepared.stride
    axes[0].set(xlim=limits, ylim=limits, ylabel=f"{delay} steps later" if delay > 1 else "a step later")
    return figure


def return_map(findings: Findings) -> Figure:
    """Each cycle's length and mean against the next one's, at the most predictable section."""
    assert findings.evidence is not None
    figure, (axes,) = _grid(1, 2, 2.8, sharey=True)
    titles = ("The logarithm of a cycle's length", "The mean over a cycle")
    for ax, values, title in zip(axes, findings.evidence.sections[0].table.T, titles, strict=True):
        ax.plot(values[:-1], values[1:], ".", color=TRUTH, ms=5, mew=0)
        ax.set_title(title, y=1)
        ax.set_xlabel("one cycle, in standard deviations")
    axes[0].set_ylabel("the next cycle")
    return figure


def responses(findings: Findings) -> Figure:
    """The first channel against a parameter or, without one, against itself later: for the data and for a network."""
    regimes = findings.regimes
    name = findings.series.names[0][:24]
    lag = max(round(findings.preparation.cycle / 5), 1)
    figure, (axes,) = _grid(1, 2, 2.8, sharex=True, sharey=True)
    for regime in regimes:
        points = min(len(regime.data), len(regime.run), _POINTS // len(regimes))
        for ax, cloud, colour in zip(axes, (regime.data, regime.run), (TRUTH, AUTONOMOUS), strict=True):
            values = cloud[:points, 0]
            if regime.parameters:
                parameter, setting = next(iter(regime.parameters.items()))
                ax.plot(np.full(points, setting), values, "_", color=colour, ms=12, alpha=0.3)
                ax.set_xlabel(parameter[:24], parse_math=False)
            else:
                ax.plot(values[:-lag], values[lag:], ".", color=colour, ms=2, mew=0)
                ax.set_xlabel(name, parse_math=False)
    axes[0].set_ylabel(name if regimes[0].parameters else f"{counted(lag, 'step')} later", parse_math=False)
    axes[0].set_title("The data", y=1)
    axes[1].set_title("A network, given only the inputs", y=1)
    return figure


def loops(findings: Findings) -> Figure:
    assert findings.invariants is not None
    figure, ((ax,),) = _grid(1, 1, 2.4, right=0.8)
    for (name, diagram), marker, colour in zip(
        findings.invariants.loops.items(), "^v", (TRUTH, AUTONOMOUS), strict=True
    ):
        ax.plot(*diagram.T, marker, color=colour, alpha=0.7, mew=0, ms=5, label=name)
    limits = (0, 1.05 * ax.get_ylim()[1])
    ax.plot(limits, limits, color=GUIDE, lw=0.8)
    ax.set(xlabel="birth, in standard deviations", ylabel="death", xlim=limits, ylim=limits, aspect="equal")
    ax.legend(loc="lower right")
    return figure
