# Only TI's build of onnxruntime has the TIDL provider. Python has its own copy, which can differ from the C++ library.
accelerator: tidl
checks:
  - {id: ti.find-onnxruntime, role: observation, probe: find-library, with: {name: "libonnxruntime.so*"}}
  - id: ti.find-wheel
    role: observation
    probe: python-package
    with: {name: onnxruntime, extension: "capi/onnxruntime_pybind11_state*.so"}
  - id: ti.onnxruntime-text
    role: observation
    for_each: ti.onnxruntimes
    probe: content
    with: {file: "{item.file}", match: 'libtidl_onnxrt_EP\.so|TIDLExecutionProvider'}
  - {id: ti.tidl-onnxruntime, role: observation, expect: {ti.onnxruntime-text.status: pass}}
  - {id: ti.app-mentions, role: observation, probe: content, with: {file: "{given.app}", match: onnxruntime}}
  - id: ti.app-mentions-tflite
    role: observation
    probe: content
    with: {file: "{given.app}", match: 'tflite_runtime|libtidl_tfl_delegate'}
  - id: ti.wheel-complete
    title: Native part of Python's onnxruntime
    when: {ti.find-wheel.status: pass, ti.find-wheel.distribution: {like: "*tidl*"}, ti.used.status: pass}
    expect: {ti.find-wheel.extension: {exists: true}}
    detail: looked for capi/onnxruntime_pybind11_state*.so in {ti.find-wheel.path}
  - id: ti.onnxruntime
    title: ONNX Runtime
    runtime: onnxruntime
    when: {given.required: {like: "*:onnxruntime"}}
    expect:
      any:
        - {ti.find-wheel.status: pass}
        - {app.python: {not: true}, ti.find-onnxruntime.status: pass}
        - {app.script: false, ti.app-mentions.status: pass}  # linked in statically
    detail: looked for onnxruntime as a Python package and as a library
    needs: [ti.tidl-rt]
  - id: ti.onnxruntime-loads
    title: ONNX Runtime loads
    runtime: onnxruntime
    for_each: ti.onnxruntimes
    probe: library
    with: {name: "{item.file}", host_symbols: ["Py*", "_Py*"]}
    when: {ti.onnxruntime-use.by: {not: none}}
  - id: ti.onnxruntime-build
    title: Build of ONNX Runtime
    runtime: onnxruntime
    for_each: ti.onnxruntimes
    when: {ti.onnxruntime-text.status: [pass, fail]}
    expect: {ti.onnxruntime-text.status: pass}
    detail: "{item.file} {ti.onnxruntime-provider.is}"
    facts: &copy {copy: "{item.name}", file: "{item.file}", version: "{item.version}"}
    needs: [ti.onnxruntime-loads]
  - id: ti.host-onnxruntime
    role: observation
    probe: file
    with: {any_of: "/usr/lib/libonnxruntime.so.*[0-9]", in: kernel}
    when: {platform.container: true}
  # The provider's functions changed their arguments but not their names, so only the versions can tell.
  - id: ti.onnxruntime-version
    title: Version of ONNX Runtime
    stage: Versions
    runtime: onnxruntime
    for_each: ti.onnxruntimes
    when:
      ti.onnxruntime-build.status: pass
      item.version: {matches: '^\d+\.\d+'}
      any: [{ti.sdk.onnxruntime: {exists: true}}, {ti.host-onnxruntime.status: pass}]
    expect:
      any:
        - {item.version: "{ti.sdk.onnxruntime}"}
        - {ti.host-onnxruntime.status: pass, ti.host-onnxruntime.paths: {like: "*.so.{item.version}"}}
    detail: "{item.name} is {item.version}[[; SDK {ti.release.version} has {ti.sdk.onnxruntime|join: or }]]"
    facts: *copy
  # It also looks up two functions of the compiler, which a board rightly lacks.
  - id: ti.onnxruntime-lookups
    role: observation
    for_each: ti.onnxruntimes
    probe: content
    with:
      file: "{item.file}"
      match: TIDL_(?:populateOptions|\w+Infer(?:Func)?|computeInvokeFunc)|TIDLEP_checkCompatibility
      whole_strings: true
  - id: ti.provider-functions
    title: The TIDL provider has what ONNX Runtime calls
    stage: Versions
    for_each: ti.onnxruntimes
    probe: library
    with: {name: libtidl_onnxrt_EP.so, exports: "{ti.onnxruntime-lookups.found}"}
    when: {ti.provider.status: pass, ti.onnxruntime-build.status: pass, ti.onnxruntime-lookups.status: pass}
    facts: *copy

