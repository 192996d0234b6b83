# The Lorenz system itself, shared by the chapters, and the rules that train the two networks on it.

TRAJECTORY = "lorenz/trajectory.npz"

experiment("lorenz/trajectory", config=["lorenz"], writes=[".npz"], priority=10)
experiment("lorenz/invariants", config=["lorenz", "lorenz_check"], reads=[TRAJECTORY])
experiment("lorenz/loops", config=["homology"], reads=[TRAJECTORY], writes=[".npz", ".csv"])


def esn_ensembles(chapter):
    """The scores of a chapter's network under the printed settings, and under other readings of them."""
    options = {"script": "ensembles/scores", "reads": [TRAJECTORY], "given": {"chapter": chapter}}
    settings = [f"{chapter}.esn", "scoring", "free_run", "spectrum"]
    ensemble(f"{chapter}/ensemble", f"{chapter}.members", settings, **options)
    options["script"] = "ensembles/readings"
    ensemble(
        f"{chapter}/readings",
        f"{chapter}.reading_members",
        [*settings, f"{chapter}.readings"],
        cost=4 if chapter == "chapter_1" else 1,
        **options,
    )
