import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp

import echodyn as ed
from numerics import finite_jacobian

FLOWS = {
    "lorenz": (ed.lorenz(), lambda x, y, z: [10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z]),
    "rossler": (ed.rossler(), lambda x, y, z: [-y - z, x + 0.2 * y, 0.2 + z * (x - 5.7)]),
    "jerk": (ed.sprott_jerk(), lambda x, y, z: [y, z, -2.017 * z + y * y - x]),
    "van der pol": (ed.van_der_pol(), lambda x, y: [y, (1 - x * x) * y - x]),
}


@pytest.mark.parametrize("name", FLOWS)
def test_flows_match_scipy_and_finite_differences(name):
    system, field = FLOWS[name]
    start, times = np.array([-0.9, 0.1, 0.5])[: system.dimension], system.dt * np.arange(50)
    exact = solve_ivp(lambda _, m: field(*m), times[[0, -1]], start, "DOP853", times, rtol=1e-12, atol=1e-12).y.T
    assert_allclose(system.trajectory(start, 50), exact, atol=1e-5)
    assert_allclose(system.jacobian(exact[20]), finite_jacobian(system.step, exact[20]), atol=1e-7)
    assert_allclose(system.field(start)[0], field(*start))


def test_the_solver_has_order_four():
    ends = [ed.lorenz(substeps=n).trajectory([1, 5, 20], 30)[-1] for n in (2, 4, 200)]
    assert np.linalg.norm(ends[0] - ends[2]) / np.linalg.norm(ends[1] - ends[2]) == pytest.approx(16, rel=0.25)


def test_the_trajectory_has_the_bits_of_plain_floating_point(lorenz_points):
    """So it is the same on every machine: chaos would magnify any fused or reordered operation."""

    def field(m):
        x, y, z = m
        return np.array([10 * y - 10 * x, 28 * x - x * z - y, x * y - 8 / 3 * z])

    m, h = np.array([0, 1, 1.05]), 0.01 / 10
    for _ in range(2000):
        a = field(m)
        b = field(m + h / 2 * a)
        c = field(m + h / 2 * b)
        m = m + h / 6 * (a + 2 * b + 2 * c + field(m + h * c))
    assert m.tolist() == lorenz_points[200].tolist()


def test_mackey_glass_has_its_closed_form_over_the_first_delay():
    level = 0.2 * 1.2 / (1 + 1.2**10) / 0.1
    assert_allclose(
        ed.MackeyGlass().trajectory(1.2, 17)[:, 0], level + (1.2 - level) * np.exp(-0.1 * np.arange(1, 18)), atol=1e-5
    )


def test_mackey_glass_tangents_match_finite_differences(rng):
    system = ed.MackeyGlass(delay=3, substeps=2)
    state, identity = rng.uniform(0.5, 1.3, 7), np.eye(7)
    assert_allclose(
        system.push(state, identity, 5)[1], finite_jacobian(lambda x: system.push(x, identity, 5)[0], state), atol=1e-8
    )


def test_a_rotation_returns_after_its_period():
    orbit = ed.rotation([2 * np.pi / 5, 1.0], 6, start=[0.5, 0.0])
    assert_allclose(orbit[5], [0.5, 5.0])


def test_the_moving_average_has_its_covariances():
    z = ed.moving_average(400_000, seed=1)[0]
    assert_allclose([np.mean(z * np.roll(z, lag)) for lag in range(3)], [1.25 / 3, 0.5 / 3, 0], atol=3e-3)


def test_the_renewal_process_has_its_mean_holding_time():
    z = ed.renewal_process(400_000, seed=1, tail=3)
    # A holding time has the mean ζ(3), and half the renewals change the sign.
    assert np.mean(np.diff(z) != 0) == pytest.approx(0.5 / 1.2020569, rel=0.01)
