tables:
  - id: selftest
    extends: true
    rows:
      - stack: "tidl:onnxruntime"
        format: onnx
        settings_function: OrtSessionsOptionsSetDefault_Tidl
        provider_function: OrtSessionOptionsAppendExecutionProvider_Tidl
        artifacts_offset: 4
        compiled_only: true
        sample: [/opt/model_zoo/ONR-CL-*, /opt/model_zoo/ONR-*]
        command: &demo /opt/edgeai-gst-apps/apps_python/app_edgeai.py CONFIG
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
