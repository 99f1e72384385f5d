# neutron-converter turns a quantized model into microcode for one NPU and one release of the Neutron SDK.
accelerator: neutron

checks:
  - id: neutron.firmware-stamp
    role: observation
    probe: content
    with: {file: "{neutron.firmware.path}", in: kernel, match: 'Neutron Firmware ver: ?(?P<version>\d+\.\d+\.\d+)'}
  - id: neutron.model-stamp
    role: observation
    probe: content
    with: {file: "{model.path}", match: 'neutron-converter\s+(Version: )?(?P<version>\d+\.\d+\.\d+)'}
  # The delegates of BSP 6.6.23 to 6.6.52 convert a plain model themselves.
  - id: neutron.converts
    role: observation
    probe: content
    with: {file: "{nxp.neutron-delegate.path}", match: Failed to build Neutron graph}

  - id: neutron.model-target
    title: NPU that the model is for
    stage: Model
    when: &for-npu
      model.status: pass
      given.backend: {not: cpu}
      add-in-model.for_card: false
    expect:
      model.format: [tflite, onnx]
      model.custom_operators: {not: [ethos-u, edgetpu-custom-op]}
      not: {model.built_with: {matches: '(?is)neutron-converter.*(\bMCX|RT ?700|MCU target)'}}
    detail: >-
      {model.path|base} is a {model.format} model[[ with the custom operator {model.custom_operators}]][[
      ({model.built_with})]]
  - id: neutron.model-precision
    title: Model's precision
    stage: Model
    role: advice
    # In a converted model only the layers that were left to the CPU count.
    when: {all: [*for-npu], model.format: tflite, model.custom_operators: {not: &converted [NeutronGraph, NeutronOp]}}
    expect: {model.precision: {not: [float, hybrid]}}
    detail: "{model.path|base} is {model.precision}"
    needs: [neutron.model-target]
  - id: neutron.model-converted
    title: Conversion for Neutron
    stage: Model
    role: advice
    when: {neutron.model-target.status: pass, model.format: tflite, neutron.model-precision.status: {not: fail}}
    expect: {model.custom_operators: *converted}
    detail: "custom operators in {model.path|base}: {model.custom_operators|or:none}"
  - id: neutron.model-runnable
    title: Delegate for the converted model
    stage: Model
    when: {model.status: pass, model.custom_operators: *converted}
    expect: {neutron.runtimes: tflite, given.backend: {not: cpu}}
    detail: "{model.path|base} was converted, and the delegate is {nxp.neutron-delegate.path|or:not installed}"
  - id: neutron.model-sdk
    title: Converter and firmware of one SDK
    stage: Model
    role: advice
    probe: versions
    with:
      left: "{neutron.model-stamp.version}"
      left_of: "{model.path}"
      right: "{neutron.firmware-stamp.version}"
      right_of: "{neutron.firmware.path}"
    when: {neutron.model-target.status: pass, neutron.model-stamp.status: pass, neutron.firmware-stamp.status: pass}

