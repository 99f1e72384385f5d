tests:
  - name: nxp-log-neutron-model-without-delegate
    log: "ERROR: Encountered unresolved custom op: NeutronGraph."
    near_miss: "INFO: NeutronDelegate delegate: 1 nodes delegated out of 4 nodes with 1 partitions."
    fires: neutron.delegate-not-used
  - name: nxp-log-neutron-cannot-open
    log: "INFO: NeutronDelegate delegate: 1 nodes delegated out of 4 nodes\nFailed to open the device"
    near_miss: "v4l2src: Failed to open the device"
    fires: neutron.cannot-open
  - name: nxp-log-neutron-sdk-mismatch
    log: Microcode version mismatch! Neutron Driver is 3.1.0 but model converted with 3.0.1
    near_miss: "ufs: FFU status: Microcode version mismatch"
    fires: neutron.sdk-mismatch
  - name: nxp-log-neutron-denied
    log: "INFO: Neutron delegate version: v1.0.0\nFailed to open the device: Permission denied"
    near_miss: "v4l2src: Failed to open the device: Permission denied"
    fires: device.denied
  - name: nxp-log-neutron-old-sdk-mismatch
    log: "Error: microcode version mismatch! 0x1c933f1b"
    fires: neutron.sdk-mismatch
  - name: nxp-log-neutron-nothing-delegated
    log: &nothing "INFO: NeutronDelegate delegate: 0 nodes delegated out of 31 nodes with 0 partitions."
    near_miss: "INFO: NeutronDelegate delegate: 10 nodes delegated out of 31 nodes with 1 partitions."
    fires: neutron.model-not-converted
  - name: nxp-log-neutron-start-refused
    log: |
      [  912.156185] remoteproc remoteproc1: can't start rproc neutron-rproc: -22
      [  912.172123] neutron 4ab00004.imx95-neutron: could not boot a remote processor
    near_miss: "remoteproc remoteproc0: can't start rproc imx-rproc: -22"
    fires: neutron.start-refused
  - name: nxp-log-neutron-firmware-missing
    log: "remoteproc remoteproc1: Direct firmware load for NeutronFirmware.elf failed with error -2"
    fires: firmware.missing
    severity: error
  - name: nxp-log-neutron-does-not-boot
    log: "neutron 4ab00004.neutron: could not boot a remote processor"
    fires: firmware.missing
  - name: nxp-log-neutron-no-core
    log: "neutron 4ab00004.neutron: could not get rproc handle"
    fires: remoteproc.missing
  - {name: nxp-log-neutron-no-kernels, log: Failed to open neutron kernel file, fires: file.missing}
  - name: nxp-log-neutron-no-buffer
    log: "Failed to alloc dram buffer, size: 0x20000000"
    near_miss: Alloc CMA userspace memory 2048 MB
    fires: neutron.no-buffer
  - name: nxp-log-neutron-job-failed
    log: "fail to create neutron inference job\nERROR: Node number 12 (NeutronDelegate) failed to invoke."
    near_miss: "ERROR: Node number 12 (TfLiteXNNPackDelegate) failed to invoke."
    fires: neutron.job-failed
  - {name: nxp-log-neutron-corrupted, log: "Error: corrupted microcode! 0x0", fires: neutron.sdk-mismatch}
  - name: nxp-log-neutron-provider-missing
    log: "UserWarning: Specified provider 'NeutronExecutionProvider' is not in available provider names."
    fires: neutron.ort-without-provider
  - name: nxp-log-u-boot-deletes-neutron
    log: Delete node /soc/imx95-neutron@4ab00004
    near_miss: Delete node /soc/jpegenc@4c550000
    fires: nxp.npu-nodes-deleted

  - {name: nxp-imx95-healthy, board: nxp-imx95, healthy: true, given: {require: "neutron:tflite"}}
  - {name: nxp-imx95-image-healthy, board: nxp-imx95, change: {image: true}, healthy: true}
  - {name: nxp-imx95-rootfs-alone-healthy, board: nxp-imx95, change: {remove: [/boot], image: true}, healthy: true}
  - name: nxp-imx95-in-use-healthy
    board: nxp-imx95
    change: {remoteprocs: {neutron-rproc: {state: running, firmware: NeutronFirmware.elf}}}
    log: "INFO: NeutronDelegate delegate: 1 nodes delegated out of 4 nodes with 1 partitions."
    healthy: true
  - name: nxp-imx95-user-healthy
    board: nxp-imx95
    change: {account: {name: weston, groups: [video]}, files: {/sys/firmware/fdt: {unreadable: true}}}
    healthy: true
  - name: nxp-imx95-container-healthy
    board: nxp-imx95
    change: {remove: [/sys/firmware, /lib/modules, /lib/firmware, /boot], files: &docker {/.dockerenv: ""}}
    healthy: true
  - name: nxp-imx95-without-ml-packages
    board: nxp-imx95
    change: {remove: [/lib/firmware, /usr/lib/lib*eutron*, /usr/lib/libtensorflow*]}
    fires: runtime.none-installed
  - name: nxp-imx95-container-without-device
    board: nxp-imx95
    change: {remove: [/sys/firmware, /lib/modules, /lib/firmware, /boot, /dev/neutron0], files: *docker}
    log: "Failed to open the device: No such file or directory"
    fires: device.not-passed-in
  - name: nxp-imx95-firmware-missing
    board: nxp-imx95
    change: {remove: [/lib/firmware/NeutronFirmware.elf]}
    log: "Failed to open the device: No such file or directory"
    fires: firmware.missing
    says: [NeutronFirmware.elf, '" neutron"']
  - name: nxp-imx95-kernels-missing
    board: nxp-imx95
    change:
      remove: [/usr/lib/libNeutronDriver.so]
      files:
        /usr/lib/libneutron_delegate.so:
          elf:
            exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
            strings: [/lib/firmware/NeutronKernels.bin]
    fires: file.missing
  - name: nxp-imx95-library-missing
    board: nxp-imx95
    change: {remove: [/usr/lib/libNeutronDriver.so]}
    fires: library.missing
    says: [libNeutronDriver.so, '" neutron"']
  - name: nxp-imx95-delegate-missing
    board: nxp-imx95
    change: &no-delegate {remove: [/usr/lib/libneutron_delegate.so]}
    fires: nxp.delegate-left-out
    severity: warning
  - {name: nxp-imx95-user-not-in-video, board: nxp-imx95, change: {account: {name: app}}, fires: device.not-in-group}
  - name: nxp-imx95-node-disabled
    board: nxp-imx95
    change:
      remove: [/boot, /dev/neutron0, /sys/class/neutron]
      tree: {"&neutron": {status: disabled}}
      devices: &no-device {4ab00004.imx95-neutron: null}
    fires: tree.node-disabled
  - name: nxp-imx95-core-node-disabled
    board: nxp-imx95
    change: {remove: [/boot], tree: {"&neutron_core": {status: disabled}}, remoteprocs: &no-core {neutron-rproc: null}}
    fires: tree.node-disabled
  - name: nxp-imx95-core-driver-not-built
    board: nxp-imx95
    change: {config: {IMX_NEUTRON_REMOTEPROC: n}, modules: {imx_neutron_rproc: absent}, remoteprocs: *no-core}
    fires: module.not-configured
  - name: nxp-imx95-driver-not-built
    board: nxp-imx95
    change:
      remove: [/dev/neutron0, /sys/class/neutron, /sys/bus/platform/drivers/neutron]
      config: {NEUTRON: n}
      modules: {neutron: absent}
      devices: {4ab00004.imx95-neutron: {node: /soc/imx95-neutron@4ab00004}}
    fires: module.not-configured
  - name: nxp-imx95-mainline-tree
    board: nxp-imx95
    change:
      remove: [/boot, /dev/neutron0, /sys/class/neutron]
      tree: &no-nodes {/soc/imx95-neutron@4ab00004: null, /soc/imx95-neutron-remoteproc@4ab00000: null}
      devices: *no-device
      remoteprocs: *no-core
    fires: tree.node-missing
  - name: nxp-imx95-npu-fused-off
    board: nxp-imx95
    change: {remove: [/dev/neutron0, /sys/class/neutron], tree: *no-nodes, devices: *no-device, remoteprocs: *no-core}
    fires: nxp.npu-nodes-deleted
  - name: nxp-imx95-onnxruntime-healthy
    board: nxp-imx95
    change: {files: {/usr/lib/libonnxruntime.so.1.22.0: {elf: {needed: [libNeutronDriver.so]}}}}
    given: {require: "neutron:onnxruntime"}
    healthy: true
  - name: nxp-imx95-onnxruntime-without-provider
    board: nxp-imx95
    change: {files: {/usr/lib/libonnxruntime.so.1.22.0: {elf: {}}}}
    given: {require: "neutron:onnxruntime"}
    fires: neutron.ort-without-provider

  - name: nxp-imx95-converted-model-healthy
    board: nxp-imx95
    change: {files: {/opt/detect.tflite: "Converted with eIQ neutron-converter\nVersion: 3.1.2+0X0a1b2c3d"}}
    given: &model {model: /opt/detect.tflite}
    assume: &converted {model: {facts: {path: /opt/detect.tflite, format: tflite, custom_operators: NeutronGraph}}}
    healthy: true
  - name: nxp-imx95-model-of-other-sdk
    board: nxp-imx95
    change: {files: {/opt/detect.tflite: "Converted with eIQ neutron-converter\nVersion: 3.0.1+0X4e5f6a7b"}}
    given: *model
    assume: *converted
    fires: neutron.sdk-mismatch
    severity: warning
    says: [3.0.1, 3.1.2]
  - name: nxp-imx95-model-without-delegate
    board: nxp-imx95
    change: *no-delegate
    given: *model
    assume: *converted
    fires: neutron.delegate-not-used
  - name: nxp-imx95-model-for-microcontroller
    board: nxp-imx95
    given: *model
    assume:
      model:
        facts: {path: /opt/detect.tflite, format: tflite, custom_operators: NeutronGraph,
                built_with: Converted with eIQ neutron-converter 1.2.0 for NXP MCX N94x MCU target.}
    fires: nxp.model-for-other-npu
  - name: nxp-imx95-model-not-converted
    board: nxp-imx95
    given: *model
    assume: &plain {model: {facts: {path: /opt/detect.tflite, format: tflite, precision: integer}}}
    log: *nothing
    fires: neutron.model-not-converted
    says: [which is 3.1.2]
  - name: nxp-imx943-healthy
    board: nxp-imx95
    change: &imx943
      tree: {/: {model: NXP i.MX943 EVK board, compatible: ["fsl,imx943-evk", "fsl,imx94"]}}
      remove: [/sys/devices/soc0/soc_id]
    given: {require: "neutron:tflite"}
    healthy: true
  - name: nxp-imx943-model-not-converted
    board: nxp-imx95
    change: *imx943
    given: *model
    assume: *plain
    fires: neutron.model-not-converted
    says: [--target imx943]
  - name: nxp-imx952-model-not-converted
    board: nxp-imx95
    change:
      tree: {/: {model: NXP i.MX952 EVK board, compatible: ["fsl,imx952-evk", "fsl,imx952"]}}
      remove: [/sys/devices/soc0/soc_id]
    given: *model
    assume: *plain
    fires: neutron.model-not-converted
    says: [--target imx952]
  - name: nxp-imx95-model-converted-at-start
    board: nxp-imx95
    change:
      files:
        /usr/lib/libneutron_delegate.so:
          elf:
            exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
            strings: [Failed to build Neutron graph.]
    given: *model
    assume: *plain
    fires: neutron.model-converted-at-start
    severity: info
  - name: nxp-imx95-float-model
    board: nxp-imx95
    given: *model
    assume: {model: {facts: {path: /opt/detect.tflite, format: tflite, precision: float}}}
    log: *nothing
    fires: nxp.model-float
  - name: nxp-imx95-vela-model
    board: nxp-imx95
    log: "ERROR: Encountered unresolved custom op: ethos-u."
    fires: nxp.model-for-other-npu

  - name: nxp-log-neutron-ort-no-buffer
    log: |
      Neutron: NEUTRON_IOCTL_BUFFER_CREATE failed!: Cannot allocate memory
      Only NeutronGraph op will be assigned to NPU.
    fires: neutron.no-buffer
    says: [NEUTRON_CMA_512SLOTS]
  - name: nxp-log-neutron-ort-init-failed
    log: &init-failed "Neutron hardware init failed!!! All nodes will be assigned to CPU."
    fires: neutron.no-buffer
  - {name: nxp-neutron-ort-init-failed-without-firmware, board: nxp-imx95, log: *init-failed,
     change: {remove: [/lib/firmware/NeutronFirmware.elf]}, fires: firmware.missing}
  - name: nxp-log-neutron-ort-graphs-only
    log: Only NeutronGraph op will be assigned to NPU.
    near_miss: Alloc CMA userspace memory 2048 MB
    fires: neutron.ort-graphs-only
    severity: info
  - name: nxp-log-neutron-panic
    log: "Kernel panic - not syncing: Asynchronous SError Interrupt\n neutron_rproc_da_to_va+0xb0/0x10c"
    fires: neutron.start-refused
  - name: nxp-neutron-newer-firmware
    board: nxp-imx95
    change: &newer
      files: {/lib/firmware/NeutronFirmware.elf: {elf: {machine: riscv, strings: ["Neutron Firmware ver:3.2.3-0X0a"]}}}
    fires: neutron.firmware-too-new
    severity: info
  - {name: nxp-neutron-newer-firmware-fails, board: nxp-imx95, change: *newer,
     log: fail to create neutron inference job, fires: neutron.firmware-too-new, severity: error}
  - name: neutron-delegate-link-dangling
    board: nxp-imx95
    change:
      remove: [/usr/lib/libneutron_delegate.so, /usr/lib/libtensorflow*]
      files: {/usr/lib/libneutron_delegate.so: {link: gone.so}}
    fires: library.missing
    severity: warning
    says: [leads nowhere]
  - name: nxp-log-neutron-crash-in-prepare
    log: |
      Program received signal SIGSEGV, Segmentation fault.
      #0  0x0000fffff7a1c2d4 in privateNeutronModelPrepareLegacy () from /usr/lib/libNeutronDriver.so
    fires: neutron.sdk-mismatch
  - name: nxp-log-neutron-crash-after-delegation
    log: "INFO: NeutronDelegate delegate: 1 nodes delegated out of 3 nodes with 1 partitions.\nSegmentation fault"
    near_miss: "ls: /dev/neutron0\nSegmentation fault"
    fires: neutron.runtime-crashed
    says: [neutron-converter]
  - name: nxp-log-neutron-error-code
    log: "ERROR: neutron_delegate.cc:261 neutronRC != ENONE (383307 != 0)"
    fires: neutron.job-failed
  - name: nxp-log-neutron-reshape-not-compiled
    log: "ERROR: neutron-compiler/src/GraphIR/Graph.cpp:3288 New shape should not change the number of elements!"
    near_miss: "ValueError: New shape should not change the number of elements"
    fires: neutron.reshape-not-compiled
