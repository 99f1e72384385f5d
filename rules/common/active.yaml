# What only --active shows.
rules:
  - id: device.open-refused
    on: {probe: open-device, reason: refused}
    area: device-node
    title: "{path} is there, but opening it fails with {error}"
    explanation: >-
      Its owner and mode allow it, so the driver or a security module refuses. The driver may start the hardware or
      load firmware at this point.
    fixes:
      - {where: board, text: The end of the kernel's log gives the reason., commands: [dmesg | tail]}
    verify: &again npu-doctor check --active
    sources: [&open https://man7.org/linux/man-pages/man2/open.2.html]

  - id: device.open-stuck
    on: {probe: open-device, reason: stuck}
    area: kernel-module
    title: The driver of {path} hangs or crashes when it is opened
    explanation: The hardware does not answer, or the driver has failed. Programs that use the NPU will hang or crash
      too.
    fixes:
      - {where: board, text: "Keep the end of the kernel's log for the vendor, then reboot.", commands: [dmesg | tail -n 80]}
    verify: *again
    sources: [*open]

  - id: devmem.map-refused
    on: {probe: open-device, reason: map-refused}
    area: memory
    subject: "{range}"
    title: The kernel refuses to map {all.range}
    explanation: >-
      With CONFIG_STRICT_DEVMEM it refuses memory that Linux itself uses. With CONFIG_IO_STRICT_DEVMEM it also refuses
      ranges that a driver has claimed.
    fixes:
      - {where: board, text: "See who holds the range. It must be reserved as no-map.", commands: [cat /proc/iomem]}
      - {where: image, text: "If a driver must hold it too, change the kernel's configuration.",
         commands: ["# CONFIG_IO_STRICT_DEVMEM is not set"]}
    verify: *again
    sources: [https://github.com/torvalds/linux/blob/master/drivers/char/mem.c]

  - id: library.fails-to-load
    on: {probe: load-library}
    area: library
    title: "{detail}"
    explanation: >-
      Every library and symbol that {path} needs is there, but loading it still fails. Its start-up code,
      or that of a library it needs, fails. Usually the files are from different releases.
    fixes:
      - where: board
        text: Install it and its dependencies from one release[[ of {package.comes_from}]]. This lists them.
        commands: ["npu-doctor deps {path}"]
    verify: *again
    sources: [https://man7.org/linux/man-pages/man8/ld.so.8.html]
