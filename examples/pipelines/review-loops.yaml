# Two ways to write a review loop. The first names only the reviewer, so troupe adds the architect
# to fix its findings. The second names the engineer too, who then runs in every round.
# pm_reviewer is outside any loop, so it reviews once.
stages:
  - pm
  - pm_reviewer
  - architect
  - loop:
      max: 3
      until: APPROVED
      stages:
        - architect_reviewer
  - junior_engineer
  - loop:
      max: 5
      until: APPROVED
      stages:
        - senior_engineer
        - reviewer
  - qa_planner
  - qa_engineer
  - test_runner
  - summariser
