# Some parts of each SoC have no NPU. sysfs does not tell them apart; only U-Boot reads the fuse.
rules:
  - id: nxp.npu-fused-off
    on: {check: [galcore.boot, etnaviv.boot], reason: not-booted}
    # Overlays that were not applied would leave the subsystem node off too.
    when:
      changed: false
      any:
        - {galcore.present: true, galcore.hub-node.status: pass, galcore.npu-node.reason: disabled}
        - {etnaviv.present: true, etnaviv.npu-node.reason: disabled}
    area: device-tree
    confidence: likely
    subject: npu@38500000
    title: This i.MX 8M Plus is a variant without the NPU
    explanation: >-
      The NPU is fused off in the i.MX8MP[6], Lite and UltraLite. U-Boot reads the fuse and, after all overlays,
      disables the node at 38500000.[[ That is why {dtb|base} and its overlays enable the node, and the running tree
      does not.]] No software can switch it on.
    fixes:
      - where: board
        text: >-
          Run the model on the CPU or the GPU, or use a module with the NPU. U-Boot's CPU line names the part:
          i.MX8MP[8] and i.MX8MP Dual[3] have one.
      - where: board
        when: {given.board: true}
        text: If that line names a part with an NPU, U-Boot started another DTB than {dtb|base}.
        commands: [fw_printenv fdtfile]
    sources: [https://github.com/u-boot/u-boot/blob/master/arch/arm/mach-imx/imx8m/soc.c]
    # An UltraLite has no GPU either, which leaves galcore without a core.
    subsumes: [driver.unbound, driver.deferred]

  - id: nxp.npu-nodes-deleted
    on: {check: [ethosu.boot, neutron.boot], reason: not-booted}
    when:
      changed: false
      any:
        - {ethosu.present: true, ethosu.npu-node.reason: missing}
        - {neutron.present: true, neutron.npu-node.reason: missing}
    area: device-tree
    confidence: likely
    subject: NPU node
    title: This {soc.title|or:i.MX 9} is a variant without the NPU
    explanation: >-
      On a part whose NPU is fused off, U-Boot deletes the NPU's nodes from the device tree and prints "Delete
      node".[[ That is why {dtb|base} has them, and the running tree does not.]] No software can switch it on.
    fixes:
      - {where: board, text: "Run the model on the CPU, or use a module with the NPU."}
      - where: board
        when: {given.board: true}
        text: If U-Boot prints no such line, it started another DTB than {dtb|base}.
        commands: [fw_printenv fdtfile]
    sources: [https://github.com/u-boot/u-boot/blob/master/arch/arm/mach-imx/imx9/scmi/fdt.c]

signatures:
  - match: 'Delete node (/ethosu\b|/soc/(imx95-)?neutron)'
    candidates: [nxp.npu-nodes-deleted]
    checks: [ethosu.npu-node, neutron.npu-node]
  - match: 'CPU: .*i\.MX8MP(\[6\]| Lite\[4\]| UltraLite)|Modify \S*/(vipsi|npu)@38500000:status disabled'
    candidates: [nxp.npu-fused-off]
    checks: [galcore.npu-node, galcore.npu-core, etnaviv.npu-node]
