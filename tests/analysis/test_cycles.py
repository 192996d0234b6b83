"""A series cut into its cycles, and folded on its period."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from echodyn.analysis.preparation import prepare
from echodyn.analysis.returns import sections
from echodyn.analysis.waveform import without_waveform


def oscillation(lengths):
    """A sine whose cycles have these lengths, each from one rise through zero to the next."""
    ends = np.append(0, np.cumsum(lengths))
    return np.sin(2 * np.pi * np.interp(np.arange(ends[-1]), ends, np.arange(len(ends))))[:, None]


def returns(series):
    return sections(prepare(series, len(series), np.zeros(0, int)))


@pytest.fixture
def logistic():
    values = [0.3]
    for _ in range(199):
        values.append(3.9 * values[-1] * (1 - values[-1]))
    return np.array(values)


def test_the_map_that_sets_the_lengths_of_the_cycles_is_recovered(logistic):
    lengths = 30 * np.exp(0.3 * logistic)
    found = returns(oscillation(lengths))
    assert found[0].unexplained < 0.05
    assert_allclose([each.period for each in found], lengths.mean(), rtol=0.01)
    matches = [
        np.corrcoef(each.table[:150, 0], logistic[skipped : skipped + 150])[0, 1]
        for each in found
        for skipped in (0, 1)
    ]
    assert max(matches) > 0.99


def test_cycles_of_random_lengths_are_far_less_predictable(rng):
    assert returns(oscillation(rng.uniform(30, 40, 200)))[0].unexplained > 0.15


def test_no_cycle_spans_a_gap(logistic):
    series = oscillation(30 * np.exp(0.3 * logistic))
    series[3000:3400] = np.nan
    table = returns(series)[0].table
    assert np.isnan(table).any()
    assert np.nanmax(np.abs(table)) < 3


def test_folding_takes_away_a_burst_whose_strongest_line_is_an_overtone(rng):
    phases = np.arange(4000) / 97.31 % 1
    burst = sum(np.exp(-(((phases - centre) / 0.01) ** 2)) for centre in (0.1, 0.35, 0.6))
    noise = 0.01 * rng.standard_normal(len(phases))
    rest, _ = without_waveform((burst + noise)[:, None], 4 / 97.3)
    assert rest.std() == pytest.approx(0.01, rel=0.25)
