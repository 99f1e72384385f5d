# What the kernel's log says about an accelerator's devices. Each pack adds its own rows to the table kernel-log.
tables:
  - id: kernel-log
    rows:
      # The forms of the driver core and of remoteproc, and words that any driver may use.
      - ignored: [EPROBE_DEFER, '-517\b', using dummy regulator, dependency cycle, create device link, 'sync_state\(\)']
        started: remote processor \S+ is now (up|attached)
        deferred: deferred probe pending
        probe_failed: 'probe (of|with driver) \S+ failed with error'
        start_failed: ["Boot failed:", "can't (start|attach to) rproc", 'remoteproc\d+: Direct firmware load for']
        crashed: crash detected in
        timed_out: '(?i)timed out|time-?out (waiting|while|on|for)\b|time-?out[.!]*$|\bh[au]ng\b'
        complaint: "(?i)fail|error|\\bfault|fatal|unable|cannot|can't|could ?n.t|not (found|ready|present)|invalid|\
          missing|\\bbad\\b|: no\\b|unknown|watchdog|outside|truncated|ignoring dependency"

  # The first row that fits counts, so the errors' numbers come last.
  - id: kernel-advice
    rows:
      - when: {text: {matches: '(?i)(chipModel|chip.?id)[=: ]+0x(0+|f+)\b|Unknown GPU model|reading device BARs'}}
        check: >-
          The core's identity registers give no answer. Check that its power domain and its clocks are on and as in the
          vendor's device tree, and that this part does not have the core fused off.
      - when: {text: {matches: 'ignoring dependency'}}
        check: >-
          The kernel stopped waiting for a device that this one needs, often its power domain or IOMMU. Check that
          the supplier's node is enabled, and that its driver is built in.
      - when: {text: {matches: '(?i)power.?domain|genpd|pm.runtime|power (on|up)'}}
        check: >-
          The driver names its power domain. Check power-domains in the device's node, and that the domain's driver has
          started (/sys/kernel/debug/pm_genpd/pm_genpd_summary).
      - when: {text: {matches: '(?i)clk|clock'}}
        check: >-
          The driver names a clock. Compare clocks and clock-names in the device's node with the vendor's device tree,
          and check that the kernel has the clock controller's driver.
      - when: {text: {matches: '(?i)regulator|supply|\bvdd'}}
        check: >-
          The driver names a regulator. Check that the node's supply points to an enabled regulator, and that the kernel
          has the driver of the PMIC.
      - when: {text: {matches: '(?i)mmu\b'}}
        check: >-
          The driver names the IOMMU. Compare iommus in the device's node with the vendor's device tree, and check that
          the IOMMU's node is enabled and its driver is built.
      - when: {text: {matches: '(?i)\birq|_irq|interrupt|\bMSI'}}
        check: >-
          The driver names an interrupt. Compare interrupts and interrupt-names in the device's node with the vendor's
          device tree. For a PCIe card, check that the host offers MSI.
      - when: {text: {matches: '(?i)mbox|mailbox'}}
        check: The driver names a mailbox. Check mboxes in the device's node, and that the mailbox's node is enabled.
      - when: {text: {matches: '(?i)firmware|\bfw\b|authenticate|phdr|segment|resource table'}}
        check: >-
          The driver names the firmware. Check that the file is installed and whole, and that it is of the same release
          as the driver and the rest of the board's software.
      - when: {text: {matches: '(?i)\bresets?\b'}}
        check: >-
          The driver names a reset. Compare resets and reset-names in the device's node with the vendor's device tree,
          and check that the core has power and clocks, without which a reset cannot finish.
      - when: {text: {matches: '(?i)remap|registers?\b.*(find|resource)|find \w+ registers|(memory|for) resource'}}
        check: >-
          The driver could not take its registers. Compare reg and reg-names in the device's node with the vendor's
          device tree, and look in /proc/iomem for another owner.
      - when: {text: {matches: '(?i)memory|alloc|\bcma\b|carveout|\bdma\b|error -(12|ENOMEM)\b'}}
        check: >-
          The driver could not get memory. Check the node's memory-region and its reserved memory, and the size of the
          CMA pool (CmaTotal in /proc/meminfo).
      - when: {text: {matches: 'error -(2|ENOENT)\b'}}
        check: >-
          Error -2 (ENOENT) means that something that the driver asks for by name is not there. Check the names of the
          node's clocks, resets and supplies, and any firmware file.
      - when: {text: {matches: 'error -(16|EBUSY)\b'}}
        check: >-
          Error -16 (EBUSY) means that something that the driver needs is taken. Look in /proc/iomem and
          /proc/interrupts for another owner.
      - when: {text: {matches: 'error -(22|EINVAL)\b'}}
        check: >-
          Error -22 (EINVAL) means that the driver refused a value, and does not tell which. Check the node's properties
          and the module's parameters against the vendor's.
      - when: {text: {matches: 'error -(5|EIO|110|ETIMEDOUT|62|ETIME)\b'}}
        check: >-
          This error means that the device, or one that it needs, did not answer. Check its power domain, its clocks
          and its supply.
      - when: {text: {matches: 'error -(1|EPERM|13|EACCES)\b'}}
        check: >-
          This error usually means that access was refused, though some drivers give -1 for any failure. Check that the
          boot firmware leaves the device to Linux.

