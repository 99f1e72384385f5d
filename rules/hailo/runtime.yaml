# HailoRT: its library, which must be of the driver's release, and its messages.
accelerator: hailo

tables:
  - id: package
    extends: true
    rows:
      - {when: {library: {like: libhailort.so*}}, yocto: libhailort, layer: meta-hailo, comes_from: HailoRT 4}
  # Releases can lie side by side, as each has its own SONAME. Unless the program links one, the driver's counts.
  - id: hailo.used
    rows:
      - when: {hailo.any-library.in_app: false, hailo.drivers-library.status: pass}
        path: "{hailo.drivers-library.path}"
        version: "{hailo.drivers-library.version}"
      - {path: "{hailo.any-library.path}", version: "{hailo.any-library.version}"}

checks:
  - id: hailo.any-library
    role: observation
    probe: find-library
    with: {name: libhailort.so*, also_in: &elsewhere [/usr/local/lib]}
  - id: hailo.drivers-library
    role: observation
    probe: find-library
    with: {name: "libhailort.so.{hailo.module.version}", also_in: *elsewhere}
  - id: hailo.package
    role: observation
    probe: python-package
    with: {name: hailo_platform, extension: pyhailort/_pyhailort*.so}

  - id: hailo.library
    title: HailoRT library
    runtime: [hailort]
    probe: library
    with: {name: "{hailo.used.path|or:libhailort.so}", exports: [hailo_get_library_version]}
  # A link that leads nowhere is a broken installation, not an absent one.
  - {id: hailo.link, role: observation, probe: library, with: &link {name: libhailort.so},
     when: {hailo.library.status: skip}}
  - {id: hailo.link-target, title: Target of the library's link, role: advice, probe: library, with: *link,
     when: {hailo.link.dangling: {exists: true}}}
  - {id: hailo.python, title: Python package, runtime: [python], probe: python-package, with: {name: hailo_platform}}
  - id: hailo.extension
    title: Native part of HailoRT for Python
    runtime: [python]
    probe: library
    with: {name: "[[{hailo.package.extension}]]", host_symbols: [Py*, _Py*]}
    needs: [hailo.library]
  - id: hailo.family
    title: HailoRT made for the Hailo-8
    stage: Versions
    when: {hailo.library.status: pass, hailo.used.version: {exists: true}, hailo.card.status: {not: fail}}
    expect: {hailo.used.version: {below: "5"}}
    detail: "{hailo.used.path} is release {hailo.used.version}"
  - id: hailo.releases
    title: Driver and library of one release
    stage: Versions
    when: {hailo.family.status: pass}
    probe: versions
    with:
      left: "{hailo.used.version}"
      left_of: "{hailo.used.path}"
      right: "{hailo.module.version}"
      right_of: hailo_pci
      fields: 3

