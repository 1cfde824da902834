name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      matrix:
        node: ['20.19', 'lts/*']
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - name: Install bubblewrap, and let it make namespaces
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # This job has not been run yet, and neither has troupe on a Mac.
  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 'lts/*'
      - run: npx -y pnpm install --frozen-lockfile
      - name: Prove the sandbox
        run: |
          node dist/troupe.js doctor --json > "$RUNNER_TEMP/doctor.json" || true
          cat "$RUNNER_TEMP/doctor.json"
          jq -e '.checks[] | select(.name == "sandbox") | .status == "ok"' "$RUNNER_TEMP/doctor.json"
      - run: npx -y pnpm test
        if: ${{ !cancelled() }}
