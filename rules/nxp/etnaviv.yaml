# The i.MX 8M Plus on a mainline kernel: the DRM driver etnaviv, and Mesa's TensorFlow Lite delegate Teflon.
accelerator: etnaviv

tables:
  - id: package
    extends: true
    rows:
      - when:
          library: libteflon.so
          any: &packaged [{distro.debian: {at_least: 13}}, {platform.os_release: {matches: '(?i)ubuntu 26\.'}}]
        apt: mesa-teflon-delegate
        comes_from: the package mesa-teflon-delegate
      - when: {library: libteflon.so, distro.yocto: {at_least: "5.3"}}
        comes_from: the package libteflon, which needs teflon in Mesa's PACKAGECONFIG
      - {when: {library: libteflon.so}, comes_from: "a Mesa built with -Dteflon=true (Debian has one from 13 on)"}
  - id: etnaviv.debian
    rows: [{when: {any: *packaged}, package: mesa-teflon-delegate}]

checks:
  - id: etnaviv.npu-device
    role: observation
    probe: driver-bound
    with: &npu {driver: etnaviv-gpu, device: 38500000.*}
  # NXP's libraries are no fault while they lie unused beside Teflon.
  - id: etnaviv.family
    title: Delegate and kernel
    stage: Driver
    when:
      any:
        - {nxp.vx-delegate.status: pass}
        - {nxp.openvx.status: pass, nxp.gal.status: pass}
        - {galcore.open-line.seen: true}
    expect: {nxp.teflon.status: pass, nxp.gal.in_app: {not: true}, galcore.open-line.seen: false}
    detail: >-
      the kernel is set up for etnaviv, and NXP's libraries for galcore are installed[[ in {nxp.gal.path|dir}]]

  - {id: etnaviv.boot, title: Boot files, stage: Boot files, probe: boot-files, explains: [etnaviv.npu-node]}
  - id: etnaviv.npu-node
    title: NPU node
    stage: Device tree
    probe: tree-node
    with: {select: "address=38500000 compatible=vivante,gc"}
    when: {any: [{nxp.mainline-tree.status: {not: unknown}}, {etnaviv.npu-device.status: {not: pass}}]}
  - id: etnaviv.module
    title: etnaviv driver
    stage: Driver
    probe: kernel-module
    with: {name: etnaviv, config: CONFIG_DRM_ETNAVIV, drivers: etnaviv-gpu, compatible: "vivante,gc"}
    explains: [etnaviv.bound]
    stands_in: true
    facts: {yocto: kernel-module-etnaviv, purpose: etnaviv drives the NPU on a mainline kernel.}
  - id: etnaviv.bound
    title: etnaviv bound to the NPU
    stage: Driver
    probe: driver-bound
    with: *npu
    needs: [etnaviv.npu-node]
  - id: etnaviv.node
    title: Render node of etnaviv
    stage: Device node
    probe: device-node
    with: {any_of: /dev/dri/renderD*, driver: etnaviv}
    needs: [etnaviv.bound]
    facts: {purpose: Teflon opens this render node to reach the NPU.}
  - id: etnaviv.teflon
    title: Teflon delegate
    runtime: [tflite]
    probe: library
    with:
      name: "{nxp.teflon.path|or:/usr/lib/teflon/libteflon.so}"
      exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: etnaviv.teflon-link
    role: observation
    probe: library
    with: &link {name: /usr/lib/teflon/libteflon.so}
    when: {nxp.teflon.status: fail, etnaviv.teflon.status: skip}
  - id: etnaviv.teflon-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {etnaviv.teflon-link.dangling: {exists: true}}

  - id: etnaviv.model-target
    title: NPU that the model is for
    stage: Model
    when: &for-npu
      model.status: pass
      given.backend: {not: cpu}
      add-in-model.for_card: false
    expect:
      model.format: tflite
      model.custom_operators: {not: [ethos-u, NeutronGraph, NeutronOp, edgetpu-custom-op]}
    detail: "{model.path|base} is a {model.format} model[[ with the custom operator {model.custom_operators}]]"
  - id: etnaviv.model-precision
    title: Model's precision
    stage: Model
    role: advice
    when: *for-npu
    expect: {model.precision: {not: [float, hybrid]}}
    detail: "{model.path|base} is {model.precision}"
    needs: [etnaviv.model-target]
  - id: etnaviv.model-scales
    title: Model's scales
    stage: Model
    role: advice
    when: {all: [*for-npu], model.precision: integer}
    expect: {model.per_channel: false}
    detail: "{model.path|base} is quantized per channel: {model.per_channel}"
    needs: [etnaviv.model-target]

