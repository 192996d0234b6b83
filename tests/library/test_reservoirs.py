import joblib
import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import echodyn as ed
from echodyn.reservoirs._engine import kernels
from numerics import finite_jacobian, numpy_drive


@st.composite
def networks(draw, activations=("tanh", "relu", "identity")):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    size, channels = draw(st.integers(1, 70)), draw(st.integers(1, 3))
    A = rng.standard_normal((size, size)) * (rng.random((size, size)) < draw(st.sampled_from([0, 0.1, 1]))) / size
    reservoir = ed.Reservoir(
        sparse.coo_array(A) if draw(st.booleans()) else A,
        rng.standard_normal((size, channels)),
        rng.standard_normal(size),
        draw(st.sampled_from([1.0, 0.3])),
        draw(st.sampled_from(activations)),
    )
    return ed.ESN(reservoir, rng.standard_normal((size, channels)) / size), rng


@given(networks())
def test_driving_matches_numpy(case):
    esn, rng = case
    reservoir = esn.reservoir
    inputs, start = rng.standard_normal((12, reservoir.channels)), rng.standard_normal(reservoir.size)
    expected = numpy_drive(reservoir, inputs, start)
    assert_allclose(reservoir.drive(inputs, start), expected, atol=1e-13)
    assert_allclose(reservoir.final_state(inputs, start), expected[-1], atol=1e-13)
    assert_allclose(esn.predict(inputs, start), expected @ esn.W, atol=1e-13)


@given(networks())
def test_the_closed_loop_matches_numpy(case):
    esn, rng = case
    states = [rng.standard_normal(esn.reservoir.size)]
    for _ in range(6):
        states.append(numpy_drive(esn.reservoir, [states[-1] @ esn.W], states[-1])[0])
    assert_allclose(esn.free_run(states[0], 6), states[1:], atol=1e-12, rtol=1e-11)
    assert_allclose(esn.forecast(states[0], 7), states @ esn.W, atol=1e-12, rtol=1e-11)


@given(networks(), st.integers(1, 19))
def test_a_batch_gives_the_bits_of_single_runs(case, runs):
    esn, rng = case
    starts, inputs = (
        rng.standard_normal((runs, esn.reservoir.size)),
        rng.standard_normal((runs, 9, esn.reservoir.channels)),
    )
    assert_array_equal(esn.forecast(starts, 20), [esn.forecast(start, 20) for start in starts])
    assert_array_equal(esn.predict(inputs, starts), [esn.predict(*pair) for pair in zip(inputs, starts, strict=True)])


@given(networks(activations=("tanh", "identity")))
def test_the_jacobian_matches_finite_differences(case):
    esn, rng = case
    state = rng.standard_normal(esn.reservoir.size)
    assert_allclose(esn.jacobian(state), finite_jacobian(esn.step, state), atol=1e-7)


def test_tanh_is_accurate_everywhere(rng):
    x = np.concatenate([rng.uniform(-25, 25, 100_000), 10.0 ** rng.uniform(-300, 300, 10_000), [0.0]])
    ours, exact = ed.Reservoir([[0.0]], [1.0]).drive(x)[:, 0], np.tanh(x.astype(np.longdouble))
    assert (np.abs(ours - exact) <= 3 * np.spacing(np.abs(exact.astype(float)))).all()


def test_there_is_no_hidden_state(rng):
    A, inputs = rng.standard_normal((5, 5)), rng.standard_normal(50)
    reservoir = ed.Reservoir(A, np.ones(5))
    first = reservoir.drive(inputs)
    A[:] = 0
    assert_array_equal(reservoir.drive(inputs), first)
    with pytest.raises(ValueError, match="read-only"):
        reservoir.A[0, 0] = 1


def test_blocks_and_states_at_are_rows_of_drive(rng):
    reservoir, inputs = ed.sparse_reservoir(20, seed=1), rng.standard_normal(100)
    states = reservoir.drive(inputs)
    for washout in (0, 13, 16, 40, 99):
        blocks = list(reservoir.blocks(inputs, washout, rows=16))
        assert_array_equal(np.vstack(blocks), states[washout:])
        assert all(len(block) == 16 for block in blocks[:-1])
    assert_array_equal(reservoir.states_at(inputs, [1, 40, 100]), states[[0, 39, 99]])


@given(networks(activations=("tanh", "identity")), st.integers(0, 18))
def test_tangents_follow_the_driven_run_and_leave_its_bits(case, number):
    esn, rng = case
    reservoir = esn.reservoir
    state, vectors = rng.standard_normal(reservoir.size), rng.standard_normal((reservoir.size, number))
    inputs = rng.standard_normal((7, reservoir.channels))
    final, pushed = reservoir.driven_by(inputs).push(state, vectors, 5, time=2)
    assert_array_equal(final, reservoir.final_state(inputs[2:], state))
    assert_array_equal(esn.push(state, vectors, 5)[0], esn.step(state, 5))
    jacobian = finite_jacobian(lambda x: numpy_drive(reservoir, inputs[2:], x)[-1], state)
    assert_allclose(pushed, jacobian @ vectors, atol=1e-6)


