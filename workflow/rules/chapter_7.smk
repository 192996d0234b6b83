# Chapter 7: Laplace's equation by random features.

DISC = ["chapter_7.disc", "chapter_7.small", "chapter_7.large"]

experiment("chapter_7/exact", config=["chapter_7.disc"], writes=[".npz", ".csv"])
for run in ("small", "large"):
    experiment(
        f"chapter_7/{run}",
        config=["seed", "chapter_7.disc", f"chapter_7.{run}"],
        reads=["chapter_7/exact.npz"],
        writes=[".npz"],
        script="chapter_7/showcase",
        given={"run": run},
    )
ensemble("chapter_7/ensemble", "chapter_7.members", config=DISC)

figure("chapter_7/fig_7_1", reads=["chapter_7/exact.npz"])
figure("chapter_7/fig_7_2", reads=["chapter_7/small.npz"])
figure("chapter_7/fig_7_3", reads=["chapter_7/large.npz"])

ensemble("chapter_7/convergence", "theory.members", config=["theory.pde_convergence", "chapter_7.disc"])
ensemble("chapter_7/extensions", "theory.members", config=["theory.pde_extensions"])
experiment("chapter_7/extension_errors", config=["seed", "theory.pde_extensions"], writes=[".npz"])

figure("chapter_7/supp_pde_convergence", reads=["chapter_7/convergence.csv"])
figure("chapter_7/supp_pde_extensions", reads=["chapter_7/extensions.csv", "chapter_7/extension_errors.npz"])
