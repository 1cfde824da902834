# For a small change: failing tests, then the code that makes them pass.
stages:
  - qa_write
  - senior_engineer
  - test_fix
