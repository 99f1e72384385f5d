# How the CDSP shows in the kernel's log. GLINK's and FastRPC's devices lie below it, and start with its name.
tables:
  - id: kernel-log
    extends: true
    rows:
      - accelerator: hexagon
        name: the compute DSP
        devices: &cdsp '([8ab]3|1[ab]3|263|323|989)00000\.remoteproc(-cdsp)?'
        processors: ['cdsp0?', nsp0, *cdsp]
        on_board: ["[[{qualcomm.driver.device}]]", "[[{qualcomm.processor.name}]]"]
        symbols: ['\[fastrpc\]', ^fastrpc_]
        # FastRPC works with the remaining banks if one fails, and it needs none of the DSP's other services.
        ignored: ['compute-cb\S* (probe with|failed with)', glink_ssr, IPCRTR, sysmon, ssctl, subsystem event, shutdown]
        starting: is available
        source: https://github.com/torvalds/linux/blob/master/drivers/misc/fastrpc.c
