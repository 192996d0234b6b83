"""Which change brings which gain."""

from scripts.ensembles.curve_plot import draw_groups

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, TRUTH, panels

LABELS = {
    "chapter 2": "chapter 2's settings",
    "ridge": "+ tiny λ, by QR",
    "input_scale": "+ input scale",
    "bias_scale": "+ bias",
    "radius": "+ spectral radius",
    "leak": "+ leak",
    "size": "+ size",
}


def main(job: Job) -> None:
    table, final = job.read("beyond/ablation.csv"), job.read("beyond/ensemble.csv")
    steps = dict(list(table.groupby("step", sort=False))) | {"size": final[final.setting == "scalar"]}
    figure, (valid, third, kept) = panels(
        ["Valid time", "Third exponent", "Keeps the attractor"], (8.6, 3.3), widths=[1.3, 1.3, 1]
    )
    for ax, column in [(valid, "valid_time"), (third, "lambda_3")]:
        draw_groups(ax, {LABELS[step]: (rows[column], DRIVEN) for step, rows in steps.items()}, -40)
    third.axvline(job.config.published_spectrum[2], color=TRUTH, lw=0.8, zorder=0)
    kept.barh(range(len(steps)), [rows.keeps_attractor.mean() for rows in steps.values()], 0.5, color=DRIVEN)
    valid.set(xlabel="Lyapunov times")
    third.set(xlabel="λ₃ (the line is the truth)", yticklabels=[])
    kept.set(xlabel="share of realisations", xlim=(0, 1), ylim=valid.get_ylim(), yticklabels=[])
    caption = "Each row changes one more setting from chapter 2's value to ours, and each dot is a realisation."
    save(job, figure, f"{caption} The gains depend on this order. Exponents below −40 are drawn at −40.")
