# Parts that must be of one SDK. ONNX Runtime is compared in onnxruntime.yaml, and compiled models in models.yaml.
accelerator: tidl
tables:
  # An SDK that was updated, or is newer than these rows, has no entry.
  - id: ti.sdk-tflite
    rows:
      - {when: {any: [{ti.sdk.tools: {exists: false}}, {ti.sdk.open: true}, {ti.release.version: {at_least: "11.1"}}]}}
      - {when: {ti.release.version: {at_least: "10.0"}}, version: "2.12"}
      - {when: {ti.release.version: {at_least: "9.2"}}, version: ["2.8", "2.12"]}
      - {when: {ti.release.version: {at_least: "8.5"}}, version: "2.8"}
      - {version: "2.4"}

checks:
  - id: ti.runtime-built-for
    role: observation
    probe: content
    with: {file: "{ti.tidl-rt.path}", match: 'libtivision_apps\.so\.(?P<version>\d+\.\d+(?:\.\d+)?)'}
    when: {ti.tidl-rt.status: pass}
  # The loader accepts a link from one SDK's name to another's file, and a program that needs both files.
  - id: ti.runtime-release
    title: libtivision_apps.so of the TIDL runtime's SDK
    stage: Versions
    role: advice
    probe: versions
    with: {left: "{ti.find-vision-apps.version}", left_of: "{ti.find-vision-apps.real_path}", fields: 2,
           right: "{ti.runtime-built-for.version}", right_of: "{ti.tidl-rt.path}"}
    when: {ti.runtime-built-for.status: pass, ti.find-vision-apps.version: &numbered {matches: '^\d+\.\d+'}}

  # The firmware does not tell its SDK. The host's own library stands in for it.
  - id: ti.host-vision-apps
    role: observation
    probe: file
    with: {any_of: "/usr/lib/libtivision_apps.so.[0-9]*.*[0-9]", in: kernel}
    when: {platform.container: true, platform.kernel_files: true}
  - id: ti.container-release
    title: libtivision_apps.so of the host's SDK
    stage: Versions
    role: advice
    when: {ti.host-vision-apps.status: pass, ti.find-vision-apps.version: *numbered}
    expect: {ti.host-vision-apps.paths: {like: "*.so.{ti.find-vision-apps.version}"}}
    detail: "the container has {ti.find-vision-apps.real_path|base}, and the host {ti.host-vision-apps.paths|base}"
  - id: ti.image-release
    title: libtivision_apps.so of the image's SDK
    stage: Versions
    role: advice
    probe: versions
    with: {left: "{ti.find-vision-apps.version}", left_of: "{ti.find-vision-apps.real_path}", fields: 2,
           right: "{ti.init-script.version}", right_of: "{ti.init-script.path}"}
    when: {platform.container: false, ti.init-script.status: pass, ti.find-vision-apps.version: *numbered,
           ti.updated.status: fail, ti.updated-firmware.status: fail, ti.runtime-release.status: {not: fail}}

  - {id: ti.find-tflite-wheel, role: observation, probe: python-package, with: {name: tflite_runtime}}
  - id: ti.tflite-version
    title: Version of Python's tflite_runtime
    stage: Versions
    role: advice
    runtime: tflite
    when:
      ti.delegate.status: pass
      ti.find-tflite-wheel.version: *numbered
      ti.sdk-tflite.version: {exists: true}
      ti.runtime-release.status: {not: fail}
      any:
        - {given.app: {exists: false}, ti.other-runtime.status: fail}
        - {app.python: true, ti.app-mentions-tflite.status: pass}
    expect: {ti.find-tflite-wheel.version: {like: "{ti.sdk-tflite.version}.*"}}
    detail: >-
      tflite_runtime is {ti.find-tflite-wheel.version}; SDK {ti.release.version} has {ti.sdk-tflite.version|join: or }
  - id: ti.other-runtime
    role: observation
    expect:
      any:
        - {given.required: {like: "*:onnxruntime|*:dlr|*:tvm"}, not: {given.required: {like: "*:tflite"}}}
        - {given.model: {exists: true}, model.status: pass, model.session: {like: "onnxrt|tvm*"}}

rules:
  - id: ti.runtime-of-other-sdk
    on: {check: ti.runtime-release}
    area: version
    severity: warning
    subject: libtivision_apps.so
    title: libvx_tidl_rt.so is built for SDK {right}, but is used with libtivision_apps.so of SDK {left}
    explanation: >-
      A link gives {left_of} the name of another release, or the program needs another release than TIDL does. This
      library holds the memory map and the layout of what is shared with the firmware, which change between SDKs.
    fixes:
      - where: board
        text: >-
          Install libvx_tidl_rt.so and libtivision_apps.so from the SDK that the firmware is from, and rebuild the
          programs that link them. Remove any link from one version's name to another.
      - {where: image, text: "Build ti-tidl, ti-vision-apps and ti-edgeai-firmware from one tag of meta-edgeai."}
      - &link-from-host
        where: container
        text: >-
          Use the host's TIDL libraries, as the docker_run.sh of edgeai-gst-apps does, or rebuild the container for the
          host's SDK.
    verify: npu-doctor check
    sources: [&container "TexasInstruments/edgeai-gst-apps: docker/setup_ti_processor_sdk.sh"]
  - id: ti.container-of-other-sdk
    on: {check: ti.container-release}
    area: version
    severity: warning
    subject: libtivision_apps.so
    title: The container has the TIDL libraries of SDK {ti.find-vision-apps.version}, and its host has another SDK
    explanation: >-
      The C7x runs the host's firmware, and the host has {ti.host-vision-apps.paths|base}. The libraries must have the
      same memory map and network format as that firmware.
    fixes: [*link-from-host]
    verify: npu-doctor check
    sources: [*container]
  # Users also update the demo applications alone, so this is no proof.
  - id: ti.library-unlike-image
    on: {check: ti.image-release}
    area: version
    severity: info
    subject: libtivision_apps.so
    title: libtivision_apps.so is from SDK {left}, but the image's demo applications are from SDK {right}
    explanation: >-
      The firmware does not tell which SDK it is from. If it came with the image and the library was replaced, the two
      do not match. If only the applications were updated, this does no harm.
    fixes:
      - {where: board, text: "If TIDL fails, install its libraries and the firmware from one SDK, and reboot."}
    verify: npu-doctor check
    sources: ["TexasInstruments/edgeai-gst-apps: init_script.sh"]
  - id: ti.tflite-of-other-release
    on: {check: ti.tflite-version}
    area: version
    severity: warning
    subject: tflite_runtime
    title: Python's tflite_runtime {ti.find-tflite-wheel.version} is not the one of SDK {ti.release.version}
    explanation: >-
      TI builds libtidl_tfl_delegate.so together with its own tflite_runtime {ti.sdk-tflite.version|join: or }. The
      interpreter and the delegate share structures that change between releases, so a mixed pair may crash.
    fixes:
      - where: board
        text: >-
          Replace {ti.find-tflite-wheel.path} with the SDK's tflite_runtime wheel. A virtual environment with
          --system-site-packages sees the image's own.
      - {where: image, text: Install ti-tidl-osrt from the same tag of meta-edgeai as ti-tidl.}
      - {where: container, text: "Install the tflite_runtime wheel of the host's SDK, not the one from PyPI."}
    verify: npu-doctor check
    sources: ["TexasInstruments/edgeai-tidl-tools: the setup scripts of the tags 08_05_00_11 to 11_00_06_00"]
