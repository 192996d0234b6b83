"""Everything that an analysis found, and its summary."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from echodyn.analysis.evidence import Evidence
from echodyn.analysis.exponent import Exponent
from echodyn.analysis.invariants import Invariants
from echodyn.analysis.preparation import Preparation
from echodyn.analysis.response import wording as response
from echodyn.analysis.response.regimes import Regime, leading_regime
from echodyn.analysis.skill import BLEND, LINEAR, Skill
from echodyn.analysis.trust import Check
from echodyn.analysis.verdict import CHAOTIC, NOISE_LIKE, REGULAR
from echodyn.analysis.wording import counted, listed
from echodyn.arrays import Array
from echodyn.forecasting.blend import NETWORK
from echodyn.forecasting.forecaster import Forecaster
from echodyn.reading.read import Series

_NAMED_ROWS = 8


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """The fields and the wording of an `Analysis`, which describes them."""

    series: Series
    verdict: str
    checks: list[Check]
    exponent: Exponent | None
    noise: float | None
    network_checks: list[Check]
    invariants: Invariants | None
    model: Forecaster
    forecast: pd.DataFrame
    skill: Skill
    preparation: Preparation
    evidence: Evidence | None
    attractor: Array | None
    test_start: int
    seed: int
    regimes: list[Regime] = field(default_factory=list)

    @property
    def trusted(self) -> bool:
        """Whether the series was found to be chaotic or regular."""
        return self.verdict in (CHAOTIC, REGULAR)

    @property
    def answer(self) -> str:
        """The outcome in plain words."""
        sentences = [self._verdict_sentence(), self._forecast_sentence()]
        if self.regimes:
            sentences.append(response.future_sentence(self.regimes, self.series))
        elif self.series.input_names:
            sentences.insert(0, f"Knowing {listed(self.series.input_names)} does not help to predict the series.")
        if len(self.preparation.outliers):
            sentences.append(self._outlier_sentence())
        return " ".join(sentences)

    @property
    def preparations(self) -> list[str]:
        """What was done to the series before it was modelled, in sentences."""
        prepared = self.preparation
        done = [self._outlier_sentence()] if len(prepared.outliers) else []
        if self.series.input_names and not self.regimes:
            done.append("The inputs were set aside, since forecasts did as well with those of other times.")
        if self.series.trials:
            tested = [trial.name for trial in self.series.trials if trial.start >= self.test_start]
            is_whole = self.test_start - 1 in prepared.joins
            held_out = f"the last {counted(len(tested), 'trial')}" if len(tested) > 1 else "the last trial"
            done.append(
                f"Nothing was learnt across the joins of the {len(self.series.trials)} trials. The forecast was tested "
                f"on {held_out if is_whole else 'the last fifth of the values, as no whole trials were of a fit size'}."
            )
        if prepared.transient:
            done.append(f"A start-up transient of {counted(prepared.transient, 'step')} was left out.")
        if prepared.clipped:
            done.append(f"{prepared.clipped:.1%} of the values look clipped. They were modelled as they are.")
        if prepared.power.power != 1:
            function = "square root" if prepared.power.power else "logarithm"
            done.append(f"Errors are more even in the {function} of the series, so the verdict is about that.")
        if prepared.has_trend:
            done.append("A slow trend was removed for the verdict, and is carried on in the forecast.")
        if prepared.has_season:
            period = 1 / prepared.background.frequencies[0]
            done.append(f"A season of {period:.4g} steps was removed before chaos was looked for in the rest.")
        if prepared.stride > 1:
            done.append(
                f"The series varies over some {prepared.cycle:.0f} samples, so the verdict is from the means of "
                f"blocks of {prepared.stride}."
            )
        return done

    @property
    def _periods(self) -> Array | None:
        """In samples, strongest first; None unless the series is regular by itself."""
        if self.evidence is None or self.verdict != REGULAR:
            return None
        wandering = self.evidence.wandering_period
        return np.array([wandering]) if wandering else self.evidence.periods

    def _verdict_sentence(self) -> str:
        if self.regimes:
            return response.verdict_sentence(self.regimes, self.series)
        if self.exponent is not None:
            exponent, dt = self.exponent, self.series.dt
            return (
                f"The series behaves like deterministic chaos: its largest Lyapunov exponent is "
                f"{exponent.value / dt:.3g} per {self.series.time_unit} (95% interval {exponent.low / dt:.3g} to "
                f"{exponent.high / dt:.3g}), so small errors double every {np.log(2) / exponent.value:.3g} steps."
            )
        if self.evidence and self.evidence.wandering_period:
            return (
                f"The series is regular, not chaotic: it repeats one cycle of about "
                f"{self.evidence.wandering_period:.3g} steps, and noise makes its phase wander."
            )
        if self._periods is not None:
            subject = "apart from its trend, it" if self.preparation.has_trend else "it"
            return (
                f"The series is regular, not chaotic: {subject} keeps to steady cycles, the strongest of which takes "
                f"{self._periods[0]:.4g} steps."
            )
        if self.verdict == NOISE_LIKE:
            parts = {"its trend": self.preparation.has_trend, "its season": self.preparation.has_season}
            removed = [name for name, is_there in parts.items() if is_there]
            subject = f"apart from {listed(removed)}, it" if removed else "it"
            return (
                f"The series is noise-like: {subject} is predicted no better than noise with the same spectrum "
                "and values."
            )
        if self.preparation.has_unlike_trials:
            return (
                "These data do not settle whether the series is chaotic: its trials differ too much in size to be "
                "taken for runs of one system. Analyse them apart, or give what differs between them as an input."
            )
        certainty = "is" if self.evidence and self.evidence.surrogates.is_nonlinear else "may be"
        return (
            f"These data do not settle whether the series is chaotic: it {certainty} more than linear noise, "
            "but no model of it shows both that it is deterministic and that small errors grow."
        )

    def _forecast_sentence(self) -> str:
        skill = self.skill
        if not skill.useful_steps:
            return "No forecast of it clearly beats a constant."
        valid = skill.valid_steps[BLEND]
        if valid < 1:
            extent = "at least" if skill.useful_steps == skill.horizon else "about"
            return f"Forecasts are rough, but beat a constant for {extent} {counted(skill.useful_steps, 'step')}."
        extent = "at least" if valid == skill.horizon else "about"
        linear = skill.valid_steps[LINEAR]
        subject = "Given the inputs, forecasts" if self.regimes else "Forecasts"
        return f"{subject} stay close for {extent} {counted(valid, 'step')}, against {linear:,.0f} for a linear model."

    def _outlier_sentence(self) -> str:
        rows = [str(row) for row in self.series.rows[self.preparation.outliers]]
        if len(rows) == 1:
            return f"The value in row {rows[0]} is an outlier, and was left out."
        named = rows if len(rows) <= _NAMED_ROWS else [*rows[:_NAMED_ROWS], f"{len(rows) - _NAMED_ROWS} more"]
        return f"The values in rows {listed(named)} are outliers, and were left out."

    def _dynamics(self) -> dict[str, Any]:
        """The part of the summary that is null unless it was earned. Rates are per unit time."""
        dt = self.series.dt
        numbers = ("lyapunov", "lyapunov_interval", "lyapunov_spread", "lyapunov_uncertain", "lyapunov_from")
        dynamics: dict[str, Any] = dict.fromkeys((*numbers, "kaplan_yorke_dimension", "fixed_points", "h1_diagram"))
        if self.exponent is not None:
            dynamics |= {
                "lyapunov": [self.exponent.value / dt],
                "lyapunov_interval": [self.exponent.low / dt, self.exponent.high / dt],
                "lyapunov_spread": [self.exponent.spread / dt],
                "lyapunov_uncertain": [False],
                "lyapunov_from": self.exponent.source,
            }
        elif self.regimes and self.verdict == REGULAR:
            leading = leading_regime(self.regimes)
            dynamics |= {
                "lyapunov": [leading.rate / dt],
                "lyapunov_spread": [leading.spread / dt],
                "lyapunov_uncertain": [True],
                "lyapunov_from": "echo state networks",
            }
        if self.series.input_names:
            dynamics["response"] = [response.regime_summary(regime, dt) for regime in self.regimes] or None
        if self.invariants is not None:
            found = self.invariants
            dynamics["lyapunov"] += (found.exponents[1:] / dt).tolist()
            dynamics["lyapunov_spread"] += (found.spreads[1:] / dt).tolist()
            dynamics |= {
                "lyapunov_uncertain": found.uncertain.tolist(),
                "kaplan_yorke_dimension": found.dimension,
                "fixed_points": [asdict(point) for point in found.fixed_points],
                "h1_diagram": found.loops["model"].tolist(),
            }
        return dynamics

    def summary(self) -> dict[str, Any]:
        """Gather the findings as plain data.

        Returns
        -------
        dict
            The contents of ``summary.json``.
        """
        skill = self.skill
        failed = [] if self.trusted else [check for check in self.checks if not check.passed]
        recipe = self.model.recipe
        return {
            **self.series.describe(),
            "answer": self.answer,
            "verdict": self.verdict,
            "trusted": self.trusted,
            "chaotic": self.verdict == CHAOTIC if self.trusted else None,
            "reasons": [f"{check.name}: {check.finding}. {check.advice}".strip() for check in failed],
            **self._dynamics(),
            "noise": self.noise,
            "periods": None if self._periods is None else (self._periods * self.series.dt).tolist(),
            "valid_steps": skill.valid_steps[BLEND],
            "useful_steps": skill.useful_steps,
            "baseline_valid_steps": {
                name: steps for name, steps in skill.valid_steps.items() if name not in (BLEND, NETWORK)
            },
            "horizon": skill.horizon,
            "band_coverage": float(skill.coverage.mean()),
            "forecast_weights": skill.weights,
            "preparation": self.preparations,
            "outlier_rows": self.series.rows[self.preparation.outliers].tolist(),
            "training_steps": self.test_start - self.preparation.first_step(self.test_start),
            "recipe": None if recipe is None else asdict(recipe),
            "differenced": self.model.differenced,
            "networks_trained": len(self.model.networks),
            "seed": self.seed,
        }
