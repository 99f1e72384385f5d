checks:
  - {id: coral.pci, role: observation, probe: bus-id, with: {bus: pci, ids: "1ac1:089a"}}
  - {id: coral.usb, role: observation, probe: bus-id, with: {bus: usb, ids: "1a6e:089a|18d1:9302"}}
tables:
  - {id: add-in-card, extends: true, rows: [{when: {coral.present: true}, present: true}]}
  - id: add-in-model
    extends: true
    rows:
      - when: {coral.present: true, any: [{operator: edgetpu-custom-op}, {model.custom_operators: edgetpu-custom-op}]}
        for_card: true
accelerators:
  - id: coral
    title: Coral Edge TPU
    # Installed software is no sign of a device.
    when:
      any:
        - {coral.pci.status: pass}
        - {coral.usb.status: pass}
        - {given.required: {matches: "(?i)^coral"}}
        - {app.libraries: &library {like: libedgetpu.so*}}
        - {app.library: *library}
        - {coral.load-line.seen: true}
    runtimes:
      - {id: tflite, models: tflite, required_as: ["coral:pcie", "coral:usb"],
         installed: {coral.any-library.status: pass}}
