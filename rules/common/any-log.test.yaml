tests:
  - name: common-log-first-error
    log: |
      W [HandleLayoutInfer:257]Op 19: Default layout inference pass.
      E [setup_node:481]The second input tensor has no rank, status=-5
      Segmentation fault
    near_miss: |
      E [setup_node:481]The second input tensor has no rank, status=-5
      average time: 3.1 ms
    fires: log.first-error
    says: ['app.log:2', building the graph, '-5 is VX_ERROR_']
  - name: common-log-first-error-after-a-recovered-one
    log: |
      [HailoRT] [error] Some optional part is not there
      FPS: 30.1
      [HailoRT] [error] The ring stalled with status=HAILO_STREAM_ABORT(63)
    fires: log.first-error
    says: ['app.log:3']
  - name: common-log-error-of-another-program
    log: "ERROR: camera 2 is not there\nValueError: no frame"
    fires: log.unrecognised
    healthy: true
  - name: common-log-first-error-names-its-library
    board: nxp-evk
    change: {files: {/usr/lib/libtim-vx.so: {elf: {strings: ["Tensor %d is somewhere else entirely", "1.2.14"]}}}}
    log: "E [Lookup:12]Tensor 5 is somewhere else entirely"
    fires: log.first-error
    says: ['libtim-vx.so it holds that message, and is version 1.2.14']
  - name: common-log-banners-disagree
    log: |
      D RKNNAPI:   API: 1.4.0 (bb6dac9 build: 2022-08-29)
      D RKNNAPI:   DRV: rknn_server: 1.5.2 (8babfea build: 2023-08-25)
      E RKNNAPI: rknn_init, the answer has another length!
    near_miss: |
      D RKNNAPI:   API: 1.5.0 (bb6dac9 build: 2022-08-29)
      D RKNNAPI:   DRV: rknn_server: 1.5.2 (8babfea build: 2023-08-25)
      E RKNNAPI: rknn_init, the answer has another length!
    fires: log.versions-differ
    says: [at 1.4.0, at 1.5.2]
  - name: common-log-operator-refused
    log: "WARNING: Operator GATHER_ND (v1) refused by the delegate"
    near_miss: "Operator GATHER_ND is supported"
    fires: runtime.operator-unsupported
    severity: info
  - name: common-log-operator-cuts
    log: |
      Loaded model /opt/net.tflite
      WARNING: Operator GATHER_ND (v1) refused by the delegate
      TfLiteQnnDelegate delegate: 60 nodes delegated out of 64 nodes with 4 partitions.
    fires: runtime.operator-unsupported
    severity: warning
    says: [GATHER_ND, npu-doctor model /opt/net.tflite]
  - name: common-log-no-terminal
    log: "_curses.error: setupterm: could not find terminal"
    near_miss: "import curses"
    fires: app.no-terminal
  - name: common-log-fault-beside-a-harmless-phrase
    log: "Vx delegate: error_during_init set to 0. [     1] Failed to open device: No such file or directory, Try again..."
    fires: galcore.no-device
  - name: common-log-kind-from-a-later-line
    log: |
      E RKNN: [10:01:02.003] failed to get a handle, ret: -1
      E RKNN: [10:01:02.003] failed to malloc a block of 59187712 bytes
    fires: log.first-error
    says: [memory ran short, IOMMU]
  - name: common-log-kind-outranks-what-follows
    log: |
      0.0ms [ ERROR ]  <E> Failed to allocate memory
      0.0ms [ ERROR ]  <E> Failed to create transport for device, error: 4000
    fires: log.first-error
    says: [memory ran short]
  - name: common-log-vendors-code-in-a-programs-line
    log: "Exception: no context. error code: RKNN_ERR_MODEL_INVALID"
    fires: log.first-error
    says: ["cannot read the model's file"]
  - name: common-log-android-gets-its-own-fix
    log: 'java.lang.UnsatisfiedLinkError: dlopen failed: library "libnn.so" not found'
    fires: library.missing
    says: [jniLibs]
  - name: common-log-advice-for-the-stage-comes-second
    log: "E [vsi_nn_graph.c:vsi_nn_SetupGraph:1021]CHECK STATUS(-8:An internal resource is not available.)"
    fires: log.first-error
    says: ['(?s)memory ran short.*CmaFree.*If that does not help, try this. Look in the model']
  - name: common-log-conversion-short-of-memory
    log: "Preliminary subgraphs created = 1\n[ONNXRuntimeError] : 1 : FAIL : Failed to allocate memory for the graph"
    fires: log.first-error
    says: [the conversion ran short of memory, swap]
  - name: common-log-uncaught-exception
    log: "terminate called after throwing an instance of 'EthosU::Exception'\n  what():  IOCTL failed\nAborted"
    near_miss: "terminate called after throwing an instance of 'cv::Exception'\n  what():  IOCTL failed\nAborted"
    fires: log.first-error
    says: [Ethos-U, IOCTL failed]
  - name: common-log-uncaught-exception-of-onnxruntime
    log: "terminate called after throwing an instance of 'Ort::Exception'\n  what():  Permission denied\nAborted"
    fires: log.first-error
    says: [ONNX Runtime, may not use the device]
  - name: common-log-errors-at-shutdown
    log: |
      detections: 3
      QnnDsp <E> Failed to unregister memory handle 0x12
      99.100000 s:  VX_ZONE_ERROR:[ownReleaseReferenceInt:294] Invalid reference
      [HailoRT] [error] CHECK_SUCCESS failed with status=HAILO_STREAM_ABORTED_BY_USER(62)
    healthy: true
  - name: common-log-text-about-failures
    log: |
      usage: chat [-h] [--strict]
        --strict       exit with an error when the Edge TPU cannot be opened
      user: what does RKNN error -1 mean?
      [BEGIN]: The QNN backend failed because the context could not be created.[END]
    healthy: true
  - name: common-log-toolkit-error
    log: "E load_onnx: The input shape ['batch', 3, 640, 640] of 'images' is not support!"
    near_miss: "W load_onnx: The input shape is ignored."
    fires: log.first-error
    says: [RKNN-Toolkit]
