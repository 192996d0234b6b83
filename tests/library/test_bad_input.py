"""Bad input gets a short error that names the cause, and absurd sizes are refused before any work."""

import numpy as np
import pytest

import echodyn as ed

SMALL, ONES = ed.sparse_reservoir(10, seed=1), np.ones((300, 2))
NETWORK = ed.recurrent_network(3, seed=1)

CASES = {
    r"limit of 20,000": lambda: ed.dense_reservoir(1_000_000, seed=1),
    r"limit of 50,000,000": lambda: ed.sparse_reservoir(10**9, seed=1),
    r"100,000 points .* limit of 500,000": lambda: ed.rips_filtration(np.zeros((100_000, 2))),
    r"landmarks .* limit of 5,000": lambda: ed.persistence_diagrams(np.zeros((100_000, 2)), 100_000),
    r"values in the trajectory .* limit": lambda: ed.lorenz().trajectory([0, 1, 1], 10**12),
    r"values in the states .* limit": lambda: ed.ESN(SMALL, np.ones(10)).free_run(np.zeros(10), 10**11),
    r"inputs must be finite, but holds nan at index \[1\]": lambda: SMALL.drive([0, np.nan]),
    r"inputs must have shape \(steps, 1\)": lambda: SMALL.drive(ONES),
    r"state must have shape \(10,\)": lambda: SMALL.drive([0.0], np.zeros(3)),
    r"2 input series but 3 starts": lambda: SMALL.drive(np.zeros((2, 5, 1)), np.zeros((3, 10))),
    r"leak must lie in": lambda: ed.sparse_reservoir(10, seed=1, leak=0),
    r"activation must be one of": lambda: ed.Reservoir([[1]], [1], activation="sigmoid"),
    r"no cycle": lambda: ed.sparse_reservoir(200, seed=1, degree=0),
    r"washout of 200 leaves none": lambda: ed.train(SMALL, np.ones(50)),
    r"ridge must be": lambda: ed.train(SMALL, ONES[:, 0], ridge=-1),
    r"300 inputs but 299 targets": lambda: ed.train(SMALL, ONES[:, 0], ONES[1:]),
    r"as many outputs as inputs": lambda: ed.train(SMALL, ONES[:, 0], ONES).forecast(np.zeros(10), 5),
    r"runs off to infinity": lambda: ed.henon().trajectory([9, 9], 100),
    r"diverged by step \d+: the rates are too large; try below 0.5": lambda: ed.online_weights(ONES, ONES[:, 0], 5),
    r"targets \(steps,\), not": lambda: ed.online_weights(ONES, ONES, 0.1),
    r"features must be finite": lambda: ed.online_weights(ONES * np.nan, ONES[:, 0], 0.1),
    r"averaged map diverges": lambda: ed.averaged_map(np.eye(2), np.ones(2), 3, 10),
    r"discount must lie": lambda: ed.value_weights(ONES, ONES[:, 0], 1),
    r"targets must have shape": lambda: ed.bptt_gradient(NETWORK, np.ones((4, 1, 1)), np.ones(4)),
    r"training diverged": lambda: ed.train_epochwise(NETWORK, np.ones((4, 1, 1)), np.ones((4, 1, 1)), 50, rate=1e6),
    r"rank 0": lambda: ed.steer(ed.RecurrentNetwork(np.zeros((2, 4)), np.ones((1, 2))), [0.1, 0]),
    r"negative real part": lambda: ed.continuous_synchronisation([[1]], [1], np.cos),
    r"needs a linear reservoir": lambda: ed.linear_synchronisation(SMALL, [1, 2]),
    r"constant": lambda: ed.fit_forecaster(ed.Recipe(), np.ones(1000), seed=1),
}


@pytest.mark.parametrize("cause", CASES)
def test_the_error_names_the_cause(cause):
    with pytest.raises(ValueError, match=cause) as error:
        CASES[cause]()
    assert len(str(error.value)) < 200
