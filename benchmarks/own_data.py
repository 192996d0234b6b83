"""How `echodyn.analyse` does on series whose answers are known. Usage: own_data.py [--seed N] [case ...]"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import echodyn
from echodyn.arrays import Array

SAMPLES = 20_000
SYSTEMS: dict[str, tuple[echodyn.PolynomialSystem, list[float]]] = {
    "lorenz": (echodyn.lorenz(), [0, 1, 1.05]),
    "rossler": (echodyn.rossler(), [1, 1, 0]),
    "henon": (echodyn.henon(), [0.1, 0.1]),
}


def chaotic(name: str, noise: float, rng: np.random.Generator) -> Array:
    system, start = SYSTEMS[name]
    series = system.trajectory(start + 0.01 * rng.random(len(start)), SAMPLES + 3000)[3000:, 0]
    return series + noise * series.std() * rng.standard_normal(SAMPLES)


def laser(_: np.random.Generator) -> Array:
    """The Santa Fe laser of Hübner, Abraham and Weiss, from the benchmark extra; 8,000 samples are for training."""
    from reservoirpy.datasets import santafe_laser

    return santafe_laser()[:10_000, 0].astype(float)


def autoregressive(rng: np.random.Generator) -> Array:
    from scipy.signal import lfilter

    return lfilter([1], [1, -1.8, 0.95], rng.standard_normal(10_000))


STEPS = np.arange(10_000)
CASES: dict[str, Callable[[np.random.Generator], Array]] = {
    **{name: partial(chaotic, name, 0) for name in SYSTEMS},
    **{f"{name}+1%": partial(chaotic, name, 0.01) for name in SYSTEMS},
    "quasi-periodic": lambda _: np.sin(0.2 * STEPS) + 0.6 * np.sin(0.2 * np.sqrt(2) * STEPS + 1),
    "laser": laser,
    "white-noise": lambda rng: rng.standard_normal(len(STEPS)),
    "autoregressive": autoregressive,
    "random-walk": lambda rng: rng.standard_normal(len(STEPS)).cumsum(),
    "noisy-sine": lambda rng: np.sin(0.17 * STEPS) + 0.2 * rng.standard_normal(len(STEPS)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for name in options.cases:
        series, began = CASES[name](np.random.default_rng(options.seed)), time.perf_counter()
        summary = echodyn.analyse(series, seed=options.seed, workers=options.workers, progress=False).summary()
        line = f"{name}: {time.perf_counter() - began:.0f} s, valid for {summary['valid_steps']:.0f} steps, "
        if summary["trusted"]:
            line += f"{'chaotic' if summary['chaotic'] else 'regular'}, "
            line += f"exponents for each step {np.round(summary['lyapunov'], 5)}"
            if known := SYSTEMS.get(name.partition("+")[0]):
                true = echodyn.lyapunov_spectrum(*known, 500_000, 1, dt=1).exponents[0]
                line += f", the first off by {summary['lyapunov'][0] / true - 1:+.1%}"
        else:
            line += "not trusted: " + "; ".join(reason.partition(". ")[0] for reason in summary["reasons"])
        print(line, flush=True)


if __name__ == "__main__":
    main()
