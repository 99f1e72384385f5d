tables:
  - id: selftest
    extends: true
    rows:
      # The provider has had three interfaces. Each is in TexasInstruments/onnxruntime, in
      # include/onnxruntime/core/providers/tidl/tidl_provider_factory.h. This is that of ONNX Runtime 1.23 (040b58a).
      - stack: "tidl:onnxruntime"
        format: onnx
        provider_function: &append OrtSessionOptionsAppendExecutionProvider_Tidl
        settings_function: OrtSessionOptionsInitialize_Tidl
        option_function: OrtSessionOptionsSet_Tidl
        artifacts_option: artifacts_folder
        # TIDL may change the shapes of inputs and outputs. TI's wrapper sets these in edgeai-tidl-tools (4ccf3d6), and
        # https://github.com/microsoft/onnxruntime/pull/27987 spells them out.
        session_entries: [session.disable_input_validation=1, session.disable_output_validation=1]
        compiled_only: true
        sample: [/opt/model_zoo/ONR-CL-*, /opt/model_zoo/ONR-*]
        command: &demo /opt/edgeai-gst-apps/apps_python/app_edgeai.py CONFIG
      # From SDK 8.2 on, with ONNX Runtime 1.7 to 1.15 (f145bec), the options are the fields of a structure.
      - {stack: "tidl:onnxruntime", format: onnx, alternative: true, provider_function: *append,
         settings_function: OrtSessionsOptionsSetDefault_Tidl, artifacts_offset: 4}
      # SDK 8.0 and 8.1 (0ab07df) have another structure, and no function that fills it in.
      - {stack: "tidl:onnxruntime", format: onnx, alternative: true, provider_function: *append, artifacts_offset: 1032}
      - {stack: "tidl:tflite", why_not: TI ships TensorFlow Lite only as a static library, command: *demo}

  # There is no NPU driver: a node of a graph is started by writing its 4-byte handle to the core's OpenVX endpoint.
  - id: submissions
    extends: true
    rows:
      - accelerator: tidl
        device: /dev/rpmsg[0-9]*
        write_length: 4
        endpoint: 13
        not_below: "*.r5f/*|*.m4fss/*|*/4d8?800000.dsp/*"
        set_up: 4
        interrupts: 'mbox-c7[1x]'
        # On the AM67A, one C7x's mailbox is in one cluster with an R5F's, and they have one interrupt.
        shared_with: 'mbox-[\w-]*(r5|m4)'
        libraries: [libvx_tidl_rt.so*, libtidl_tfl_delegate.so*, libtidl_onnxrt_EP.so*]
        source: TI's Processor SDK RTOS, app_utils/utils/ipc
