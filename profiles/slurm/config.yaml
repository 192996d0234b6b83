# Use with --profile profiles/slurm, and add your site's --default-resources slurm_account=… slurm_partition=…
# Each rule declares its own memory and time.
executor: slurm
jobs: 100
latency-wait: 60
