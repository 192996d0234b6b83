# %% [markdown]
# # Solving a PDE with random features
#
# We look for φ with Δφ = 0 in the unit disc and given values on the circle, as a sum Σ Wᵢ tanh(Cᵢ·z + bᵢ) with
# random Cᵢ and bᵢ. The Laplacian is linear, so both conditions are linear in W: one least-squares problem.

# %%
import matplotlib.pyplot as plt
import numpy as np

import echodyn
from echodyn.arrays import Array


def exact(points: Array) -> Array:
    return np.exp(points[:, 0]) * np.cos(points[:, 1])


interior, boundary = echodyn.sample_ball(600, 300, seed=1)
features = echodyn.random_features(200, seed=2, scale=1.0)
solution = echodyn.solve_dirichlet(features, interior, boundary, exact)

points = echodyn.sample_ball(4000, 0, seed=3)[0]
figure, axes = plt.subplots(1, 2, figsize=(8, 3.2), layout="constrained")
for ax, title, values in zip(
    axes, ["solution", "error"], [solution(points), solution(points) - exact(points)], strict=True
):
    figure.colorbar(ax.tricontourf(*points.T, values, 20))
    ax.set(title=title, aspect="equal")

# %% [markdown]
# ## What sets the accuracy
#
# Small weights make the features nearly linear, so that only tiny singular values carry the curvature of φ,
# and a regulariser λ removes exactly those. That, and not the number of features, is why the thesis's first
# run fails and its second succeeds.

# %%
ridges = np.logspace(-28, 0, 15)
figure, ax = plt.subplots(figsize=(5.5, 3.2))
for scale in (0.05, 1.0):
    features = echodyn.random_features(200, seed=2, scale=scale)
    fits = [echodyn.solve_dirichlet(features, interior, boundary, exact, ridge=ridge) for ridge in ridges]
    ax.loglog(ridges, [np.abs(fit(points) - exact(points)).max() for fit in fits], "o-", label=f"weights up to {scale}")
ax.set(xlabel="λ", ylabel="greatest error")
ax.legend()
plt.show()