rules:
  - id: hailo.library-for-other-chips
    on: {check: hailo.family}
    area: version
    subject: libhailort
    title: HailoRT {hailo.used.version} does not support the Hailo-8
    explanation: Release 5 is for the Hailo-10 and 15. The Hailo-8 and 8L stay with release 4.
    fixes:
      - {where: board, text: "Install HailoRT {hailo.module.version|or:4}, from the branch hailo8 of hailo-ai/hailort."}
      - &one-release {where: image, text: "Take the driver, the firmware and HailoRT from one release."}
      - &container
        where: container
        text: Use an image with the HailoRT of the host's driver, or install the image's release on the host.
    verify: npu-doctor check
    sources: [https://github.com/hailo-ai/hailort/blob/master/README.md]

  - id: hailo.driver-mismatch
    on: {check: hailo.releases}
    area: version
    subject: libhailort
    title: HailoRT[[ {left}]] and its driver[[ {right}]] are from different releases
    explanation: The library refuses a driver unless all three numbers of their versions are equal.
    fixes:
      - where: board
        text: >-
          Install HailoRT {right|or:of the driver's release}, or the driver and firmware of {left|or:the library's}.
          After a change of driver, reboot: the old one stays loaded until then.
      - *one-release
      - *container
    verify: npu-doctor check
    sources:
      - https://github.com/hailo-ai/hailort/blob/hailo8/hailort/libhailort/src/vdma/driver/hailort_driver.cpp
      - https://github.com/hailo-ai/hailo-rpi5-examples/issues/98

  - id: hailo.firmware-mismatch
    area: version
    subject: hailo8_fw.bin
    title: The card runs firmware[[ {firmware}]] of another release than HailoRT[[ {host}]]
    explanation: The first two numbers of their versions must be equal.
    fixes:
      - where: board
        text: Install the firmware of HailoRT's release as /lib/firmware/hailo/hailo8_fw.bin, then power off and on.
      - *one-release
    verify: "hailortcli fw-control identify  # Firmware Version must be that of HailoRT"
    sources: [https://github.com/hailo-ai/hailort/blob/hailo8/hailort/libhailort/src/device_common/device.cpp]

  - id: hailo.service-mismatch
    area: service
    subject: hailort.service
    title: HailoRT's service runs another release than the program
    explanation: A program that shares the card through the service must have the same libhailort as the service.
    fixes:
      - where: board
        text: Install one release for both, and restart the service.
        commands: [systemctl restart hailort.service]
      - {where: container, text: Use an image with the release of the host's service.}
    verify: &run npu-doctor run -- COMMAND
    sources: [https://github.com/hailo-ai/hailort/blob/hailo8/hailort/libhailort/src/service/rpc_client_utils.hpp]

  - id: hailo.no-free-device
    area: usage
    confidence: likely
    subject: /dev/hailo0
    title: HailoRT found no free device
    explanation: >-
      It skips a card that another process has open, and prints the same message when it sees no card at all.
    fixes:
      - where: board
        text: Stop the process that has the card, also in other containers, or share it through HailoRT's service.
        commands: ["ls -l /proc/[0-9]*/fd/* 2>/dev/null | grep /dev/hailo"]
    verify: *run
    sources: [https://github.com/hailo-ai/hailort/blob/hailo8/hailort/libhailort/src/vdevice/vdevice.cpp]

  - id: hailo.descriptor-page-size
    area: kernel-module
    subject: hailo_pci
    title: The driver's descriptor pages ({given_size} bytes) are too large for the Hailo-8
    explanation: By default they follow the kernel's page size, as on a kernel with 16 KiB pages. The limit is {limit}.
    fixes:
      - where: board
        text: Set the size, and load the driver again.
        commands:
          - echo 'options hailo_pci force_desc_page_size={limit}' > /etc/modprobe.d/hailo_pci_page_size.conf
          - modprobe -r hailo_pci && modprobe hailo_pci
      - {where: image, text: Install that line in /etc/modprobe.d.}
      - {where: host, text: "The driver is the host's: make this change there."}
    verify: grep -x {limit} /sys/module/hailo_pci/parameters/force_desc_page_size
    sources:
      - https://github.com/hailo-ai/hailort-drivers/blob/hailo8/linux/pcie/hailo_pci.conf
      - https://github.com/hailo-ai/hailort/blob/hailo8/hailort/libhailort/src/vdma/memory/buffer_requirements.cpp

  - id: hailo.model-for-other-chip
    area: model
    subject: "{given.model}"
    title: The HEF file was compiled for another Hailo chip[[ than this {chip}]]
    explanation: A HEF is compiled for one architecture. One for the Hailo-8 does not run on the smaller 8L.
    fixes:
      - {where: pc, text: "Download or compile the model for {chip|or:the architecture that the card reports}."}
    verify: *run
    sources: [https://github.com/hailo-ai/hailort/blob/hailo8/hailort/libhailort/src/device_common/device_internal.cpp]

signatures:
  - {id: hailo.error-line, match: '\[HailoRT( CLI)?\] \[error\]|libhailort failed with error', kind: context}
  - match: 'Driver version \((?P<right>[\d.]+)\) is different from library version \((?P<left>[\d.]+)\)'
    candidates: [hailo.driver-mismatch]
    checks: [hailo.family]
  - {match: HAILO_INVALID_DRIVER_VERSION, candidates: [hailo.driver-mismatch], checks: [hailo.family]}
  - match: 'Unsupported firmware operation\. Host: (?P<host>[\d.]+), Device: (?P<firmware>\d+\.\d+\.\d+)'
    candidates: [hailo.firmware-mismatch]
  - {match: 'Invalid libhailort version on service|HAILO_INVALID_SERVICE_VERSION', candidates: [hailo.service-mismatch]}
  - match: 'max_desc_page_size given (?P<given_size>\d+) is bigger than hw max desc page size (?P<limit>\d+)'
    candidates: [hailo.descriptor-page-size]
  - match: 'HEF format is not compatible with device(\. Device arch: (?P<chip>\w+))?|HAILO_HEF_NOT_COMPATIBLE'
    candidates: [hailo.model-for-other-chip]
  - match: "Can't find hailo pcie class"
    facts: &driver {module: hailo_pci, yocto: hailo-pci, path: /dev/hailo0}
    candidates: [module.not-loaded, module.not-installed, hailo.card-missing]
    checks: &chain [hailo.card, hailo.module, hailo.bound, hailo.node]
  - match: 'there are not enough free devices\. requested: \d|HAILO_OUT_OF_PHYSICAL_DEVICES'
    facts: *driver
    candidates: [hailo.no-free-device, hailo.card-missing, module.not-loaded]
    checks: *chain
  - {match: 'CHECK_\w+ failed with status=HAILO_|libhailort failed with error', kind: generic, checks: *chain}
  - match: 'HEF was compiled for Hailo8L device'
    kind: harmless
    meaning: A model for the Hailo-8L also runs on a Hailo-8, only slower than one compiled for it.
