import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose
from ripser import ripser
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

import echodyn as ed
from echodyn.topology.complexes import of_dimension, regular_polygon
from echodyn.topology.landmarks import landmark_distances

clouds = st.builds(
    lambda seed, n: np.random.default_rng(seed).random((n, 3)), st.integers(0, 2**32), st.integers(4, 11)
)


def in_order(bars):
    return bars[np.lexsort(bars.T[::-1])]


@given(clouds, st.floats(0.1, 1), st.floats(0, 0.5))
def test_barcodes_and_algorithm_2_match_ripser(points, early, gap):
    filtration = ed.rips_filtration(points, 3)
    for k, bars in enumerate(ripser(points, maxdim=2)["dgms"]):
        assert_allclose(in_order(ed.barcode(filtration, k)), in_order(bars), rtol=1e-6)
        assert (
            ed.persistent_betti(filtration, k, early, early + gap)
            == ((bars[:, 0] <= early) & (bars[:, 1] > early + gap)).sum()
        )


@given(clouds)
def test_a_boundary_has_no_boundary(points):
    vertices, edges, faces = (of_dimension(list(ed.rips_filtration(points)), k) for k in range(3))
    assert not (ed.boundary_matrix(vertices, edges) @ ed.boundary_matrix(edges, faces) % 2).any()


@given(clouds)
def test_a_cech_simplex_is_born_with_its_smallest_ball(points):
    four = points[:4]
    inside = {"type": "ineq", "fun": lambda ball: ball[3] - ((four - ball[:3]) ** 2).sum(axis=1)}
    ball = minimize(lambda ball: ball[3], [0.5, 0.5, 0.5, 1], constraints=inside, tol=1e-13).x
    assert ed.cech_filtration(four, 3)[0, 1, 2, 3] == pytest.approx(2 * np.sqrt(ball[3]), rel=1e-5)


def test_the_hexagon_is_a_sphere_for_rips_and_a_loop_for_cech():
    hexagon = regular_polygon(6)
    assert ed.betti_numbers(ed.complex_at(ed.rips_filtration(hexagon, 3), 1.9)) == [1, 0, 1]
    assert ed.betti_numbers(ed.complex_at(ed.cech_filtration(hexagon, 3), 1.9)) == [1, 1, 0]


@pytest.mark.parametrize("window", [1, 5])
def test_pruned_landmarks_are_the_farthest_points(rng, window):
    cloud, expected = rng.standard_normal((800, 4)).cumsum(axis=0), [0]
    points = np.hstack([cloud[lag : 801 - window + lag] for lag in range(window)])
    for _ in range(39):
        expected.append(cdist(points, points[expected]).min(axis=1).argmax())
    assert_allclose(landmark_distances(cloud, 40, window), cdist(points[expected], points[expected]))


@pytest.mark.parametrize("radius", [1.0, 1e-60])
def test_a_circles_loop_dies_at_root_three(radius):
    angles = ed.rotation(1.0, 5000)
    diagram = ed.persistence_diagrams(radius * np.column_stack([np.cos(angles), np.sin(angles)]), 150)[1]
    assert diagram[:, 1].max() == pytest.approx(radius * np.sqrt(3), rel=0.02, abs=0)


def test_windows_open_the_two_wings_of_a_scalar_series(lorenz_points):
    xi = lorenz_points[2000:, 0]
    assert ed.bar_gap(ed.persistence_diagrams(xi, 300, window=20)[1]) > 2.5
    assert ed.bar_gap(ed.persistence_diagrams(xi, 300)[1]) == 0


def test_the_principal_axes_of_a_few_states_are_those_of_many_copies(rng):
    states = rng.standard_normal((5, 30))
    assert_allclose(ed.principal_axes(states), ed.principal_axes(np.tile(states, (10, 1))), atol=1e-10)


def test_principal_axes_are_singular_vectors(rng):
    states = rng.standard_normal((200, 6)) * np.arange(1, 7) + 1
    assert_allclose(np.abs(ed.principal_axes(states)), np.abs(np.linalg.svd(states)[2][:3].T), atol=1e-10)


def test_a_complex_may_be_typed_in_any_order_and_with_repeats():
    outline = [[0], [1], [2], [1, 0], [0, 1], [2, 1], [0, 2]]
    assert ed.betti_numbers(outline) == [1, 1, 0]
    assert ed.betti_numbers([*outline, [2, 0, 1]]) == [1, 0, 0]


def test_births_may_be_negative():
    heights = {(0,): -3, (1,): -1, (2,): -2, (1, 0): -1, (1, 2): -1}
    assert ed.barcode(heights, 0).tolist() == [[-3, np.inf], [-2, -1]]
    assert ed.complex_at(heights, -2) == [(0,), (2,)]


@pytest.mark.parametrize(
    ("diagram", "gap"),
    [
        (np.array([[-100, 100], [-90, 60], [0, 50]], np.int8), 3),
        ([[0, np.inf], [0, 4], [1, 2]], 4),
        ([[0, np.inf]] * 3, 1),
        ([[0, 1], [0, 2], [3, 3]], np.inf),
        ([[0, 1]], 0),
        ([], 0),
    ],
)
def test_the_gap_below_two_bars(diagram, gap):
    assert ed.bar_gap(diagram) == gap


@pytest.mark.parametrize("points", [[[1.0, 2.0]], np.ones((50, 2))])
def test_a_single_point_has_one_component_and_no_loop(points):
    components, loops = ed.persistence_diagrams(points)
    assert components.tolist() == [[0, np.inf]]
    assert len(loops) == 0


SQUARE = ed.rips_filtration(regular_polygon(4))
REFUSED = {
    r"\(1,\) is missing": lambda: ed.betti_numbers([(0,), (0, 1)]),
    "all different": lambda: ed.betti_numbers([(0,), (0, 0)]),
    "dimension must be a whole number": lambda: ed.betti_numbers([(0,)], -1),
    r"born without its face \(1,\)": lambda: ed.barcode({(0,): 0, (1,): 2, (0, 1): 1}, 0),
    "every birth .* one is nan": lambda: ed.barcode({(0,): np.nan}, 0),
    "k must be": lambda: ed.barcode(SQUARE, -1),
    "they are nan and 1": lambda: ed.persistent_betti(SQUARE, 1, np.nan, 1),
    "epsilon must be a number": lambda: ed.complex_at(SQUARE, np.nan),
    "bars must be": lambda: ed.bar_gap([[0, 1]], 0),
    "a death no earlier": lambda: ed.bar_gap([[0, 1], [2, 1]]),
    "a finite birth": lambda: ed.bar_gap(np.ma.masked_equal([[0, 1], [-999, 1]], -999)),
    r"shape \(bars, 2\)": lambda: ed.bar_gap(np.ones((4, 3))),
    "number must be": lambda: ed.principal_axes(np.eye(3), -1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bad_input_is_refused_by_name(cause):
    with pytest.raises(ValueError, match=cause):
        REFUSED[cause]()
