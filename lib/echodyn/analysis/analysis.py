"""The whole analysis of a measured series, in one call."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from echodyn.analysis.findings import Findings
from echodyn.analysis.folder import check_folder, write_folder
from echodyn.analysis.investigation import PROGRESS_STEPS, investigate
from echodyn.arrays import count
from echodyn.forecasting.records import is_pandas
from echodyn.reading.indexes import Indexed
from echodyn.reading.options import ReadingOptions
from echodyn.reading.read import read_series

_MOST_WORKERS = 8
_UNTITLED = "Your series"


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Findings):
    """What `analyse` found. Rates here are for each sample; `summary` gives them per unit time.

    Attributes
    ----------
    series : Series
        The data, as they were read.
    verdict : str
        "chaotic", "regular", "noise-like" or "undecided".
    checks : list of Check
        The evidence for the verdict. Each has a ``name``, a ``finding`` and whether it ``passed``.
    exponent : Exponent or None
        For chaos, the largest Lyapunov exponent: its ``value``, and the ``low`` and ``high`` ends of a 95% interval.
    noise : float or None
        For a chaotic or regular series, the noise as a share of its standard deviation.
    network_checks : list of Check
        For chaos, the checks of the networks' free runs.
    invariants : Invariants or None
        If all of those passed: the Lyapunov spectrum, the dimension, the fixed points and the loops.
    model : Forecaster
        The model that made the forecast, which can continue other records too.
    forecast : pandas.DataFrame
        The columns ``time``, ``forecast``, ``low`` and ``high``; the last two bound a 90% prediction band.
    skill : Skill
        The scores of each kind of forecast on the test span.
    preparation : Preparation
        What was done to the series first; `preparations` says it in words.
    evidence : Evidence or None
        The measurements behind the checks of a series without inputs.
    attractor : (steps, channels) array or None
        A free run of the state-space model, on the scale of ``evidence.signal``.
    test_start : int
        The step at which the test span begins.
    seed : int
        The seed that the analysis was given.
    regimes : list of Regime
        For a response to inputs, the ``verdict`` and the conditional exponent (``rate``) at each value of any
        ``parameters``.
    """

    def __repr__(self) -> str:
        return f"<Analysis: {self.answer}>"

    def save(self, out: str | PathLike[str], title: str = _UNTITLED) -> None:
        """Write ``index.html``, ``summary.json``, ``forecast.csv`` and ``model.npz``.

        Parameters
        ----------
        out : path
            A folder. Its other files are left alone, and so are these four unless echodyn wrote them.
        title : str
            The heading of the page.
        """
        from echodyn.analysis.page import render_page  # Matplotlib is slow to load, and only this needs it.

        forecast = self.forecast.assign(time=self.series.time_labels_after(len(self.forecast)))
        write_folder(Path(out), render_page(self, title), self.summary(), forecast, self.model)


def _source_files(data: Any) -> list[Path]:
    sources = data if isinstance(data, list | tuple) else [data]
    return [Path(source) for source in sources if isinstance(source, str | PathLike)]


def analyse(
    data: Any,
    out: str | PathLike[str] | None = None,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
    **reading: Unpack[ReadingOptions],
) -> Analysis:
    """Forecast a series, say whether it is chaotic, regular or noise-like, and give the invariants that it earns.

    There is nothing to tune or to prepare. The last fifth of the series is kept to test the forecast.

    Parameters
    ----------
    data : path, array or pandas object
        A series of 50 values or more, in any form that `read_series` takes.
    out : path, optional
        A folder for the page and the other files, as in `Analysis.save`.
    seed : int
        The source of every random choice.
    workers : int, optional
        The number of threads, by default one for each core. The result does not depend on it.
    progress : bool
        Whether to show a progress bar.
    **reading
        Options of `read_series`, such as ``column``, ``time`` and ``trial``. With ``input``, the verdict and the
        forecast are of the series' response to those columns.

    Returns
    -------
    Analysis
        The verdict with its evidence, the forecast and the model.

    References
    ----------
    J. Pathak and others, "Using machine learning to replicate chaotic attractors and calculate Lyapunov exponents
    from data", Chaos 27 (2017), 121102.

    J. Theiler and others, "Testing for nonlinearity in time series: the method of surrogate data", Physica D 58
    (1992), 77–94.

    Examples
    --------
    >>> import echodyn
    >>> x = echodyn.henon().trajectory([0.1, 0.1], 120)[20:, 0]
    >>> analyse(x, progress=False).verdict
    'chaotic'
    """
    if workers is None:
        from joblib import cpu_count

        workers = min(cpu_count(), _MOST_WORKERS)
    workers = count(workers, "workers", 1, 256)
    seed = count(seed, "seed", 0)
    sources = _source_files(data)
    if out is not None:
        check_folder(Path(out), sources)
    series = read_series(data, **reading)
    with (
        threadpool_limits(1),
        tqdm(total=PROGRESS_STEPS, desc="Analysing", disable=not progress, leave=False, mininterval=0.5) as bar,
    ):
        analysis = Analysis(**vars(investigate(series, seed, workers, bar.update)))
    if is_pandas(data):
        # The forecast then has the index of what its model gives for the same object.
        recorded = data.iloc[: series.rows.max()] if reading.get("layout") in (None, "columns") else data
        analysis.forecast.index = Indexed.of(recorded).index_after(len(analysis.forecast)).rename(None)
    if out is not None:
        title = _UNTITLED if series.names[0] == "column 1" else series.names[0]
        analysis.save(out, sources[0].name if sources else title)
    return analysis
