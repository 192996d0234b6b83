# Chapter 5: universal approximation, least squares, online learning and value functions.

SMALL_ESN = ["theory.small_esn", "lorenz"]

ensemble("chapter_5/approximation", "theory.members", config=["theory.approximation"])
experiment("chapter_5/tikhonov_limit", config=["theory.least_squares.steps"])
ensemble("chapter_5/least_squares", "theory.members", config=["theory.least_squares", *SMALL_ESN])
experiment(
    "chapter_5/central_limit", config=["theory.central_limit", "lorenz"], reads=[TRAJECTORY], writes=[".npz", ".csv"]
)
ensemble("chapter_5/online", "theory.members", config=["theory.online", *SMALL_ESN])
ensemble("chapter_5/values", "theory.members", config=["theory.value_functions", *SMALL_ESN])
ensemble("chapter_5/limit_cycle", "theory.members", config=["theory.limit_cycle"])

figure("chapter_5/supp_approximation", reads=["chapter_5/approximation.csv"])
figure("chapter_5/supp_least_squares", reads=["chapter_5/least_squares.csv", "chapter_5/central_limit.npz"])
figure("chapter_5/supp_online_learning", reads=["chapter_5/online.csv"])
figure("chapter_5/supp_value_functions", reads=["chapter_5/values.csv"])
figure("chapter_5/supp_limit_cycle", reads=["chapter_5/limit_cycle.csv"])
