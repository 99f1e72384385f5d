# The runtime for rknpu: librknnrt (librknnmrt with uClibc), and the Python package rknnlite on top of it.
accelerator: rknpu

tables:
  - id: package
    extends: true
    rows:
      - {when: {library: {like: "librknn*rt.so"}}, comes_from: the folder rknpu2/runtime of airockchip/rknn-toolkit2}
  - {id: rknpu.loadable, rows: [{when: {rknpu.library.status: pass}, path: "{rknpu.library.path}"}]}

checks:
  - {id: rknpu.package, role: observation, probe: python-package, with: {name: rknnlite}}
  - id: rknpu.stamp
    role: observation
    probe: content
    with: {file: "{rockchip.rknn.path}", match: 'librknnm?rt version: (?P<version>[\w.]+)'}

  - id: rknpu.library
    title: RKNN runtime
    runtime: [rknn, python]
    probe: library
    with:
      name: ["[[{rockchip.rknn.path}]]", "[[{soc.runtime}]]", librknnrt.so]
      exports: [rknn_init, rknn_query, rknn_run, rknn_destroy]
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: rknpu.library-link
    role: observation
    probe: library
    with: &link {name: librknnrt.so}
    when: {rknpu.library.status: skip}
  - id: rknpu.library-link-target
    title: Target of the runtime's link
    role: advice
    probe: library
    with: *link
    when: {rknpu.library-link.dangling: {exists: true}}
  - {id: rknpu.python, title: RKNN for Python, runtime: [python], probe: python-package, with: {name: rknnlite}}
  # These two are advice, as they rest on users' reports about a closed package.
  - id: rknpu.python-library
    title: Runtime where rknnlite looks for it
    role: advice
    runtime: [python]
    probe: file
    with: {any_of: /usr/lib/librknnrt.so}
    needs: [rknpu.library]
  - id: rknpu.python-tree
    title: SoC name readable by rknnlite
    role: advice
    runtime: [python]
    probe: file
    with: {any_of: [/proc/device-tree/compatible, /sys/firmware/devicetree/base/compatible]}
    when: {platform.container: true, platform.running: true}

rules:
  - id: rknpu.library-not-in-usr-lib
    on: {check: rknpu.python-library}
    area: library
    subject: librknnrt.so
    title: rknnlite does not find librknnrt.so in /usr/lib
    explanation: The package is reported to look only there, and to ignore LD_LIBRARY_PATH.
    fixes:
      - where: board
        text: Put the library there. It comes from the folder rknpu2/runtime of airockchip/rknn-toolkit2.
        actions: [{do: link, path: /usr/lib/librknnrt.so, to: "{rknpu.loadable.path}"}]
      - {where: container, text: "Add it to the container's image as /usr/lib/librknnrt.so, or mount it there."}
    verify: test -s /usr/lib/librknnrt.so
    sources:
      - &requests https://github.com/airockchip/rknn-toolkit2/issues/33
      - https://github.com/rockchip-linux/rknn-toolkit2/issues/16

  - id: rknpu.tree-hidden
    on: {check: rknpu.python-tree}
    area: container
    title: The container hides the device tree, which rknnlite reads
    explanation: The package learns the SoC from /proc/device-tree/compatible, and Docker masks that by default.
    fixes:
      - where: container
        text: Unmask the system's paths. That also shows the rest of /sys/firmware and /proc.
        commands: [docker run --security-opt systempaths=unconfined IMAGE]
    verify: test -r /proc/device-tree/compatible
    sources: [*requests]

  - id: rknpu.cannot-open
    area: device-node
    confidence: unknown
    subject: rknpu
    title: The RKNN runtime could not open the NPU
    explanation: >-
      Its message always blames the module, but often the account only lacks access. The node is /dev/rknpu, or else
      those in /dev/dri whose driver is RKNPU.
    fixes:
      - where: board
        text: Find the nodes, and add the account to their groups, often video and render.
        commands: [ls -ld /sys/class/drm/*/device/driver /dev/dri/* /dev/rknpu]
      - {where: container, text: Start the container with the nodes., commands: [docker run --device /dev/dri IMAGE]}
    verify: npu-doctor run -- COMMAND
    sources: [https://github.com/rockchip-linux/rknn-toolkit2/issues/244]

  - id: rknpu.model-too-new
    area: version
    subject: librknnrt.so
    title: The model is newer than the RKNN runtime[[ {rknpu.banner.version}]]
    explanation: >-
      The library that was loaded does not know version {format} of the model format. Updating the Python package does
      not update it.[[ {rockchip.rknn.path} is {rknpu.stamp.version}.]]
    fixes:
      - where: board
        text: >-
          Replace {rockchip.rknn.path|or:librknnrt.so} with that of the toolkit release that converted the model, from
          rknpu2/runtime in airockchip/rknn-toolkit2. Look also for a copy beside the program.
    verify: npu-doctor run -- COMMAND
    sources: [https://github.com/airockchip/rknn-toolkit2/issues/281]

  - id: rknpu.driver-too-old
    area: version
    subject: rknpu
    title: The runtime asks for version {needed} or later of the rknpu driver
    explanation: The driver is usually built into the kernel, so a newer one comes only with a newer kernel.
    fixes:
      - {where: board, text: "Install a newer release of Rockchip's kernel, or go back to an older runtime."}
      - {where: host, text: "The driver is the host's: update the kernel there."}
    verify: "grep -s . /sys/kernel/debug/rknpu/version /proc/rknpu/version  # must be {needed} or later"
    sources: [https://github.com/Pelochus/ezrknn-llm/issues/19, https://github.com/airockchip/rknn-toolkit2/issues/16]

signatures:
  - {id: rknpu.banner, match: 'RKNN Runtime Information. librknnm?rt version: (?P<version>[\w.]+)', kind: context}
  - id: rknpu.open-line
    match: 'failed to open rknpu module|failed to open rknn device'
    candidates: [rknpu.cannot-open, rknpu.not-described]
    checks: &chain [rknpu.module, rknpu.bound, rknpu.node, rknpu.drm-node]
  - {match: 'Invalid RKNN model version (?P<format>\d+)', candidates: [rknpu.model-too-new]}
  - match: 'Mismatch driver version, .* requires driver version >= (?P<needed>\d+\.\d+\.\d+)'
    candidates: [rknpu.driver-too-old]
  - match: 'rknpu driver version is too low, please upgrade to (?P<needed>\d+\.\d+\.\d+)'
    severity: warning
    candidates: [rknpu.driver-too-old]
  - match: 'recommend to upgrade the driver to the new version: >= (?P<needed>\d+\.\d+\.\d+)'
    severity: info
    candidates: [rknpu.driver-too-old]
  # The RK1808 and its kin have another runtime.
  - match: 'Can not find dynamic library on (RK35|RV1106|RV1126B)'
    candidates: [rknpu.library-not-in-usr-lib]
    checks: [rknpu.library]
  - {match: 'RKNN init failed\. error code|rknn_init,? (fail|error|load model failed)', kind: generic, checks: *chain}
