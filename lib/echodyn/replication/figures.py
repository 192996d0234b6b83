"""Saving a figure of the workflow with its caption."""

from matplotlib.figure import Figure

from echodyn.replication import results
from echodyn.replication.job import Job
from echodyn.style import thin_log_ticks


def save(job: Job, figure: Figure, caption: str) -> None:
    """Write the PNG, the PDF and the caption, which both reports show."""
    thin_log_ticks(figure)
    figure.set_dpi(200)
    results.write(job.output(".png"), lambda path: figure.savefig(path, pil_kwargs={"compress_level": 3}))
    figure.set_layout_engine("none")  # The PNG has settled the layout, and a second pass costs a full draw.
    results.write(job.output(".pdf"), lambda path: figure.savefig(path, metadata={"CreationDate": None}))
    results.write_text(job.output(".txt"), caption + "\n")
