"""The accuracy and the cost of the two gradient algorithms."""

from scripts.ensembles.curve_plot import SPREAD_NOTE, draw_curve

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import ALTERNATIVE, DRIVEN, panels


def main(job: Job) -> None:
    table, costs = job.read("recurrent/gradients.csv"), job.read("recurrent/costs.csv")
    figure, (truncation, memory, work) = panels(["Truncated BPTT", "Memory", "Work"], (8.6, 3))
    draw_curve(truncation, table, "truncated", DRIVEN)
    truncation.set(yscale="log", xlabel="depth", ylabel="relative error of the gradient")
    for name, colour in {"bptt": DRIVEN, "rtrl": ALTERNATIVE}.items():
        draw_curve(memory, costs, f"{name}_memory", colour, name.upper())
        sizes, _ = draw_curve(work, costs, f"{name}_work", colour)
    memory.set(xscale="log", yscale="log", xlabel="sequence length", ylabel="peak memory, kB")
    work.set(xscale="log", yscale="log", xlabel="units q", ylabel="multiplications for each step")
    work.set_xticks(sizes, sizes.astype(int))
    memory.legend()
    caption = f"Both algorithms match the complex-step derivative to {table.gradient_error.max():.0e}."
    save(job, figure, f"{caption} BPTT pays in memory, and RTRL in work. {SPREAD_NOTE}")
