# The Edge TPU on PCIe, with the drivers gasket and apex, and on USB, where libusb drives it with no kernel driver.
accelerator: coral

checks:
  - {id: coral.apex, role: observation, probe: kernel-module, with: {name: apex}}
  - id: coral.state
    role: observation
    probe: content
    with: {file: /sys/class/apex/apex_*/status, match: "[A-Z_]+", in: state}

  - id: coral.device
    title: Edge TPU on PCIe or USB
    stage: Driver
    when: {platform.running: true}
    expect:
      all:
        - {any: [{coral.pci.status: pass}, {coral.usb.status: pass}]}
        - {any: [{coral.pci.status: pass}, {not: &wants-pcie {given.required: {matches: "(?i)coral:pcie"}}}]}
        - {any: [{coral.usb.status: pass}, {not: {given.required: {matches: "(?i)coral:usb"}}}]}
    detail: "{coral.pci.detail}; {coral.usb.detail}"
  - id: coral.module
    title: apex driver
    stage: Driver
    probe: kernel-module
    with: {name: apex, drivers: apex}
    # An image may be meant for a USB device, which needs none.
    when:
      any:
        - {coral.pci.status: pass}
        - platform.running: false
          any: [*wants-pcie, {coral.apex.file: {exists: true}, given.required: {not: "coral:usb"}}]
    explains: [coral.bound]
    stands_in: true
    facts: {comes_from: google/gasket-driver, purpose: An Edge TPU on PCIe needs the modules gasket and apex.}
  - id: coral.bound
    title: apex bound to the Edge TPU
    stage: Driver
    probe: driver-bound
    with: {bus: pci, device: "{coral.pci.device}", driver: apex}
    when: {coral.pci.status: pass}
  - id: coral.alive
    title: State of the Edge TPU
    stage: Driver
    when: {coral.bound.status: pass}
    expect: {coral.state.found: {not: [LAMED, DEAD]}}
    detail: "{coral.state.path} is {coral.state.found}"
  - id: coral.node
    title: Device node of the PCIe Edge TPU
    stage: Device node
    probe: device-node
    with: {any_of: [/dev/apex_0, "/dev/apex_[0-9]*"]}
    when:
      coral.pci.status: pass
      # A container sees all the host's devices in sysfs, and needs only one of them.
      any: [{platform.container: false}, {coral.runtimes: tflite, coral.usb-node.status: {not: pass}}]
    needs: [coral.bound]
    facts: {purpose: "The driver's udev rule gives it to the group apex, if that group exists."}
  - {id: coral.apex-node, role: observation, probe: device-node, with: {any_of: "/dev/apex_[0-9]*"}}
  - id: coral.usb-node
    title: Device node of the USB Edge TPU
    stage: Device node
    probe: device-node
    with: {any_of: "{coral.usb.node}"}
    when:
      coral.usb.status: pass
      any: [{platform.container: false}, {coral.runtimes: tflite, coral.apex-node.status: {not: pass}}]
  - id: coral.usb-speed
    title: USB 3 link
    stage: Device node
    role: advice
    when: {coral.usb.id: "18d1:9302", coral.usb.speed: {exists: true}}
    expect: {coral.usb.speed: {at_least: "5000"}}
    detail: the link runs at {coral.usb.speed} Mbit/s

tables:
  - id: coral.wanted
    rows:
      - {when: *wants-pcie, stack: "coral:pcie"}
      - {when: {given.required: {matches: "(?i)coral:usb"}}, stack: "coral:usb"}