tables:
  - id: ti.onnxruntimes
    rows:
      - id: library
        when: {ti.find-onnxruntime.status: pass}
        name: libonnxruntime.so
        file: "{ti.find-onnxruntime.real_path}"
        version: "{ti.find-onnxruntime.version}"
      - id: python
        when: {ti.find-wheel.extension: {exists: true}}
        name: Python's onnxruntime
        file: "{ti.find-wheel.extension}"
        version: "{ti.find-wheel.version}"
  - id: ti.onnxruntime-provider
    rows: [{when: {ti.onnxruntime-text.status: pass}, is: has the TIDL provider}, {is: lacks the TIDL provider}]
  # A log alone may be from the PC that compiles, where only Python can tell.
  - {id: ti.on-board, rows: [{when: {given.board: true}, stack: "tidl:onnxruntime"}]}
  - id: ti.onnxruntime-use
    rows:
      - {when: {item: library, ti.find-onnxruntime.in_app: true}, by: app}
      - {when: {item: python, app.python: true, ti.app-mentions.status: pass}, by: app}
      - {when: {given.required: {like: "*:onnxruntime"}, ti.tidl-onnxruntime.status: fail}, by: app}
      - {when: {any: [{item: python, ti.find-onnxruntime.in_app: true}, {item: library, app.python: true}]}, by: none}
      - {when: {given.required: {like: "*:onnxruntime"}}, by: unknown}
      - when:
          ti.app-mentions.status: {not: pass}
          any:
            - {given.required: {like: "*:tflite|*:dlr|*:tvm"}}
            - {ti.app-mentions-tflite.status: pass}
            - {model.status: pass, model.session: [tflitert, tvmdlr]}
        by: none
      - {by: unknown}

