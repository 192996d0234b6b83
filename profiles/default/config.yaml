# The workflow takes its own lock, which the system releases when a run is killed. With these two
# settings, repeating the command finishes an interrupted run.
nolock: true
rerun-incomplete: true
scheduler: greedy
quiet: [rules, host]
