# The RK3588 on a mainline kernel: the driver rocket, and Mesa's TensorFlow Lite delegate Teflon.
accelerator: rocket

checks:
  # The one node of all cores belongs to a device named rknn, to which no driver is bound.
  - id: rocket.accel
    role: observation
    probe: file
    with: {any_of: /sys/devices/platform/rknn/accel/accel*, in: state}

  - {id: rocket.boot, title: Boot files, stage: Boot files, probe: boot-files, explains: [rocket.npu-node]}
  - id: rocket.npu-node
    title: NPU core nodes
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=rockchip,*-rknn-core"}
    when: {any: [{rknpu.cores.status: [pass, fail]}, {not: {rockchip.bound.path: {like: "*/rocket/*"}}}]}
    facts: {purpose: "Each core also needs its IOMMU node enabled, and its power supplies."}
  - id: rocket.module
    title: rocket driver
    stage: Driver
    probe: kernel-module
    with: {name: rocket, config: CONFIG_DRM_ACCEL_ROCKET, drivers: rocket}
    when: {rocket.npu-node.reason: {not: missing}}
    explains: [rocket.bound]
    stands_in: true
    facts:
      yocto: kernel-module-rocket
      purpose: Linux 6.18 has this driver. It needs CONFIG_DRM_ACCEL and CONFIG_ROCKCHIP_IOMMU.
  - id: rocket.bound
    title: rocket bound to the NPU
    stage: Driver
    probe: driver-bound
    with: {driver: rocket, node: "[[{rocket.npu-node.path}]]", device: "*npu"}
    needs: [rocket.npu-node]
  - id: rocket.node
    title: NPU device node
    stage: Device node
    probe: device-node
    with: {any_of: "/dev/accel/{rocket.name.node}"}
    needs: [rocket.bound]
    facts: {purpose: Teflon opens it to reach the NPU.}
  - id: rocket.teflon
    title: Teflon delegate
    runtime: [tflite]
    probe: library
    with:
      name: "{rockchip.teflon.path|or:/usr/lib/teflon/libteflon.so}"
      exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: rocket.teflon-link
    role: observation
    probe: library
    with: &link {name: /usr/lib/teflon/libteflon.so}
    when: {rockchip.teflon.status: fail, rocket.teflon.status: skip}
  - id: rocket.teflon-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {rocket.teflon-link.dangling: {exists: true}}
  # Advice, since it goes by a string in the library.
  - id: rocket.teflon-driver
    title: Teflon built with rocket
    role: advice
    probe: content
    with: {file: "{rocket.teflon.path}", match: rocket}
    when: {rocket.teflon.status: pass}

tables:
  - id: rocket.name
    rows:
      - {when: {rocket.accel.status: pass}, node: "{rocket.accel.path|base}"}
      - {node: accel*}
  # Debian 13 and Yocto 5.3 have Teflon too, but from a Mesa that is older than rocket.
  - id: rocket.packaged
    rows:
      - {when: {distro.debian: {at_least: 14}}, apt: mesa-teflon-delegate}
      - {when: {distro.yocto: {at_least: "6.0"}}, yocto: libteflon}

rules:
  - id: rocket.not-described
    on: {check: rocket.npu-node, reason: missing}
    area: device-tree
    subject: rocket
    title: The device tree has no nodes for the NPU driver rocket
    explanation: >-
      Teflon needs rocket, which binds to nodes "rockchip,rk3588-rknn-core". Older mainline kernels lack them, and
      Rockchip's kernel describes the NPU for its own driver.
    fixes:
      - where: board
        text: Boot a mainline kernel that has rocket, such as 6.18, with its own DTB.
      - {where: board, text: "Or use Rockchip's kernel with its runtime, librknnrt.so."}
      - {where: image, text: Build such a kernel with the driver.,
         commands: [CONFIG_DRM_ACCEL=y, CONFIG_ROCKCHIP_IOMMU=y, CONFIG_DRM_ACCEL_ROCKET=m]}
    verify: npu-doctor check
    sources: [https://github.com/torvalds/linux/blob/master/drivers/accel/rocket/Kconfig]

  - id: rocket.probe-failed
    on: {check: rocket.bound, reason: unbound}
    when: {rocket.probe-line.seen: true}
    area: device-tree
    subject: rocket
    title: 'rocket could not set up a core of the NPU: "{rocket.probe-line.problem}"'
    explanation: The driver takes each core's clocks and resets from the device tree, which must fit this kernel.
    fixes:
      - {where: board, text: "Boot the DTB that was built with this kernel, without overlays made for another."}
    verify: npu-doctor check
    sources: [https://github.com/torvalds/linux/blob/master/drivers/accel/rocket/rocket_core.c]

  - id: rocket.teflon-missing
    on: {check: rocket.teflon, reason: missing}
    when: {elsewhere: {exists: false}, other_versions: {exists: false}}
    area: library
    title: Mesa's delegate libteflon.so is not installed
    explanation: TensorFlow Lite reaches the NPU only through it.[[ {dangling} is a link that leads nowhere.]]
    fixes:
      - where: board
        text: Install {rocket.packaged.apt}.
        commands: ["apt-get install --reinstall -y {rocket.packaged.apt}"]
      - &mesa
        where: board
        text: Install a recent Mesa such as 26.0, built with -Dteflon=true -Dgallium-drivers=rocket.
      - where: image
        text: Build Mesa with Teflon and rocket, and install {rocket.packaged.yocto}.
        commands: ['PACKAGECONFIG:append:pn-mesa = " teflon rocket"', 'IMAGE_INSTALL:append = " libteflon"']
    verify: npu-doctor check
    sources: [https://github.com/openembedded/openembedded-core/blob/wrynose/meta/recipes-graphics/mesa/mesa.inc]

  - id: rocket.teflon-without-rocket
    on: {check: rocket.teflon-driver}
    area: library
    confidence: likely
    title: This Teflon was built without the driver for Rockchip's NPU
    explanation: "{path} does not name rocket anywhere. It is from an older Mesa, or was built for other NPUs only."
    fixes:
      - *mesa
    verify: npu-doctor check
    sources: [https://docs.kernel.org/accel/rocket/index.html]

signatures:
  # Teflon says the same on every NPU.
  - id: rocket.open-line
    match: "Couldn't open kernel device"
    when: {rocket.present: true}
    facts: {path: /dev/accel/accel0}
    candidates: [device.not-in-group]
    checks: [rocket.npu-node, rocket.module, rocket.bound, rocket.node, rocket.teflon-driver]
  - id: rocket.probe-line
    match: 'rocket \S+ .*(?P<problem>failed to (get (resets|clocks) for core \d+|initialize rocket device))'
    unless_followed_by: Rockchip NPU core \d+ version
    from: kernel
    candidates: [rocket.probe-failed]
