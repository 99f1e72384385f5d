# Files that run on the DSP: the shell and C++ library of the firmware, and the SDK's skel.
accelerator: hexagon
tables:
  # QNN on the HTP starts an unsigned process. A v66 system may use either kind.
  - id: qualcomm.shells
    rows:
      - {when: {qualcomm.dsp.backend: htp}, names: fastrpc_shell_unsigned_3}
      - {names: [fastrpc_shell_unsigned_3, fastrpc_shell_3]}
  # The shell supplies libc and libgcc. The firmware's C++ library may be on a partition that is not in view.
  - id: qualcomm.skel-search
    rows:
      - {when: {platform.os: qnx}, provided: [libc.so, libgcc.so],
         folders: [/mnt/etc/images, /mnt/etc/images/cdsp0, /mnt/etc/images/dsp, /dsplib/image/dsp/cdsp0,
                   /dspfw/image/dsp/cdsp0]}
      - {when: {any: [{platform.os: android}, {qualcomm.client-nodes.found: /dev/adsprpc, platform.running: false}]},
         provided: [libc.so, libgcc.so, "libc++*"]}
      - {provided: [libc.so, libgcc.so]}
  # ONNX Runtime points an unset variable at the backend's folder.
  - id: qualcomm.own-search
    rows:
      - when:
          env.ADSP_LIBRARY_PATH: {exists: false}
          env.DSP_LIBRARY_PATH: {exists: false}
          any: [{qualcomm.backend.path: {like: "*/onnxruntime*/*"}}, {app.libraries: {like: "libonnxruntime*"}}]
        folders: "{qualcomm.backend.path|dir}"
      - when: {qualcomm.own-backend.path: {exists: true}, qualcomm.plugin-sets-search.status: pass}
        folders: "{qualcomm.backend.path|dir}"
  - {id: qualcomm.dsp-files, rows: [{folder: "{qualcomm.shell.config_folder|dir|or:/usr/share/qcom}"}]}

