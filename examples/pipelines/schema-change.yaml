# A change to stored data: a person approves the design, and the migration is reviewed with the code.
# Copy db_migration.md from examples/stages/ to .troupe/stages/.
stages:
  - pm
  - architect
  - loop:
      max: 3
      until: APPROVED
      stages: [architect_reviewer]
  - approval
  - qa_write
  - senior_engineer
  - db_migration
  - test_fix
  - loop:
      max: 3
      until: APPROVED
      stages: [reviewer]
  - summariser
