# libGAL.so and galcore must be one build. Their stamps omit the patch level, so a version here is X.Y.Z.BUILD.
accelerator: galcore

tables:
  # What runs comes before what is on disk.
  - id: galcore.driver
    rows:
      - when: {galcore.reported.status: pass}
        version: &reported "{galcore.reported.release}.{galcore.reported.build}"
        source: &running the running galcore
      - when: {galcore.host-reported.status: pass}
        version: "{galcore.host-reported.release}.{galcore.host-reported.build}"
        source: *running
      - when: {galcore.banner-line.seen: true}
        version: "{galcore.banner-line.release}.{galcore.banner-line.build}"
        source: *running
      - when: {galcore.stored.status: pass}
        version: "{galcore.stored.release}.{galcore.stored.build}"
        source: "{galcore.stored.path}"
      # Unknown, for the reason that the kernel image could not be read.
      - when: {platform.running: false}
        version: "{galcore.stored.release}.{galcore.stored.build}"
        source: the kernel image
      # Unknown, for the reason that debugfs could not be read.
      - {version: *reported, source: *running}
  - id: galcore.stamped
    rows:
      - {when: {galcore.module.form: {not: built-in}}, files: "{galcore.module.file}"}
      # A running board may have booted another image than the one in its /boot.
      - {when: {platform.running: true}, files: "/boot/Image-{platform.kernel}"}
      - {files: [/boot/Image, /boot/Image.gz, /boot/fitImage, "/boot/Image|Image.gz|vmlinuz-{platform.kernel}"]}
  - id: galcore.releases
    rows:
      - {when: {right: {like: "*.305572"}}, package: 6.4.3.p1, bsp: 5.4.70-2.3.0 and 5.10.9-1.0.0}
      - {when: {right: {like: "*.336687"}}, package: 6.4.3.p2, bsp: 5.10.35-2.0.0 to 5.10.72-2.2.0}
      - {when: {right: {like: "*.398061"}}, package: 6.4.3.p4, bsp: "5.15.5-1.0.0 to 5.15.71-2.2.0, Toradex BSP 6"}
      - {when: {right: {like: "*.608260"}}, package: 6.4.11.p1.0, bsp: 6.1.1-1.0.0}
      - {when: {right: {like: "*.658245"}}, package: 6.4.11.p1.2, bsp: 6.1.22-2.0.0}
      - {when: {right: {like: "*.684571"}}, package: 6.4.11.p2.0, bsp: 6.1.36-2.1.0}
      - {when: {right: {like: "*.711242"}}, package: 6.4.11.p2.2, bsp: 6.1.55-2.2.0}
      - when: {right: {like: "*.745085"}}
        package: 6.4.11.p2.4 to p2.10
        bsp: "6.6.3-1.0.0 to 6.6.52-2.2.0, Toradex BSP 7"
      - {when: {right: {like: "*.1049711"}}, package: 6.4.11.p3.0, bsp: 6.12.3-1.0.0}
  # The galcore that NXP compiles into its own kernels, for a container that can see no more than their release.
  - id: galcore.shipped
    rows:
      - {when: {platform.kernel: {like: 5.15.5-lts*|5.15.32-lts*|5.15.52-lts*|5.15.71-lts*}}, version: 6.4.3.398061}
      - {when: {platform.kernel: {like: 6.1.1-lts*}}, version: 6.4.11.608260}
      - {when: {platform.kernel: {like: 6.1.22-lts*}}, version: 6.4.11.658245}
      - {when: {platform.kernel: {like: 6.1.36-lts*}}, version: 6.4.11.684571}
      - {when: {platform.kernel: {like: 6.1.55-lts*}}, version: 6.4.11.711242}
      - {when: {platform.kernel: {like: 6.6.3-lts*|6.6.23-lts*|6.6.36-lts*|6.6.52-lts*}}, version: 6.4.11.745085}
      - {when: {platform.kernel: {like: 6.12.3-lts*}}, version: 6.4.11.1049711}
      - {}

