"""Judging a claim on its measurements."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from echodyn.replication.ledger import Check, Claim

RELIABLE = 0.8
_Z = 1.959964


class Unmeasured(Exception):
    """A criterion needs a value that is missing or NaN."""


def wilson_interval(passed: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a share."""
    centre = (passed + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(passed * (total - passed) / total + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, centre - half), min(1.0, centre + half)


@dataclass(frozen=True)
class Tally:
    """A check on a table: the median of its measure, and how many rows meet its criterion."""

    value: float
    passed: int
    total: int
    random: bool

    @property
    def share(self) -> float:
        return self.passed / self.total

    @property
    def count(self) -> str:
        low, high = wilson_interval(self.passed, self.total)
        return f"{self.passed} of {self.total} ({self.share:.0%}; 95% interval {low:.0%} to {high:.0%})"

    def __str__(self) -> str:
        return f"median {self.value:.4g}; met by {self.count}" if self.random else f"{self.value:.5g}"


def _evaluate(table: pd.DataFrame, expression: str) -> Any:
    for name in set(re.findall(r"[A-Za-z_]\w*", expression)) & set(table.columns):
        if table[name].isna().any():
            raise Unmeasured(f"{name} is NaN")
    try:
        return table.eval(expression, engine="python")
    except (NameError, SyntaxError) as error:
        raise Unmeasured(f"cannot evaluate {expression!r}: {error}") from None


def tally(table: pd.DataFrame, check: Check) -> Tally:
    """Apply a check to each row. A table with a `member` column is an ensemble of random realisations."""
    if table.empty:
        raise Unmeasured("the table has no such rows")
    values, met = (
        np.asarray(_evaluate(table, check.measure), float),
        np.asarray(_evaluate(table, check.criterion)),
    )
    if np.isnan(values).any():
        raise Unmeasured(f"{check.measure} is NaN")
    if met.dtype != bool or met.shape != (len(table),):
        raise Unmeasured(f"{check.criterion!r} is not true or false for each row")
    return Tally(float(np.median(values)), int(met.sum()), len(table), "member" in table)


def _is_met(result: Tally | None) -> bool:
    return result is not None and result.share >= (RELIABLE if result.random else 1)


def _verdict(printed: Tally, correction: Tally | None, refutation: Tally | None) -> str:
    if _is_met(printed):
        return "holds"
    if _is_met(correction) and (not printed.random or printed.share <= 1 - RELIABLE):
        return "corrected"
    return "fragile" if printed.random and not _is_met(refutation) else "fails"


def _other_readings(table: pd.DataFrame, claim: Claim) -> tuple[str, str]:
    tallies = {str(name).replace("_", " "): tally(rows, claim) for name, rows in table.groupby("reading", sort=False)}
    tallies.pop("printed", None)
    reliable = [name for name, result in tallies.items() if _is_met(result)]
    return " | ".join(f"{name}: {result.count}" for name, result in tallies.items()), ", ".join(reliable) or "none"


def judge(claim: Claim, read: Callable[[str], pd.DataFrame]) -> dict[str, Any]:
    """The claim's row of ``results/claims.csv``; `read` gives a result table by name."""
    row = {key: getattr(claim, key) for key in ("id", "section", "statement", "printed", "quantity", "criterion")}
    row |= {"measured": "", "verdict": "unmeasured", "expected_verdict": claim.expected, "ok": False}
    try:
        table = read(claim.source)
        table = table[_evaluate(table, claim.where)] if claim.where else table
        printed = tally(table, claim)
        others = {
            name: tally(table, check)
            for name in ("correction", "refutation", "control")
            if (check := getattr(claim, name))
        }
        if claim.readings:
            row["other_readings"], row["reliable_readings"] = _other_readings(read(claim.readings), claim)
    except Unmeasured as error:
        return row | {"measured": f"missing: {error}"}
    row |= {
        "measured": str(printed),
        "value": printed.value,
        "passed": printed.passed,
        "total": printed.total,
    }
    if printed.random:
        low, high = wilson_interval(printed.passed, printed.total)
        row |= {"share": printed.share, "share_low": low, "share_high": high}
    row |= {f"{name}_measured": str(result) for name, result in others.items()}
    if claim.control and not _is_met(others["control"]):
        return row | {"measured": f"{printed}; but the control, {claim.control.criterion}, is not met"}
    verdict = _verdict(printed, others.get("correction"), others.get("refutation"))
    return row | {"verdict": verdict, "ok": verdict == claim.expected}
