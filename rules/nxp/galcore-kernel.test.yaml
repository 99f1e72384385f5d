tests:
  - name: nxp-verdin-overlays-missing
    board: nxp-verdin
    change:
      remove: [/boot/overlays, /dev/galcore, /sys/class/gpu_class]
      tree: &disabled
        "&gpu_3d": {status: disabled}
        "&gpu_2d": {status: disabled}
        "&ml_vipsi": {status: disabled}
        "&mix_gpu_ml": {status: disabled}
      devices: &no-devices {38000000.gpu3d: null, 38500000.vipsi: null, 40000000.mix_gpu_ml: null}
    fires: boot.overlay-file-missing
    says: [verdin-imx8mp_hdmi_overlay, display overlays, mix_gpu_ml, /dev/galcore, IMAGE_BOOT_FILES]
  - name: nxp-verdin-image-overlays-missing
    board: nxp-verdin-image
    change: {remove: [/boot/overlays]}
    fires: boot.overlay-file-missing
  - name: nxp-verdin-display-overlay-dropped
    board: nxp-verdin-image
    change: {files: {/boot/overlays.txt: "fdt_overlays=verdin-imx8mp_spidev_overlay.dtbo\n"}}
    fires: boot.overlay-not-selected
    says: [verdin-imx8mp_hdmi_overlay]
  - name: nxp-verdin-unrelated-overlay-missing-healthy
    board: nxp-verdin
    change: {remove: [/boot/overlays/*spidev*]}
    healthy: true
  - name: nxp-verdin-overlays-skipped-by-u-boot
    board: nxp-verdin
    change: &not-probed {remove: [/dev/galcore, /sys/class/gpu_class], tree: *disabled, devices: *no-devices}
    fires: boot.tree-not-applied
    quiet: [nxp.npu-fused-off]
  - name: nxp-verdin-dtbs-without-boot-files
    board: nxp-verdin-image
    change: {remove: [/boot/overlays*, /boot/boot.scr]}
    fires: galcore.overlays-not-seen
    severity: warning
  - name: nxp-verdin-no-enabling-overlay
    board: nxp-verdin-image
    change: {remove: [/boot/overlays/*hdmi*], files: {/boot/overlays.txt: "fdt_overlays=\n"}}
    fires: galcore.nodes-disabled
    says: [dtc -@ -O dtb, cp enable-npu.dtbo /boot/overlays]
  - {name: nxp-nodes-disabled, board: nxp-evk, change: *not-probed, fires: galcore.nodes-disabled, says: [ml_vipsi]}
  - name: nxp-nodes-disabled-on-the-host
    board: nxp-container
    change: {remove: [/dev/galcore, /sys/class/gpu_class], devices: *no-devices}
    fires: galcore.nodes-disabled

  - name: nxp-npu-core-disabled
    board: nxp-evk
    change:
      tree: &npu-off {"&ml_vipsi": {status: disabled}}
      devices: &no-npu {38500000.vipsi: null}
      files: {/boot/imx8mp-evk.dtb: {dtb: {}}}
    fires: galcore.npu-disabled
    says: [GPU, fdtput -t s /boot/imx8mp-evk.dtb /vipsi@38500000 status okay]
  - name: nxp-npu-core-disabled-or-fused
    board: nxp-evk
    change: {tree: *npu-off, devices: *no-npu}
    fires: galcore.npu-disabled
    says: [fused]
  - name: nxp-npu-core-not-listed
    board: nxp-evk
    change: {tree: {"&mix_gpu_ml": {cores: <&gpu_3d &gpu_2d>}}}
    fires: galcore.npu-not-driven
  - name: nxp-npu-core-absent-on-the-host
    board: nxp-container
    change: {devices: *no-npu}
    fires: galcore.npu-not-driven
  - name: nxp-npu-core-not-in-debugfs
    board: nxp-evk
    change: {files: {/sys/kernel/debug/gc/info: "gpu      : 0\nmodel    : 7000\n"}}
    fires: galcore.npu-not-driven
  - {name: nxp-npu-fused-off, board: nxp-verdin, change: {tree: *npu-off, devices: *no-npu}, fires: nxp.npu-fused-off}
  - name: nxp-log-cpu-without-npu
    log: "CPU:   i.MX8MP Lite[4] rev1.1 1600 MHz (running at 1200 MHz)"
    near_miss: "CPU:   i.MX8MP[8] rev1.1 1600 MHz (running at 1200 MHz)"
    fires: nxp.npu-fused-off
  - name: nxp-log-u-boot-disables-npu
    log: Modify /vipsi@38500000:status disabled
    near_miss: Modify /vpu_g1@38300000:status disabled
    fires: nxp.npu-fused-off
  - name: nxp-log-overlay-not-loaded
    log: "Applying Overlay: verdin-imx8mp_hdmi_overlay.dtbo\nFailed to load 'overlays/verdin-imx8mp_hdmi_overlay.dtbo'"
    near_miss: "Applying Overlay: verdin-imx8mp_hdmi_overlay.dtbo\n2219 bytes read in 2 ms (1.1 MiB/s)"
    fires: boot.overlay-file-missing

  - name: nxp-module-missing
    board: nxp-verdin
    change:
      remove: [/lib/modules/*/extra, /dev/galcore, /sys/class/gpu_class, /sys/bus/platform/drivers/galcore]
      modules: {galcore: absent}
      devices: &unbound {40000000.mix_gpu_ml: {node: /mix_gpu_ml}}
    fires: module.not-installed
    says: [kernel-module-imx-gpu-viv]
  - name: nxp-image-module-missing
    board: nxp-verdin-image
    change: {remove: [/lib/modules/*/extra]}
    fires: module.not-installed
  - name: nxp-log-module-not-found
    log: "modprobe: FATAL: Module galcore not found in directory /lib/modules/5.15.148-6.6.0"
    fires: module.not-installed
    says: [kernel-module-imx-gpu-viv]
  - name: nxp-core-clock-missing
    board: nxp-evk
    change:
      remove: [/dev/galcore, /sys/class/gpu_class]
      devices: *unbound
      files: {/var/log/dmesg: "[    2.310442] galcore: clk_get clk_core failed, disable 2d/3d!\n"}
    fires: galcore.core-clock-missing
  - name: nxp-log-probe-deferred
    log: "[    2.310442] galcore: retry probe"
    near_miss: "galcore: retry probe\n[drm] Initialized vivante 1.0.0 20170808 for 40000000.mix_gpu_ml on minor 0"
    fires: driver.deferred
  - name: nxp-probe-retried-healthy
    board: nxp-evk
    change: {files: {/var/log/dmesg: "[    2.310442] galcore: retry probe\n"}}
    healthy: true
  - name: nxp-driver-stopped
    board: nxp-evk
    change: {files: {/var/log/dmesg: "[  812.402211] [galcore]: Stop driver to keep scene.\n"}}
    fires: galcore.core-hung
    severity: error
  - name: nxp-core-hung-and-recovered
    board: nxp-evk
    change: {files: {/var/log/dmesg: "[  812.402211] [galcore]: GPU[1] hang, automatic recovery.\n"}}
    fires: galcore.core-hung
    severity: warning
  - name: nxp-log-too-hot
    log: "[ 4100.102934] System is too hot. GPU3D will work at 1/64 clock."
    near_miss: "System is too hot. GPU3D will work at 1/64 clock.\nHot alarm is canceled."
    fires: galcore.throttled
    severity: warning

  - {name: nxp-user-not-in-video, board: nxp-verdin, change: {account: {name: app}}, fires: device.not-in-group}
  - name: nxp-node-for-root-only-healthy
    board: nxp-evk
    change: {files: {/dev/galcore: {mode: "0600"}}}
    healthy: true
  - name: nxp-container-without-device
    board: nxp-container
    change: {remove: [/dev/galcore]}
    log: &no-device |
      [     1] Failed to open device: No such file or directory, Try again...
      [     5] _OpenDevice(1249): FATAL: Failed to open device, errno=No such file or directory.
    fires: device.not-passed-in
  - name: nxp-container-without-cgroup-rule
    board: nxp-container
    log: "[     5] _OpenDevice(1249): FATAL: Failed to open device, errno=Operation not permitted."
    fires: device.blocked-by-cgroup
    says: [--device /dev/galcore]
  - name: nxp-log-no-device
    log: *no-device
    near_miss: "[ WARN:0] Failed to open device: /dev/video0"
    fires: galcore.no-device
  - name: nxp-log-traced-no-device
    log: |
      openat(AT_FDCWD, "/dev/galcore", O_RDWR) = -1 ENOENT (No such file or directory)
      openat(AT_FDCWD, "/dev/graphics/galcore", O_RDWR) = -1 ENOENT (No such file or directory)
    fires: galcore.no-device
  - name: nxp-log-denied
    log: "[     1] Failed to open device: Permission denied, Try again..."
    fires: device.not-in-group
    says: [/dev/galcore, video]
  - name: nxp-log-node-without-driver
    log: "[     1] Failed to open device: No such device or address, Try again..."
    fires: module.not-loaded
  - name: nxp-log-node-is-folder
    log: "[     1] Failed to open device: Is a directory, Try again..."
    fires: device.not-a-device
  - name: nxp-log-open-fails-otherwise
    log: "[     5] _OpenDevice(1249): FATAL: Failed to open device, errno=Input/output error."
    fires: galcore.no-device
  - name: nxp-log-module-lacks-symbols
    log: "[    6.120442] galcore: Unknown symbol dma_buf_vmap (err -2)"
    near_miss: "galcore: Unknown symbol dma_buf_vmap (err -2)\nGalcore version 6.4.11.p2.745085"
    fires: module.other-kernel
  - name: nxp-log-driver-crashed
    log: "[    2.410442] pc : gckGALDEVICE_Destroy+0x1c8/0x3a0"
    near_miss: "[    2.410442] pc : dma_buf_release+0x1c/0xa0"
    fires: galcore.driver-crashed
  - name: nxp-log-oops-in-galcore-module
    log: "Internal error: Oops - BUG: 0 [#1] PREEMPT SMP\npc : _GFPAlloc+0x258/0x3c8 [galcore]"
    near_miss: "Internal error: Oops - BUG: 0 [#1] PREEMPT SMP\nModules linked in: galcore(O)\npc : isp_irq+0x58/0x3c8"
    fires: galcore.driver-crashed
    says: [_GFPAlloc]
  # NXP's builds name the class gpu_class. This is the name in a build with the source's default.
  - name: nxp-container-with-graphics-class
    board: nxp-container
    change:
      remove: [/dev/galcore, /sys/class/gpu_class, /sys/bus/platform]
      files: {/dev/galcore: {device: "199:0", mode: "0660", group: video, class: graphics_class}}
    healthy: true
