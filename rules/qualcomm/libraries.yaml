# The CPU side: backend, stub, libcdsprpc, and the builds that must agree.
accelerator: hexagon
tables:
  # `loaders` picks the backend's strings that its stub must export. A v66 stub has no queue loader.
  - id: qualcomm.stacks
    rows:
      - {id: qnn-htp, when: {hexagon.runtimes: qnn-htp}, backend: libQnnHtp.so, entry: QnnInterface_getProviders,
         stem: "libQnnHtpV{qualcomm.dsp.version}", prepare: libQnnHtpPrepare.so, loaders: 'stubLoad\w+',
         folders: "[[{qualcomm.places.folders}]]"}
      - {id: qnn-dsp, when: {hexagon.runtimes: qnn-dsp}, backend: libQnnDsp.so, entry: QnnInterface_getProviders,
         stem: libQnnDspV66, loaders: "stubLoad(Transport|MemAlloc|UnsignedPDSupported)Funcs",
         folders: "[[{qualcomm.places.folders}]]"}
      - {id: snpe-htp, when: {hexagon.runtimes: snpe-htp}, backend: libSNPE.so,
         stem: "libSnpeHtpV{qualcomm.dsp.version}", prepare: libSnpeHtpPrepare.so, loaders: stubLoadTransportFuncs}
      - {id: snpe-dsp, when: {hexagon.runtimes: snpe-dsp}, backend: libSNPE.so, stem: libSnpeDspV66,
         loaders: stubLoadTransportFuncs}
  - {id: qualcomm.build, rows: [{pattern: 'v\d+\.\d+\.\d+\.\d{12}(_\d+)?(-\w+)?'}]}
  # A folder is safe from the release on that had its compiler: GCC 9 came with glibc 2.31.
  - id: qualcomm.sdk
    rows:
      - {when: {platform.os: android}, folder: aarch64-android}
      - {when: {platform.os: qnx}, folder: aarch64-qnx}
      - when: {any: [{newest: {like: "GLIBC_*", below: "2.31"}}, {newest: {like: "GLIBCXX_*", below: "3.4.28"}}]}
        folder: aarch64-ubuntu-gcc7.5
      - when:
          any: &gcc9 [{newest: {like: "GLIBC_*", below: "2.34"}}, {newest: {like: "GLIBCXX_*", below: "3.4.29"}}]
          platform.debian: true
        folder: aarch64-ubuntu-gcc9.4
      - {when: {any: *gcc9}, folder: aarch64-oe-linux-gcc9.3}

