"""Table 2.1: the boundary map ∂₂ of the hexagon's complex."""

from scripts.chapter_2.matrix_plot import save_matrix

from echodyn.replication.job import Job


def main(job: Job) -> None:
    hexagon = job.read("chapter_2/complexes.npz")
    omitted = " and ".join(f"({face})" for face in hexagon.omitted)
    caption = f"The matrix of ∂₂ over F₂ for the Rips complex with √3 < ε < 2. The thesis omits the faces {omitted}."
    save_matrix(job, hexagon.D2, hexagon.edges, [*hexagon.faces, *hexagon.omitted], caption, len(hexagon.omitted))
