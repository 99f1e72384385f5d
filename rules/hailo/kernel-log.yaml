# How a Hailo card shows in the kernel's log.
tables:
  - id: kernel-log
    extends: true
    rows:
      - accelerator: hailo
        name: the Hailo card
        lines: ['\bhailo (?P<device>\w+:\w\w:\w\w\.\d):', '\bhailo: probe of (?P<device>\S+)']
        several: true
        symbols: ['\[hailo_pci\]', ^hailo_]
        ignored: [ASPM, driver_down, _cfg\.bin, 'Invalid \w* ?ioctl']
        started: ["Probing: Added board", Device created at]
        starting: "Probing on:"
        timed_out: Device disconnected while
        source: https://github.com/hailo-ai/hailort-drivers/blob/HEAD/linux/pcie/src/pcie.c
