# How TIDL's cores show in the kernel's log. Only a board tells which of the R5Fs it needs.
tables:
  - id: kernel-log
    extends: true
    rows:
      - accelerator: tidl
        when: {ti.used.status: pass}
        name: a core that TIDL uses
        devices: &dsps '(6[4-7]8|4d8[01]8|7e[02])00000\.dsp'
        processors: *dsps
        on_board: "[[{ti.core-running.name}]]"
        exact: true
        several: true
        symbols: ['\[ti_k3_dsp_remoteproc\]', ^k3_dsp_]
        starting: is available
        crashed: 'K3 \w+ rproc \S+ crashed'
        source: https://github.com/torvalds/linux/blob/master/drivers/remoteproc/ti_k3_dsp_remoteproc.c
