# The remote processors: in the tree, driven, running, and answering over rpmsg.
accelerator: tidl
checks:
  - id: ti.core-node
    title: Core in the device tree
    stage: Device tree
    for_each: ti.cores
    probe: tree-node
    with: {select: "name={ti.driver.kind}@{item.at}", read: firmware-name}
    when: {ti.used.status: pass}
    facts: {purpose: "libtivision_apps.so opens this core, as {item}, whichever model is run."}
  - id: ti.cluster
    role: observation
    for_each: ti.cores
    probe: tree-node
    with: {select: "name=r5fss@{item.cluster}", read: "ti,cluster-mode"}
  - id: ti.cluster-split
    title: Mode of the R5F cluster
    stage: Device tree
    for_each: ti.cores
    when: {item: {like: "mcu*_1"}, ti.core.needed: true, ti.cluster.status: pass}
    # Lockstep is the driver's default, but a part may be fused for split mode, which an image does not show.
    expect:
      any: [{ti.cluster.has: true, ti.cluster.cells: {not: 1}}, {ti.cluster.has: false, platform.running: false}]
    detail: "ti,cluster-mode in {ti.cluster.path} is {ti.cluster.cells|or:not set}"
    explains: [ti.core-running]
    stands_in: true
  - id: ti.cluster-order
    title: Start of the cluster's first R5F
    stage: Driver
    for_each: ti.cores
    when: {item: {like: "mcu*_1"}, ti.r5f-timeout.seen: true}
    expect: {ti.r5f-timeout.first: {not: "{item.cluster}"}}
    detail: the driver gave up waiting for {item.cluster}.r5f
    facts: {first: "{item.cluster}"}
    explains: [ti.core-running]
  - id: ti.core-driver
    title: Remote processor driver
    stage: Driver
    for_each: ti.cores
    probe: kernel-module
    with: {name: "{ti.driver.module}", config: "{ti.driver.option}"}
    when: {ti.core.needed: true, ti.core-state.status: {not: pass}, ti.core-state.reason: {not: [offline, crashed]}}
    facts: &module {option: "{config}", setting: m, yocto: kernel-modules, comes_from: TI's kernel}
    explains: [ti.core-running]
    stands_in: true
  - id: ti.core-bound
    title: Core bound to its driver
    stage: Driver
    for_each: ti.cores
    probe: driver-bound
    with: {driver: "{ti.driver.name}", node: "{ti.driver.node}"}
    when: {ti.core.needed: true, ti.core-state.reason: missing}
    explains: [ti.core-running]
  - {id: ti.core-state, role: observation, for_each: ti.cores, probe: remoteproc, with: {name: "{item.at}.*"}}
  - id: ti.core-answers
    role: observation
    for_each: ti.cores
    probe: rpmsg-channel
    with: {processor: "{ti.core-state.path}", channel: "rpmsg_chrdev:13"}
    when: {ti.core-state.status: pass}
  - id: ti.core-running
    title: Core running
    stage: Firmware
    for_each: ti.cores
    probe: remoteproc
    with: {name: "{item.at}.{ti.driver.kind}"}
    when: {ti.core.needed: true}
    needs: [ti.core-node, ti.firmware-fits]
  - id: ti.endpoint
    title: OpenVX endpoint of the core
    stage: Firmware
    for_each: ti.cores
    probe: rpmsg-channel
    with: {processor: "{ti.core-running.path}", channel: "rpmsg_chrdev:13"}
    when: {ti.core-running.status: pass}
    needs: [ti.firmware-fits]
  # The cores announce this one after they have all met, so it tells something only when each has the first.
  - id: ti.services
    title: Remote services endpoint of the core
    stage: Firmware
    role: advice
    for_each: ti.cores
    probe: rpmsg-channel
    with: {processor: "{ti.core-running.path}", channel: "rpmsg_chrdev:{ti.services-endpoint.number}"}
    when: {ti.all-answer.status: pass}
    facts: {number: "{ti.services-endpoint.number}"}
  - {id: ti.all-answer, role: observation, expect: {ti.endpoint.status: {not: [fail, skip, unknown]}}}
  - id: ti.virtio
    title: rpmsg bus driver
    stage: Driver
    probe: kernel-module
    with: {name: virtio_rpmsg_bus, config: CONFIG_RPMSG_VIRTIO}
    # On a board the module is loaded when the first core starts.
    when: {ti.used.status: pass, any: [{platform.running: false}, {ti.core-running.status: pass}]}
    facts: *module
    explains: [ti.endpoint]
    stands_in: true
  - id: ti.system-firmware
    title: Version of the system firmware
    stage: Versions
    when: {ti.endpoint.reason: silent, ti.release.version: {at_least: 9}, ti.sysfw.seen: true}
    # Up to 2022 the system firmware was numbered by year.
    expect:
      any:
        - {ti.endpoint.status: pass}
        - {ti.sysfw.major: {below: 19}, ti.release.version: {below: "{ti.sysfw.major}.99"}}
    detail: the system firmware is {ti.sysfw.version}, the SDK {ti.release.version}
    explains: [ti.endpoint]
  - id: ti.linux-timer
    role: observation
    probe: tree-node
    with: {select: [name=timer@2400000, name=timer@2410000, name=timer@2420000]}
  - id: ti.timers
    title: The DSPs' timers
    stage: Versions
    for_each: ti.cores
    when: {soc.id: j721e, item.cpu: [c7x, c66x], ti.endpoint.reason: silent}
    expect: {ti.linux-timer.status: fail}
    detail: "{ti.linux-timer.detail}"
    explains: [ti.endpoint]
  - id: ti.service-loads
    role: observation
    probe: content
    with:
      file: ["/etc|lib/systemd/system/*.service", /etc/rc.local, "/usr/local/bin|sbin/*.sh"]
      match: '(?:modprobe|insmod) .*ti.k3.(?:dsp|r5).remoteproc'

tables:
  - id: ti.driver
    rows:
      - when: {item.cpu: arm}
        kind: r5f
        module: ti_k3_r5_remoteproc
        option: CONFIG_TI_K3_R5_REMOTEPROC
        name: k3_r5_rproc
        node: "{ti.cluster.path}"
      - kind: dsp
        module: ti_k3_dsp_remoteproc
        option: CONFIG_TI_K3_DSP_REMOTEPROC
        name: k3-dsp-rproc
        node: "{ti.core-node.path}"
  - id: ti.core
    rows:
      - {when: {ti.used.status: fail}, needed: false}
      # BeagleBoard's tree keeps two R5Fs from starting on purpose, and TIDL is reported to work with it.
      - when: {any: [{ti.core-node.text: {like: "*.dontload"}}, {ti.core-state.firmware: {like: "*.dontload"}}]}
        needed: false
      - {when: {item.firmware: {exists: false}}, needed: true}
      - {when: {ti.core-state.firmware: {exists: true}}, needed: true, firmware: "{ti.core-state.firmware}"}
      - {when: {ti.core-node.text: {exists: true}}, needed: true, firmware: "{ti.core-node.text}"}
      - {needed: true, firmware: "{item.firmware}"}
  - id: ti.services-endpoint
    rows: [{when: {soc.id: am62a}, number: 14}, {number: 21}]

rules:
  - id: ti.cluster-lockstep
    on: {check: ti.cluster-split}
    area: device-tree
    subject: "{ti.cluster.path}"
    title: "The R5F cluster is in lockstep, so there is no {all.item}"
    explanation: >-
      In lockstep the two cores of a cluster act as one, and {item.at}.r5f is never registered. libtivision_apps.so
      opens both, so its IPC set-up fails although the C7x runs.
    fixes:
      - where: image
        text: "Set ti,cluster-mode = <0> in {ti.cluster.path}, rebuild the DTB and reboot."
        commands: ["&{ti.cluster.label} { ti,cluster-mode = <0>; };"]
    verify: npu-doctor check
    sources: ["torvalds/linux: Documentation/devicetree/bindings/remoteproc/ti,k3-r5f-rproc.yaml"]
  - id: ti.cluster-timed-out
    on: {check: ti.cluster-order}
    area: firmware
    subject: "{first}.r5f"
    title: "{first}.r5f did not start in time, so the second R5F was never registered"
    explanation: >-
      The driver waits only briefly for the first core of a cluster. That is too short when the driver is loaded before
      the root file system has the firmware, and U-Boot has not started the cores. TIDL needs both.
    fixes:
      - {where: board, text: "With its firmware in /lib/firmware, let U-Boot start the cores (dorprocboot=1)."}
      - where: board
        text: Or blacklist both remoteproc modules and load them from a service, R5F first. Reboot; do not unbind.
    verify: npu-doctor check
    sources: &ports ['the notes "Running YOLO26n-OBB on the BeagleBone AI-64 NPU" on GitHub, sections 2, 6 and 7']
  - id: ti.driver-loaded-late
    on: {check: ti.core-driver, reason: blacklisted}
    when: {platform.running: false, ti.service-loads.status: pass}
    area: kernel-module
    severity: info
    title: "{all.module} will be loaded by {ti.service-loads.path|base}, not by udev"
    explanation: The blacklist only stops automatic loading. The cores start if that service or script is run at boot.
    sources: *ports
  - id: ti.driver-blacklisted
    on: {check: ti.core-driver, reason: blacklisted}
    when: {platform.running: false}
    area: kernel-module
    severity: warning
    title: "{all.module} will not be loaded at boot"
    explanation: >-
      {blacklist} blacklists it. Some ports do so to start the cores later from a service, but none was found here.
      Without the driver the cores stay off.
    fixes:
      - {where: image, text: "Remove the line from {blacklist}, or run modprobe {module} before the application."}
    verify: npu-doctor check
    sources: *ports
  - id: ti.core-crashed
    on: {check: ti.core-running, reason: crashed}
    area: firmware
    title: "{all.item} {all.item|plural:has/have} crashed"
    explanation: >-
      The firmware on {all.name} has stopped. The cores synchronise only at start-up, and ignore a request to stop,
      so one cannot be restarted alone.
    fixes:
      - where: board
        text: Save the core's trace, then reboot.
        commands: ["cat /sys/kernel/debug/remoteproc/{path|base}/trace0", reboot]
    verify: npu-doctor check
    sources: [https://github.com/inhandnet/mo-62a/blob/HEAD/doc/AM62A_AI_Stack_ZH.md]
  - id: ti.system-firmware-old
    on: {check: ti.system-firmware}
    area: version
    confidence: likely
    subject: system firmware
    title: "The bootloader's system firmware {ti.sysfw.version} is older than SDK {ti.release.version}"
    explanation: >-
      The cores run but announce nothing, since their resources come from the system firmware. A version such as 21.x
      names a year, and is older than 9.x. This happens when an old bootloader in eMMC starts a new SD card.
    fixes:
      - where: board
        text: >-
          Boot with this SDK's tiboot3.bin, tispl.bin, u-boot.img and sysfw.itb (TDA4VM). On a BeagleBone AI-64, hold
          BOOT to use those on the SD card.
      - {where: image, text: "Build the bootloader, the firmware and the libraries from one release."}
    verify: npu-doctor check
    sources: *ports
  - id: ti.timers-taken
    on: {check: ti.timers}
    area: device-tree
    confidence: likely
    subject: "{ti.linux-timer.path}"
    title: Linux owns a timer that the DSP firmware needs
    explanation: >-
      The firmware on {all.item} runs but announces nothing. It takes its tick from the first main-domain timers, and
      {ti.linux-timer.path|base} is enabled for Linux.
    fixes:
      - {where: image, text: Set status = "reserved" in main_timer0 to main_timer5. Rebuild the DTB and reboot.}
    verify: npu-doctor check
    sources: [https://github.com/Mohamed-Khalid1/beaglebone-ai64-adas/blob/HEAD/docs/04-c7x-enablement.md]
  - id: ti.device-manager-plain
    on: {check: ti.endpoint}
    when: {soc.id: am62a, item: mcu1_0}
    area: firmware
    confidence: likely
    subject: tispl.bin
    title: The device manager R5F does not run vision-apps
    explanation: >-
      On AM62A the library also opens mcu1_0, whose firmware is inside the bootloader's tispl.bin. It has not announced
      rpmsg_chrdev endpoint 13, so the bootloader is probably the plain BSP's.
    fixes:
      - {where: board, text: "Boot with the tiboot3.bin, tispl.bin and u-boot.img of the same Edge AI SDK."}
      - where: image
        text: Build U-Boot with meta-edgeai.
        commands:
          - ARAGO_BRAND = "{ti.flavour.brand}"
          - DISTROOVERRIDES:append = ":{ti.flavour.override}"
    verify: npu-doctor check
    sources: ["phytec/meta-edgeai-phytec (EDGEAI_CICD_20250324): u-boot-ti-staging_%.bbappend"]
  - id: ti.core-silent
    on: {check: [ti.endpoint, ti.services]}
    area: firmware
    title: "TIDL cannot talk to {all.item|or:a remote core}"
    explanation: >-
      TIDL needs rpmsg_chrdev endpoint {number|or:13} of every core. A core counts as running even if its firmware is
      the IPC echo test, hangs under an older bootloader, or is stuck after a program was ended with SIGKILL.
    fixes:
      - where: board
        text: Read the cores' log while nothing else uses them; it shows where the firmware stopped. Then reboot.
        commands: [/opt/vision_apps/vx_app_arm_remote_log.out]
      - where: board
        when: {given.board: false}
        text: Check that the firmware links lead to vision_apps_eaik, and that the bootloader is the SDK's own.
        commands: ["ls -l /lib/firmware/*-fw", dmesg | grep ti-sci]
      - {where: image, text: "Build bootloader, firmware and libraries for this board, from one release."}
    verify: npu-doctor check
    sources:
      - "TexasInstruments/ProcessorSDK: app_utils/utils/ipc/src/app_ipc_linux.c"
      - "TI ti-rpmsg-char: src/rpmsg_char.c"
  - id: ti.core-not-started
    area: firmware
    title: "A core that TIDL needs is not running[[ ({core})]]"
    explanation: >-
      A core is offline when its firmware is missing or does not fit the reserved memory. It is absent without its
      driver, with its node disabled, or in an R5F cluster in lockstep. A service may also have started too early.
    fixes:
      - where: board
        text: >-
          See why. Check /lib/firmware, the Edge AI overlay, ti_k3_dsp_remoteproc, ti_k3_r5_remoteproc and
          ti,cluster-mode = <0>.
        commands: [dmesg | grep -e remoteproc -e rproc, "grep . /sys/class/remoteproc/*/state"]
      - {where: image, text: "If it works when run later, make the service wait for the cores' rpmsg_chrdev endpoints."}
    verify: npu-doctor check
    sources: ["TI ti-rpmsg-char: src/rpmsg_char.c"]
