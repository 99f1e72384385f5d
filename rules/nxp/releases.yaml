# Parts that must be of one release, besides the builds of libGAL.so and galcore, which galcore-versions.yaml compares.
tables:
  # The best that is known of the driver's three numbers.
  - id: galcore.driver-release
    rows:
      - {when: {galcore.builds.status: [pass, fail]}, version: "{galcore.builds.right}"}
      - {when: {galcore.release-line.seen: true}, version: "{galcore.release-line.release}"}
      - {version: "{galcore.shipped.version}"}
  # libCLC.so has a check of its own. Not every release stamps these two.
  - id: galcore.stamped-libraries
    rows:
      - {id: openvx, file: "[[{nxp.openvx.path}]]"}
      - {id: compiler, file: "[[{galcore.vsc.path}]]"}
  - id: galcore.packages
    rows: [{id: libopenvx-imx}, {id: libvsc-imx}, {id: libnn-imx}]
  - id: nxp.delegate
    rows:
      - {when: {soc.id: imx8mp}, path: "[[{nxp.vx-delegate.path}]]"}
      - {when: {soc.id: imx93}, path: "[[{nxp.ethosu-delegate.path}]]"}
      - {path: "[[{nxp.neutron-delegate.path}]]"}
  # The TensorFlow Lite that loads the delegate. Python has a copy of its own.
  - id: nxp.interpreter
    rows:
      - when: {nxp.tflite.in_app: true, nxp.tflite.version: {matches: '^\d+\.\d+'}}
        version: "{nxp.tflite.version}"
        path: "{nxp.tflite.path}"
      - when: {any: [{given.app: {exists: false}}, {nxp.app-imports-tflite.status: pass}]}
        version: "[[{nxp.tflite-python.version}]]"
        path: "[[{nxp.tflite-python.path}]]"
        python: "[[{nxp.tflite-python.python}]]"
      - {}