rules:
  - id: coral.not-found
    on: {check: coral.device}
    area: device-node
    subject: Edge TPU
    title: The Edge TPU is not on the bus
    explanation: >-
      The kernel lists it even without a driver: on PCIe as 1ac1:089a, and on USB as 1a6e:089a, or as 18d1:9302 once it
      has been used. So installing software will not help.
    fixes:
      - where: board
        text: >-
          For USB, try another cable, and a USB 3 port or powered hub that gives 900 mA. A virtual machine must be given
          both ids.
      - {where: board, text: "For PCIe, reseat the card, and check that its slot is enabled and has PCIe lanes."}
    verify: npu-doctor check --require {coral.wanted.stack|or:coral}
    sources: [&frigate https://github.com/blakeblackshear/frigate/blob/HEAD/docs/docs/troubleshooting/edgetpu.md]

  - id: coral.driver-not-built
    on: {check: coral.module, reason: not-installed}
    area: kernel-module
    title: The driver apex is not installed for this kernel[[ ({kernel})]]
    explanation: >-
      An Edge TPU on PCIe needs the modules gasket and apex, which DKMS builds for each kernel. Google's package
      gasket-dkms 1.0-18 does not compile from Linux 6.4 on, so a kernel update can leave them out.
    fixes:
      - where: board
        when: {kernel: {below: "6.4"}, distro.family: Debian}
        text: On Debian or Ubuntu, install the kernel's headers and gasket-dkms, from Coral's package repository.
        commands: &build [dkms autoinstall, modprobe apex]
      - where: board
        when: {kernel: {at_least: "6.4"}, distro.family: Debian}
        text: >-
          On Debian or Ubuntu, install the kernel's headers, and build gasket-dkms from google/gasket-driver.
          From Linux 6.12 on, first remove its use of no_llseek.
        commands: *build
      - where: image
        when: {distro.family: Yocto}
        text: In Yocto, build google/gasket-driver with a recipe that inherits the class module.
      - where: image
        when: {distro.family: Buildroot}
        text: Buildroot has no package for it, so add one that builds google/gasket-driver with kernel-module.
      - &host {where: host, when: {given.board: true}, text: "The kernel is the host's: make this change there."}
    verify: &node test -c /dev/apex_0
    sources:
      - https://github.com/google/gasket-driver/blob/main/src/gasket_core.c
      - https://github.com/google/gasket-driver/issues/12
      - https://github.com/google/gasket-driver/issues/36

  - id: coral.probe-timeout
    on: {check: coral.bound, reason: unbound}
    when: {coral.timeout-line.seen: true}
    area: kernel-module
    subject: apex
    title: The Edge TPU did not answer when its driver started
    explanation: The driver timed out and made no node. This has been reported for cards passed through to a virtual
      machine.
    fixes:
      - where: board
        text: >-
          Power off and on. In a virtual machine, try the card on the host. Some users add pcie_aspm=off to the kernel's
          command line, or change to a kernel with 4 KiB pages; neither is a sure cure.
    verify: *node
    sources:
      - https://github.com/google/gasket-driver/blob/main/src/apex_driver.c
      - https://github.com/google-coral/edgetpu/issues/343

  - id: coral.not-alive
    on: {check: coral.alive}
    area: kernel-module
    subject: apex
    title: The driver could not set up the Edge TPU[[, and marks it {coral.state.found}]]
    explanation: >-
      The node exists all the same. The usual cause is that the PCIe controller could not give the card its MSI-X
      interrupts.
    fixes:
      - where: board
        when: {platform.board: {like: "Raspberry Pi*5*"}}
        text: >-
          On a Raspberry Pi 5, add the lines dtoverlay=pciex1-compat-pi5,no-mip and dtoverlay=pcie-32bit-dma-pi5 to
          config.txt, then reboot.
      - where: board
        text: See the driver's error. Check that the slot supports MSI-X, and that pci=nomsi is not set.
        commands: ["dmesg | grep -E 'apex|gasket'"]
      - *host
    verify: npu-doctor check
    sources: [https://github.com/google/gasket-driver/blob/main/src/gasket_interrupt.c, *frigate]

  # The device's number changes when it gets its firmware, so advice about the one node would not last.
  - id: coral.usb-not-passed-in
    on: {check: coral.usb-node, reason: [missing, not-passed-in]}
    when: {platform.container: true}
    area: container
    title: The USB Edge TPU was not passed into the container
    explanation: >-
      There is no {path}. The device gets a new node whenever it is plugged in or loads its firmware, so the container
      needs the whole folder.
    fixes:
      - where: container
        text: Mount the USB nodes, and allow their major number.
        commands: ["docker run -v /dev/bus/usb:/dev/bus/usb --device-cgroup-rule 'c 189:* rmw' IMAGE"]
    verify: npu-doctor check
    sources: [*frigate]

  - id: coral.usb-rule-missing
    on: {check: coral.usb-node, reason: denied}
    when: {group_would_do: false}
    area: permission
    title: "{user} may not open the USB Edge TPU"
    explanation: >-
      libedgetpu writes to {path}. Its udev rule gives both of the device's ids to the group plugdev, but has not been
      applied to this node.
    fixes:
      - where: board
        text: Install such a rule and join the group. Then plug the device in again, and log in again.
        actions:
          - {do: usb-udev-rule, products: [1a6e/89a, 18d1/9302], group: plugdev}
          - {do: join-group, user: "{user}", group: plugdev}
        commands: [udevadm control --reload]
      - {where: image, text: "Install that rule, and put the account in plugdev."}
      - {where: container, text: "Install the rule on the host, and pass the group's number with --group-add."}
    verify:
      - npu-doctor check --service {platform.unit}
      - npu-doctor check --user {next-login.user}
      - npu-doctor check
    sources: [https://github.com/google-coral/libedgetpu/blob/master/debian/edgetpu-accelerator.rules]

  - id: coral.usb-slow
    on: {check: coral.usb-speed}
    area: usage
    severity: info
    subject: Edge TPU
    title: The Edge TPU is on a USB 2 link
    explanation: It works, but a USB 3 port and cable give it more speed and more power.
    sources: [*frigate]

signatures:
  - id: coral.timeout-line
    match: 'apex \S+ (Page|MSI-X) table init timed out'
    from: kernel
    candidates: [coral.probe-timeout]
  - {match: "apex \\S+ Couldn't initialize interrupts", from: kernel, candidates: [coral.not-alive]}
  - match: 'Failed to open /sys/class/apex'
    kind: harmless
    when: {coral.pci.status: {not: pass}}
    meaning: libedgetpu looks for PCIe devices too. One on USB never appears there.
