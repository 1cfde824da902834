# Plan, design and build; then review, test and smoke-check what was built.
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
  - tier_review
  - junior_engineer
  - senior_engineer
  - loop:
      max: 3
      until: APPROVED
      stages:
        - reviewer
  - qa_planner
  - qa_engineer
  - test_fix
  - deploy_tester
  - deploy_fix
