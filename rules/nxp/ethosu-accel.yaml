# The i.MX 93 on a mainline kernel: Linux drives the Ethos-U65 itself, for Mesa's delegate Teflon. The Cortex-M33, its
# firmware and Vela play no part.
accelerator: ethosu-accel

checks:
  # Mainline's tree has the node on every board, so the driver is asked for only where a delegate would use it.
  - id: ethosu-accel.module
    title: ethosu accel driver
    stage: Driver
    runtime: [tflite]
    probe: kernel-module
    with: {name: ethosu, config: CONFIG_DRM_ACCEL_ARM_ETHOSU, drivers: ethosu, compatible: "arm,ethos-u65"}
    explains: [ethosu-accel.bound]
    stands_in: true
    facts: {purpose: It drives the NPU on a mainline kernel.}
  - id: ethosu-accel.bound
    title: ethosu bound to the NPU
    stage: Driver
    runtime: [tflite]
    probe: driver-bound
    with: {driver: ethosu, device: 4a900000.*}
  - id: ethosu-accel.node
    title: NPU device node
    stage: Device node
    runtime: [tflite]
    probe: device-node
    with: {any_of: /dev/accel/accel*, driver: ethosu}
    needs: [ethosu-accel.bound]
    facts: {purpose: Teflon opens it to reach the NPU.}
  - id: ethosu-accel.teflon
    title: Teflon delegate
    runtime: [tflite]
    probe: library
    with:
      name: "{nxp.teflon.path|or:/usr/lib/teflon/libteflon.so}"
      exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
  # NXP's delegate is no fault while it lies unused beside Teflon.
  - id: ethosu-accel.family
    title: Delegate and kernel
    when: {nxp.ethosu-delegate.status: pass}
    expect: {nxp.teflon.status: pass, ethosu.delegate-failed-line.seen: false}
    detail: "{nxp.ethosu-delegate.path} is the delegate for NXP's driver"

rules:
  - id: ethosu-accel.vendor-delegate
    on: {check: ethosu-accel.family}
    area: library
    subject: libethosu_delegate.so
    title: NXP's Ethos-U delegate needs NXP's driver, but this system is set up for mainline's
    explanation: >-
      The delegate opens /dev/ethosu0. Mainline's driver has the same name, but makes a node in /dev/accel for Mesa's
      Teflon. Kernel, DTB and delegate must be all NXP's or all mainline.
    fixes:
      - where: board
        text: >-
          Load {nxp.teflon.path|or:Mesa's libteflon.so} with the int8 model from before Vela. Or boot NXP's kernel and a
          DTB with "arm,ethosu".
    verify: npu-doctor check --require ethosu-accel:tflite
    sources:
      - &driver https://github.com/torvalds/linux/blob/master/drivers/accel/ethosu/ethosu_drv.c
      - &teflon "mesa: src/gallium/frontends/teflon/tfl_device.c"

  - id: ethosu-accel.not-found
    area: library
    confidence: likely
    subject: libteflon.so
    title: Teflon did not find the Ethos-U
    explanation: >-
      It needs a node in /dev/accel from mainline's ethosu driver, and a Mesa that was built with the Gallium driver
      ethosu. It cannot use /dev/ethosu0, which NXP's driver of the same name makes.
    fixes:
      - where: board
        when: {ethosu.present: true}
        text: >-
          This is NXP's driver: load libethosu_delegate.so. Or boot a kernel with CONFIG_DRM_ACCEL_ARM_ETHOSU and its
          own DTB.
      - where: board
        when: {ethosu.present: false}
        text: If that node is there, install a Mesa that has the ethosu driver.
    verify: npu-doctor check --require ethosu-accel:tflite
    sources: [*driver, *teflon]

signatures:
  - match: "Couldn't open kernel device"
    facts: {soc: "{soc.id|or:unknown}"}
    when: {soc: imx93}
    candidates: [ethosu-accel.not-found]
    checks: [ethosu-accel.node, ethosu-accel.bound]
