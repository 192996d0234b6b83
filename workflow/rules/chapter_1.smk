# Chapter 1: an ESN learns the Lorenz system.

esn_ensembles("chapter_1")
experiment(
    "chapter_1/showcase",
    config=["seed", "chapter_1.esn", "free_run.start", "free_run.steps"],
    reads=[TRAJECTORY, "chapter_1/ensemble.csv"],
    writes=[".npz"],
)
experiment("chapter_1/ridge_formula", config=["seed", "chapter_1.ridge_formula"])

figure("chapter_1/fig_1_1", reads=[TRAJECTORY], config=["shown_steps"])
figure("chapter_1/fig_1_2", reads=["chapter_1/showcase.npz"], config=["shown_steps"])
figure("chapter_1/fig_1_3", reads=["chapter_1/showcase.npz"])
figure("chapter_1/fig_1_4", reads=["chapter_1/showcase.npz"])
