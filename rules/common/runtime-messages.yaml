# What Python, TensorFlow Lite and ONNX Runtime print, whatever the NPU.
rules:
  - id: python.other-interpreter
    area: version
    confidence: likely
    title: The package [[{name} ]]was built for another Python
    explanation: >-
      Its native part fits one Python version and one processor. The package was found, but that part is absent or
      needs a function that this Python lacks[[ ({symbol})]].
    fixes:
      - {where: board, text: "Install the wheel whose tags (such as cp312 and aarch64) fit the Python that runs it."}
    verify: ["python3 -c 'import {name}'", "python3 --version  # must be the one that the package was built for"]
    sources: [https://github.com/python/cpython/blob/main/Lib/importlib/_bootstrap_external.py]

  - id: python.numpy-mismatch
    area: version
    subject: numpy
    title: The installed NumPy does not fit the runtime's Python package
    explanation: >-
      The package was compiled against another NumPy. This often follows a pip install that replaced the system's.
    fixes:
      - where: pc
        when: {log.conversion.seen: true}
        text: "Give the converter a virtual environment of its own, with the NumPy that it was built with (often numpy<2)."
      - where: board
        when: {needs_one: true, log.conversion.seen: false}
        text: Go back to NumPy 1, in the Python that runs the program.
        commands: [python3 -m pip install 'numpy<2']
      - where: board
        when: {needs_one: false, log.conversion.seen: false}
        text: Install the NumPy release that the runtime was built with.
    verify: "python3 -c 'import numpy; print(numpy.__version__)'  # must be the major version that the package needs"
    sources: [https://github.com/TexasInstruments/edgeai-tidl-tools/issues/84]

  - id: tflite.delegate-not-loaded
    area: library
    title: TensorFlow Lite could not load the delegate {path|base}
    explanation: >-
      The file or a library that it needs is missing or unusable. The program may still say that the delegate was
      created, and then run on the CPU.
    fixes:
      - {where: board, text: "See what the loader lacks, and install that.", commands: ["npu-doctor deps {path}"]}
    sources: [&external https://github.com/tensorflow/tensorflow/pull/55383]

  - id: tflite.delegate-failed
    area: model
    confidence: unknown
    title: The delegate did not start, or refused the model
    explanation: TensorFlow Lite gives no reason. The delegate's own lines, just before, usually do.
    fixes:
      - &narrow-down
        where: board
        text: Run npu-doctor check --model MODEL on the board, and try a sample model from the vendor.
      - &prepare-model
        where: pc
        text: If the sample runs, quantise yours to 8-bit integers with fixed shapes, and compile it if this NPU needs that.
    sources: [*external]

  - id: runtime.cpu-only
    area: model
    confidence: unknown
    title: The whole model ran on the CPU
    explanation: The NPU was asked for, but took none of the model's operators, or failed and was left out.
    fixes: [*narrow-down, *prepare-model]
    sources: [https://github.com/tensorflow/tensorflow/issues/47905]

  - id: runtime.crashed-after-start
    area: usage
    confidence: unknown
    title: The program crashed just after the NPU took the model
    explanation: No line shows a finished inference. The fault may be in the model, in the runtime or in the program.
    fixes:
      - where: board
        text: >-
          Try a sample model from the vendor. If that crashes too, take the runtime, the driver and the firmware from one
          release. If not, compare the program's buffers with the model's inputs, and convert the model again.
    verify: npu-doctor run -- COMMAND
    sources: [https://man7.org/linux/man-pages/man7/signal.7.html]

  - id: runtime.little-on-npu
    area: model
    severity: warning
    title: Only {part} of the model's {whole} operators run on the NPU
    explanation: The runtime left the others to the CPU, and copies tensors at every switch between CPU and NPU.
    fixes: [{where: pc, text: "Find the first operator that the NPU refuses, and replace it or end the model there."}]
    sources: [https://github.com/tensorflow/tensorflow/issues/45902]

  - id: onnxruntime.provider-missing
    area: library
    subject: "{provider}"
    title: This onnxruntime was built without {provider}
    explanation: It runs the model on the CPU instead. The general builds on PyPI lack the vendors' providers.
    fixes:
      - where: board
        text: Uninstall it, and install the build from the SoC vendor's SDK. Check that no other copy comes first.
    verify: "python3 -c 'import onnxruntime as o; print(o.get_available_providers())'  # must list the provider"
    sources: [https://github.com/microsoft/onnxruntime/blob/main/onnxruntime/python/onnxruntime_inference_collection.py]

  - id: onnxruntime.too-old
    area: version
    title: The program was built for a newer ONNX Runtime than it loaded
    explanation: It asks for version {version} of the C API, which this libonnxruntime does not have.
    fixes:
      - {where: board, text: "Rebuild the program with the headers of the board's ONNX Runtime."}
    sources: [https://github.com/microsoft/onnxruntime/issues/13606]

  - id: onnxruntime.fallback-forbidden
    area: model
    title: Part of the model needs the CPU, and the session forbids that
    explanation: >-
      The provider left some operators to the CPU, or did not start, while session.disable_cpu_ep_fallback is set.
    fixes:
      - where: board
        text: Set log_severity_level to 0 to see which nodes are left. Or unset that option, to let them run on the CPU.
      - {where: pc, text: "Quantise or replace those nodes, and export the model again."}
    sources: [https://github.com/microsoft/onnxruntime/pull/16016]

  - id: nnstreamer.no-external-delegate
    area: library
    title: This NNStreamer cannot load a delegate
    explanation: It was built without support for external delegates. It ignores the option, and runs on the CPU.
    fixes:
      - {where: board, text: "Install the NNStreamer of the SoC vendor's BSP."}
      - {where: image, text: "Build NNStreamer against a TensorFlow Lite that has the external delegate's header."}
    sources: ["nnstreamer/nnstreamer: ext/nnstreamer/tensor_filter/tensor_filter_tensorflow_lite.cc"]

  - id: nnstreamer.framework-missing
    area: library
    subject: "{framework}"
    title: NNStreamer has no filter for {framework}
    explanation: Each framework is a separate library, which is not installed or does not load. Or the name is misspelt.
    fixes:
      - where: board
        text: Install NNStreamer's package for that framework. If the file is there, npu-doctor deps says what it lacks.
    verify: "find /usr/lib -name 'libnnstreamer_filter_*'  # must list one for that framework"
    sources: ["nnstreamer/nnstreamer: gst/nnstreamer/tensor_filter/tensor_filter_common.c"]

  - id: model.not-found
    area: usage
    title: The runtime could not open the model {path}
    explanation: The file does not exist, or may not be read. A relative path starts at the working directory.
    fixes:
      - {where: board, text: Give the model's full path.}
      - {where: container, text: "Mount the model's folder into the container, with -v."}
    verify: test -r {path}
    sources: [https://github.com/tensorflow/tensorflow/blob/master/tensorflow/lite/mmap_allocation.cc]

  - id: model.too-new
    area: version
    subject: "{feature}"
    title: The model is newer than the runtime
    explanation: It was made by a later converter, and uses something that this runtime does not know ({feature}).
    fixes:
      - where: pc
        text: >-
          Convert the model again with the converter of the runtime's own release (for ONNX, an older opset and IR
          version).
      - {where: board, text: "Or upgrade the runtime, but only together with the vendor's delegate or provider."}
    sources:
      - https://github.com/tensorflow/tensorflow/issues/76743
      - https://github.com/microsoft/onnxruntime/issues/20559

  - id: model.custom-operator
    area: model
    subject: "{operator}"
    title: Nothing implements the model's custom operator {operator}
    explanation: A model that was compiled for an NPU has such an operator, and runs only with that NPU's delegate.
    fixes:
      - where: board
        text: Load the delegate that the model was compiled for. If that is for another NPU, use the original model.
    sources: [&flex https://github.com/tensorflow/tensorflow/issues/40157]

  - id: model.tensorflow-operators
    area: model
    title: The model needs operators from full TensorFlow
    explanation: It was converted with SELECT_TF_OPS. Those operators need the Flex delegate, and run on the CPU only.
    fixes:
      - {where: pc, text: "Convert it again with built-in operators only, replacing the layers that do not convert."}
    sources: [*flex]

  - id: model.dynamic-tensors
    area: model
    title: The model has tensors of dynamic size, so the delegate refuses it
    explanation: The delegate must know every shape in advance. Loops, branches and a dynamic batch size prevent that.
    fixes:
      - {where: pc, text: "Export the model again with fixed (static) input shapes and no control flow."}
    sources: [https://github.com/tensorflow/tensorflow/issues/59630]

  - id: model.input-mismatch
    area: usage
    title: The program's input does not fit the model
    explanation: Its name, type or shape is not what the model takes. A quantised model usually takes 8-bit integers.
    fixes:
      - {where: board, text: "Read the input's name, type, shape and quantisation from the model, and convert the data."}
    sources: ["tensorflow/tensorflow: tensorflow/lite/python/interpreter_wrapper/interpreter_wrapper.cc"]

signatures:
  - match: "Error: No module named '(?P<name>\\w+)\\.[\\w.]*(_pywrap_\\w+|_pybind11_state|_multiarray_umath)'"
    candidates: [python.other-interpreter]
  - {match: "cannot import name '_pywrap_\\w+' from '(?P<name>\\w+)", candidates: [python.other-interpreter]}
  # Only on import: in a C program the same symbols mean that libpython is not linked.
  - match: 'ImportError: (\S*-packages/(?P<name>\w+))?\S*: undefined symbol: (?P<symbol>_?Py[A-Z_]\w+)'
    candidates: [python.other-interpreter]
  - match: "(ModuleNotFound|Import)Error: No module named '?(?P<name>[\\w.]+)"
    when: &not-caught {not: {line: {matches: '(?i)warn(ing)?\b|\b(info|debug|optional|ignor\w+|fall\w* ?back)\b'}}}
    candidates: [python.package-missing]
  - {match: _ARRAY_API not found, when: *not-caught, facts: {needs_one: true}, candidates: [python.numpy-mismatch]}
  - {match: compiled using NumPy 1\.x cannot be run, facts: {needs_one: true}, candidates: [python.numpy-mismatch]}
  - match: 'compiled against (API|ABI) version \w+ but this version of numpy|ValueError: numpy\.dtype size changed'
    facts: {needs_one: false}
    candidates: [python.numpy-mismatch]

  - kind: generic
    match: 'Unable to load external delegate from : (?P<path>\S+)'
    candidates: [tflite.delegate-not-loaded]
  - kind: generic
    match: "Failed to load delegate from|Failed to apply \\w+ delegate|after delegate application failure|\
      Node number \\d+ \\([\\w ]*Delegate\\w*\\) failed to"
    when: {not: {line: {matches: '(?i)XNNPACK'}}}
    candidates: [tflite.delegate-failed]
  - kind: generic
    match: "Though EXTERNAL delegate is explicitly applied, the model graph will not be executed|\
      Falling back to .{0,2}CPUExecutionProvider|Selected runtime not present\\. Falling back to CPU|\
      (?i:number of partitions supported by) (QNN EP|VSINPU): 0\\b"
    when: &nothing-taken {not: {log.delegated.seen: true}}
    candidates: [runtime.cpu-only]
    checks: [model.placement]
  - id: log.delegated
    kind: success
    match: &delegated "Explicitly applied (EXTERNAL|Hexagon|NNAPI) delegate, and the model graph will be (completely|partially) ex|\
      ((Qnn|Neutron|Ethosu)Delegate( delegate)?:|Number of subgraphs: ?\\d+ ?,) [1-9]\\d* nodes delegated|\
      Offloaded Nodes - [1-9]|number of nodes supported by (QNN|VSINPU): [1-9]|Dispatch API vendor ID|\
      Replacing [1-9].* with delegate \\((Vx|Teflon|TfLiteQnn|Neutron|Ethosu)"
  # Any other crash after the NPU took the model is passed over, because some runtimes crash as the program ends.
  - kind: generic
    match: *delegated
    followed_by: '(Segmentation fault|Bus error)( +\(core dumped\))?$'
    within: 3
    # NXP's pack knows more about a crash after Neutron's delegate.
    when: {log.progress.seen: false, not: {line: {matches: Neutron}}}
    candidates: [runtime.crashed-after-start]
  # These runtimes count the source model's operators. One node of Ethos-U or Neutron may be the whole backbone.
  - match: '(QnnDelegate delegate:|Number of subgraphs: ?\d+ ?,) (?P<part>[1-9]\d*) nodes delegated out of (?P<whole>\d+)'
    when: &little {percent: {below: 50}}
    severity: warning
    candidates: [runtime.little-on-npu]
  - {match: 'Offloaded Nodes - (?P<part>[1-9]\d*), Total Nodes - (?P<whole>\d+)', when: *little, severity: warning,
     candidates: [runtime.little-on-npu]}
  - match: 'Replacing (?P<part>[1-9]\d*) out of (?P<whole>\d+) node\(s\) with delegate \((Vx|Teflon|TfLiteQnn|(?i:tidl))'
    when: *little
    severity: warning
    candidates: [runtime.little-on-npu]
  # Some builds of the QNN provider repeat the number of partitions in place of that of the nodes.
  - match: "supported by (QNN EP|VSINPU): (?P<partitions>\\d+)[,;] number of nodes in the graph: (?P<whole>\\d+)[,;] \
      number of nodes supported by \\w+: (?P<part>[1-9]\\d*)"
    when: {percent: {below: 50}, not: {part: "{partitions}", line: {matches: QNN EP}}}
    severity: warning
    candidates: [runtime.little-on-npu]
  # TFLite says the same, and goes on, when only its default CPU delegate is refused.
  - match: '(ERROR|Error|delegate): Attempting to use a delegate that only supports static-sized tensors'
    unless_followed_by: Ignoring failed application of the default
    candidates: [model.dynamic-tensors]
  - match: 'WARNING: Attempting to use a delegate that only supports static-sized tensors'
    followed_by: Failed to apply \w+ delegate
    within: 3
    candidates: [model.dynamic-tensors]
  - match: '(Select|Regular) TensorFlow op.* not supported by this interpreter|unresolved custom op: Flex'
    candidates: [model.tensorflow-operators]
  - {match: 'Encountered unresolved custom op: (?P<operator>[\w-]+)', candidates: [model.custom-operator]}
  - {match: "Didn't find op for builtin opcode (?P<feature>'\\w+' version '\\d+')", candidates: [model.too-new]}
  - {match: 'Op (?P<feature>builtin_code out of range: \d+)', candidates: [model.too-new]}
  - {match: 'Unsupported model (?P<feature>IR version: \d+)', candidates: [model.too-new]}
  - {match: '(?P<feature>Opset \d+) is under development and support for this is limited', candidates: [model.too-new],
     when: {line: {matches: 'ONNXRuntimeError|Exception|what'}}}
  - match: "Model provided has model identifier|model is not a valid Flatbuffer|INVALID_PROTOBUF|\
      Load model from .*Protobuf parsing failed"
    candidates: [model.corrupt]
  - {match: "Could not open '(?P<path>[^']+\\.tflite)'", candidates: [model.not-found]}
  - {match: 'Load model (?P<path>\S+) failed\. File doesn.t exist', candidates: [model.not-found]}
  - match: "Cannot set tensor: (Got \\w+ of type|Dimension mismatch)|Unexpected input data type|Got invalid dimensions|\
      Invalid Feed Input Name|Invalid rank for input|are missing from input feed"
    candidates: [model.input-mismatch]
  - match: "Specified provider '(?P<provider>\\w+)' is (not in available provider names|unavailable)"
    candidates: [onnxruntime.provider-missing]
  - match: 'The (given|requested API) version \[(?P<version>\d+)\] is not (supported|available)'
    candidates: [onnxruntime.too-old]
  - {kind: generic, match: fallback to CPU EP has been explicitly disabled, candidates: [onnxruntime.fallback-forbidden]}
  - {match: NNStreamer was built without external delegate, candidates: [nnstreamer.no-external-delegate]}
  - match: 'Cannot identify the given neural network framework, (?P<framework>[\w.-]+)'
    candidates: [nnstreamer.framework-missing]
  - {kind: generic, match: 'Node number \d+ \(.*\) failed to|Failed to (allocate tensors|invoke)|\[ONNXRuntimeError\]'}

  - kind: harmless
    match: "Specified provider '(CUDA|Tensorrt|ROCM|MIGraphX|CoreML|Dml|OpenVINO)ExecutionProvider' is not in available"
    meaning: The program also lists a provider for a PC's hardware, which ONNX Runtime leaves out.
  - kind: harmless
    match: "ExecutionProvider' is not in available provider names.*'(TIDL|QNN|VSINPU|Neutron)ExecutionProvider"
    meaning: The program also lists a provider for other hardware. This build has the one for its NPU.
  - kind: harmless
    match: Some nodes were not assigned to the preferred execution providers
    meaning: Some operators, often those on shapes, run on the CPU. The rest still use the provider.
  - kind: harmless
    match: 'libLiteRt(Gpu|OpenCl|WebGpu|Vulkan)Accelerator\.so.*(cannot open|ErrorDynamicLoading)'
    meaning: LiteRT looks for its optional GPU plug-ins at every start.
  - kind: harmless
    match: GPU device discovery failed
    meaning: ONNX Runtime looks for a PC's graphics card at every start.
