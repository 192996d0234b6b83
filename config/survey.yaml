# The large survey behind the shares in docs/findings.md. About two hours of one core, or minutes on a cluster.
batch_size: 50
chapter_1: {members: 1000, reading_members: 1000, loop_members: 250}
chapter_2: {members: 1000, reading_members: 1000, loop_members: 250}
