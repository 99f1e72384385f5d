# What U-Boot, the kernel, modprobe, shells, gdb and strace print.
rules:
  - id: module.unsigned
    area: kernel-module
    title: The kernel refuses the module {module}, as it is not signed with a key that it trusts
    explanation: This kernel loads signed modules only.
    fixes:
      - {where: image, text: "Sign it with the key of this kernel's build, and do not strip it afterwards."}
    verify: test -d /sys/module/{module}
    sources: [https://man7.org/linux/man-pages/man2/init_module.2.html]

  - id: app.crashed
    area: library
    confidence: unknown
    subject: "{crash.frame.library}"
    title: The program crashed ({signal})[[ in {crash.frame.library}]]
    explanation: >-
      Nothing before the crash names a cause. NPU runtimes often crash when their parts come from different releases,
      or after a failed start that they did not report. The fault may also be the program's own.
    fixes:
      - where: board
        text: >-
          Take the runtime, its libraries and the driver from the same release, and try the vendor's sample model. Run
          the program as npu-doctor run -- COMMAND to see what it loads and opens.
    verify: &run npu-doctor run -- COMMAND
    sources: [&signal https://man7.org/linux/man-pages/man7/signal.7.html]

  - id: app.illegal-instruction
    area: library
    confidence: likely
    subject: "{crash.frame.library}"
    title: The program used an instruction that this CPU lacks[[, in {crash.frame.library}]]
    explanation: "A library was probably built for a later processor: for example with dot-product instructions on Arm,
      or AVX on a PC."
    fixes:
      - {where: board, text: "Use the build from the board's own SDK, or rebuild it for this processor (-mcpu= on Arm)."}
    verify: *run
    sources: [*signal]

  - id: app.out-of-memory
    area: memory
    title: The program[[ {program}]] ran out of memory
    explanation: >-
      It needed more than the RAM of the machine that ran it. Preparing a model for an NPU can take several times the
      model's size. If it used a graphics card, that card's memory may be what ran short.
    fixes:
      - where: pc
        when: {given.board: false}
        text: If it ran on a PC, close other programs, add swap or enlarge the page file, or use a machine with more RAM.
      - {where: board, text: "Stop other programs that use the RAM, or run a smaller, quantised or compiled model."}
      - {where: container, text: "Raise the container's limit (--memory)."}
    verify: *run
    sources: [https://man7.org/linux/man-pages/man5/proc.5.html]

signatures:
  # A board has overlays and modules for much else. Where it can be checked, its own state says whether the NPU's work.
  - match: 'failed on fdt_overlay_apply\(\)|Failed to apply overlay (?P<overlay>[^\s,]+)'
    when: &log-alone {given.board: false}
    candidates: [boot.overlay-inapplicable]
  - match: "(Failed to load '|Failed loading overlay |File not found |Unable to read file )(?P<overlay>\\S+\\.dtbo)"
    when: *log-alone
    candidates: [boot.overlay-file-missing]
  - kind: generic
    match: '(FATAL: Module|modprobe: module) (?P<module>[\w-]+) not found'
    when: &of-the-npu
      given.board: false
      not:
        module:
          matches: "^(nf|xt_|ip|br_|snd|bt|wl|cfg8|ath|brcm|rt[lw]|mlan|moal|usb|overlay|fuse|g_|8\\d\\d|v4l2|crypto|\
            nvidia|wireguard|zram|can|i2c|spi)"
    candidates: [module.not-installed, module.not-indexed, module.other-release]
  - match: "(?P<module>[\\w-]+): version magic '(?P<built_for>[^ ']+).*' should be '(?P<kernel>[^ ']+)"
    from: kernel
    when: &may-matter
      any:
        - *of-the-npu
        - module:
            matches: "[gint]pu|dsp|rpc|rpmsg|r(emote)?proc|q6v5|heap|accel|galcore|etnaviv|ethos|neutron|rocket|hailo|\
              apex|gasket"
    candidates: [module.other-kernel]
  - match: '(?P<module>[\w-]+): disagrees about version of symbol'
    from: kernel
    when: *may-matter
    candidates: [module.other-kernel]
  # Any other module is a note, unless the board shows that the NPU needs it.
  - match: '(?P<module>[\w-]+): (disagrees about version of symbol|version magic .* should be)'
    from: kernel
    severity: info
    when: {given.board: true, not: *may-matter}
    candidates: [module.other-kernel]
  - kind: generic
    match: "insert (module |')\\S*?(?P<module>[\\w-]+)(\\.ko)?'?: ([Ii]nvalid module format|Exec format error)"
    when: *of-the-npu
    candidates: [module.other-kernel, module.corrupt]
  - kind: generic
    match: "insert (module |')\\S*?(?P<module>[\\w-]+)(\\.ko)?'?: [Uu]nknown symbol"
    when: *of-the-npu
    candidates: [module.dependency-missing, module.other-kernel]
  - match: "insert (module |')\\S*?(?P<module>[\\w-]+)(\\.ko)?'?: (Key was rejected|Required key not available)"
    candidates: [module.unsigned]
  - kind: harmless
    match: 'loading out-of-tree module taints kernel|module verification failed: .* tainting kernel'
    meaning: The module was built outside the kernel, or is not signed. It is loaded all the same.

  # Working boards have modems and spare cores without firmware, so only a name that points to an NPU is an error.
  - match: 'Direct firmware load for (?P<name>(\S*[/_.-])?npu\S*) failed with error -2$'
    from: kernel
    candidates: [firmware.missing]
  - match: 'remoteproc\d+: Direct firmware load for (?P<name>\S+) failed with error -2$'
    severity: info
    # Qualcomm's pack also knows whether the CDSP found its firmware later.
    when: {given.board: false, not: {name: {matches: cdsp}}}
    candidates: [firmware.missing]
  - match: 'remoteproc\d+: bad phdr da (?P<segment>0x\w+)'
    severity: warning
    when: *log-alone
    candidates: [firmware.outside-carveout]
  - match: 'remoteproc\d+: crash detected in (?P<name>\S+): type'
    unless_followed_by: remote processor \S+ is now up
    severity: warning
    # Older kernels call Qualcomm's audio DSP, modem and Wi-Fi core by their addresses.
    when: {not: {name: {matches: 'modem|mss|mpss|wpss|wcnss|adsp|^(30|37|300|173|8a)00000\.remoteproc|^4080000\.remoteproc'}}}
    candidates: [remoteproc.crashed]
  - {kind: generic, match: "remoteproc\\d+: (Boot failed|can't start rproc|request_firmware failed)"}

  # Programs try optional nodes and go on, so a failed open counts only if the program then failed.
  - kind: generic
    match: 'open(at)?\(.*"(?P<path>/dev/mem)".* = -1 E(ACCES|PERM)'
    followed_by: &failed '\+\+\+ (exited with [1-9]|killed by)|received signal SIG(SEGV|ABRT|BUS)'
    within: 2000
    candidates: [devmem.no-capability, devmem.locked-down, devmem.denied]
  - kind: generic
    match: 'open(at)?\(.*"(?P<path>/dev/[^"]+)".* = -1 EACCES'
    followed_by: *failed
    within: 2000
    when: &a-device
      not: {path: {matches: '^/dev/(tty|pts|shm|log|std|fd/|snd|input|video|kmsg|cpu|__prop|nvidia|gpio|i2c|spi|ser)'}}
    candidates: &closed [device.denied, device.not-in-group]
  - kind: generic
    match: 'open(at)?\(.*"(?P<path>/dev/[^"]+)".* = -1 EPERM'
    followed_by: *failed
    within: 2000
    when: *a-device
    candidates: [device.blocked-by-cgroup]
  - kind: generic
    match: 'open(at)?\(.*"(?P<path>/dev/[^"]+)".* = -1 (ENOENT|ENXIO|ENODEV)'
    followed_by: *failed
    within: 2000
    when: *a-device
    candidates: &no-node [device.missing, device.not-passed-in, device.not-created]
  # The same, as `run` sees it.
  - {kind: generic, event: open-failed, when: {path: /dev/mem, error: [EACCES, EPERM]},
     candidates: [devmem.no-capability, devmem.locked-down, devmem.denied]}
  - {kind: generic, event: open-failed, when: {error: EACCES, all: [*a-device]}, candidates: *closed}
  - {kind: generic, event: open-failed, when: {error: EPERM, all: [*a-device]}, candidates: [device.blocked-by-cgroup]}
  - {kind: generic, event: open-failed, when: {error: [ENOENT, ENXIO, ENODEV], all: [*a-device]}, candidates: *no-node}
  - match: "PermissionError: \\[Errno \\d+\\] [\\w ]+: '/dev/mem'"
    candidates: [devmem.no-capability, devmem.locked-down]
  - {match: "PermissionError: \\[Errno 13\\] [\\w ]+: '(?P<path>/dev/[^']+)", when: *a-device, candidates: *closed}
  - {match: "FileNotFoundError: \\[Errno 2\\] [\\w ]+: '(?P<path>/dev/[^']+)", when: *a-device, candidates: *no-node}
  - match: 'error gathering device information while adding custom device .{1,2}(?P<path>/dev/[\w./-]+)'
    candidates: [device.missing]

  - id: crash.frame
    kind: context
    event: crash
    match: '(^|\s)#0+ .*(from|at|pc \w+) +\S*?(?P<library>[\w.+-]+\.so[\w.+]*)'
  - {kind: generic, event: crash, when: {signal: SIGILL}, candidates: [app.illegal-instruction]}
  - {kind: generic, event: crash, when: {signal: [SIGSEGV, SIGBUS, SIGABRT, SIGFPE]}, candidates: [app.crashed]}
  # Under a debugger, OpenSSL's tests of the CPU raise SIGILL and the program goes on.
  - kind: generic
    match: '(signal|killed by) SIGILL|signal 4 \(SIGILL|Illegal instruction'
    unless_followed_by: &ended-well 'exited normally|exited with 0|in (_armv\w+|OPENSSL_cpuid_setup)'
    candidates: [app.illegal-instruction]
  - kind: generic
    match: '(received signal|with signal|killed by|Fatal signal \d+|terminated) \(?(?P<signal>SIG(SEGV|BUS|ABRT|FPE))'
    unless_followed_by: *ended-well
    candidates: [app.crashed]
  - kind: generic
    match: '(^|[\d:\]+] +)(?P<signal>Segmentation fault|Bus error|Memory fault|Aborted)( +\(core dumped\)|$| +[\w./])'
    when: {not: {line: {matches: 'Aborted \w|: Aborted$|Bus error (detected|on|at|in|while)\b'}}}
    candidates: [app.crashed]
  - kind: generic
    match: 'code=(killed|dumped), status=\d+/(?P<signal>SEGV|ABRT|BUS)'
    when: {not: {line: {matches: '\b(weston|pulseaudio|pipewire|wireplumber|bluetooth|\w+Manager|systemd-\w+)\.serv'}}}
    candidates: [app.crashed]
  - kind: generic
    match: '[Oo]ut of memory: Kill(ed)? process \d+ \((?P<program>[^)]+)\)|std::bad_alloc|MemoryError(:|\s*$)'
    candidates: [app.out-of-memory]
  - {kind: generic, match: '^Killed$|line \d+: +\d+ Killed', candidates: [app.out-of-memory]}
