# What libtivision_apps.so opens, and the kernel parts behind it. The heap is in memory.yaml.
accelerator: tidl
checks:
  # Most images carry no kernel configuration. That is one gap in the report, as their device nodes are.
  - id: ti.kernel-config
    title: Kernel options
    stage: Driver
    role: advice
    when: {ti.used.status: pass, platform.running: false}
    expect: {ti.has-heap-driver.value: {exists: true}}
    detail: the image has the kernel's configuration
  - id: ti.kernel-known
    role: observation
    expect: {ti.used.status: pass, any: [{platform.running: true}, {ti.has-heap-driver.status: [pass, fail]}]}
  - id: ti.rpmsg-driver
    title: rpmsg character driver
    stage: Driver
    for_each: ti.rpmsg-modules
    probe: kernel-module
    with: {name: "{item}", config: "{item.option}"}
    # On a board they are loaded when a core announces a channel.
    when: {ti.used.status: pass, any: [{platform.running: false}, {ti.endpoint.status: pass}]}
    facts:
      option: "{config}"
      setting: m
      yocto: kernel-modules
      comes_from: TI's kernel
      purpose: TIDL talks to the cores through /dev/rpmsg_ctrl and /dev/rpmsg nodes, which this driver makes.
  - id: ti.dev-mem
    title: /dev/mem
    stage: Device node
    probe: dev-mem
    when: {ti.kernel-known.status: pass}
    facts: {purpose: libtivision_apps.so maps the memory that it shares with the cores through /dev/mem.}
  - id: ti.rpmsg-node
    title: rpmsg control nodes
    stage: Device node
    probe: device-node
    with: {any_of: "/dev/rpmsg_ctrl*"}
    when: {ti.endpoint.status: pass}
    needs: [ti.rpmsg-driver]
  - id: ti.translation-string
    role: observation
    probe: content
    with: {file: "{ti.find-vision-apps.real_path}", match: '/dev/(?:dma-buf-phys|remoteproc\d+)', every: true}
  - id: ti.translation
    title: Device that gives a buffer's physical address
    stage: Device node
    probe: device-node
    with: {any_of: "{ti.translator.path}"}
    when: {ti.used.status: pass, ti.translator.path: {exists: true}, ti.core-state.path: {exists: true}}
    needs: [ti.phys-node]
  - id: ti.phys-node
    title: dma-buf-phys in the device tree
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=ti,dma?buf?phys"}
    when: {ti.used.status: pass, ti.translator.path: /dev/dma-buf-phys, not: {ti.translator.path: {like: "*proc*"}}}
    needs: [ti.heap-node]
    facts: {purpose: "It gives /dev/dma-buf-phys, from which TIDL learns the physical address of a buffer."}
  - id: ti.cdev-option
    title: Character devices for remote processors
    stage: Driver
    probe: kernel-config
    with: {option: CONFIG_REMOTEPROC_CDEV}
    when: {ti.kernel-known.status: pass, ti.translator.path: {like: "*proc*", not: /dev/dma-buf-phys}}
    explains: [ti.translation]
    stands_in: true
  - id: ti.soc-family
    title: SoC family in sysfs
    stage: Driver
    role: advice
    probe: file
    with: {any_of: /sys/devices/soc0/family, in: state}
    when: {ti.endpoint.status: pass}

tables:
  - id: ti.rpmsg-modules
    rows:
      - {id: rpmsg_char, option: CONFIG_RPMSG_CHAR}
      - {id: rpmsg_ctrl, option: CONFIG_RPMSG_CTRL, when: {platform.kernel: {at_least: "5.18"}}}
  - id: ti.translator
    rows:
      - {when: {ti.translation-string.status: pass}, path: "{ti.translation-string.found}"}
      - {when: {ti.find-vision-apps.status: fail, platform.kernel: {at_least: "6.6"}}, path: /dev/remoteproc0}
      - {}

