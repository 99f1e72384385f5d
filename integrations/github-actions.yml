# A job to add to the workflow that builds your image. It expects a job `build` that uploads the artifact `image`,
# and the static binary (scripts/build-board x86_64) at tools/npu-doctor in your repository.
#
# If the repository has the file npu-baseline.json, only what is new or worse than in that report fails the job. To make
# or renew it, commit the npu-doctor.json of a run that you accept under that name. Add `--model /` to the command to
# gate the models inside the image too.
jobs:
  npu:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: image
      - name: Check the NPU
        run: >-
          tools/npu-doctor check image.wic.gz --require galcore:tflite
          $(test -e npu-baseline.json && echo --baseline npu-baseline.json)
          --report json=npu-doctor.json --report junit=npu-doctor.xml
      - name: Keep the reports
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: npu-doctor
          path: |
            npu-doctor.json
            npu-doctor.xml