checks:
  # Without libcdsprpc the installed shells can still be held against the firmware.
  - id: qualcomm.board-entry
    role: observation
    when: {qualcomm.client.status: fail}
    probe: content
    with:
      file: [/usr/share/qcom|hexagon-dsp/conf.d/*.yaml]
      match: '(?m)^ +"?{platform.board|regex}"?:\s+DSP_LIBRARY_PATH: *"?(?P<folder>[^"\s]+)'
  - id: qualcomm.shell
    title: FastRPC shell
    stage: DSP files
    when:
      qualcomm.kernel.style: mainline
      any: [{qualcomm.client.status: pass}, {qualcomm.board-entry.status: pass}]
    probe: dsp-file
    with:
      name: "{qualcomm.shells.names}"
      client: "{qualcomm.client.path|or:libcdsprpc.so}"
      ignore_variables: true
      also_in: [/vendor/dsp, "[[{qualcomm.board-entry.path|dir|dir}/{qualcomm.board-entry.folder}]]"]
      architecture: "[[{soc.hexagon}]]"
      provided: "*"
    needs: [qualcomm.client-fits]
    facts: {comes_from: hexagon-dsp-binaries or the board vendor's dspso image,
            purpose: FastRPC starts each DSP process from this file.}
  # How the closed libcdsprpc searches for the shell is not documented.
  - id: qualcomm.vendor-shell
    title: FastRPC shell
    stage: DSP files
    role: advice
    when: {qualcomm.kernel.style: downstream, platform.running: true, qualcomm.client.status: pass}
    probe: dsp-file
    with: {name: "{qualcomm.shells.names}", client: "{qualcomm.client.path}", provided: "*",
           also_in: [/dsp, /vendor/dsp, /usr/lib/dsp]}
    needs: [qualcomm.client-fits]
  - id: qualcomm.shell-build
    role: observation
    probe: content
    with:
      file: ["[[{qualcomm.shell.path}]]", "[[{qualcomm.vendor-shell.path}]]"]
      match: 'CRMBuilds?/(?P<build>[A-Z]*SP\.[A-Za-z0-9.-]+)_'
  - id: qualcomm.firmware-build
    role: observation
    probe: content
    with:
      in: kernel
      file: ["[[{qualcomm.firmware.path|first}]]", "[[{qualcomm.firmware.path|first|dir}/cdsp.b??]]",
             "[[{qualcomm.vendor-firmware.path|dir}/cdsp.b??]]", "[[/lib/firmware/{qualcomm.processor.firmware}]]"]
      match: 'QC_IMAGE_VERSION_STRING=(?P<build>[A-Za-z0-9.-]+)'
  - id: qualcomm.shell-version
    title: Shell matches the firmware
    stage: Versions
    when: {qualcomm.shell.status: pass, qualcomm.shell-build.status: pass, qualcomm.firmware-build.status: pass}
    probe: versions
    with: {left: "{qualcomm.shell-build.build}", left_of: "{qualcomm.shell-build.path}",
           right: "{qualcomm.firmware-build.build}", right_of: "{qualcomm.firmware-build.path}"}
  # The same where the pairing is less certain, or where the firmware is out of sight, as in a container.
  - id: qualcomm.shell-version-advice
    title: Shell matches the firmware
    stage: Versions
    role: advice
    when: {qualcomm.shell-build.status: pass, qualcomm.shell-version.status: skip,
           qualcomm.firmware-build.status: {not: fail}}
    probe: versions
    with: {left: "{qualcomm.shell-build.build}", left_of: "{qualcomm.shell-build.path}",
           right: "{qualcomm.firmware-build.build}", right_of: "{qualcomm.firmware-build.path}"}
  # Where the builds cannot be compared, a shell for an earlier DSP still shows that it is another SoC's.
  - id: qualcomm.shell-architecture
    title: Shell matches the DSP
    stage: Versions
    role: advice
    when: {qualcomm.shell.status: pass, qualcomm.shell.architecture: {at_least: 65}, soc.hexagon: {exists: true},
           qualcomm.shell-version.status: skip}
    expect: {qualcomm.shell.architecture: "{soc.hexagon}"}
    detail: "{qualcomm.shell.path} is for Hexagon v{qualcomm.shell.architecture}, and this SoC has v{soc.hexagon}"
  - {id: qualcomm.boot-firmware, role: observation, when: {platform.board: Radxa Dragon Q6A}, probe: content,
     with: {in: state, file: /sys/class/dmi/id/bios_version, match: '\b\d\.\d\.(?P<date>\d{6})\.BOOT'}}
  - id: qualcomm.boot-firmware-date
    title: Boot firmware
    stage: Firmware
    role: advice
    when: {qualcomm.boot-firmware.status: pass}
    expect: {qualcomm.boot-firmware.date: {at_least: 260120}}
    detail: the boot firmware is of {qualcomm.boot-firmware.date}

  # No entry point is asked for: from QAIRT 2.49 its name holds the release.
  - id: qualcomm.skel
    title: Skel library
    stage: DSP files
    for_each: qualcomm.stacks
    when: {qualcomm.stub.status: {not: skip}}
    probe: dsp-file
    with:
      name: "{item.stem}Skel.so"
      client: "{qualcomm.client.path}"
      first_in: "[[{qualcomm.own-search.folders}]]"
      also_in: "[[{qualcomm.skel-search.folders}]]"
      beside: "[[{qualcomm.backend.path|dir}]]"
      architecture: "{qualcomm.dsp.version}"
      provided: "{qualcomm.skel-search.provided}"
    needs: [qualcomm.stub, qualcomm.shell, qualcomm.vendor-shell, qualcomm.client-fits, qualcomm.backend-fits]
    facts: {comes_from: "lib/hexagon-v{qualcomm.dsp.version}/unsigned in the SDK",
            purpose: The skel is the half of the backend that runs on the DSP.}

rules:
  - id: qualcomm.shell-missing
    on: {check: [qualcomm.shell, qualcomm.vendor-shell], reason: [missing, off-path]}
    area: firmware
    title: "FastRPC cannot find the shell {name|or:fastrpc_shell_unsigned_3}"
    explanation: >-
      Every process on the DSP is started from this file. It comes with the DSP's firmware, not with the SDK, and no
      variable helps to find it.
    fixes:
      - where: board
        when: {qualcomm.kernel.style: mainline, qualcomm.os.android: false}
        text: >-
          Install the board's set of DSP files from hexagon-dsp-binaries (or the vendor's dspso image) that has the
          firmware's build[[, {qualcomm.firmware-build.build}]][[, so that the file is in {board_folder}/cdsp]].
      - where: board
        when: {qualcomm.kernel.style: mainline}
        text: "If the copy in {elsewhere|first|dir} is of that build, link it into FastRPC's default path."
        actions: [{do: link, path: /usr/lib/dsp/cdsp, to: "{elsewhere|first|dir}"}]
      - &debian
        where: board
        when: {distro.debian: {at_least: 14}, qualcomm.os.android: false}
        text: Debian 14 and later package the DSP files of all boards, among the non-free packages.
        commands: [apt-get install hexagon-dsp-binaries]
      - &backports
        where: board
        when: {given.board: true, distro.debian: 13}
        text: Debian 13 has them in trixie-backports, among the non-free packages.
        commands: [apt-get install -t trixie-backports hexagon-dsp-binaries]
      - where: board
        when: {any: [{qualcomm.kernel.style: downstream}, {qualcomm.os.android: true}]}
        text: On a vendor kernel, mount the dsp partition (dspso) at /dsp (on Android, /vendor/dsp), or flash it again.
      - &recipe
        where: image
        when: {qualcomm.kernel.style: mainline, qualcomm.yocto.series: 2}
        text: Add {qualcomm.shell-package.board}'s package, which meta-qcom has from wrynose on.
        commands: ['IMAGE_INSTALL:append = " hexagon-dsp-binaries-{qualcomm.shell-package.board}-cdsp"']
      - &mount
        where: container
        when: {qualcomm.os.android: false}
        text: Mount the host's files, which match its firmware. Do not copy them into the image.
        commands: ["docker run -v {qualcomm.dsp-files.folder}:{qualcomm.dsp-files.folder}:ro IMAGE"]
    verify: npu-doctor check
    sources: [https://github.com/particle-iot/tachyon-composer/issues/63,
              https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/fastrpc_apps_user.c]

  - id: qualcomm.shell-other-build
    on: {check: [qualcomm.shell-version, qualcomm.shell-version-advice, qualcomm.shell-architecture]}
    area: version
    subject: "{left_of}"
    title: The FastRPC shell is from another build than the CDSP's firmware
    explanation: >-
      [[{left_of|base} is {left}, and {right_of|base} is {right}. ]]A shell fits one firmware build only. With any
      other, the DSP cannot start a process, which shows as error 0x80000600.
    fixes:
      - where: board
        text: >-
          Install the fastrpc_shell files and libc++ of {right|or:the firmware's build}[[ in {left_of|dir}]], from
          hexagon-dsp-binaries or the vendor's dspso image.
      - where: image
        when: {qualcomm.os.android: false}
        text: Keep hexagon-dsp-binaries at the same version as linux-firmware.
      - *mount
    verify: npu-doctor check
    sources: [https://github.com/linux-msm/hexagon-dsp-binaries/blob/HEAD/README.md,
              https://github.com/qualcomm/fastrpc/pull/336]

  - id: qualcomm.boot-firmware-old
    on: {check: qualcomm.boot-firmware-date}
    area: firmware
    confidence: likely
    title: The boot firmware may be too old to allow unsigned DSP processes
    explanation: >-
      On the Radxa Dragon Q6A, SPI firmware from before 6.0.260120 has been seen to refuse them with error 0x80000600,
      although the CDSP runs and its shell is right.
    fixes:
      - {where: board, text: "Flash the board vendor's current boot firmware. A new system image does not replace it."}
    verify: npu-doctor check
    sources: [https://github.com/monoflow-ayvu/nerves_system_dragon_q6a/blob/HEAD/BRINGUP.md,
              https://github.com/radxa-docs/docs/issues/1303]

  - id: qualcomm.dsp-library-missing
    on: {check: [qualcomm.skel, qualcomm.own-skel, qualcomm.named-skel], reason: [missing, off-path]}
    when: {name: {like: "libc++*"}}
    area: firmware
    title: "The DSP cannot find its own {name|or:libc++.so.1}"
    explanation: >-
      The skel[[ {path|base}]] needs this C++ library, built for Hexagon. It comes with the DSP firmware, beside the
      FastRPC shell, and not with the SDK. The CPU's library of the same name is of no use.
    fixes:
      - where: board
        text: >-
          Install libc++.so.1 and libc++abi.so.1 of the firmware's build[[ in {qualcomm.shell.path|dir}]], from
          hexagon-dsp-binaries or the vendor's dspso image.
      - *debian
      - *backports
      - *recipe
      - *mount
    verify: npu-doctor check
    sources: [https://github.com/linux-msm/hexagon-dsp-binaries/issues/58]

  - id: qualcomm.skel-missing
    on: {check: qualcomm.skel, reason: missing}
    area: library
    title: "The DSP cannot find {name|or:the skel library}"
    explanation: >-
      The skel is the half of the backend that runs on the DSP, and each Hexagon architecture has its
      own[[; this SoC needs v{qualcomm.dsp.version}]]. FastRPC does not look for it in LD_LIBRARY_PATH.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: >-
          Copy it from lib/hexagon-v{qualcomm.dsp.version|or:NN}/unsigned of the backend's SDK release to
          /usr/lib/rfsa/adsp, or name its folder in {variable|or:ADSP_LIBRARY_PATH}.
      - where: board
        when: {qualcomm.os.android: true}
        text: >-
          Take it from lib/hexagon-v{qualcomm.dsp.version|or:NN}/unsigned of the backend's SDK release, and name its
          folder in ADSP_LIBRARY_PATH. In an app, put it in jniLibs, set useLegacyPackaging, and use nativeLibraryDir as
          that folder.
      - where: image
        when: {qualcomm.yocto.series: 2}
        text: Add {qualcomm.shell-package.skels}, which meta-qcom has from wrynose on.
        commands: ['IMAGE_INSTALL:append = " {qualcomm.shell-package.skels}"']
      - where: image
        when: {given.board: true, qualcomm.yocto.series: 2, qualcomm.shell-package.skels: {exists: false}}
        text: >-
          Have a recipe install it in /usr/lib/rfsa/adsp. The skel packages of meta-qcom (wrynose) fill only the folders
          of Qualcomm's reference boards.
      - where: image
        when: {given.board: true, qualcomm.yocto.series: 1, name: {like: "libQnn*"}}
        text: On kirkstone and scarthgap, add QNN from meta-qcom-qim-product-sdk.
        commands: ['IMAGE_INSTALL:append = " qcom-qnn-sdk"']
      - where: image
        when: {given.board: true, qualcomm.yocto.series: 1, name: {like: "libSnpe*"}}
        text: On kirkstone and scarthgap, add SNPE from meta-qcom-qim-product-sdk.
        commands: ['IMAGE_INSTALL:append = " qcom-snpe-sdk"']
      - where: container
        when: {qualcomm.os.android: false}
        text: Copy that folder into the image and name it with ENV ADSP_LIBRARY_PATH.
    verify: npu-doctor check
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/apps_std_imp.c,
              https://github.com/pytorch/executorch/issues/2788,
              "qualcomm-linux/meta-qcom: recipes-ml/qairt/qairt-sdk_2.47.0.260601.bb",
              "qualcomm-linux/meta-qcom-qim-product-sdk: recipes-qcom-ml/qnn-sdk/qcom-qnn-sdk.bb"]

  - id: qualcomm.skel-off-path
    on: {check: [qualcomm.skel, qualcomm.own-skel, qualcomm.named-skel], reason: off-path}
    area: environment
    title: "{name|or:The skel library} is not on the DSP's search path"
    explanation: >-
      [[It is in {elsewhere|first|dir}. ]]FastRPC looks only in {variable|or:ADSP_LIBRARY_PATH} and its built-in
      folders. LD_LIBRARY_PATH does not count for files that run on the DSP.
    fixes:
      - where: board
        text: Name the skel's folder in the program's environment. Keep the quotes, since ';' separates folders.
        actions:
          - {do: set-variable, name: "{variable|or:ADSP_LIBRARY_PATH}", value: "{elsewhere|first|dir}[[;{value}]]"}
      - where: container
        when: {qualcomm.os.android: false}
        text: Name the skel's folder in the image.
        commands: ['ENV {variable|or:ADSP_LIBRARY_PATH}="{elsewhere|first|dir}[[;{value}]]"']
    verify: npu-doctor check
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/apps_std_imp.c,
              https://github.com/qualcomm/ai-hub-apps/issues/158]

  - id: qualcomm.skel-needs-variable
    on: {check: [qualcomm.skel, qualcomm.own-skel, qualcomm.named-skel], reason: off-path}
    when: {not: {name: {like: "libc++*"}}, any: [{beside: true}, {platform.running: false}]}
    area: environment
    severity: warning
    confidence: likely
    title: "{name} is found only if {variable|or:ADSP_LIBRARY_PATH} leads to it"
    explanation: >-
      It is in {elsewhere|first|dir}, which is not on FastRPC's search path. That works only for a program that runs in
      that folder, or whose service, script or own code sets the variable.
    fixes:
      - where: board
        text: Name the folder in the program's environment, or in the TFLite delegate's option skel_library_dir.
        actions:
          - {do: set-variable, name: "{variable|or:ADSP_LIBRARY_PATH}", value: "{elsewhere|first|dir}[[;{value}]]"}
      - {where: image, text: "Or install the skel in /usr/lib/rfsa/adsp, which is always searched.",
         when: {platform.os: linux}}
    verify: npu-doctor check
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/apps_std_imp.c]

  # The working folder is searched too, so a skel beside the backend may be found all the same.
  - id: qualcomm.colons-likely
    on: {check: qualcomm.skel, reason: colon-separated}
    when: {beside: true}
    area: environment
    severity: warning
    confidence: likely
    subject: "{variable}"
    title: "{variable} is separated by colons, not semicolons"
    explanation: >-
      FastRPC splits it at semicolons only, so it names one folder that does not exist. {name} is then found only if the
      program runs in {elsewhere|first|dir} or sets the variable itself.
    fixes:
      - where: board
        text: Use semicolons, inside quotes.
        actions: [{do: set-variable, name: "{variable}", value: "{corrected}"}]
    verify: npu-doctor check
    sources: [https://github.com/qualcomm/fastrpc/issues/379]
