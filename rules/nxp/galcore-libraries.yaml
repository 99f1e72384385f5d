# libvx_delegate.so or ONNX Runtime -> libtim-vx.so -> libOpenVX.so.1 -> libGAL.so, and what these load at run time.
accelerator: galcore

tables:
  - id: package
    extends: true
    rows:
      - when: {library: libvx_delegate.so}
        yocto: tensorflow-lite-vx-delegate
        comes_from: &ml NXP's layer {nxp.layer.name}
      - {when: {library: libtim-vx.so}, yocto: tim-vx, comes_from: *ml}
      - when: {library: {like: libtensorflow-lite.so*}, soc.id: [imx8mp, imx93, imx95, imx943, imx952]}
        yocto: tensorflow-lite
        comes_from: *ml
      - when: {library: {like: libonnxruntime.so*}, soc.id: [imx8mp, imx95, imx943, imx952]}
        yocto: onnxruntime
        comes_from: *ml
      - when: {library: {like: libOpenVX*|libArchModelSw.so|libOvx12VXCBinary*|libOvxGPUVXCBinary*}}
        yocto: libopenvx-imx
        apt: &deb "{galcore.debian.package}"
        comes_from: &viv the imx-gpu-viv release that matches the galcore driver
      - when: {library: {like: libNNArchPerf.so|libNNVXCBinary*|libNNGPUBinary*}}
        yocto: libnn-imx
        apt: *deb
        comes_from: *viv
      - {when: {library: libGAL.so}, yocto: libgal-imx, apt: *deb, comes_from: *viv}
      - {when: {library: libVSC.so}, yocto: libvsc-imx, apt: *deb, comes_from: *viv}
      - {when: {library: libCLC.so}, yocto: libclc-imx, apt: *deb, comes_from: *viv}
  # Debian and Ubuntu do not have this package. Toradex's feed does.
  - id: galcore.debian
    rows: [{when: {galcore.toradex-feed.status: pass}, package: imx-gpu-viv-wayland}]
  - id: galcore.loaded-later
    rows:
      - {id: compiler, names: libCLC.so}
      - {id: nn-kernels, names: [libNNVXCBinary-evis2.so, libNNVXCBinary*.so]}
      - {id: vx-kernels, names: [libOvx12VXCBinary-evis2.so, libOvx12VXCBinary*.so]}

