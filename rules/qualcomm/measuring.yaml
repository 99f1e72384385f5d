tables:
  - id: selftest
    extends: true
    rows:
      - {stack: "hexagon:qnn-htp", format: tflite, delegate: "{qualcomm.delegate-file.path}", options: backend_type=htp,
         command: &validator qnn-platform-validator --backend dsp --testBackend}
      # From 2.0 on, the provider is a plug-in for an ordinary ONNX Runtime. See onnxruntime/onnxruntime-qnn (cee6c0d):
      # onnxruntime/core/providers/qnn/qnn_provider_factory.cc.
      - {stack: "hexagon:qnn-htp", when: {qualcomm.ort-provider-file.status: pass}, format: onnx,
         provider: QNNExecutionProvider, provider_library: "{qualcomm.ort-provider-file.path}",
         options: &htp backend_path=libQnnHtp.so, command: *validator}
      # Before that it was a part of one build, either inside its library or in a file with the plug-in's name.
      - stack: "hexagon:qnn-htp"
        when: &has-provider {any: [{qualcomm.ort-provider.status: pass}, {qualcomm.ort-provider-file.status: pass}]}
        format: onnx
        alternative: true
        provider: QNN
        options: *htp
        command: *validator
      - {stack: "hexagon:qnn-htp", when: {selftest.onnxruntime.status: pass, not: *has-provider}, format: onnx,
         why_not: "ONNX Runtime has no QNN provider, and the plug-in libonnxruntime_providers_qnn.so is not installed",
         command: *validator}
      - {stack: "hexagon:qnn-dsp", format: tflite, delegate: "{qualcomm.delegate-file.path}", options: backend_type=dsp,
         command: *validator}
      - {stack: "hexagon:snpe-htp", why_not: &own SNPE has an interface of its own,
         command: &snpe snpe-platform-validator --runtime dsp --testRuntime}
      - {stack: "hexagon:snpe-dsp", why_not: *own, command: *snpe}

  # The first handles are FastRPC's own housekeeping.
  - id: submissions
    extends: true
    rows:
      - accelerator: hexagon
        device: /dev/fastrpc-cdsp*|/dev/fastrpc-nsp*
        ioctl: 0x5203
        fields: 0>10
        set_up: 4
        # The others of that name belong to the modem, audio and sensor processors.
        interrupts: '^ *\d+:( +\d+)+ +(ipcc +(393216|458752|1179648)|[^i ]\S* .*) .*glink-smem'
        libraries: [libQnnHtp.so, libQnnDsp.so, libQnnTFLiteDelegate.so, libSnpeHtp*Stub.so, libSnpeDsp*Stub.so]
        source: https://github.com/torvalds/linux/blob/master/include/uapi/misc/fastrpc.h
      # The older vendor driver numbers its calls otherwise: 'R' 1 is an invocation only there, and allocates memory above.
      - {accelerator: hexagon, device: /dev/adsprpc-smd*, ioctl: [0x5201, 0x5204, 0x5207, 0x520b, 0x5215], fields: 0>10}
      - {accelerator: hexagon, device: /dev/adsprpc-smd*, ioctl: [0x5203, 0x520c, 0x5212, 0x5219], ambiguous: &either
         "work or housekeeping, which the vendor's kernel takes through one call"}
      - {accelerator: hexagon, device: /dev/fastrpc-cdsp*|/dev/fastrpc-nsp*, ioctl: 0x520c, ambiguous: *either,
         source: "CodeLinaro-mirror/le_platform_vendor_qcom_opensource_dsp-kernel (1c5899f): include/uapi/misc/fastrpc.h"}
checks:
  # Builds without the provider hold the name of its file too, so look for the function by which it enters QNN.
  - {id: qualcomm.ort-provider, role: observation, probe: content,
     with: {file: "{selftest.onnxruntime.path}", match: QnnInterface_getProviders}}
  - {id: qualcomm.ort-provider-file, role: observation, probe: find-library,
     with: {name: libonnxruntime_providers_qnn.so, also_in: "[[{selftest.onnxruntime.path|dir}]]"}}
