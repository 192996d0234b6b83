"""One module for each rule of the workflow, with a function ``main(job)``."""
