# Copy this to .github/workflows/troupe.yml. It needs:
# - the variable TROUPE_REPOSITORY: OWNER/NAME of the copy of troupe to run
# - the secret ANTHROPIC_API_KEY, or another provider's
# - "Allow GitHub Actions to create and approve pull requests", under Settings > Actions > General
name: troupe

# No event's text is used: each one only prompts a poll, which checks for itself who asked for what.
on:
  issues:
    types: [labeled]
  issue_comment:
    types: [created]
  schedule:
    # For reviews, failed checks and conflicts. A review's own event would run a pull request's copy of this file.
    - cron: '17 * * * *'
  workflow_dispatch:

permissions: {}

jobs:
  # Events that a stranger can cause get a read-only cache, so they only start a run that can save it.
  dispatch:
    if: github.event_name == 'issues' || github.event_name == 'issue_comment'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      actions: write
    steps:
      - run: gh workflow run troupe.yml --repo "$GITHUB_REPOSITORY" --ref "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}

  watch:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    concurrency:
      group: troupe
    permissions:
      contents: write
      issues: write
      pull-requests: write
      actions: read
      checks: read
      statuses: read
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    env:
      TROUPE_HOME: ${{ github.workspace }}/home
    steps:
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.TROUPE_REPOSITORY }}
          path: troupe
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Install troupe and its sandbox
        working-directory: troupe
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          npx --yes pnpm install --frozen-lockfile

      # The home holds the paused runs, and what the day's runs have spent.
      - uses: actions/cache/restore@v4
        with:
          path: home
          key: troupe-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: troupe-

      - name: Work until there is nothing to do
        timeout-minutes: 170
        env:
          GITHUB_TOKEN: ${{ github.token }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: node troupe/dist/troupe.js watch --repo "$GITHUB_REPOSITORY" --once --daily-budget 50

      - name: Stop the server, so that its database is saved whole
        if: always()
        run: node troupe/dist/troupe.js server stop

      - uses: actions/cache/save@v4
        if: always()
        with:
          path: home
          key: troupe-${{ github.run_id }}-${{ github.run_attempt }}
