# The same general message, with the code or the earlier line that chooses its cause.
tests:
  - name: qualcomm-code-binary-of-later-sdk
    log: "QnnDsp <E> Failed to create context from binary with err 0x1388"
    fires: qualcomm.context-too-new
    says: [QNN_CONTEXT_ERROR_INVALID_ARGUMENT]
  - name: qualcomm-code-wrong-argument-without-binary
    log: " <E> Could not free the context, err 5000"
    fires: log.first-error
  - name: qualcomm-code-binary-for-other-dsp
    log: "Could not create context from binary for context index = 0 : err 5005"
    fires: qualcomm.context-other-soc
  - name: qualcomm-code-binary-not-inspected
    log: "Failed to get context binary info, err 30002"
    near_miss: "Failed to get context binary info"
    fires: qualcomm.context-not-inspected
  - name: qualcomm-code-libraries-clash
    log: "Could not create context from binary for context index = 0 : err 1009"
    near_miss: "Could not create context from binary for context index = 0"
    fires: qualcomm.binaries-not-loaded
  - name: qualcomm-code-on-the-next-line
    log: |
      [ ERROR ] <E> Failed to finalize graph
      [ ERROR ] <E> The call returned error 1011
    fires: qualcomm.dsp-crashed
  - name: qualcomm-code-of-snpe-is-not-one-of-qnn
    log: "error_code=1006; error_message=Layer has too many inputs; error_component=Dl System; line_no=12"
    fires: log.first-error
    says: [but not why]
  - name: qualcomm-rest-of-the-general-line
    log: "QNN SetupBackend failed: open: Permission denied"
    fires: log.first-error
    says: [the account may not use the device]
  - name: qualcomm-general-line-alone
    log: "QNN SetupBackend failed in /opt/timeout/app"
    fires: qualcomm.no-session
    says: ["I see where it failed, but not why"]
  - name: qualcomm-warning-names-the-library
    log: |
      <W> libOptional.so: cannot open shared object file: No such file or directory
      one
      two
      three
      four
      five
      <W> dlerror: libbsd.so.0: cannot open shared object file: No such file or directory
      <E> Failed to create transport for device, error: 4000
    near_miss: "<W> dlerror: libbsd.so.0: cannot open shared object file: No such file or directory"
    fires: library.missing
    says: [libbsd.so.0 is not installed]
  - name: qualcomm-log-code-from-onnxruntime
    log: >-
      [E:onnxruntime:, inference_session.cc:2105 operator()] Exception during initialization: qnn_backend_manager.cc:700
      LoadCachedQnnContextFromBuffer Failed to create context from binary. Error code: 5000
    fires: qualcomm.context-too-new
  - name: qualcomm-log-refused-node-is-named
    log: "QNN.backendValidateOpConfig() failed for node `/head/Div` of type `ElementWiseDivide` with error code 3110"
    fires: qualcomm.operation-on-cpu
    severity: warning
    says: ['of the model: ElementWiseDivide']
  - name: qualcomm-code-small-number-is-not-fastrpcs
    log: "QnnDsp <E> The second pass failed 2"
    fires: log.first-error
    says: [but not why]
  - name: qualcomm-code-on-a-second-general-line
    log: |
      [ERROR] "Failed to get context binary info"
      [ERROR] "Could not create context from binary for context index = 0 : err 30002"
    fires: qualcomm.context-not-inspected
