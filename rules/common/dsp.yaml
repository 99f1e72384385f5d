# Files that a Hexagon DSP loads through FastRPC.
rules:
  - id: dsp.file-missing
    on: {probe: dsp-file, reason: missing}
    area: library
    title: "The DSP's file{all.name|plural:/s} [[{all.name} ]]{all.name|plural:is/are} not installed"
    explanation: >-
      FastRPC does not find it, so the DSP cannot load {needed_by|base|or:the runtime's code}.[[ {purpose}]]
    fixes:
      - where: board
        text: >-
          Copy {name|or:it} from {comes_from|or:its SDK or firmware release} to /usr/lib/rfsa/adsp, or to another folder
          that FastRPC searches.
      - &yocto {where: image, text: "Install {yocto}.", commands: ['IMAGE_INSTALL:append = " {yocto}"']}
      - {where: container, text: "Mount the host's DSP files, and keep the SDK's own in the container's image."}
    verify: npu-doctor check
    sources: [&search https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/apps_std_imp.c]

  - id: dsp.off-path
    on: {probe: dsp-file, reason: off-path}
    area: environment
    title: "{all.name|or:A DSP file} {all.name|plural:is/are} installed where FastRPC does not look"
    explanation: >-
      [[It is in {elsewhere|first|dir}. ]]FastRPC searches {variable|or:ADSP_LIBRARY_PATH} and its built-in folders, and
      takes no notice of LD_LIBRARY_PATH.[[ {purpose}]]
    fixes:
      - where: board
        when: {not: {name: {like: "fastrpc_shell*"}}}
        text: Add its folder to the variable. Keep the quotes, as the separator is a semicolon.
        actions:
          - {do: set-variable, name: "{variable|or:ADSP_LIBRARY_PATH}", value: "{elsewhere|first|dir}[[;{value}]]"}
      - where: board
        text: For every program, link it into a built-in folder.
        actions: [{do: link, path: "/usr/lib/rfsa/adsp/{elsewhere|first|base}", to: "{elsewhere|first}"}]
      - {where: image, text: Install it in /usr/lib/rfsa/adsp.}
    verify: npu-doctor check
    sources: [*search]

  - id: dsp.colon-separated
    on: {probe: dsp-file, reason: colon-separated}
    area: environment
    subject: "{variable}"
    title: "{variable|or:ADSP_LIBRARY_PATH} is separated by colons, not semicolons"
    explanation: FastRPC splits it at semicolons only, so it reads the whole value as one folder and does not find
      {name|or:the skel}.
    fixes:
      - where: board
        text: Use semicolons, within quotes.
        actions: [{do: set-variable, name: "{variable}", value: "{corrected}"}]
    verify: npu-doctor check
    sources: [*search]

  - id: dsp.variable-ignored
    on: {probe: dsp-file, reason: variable-ignored}
    area: environment
    subject: "{ignored}"
    title: FastRPC ignores {ignored|or:the variable that leads to the DSP's files}
    explanation: >-
      It reads one variable only[[, here {variable}]], and so misses {name|or:the skel}. DSP_LIBRARY_PATH wins over
      ADSP_LIBRARY_PATH even when it is empty.
    fixes:
      - where: board
        text: Put the folders in the variable that it reads.
        actions: [{do: set-variable, name: "{variable|or:ADSP_LIBRARY_PATH}", value: "{corrected}[[;{value}]]"}]
    verify: npu-doctor check
    sources: [*search]

  - id: dsp.machine-unknown
    on: {probe: dsp-file, reason: machine-unknown}
    area: environment
    subject: MACHINE_NAME
    title: FastRPC cannot tell which board this is
    explanation: >-
      It picks the folder of the DSP's files by /sys/firmware/devicetree/base/model, which containers hide, or else by
      MACHINE_NAME. With neither, it misses {name|or:them}.
    fixes:
      - where: container
        text: Pass the host's board name in. This needs FastRPC 1.0.5 or later.
        commands: ['docker run -e MACHINE_NAME="$(tr -d ''\0'' < /sys/firmware/devicetree/base/model)" IMAGE']
      - {where: board, text: "Set MACHINE_NAME to the board's name as {config_folder|or:conf.d} spells it."}
    verify: npu-doctor check
    sources: [&config https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/fastrpc_config_parser.c]

  - id: dsp.no-board-folder
    on: {probe: dsp-file, reason: no-board-folder}
    area: environment
    subject: "{machine}"
    title: FastRPC's configuration has no entry for this board
    explanation: >-
      It picks the folder of the DSP's files by the device tree's exact model[[, "{machine}"]]. No file in
      {config_folder|or:conf.d} has that name, so it misses {name|or:them}.
    fixes:
      - where: board
        text: >-
          Copy the YAML file of the board whose firmware this one uses, in {config_folder|or:conf.d}, and change the
          model in it[[ to "{machine}"]].[[ There is a copy of {name} in {elsewhere|first|dir}.]]
      - {where: image, text: Ship that YAML file whenever you change the model in the device tree.}
    verify: npu-doctor check
    sources: [*config]

  - id: dsp.denied
    on: {probe: dsp-file, reason: denied}
    area: permission
    title: "{platform.user|or:The program} may not read the DSP's file[[ {name}]]"
    explanation: The application reads files on the DSP's behalf, with its own rights[[, and {problem}]].
    fixes:
      - where: board
        text: Let everyone read it, and enter the folders above it.
        commands: ["chmod a+x {file|dir}", "chmod a+r {file}"]
    verify: ["su {platform.user} -s /bin/sh -c 'test -r {file}'", npu-doctor check]
    sources: [*search]

  - id: dsp.unusable
    on: {probe: dsp-file, reason: unusable}
    area: library
    title: The DSP cannot load {name|or:a file}
    explanation: >-
      FastRPC takes the first file of that name, whatever it holds.[[ That is {file}, and {problem}.]]
    fixes:
      - where: board
        text: Replace {file|or:it} with the build for this DSP[[, from {comes_from}]], or remove it if it hides the
          right file.
      - *yocto
    verify: npu-doctor check
    sources: [*search]
