# TI's libraries. Each runtime opens its plug-in, and that opens libvx_tidl_rt.so, by the name without a version.
accelerator: tidl
checks:
  - id: ti.find-tidl-rt
    role: observation
    probe: find-library
    with: {name: "libvx_tidl_rt.so*", also_in: [/usr/local/lib, /opt/*/lib, /opt/*/*/lib, /home/*/*/lib, /root/*/lib]}
  - {id: ti.find-provider, role: observation, probe: find-library, with: {name: "libtidl_onnxrt_EP.so*"}}
  - {id: ti.find-delegate, role: observation, probe: find-library, with: {name: "libtidl_tfl_delegate.so*"}}
  - id: ti.find-dlr
    role: observation
    probe: find-library
    with: &dlr {name: libdlr.so, also_in: [/usr/dlr, /usr/lib/python3*/*-packages/dlr, /usr/local/lib/python3*/*/dlr]}
  - {id: ti.find-dlr-package, role: observation, probe: python-package, with: {name: dlr}}
  - {id: ti.find-tvm, role: observation, probe: python-package, with: {name: tvm}}
  - id: ti.tidl-rt
    title: TIDL runtime
    runtime: [tidlrt, onnxruntime, tflite, dlr, tvm]
    probe: library
    with: {name: libvx_tidl_rt.so, exports: [TIDLRT_create, TIDLRT_delete, TIDLRT_invoke]}
  - id: ti.vision-apps
    title: OpenVX library
    runtime: openvx
    probe: library
    with: {name: [libtivision_apps.so, "libtivision_apps.so.*[0-9]"]}
    when: {ti.tidl-rt.status: skip}
  - id: ti.provider
    title: TIDL provider for ONNX Runtime
    runtime: onnxruntime
    probe: library
    with: {name: libtidl_onnxrt_EP.so}
    needs: [ti.tidl-rt]
  - id: ti.delegate
    title: TIDL delegate for TensorFlow Lite
    runtime: tflite
    probe: library
    with: {name: libtidl_tfl_delegate.so, exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]}
    needs: [ti.tidl-rt]
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: ti.delegate-link
    role: observation
    probe: library
    with: &link {name: libtidl_tfl_delegate.so}
    when: {ti.delegate.status: skip, ti.tidl-rt.status: pass}
  - id: ti.delegate-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {ti.delegate-link.dangling: {exists: true}}
  - {id: ti.dlr, title: DLR, runtime: dlr, probe: library, with: *dlr}
  - id: ti.tvm
    title: TVM runtime
    runtime: tvm
    probe: python-package
    with: {name: tvm}
    facts: {yocto: ti-tidl-osrt, comes_from: TI's Edge AI SDK}

tables:
  # The links are in one package, so those of the plug-ins are usually missing together with the runtime's.
  - {id: ti.unlinked-provider, rows: [{when: {ti.provider.reason: missing}, file: "{ti.provider.other_versions}"}]}
  - {id: ti.unlinked-delegate, rows: [{when: {ti.delegate.reason: missing}, file: "{ti.delegate.other_versions}"}]}

rules:
  # Some boards keep the whole SDK apart, and their launchers set the path.
  - id: ti.libraries-kept-apart
    on: {check: ti.tidl-rt, reason: missing}
    when:
      ti.find-tidl-rt.path: {like: "/opt/*|/home/*|/root/*"}
      given.app: {exists: false}
      given.required: {exists: false}
      not: {unfit: "{ti.find-tidl-rt.path}"}
    area: environment
    severity: warning
    title: "TIDL is in {ti.find-tidl-rt.path|dir}, where the loader does not look"
    explanation: >-
      The runtimes open TIDL's libraries by name, so only programs that are started with this folder in LD_LIBRARY_PATH
      can use the C7x. sudo drops that variable, even with -E.
    fixes:
      - where: board
        text: Add the folder to the path of the shell that starts the program.
        actions: [{do: set-variable, name: LD_LIBRARY_PATH, value: "{ti.find-tidl-rt.path|dir}"}]
    verify: npu-doctor check
    sources: [https://github.com/inhandnet/mo-62a/blob/HEAD/doc/AM62A_AI_Stack_ZH.md]
  - id: ti.library-not-linked
    on: &libraries
      - {check: [ti.tidl-rt, ti.vision-apps, ti.provider, ti.delegate], reason: [missing, dependency-missing]}
    when:
      platform.container: true
      library: &ours {like: "libvx_tidl_rt*|libtidl_*|libtivision_apps*|libti_rpmsg_char*"}
    area: container
    title: "The container lacks the host's {all.library}"
    explanation: >-
      TIDL's libraries must match the host's firmware, so a container links them from /host/usr/lib. The start-up script
      of another SDK links the wrong version of libtivision_apps.so.[[ {dangling} leads nowhere.]]
    fixes:
      - where: container
        text: >-
          Start it with -v /:/host:ro and make the link. For a permanent fix, rebuild the container from the
          edgeai-gst-apps of the host's SDK.
        commands: ["ln -sf /host/usr/lib/{library} /usr/lib/{library}"]
    verify: npu-doctor check
    sources: ["TexasInstruments/edgeai-gst-apps: docker/setup_ti_processor_sdk.sh"]
  - id: ti.link-missing
    on: *libraries
    when: {library: {like: "libvx_tidl_rt.so|libtidl_*.so"}, other_versions: {like: "*.so.*[0-9]"}}
    area: library
    title: "The link{all.library|plural:/s} {all.library} {all.library|plural:is/are} missing"
    explanation: The runtime opens it by this name, without a version[[, and only {other_versions|first} is installed]].
    fixes:
      - where: board
        text: Make each missing link.
        actions:
          - {do: link, path: "{other_versions|first|dir}/{library}", to: "{other_versions|first|base}"}
          - {do: link, path: "{ti.unlinked-provider.file|first|dir}/libtidl_onnxrt_EP.so",
             to: "{ti.unlinked-provider.file|first|base}"}
          - {do: link, path: "{ti.unlinked-delegate.file|first|dir}/libtidl_tfl_delegate.so",
             to: "{ti.unlinked-delegate.file|first|base}"}
      - where: image
        text: Install the -dev packages of meta-edgeai, as TI's own image does.
        commands: [IMAGE_INSTALL:append = " ti-tidl-dev ti-tidl-osrt-dev ti-vision-apps-dev"]
    verify: npu-doctor check
    sources: &plugins
      - "TexasInstruments/ProcessorSDK: c7x-mma-tidl/arm-tidl/onnxrt_ep/src/onnxrt_ep.cpp"
      - "phytec/meta-edgeai-phytec (EDGEAI_CICD_20250324): recipes-core/images/tisdk-edgeai-image.bb"
  - id: ti.libraries-mixed
    on: *libraries
    when: {library: {like: "libtivision_apps.so.*"}, other_versions: {like: "*.so.*[0-9]"}}
    area: version
    title: "TIDL is built for {library}, but another SDK's is installed"
    explanation: >-
      The version in this name is the SDK's[[, and the system has {ti.find-vision-apps.real_path|base}]]. The library
      holds the memory map and the layout of what it shares with the firmware, so do not link one name to the other.
    fixes:
      - {where: board, text: "Reinstall all of TIDL's libraries from the SDK that the firmware is from."}
      - {where: image, text: "Build ti-tidl, ti-vision-apps and ti-edgeai-firmware from one tag of meta-edgeai."}
    verify: npu-doctor check
    sources: *plugins
  - id: ti.library-missing
    on: *libraries
    when: {library: *ours, elsewhere: {exists: false}}
    area: library
    title: "TI's {library} cannot be loaded"
    explanation: >-
      It is missing, or a library that it needs is. Every runtime reaches the C7x through its TIDL plug-in,
      libvx_tidl_rt.so, libtivision_apps.so and libti_rpmsg_char.so.
    fixes:
      - where: board
        text: Copy it, with its links, to /usr/lib from TI's Edge AI image of the same SDK and SoC as the firmware.
      - where: board
        when: {given.board: true, platform.debian: true, soc.id: j721e, platform.kernel: {below: 6}}
        text: On BeagleBoard's Debian 11, reinstall your SDK's packages, such as ti-edgeai-8.2-base and ti-vision-apps-8.2.
      - where: pc
        when: {given.board: false}
        text: Where models are compiled, the libraries are in the tidl_tools folder. Put it in LD_LIBRARY_PATH.
      - where: image
        text: Install TIDL from meta-edgeai. The links that the runtimes open are in the -dev packages.
        commands:
          - IMAGE_INSTALL:append = " ti-tidl ti-tidl-dev ti-tidl-osrt ti-tidl-osrt-dev"
          - IMAGE_INSTALL:append = " ti-vision-apps ti-vision-apps-dev"
      - {where: container, text: Link it from the host., commands: ["ln -sf /host/usr/lib/{library} /usr/lib/"]}
    verify: npu-doctor check
    sources: *plugins