checks:
  - id: qualcomm.backend
    title: Backend library
    for_each: qualcomm.stacks
    probe: library
    with: {name: ["[[{qualcomm.own-backend.path}]]", "{item.backend}"], exports: "[[{item.entry}]]",
           also_in: "[[{item.folders}]]"}
    needs: [qualcomm.backend-fits, qualcomm.has-cdsp]
    facts: {purpose: "It is the library that runs models on this SoC's DSP[[, a Hexagon v{qualcomm.dsp.version}]]."}
  - {id: qualcomm.loaders, role: observation, for_each: qualcomm.stacks, probe: content,
     with: {file: "{qualcomm.backend.path}", match: "{item.loaders}", whole_strings: true}}
  - id: qualcomm.stub
    title: Stub library
    for_each: qualcomm.stacks
    when: {any: [{item: {like: "qnn-*"}}, {qualcomm.snpe-1.status: fail}]}
    probe: library
    with: {name: "{item.stem}Stub.so", opened_by: "{qualcomm.backend.path}", exports: "[[{qualcomm.loaders.found}]]"}
    needs: [qualcomm.backend, qualcomm.backend-fits]
    facts: {purpose: The backend reaches the DSP through its stub and FastRPC.}
  - id: qualcomm.client-fits
    title: libcdsprpc matches the kernel
    stage: Versions
    when: {qualcomm.kernel.prefix: {exists: true}, qualcomm.client-nodes.status: pass}
    # A system may offer the vendor's node beside the mainline ones.
    expect:
      any:
        - {qualcomm.client-nodes.found: "{qualcomm.kernel.prefix}"}
        - {qualcomm.client-nodes.found: /dev/adsprpc, qualcomm.vendor-nodes.paths: {like: "/sys/class/fastrpc/*"}}
    detail: >-
      {qualcomm.client.path} opens {qualcomm.client-nodes.found}-*, and this kernel makes {qualcomm.kernel.nodes|first}

  - {id: qualcomm.delegate-file, role: observation, probe: find-library, with: {name: libQnnTFLiteDelegate.so}}
  # The SDK's own tools never load the delegate.
  - id: qualcomm.delegate
    title: TFLite delegate
    runtime: [qnn-htp, qnn-dsp, qnn-gpu]
    when: {qualcomm.delegate-file.status: pass, not: {given.app: {like: "*/qnn-*|*/genie-*"}}}
    probe: library
    with: {name: libQnnTFLiteDelegate.so, exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]}
  # A link that leads nowhere is a broken installation, not an absent one.
  - id: qualcomm.delegate-link
    role: observation
    probe: library
    with: &link {name: libQnnTFLiteDelegate.so}
    when: {qualcomm.delegate-file.status: fail, given.app: {exists: false}}
  - id: qualcomm.delegate-link-target
    title: Target of the delegate's link
    role: advice
    probe: library
    with: *link
    when: {qualcomm.delegate-link.dangling: {exists: true}}
  - {id: qualcomm.system-file, role: observation, probe: find-library,
     with: {name: libQnnSystem.so, also_in: "[[{qualcomm.places.folders}]]"}}
  - id: qualcomm.system
    title: QNN system library
    runtime: [qnn-htp, qnn-dsp, qnn-gpu]
    when:
      # The delegate builds its graphs on the board, and needs this only to read one back.
      any: [{qualcomm.system-file.status: pass}, {model.status: pass, model.format: qnn-context}]
    probe: library
    with: {name: libQnnSystem.so, exports: [QnnSystemInterface_getProviders], also_in: "[[{qualcomm.places.folders}]]"}
    needs: [qualcomm.backend]
    facts: {purpose: "It reads context binaries, and the TFLite delegate opens it too."}

  - {id: qualcomm.backend-build, role: observation, for_each: qualcomm.stacks, probe: content,
     with: {file: "{qualcomm.backend.path}", match: "{qualcomm.build.pattern}", whole_strings: true}}
  - {id: qualcomm.stub-build, role: observation, for_each: qualcomm.stacks, probe: content,
     with: {file: "{qualcomm.stub.path}", match: "{qualcomm.build.pattern}", whole_strings: true}}
  - {id: qualcomm.skel-build, role: observation, for_each: qualcomm.stacks, probe: content,
     with: {file: "{qualcomm.skel.path}", match: "{qualcomm.build.pattern}", whole_strings: true}}
  - {id: qualcomm.prepare-file, role: observation, for_each: qualcomm.stacks, probe: find-library,
     with: {name: "[[{item.prepare}]]", opened_by: "{qualcomm.backend.path}"}}
  - {id: qualcomm.prepare-build, role: observation, for_each: qualcomm.stacks, probe: content,
     with: {file: "{qualcomm.prepare-file.path}", match: "{qualcomm.build.pattern}", whole_strings: true}}
  # The v66 files have no build id, and the stub of SNPE 2.5 carries QNN's 1.20.
  - id: qualcomm.stub-version
    title: Stub matches the backend
    stage: Versions
    for_each: qualcomm.stacks
    when:
      qualcomm.backend-build.status: pass
      qualcomm.stub-build.status: pass
      any: [{item: qnn-htp}, {qualcomm.stub-build.found: {at_least: "2"}}]
    probe: versions
    with: {left: "{qualcomm.stub-build.found}", left_of: "{qualcomm.stub.path}",
           right: "{qualcomm.backend-build.found}", right_of: "{qualcomm.backend.path}"}
    needs: [qualcomm.stub]
  - id: qualcomm.skel-version
    title: Skel matches the backend
    stage: Versions
    for_each: qualcomm.stacks
    when:
      qualcomm.backend-build.status: pass
      qualcomm.skel-build.status: pass
      any: [{item: qnn-htp}, {qualcomm.skel-build.found: {at_least: "2"}}]
    probe: versions
    with: {left: "{qualcomm.skel-build.found}", left_of: "{qualcomm.skel.path}",
           right: "{qualcomm.backend-build.found}", right_of: "{qualcomm.backend.path}"}
    needs: [qualcomm.stub, qualcomm.skel]
  - id: qualcomm.prepare-version
    title: Prepare library matches the backend
    stage: Versions
    for_each: qualcomm.stacks
    when:
      not: {model.status: pass, model.format: qnn-context}
      qualcomm.backend-build.status: pass
      qualcomm.prepare-build.status: pass
    probe: versions
    with: {left: "{qualcomm.prepare-build.found}", left_of: "{qualcomm.prepare-file.path}",
           right: "{qualcomm.backend-build.found}", right_of: "{qualcomm.backend.path}"}
    needs: [qualcomm.stub]

