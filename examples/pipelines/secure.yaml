# Tests first, with a security review beside the code review, and documentation at the end.
# Copy security_reviewer.md and docs_writer.md from examples/stages/ to .troupe/stages/.
stages:
  - pm
  - architect
  - qa_write
  - senior_engineer
  - test_fix
  - loop:
      max: 3
      until: APPROVED
      stages:
        - parallel:
            stages: [reviewer, security_reviewer]
  - docs_writer
