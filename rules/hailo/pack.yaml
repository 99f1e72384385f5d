checks:
  - {id: hailo.pci, role: observation, probe: bus-id, with: {bus: pci, ids: "1e60:*"}}
tables:
  - {id: add-in-card, extends: true, rows: [{when: {hailo.present: true}, present: true}]}
accelerators:
  - id: hailo
    title: Hailo-8 (HailoRT)
    # Installed software is no sign of a card. Hailo's other chips have the same library.
    when:
      any:
        - {hailo.pci.id: "1e60:2864"}
        - {given.required: {matches: "(?i)^hailo"}}
        - any: [{app.libraries: &v4 {like: libhailort.so.4*}}, {app.library: *v4}, {hailo.error-line.seen: true}]
          not: {any: [{hailo.pci.status: pass}, {platform.compatible: {like: "hailo,*"}}]}
    runtimes:
      - {id: hailort, models: hef, installed: {hailo.any-library.status: pass}}
      - {id: python, models: hef, installed: {hailo.package.status: pass}}
