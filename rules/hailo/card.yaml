# The Hailo-8 and 8L on PCIe: card, driver, firmware and node.
accelerator: hailo

checks:
  - {id: hailo.module-5, role: observation, probe: kernel-module, with: {name: hailo1x_pci}}
  - id: hailo.download
    role: observation
    probe: file
    with: {any_of: /lib/firmware/hailo/hailo8_fw.*.bin, in: kernel}

  - {id: hailo.card, title: Hailo-8 card, stage: Driver, probe: bus-id, with: {bus: pci, ids: "1e60:2864"}}
  - id: hailo.module
    title: Hailo's PCIe driver
    stage: Driver
    probe: kernel-module
    with: {name: hailo_pci, drivers: hailo}
    when: &may-have-card {hailo.card.status: {not: fail}}
    explains: [hailo.bound]
    stands_in: true
    facts:
      yocto: hailo-pci
      comes_from: the branch hailo8 of hailo-ai/hailort-drivers
      purpose: It is built outside the kernel, so each new kernel needs a new build.
  - id: hailo.bound
    title: Driver bound to the Hailo-8
    stage: Driver
    probe: driver-bound
    with: {bus: pci, device: "{hailo.card.device}", driver: hailo}
    needs: [hailo.card]
  - id: hailo.firmware
    title: Firmware of the Hailo-8
    stage: Firmware
    probe: firmware
    with: {name: hailo/hailo8_fw.bin}
    when: *may-have-card
    explains: [hailo.bound]
    stands_in: true
    facts: &firmware
      yocto: hailo-firmware
      comes_from: the driver's own release (download_firmware.sh in hailo-ai/hailort-drivers)
      purpose: The driver cannot start the card without it.
  - id: hailo.node
    title: Device node of the Hailo-8
    stage: Device node
    probe: device-node
    with: {any_of: [/dev/hailo0, "/dev/hailo[0-9]*"]}
    # A container sees the host's cards in sysfs, whatever it is for.
    when: {any: [{platform.container: false}, {hailo.runtimes: {exists: true}}]}
    needs: [hailo.bound]
    facts: {purpose: "HailoRT opens it. The driver's 51-hailo-udev.rules lets every account do so."}

rules:
  - id: hailo.card-missing
    on: {check: hailo.card}
    area: device-node
    subject: "1e60:2864"
    title: No Hailo-8 is on the PCIe bus
    explanation: >-
      The kernel lists a card even without its driver, so installing software will not help. The card is absent or
      badly seated, or its slot is switched off or has no PCIe lanes.
    fixes:
      - where: board
        text: >-
          Power off, and reseat the card and its cable. Check that the device tree or the BIOS enables the slot, and
          that a virtual machine is given the card.
        commands: ["dmesg | grep -iE 'pcie?.*link'"]
    verify: npu-doctor check --require hailo
    sources: [&driver https://github.com/hailo-ai/hailort-drivers/blob/hailo8/linux/pcie/src/pcie.c]

  - id: hailo.driver-for-other-chips
    on: {check: hailo.module, reason: not-installed}
    when: {any: [{hailo.module-5.status: pass}, {hailo.module-5.file: {exists: true}}]}
    area: kernel-module
    title: The installed driver, hailo1x_pci, does not drive a Hailo-8
    explanation: Release 5 is for the Hailo-10 and 15. A Hailo-8 or 8L needs hailo_pci, of release 4.
    fixes:
      - where: board
        text: Build and install the driver from the branch hailo8 of hailo-ai/hailort-drivers, with its firmware.
        commands: [depmod -a, modprobe hailo_pci]
      - {where: image, text: "Take the driver, the firmware and HailoRT from one 4.x release."}
    verify: &node test -c /dev/hailo0
    sources: [https://github.com/hailo-ai/hailort-drivers/blob/master/README.md]

  - id: hailo.firmware-misnamed
    on: {check: hailo.firmware, reason: missing}
    when: {hailo.download.status: pass}
    area: firmware
    title: The firmware is installed only under the name of its download
    explanation: The driver asks for hailo/hailo8_fw.bin, with no version in the name. There is {hailo.download.paths}.
    fixes:
      - where: board
        text: Link the file of the driver's release[[ ({hailo.module.version})]], then reboot.
        actions: [{do: link, path: /lib/firmware/hailo/hailo8_fw.bin, to: "{hailo.firmware-file.name}"}]
      - {where: image, text: Install that link with the firmware.}
    verify: test -s /lib/firmware/hailo/hailo8_fw.bin
    sources: [https://github.com/hailo-ai/hailort-drivers/blob/hailo8/download_firmware.sh]

  - id: hailo.no-interrupt
    on: &unbound {check: hailo.bound, reason: unbound}
    when: {hailo.msi-line.seen: true}
    area: kernel-module
    subject: hailo_pci
    title: The driver got no MSI interrupt for the Hailo-8
    explanation: It cannot work without one. The PCIe controller, as the kernel has set it up, has none to give.
    fixes:
      - where: board
        text: Take pci=nomsi off the kernel's command line, and check the MSI settings of the controller's tree node.
      - {where: image, text: Build the kernel with MSI., commands: [CONFIG_PCI_MSI=y]}
    verify: *node
    sources: [*driver]

  - id: hailo.card-silent
    on: *unbound
    when: {hailo.silent-line.seen: true}
    area: kernel-module
    confidence: likely
    subject: hailo_pci
    title: The Hailo-8 is listed on the bus, but does not answer
    explanation: The driver could not read its registers. The link has probably dropped since the card was found.
    fixes:
      - {where: board, text: "Power off, reseat the card and its cable, and check the slot's power supply."}
    verify: *node
    sources: [*driver]

tables:
  - id: hailo.firmware-file
    rows:
      - when: {hailo.download.paths: {like: "*.{hailo.module.version}.bin"}}
        name: hailo8_fw.{hailo.module.version}.bin
      # A download of another release than the driver would not work with its HailoRT.
      - {when: {hailo.module.version: {exists: true}}}
      - {name: "{hailo.download.path|base}"}

signatures:
  - id: hailo.msi-line
    match: 'hailo \S+ Failed to enable MSI'
    from: kernel
    candidates: [hailo.no-interrupt]
  - id: hailo.silent-line
    match: 'hailo \S+ Probing: Failed reading device BARs'
    from: kernel
    candidates: [hailo.card-silent]
  - match: '(Failed with error -2 to write file|Direct firmware load for) (?P<name>hailo/hailo8_fw\.bin)'
    unless_followed_by: &loaded 'hailo \S+ (NNC )?Firmware (was )?loaded successfully|hailo \S+ Probing: Added board'
    from: kernel
    facts: *firmware
    candidates: [firmware.missing]
    checks: [hailo.firmware]
  - match: 'hailo \S+ Firmware load failed'
    unless_followed_by: *loaded
    from: kernel
    facts: {name: hailo/hailo8_fw.bin, yocto: hailo-firmware, comes_from: the driver's own release}
    candidates: [firmware.corrupt, firmware.missing]
    checks: [hailo.bound]
  - match: '(Failed .*|Direct firmware load for )hailo/hailo8_(board|fw)_cfg\.bin'
    kind: harmless
    meaning: This configuration file is optional.
  - match: 'hailo \S+ (Disabling|Successfully disabled) ASPM'
    kind: harmless
    meaning: The driver turns this power saving off by design.
