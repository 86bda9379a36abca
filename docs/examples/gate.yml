# A GitHub Actions workflow for the repository of a browser stack, whose wirebench.config.ts defines the stack "mine".
name: wirebench

on:
  pull_request:
  release:
    types: [published]

jobs:
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # The repository and the commit of wirebench that you use.
      - uses: OWNER/wirebench@COMMIT
        with:
          stack: mine
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: wirebench
          path: ${{ runner.temp }}/wirebench
