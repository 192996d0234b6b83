# After the rules: distrust results that were computed elsewhere.

import os

from echodyn.replication.seals import open_records, outdate_foreign

# The paths come from the rules, since a workflow that takes this one as a module may give them a prefix.
RECORDS_HERE = Path(rules.lorenz_trajectory.input.records)
OUR_RULES = [each for each in workflow.rules if each.input.get("records") == str(RECORDS_HERE)]


def past_jobs(patterns):
    """The outputs of each job of a rule that has left a file here."""
    for pattern in patterns:
        fixed, has_wildcard, _ = pattern.partition("{")
        # A wildcard may span folders, so search everything below the last fixed one.
        paths = Path(os.path.dirname(fixed)).rglob("[!.]*") if has_wildcard else [pattern]
        for path in paths:
            match = pattern.match(str(path)) if os.path.isfile(path) else None
            if match:
                yield tuple(Path(output.apply_wildcards(match.groupdict())) for output in patterns)


# A cluster's jobs read this file too, while others are still writing.
if workflow.is_main_process:
    open_records(RECORDS_HERE)
    for outputs in {outputs for each in OUR_RULES for outputs in past_jobs(each.output)}:
        outdate_foreign(outputs, RECORDS_HERE)
