# The Neutron NPU of the i.MX 95, 943 and 952.
# Linux loads and starts its RISC-V core when /dev/neutron0 is opened, and stops it when it
# has been idle for a second, so an offline core is normal.
accelerator: neutron

tables:
  - id: package
    extends: true
    rows:
      - when: {library: libneutron_delegate.so}
        yocto: tensorflow-lite-neutron-delegate
        comes_from: &ml NXP's layer meta-imx-ml
      - {when: {library: {like: libNeutronDriver.so*|libNeutronConverter.so*}}, yocto: neutron, comes_from: *ml}

checks:
  - {id: neutron.core, role: observation, probe: remoteproc, with: &core {name: neutron-rproc}}
  - {id: neutron.cma, role: observation, probe: cma, with: {at_least: 0}}
  # The first releases link the driver library statically, and keep the NPU's kernels in a file of their own.
  - id: neutron.wants-kernels
    role: observation
    probe: content
    with:
      file: ["[[{nxp.neutron-library.path}]]", "[[{nxp.neutron-delegate.path}]]"]
      match: /lib/firmware/NeutronKernels\.bin

  - {id: neutron.boot, title: Boot files, stage: Boot files, probe: boot-files,
     explains: [neutron.npu-node, neutron.core-node]}
  - id: neutron.npu-node
    title: NPU node
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=fsl,imx95-neutron", must_match: "fsl,neutron-rproc"}
    when: &tree-matters {any: [{nxp.neutron-tree.status: {not: unknown}}, {nxp.neutron-device.status: {not: pass}}]}
    facts:
      comes_from: &kernel "NXP's kernel, linux-imx"
      purpose: >-
        The neutron driver of NXP's kernel binds to the node "fsl,imx95-neutron", and follows its link to the NPU's
        core.
  - id: neutron.core-node
    title: Node of the NPU's core
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=fsl,imx95-neutron-rproc"}
    when: {all: [*tree-matters], neutron.npu-node.reason: {not: missing}}
    facts: {comes_from: *kernel, purpose: &starts The neutron driver starts the NPU's core through it.}

  - id: neutron.module
    title: neutron driver
    stage: Driver
    probe: kernel-module
    with: {name: neutron, config: CONFIG_NEUTRON, drivers: neutron, compatible: "fsl,imx95-neutron"}
    when: {neutron.npu-node.reason: {not: missing}}
    explains: [neutron.bound]
    stands_in: true
    facts: {comes_from: *kernel, purpose: It creates /dev/neutron0.}
  - id: neutron.bound
    title: neutron bound to the NPU
    stage: Driver
    probe: driver-bound
    with: {driver: neutron, node: "[[{neutron.npu-node.path}]]", device: 4ab00004.*}
    needs: [neutron.npu-node]
  - id: neutron.core-module
    title: Remote processor driver
    stage: Driver
    probe: kernel-module
    with:
      name: imx_neutron_rproc
      config: CONFIG_IMX_NEUTRON_REMOTEPROC
      drivers: neutron_rproc
      compatible: "fsl,imx95-neutron-rproc"
    when: {neutron.core.reason: {not: offline}, neutron.npu-node.reason: {not: missing}}
    explains: [neutron.core-state]
    stands_in: true
    facts: {comes_from: *kernel, purpose: *starts}

  - id: neutron.firmware
    title: Firmware for the NPU
    stage: Firmware
    runtime: &runtimes [tflite, onnxruntime, libneutron]
    probe: firmware
    with: {name: NeutronFirmware.elf, machine: riscv}
    facts:
      yocto: neutron
      comes_from: &package the package neutron of NXP's layer meta-imx-ml
      purpose: The driver loads it into the NPU when /dev/neutron0 is opened.
  - id: neutron.kernels
    title: Kernels for the NPU
    stage: Firmware
    runtime: *runtimes
    probe: file
    with: {any_of: /lib/firmware/NeutronKernels.bin}
    when: {neutron.wants-kernels.status: pass}
    needs: [neutron.firmware]
    facts:
      yocto: neutron
      comes_from: *package
      purpose: This release of the Neutron library reads the file itself, so a container needs it too.
  - id: neutron.core-state
    title: Core of the NPU
    stage: Firmware
    probe: remoteproc
    with: *core
    when: {neutron.core.reason: {not: offline}}
    needs: [neutron.npu-node, neutron.core-node]
    facts: {purpose: /dev/neutron0 cannot be opened without it.}

  - id: neutron.node
    title: NPU device node
    stage: Device node
    probe: device-node
    with: {any_of: [/dev/neutron0, "/dev/neutron[0-9]*"]}
    needs: [neutron.bound]
    facts: {purpose: The runtime opens it. Later releases of udev-rules-imx give it to the group video.}

  - id: neutron.library
    title: Neutron driver library
    runtime: [libneutron]
    probe: library
    with: {name: "{nxp.neutron-library.path|or:libNeutronDriver.so}"}
  - id: neutron.delegate
    title: Neutron delegate for TensorFlow Lite
    runtime: [tflite]
    probe: library
    with:
      name: "{nxp.neutron-delegate.path|or:libneutron_delegate.so}"
      exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
    needs: [neutron.library]
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: neutron.delegate-link
    role: observation
    probe: library
    with: &link {name: libneutron_delegate.so}
    when: {neutron.delegate.status: skip}
  - id: neutron.delegate-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {neutron.delegate-link.dangling: {exists: true}}
  - id: neutron.ort
    title: ONNX Runtime
    runtime: [onnxruntime]
    probe: library
    with: {name: ["[[{nxp.neutron-ort.path}]]", libonnxruntime.so*], host_symbols: [Py*, _Py*]}
    needs: [neutron.library]
  - id: neutron.ort-provider
    title: NPU provider in ONNX Runtime
    when:
      nxp.neutron-ort.status: [pass, fail]
      any: [{neutron.runtimes: onnxruntime}, {given.model: {like: "*.onnx"}}, {nxp.app-needs-ort.status: pass}]
      given.backend: {not: cpu}
    expect: {nxp.neutron-ort.status: pass}
    detail: "{nxp.neutron-ort.path} refers to {nxp.neutron-ort.found|or:no part of the Neutron runtime}"
  - id: neutron.delegate-offered
    title: Delegate for the installed TensorFlow Lite
    role: advice
    when: {neutron.runtimes: {not: tflite}, nxp.tflite.status: pass, neutron.model-runnable.status: {not: fail}}
    expect: {nxp.neutron-delegate.status: pass}
    detail: "{nxp.tflite.path} is installed, and libneutron_delegate.so is not"
    facts: {library: libneutron_delegate.so, yocto: tensorflow-lite-neutron-delegate neutron}
  - id: neutron.handshake
    title: Versions of firmware and kernel
    stage: Versions
    role: advice
    when: {neutron.firmware-stamp.version: {at_least: "3.2"}, platform.kernel: {exists: true}}
    expect: {platform.kernel: {at_least: 6.18.37}}
    detail: the firmware is {neutron.firmware-stamp.version}, and the kernel {platform.kernel}

rules:
  - id: neutron.cannot-open
    area: device-node
    confidence: unknown
    subject: /dev/neutron0
    title: The Neutron runtime could not open /dev/neutron0
    explanation: >-
      The node exists once the driver neutron of NXP's kernel has bound to the device tree node "fsl,imx95-neutron". The
      account must be allowed to open it, and opening it fails if the driver cannot load NeutronFirmware.elf.
    fixes:
      - where: board
        text: See whether the node and the firmware (package neutron) are there, and what the driver said.
        commands: [ls -l /dev/neutron0 /lib/firmware/NeutronFirmware.elf, dmesg | grep -i neutron]
      - where: board
        text: If it works only as root, give the node to the group video, join that group, and reboot.
        commands:
          - >-
            grep -qs video /etc/udev/rules.d/60-neutron.rules ||
            echo 'SUBSYSTEM=="neutron", GROUP="video", MODE="0660"' >> /etc/udev/rules.d/60-neutron.rules
      - where: container
        text: Start the container with the device.
        commands: [docker run --device /dev/neutron0 IMAGE]
    verify: npu-doctor check --require neutron
    sources: [&driver https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/neutron/neutron_device.c]

  - id: neutron.ort-without-provider
    on: {check: neutron.ort-provider}
    area: library
    subject: onnxruntime
    title: This ONNX Runtime was built without the provider for the Neutron NPU
    explanation: >-
      Only NXP's builds have NeutronExecutionProvider.[[ {nxp.neutron-ort.path} runs models on the CPU.]] The provider
      takes quantized matrix multiplications; a convolutional model belongs in TensorFlow Lite.
    fixes:
      - where: board
        when: {given.board: true, nxp.ort-python.path: {like: "*/local/*|*/.local/*|*env*"}}
        text: If the BSP has its own build, remove the one that pip put in {nxp.ort-python.path}.
        commands: ["{nxp.ort-python.python} -m pip uninstall onnxruntime"]
      - where: image
        text: Use the recipe onnxruntime of meta-imx-ml, from a release that has this provider.
        commands: ['IMAGE_INSTALL:append = " onnxruntime neutron"']
    verify: npu-doctor check --require neutron:onnxruntime
    sources: ["nxp-imx/onnxruntime-imx: onnxruntime/core/providers/neutron/neutron_execution_provider.cc"]

  - id: neutron.start-refused
    area: kernel-module
    confidence: likely
    subject: imx_neutron_rproc
    title: The kernel's Neutron driver mistook a good start of the NPU for a failure
    explanation: >-
      Older versions of imx_neutron_rproc fail with -22 if the firmware has already changed the reset register. That is
      rare, but the NPU starts anew after each idle second, and the next try can end in an SError panic.
    fixes:
      - where: board
        text: Until the kernel is fixed, keep the NPU powered, so that it starts only once.
        commands: ["echo on | tee /sys/bus/platform/devices/4ab00004.*/power/control"]
      - where: image
        text: Take NXP's changes LF-16577 and LF-18145 to imx_neutron_rproc.c. BSP 6.18.20-2.0.0 has both.
    verify: "dmesg | grep 'start rproc neutron'  # after a reboot and some runs, must show nothing"
    sources: [https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/remoteproc/imx_neutron_rproc.c]

  - id: neutron.no-buffer
    area: memory
    confidence: likely
    title: The Neutron runtime could not get contiguous memory[[ ({size} bytes)]]
    explanation: >-
      A model needs one contiguous buffer from the NPU's memory-region, or else from the CMA pool that camera, display
      and page cache use too.[[ CMA has {neutron.cma.total} MiB here, of which {neutron.cma.free} are free.]]
    fixes:
      - where: board
        text: ONNX Runtime's provider asks for 2 GiB at once, and runs on the CPU if that fails. Make it ask for 512
          MiB.
        commands: [export NEUTRON_CMA_512SLOTS=1]
      - where: board
        text: Or stop heavy disk writes and other users of CMA, or enlarge CMA with cma= on the kernel's command line.
      - where: image
        text: >-
          Enlarge linux,cma, or give the NPU its own pool within the board's RAM, as NXP's imx95-19x19-evk-neutron.dtso
          does.
    verify: "grep CmaFree /proc/meminfo  # must exceed what the program asks for"
    sources:
      - https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/neutron/neutron_buffer.c
      - https://github.com/seldatrgt35/imx95-neutron-llm-inference/blob/HEAD/docs/02-board-bsp-and-cma.md

  # The option neutron_op_only prints the same line, so this is a note.
  - id: neutron.ort-graphs-only
    area: memory
    severity: info
    title: ONNX Runtime gives the NPU only converted graphs, and no matrix multiplications
    explanation: >-
      Either the option neutron_op_only is set, or the provider could not get its 2 GiB of contiguous memory. The
      CMA pool has {neutron.cma.total|or:by default 960} MiB.
    fixes:
      - {where: board, text: Ask for 512 MiB., commands: [export NEUTRON_CMA_512SLOTS=1]}
      - {where: image, text: "Give the NPU a pool of its own, as NXP's imx95-19x19-evk-neutron.dtso does."}
    sources: [https://github.com/ArashHajirahmani/anpr-imx95/blob/HEAD/docs/model-export.md]

  # Vendors backport the change, so this is a note until a log shows a failed job.
  - id: neutron.firmware-too-new
    on: {check: neutron.handshake}
    area: version
    severity: info
    confidence: likely
    subject: NeutronFirmware.elf
    title: NeutronFirmware.elf[[ {neutron.firmware-stamp.version}]] may be too new for this kernel's driver
    explanation: >-
      From SDK 3.2 on, the firmware answers a mailbox reset with another value. A driver from before BSP 6.18.37 waits
      for the old one, so inference hangs.
    fixes:
      - {where: board, text: "Restore the firmware and libraries of the kernel's BSP release, and use its converter."}
      - {where: image, text: "Or take neutron_mailbox.c's reset handshake from linux-imx 6.18.37."}
    sources:
      - https://github.com/EdgeFirstAI/meta-edgefirst/blob/HEAD/recipes-foundation/neutron/neutron_3.2.3.bb
      - https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/neutron/neutron_mailbox.c

  - id: neutron.job-failed
    area: firmware
    confidence: unknown
    subject: NeutronFirmware.elf
    title: The Neutron NPU did not run the job
    explanation: >-
      The runtime reached the driver, and the job then failed or timed out. The message gives no reason. The kernel's
      driver, NeutronFirmware.elf, the libraries and the model's converter must all be of one release.
    fixes:
      - where: board
        text: >-
          See what the driver said. Use the packages neutron and tensorflow-lite-neutron-delegate, and the
          neutron-converter, of the kernel's BSP.
        commands: [dmesg | grep -i neutron]
      - where: board
        text: >-
          If the program writes to the NPU's buffer itself, keep to each tensor's offset: the microcode is in that
          buffer too.
    sources:
      - https://github.com/nxp-imx/neutron/blob/HEAD/imx95/include/NeutronDriver.h
      - *driver
      - https://github.com/EdgeFirstAI/meta-edgefirst/commit/04b0a09a449943939d14972d7e8cceacd17f2a83

signatures:
  - id: neutron.runtime-line
    match: 'Neutron ?(Delegate|delegate|Driver|Graph|Execution)|Neutron device|lib[nN]eutron|/dev/neutron'
    kind: context
  # Too common a phrase to count without a sign of this NPU.
  - match: 'Failed to open the device: Permission denied|"/dev/neutron0",.* -1 EACCES'
    facts: {soc: "{soc.id|or:unknown}", path: /dev/neutron0, group: video}
    when: &this-npu {any: [{soc: [imx95, imx943, imx952]}, {neutron.runtime-line.seen: true}]}
    candidates: [device.denied, device.not-in-group]
    checks: [neutron.node]
  # A missing firmware fails the open with ENOENT as well.
  - match: 'Failed to open the device|Neutron device is not opened|"/dev/neutron0",.* -1 E'
    facts: {soc: "{soc.id|or:unknown}", path: /dev/neutron0, name: NeutronFirmware.elf, yocto: neutron}
    when: *this-npu
    candidates: [neutron.cannot-open, firmware.missing, device.denied]
    checks: &chain [neutron.node, neutron.firmware, neutron.core-state]
  - match: 'Direct firmware load for NeutronFirmware\.elf failed with error -2$'
    from: kernel
    unless_followed_by: &up remote processor neutron-rproc is now up
    facts: &firmware {name: NeutronFirmware.elf, yocto: neutron, comes_from: *package}
    candidates: [firmware.missing]
  - {match: "can't start rproc neutron-rproc: -22", from: kernel, standalone: true, candidates: [neutron.start-refused]}
  - {match: 'neutron_rproc_da_to_va\+0x', from: kernel, standalone: true, candidates: [neutron.start-refused]}
  - match: 'neutron\S*: could not boot a remote processor'
    from: kernel
    unless_followed_by: *up
    facts: *firmware
    candidates: [firmware.missing, firmware.corrupt]
    checks: *chain
  - match: 'neutron\S*: could not get rproc (phandle|handle)'
    from: kernel
    facts: {name: neutron-rproc, purpose: *starts}
    candidates: [remoteproc.missing]
    checks: [neutron.npu-node, neutron.core-state]
  - match: 'Failed to open neutron kernel file'
    facts: {path: /lib/firmware/NeutronKernels.bin, yocto: neutron, comes_from: *package}
    candidates: [file.missing]
    checks: [neutron.kernels]
  - match: "ioctl failed: NEUTRON_IOCTL_BUFFER_CREATE|NEUTRON_IOCTL_BUFFER_CREATE failed|\
      Failed to alloc dram buffer, size: (?P<size>0x\\w+)"
    candidates: [neutron.no-buffer]
  - {match: Neutron hardware init failed, kind: generic, candidates: [neutron.no-buffer, neutron.cannot-open],
     checks: *chain}
  - {match: Only NeutronGraph op will be assigned, severity: info, candidates: [neutron.ort-graphs-only]}
  - match: "Specified provider 'NeutronExecutionProvider' is not in available provider names"
    candidates: [neutron.ort-without-provider]
  - match: "fail to create neutron inference job|Failed to (run neutron inference|load neutron kernel)|\
      NEUT\\w+_INFERENCE: poll timeout|neutron\\S*: failed(: neutron is not ready| to send mbox_message)|\
      \\(NeutronDelegate\\) failed to invoke|neutronRC != ENONE \\("
    kind: generic
    candidates: [neutron.job-failed, neutron.sdk-mismatch, neutron.firmware-too-new]
    checks: [neutron.firmware, neutron.model-sdk, neutron.model-target]
