name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # A newer clippy has more lints, and cargo-semver-checks must know the format of rustdoc's JSON.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # The check of the API needs the commit of the last release.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - run: scripts/test

  rust:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: cargo test --locked --package taquin --package taquin-vision --package taquin-cli
