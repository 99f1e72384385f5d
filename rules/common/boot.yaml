# The boot files, and the device tree that they give.
# A fix whose text names {file} is left out when there is only a log.
checks:
  - {id: boot.intact, title: The boot files are intact, stage: Boot files, probe: boot-integrity,
     when: {platform.running: false}}
  # A board that runs has got through them once.
  - {id: boot.still-intact, title: The files for the next boot are intact, stage: Boot files, role: advice,
     probe: boot-integrity, when: {platform.running: true}}

rules:
  - id: boot.overlay-file-missing
    on: {probe: boot-files, reason: overlay-missing}
    area: boot
    subject: "{folder}"
    title: Overlays that the boot files select are not installed
    idle_title: The next boot will lack overlays that the NPU needs
    explanation: >-
      U-Boot skips an overlay that it cannot load, and boots without the nodes that it would have set up.[[ {file}
      selects {overlay}, which {folder} does not hold.]][[ {purpose}]]
    fixes:
      - where: board
        text: >-
          Copy {overlay|or:the selected overlays} from the deploy folder of this kernel's build to
          {folder|or:the boot partition}, then reboot.
      - {where: board, text: "Or select {enabling|first} in {file}: it is installed, and has what the NPU needs."}
      - where: image
        when: {scheme: overlays.txt, mender: false}
        text: Put the overlays on the boot partition.
        commands: ['IMAGE_BOOT_FILES:append = " overlays.txt overlays/*;overlays/"']
      - &mender-class
        where: image
        when: {scheme: overlays.txt, mender: true}
        text: >-
          Mender boots from the root file system, so {file} and the overlays must be in it. This class copies them.
        commands: ['INHERIT += "mender-toradex"']
      - where: image
        when: {scheme: {not: overlays.txt}, distro.family: Yocto}
        text: In Yocto, add {overlay} to KERNEL_DEVICETREE, and install the package kernel-devicetree.
      - &host {where: host, when: {given.board: true}, text: "The host boots the kernel: make this change there."}
    verify: npu-doctor check
    sources:
      - &overlays https://github.com/u-boot/u-boot/blob/master/doc/usage/fdt_overlays.rst
      - &toradex https://github.com/lmp-mirrors/meta-toradex-bsp-common/blob/kirkstone-6.x.y/recipes-bsp/u-boot/u-boot-distro-boot/boot.cmd.in
      - &mender https://github.com/mendersoftware/meta-mender-community/blob/kirkstone/meta-mender-toradex-nxp/templates/local.conf.append
      - https://github.com/mendersoftware/meta-mender-community/blob/kirkstone/meta-mender-toradex-nxp/classes/mender-toradex.bbclass

  - id: boot.overlay-inapplicable
    on: {probe: &boot [boot-files, boot-integrity], reason: overlay-inapplicable}
    area: boot
    subject: "{overlay}"
    title: U-Boot cannot apply {overlay|base|or:a device-tree overlay}
    idle_title: The next boot will not be able to apply {overlay|base}
    explanation: >-
      An overlay applies only if it is intact and the base DTB has every label that it uses, so the DTB must be
      compiled with symbols (dtc -@).[[ On {dtb|base} it fails: {problem}.]] An overlay that fails destroys the whole
      tree in memory, so the board does not boot.
    fixes:
      - where: board
        text: Install the DTB and the overlay from one kernel build[[, or take the overlay out of {file}]]. Then reboot.
      - where: image
        text: Build both from the same kernel source, and keep the DTB's symbols.
        commands: ['KERNEL_DTC_FLAGS += "-@"']
      - where: image
        text: Build both from the same kernel source, and keep the DTB's symbols.
        commands: [BR2_LINUX_KERNEL_DTB_OVERLAY_SUPPORT=y]
      - *host
    verify: npu-doctor check
    sources: [*overlays]

  - id: boot.overlay-skipped
    on: {probe: boot-integrity, reason: overlay-skipped}
    area: boot
    severity: warning
    subject: "{overlay}"
    title: "{overlay|base} is selected, but is not a device-tree overlay"
    explanation: It is empty or has another format, so U-Boot boots without it.
    fixes: [{where: board, text: "Copy the compiled .dtbo from this kernel's build, or take it out of {file}."}]
    verify: npu-doctor check
    sources: [*overlays]

  - id: boot.config-rejected
    on: {probe: boot-integrity, reason: rejected}
    area: boot
    title: U-Boot rejects {file}, so none of its entries boots
    explanation: It stops at "Error parsing config file", because {problem}.
    fixes: [{where: board, text: Correct or remove that line.}, *host]
    verify: npu-doctor check
    sources: [&parser https://github.com/u-boot/u-boot/blob/master/boot/pxe_utils.c]

  - id: boot.kernel-damaged
    on: {probe: boot-integrity, reason: kernel-damaged}
    area: boot
    title: The kernel {path|base} is empty or cut short
    explanation: U-Boot cannot start it. The usual cause is a boot partition that ran out of space.
    fixes: [{where: image, text: "Install {path} again, and check that its partition has room."}]
    verify: npu-doctor check
    sources: [https://docs.kernel.org/arch/arm64/booting.html]

  - id: boot.dtb-damaged
    on: {probe: boot-integrity, reason: dtb-damaged}
    area: boot
    severity: warning
    subject: "{dtb}"
    title: The image has a damaged device tree, {dtb|base}
    explanation: U-Boot picks a DTB by board, and a board that picks this one does not boot.
    fixes: [{where: image, text: "Install it again, or judge the DTB that your board boots with --dtb FILE."}]
    verify: npu-doctor check
    sources: [*parser]

  - id: boot.quoted-list
    on: {probe: boot-files, reason: quoted-list}
    area: boot
    title: The list of overlays in {file|base} is in quotes
    idle_title: The list of overlays in {file|base} is in quotes, which will break the next boot
    explanation: U-Boot splits the list at spaces and keeps the quotes in the names, so it cannot find those files.
    fixes:
      - where: board
        text: Remove the quotes, then reboot.
        actions: [{do: unquote-boot-list, file: "{file}", key: "{variable}", entry_line: "{entry_line}"}]
      - *host
    verify: npu-doctor check
    sources: [https://github.com/u-boot/u-boot/blob/master/include/env/ti/mmc.env]

  - id: boot.carriage-return
    on: {probe: *boot, reason: carriage-return}
    area: boot
    title: "{file|base|or:The overlay list} has Windows line endings"
    idle_title: "{file|base} has Windows line endings, which will break the next boot"
    explanation: >-
      U-Boot reads the carriage return as part of the last name in the line, so it does not find
      {overlay|or:that overlay}.
    fixes:
      - where: board
        text: Remove the carriage returns, then reboot.
        actions: [{do: remove-carriage-returns, file: "{file}"}]
      - {where: image, text: "Save the file with Unix line endings in your layer, and check git's core.autocrlf."}
      - *host
    verify: npu-doctor check
    sources: [*toradex]
    subsumes: [boot.dtb-unusable]

  - id: boot.overlay-not-selected
    on: {probe: boot-files, reason: overlay-not-selected}
    area: boot
    subject: "{overlay}"
    title: The overlay that the NPU needs[[, {overlay|base},]] is not selected
    idle_title: The next boot will not apply {overlay|base}, which the NPU needs
    explanation: >-
      The base device tree[[ {dtb|base}]] lacks what the NPU needs, and U-Boot applies only the overlays that it is told
      to.[[ {overlay} is installed and would add it, but {variable} in {file} leaves it out.]][[ {purpose}]]
    fixes:
      - where: board
        when: {scheme: [overlays.txt, uEnv.txt], by_command: false}
        text: Add it to {variable} in {file}, keeping the others, then reboot.
        actions:
          - {do: add-to-boot-list, file: "{file}", key: "{variable}", items: "{overlay}", defaults: "{selected}"}
      - {where: board, when: {by_command: true}, text: "Add it where uenvcmd in {file} sets {variable}, then reboot."}
      - where: board
        when: {scheme: extlinux}
        text: >-
          Add it to the fdtoverlays line of the entry {entry} in {file}[[, which is line {overlays_line}]].[[ Give that entry an
          fdt line for {fdt_to_add} too, without which no overlay is applied.]] Then reboot.
        actions:
          - {do: add-to-boot-list, file: "{file}", entry_line: "{entry_line}", key: fdtoverlays, items: "{overlay}"}
          - {do: set-boot-value, file: "{file}", entry_line: "{entry_line}", key: fdt, value: "{fdt_to_add}"}
      - where: board
        when: {scheme: extlinux, platform.debian: true}
        text: If u-boot-update writes {file}, also add it to U_BOOT_FDT_OVERLAYS in /etc/default/u-boot.
      - where: board
        when: {scheme: none}
        text: >-
          Add {overlay|or:the overlay} to the list that your boot flow reads (name_overlays in uEnv.txt, fdt_overlays
          in overlays.txt or fdtoverlays in extlinux.conf), then reboot.
      - where: image
        when: {scheme: overlays.txt}
        text: Have the build list it in {file|base}.
        commands: ['TEZI_EXTERNAL_KERNEL_DEVICETREE_BOOT:append = " {overlay}"']
      - {where: image, when: {scheme: uEnv.txt}, text: "Set {variable}={wanted|join: } in the image's uEnv.txt."}
      - where: image
        when: {scheme: extlinux, distro.yocto: {at_least: "5.2"}}
        text: From Yocto 5.2 (walnascar) on, the build can list it in {file|base}.
        commands: ['UBOOT_EXTLINUX_FDTOVERLAYS = "{wanted}"']
      - where: image
        when: {scheme: extlinux, distro.family: Yocto, distro.yocto: {below: "5.2"}}
        text: Before Yocto 5.2 no variable lists overlays, so ship your own {file|base} with that line.
      - *host
    verify: npu-doctor check
    sources: [*overlays, *toradex, &pxe https://github.com/u-boot/u-boot/blob/master/doc/README.pxe]

  - id: boot.selection-missing
    on: {probe: boot-files, reason: selection-missing}
    area: boot
    title: "{file|or:The file that selects overlays} is missing, so no overlay is applied"
    idle_title: "{file} is missing, so the next boot will apply no overlay"
    explanation: >-
      The boot script reads the list of overlays from this file. The base device tree does not set the NPU up by
      itself.[[ {overlay} is installed and would do it.]][[ {purpose}]]
    fixes:
      - where: board
        when: {wanted: {exists: true}}
        text: Create {file}, adding any other overlays that the board needs, then reboot.
        actions:
          - {do: add-to-boot-list, file: "{file}", key: "{variable}", items: "{overlay}", defaults: "{selected}"}
      - where: board
        when: {wanted: {exists: false}}
        text: Copy overlays.txt and overlays/ from your build's deploy folder to {file|dir|or:/boot}, then reboot.
      - where: image
        when: {mender: false}
        text: Put the list and the overlays on the boot partition.
        commands: ['IMAGE_BOOT_FILES:append = " overlays.txt overlays/*;overlays/"']
      - *mender-class
      - *host
    verify: npu-doctor check
    sources: [*toradex, *mender]

  - id: boot.environment-misleads
    on: {probe: boot-files, reason: environment}
    area: boot
    subject: "{file}"
    title: U-Boot's environment stops it from loading the overlays
    idle_title: U-Boot's environment will stop the next boot from loading the overlays
    explanation: >-
      {file} and the overlays are installed, but with {setting} the boot script does not find them.[[ {purpose}]]
    fixes:
      - where: board
        when: {mender: true, setting: &paths {like: "overlays_*"}}
        text: With Mender the overlays belong in the root file system, and U-Boot must look there. Then reboot.
        commands: [fw_setenv overlays_file /boot/overlays.txt, fw_setenv overlays_prefix boot/overlays/]
      - where: board
        when: {mender: false, setting: *paths}
        text: Go back to the boot script's defaults, then reboot.
        commands: [fw_setenv overlays_file, fw_setenv overlays_prefix]
      - {where: board, when: {setting: skip_fdt_overlays=1}, text: Stop skipping them.,
         commands: [fw_setenv skip_fdt_overlays]}
      - where: image
        when: {mender: true}
        text: >-
          Keep the overlays in the root file system, and set overlays_file=/boot/overlays.txt and
          overlays_prefix=boot/overlays/ in MENDER_UBOOT_POST_SETUP_COMMANDS.
      - {where: image, when: {mender: false}, text: "Take {setting} out of U-Boot's environment."}
      - *host
    verify: npu-doctor check
    sources: [*toradex, *mender]

  - id: boot.other-dtb
    on: {probe: boot-files, reason: other-dtb}
    area: boot
    subject: "{dtb}"
    title: The board boots a DTB that does not set the NPU up
    idle_title: The next boot will use {dtb|base}, which does not set the NPU up
    explanation: >-
      A board can have several device trees.[[ The boot files lead to {dtb|base}, but {other_dtb|base} is the one that
      has what the NPU needs.]][[ {purpose}]]
    fixes:
      - where: board
        when: {scheme: extlinux}
        text: Name {other_dtb|base} in the fdt line of {file} (in place of fdtdir, if it has that), then reboot.
        actions: [{do: set-boot-value, file: "{file}", entry_line: "{entry_line}", key: fdt, value: "{fdt_to_add}"}]
      - where: board
        when: {scheme: {not: extlinux}}
        text: >-
          Set U-Boot's fdtfile to {other_dtb|base|or:the right DTB}, keeping any folder before the name, in uEnv.txt or
          with fw_setenv. Then reboot.
      - {where: image, text: "Make {other_dtb|base} the default, as U-Boot's fdtfile or in extlinux.conf."}
      - *host
    verify: npu-doctor check
    sources: [*pxe]

  - id: boot.reboot-needed
    on: {probe: boot-files, reason: not-booted}
    when: {changed: true}
    area: boot
    title: The boot files are right, but the board has not booted them yet
    explanation: They were changed after this system started, and U-Boot reads them only at boot.
    fixes: [{where: board, text: Reboot., commands: [reboot], then: reboot}, *host]
    verify: npu-doctor check
    sources: [*overlays]

  - id: boot.tree-not-applied
    on: {probe: boot-files, reason: not-booted}
    area: boot
    title: U-Boot did not start the device tree that the boot files describe
    explanation: >-
      The boot files[[ ({dtb|base} and the selected overlays)]] have what the NPU needs, but the running tree does not.
      So U-Boot read other files, skipped the overlays, or changed the tree afterwards. Values saved in its environment
      win over the boot script's.
    fixes:
      - where: board
        when: {scheme: overlays.txt, mender: true}
        text: With Mender, U-Boot must look for {file|base} and the overlays in the root file system. Then reboot.
        commands: [fw_setenv overlays_file /boot/overlays.txt, fw_setenv overlays_prefix boot/overlays/]
      - where: board
        when: {scheme: overlays.txt, mender: false}
        text: See whether U-Boot's environment names another file than {file}, or skips overlays.
        commands: [fw_printenv fdtfile overlays_file overlays_prefix skip_fdt_overlays]
      - where: board
        text: >-
          Reboot, and watch on the serial console which DTB and overlays U-Boot loads, and from which device: a boot
          loader in eMMC may start before the one on the SD card.
      - where: image
        when: {scheme: extlinux}
        text: U-Boot skips fdtoverlays unless it has CONFIG_OF_LIBFDT_OVERLAY and the variable fdtoverlay_addr_r.
      - where: image
        when: {scheme: overlays.txt, mender: true}
        text: Set overlays_file={file} and overlays_prefix=boot/overlays/ in MENDER_UBOOT_POST_SETUP_COMMANDS.
      - *host
    verify: npu-doctor check
    sources: [*toradex, *mender]

  - id: boot.dtb-unusable
    on: {probe: &trees [tree-node, reserved-memory, firmware-placement], reason: dtb-unusable}
    area: boot
    subject: "{dtb}"
    title: The selected device tree[[ {dtb|base}]] is missing or damaged
    explanation: U-Boot will stop, or fall back on another tree, which may not describe the NPU.
    fixes:
      - {where: board, text: "Restore {dtb|or:the DTB} from this kernel's build, or select another."}
      - where: image
        when: {distro.family: Yocto}
        text: In Yocto, list it in KERNEL_DEVICETREE, and in IMAGE_BOOT_FILES if it is on the boot partition.
      - where: image
        when: {distro.family: Buildroot}
        text: In Buildroot, list it without .dtb in BR2_LINUX_KERNEL_INTREE_DTS_NAME.
    verify: npu-doctor check
    sources: [*pxe]

  - id: boot.some-boards
    on: [{probe: *trees, reason: some-boards}, {probe: boot-integrity, reason: some-boards}]
    area: device-tree
    severity: warning
    subject: "{dtb}"
    title: The NPU will not work with some of this image's device trees
    explanation: >-
      U-Boot picks a DTB by board, and the image does not show which. Some have what the NPU needs[[, but not
      {all.dtb|base}]].
    fixes:
      - {where: image, text: "Judge the DTB that your board boots, with --dtb FILE, or remove the other DTBs from the
          image."}
    verify: npu-doctor check
    sources: [*pxe]

  - id: tree.node-missing
    on: {probe: tree-node, reason: missing}
    area: device-tree
    subject: "{select|first}"
    title: The device tree lacks a node that the NPU needs
    explanation: >-
      Linux starts a driver only for hardware that the tree describes[[, and no node matches
      {all.select|join: or }]].[[ {purpose}]] The DTB is probably from another kernel, or an overlay was left out.
    fixes:
      - where: board
        text: Boot the DTB and overlays that were built with this kernel[[, from {comes_from}]].
      - {where: image, text: "Include the SoC vendor's .dtsi in the board's device tree, or add the node to it."}
      - *host
    verify: npu-doctor check
    sources:
      - &dt https://github.com/devicetree-org/devicetree-specification/blob/main/source/chapter2-devicetree-basics.rst

  - id: tree.node-disabled
    on: {probe: tree-node, reason: disabled}
    area: device-tree
    subject: "{all.disabled}"
    title: The device tree disables {all.disabled|or:a node that the NPU needs}
    explanation: >-
      Linux makes no device for a disabled node or for anything below it, so the driver never starts, and logs
      nothing.[[ {purpose}]]
    fixes:
      - where: board
        text: >-
          Boot a DTB or an overlay that sets status = "okay" on {all.disabled|or:the node}. To try it, change a copy of
          the DTB with: fdtput -t s DTB {disabled|or:NODE} status okay
      - where: image
        text: Enable it in the board's device tree source, or in an overlay.
        commands: ['&{label} { status = "okay"; };']
      - *host
    verify: npu-doctor check
    sources: [*dt]

  - id: tree.property-missing
    on: {probe: tree-node, reason: property}
    area: device-tree
    title: "{path|or:A device-tree node} lacks {property|or:a property that its driver needs}"
    explanation: The node is enabled, but its driver cannot set the hardware up as the NPU needs it.[[ {purpose}]]
    fixes:
      - {where: board, text: "Boot the DTB and overlays that were built with this kernel[[, from {comes_from}]]."}
      - {where: image, text: "Set {property|or:it} on {path|or:the node} in the board's device tree source."}
      - *host
    verify: npu-doctor check
    sources: [*dt]

  - id: memory.not-reserved
    on: {probe: reserved-memory, reason: not-reserved}
    area: memory
    subject: "{all.range}"
    title: The device tree does not reserve the NPU's memory[[ at {all.start}]]
    explanation: >-
      The firmware and its libraries use fixed addresses[[ ({all.range})]]. Without a carve-out there, Linux treats
      that memory as its own: mapping it fails, or one side overwrites the other.[[ {purpose}]]
    fixes:
      - where: board
        text: Boot the DTB or overlay (.dtbo) that has this firmware's memory map[[, from {comes_from}]].
      - {where: image, text: "Add no-map nodes[[ for {all.range}]] to /reserved-memory in the board's device tree."}
      - *host
    verify: npu-doctor check
    sources:
      - &reserved https://github.com/devicetree-org/devicetree-specification/blob/main/source/chapter3-devicenodes.rst

  - id: memory.not-no-map
    on: {probe: reserved-memory, reason: mapped}
    area: memory
    subject: "{all.range}"
    title: The carve-out[[ at {all.start}]] lacks no-map
    explanation: >-
      Without no-map, Linux keeps the region in its own cached mapping and counts it as RAM, so it cannot be shared
      safely with another processor.[[ {purpose}]]
    fixes:
      - {where: image, text: "Add no-map to {all.nodes|or:the region} below /reserved-memory, and boot the new DTB."}
      - *host
    verify: npu-doctor check
    sources: [*reserved]

  - id: memory.cma-too-small
    on: {probe: cma, reason: too-small}
    area: memory
    severity: warning
    subject: cma
    title: The contiguous memory pool (CMA) is too small
    explanation: >-
      Drivers take the NPU's buffers from this pool, so larger models may fail to load.[[ It has {total} MiB, and should
      have at least {wanted}.]][[ {purpose}]]
    fixes:
      - {where: board, text: "Add cma={wanted|or:512}M to the kernel's command line, then reboot."}
      - {where: image, text: "Raise the size of the linux,cma node in the board's device tree."}
      - *host
    verify:
      - "grep CmaTotal /proc/meminfo  # must be at least {wanted} MiB"
      - "grep CmaTotal /proc/meminfo  # must have grown"
    sources: [*reserved]
