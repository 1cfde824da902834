# For docs and refactors: make the change, keep the suite green, and have it reviewed.
stages:
  - senior_engineer
  - test_fix
  - loop:
      max: 3
      until: APPROVED
      stages:
        - reviewer
