# How an Edge TPU on PCIe shows in the kernel's log. The one on USB has no driver in the kernel.
tables:
  - id: kernel-log
    extends: true
    rows:
      - accelerator: coral
        name: the Edge TPU
        lines: ['\bapex (?P<device>\w+:\w\w:\w\w\.\d):', '\bapex: probe of (?P<device>\S+)']
        several: true
        symbols: '\[(apex|gasket)\]'
        timed_out: within timeout
        probed: "{coral.bound.status}"
        retries: true
        source: https://github.com/google/gasket-driver/blob/HEAD/src/apex_driver.c