checks:
  - {id: kernel.log, title: The kernel's log shows no fault of the NPU, stage: Driver, probe: kernel-log}

rules:
  - id: kernel.probe-failed
    on: {probe: kernel-log, reason: probe-failed}
    area: kernel-module
    subject: &subject "{device|or:NPU}"
    title: 'The driver of {unit} gave up: "{words}"'
    explanation: >-
      The probe[[ of {device}]] failed, and no later line shows that it succeeded. Without it, no program can use the
      device.
    fixes:
      - &advice {where: board, text: "{advice}"}
      - where: board
        when: &on-pcie {all: [{device: {exists: true}}, {device: {matches: '^\w+:\w\w:\w\w\.\d$'}}]}
        text: >-
          Check that the driver and the card's firmware are from one release, and that the card is seated well and has
          enough power. Then switch the board off and on.
      - where: board
        when: {not: *on-pcie}
        text: >-
          Check that the DTB, the kernel and the driver are from one BSP release, and that the device tree gives the
          device the clocks, power domain and memory that the vendor's does. Then reboot.
      - &host {where: host, when: {given.board: true}, text: "The kernel is the host's: look into this there."}
    verify: &check npu-doctor check
    sources: [&dd https://github.com/torvalds/linux/blob/master/drivers/base/dd.c]

  - id: kernel.probe-deferred
    on: {probe: kernel-log, reason: deferred}
    area: kernel-module
    severity: warning
    confidence: likely
    subject: *subject
    title: 'The driver of {unit} was still waiting for another device: "{words}"'
    explanation: >-
      Its probe is put off until a supplier, such as a clock or a power domain, has a driver. No later line shows that
      it succeeded.
    fixes:
      - where: board
        text: See whether it still waits. If so, enable the supplier's node or load its driver.
        commands: [cat /sys/kernel/debug/devices_deferred]
      - *advice
    verify: *check
    sources: [*dd]

  - id: kernel.start-failed
    on: {probe: kernel-log, reason: start-failed}
    area: firmware
    subject: *subject
    title: 'The kernel could not start {unit}[[ ({device})]]: "{words}"'
    explanation: No later line shows the remote processor coming up, and the NPU cannot be used without it.
    fixes:
      - *advice
      - where: board
        text: Check that the firmware, the DTB and the boot firmware are from one release. Then reboot.
      - *host
    verify: *check
    sources: [&remoteproc https://github.com/torvalds/linux/blob/master/drivers/remoteproc/remoteproc_core.c]

  - id: kernel.processor-crashed
    on: {probe: kernel-log, reason: crashed}
    area: firmware
    subject: *subject
    title: 'The kernel reports a crash of {unit}[[ ({device})]]: "{words}"'
    explanation: >-
      No later line shows the remote processor coming up again. It answers nothing until then, even if sysfs still says
      "running".
    fixes:
      - &reboot {where: board, text: "Save the kernel's log, then reboot.", commands: ["dmesg > kernel.log", reboot]}
      - &recurs
        where: board
        text: >-
          If it happens again, try a model that is known to work. If that fails too, check that the firmware, the driver
          and the runtime are from one release.
      - *host
    verify: *check
    sources: [*remoteproc]

  - id: kernel.no-answer
    on: {probe: kernel-log, reason: timed-out}
    area: kernel-module
    subject: *subject
    title: &no-answer 'The kernel gets no answer from {unit}: "{words}"'
    explanation: >-
      The driver's wait timed out, and no later line shows the device starting again. sysfs may still say "bound" or
      "running" in this state. The log does not tell what stopped it.
    fixes: &restart [*reboot, *recurs, *host]
    verify: *check
    sources: [&glink https://github.com/torvalds/linux/blob/master/drivers/rpmsg/qcom_glink_native.c]

  - id: kernel.time-out-before-failure
    on: {probe: kernel-log, reason: timed-out}
    when: {lone: true}
    area: kernel-module
    confidence: likely
    subject: *subject
    title: *no-answer
    explanation: The driver's wait timed out once, and then the program failed. The log does not tell why.
    fixes: *restart
    verify: npu-doctor run -- COMMAND
    sources: [*glink]

  - id: kernel.oops
    on: {probe: kernel-log, reason: oops}
    area: kernel-module
    subject: *subject
    title: 'The driver of {unit} crashed the kernel[[ in {function}]]: "{words}"'
    explanation: >-
      The trace of the oops goes through this driver. After an oops it cannot be relied on until the next boot, even if
      sysfs still shows it as bound.
    fixes: &after-oops
      - *advice
      - *reboot
      - {where: image, text: "Use the latest driver of your BSP release, built against this kernel, with its DTB."}
      - *host
    verify: *check
    sources: [&traps https://github.com/torvalds/linux/blob/master/arch/arm64/kernel/traps.c]

  - id: kernel.oops-after-complaint
    on: {probe: kernel-log, reason: oops}
    when: {function: {exists: false}}
    area: kernel-module
    confidence: likely
    subject: *subject
    title: 'The kernel crashed right after the driver of {unit} said "{words}"'
    explanation: >-
      The log lacks the trace that would show where the oops was. A driver that crashes in its probe stays bound in
      sysfs, but makes no device node.
    fixes: *after-oops
    verify: *check
    sources: [*traps]

  - id: kernel.failed-earlier
    on: {probe: kernel-log, reason: failed-earlier}
    area: kernel-module
    severity: warning
    subject: *subject
    title: 'Work for {unit} has failed since the boot: "{words}"'
    explanation: The driver starts the core anew for the next job, so the log does not tell whether it works now.
    fixes:
      - {where: board, text: See whether an inference works now., commands: [npu-doctor selftest]}
      - *advice
      - *recurs
    verify: "npu-doctor check  # after a reboot and a run of your program; must pass"
    sources: [https://github.com/torvalds/linux/blob/master/drivers/accel/ethosu/ethosu_job.c]

  - id: kernel.recovered
    on: {probe: kernel-log, reason: passed-over}
    area: kernel-module
    severity: info
    subject: *subject
    title: 'The kernel had trouble with {unit}, which has started or worked since: "{words}"'
    explanation: This is not a fault now. Look into it if it keeps coming back.
    sources: [*remoteproc]

  - id: kernel.lone-time-out
    on: {probe: kernel-log, reason: passed-over}
    when: {recovered: false}
    area: kernel-module
    severity: info
    subject: *subject
    title: 'The kernel reports one time-out of {unit}: "{words}"'
    explanation: A single time-out does not show that the device has stopped. Look into it if programs fail or hang.
    sources: [*glink]
