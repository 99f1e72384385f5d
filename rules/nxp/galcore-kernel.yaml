# From the boot files to /dev/galcore. One node, mix_gpu_ml, joins the two GPUs and the NPU; galcore binds to that one.
accelerator: galcore

tables:
  - id: galcore.overlays
    rows:
      - when: {scheme: overlays.txt}
        purpose: >-
          On a Verdin iMX8M Plus the base DTB leaves the GPU and NPU nodes off, and the display overlays switch them on.

checks:
  - {id: galcore.hub-device, role: observation, probe: driver-bound, with: {device: "*mix_gpu_ml*", driver: galcore}}
  - {id: galcore.npu-device, role: observation, probe: driver-bound, with: {device: 38500000.*, driver: mxc-gpu}}
  - id: galcore.cores
    role: observation
    probe: content
    with:
      file: [/sys/kernel/debug/gc/info, /sys/bus/platform/drivers/galcore/*/info]
      in: state
      match: 'model +: +(?P<model>\w+)'
      every: true

  - id: galcore.boot
    title: Boot files
    stage: Boot files
    probe: boot-files
    explains: [galcore.hub-node, galcore.npu-node]
    facts: {purpose: "{galcore.overlays.purpose}"}
  - id: galcore.hub-node
    title: GPU and NPU subsystem node
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=fsl,imx8-gpu-ss", read: cores}
    # A driver that runs without a visible node needs none: the tree is hidden, or has a later layout.
    when:
      not: {nxp.galcore-class.status: pass, any: [{nxp.vendor-tree.status: unknown}, {nxp.vendor-tree.reason: missing}]}
  - id: galcore.npu-node
    title: NPU node
    stage: Device tree
    probe: tree-node
    with: {select: [address=38500000, "compatible=fsl,imx8-vipsi"], read: phandle}
    when: {any: [{nxp.vendor-tree.status: {not: unknown}}, {galcore.npu-device.status: {not: pass}}]}
  - id: galcore.npu-listed
    title: Subsystem's list of cores
    stage: Device tree
    when: {galcore.hub-node.status: pass, galcore.hub-node.has: true, galcore.npu-node.status: pass}
    expect: {galcore.hub-node.cells: "{galcore.npu-node.cells}"}
    detail: "{galcore.hub-node.path} lists {galcore.hub-node.cells|count} cores"
  - id: galcore.host-tree
    title: Platform device of the subsystem node
    stage: Device tree
    when: {platform.running: true, galcore.hub-node.status: unknown}
    expect: {galcore.hub-device.device: {exists: true}, galcore.hub-device.reason: {not: no-device}}
    detail: "{galcore.hub-device.detail}"

  - id: galcore.module
    title: galcore driver
    stage: Driver
    probe: kernel-module
    with: &module
      {name: galcore, config: CONFIG_MXC_GPU_VIV, external: true, drivers: galcore, compatible: "fsl,imx8-gpu-ss"}
    explains: [galcore.bound]
    stands_in: true
    facts: &supply
      yocto: kernel-module-imx-gpu-viv
      comes_from: the Yocto recipe kernel-module-imx-gpu-viv, built against this kernel
      purpose: galcore drives the NPU and creates /dev/galcore.
  # A disabled node is why galcore is not loaded, but not why it is missing or unusable: that is a second fault.
  - id: galcore.module-usable
    title: galcore driver, once its node is enabled
    stage: Driver
    probe: kernel-module
    with: *module
    when:
      platform.running: true
      galcore.hub-node.status: fail
      galcore.module.status: fail
      galcore.module.reason: {not: not-loaded}
    facts: *supply
  - id: galcore.bound
    title: galcore bound to the subsystem
    stage: Driver
    probe: driver-bound
    with: {driver: galcore, node: "[[{galcore.hub-node.path}]]", device: "*mix_gpu_ml*"}
    when: {not: {galcore.hub-node.status: skip, galcore.hub-device.reason: no-device}}
    needs: [galcore.hub-node, galcore.host-tree]
  - id: galcore.npu-core
    title: Driver's cores
    stage: Driver
    when: {galcore.bound.status: pass}
    expect:
      galcore.npu-device.reason: {not: no-device}
      any: [{galcore.cores.status: {not: pass}}, {galcore.cores.model: "8000"}]
    detail: "{galcore.npu-device.detail}[[; galcore has the core models {galcore.cores.model} (the NPU is 8000)]]"
    needs: [galcore.npu-node, galcore.npu-listed]
  - id: galcore.alive
    title: State of galcore
    stage: Driver
    when: {galcore.stop-line.seen: true, galcore.bound.status: pass}
    expect: {galcore.stop-line.seen: false}
    detail: galcore stopped after a hang

  - id: galcore.node
    title: NPU device node
    stage: Device node
    probe: device-node
    with: {any_of: [/dev/galcore, /dev/graphics/galcore]}
    # A container without this NPU's runtime may be meant for an add-in card alone.
    when:
      any:
        - {platform.container: false}
        - {galcore.runtimes: {exists: true}}
        - {add-in-card.present: false}
    needs: [galcore.bound]
    facts: {yocto: udev-rules-imx, purpose: libGAL.so opens it for reading and writing at the first inference.}

rules:
  - id: galcore.overlays-not-seen
    on: {check: [galcore.hub-node, galcore.npu-node], reason: disabled}
    when: {platform.running: false, galcore.boot.scheme: none, galcore.boot.mender: false,
           galcore.boot.dtb: {like: "*verdin*"}}
    area: boot
    severity: warning
    confidence: likely
    title: This image has Verdin DTBs, but not the overlays that switch the NPU on
    explanation: >-
      {galcore.boot.dtb|base} leaves {all.path} disabled, as every Verdin DTB does. The display overlays enable them.
      Neither those nor overlays.txt are here, which is fine only if they are on the boot partition.
    fixes:
      - where: image
        text: Check again with the boot partition, by adding --mount BOOT_FOLDER:/boot.
      - where: image
        text: If the boot partition lacks them too, install them there.
        commands: ['IMAGE_BOOT_FILES:append = " overlays.txt overlays/*;overlays/"']
    verify: "npu-doctor check  # on the board; must pass"
    sources: [&overlays "toradex/device-trees (toradex_5.4-2.3.x-imx): overlays/verdin-imx8mp_native-hdmi_overlay.dts"]

  - id: galcore.npu-disabled
    on: {check: galcore.npu-node, reason: disabled}
    when: {galcore.hub-node.status: {not: fail}}
    area: device-tree
    title: The NPU node is disabled, so inference runs on the GPU
    explanation: >-
      galcore silently skips the disabled {path} (ml_vipsi), and models run slowly on the 3D GPU. Either the board's
      device tree leaves the node off, or U-Boot disabled it because this part's NPU is fused off.
    fixes:
      - &by-overlay
        where: board
        when: {galcore.boot.scheme: overlays.txt, galcore.boot.status: skip, given.board: true}
        text: Add an overlay that enables the GPU and NPU nodes. It can be compiled on any machine that has dtc.
        commands:
          - echo '/dts-v1/; /plugin/;' > enable-npu.dts
          - printf '&%s { status = "okay"; };\n' gpu_2d gpu_3d ml_vipsi mix_gpu_ml >> enable-npu.dts
          - dtc -@ -O dtb -o enable-npu.dtbo enable-npu.dts
          - mkdir -p {galcore.boot.folder} && cp enable-npu.dtbo {galcore.boot.folder}
          - sed -i '/enable-npu.dtbo/b; /^fdt_overlays=/s/$/ enable-npu.dtbo/' {galcore.boot.file}
          - reboot
      - &by-fdtput
        where: board
        when: {galcore.boot.scheme: {not: overlays.txt}, galcore.boot.status: skip, given.board: true}
        text: Enable the nodes in {galcore.boot.dtb}, and reboot.
        commands:
          - fdtput -t s {galcore.boot.dtb} /gpu3d@38000000 status okay
          - fdtput -t s {galcore.boot.dtb} /gpu2d@38008000 status okay
          - fdtput -t s {galcore.boot.dtb} {galcore.npu-node.path} status okay
          - fdtput -t s {galcore.boot.dtb} {galcore.hub-node.path} status okay
      - &in-dts
        where: image
        text: Enable the NPU in the board's device tree source, or in an overlay.
        commands:
          - '&gpu_2d { status = "okay"; };'
          - '&gpu_3d { status = "okay"; };'
          - '&ml_vipsi { status = "okay"; };'
          - '&mix_gpu_ml { status = "okay"; cores = <&gpu_3d>, <&ml_vipsi>, <&gpu_2d>; };'
      - &maybe-fused
        where: board
        when: {platform.running: true, galcore.boot.status: unknown}
        text: "If the DTB enables it, read U-Boot's CPU line: an i.MX8MP[6], Lite or UltraLite has the NPU fused off."
    verify: &npu-there npu-doctor check
    sources: [&driver "Freescale/kernel-module-imx-gpu-viv: gc_hal_kernel_platform_imx.c"]

  - id: galcore.nodes-disabled
    on: [{check: [galcore.hub-node, galcore.npu-node], reason: disabled}, {check: galcore.host-tree}]
    area: device-tree
    subject: "{galcore.hub-node.path|or:/mix_gpu_ml}"
    title: The device tree leaves the GPU and NPU nodes disabled
    explanation: >-
      galcore creates /dev/galcore only once it has bound to {galcore.hub-node.path|or:/mix_gpu_ml}. That node and the
      NPU, ml_vipsi, are off unless the DTB or an overlay enables them; on a Verdin module the display overlays do.
    fixes:
      - *by-overlay
      - *by-fdtput
      - where: board
        when: {galcore.boot.scheme: {not: overlays.txt}, platform.compatible: {like: "toradex,*"}}
        text: >-
          On a Verdin module, see that /boot/overlays has verdin-imx8mp_hdmi_overlay.dtbo, and that overlays.txt names
          it.
      - *in-dts
      - where: host
        text: "The device tree is the host's. Run npu-doctor there to see which overlay or DTB is at fault."
    verify: npu-doctor check
    sources: [*driver, *overlays]

  - id: galcore.npu-not-driven
    on: {check: [galcore.npu-listed, galcore.npu-core]}
    area: device-tree
    subject: "{galcore.npu-node.path|or:/vipsi@38500000}"
    title: The NPU is not among galcore's cores, so inference runs on the GPU
    explanation: >-
      The driver takes only the enabled nodes that the cores property of mix_gpu_ml lists. Without the NPU (ml_vipsi, at
      38500000), libGAL.so falls back to the much slower 3D GPU.
    fixes: [*in-dts, *maybe-fused]
    verify: *npu-there
    sources: [*driver]

  - id: galcore.no-device
    area: device-node
    subject: /dev/galcore
    title: libGAL.so could not open /dev/galcore
    explanation: >-
      The node exists once galcore has bound to mix_gpu_ml in the device tree, and in a container only if it is passed
      in. Some builds also say "No such file" when the account may not open it.
    fixes:
      - where: board
        text: If the node is there, the account lacks permission. Join its group, or give it one with a udev rule.
        commands: [ls -l /dev/galcore]
      - where: board
        text: >-
          If not, load the driver. If ls finds nothing, the device tree disables mix_gpu_ml; on a Verdin, see
          /boot/overlays.txt.
        commands: [modprobe galcore, ls -d /sys/bus/platform/devices/*mix_gpu_ml]
      - where: container
        text: Start the container with the device.
        commands: [docker run --device /dev/galcore IMAGE]
    verify: test -r /dev/galcore -a -w /dev/galcore
    sources: [*driver, "stephan-biomedical-engineer/medstack-operating-system: docs/BRINGUP_HMI_STM32MP2.md"]

  - id: galcore.core-clock-missing
    on: {check: galcore.bound, reason: [unbound, deferred]}
    when: {galcore.clock-line.seen: true}
    area: device-tree
    title: galcore cannot get the clock of a core
    explanation: >-
      The nodes gpu_3d, gpu_2d and ml_vipsi each need a clock named "core". One of them has none that the kernel can
      use, so the probe fails and there is no /dev/galcore.
    fixes:
      - where: image
        text: >-
          Keep these nodes' clocks and clock-names as in NXP's imx8mp.dtsi, and use the DTB that was built with this
          kernel.
    verify: test -c /dev/galcore
    sources: [*driver]

  - id: galcore.core-hung
    on: {check: galcore.alive}
    area: kernel-module
    subject: galcore
    title: A GPU or NPU core hung
    explanation: >-
      A job did not finish in time. With recovery=1 galcore resets the core and that job is lost. With recovery=0, the
      default, it stops, and nothing runs on the NPU until the next boot.
    fixes:
      - {where: board, text: "Reboot, then try a model that is known to work, to see whether the model or the board is
          at fault.",
         commands: [reboot]}
      - where: board
        when: {not: {recovers: true}}
        text: "To have the driver reset a hung core, add galcore.recovery=1 to the kernel's command line."
    verify: "dmesg | grep galcore  # after a run, must show no hang"
    sources: ["Freescale/kernel-module-imx-gpu-viv: hal/kernel/gc_hal_kernel.c"]

  - id: galcore.driver-crashed
    area: kernel-module
    subject: galcore
    title: galcore crashed the kernel[[ in {function}]]
    explanation: >-
      The kernel's oops is inside the driver, so the GPU and NPU are unusable until the next boot. Some releases also
      crash while they clean up after a failed probe or at rmmod.
    fixes:
      - {where: board, text: "Look for an earlier error of galcore in the same log, and reboot.", commands: [reboot]}
      - {where: image, text: "Use the latest galcore of your BSP release, built against this kernel."}
    sources: [https://github.com/nxp-imx/linux-imx/pull/29]

  - id: galcore.throttled
    area: environment
    severity: warning
    subject: galcore
    title: The SoC is too hot, and galcore has slowed its clock[[ to {share}/64]]
    explanation: Work on the accelerators can take many times longer until the kernel logs "Hot alarm is canceled."
    fixes: [{where: board, text: "Fit a heat sink or a fan, or lower the load."}]
    verify: "dmesg | grep -i hot  # the last line must say Hot alarm is canceled"
    sources: [*driver]

signatures:
  - id: galcore.open-line
    match: 'Failed to open device(: No such file or directory, Try|, errno=No such file)|"/dev/galcore",.* -1 ENOENT'
    facts: {path: /dev/galcore, module: galcore}
    candidates: [galcore.no-device, galcore.nodes-disabled, module.not-loaded, device.not-passed-in, device.denied]
    checks: [galcore.node, etnaviv.family]
  - match: 'Failed to open device(: Permission denied, Try|, errno=Permission denied)|"/dev/galcore",.* -1 EACCES'
    facts: {path: /dev/galcore, group: video, yocto: udev-rules-imx}
    candidates: [device.not-in-group, device.denied]
    checks: [galcore.node]
  - match: 'Failed to open device(: Operation not permitted, Try|, errno=Operation not p)|"/dev/galcore",.* -1 EPERM'
    facts: {path: /dev/galcore, major: "199", minor: "0"}
    candidates: [device.blocked-by-cgroup]
    checks: [galcore.node]
  - match: 'Failed to open device(: No such device( or address)?, Try again|, errno=No such device)'
    facts: {path: /dev/galcore, module: galcore}
    candidates: [module.not-loaded, device.wrong-number]
    checks: [galcore.node, galcore.bound, etnaviv.family]
  - match: 'Failed to open device(: Is a directory, Try again|, errno=Is a directory)'
    facts: {path: /dev/galcore}
    candidates: [device.not-a-device]
    checks: [galcore.node, etnaviv.family]
  - {match: '_OpenDevice\(\d+\): FATAL', kind: generic, candidates: [galcore.no-device], checks: [galcore.node]}
  - match: '"/dev/graphics/galcore",.* = -1 ENOENT'
    kind: harmless
    meaning: libGAL.so tries this second name whenever it does not find /dev/galcore.
  - match: 'Module galcore not found'
    facts: {module: galcore, yocto: kernel-module-imx-gpu-viv, comes_from: the Yocto recipe kernel-module-imx-gpu-viv}
    candidates: [module.not-installed, module.not-indexed]
    checks: [galcore.module]
  - match: 'galcore: Unknown symbol \w+ \(err'
    from: kernel
    unless_followed_by: Galcore version
    facts: {module: galcore, yocto: kernel-module-imx-gpu-viv}
    candidates: [module.other-kernel, module.dependency-missing]
    checks: [galcore.module]
  # U-Boot announces an overlay before it tries to read the file.
  - match: 'Applying Overlay: (?P<overlay>verdin-imx8mp_\S*(hdmi|lvds|lt8912|sn65dsi84)\S*)'
    followed_by: 'Failed to load|Unable to read file|File not found'
    within: 1
    facts:
      scheme: overlays.txt
      file: /boot/overlays.txt
      folder: /boot/overlays
      purpose: "{galcore.overlays.purpose}"
    candidates: [boot.overlay-file-missing]

  - {id: galcore.clock-line, match: 'galcore: clk_get clk_core failed', from: kernel,
     unless_followed_by: &probed Initialized vivante, candidates: [galcore.core-clock-missing]}
  - match: 'galcore: retry probe'
    from: kernel
    unless_followed_by: *probed
    when: {galcore.bound.status: {not: pass}}
    facts: {driver: galcore, device: 40000000.mix_gpu_ml, bus: platform}
    candidates: [driver.deferred]
    checks: [galcore.bound]
  - {id: galcore.recovery-line, kind: context, match: '\[galcore\]: .* automatic recovery', from: kernel}
  - {id: galcore.stop-line, match: '\[galcore\]: Stop driver to keep scene', from: kernel,
     unless_followed_by: Galcore version, candidates: [galcore.core-hung]}
  - {match: '\[galcore\]: (\w+\[\d+\] hang|Hardware not reset successfully)', from: kernel, standalone: true,
     facts: {recovers: "{galcore.recovery-line.seen}"},
     candidates: [galcore.core-hung]}
  - {match: '\bpc : (?P<function>gck[A-Z]\w+|_DebugfsCleanup)\+0x', from: kernel, standalone: true,
     candidates: [galcore.driver-crashed]}
  - {match: 'Internal error: Oops', followed_by: '\bpc : (?P<function>\w+)\+\S+ \[galcore\]', from: kernel,
     standalone: true, candidates: [galcore.driver-crashed]}
  - match: 'System is too hot\. GPU3D will work at (?P<share>\d+)/64 clock'
    from: kernel
    standalone: true
    severity: warning
    unless_followed_by: Hot alarm is canceled
    candidates: [galcore.throttled]
  - match: 'galcore: loading out-of-tree module taints kernel'
    kind: harmless
    meaning: The kernel says this of every module that is built outside its own tree.
