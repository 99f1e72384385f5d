# A user's pack with the keys that version 0.2.0 added to rule format 1, and overrides of rules that it raised by id.
format: 1
accelerators:
  - id: acme
    title: Acme NPU
    when: {acme.stamp.status: pass}
    runtimes: [{id: tflite, models: tflite, installed: {acme.stamp.status: pass}}]
checks:
  - {id: acme.stamp, role: observation, probe: content, with: {file: /etc/acme-release, match: 'v(?P<version>[\d.]+)'}}
  - {id: acme.config, accelerator: acme, title: Acme's settings, probe: file, with: {any_of: /etc/acme.conf}}
tables:
  - {id: acme.sdk, rows: [{version: "{acme.stamp.version}"}]}
  - {id: selftest, extends: true, rows: [{stack: "acme:tflite", format: tflite, delegate: /usr/lib/libacme.so}]}
  - id: submissions
    extends: true
    rows: [{accelerator: acme, device: /dev/acme*, ioctl: 0x4101, fields: [0=1], set_up: 1, libraries: libacme.so}]
  - {id: throttling, extends: true, rows: [{path: /sys/class/acme/clock, normal: 800}]}
  - {id: places, extends: true, rows: [{models: "*.acm", sdk_folders: /opt/acme}]}
  - {id: log-advice, extends: true, rows: [{when: {component: acme-rt}, area: firmware, check: Restart the core.}]}
  # The slip in this column's name was never reported.
  - {id: survey, extends: true, rows: [{libraries: libacme*, varaibles: ACME_*}]}
components:
  - {id: acme-rt, name: Acme's runtime, match: 'ACME-E (?P<function>\w+): (?P<message>.*)', starts: 'ACME-[EWI] ',
     codes: [acme]}
error_codes:
  - {id: acme, name: Acme, source: https://example.org/acme, codes: [[7001, ACME_STALLED, the core stalled, a low voltage]]}
operator_tables:
  - id: acme
    name: Acme's delegate
    npu: Acme NPU
    stacks: ["acme:tflite"]
    format: tflite
    exact: true
    releases: ["2.0", "3.0"]
    release_from: acme.sdk
    unlisted: cpu
    source: &source https://example.org/acme/operators
    operators:
      - {types: [CONV_2D, RELU], source: *source}
      - {types: [UNIQUE], since: "3.0", source: *source}
    limits: [{for: [CONV_2D], needs: in0.type != float32, why: it takes no floats, source: *source}]
rules:
  - id: model.cut
    raised_with: [path, npu, stack, operators, partitions, share, target, compiled, changes, later, end]
    area: model
    severity: error
    title: "Our policy forbids {partitions} partitions in {path|base}"
    explanation: Ask the model's owner.
    fixes: [{where: board, text: "Use {later|or:another model}."}]
    sources: [https://example.org/policy]
  - id: run.command-failed
    raised_with: [program, ending]
    area: usage
    severity: warning
    title: "{program} {ending}"
    explanation: Our programs end like that when there is no camera.
    fixes: [{where: board, text: Plug the camera in.}]
    sources: [https://example.org/policy]
  - id: require.stack-absent
    raised_with: [stack]
    area: usage
    severity: warning
    title: "This board has no {stack}"
    explanation: Not all of our boards have it.
    fixes: [{where: board, text: Use another board.}]
    sources: [https://example.org/policy]
  - {id: acme.no-node, area: device-node, subject: "{path}", title: "No {path}", explanation: It is not there.}
signatures:
  - {event: open-failed, when: {path: {like: /dev/acme*}}, candidates: [acme.no-node]}
  - {kind: progress, match: 'acme: frame \d+ done'}
  - {kind: success, match: 'acme: took \d+ nodes'}
