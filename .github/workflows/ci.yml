name: Each change
on: [push, pull_request]
permissions: {contents: read}

jobs:
  check:
    name: ${{ matrix.job }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {job: lint, command: scripts/lint}
          - {job: tests, command: scripts/test}
          - {job: integrations, command: scripts/test tests/integrations}
    # The tests make user namespaces, and trace programs.
    container: {image: "debian:12", options: --privileged}
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates zstd
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
        with: {job: "${{ matrix.job }}"}
      - run: ${{ matrix.command }}
