# The cores' firmware files. U-Boot may have loaded them from elsewhere, so on a board they only explain a dead core.
accelerator: tidl
checks:
  - id: ti.firmware
    title: Firmware file
    stage: Firmware
    for_each: ti.cores
    probe: firmware
    with: {name: "{ti.core.firmware}", machine: "{item.cpu}", section: .resource_table}
    when: {ti.core.firmware: {exists: true}}
    needs: [ti.core-node]
    explains: [ti.core-running]
    stands_in: true
  - id: ti.firmware-text
    role: observation
    for_each: ti.cores
    probe: content
    with: {file: "{ti.firmware.real_path}", in: kernel, match: 'Network version - |com\.ti\.tidl|REMOTE_SERVICE: '}
    when: {item.cpu: c7x, ti.firmware.status: pass, ti.core-answers.status: {not: pass}}
  - id: ti.firmware-kind
    title: Kind of firmware
    stage: Firmware
    for_each: ti.cores
    when: {ti.firmware.status: pass}
    expect: {ti.firmware-text.status: {not: fail}, not: {ti.firmware.real_path: {like: "*ipc_echo_test*"}}}
    detail: "{ti.firmware.name} is {ti.firmware.real_path}"
    facts: {name: "{ti.firmware.name}"}
    explains: [ti.core-running, ti.endpoint]
    stands_in: true
  - id: ti.firmware-fits
    title: Firmware within its carve-outs
    stage: Firmware
    for_each: ti.cores
    probe: firmware-placement
    # The first region holds the vrings. Below DDR lie the TCMs and L2.
    with: {file: "{ti.firmware.path}", node: "{ti.core-node.path}", skip_regions: 1, own_memory_below: "0x80000000"}
    when: {ti.firmware-kind.status: pass}
    needs: [ti.core-node, ti.heap-node, ti.shared-memory]
  - id: ti.firmware-board
    title: Board that the firmware is for
    stage: Firmware
    for_each: ti.cores
    when: {item: mcu2_0, ti.endpoint.reason: silent, ti.endpoint-somewhere.status: pass, ti.firmware.status: pass}
    expect:
      any: [{platform.compatible: {like: "*-evm"}}, {not: {ti.firmware.real_path: {like: "*/vision_apps_evm/*"}}}]
    detail: "{ti.firmware.name} is {ti.firmware.real_path}"
    explains: [ti.endpoint]
  - id: ti.firmware-update-used
    title: Firmware that is loaded
    stage: Firmware
    role: advice
    for_each: ti.cores
    when: {item: c7x_1, ti.updated-firmware.status: pass, ti.firmware.status: pass}
    expect: {ti.firmware.real_path: {like: "{ti.updated-firmware.real_path|dir}/*"}}
    detail: "{ti.firmware.name} is {ti.firmware.real_path}"
  - {id: ti.endpoint-somewhere, role: observation, expect: {ti.endpoint.status: pass}}
  - id: ti.firmware-copy
    role: observation
    for_each: ti.cores
    probe: file
    with:
      in: kernel
      any_of:
        - /lib/firmware/vision_apps_eaik/vx_app_rtos_linux_{item}.out
        - /lib/firmware/vision_apps_evm/vx_app_rtos_linux_{item}.out
  - id: ti.firmware-copy-loads
    role: observation
    for_each: ti.cores
    probe: firmware
    with: {name: "{ti.firmware-copy.path|dir|base}/{ti.firmware-copy.path|base}", machine: "{item.cpu}",
           section: .resource_table}
    when: {ti.firmware-copy.status: pass}

tables:
  # The name is a file of its own, which a link must not replace without a copy.
  - id: ti.own-firmware
    rows: [{when: {ti.firmware.real_path: {like: "*/firmware/{name}"}}, path: "/lib/firmware/{name}"}]
  # A fault of a core that works is only a note, which does not change the exit status.
  - id: ti.idle-firmware
    rows: [{when: {ti.core-answers.status: pass}, name: "{name}"}]

