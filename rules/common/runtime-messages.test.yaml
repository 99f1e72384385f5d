tests:
  - name: common-log-no-module
    log: "ModuleNotFoundError: No module named 'tflite_runtime'"
    near_miss: "note: No module named 'cv2', so nothing is drawn"
    fires: python.package-missing
    says: [import tflite_runtime]
  - name: common-log-no-native-module
    log: "ModuleNotFoundError: No module named 'onnxruntime.capi.onnxruntime_pybind11_state'"
    near_miss: "ModuleNotFoundError: No module named 'onnxruntime'"
    fires: python.other-interpreter
  - name: common-log-no-native-name
    log: "ImportError: cannot import name '_pywrap_tensorflow_interpreter_wrapper' from 'tflite_runtime'"
    fires: python.other-interpreter
  - name: common-log-numpy-2
    log: A module that was compiled using NumPy 1.x cannot be run in
    near_miss: 'RuntimeWarning: numpy.dtype size changed, may indicate binary incompatibility.'
    fires: python.numpy-mismatch
    says: ['numpy<2']
  - name: common-log-numpy-api
    log: 'RuntimeError: module compiled against API version 0xe but this version of numpy is 0xd'
    fires: python.numpy-mismatch
  - name: common-log-delegate-not-loaded
    log: |
      INFO: Unable to load external delegate from : /usr/lib/libx_delegate.so
      EXTERNAL delegate created.
    near_miss: 'EXTERNAL delegate created.'
    fires: tflite.delegate-not-loaded
    says: [deps /usr/lib/libx_delegate.so]
  - name: common-log-delegate-failed
    log: 'ERROR: Restored original execution plan after delegate application failure.'
    near_miss: 'ERROR: Node number 70 (TfLiteXNNPackDelegate) failed to prepare.'
    fires: tflite.delegate-failed
  - name: common-log-nothing-delegated
    log: 'INFO: Though EXTERNAL delegate is explicitly applied, the model graph will not be executed by the delegate.'
    severity: error
    near_miss: >-
      INFO: Explicitly applied EXTERNAL delegate, and the model graph will be partially executed by the delegate
    fires: runtime.cpu-only
  - name: common-log-provider-fell-back
    log: "Falling back to ['CPUExecutionProvider'] and retrying."
    fires: runtime.cpu-only
  - name: common-log-dynamic-tensors
    log: 'ERROR: Attempting to use a delegate that only supports static-sized tensors with a graph that has'
    near_miss: |
      ERROR: Attempting to use a delegate that only supports static-sized tensors with a graph that has
      ERROR: Ignoring failed application of the default TensorFlow Lite delegate indexed at 0.
    fires: model.dynamic-tensors
  - name: common-log-dynamic-tensors-warning
    log: |
      WARNING: Attempting to use a delegate that only supports static-sized tensors with a graph that has
      ERROR: Failed to apply EXTERNAL delegate.
    near_miss: 'WARNING: Attempting to use a delegate that only supports static-sized tensors with a graph that has'
    fires: model.dynamic-tensors
  - name: common-log-flex
    log: 'ERROR: Select TensorFlow op(s), included in the given model, is(are) not supported by this interpreter.'
    near_miss: 'INFO: Created TensorFlow Lite delegate for select TF ops.'
    fires: model.tensorflow-operators
  - name: common-log-custom-operator
    log: 'RuntimeError: Encountered unresolved custom op: acme-graph.'
    near_miss: 'INFO: custom op acme-graph is delegated'
    fires: model.custom-operator
    says: [acme-graph]
  - name: common-log-operator-version
    log: "ValueError: Didn't find op for builtin opcode 'FULLY_CONNECTED' version '12'. An older version of this"
    near_miss: 'INFO: Initialized TensorFlow Lite runtime.'
    fires: model.too-new
    says: [FULLY_CONNECTED]
  - name: common-log-operator-code
    log: 'Op builtin_code out of range: 130. Are you using old TFLite binary with newer model?'
    fires: model.too-new
  - name: common-log-ir-version
    log: '[ONNXRuntimeError] : 1 : FAIL : Unsupported model IR version: 10, max supported IR version: 9'
    fires: model.too-new
  - name: common-log-opset
    log: '[ONNXRuntimeError] : 1 : FAIL : Opset 21 is under development and support for this is limited.'
    near_miss: '[W:onnxruntime:, model_load_utils.h:56] Opset 21 is under development and support for this is limited.'
    fires: model.too-new
  - name: common-log-not-a-model
    log: "ValueError: Model provided has model identifier 'ion ', should be 'TFL3'"
    fires: model.corrupt
  - name: common-log-tflite-not-found
    log: "ERROR: Could not open 'models/net.tflite'."
    near_miss: "Could not open 'labels.txt'."
    fires: model.not-found
    says: [models/net.tflite]
  - name: common-log-onnx-not-found
    log: "NO_SUCHFILE : Load model from net.onnx failed:Load model net.onnx failed. File doesn't exist"
    fires: model.not-found
  - name: common-log-input-type
    log: 'ValueError: Cannot set tensor: Got value of type FLOAT32 but expected type UINT8 for input 0'
    near_miss: input 0 has type UINT8
    fires: model.input-mismatch
  - name: common-log-provider-missing
    log: "UserWarning: Specified provider 'AcmeExecutionProvider' is not in available provider names."
    near_miss: "UserWarning: Specified provider 'CUDAExecutionProvider' is not in available provider names."
    fires: onnxruntime.provider-missing
    says: [AcmeExecutionProvider]
  - name: common-log-api-version
    log: 'The requested API version [18] is not available, only API versions [1, 17] are supported in this build.'
    near_miss: 'Current ORT Version is: 1.17.1'
    fires: onnxruntime.too-old
  - name: common-log-harmless
    log: |
      [W:onnxruntime:Default, device_discovery.cc:164] GPU device discovery failed: Failed to open file
      [W:onnxruntime:, session_state.cc:1166] Some nodes were not assigned to the preferred execution providers
    severity: info
    near_miss: Inference took 4 ms
    fires: log.harmless-lines
  - name: common-log-unrecognised
    log: the camera failed to send a frame
    severity: info
    near_miss: Inference took 4 ms
    fires: log.unrecognised
    says: [camera]
  - name: common-log-numpy-array-api
    log: 'AttributeError: _ARRAY_API not found'
    near_miss: 'UserWarning: Failed to initialize NumPy: _ARRAY_API not found'
    fires: python.numpy-mismatch
    says: ['numpy<2']
  - name: common-log-python-symbol
    log: 'ImportError: /usr/lib/python3/dist-packages/acme/api/core.so: undefined symbol: _PyGen_Send'
    near_miss: 'demo: symbol lookup error: /usr/lib/libx_delegate.so: undefined symbol: PyExc_TypeError'
    fires: python.other-interpreter
    says: [package acme, _PyGen_Send]
  - name: common-log-python-symbol-outside-packages
    log: 'ImportError: ./core.so: undefined symbol: PyCMethod_New'
    fires: python.other-interpreter
  - name: common-log-caught-import-and-spare-provider
    log: |
      WARNING: ModuleNotFoundError: No module named 'tflite_runtime', falling back to tensorflow.lite
      Specified provider 'AzureExecutionProvider' is not in available provider names.Available: 'QNNExecutionProvider'
    healthy: true
  - name: common-log-cpu-fallback-forbidden
    log: "[ONNXRuntimeError] : 1 : FAIL : This session contains graph nodes that are assigned to the default CPU EP,
      but fallback to CPU EP has been explicitly disabled by the user."
    near_miss: Some nodes were not assigned to the preferred execution providers
    fires: onnxruntime.fallback-forbidden
  - name: common-log-nnstreamer-without-external-delegate
    log: "** (gst-launch-1.0:812): WARNING **: NNStreamer was built without external delegate. Given delegate option
      external is ignored."
    near_miss: "INFO: EXTERNAL delegate created."
    fires: nnstreamer.no-external-delegate
  - name: common-log-nnstreamer-framework-missing
    log: "** (gst-launch-1.0:812): WARNING **: Cannot identify the given neural network framework, tensorflow-lite"
    near_miss: Setting pipeline to PAUSED ...
    fires: nnstreamer.framework-missing
    says: [no filter for tensorflow-lite]
  - name: common-log-little-on-npu
    log: "Final number of subgraphs created are : 1, - Offloaded Nodes - 20, Total Nodes - 283"
    near_miss: "Final number of subgraphs created are : 1, - Offloaded Nodes - 280, Total Nodes - 283"
    fires: runtime.little-on-npu
    severity: warning
    says: [20 of the model's 283]
  - name: common-log-one-node-may-be-the-backbone
    log: "INFO: NeutronDelegate delegate: 1 nodes delegated out of 33 nodes with 1 partitions."
    healthy: true
  - name: common-log-partitions-in-place-of-nodes
    log: >-
      Number of partitions supported by QNN EP: 1, number of nodes in the graph: 363, number of nodes supported by QNN: 1
    healthy: true
  - name: common-log-run-went-on
    board: nxp-verdin-image
    log: |
      telemetry: libcurl.so.4: cannot open shared object file: No such file or directory
      INFO: Explicitly applied EXTERNAL delegate, and the model graph will be completely executed by the delegate.
    healthy: true
  - name: log-ordinary-package-has-no-vendor
    log: "ModuleNotFoundError: No module named 'pandas'"
    fires: python.package-missing
    says: [Install it with the Python]
  - name: log-runtime-package-has-a-vendor
    log: "ModuleNotFoundError: No module named 'tflite_runtime'"
    fires: python.package-missing
    says: [the vendor's build]
  - name: log-input-of-another-name
    log: "[ONNXRuntimeError] : 2 : INVALID_ARGUMENT : Invalid Feed Input Name:image"
    fires: model.input-mismatch
  - name: log-crash-after-delegation
    log: "INFO: EthosuDelegate: 1 nodes delegated out of 1 nodes with 1 partitions.\nBus error (core dumped)"
    near_miss: "INFO: EthosuDelegate: 1 nodes delegated out of 1 nodes with 1 partitions.\nINFO: invoked\nSegmentation fault"
    fires: runtime.crashed-after-start