rules:
  - id: etnaviv.mainline-dtb-with-galcore
    on: {check: etnaviv.family}
    when: {any: [{nxp.galcore-module.status: pass}, {nxp.galcore-module.file: {exists: true}}]}
    area: device-tree
    subject: galcore
    title: galcore and NXP's libraries are installed, but the device tree is a mainline one
    explanation: >-
      galcore binds to a node "fsl,imx8-gpu-ss" (mix_gpu_ml), which only NXP's device trees have. This one describes the
      cores as "vivante,gc", for etnaviv, so there will be no /dev/galcore.
    fixes:
      - {where: board, text: "Boot NXP's kernel, or your module vendor's, with the DTB that was built with it."}
      - &nxp-bsp
        where: image
        text: For NXP's stack, build NXP's kernel and DTBs. meta-freescale defaults to mainline.
        commands: ['IMX_DEFAULT_BSP = "nxp"']
      - {where: board, text: "Or stay with mainline, and use etnaviv with Mesa's delegate libteflon.so."}
    verify: npu-doctor check
    sources:
      - &driver "Freescale/kernel-module-imx-gpu-viv: gc_hal_kernel_platform_imx.c"
      - &teflon https://docs.mesa3d.org/teflon.html
    subsumes: [module.not-configured, module.not-installed, module.not-loaded, module.blacklisted, driver.other-driver,
               etnaviv.npu-not-described]

  - id: etnaviv.vendor-libraries
    on: {check: etnaviv.family}
    area: library
    subject: libvx_delegate.so
    title: NXP's libraries need galcore, but this is a mainline kernel with etnaviv
    explanation: >-
      libvx_delegate.so, TIM-VX and libOpenVX reach the NPU only through /dev/galcore. A mainline device tree gives the
      NPU to etnaviv, whose delegate is Mesa's Teflon. Kernel, DTB and delegate must be all NXP's or all mainline.
    fixes:
      - where: board
        when: {nxp.teflon.status: fail}
        text: Install {etnaviv.debian.package}.
        commands: ["apt-get install -y {etnaviv.debian.package}"]
      - where: image
        when: {nxp.teflon.status: fail, distro.yocto: {at_least: "5.3"}}
        text: Build Teflon, which openembedded-core has from Yocto 5.3 (whinlatter) on.
        commands: ['PACKAGECONFIG:append:pn-mesa = " etnaviv teflon"', 'IMAGE_INSTALL:append = " libteflon"']
      - where: board
        text: >-
          Load {nxp.teflon.path|or:Mesa's libteflon.so} as the delegate in place of libvx_delegate.so. Or boot NXP's
          kernel with its own DTB.
      - *nxp-bsp
    verify: npu-doctor check --require etnaviv:tflite
    sources: [*driver, *teflon]
    subsumes: [etnaviv.npu-not-described]

  - id: etnaviv.npu-not-described
    on: {check: etnaviv.npu-node, reason: missing}
    area: device-tree
    subject: npu@38500000
    title: This mainline device tree has no node for the NPU
    explanation: >-
      It lacks /soc@0/npu@38500000 ("vivante,gc"), so etnaviv can drive only the GPUs. Older mainline kernels do not
      describe the NPU.
    fixes:
      - where: board
        text: "Boot a newer kernel with its own DTB; Linux 6.12 has the node. Or use NXP's kernel with galcore."
    verify: &npu-there test -e /sys/bus/platform/devices/38500000.npu
    sources: [&dtsi https://github.com/torvalds/linux/blob/master/arch/arm64/boot/dts/freescale/imx8mp.dtsi]

  - id: etnaviv.npu-disabled
    on: {check: etnaviv.npu-node, reason: disabled}
    area: device-tree
    title: The NPU node {path} is disabled
    explanation: >-
      Mainline leaves it enabled, so the board's device tree or U-Boot switched it off. U-Boot does that on parts whose
      NPU is fused off.
    fixes:
      - where: board
        when: {platform.running: true}
        text: Read U-Boot's CPU line. An i.MX8MP[6], Lite or UltraLite has no NPU; you then need a different chip.
      - {where: image, text: Enable it in the board's device tree source., commands: ['&npu { status = "okay"; };']}
    verify: *npu-there
    sources: [*dtsi, https://github.com/u-boot/u-boot/blob/master/arch/arm/mach-imx/imx8m/soc.c]

  - id: etnaviv.no-device
    area: device-node
    subject: /dev/dri
    title: Teflon could not open a render node of etnaviv
    explanation: >-
      libteflon.so needs read and write access to the /dev/dri/renderD* node of the etnaviv driver. That exists only on
      a mainline kernel and DTB, not on NXP's with galcore, and usually belongs to the group render.
    fixes:
      - where: board
        text: Load the driver, and see which driver each node has. Add the application's account to that node's group.
        commands: [modprobe etnaviv, ls -l /sys/class/drm/renderD*/device/driver /dev/dri]
      - where: container
        text: Start the container with etnaviv's render node.
        commands: [docker run --device /dev/dri/renderD128 IMAGE]
    verify: npu-doctor check --require etnaviv:tflite
    sources: [*teflon]

  - id: etnaviv.model-per-channel
    on: {check: etnaviv.model-scales}
    area: model
    severity: warning
    confidence: likely
    subject: "{given.model}"
    title: "{given.model|base} is quantized per channel, which Teflon may leave to the CPU"
    explanation: >-
      Teflon takes convolutions whose weights have one scale for the whole tensor. This model's have one for each
      channel.
    fixes:
      - where: pc
        text: "Quantize the model per tensor. To see what Teflon takes, run it with TEFLON_DEBUG=verbose."
    verify: npu-doctor check --model {given.model}
    sources: [*teflon]

signatures:
  - id: etnaviv.open-line
    match: "Couldn't open kernel device"
    when: {rocket.present: false, soc: {not: imx93}}
    facts: {soc: "{soc.id|or:unknown}", path: /dev/dri/renderD128, group: render}
    candidates: [etnaviv.no-device, device.not-in-group, galcore.teflon-on-vendor-kernel]
    checks: [etnaviv.node, etnaviv.bound]
  - match: 'etnaviv has been instantiated on a NPU, for which the UAPI is still experimental'
    kind: harmless
    meaning: etnaviv says this of every NPU that it finds.
