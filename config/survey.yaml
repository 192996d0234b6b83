# The large survey behind the shares in docs/findings.md: 1,000 realisations of each setting.
batch_size: 50
chapter_1: {members: 1000, reading_members: 1000, loop_members: 1000}
chapter_2: {members: 1000, reading_members: 1000, loop_members: 1000}