rules:
  - id: ti.firmware-missing
    on: {check: ti.firmware, reason: [missing, corrupt]}
    area: firmware
    title: "TIDL's firmware is missing or unusable: {all.name}"
    idle_title: "The cores run, but could not be started again from {name}"
    explanation: >-
      Each core that libtivision_apps.so opens needs its vision-apps image[[, and this one will not load: {problem}]].
      The names in /lib/firmware are links to vision_apps_eaik/vx_app_rtos_linux_CORE.out, from ti-edgeai-firmware.
    fixes:
      - &install
        where: board
        when:
          any:
            - {ti.firmware-copy.status: fail}
            - {ti.firmware-copy-loads.status: fail}
            - {ti.firmware.real_path: "{ti.firmware-copy.real_path}"}
        text: >-
          Copy vision_apps_eaik and the links to it from /lib/firmware of TI's Edge AI image for this SoC and SDK[[
          ({ti.release.version})]]. Reboot.
      - &relink
        where: board
        when:
          ti.firmware-copy.status: pass
          ti.firmware-copy-loads.status: {not: fail}
          not: {any: [{name: {like: "*/*"}}, {ti.firmware.real_path: "{ti.firmware-copy.real_path}"}]}
        text: Point the names at the vision-apps images, then reboot.
        actions: [{do: link, path: "/lib/firmware/{name}", to: "{ti.firmware-copy.path}"}]
      - &package
        where: image
        text: Install the firmware from meta-edgeai. Its links take priority over the BSP's.
        commands:
          - ARAGO_BRAND = "{ti.flavour.brand}"
          - DISTROOVERRIDES:append = ":{ti.flavour.override}"
          - IMAGE_INSTALL:append = " ti-edgeai-firmware"
      - &host {where: host, text: The host loads the firmware. Fix it there.}
    verify: &loads ["npu-doctor check  # must not name {ti.idle-firmware.name}", npu-doctor check]
    sources: [&recipe "phytec/meta-edgeai-phytec (EDGEAI_CICD_20250324): ti-psdk-rtos/ti-edgeai-firmware.bb"]
  - id: ti.firmware-echo
    on: {check: ti.firmware-kind}
    area: firmware
    title: The cores are given the IPC echo test or other firmware, not TIDL's
    idle_title: "{name} is not TIDL's firmware, and will be loaded at the next boot"
    explanation: >-
      The BSP's default for {all.name|or:each core} is an echo test, which runs no networks and lacks rpmsg_chrdev
      endpoint 13. It is linked for the stock carve-outs, so with the Edge AI overlay it does not even load.
    fixes: [*install, *relink, *package, *host]
    verify: *loads
    sources:
      - "TexasInstruments/processor-sdk-doc: source/linux/Foundational_Components_IPC*.rst"
      - *recipe
  - id: ti.firmware-unchecked-by-u-boot
    on: {check: ti.firmware-fits, reason: outside}
    when: {ti.core-answers.status: pass}
    area: firmware
    severity: info
    title: "{all.item} works, but Linux could not load its firmware file"
    explanation: >-
      {file} loads at {segment}, outside the core's memory-region. Either U-Boot started it without checking that, or
      the file was replaced after the core started.
    fixes:
      - {where: image, text: Take the overlay and the firmware from one build.}
    sources: &loader ["torvalds/linux: drivers/remoteproc/remoteproc_elf_loader.c"]
  - id: ti.firmware-misplaced
    on: {check: ti.firmware-fits, reason: outside}
    area: memory
    title: "The firmware[[ of {all.item}]] is linked for memory that is not reserved for it"
    explanation: >-
      It loads at {segment}, outside the core's carve-outs[[ ({regions})]], and Linux refuses that. Either the Edge AI
      overlay is not applied, or the firmware and the device tree have the memory maps of different SDKs or boards.
    fixes:
      - where: board
        text: >-
          Boot with the {ti.chip.overlay} of the firmware's build[[ (SDK {ti.release.version})]], whose memory-region
          must hold these addresses.
        commands: ["readelf -lW {file}"]
      - {where: image, text: Build the device tree and ti-edgeai-firmware from one memory map.}
      - *host
    verify: npu-doctor check
    sources: *loader
  - id: ti.firmware-for-evm
    on: {check: ti.firmware-board}
    area: firmware
    confidence: likely
    subject: "{ti.firmware.name}"
    title: mcu2_0 runs the firmware for TI's EVM, and hangs
    explanation: >-
      That build sets up the EVM's Ethernet switch before it announces anything, and that never finishes on another
      board. The other cores wait for it.
    fixes:
      - where: board
        text: >-
          Link each core's name to its file in vision_apps_eaik, the starter-kit build, as in this example. Then reboot.
        commands:
          - >-
            test -e /lib/firmware/vision_apps_eaik &&
            ln -sf vision_apps_eaik/vx_app_rtos_linux_mcu2_0.out /lib/firmware/{ti.firmware.name}
      - where: image
        text: Build the Edge AI flavour in place of adas.
        commands:
          - ARAGO_BRAND = "{ti.flavour.brand}"
          - DISTROOVERRIDES:append = ":{ti.flavour.override}"
    verify: npu-doctor check
    sources: ["F4Corsair/bbai64-tidl-port: summary/02-troubleshooting-en.md", *recipe]
  - id: ti.firmware-update-unused
    on: {check: ti.firmware-update-used}
    area: firmware
    severity: info
    subject: "{ti.firmware.name}"
    title: "The C7x firmware was updated in {ti.updated-firmware.path|dir}, but is loaded from elsewhere"
    explanation: >-
      TI's update_target.sh replaces the files in one fixed folder, and {ti.firmware.name} leads to
      {ti.firmware.real_path}. Unless that was replaced too, the old firmware runs and refuses new models.
    fixes:
      - {where: board, text: "Compare the two. If they differ, point the link at the new file and reboot."}
    verify: >-
      md5sum {ti.firmware.real_path} {ti.updated-firmware.path|dir}/*c7*.out  # the first sum must be among the others
    sources: ["TexasInstruments/edgeai-tidl-tools: update_target.sh", "inhandnet/mo-62a: doc/TIDL_11_02_17_00_*.md"]
