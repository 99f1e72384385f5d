tests:
  - name: qualcomm-log-dsp-symbol
    log: |
      QnnDsp <E> DspTransport.openSession qnn_open failed, 0x80000406, prio 100
      dynamic loading failed on domain 3 (dlerror undefined symbol #12 HAP_new in ./libQnnHtpV73Skel.so)
    near_miss: "CDSP: undefined symbol #12 HAP_new in ./libnet_skel.so"
    fires: qualcomm.skel-symbol
    says: [HAP_new]
  - name: qualcomm-log-dsp-symbol-in-its-own-log
    log: |
      CDSP: undefined symbol PLT  #80 pthread_atfork in ./libnet_skel.so  0350  symbol.c
      CDSP: plt object relocation failure  0274  mdreloc.c
    fires: qualcomm.skel-symbol
  - name: qualcomm-log-no-crc
    log: "dlerror ELF verification: section header for CRC segment not found"
    near_miss: "fastrpc_crc_check CRC 0x1234ABCD verification Successful for path libnet_skel.so"
    fires: qualcomm.skel-unsealed
  - name: qualcomm-log-other-skel
    log: "dynamic loading failed on domain 3 (dlerror cannot open libnet_skel.so, errno 2 (no such file))"
    near_miss: |
      Warning: apps_std_fopen_with_env failed with 0x2 for libnet_skel.so (No such file or directory)
      Successfully opened file /opt/dsp/./libnet_skel.so
    fires: qualcomm.own-skel-missing
    says: [libnet_skel.so]
  - name: qualcomm-log-ggml-skel
    log: "ggml-hex: failed to open session 0 : error 0x80000406"
    fires: qualcomm.own-skel-missing
  - name: qualcomm-log-ggml-device
    log: "ggml-hex: failed to open session 0 : error 0x72"
    fires: qualcomm.no-device
  - name: qualcomm-log-fastrpc-code
    log: "Error 0x80000402: remote_init failed for domain 3, errno Success, ioErr -2147482622"
    near_miss: "Error 0x200: remote_init failed for domain 0, errno Success, ioErr -2147482608"
    fires: qualcomm.out-of-memory
    says: [AEE_ENOMEMORY]
  - name: qualcomm-log-two-clients
    log: "Error: aborting due to 2 instances of libxdsprpc. Only 1 allowed"
    near_miss: "multidsplib_env_init: libcdsprpc.so loaded"
    fires: qualcomm.two-clients
  - name: qualcomm-log-client-old
    log: 'dlopen failed: cannot locate symbol "dspqueue_create" referenced by "/data/local/tmp/libnet.so"'
    fires: qualcomm.client-too-old
  - name: qualcomm-client-old
    board: qualcomm-rb3
    change:
      files:
        /usr/lib/libQnnHtpV68Stub.so:
          elf: {needed: {libcdsprpc.so: [dspqueue_create]}, exports: [stubLoadTransportFuncs, stubLoadDspQueueFuncs]}
    fires: qualcomm.client-too-old
  - name: qualcomm-log-backend-not-in-app
    log: 'Cannot Open QNN library libQnnHtp.so, with error: dlopen failed: library "libQnnHtp.so" not found'
    fires: library.missing
  - name: qualcomm-log-skel-as-backend
    log: 'dlopen failed: "/vendor/lib/rfsa/adsp/libQnnHtpV73.so" is 32-bit instead of 64-bit'
    fires: qualcomm.dsp-library-on-cpu
  - name: qualcomm-log-not-built-in
    log: "E executorch:method.cpp:106] Backend QnnBackend is not registered."
    near_miss: "E executorch:method.cpp:106] Backend XnnpackBackend is not registered."
    fires: qualcomm.not-built-in
  - name: qualcomm-log-dispatch-operator
    log: "ERROR: Encountered unresolved custom op: DISPATCH_OP."
    fires: qualcomm.litert-dispatch
  - name: qualcomm-log-dispatch-library
    log: "Failed to create a dispatch delegate kernel: No usable Dispatch runtime found"
    near_miss: |
      Qnn System library version 1.6.0 is not supported. The minimum supported version is 2.0.0.
      Failed to create a dispatch delegate kernel: No usable Dispatch runtime found
    fires: qualcomm.litert-dispatch
  - name: qualcomm-log-input-size
    log: "Size of input does not match network. "
    fires: model.input-mismatch
  - name: qualcomm-log-execute
    log: "Status Message: QNN graph execute error. Error code: 6000"
    near_miss: "NPU crashed. SSR detected. Caused QNN graph execute error. Error code: 1007"
    fires: qualcomm.execute-failed
  - name: qualcomm-log-execute-timed-out
    log: "Status Message: QNN graph execute error. Error code: 6033"
    fires: log.first-error
    says: [does not finish a job, QNN_GRAPH_ERROR_TIMED_OUT]
  - name: qualcomm-log-graph-beyond-a-process
    log: "ERROR:graph requires estimated allocation of 3000000 KB, limit is 2097152 KB"
    fires: qualcomm.cannot-map
  - name: qualcomm-log-wide-weights
    log: "QnnDsp <E> Op MatMul does not support A16W16 for dsp arch v68"
    fires: qualcomm.operation-too-new
  - name: qualcomm-log-code-by-name
    log: "Error: QNN_CONTEXT_ERROR_BINARY_CONFIGURATION"
    fires: qualcomm.context-other-soc
  - name: qualcomm-log-device-code-by-name
    log: "Error: QNN_DEVICE_ERROR_INVALID_CONFIG"
    fires: qualcomm.no-session
