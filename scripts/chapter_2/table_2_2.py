"""Table 2.2: the boundary map ∂₁ of the hexagon's complex."""

from scripts.chapter_2.matrix_plot import save_matrix

from echodyn.replication.job import Job


def main(job: Job) -> None:
    hexagon = job.read("chapter_2/complexes.npz")
    caption = "The matrix of ∂₁ over F₂ for the Rips complex with √3 < ε < 2: each edge and its two ends."
    save_matrix(job, hexagon.D1, list("123456"), hexagon.edges, caption)
