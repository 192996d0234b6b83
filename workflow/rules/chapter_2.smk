# Chapter 2: fixed points, Lyapunov exponents and homology.

esn_ensembles("chapter_2")
SHOWN = {"reads": [TRAJECTORY, "chapter_2/ensemble.csv"], "writes": [".npz"]}
experiment("chapter_2/showcase", config=["seed", "chapter_2.esn"], **SHOWN)
experiment("chapter_2/diagrams", config=["seed", "chapter_2.esn", "free_run.start", "homology"], **SHOWN)
ensemble(
    "chapter_2/loops",
    "chapter_2.loop_members",
    config=["chapter_2.esn", "chapter_2.readings", "free_run.start", "homology"],
    given={"chapter": "chapter_2"},
    cost=4,
    script="ensembles/loops",
    reads=[TRAJECTORY],
)
ensemble(
    "chapter_1/loops",
    "chapter_1.loop_members",
    config=["chapter_1.esn", "free_run.start", "homology"],
    reads=[TRAJECTORY],
    script="ensembles/loops",
    given={"chapter": "chapter_1", "readings": {}},
)
experiment("chapter_2/complexes", config=["chapter_2.complexes"], writes=[".npz", ".csv"])
experiment("chapter_2/random_clouds", config=["seed", "chapter_2.clouds"], writes=["_lemmas.csv", "_miscounts.csv"])

figure("chapter_2/fig_2_1", reads=["chapter_2/showcase.npz"])
figure("chapter_2/fig_2_2", reads=["chapter_2/showcase.npz"])
figure(
    "chapter_2/fig_2_3",
    reads=["chapter_2/showcase.npz", "chapter_2/ensemble.csv"],
    config=["lorenz_check.published_spectrum"],
)
figure("chapter_2/fig_2_4", reads=["chapter_2/complexes.npz"])
figure("chapter_2/fig_2_5", reads=["chapter_2/complexes.npz"])
figure("chapter_2/fig_2_6", reads=["chapter_2/complexes.npz"])
figure("chapter_2/fig_2_7", reads=["chapter_2/complexes.npz"])
table("chapter_2/table_2_1", reads=["chapter_2/complexes.npz"])
table("chapter_2/table_2_2", reads=["chapter_2/complexes.npz"])
figure("chapter_2/fig_2_8", reads=["chapter_2/diagrams.npz", "lorenz/loops.npz"])
