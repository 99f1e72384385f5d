tests:
  - name: qualcomm-log-firmware-absent
    log: "remoteproc remoteproc1: Direct firmware load for qcom/sa8775p/cdsp0.mbn failed with error -2"
    near_miss: "remoteproc remoteproc0: Direct firmware load for qcom/qcs6490/modem.mbn failed with error -2"
    fires: qualcomm.firmware-missing
  - name: qualcomm-log-firmware-refused
    log: "qcom_q6v5_pas a300000.remoteproc: error -22 initializing firmware qcom/qcs6490/cdsp.mbn"
    fires: qualcomm.firmware-refused
  - name: qualcomm-log-start-timeout
    log: "remoteproc remoteproc1: can't start rproc cdsp: -110"
    fires: qualcomm.cdsp-timeout
  - name: qualcomm-log-signed-process
    log: "qcom,fastrpc-cb compute-cb@1: Error: Untrusted application trying to offload to signed PD"
    near_miss: "remote_session_control Unsigned PD enable 1 request for domain 3"
    fires: qualcomm.signed-process
  - name: qualcomm-log-unsigned-module
    log: "QnnDsp <E> DspTransport.openSession qnn_open failed, 0x80000481"
    fires: qualcomm.signed-process
  - name: qualcomm-log-no-free-bank
    log: "qcom,fastrpc a300000.remoteproc:glink-edge.fastrpcglink-apps-dsp.-1.-1: No session available"
    near_miss: "qcom,fastrpc 3700000.remoteproc:glink-edge.fastrpcglink-apps-dsp.-1.-1: No session available"
    fires: qualcomm.no-free-bank
  - name: qualcomm-log-android-undeclared
    log: 'library "libcdsprpc.so" not found: needed by /data/app/x/libQnnHtpV75Stub.so in namespace clns-7'
    near_miss: 'dlopen failed: library "libfoo.so" not found: needed by /data/app/x/libbar.so in namespace clns-7'
    fires: qualcomm.android-undeclared
  - name: qualcomm-log-glibc
    log: "/lib/libc.so.6: version `GLIBC_2.34' not found (required by /opt/qairt/lib/libSNPE.so)"
    fires: qualcomm.sdk-too-new
  - name: qualcomm-log-android-build
    log: "Unable to load backend. dlerror(): /lib/aarch64-linux-gnu/libc.so: invalid ELF header"
    fires: qualcomm.sdk-other-system
  - name: qualcomm-log-context-as-model
    log: "[ ERROR ] Unable to load model. pal::dynamicloading::dlError(): ./net.bin: invalid ELF header"
    near_miss: "qnn-net-run --retrieve_context ./net.bin"
    fires: qualcomm.context-as-model
  - name: qualcomm-log-stub-missing
    log: 'QnnDsp <W> Failed in loading stub: dlopen failed: library "libQnnHtpV73Stub.so" not found'
    fires: qualcomm.stub-missing
  - name: qualcomm-log-client-missing
    log: "QnnDsp <W> Failed in loading stub: libcdsprpc.so: cannot open shared object file: No such file"
    fires: library.missing
  - name: qualcomm-log-stub-symbol
    log: "QnnDsp <E> Failed to resolve symbol 'stubLoadDspQueueFuncs' for dspQueue: Symbol not found"
    fires: qualcomm.stub-incompatible
  - name: qualcomm-log-skel-id
    log: |
      QnnDsp <E> Skel lib id mismatch: expected (v2.42.0.251225135753_193295), detected (v2.45.0.260326154327)
    fires: qualcomm.builds-differ
  - name: qualcomm-log-no-interface
    log: "0.1ms [ ERROR ] Unable to find a valid interface."
    near_miss: "QNN System function pointers are populated"
    fires: qualcomm.backend-too-old
  - name: qualcomm-log-soc-unknown
    log: "QnnDsp <E> No Snapdragon SOC detected"
    near_miss: "QnnDsp <V> Detected Snapdragon SOC SM8550 with 1 SOCs"
    fires: qualcomm.soc-unknown-to-sdk
  - name: qualcomm-log-no-htp
    log: "QnnDsp <E> Unsupported SnapdragonModel = 21 by HTP backend"
    fires: qualcomm.no-htp
  - name: qualcomm-log-node-refused
    log: "Error 0x0: open_device_node failed for domain ID 3, sess ID 0 (errno 13, Permission denied)"
    near_miss: |
      Error 0x0: open_device_node failed for domain ID 3, sess ID 0 (errno 13, Permission denied)
      Info: Created user PD on domain 3, dbg_trace 0x0
    fires: qualcomm.device-refused
  - name: qualcomm-log-node-absent
    log: "Error 0x0: open_device_node failed for domain ID 3, sess ID 0 (errno 2, No such file or directory)"
    near_miss: "Error 0x0: open_device_node failed for domain ID 4, sess ID 0 (errno 2, No such file or directory)"
    fires: qualcomm.no-device
  - name: qualcomm-log-no-session
    log: "ERROR 0x72: Unable to create FastRPC session on domain 3"
    fires: qualcomm.no-device
  - name: qualcomm-log-no-board-folder
    log: |
      Warning: No DSP library path found for machine [Acme Camera] in any configuration file
      Error 0x2: open_shell failed for domain 3 search paths used are ;/usr/lib/rfsa/adsp;/usr/lib/dsp;
    near_miss: "Warning: No DSP library path found for machine [Acme Camera] in any configuration file"
    fires: dsp.no-board-folder
  - name: qualcomm-log-colons
    log: |
      apps_std_fopen_fd done for /opt/a:/opt/b/cdsp/./libQnnHtpV79Skel.so fd 0x0 error_code 0x2
      QnnDsp <E> DspTransport.openSession qnn_open failed, 0x80000406, prio 100
    fires: dsp.colon-separated
  - name: qualcomm-log-shell
    log: "Error 0x2: open_shell failed for domain 3 search paths used are ;/usr/lib/rfsa/adsp;/usr/lib/dsp;"
    fires: qualcomm.shell-missing
  - name: qualcomm-log-dsp-library
    log: |
      QnnDsp <E> DspTransport.openSession qnn_open failed, 0x80000406, prio 100
      dynamic loading failed for libQnnHtpV68Skel.so on domain 3 (dlerror cannot open libc++.so.1, errno 2)
    fires: qualcomm.dsp-library-missing
  - name: qualcomm-log-skel-named
    log: |
      dynamic loading failed on domain 3 (dlerror cannot open libSnpeDspV66Skel.so, errno 2 (no such file))
    fires: qualcomm.skel-missing
  - name: qualcomm-log-skel
    log: "QnnDsp <E> Unable to load Skel Library. transportStatus: 9"
    fires: qualcomm.skel-missing
  - name: qualcomm-log-no-process
    log: "QnnDsp <E> DspTransport.openSession qnn_open failed, 0x80000600, prio 100"
    near_miss: "QnnDsp <E> DspTransport.openSession qnn_open failed, 0x80000406, prio 100"
    fires: qualcomm.no-process
  - name: qualcomm-log-no-memory
    log: "Error 12: Unable to allocate memory dmaheap fd 5, heapid 25, size 1073741824, flags 1"
    near_miss: "Warning 2: Unable to open /dev/dma_heap/system, falling back to fastrpc ioctl"
    fires: qualcomm.out-of-memory
  - name: qualcomm-log-qnx-prepare
    log: "QnnDsp <E> HtpPrepare load failed Library cannot be found"
    fires: qualcomm.qnx-cannot-prepare
  - name: qualcomm-log-prepare
    log: "QnnDsp <E> PrepareLibLoader Failed loading libQnnHtpPrepare.so with error: not found"
    near_miss: "QnnDsp <W> Function not called, PrepareLib isn't loaded!"
    fires: qualcomm.prepare-missing
  - name: qualcomm-log-future-blob
    log: "QnnDsp <E> Can't read future blob. Newest blob version supported: 3.2.0"
    fires: qualcomm.context-too-new
  - name: qualcomm-log-architecture
    log: "QnnDsp <E> Request feature arch with value 75 unsupported"
    fires: qualcomm.context-other-soc
  - name: qualcomm-log-vtcm
    log: "QnnDsp <E> Request feature vtcm size with value 8388608 unsupported"
    fires: qualcomm.context-too-much-vtcm
    says: [8388608 bytes, vtcm_mb]
  - name: qualcomm-log-operation-too-new
    log: "QnnDsp <E> [4294967295] has incorrect Value 68, expected >= 73."
    near_miss: "QnnDsp <E> Op specific validation: has incorrect Value 1, expected >= 2."
    fires: qualcomm.operation-too-new
  - name: qualcomm-log-fp16
    log: "QnnDsp <E> The SocModel doesn't support FP16"
    fires: qualcomm.float-on-htp
  - name: qualcomm-log-gpu-tensor
    log: "error_code=201; Failed to create input tensor: fc6_weight for Op: fc6 error: 1002; line_no=817"
    near_miss: |
      snpe-net-run --container net.dlc --use_dsp
      error_code=201; Failed to create input tensor: fc6_weight for Op: fc6 error: 1002; line_no=817
    fires: qualcomm.gpu-layer-too-large
  - name: qualcomm-log-gpu-layer
    log: "error_code=802; error_message=Layer parameter value is invalid in GPU."
    near_miss: "error_code=602; error_message=Layer parameter value is invalid in CPU."
    fires: qualcomm.gpu-failed
  - name: qualcomm-log-opencl
    log: "error_code=808; error_message=OpenCL check failed."
    fires: qualcomm.opencl-missing
  - name: qualcomm-log-dsp-layer
    log: "error_code=900; error_message=Layer is not supported in DSP."
    near_miss: "error_code=600; error_message=Layer is not supported in CPU."
    fires: qualcomm.operation-refused
  - name: qualcomm-log-snpe-stub
    log: "error_code=904; error_message=DSP stub is not present."
    fires: qualcomm.stub-missing
  - name: qualcomm-log-snpe-crash
    log: "error_code=911; error_message=DSP runtime crashed."
    near_miss: "error_code=0; error_message=None"
    fires: qualcomm.dsp-crashed
  - name: qualcomm-log-gpu-unavailable
    log: |
      snpe-net-run --container net.dlc --use_gpu
      error_code=500; error_message=Target runtime is not available.
    fires: qualcomm.opencl-missing
  - name: qualcomm-log-only-the-tail
    log: |
      QnnDsp <E> Failed to load skel, error: 4000
      QnnDsp <E> Transport layer setup failed: 14001
    near_miss: |
      QnnDsp <E> No Snapdragon SOC detected
      QnnDsp <E> Transport layer setup failed: 14001
    fires: qualcomm.no-session
    says: [4000 stands for a backend that cannot start]
  - name: qualcomm-log-validator
    log: "PF_VALIDATOR: ERROR: Please use testsig if using unsigned images."
    fires: qualcomm.no-session
  - name: qualcomm-log-context-unreadable
    log: "QnnDsp <E> Failed to create context from binary"
    near_miss: "QnnDsp <I> QnnContext_createFromBinary done successfully"
    fires: qualcomm.context-unreadable
  - name: qualcomm-log-graph
    log: "99.0ms [ ERROR ] Failed in composeGraphs()"
    near_miss: "99.0ms [  INFO ] composeGraphs() done"
    fires: qualcomm.graph-not-built
    says: ["I see where it failed, but not why"]
  - name: qualcomm-log-allocation
    log: "QnnDsp <E> Failed to allocate the buffer, err 1002"
    fires: qualcomm.out-of-memory
  - name: qualcomm-log-unsupported
    log: "QnnDsp <E> Failed to set the graph configuration, error: 1000"
    fires: qualcomm.operation-refused
  - name: qualcomm-healthy-noisy-log
    board: qualcomm-rb3
    log: |
      qnn-net-run --backend libQnnCpu.so --model libnet.so
      remoteproc remoteproc0: Direct firmware load for qcom/qcs6490/modem.mbn failed with error -2
      remoteproc remoteproc0: request_firmware failed: -2
      qcom,fastrpc a300000.remoteproc:glink-edge.fastrpcglink-apps-dsp.-1.-1: no reserved DMA memory for FASTRPC
      qcom,fastrpc a300000.remoteproc:glink-edge.fastrpcglink-apps-dsp.-1.-1: No context ID matches response
      qcom,fastrpc 3700000.remoteproc:glink-edge.fastrpcglink-apps-dsp.-1.-1: No session available
      Warning: DSP_LIBRARY_PATH not found for machine [Acme] in configuration file /usr/share/qcom//conf.d/rb5.yaml
      Warning 2: Unable to open /dev/dma_heap/system, falling back to fastrpc ioctl
      Error 0x80000414: remote_handle64_open failed for file:///libdspqueue_rpc_skel.so?dspqueue_rpc_skel_handle_invoke
      Warning: apps_std_fopen_with_env failed with 0xd for testsig-0x964dc5a6.so (Permission denied)
      file_watcher_thread: Couldn't find file qnn-net-run.farf, errno (No such file or directory)
      apps_std_fopen_fd done for /usr/lib/dsp/cdsp/./libQnnHtpV68Skel.so fd 0x0 error_code 0x2
      openat(AT_FDCWD, "/dev/fastrpc-cdsp-secure", O_RDONLY|O_NONBLOCK) = -1 EACCES (Permission denied)
      openat(AT_FDCWD, "/dev/dma_heap/system", O_RDONLY|O_CLOEXEC) = -1 ENOENT (No such file or directory)
      qcom,fastrpc a300000.remoteproc:glink-edge: Error: dsp information is incorrect err: -1
      Error 0x8000043e: fastrpc_enable_kernel_optimizations failed for domain 3 (Success)
      QnnDsp <W> Initializing HtpProvider
      ERROR 0x6c: remote_session_control failed to set thread params
    healthy: true
  - name: qualcomm-healthy-android-app-through-the-service
    board: qualcomm-phone
    log: |
      Error 0xd: open_shell failed for domain 3 search paths used are /dsp/, /vendor/dsp/ (errno Permission denied)
      Info: Created user PD on domain 3, dbg_trace 0x0
    healthy: true
