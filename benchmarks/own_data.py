"""How `echodyn.analyse` does on series whose answers are known, beside nolds and the simple forecasts.

A whole run takes about a processor hour, and writes the tables of docs/own-data.md.
"""

import argparse
import json
import warnings
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

import echodyn
from echodyn.arrays import Array
from measured.case import Case
from measured.flows import catalogue_flows, outside_flows
from measured.maps import maps
from measured.noises import noises
from tables import record

GROUPS = [
    *("Flows, clean", "Flows, 5% noise", "Flows, 20% noise", "Flows, 40% noise", "Regular flows"),
    *("Short chaotic maps", "Short regular maps", "Linear noise", "Noise through a function", "Noisy cycles"),
]
BASELINES = ("constant", "persistence", "linear", "nearest")
# The band is tried from this many starts in a continuation of the series, which the analysis never saw.
LATER_STARTS = 12
LEADS = {"1": slice(0, 1), "2–10": slice(1, 10), "11–100": slice(10, 100), "later": slice(100, None)}
CLOSE = 0.1
# nolds takes longer than a whole analysis, so of the held-out flows it gets only the first few, and those clean.
COMPARED_WITH_NOLDS = {"Flows, clean": 20, "Short chaotic maps": 32}


@dataclass(frozen=True)
class Outcome:
    """Exponents are for each sample.

    Attributes
    ----------
    coverage : for each range of `LEADS` that the forecast reaches, the share of the continuation inside the band
    error_ratio : on the test span, the forecast's RMS error over that of the baseline that turned out best there,
        as a geometric mean over the leads at which the forecast beats a constant
    """

    verdict: str
    true: float | None
    exponent: float | None
    interval: list[float] | None
    coverage: dict[str, float]
    error_ratio: float


def later_coverage(analysis: echodyn.Analysis, series: Array, samples: int) -> dict[str, float]:
    steps = len(analysis.forecast)
    starts = np.linspace(samples, len(series) - steps, LATER_STARTS).astype(int)
    histories = echodyn.continuations(series, starts - samples, samples)[..., None]
    # Slow noise may wander far past its training range, where `band` would refuse the history.
    _, low, high = analysis.model._blended(histories, steps)
    truths = echodyn.continuations(series, starts, steps)[..., None]
    inside = (low <= truths) & (truths <= high)
    return {label: float(inside[:, leads].mean()) for label, leads in LEADS.items() if inside[:, leads].size}


def analysed(case: Case) -> dict[str, Any]:
    """The fields of an `Outcome`."""
    series = case.series(case.samples + case.samples // 2)
    analysis = echodyn.analyse(series[: case.samples], workers=1, progress=False)
    summary = analysis.summary()
    useful = max(analysis.skill.useful_steps, 1)
    log_errors = {name: np.log(errors[:useful] + 1e-15).mean() for name, errors in analysis.skill.errors.items()}
    outcome = Outcome(
        verdict=analysis.verdict,
        true=case.exponent() if case.exponent else None,
        exponent=summary["lyapunov"][0] if summary["lyapunov"] else None,
        interval=summary["lyapunov_interval"],
        coverage=later_coverage(analysis, series, case.samples),
        error_ratio=float(np.exp(log_errors["blend"] - min(log_errors[name] for name in BASELINES))),
    )
    return asdict(outcome)


def rosenstein(case: Case) -> float:
    """The estimate of nolds, with its defaults and a least-squares fit."""
    import nolds

    with warnings.catch_warnings(action="ignore"):
        return float(nolds.lyap_r(case.series(case.samples + case.samples // 2)[: case.samples], fit="poly"))


def kept(folder: Path | None, compute: Callable[[Case], Any], case: Case) -> Any:
    """What `compute` gives, which is stored in the folder, if there is one, and read from there the next time."""
    if folder is None:
        return compute(case)
    path = folder / f"{compute.__name__} {case.name}.json"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(compute(case)))
    return json.loads(path.read_text())


def share(flags: Iterable[bool]) -> str:
    outcomes = list(flags)
    return f"{sum(outcomes)} of {len(outcomes)}" if outcomes else ""


def is_close(estimate: float | None, true: float) -> bool:
    return estimate is not None and abs(estimate / true - 1) < CLOSE


def verdict_row(outcomes: list[Outcome], peers: list[float | None]) -> dict[str, object]:
    verdicts = [outcome.verdict for outcome in outcomes]
    chaotic = [(outcome, peer, outcome.true) for outcome, peer in zip(outcomes, peers, strict=True) if outcome.true]
    return {
        "Chaotic": share(verdict == "chaotic" for verdict in verdicts),
        **{verdict.capitalize(): verdicts.count(verdict) for verdict in ("regular", "noise-like", "undecided")},
        "Exponent within 10%": share(is_close(outcome.exponent, true) for outcome, _, true in chaotic),
        "The same for nolds": share(is_close(peer, true) for _, peer, true in chaotic if peer is not None),
        "Interval holds it": share(o.interval[0] < true < o.interval[1] for o, _, true in chaotic if o.interval),
    }


def forecast_row(outcomes: list[Outcome]) -> dict[str, object]:
    row: dict[str, object] = {}
    for label in LEADS:
        coverages = [outcome.coverage[label] for outcome in outcomes if label in outcome.coverage]
        row[f"In the band, step {label}" if label == "1" else label] = f"{np.mean(coverages):.0%}" if coverages else ""
    ratios = np.array([outcome.error_ratio for outcome in outcomes])
    return row | {"Error ÷ best baseline's": f"{np.median(ratios):.2f}", "Over 1.1": share(ratios > 1 + CLOSE)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("flows", type=Path, help="the folder that measured/outside_flows.py wrote")
    parser.add_argument("--development", action="store_true", help="leave the held-out series alone, and write nothing")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the groups with this in their name")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="store each result, to resume a run of the same code")
    options = parser.parse_args()
    groups: dict[tuple[bool, str], list[Case]] = {}
    for case in (*catalogue_flows(), *outside_flows(options.flows), *maps(), *noises()):
        if options.only in case.group and not (options.development and case.is_held_out):
            groups.setdefault((not case.is_held_out, case.group), []).append(case)

    verdict_rows, forecast_rows = [], []
    for (is_development, group), cases in sorted(
        groups.items(), key=lambda item: (item[0][0], GROUPS.index(item[0][1]))
    ):
        outcomes, peers = [], []
        for index, case in enumerate(cases):
            outcomes.append(Outcome(**kept(options.keep, analysed, case)))
            is_compared = case.is_held_out and index < COMPARED_WITH_NOLDS.get(group, 0)
            peers.append(kept(options.keep, rosenstein, case) if is_compared else None)
            print(f"{case.name}: {outcomes[-1].verdict}, {outcomes[-1].exponent} for {outcomes[-1].true}", flush=True)
        label = {"Series": group, "Set": "development" if is_development else "held out"}
        verdict_rows.append(label | verdict_row(outcomes, peers))
        forecast_rows.append(label | forecast_row(outcomes))
    if options.development or options.only:
        print(*verdict_rows, *forecast_rows, sep="\n")
    else:
        record("own_data_verdicts", verdict_rows)
        record("own_data_forecasts", forecast_rows)


if __name__ == "__main__":
    main()
