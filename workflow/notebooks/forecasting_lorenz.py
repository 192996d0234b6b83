# %% [markdown]
# # Forecasting the Lorenz system
#
# An echo state network has a fixed random **reservoir**, x ← tanh(Ax + Cz + b), and a linear **readout**, which
# is all that is trained. We show it only the first coordinate, ξ, of the Lorenz system.

# %%
import matplotlib.pyplot as plt
import numpy as np

import echodyn

xi = echodyn.lorenz().trajectory([0, 1, 1.05], 24_000)[:, 0]
past, future = xi[:20_000], xi[20_000:]
time = 0.01 * np.arange(len(future))

# %% [markdown]
# ## Drive the reservoir
#
# Each neuron responds to the recent history of ξ in its own way. Runs from different starts soon agree: this
# is the echo state property, and it makes the state a function of the input alone.

# %%
reservoir = echodyn.sparse_reservoir(300, seed=1, radius=1.0)
starts = np.random.default_rng(1).uniform(-1, 1, (6, reservoir.size))
states = reservoir.drive(past[:100], starts)

figure, ax = plt.subplots(figsize=(7, 2.5))
ax.plot(states[:, :, 0].T)
ax.set(xlabel="step", ylabel="neuron 0, from six starts")
plt.show()

# %% [markdown]
# ## Train, then close the loop
#
# `train` fits the readout to predict the next ξ. `forecast` feeds each prediction back as the next input.
# First with the settings of the thesis's chapter 2, then with a reservoir that forgets faster, has no bias
# (so that it shares the symmetry ξ → −ξ), and is hardly regularised at all.

# %%
improved = echodyn.sparse_reservoir(500, seed=1, radius=0.3, leak=0.4, input_scale=0.2, bias_scale=0)
networks = {
    "chapter 2": echodyn.train(reservoir, past, ridge=1e-6),
    "improved": echodyn.train(improved, past, ridge=1e-24),
}

figure, axes = plt.subplots(2, figsize=(7, 4), sharex=True, layout="constrained")
for ax, (name, esn) in zip(axes, networks.items(), strict=True):
    forecast = esn.forecast(esn.reservoir.final_state(past), len(future))
    valid = echodyn.valid_steps(forecast[None], future[None], past.std())[0]
    ax.plot(time, future, lw=0.8, label="truth")
    ax.plot(time, forecast, lw=0.8, label="forecast")
    ax.set(ylabel="ξ", title=f"{name}: valid for {valid} steps")
axes[1].set_xlabel("time after training")
figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
plt.show()

# %% [markdown]
# Chaos ends every forecast, since an error grows by a factor e about every 110 steps. A tenfold better fit
# therefore buys only some 250 more steps. Try other seeds: one run says little about a setting.
