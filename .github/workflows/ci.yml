name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, because its Chromium is an ordinary package and Ubuntu's is a snap.
    container: node:20-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The checkout belongs to another user than the container's, and one test installs from it by git URL.
      - run: git config --global --add safe.directory '*'
      # The packed package is tried on the oldest Node that it supports, and fast-check 5 needs a later one.
      - uses: actions/setup-node@v4
        with:
          node-version: 20.0.0
      - run: echo "WARDLIGHT_OLDEST_NODE=$(command -v node)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: echo "WARDLIGHT_LATER_NODE=$(command -v node)" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          check-latest: true
      - run: bash .ci/run
