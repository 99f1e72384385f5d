# How NXP's NPUs show in the kernel's log.
tables:
  - id: kernel-log
    extends: true
    rows:
      - accelerator: galcore
        name: the Vivante GPU and NPU
        devices: ['\w+\.mix_gpu_ml', '38500000\.vipsi']
        on_board: "[[{galcore.bound.device}]]"
        lines: ['(^|[\s>])galcore:\s', '\[galcore\d*\]:\s', 'Galcore version \d', 'Initialized vivante \d']
        symbols: ['\[galcore\]', '^gck[A-Z]']
        # The driver goes on without the cores that these lines name.
        ignored: ['failed, disable (2d|vg)', chipRevision mismatch, 'taint(s|ing) kernel']
        started: [Initialized vivante, recovery done]
        # The version is printed before the cores are set up.
        starting: Galcore version
        probe_failed: [Feature database is not found, failed to register driver, Soc platform init failed]
        retries: true
        source: "Freescale/kernel-module-imx-gpu-viv: gc_hal_kernel_driver.c, gc_hal_kernel_platform_imx.c"
      # The same driver serves the 3D and 2D GPUs, whose trouble is not the NPU's.
      - accelerator: etnaviv
        name: the Vivante NPU
        devices: '38500000\.npu'
        symbols: ['\[etnaviv\]', ^etnaviv_]
        ignored: waiting for idle
        started: 'model: GC[1-9]'
        probe_failed: [Unknown GPU model, GPU reset failed, could not create command buffer]
        retries: true
        source: https://github.com/torvalds/linux/blob/master/drivers/gpu/drm/etnaviv/etnaviv_gpu.c
      # The Cortex-M33 may run any firmware, so it counts only while it has the NPU's.
      - accelerator: ethosu
        name: the Ethos-U
        lines: ['\bethosu (?P<device>\S*ethosu\d*):', '\bethosu: probe of (?P<device>\S*ethosu)',
                'remoteproc\d+: Booting fw image ethosu_firmware']
        symbols: ['\[ethosu\]', ^ethosu_]
        ignored: Invalid ioctl
        probed: "{ethosu.bound.status}"
        retries: true
        source: https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/ethosu/ethosu_device.c
      - accelerator: ethosu-accel
        name: the Ethos-U
        devices: '4a900000\.npu'
        symbols: ['\[ethosu\]', ^ethosu_]
        started: Ethos-U NPU, arch
        retries: true
        source: https://github.com/torvalds/linux/blob/master/drivers/accel/ethosu/ethosu_job.c
      - accelerator: neutron
        name: the Neutron NPU
        devices: '\w+\.imx9\d+-neutron'
        processors: neutron-rproc
        on_board: "[[{neutron.bound.device}]]"
        symbols: ['\[(imx_)?neutron(_rproc)?\]', '^(imx_)?neutron_']
        # The firmware is asked for at each open, so whether it is missing now is for the board to tell.
        ignored: [Invalid ioctl, Direct firmware load]
        started: created neutron device
        timed_out: failed to send mbox_message
        retries: true
        source: https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/neutron/neutron_device.c
