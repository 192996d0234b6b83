from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose

import echodyn as ed
from numerics import finite_jacobian


@given(st.integers(0, 2**32), st.integers(1, 3), st.booleans())
def test_the_online_rule_matches_numpy(seed, rows, matrix):
    rng = np.random.default_rng(seed)
    (g, h), u, rates = (
        rng.standard_normal((2, 30, rows, 4)),
        rng.standard_normal((30, rows)),
        rng.uniform(0.01, 0.05, 30),
    )
    root, start = rng.standard_normal((4, 4)), rng.standard_normal(4)
    penalty, path = root.T @ root if matrix else 0.3 * np.eye(4), [start]
    for k in range(30):
        path.append(path[-1] - rates[k] * (penalty @ path[-1] + g[k].T @ (h[k] @ path[-1] - u[k])))
    ours = ed.online_weights(g, u, rates, ridge=penalty if matrix else 0.3, predictors=h, start=start, every=10)
    assert_allclose(ours, path[10::10], atol=1e-12)


def test_the_averaged_rules_have_their_closed_forms():
    B, v = np.diag([1.0, 4.0]), np.array([2.0, 2.0])
    assert_allclose(ed.averaged_map(B, v, 0.1, 5), [2 * (1 - 0.9**5), 0.5 * (1 - 0.6**5)])
    assert_allclose(ed.averaged_flow(B, v, 0.5), [2 * (1 - np.exp(-0.5)), 0.5 * (1 - np.exp(-2))])


def test_value_estimators_on_an_autoregression(rng):
    """For z ← az + noise the value is z/(1 − γa); the residual method converges elsewhere."""
    a, discount = 0.5, 0.9
    z = ed.Reservoir([[a]], [1.0], activation="identity").drive(rng.standard_normal(200_000))
    assert ed.value_weights(z, z[:, 0], discount)[0] == pytest.approx(1 / (1 - discount * a), rel=0.02)
    biased = (1 - discount * a) / (1 - 2 * discount * a + discount**2)
    assert ed.value_weights(z, z[:, 0], discount, method="residual")[0] == pytest.approx(biased, rel=0.02)
    online = ed.online_value_weights(z, z[:, 0], discount, 2 / (np.arange(len(z) - 1) + 30))
    assert online[0] == pytest.approx(1 / (1 - discount * a), rel=0.03)


@pytest.mark.parametrize("second_order", [False, True])
@pytest.mark.parametrize(
    "method", [ed.bptt_gradient, ed.rtrl_gradient, lambda *given, start: ed.bptt_gradient(*given, start=start, depth=9)]
)
def test_gradients_match_finite_differences(rng, method, second_order):
    network = ed.recurrent_network(3, 2, 2, seed=rng, second_order=second_order)
    inputs, targets = rng.standard_normal((9, 4, 2)), rng.standard_normal((5, 4, 2))
    gradient = method(network, inputs, targets, start=0.2)
    for name in ("weights", "readout"):
        shape = getattr(network, name).shape

        def loss(flat, name=name, shape=shape):
            return np.array(
                [
                    0.5
                    * ((replace(network, **{name: flat.reshape(shape)}).outputs(inputs, 0.2)[-5:] - targets) ** 2).sum()
                ]
            )

        assert_allclose(
            getattr(gradient, name).ravel(), finite_jacobian(loss, getattr(network, name).ravel())[0], atol=1e-6
        )


def test_training_recovers_a_teacher_and_leaves_the_network_alone(rng):
    teacher, student = (ed.recurrent_network(units, seed=rng) for units in (2, 5))
    inputs, before = rng.standard_normal((3000, 1, 1)), student.weights.copy()
    targets = teacher.outputs(inputs)
    online = ed.train_continuously(student, inputs, targets, rate=0.03)[0]
    batch = inputs.reshape(30, 100, 1)
    offline = ed.train_epochwise(student, batch, teacher.outputs(batch), 1000)[0]
    assert max(ed.nrmse(network.outputs(inputs), targets) for network in (online, offline)) < 0.1
    assert (student.weights == before).all()


