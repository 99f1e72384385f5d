# How Rockchip's NPU shows in the kernel's log. Its two drivers give the device the same name.
tables:
  - id: kernel-log
    extends: true
    rows:
      - accelerator: rknpu
        name: the Rockchip NPU
        lines: ['\bRKNPU (?P<device>\S+npu):', '\bRKNPU:\s', 'Initialized rknpu \d',
                '\bplatform (?P<device>(fdab0000|fde40000|27700000)\.npu):']
        symbols: ['\[rknpu\]', ^rknpu_]
        # The first two come with every time-out. Boards on which the driver works print the others.
        ignored: ['RKNPU: job:', failed to wait job, power.model, leakage, dynamic-coefficient, "can't request region",
                  IRQ npu_irq not found, sram resource]
        started: (?i)Initialized rknpu
        timed_out: job timeout
        retries: true
        source: https://github.com/w568w/rknpu-module/blob/HEAD/src/rknpu_drv.c
      - accelerator: rocket
        name: the Rockchip NPU
        lines: ['\brocket (?P<device>\S+\.npu):']
        several: true
        symbols: ['\[rocket\]', ^rocket_]
        started: Rockchip NPU core \d+ version
        retries: true
        source: https://github.com/torvalds/linux/blob/master/drivers/accel/rocket/rocket_core.c
