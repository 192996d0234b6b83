"""Starting jobs as forks of one process that has done their imports, which would otherwise be most of a short job.

Snakemake starts the `server`. Every rule's command is the `client`, which hands its job over and waits. Where there is
no server, as on a cluster, the client runs the job itself. The results are the same either way.
"""
