from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose

import echodyn as ed
from echodyn.readouts import normal_equations


def exact_ridge(X, y, ridge):
    """The normal equations, solved in rational arithmetic."""
    X, y = map(np.vectorize(Fraction), (X, y))
    rows = np.column_stack([X.T @ X + Fraction(ridge) * np.eye(X.shape[1], dtype=object), X.T @ y])
    for i in range(len(rows)):
        pivot = rows[i] / rows[i, i]
        rows = rows - np.outer(rows[:, i], pivot)
        rows[i] = pivot
    return rows[:, -1].astype(float)


@pytest.mark.parametrize("ridge", [1e-6, 1e-22, 0])
def test_tiny_ridges_are_solved_accurately(ridge):
    t = np.linspace(0, 1, 60)
    X, y = np.vander(t, 16), np.sin(9 * t)
    assert np.linalg.cond(X) > 1e10
    exact, problem = exact_ridge(X, y, ridge), ed.LeastSquares.from_blocks([(X[:25], y[:25]), (X[25:], y[25:])])
    for weights in (problem.solve(ridge), problem.solve_many([ridge])[0]):
        assert np.linalg.norm(weights - exact) < 1e-4 * np.linalg.norm(exact)


@given(
    st.integers(0, 2**32), st.integers(1, 40), st.integers(1, 40), st.integers(1, 50), st.sampled_from([0, 1e-3, 5.0])
)
def test_any_split_into_blocks_matches_numpy(seed, rows, size, block, ridge):
    rng = np.random.default_rng(seed)
    X, Y = rng.standard_normal((rows, size)), rng.standard_normal((rows, 2))
    problem = ed.LeastSquares.from_blocks((X[i : i + block], Y[i : i + block]) for i in range(0, rows, block))
    expected = np.linalg.lstsq(np.vstack([X, np.sqrt(ridge) * np.eye(size)]), np.vstack([Y, np.zeros((size, 2))]))[0]
    assert_allclose(problem.solve(ridge), expected, atol=1e-8)
    assert_allclose(ed.ridge_regression(X, Y, ridge), expected, atol=1e-8)
    assert problem.residual(expected) == pytest.approx(np.linalg.norm(X @ expected - Y), abs=1e-9)


@given(st.integers(0, 2**32), st.integers(1, 90), st.integers(1, 70), st.integers(1, 50), st.integers(1, 3))
def test_new_targets_give_the_fit_of_a_new_factorisation(seed, rows, size, block, outputs):
    rng, spans = np.random.default_rng(seed), [slice(i, i + block) for i in range(0, rows + block, block)]
    X, (old, new) = rng.standard_normal((rows, size)), rng.standard_normal((2, rows, outputs))
    untouched = new.copy()
    first = ed.LeastSquares.from_blocks(((X[span], old[span]) for span in spans), reusable=True)
    second = first.with_targets(new[span] for span in spans)
    for problem, Y in ((first, old), (second, untouched)):
        expected = np.linalg.solve(X.T @ X + 0.1 * np.eye(size), X.T @ Y)
        assert_allclose(problem.solve(0.1), expected, atol=1e-9)
        assert problem.residual(expected) == pytest.approx(np.linalg.norm(X @ expected - Y), abs=1e-9)
    assert (new == untouched).all()


@pytest.mark.parametrize(("reusable", "rows"), [(False, 3), (True, 2)])
def test_new_targets_that_do_not_fit_are_refused(reusable, rows):
    with pytest.raises(ValueError, match="reusable=True, and the shape of its own"):
        ed.LeastSquares.from_blocks([(np.eye(3), np.ones(3))], reusable=reusable).with_targets([np.ones(rows)])


def test_a_general_penalty_enters_as_its_transpose_times_itself(rng):
    X, y, penalty = rng.standard_normal((30, 4)), rng.standard_normal(30), rng.standard_normal((3, 4))
    weights = ed.LeastSquares.from_blocks([(X, y)]).solve_tikhonov(penalty)
    assert_allclose(weights, np.linalg.solve(X.T @ X + penalty.T @ penalty, X.T @ y))


@pytest.mark.parametrize(
    ("ridge", "is_pass_cheap", "is_fast", "passes"),
    [
        (1e-3, False, True, 1),
        (1e-8, True, True, 2),
        (1e-8, False, False, 1),
        (1e-12, True, False, 1),
        (0, True, False, 1),
    ],
)
def test_the_fast_solver_is_taken_only_where_it_gives_the_same_fit(
    lorenz_points, ridge, is_pass_cheap, is_fast, passes
):
    reservoir, xi = ed.sparse_reservoir(100, seed=2, radius=0.5), lorenz_points[:5000, 0]
    begun = []

    def blocks():
        begun.append(None)
        return ed.training_blocks(reservoir, xi[:-1], xi[1:], 200)

    assert (normal_equations._refined_normal_equations(blocks, ridge, 4799, is_pass_cheap) is not None) == is_fast
    assert len(begun) == passes
    problem = ed.LeastSquares.from_blocks(blocks())
    solutions = normal_equations.ridge_from_blocks(blocks, ridge, 4799, is_pass_cheap), problem.solve(ridge)
    losses = [problem.residual(W) ** 2 + ridge * W @ W for W in solutions]
    assert losses[0] == pytest.approx(losses[1], rel=1e-6, abs=0)


def test_the_state_that_has_read_a_sample_predicts_the_next(rng):
    series = rng.standard_normal(600)
    series[2:] = [series[k % 2] * (-1) ** (k // 2) for k in range(2, 600)]
    esn = ed.train(ed.delay_line(2), series, ridge=0, washout=5)
    assert_allclose(esn.W, [0, -1], atol=1e-12)
    assert_allclose(esn.forecast(esn.reservoir.final_state(series[:500]), 100), series[500:], atol=1e-10)


def test_few_rows_of_many_features_need_no_square_of_them(rng):
    X, y = rng.standard_normal((5, 20_000)), rng.standard_normal(5)
    assert_allclose(ed.ridge_regression(X, y, 3.0), X.T @ np.linalg.solve(X @ X.T + 3 * np.eye(5), y), atol=1e-15)


def test_whole_numbers_do_not_overflow():
    X = np.array([[200, 0], [0, 100]], np.uint8)
    y = np.array([100, 200], np.uint8)
    assert_allclose(ed.ridge_regression(X, y, 0), [0.5, 2])
    assert ed.LeastSquares.from_blocks([(X, y)]).residual([2, 2]) == pytest.approx(300)


MASKED = np.ma.masked_greater([1.0, 2.0, 1e20], 1e10)
PROBLEM = ed.LeastSquares.from_blocks([(np.ones((5, 3)), np.ones((5, 2)))])
REFUSED = {
    "targets must be finite, but holds a masked": lambda: ed.ridge_regression(np.eye(3), MASKED, 0.1),
    "features must be finite, but holds a masked": lambda: ed.ridge_regression(MASKED, np.ones(3), 0.1),
    "inputs must be finite, but holds a masked": lambda: ed.training_blocks(ed.delay_line(2), MASKED, np.ones(3), 0),
    r"weights must have shape \(3, 2\), not \(2, 3\)": lambda: PROBLEM.residual(np.ones((2, 3))),
    "weights undetermined": lambda: PROBLEM.solve_tikhonov([[1, 0, 0]]),
    "ridge must be": lambda: PROBLEM.solve_many([1, np.nan]),
    r"targets must have shape \(steps,\)": lambda: ed.train(ed.delay_line(2), np.ones(300), 1.0),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bad_input_is_refused_by_name(cause):
    with pytest.raises(ValueError, match=cause):
        REFUSED[cause]()
