# Rockchip's own kernel driver, rknpu. It needs no firmware.
accelerator: rknpu

checks:
  - {id: rknpu.misc, role: observation, probe: file, with: {any_of: /sys/class/misc/rknpu, in: state}}
  - {id: rknpu.cores, role: observation, probe: tree-node, with: {select: "compatible=rockchip,*-rknn-core"}}

  - {id: rknpu.boot, title: Boot files, stage: Boot files, probe: boot-files, explains: [rknpu.npu-node]}
  - id: rknpu.npu-node
    title: NPU node
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=rockchip,*rknpu"}
    when: {any: [{rockchip.tree.status: pass}, {not: {rockchip.bound.path: {like: "*/RKNPU/*"}}}]}
  - id: rknpu.module
    title: rknpu driver
    stage: Driver
    probe: kernel-module
    with: {name: rknpu, config: CONFIG_ROCKCHIP_RKNPU, external: true, drivers: RKNPU}
    # The RV1106's SDK loads it by script, from outside /lib/modules.
    when: {rknpu.npu-node.reason: {not: missing}, any: [{platform.running: true}, {soc.id: {not: rv1106}}]}
    explains: [rknpu.bound]
    stands_in: true
    facts: {comes_from: Rockchip's kernel, purpose: A mainline kernel does not have it.}
  # The driver's rknpu_dev.*.auto is a dummy that is never bound, so it must not match.
  - id: rknpu.bound
    title: rknpu bound to the NPU
    stage: Driver
    probe: driver-bound
    with: {driver: RKNPU, node: "[[{rknpu.npu-node.path}]]", device: "*npu"}
    needs: [rknpu.npu-node]
  # A build of the driver makes either /dev/rknpu or DRM nodes, whose numbers vary.
  - id: rknpu.node
    title: NPU device node
    stage: Device node
    probe: device-node
    with: {any_of: /dev/rknpu}
    when: {rknpu.misc.status: pass}
    needs: [rknpu.bound]
  - id: rknpu.drm-node
    title: DRM node of the NPU
    stage: Device node
    probe: device-node
    with: {any_of: [/dev/dri/card*, /dev/dri/renderD*], driver: RKNPU}
    # A container without this NPU's runtime may be meant for an add-in card alone.
    when:
      rknpu.misc.status: {not: pass}
      any:
        - {platform.container: false}
        - {rknpu.runtimes: {exists: true}}
        - {add-in-card.present: false}
    needs: [rknpu.bound]
    facts: {purpose: The runtime reaches the NPU through the DRM nodes whose driver is RKNPU.}

rules:
  - id: rknpu.not-described
    on: {check: rknpu.npu-node, reason: missing}
    area: device-tree
    subject: rknpu
    title: The device tree has no node for Rockchip's NPU driver
    explanation: >-
      librknnrt works only with the driver rknpu, which binds to a node "rockchip,SOC-rknpu". Rockchip's kernel has
      both, and a mainline kernel has neither.
    fixes:
      - &vendor-kernel
        where: board
        text: Boot Rockchip's kernel, which distributions often call vendor or BSP, with its own DTB.
      - &vendor-image {where: image, text: Build Rockchip's kernel and DTBs., commands: [CONFIG_ROCKCHIP_RKNPU=y]}
    verify: &bound test -e /sys/bus/platform/drivers/RKNPU/*npu
    sources: [&driver https://github.com/w568w/rknpu-module/blob/HEAD/src/rknpu_drv.c]

  - id: rknpu.mainline-tree
    on: {check: rknpu.npu-node, reason: missing}
    when: {rknpu.cores.path: {exists: true}}
    area: device-tree
    confidence: likely
    subject: rknpu
    title: Rockchip's runtime needs the driver rknpu, but this device tree is for rocket
    explanation: >-
      The tree describes the NPU for the mainline driver rocket, which librknnrt cannot use. Kernel, DTB and runtime
      must be all Rockchip's or all mainline.
    fixes:
      - *vendor-kernel
      - {where: board, text: "Or stay with mainline, and run .tflite models with Mesa's delegate libteflon.so."}
      - *vendor-image
    verify: npu-doctor check
    sources: [*driver, https://docs.kernel.org/accel/rocket/index.html]

  - id: rknpu.probe-failed
    on: {check: rknpu.bound, reason: unbound}
    when: {rknpu.probe-line.seen: true}
    area: device-tree
    subject: rknpu
    title: 'rknpu could not set up the NPU: "{rknpu.probe-line.problem}"'
    explanation: >-
      The driver takes its power supply, registers and memory from the NPU's node in the device tree, and one of them
      is missing or not ready.
    fixes:
      - where: board
        when: {rknpu.probe-line.problem: {like: "*regulator*"}}
        text: Check that the node's rknpu-supply names an enabled regulator, and that the kernel has its driver.
      - where: board
        when: {rknpu.probe-line.problem: {like: "*cma heap*"}}
        text: This build of the driver needs Rockchip's CMA heap. Enable that, or build it with ROCKCHIP_RKNPU_DRM_GEM.
      - {where: board, text: Boot the DTB that was built with this kernel for this board.}
    verify: *bound
    sources: [*driver]

  - id: rknpu.job-timeout
    area: kernel-module
    confidence: likely
    subject: rknpu
    title: A job on the NPU did not finish in time
    explanation: The driver gave up waiting for it. Either the model or the board may be at fault.
    fixes:
      - where: board
        text: >-
          Try one of Rockchip's sample models. If that runs, convert yours again with the toolkit of the runtime's
          release. If not, update the driver and the runtime.
    verify: npu-doctor run -- COMMAND
    sources: [https://github.com/w568w/rknpu-module/blob/HEAD/src/rknpu_job.c]

signatures:
  - id: rknpu.probe-line
    match: 'RKNPU: (?P<problem>failed to (get \w+ regulator for rknpu|remap register for rknpu|find cma heap))'
    # A probe that is deferred may succeed later.
    unless_followed_by: &started Initialized rknpu \d
    from: kernel
    candidates: [rknpu.probe-failed]
  - {match: 'RKNPU: job timeout, flags:', from: kernel, standalone: true, candidates: [rknpu.job-timeout]}
  - match: "RKNPU \\S+ .*can't request region for resource"
    followed_by: *started
    within: 200
    from: kernel
    kind: harmless
    meaning: The driver maps these registers in another way, and then starts.
  - {match: 'RKNPU: .*using non-iommu mode', kind: harmless, meaning: The driver also works without an IOMMU.}
  - match: 'RKNPU.*failed to (find power_model node|initialize power model)'
    kind: harmless
    meaning: Boards on which the driver has started print this too.
