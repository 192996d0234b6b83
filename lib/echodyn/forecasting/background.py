"""The part of a series that depends on time alone: a trend, and cycles that keep their phase."""

from dataclasses import dataclass, field

import numpy as np

from echodyn.arrays import Array
from echodyn.forecasting.gaps import is_present

# A fit of a few dozen coefficients reads at most this many samples.
_MOST_ROWS = 12_000
_RIDGE = 1e-11
_GOLDEN = (5**0.5 - 1) / 2

# A line must complete this many cycles, or it could be a chance swing of slow noise.
FEWEST_CYCLES = 3.5
_MOST_LINES = 48
_LINES_A_ROUND = 12
_ROUNDS = 8
_PADDING = 4
# A peak is compared with this many frequencies on each side, beyond those that its own window covers.
_NEIGHBOURS, _OWN_WIDTH = 24, 2.5
# Noise passes the test for a line with a chance of about e^−this.
_STRICTNESS = 5
# A weaker peak than this share of the strongest may be its leakage, and waits for the next round.
_LEAKAGE = 1e-2
_NEGLIGIBLE_POWER = 1e-14


def waves(times: Array, frequencies: Array) -> Array:
    """Cosines, then sines: (times, 2 × frequencies)."""
    phases = 2 * np.pi * np.outer(times, frequencies)
    return np.hstack([np.cos(phases), np.sin(phases)])


def _solve(design: Array, targets: Array) -> Array:
    gram = design.T @ design
    return np.linalg.solve(gram + _RIDGE * len(design) * np.eye(len(gram)), design.T @ targets)


@dataclass(frozen=True, eq=False)
class Background:
    """The form of a background. Its coefficients are fitted anew to each series or history.

    Attributes
    ----------
    frequencies : of its sinusoids, in cycles for each step
    knots : of the spline that is its trend; 1 gives a constant
    """

    frequencies: Array = field(default_factory=lambda: np.zeros(0))
    knots: int = 1

    @property
    def is_constant(self) -> bool:
        return self.knots == 1 and not len(self.frequencies)

    def _trend(self, times: Array, length: int) -> Array:
        """A spline through evenly spaced knots, which goes on along the chord of its last piece."""
        if self.knots == 1:
            return np.ones((len(times), 1))
        from scipy.interpolate import CubicSpline

        places = times * (self.knots - 1) / (length - 1)
        identity = np.eye(self.knots)
        inside = CubicSpline(np.arange(self.knots), identity)(np.minimum(places, self.knots - 1))
        return inside + np.outer(np.maximum(places - self.knots + 1, 0), identity[-1] - identity[-2])

    def design(self, times: Array, length: int) -> Array:
        """The functions of time whose sum is the background of a series of `length` steps."""
        return np.hstack([self._trend(times, length), waves(times, self.frequencies)])

    def of(self, series: Array) -> Array:
        """The background of a series (steps, channels), which may have gaps."""
        return self.extended(series[None], 0)[0]

    def extended(self, histories: Array, steps: int) -> Array:
        """The background of each history (runs, samples, channels), and of the `steps` that follow it."""
        length = histories.shape[1]
        rows = np.arange(length)
        if length > _MOST_ROWS:  # Uneven spacing, so that no cycle is aliased.
            rows = np.unique((np.arange(_MOST_ROWS) * _GOLDEN % 1 * length).astype(int))
        design = self.design(rows, length)
        samples = histories[:, rows]
        centres = np.nanmean(samples, axis=1, keepdims=True)
        if np.isnan(samples).any():
            coefficients = np.array(
                [_solve(design[is_present(run)], run[is_present(run)]) for run in samples - centres]
            )
        else:
            coefficients = _solve(design, np.hstack(samples - centres))
            coefficients = np.stack(np.hsplit(coefficients, len(samples)))
        pieces = np.array_split(np.arange(length + steps), 1 + length // _MOST_ROWS)
        return centres + np.concatenate([self.design(times, length) @ coefficients for times in pieces], axis=1)


def _peaks(remainder: Array, found: Array, fewest: float) -> list[float]:
    """The frequencies at which the power stands far above that on both sides, strongest first."""
    length = len(remainder)
    tapered = np.nan_to_num(remainder) * np.hanning(length + 2)[1:-1, None]
    power = np.sum(np.abs(np.fft.rfft(tapered, _PADDING * length, axis=0) / length) ** 2, axis=1)
    # The spectrum is mirrored at the highest frequency, where a cycle of two steps lies.
    mirrored = np.append(power, power[-2::-1])
    places = np.arange(int(fewest * _PADDING), len(power))
    places = places[(power[places] > mirrored[places - 1]) & (power[places] >= mirrored[places + 1])]
    offsets = (_PADDING * (_OWN_WIDTH + np.arange(_NEIGHBOURS))).astype(int)
    below = np.median(mirrored[np.abs(places[:, None] - offsets)], axis=1)
    above = np.median(mirrored[(places[:, None] + offsets) % len(mirrored)], axis=1)
    # The power of noise is exponentially distributed, with a median of ln 2 times its mean.
    limits = np.maximum(below, above) / np.log(2) * (np.log(length) + _STRICTNESS)
    places = places[power[places] > np.maximum(limits, _NEGLIGIBLE_POWER)]
    frequencies: list[float] = []
    for place in places[np.argsort(-power[places])]:
        frequency = place / (_PADDING * length)
        is_new = np.all(np.abs(np.append(found, frequencies) - frequency) * length > 1)
        if is_new and power[place] > _LEAKAGE * power[places].max():
            frequencies.append(0.5 if (0.5 - frequency) * length < 0.5 else frequency)
    return frequencies[:_LINES_A_ROUND]


def _sharpened(series: Array, background: Background) -> Background:
    """Improve all the frequencies together, by Gauss and Newton's method."""
    times, length = np.flatnonzero(is_present(series)), len(series)
    values, frequencies = series[times], background.frequencies
    for _ in range(2):
        design = Background(frequencies, background.knots).design(times, length)
        coefficients = _solve(design, values)
        cosines, sines = np.hsplit(design[:, background.knots :], 2)
        of_cosines, of_sines = np.vsplit(coefficients[background.knots :], 2)
        # The derivatives by the number of cycles in the series, less what the amplitudes could mimic.
        turned = cosines[:, None] * of_sines.T - sines[:, None] * of_cosines.T
        slopes = (2 * np.pi * times / length)[:, None] * turned.reshape(len(times), -1)
        slopes = (slopes - design @ _solve(design, slopes)).reshape(-1, len(frequencies))
        moves = np.clip(_solve(slopes, (values - design @ coefficients).ravel()), -0.25, 0.25)
        frequencies = np.where(frequencies == 0.5, 0.5, frequencies + moves / length)
    return Background(frequencies, background.knots)


def find_cycles(series: Array, knots: int = 1, fewest: float = FEWEST_CYCLES) -> Background:
    """The background of a series (steps, channels), with a line for each sharp peak of `fewest` cycles or more."""
    scaled = (series - np.nanmean(series, axis=0)) / np.maximum(np.nanstd(series, axis=0), np.finfo(float).tiny)
    background = Background(knots=knots)
    most = min(_MOST_LINES, int(is_present(series).sum()) // 8)
    for _ in range(_ROUNDS):
        room = most - len(background.frequencies)
        added = _peaks(scaled - background.of(scaled), background.frequencies, fewest)[:room]
        if not added:
            break
        background = _sharpened(scaled, Background(np.append(background.frequencies, added), knots))
    return background