checks:
  - id: galcore.series
    accelerator: galcore
    role: observation
    probe: versions
    with: {left: "{galcore.gal-stamp.release}", left_of: "{nxp.gal.path}", fields: 3,
           right: "{galcore.driver-release.version}", right_of: galcore}
    when: {galcore.gal-stamp.status: pass}

  # A container seldom sees the driver's version, but the host's own libGAL.so is made for that driver.
  - id: galcore.host-gal-stamp
    accelerator: galcore
    role: observation
    probe: content
    with:
      file: [/usr/lib/libGAL.so, /usr/lib/aarch64-linux-gnu|galcore/libGAL.so]
      in: kernel
      match: &stamp '\$VERSION\$(?P<release>\d+\.\d+\.\d+):(?P<build>\d+)'
    when: {platform.container: true, platform.kernel_files: true}
  - id: galcore.builds-by-host
    accelerator: galcore
    title: libGAL.so of the host's build
    stage: Versions
    role: advice
    probe: versions
    with:
      left: &gal "{galcore.gal-stamp.release}.{galcore.gal-stamp.build}"
      left_of: "{nxp.gal.path}"
      right: "{galcore.host-gal-stamp.release}.{galcore.host-gal-stamp.build}"
      right_of: the host's libGAL.so
    when:
      galcore.host-gal-stamp.status: pass
      galcore.gal-stamp.status: pass
      galcore.builds.status: unknown
      galcore.numbers.status: {not: fail}
      galcore.builds-by-kernel.status: {not: [pass, fail]}

  - {id: galcore.vsc, accelerator: galcore, role: observation, probe: find-library,
     with: {name: libVSC.so, opened_by: "[[{nxp.vx-delegate.path}]]"}}
  - {id: galcore.library-stamp, accelerator: galcore, role: observation, for_each: galcore.stamped-libraries,
     probe: content, with: {file: "{item.file}", match: *stamp}, when: {item.file: {exists: true}}}
  - id: galcore.stamped-builds
    accelerator: galcore
    title: OpenVX libraries of the build of libGAL.so
    stage: Versions
    role: advice
    for_each: galcore.stamped-libraries
    probe: versions
    with:
      left: "{galcore.library-stamp.release}.{galcore.library-stamp.build}"
      left_of: "{item.file}"
      right: *gal
      right_of: "{nxp.gal.path}"
    when: {galcore.gal-stamp.status: pass, galcore.library-stamp.status: pass,
           galcore.library-builds.status: {not: fail}}
    needs: &driver-fits [galcore.builds, galcore.builds-by-kernel, galcore.builds-by-host]
  # The packages tell about these libraries only while the loader picks the installed files. The last field of
  # a package's version is left out, because 6.4.11.p2.4 and 6.4.11.p2.8 are one build.
  - id: galcore.gal-package
    accelerator: galcore
    role: observation
    probe: content
    with:
      file: [/var/lib/opkg|dpkg/status, /usr/lib/opkg/status]
      match: '(?m)^Package: libgal-imx\n(?:.+\n)*?Version: (?:\d+:)?(?P<version>\d+\.\d+\.\d+\.p\d+)'
    when: {nxp.gal.path: &installed {like: /usr/lib/lib*|/lib/lib*}, nxp.openvx.path: *installed}
  - id: galcore.library-package
    accelerator: galcore
    role: observation
    for_each: galcore.packages
    probe: content
    with:
      file: "{galcore.gal-package.path}"
      match: '(?m)^Package: {item}\n(?:.+\n)*?Version: (?:\d+:)?(?P<version>\d+\.\d+\.\d+\.p\d+)'
    when: {galcore.gal-package.status: pass}
  - id: galcore.package-releases
    accelerator: galcore
    title: Vivante packages of one release
    stage: Versions
    role: advice
    for_each: galcore.packages
    probe: versions
    with: {left: "{galcore.library-package.version}", left_of: "{item}",
           right: "{galcore.gal-package.version}", right_of: libgal-imx}
    # The database does not know of files that were copied over a package's. Stamps that agree outrank it.
    when: {galcore.library-package.status: pass, galcore.stamped-builds.status: {not: [pass, fail]},
           galcore.library-builds.status: {not: fail}}
    needs: *driver-fits

  - {id: nxp.tflite-python, role: observation, probe: python-package, with: {name: tflite_runtime}}
  - {id: nxp.app-imports-tflite, role: observation, probe: content, with: {file: "{given.app}", match: tflite_runtime}}
  # NXP's delegates name the whole version of the library that they were built with.
  - id: nxp.delegate-built-for
    role: observation
    probe: content
    with: {file: "{nxp.delegate.path}", match: 'libtensorflow-lite\.so\.(?P<version>\d+\.\d+(?:\.\d+)?)'}
    when: {nxp.interpreter.version: {exists: true}, nxp.delegate.path: {exists: true}}
  - id: galcore.interpreter
    accelerator: galcore
    title: &interpreter-title TensorFlow Lite of the delegate's release
    stage: Versions
    role: advice
    runtime: [tflite]
    probe: versions
    with: &interpreter
      left: "{nxp.interpreter.version}"
      left_of: "{nxp.interpreter.path}"
      right: "{nxp.delegate-built-for.version}"
      right_of: "{nxp.delegate.path}"
      fields: 2
    when: {galcore.delegate.status: pass, nxp.delegate-built-for.status: pass}
  - {id: ethosu.interpreter, accelerator: ethosu, title: *interpreter-title, stage: Versions, role: advice,
     runtime: [tflite], probe: versions, with: *interpreter,
     when: {ethosu.delegate.status: pass, nxp.delegate-built-for.status: pass}}
  - {id: neutron.interpreter, accelerator: neutron, title: *interpreter-title, stage: Versions, role: advice,
     runtime: [tflite], probe: versions, with: *interpreter,
     when: {neutron.delegate.status: pass, nxp.delegate-built-for.status: pass}}

