name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  run:
    name: ${{ matrix.script }} on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-24.04]
        script: [test, bundle]
    env:
      CHALKPLOT_APT: "yes"
    steps:
      - uses: actions/checkout@v7
        with:
          # The tests install from the repository's own URL.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: scripts/${{ matrix.script }}
      # An artifact would lose the folder's links and its permission to run.
      - if: matrix.script == 'bundle'
        run: tar -czf "dist/chalkplot-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist chalkplot
      - if: matrix.script == 'bundle'
        uses: actions/upload-artifact@v7
        with:
          name: chalkplot-${{ runner.os }}-${{ runner.arch }}
          path: dist/*.tar.gz
          if-no-files-found: error
