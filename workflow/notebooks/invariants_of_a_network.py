# %% [markdown]
# # The invariants of a trained network
#
# In closed loop a network is a dynamical system in its own right. If it has learned the Lorenz system, it has
# the same fixed points, Lyapunov exponents and holes, although it saw only ξ.

# %%
import matplotlib.pyplot as plt
import numpy as np

import echodyn

lorenz = echodyn.lorenz()
xi = lorenz.trajectory([0, 1, 1.05], 20_000)[:, 0]
reservoir = echodyn.sparse_reservoir(600, seed=1, radius=0.2, leak=0.45, input_scale=0.25, bias_scale=0)
esn = echodyn.train(reservoir, xi, ridge=1e-24)
state = reservoir.final_state(xi)

# %% [markdown]
# ## A fixed point
#
# The same function serves the network and the equations. A constant input gives Newton's method its guess.

# %%
learned = echodyn.fixed_point(esn, reservoir.final_state(np.full(500, 8.0)))
true = echodyn.fixed_point(lorenz, [8, 8, 27])
print("converged:", learned.converged, "at ξ =", learned.point @ esn.W, "against", true.point[0])
print("network:", learned.leading_eigenvalues(3).round(5))
print("Lorenz: ", true.eigenvalues.round(5))

# %% [markdown]
# ## The Lyapunov spectrum
#
# The network has one exponent for each neuron. The first three are the Lorenz system's; the others belong to
# the reservoir, and measure how fast it forgets.

# %%
spectrum = echodyn.lyapunov_spectrum(esn, state, 30_000, number=6, dt=0.01)
reference = echodyn.lyapunov_spectrum(lorenz, [0, 1, 1.05], 100_000)

figure, ax = plt.subplots(figsize=(5, 3))
ax.errorbar(range(1, 7), spectrum.exponents, spectrum.errors, fmt="o", label="network")
ax.plot(range(1, 4), reference.exponents, "x", ms=10, label="Lorenz")
ax.set(xlabel="index", ylabel="exponent")
ax.legend()
plt.show()

# %% [markdown]
# ## The two holes
#
# Windows of the network's output trace out a copy of the attractor. Each point of the diagram is a loop, and
# the two far above the diagonal are the wings.

# %%
loops = echodyn.persistence_diagrams(esn.forecast(state, 18_000), window=20)[1]

figure, ax = plt.subplots(figsize=(3.5, 3.5))
ax.plot(*loops.T, ".")
ax.axline((0, 0), slope=1, color="grey")
ax.set(xlabel="birth", ylabel="death", title=f"second bar over third: {echodyn.bar_gap(loops):.1f}")
plt.show()
