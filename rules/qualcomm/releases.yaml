# Parts that must be of the backend's release. The stub, skel and prepare library are compared in libraries.yaml.
accelerator: hexagon
tables:
  # These open the backend, or are opened beside it. `programs` load one without naming it in their own file.
  - id: qualcomm.companions
    rows:
      - {id: delegate, library: libQnnTFLiteDelegate.so}
      - {id: genie, library: libGenie.so}
      - {id: extensions, library: libQnnHtpNetRunExtensions.so, programs: "*/qnn-*|*/genie-*"}
  # A script that imports onnxruntime_qnn gets the backend of that package, wherever the system's own lies.
  - id: qualcomm.own-backend
    rows:
      - when: {item: qnn-htp, given.app: {exists: true}, qualcomm.app-imports-plugin.status: pass,
               qualcomm.plugin-backend.status: pass, qualcomm.app-names-backend.status: fail}
        path: "{qualcomm.plugin-backend.path}"
      - {}

checks:
  - id: qualcomm.release
    role: observation
    probe: content
    with: {file: "{qualcomm.backend.path}", match: &build-id 'v(?P<version>2\.\d+\.\d+)\.\d{12}'}
    for_each: qualcomm.stacks
    when: {item: qnn-htp, qualcomm.backend.status: pass}
  - {id: qualcomm.companion, role: observation, for_each: qualcomm.companions, probe: find-library,
     with: {name: "{item.library}", also_in: "[[{qualcomm.places.folders}]]"}, when: {qualcomm.release.status: pass}}
  - {id: qualcomm.app-names-companion, role: observation, for_each: qualcomm.companions, probe: content,
     with: {file: "{given.app}", match: "{item.library|regex}"}, when: {qualcomm.companion.status: pass}}
  - id: qualcomm.companion-build
    role: observation
    for_each: qualcomm.companions
    probe: content
    # Some have no build id, but only the release as a string of its own.
    with:
      file: "{qualcomm.companion.path}"
      match: 'v(?P<in_id>2\.\d+\.\d+)\.\d{12}|AISW_VERSION: (?P<alone>2\.\d+\.\d+)'
    facts: {version: "[[{in_id}]][[{alone}]]"}
    when:
      qualcomm.companion.status: pass
      any:
        - {given.app: {exists: false}}
        - {qualcomm.companion.in_app: true}
        - {qualcomm.app-names-companion.status: pass}
        - {given.app: {like: "{item.programs}"}}
  - id: qualcomm.companion-version
    title: SDK library against the backend
    stage: Versions
    role: advice
    for_each: qualcomm.companions
    probe: versions
    with: {left: "{qualcomm.companion-build.version}", left_of: "{qualcomm.companion.path}",
           right: "{qualcomm.release.version}", right_of: "{qualcomm.release.path}"}
    when: {qualcomm.companion-build.status: pass}
    needs: [qualcomm.stub-version]
  - {id: qualcomm.tool-build, role: observation, probe: content, with: {file: "{given.app}", match: *build-id},
     when: {given.app: {like: "*/qnn-*|*/genie-*"}, qualcomm.release.status: pass}}
  - id: qualcomm.tool-version
    title: SDK program against the backend
    stage: Versions
    role: advice
    probe: versions
    with: {left: "{qualcomm.tool-build.version}", left_of: "{given.app}",
           right: "{qualcomm.release.version}", right_of: "{qualcomm.release.path}"}
    when: {qualcomm.tool-build.status: pass}
    needs: [qualcomm.stub-version]

  # From release 2 on, onnxruntime-qnn is a plug-in for an ordinary onnxruntime, and brings its own QNN libraries.
  - {id: qualcomm.plugin, role: observation, probe: python-package, with: {name: onnxruntime_qnn}}
  - {id: qualcomm.plugin-backend, role: observation, probe: file,
     with: {any_of: "{qualcomm.plugin.path}/libQnnHtp.so"}, when: {qualcomm.plugin.status: pass}}
  - {id: qualcomm.app-imports-plugin, role: observation, probe: content,
     with: {file: "{given.app}", match: onnxruntime_qnn}}
  - {id: qualcomm.app-names-backend, role: observation, probe: content,
     with: {file: "{given.app}", match: '["'']/[\w./+-]*/libQnnHtp\.so'}}
  - id: qualcomm.plugin-sets-search
    role: observation
    probe: content
    with: {file: ["[[{given.app}]]", "{qualcomm.plugin.path}/__init__.py"], match: DSP_LIBRARY_PATH}
    when: {qualcomm.plugin.status: pass}
  - id: qualcomm.plugin-needs
    role: observation
    probe: content
    with:
      file: "{qualcomm.plugin.path|dir}/{qualcomm.plugin.distribution}-{qualcomm.plugin.version}.dist-info/METADATA"
      match: '(?m)^Requires-Dist: onnxruntime[ (]*(?:<[\d.]+, ?)?[>=~]= ?(?P<version>\d[\d.]*)'
    when:
      qualcomm.plugin.version: {exists: true}
      any: [{given.app: {exists: false}}, {qualcomm.app-imports-plugin.status: pass}]
  - {id: qualcomm.ort-python, role: observation, probe: python-package, with: {name: onnxruntime}}
  # The interface has the number of the minor release, so a patch release makes no difference.
  - id: qualcomm.plugin-version
    title: onnxruntime against onnxruntime-qnn
    stage: Versions
    probe: versions
    with: {left: "{qualcomm.ort-python.version}", left_of: "{qualcomm.ort-python.path}", fields: 2, relation: at-least,
           right: "{qualcomm.plugin-needs.version}", right_of: the oldest that onnxruntime-qnn accepts}
    when: {qualcomm.plugin-needs.status: pass, qualcomm.ort-python.version: {exists: true}}
  # With --app, the package's backend is the one that is judged, and the skel's own check tells this.
  - id: qualcomm.plugin-build
    role: observation
    probe: content
    with: {file: "{qualcomm.plugin-backend.path}", match: &whole-id 'v2\.\d+\.\d+\.\d{12}'}
    when:
      given.app: {exists: false}
      qualcomm.plugin-backend.status: pass
      qualcomm.plugin-sets-search.status: fail
      any: [{env.ADSP_LIBRARY_PATH: {exists: true}}, {env.DSP_LIBRARY_PATH: {exists: true}}]
  - {id: qualcomm.searched-skel-build, role: observation, probe: content,
     with: {file: "{qualcomm.qnn-skel.path}", match: *whole-id},
     when: {qualcomm.plugin-build.status: pass, qualcomm.qnn-skel.path: {exists: true}}}
  - id: qualcomm.plugin-skel
    title: Skel against the backend of onnxruntime-qnn
    stage: Versions
    role: advice
    probe: versions
    with: {left: "{qualcomm.searched-skel-build.found}", left_of: "{qualcomm.qnn-skel.path}",
           right: "{qualcomm.plugin-build.found}", right_of: "{qualcomm.plugin-backend.path}"}
    when: {qualcomm.searched-skel-build.status: pass}
    needs: [qualcomm.skel-version]

  - id: qualcomm.dlc-sdk
    title: DLC against the runtime
    stage: Model
    role: advice
    for_each: qualcomm.stacks
    probe: versions
    with: {left: "{qualcomm.backend-build.found}", left_of: "{qualcomm.backend.path}",
           right: "{model.built_with}", right_of: "{model.path}", fields: 2, relation: at-least}
    when: {model.status: pass, model.format: dlc, model.built_with: {like: "2.*"},
           qualcomm.backend-build.status: pass, qualcomm.backend-build.found: {like: "v2.*"}}

