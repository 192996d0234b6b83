"""What trained recurrent networks learn, beside an ESN."""

from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve, draw_groups

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import ALTERNATIVE, AUTONOMOUS, DRIVEN, GUIDE, panels


def main(job: Job) -> None:
    table = job.read("recurrent/training.csv")
    figure, (parity, units, cost) = panels(
        ["Parity of long strings", "x ← x/(1 + x²) + u³", "The same task, by cost"], (8.8, 3)
    )
    draw_groups(
        parity, {"second\norder": (table.second_accuracy, DRIVEN), "first\norder": (table.first_accuracy, GUIDE)}
    )
    parity.set(xlabel="accuracy")
    sizes, _ = draw_curve(units, table, "bptt", DRIVEN)
    units.set(xscale="log", xlabel="units q", ylabel="held-out NRMSE", ylim=(0, None))
    units.set_xticks(sizes, sizes.astype(int))
    for name, colour in {"bptt": DRIVEN, "rtrl": ALTERNATIVE, "esn": AUTONOMOUS}.items():
        cost.plot(table[f"{name}_work"], table[f"{name}_nrmse"], ".", color=colour, label=name.upper())
    cost.set(xscale="log", xlabel="multiplications in training", ylabel="held-out NRMSE", ylim=(0, None))
    cost.margins(x=0.25)
    cost.legend(loc="upper center")
    caption = "Networks trained on short strings and tested on long ones, and three ways to learn a nonlinear system."
    save(job, figure, f"{caption} {SPREAD_NOTE}")