rules:
  - id: ti.onnxruntime-spare-copy
    on:
      - {check: [ti.onnxruntime-build, ti.onnxruntime-version]}
      - {check: ti.provider-functions, reason: entry-point-missing}
    when: {ti.onnxruntime-use.by: none}
    area: version
    severity: info
    subject: "{copy}"
    title: "{copy}[[ {version}]] would not work with TIDL, but this program does not use it"
    explanation: Python and C++ programs each have their own copy of onnxruntime, and this is not the SDK's build.
    sources: &provider ["TexasInstruments/onnxruntime: onnxruntime/core/providers/tidl/"]
  - id: ti.onnxruntime-upstream
    on: {check: ti.onnxruntime-build}
    when: {ti.onnxruntime-use.by: app}
    area: library
    subject: "{copy}"
    title: &upstream "{copy|or:This onnxruntime}[[ {version}]] is not TI's build, and has no TIDL provider"
    explanation: &why >-
      Only TI's fork has TIDLExecutionProvider. Its wheel onnxruntime_tidl and the upstream wheel onnxruntime install
      the same package, so pip can replace one with the other. Models then run on the CPU, with only a warning.
    fixes: &install
      - where: pc
        when: {ti.compiling.seen: true}
        text: >-
          Run the setup script of edgeai-tidl-tools in a fresh virtual environment, and keep PyPI's onnxruntime out of
          it.
      - where: board
        when: {item: {not: library}}
        text: >-
          Replace it with the SDK's onnxruntime_tidl wheel[[ ({ti.sdk.onnxruntime|first})]]. A virtual environment with
          --system-site-packages sees the image's own.
        commands: ["{ti.find-wheel.python|or:python3} -m pip uninstall onnxruntime"]
      - where: board
        when: {item: library}
        text: Replace it with the libonnxruntime.so of TI's Edge AI SDK, and rebuild the programs that link it.
      - &recipe
        where: image
        text: Install TI's runtimes from the same tag of meta-edgeai as ti-tidl, and no other onnxruntime.
        commands: [IMAGE_INSTALL:append = " ti-tidl-osrt ti-tidl-osrt-dev"]
      - &from-host
        where: container
        text: >-
          Take libonnxruntime.so and the Python package[[ ({ti.sdk.onnxruntime|first})]] from /host/usr/lib, and rebuild
          C++ programs.
        commands: ["cp -a /host/usr/lib/libonnxruntime.so* /usr/lib/"]
    verify: &providers
      - npu-doctor check --require {ti.on-board.stack}
      - python3 -c 'import onnxruntime as o; assert "TIDLExecutionProvider" in o.get_available_providers()'
    subsumes: [library.symbol-undefined]
    sources: *provider
  - id: ti.onnxruntime-maybe-upstream
    on: {check: ti.onnxruntime-build}
    area: library
    severity: warning
    subject: "{copy}"
    title: *upstream
    explanation: *why
    fixes: *install
    verify: *providers
    sources: *provider
  - id: ti.onnxruntime-mismatch
    on:
      - {check: ti.onnxruntime-version}
      - {check: ti.provider-functions, reason: entry-point-missing}
    area: version
    subject: onnxruntime
    title: "onnxruntime[[ {all.version}]] and libtidl_onnxrt_EP.so are from different builds"
    explanation: >-
      [[The provider of SDK {ti.release.version} is built for onnxruntime {ti.sdk.onnxruntime|join: or }. ]]Its
      functions' arguments change between builds, so every ONNX model crashes, typically in TIDL_getSupportedNodesInfer,
      while TFLite models work.
    fixes:
      - *from-host
      - where: container
        when: {version: 1.14.0+10000000}
        text: >-
          The container of SDK 10.0 downloads this build, but the released image has 1.14.0+10000005. TI has not
          confirmed this fix.
      - where: board
        text: >-
          Reinstall libonnxruntime.so and the onnxruntime_tidl wheel from the SDK that libtidl_onnxrt_EP.so is from, and
          rebuild C++ programs.
      - *recipe
    verify: npu-doctor check
    subsumes: [library.other-version]
    sources:
      - https://github.com/TexasInstruments/onnxruntime/commit/133ff8f68
      - "TexasInstruments/ProcessorSDK: tidl_onnxrt_common.h"
      - "TI edgeai-dl-inferer: scripts/install_osrt.sh"
  - id: ti.wheel-incomplete
    on: {check: ti.wheel-complete}
    when: {app.python: true, ti.app-mentions.status: pass}
    area: library
    subject: onnxruntime
    title: &incomplete Python's onnxruntime lacks its native library
    explanation: &no-import "{ti.find-wheel.path} has no capi/onnxruntime_pybind11_state.so, so importing it fails."
    fixes: &reinstall
      - {where: board, text: "Install the SDK's onnxruntime_tidl wheel again, with pip's --force-reinstall."}
      - *recipe
    verify: *providers
    sources: *provider
  - id: ti.spare-wheel-incomplete
    on: {check: ti.wheel-complete}
    area: library
    severity: warning
    subject: onnxruntime
    title: *incomplete
    explanation: *no-import
    fixes: *reinstall
    verify: *providers
    sources: *provider
  - id: ti.onnxruntime-missing
    on: {check: ti.onnxruntime}
    area: library
    subject: onnxruntime
    title: ONNX Runtime is not installed
    explanation: Python needs the package onnxruntime, and a C++ program libonnxruntime.so, in TI's build.
    fixes:
      - {where: board, text: Install libonnxruntime.so or the onnxruntime_tidl wheel from TI's Edge AI SDK.}
      - *recipe
      - *from-host
    verify: *providers
    sources: *provider
  - id: ti.compiling-on-board
    area: usage
    title: The program asks to compile a model, which only a PC can do
    explanation: >-
      {library} is TIDL's compiler, which exists for x86-64 only. It is loaded when the compilation provider or the
      import delegate is chosen, from the folder in the option tidl_tools_path.
    fixes:
      - where: board
        text: >-
          Use TIDLExecutionProvider or libtidl_tfl_delegate.so here. Compile on a PC, with TIDL_TOOLS_PATH as
          tidl_tools_path.
    sources: *provider