checks:
  - id: galcore.toradex-feed
    role: observation
    probe: file
    with:
      any_of: [/etc/apt/sources.list.d/*toradex*, /var/lib/apt/lists/*toradex*, /var/lib/dpkg/info/imx-gpu-viv-wayland*]
  - id: galcore.openvx
    title: OpenVX driver library
    runtime: [openvx]
    probe: library
    with: {name: [libOpenVX.so.1, libOpenVX.so*], exports: [vxCreateContext]}
  - id: galcore.tim-vx
    title: TIM-VX
    runtime: [tim-vx]
    probe: library
    with: {name: libtim-vx.so}
    needs: [galcore.openvx]
  - id: galcore.delegate
    title: VX delegate for TensorFlow Lite
    runtime: [tflite]
    probe: library
    with:
      name: "{nxp.vx-delegate.path|or:libvx_delegate.so}"
      exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
    needs: [galcore.tim-vx, galcore.family]
    facts: {purpose: TensorFlow Lite reaches the NPU only through libvx_delegate.so.}
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: galcore.delegate-link
    role: observation
    probe: library
    with: &link {name: libvx_delegate.so}
    when: {galcore.delegate.status: skip}
  - id: galcore.delegate-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {galcore.delegate-link.dangling: {exists: true}}
  - id: galcore.ort
    title: ONNX Runtime
    runtime: [onnxruntime]
    probe: library
    with: {name: ["[[{nxp.ort-provider.path}]]", libonnxruntime.so*], host_symbols: [Py*, _Py*]}
    needs: [galcore.tim-vx]
  - id: galcore.ort-provider
    title: NPU provider in ONNX Runtime
    when:
      nxp.ort-provider.status: [pass, fail]
      any: [{galcore.runtimes: onnxruntime}, {given.model: {like: "*.onnx"}}, {nxp.app-needs-ort.status: pass}]
      given.backend: {not: cpu}
    expect: {nxp.ort-provider.status: pass}
    detail: "{nxp.ort-provider.path} needs {nxp.ort-provider.found|or:none of the NPU's libraries}"
  - id: galcore.family
    title: Delegate and kernel
    # Teflon is no fault while nothing asks for a delegate, or it lies unused beside NXP's.
    when:
      any:
        - {etnaviv.open-line.seen: true}
        - nxp.vx-delegate.status: fail
          nxp.teflon.status: pass
          galcore.runtimes: {not: onnxruntime}
          nxp.openvx.in_app: {not: true}
          any: [{galcore.runtimes: tflite}, {nxp.teflon.in_app: true}, {given.model: {like: "*.tflite"}}]
    expect: {nxp.teflon.status: fail, etnaviv.open-line.seen: false}
    detail: "{nxp.teflon.path|or:libteflon.so} is the delegate for etnaviv"
  - id: galcore.delegate-offered
    title: Delegate for the installed TensorFlow Lite
    role: advice
    when: {galcore.runtimes: {exists: false}, nxp.tflite.status: pass, galcore.family.status: skip}
    expect: {nxp.vx-delegate.status: pass}
    detail: "{nxp.tflite.path} is installed, and libvx_delegate.so is not"

  - id: galcore.run-time-library
    title: Libraries that OpenVX loads at run time
    role: advice
    for_each: galcore.loaded-later
    probe: library
    with: {name: "{item.names}", opened_by: "{nxp.openvx.path}", also_in: "{nxp.openvx.path|dir}"}
    when: &openvx-used {galcore.runtimes: {exists: true}, nxp.openvx.status: pass}
    needs: [galcore.delegate, galcore.ort, galcore.tim-vx, galcore.openvx]
  - id: galcore.shader-header
    title: Header for the shader compiler
    role: advice
    probe: file
    with: {any_of: ["[[{env.VIVANTE_SDK_DIR}/include/CL/cl_viv_vx_ext.h]]", /usr/include/CL/cl_viv_vx_ext.h]}
    when: *openvx-used
  - id: galcore.header-elsewhere
    role: observation
    probe: file
    with:
      any_of: ["[[{nxp.openvx.path|dir|dir}/include/CL/cl_viv_vx_ext.h]]", /usr|opt/*/include/CL/cl_viv_vx_ext.h]
  - id: galcore.npu-selected
    title: Choice of GPU or NPU
    stage: Application
    role: advice
    when: {env.USE_GPU_INFERENCE: {exists: true}, given.backend: {not: gpu}}
    expect: {env.USE_GPU_INFERENCE: {not: "1"}}
    detail: USE_GPU_INFERENCE={env.USE_GPU_INFERENCE}

