# A job to add to the pipeline that builds your image. It expects a job `build` with the artifact image.wic.gz,
# and the static binary (scripts/build-board x86_64) at tools/npu-doctor in your repository.
#
# If the repository has the file npu-baseline.json, only what is new or worse than in that report fails the job. To make
# or renew it, commit the npu-doctor.json of a run that you accept under that name. Add `--model /` to the command to
# gate the models inside the image too.
npu:
  stage: test
  needs: [build]
  image: debian:12-slim
  script:
    - >-
      tools/npu-doctor check image.wic.gz --require galcore:tflite
      $(test -e npu-baseline.json && echo --baseline npu-baseline.json)
      --report json=npu-doctor.json --report junit=npu-doctor.xml
  artifacts:
    when: always
    paths: [npu-doctor.json, npu-doctor.xml]
    reports:
      junit: npu-doctor.xml
