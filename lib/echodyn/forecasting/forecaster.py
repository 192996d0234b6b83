"""The model that works in the data's own units."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, count, finite, floats, positions
from echodyn.forecasting.blend import Blend
from echodyn.forecasting.coarsening import blocks_ahead, coarsen, refine
from echodyn.forecasting.drive import Drive
from echodyn.forecasting.gaps import bridged_runs, present
from echodyn.forecasting.histories import shaped_like
from echodyn.forecasting.intake import Intake
from echodyn.forecasting.model_file import write_model
from echodyn.forecasting.past import Past
from echodyn.forecasting.recipe import Recipe
from echodyn.forecasting.scaling import Scaling
from echodyn.forecasting.source import Source
from echodyn.invariants.lyapunov import lyapunov_spectrum
from echodyn.reservoirs.esn import ESN
from echodyn.reservoirs.reservoir import DrivenReservoir

WASHOUT = 300
# A reservoir's contraction varies little along a series, so a short stretch measures it.
_DRIVEN_STEPS = 800
_UNSCALED = Scaling()


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Forecaster:
    """A model of a series in the data's units: one trained network, or several that vote.

    `fit_forecaster`, `load_model` and `analyse` make one. Wherever an `ESN` takes a state, a forecaster takes a
    *history*: the series so far, (samples,) or (samples, channels). That holds for `lyapunov_spectrum` and
    `fixed_point` too. A history may have gaps, marked by NaN or a mask, which are bridged by straight lines.

    Parameters
    ----------
    networks : ESN or sequence of ESN
        Networks that each predict the next sample of the scaled series.
    scaling : Scaling
        The change from the data's units to the networks'; none by default.
    washout : int
        The number of samples that a network needs to forget its start.
    recipe : Recipe, optional
        The settings that the networks were made from.
    differenced : bool
        Whether the networks model the series' increments, which a forecast then adds up.
    whole_history : bool
        Whether a forecast reads all of a history, or only its last `history_steps` samples.
    stride : int
        The networks read and predict the means of blocks of this many samples, and forecasts are interpolated.
    blend : Blend, optional
        From `analyse`: other kinds of forecast, their weights beside the networks', and the width of the `band`.
    drive : Drive, optional
        The scaling and the training range of the known inputs, if the networks read any.
    source : Source, optional
        The names of the data's columns and their step, where those are known.

    Examples
    --------
    >>> import numpy as np, echodyn
    >>> series = 20 + 3 * np.sin(0.2 * np.arange(1050))
    >>> model = echodyn.fit_forecaster(echodyn.Recipe(size=50), series[:1000], seed=1)
    >>> bool(abs(model.forecast(series[:1000], 50) - series[1000:]).max() < 0.01)
    True
    """

    networks: tuple[ESN, ...]
    scaling: Scaling
    washout: int
    recipe: Recipe | None
    differenced: bool
    whole_history: bool
    stride: int
    blend: Blend | None
    drive: Drive | None
    source: Source | None

    def __init__(
        self,
        networks: ESN | Sequence[ESN],
        scaling: Scaling = _UNSCALED,
        washout: int = WASHOUT,
        recipe: Recipe | None = None,
        differenced: bool = False,
        whole_history: bool = True,
        stride: int = 1,
        blend: Blend | None = None,
        drive: Drive | None = None,
        source: Source | None = None,
    ) -> None:
        vars(self).update(
            networks=(networks,) if isinstance(networks, ESN) else tuple(networks),
            scaling=scaling,
            washout=count(washout, "washout", 0),
            recipe=recipe,
            differenced=differenced,
            whole_history=whole_history,
            stride=count(stride, "stride"),
            blend=blend,
            drive=drive,
            source=source,
        )
        self._check_parts()

    def _check_parts(self) -> None:
        count(len(self.networks), "the number of networks")
        read = self.channels + self.known_inputs
        for network in self.networks:
            if network.reservoir.channels != read or network.outputs != self.channels:
                raise ValueError(f"every network must have {read} inputs and {self.channels} outputs")
        if self.drive and (self.differenced or self.stride > 1):
            raise ValueError("a model with known inputs can be neither differenced nor strided")
        scaling = self.scaling
        shapes = {np.shape(scaling.centre), np.shape(scaling.scale)}
        if scaling.bounds is not None:
            shapes.add(scaling.bounds.shape[1:])
        if not shapes <= {(), (self.channels,)}:
            raise ValueError(f"the scaling must be for the networks' {self.channels} channels")
        if any(flag not in (True, False) for flag in (self.differenced, self.whole_history, scaling.root)):
            raise ValueError("differenced, whole_history and root must each be True or False")

    def __repr__(self) -> str:
        sizes = [network.reservoir.size for network in self.networks]
        inputs = f", known_inputs={self.known_inputs}" if self.drive else ""
        return f"<Forecaster: channels={self.channels}{inputs}, neurons={sizes}, washout={self.washout}>"

    @property
    def channels(self) -> int:
        """The number of variables in the series."""
        return self.networks[0].reservoir.channels - self.known_inputs

    @property
    def known_inputs(self) -> int:
        """The number of inputs that a forecast must be given."""
        return self.drive.channels if self.drive else 0

    @property
    def history_steps(self) -> int:
        """The least number of samples that a history must have."""
        read = max(self.washout, 1)
        return self.stride * (read + 1 if self.differenced else read)

    @property
    def dt(self) -> float:
        """The length of a network's step in samples, so that Lyapunov exponents come out for each sample."""
        return float(self.stride)

    @property
    def members(self) -> list["Forecaster"]:
        """Each network as a forecaster of its own."""
        return [replace(self, networks=(network,), blend=None) for network in self.networks]

    @property
    def esn(self) -> ESN:
        """The network of a forecaster that has only one."""
        self._require_one_network()
        return self.networks[0]

    def forecast(self, history: ArrayLike, steps: int, *, inputs: ArrayLike | None = None) -> Any:
        """Continue a series, by the median of the networks' forecasts or, if the model has one, by its `blend`.

        A blend finds analogues, a trend and cycles in the history, if that is nearly as long as the analysed series.

        Parameters
        ----------
        history : (samples,), (samples, channels) or (runs, samples, channels) array, or a pandas object
            The series so far, or a batch of them. It needs `history_steps` values, and must end on one. Its last
            `history_steps` samples may not lie outside the training range by more than five times its width.
        steps : int
            How many samples to forecast.
        inputs : (rows,), (rows, known_inputs) or (runs, rows, known_inputs) array, or a pandas object, optional
            The known inputs, with a row for each sample of the history and then for each step. Spare rows are left
            unread. A number, or a flat sample of several inputs, is held throughout.

        Returns
        -------
        (steps,), (steps, channels) or (runs, steps, channels) array, or a pandas object
            The samples that follow, shaped like the history. A pandas object keeps its names, and its index goes on.
        """
        checked = self._intake.checked(history, steps, inputs)
        if self.blend is None:
            return checked.record.continued(np.median(self.forecast_many(checked.batch, steps, checked.inputs), axis=0))
        return checked.record.continued(self._blended(checked.batch, steps, checked.inputs)[0])

    def band(self, history: ArrayLike, steps: int, *, inputs: ArrayLike | None = None) -> tuple[Any, Any]:
        """Give the 90% prediction band about the `forecast` of a model that `analyse` made.

        Parameters
        ----------
        history : array or pandas object
            As in `forecast`.
        steps : int
            How many samples to forecast.
        inputs : array or pandas object, optional
            As in `forecast`.

        Returns
        -------
        low, high : arrays or pandas objects
            Shaped like the forecast. About nine observations in ten fall between them.
        """
        if self.blend is None:
            raise ValueError("this model has no band; `analyse` makes one that has")
        checked = self._intake.checked(history, steps, inputs)
        _, low, high = self._blended(checked.batch, steps, checked.inputs)
        return checked.record.continued(low), checked.record.continued(high)

    def holding(self, inputs: ArrayLike) -> "Forecaster":
        """Hold the known inputs constant, such as at one value of a parameter.

        Parameters
        ----------
        inputs : float or (known_inputs,) array
            One sample, in the data's units.

        Returns
        -------
        Forecaster
            The networks alone, which go wherever a model without known inputs does.
        """
        sample = finite(inputs, "inputs")
        if self.drive is None or sample.ndim > 1 or sample.size != self.known_inputs:
            raise ValueError(f"inputs must be one sample of {self.known_inputs} value(s), not of shape {sample.shape}")
        self.drive.check_range(sample.reshape(1, 1, -1), 0, self._intake.source.input_names or None)
        networks = tuple(network.holding(self.drive.scaling.encode(sample)) for network in self.networks)
        source = self.source and replace(self.source, input_names=[])
        return replace(self, networks=networks, blend=None, drive=None, source=source)

    def forecast_members(self, history: ArrayLike, steps: int, *, inputs: ArrayLike | None = None) -> Array:
        """Continue a series with each network.

        Parameters
        ----------
        history : array
            As in `forecast`.
        steps : int
            How many samples to forecast.
        inputs : array, optional
            As in `forecast`.

        Returns
        -------
        (networks, ...) array
            For each network, a forecast shaped as in `forecast`.
        """
        checked = self._intake.checked(history, steps, inputs)
        return shaped_like(checked.record.values, self.forecast_many(checked.batch, steps, checked.inputs))

    def forecast_many(self, histories: Array, steps: int, inputs: Array | None = None) -> Array:
        """Continue a batch of series with each network, wherever their values lie. This is the form for scoring.

        Parameters
        ----------
        histories : (runs, samples, channels) array
            Series that each end on a value.
        steps : int
            How many samples to forecast.
        inputs : (runs, rows, known_inputs) array, optional
            For the samples and then the steps. Gaps are bridged, and the last row is held for as long as needed.

        Returns
        -------
        (networks, runs, steps, channels) array
            The forecasts.
        """
        states, ahead = self._read(histories, steps, inputs)
        blocks = blocks_ahead(steps, self.stride)
        pairs = zip(self.networks, states, strict=True)
        outputs = np.array([np.atleast_3d(network.forecast(state, blocks, inputs=ahead)) for network, state in pairs])
        forecasts = self.scaling.decode(outputs)
        past = coarsen(bridged_runs(histories[:, -self.history_steps :]), self.stride)
        if self.differenced:
            forecasts = past[:, -1:] + forecasts.cumsum(axis=2)
        return refine(np.broadcast_to(past, (len(forecasts), *past.shape)), forecasts, self.stride, steps)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model to a file that `load_model` reads.

        Parameters
        ----------
        path : path
            Where to write a NumPy archive, which holds no pickles. The usual suffix is ``.npz``.
        """
        write_model(Path(path), {field.name: getattr(self, field.name) for field in fields(self)})

    def network_inputs(self, series: ArrayLike) -> Array:
        """Turn a series into what the networks read.

        Parameters
        ----------
        series : (samples,), (samples, channels) or (runs, samples, channels) array
            Values in the data's units.

        Returns
        -------
        array
            The scaled series or, if `differenced`, its scaled increments, of which there is one fewer.
        """
        if self.drive:
            raise ValueError("this needs a model without known inputs; hold them constant with `holding`")
        return self.scaling.encode(self._intake.modelled(floats(series, "the series")))

    def network_states(self, history: ArrayLike) -> list[Array]:
        """Let each network read a history.

        Parameters
        ----------
        history : array
            As in `forecast`.

        Returns
        -------
        list of (size,) or (runs, size) arrays
            The state of each of the `networks`, from which its forecast starts.
        """
        checked = self._intake.checked(history, 0, None)
        states, _ = self._read(checked.batch, 0, None)
        return states if checked.was_batch else [batch[0] for batch in states]

    def state_after(self, history: ArrayLike) -> Array:
        """Let the only network read a history.

        Parameters
        ----------
        history : array
            As in `forecast`.

        Returns
        -------
        (size,) or (runs, size) array
            The state of `esn`.
        """
        self._require_one_network()
        return self.network_states(history)[0]

    def states_before(self, series: ArrayLike, starts: ArrayLike) -> Array:
        """Let the only network read the `history_steps` samples before each of several places in a series.

        Parameters
        ----------
        series : (samples,) or (samples, channels) array
            Values in the data's units, with no gap in the samples that are read.
        starts : (runs,) array of int
            The index of the first sample that each state has not read.

        Returns
        -------
        (runs, size) array
            States of `esn`.
        """
        values = floats(series, "the series")
        firsts = positions(starts, "starts", self.history_steps, len(values))
        histories = np.atleast_3d(values[firsts[:, None] + np.arange(-self.history_steps, 0)])
        return self.esn.reservoir.final_state(self.network_inputs(histories))

    def run(self, state: ArrayLike, steps: int) -> Array:
        """Run the only network from a state, and give its outputs in the data's units.

        Parameters
        ----------
        state : (size,) or (runs, size) array
            From `state_after` or `states_before`.
        steps : int
            How many samples to forecast.

        Returns
        -------
        array
            Shaped as by `ESN.forecast`. If the model is `differenced`, these are increments.
        """
        return self.scaling.decode(self.esn.forecast(state, steps))

    def conditional_exponent(self, series: ArrayLike) -> float:
        """Measure how fast the reservoirs forget their start while a series drives them.

        Parameters
        ----------
        series : (samples,) or (samples, channels) array
            Values in the data's units, of which the last 800 are used.

        Returns
        -------
        float
            The driven reservoir's largest Lyapunov exponent, for each step; the median if there are several.
        """
        inputs = present(self.network_inputs(series))[-_DRIVEN_STEPS:]
        steps = len(inputs) * 3 // 4  # The rest leaves room for the transient.
        exponents = [
            lyapunov_spectrum(reservoir.driven_by(inputs), np.zeros(reservoir.size), steps, 1).exponents[0]
            for reservoir in (network.reservoir for network in self.networks)
        ]
        return float(np.median(exponents))

    @property
    def _intake(self) -> Intake:
        return Intake(
            channels=self.channels,
            history_steps=self.history_steps,
            scaling=self.scaling,
            differenced=self.differenced,
            whole_history=self.whole_history,
            stride=self.stride,
            blend=self.blend,
            drive=self.drive,
            source=self.source or Source([]),
        )

    def _given(self, past: Past) -> "Forecaster":
        """The model with its blend's analogues taken from a record, which may hold more than a history does."""
        return replace(self, blend=self.blend and self.blend.given(past))

    def _blended(self, histories: Array, steps: int, inputs: Array | None = None) -> Array:
        """The blend's forecasts and the ends of its band, (3, runs, steps, channels). Arguments are not checked."""
        assert self.blend is not None
        runs, samples, _ = histories.shape
        # Each history has analogues of its own, so those that are long enough for any are taken one at a time.
        has_analogues = self.blend.recall is not None and samples >= self.blend.recall.least_values
        results = []
        for batch in np.array_split(np.arange(runs), runs if has_analogues else 1):
            given = None if inputs is None else inputs[batch]
            blend = self.blend.given(Past(histories[batch[0]], inputs=None if given is None else given[0, :samples]))
            forecasts = blend.forecast_many(histories[batch], steps, partial(self.forecast_many, inputs=given), given)
            results.append([forecasts, *blend.band(forecasts)])
        return np.concatenate(results, axis=1)

    def _driven_orbits(self, history: ArrayLike, steps: int, inputs: ArrayLike) -> list[tuple[DrivenReservoir, Array]]:
        """Each network's closed loop along the inputs that follow a history, and the state that it starts from."""
        checked = self._intake.checked(history, steps, inputs)
        if checked.was_batch:
            raise ValueError("this takes one history, (samples,) or (samples, channels), not a batch")
        states, ahead = self._read(checked.batch, steps, checked.inputs)
        assert ahead is not None
        pairs = zip(self.networks, states, strict=True)
        return [(network._driven_by(ahead[0], steps), state[0]) for network, state in pairs]

    def _require_one_network(self) -> None:
        if len(self.networks) > 1:
            raise ValueError(f"this model has {len(self.networks)} networks; choose one of its `members`")

    def _read(self, histories: Array, steps: int, inputs: Array | None) -> tuple[list[Array], Array | None]:
        """Each network's states (runs, size) after a batch of histories, and what it is given in the next steps."""
        read, ahead = self._intake.readings(histories, steps, inputs)
        return [network.reservoir.final_state(read) for network in self.networks], ahead
