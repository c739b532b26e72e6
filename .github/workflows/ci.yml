name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  snapshots:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - run: .ci/run snapshots
      - name: Show what changed
        if: failure()
        run: .ci/snapshot-diff >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: snapshots-${{ matrix.os }}
          path: tests/snapshots/*.snap.new
          if-no-files-found: ignore

  check:
    needs: snapshots
    strategy:
      fail-fast: false
      matrix:
        part: [test, lint, alone, windows, release, web]
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
      - if: matrix.part == 'lint'
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - if: matrix.part == 'web'
        run: rustup target add wasm32-wasip1
      - run: .ci/run ${{ matrix.part }}
      - name: Show what changed
        if: failure() && matrix.part == 'test'
        run: .ci/snapshot-diff >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: failure() && matrix.part == 'test'
        with:
          name: snapshots-of-the-programs
          path: crates/*/tests/**/*.snap.new
          if-no-files-found: ignore
