name: Prepare
description: Restores the compiler's cache, the analyser's stamps and the downloads of one job.
inputs:
  job:
    description: The name under which this job's cache is kept.
    required: true
runs:
  using: composite
  steps:
    - run: git config --global --add safe.directory "$PWD"
      shell: bash
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cache/ccache
          ~/.cache/npu-doctor
        # Each commit saves its own cache, and starts from the latest one that was made with the same scripts.
        key: ${{ inputs.job }}-${{ hashFiles('scripts/*') }}-${{ github.sha }}
        restore-keys: ${{ inputs.job }}-${{ hashFiles('scripts/*') }}-
