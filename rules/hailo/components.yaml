accelerator: hailo

components:
  - id: hailort
    name: HailoRT
    match: '\[HailoRT( CLI)?\] \[(?P<severity>error|critical)\] (\[\S+:\d+\] \[(?P<function>\w+)\] )?(?P<message>.*)'
    starts: '\[HailoRT( CLI)?\] '
    codes: [hailort]
  - id: hailort-caller
    name: HailoRT
    match: '(?P<message>.*(libhailort failed with error|status ?[=:] ?HAILO_[A-RT-Z]|HailoRT\w*(Exception|Error):).*)'
    codes: [hailort]
  - {id: hailort-named, name: HailoRT, names: 'HailoRT|HEF', codes: [hailort]}

tables:
  - id: log-advice
    extends: true
    rows:
      - when: {component: hailort, stage: building the graph}
        area: model
        check: Check that the HEF is whole, and is compiled for this chip by a compiler of this HailoRT's release.

signatures:
  - {kind: context, match: '(?i:hailort)(-CLI)? version (?P<version>\d[\d.]+)', facts: {one_release_with: hailo, banner_of: HailoRT}}
  - {kind: context, match: 'Firmware Version: (?P<version>\d[\d.]+)', facts: {one_release_with: hailo, banner_of: the firmware}}
