"""Times the library's public functions at their usual size and at ten times that, to show how each scales."""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import echodyn as ed


def cases(k: int, folder: Path) -> dict[str, Callable[[], Any]]:
    """Each call, with its main size multiplied by k."""
    rng, lorenz, n = np.random.default_rng(k), ed.lorenz(), 20_000 * k
    points = lorenz.trajectory(rng.random(3), n)
    xi, reservoir, small = points[:, 0] / 8, ed.sparse_reservoir(300, seed=rng), ed.dense_reservoir(20, seed=rng)
    esn, wide = ed.train(reservoir, xi), ed.train(ed.sparse_reservoir(200 * k, seed=rng, radius=0.5), xi[:3000])
    state, states, features = reservoir.final_state(xi), small.drive(xi), ed.random_features(300, seed=rng, scale=1)
    cloud, network, sequence = (
        rng.random((round(20 * k ** (1 / 3)), 2)),
        ed.recurrent_network(8, seed=rng),
        xi[: 1000 * k, None, None],
    )
    rips, linear, bistable = ed.rips_filtration(cloud), ed.linear_reservoir(7, seed=rng), ed.bistable_tanh()
    np.savetxt(folder / "plain.csv", np.column_stack([np.arange(5 * n), rng.random(5 * n)]), "%.6f", ",", header="t,x")
    (folder / "commas.csv").write_text((folder / "plain.csv").read_text().replace(",", ";").replace(".", ","))
    return {
        "trajectory": lambda: lorenz.trajectory([0, 1, 1], n),
        "MackeyGlass": lambda: ed.MackeyGlass().trajectory(1.2, n),
        "respond": lambda: ed.respond(bistable, xi, [0.5]),
        "renewal_process": lambda: ed.renewal_process(10 * n, seed=1),
        "sparse_reservoir": lambda: ed.sparse_reservoir(1000 * k, seed=1),
        "dense_reservoir": lambda: ed.dense_reservoir(300 * k, seed=1),
        "delay_feature_reservoir": lambda: ed.delay_feature_reservoir(200 * k, 10, seed=1),
        "drive": lambda: reservoir.drive(xi),
        "train": lambda: ed.train(reservoir, xi),
        "train, tiny ridge": lambda: ed.train(reservoir, xi, ridge=1e-20),
        "predict": lambda: esn.predict(xi),
        "forecast": lambda: esn.forecast(state, n),
        "lyapunov_spectrum": lambda: ed.lyapunov_spectrum(esn, state, n, 3),
        "fixed_point": lambda: ed.fixed_point(wide, wide.reservoir.final_state(np.ones(300)), max_steps=4),
        "mismatch": lambda: ed.mismatch(xi, xi[::-1]),
        "persistence_diagrams": lambda: ed.persistence_diagrams(points, window=20),
        "cech_filtration": lambda: ed.cech_filtration(cloud),
        "barcode": lambda: ed.barcode(rips, 1),
        "persistent_betti": lambda: ed.persistent_betti(rips, 1, 0.3, 0.5),
        "echo_index": lambda: ed.echo_index(bistable, xi[:1000], rng.standard_normal(100 * k)),
        "linear_synchronisation": lambda: ed.linear_synchronisation(linear, xi.reshape(-1, 200)),
        "injectivity_ratio": lambda: ed.injectivity_ratio(points[: 500 * k], states[: 500 * k]),
        "false_neighbours": lambda: ed.false_neighbours(points, states),
        "online_weights": lambda: ed.online_weights(states, xi, 0.01),
        "value_weights": lambda: ed.value_weights(states, xi, 0.9),
        "bptt_gradient": lambda: ed.bptt_gradient(network, sequence, sequence),
        "rtrl_gradient": lambda: ed.rtrl_gradient(network, sequence, sequence),
        "train_polynomial_readout": lambda: ed.train_polynomial_readout(linear, xi, 3),
        "solve_dirichlet": lambda: ed.solve_dirichlet(
            features, *ed.sample_ball(1000 * k, 1000 * k, seed=1), lambda z: z[:, 0]
        ),
        "read_series": lambda: ed.read_series(folder / "plain.csv"),
        "read_series, decimal commas": lambda: ed.read_series(folder / "commas.csv"),
    }


def seconds(call: Callable[[], Any]) -> float:
    """The shorter of two runs, since the first may compile or import."""
    times = []
    for _ in range(2):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        usual, large = ({label: seconds(call) for label, call in cases(k, Path(name)).items()} for k in (1, 10))
    print(f"{'function':30}{'usual, s':>10}{'10×, s':>10}")
    for label in sorted(large, key=lambda label: -large[label]):
        print(f"{label:30}{usual[label]:10.4f}{large[label]:10.3f}")
