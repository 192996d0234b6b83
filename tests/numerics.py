"""Independent references for the tests."""

import numpy as np


def finite_jacobian(function, point, step=1e-6):
    return np.column_stack(
        [(function(point + h) - function(point - h)) / (2 * step) for h in step * np.eye(len(point))]
    )


def numpy_drive(reservoir, inputs, state):
    activation = {"tanh": np.tanh, "relu": lambda v: np.maximum(v, 0), "identity": lambda v: v}[reservoir.activation]
    states = []
    for z in inputs:
        state = (1 - reservoir.leak) * state + reservoir.leak * activation(
            reservoir.A @ state + reservoir.C @ z + reservoir.b
        )
        states.append(state)
    return np.array(states)