rules:
  - id: qualcomm.backend-off-path
    on: {check: qualcomm.backend, reason: missing}
    when: {elsewhere: {exists: true}, item: {like: "qnn-*"}, given.required: {exists: false}}
    area: environment
    severity: warning
    confidence: likely
    title: "{library} is installed, but not where the loader looks"
    explanation: >-
      There is a copy at {elsewhere|first}. A program that is given that whole path works, but one that opens the
      backend by name does not find it.
    fixes:
      - where: board
        text: Put its folder on the loader's path.
        actions: [{do: set-variable, name: LD_LIBRARY_PATH, value: "{elsewhere|first|dir}"}]
      - where: container
        text: Set the path in the image.
        commands: ['ENV LD_LIBRARY_PATH="{elsewhere|first|dir}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"']
    verify: npu-doctor check
    sources: [https://docs.qualcomm.com/doc/80-63442-10/topic/backend.html,
              https://github.com/qualcomm/fastrpc/blob/HEAD/test/qnn_run.md]

  - id: qualcomm.stub-missing
    on: {check: qualcomm.stub, reason: missing}
    area: library
    title: "The stub {library|or:for this DSP} is not found"
    explanation: >-
      The backend opens one stub for each Hexagon architecture[[, and this SoC has v{qualcomm.dsp.version}]].[[ There
      is a copy off the loader's path: {elsewhere|first}.]]
    fixes:
      - where: board
        text: >-
          Copy {library|or:the stub} from the backend's SDK release[[ to {qualcomm.backend.path|dir}]]. If that has
          none for this SoC, take all files from a newer release or from the folder of a newer compiler.
      - {where: image, when: {given.board: true, qualcomm.os.android: false}, text: Install the SDK with all its stubs.}
      - {where: image, when: {qualcomm.os.android: true}, text: "In an app, put it in jniLibs beside the backend."}
      - where: container
        when: {qualcomm.os.android: false}
        text: Copy the SDK's whole lib folder for this system into the image.
    verify: npu-doctor check
    sources: [https://github.com/pytorch/executorch/issues/8454]

  - id: qualcomm.stub-incompatible
    on: {check: qualcomm.stub, reason: entry-point-missing}
    area: version
    title: "The stub[[ {library}]] lacks {symbol|first}, which the backend needs"
    explanation: >-
      The stub was opened[[ from {file}]], but it is from another build than the backend[[:
      {qualcomm.stub-build.found} against {qualcomm.backend-build.found}]]. The skel plays no part in this.
    fixes:
      - where: board
        text: >-
          Take the backend, the stub and the skel from the same SDK release, and remove older copies of the stub from
          the library path. This lists them.
        commands: ["find / -name 'lib*V[0-9][0-9]Stub.so' 2>/dev/null"]
      - &one-release {where: image, text: "Install one release of the SDK, and do not mix in files from another."}
      - where: container
        when: {qualcomm.os.android: false}
        text: Keep the whole SDK in the image, and mount none of its files from the host.
    verify: npu-doctor check
    sources: ["Qualcomm developer forum: Inception v3 on the HTP of an SA8540P, QNN 2.7 for QNX"]

  - id: qualcomm.builds-differ
    on: {check: [qualcomm.stub-version, qualcomm.skel-version, qualcomm.prepare-version]}
    area: version
    subject: "{left_of}"
    title: "Mixed SDK builds: {left_of|base} does not match the backend"
    explanation: >-
      It is {left}, and {right_of|or:the backend} is {right}. The backend refuses a stub, skel or prepare library of
      any other build, and uses the first file of each name on the search path.
    fixes:
      - where: board
        text: >-
          Take the backend, stub, skel and prepare library from the same SDK release, and replace or remove
          {all.left_of}. LD_LIBRARY_PATH and ADSP_LIBRARY_PATH must lead into that one release.
      - *one-release
      - where: container
        when: {qualcomm.os.android: false}
        text: Keep the whole SDK in the image, with its skel folder first in ADSP_LIBRARY_PATH.
    verify: npu-doctor check
    sources: [https://github.com/pytorch/executorch/issues/8762, https://github.com/qualcomm/qai-appbuilder/issues/14]

  - id: qualcomm.snpe-builds-differ
    on: {check: [qualcomm.stub-version, qualcomm.skel-version, qualcomm.prepare-version]}
    when: {item: {like: "snpe-*"}}
    area: version
    severity: warning
    confidence: likely
    subject: "{left_of}"
    title: "{left_of|base} seems to be from another SDK build than libSNPE.so"
    explanation: It is {left}, and {right_of} is {right}. QNN refuses such a mix, and SNPE probably does too.
    fixes:
      - {where: board, text: "Take libSNPE.so, its stub and its skel from the same SDK release; replace {all.left_of}."}
    verify: npu-doctor check
    sources: [https://docs.qualcomm.com/doc/80-63442-10/topic/dsp_runtime.html,
              https://github.com/qualcomm/qai-appbuilder/issues/14]

  - id: qualcomm.sdk-too-new
    on: {probe: [library, program], reason: version-missing}
    when: {needed_by: {matches: '(?i)(^|/)(lib(qnn|snpe|genie)|qnn-|snpe-|genie-)[^/]*$'}, version: {like: "GLIBC*"}}
    area: library
    subject: "{needed_by}"
    title: "{needed_by|base} is from an SDK folder for a newer system: it needs {version|first}"
    explanation: >-
      The SDK has one folder of programs and libraries for each toolchain, and these files need a newer C or C++ library
      than this system has[[ ({newest})]].
    fixes:
      - where: board
        text: >-
          Use the SDK's bin/{qualcomm.sdk.folder} and lib/{qualcomm.sdk.folder} for all files, and point LD_LIBRARY_PATH
          at the latter.
      - where: board
        when: {not: {qualcomm.sdk.folder: {exists: true}}}
        text: >-
          Take the folder of an older compiler, such as aarch64-ubuntu-gcc9.4 for Ubuntu 20.04, or aarch64-ubuntu-gcc7.5
          for 18.04. aarch64-oe-linux-gcc11.2 needs glibc 2.34.
      - {where: container, text: "Or start from a newer base image, such as Ubuntu 22.04."}
    verify: "npu-doctor deps {needed_by}"
    sources: [https://github.com/qualcomm/fastrpc/blob/HEAD/test/qnn_run.md,
              https://github.com/qualcomm/geniex-qairt-plugin/blob/HEAD/third-party/linux-gcc11.2/libQnnHtp.so]

  - id: qualcomm.sdk-other-system
    on: {probe: [library, program], reason: [wrong-libc, wrong-machine]}
    when:
      library: {matches: '(?i)^(lib(qnn|snpe|genie)|qnn-|snpe-|genie-)'}
      not: {library: {matches: 'V\d+(Skel)?\.so$'}}
    area: library
    title: "{library|or:An SDK library} is from the SDK's folder for another system"
    explanation: >-
      {file|or:It} cannot be loaded here[[: {problem}]]. The SDK has files of the same names for Android, Linux, QNX,
      x86 hosts and, in hexagon-vNN, for the DSP itself.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: >-
          Take all CPU-side files from lib/{qualcomm.sdk.folder|or:aarch64-oe-linux-gcc11.2 (or an older aarch64 Linux
          folder, for glibc before 2.34)}. Keep those of hexagon-vNN/unsigned in a folder of their own.
      - where: board
        when: {qualcomm.os.android: true}
        text: Take all CPU-side files from lib/aarch64-android, and only the skels from hexagon-vNN/unsigned.
    verify: "npu-doctor deps {file}"
    sources: [https://github.com/qualcomm/qai-appbuilder/issues/72]

  - id: qualcomm.client-other-kernel
    on: {check: qualcomm.client-fits}
    area: version
    subject: libcdsprpc.so
    title: libcdsprpc.so was built for another kind of kernel
    explanation: >-
      Mainline kernels make /dev/fastrpc-cdsp and Qualcomm's own make /dev/adsprpc-smd, each with its own interface.
      {qualcomm.client.path|or:The library} supports only the interface that this kernel does not have.
    fixes:
      - where: board
        text: >-
          Use the libcdsprpc.so of this kernel's BSP: the open one (github.com/qualcomm/fastrpc) on a mainline kernel,
          the vendor's on a downstream one. Remove the other.
      - {where: container, text: "Put the host's kind of libcdsprpc.so into the image, or mount the host's."}
    verify: npu-doctor check
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/inc/fastrpc_ioctl.h]