rules:
  - id: neutron.delegate-not-used
    on: {check: neutron.model-runnable}
    area: usage
    subject: libneutron_delegate.so
    title: A model converted for Neutron needs the Neutron delegate
    explanation: >-
      neutron-converter replaces the model's layers with the custom operator NeutronGraph. Only the delegate for the
      Neutron NPU has that operator, so the model cannot run without it.
    fixes:
      - where: board
        text: >-
          Load the delegate before tensors are allocated, with XNNPACK off. For the CPU, use the model from before the
          conversion.
        commands:
          - >-
            benchmark_model --graph={given.model|or:MODEL.tflite} --use_xnnpack=false
            --external_delegate_path={nxp.neutron-delegate.path|or:/usr/lib/libneutron_delegate.so}
      - where: image
        when: {nxp.neutron-delegate.status: fail}
        text: Install the delegate and its firmware.
        commands: ['IMAGE_INSTALL:append = " tensorflow-lite-neutron-delegate neutron"']
    sources:
      - &delegate https://github.com/nxp-imx/tflite-neutron-delegate/blob/HEAD/neutron_delegate.cc
      - https://community.nxp.com/t5/i-MX-Processors/IMX95-NeutronGraph-executed-by-XNNPACK/m-p/2299336

  - id: neutron.model-not-converted
    on: {check: neutron.model-converted}
    area: model
    severity: warning
    subject: "{given.model}"
    title: "{given.model|base|or:The model} has not been converted for the Neutron NPU"
    explanation: >-
      The delegate takes only the operator NeutronGraph, which neutron-converter creates from a quantized model. Any
      other model runs on the CPU, without an error.
    fixes: &convert
      - &this-sdk
        where: pc
        text: >-
          Convert the original int8 model with the converter of the board's Neutron SDK[[, which is
          {neutron.firmware-stamp.version}]]. Then use its output.
        commands:
          - neutron-converter --target {soc.id|or:imx95} --input MODEL.tflite --output MODEL_neutron.tflite
    verify: &recheck npu-doctor check --model {given.model}
    sources:
      - *delegate
      - &guide https://eiq.nxp.com/training-materials/_sources/tools/neutronSdk/softwareTools/NeutronConverter.md.txt

  - id: neutron.model-converted-at-start
    on: {check: neutron.model-converted}
    when: {neutron.converts.status: pass}
    area: model
    severity: info
    subject: "{given.model}"
    title: "{given.model|base} has not been converted ahead of time"
    explanation: >-
      This delegate converts the model itself, at every start. Some later releases leave such a model to
      the CPU.
    fixes: *convert
    sources: [https://github.com/nxp-imx/tflite-neutron-delegate/commit/0d9138b7068e6abaecc5b6665c1cbdf5b7bc75b6]

  - id: neutron.sdk-mismatch
    on: {check: neutron.model-sdk}
    area: version
    confidence: likely
    subject: "{given.model}"
    title: The model was converted with another Neutron SDK[[ ({left})]] than the board runs[[ ({right})]]
    explanation: >-
      A converted model holds microcode for one SDK version. neutron-converter, the driver library and
      NeutronFirmware.elf must all be of that version. Otherwise the job is refused, crashes or gives wrong results.
    fixes: *convert
    verify: *recheck
    sources:
      - https://github.com/nxp-imx/neutron/blob/HEAD/imx95/include/NeutronDriver.h
      - *guide
      - &crash https://github.com/kylefoxaustin/imx95-media-test/blob/HEAD/README.md

  - id: neutron.runtime-crashed
    area: version
    confidence: unknown
    subject: libNeutronDriver.so
    title: The program crashed after the Neutron delegate took the model
    explanation: >-
      Some releases of the driver library do not check a model's microcode, and crash on one from another SDK's
      converter. The fault may also be the program's own.
    fixes:
      - *this-sdk
      - where: board
        text: >-
          Match the delegate to the runtime: libneutron_delegate.so is for tflite_runtime, and
          liblitert_neutron_delegate.so for LiteRT.
      - where: board
        text: With NNStreamer, turn zero-copy off, as NXP's examples do. The delegate has zero-copy from BSP 6.6.52 on.
        commands: [export NEUTRON_ENABLE_ZERO_COPY=0]
    sources: [*crash, https://github.com/nxp-imx/nxp-nnstreamer-examples/blob/HEAD/common/common_utils.sh]

  - id: neutron.reshape-not-compiled
    area: model
    confidence: likely
    title: The Neutron compiler lost track of a tensor's shape
    explanation: >-
      It fails on some valid chains of RESHAPE, such as those that stand for GroupNorm and InstanceNorm in a TensorFlow
      Lite model. Other quantization settings do not help.
    fixes:
      - where: host
        text: Use a variant of the network with BatchNorm, which folds into the convolutions, or cut those layers off.
    sources: [https://github.com/duydev294/IMX95_benchmark/blob/HEAD/docs/REPORT.md]

signatures:
  - match: 'unresolved custom op: Neutron(Graph|Op)'
    when: {galcore.present: false, etnaviv.present: false, ethosu.present: false, galcore.delegate-line.seen: false}
    candidates: [neutron.delegate-not-used]
    checks: [neutron.delegate]
  - match: 'NeutronDelegate( delegate)?: 0 nodes delegated'
    unless_followed_by: 'NeutronDelegate( delegate)?: [1-9]\d* nodes delegated'
    candidates: [neutron.model-not-converted]
    checks: [neutron.model-precision]
  - match: "[Mm]icrocode version mismatch!( Neutron Driver is (?P<right>\\d+\\.\\d+\\.\\d+)\\S* \
      but model converted with (?P<left>\\d+\\.\\d+\\.\\d+))?"
    candidates: [neutron.sdk-mismatch]
    checks: [neutron.model-target]
  - {match: 'Error: corrupted microcode!', candidates: [neutron.sdk-mismatch, model.corrupt]}
  - id: neutron.prepare-frame-line
    match: '#\d+ .*[nN]eutronModelPrepare'
    kind: generic
    candidates: [neutron.sdk-mismatch]
  - id: neutron.delegated-line
    match: 'NeutronDelegate( delegate)?: [1-9]\d* nodes delegated|#\d+ .*libNeutronDriver\.so'
    kind: context
  - match: &crashed 'Segmentation fault|signal SIGSEGV'
    kind: generic
    when: {neutron.prepare-frame-line.seen: true}
    candidates: [neutron.sdk-mismatch]
  - match: *crashed
    kind: generic
    when: {neutron.delegated-line.seen: true, neutron.prepare-frame-line.seen: false}
    candidates: [neutron.runtime-crashed]
    checks: [neutron.model-sdk, neutron.model-target]
  - match: 'neutron-(compiler|converter)/src/\S+ New shape should not change the number of elements'
    candidates: [neutron.reshape-not-compiled]
