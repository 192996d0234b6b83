"""A call of each public function, with its main size multiplied by k; for cubic work, its number of values."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

import echodyn as ed
from echodyn.arrays import Array
from echodyn.topology.complexes import of_dimension

Cases: TypeAlias = dict[str, Callable[[], Any]]


def _side(k: int) -> int:
    """The side of a square matrix with k times the usual number of values."""
    return round(100 * k**0.5)


def _systems(k: int, n: int, xi: Array, rng: np.random.Generator) -> Cases:
    starts = rng.random((100 * k, 3)) + 0.5
    bistable = ed.bistable_tanh()
    return {
        "lorenz": lambda: ed.lorenz().trajectory([0, 1, 1], n),
        "rossler": lambda: ed.rossler().trajectory([1, 1, 0], n),
        "sprott_jerk": lambda: ed.sprott_jerk().trajectory([-0.9, 0, 0.5], n),
        "van_der_pol": lambda: ed.van_der_pol().trajectory([1, 0], n),
        "henon": lambda: ed.henon().trajectory([0.1, 0.1], n),
        "MackeyGlass": lambda: ed.MackeyGlass().trajectory(1.2, n),
        "named_system, catalogue": lambda: ed.named_system("thomas").attractor(n),
        "reference": lambda: ed.reference(ed.named_system("rossler"), n),
        "periodic_orbits": lambda: ed.periodic_orbits(ed.lorenz(), [0, 1, 1.05], longest=2, steps=n),
        "lobe_word": lambda: ed.lobe_word(xi[: 1000 * k]),
        "rotation": lambda: ed.rotation(1.0, n),
        "moving_average": lambda: ed.moving_average(n, seed=rng),
        "renewal_process": lambda: ed.renewal_process(10 * n, seed=rng),
        "respond, bistable_tanh": lambda: ed.respond(bistable, xi, [0.5]),
        "state_spread, polar_power": lambda: ed.state_spread(ed.polar_power(0.5, 1), abs(xi[:1000]), starts[:, :2]),
        "contraction_coefficient, signed_power": lambda: ed.contraction_coefficient(ed.signed_power(), starts, xi[:50]),
        "echo_index": lambda: ed.echo_index(bistable, xi[:1000], rng.standard_normal(100 * k)),
        "scaled_sums": lambda: ed.scaled_sums(xi, 100),
    }


def _reservoirs(k: int, n: int, xi: Array, rng: np.random.Generator) -> Cases:
    reservoir = ed.sparse_reservoir(300, seed=rng)
    esn = ed.train(reservoir, xi)
    state = reservoir.final_state(xi)
    side = _side(k)
    wide = ed.train(ed.sparse_reservoir(200 * k, seed=rng, radius=0.5), xi[:3000])
    linear = ed.linear_reservoir(7, seed=rng)
    broad = ed.linear_reservoir(side, seed=rng)
    return {
        "sparse_reservoir": lambda: ed.sparse_reservoir(1000 * k, seed=rng),
        "dense_reservoir": lambda: ed.dense_reservoir(300 * k, seed=rng),
        "delay_feature_reservoir": lambda: ed.delay_feature_reservoir(200 * k, 10, seed=rng),
        "truncated_reservoir": lambda: ed.truncated_reservoir(200 * k, 10, seed=rng),
        "linear_reservoir": lambda: ed.linear_reservoir(side, seed=rng),
        "delay_line": lambda: ed.delay_line(100 * k),
        "spectral_radius": lambda: ed.spectral_radius(wide.reservoir.A),
        "Reservoir.drive": lambda: reservoir.drive(xi),
        "training_blocks": lambda: sum(1 for _ in ed.training_blocks(reservoir, xi, xi, 200)),
        "train": lambda: ed.train(reservoir, xi),
        "train, with a tiny ridge": lambda: ed.train(reservoir, xi, ridge=1e-20),
        "train_observer": lambda: ed.train_observer(reservoir, xi, xi**2),
        "ESN.predict": lambda: esn.predict(xi),
        "ESN.forecast": lambda: esn.forecast(state, n),
        "lyapunov_spectrum": lambda: ed.lyapunov_spectrum(esn, state, n, 3),
        "kaplan_yorke_dimension": lambda: ed.kaplan_yorke_dimension(xi[: 300 * k] - 1),
        "fixed_point": lambda: ed.fixed_point(wide, wide.reservoir.final_state(np.ones(300)), max_steps=4),
        "linear_synchronisation": lambda: ed.linear_synchronisation(linear, xi.reshape(-1, 200)),
        "continuous_synchronisation": lambda: ed.continuous_synchronisation(broad.A - np.eye(side), broad.C, np.cos),
        "change_basis": lambda: ed.change_basis(broad, rng.standard_normal((side, side))),
        "krylov_rank": lambda: ed.krylov_rank(broad),
        "embedding_conditions": lambda: ed.embedding_conditions(broad, 2, [(2, np.diag([0.9, 1.1]))]),
    }


def _geometry(k: int, points: Array, states: Array, rng: np.random.Generator) -> Cases:
    cloud = rng.random((round(20 * k ** (1 / 3)), 2))
    rips = ed.rips_filtration(cloud)
    simplices = ed.complex_at(rips, 0.5)
    edges = of_dimension(simplices, 1)
    triangles = of_dimension(simplices, 2)
    return {
        "persistence_diagrams": lambda: ed.persistence_diagrams(points, window=20),
        "bar_gap": lambda: ed.bar_gap(np.sort(points[: 100 * k, :2])),
        "rips_filtration": lambda: ed.rips_filtration(cloud),
        "cech_filtration": lambda: ed.cech_filtration(cloud),
        "complex_at": lambda: ed.complex_at(rips, 0.5),
        "boundary_matrix": lambda: ed.boundary_matrix(edges, triangles),
        "betti_numbers": lambda: ed.betti_numbers(simplices),
        "barcode": lambda: ed.barcode(rips, 1),
        "persistent_betti": lambda: ed.persistent_betti(rips, 1, 0.3, 0.5),
        "principal_axes": lambda: ed.principal_axes(states),
        "injectivity_ratio": lambda: ed.injectivity_ratio(points[: 500 * k], states[: 500 * k]),
        "immersion_ratio": lambda: ed.immersion_ratio(states.reshape(-1, 2, 10)),
        "false_neighbours": lambda: ed.false_neighbours(points, states),
    }


def _learning(k: int, xi: Array, states: Array, rng: np.random.Generator) -> Cases:
    windows = xi.reshape(-1, 1000)
    starts = np.arange(0, len(xi) - 1000, 400)
    side = _side(k)
    moment = np.cov(rng.standard_normal((side, 2 * side)))
    linear = ed.linear_reservoir(7, seed=rng)
    features = ed.random_features(300, seed=rng, scale=1)
    outline = rng.random((10, 2))
    return {
        "ridge_regression": lambda: ed.ridge_regression(states, xi, 1e-6),
        "fit_forecaster": lambda: ed.fit_forecaster(ed.Recipe(passes=2), xi, seed=rng),
        "search": lambda: ed.search(xi[: 2000 * k], xi[2000 * k : 2500 * k], seed=1, stages=[(100, 8)]),
        "train_polynomial_readout": lambda: ed.train_polynomial_readout(linear, xi, 3),
        "nrmse": lambda: ed.nrmse(xi, xi[::-1]),
        "continuations": lambda: ed.continuations(xi, starts, 1000),
        "valid_steps": lambda: ed.valid_steps(windows, windows[::-1], 1),
        "mismatch": lambda: ed.mismatch(xi, xi[::-1]),
        "online_weights": lambda: ed.online_weights(states, xi, 0.01),
        "largest_rate": lambda: ed.largest_rate(states, 0.1),
        "whitening": lambda: ed.whitening(states),
        "averaged_map": lambda: ed.averaged_map(moment, xi[:side], 0.1, 1000),
        "averaged_flow": lambda: ed.averaged_flow(moment, xi[:side], 10),
        "value_weights": lambda: ed.value_weights(states, xi, 0.9),
        "online_value_weights": lambda: ed.online_value_weights(states, xi, 0.9, 0.01),
        "random_features": lambda: ed.random_features(500 * k, seed=rng),
        "sample_l_shape": lambda: ed.sample_l_shape(1000 * k, 1000 * k, seed=rng),
        "sample_outline": lambda: ed.sample_outline(outline, 1000 * k, seed=rng),
        "solve_dirichlet, sample_ball": lambda: ed.solve_dirichlet(
            features, *ed.sample_ball(1000 * k, 1000 * k, seed=rng), lambda z: z[:, 0]
        ),
    }


def _recurrent(k: int, xi: Array, rng: np.random.Generator) -> Cases:
    network = ed.recurrent_network(8, seed=rng)
    sequence = xi[: 1000 * k, None, None]
    q = round(3 * k**0.5)
    small = ed.recurrent_network(q, seed=rng)
    small.weights[:, -1] = 0  # Control needs a network without bias.
    return {
        "recurrent_network": lambda: ed.recurrent_network(16 * k, seed=rng),
        "bptt_gradient": lambda: ed.bptt_gradient(network, sequence, sequence),
        "rtrl_gradient": lambda: ed.rtrl_gradient(network, sequence, sequence),
        "train_epochwise": lambda: ed.train_epochwise(network, sequence[: 40 * k], sequence[: 40 * k], 200),
        "train_continuously": lambda: ed.train_continuously(network, sequence, sequence),
        "controllability_matrix": lambda: ed.controllability_matrix(small),
        "observability_matrix": lambda: ed.observability_matrix(small),
        "steer": lambda: ed.steer(small, small.states(np.full((q, 1, 1), 0.01))[-1, 0]),
        "recover_state": lambda: ed.recover_state(small, small.outputs(np.zeros((q, 1, 1)), 0.01)[:, 0]),
    }


def _files(k: int, xi: Array, folder: Path) -> Cases:
    values = np.tile(xi, 5)
    np.savetxt(folder / "plain.csv", np.column_stack([np.arange(len(values)), values]), "%.6f", ",", header="t,x")
    (folder / "commas.csv").write_text((folder / "plain.csv").read_text().replace(",", ";").replace(".", ","))
    return {
        "read_series": lambda: ed.read_series(folder / "plain.csv"),
        "read_series, with decimal commas": lambda: ed.read_series(folder / "commas.csv"),
        "analyse": lambda: ed.analyse(xi[: 2000 * k], folder / "analysis", progress=False),
        "load_model": lambda: ed.load_model(folder / "analysis/model.npz"),
    }


def _awkward(k: int, xi: Array, rng: np.random.Generator) -> Cases:
    """Inputs on which a function could fall off its fast path: gaps, short runs, many channels, strong contraction."""
    small = ed.Recipe(size=50)
    reservoir = ed.sparse_reservoir(50, seed=rng)
    gappy = np.where(np.arange(len(xi)) % 25 == 0, np.nan, xi)
    trials = list(xi.reshape(-1, 25))
    model = ed.fit_forecaster(small, xi[:2000], seed=rng)
    field = np.tanh(reservoir.drive(xi[:2000]) @ rng.standard_normal((50, 20 * k)))
    forgetful = ed.train(ed.sparse_reservoir(300, seed=rng, radius=1e-6), xi[:2000])
    state = forgetful.reservoir.final_state(xi[:100])
    few_rows = rng.standard_normal((50, 400 * k))
    return {
        "fit_forecaster, tiny": lambda: ed.fit_forecaster(small, xi[: 40 * k], seed=1, washout=10),
        "fit_forecaster, many gaps": lambda: ed.fit_forecaster(small, gappy, seed=1, washout=10),
        "fit_forecaster, many trials": lambda: ed.fit_forecaster(small, trials, seed=1, washout=10),
        "fit_forecaster, many channels": lambda: ed.fit_forecaster(ed.Recipe(), field, seed=1),
        "train, many trials": lambda: ed.train(reservoir, trials, washout=10),
        "train, many outputs": lambda: ed.train(reservoir, xi[:2000], np.tile(field, 10)),
        "train, equal states": lambda: ed.train(forgetful.reservoir, np.ones(len(xi)), ridge=1e-20),
        "ridge_regression, few rows": lambda: ed.ridge_regression(few_rows, xi[:50], 1e-6),
        "principal_axes, few rows": lambda: ed.principal_axes(few_rows),
        "Reservoir.drive, many short runs": lambda: reservoir.drive(xi.reshape(-1, 25, 1)),
        "Forecaster.forecast, many gaps": lambda: model.forecast(gappy, 100),
        "Forecaster.forecast, many histories": lambda: model.forecast(xi.reshape(-1, 400, 1), 1),
        "lyapunov_spectrum, strong contraction": lambda: ed.lyapunov_spectrum(forgetful, state, len(xi), 5),
        "lyapunov_spectrum, saturated": lambda: ed.lyapunov_spectrum(
            reservoir.driven_by(1e4 * xi), np.zeros(50), len(xi) // 2, 5
        ),
        "sparse_reservoir, few cycles": lambda: ed.sparse_reservoir(1000 * k, seed=1, degree=1.2),
    }


def cases(k: int, folder: Path) -> Cases:
    """The calls by label. A label holds the names of the functions that it times."""
    rng = np.random.default_rng(k)
    n = 20_000 * k
    points = ed.lorenz().trajectory(rng.random(3), n)
    xi = points[:, 0] / 8
    states = ed.dense_reservoir(20, seed=rng).drive(xi)
    return (
        _systems(k, n, xi, rng)
        | _reservoirs(k, n, xi, rng)
        | _geometry(k, points, states, rng)
        | _learning(k, xi, states, rng)
        | _recurrent(k, xi, rng)
        | _awkward(k, xi, rng)
        | _files(k, xi, folder)
    )
