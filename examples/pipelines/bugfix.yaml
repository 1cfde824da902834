# A test that shows the bug, the fix, and a review that must pass together with the suite.
stages:
  - qa_write
  - senior_engineer
  - loop:
      max: 4
      until: APPROVED
      stages: [test_fix, reviewer]
