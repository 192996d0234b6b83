"""When a linear reservoir embeds."""

from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve, draw_groups

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, GUIDE, TRUTH, panels


def main(job: Job) -> None:
    torus, table = job.read("chapter_4/torus.csv"), job.read("chapter_4/conditions.csv")
    titles = ["Embedding a torus", "Condition (D) in float64", "Lorenz: false neighbours", "Lorenz: the series for Df"]
    figure, (embeds, rank, neighbours, series) = panels(titles, (7.4, 5), columns=2)
    controls = {"symmetric ω": torus.symmetric, "A a multiple of I": torus.scalar, "N = 2": torus.small}
    draw_groups(
        embeds, {"generic": (torus.generic, DRIVEN)} | {name: (v, GUIDE) for name, v in controls.items()}, 1e-17
    )
    embeds.set(xscale="log", xlabel="least stretch over greatest")
    sizes, _ = draw_curve(rank, table, "rank", DRIVEN, "numerical rank")
    rank.plot(sizes, sizes, "--", color=TRUTH, label="N")
    rank.set(xlabel="size N", ylabel="rank of C, AC, A²C, …")
    rank.legend()
    draw_groups(
        neighbours,
        {"observing ξ": (table.xi_false_neighbours, DRIVEN), "observing ζ": (table.zeta_false_neighbours, GUIDE)},
    )
    neighbours.set(xlabel="share of states")
    for name, colour in {"slow": GUIDE, "fast": DRIVEN}.items():
        draw_curve(series, table, name, colour, f"ρ(A) = {table[f'{name}_radius'][0]:g}")
    series.set(yscale="log", xlabel="term k", ylabel="size of the term")
    series.legend()
    caption = "A random linear reservoir embeds (blue), and breaking a hypothesis ends that (grey)."
    save(job, figure, f"{caption} In (a), 0 would mean a fold or a crossing. {SPREAD_NOTE}")
