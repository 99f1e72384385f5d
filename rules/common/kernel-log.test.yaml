tests:
  - name: kernel-log-cdsp-silent-while-running
    board: qualcomm-rb3
    change:
      files: &silent
        /var/log/dmesg: |
          [ 4000.1] a300000.remoteproc:glink-edge: intent request timed out
          [ 4010.3] a300000.remoteproc:glink-edge: intent request timed out
    fires: kernel.no-answer
    says: [intent request timed out, reboot]
  - name: kernel-log-time-outs-before-a-good-inference
    board: qualcomm-rb3
    change: {files: *silent}
    given: {measured: {result: ok, npu_ms: 3, cpu_ms: 9}}
    healthy: true
  - name: kernel-log-cdsp-came-up-again
    board: qualcomm-rb3
    change:
      files:
        /var/log/dmesg: |
          [ 4000.1] a300000.remoteproc:glink-edge: intent request timed out
          [ 4010.3] a300000.remoteproc:glink-edge: intent request timed out
          [ 4050.0] remoteproc remoteproc1: remote processor cdsp is now up
    fires: kernel.recovered
    severity: info
  - name: kernel-log-lone-time-out
    board: qualcomm-rb3
    change: {files: {/var/log/dmesg: "[ 4000.1] a300000.remoteproc:glink-edge: intent request timed out\n"}}
    fires: kernel.lone-time-out
    severity: info
  - name: kernel-log-other-devices-in-trouble
    board: qualcomm-rb3
    change:
      files:
        /var/log/dmesg: |
          [    6.0] qcom,fastrpc-cb: probe of a300000.remoteproc:glink-edge:fastrpc:compute-cb@14 failed with error -28
          [    7.0] ath11k 17a10040.wifi: probe with driver ath11k failed with error -110
          [  400.1] 3700000.remoteproc:glink-edge: intent request timed out
          [  410.3] 3700000.remoteproc:glink-edge: intent request timed out
          [  420.0] remoteproc remoteproc0: crash detected in adsp: type watchdog
          [  500.0] Internal error: Oops: 0000000096000004 [#1] PREEMPT SMP
          [  500.0] Modules linked in: fastrpc qcom_q6v5_pas ath11k
          [  500.0] pc : ath11k_mac_op_tx+0x20/0x1c0 [ath11k]
    healthy: true
    quiet: [kernel.recovered, kernel.lone-time-out]
  - name: kernel-log-time-out-then-the-runtime-fails
    log: |
      Jan 05 10:00:01 board kernel: 26300000.remoteproc:glink-edge: intent request timed out
      Jan 05 10:00:01 board app[410]: [ ERROR ] QnnDsp <E> Failed to load skel, error: 4000
    near_miss: "Jan 05 10:00:01 board kernel: 26300000.remoteproc:glink-edge: intent request timed out"
    fires: kernel.time-out-before-failure
  - name: kernel-log-cdsp-crashed-and-adsp-came-up
    log: |
      qcom_q6v5_pas a300000.remoteproc: fatal error received: err_qdi.c:1040:EX:cdsp_process
      remoteproc remoteproc1: crash detected in cdsp: type fatal error
      remoteproc remoteproc0: remote processor adsp is now up
    near_miss: |
      remoteproc remoteproc1: crash detected in cdsp: type fatal error
      remoteproc remoteproc1: remote processor cdsp is now up
    fires: kernel.processor-crashed
    says: [fatal error received]

  - name: kernel-log-identity-reads-as-zero
    log: |
      Galcore version 6.4.11.p2.745085
      [galcore0]: Feature database is not found, chipModel=0x0, chipRevision=0x0, productID=0x0
      galcore 40000000.mix_gpu_ml: probe with driver galcore failed with error -22
    near_miss: |
      galcore 40000000.mix_gpu_ml: probe with driver galcore failed with error -22
      [drm] Initialized vivante 1.0.0 for 40000000.mix_gpu_ml on minor 0
    fires: kernel.probe-failed
    says: ['gave up: "Feature database', identity registers]
  - name: kernel-log-pasted-after-the-programs-output
    log: |
      [     1] Failed to open device: No such file or directory, Try again...
      [   12.5] galcore: probe of 40000000.mix_gpu_ml failed with error -12
    fires: kernel.probe-failed
    says: [CMA]
  - name: kernel-log-probe-failed-and-no-node
    board: nxp-evk
    change:
      remove: &no-node [/dev/galcore, /sys/class/gpu_class]
      devices: {40000000.mix_gpu_ml: {node: /mix_gpu_ml}}
      files:
        /var/log/dmesg: |
          [   10.2] galcore 40000000.mix_gpu_ml: deferred probe timeout, ignoring dependency
          [   10.2] galcore: probe of 40000000.mix_gpu_ml failed with error -110
    log: "[     1] Failed to open device: No such file or directory, Try again..."
    fires: kernel.probe-failed
    says: [supplier]
  - name: kernel-log-oops-in-the-probe
    board: nxp-evk
    change:
      remove: *no-node
      files:
        /var/log/dmesg: |
          [    7.4] galcore: clk_get clk_core failed
          [    7.4] Galcore version 6.4.11.p2.745085
          [    7.7] Unable to handle kernel NULL pointer dereference at virtual address 00000000000001c8
    fires: kernel.oops-after-complaint
    says: [clk_core, clock-names]
  - name: kernel-log-signature-names-the-oops
    board: nxp-evk
    change:
      remove: *no-node
      files:
        /var/log/dmesg: |
          [    7.7] Internal error: Oops: 96000004 [#1] PREEMPT SMP
          [    7.7] pc : gckOS_ReadRegisterEx+0x20/0x90 [galcore]
    fires: galcore.driver-crashed
    severity: error
    quiet: [kernel.oops]
  - name: kernel-log-gpu-hangs-beside-the-npu
    board: nxp-mainline
    change:
      files:
        /var/log/dmesg: |
          [  50.0] etnaviv-gpu 38000000.gpu: recover hung GPU!
          [  51.0] etnaviv-gpu 38000000.gpu: recover hung GPU!
    healthy: true
  - name: kernel-log-etnaviv-lost-jobs
    board: nxp-mainline
    change:
      files:
        /var/log/dmesg: |
          [  50.0] etnaviv-gpu 38500000.npu: recover hung GPU!
          [  51.0] etnaviv-gpu 38500000.npu: recover hung GPU!
    fires: kernel.failed-earlier
    severity: warning
  - name: kernel-log-ethosu-probed-again-in-silence
    board: nxp-imx93
    change: {files: {/var/log/dmesg: "[  2.0] ethosu: probe of ethosu failed with error -12\n"}}
    healthy: true
  - name: kernel-log-m33-fails-with-the-npus-firmware
    log: |
      remoteproc remoteproc0: powering up imx-rproc
      remoteproc remoteproc0: Booting fw image ethosu_firmware, size 242424
      imx-rproc imx93-cm33: Failed to enable remote core!
      remoteproc remoteproc0: can't start rproc imx-rproc: -22
    near_miss: |
      remoteproc remoteproc0: powering up imx-rproc
      remoteproc remoteproc0: Booting fw image motor-control.elf, size 242424
      remoteproc remoteproc0: can't start rproc imx-rproc: -22
    fires: kernel.start-failed
  - name: kernel-log-probe-still-deferred
    log: "platform 4ab00004.imx95-neutron: deferred probe pending: platform: supplier scmi_dev.2 not ready"
    near_miss: |
      platform 4ab00004.imx95-neutron: deferred probe pending
      neutron 4ab00004.imx95-neutron: created neutron device, name=neutron0
    fires: kernel.probe-deferred
    severity: warning
  - name: kernel-log-mainline-ethosu-times-out
    log: |
      ethosu 4a900000.npu: NPU sched timed out: NPU stopped, cmdstream offset 0x0: 0x0
      ethosu 4a900000.npu: NPU sched timed out: NPU stopped, cmdstream offset 0x0: 0x0
    fires: kernel.no-answer

  - name: kernel-log-c7x-crashed-while-running
    board: ti-tda4vm
    change: {files: {/var/log/dmesg: "[  90.0] k3-dsp-rproc 64800000.dsp: K3 DSP rproc 64800000.dsp crashed\n"}}
    fires: kernel.processor-crashed
  - name: kernel-log-needed-r5f-takes-no-messages
    board: ti-tda4vm
    change:
      files:
        /var/log/dmesg: |
          [   9.0] rproc-virtio rproc-virtio.4.auto: registered virtio3 (type 7)
          [   9.0] remoteproc remoteproc4: remote processor 5c00000.r5f is now up
          [  90.0] virtio_rpmsg_bus virtio3: timeout waiting for a tx buffer
          [ 105.0] virtio_rpmsg_bus virtio3: timeout waiting for a tx buffer
    fires: kernel.no-answer
  - name: kernel-log-spare-r5f-does-not-start
    board: ti-tda4vm
    change:
      files:
        /var/log/dmesg: |
          [   9.0] remoteproc remoteproc6: powering up 5e00000.r5f
          [   9.0] remoteproc remoteproc6: Boot failed: -22
    healthy: true

  - name: kernel-log-rknpu-probe-failed
    log: |
      RKNPU fdab0000.npu: can't request region for resource [mem 0xfdab0000-0xfdabffff]
      RKNPU fdab0000.npu: RKNPU: request irq failed: -22
      RKNPU: probe of fdab0000.npu failed with error -22
    fires: kernel.probe-failed
    says: ['gave up: "request irq failed', interrupt-names]
  - name: kernel-log-oops-below-rocket
    log: |
      Unable to handle kernel paging request at virtual address 0000000000000122
      pc : destroy_workqueue+0x1b8/0x3e0
       rocket_job_fini+0x28/0x60 [rocket]
    near_miss: |
      WARNING: CPU: 1 PID: 80 at kernel/workqueue.c:4400 destroy_workqueue+0x1b8/0x3e0
       rocket_job_fini+0x28/0x60 [rocket]
    fires: kernel.oops
    says: [rocket_job_fini]
  - name: kernel-log-one-of-two-hailo-cards
    log: |
      hailo 0000:01:00.0: Probing: Error allocating bars -16
      hailo 0000:01:00.0: probe with driver hailo failed with error -16
      hailo 0000:02:00.0: Probing: Added board 1e60-2864, /dev/hailo0
    fires: kernel.probe-failed
    says: ["0000:01:00.0"]
  - name: kernel-log-edge-tpu-does-not-wake
    log: |
      apex 0000:01:00.0: RAM did not enable within timeout (12000 ms)
      apex 0000:01:00.0: RAM did not enable within timeout (12000 ms)
    fires: kernel.no-answer
  - name: kernel-log-card-has-no-device-tree
    log: |
      [    8.200000] hailo 0000:01:00.0: Failed activating board -110
      [    8.300000] hailo: probe of 0000:01:00.0 failed with error -110
    fires: kernel.probe-failed
    says: [the card is seated well]
  - name: kernel-log-firmware-found-later
    log: |
      [    2.200000] remoteproc remoteproc1: Direct firmware load for qcom/qcs6490/cdsp.mbn failed with error -2
      [    9.500000] remoteproc remoteproc1: remote processor cdsp is now up
    healthy: true
    quiet: [firmware.missing]
