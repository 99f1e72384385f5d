components:
  - id: ovxlib
    name: TIM-VX
    match: '(^|\s)E \[(\S*[/.]\S*:)?(?P<function>[\w:~ ()]+):\d+\](?P<message>.*)'
    starts: '[EWD] \[[\w/.:]+:\d+\]'
    codes: [openvx]
  - id: vx-delegate
    name: The VX delegate
    match: ' (?P<severity>[EF]) \S*(?P<function>op_map|delegate_main|vx_delegate\w*)\.cc:\d+\] (?P<message>.*)'
    codes: [tflite-operator]
  - id: galcore
    name: The Vivante driver's library
    match: '\[ *\d+\] (?P<function>\w+)\(\d+\): (FATAL|ERROR): (?P<message>.*)'
    codes: [vivante]
  - id: ethosu
    name: The Ethos-U driver
    match: '(^|\s)E: (?P<message>.*) \((?P<function>(ethosu|inference)\w*)\.c(pp)?:\d+\)'
    codes: [ethosu, ethosu-inference]
  # The reason follows on the next line, after what().
  - id: ethosu-exception
    name: The Ethos-U's runtime
    match: "throwing an instance of '(?P<function>EthosU::Exception)'(?P<message>.*)"
    codes: errno
  - id: neutron
    name: The Neutron driver
    match: '\bNeutron(EP| driver)?: (?P<message>.*(?i:error|fail).*)'
    codes: errno
  - {id: vx-named, name: The VX delegate's stack, names: 'TIM-VX|ovxlib|VSINPU|vsi_nn_[A-Z]\w+', codes: [openvx]}
  - {id: ethosu-named, name: The Ethos-U's runtime, names: 'Ethos-U\d*|EthosU[\w:]*|Ethosu[A-Z]\w+', codes: errno}
  - {id: neutron-named, name: The Neutron runtime, names: 'Neutron(Delegate|Graph|EP)|neutron[A-Z]\w+', codes: errno}

tables:
  - id: log-kind
    extends: true
    rows:
      # TIM-VX is compiled with the driver's headers, and passes structures of the sizes that those give.
      - when:
          component: [ovxlib, vx-named]
          text: {matches: '(?i)query|vsi_nn_CreateContext'}
          code: [VX_ERROR_INVALID_PARAMETERS, VX_ERROR_NOT_SUPPORTED, VX_ERROR_NOT_IMPLEMENTED]
        rule: galcore.ovxlib-too-new

rules:
  - id: galcore.ovxlib-too-new
    area: version
    confidence: likely
    subject: libtim-vx.so
    title: TIM-VX's ovxlib was built for another release of the driver's libraries
    explanation: >-
      It asks libOpenVX.so about the hardware in the form that its own headers give, and this libOpenVX.so does not know
      that form.
    fixes:
      - where: pc
        text: >-
          Build TIM-VX with the headers and libraries of the board's driver (EXTERNAL_VIV_SDK), and take a TIM-VX release
          as old as that driver. Or use the TIM-VX or ovxlib that the board's vendor ships.
    verify: npu-doctor run -- COMMAND
    sources: ["VeriSilicon/TIM-VX: src/tim/vx/internal/src/vsi_nn_context.c"]
