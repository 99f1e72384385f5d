# The i.MX 93's Ethos-U65, which the Cortex-M33 drives. Linux loads and starts the M33 when /dev/ethosu0 is opened, so
# an offline M33 is normal.
accelerator: ethosu

tables:
  - id: package
    extends: true
    rows:
      - when: {library: libethosu_delegate.so}
        yocto: tensorflow-lite-ethosu-delegate
        comes_from: &ml NXP's layer {nxp.layer.name}
      - {when: {library: {like: libethosu.so*}}, yocto: ethos-u-driver-stack, comes_from: *ml}
  - id: ethosu.stream
    rows: [{when: {ethosu.other-configuration.status: pass}, npu: another Ethos-U}, {npu: the Ethos-U65-256}]

checks:
  - {id: ethosu.m33, role: observation, probe: remoteproc, with: &m33 {name: [imx-rproc, "*cm33*"]}}
  - {id: ethosu.firmware-file, role: observation, probe: firmware, with: {name: ethosu_firmware}}

  - id: ethosu.boot
    title: Boot files
    stage: Boot files
    probe: boot-files
    explains: [ethosu.npu-node, ethosu.m33-node]
  - id: ethosu.npu-node
    title: NPU node
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=arm,ethosu", must_match: ["fsl,cm33-proc", memory-region]}
    when: &tree-matters {any: [{nxp.ethosu-tree.status: {not: unknown}}, {nxp.ethosu-device.status: {not: pass}}]}
    facts:
      comes_from: &kernel "NXP's kernel, linux-imx"
      purpose: >-
        The ethosu driver of NXP's kernel binds to this node, and needs its memory pool and its link to the Cortex-M33.
  - id: ethosu.m33-node
    title: Cortex-M33 node
    stage: Device tree
    probe: tree-node
    with: {select: "compatible=fsl,imx93-cm33"}
    when: {all: [*tree-matters], ethosu.npu-node.reason: {not: missing}}
    facts: {purpose: &drives The Cortex-M33 drives the NPU.}

  - id: ethosu.module
    title: ethosu driver
    stage: Driver
    probe: kernel-module
    with: {name: ethosu, config: CONFIG_ETHOSU, drivers: ethosu, compatible: "arm,ethosu"}
    when: {ethosu.npu-node.reason: {not: missing}}
    explains: [ethosu.bound]
    stands_in: true
    facts: {comes_from: *kernel, purpose: It creates /dev/ethosu0. Only NXP's kernel has this driver.}
  - id: ethosu.bound
    title: ethosu bound to the NPU
    stage: Driver
    probe: driver-bound
    with: {driver: ethosu, node: "[[{ethosu.npu-node.path}]]", device: "*ethosu*"}
    needs: [ethosu.npu-node]
  - id: ethosu.m33-module
    title: Remote processor driver
    stage: Driver
    probe: kernel-module
    with: {name: imx_rproc, config: CONFIG_IMX_REMOTEPROC, drivers: imx-rproc, compatible: "fsl,imx93-cm33"}
    when: {ethosu.m33.reason: {not: offline}}
    explains: [ethosu.m33-state]
    stands_in: true
    facts: {purpose: The ethosu driver starts the Cortex-M33 through it.}

  - id: ethosu.firmware
    title: Firmware for the Cortex-M33
    stage: Firmware
    runtime: &runtimes [tflite, libethosu]
    probe: firmware
    with: {name: ethosu_firmware, machine: arm, section: .resource_table}
    facts:
      yocto: ethos-u-firmware
      comes_from: the package ethos-u-firmware of NXP's layer {nxp.layer.name}
      purpose: The driver loads it into the Cortex-M33 when /dev/ethosu0 is opened.
  - id: ethosu.m33-state
    title: Cortex-M33
    stage: Firmware
    probe: remoteproc
    with: *m33
    when: {ethosu.m33.reason: {not: offline}}
    needs: [ethosu.npu-node, ethosu.m33-node]
    facts: {purpose: *drives}
  - id: ethosu.m33-free
    title: Firmware on the Cortex-M33
    stage: Firmware
    runtime: *runtimes
    when: {ethosu.m33.status: pass}
    expect: {ethosu.m33.firmware: ethosu_firmware}
    detail: the Cortex-M33 is {ethosu.m33.state}[[ with {ethosu.m33.firmware}]]

  - id: ethosu.node
    title: NPU device node
    stage: Device node
    probe: device-node
    with: {any_of: [/dev/ethosu0, "/dev/ethosu[0-9]*"]}
    needs: [ethosu.bound]
    facts: {purpose: The delegate opens it. NXP's images have no udev rule that lets anyone but root do so.}

  - id: ethosu.delegate
    title: Ethos-U delegate for TensorFlow Lite
    runtime: [tflite]
    probe: library
    with:
      name: "{nxp.ethosu-delegate.path|or:libethosu_delegate.so}"
      exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: ethosu.delegate-link
    role: observation
    probe: library
    with: &link {name: libethosu_delegate.so}
    when: {ethosu.delegate.status: skip}
  - id: ethosu.delegate-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {ethosu.delegate-link.dangling: {exists: true}}
  - id: ethosu.library
    title: Ethos-U driver library
    runtime: [libethosu]
    probe: library
    with: {name: libethosu.so*}
  - id: ethosu.delegate-offered
    title: Delegate for the installed TensorFlow Lite
    role: advice
    # Before 2.10, NXP's TensorFlow Lite had the operator built in.
    when:
      ethosu.runtimes: {not: tflite}
      nxp.tflite.version: {at_least: "2.10"}
      nxp.tflite.status: pass
      ethosu.model-runnable.status: {not: fail}
    expect: {nxp.ethosu-delegate.status: pass}
    detail: "{nxp.tflite.path} is installed, and libethosu_delegate.so is not"
    facts: {library: libethosu_delegate.so, yocto: tensorflow-lite-ethosu-delegate ethos-u-firmware}

  - id: ethosu.model-target
    title: NPU that the model is for
    stage: Model
    when: &for-npu
      model.status: pass
      given.backend: {not: cpu}
      add-in-model.for_card: false
    expect: {model.format: tflite, model.custom_operators: {not: [NeutronGraph, NeutronOp, edgetpu-custom-op]}}
    detail: "{model.path|base} is a {model.format} model[[ with the custom operator {model.custom_operators}]]"
  - id: ethosu.model-precision
    title: Model's precision
    stage: Model
    role: advice
    # In a compiled model only the layers that Vela left to the CPU can be seen.
    when: {all: [*for-npu], model.custom_operators: {not: ethos-u}}
    expect: {model.precision: {not: [float, hybrid]}}
    detail: "{model.path|base} is {model.precision}"
    needs: [ethosu.model-target]
  - id: ethosu.model-compiled
    title: Compilation by Vela
    stage: Model
    role: advice
    when: {ethosu.model-target.status: pass, ethosu.model-precision.status: {not: fail}}
    expect: {model.custom_operators: ethos-u}
    detail: "custom operators in {model.path|base}: {model.custom_operators|or:none}"
  # Vela starts each command stream with COP1 and the NPU's configuration: log2 of the MACs (8) in the first byte of
  # that word, the product (1 for the U65) in the high half of the last. This matches any other.
  - id: ethosu.other-configuration
    role: observation
    probe: content
    with: {file: "{model.path}", match: '(?s)COP1\x01\x00..([^\x08\x18]|...[^\x10-\x1f])'}
  - id: ethosu.model-configuration
    title: Ethos-U that the model is for
    stage: Model
    when: {ethosu.model-target.status: pass, model.custom_operators: ethos-u,
           ethosu.other-configuration.status: [pass, fail]}
    expect: {ethosu.other-configuration.status: fail}
    detail: "{model.path|base} holds a command stream for {ethosu.stream.npu}"
  - id: ethosu.model-runnable
    title: Delegate for the compiled model
    stage: Model
    when: {model.status: pass, model.custom_operators: ethos-u}
    expect: {ethosu.runtimes: {exists: true}, given.backend: {not: cpu}}
    detail: "{model.path|base} was compiled by Vela, and the delegate is {nxp.ethosu-delegate.path|or:not installed}"

rules:
  - id: ethosu.m33-busy
    on: {check: ethosu.m33-free}
    area: firmware
    subject: Cortex-M33
    title: The Cortex-M33 runs {ethosu.m33.firmware|or:other firmware}, so it cannot drive the NPU
    explanation: >-
      The driver has to load ethosu_firmware into the M33, and cannot replace a program that is running there. You
      cannot use the NPU and your own M33 application at the same time.
    fixes:
      - where: board
        text: Stop the M33. The driver starts it again when /dev/ethosu0 is opened.
        commands: ["echo stop > {ethosu.m33.path|or:/sys/class/remoteproc/remoteproc0}/state"]
      - where: image
        text: "Remove what starts the M33 at boot: bootaux in U-Boot, or a service that writes to remoteproc."
    verify: npu-doctor check
    sources: [&driver https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/ethosu/ethosu_device.c]

  - id: ethosu.cannot-open
    area: device-node
    confidence: unknown
    subject: /dev/ethosu0
    title: The runtime could not open or start the NPU through /dev/ethosu0
    explanation: >-
      The message gives no reason. The node is for root only unless a udev rule says otherwise, and exists only with
      NXP's kernel and DTB. Opening it needs /lib/firmware/ethosu_firmware and an idle Cortex-M33.
    fixes:
      - where: board
        text: See whether the node and the firmware are there, and what the driver said.
        commands: [ls -l /dev/ethosu0 /lib/firmware/ethosu_firmware, dmesg | grep -e ethosu -e remoteproc]
      - where: board
        text: If it works only as root, give the node to the group video, join that group, and reboot.
        commands:
          - >-
            grep -qs video /etc/udev/rules.d/60-ethosu.rules ||
            echo 'KERNEL=="ethosu*", GROUP="video", MODE="0660"' >> /etc/udev/rules.d/60-ethosu.rules
      - where: container
        text: Start the container with the device.
        commands: [docker run --device /dev/ethosu0 IMAGE]
    verify: npu-doctor check --require ethosu
    sources: [*driver, &delegate https://github.com/nxp-imx/tflite-ethosu-delegate-imx/blob/HEAD/ethosu_delegate.cc]

  - id: ethosu.delegate-not-used
    on: {check: ethosu.model-runnable}
    area: usage
    subject: libethosu_delegate.so
    title: A model compiled by Vela needs the Ethos-U delegate
    explanation: >-
      Vela replaces the model's layers with the custom operator ethos-u. Only the delegate for the i.MX 93's NPU has
      that operator, so the model cannot run without it.
    fixes:
      - where: board
        text: >-
          Load the delegate; in Python, with load_delegate(). For the CPU or another SoC, use the model from before
          Vela.
        commands:
          - >-
            benchmark_model --graph={given.model|or:MODEL.tflite}
            --external_delegate_path={nxp.ethosu-delegate.path|or:/usr/lib/libethosu_delegate.so}
      - where: image
        when: {nxp.ethosu-delegate.status: fail}
        text: Install the delegate and its firmware.
        commands: ['IMAGE_INSTALL:append = " tensorflow-lite-ethosu-delegate ethos-u-firmware"']
    sources: [*delegate]

  # The delegate can run Vela itself, so this is a note until a log shows that it did not.
  - id: ethosu.model-not-compiled
    on: {check: ethosu.model-compiled}
    area: model
    severity: info
    subject: "{given.model}"
    title: "{given.model|base|or:The model} has not been compiled by Vela"
    explanation: >-
      The NPU runs only models that Vela has compiled. The TensorFlow Lite delegate does that at start-up, slowly, if
      the Python package ethosu.vela is installed. Other programs refuse the model.
    fixes:
      - where: pc
        text: >-
          Compile the quantized model, and use the file that ends in _vela.tflite. NXP's ethos-u-vela has the compiler.
        commands: ["vela --accelerator-config ethos-u65-256 {given.model|or:MODEL.tflite}"]
    sources:
      - https://github.com/nxp-imx/tflite-ethosu-delegate-imx/blob/HEAD/ethosu_delegate_utils.cc
      - https://github.com/nxp-imx/ethos-u-driver-stack-imx/blob/HEAD/driver_library/src/ethosu.cpp

  - id: ethosu.model-for-other-ethos
    on: {check: ethosu.model-configuration}
    area: model
    subject: "{given.model}"
    title: "{given.model|base|or:The model} was compiled for another Ethos-U than the i.MX 93's"
    explanation: >-
      The i.MX 93 has an Ethos-U65 with 256 MACs, and its firmware refuses a command stream for any other, such as a
      microcontroller's Ethos-U55. The reason is printed only on the Cortex-M33's console.
    fixes:
      - where: pc
        text: Compile the original quantized model again, for this NPU.
        commands: [vela --accelerator-config ethos-u65-256 MODEL.tflite]
    verify: npu-doctor check --model {given.model}
    sources:
      - https://github.com/nxp-imx/ethos-u-vela/blob/HEAD/ethosu/vela/driver_actions.py
      - &firmware https://github.com/zephyrproject-rtos/hal_ethos_u/blob/HEAD/src/ethosu_device_u55_u65.c

  - id: ethosu.firmware-mismatch
    area: version
    subject: ethosu_firmware
    title: ethosu_firmware and the kernel's driver speak different protocol versions
    explanation: They exchange messages whose layout changes between releases, so both must come from one BSP release.
    fixes:
      - where: board
        text: Restore /lib/firmware/ethosu_firmware from the BSP release of this kernel and board, and reboot.
      - {where: image, text: Take ethos-u-firmware and linux-imx from the same branch of meta-imx.}
    sources: [*driver]

  - id: ethosu.job-failed
    area: firmware
    confidence: unknown
    subject: ethosu_firmware
    title: The Ethos-U did not finish the job
    explanation: >-
      It failed or timed out on the Cortex-M33, which prints the reason on its own console only. A firmware of your own
      or of another release can cause this, and so can a model that Vela compiled for another NPU or memory mode.
    fixes:
      - where: pc
        text: Compile the model with the Vela of the board's BSP release.
        commands: [vela --accelerator-config ethos-u65-256 MODEL.tflite]
      - {where: board, text: "If NXP's sample model fails too, restore the BSP's ethosu_firmware, and reboot."}
    sources: [*delegate, *firmware]

  - id: ethosu.pool-exhausted
    area: memory
    confidence: likely
    title: The delegate could not get a buffer from the NPU's memory pool
    explanation: >-
      Models and their tensors are placed in the reserved memory that the ethosu node's memory-region names[[, here
      {ethosu.pool-line.range}]]. NXP's device tree gives it 256 MiB.
    fixes:
      - {where: board, text: "Stop other programs that use the NPU, or use a smaller model."}
      - {where: image, text: Enlarge that region in the device tree.}
    sources: [*delegate, *driver]

signatures:
  - {id: ethosu.runtime-line, match: 'Ethosu delegate:|EthosU::Exception|libethosu|/dev/ethosu', kind: context}
  - id: ethosu.delegate-failed-line
    match: 'Failed to create ethos_u driver'
    facts: &node {path: /dev/ethosu0, name: ethosu_firmware, yocto: ethos-u-firmware}
    candidates: [ethosu.cannot-open, firmware.missing, ethosu.m33-busy]
    checks: &chain [ethosu.node, ethosu.firmware, ethosu.m33-state, ethosu-accel.family]
  # Too common a phrase to count without a sign of this NPU.
  - match: 'Failed to open device\.?$'
    facts: {soc: "{soc.id|or:unknown}"}
    when: {any: [{soc: imx93}, {ethosu.runtime-line.seen: true}]}
    candidates: [ethosu.cannot-open]
    checks: *chain
  - {match: 'Direct firmware load for ethosu_firmware failed with error -2$', from: kernel, facts: *node,
     candidates: [firmware.missing]}
  - match: 'ethosu\S*: could not boot a remote processor'
    from: kernel
    facts: *node
    candidates: [firmware.missing, firmware.corrupt]
    checks: *chain
  - match: "can't change firmware or remote processor is running"
    kind: harmless
    meaning: >-
      The ethosu driver says this at every open after the first. It matters only if the Cortex-M33 runs other firmware
      than ethosu_firmware.
  - match: 'unresolved custom op: ethos-u'
    when: {galcore.present: false, etnaviv.present: false, neutron.present: false, galcore.delegate-line.seen: false}
    candidates: [ethosu.delegate-not-used]
    checks: [ethosu.delegate]
  - match: 'Only support models compiled by vela|index or non vela model|Failed to import vela python package'
    candidates: [ethosu.model-not-compiled]
  - {match: 'Failed to alloc ethos_u buffer', candidates: [ethosu.pool-exhausted]}
  - {match: 'NPU (config|arch) mismatch\. npu\.', candidates: [ethosu.model-for-other-ethos]}
  - {match: 'ethosu\S*: Msg: Version mismatch detected', from: kernel, standalone: true,
     candidates: [ethosu.firmware-mismatch]}
  - match: 'EthosuDelegate( delegate)?: 0 nodes delegated'
    unless_followed_by: 'EthosuDelegate( delegate)?: [1-9]\d* nodes delegated'
    candidates: [runtime.cpu-only]
    checks: [ethosu.model-precision]
  - match: 'Failed to invoke ethos_u op|Ethos_u inference failed|NPU error\(s\) occured during inference'
    kind: generic
    candidates: [ethosu.job-failed, ethosu.model-for-other-ethos]
    checks: [ethosu.firmware, ethosu.m33-free]
