"""A weighted mean of several kinds of forecast, with a prediction band."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from threadpoolctl import threadpool_limits

from echodyn.arrays import Array
from echodyn.forecasting.background import Background
from echodyn.forecasting.baselines import Analogues, Autoregression, Constant, Persistence
from echodyn.forecasting.coarsening import blocks_ahead, coarsen, coarsen_trials, refine
from echodyn.forecasting.driven_baselines import DrivenAnalogues, DrivenLinear, DrivenPart
from echodyn.forecasting.gaps import bridged_runs, is_present
from echodyn.forecasting.glitches import GlitchRule
from echodyn.forecasting.past import Past
from echodyn.forecasting.state_space.kernels import Weights
from echodyn.forecasting.state_space.model import StateSpace

NETWORK = "network"
# Analogues are sought in this many blocks.
LONGEST_LIBRARY = 20_000
# The forecasts (networks, runs, steps, channels) of each network, from histories and a number of steps.
NetworkForecasts = Callable[[Array, int], Array]


@dataclass(frozen=True)
class Power:
    """(value + `offset`) to a `power` of 1 or 1/2, or its logarithm for 0. It evens out noise that grows with size."""

    power: float = 1.0
    offset: float = 0.0
    least: float = 0.0

    def encode(self, values: Array) -> Array:
        if self.power == 1:
            return values
        shifted = np.maximum(values, self.least) + self.offset
        return np.sqrt(shifted) if self.power else np.log(shifted)

    def decode(self, values: Array) -> Array:
        if self.power == 1:
            return values
        with np.errstate(over="ignore"):
            return np.maximum((np.maximum(values, 0) ** 2 if self.power else np.exp(values)) - self.offset, 0)


@dataclass(frozen=True, eq=False)
class Part:
    """One kind of forecast, with the steps between the data and its `model`.

    Attributes
    ----------
    memory : how many samples of a history it reads
    power, background, stride : the data are raised to a power, lose their background, and are averaged in blocks
    centre, scale : (channels,); the result is then standardised
    """

    name: str
    model: Constant | Persistence | Autoregression | Analogues | StateSpace
    memory: int
    power: Power = Power()
    background: Background = field(default_factory=Background)
    stride: int = 1
    centre: Array | float = 0.0
    scale: Array | float = 1.0

    @property
    def needs_past(self) -> bool:
        """Whether it needs a long record, to find analogues in or to fit its background to."""
        return isinstance(self.model, Analogues) or not self.background.is_constant

    def given(self, past: Past) -> "Part":
        """The part with its analogues, if it has any, taken from a record."""
        if not isinstance(self.model, Analogues):
            return self
        values = self.power.encode(past.values[-LONGEST_LIBRARY * self.stride :])
        if not self.background.is_constant:
            values = values - self.background.of(values)
        blocks = coarsen_trials(values, self.stride, past.joins - len(past.values))
        model = replace(self.model, library=(blocks - self.centre) / self.scale, has_trials=len(past.joins) > 0)
        return replace(self, model=model)

    def forecast_many(self, histories: Array, steps: int) -> Array:
        """Continue histories (runs, samples, channels), which may have gaps, as (runs, steps, channels)."""
        past = self.power.encode(histories[:, -self.memory :])
        ahead: Array | float = 0.0
        if not self.background.is_constant:
            behind, ahead = np.split(self.background.extended(past, steps), [past.shape[1]], axis=1)
            past = past - behind
        blocks = (coarsen(past, self.stride) - self.centre) / self.scale
        future = np.nan_to_num(self.model.forecast_many(blocks, blocks_ahead(steps, self.stride)))
        samples = refine(bridged_runs(blocks), future, self.stride, steps)
        return self.power.decode(samples * self.scale + self.centre + ahead)


@dataclass(frozen=True, eq=False)
class Recall:
    """What takes the place of a blend's parts, weights and widths when it is given a long past.

    They were calibrated with a past of `least_values`, and do not hold for a shorter one.
    """

    parts: list[Part | DrivenPart]
    weights: Array
    widths: Array
    least_values: int


@dataclass(frozen=True, eq=False)
class Blend:
    """What `analyse` adds to a `Forecaster`'s networks. Past its horizon, the last weights and widths hold.

    Attributes
    ----------
    parts : the other kinds of forecast
    weights : (horizon, 1 + parts); at each lead, those of the networks' median and of each part
    widths : (horizon, 2, channels), how far the band reaches below and above, after the `power`
    limits : (2, channels), the least and the greatest value that a forecast may take
    glitches : the rule by which they are taken out of a history, if the data had any
    recall : a better blend, if parts that need a long past help
    """

    parts: list[Part | DrivenPart]
    weights: Array
    widths: Array
    power: Power
    limits: Array
    glitches: GlitchRule | None
    recall: Recall | None = None

    @property
    def names(self) -> list[str]:
        return [NETWORK, *(part.name for part in self.parts)]

    @property
    def horizon(self) -> int:
        return len(self.weights)

    def _by_lead(self, table: Array, steps: int) -> Array:
        return table[np.minimum(np.arange(steps), self.horizon - 1)]

    def cleaned(self, history: Array) -> Array:
        """A history (samples, channels) without its glitches."""
        return history if self.glitches is None else self.glitches.remove(history)

    def given(self, past: Past) -> "Blend":
        """The blend that suits a record: that of `recall`, with its analogues, if the record is long enough."""
        recall = self.recall
        if recall is None:
            return self
        # Analogues may come from any trial, but trials share no clock.
        has_clock = any(isinstance(part, Part) and not part.background.is_constant for part in recall.parts)
        usable = past.values[past.joins.max(initial=0) :] if has_clock else past.values
        if is_present(usable).sum() < recall.least_values:
            return self
        cleaned = replace(past, values=self.cleaned(past.values))
        parts = [part.given(cleaned) for part in recall.parts]
        return replace(self, parts=parts, weights=recall.weights, widths=recall.widths, recall=None)

    def candidates(
        self, histories: Array, steps: int, networks: NetworkForecasts, inputs: Array | None = None
    ) -> Array:
        """Each kind's forecasts, in the order of `names`: (kinds, runs, steps, channels).

        Any known `inputs` (runs, rows, inputs) are those of the histories, and then of the steps.
        """
        forecasts = [np.median(networks(histories, steps), axis=0)]
        for part in self.parts:
            if isinstance(part, DrivenPart):
                assert inputs is not None
                forecasts.append(part.forecast_many(histories, steps, inputs))
            else:
                forecasts.append(part.forecast_many(histories, steps))
        # A run that diverges stops at the limits, which give way to a history that has itself gone past them.
        low = np.minimum(self.limits[0], np.nanmin(histories, axis=1, keepdims=True))
        high = np.maximum(self.limits[1], np.nanmax(histories, axis=1, keepdims=True))
        return np.fmin(np.fmax(forecasts, low), high)

    def combine(self, candidates: Array) -> Array:
        """The weighted mean of `candidates`: (runs, steps, channels)."""
        weights = self._by_lead(self.weights, candidates.shape[2])
        return np.sum(candidates * weights.T[:, None, :, None], axis=0)

    def forecast_many(
        self, histories: Array, steps: int, networks: NetworkForecasts, inputs: Array | None = None
    ) -> Array:
        """Continue histories (runs, samples, channels) as (runs, steps, channels)."""
        # BLAS rounds differently on several threads, and a saved model must repeat its analysis's forecast.
        with threadpool_limits(1):
            cleaned = np.array([self.cleaned(history) for history in histories])
            # Always running to the horizon makes a short forecast the start of a long one, to the last bit.
            return self.combine(self.candidates(cleaned, max(steps, self.horizon), networks, inputs))[:, :steps]

    def band(self, forecasts: Array) -> tuple[Array, Array]:
        """The lower and upper ends of the band about forecasts (..., steps, channels)."""
        centres = self.power.encode(forecasts)
        widths = self._by_lead(self.widths, forecasts.shape[-2])
        low, high = self.power.decode(centres - widths[:, 0]), self.power.decode(centres + widths[:, 1])
        # The limits cut the band only where the forecast is well inside them, so never that of a new extreme.
        is_inside = (forecasts > self.limits[0]) & (forecasts < self.limits[1])
        low = np.where(is_inside, np.maximum(low, self.limits[0]), low)
        high = np.where(is_inside, np.minimum(high, self.limits[1]), high)
        return np.minimum(low, forecasts), np.maximum(high, forecasts)


# What a model file may hold, by name.
RECORDS: dict[str, Callable[..., object]] = {
    kind.__name__: kind
    for kind in (
        *(Blend, Recall, Part, Power, Background, GlitchRule),
        *(Constant, Persistence, Autoregression, Analogues, StateSpace, Weights),
        *(DrivenPart, DrivenLinear, DrivenAnalogues),
    )
}
