# Chapter 3: generalised synchronisation.

experiment("chapter_3/bistable", config=["chapter_3.bistable"], writes=[".npz", ".csv"])
experiment("chapter_3/boxes", config=["chapter_3.boxes", "lorenz"], reads=[TRAJECTORY], writes=[".npz", ".csv"])
experiment("chapter_3/polar", config=["chapter_3.polar"], writes=[".npz", ".csv"])

figure("chapter_3/fig_3_1", reads=["chapter_3/bistable.npz"])
figure("chapter_3/fig_3_2", reads=["chapter_3/bistable.npz"])
figure("chapter_3/fig_3_3", reads=["chapter_3/boxes.npz"])
figure("chapter_3/fig_3_4", reads=["chapter_3/boxes.npz"])
figure("chapter_3/fig_3_5", reads=["chapter_3/boxes.npz"])
figure("chapter_3/fig_3_6", reads=["chapter_3/boxes.npz"])
figure("chapter_3/fig_3_7", reads=["chapter_3/polar.npz"])
figure("chapter_3/fig_3_8")

ensemble("chapter_3/echo_states", "theory.members", config=["theory.echo_states"], reads=[TRAJECTORY])
figure(
    "chapter_3/supp_echo_states",
    reads=["chapter_3/echo_states.csv", "chapter_3/bistable.npz", "chapter_3/polar.npz"],
    config=["theory.echo_states.norm"],
)