rules:
  - id: ti.kernel-lacks-options
    on:
      - {check: [ti.heap-option, ti.cdev-option, ti.kernel-config]}
      - {check: [ti.core-driver, ti.virtio, ti.rpmsg-driver], reason: not-configured}
    area: kernel-module
    subject: "{all.option}"
    title: "The kernel is built without {all.option}"
    explanation: >-
      TIDL needs the K3 remoteproc drivers, rpmsg's character devices, a carve-out DMA heap, and a call for a buffer's
      physical address. Mainline Linux lacks the last two, so a distribution's kernel will not do.
    fixes:
      - {where: board, text: "Install TI's kernel of the same SDK as the libraries[[ ({ti.release.version})]]."}
      - where: image
        text: Build TI's kernel, or one made from it, with these in a configuration fragment.
        # Built in, a remoteproc driver would start before the root file system has the firmware.
        commands: ["{option}={setting|or:y}"]
      - &host {where: host, text: The kernel is the host's. Fix it there.}
    verify: npu-doctor check
    sources:
      - "TexasInstruments/ProcessorSDK: app_utils/utils/mem/src/app_mem_linux_dma_heap.c"
      - https://github.com/kevinacahalan/meta-beaglebone-ai64-edgeai-sdk-11-00-fix/blob/HEAD/README.md
  - id: ti.container-unprivileged
    on:
      - {check: [ti.dev-mem, ti.heap, ti.rpmsg-node, ti.translation], reason: not-passed-in}
      - {check: ti.dev-mem, reason: no-capability}
    when: {platform.container: true, any: [{reason: not-passed-in}, {platform.root: true}]}
    area: container
    title: "This container may not use {all.path}"
    explanation: >-
      TIDL needs /dev/mem with CAP_SYS_RAWIO, which Docker drops, and the host's DMA heap, remoteproc and rpmsg nodes.
      It makes further rpmsg nodes as it runs, so a fixed list of devices is not enough.
    fixes:
      - where: container
        text: >-
          Start it with the options that this command prints on the host. TI's --privileged -v /dev:/dev grants far
          more.
        commands: [npu-doctor check --container-options]
    verify: npu-doctor check
    subsumes: [ti.translation-missing, ti.heap-missing, device.missing]
    sources: ["TexasInstruments/edgeai-gst-apps: docker/docker_run.sh"]
  - id: ti.needs-root
    on: {check: ti.dev-mem, reason: [no-capability, denied]}
    area: permission
    title: "TIDL needs root to open /dev/mem[[, and {user} may not]]"
    explanation: >-
      libtivision_apps.so opens /dev/mem for writing, which needs CAP_SYS_RAWIO, so neither chmod nor the group kmem
      helps. It carries on after the failure, which is why mapping errors and a crash follow.
    fixes:
      - where: board
        text: Run it as root, with the two variables that sudo drops. In a virtual environment, name its python3.
        commands: ['sudo -E env LD_LIBRARY_PATH="$LD_LIBRARY_PATH" PYTHONPATH="$PYTHONPATH" {given.app|or:COMMAND}']
      - where: image
        text: >-
          Give its service User=root, or AmbientCapabilities=CAP_SYS_RAWIO and udev rules for /dev/mem, /dev/dma_heap/*,
          /dev/rpmsg* and {ti.translator.path|or:/dev/remoteproc0}.
      - where: container
        text: Run it as root, with the options that this command prints on the host.
        commands: [npu-doctor check --container-options]
    verify:
      - npu-doctor check --service {platform.unit}
      - "npu-doctor check  # started as you now start the program, must pass"
    subsumes: [device.denied, device.not-in-group]
    sources:
      - "TexasInstruments/ProcessorSDK: app_utils/utils/mem/src/app_mem_linux_dma_heap.c"
      - "torvalds/linux: drivers/char/mem.c"
  - id: ti.translation-missing
    on: {check: ti.translation, reason: missing}
    area: device-node
    title: "There is no {path}, which TIDL needs for its buffers"
    explanation: >-
      The library asks the kernel for each buffer's physical address. TI's kernels 5.10 and 6.1 answer on
      /dev/dma-buf-phys, and those from 6.6 on /dev/remoteproc0. Each release of the library uses only one of the two[[,
      and this kernel is {platform.kernel}]].
    fixes:
      - {where: board, text: "Boot TI's kernel and device tree of the library's SDK[[ ({ti.release.version})]]."}
      - where: image
        when: {path: {like: "*proc*"}}
        text: Build TI's kernel, 6.6 or later, with the remoteproc character devices.
        commands: [CONFIG_REMOTEPROC_CDEV=y]
      - where: image
        when: {path: /dev/dma-buf-phys}
        text: Build TI's kernel 5.10 or 6.1 with its dma-buf-phys driver, and keep the overlay's dma_buf_phys node.
      - *host
    verify: test -c {path}
    sources: &mem ["TexasInstruments/ProcessorSDK: app_utils/utils/mem/src/app_mem_linux_dma_heap.c"]
  - id: ti.translation-refused
    area: kernel-module
    title: The kernel lacks TI's call for a buffer's physical address
    explanation: >-
      The library opened the device, but the request failed. Only TI's kernels and those made from them have it;
      mainline Linux has /dev/remoteproc0 without it.
    fixes:
      - {where: board, text: Boot TI's kernel of the same SDK as libtivision_apps.so.}
      - {where: image, text: "Build TI's kernel, or carry its remoteproc dma-buf patches in yours."}
    verify: "uname -r  # must name TI's kernel of the SDK"
    sources: *mem
  - id: ti.registers-refused
    area: kernel-module
    confidence: likely
    title: "The kernel refuses to map the registers at {address}"
    explanation: >-
      The library maps the global timer and the hardware spinlocks through /dev/mem. With CONFIG_IO_STRICT_DEVMEM, the
      kernel keeps user space from registers that a driver has claimed.
    fixes:
      - {where: board, text: Add iomem=relaxed to the kernel's command line and reboot.}
      - {where: image, text: Build the kernel without that option., commands: ["# CONFIG_IO_STRICT_DEVMEM is not set"]}
    verify: "cat /proc/cmdline  # must have iomem=relaxed, unless the kernel was rebuilt"
    sources: ["torvalds/linux: drivers/char/mem.c"]
  - id: ti.soc-unknown-to-library
    on: {check: ti.soc-family}
    area: kernel-module
    severity: warning
    confidence: likely
    title: The kernel does not say which SoC this is
    explanation: libti_rpmsg_char.so reads /sys/devices/soc0/family to find the cores, and that file is missing.
    fixes:
      - where: image
        text: Keep the chipid node enabled in the device tree. Every kernel for these SoCs has its driver.
      - {where: container, text: Let it see the host's /sys/devices/soc0.}
    verify: test -e /sys/devices/soc0/family
    sources: ["TI ti-rpmsg-char: src/soc.c"]
