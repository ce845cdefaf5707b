name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs its browsers and PostgreSQL from Debian's packages, as root.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      # Debian has no driver for Firefox, so .ci/run takes it from conda-forge.
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
