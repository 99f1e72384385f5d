accelerator: rknpu

components:
  - id: rknn
    name: RKNN's runtime
    match: '\bE[ /]RKNN(API)? *(\( *\d+\))?: (\[[\d:.]+\] )?(?P<message>.*)'
    starts: '[EWID] RKNN(API)?: '
    codes: [rknn]
  - {id: rknn-caller, name: RKNN's runtime, codes: [rknn], match: '(?P<message>.*(\bRKNN_ERR_[A-Z]|\brknn_\w+ (fail|error)).*)'}
  - id: rknn-toolkit
    name: RKNN-Toolkit
    match: '(^|\s)E (?P<function>build|config|load_onnx|load_tflite|load_rknn|init_runtime|inference|export_rknn): +(?P<message>.*)'
    codes: [rknn]
  - {id: rknn-named, name: RKNN's runtime, names: 'RKNN|RKNNLite|librknnrt\.so', codes: [rknn]}

tables:
  - id: log-advice
    extends: true
    rows:
      - when: {component: {like: "rknn*"}, stage: building the graph}
        area: model
        on_pc: >-
          Convert the model again with this SoC as target_platform, and with a toolkit no newer than the board's
          librknnrt.so. Replace any operator that the message names.

signatures:
  # These steps of the toolkit convert a model. Its other steps may run on a board.
  - {converter: rknn, match: '(^|\s)E (build|config|load_onnx|load_tflite|export_rknn): '}
  - {kind: context, match: 'RKNNAPI: +API: (?P<version>\d[\d.]+)', facts: {one_release_with: rknn, banner_of: the toolkit}}
  - {kind: context, match: 'DRV: rknn_server: (?P<version>\d[\d.]+)', facts: {one_release_with: rknn, banner_of: rknn_server}}
  - {kind: context, match: 'DRV: rknnrt: (?P<version>\d[\d.]+)', facts: {one_release_with: rknn, banner_of: librknnrt.so}}
