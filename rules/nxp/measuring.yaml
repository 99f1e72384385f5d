tables:
  - id: selftest
    extends: true
    rows:
      - {stack: "galcore:tflite", format: tflite, delegate: "{nxp.vx-delegate.path}", command: &benchmark
         "benchmark_model --graph=MODEL --external_delegate_path=DELEGATE"}
      - {stack: "galcore:onnxruntime", format: onnx, provider_function: OrtSessionOptionsAppendExecutionProvider_VSINPU}
      # BSP 5.10 to 6.1.1 have an older provider, which takes the number of a device. See nxp-imx/onnxruntime-imx
      # (e4a980e): include/onnxruntime/core/providers/vsi_npu/vsi_npu_provider_factory.h.
      - {stack: "galcore:onnxruntime", format: onnx, alternative: true,
         provider_function: OrtSessionOptionsAppendExecutionProvider_VsiNpu, provider_argument: 0}
      - {stack: "etnaviv:tflite", format: tflite, delegate: "{nxp.teflon.path}"}
      - {stack: "ethosu-accel:tflite", format: tflite, delegate: "{nxp.teflon.path}"}
      # Given a plain model, this delegate has Vela compile it on the board.
      - {stack: "ethosu:tflite", format: tflite, delegate: "{nxp.ethosu-delegate.path}", command: *benchmark}
      - {stack: "ethosu:libethosu", why_not: libethosu has an interface of its own, command: inference_runner -n MODEL}
      # The delegates of BSP 6.6.23 to 6.6.52 convert a plain model themselves. See nxp-imx/tflite-neutron-delegate
      # (ee5e77a): neutron_delegate.cc.
      - {stack: "neutron:tflite", when: {neutron.converts.status: pass}, format: tflite,
         delegate: "{nxp.neutron-delegate.path}", command: *benchmark}
      - stack: "neutron:tflite"
        when: {neutron.converts.status: {not: pass}}
        format: tflite
        delegate: "{nxp.neutron-delegate.path}"
        compiled_only: true
        sample: ["/usr/bin/tensorflow-lite-*/examples/*neutron*.tflite|*converted*.tflite"]
        command: *benchmark

  - id: submissions
    extends: true
    rows:
      # Every call is one ioctl. The command COMMIT for the hardware type VIP is work for the NPU; the GPU's has another.
      - accelerator: galcore
        when:
          any:
            - {galcore.driver.version: {at_least: "6.4.0", below: "6.4.12"}}
            - {galcore.gal-stamp.release: {at_least: "6.4.0", below: "6.4.12"}}
        device: /dev/galcore|/dev/graphics/galcore
        ioctl: 30000
        through_pointer: true
        fields: [0=18, 4=4]
        set_up: 2
        interrupts: '\b45 +Level +galcore|galcore:3d-1'
        libraries: ["*vx_delegate.so*"]
        source: https://github.com/Freescale/kernel-module-imx-gpu-viv/blob/51e1c87a8f14/kernel-module-imx-gpu-viv-src/hal/kernel/inc/shared/gc_hal_enum_shared.h
      - accelerator: etnaviv
        device: /dev/dri/*
        ioctl: 0xc0486446
        ambiguous: the GPU's, which has the same driver
        interrupts: '38500000\.npu'
        libraries: &teflon libteflon.so
        source: https://github.com/torvalds/linux/blob/master/include/uapi/drm/etnaviv_drm.h
      - {accelerator: ethosu-accel, device: /dev/accel/*, ioctl: 0xc0106445, interrupts: ethosu, libraries: *teflon,
         source: "https://github.com/torvalds/linux/blob/master/include/uapi/drm/ethosu_accel.h"}
      # An inference is started on the network's own descriptor.
      - {accelerator: ethosu, device: "/dev/ethosu*|anon_inode:*ethosu*", ioctl: [0x0130, 0x0133],
         libraries: "*ethosu_delegate.so*", source: "the kernel header of nxp-imx/ethos-u-driver-stack-imx"}
      - {accelerator: neutron, device: "/dev/neutron*|anon_inode:*neutron*", ioctl: 0x0108, interrupts: imx-neutron-mailbox,
         libraries: "*neutron_delegate.so*", source: "drivers/staging/neutron in nxp-imx/linux-imx"}

  - id: throttling
    extends: true
    rows: [{path: /sys/bus/platform/drivers/galcore/gpu3DClockScale, normal: 64}]