rules:
  - id: qualcomm.companion-of-other-release
    on: {check: [qualcomm.companion-version, qualcomm.tool-version]}
    area: version
    severity: warning
    subject: "{left_of}"
    title: "{left_of|base} is from QAIRT {left}, but the backend is from {right}"
    explanation: >-
      The SDK's libraries and programs are built for the backend of their own release, and the backend here is
      {right_of}. A newer library or program may refuse the interface of an older backend.
    fixes:
      - where: board
        text: >-
          Take {all.left_of|base} and the backend, with its stub and skel, from the same SDK release. PATH and
          LD_LIBRARY_PATH must lead into that one release.
      - {where: image, text: Install one release of the SDK and no single files of another.}
      - {where: container, text: "Keep the whole SDK in the image, and mount none of its files from the host."}
    verify: npu-doctor check
    sources: ["qualcomm/geniex-qairt-plugin: third-party/linux-gcc11.2/libQnnHtpNetRunExtensions.so"]

  - id: qualcomm.onnxruntime-too-old
    on: {check: qualcomm.plugin-version}
    area: version
    subject: onnxruntime
    title: onnxruntime {left} is too old for onnxruntime-qnn {qualcomm.plugin.version}, which needs {right}
    explanation: >-
      The plug-in asks onnxruntime for an interface that {left_of} does not have yet. It then offers no QNN provider, so
      nothing runs on the NPU.
    fixes:
      - where: board
        text: Upgrade onnxruntime in the Python environment that has the plug-in.
        commands: ["{qualcomm.plugin.python} -m pip install onnxruntime=={right}"]
      - {where: container, text: "Pin onnxruntime and onnxruntime-qnn to the pair in the plug-in's release notes."}
    verify: npu-doctor check
    sources:
      - "onnxruntime/onnxruntime-qnn: requirements.txt, onnxruntime/core/providers/qnn/qnn_provider_factory.cc"
      - https://github.com/onnxruntime/onnxruntime-qnn/releases/tag/v2.3.0

  - id: qualcomm.plugin-gets-other-skel
    on: {check: qualcomm.plugin-skel}
    area: version
    severity: warning
    confidence: likely
    subject: "{left_of}"
    title: onnxruntime-qnn brings QNN {right}, but the DSP's search path leads to a skel of {left}
    explanation: >-
      The plug-in points FastRPC at its own skel only while no variable is set. With
      {qualcomm.qnn-skel.variable|or:the variable} as it is, the DSP gets {left_of}, which the plug-in's backend
      refuses.
    fixes:
      - where: board
        text: Start programs that use onnxruntime-qnn without the variables. Other programs may still need them.
        commands: [env -u ADSP_LIBRARY_PATH -u DSP_LIBRARY_PATH COMMAND]
    verify: npu-doctor check
    sources: ["onnxruntime/onnxruntime-qnn: setup.py, onnxruntime/core/providers/qnn/builder/qnn_backend_manager.cc"]

  # Such a model often runs, and the converter's version does not tell whether this one will.
  - id: qualcomm.dlc-newer
    on: {check: qualcomm.dlc-sdk}
    area: version
    severity: info
    subject: "{right_of}"
    title: "{right_of|base} was converted with a newer SDK ({right}) than the runtime's ({left})"
    explanation: The runtime may not know all of its layers and settings.
    fixes:
      - {where: pc, text: "If the model does not load, convert it with the tools of {left}, or upgrade the runtime."}
    verify: npu-doctor check --model {right_of}
    sources: ["lutzroeder/netron: source/dlc.js"]