rules:
  - id: galcore.openvx-too-old
    on: {probe: [library, program], reason: symbol-undefined}
    when: {symbol: {matches: '^vxu?[A-Z]'}}
    area: version
    subject: "{library|or:libtim-vx.so}"
    title: "{library|or:libtim-vx.so} needs {symbol|first}, which this libOpenVX does not have"
    explanation: >-
      It was built for a newer Vivante driver than the one installed[[ ({nxp.openvx.real_path})]]. Upstream TIM-VX is
      usually ahead of NXP's imx-gpu-viv, so each BSP release has a TIM-VX of its own.
    fixes:
      - {where: board, text: Install tim-vx and the delegate from the same BSP release as imx-gpu-viv.}
      - where: image
        text: Use the recipe tim-vx of NXP's layer {nxp.layer.name}, on the branch of your BSP.
        commands: ['IMAGE_INSTALL:append = " tim-vx tensorflow-lite-vx-delegate"']
      - {where: container, text: Build NXP's tim-vx-imx from the branch of the host's BSP release.}
    verify: npu-doctor deps {file|or:/usr/lib/libtim-vx.so}
    sources: [https://github.com/VeriSilicon/TIM-VX/issues/242]

  - id: galcore.ort-without-provider
    on: {check: galcore.ort-provider}
    area: library
    subject: onnxruntime
    title: This ONNX Runtime was built without the provider for the NPU
    explanation: >-
      Only a build with VSINPUExecutionProvider, which links libtim-vx.so, can use the NPU.[[ {nxp.ort-provider.path}
      runs models on the CPU.]]
    fixes:
      - where: board
        when: {given.board: true, nxp.ort-python.path: {like: "*/local/*|*/.local/*|*env*"}}
        text: If the BSP has its own build, remove the one that pip put in {nxp.ort-python.path}.
        commands: ["{nxp.ort-python.python} -m pip uninstall onnxruntime"]
      - where: image
        text: >-
          Build it with --use_vsinpu, which not every release of NXP's recipe does. Or use TensorFlow Lite with
          libvx_delegate.so.
    verify: npu-doctor check --require galcore:onnxruntime
    sources: [https://github.com/microsoft/onnxruntime/blob/main/cmake/onnxruntime_providers_vsinpu.cmake]

  - id: galcore.teflon-on-vendor-kernel
    on: {check: galcore.family}
    area: library
    subject: libteflon.so
    title: Teflon needs the mainline driver etnaviv, but this system is set up for galcore
    explanation: >-
      libteflon.so looks for a render node of etnaviv, which binds only to the "vivante,gc" nodes of a mainline device
      tree. NXP's kernel and tree give the NPU to galcore. Kernel, DTB and delegate must be all NXP's or all mainline.
    fixes:
      - {where: board, text: "Use NXP's libvx_delegate.so in its place, or boot a mainline kernel with its own DTB."}
      - where: image
        text: Install NXP's delegate.
        commands: &add-delegate ['IMAGE_INSTALL:append = " tensorflow-lite-vx-delegate"']
    verify: &delegate-loads npu-doctor check --require galcore:tflite
    sources: [https://docs.mesa3d.org/teflon.html]
    subsumes: [module.not-installed]

  - id: galcore.no-delegate
    on: {check: galcore.delegate-offered}
    area: library
    severity: info
    subject: libvx_delegate.so
    title: TensorFlow Lite is installed without the delegate for the NPU
    explanation: Models run on the CPU unless the application loads libvx_delegate.so.
    fixes: [{where: image, text: "Install it from NXP's layer {nxp.layer.name}.", commands: *add-delegate}]
    verify: *delegate-loads
    sources: [https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/HEAD/README.md]

  - id: galcore.run-time-library-missing
    on: {check: galcore.run-time-library}
    area: library
    severity: warning
    title: libOpenVX cannot load {all.library|or:one of its run-time libraries}
    explanation: >-
      It opens its shader compiler and its precompiled kernels only when a graph needs them, so ldd does not show that
      they are missing or damaged. Models with such layers may fail to build.
    fixes:
      - where: board
        text: "Copy {all.library} from the installed imx-gpu-viv release to {nxp.openvx.path|dir|or:/usr/lib}."
      - where: image
        text: Name the packages, since newer layers do not pull all of them in.
        commands: ['IMAGE_INSTALL:append = " libopenvx-imx libnn-imx libclc-imx"']
      - where: image
        when: {given.board: true}
        text: Install the whole package.
        commands: [BR2_PACKAGE_IMX_GPU_VIV=y]
      - {where: container, text: "Install all of Toradex's imx-gpu-viv-wayland, not only the libraries that ldd lists."}
    verify: npu-doctor check
    sources: [https://github.com/Freescale/meta-freescale/issues/2384]

  # Only some models make the driver compile a shader, so this is a note until a log shows it.
  - id: galcore.shader-header-missing
    on: {check: galcore.shader-header}
    area: library
    severity: info
    subject: cl_viv_vx_ext.h
    title: The shader compiler cannot find cl_viv_vx_ext.h
    explanation: >-
      For some layers the driver compiles a shader on the board, which needs this header in /usr/include/CL or
      {env.VIVANTE_SDK_DIR|or:$VIVANTE_SDK_DIR}/include/CL. Images without development files lack it.
    fixes:
      - where: board
        when: {given.board: true, galcore.header-elsewhere.status: pass}
        text: Point the driver at the copy that is installed.
        actions: [{do: set-variable, name: VIVANTE_SDK_DIR, value: "{galcore.header-elsewhere.path|dir|dir|dir}"}]
      - where: board
        text: Copy it from imx-gpu-viv to /usr/include/CL, or set VIVANTE_SDK_DIR to the folder above its include/CL.
      - where: image
        text: It is in libclc-imx up to kirkstone, and in libopencl-imx-dev later.
        commands: ['IMAGE_INSTALL:append = " libclc-imx libopencl-imx-dev"']
      - where: container
        when: {galcore.toradex-feed.status: pass}
        text: With Toradex's package feed, install the headers too.
        commands: [apt-get install -y imx-gpu-viv-wayland-dev]
    verify: test -r "${VIVANTE_SDK_DIR:-/usr}/include/CL/cl_viv_vx_ext.h"
    sources: [https://github.com/VeriSilicon/TIM-VX/issues/614]

  - id: galcore.gpu-selected
    on: {check: galcore.npu-selected}
    area: environment
    severity: warning
    subject: USE_GPU_INFERENCE
    title: USE_GPU_INFERENCE=1 sends inference to the GPU, not the NPU
    explanation: >-
      With exactly this value libGAL.so runs models on the 3D GPU, which is much slower for a quantized model. Sample
      commands often set it.
    fixes:
      - where: board
        text: Set it to 0, or unset it, here and in the service or profile that sets it. If the GPU is meant, give --backend gpu.
        actions: [{do: set-variable, name: USE_GPU_INFERENCE, value: "0"}]
      - {where: container, text: Override the image's value., commands: [docker run -e USE_GPU_INFERENCE=0 IMAGE]}
    verify: npu-doctor check
    sources: ["toradex/torizon-samples: tflite/tflite-rtsp/"]

signatures:
  - id: galcore.delegate-line
    match: 'Vx delegate: [\w ]+ set to'
    kind: context
  - match: 'Vx delegate: error_during_\w+ set to 0'
    kind: harmless
    meaning: The delegate echoes its options, and this one is off.
  - match: '(?P<file>[^\s:(]*/(?P<library>[^\s:/]+)): undefined symbol: (?P<symbol>vxu?[A-Z]\w+)'
    candidates: [galcore.openvx-too-old]
  - {match: 'Cannot find the header file cl_viv_vx_ext\.h', candidates: [galcore.shader-header-missing]}
  - match: 'Failed to compile vx shader|\]Build program fail'
    kind: generic
    candidates: [galcore.shader-header-missing, galcore.run-time-library-missing, galcore.layer-rejected]
  - match: 'Failed to open library (\S*/)?(?P<library>lib(NN|Ovx|CLC|VSC)[\w-]*(\.so)?)'
    severity: warning
    candidates: [galcore.run-time-library-missing]
  - match: "Specified provider '(VSINPU|VsiNpu)ExecutionProvider' is not in available provider names"
    candidates: [galcore.ort-without-provider]
  - match: '\bUSE_GPU_INFERENCE="?1\b'
    unless_followed_by: 'USE_GPU_INFERENCE="?0|unset USE_GPU_INFERENCE'
    when: {given.backend: {not: gpu}}
    severity: warning
    candidates: [galcore.gpu-selected]
