# As much process as the change needs: stages skip themselves by the lead's brief.
stages:
  # The lead explores once. Only a large job's brief is reviewed.
  - loop:
      max: 3
      until: APPROVED
      stages:
        - lead
        - architect_reviewer
  # Neither sees the other's work. Docs and refactors get no QA.
  - parallel:
      stages:
        - qa_write
        - senior_engineer
  - loop:
      max: 3
      until: APPROVED
      stages:
        - senior_engineer # answers the review
        - test_fix
        - qa_holdout # after a repair, green needs tests that the fixer has not seen
        - deploy_tester # for a large job
        - deploy_fix
        - parallel:
            stages:
              - reviewer
              - test_runner
              - mutation_check
  # Repairs what the whole suite found in the last round.
  - test_fix
  - qa_holdout
