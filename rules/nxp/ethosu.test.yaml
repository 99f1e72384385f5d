tests:
  - name: nxp-imx93-firmware-missing
    board: nxp-imx93
    change: {remove: [/lib/firmware/ethosu_firmware]}
    log: "ERROR: Failed to create ethos_u driver."
    fires: firmware.missing
    says: [ethos-u-firmware]
  - name: nxp-imx93-without-ml-packages
    board: nxp-imx93
    change: {remove: [/lib/firmware/ethosu_firmware, /usr/lib/libethosu_delegate.so]}
    fires: runtime.none-installed
  - name: nxp-imx93-in-use-healthy
    board: nxp-imx93
    change:
      remoteprocs: {imx-rproc: {state: running, firmware: ethosu_firmware}}
      files:
        /var/log/dmesg: &busy "[   91.204417] ethosu ethosu: can't change firmware or remote processor is running\n"
    healthy: true
  - name: nxp-imx93-m33-busy
    board: nxp-imx93
    change: {remoteprocs: {imx-rproc: {state: running, firmware: rpmsg_lite_pingpong.elf}}}
    fires: ethosu.m33-busy
    says: [rpmsg_lite_pingpong.elf, echo stop]
  - name: nxp-log-no-start-while-m33-runs
    log: "ethosu ethosu: can't change firmware or remote processor is running\nERROR: Failed to create ethos_u driver."
    fires: ethosu.cannot-open
  - {name: nxp-log-m33-running-healthy, log: *busy, healthy: true}
  - name: nxp-log-second-open-healthy
    log: |
      remoteproc remoteproc0: Booting fw image ethosu_firmware, size 242424
      ethosu ethosu: can't change firmware or remote processor is running
    healthy: true
  - name: nxp-log-second-run-on-console-healthy
    log: "ethosu ethosu: can't change firmware or remote processor is running\nINFO: average time: 3.8 ms"
    healthy: true
  - name: nxp-imx93-m33-node-disabled
    board: nxp-imx93
    change: {remove: [/boot], tree: {"&cm33": {status: disabled}}, remoteprocs: {imx-rproc: null}}
    fires: tree.node-disabled
  - name: nxp-imx93-no-memory-region
    board: nxp-imx93
    change: {remove: [/boot, /dev/ethosu0], tree: {/ethosu: {memory-region: null}}, devices: {ethosu: {node: /ethosu}}}
    fires: tree.property-missing
    says: [memory-region]
  - name: nxp-imx93-mainline-tree
    board: nxp-imx93
    change: {remove: [/boot, /dev/ethosu0], tree: {/ethosu: null}, devices: {ethosu: null}}
    fires: tree.node-missing
  - name: nxp-imx93-node-for-root-only
    board: nxp-imx93
    change: {account: {name: weston}}
    log: "ERROR: Failed to create ethos_u driver.\nERROR: Encountered unresolved custom op: ethos-u."
    fires: device.denied
  - {name: nxp-imx93-node-without-rule, board: nxp-imx93, change: {account: {name: weston}}, fires: device.denied}
  - name: nxp-log-ethosu-cannot-open
    log: "terminate called after throwing an instance of 'EthosU::Exception'\n  what():  Failed to open device"
    near_miss: "camera: Failed to open device"
    fires: ethosu.cannot-open
  - {name: nxp-log-m33-does-not-boot, log: "ethosu ethosu: could not boot a remote processor", fires: firmware.missing}
  - name: nxp-log-ethosu-pool-exhausted
    log: "ERROR: Failed to alloc ethos_u buffer.\nERROR: Failed to invoke ethos_u op."
    near_miss: "INFO: Ethosu delegate: device_name set to /dev/ethosu0."
    fires: ethosu.pool-exhausted
  - name: nxp-imx93-npu-fused-off
    board: nxp-imx93
    change: {remove: [/dev/ethosu0], tree: {/ethosu: null}, devices: {ethosu: null}}
    fires: nxp.npu-nodes-deleted
  - name: nxp-imx93-tflite-for-the-cpu
    board: nxp-imx93
    change:
      remove: [/usr/lib/libethosu_delegate.so, /lib/firmware/ethosu_firmware]
      files: &tflite {/usr/lib/libtensorflow-lite.so.2.14.0: {elf: {}}}
    fires: nxp.no-delegate
    severity: info
  - name: nxp-imx93-delegate-missing
    board: nxp-imx93
    change: {remove: [/usr/lib/libethosu_delegate.so], files: *tflite}
    fires: nxp.delegate-left-out
    severity: warning
  - name: nxp-imx93-operator-built-in-healthy
    board: nxp-imx93
    change: {remove: [/usr/lib/libethosu_delegate.so], files: {/usr/lib/libtensorflow-lite.so.2.9.1: {elf: {}}}}
    healthy: true
  - name: nxp-imx93-model-for-u65-healthy
    board: nxp-imx93
    change: {files: {/opt/detect.tflite: {hex: 434f50310100100008300010}}}
    given: &model {model: /opt/detect.tflite}
    assume: &vela {model: {facts: {path: /opt/detect.tflite, format: tflite, custom_operators: ethos-u}}}
    healthy: true
  - name: nxp-imx93-model-for-u55
    board: nxp-imx93
    change: {files: {/opt/detect.tflite: {hex: 434f50310100100008300000}}}
    given: *model
    assume: *vela
    fires: ethosu.model-for-other-ethos
  - name: nxp-imx93-model-for-u65-512
    board: nxp-imx93
    change: {files: {/opt/detect.tflite: {hex: 434f50310100100009600010}}}
    given: *model
    assume: *vela
    log: "ERROR: Ethos_u inference failed"
    fires: ethosu.model-for-other-ethos
  - name: nxp-imx93-neutron-model
    board: nxp-imx93
    log: "ERROR: Encountered unresolved custom op: NeutronGraph."
    fires: nxp.model-for-other-npu
  - name: nxp-log-ethosu-other-configuration
    log: "E: NPU config mismatch. npu.product=1, optimizer.product=0 (ethosu_device_u55_u65.c:261)"
    fires: ethosu.model-for-other-ethos
  - name: nxp-log-ethosu-firmware-mismatch
    log: "ethosu ethosu: Msg: Version mismatch detected! "
    near_miss: "ethosu ethosu: Msg: Version response v0.2.0"
    fires: ethosu.firmware-mismatch
  - name: nxp-log-ethosu-firmware-not-found
    log: "remoteproc remoteproc0: Direct firmware load for ethosu_firmware failed with error -2"
    fires: firmware.missing
    severity: error
  - name: nxp-log-ethosu-job-failed
    log: "E: NPU error(s) occured during inference. (ethosu_driver.c:542)"
    near_miss: "INFO: Ethosu delegate: timeout set to 60000000000."
    fires: ethosu.job-failed
  - name: nxp-log-ethosu-nothing-delegated
    log: "INFO: EthosuDelegate: 0 nodes delegated out of 31 nodes with 0 partitions."
    near_miss: "INFO: EthosuDelegate: 1 nodes delegated out of 1 nodes with 1 partitions."
    fires: runtime.cpu-only
  - name: ethosu-delegate-link-dangling
    board: nxp-imx93
    change:
      remove: [/usr/lib/libethosu_delegate.so]
      files: {/usr/lib/libethosu_delegate.so: {link: gone.so}}
    fires: library.missing
    severity: warning
    says: [leads nowhere]
  - name: nxp-imx93-dtb-without-npu-booted
    board: nxp-imx93
    change:
      remove: [/dev/ethosu0, /boot]
      tree: {/ethosu: null}
      devices: {ethosu: null}
      files:
        /boot/board.dtb: {dtb: {}}
        /boot/board-ai.dtb:
          dtb: {/ethosu: {compatible: "arm,ethosu", "fsl,cm33-proc": <&cm33>, memory-region: <&ethosu_mem>}}
    fires: boot.other-dtb
    says: ['lead to board.dtb, but board-ai.dtb']
