"""The third exponent against the reservoir's contraction and the precision of the fit."""

import numpy as np

from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import DRIVEN, GUIDE, PRINTED, TRUTH, panels


def main(job: Job) -> None:
    table = job.read("beyond/contraction.csv")
    kept, true = table[table.keeps_attractor], table.true_third[0]
    figure, (contraction, fit) = panels(["Against the contraction", "Against the fit"], (8, 3.4))
    dots = contraction.scatter(-kept.conditional_exponent, kept.lambda_3, c=np.log10(kept.step_error), s=16, lw=0)
    figure.colorbar(dots, label="log₁₀ of the one-step error")
    rates = np.geomspace(-table.conditional_exponent.max(), -true, 30)
    contraction.plot(rates, -rates, "--", color=GUIDE, lw=0.8, label="the conditional exponent")
    contraction.axhline(true, color=TRUTH, lw=0.8, label="Lorenz")
    contraction.set(xscale="log", xlabel="−(conditional exponent)", ylabel="third exponent λ₃")
    fast = kept.conditional_exponent < true
    for chosen, colour, label in [(fast, DRIVEN, "reservoir contracts faster than λ₃"), (~fast, PRINTED, "slower")]:
        fit.loglog(kept.step_error[chosen], abs(kept.lambda_3[chosen] / true - 1), ".", color=colour, label=label)
    fit.set(xlabel="one-step error", ylabel="relative error of λ₃")
    figure.legend(loc="outside lower center", ncols=4)
    caption = f"The {len(kept)} of {len(table)} networks that keep the attractor, over a grid of leak rates and λ."
    save(job, figure, f"{caption} Slow reservoirs always miss the third exponent; fast ones can still miss it.")