checks:
  - id: galcore.reported
    role: observation
    probe: content
    with:
      file: [/sys/kernel/debug/gc/version, /sys/bus/platform/drivers/galcore/*/version]
      in: state
      match: &printed '(?P<release>\d+\.\d+\.\d+)(\.\w+)*\.(?P<build>\d{5,})'
  # A container has no debugfs, but its host's may be mounted with the host's files.
  - id: galcore.host-reported
    role: observation
    probe: content
    with: {file: /sys/kernel/debug/gc/version, in: kernel, match: *printed}
  - id: galcore.stored
    role: observation
    probe: content
    with:
      file: "{galcore.stamped.files}"
      in: kernel
      match: &stamp '\$VERSION\$(?P<release>\d+\.\d+\.\d+):(?P<build>\d+)'
  - {id: galcore.gal-stamp, role: observation, probe: content, with: {file: "{nxp.gal.path}", match: *stamp}}
  - id: galcore.gal-compares
    role: observation
    probe: content
    with: {file: "{nxp.gal.path}", match: HAL user version}
  - id: galcore.clc
    role: observation
    probe: find-library
    with: {name: libCLC.so, opened_by: "[[{nxp.vx-delegate.path}]]"}
  - {id: galcore.clc-stamp, role: observation, probe: content, with: {file: "{galcore.clc.path}", match: *stamp}}

  - id: galcore.builds
    title: libGAL.so and galcore of one build
    stage: Versions
    probe: versions
    with:
      left: &library "{galcore.gal-stamp.release}.{galcore.gal-stamp.build}"
      left_of: "{nxp.gal.path}"
      right: "{galcore.driver.version}"
      right_of: "{galcore.driver.source}"
    when: {nxp.gal.status: pass, galcore.module.status: {not: fail}}
  # A driver from another chip vendor may print no build number.
  - id: galcore.numbers
    title: libGAL.so and galcore of one version
    stage: Versions
    probe: versions
    with:
      left: "{galcore.gal-stamp.release}"
      left_of: "{nxp.gal.path}"
      right: "{galcore.release-line.release}"
      right_of: *running
    when: {galcore.builds.status: unknown, galcore.gal-stamp.status: pass, galcore.release-line.seen: true}
  - id: galcore.builds-by-kernel
    title: libGAL.so of this kernel's BSP release
    stage: Versions
    role: advice
    probe: versions
    with:
      left: *library
      left_of: "{nxp.gal.path}"
      right: "{galcore.shipped.version}"
      right_of: NXP's galcore for this kernel
    when:
      galcore.builds.status: unknown
      galcore.numbers.status: {not: fail}
      any: [{galcore.gal-compares.status: pass}, {galcore.series.status: fail}]
      galcore.module.form: built-in
      galcore.shipped.version: {exists: true}
  - id: galcore.library-builds
    title: Vivante libraries of one build
    stage: Versions
    role: advice
    probe: versions
    with:
      left: "{galcore.clc-stamp.release}.{galcore.clc-stamp.build}"
      left_of: "{galcore.clc.path}"
      right: *library
      right_of: "{nxp.gal.path}"
    when: {galcore.gal-stamp.status: pass, galcore.clc-stamp.status: pass}
    needs: [galcore.builds, galcore.builds-by-kernel, galcore.builds-by-host]

rules:
  - id: galcore.builds-refused
    on: {check: [galcore.builds, galcore.numbers]}
    area: version
    subject: libGAL.so
    title: libGAL.so[[ {left}]] does not match the galcore driver[[ {right}]]
    explanation: >-
      libGAL.so refuses a driver of any other imx-gpu-viv build, even of the same version, and TIM-VX then cannot create
      a tensor.[[ This driver is from imx-gpu-viv {galcore.releases.package} (NXP BSP {galcore.releases.bsp}).]]
    fixes: &one-release
      - where: board
        when: {given.board: true, env.LD_LIBRARY_PATH: {matches: '(^|:){nxp.gal.path|dir|regex}/*(:|$)'}}
        text: >-
          LD_LIBRARY_PATH puts {nxp.gal.path} first. If the system has its own libGAL.so, take {nxp.gal.path|dir} out of
          that variable.
      - where: board
        when: {given.board: true, platform.running: true, galcore.stored.status: pass,
               galcore.stored.build: "{galcore.gal-stamp.build}"}
        text: "{galcore.stored.path} is the right build already, but is not the one that runs."
        commands: [reboot]
      - where: board
        text: >-
          Install imx-gpu-viv[[ {galcore.releases.package}]] of the driver's BSP release, or a galcore that matches the
          libraries.
      - where: image
        text: >-
          Pin the recipes imx-gpu-viv and kernel-module-imx-gpu-viv to one version, and build the driver from the
          latter.
        commands: ['MACHINE_USES_VIVANTE_KERNEL_DRIVER_MODULE = "1"']
      - where: image
        when: {given.board: true}
        text: Take the driver and the libraries from one Buildroot release, and turn CONFIG_MXC_GPU_VIV off.
        commands: [BR2_PACKAGE_IMX_GPU_VIV=y, BR2_PACKAGE_KERNEL_MODULE_IMX_GPU_VIV=y]
      - where: container
        text: >-
          The driver is the host's. Build the container with the imx-gpu-viv of the host's BSP release[[,
          {galcore.releases.package}]].
    verify: "npu-doctor check  # as root; Versions must say ok"
    sources: &mismatch
      - https://github.com/Freescale/meta-freescale/issues/1629
      - https://github.com/VeriSilicon/TIM-VX/issues/707

  - id: galcore.builds-differ
    on: {check: [galcore.builds, galcore.numbers]}
    when: {galcore.gal-compares.status: fail, galcore.series.status: {not: fail}}
    area: version
    severity: warning
    subject: libGAL.so
    title: libGAL.so {left} and the galcore driver {right} are different builds
    explanation: >-
      {left_of} is too old to compare its build with the driver's, so it prints no error if they do not match. They are
      made to be used as a pair.[[ This driver belongs to imx-gpu-viv {galcore.releases.package} (NXP BSP
      {galcore.releases.bsp}).]]
    fixes: *one-release
    verify: npu-doctor check
    sources: *mismatch

  # The structure of every request has 424 bytes in 6.4.3 and 384 in 6.4.11, and the driver checks that size.
  - id: galcore.series-differ
    on: {check: [galcore.builds, galcore.numbers]}
    when: {galcore.gal-compares.status: fail, galcore.series.status: fail}
    area: version
    subject: libGAL.so
    title: libGAL.so {left} is of another series than the galcore driver {right}
    explanation: >-
      The requests to the driver have another layout in each series. The driver refuses the first one with ENOTTY, and
      the program may then end without any message.[[ This driver is from imx-gpu-viv {galcore.releases.package} (NXP BSP
      {galcore.releases.bsp}).]]
    fixes: *one-release
    verify: npu-doctor check
    sources:
      - "Freescale/kernel-module-imx-gpu-viv (6.4.3.p4.6, 6.4.11.p2.4): gc_hal_kernel_driver.c, gc_hal_driver.h"

  - id: galcore.builds-likely-differ
    on: {check: galcore.builds-by-kernel}
    area: version
    severity: warning
    confidence: likely
    subject: libGAL.so
    title: libGAL.so {left} is not the build that goes with kernel {platform.kernel}
    explanation: >-
      The driver's version cannot be read from here, but NXP's kernel of this release has galcore {right} built in.
      {left_of} refuses a driver of any build but its own.
    fixes: *one-release
    verify: npu-doctor check
    sources: *mismatch

  - id: galcore.libraries-mixed
    on: {check: galcore.library-builds}
    area: version
    severity: warning
    subject: libCLC.so
    title: libCLC.so {left} and libGAL.so {right} come from different releases
    explanation: >-
      The loader picks {left_of} and {right_of}. The Vivante libraries call each other's internal functions, and are
      made to be installed as one set.
    fixes:
      - where: board
        text: >-
          Install all Vivante libraries from one imx-gpu-viv release[[, {galcore.releases.package},]] and remove other
          copies from the library path.
    verify: npu-doctor check
    sources: [https://github.com/torizon/imx-gpu-viv-deb/blob/HEAD/debian/imx-gpu-viv-wayland.symbols]

signatures:
  - id: galcore.banner-line
    match: 'Galcore version (?P<release>\d+\.\d+\.\d+)(\.\w+)*\.(?P<build>\d{5,})'
    kind: context
    from: kernel
  - {id: galcore.release-line, match: 'Galcore version (?P<release>\d+\.\d+\.\d+)', kind: context, from: kernel}
  - match: 'HAL user version:? *(?P<left>\d[\w.]*\d)'
    followed_by: 'HAL kernel version:? *(?P<right>\d[\w.]*\d)'
    when: {left: {not: "{right}"}}
    candidates: [galcore.builds-refused]
    checks: [galcore.builds-by-kernel, galcore.builds-by-host]
  - event: call-failed
    when: {path: /dev/galcore, error: ENOTTY}
    kind: generic
    candidates: [galcore.builds-refused]
    checks: [galcore.builds-by-kernel, galcore.builds-by-host]
  - match: 'Create tensor fail!'
    kind: generic
    candidates: [galcore.builds-refused, galcore.no-device, galcore.ovxlib-too-new]
    checks: [galcore.builds-by-kernel, galcore.builds-by-host]
