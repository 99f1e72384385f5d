# The memory map. It may come from an overlay or be part of the DTB, so only the resulting tree is judged.
accelerator: tidl
checks:
  - id: ti.boot
    title: Overlay with TIDL's memory map
    stage: Boot files
    probe: boot-files
    when: &used {ti.used.status: pass}
    explains: [ti.heap-node, ti.shared-memory, ti.heap-name, ti.phys-node, ti.core-node, ti.firmware-fits]
    facts: {comes_from: the kernel build of TI's Edge AI SDK}
  - id: ti.heap-node
    title: Carve-out heap in the device tree
    stage: Device tree
    probe: tree-node
    with: {select: compatible=dma-heap-carveout}
    when: *used
  - id: ti.shared-node
    role: observation
    probe: tree-node
    with: {select: ["name=vision*apps-dma-memory*", "name=edgeai-dma-memory*"], below: /reserved-memory}
  # The maps of J721E and J722S have moved. A range check cannot tell, as other carve-outs may cover the old place.
  - id: ti.map-release
    title: Release of the memory map
    stage: Device tree
    when:
      ti.release.version: {exists: true}
      any:
        - {soc.id: j721e, ti.shared-node.path: {like: "*@b2000000|*@ac000000"}}
        - {soc.id: j722s, ti.shared-node.path: {like: "*@a6000000"}}
    expect: {ti.shared-node.path: {like: "*@{ti.shared.start}"}}
    detail: the tree has {ti.shared-node.path|base}; SDK {ti.release.version} maps 0x{ti.shared.start}
  - id: ti.shared-memory
    title: Memory shared with the cores
    stage: Device tree
    probe: reserved-memory
    with: {start: "0x{ti.shared.start}", size: "{ti.shared.size}"}
    when: {ti.used.status: pass, ti.shared.start: {exists: true}}
    needs: [ti.heap-node, ti.map-release]
    facts: {purpose: libtivision_apps.so maps this range through /dev/mem and shares it with the cores.}
  # The heap's path differs between SDKs and is a string in the library.
  - id: ti.heap-string
    role: observation
    probe: content
    with:
      file: "{ti.find-vision-apps.real_path}"
      match: '/dev/dma_heap/(?:carveout_)?(?P<node>[\w-]*(?:shared|vision|edgeai)[\w-]*)'
  - id: ti.library-soc
    title: SoC that libtivision_apps.so is for
    stage: Versions
    when: {ti.heap-string.node: [edgeai_shared-memories, vision_apps_shared-memories]}
    expect:
      any:
        - {soc.id: am62a, ti.heap-string.node: edgeai_shared-memories}
        - {soc.id: {not: am62a}, ti.heap-string.node: vision_apps_shared-memories}
        - {ti.heap-name.status: pass}
    detail: "{ti.heap-string.detail}"
  - id: ti.heap-name
    title: Name of the carve-out heap
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=dma-heap-carveout name={ti.heap-wanted.node}", read: no-map}
    when: *used
    needs: [ti.heap-node]
  - id: ti.heap-mapped
    title: Mapping of the carve-out heap
    stage: Device tree
    when: {ti.heap-name.status: pass}
    expect: {ti.heap-name.has: false}
    detail: "{ti.heap-name.path} has no-map: {ti.heap-name.has}"
    explains: [ti.heap]
    stands_in: true
  - id: ti.heap-option
    title: Carve-out heap driver
    stage: Driver
    probe: kernel-config
    with: {option: CONFIG_DMABUF_HEAPS_CARVEOUT}
    when: {ti.kernel-known.status: pass}
    explains: [ti.heap]
    stands_in: true
  - {id: ti.other-heap, role: observation, probe: file, with: {any_of: "/dev/dma_heap/*{ti.heap-wanted.node}*"}}
  - id: ti.heap
    title: DMA heap
    stage: Memory
    probe: device-node
    with: {any_of: "{ti.heap-wanted.path}"}
    when: *used
    needs: [ti.heap-node, ti.heap-name]

tables:
  - id: ti.heap-wanted
    rows:
      - {when: {ti.heap-string.status: pass}, node: "{ti.heap-string.node}", path: "{ti.heap-string.found}"}
      - when: {soc.id: am62a}
        node: edgeai_shared-memories
        path: [/dev/dma_heap/carveout_edgeai_shared-memories, /dev/dma_heap/edgeai_shared-memories]
      - node: vision_apps_shared-memories
        path: [/dev/dma_heap/carveout_vision_apps_shared-memories, /dev/dma_heap/vision_apps_shared-memories]

rules:
  - id: ti.memory-map-other-sdk
    on: {check: ti.map-release}
    area: version
    subject: "{ti.shared-node.path}"
    title: The device tree has the memory map of another SDK than the libraries
    explanation: >-
      The reserved memory moved in SDK 8.5 on TDA4VM, and after 11.0 on AM67A. libtivision_apps.so {ti.release.version}
      shares 0x{ti.shared.start} with the cores, but the tree puts that region at {ti.shared-node.path|base}.
    fixes:
      - where: board
        text: >-
          Boot with the {ti.chip.overlay} or DTB, and the firmware, of SDK {ti.release.version}. Or install the
          libraries that match this memory map.
      - {where: image, text: "Take the device tree, the firmware and the libraries from one SDK."}
    verify: npu-doctor check
    subsumes: [ti.firmware-misplaced]
    sources: ["TI vision_apps: platform/<soc>/rtos/app_mem_map.h"]
  - id: ti.library-other-soc
    on: {check: ti.library-soc}
    area: version
    subject: libtivision_apps.so
    title: libtivision_apps.so is built for another SoC than {soc.title}
    explanation: >-
      It opens the heap {ti.heap-string.node}, and only the AM62A names its heap edgeai_shared-memories. The library
      has the addresses and the cores of one SoC compiled in.
    fixes:
      - {where: board, text: "Install the libraries and the firmware from TI's Edge AI image for {soc.title}."}
      - {where: image, text: Build ti-vision-apps and ti-tidl for this board's MACHINE.}
    verify: npu-doctor check
    subsumes: [ti.heap-not-declared, ti.memory-map-missing]
    sources: ["phytec/meta-edgeai-phytec (EDGEAI_CICD_20250324): ti-psdk-rtos/ti-vision-apps.bb"]
  - id: ti.memory-map-moved
    on: {check: ti.shared-memory, reason: not-reserved}
    when:
      ti.shared-node.status: pass
      ti.shared-node.path: {like: "*@*"}
      not: {ti.shared-node.path: {like: "*@{ti.shared.start}"}}
    area: memory
    severity: info
    subject: "{range}"
    title: The memory shared with the cores is not where TI's SDK has it
    explanation: >-
      TI's libtivision_apps.so maps {range}, but the device tree reserves {ti.shared-node.path|base}. That is right
      if the library and the firmware were rebuilt for this map. If not, the library writes into the kernel's memory
      or fails to start.
    fixes:
      - {where: image, text: "Take the overlay, the firmware and libtivision_apps.so from one build."}
    sources: ["TexasInstruments/ProcessorSDK: vision_apps/platform/j721e/rtos/app_mem_map.h"]
  - id: ti.heap-not-declared
    on:
      - {check: [ti.heap-node, ti.heap-name], reason: [missing, disabled]}
      - {check: ti.heap-mapped}
    when: {any: [{ti.shared-memory.status: pass}, {ti.shared-node.status: pass}]}
    area: device-tree
    subject: "{ti.heap-wanted.node}"
    title: The device tree has no usable heap named {ti.heap-wanted.node}
    explanation: >-
      The rest of TIDL's memory map is there. The library takes every buffer from a heap that the kernel names after
      its node, so the node must be enabled and have exactly this name, with no unit address and no no-map.
    fixes:
      - where: image
        text: >-
          Declare {ti.heap-wanted.node} below /reserved-memory with compatible = "dma-heap-carveout" and the reg that
          the SDK's overlay {ti.chip.overlay} gives it, then reboot.
    verify: npu-doctor check
    sources: &heap ["TexasInstruments/ProcessorSDK: app_utils/utils/mem/src/app_mem_linux_dma_heap.c"]
  - id: ti.memory-map-missing
    on:
      - {check: [ti.heap-node, ti.heap-name], reason: [missing, disabled]}
      - {check: ti.shared-memory, reason: not-reserved}
      - {check: ti.heap-mapped}
    area: memory
    subject: /reserved-memory
    title: "The device tree does not reserve TIDL's memory[[ at {address}]]"
    explanation: >-
      The libraries and the firmware are built for fixed addresses[[, among them 0x{ti.shared.start}]], and a DMA heap,
      which TI's Edge AI overlay reserves. Without it the firmware does not load and the library cannot map its memory,
      even as root.
    fixes:
      - where: board
        when: {not: {soc.id: am62a, ti.release.version: {below: "11.1"}}}
        text: >-
          Put {ti.chip.overlay}[[ of SDK {ti.release.version}]] in /boot/dtb/ti. Add ti/{ti.chip.overlay} to
          name_overlays in uEnv.txt (extlinux: its path to fdtoverlays), and reboot.
      - where: board
        when: {given.board: true, soc.id: am62a, ti.release.version: {below: "11.1"}}
        text: Boot the DTB of TI's SDK {ti.release.version}. Up to 10.1 the memory map is in the DTB, not an overlay.
      - where: board
        when: {given.board: true, platform.compatible: {like: "beagle,*"}}
        text: BeagleBoard's kernels from 6.1 on lack it. Build TI's overlay, and merge it into your DTB with fdtoverlay.
      - where: image
        text: Build the Edge AI flavour, whose kernel has the overlay and whose tisdk-uenv selects it.
        commands:
          - ARAGO_BRAND = "{ti.flavour.brand}"
          - DISTROOVERRIDES:append = ":{ti.flavour.override}"
      - {where: host, text: The device tree is the host's. Fix it there.}
    verify: npu-doctor check
    sources:
      - "phytec/meta-edgeai-phytec (EDGEAI_CICD_20250324): linux-ti-staging_%.bbappend"
      - "TexasInstruments/processor-sdk-doc: source/devices/AM62AX/edgeai/faq.rst"
  - id: ti.heap-named-otherwise
    on: {check: ti.heap, reason: missing}
    when: {ti.other-heap.status: pass}
    area: version
    title: "The library opens {path|base}, but the kernel's heap has another name"
    explanation: >-
      TI's later kernels put carveout_ before the name of a heap, and each libtivision_apps.so knows one spelling
      only. The kernel and the library are from different SDKs[[: the heap here is {ti.other-heap.path}]].
    fixes:
      - where: board
        text: Use the kernel of the library's SDK. A link works too, but only until the next boot.
        commands: ["ln -sf {ti.other-heap.path} {path}"]
      - {where: image, text: Build the kernel and ti-vision-apps from one SDK release.}
    verify: test -c {path}
    sources: *heap
  - id: ti.heap-missing
    on: {check: ti.heap, reason: missing}
    area: kernel-module
    confidence: likely
    title: "The kernel made no {path}"
    explanation: >-
      A heap that the device tree declares still needs the driver for carve-out heaps, which is only in TI's kernels and
      those made from them.
    fixes:
      - {where: board, text: See whether the kernel refused the heap., commands: [dmesg | grep -i -e heap -e reserved]}
      - {where: image, text: Use TI's kernel of this SDK., commands: [CONFIG_DMABUF_HEAPS_CARVEOUT=y]}
    verify: test -c {path}
    sources: *heap
  - id: ti.heap-full
    area: memory
    confidence: likely
    title: TIDL's DMA heap is full
    explanation: >-
      The heap has a fixed size and all programs share it. Too many or too large models or frames fill it, and so do
      buffers that stay behind when the C7x hangs.
    fixes:
      - where: board
        text: Stop TIDL's other users, or use fewer models, smaller frames or smaller pools. After a hang, reboot.
      - where: image
        text: Enlarge the heap in the SDK's memory map, then rebuild the overlay, the firmware and the libraries.
    verify: "tail -1 /sys/kernel/debug/dma_buf/bufinfo  # the total must stay below the heap's size"
    sources: *heap
