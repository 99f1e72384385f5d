# Firmware, and the remote processors that run it.
rules:
  - id: firmware.missing
    on: {probe: firmware, reason: missing}
    area: firmware
    title: The firmware [[{all.name} ]]is not installed
    explanation: >-
      The kernel loads it from /lib/firmware, and the processor cannot start without it.[[ There is only a link to
      {dangling}, which does not exist.]][[ {purpose}]]
    fixes: &install
      - where: board
        when: {platform.debian: true}
        text: On Debian or Ubuntu, install {apt}, then reboot.
        commands: ["apt-get install --reinstall -y {apt}"]
      - where: board
        text: Copy it from {comes_from|or:the board's BSP} to /lib/firmware[[/{name}]], then reboot.
      - {where: image, text: "Install {yocto}.", commands: ['IMAGE_INSTALL:append = " {yocto}"']}
      - &host {where: host, when: {given.board: true}, text: "The host loads firmware: make this change there."}
    verify: ["ls -L /lib/firmware/{log-only.name}*  # must list the file", npu-doctor check]
    sources: [&loader https://github.com/torvalds/linux/blob/master/drivers/base/firmware_loader/main.c]

  - id: firmware.corrupt
    on: {probe: firmware, reason: corrupt}
    area: firmware
    title: The firmware [[{all.name} ]]cannot be loaded
    explanation: The file is there, but {problem|or:it is damaged or not for this processor}.[[ {purpose}]]
    fixes: *install
    verify: npu-doctor check
    sources: [&elf https://github.com/torvalds/linux/blob/master/drivers/remoteproc/remoteproc_elf_loader.c]

  - id: firmware.compressed
    on: {probe: firmware, reason: compressed}
    area: firmware
    title: The firmware [[{all.name} ]]is compressed, and this kernel cannot unpack it
    explanation: Without {option|or:CONFIG_FW_LOADER_COMPRESS}, the kernel looks for the plain file only.
    fixes:
      - where: board
        text: Unpack {path|base}, then reboot.
        actions: [{do: copy, from: "{path}", path: "/lib/firmware/{name}"}]
      - where: image
        text: Install it uncompressed, or add the option to the kernel.
        commands: [CONFIG_FW_LOADER_COMPRESS=y, "{option}=y"]
      - *host
    verify: ["test -s /lib/firmware/{name}"]
    sources: [*loader]

  - id: firmware.outside-carveout
    on: {probe: firmware-placement, reason: outside}
    area: memory
    title: The firmware [[{file|base} ]]does not fit the device tree's carve-outs
    explanation: >-
      It is linked for fixed addresses, and Linux loads it only into the processor's memory-region.[[ It needs
      {segment}.]][[ The tree gives {regions}.]] The firmware and the tree have different memory maps.[[ {purpose}]]
    fixes:
      - where: board
        text: Boot the DTB or overlay (.dtbo) that has this firmware's memory map[[, from {comes_from}]].
      - {where: image, text: Take the firmware and the reserved-memory nodes from one SDK release.}
      - *host
    verify: npu-doctor check
    sources: [*elf]

  - id: remoteproc.missing
    on: {probe: remoteproc, reason: missing}
    area: firmware
    title: "The remote processor{all.name|plural:/s} [[{all.name} ]]{all.name|plural:is/are} not registered"
    explanation: >-
      No driver has added it to /sys/class/remoteproc. Its driver is not loaded, or failed to start, often because
      of its memory-region or mailbox.[[ {purpose}]]
    fixes:
      - {where: board, text: Look for the driver's error., commands: [&log "dmesg | grep -iE 'remoteproc|rproc'"]}
      - {where: image, text: "Take the kernel, its modules and the device tree from one BSP release."}
      - *host
    verify: npu-doctor check
    sources: [&core https://github.com/torvalds/linux/blob/master/drivers/remoteproc/remoteproc_core.c]

  - id: remoteproc.offline
    on: {probe: remoteproc, reason: offline}
    area: firmware
    title: "The remote processor{all.name|plural:/s} [[{all.name} ]]{all.name|plural:is/are} not running"
    explanation: >-
      It was stopped, or did not boot. Linux tries only once, so this also happens when the driver loads from an
      initramfs that lacks the firmware[[ {firmware}]].[[ {purpose}]]
    fixes:
      - where: board
        text: Start it. If that fails, the last lines of dmesg give the reason.
        commands: ["echo start > {path}/state"]
      - {where: image, text: "If the initramfs has the driver, add the firmware to it, or take the driver out."}
      - *host
    verify: &running
      - grep -E 'running|attached' {path}/state
      - "grep . /sys/class/remoteproc/*/state  # must say running or attached"
    sources: [*core]

  - id: remoteproc.crashed
    on: {probe: remoteproc, reason: crashed}
    area: firmware
    title: "The remote processor{all.name|plural:/s} [[{all.name} ]]{all.name|plural:has/have} crashed"
    explanation: Its firmware stopped with a fault, and answers nothing until it is started again.[[ {purpose}]]
    fixes:
      - {where: board, text: "Save the kernel's report, then reboot.", commands: [*log]}
      - {where: image, text: "If it recurs, check that the firmware, device tree and libraries are of one release."}
      - *host
    verify: *running
    sources: [*core]

  - id: rpmsg.silent
    on: {probe: rpmsg-channel, reason: silent}
    area: firmware
    title: The firmware on {all.name|or:the remote processor} runs, but does not answer
    explanation: >-
      It has announced no rpmsg endpoint[[, so the runtime cannot reach {channel}]]. It hung while starting, or Linux
      has no rpmsg bus driver.[[ {purpose}]]
    fixes:
      - where: board
        text: Read its log in /sys/kernel/debug/remoteproc/*/trace0, and check that virtio_rpmsg_bus is loaded.
      - {where: image, text: "Take the boot loader, the firmware and the device tree from one SDK release."}
      - *host
    verify: npu-doctor check
    sources:
      - &rpmsg https://github.com/TexasInstruments/processor-sdk-doc/blob/HEAD/source/linux/Foundational_Components_IPC62ax.rst

  - id: rpmsg.endpoint-missing
    on: {probe: rpmsg-channel, reason: missing}
    area: firmware
    title: The firmware on {all.name|or:the remote processor} lacks the endpoint that the runtime uses
    explanation: >-
      It is not the firmware that the runtime needs, or it hung while it was starting.[[ It has announced
      {announced}, but not {channel}.]][[ {purpose}]]
    fixes:
      - {where: board, text: "Install the firmware that belongs to the runtime[[, from {comes_from}]], then reboot."}
      - {where: image, text: "Install {yocto}.", commands: ['IMAGE_INSTALL:append = " {yocto}"']}
      - *host
    verify: npu-doctor check
    sources: [*rpmsg]
