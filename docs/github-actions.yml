# Copy to .github/workflows/browser-tests.yml. docs/ci.md explains each job.
name: Browser tests

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: '17 3 * * *'

permissions:
  contents: read

env:
  # What one job leaves for the next: all but the registry, which travels through git.
  SELF_HEAL_STATE: |
    .self-heal/audit
    .self-heal/queue
    .self-heal/repairs
    .self-heal/claude

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SELF_HEAL: ${{ github.event_name == 'pull_request' && 'frozen' || 'heal' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 22, cache: npm }
      - run: npm ci && npx --no -- playwright install --with-deps chromium
      - run: npx --no -- playwright test --shard=${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: self-heal-shard-${{ matrix.shard }}
          path: .self-heal
          include-hidden-files: true
          overwrite: true
          retention-days: 3

  review:
    needs: test
    if: ${{ !cancelled() && github.event_name == 'pull_request' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - uses: actions/download-artifact@v8
        with: { pattern: self-heal-shard-*, path: '${{ runner.temp }}/shards' }
      - run: npx --no -- self-heal merge "$RUNNER_TEMP/shards"
      - run: npx --no -- self-heal report --gate --annotations --markdown "$GITHUB_STEP_SUMMARY" -o "$RUNNER_TEMP/report.html"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: { name: self-heal-report, path: '${{ runner.temp }}/report.html', overwrite: true }

  record:
    needs: test
    if: ${{ !cancelled() && github.event_name == 'push' }}
    runs-on: ubuntu-latest
    concurrency: self-heal-state
    permissions: { contents: write, pull-requests: write }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - uses: actions/cache/restore@v6
        with:
          path: ${{ env.SELF_HEAL_STATE }}
          key: self-heal-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: self-heal-
      - uses: actions/download-artifact@v8
        with: { pattern: self-heal-shard-*, path: '${{ runner.temp }}/shards' }
      - run: npx --no -- self-heal merge "$RUNNER_TEMP/shards"
      - run: npx --no -- self-heal pr --registry
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - run: npx --no -- self-heal report --check --annotations --markdown "$GITHUB_STEP_SUMMARY" -o "$RUNNER_TEMP/report.html"
        if: ${{ !cancelled() }}
      - uses: actions/cache/save@v6
        if: ${{ !cancelled() }}
        with:
          path: ${{ env.SELF_HEAL_STATE }}
          key: self-heal-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: { name: self-heal-report, path: '${{ runner.temp }}/report.html', overwrite: true }

  repair:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    concurrency: self-heal-state
    permissions: { contents: write, pull-requests: write }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 22, cache: npm }
      - run: npm ci && npx --no -- playwright install --with-deps chromium
      - uses: actions/cache/restore@v6
        with:
          path: ${{ env.SELF_HEAL_STATE }}
          key: self-heal-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: self-heal-
      # A batch that outlasts this is collected the next night.
      - run: npx --no -- self-heal run --batch
        timeout-minutes: 60
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - run: npx --no -- self-heal pr
        if: ${{ !cancelled() }}
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - run: npx --no -- self-heal report --markdown "$GITHUB_STEP_SUMMARY" -o "$RUNNER_TEMP/report.html"
        if: ${{ !cancelled() }}
      - run: npx --no -- self-heal registry prune
      # Even after a cancel: answers and batches are paid for.
      - uses: actions/cache/save@v6
        if: always()
        with:
          path: ${{ env.SELF_HEAL_STATE }}
          key: self-heal-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: { name: self-heal-report, path: '${{ runner.temp }}/report.html', overwrite: true }
