# Kernel options, modules and drivers.
rules:
  - id: kernel.option-not-set
    on: {probe: kernel-config, reason: not-set}
    area: kernel-module
    subject: "{all.option}"
    title: The kernel was built without {all.option|or:an option that the NPU needs}
    explanation: No setting or package can add this to a kernel that is already built.[[ {purpose}]]
    fixes:
      - {where: board, text: "Install a kernel that has it[[, from {comes_from}]], then reboot."}
      - {where: image, text: Add it to the kernel's configuration., commands: ["{option}=y"]}
      - &host {where: host, when: {given.board: true}, text: "The kernel is the host's: make this change there."}
    verify: npu-doctor check
    sources: [&kbuild https://github.com/torvalds/linux/blob/master/Documentation/admin-guide/README.rst]

  - id: module.not-installed
    on: {probe: kernel-module, reason: not-installed}
    area: kernel-module
    title: "The kernel module{all.module|plural:/s} [[{all.module} ]]{all.module|plural:is/are} not installed"
    explanation: >-
      The driver is neither built into the kernel nor in /lib/modules[[/{kernel}]], so nothing drives
      the hardware.[[ {purpose}]]
    fixes:
      - where: board
        when: {platform.debian: true}
        text: On Debian or Ubuntu, install {apt}.
        commands: ["apt-get install -y {apt}", "modprobe {module}"]
      - &copy-module
        where: board
        text: >-
          Copy the module[[ {module}.ko]] from the build of exactly this kernel to
          {file|dir|or:its folder in /lib/modules}, then index and load it.[[ It comes with {comes_from}.]]
        commands: [depmod -a, "modprobe {module}"]
      - &install-module
        where: image
        text: Install the module's package.[[ If the kernel's own tree has the driver, {config}=m builds it.]]
        commands: ['IMAGE_INSTALL:append = " {yocto|or:kernel-modules}"']
      - where: image
        when: {distro.family: Buildroot}
        text: In Buildroot, put {config}=m in a file that BR2_LINUX_KERNEL_CONFIG_FRAGMENT_FILES names.
      - *host
    verify: &loaded ["test -d /sys/module/{log-only.module}", npu-doctor check]
    sources: [&modprobe https://github.com/kmod-project/kmod/blob/master/tools/modprobe.c]

  - id: module.not-configured
    on: {probe: kernel-module, reason: not-configured}
    area: kernel-module
    title: The kernel was built without the driver[[ {all.module}]]
    explanation: "{all.config|or:Its option} is not set, so there is no module to load.[[ {purpose}]]"
    fixes:
      - {where: board, text: "Install a kernel that has it[[, from {comes_from}]], then reboot."}
      - where: image
        text: Add the option to the kernel's configuration.
        commands: ["{config}=m"]
      - {where: image, text: Install the module., commands: ['IMAGE_INSTALL:append = " {yocto|or:kernel-modules}"']}
      - *host
    verify: *loaded
    sources: [*kbuild]

  - id: module.other-release
    on: {probe: kernel-module, reason: other-release}
    area: kernel-module
    subject: "{kernel}"
    title: The installed modules are not for this kernel[[ ({kernel})]]
    explanation: >-
      modprobe looks only in the folder named after the kernel's release[[, and /lib/modules has just {installed}]]. So
      {all.module|or:the driver} cannot load. The kernel or the root file system was probably updated without the other.
    fixes:
      - where: board
        text: Install the modules of {kernel|or:the running kernel}[[, or boot the kernel {installed|first}]].
      - {where: image, text: "Deploy the kernel, its DTBs and the root file system from one build."}
      - *host
    verify: *loaded
    sources: [*modprobe]

  - id: module.corrupt
    on: {probe: kernel-module, reason: corrupt}
    area: kernel-module
    title: The file of the kernel module [[{module} ]]is damaged
    explanation: The kernel cannot read {file|or:it} as a module. It was probably cut short while it was copied.
    fixes: [*copy-module, *install-module, *host]
    verify: *loaded
    sources: [&main https://man7.org/linux/man-pages/man2/init_module.2.html]

  - id: module.blacklisted
    on: {probe: kernel-module, reason: blacklisted}
    area: kernel-module
    title: "The kernel module{all.module|plural:/s} [[{all.module} ]]{all.module|plural:is/are} blacklisted"
    idle_title: "{module} is blacklisted, and will not be loaded at boot"
    explanation: It is installed, but {all.blacklist|or:the configuration} keeps it from being loaded.[[ {purpose}]]
    fixes:
      - where: board
        when: {blacklist: {like: "*.conf"}}
        text: Comment the entry out in {all.blacklist}, and load the module.
        actions: [{do: lift-blacklist, module: "{module}", file: "{blacklist}"}]
        commands: ["modprobe {module}"]
      - where: board
        when: {not: {blacklist: {like: "*.conf"}}}
        text: Take it out of modprobe.blacklist= or module_blacklist= on the kernel's command line, then reboot.
      - where: image
        when: &yocto {distro.family: Yocto}
        text: In Yocto, remove the entry from the recipe that writes it, often as a module_conf_ setting.
      - *host
    verify: *loaded
    sources: [*modprobe, *main]

  - id: module.other-kernel
    on: {probe: kernel-module, reason: other-kernel}
    area: kernel-module
    title: The module [[{module} ]]was built for another kernel
    explanation: >-
      The kernel refuses a module that was not built against its own source and configuration.[[ This one is for
      {built_for}, and the kernel is {kernel}.]]
    fixes: &rebuild
      - where: board
        text: >-
          Replace {file|or:the module} with the one built for {kernel|or:this kernel}, or rebuild it against that
          kernel's headers. Then load it.
        commands: [depmod -a, "modprobe {module}"]
      - where: image
        text: Rebuild the module whenever the kernel changes, and deploy both from the same build.
      - *host
    verify: *loaded
    sources: [&version https://github.com/torvalds/linux/blob/master/kernel/module/version.c]

  # With checksums the kernel ignores the release, so only a boot shows whether the module loads.
  - id: module.nearby-kernel
    on: {probe: kernel-module, reason: other-kernel}
    when: {modversions: true, platform.running: false}
    area: kernel-module
    severity: warning
    confidence: likely
    title: "{module} was built for {built_for}, but the kernel is {kernel}"
    explanation: It will load only if no kernel interface that it uses has changed between the two.
    fixes: *rebuild
    verify: *loaded
    sources: [*version]

  - id: module.not-indexed
    on: {probe: kernel-module, reason: not-indexed}
    area: kernel-module
    title: >-
      The module{all.module|plural:/s} [[{all.module} ]]{all.module|plural:is/are} on disk,
      but modprobe does not know {all.module|plural:it/them}
    explanation: modprobe and udev find modules through an index, and depmod has not been run since this one was added.
    fixes:
      - {where: board, text: Rebuild the index and load the module., commands: [depmod -a, "modprobe {module}"]}
      - {where: image, when: *yocto, text: "In Yocto, have its recipe inherit the class module, which runs depmod."}
      - *host
    verify: *loaded
    sources: [*modprobe]

  - id: module.dependency-missing
    on: {probe: kernel-module, reason: dependency-missing}
    area: kernel-module
    title: The module [[{module} ]]needs {dependency|or:another module}, which is not there
    explanation: A module cannot load until the modules whose symbols it uses are loaded.
    fixes:
      - where: board
        text: Copy {dependency|or:the missing module} from the build of this kernel to /lib/modules[[/{kernel}]].
        commands: [depmod -a, "modprobe {module}"]
      - {where: image, text: Install the kernel's modules., commands: ['IMAGE_INSTALL:append = " kernel-modules"']}
      - *host
    verify: *loaded
    sources: [*main]

  - id: module.no-alias
    on: {probe: kernel-module, reason: no-alias}
    area: kernel-module
    title: The module [[{module} ]]does not claim {compatible|first|or:the NPU's node}
    explanation: >-
      udev loads a module when one of its aliases matches a device, and none does. Either it has no aliases and must be
      loaded by name, or it is for another device tree than this one.
    fixes:
      - &load
        where: board
        text: Load it, now and at every boot.
        actions: [{do: load-module, module: "{module}"}]
        commands: ["modprobe {module}"]
      - {where: board, text: "If it loads but takes no device, install the DTB and the module from one BSP release."}
      - &autoload {where: image, text: Have it loaded at boot., commands: ['KERNEL_MODULE_AUTOLOAD += "{module}"']}
      - *host
    verify: *loaded
    sources: [*modprobe]

  - id: module.not-loaded
    on: {probe: kernel-module, reason: not-loaded}
    area: kernel-module
    title: "The kernel module{all.module|plural:/s} [[{all.module} ]]{all.module|plural:is/are} not loaded"
    explanation: >-
      Nothing has loaded the driver, or it failed to start. If modprobe fails, dmesg gives the reason.[[ {purpose}]]
    fixes: [*load, *autoload, *host]
    verify: *loaded
    sources: [*modprobe]

  - id: driver.no-device
    on: {probe: driver-bound, reason: no-device}
    area: device-tree
    subject: "{device}"
    title: The kernel made no device for {device|or:the NPU}
    explanation: >-
      A device appears only when its node is enabled and the driver of the bus above it has started.[[ {driver} has
      nothing to bind to.]][[ {purpose}]]
    fixes:
      - where: board
        text: Look for a parent device that failed, and check that the DTB was built with this kernel.
        commands: ["dmesg | grep -iE 'probe|defer'"]
      - *host
    verify: npu-doctor check
    sources: [&dd https://github.com/torvalds/linux/blob/master/drivers/base/dd.c]

  - id: driver.unbound
    on: {probe: driver-bound, reason: unbound}
    area: kernel-module
    subject: "{device}"
    title: No driver has taken {all.device|or:the NPU}
    explanation: >-
      The device exists, but {driver|or:its driver} is not bound to it: its probe failed or still waits for a clock or
      power domain, or it was unbound by hand.[[ {purpose}]]
    fixes:
      - where: board
        text: Have the kernel try again. If that fails, the last lines of dmesg give the reason.
        commands: ["echo {device} > /sys/bus/{bus}/drivers_probe"]
      - {where: image, text: "Take the DTB, the kernel and the driver from one BSP release."}
      - *host
    verify: &bound ["test -e /sys/bus/{bus}/devices/{device}/driver", npu-doctor check]
    sources: [*dd]

  - id: driver.deferred
    on: {probe: driver-bound, reason: deferred}
    area: kernel-module
    subject: "{device}"
    title: The driver of {all.device|or:the NPU} is waiting for another device
    explanation: >-
      Its probe is deferred until a supplier, such as a clock, power domain or mailbox, has a driver.[[ The kernel says:
      {waiting_for}]]
    fixes:
      - where: board
        text: Load the supplier's driver, or enable its node. The kernel then tries again by itself.
        commands: [cat /sys/kernel/debug/devices_deferred]
      - {where: image, text: "Build the supplier's driver into the kernel, or install its module."}
      - *host
    verify: *bound
    sources: [*dd]

  - id: driver.other-driver
    on: {probe: driver-bound, reason: other-driver}
    area: kernel-module
    subject: "{device}"
    title: "{device|or:The NPU} is taken by {bound_to|or:another driver}[[, not by {driver}]]"
    explanation: A device has one driver at a time, and the installed runtime cannot work with this one.[[ {purpose}]]
    fixes:
      - where: board
        text: Blacklist the module of {bound_to|or:the other driver} in /etc/modprobe.d, then reboot.
      - {where: image, text: "Leave {bound_to|or:the other driver} out of the kernel, or use the runtime made for it."}
      - *host
    verify: npu-doctor check
    sources: [*dd]
