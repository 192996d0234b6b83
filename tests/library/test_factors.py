"""The compiled QR and Gram matrix, against NumPy's."""

import threading
from functools import partial

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import echodyn as ed
from echodyn import parallel
from echodyn.readouts import factors
from echodyn.reservoirs._engine import streaming


def in_blocks(matrix, rows):
    return [
        (matrix[first : first + rows, :-1], matrix[first : first + rows, -1:]) for first in range(0, len(matrix), rows)
    ]


def with_positive_diagonal(R):
    return R * np.sign(R.diagonal())[:, None]


@given(st.integers(0, 2**32), st.integers(1, 450), st.integers(2, 70), st.integers(1, 300))
def test_any_shape_in_any_blocks_has_the_products_of_numpy(seed, rows, width, block):
    M = np.random.default_rng(seed).standard_normal((rows, width))
    R = streaming.factor(in_blocks(M, block), width)
    assert_array_equal(R, np.triu(R))
    assert_allclose(R.T @ R, M.T @ M, atol=1e-11)
    height = 1 + seed % width
    assert_allclose(streaming.gram(in_blocks(M, block), width, height), np.triu(M.T @ M)[:height], atol=1e-11)
    assert_array_equal(R, streaming.factor(in_blocks(M, rows), width))


def test_columns_of_any_magnitude_keep_their_digits(rng):
    M = rng.standard_normal((500, 40))
    scales = 10.0 ** rng.permutation(np.linspace(-250, 250, 40))
    R = streaming.factor(in_blocks(M * scales, 500), 40) / scales
    assert_allclose(with_positive_diagonal(R), with_positive_diagonal(np.linalg.qr(M, "r")), atol=1e-12)


def test_the_smallest_singular_values_survive(rng):
    left = np.linalg.qr(rng.standard_normal((700, 90)))[0]
    right = np.linalg.qr(rng.standard_normal((90, 90)))[0]
    singular = np.logspace(0, -14, 90)
    R = streaming.factor(in_blocks(left * singular @ right, 700), 90)
    assert_allclose(np.linalg.svd(R, compute_uv=False), singular, rtol=1e-13, atol=1e-16)


@pytest.mark.parametrize("value", [0.0, 0.3])
def test_equal_columns_whose_remainders_underflow_leave_the_targets_whole(rng, value):
    M = np.column_stack([np.full((400, 60), value), rng.standard_normal(400)])
    R = streaming.factor(in_blocks(M, 400), 61)
    assert_allclose(R.T @ R, M.T @ M, atol=1e-11)


@pytest.mark.parametrize("ridge", [1e-3, 1e-20])
def test_a_large_fit_has_the_loss_of_lapack(lorenz_points, monkeypatch, ridge):
    xi = lorenz_points[:3000, 0] / 8
    X, y = ed.sparse_reservoir(330, seed=1, radius=0.5).drive(xi[:-1])[200:], xi[201:]
    compiled = ed.ridge_regression(X, y, ridge)
    monkeypatch.setattr(factors, "_is_small", lambda rows, width: True)
    plain = ed.ridge_regression(X, y, ridge)
    losses = [np.sum((X @ W - y) ** 2) + ridge * W @ W for W in (compiled, plain)]
    assert not np.array_equal(compiled, plain)
    assert losses[0] == pytest.approx(losses[1], rel=1e-4, abs=0)


def test_blocks_may_come_in_one_array_that_is_filled_again(rng):
    M = rng.standard_normal((4000, 101))

    def refilled(rows):
        buffer = np.empty((100, 101))
        for first in range(0, rows, 100):
            buffer[:] = M[first : first + 100]
            yield buffer[:, :-1], buffer[:, -1]

    for rows in (300, 4000):
        expected = np.linalg.lstsq(M[:rows, :-1], M[:rows, -1])[0]
        assert_allclose(ed.LeastSquares.from_blocks(refilled(rows)).solve(0), expected, atol=1e-12)


@pytest.mark.parametrize("reduce", [streaming.factor, partial(streaming.gram, height=99)])
def test_threads_give_the_bits_of_one_thread(rng, monkeypatch, reduce):
    blocks = in_blocks(rng.standard_normal((9000, 100)), 700)
    alone = reduce(blocks, 100)
    workers = set()

    def watched(loop):
        return lambda *parts: (workers.add(threading.current_thread()), loop(*parts))

    monkeypatch.setattr(streaming, "thread_limit", lambda: 3)
    monkeypatch.setattr(streaming, "_COLUMNS_PER_THREAD", 1)
    for name in ("absorb_rows", "add_products"):
        monkeypatch.setattr(streaming, name, watched(getattr(streaming, name)))
    assert_array_equal(reduce(blocks, 100), alone)
    assert len(workers) == 3


@pytest.mark.parametrize("failing", ["items", "first stage", "last stage"])
def test_an_error_on_the_assembly_line_is_raised_and_ends_its_threads(failing):
    def step(name, item):
        if name == failing and item == 20:
            raise KeyError(name)
        return item

    threads = set(threading.enumerate())
    stages = [lambda item: step("first stage", item), lambda item: step("last stage", item)]
    with pytest.raises(KeyError, match=failing):
        parallel.in_stages((step("items", item) for item in range(1000)), stages, most_unfinished=4)
    assert set(threading.enumerate()) <= threads
