# Faults of a model or a delegate that are the same on several of NXP's NPUs.
rules:
  - id: nxp.model-float
    on: {check: [galcore.model-precision, etnaviv.model-precision, ethosu.model-precision, neutron.model-precision]}
    area: model
    severity: warning
    subject: "{given.model}"
    title: "{given.model|base|or:The model} is a float model, and the NPU computes in integers"
    explanation: >-
      Its convolutions take float32, so it is left to the CPU, or runs in a way that is often slower than the CPU. Float
      inputs and outputs around an integer core would be fine.
    fixes: &quantize
      - where: pc
        when: {model.format: {not: onnx}}
        text: Convert it again with full-integer quantization, which needs a representative data set.
        commands:
          - converter.optimizations = [tf.lite.Optimize.DEFAULT]
          - converter.representative_dataset = samples
          - converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
      - where: pc
        when: {given.board: true, model.format: onnx}
        text: >-
          Quantize weights and activations to int8 with onnxruntime.quantization.quantize_static and calibration data.
    verify: &recheck npu-doctor check --model {given.model}
    sources: [https://github.com/VeriSilicon/TIM-VX/issues/121]

  - id: nxp.model-hybrid
    on: {check: [galcore.model-precision, etnaviv.model-precision, ethosu.model-precision, neutron.model-precision]}
    when: {model.precision: hybrid}
    area: model
    severity: warning
    subject: "{given.model}"
    title: "{given.model|base|or:The model} is only dynamic-range (hybrid) quantized, so it runs on the CPU"
    explanation: >-
      Its weights are integers, but its activations are float. The delegate hands every such layer back to the CPU. The
      converter makes this kind of model when it gets no sample data.
    fixes: *quantize
    verify: *recheck
    sources: [https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/HEAD/op_map.cc]

  - id: nxp.model-for-other-npu
    on: {check: [galcore.model-target, etnaviv.model-target, ethosu.model-target, neutron.model-target]}
    area: model
    subject: "{given.model}"
    title: "{given.model|base|or:The model} was made for another NPU or runtime"
    explanation: >-
      This NPU's runtime cannot run it[[ (it needs the operator {operator})]]. The operator ethos-u is for the i.MX 93,
      edgetpu-custom-op for Coral, and NeutronGraph for the i.MX 95 or the microcontroller that it was converted for.
    fixes:
      - where: pc
        text: Use the original int8-quantized .tflite model, as it was before it was compiled for that NPU.
      - where: pc
        when: {ethosu.present: true}
        text: For the i.MX 93, compile that model with Vela.
        commands: [vela --accelerator-config ethos-u65-256 MODEL.tflite]
      - where: pc
        when: {neutron.present: true}
        text: For Neutron, convert that model on a PC.
        commands:
          - neutron-converter --target {soc.id|or:imx95} --input MODEL.tflite --output MODEL_neutron.tflite
    verify: *recheck
    sources:
      - https://github.com/nxp-imx/tflite-ethosu-delegate-imx/blob/HEAD/ethosu_delegate.cc
      - https://github.com/nxp-imx/tflite-neutron-delegate/blob/HEAD/neutron_delegate.h

  - id: nxp.no-delegate
    on: {check: [ethosu.delegate-offered, neutron.delegate-offered]}
    area: library
    severity: info
    title: TensorFlow Lite is installed without {library}, the delegate for the NPU
    explanation: Models run on the CPU unless the application loads that delegate.
    fixes: &install
      - where: board
        text: Install {library} from the BSP release of this board, in /usr/lib.
      - where: image
        text: Install it, with the NPU's firmware, from NXP's layer {nxp.layer.name}.
        commands: ['IMAGE_INSTALL:append = " {yocto}"']
    sources: &packages [https://github.com/avocado-linux/meta-avocado/pull/233]

  - id: nxp.delegate-left-out
    on: {check: [ethosu.delegate-offered, neutron.delegate-offered]}
    when:
      given.app: {exists: false}
      any:
        - {ethosu.present: true, ethosu.firmware-file.status: pass}
        - {neutron.present: true, neutron.firmware.status: pass, neutron.runtimes: {not: onnxruntime}}
    area: library
    severity: warning
    title: "{library} is missing, so TensorFlow Lite cannot use the NPU"
    explanation: The NPU's firmware and TensorFlow Lite are installed, but not the delegate that joins them.
    fixes: *install
    verify: test -e /usr/lib/{library}
    sources: *packages

signatures:
  - match: 'unresolved custom op: (?P<operator>NeutronGraph|NeutronOp|edgetpu-custom-op)'
    when: {ethosu.present: true, add-in-model.for_card: false}
    candidates: [nxp.model-for-other-npu]
  - match: 'unresolved custom op: (?P<operator>ethos-u|edgetpu-custom-op)'
    when: {neutron.present: true, add-in-model.for_card: false}
    candidates: [nxp.model-for-other-npu]
  - match: 'cpuinfo: prctl\(PR_SVE_GET_VL\) failed'
    kind: harmless
    meaning: TensorFlow Lite asks the CPU for a vector extension that it does not have.
