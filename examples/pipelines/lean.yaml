# Few model calls: requirements, a design, then at most two rounds of coding and review.
# No stage writes tests, so in a repository without any the run ends as untested.
stages:
  - pm
  - architect
  - loop:
      max: 2
      until: APPROVED
      stages:
        - junior_engineer
        - reviewer
