name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    steps:
      # The binary embeds text files, which must be the same on every platform.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable test --locked

  # The scripts install Debian's packages. On Ubuntu, Chromium is a snap and Wine is packed differently.
  checks:
    name: ${{ matrix.script }}
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-bookworm
      # Something must reap the processes that the tests end.
      options: --init
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/platforms]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      - name: Own the checkout and the home folder, as git, Wine and pip demand
        run: chown -R root . "$HOME"
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends procps python3-venv
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.script }}