def test_scores_on_known_errors():
    truths = np.zeros((3, 5))
    forecasts = np.array([[0, 0, 0.9, 0, 0], [0.7, 0.7, 0.7, 0.7, 0.7], [np.nan, 0, 0, 0, 0]])
    assert ed.valid_steps(forecasts, truths, 2).tolist() == [2, 5, 0]
    assert ed.nrmse([2, 0], [1, -1]) == 1


def test_each_part_of_the_mismatch_sees_its_own_fault():
    data = np.sin(0.3 * np.arange(5000))
    assert ed.mismatch(data[100:], data).total < 0.02
    assert ed.mismatch(2 * data, data).overshoot == pytest.approx(0.5, abs=1e-3)
    assert ed.mismatch(2 * data, data).spread == pytest.approx(1)
    assert ed.mismatch(data + 1, data).distribution == pytest.approx(np.sqrt(2), rel=1e-2)
    assert ed.mismatch(np.sin(0.6 * np.arange(5000)), data).spectrum > 0.99


def test_a_polynomial_readout_on_delays_is_henons_map():
    x = ed.henon().trajectory([0.1, 0.1], 1000)[:, 0]
    model = ed.train_polynomial_readout(ed.delay_line(2), x[:900], 2, ridge=0)
    state = model.reservoir.final_state(x[:900])
    assert_allclose(model.forecast(state, 30), x[900:930], atol=1e-7)
    assert_allclose(model.jacobian(state), [[-2.8 * x[899], 0.3], [1, 0]], atol=1e-10)


def test_a_forecaster_does_not_learn_across_a_gap():
    series = 50 + 3 * np.sin(0.2 * np.arange(3000))
    broken = np.concatenate([series[:1000], [np.nan], series[1007:2900]])
    model = ed.fit_forecaster(ed.Recipe(60, ridge=1e-12), broken, seed=1)
    assert_allclose(model.forecast(series[:2900], 100), series[2900:], atol=1e-3)


def test_the_search_learns_henons_map_whatever_the_number_of_workers():
    x = ed.henon().trajectory([0.1, 0.1], 3000)[:, 0]
    alone, shared = (ed.search(x[:1500], x[1500:2500], seed=1, stages=[(60, 12)], workers=n) for n in (1, 2))
    assert alone == shared
    assert_allclose(ed.fit_forecaster(alone.recipe, x[:2500], seed=2).forecast(x[:2900], 10), x[2900:2910], atol=1e-2)


def test_feature_derivatives_match_finite_differences(rng):
    features, point, second = ed.random_features(6, 3, seed=rng, scale=1), rng.random(3), rng.standard_normal((3, 3))

    def gradient(z):
        return finite_jacobian(lambda p: features.values([p])[0], z, 1e-4)

    hessians = finite_jacobian(lambda z: gradient(z).ravel(), point, 1e-4).reshape(6, 3, 3)
    expected = (hessians * second).sum(axis=(1, 2)) + gradient(point) @ [1, 2, 3] + 0.5 * features.values([point])[0]
    assert_allclose(features.differentiate([point], second, [1, 2, 3], 0.5)[0], expected, atol=1e-6)
    assert_allclose(features.laplacian([point])[0], np.trace(hessians, axis1=1, axis2=2), atol=1e-6)


def test_poissons_equation_on_the_disc():
    features, (interior, boundary) = ed.random_features(200, seed=1, scale=1), ed.sample_ball(1500, 400, seed=2)
    solution = ed.solve_dirichlet(features, interior, boundary, lambda z: 0 * z[:, 0], source=lambda z: 0 * z[:, 0] - 4)
    points = ed.sample_ball(4000, 0, seed=3)[0]
    assert_allclose(solution(points), 1 - (points**2).sum(axis=1), atol=1e-8)
    assert (points**2).sum(axis=1).mean() == pytest.approx(0.5, abs=0.02)
