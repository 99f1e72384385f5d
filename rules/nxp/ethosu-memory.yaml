# The reserved pool that holds the Ethos-U's models and tensors. Boards place it themselves.
accelerator: ethosu

checks:
  # Addresses are compared as text, by their block of 16 MiB. Other accounts than root read zeros here.
  - id: ethosu.kernel-image
    role: observation
    probe: content
    with:
      file: /proc/iomem
      in: state
      match: '\b(?P<first>[0-9a-f]{2})[0-9a-f]{6}-(?P<last>[0-9a-f]{2})[0-9a-f]{6} : Kernel (code|data)'
      every: true
  - id: ethosu.pool-placement
    title: Place of the NPU's memory pool
    stage: Memory
    when: {ethosu.pool-line.seen: true, ethosu.kernel-image.status: pass}
    expect:
      ethosu.kernel-image.first: &clear {not: ["{ethosu.pool-line.first}", "{ethosu.pool-line.last}"]}
      ethosu.kernel-image.last: *clear
    detail: the pool is {ethosu.pool-line.range}, and /proc/iomem has {ethosu.kernel-image.found|first}

rules:
  - id: ethosu.pool-over-kernel
    on: {check: ethosu.pool-placement}
    area: memory
    subject: ethosu_region
    title: The NPU's memory pool overlaps the running kernel
    explanation: >-
      U-Boot loaded the kernel into the range that the device tree sets aside for the NPU ({ethosu.pool-line.range}).
      The driver takes its buffers from there, so loading the first model causes a crash.
    fixes:
      - &move
        where: image
        text: >-
          Move the ethosu node's memory-region to RAM that nothing else uses. NXP's default address needs a board
          with 2 GiB.
        commands: ["&ethosu_mem { reg = <0 0xc0000000 0 0x10000000>; };"]
    verify: "npu-doctor check  # as root; Memory must say ok"
    sources: ["tloanPhytec/meta-example: 0001-PD26.1.0-kernel-imx93-phycore-npu-memory-overlap-fix.patch"]

  - id: ethosu.pool-not-reserved
    on: {check: ethosu.bound, reason: unbound}
    when: {ethosu.pool-refused-line.seen: true}
    area: memory
    subject: ethosu_region
    title: The kernel could not set up the NPU's memory pool
    explanation: >-
      The range that the device tree gives for it is taken, not in RAM, or not aligned. The ethosu driver does not start
      without its pool, so there is no /dev/ethosu0.
    fixes: [*move]
    verify: test -c /dev/ethosu0
    sources:
      - https://github.com/torvalds/linux/blob/master/drivers/of/of_reserved_mem.c
      - https://github.com/nxp-imx/linux-imx/blob/HEAD/drivers/staging/ethosu/ethosu_device.c

signatures:
  - id: ethosu.pool-line
    match: "reserved mem: (?P<range>0x0{8}(?P<first>\\w\\w)0{6}\\.\\.0x0{8}(?P<last>\\w\\w)f{6}) .* ethosu"
    kind: context
    from: kernel
  - id: ethosu.pool-refused-line
    match: "failed to reserve memory for node 'ethosu|node ethosu\\S* compatible matching fail"
    from: kernel
    unless_followed_by: assigned reserved memory node ethosu
    candidates: [ethosu.pool-not-reserved]