def test_each_kernel_has_one_signature_whatever_the_arguments(tmp_path):
    """More would let processes that fill a cold cache at once overwrite each other's entries."""
    for reservoir in (ed.sparse_reservoir(9, seed=1), ed.Reservoir(np.eye(9, dtype=int), np.ones(9, "f"), leak=1)):
        esn, inputs = ed.ESN(reservoir, np.ones(9)), np.broadcast_to(np.float32(1), (4, 30, 1))
        esn.jacobian(esn.step(reservoir.final_state(inputs), np.int32(2))[0])
        ed.lyapunov_spectrum(reservoir.driven_by(reservoir.drive(inputs)[0, :, 0]), np.zeros(9), 20, 1)
        joblib.dump(esn, tmp_path / "network")
        mapped = joblib.load(tmp_path / "network", mmap_mode="r")
        assert_array_equal(mapped.forecast(np.ones(9), 3), esn.forecast(np.ones(9), 3))
    assert [len(kernel.signatures) for kernel in (kernels.run_one, kernels.run_many, kernels.run_tangents)] == [1, 1, 1]


@pytest.mark.parametrize(("size", "degree"), [(50, 6), (300, 6), (300, 2), (700, 1.2), (700, 20)])
def test_sparse_weights_have_the_stated_radius_and_degree(size, degree):
    for seed in range(3):
        A = ed.sparse_reservoir(size, seed=seed, radius=0.7, degree=degree).A
        assert np.abs(np.linalg.eigvals(A.toarray())).max() == pytest.approx(0.7, rel=1e-7)
        assert A.nnz / size == pytest.approx(degree, rel=0.2)


def test_dense_weights_have_the_stated_norm_and_range():
    reservoir = ed.dense_reservoir(60, seed=1, norm=0.8, entries="positive", input_scale=0.05)
    assert np.linalg.norm(reservoir.A, 2) == pytest.approx(0.8)
    assert reservoir.A.min() >= 0
    assert 0.04 < np.abs(reservoir.C).max() <= 0.05


def test_the_linear_series_and_its_derivative(rng):
    reservoir, lags = ed.linear_reservoir(5, seed=rng, radius=0.6), np.arange(100)
    assert_allclose(
        ed.linear_synchronisation(reservoir, np.cos(0.3 - lags)), reservoir.final_state(np.cos(0.3 - lags)[::-1])
    )
    slope = finite_jacobian(lambda m: ed.linear_synchronisation(reservoir, np.cos(m - lags)), np.array([0.3]))[:, 0]
    assert_allclose(ed.linear_synchronisation(reservoir, -np.sin(0.3 - lags)), slope, atol=1e-8)


@pytest.mark.parametrize("shape", [(4,), (16, 1)])
def test_the_continuous_synchronisation_of_a_cosine(rng, shape):
    identity, C = np.eye(shape[0]), rng.standard_normal(shape)
    A = ed.linear_reservoir(shape[0], seed=rng).A - identity
    expected = np.linalg.solve(1j * identity - A, C.ravel()).real
    assert_allclose(ed.continuous_synchronisation(A, C, np.cos), expected, atol=1e-12)


def test_the_procedure_holds_delays_of_several_channels(rng):
    inputs = rng.uniform(-1, 1, (10, 2))
    plus, minus = np.split(ed.delay_feature_reservoir(5, 2, 2, seed=rng).final_state(inputs), 2)
    assert_allclose((plus - minus)[:6], inputs[::-1][:3].ravel())


def test_only_the_core_of_a_truncated_reservoir_feeds_back():
    A = ed.truncated_reservoir(30, 4, seed=1, norm=0.5).A.toarray()
    assert not A[:, 4:].any()
    assert np.linalg.norm(A[:4, :4], 2) == pytest.approx(0.5)


def ring(weights):
    size = len(weights)
    return sparse.coo_array((weights, (np.arange(size), np.roll(np.arange(size), 1))))


@pytest.mark.parametrize("form", [sparse.coo_array, sparse.csr_matrix, sparse.lil_array])
def test_the_radius_of_a_ring_is_the_geometric_mean_of_its_weights(form, rng):
    weights = rng.standard_normal(500)
    assert ed.spectral_radius(form(ring(weights))) == pytest.approx(np.exp(np.log(abs(weights)).mean()), rel=1e-12)
    assert ed.spectral_radius(form(ring(np.full(20_000, 3, np.int8)))) == pytest.approx(3)


def test_the_radius_of_other_regular_graphs():
    shift = ring(np.ones(200))
    assert ed.spectral_radius(shift + shift.T) == pytest.approx(2)
    assert ed.spectral_radius(ed.delay_line(1000).A) == 0
    assert ed.spectral_radius(-2 * sparse.eye_array(1000)) == pytest.approx(2)
    rotations = sparse.kron(ring(np.ones(100)), [[0.3, 0.4], [-0.4, 0.3]])
    assert ed.spectral_radius(rotations) == pytest.approx(0.5)
    random = ed.sparse_reservoir(200, seed=1, radius=0.5).A
    assert ed.spectral_radius(sparse.block_diag([random, ed.delay_line(300).A])) == pytest.approx(0.5)
    assert ed.spectral_radius(sparse.block_diag([random, 0.7 * shift])) == pytest.approx(0.7)


def test_the_radius_of_a_ring_with_jumps():
    shift = ring(np.ones(1000)).tocsr()
    assert ed.spectral_radius(shift + 0.3 * sparse.linalg.matrix_power(shift, 7)) == pytest.approx(1.3, rel=1e-12)
