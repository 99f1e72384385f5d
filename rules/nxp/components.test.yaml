tests:
  - name: nxp-log-ovxlib-query-refused
    log: |
      E [query_hardware_caps:50]CHECK STATUS(-10:The parameters do not match the kernel contract.)
      E [Init:194]Create tensor fail!
    near_miss: "E [vsi_nn_SetupGraph:50]CHECK STATUS(-10:The parameters do not match the kernel contract.)"
    fires: galcore.ovxlib-too-new
  - name: nxp-log-tensor-fails-for-no-given-reason
    log: "E [Init:194]Create tensor fail!"
    fires: galcore.builds-refused
    says: ["I see where it failed, but not why"]
  - name: nxp-log-earlier-error-beats-the-place
    log: |
      EthosU::Device: cannot open the node: Device or resource busy
      ERROR: Failed to create ethos_u driver.
    fires: log.first-error
    says: [the NPU is taken]
