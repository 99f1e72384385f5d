tests:
  - name: qualcomm-cdsp-disabled
    board: qualcomm-rb3
    change:
      remove: &nodes [/dev/fastrpc-cdsp*, /sys/class/misc/fastrpc-cdsp*]
      tree: {"&remoteproc_cdsp": {status: disabled}}
      modules: {fastrpc: absent}
      devices: {a300000.remoteproc: null}
      remoteprocs: {cdsp: null}
      files: &rebuilt {/boot/board.dtb: {dtb: {}}}
    fires: qualcomm.cdsp-disabled
    says: [remoteproc@a300000, okay]
  - name: qualcomm-image-cdsp-disabled
    board: qualcomm-image
    change: {files: {/boot/board.dtb: {dtb: {"&remoteproc_cdsp": {status: disabled}}}}}
    fires: qualcomm.cdsp-disabled
  - name: qualcomm-fastrpc-node-missing
    board: qualcomm-rb3
    change: {remove: *nodes, tree: {/soc@0/remoteproc@a300000/glink-edge/fastrpc: null}, modules: {fastrpc: absent},
             files: *rebuilt}
    fires: tree.node-missing
  - name: qualcomm-no-context-banks
    board: qualcomm-rb3
    change: {tree: {/soc@0/remoteproc@a300000/glink-edge/fastrpc/compute-cb@1: null}, files: *rebuilt}
    fires: tree.node-missing
  - name: qualcomm-pas-blacklisted
    board: qualcomm-rb3
    change:
      remove: [/dev/fastrpc-cdsp*, /sys/class/misc/fastrpc-cdsp*, /sys/bus/platform/drivers/qcom_q6v5_pas]
      modules: {fastrpc: absent, qcom_q6v5_pas: absent}
      devices: {a300000.remoteproc: {node: /soc@0/remoteproc@a300000}}
      remoteprocs: {cdsp: null, modem: null}
      files: {/etc/modprobe.d/dsp.conf: "blacklist qcom_q6v5_pas\n"}
    fires: module.blacklisted
  - name: qualcomm-fastrpc-not-loaded
    board: qualcomm-rb3
    change: {remove: *nodes, modules: {fastrpc: absent}}
    log: "ERROR 0x72: Unable to create FastRPC session on domain 3"
    fires: module.not-loaded
    says: [modprobe fastrpc]
  - name: qualcomm-image-without-fastrpc
    board: qualcomm-image
    change: {remove: [/lib/modules/RELEASE/kernel/fastrpc.ko]}
    fires: module.not-installed
    says: [kernel-module-fastrpc]
  - name: qualcomm-firmware-missing
    board: qualcomm-stopped
    change: {remove: [/lib/firmware/qcom]}
    fires: qualcomm.firmware-missing
    says: [linux-firmware-qcom-qcm6490-compute]
  - name: qualcomm-image-without-firmware
    board: qualcomm-image
    change: {remove: [/lib/firmware/qcom]}
    fires: qualcomm.firmware-missing
  - name: qualcomm-image-without-dsp-dtb
    board: qualcomm-image
    change:
      files:
        /boot/board.dtb: {dtb: {"&remoteproc_cdsp": {firmware-name: [qcom/qcs6490/cdsp.mbn, qcom/cdsp_dtb.mbn]}}}
    fires: qualcomm.firmware-missing
    says: [cdsp_dtb.mbn]
  - name: qualcomm-firmware-truncated
    board: qualcomm-stopped
    change: {files: {/lib/firmware/qcom/qcs6490/cdsp.mbn: {text: "version https://git-lfs.github.com/spec/v1"}}}
    fires: firmware.corrupt
  - name: qualcomm-cdsp-offline
    board: qualcomm-rb3
    change: {remove: *nodes, remoteprocs: {cdsp: {state: offline}}}
    fires: qualcomm.cdsp-offline
    says: ['echo start \| sudo tee /sys/class/remoteproc/remoteproc\d/state']
  - name: qualcomm-unlisted-soc-offline
    board: qualcomm-rb3
    change: {remove: *nodes, remoteprocs: {cdsp: {state: offline}}, tree: {/: {compatible: ["qcom,future"]}},
             files: {/sys/devices/soc0/soc_id: "9999\n"}}
    fires: qualcomm.cdsp-offline
  - name: qualcomm-firmware-too-late
    board: qualcomm-stopped
    change:
      files:
        /var/log/dmesg: "remoteproc remoteproc1: Direct firmware load for qcom/qcs6490/cdsp.mbn failed with error -2\n"
    fires: qualcomm.firmware-too-late
    says: [initramfs]
  - name: qualcomm-firmware-refused
    board: qualcomm-stopped
    change:
      files:
        /var/log/dmesg: "qcom_q6v5_pas a300000.remoteproc: error -22 initializing firmware qcom/qcs6490/cdsp.mbn\n"
    fires: qualcomm.firmware-refused
  - name: qualcomm-cdsp-timeout
    board: qualcomm-stopped
    change: {files: {/var/log/dmesg: "remoteproc remoteproc1: can't start rproc cdsp: -110\n"}}
    fires: qualcomm.cdsp-timeout
  - name: qualcomm-cdsp-crashed
    board: qualcomm-stopped
    change: {remoteprocs: {cdsp: {state: crashed}}}
    fires: remoteproc.crashed
  - name: qualcomm-second-core-down
    board: qualcomm-rb3
    change: {remoteprocs: {cdsp1: {state: offline}}}
    fires: qualcomm.second-core-down
    severity: info
  - name: qualcomm-not-in-group
    board: qualcomm-rb3
    change: {account: {name: guest, groups: [dmaheap]}}
    fires: device.not-in-group
    says: [usermod -aG fastrpc guest]
  - name: qualcomm-heap-denied
    board: qualcomm-rb3
    change: {account: {name: guest, groups: [fastrpc]}}
    fires: device.not-in-group
    severity: warning
    says: [dmaheap]
  - {name: qualcomm-heap-absent, board: qualcomm-container, change: {remove: [/dev/dma_heap]},
     fires: qualcomm.heap-absent, severity: info}
  - {name: qualcomm-device-not-passed-in, board: qualcomm-container, change: {remove: [/dev/fastrpc-cdsp]},
     fires: device.not-passed-in, says: ['--device /dev/fastrpc-cdsp ']}
  - {name: qualcomm-soc-id-hidden, board: qualcomm-rb3, change: {remove: [/sys/devices/soc0]},
     fires: qualcomm.soc-id-hidden, severity: info}

  - name: qualcomm-vendor-cdsp-offline
    board: qualcomm-voxl2
    change: {files: &offline {/sys/bus/msm_subsys/devices/subsys1/state: "OFFLINE\n"}}
    fires: qualcomm.vendor-cdsp-offline
    severity: warning
    says: [boot_cdsp]
  - name: qualcomm-vendor-firmware-missing
    board: qualcomm-voxl2
    change: {remove: [/firmware], files: *offline}
    fires: qualcomm.vendor-firmware-missing
    severity: warning
  - name: qualcomm-vendor-fastrpc-disabled
    board: qualcomm-voxl2
    change: {remove: &smd [/dev/adsprpc-smd, /sys/class/fastrpc], tree: {"&rpc": {status: disabled}}}
    fires: tree.node-disabled
  - name: qualcomm-vendor-driver-not-built
    board: qualcomm-voxl2
    change: {remove: *smd, config: {MSM_ADSPRPC: "n"}}
    fires: kernel.option-not-set
  - name: qualcomm-vendor-container-without-ion
    board: qualcomm-voxl2
    change: {remove: [/dev/ion], files: {/.dockerenv: ""}}
    fires: device.not-passed-in
    severity: warning
  - name: qualcomm-firmware-too-large
    board: qualcomm-stopped
    change: {files: {/var/log/dmesg: "qcom_q6v5_pas a300000.remoteproc: segment outside memory range\n"}}
    fires: qualcomm.firmware-too-large
  - name: qualcomm-firmware-part-missing
    board: qualcomm-stopped
    change: {files: {/var/log/dmesg: "qcom_q6v5_pas a300000.remoteproc: error -2 loading qcom/qcs6490/cdsp.b03\n"}}
    fires: qualcomm.firmware-incomplete
    says: [cdsp.b03]
  - name: qualcomm-log-vendor-firmware
    log: "subsys-pil-tz 8300000.qcom,turing: cdsp: Failed to locate cdsp.mdt(rc:-2)"
    near_miss: |
      subsys-pil-tz 8300000.qcom,turing: cdsp: Failed to locate cdsp.mdt(rc:-2)
      subsys-pil-tz 8300000.qcom,turing: cdsp: Brought out of reset
    fires: qualcomm.vendor-firmware-missing
  - name: qualcomm-log-iommu
    log: |
      arm-smmu 15000000.iommu: Unhandled context fault: fsr=0x402, iova=0xfffff000, fsynr=0x1, cbfrsynra=0x5, cb=2
      remoteproc remoteproc2: crash detected in cdsp: type fatal error
    near_miss: "arm-smmu 15000000.iommu: Unhandled context fault: fsr=0x402, iova=0x9c000000, fsynr=0x1, cb=4"
    fires: qualcomm.iommu-fault
  - name: qualcomm-log-kernel-cannot-map
    log: "qcom,fastrpc-cb a300000.remoteproc:glink-edge:fastrpc:compute-cb@4: mem mmap error, fd 11, vaddr 0, size 4096"
    near_miss: "qcom,fastrpc-cb ab00000.remoteproc:glink-edge:fastrpc:compute-cb@4: mem mmap error, fd 11, vaddr 0"
    fires: qualcomm.cannot-map
  - name: qualcomm-boot-firmware-old
    board: qualcomm-q6a
    change: {files: {/sys/class/dmi/id/bios_version: "6.0.251013.BOOT.MXF.1.0.1-00549-KODIAKWP-1\n"}}
    fires: qualcomm.boot-firmware-old
    severity: warning
  - name: qualcomm-shell-of-an-earlier-dsp
    board: qualcomm-container
    change: {files: {/usr/share/qcom/rb3/dsp/cdsp/fastrpc_shell_unsigned_3: {elf: {machine: hexagon, flags: 0x66}}}}
    fires: qualcomm.shell-other-build
    severity: warning
  - name: qualcomm-healthy-driver-in-user-space
    board: qualcomm-rb3
    change:
      remove: [/dev/fastrpc-cdsp*, /sys/class/misc/fastrpc-cdsp*]
      remoteprocs: {cdsp: null}
      tree: {/soc@0/remoteproc@a300000: null}
      devices: {a300000.remoteproc: null}
      files: {/usr/lib/libkiumd.so: {elf: {}}}
    healthy: true