rules:
  - id: galcore.builds-unlike-host
    on: {check: galcore.builds-by-host}
    area: version
    severity: warning
    confidence: likely
    subject: libGAL.so
    title: The container has libGAL.so {left}, but its host has {right}
    explanation: >-
      The container uses the host's galcore driver, whose version cannot be read from here. libGAL.so must be of that
      driver's build, as the host's copy probably is.
    fixes:
      - where: container
        text: >-
          Build the container with the imx-gpu-viv of the host's BSP release[[, {galcore.releases.package}]], or mount
          all of the host's Vivante libraries.
    verify: npu-doctor check
    sources: [https://github.com/Freescale/meta-freescale/issues/1629]

  - id: galcore.openvx-mixed
    on: {check: [galcore.stamped-builds, galcore.package-releases]}
    area: version
    severity: warning
    subject: "{left_of}"
    title: "{left_of|base} {left} and {right_of|base} {right} come from different releases"
    explanation: >-
      The Vivante libraries call each other's internal functions, and are made to be installed as one set. Only
      libGAL.so is compared with the driver when a program starts, so nothing else reports such a mix.
    fixes:
      - where: board
        text: >-
          Install {all.left_of|base} from the same imx-gpu-viv release as libGAL.so, and remove other copies from the
          library path.
      - {where: image, text: "Build all packages of imx-gpu-viv from one recipe, and update them together."}
    verify: npu-doctor check
    sources: ["Freescale/meta-freescale: recipes-graphics/imx-gpu-viv/imx-gpu-viv-6.inc"]

  - id: nxp.interpreter-of-other-release
    on: {check: [galcore.interpreter, ethosu.interpreter, neutron.interpreter]}
    area: version
    severity: warning
    subject: "{left_of}"
    title: "{left_of|base} is release {left}, but {right_of|base} is built for TensorFlow Lite {right}"
    explanation: >-
      NXP builds the delegate, libtensorflow-lite.so and the Python package tflite_runtime together. The interpreter and
      the delegate share structures that change between releases, so a mixed pair may crash or refuse a model.
    fixes:
      - where: board
        when: {nxp.interpreter.python: {exists: true}}
        text: >-
          Use the tflite_runtime {right} of the BSP. If pip has installed {left_of} over it, remove that one. A virtual
          environment sees the BSP's package only with --system-site-packages.
      - where: board
        when: {nxp.interpreter.python: {exists: false}}
        text: Build the program against TensorFlow Lite {right}, or install the delegate that is built for {left}.
      - {where: image, text: "Take tensorflow-lite and the delegate from one branch of NXP's layer {nxp.layer.name}."}
    verify: npu-doctor check
    sources:
      - "nxp-imx/meta-imx (nanbield-6.6.3-1.0.0): the recipes tensorflow-lite and tensorflow-lite-vx-delegate"
      - "nxp-imx/tflite-vx-delegate-imx: cmake/modules/Findtensorflow.cmake"

signatures:
  # libGAL.so prints this pair only when it refuses the driver, but some builds print their own version in both lines.
  # Rockchip's manual for the same driver shows such a pair as the sign of a mismatch (rockchip-linux/rknpu: README.md).
  - match: 'HAL user version:? *(?P<left>\d[\w.]*\d)'
    followed_by: 'HAL kernel version:? *(?P<repeated>\d[\w.]*\d)'
    when: {left: "{repeated}"}
    candidates: [galcore.builds-refused]
    checks: [galcore.builds-by-kernel, galcore.builds-by-host]
  # Where the builds cannot be compared, the driver's refusal says more than what the runtime prints after it.
  - event: call-failed
    when: {path: /dev/galcore, error: ENOTTY, galcore.builds.status: unknown}
    candidates: [galcore.builds-refused]
    checks: [galcore.builds-by-kernel, galcore.builds-by-host]
