# The compute DSP (CDSP) from its device-tree node to the FastRPC device nodes.
accelerator: hexagon
tables:
  - id: qualcomm.firmware-files
    rows:
      - {when: {qualcomm.kernel.style: {not: mainline}}}
      - {when: {qualcomm.node.text: {exists: true}}, names: "{qualcomm.node.text}"}
      - {when: {qualcomm.processor.firmware: {exists: true}}, names: "{qualcomm.processor.firmware}"}
      - {when: {qualcomm.node.status: pass}, names: cdsp.mdt}  # The driver's default.
      - {when: {qualcomm.node.status: [fail, skip]}}
  # An .mdt file is only the headers of a split image, and the DSP's own DTB is not code.
  - {id: qualcomm.firmware-kind, rows: [{when: {item: {like: "*dtb*|*.mdt"}}}, {machine: hexagon}]}
  # Some kernels name a remote processor after its device, and not after its job.
  - id: qualcomm.cdsp-names
    rows: [{patterns: ["*cdsp", "*cdsp0", "*nsp0", "[8ab]300000.remoteproc", "1[ab]300000.remoteproc",
                       "26300000.remoteproc", "32300000.remoteproc", "[[{qualcomm.driver.device}]]"]}]

checks:
  # Device nodes prove the tree right, so a container that masks the tree leaves no gap.
  - id: qualcomm.node
    title: CDSP node
    stage: Device tree
    when:
      qualcomm.kernel.style: mainline
      not: {qualcomm.mainline-nodes.status: pass, qualcomm.mainline-tree.status: unknown}
    probe: tree-node
    with: {select: ["compatible=qcom,*-cdsp-pas|qcom,*-cdsp0-pas|qcom,*-nsp0-pas|qcom,*-cdsp-pil"], read: firmware-name}
    facts: {purpose: The NPU is the compute DSP (CDSP) that this node describes.}
  - id: qualcomm.fastrpc-node
    title: FastRPC node of the CDSP
    stage: Device tree
    probe: tree-node
    with: {select: ["compatible=qcom,fastrpc|qcom,*-fastrpc"], below: "{qualcomm.node.path}"}
    needs: [qualcomm.node]
    facts: {purpose: The fastrpc driver binds to this node and makes /dev/fastrpc-cdsp.}
  - id: qualcomm.banks
    title: FastRPC context banks
    stage: Device tree
    probe: tree-node
    with: {select: ["compatible=qcom,fastrpc-compute-cb"], below: "{qualcomm.fastrpc-node.path}"}
    needs: [qualcomm.fastrpc-node]
    facts: {purpose: Each process that uses the DSP takes one context bank.}
  - {id: qualcomm.boot-files, title: Boot files, stage: Boot files, probe: boot-files,
     when: {qualcomm.node.status: {not: skip}}, explains: [qualcomm.node, qualcomm.fastrpc-node, qualcomm.banks]}

  - id: qualcomm.pas-module
    title: Remote processor driver
    stage: Driver
    when: {qualcomm.node.status: {not: skip}}
    probe: kernel-module
    with: {name: qcom_q6v5_pas, config: CONFIG_QCOM_Q6V5_PAS, drivers: [qcom_q6v5_pas],
           compatible: "[[{qualcomm.node.compatible}]]"}
    needs: [qualcomm.node]
    explains: [qualcomm.driver]
    stands_in: true
    facts: {yocto: kernel-module-qcom-q6v5-pas, purpose: This driver loads the CDSP's firmware and starts it.}
  - id: qualcomm.driver
    title: Driver of the CDSP
    stage: Driver
    probe: driver-bound
    with: {driver: [qcom_q6v5_pas, "qcom_q6v5_*"], node: "{qualcomm.node.path}"}
    needs: [qualcomm.node]
  - {id: qualcomm.vendor-module, role: observation, probe: kernel-module, with: {name: frpc_adsprpc}}
  - id: qualcomm.fastrpc-module
    title: FastRPC driver
    stage: Driver
    when:
      qualcomm.kernel.style: mainline
      qualcomm.vendor-module.status: {not: pass}
      not: {qualcomm.mainline-nodes.status: pass, qualcomm.device.status: fail}
    probe: kernel-module
    with: {name: fastrpc, config: CONFIG_QCOM_FASTRPC, drivers: ["qcom,fastrpc"]}
    explains: [qualcomm.device]
    stands_in: true
    facts: {yocto: kernel-module-fastrpc, purpose: Every call to the DSP goes through this driver.}

  - id: qualcomm.firmware
    title: CDSP firmware
    stage: Firmware
    for_each: qualcomm.firmware-files.names
    probe: firmware
    with: {name: "{item}", machine: "[[{qualcomm.firmware-kind.machine}]]"}
    needs: [qualcomm.node, qualcomm.driver]
    explains: [qualcomm.cdsp]
    stands_in: true
    facts: {comes_from: linux-firmware or the board vendor's BSP, purpose: The CDSP cannot start without it.}
  - {id: qualcomm.processor, role: observation, probe: remoteproc, with: {name: "{qualcomm.cdsp-names.patterns}"}}
  - id: qualcomm.cdsp
    title: CDSP state
    stage: Firmware
    when:
      qualcomm.kernel.style: mainline
      not: {qualcomm.mainline-nodes.status: pass, qualcomm.processor.reason: missing}
    probe: remoteproc
    with: {name: [cdsp, "{qualcomm.cdsp-names.patterns}"]}
    needs: [qualcomm.node, qualcomm.driver, qualcomm.pas-module]
  - {id: qualcomm.second-processor, role: observation, probe: remoteproc, with: {name: ["*cdsp1", "*nsp1"]}}
  - id: qualcomm.second-core
    title: Second CDSP core
    stage: Firmware
    role: advice
    when: {qualcomm.cdsp.status: pass, qualcomm.second-processor.state: {exists: true}}
    expect: {qualcomm.second-processor.status: pass}
    detail: "{qualcomm.second-processor.detail}"

  # libcdsprpc opens either node, and read-only.
  - id: qualcomm.device
    title: FastRPC device node
    stage: Device node
    when: {qualcomm.kernel.style: {not: none}}
    probe: device-node
    with: {any_of: "{qualcomm.kernel.nodes}", access: read}
    needs: [qualcomm.cdsp, qualcomm.fastrpc-node]
    facts: {purpose: Every call to the DSP goes through this node.}
  - {id: qualcomm.heap-node, role: observation, probe: file, with: {any_of: [/dev/dma_heap/system]}}
  - {id: qualcomm.heap-option, role: observation, probe: kernel-config, with: {option: CONFIG_DMABUF_HEAPS_SYSTEM}}
  - id: qualcomm.heap
    title: DMA heap access
    stage: Memory
    role: advice
    when:
      qualcomm.kernel.style: mainline
      any: [{qualcomm.heap-node.status: pass}, {platform.running: false, qualcomm.heap-option.status: {not: fail}}]
    probe: device-node
    with: {any_of: [/dev/dma_heap/system], access: read}
    facts: {purpose: "FastRPC takes its buffers from this heap, and QNN has been seen to fail without access to it."}
  - id: qualcomm.heap-present
    title: DMA heap
    stage: Memory
    role: advice
    when: {qualcomm.kernel.style: mainline, qualcomm.device.status: pass}
    expect: {qualcomm.heap-node.status: pass}
    detail: "{qualcomm.heap-node.detail}"
  - id: qualcomm.soc-id
    title: SoC number in sysfs
    stage: Driver
    role: advice
    when: {platform.running: true, platform.os: linux, hexagon.runtimes: {exists: true}}
    probe: file
    with: {in: state, any_of: [/sys/devices/soc0/soc_id, /sys/devices/system/soc/soc0/id]}

rules:
  - id: qualcomm.cdsp-disabled
    on: {check: qualcomm.node, reason: disabled}
    area: device-tree
    title: "The compute DSP is disabled in the device tree[[ ({disabled})]]"
    explanation: >-
      The NPU is the compute DSP (CDSP). The SoC's tree leaves it disabled, and each board must switch it on and name
      its firmware. Until then no driver starts it and /dev/fastrpc-cdsp does not appear.
    fixes:
      - where: board
        text: >-
          Boot a DTB in which {disabled|or:the CDSP's node} has status = "okay" and a firmware-name, such as the one
          from the board's BSP.
      - where: image
        text: >-
          In the board's DTS, set status = "okay" and firmware-name on &{label|or:remoteproc_cdsp}, and rebuild it.
      - {where: host, text: Fix the host's device tree; a container cannot change it.}
    verify: npu-doctor check
    sources: [https://github.com/torvalds/linux/blob/master/arch/arm64/boot/dts/qcom/qrb4210-rb2.dts]

  - id: qualcomm.firmware-missing
    on: {check: qualcomm.firmware, reason: missing}
    area: firmware
    title: "The CDSP's firmware is not installed[[: {all.name}]]"
    explanation: >-
      The kernel loads this file from /lib/firmware to start the compute DSP[[, and finds only a link to {dangling}]].
      Without it the DSP stays offline and /dev/fastrpc-cdsp does not appear.
    fixes:
      - where: board
        when: {platform.debian: true}
        text: >-
          Install the package that has the file, and reboot. On Debian 13 that is firmware-qcom-soc, and elsewhere
          apt-file search names it. Some boards have it only from their vendor.
      - where: board
        when: {platform.debian: false}
        text: Copy /lib/firmware/{name}[[ (a link to {dangling})]] from linux-firmware or the board's BSP, and reboot.
      - where: image
        when: {name: &rb3 {like: "qcom/qc?6490/cdsp.mbn"}, not: &early {any: [{distro.yocto: {below: "5.2"}},
                                                                             {qualcomm.yocto.series: [0, 1]}]}}
        text: Add the compute firmware, which openembedded-core packages from walnascar on.
        commands: ['IMAGE_INSTALL:append = " linux-firmware-qcom-qcm6490-compute"']
      - where: image
        when: {any: [{not: {name: *rb3}}, *early]}
        text: Add the package that has the file to IMAGE_INSTALL. Once its recipe is built, this names it.
        commands: ["oe-pkgdata-util find-path '*/firmware/{name}*'"]
      - where: image
        when: {given.board: true, distro.family: Buildroot}
        text: Buildroot's linux-firmware has no option for it. Put the file in the root file system's overlay.
      - {where: host, text: "Install it on the host, whose kernel starts the DSP."}
    verify: npu-doctor check
    sources: [https://github.com/qualcomm-linux/kernel/issues/923,
              "qualcomm-linux/meta-qcom: recipes-bsp/hexagon-dsp-binaries/hexagon-dsp-binaries_20260622.bb",
              https://lists.debian.org/debian-devel/2025/09/msg00215.html]

  - id: qualcomm.firmware-too-late
    on: {check: qualcomm.cdsp, reason: offline}
    when: {qualcomm.log-firmware-absent.seen: true}
    area: firmware
    title: The CDSP is offline because its firmware was not there when the driver loaded
    explanation: >-
      The driver asks for[[ {qualcomm.log-firmware-absent.name}]] once and does not try again. This happens when it
      loads from an initramfs that lacks the firmware, or when the file was installed after boot.
    fixes:
      - {where: board, text: Start the DSP now., commands: ["echo start > {path}/state"]}
      - where: image
        text: Put the firmware into the initramfs, or leave qcom_q6v5_pas out of it.
      - {where: host, text: Start the DSP on the host and then restart the container.}
    verify: npu-doctor check
    sources: [https://github.com/qualcomm-linux/kernel/issues/923]

  - id: qualcomm.firmware-refused
    on: {check: qualcomm.cdsp, reason: offline}
    when: {qualcomm.log-firmware-refused.seen: true}
    area: firmware
    title: "The SoC refused the CDSP's firmware[[ {qualcomm.log-firmware-refused.name}]]"
    explanation: >-
      The kernel found the file, but the secure firmware did not accept it. It is probably signed for another board, or
      does not go with the installed boot firmware.
    fixes:
      - where: board
        text: >-
          Install the CDSP firmware and the boot firmware from one release of the board's BSP, with the FastRPC shells
          of that build, and reboot.
      - {where: image, text: Check that firmware-name in the DTS names this board's own file.}
    verify: npu-doctor check
    sources: [https://github.com/qualcomm-linux/kernel/issues/1140]

  - id: qualcomm.cdsp-timeout
    on: {check: qualcomm.cdsp, reason: offline}
    when: {qualcomm.log-start-timeout.seen: true}
    area: firmware
    title: The CDSP did not come up after its firmware was loaded
    explanation: The kernel waited for the DSP to report that it is ready, and gave up (error -110).
    fixes:
      - {where: board, text: Try once more., commands: ["echo start > {path}/state"], when: {given.board: true}}
      - where: board
        text: If it stays offline, use the DTB, the CDSP firmware and the boot firmware of one BSP release.
    verify: npu-doctor check
    sources: [https://github.com/qualcomm-linux/kernel/issues/1086]

  - id: qualcomm.cdsp-offline
    on: {check: qualcomm.cdsp, reason: offline}
    area: firmware
    title: "The compute DSP is not running[[: {name} is {state}]]"
    explanation: >-
      The FastRPC device nodes exist only while the CDSP runs. It was stopped, or its driver loaded before the firmware
      was available, as in an initramfs, and did not try again.
    fixes:
      - where: board
        text: Start it. If it stays offline, the kernel's log says why.
        commands: ["echo start > {path}/state", "dmesg | grep -iE 'remoteproc|cdsp'"]
      - {where: image, text: "Put the firmware into the initramfs, or leave qcom_q6v5_pas out of it."}
      - {where: host, text: Start the DSP on the host and then restart the container.}
    verify: npu-doctor check
    sources: [https://github.com/qualcomm-linux/kernel/issues/923, https://github.com/qualcomm/fastrpc/issues/372]

  - id: qualcomm.second-core-down
    on: {check: qualcomm.second-core}
    area: firmware
    severity: info
    title: The second CDSP core is not running
    explanation: Programs use the first core unless they ask for the second, so only those are affected.
    fixes:
      - {where: board, text: Start it., commands: ["echo start > {qualcomm.second-processor.path}/state"]}
    verify: "grep -x running {qualcomm.second-processor.path}/state"
    sources: [https://github.com/torvalds/linux/blob/master/drivers/misc/fastrpc.c]

  - id: qualcomm.heap-absent
    on: {check: qualcomm.heap-present}
    area: memory
    severity: info
    title: There is no /dev/dma_heap/system
    explanation: FastRPC then allocates its buffers through its own device node, which is usually enough.
    fixes:
      - {where: image, text: "To have the heap, build the kernel with CONFIG_DMABUF_HEAPS_SYSTEM=y."}
      - {where: container, text: "To have the heap, start the container with --device /dev/dma_heap/system."}
    verify: test -c /dev/dma_heap/system
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/rpcmem_linux.c]

  - id: qualcomm.soc-id-hidden
    on: {check: qualcomm.soc-id}
    area: kernel-module
    severity: info
    title: The SDK cannot read /sys/devices/soc0/soc_id
    explanation: QNN reads this number to identify the SoC. If it reports that no Snapdragon SoC was detected, this is
      why.
    fixes:
      - {where: board, text: Load the driver that publishes it (CONFIG_QCOM_SOCINFO)., commands: [modprobe socinfo]}
      - {where: container, text: "Load socinfo on the host, and do not mask /sys/devices/soc0."}
    verify: test -r /sys/devices/soc0/soc_id
    sources: [https://github.com/qualcomm/geniex-qairt-plugin/blob/HEAD/third-party/linux-gcc11.2/libQnnHtp.so,
              https://github.com/pytorch/executorch/issues/16465]
