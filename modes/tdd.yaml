# Tests first: QA writes failing tests, and the engineers make them pass.
stages:
  - pm
  - loop:
      max: 3
      until: APPROVED
      stages:
        - pm_reviewer
  - architect
  - loop:
      max: 3
      until: APPROVED
      stages:
        - architect_reviewer
  - qa_planner
  - qa_write
  - tier_review
  - junior_engineer
  - senior_engineer
  - test_fix
  - loop:
      max: 3
      until: APPROVED
      stages:
        - reviewer
  - deploy_tester
  - deploy_fix
