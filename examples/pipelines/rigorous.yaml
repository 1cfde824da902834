# For a change where mistakes are costly. The requirements, the design and the code each have a
# review loop. QA writes tests both before and after the code, and a smoke check starts the result.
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
  - junior_engineer
  - senior_engineer
  - loop:
      max: 5
      until: APPROVED
      stages:
        - test_fix
  - loop:
      max: 3
      until: APPROVED
      stages:
        - reviewer
  - qa_engineer
  - deploy_tester
  - summariser
