"""Training an echo state network's readout, in memory that does not grow with the series."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from echodyn.arrays import Array, count
from echodyn.readouts.normal_equations import ridge_from_blocks
from echodyn.readouts.ridge import MAX_FEATURES, Blocks
from echodyn.readouts.trials import Records, Trial, check_pairing, check_series, checked_trials
from echodyn.reservoirs.esn import ESN
from echodyn.reservoirs.reservoir import Reservoir

# A block of so many values stays in the cache.
_BLOCK_VALUES = 2**17
# Fewer rows are not worth a call of the compiled update. More gain nothing, and a caller may widen them into features.
_LEAST_BLOCK_ROWS = 96
_MOST_BLOCK_ROWS = 1024
# From this size on, driving a sparse reservoir again costs less than what a QR adds to XᵀX. A dense one never does.
_CHEAP_TO_DRIVE = 400


def _block_rows(size: int) -> int:
    return min(max(_BLOCK_VALUES // size, _LEAST_BLOCK_ROWS), _MOST_BLOCK_ROWS)


def training_blocks(reservoir: Reservoir, inputs: ArrayLike, targets: ArrayLike, washout: int) -> Blocks:
    """Drive a reservoir, and pair its states with their targets a block at a time.

    Parameters
    ----------
    reservoir : Reservoir
        The reservoir, which starts from the zero state.
    inputs : (steps,) or (steps, channels) array
        What drives it.
    targets : (steps,) or (steps, outputs) array
        ``targets[k]`` is paired with the state that has read ``inputs[k]``.
    washout : int
        The number of first states to leave out.

    Returns
    -------
    iterator of (states, targets)
        Blocks for `LeastSquares.from_blocks`, with states of shape (rows, N). It can be read once.
    """
    read = check_series(inputs, "inputs")
    wanted = check_series(targets, "targets")
    check_pairing(read, wanted, washout)
    count(reservoir.size, "the size of a trained reservoir", 1, MAX_FEATURES)
    rows = _block_rows(reservoir.size)
    state_blocks = reservoir.blocks(read, washout, rows)
    target_blocks = (wanted[first : first + rows] for first in range(washout, len(read), rows))
    return zip(state_blocks, target_blocks, strict=True)


def gathered(blocks: Blocks) -> Blocks:
    """Join short blocks, such as those of many short trials, into ones that are large enough for BLAS."""
    waiting: list[tuple[Array, Array]] = []
    rows = 0
    for block in blocks:
        waiting.append(block)
        rows += len(block[0])
        if rows >= _block_rows(block[0].shape[1]):
            yield _joined(waiting)
            waiting = []
            rows = 0
    if waiting:
        yield _joined(waiting)


def _joined(blocks: list[tuple[Array, Array]]) -> tuple[Array, Array]:
    if len(blocks) == 1:
        return blocks[0]
    states, targets = zip(*blocks, strict=True)
    return np.concatenate(states), np.concatenate(targets)


def fit_readout(reservoir: Reservoir, trials: Sequence[Trial], ridge: float, washout: int, intercept: bool) -> ESN:
    """The work of `train`, on trials that have been checked."""
    rows = sum(len(trial.read) - washout for trial in trials)
    is_pass_cheap = reservoir.size >= _CHEAP_TO_DRIVE and not isinstance(reservoir.A, np.ndarray)

    def blocks() -> Blocks:
        each_trial = (training_blocks(reservoir, trial.read, trial.wanted, washout) for trial in trials)
        return gathered(chain.from_iterable(each_trial))

    if not intercept:
        return ESN(reservoir, ridge_from_blocks(blocks, ridge, rows, is_pass_cheap))
    # Taking out the means leaves the intercept free of the penalty.
    mean_state = sum(states.sum(axis=0) for states, _ in blocks()) / rows
    mean_target = sum(trial.wanted[washout:].sum(axis=0) for trial in trials) / rows

    def centred_blocks() -> Blocks:
        return ((states - mean_state, targets - mean_target) for states, targets in blocks())

    W = ridge_from_blocks(centred_blocks, ridge, rows, is_pass_cheap)
    return ESN(reservoir, W, mean_target - mean_state @ W)


def train(
    reservoir: Reservoir,
    series: Records,
    targets: Records | None = None,
    *,
    inputs: Records | None = None,
    ridge: float = 1e-6,
    washout: int = 200,
    intercept: bool = False,
) -> ESN:
    """Fit a reservoir's readout by ridge regression (eq. 1.3 of the thesis).

    The states are taken in blocks, so memory does not grow with the series.

    Parameters
    ----------
    reservoir : Reservoir
        The fixed part of the network. It has a channel for each of the series' own, then one for each known input.
    series : (steps,) or (steps, channels) array, or a list of them
        What drives the reservoir. It is not scaled. A list holds *trials*, of any lengths: each starts from the
        zero state and has its own washout, so nothing is learnt across a join.
    targets : (steps,) or (steps, outputs) array, or a list with one for each trial, optional
        What to output on reading each sample. By default the next sample, so that the network can forecast.
    inputs : (steps,) or (steps, known_inputs) array, or a list with one for each trial, optional
        Known inputs, which are read beside the series and never forecast. A number, or a flat sample of several
        inputs, is held for the whole trial: it is a *parameter*. Row k helps to predict sample k + 1, so move an
        input that varies between samples one row earlier.
    ridge : float
        λ, on the sum of squared errors. Values as small as 1e-30, and 0, are solved accurately.
    washout : int
        The number of first states to leave out, while the reservoir forgets its start.
    intercept : bool
        Whether to fit a constant too, without a penalty. The thesis fits none.

    Returns
    -------
    ESN
        The reservoir with its readout.

    See Also
    --------
    fit_forecaster : Scales the data, and works in its units.
    train_observer : Infers other variables, in the data's units.
    LeastSquares : Tries many values of λ for the cost of one.

    References
    ----------
    H. Jaeger, *The "echo state" approach to analysing and training recurrent neural networks*, GMD Report 148, 2001.

    Examples
    --------
    >>> import numpy as np, echodyn
    >>> series = np.sin(0.1 * np.arange(2100))
    >>> esn = train(echodyn.sparse_reservoir(50, seed=1, radius=0.5), series[:2000])
    >>> forecast = esn.forecast(esn.reservoir.final_state(series[:2000]), 100)
    >>> bool(abs(forecast - series[2000:]).max() < 1e-2)
    True
    """
    trials = checked_trials(reservoir, series, targets, inputs, washout)
    return fit_readout(reservoir, trials, ridge, washout, intercept)


def train_observer(
    reservoir: Reservoir, series: Records, targets: Records, *, ridge: float = 1e-6, washout: int = 200
) -> ESN:
    """Learn to infer hidden variables from measured ones, in the data's own units (Fig 1-2 of the thesis).

    The reservoir is `Reservoir.rescaled` to each channel's mean and standard deviation, and the readout has an
    intercept. So the fit does not depend on the unit or the offset of any variable.

    Parameters
    ----------
    reservoir : Reservoir
        One whose input weights suit data of standard deviation 1. It needs biases: without them its states are odd
        in the series, and cannot give an even function such as a square.
    series : (steps,) or (steps, channels) array, or a list with one for each trial
        The measured variables.
    targets : (steps,) or (steps, outputs) array, or a list with one for each trial
        The hidden variables, at the same times.
    ridge : float
        λ, on the sum of squared errors.
    washout : int
        The number of first states of each trial to leave out.

    Returns
    -------
    ESN
        A network whose `ESN.predict` takes a series and gives the hidden variables, from a washout after its start.

    Examples
    --------
    >>> import numpy as np, echodyn
    >>> time = 0.1 * np.arange(2000)
    >>> measured, hidden = 1000 * np.sin(time), 100 + np.cos(time)
    >>> observer = train_observer(echodyn.sparse_reservoir(50, seed=1), measured[:1500], hidden[:1500])
    >>> bool(abs(observer.predict(measured) - hidden)[1500:].max() < 1e-3)
    True
    """
    trials = checked_trials(reservoir, series, targets, None, washout)
    measured = np.concatenate([trial.read for trial in trials])
    # A constant channel is centred, and its scale does not matter.
    spread = np.where(np.ptp(measured, axis=0) > 0, measured.std(axis=0), 1.0)
    return fit_readout(reservoir.rescaled(measured.mean(axis=0), spread), trials, ridge, washout, intercept=True)
