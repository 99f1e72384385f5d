name: Nightly
on:
  schedule: [{cron: "17 2 * * *"}]
  workflow_dispatch:
permissions: {contents: read}

jobs:
  check:
    name: ${{ matrix.job }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - {job: sanitizers, command: scripts/test tests/sanitized}
          - {job: static, command: scripts/test tests/board tests/fixes}
          - {job: guest, command: scripts/test tests/guest tests/uboot}
          - {job: real-files, command: scripts/test tests/real}
          - {job: selftest, command: scripts/test tests/selftest}
    # The tests make user namespaces, and trace programs.
    container: {image: "debian:12", options: --privileged}
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates zstd
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
        with: {job: "${{ matrix.job }}"}
      - run: ${{ matrix.command }}
