# Device nodes, and who may open them.
tables:
  # A node that was not found is known only by a pattern, which no command can take.
  - id: one-node
    rows:
      - {when: {not: {path: {matches: '[*?[]'}}}, path: "{path}"}
  # With --user the groups are those of /etc/group, which say nothing of a container or of an older session.
  - id: next-login
    rows:
      - when: {platform.container: false, any: [{listed: {exists: false}}, {listed: false}]}
        user: "{user}"

rules:
  - id: device.missing
    on: {probe: device-node, reason: missing}
    area: device-node
    title: There is no {all.path|or:device node for the NPU}
    explanation: >-
      A driver makes its node once it has taken the hardware. That has not happened: the driver is not loaded, its
      device-tree node is disabled or absent, or its probe failed.[[ {purpose}]]
    fixes:
      - where: board
        text: >-
          Look in dmesg for the driver's error. If it is silent, check that its module is loaded, and that the device
          tree and its overlays enable the hardware.
      - {where: image, text: "Install {yocto}.", commands: ['IMAGE_INSTALL:append = " {yocto}"']}
      - {where: host, when: {given.board: true}, text: "The host's kernel lacks it too: run npu-doctor on the host."}
    verify: &exists ["test -c {one-node.path}", npu-doctor check]
    sources: [&devtmpfs https://github.com/torvalds/linux/blob/master/drivers/base/devtmpfs.c]

  - id: device.not-created
    on: {probe: device-node, reason: not-created}
    area: device-node
    title: The kernel has the device, but {all.path|or:its node} is not in /dev
    explanation: The node was deleted, or /dev is not the kernel's devtmpfs, as in a chroot.
    fixes:
      - where: board
        text: Make the node, with access for root only.
        commands: ["mkdir -p {path|dir}", "test -c {path} || mknod -m 600 {path} c {major} {minor}"]
      - {where: image, text: Build the kernel with CONFIG_DEVTMPFS=y and CONFIG_DEVTMPFS_MOUNT=y.}
    verify: *exists
    sources: [*devtmpfs]

  - id: device.not-passed-in
    on: {probe: device-node, reason: not-passed-in}
    area: container
    title: "{all.path|or:The NPU's device node} {all.path|plural:was/were} not passed into the container"
    explanation: A container sees only the devices that it is given, even though the host's driver runs.[[ {purpose}]]
    fixes:
      - where: container
        text: "Start the container with the device (in a Compose file, under devices:)."
        commands: ["docker run --device {one-node.path|or:NODE} IMAGE"]
    verify: *exists
    sources: [&docker https://github.com/docker/cli/blob/master/docs/reference/commandline/container_run.md]

  - id: device.not-a-device
    on: {probe: device-node, reason: not-a-device}
    area: device-node
    title: "{path|or:The node} is a file or folder, not a device"
    explanation: >-
      Something created this path while the device was absent. A shell redirection makes a file, and docker run -v makes
      a folder. The kernel then cannot make the real node.
    fixes:
      - where: board
        text: Remove it, then reboot.
        commands: ["test -c {path} || rmdir {path} 2>/dev/null || rm -f {path}"]
      - {where: container, text: "Remove it on the host, and pass the device with --device, not with -v."}
    verify: *exists
    sources: [*devtmpfs, *docker]

  - id: device.wrong-number
    on: {probe: device-node, reason: wrong-number}
    area: device-node
    title: "{path|or:The node} has a stale device number"
    explanation: >-
      The node leads to no driver, or to another one.[[ The kernel's device is {major}:{minor}.]] Such numbers can
      change whenever the driver loads.
    fixes:
      - where: board
        text: Make the node again, with access for root only.
        commands: ["rm -f {path} && mknod -m 600 {path} c {major} {minor}"]
      - {where: image, text: Leave the node to devtmpfs; do not make it in a script or a device table.}
      - {where: container, text: "Create the container again, so that it gets the host's current node."}
    verify: npu-doctor check
    sources: [*devtmpfs]

  - id: device.not-in-group
    on: {probe: device-node, reason: denied}
    when: {group_would_do: true}
    area: permission
    title: "{user|or:The user} is not in the group [[{all.group} ]]of {all.path|or:the device}"
    explanation: Only root and the node's group have access, so the program works under sudo but not otherwise.
    fixes:
      - where: board
        when: {listed: false, platform.container: false}
        text: Join the group, then log in again. For a service, set SupplementaryGroups= in its unit.
        actions: [{do: join-group, user: "{user}", group: "{group}"}]
      - where: board
        when: {listed: true, platform.container: false}
        text: "/etc/group already lists {user} in {group}, but this session is older: log in again."
        then: login
      - where: image
        text: Put the account in the group.
        commands: ['IMAGE_CLASSES += "extrausers"', 'EXTRA_USERS_PARAMS += "usermod -a -G {group} {user};"']
      - where: image
        when: {distro.family: Buildroot}
        text: In Buildroot, add {group} to the groups of {user} in the file that BR2_ROOTFS_USERS_TABLES names.
      - where: container
        text: Give the container the node's group, by the number that it has on the host.
        commands: ["docker run --group-add {gid} IMAGE"]
    verify: &readable
      - npu-doctor check --service {platform.unit}
      - npu-doctor check --user {next-login.user}
      - test -r {log-only.path} && test -w {log-only.path}
      - npu-doctor check
    sources: [&modes https://man7.org/linux/man-pages/man7/path_resolution.7.html, *docker]

  - id: device.denied
    on: {probe: device-node, reason: denied}
    area: permission
    title: "{user|or:The program} may not open {all.path|or:the NPU's device node}"
    explanation: >-
      The node's owner and mode refuse this account. A node belongs to root alone until a udev rule gives it to a
      group.[[ {purpose}]]
    fixes:
      - where: board
        when: {platform.container: false}
        text: Have udev give the node to a group of its own, and join that group. Then reboot.
        actions:
          - {do: udev-rule, node: "{path}", group: npu}
          - {do: join-group, user: "{user}", group: npu}
      - {where: image, text: "Install such a udev rule, and put the account in its group."}
      - where: container
        text: Give the node to a group on the host and pass its number with --group-add, or run with --user root.
    verify: *readable
    sources: [*modes, *devtmpfs]

  - id: device.owner-not-mapped
    on: {probe: device-node, reason: denied}
    when: {unmapped: true}
    area: permission
    title: "{all.path} belongs to an account outside this rootless container"
    explanation: >-
      Root of a rootless container is an ordinary user of the host. Its capabilities do not reach a node whose owner is
      not mapped into the container, which shows there as nobody.
    fixes:
      - where: container
        text: >-
          Put the host's user in the node's group, and with Podman keep that group: --group-add keep-groups. Rootless
          Docker cannot keep it, so grant that user access on the host: setfacl -m u:USER:rw {path}
    verify: *readable
    sources: [https://man7.org/linux/man-pages/man7/user_namespaces.7.html]

  - id: device.blocked-by-cgroup
    on: {probe: open-device, reason: refused}
    when: {error: EPERM, path: {not: /dev/mem}}
    area: container
    title: The device cgroup does not let the program open {path|or:the device}
    explanation: >-
      "Operation not permitted" does not come from a node's mode. A container or service may see a node, through a
      mount, and still not be allowed to use it.
    fixes:
      - where: container
        text: Pass the node with --device, not with -v, or add a --device-cgroup-rule for its major number.
        commands: ["docker run --device {path} IMAGE"]
      - {where: board, text: "For a systemd service, add DeviceAllow={path|or:NODE} rw to its unit."}
    verify: "dd if={one-node.path} count=0  # in the container or service: must not be refused"
    sources: [*docker, https://man7.org/linux/man-pages/man7/cgroups.7.html]

  - id: device.refused-by-policy
    on: [{probe: device-node, reason: confined}, {probe: dev-mem, reason: confined}]
    area: permission
    title: "{policy|or:A device policy} keeps {platform.unit|or:the process} from {all.path|or:the device}"
    explanation: A service or container may be refused a device whatever the node's mode, and even as root.
    fixes:
      - where: board
        when: {platform.unit: {exists: true}}
        text: Allow the node in a drop-in for the unit, and start it again.
        commands:
          - mkdir -p /etc/systemd/system/{platform.unit}.d
          - >-
            printf '[Service]\nPrivateDevices=no\nDeviceAllow=%s rw\n' {path}
            > /etc/systemd/system/{platform.unit}.d/npu-{path|base}.conf
          - systemctl daemon-reload && systemctl restart {platform.unit}
      - where: image
        when: {platform.unit: {exists: true}}
        text: "In the unit, set PrivateDevices=no and add DeviceAllow={path} rw."
      - where: container
        text: Pass the node with --device, not with -v.
        commands: ["docker run --device {path} IMAGE"]
    verify: npu-doctor check
    sources: [*docker, https://man7.org/linux/man-pages/man7/cgroups.7.html]

  - id: device.udev-pending
    on: {probe: device-node, reason: udev-pending}
    area: permission
    title: udev has not yet set the permissions of {path|or:the device}
    explanation: A new node belongs to root until udev has run its rules. A program that starts before then may not open
      it.
    fixes:
      - where: board
        text: Have udev run its rules, and wait for it. Start a service only after its device.
        commands: ["udevadm trigger --name-match={path}", udevadm settle]
    verify: *readable
    sources: [*modes, *devtmpfs]

  - id: devmem.compiled-out
    on: {probe: dev-mem, reason: compiled-out}
    area: kernel-module
    title: The kernel was built without /dev/mem
    explanation: >-
      CONFIG_DEVMEM is not set, so not even root can map physical memory, and making the node does not
      help.[[ {purpose}]]
    fixes:
      - {where: board, text: "Install a kernel that has CONFIG_DEVMEM=y, then reboot."}
      - {where: image, text: Add it to the kernel's configuration., commands: [CONFIG_DEVMEM=y]}
      - &host {where: host, when: {given.board: true}, text: "The kernel is the host's: make this change there."}
    verify: test -c /dev/mem
    sources: [&mem https://github.com/torvalds/linux/blob/master/drivers/char/mem.c]

  - id: devmem.locked-down
    on: {probe: dev-mem, reason: locked-down}
    area: permission
    title: Kernel lockdown forbids /dev/mem
    explanation: A locked-down kernel refuses it even to root, and cannot be unlocked while it runs.[[ {purpose}]]
    fixes:
      - where: board
        text: If your security policy allows, take lockdown= off the kernel's command line, then reboot.
      - {where: image, text: Do not force lockdown., commands: [CONFIG_LOCK_DOWN_KERNEL_FORCE_NONE=y]}
      - *host
    verify: &opens "dd if=/dev/mem count=0  # started as your program is: must not be refused"
    sources: [*mem]

  - id: devmem.missing
    on: {probe: dev-mem, reason: missing}
    area: device-node
    title: There is no /dev/mem
    explanation: The node was deleted or is hidden, or the kernel was built without CONFIG_DEVMEM.[[ {purpose}]]
    fixes:
      - where: board
        text: Make the node. For a service, turn PrivateDevices= off in its unit.
        commands: [test -c /dev/mem || mknod -m 600 /dev/mem c 1 1]
      - {where: image, text: Build the kernel with CONFIG_DEVMEM=y and CONFIG_DEVTMPFS_MOUNT=y.}
    verify: test -c /dev/mem
    sources: [*mem]

  - id: devmem.not-passed-in
    on: {probe: dev-mem, reason: not-passed-in}
    area: container
    title: /dev/mem was not passed into the container
    explanation: By default a container has neither the node nor CAP_SYS_RAWIO, which is needed to
      open it.[[ {purpose}]]
    fixes:
      - &rawio
        where: container
        text: Run it as root with the node and the capability. That gives it access to all of the host's hardware, as
          --privileged does.
        commands: [docker run --device /dev/mem --cap-add SYS_RAWIO IMAGE]
    verify: *opens
    sources: [*mem, *docker]

  - id: devmem.no-capability
    on: {probe: dev-mem, reason: no-capability}
    area: permission
    title: "{user|or:The program} lacks the privilege to open /dev/mem"
    explanation: >-
      Opening it needs CAP_SYS_RAWIO. Normally only root outside a container has that. Neither chmod nor a group can
      replace it.[[ {purpose}]]
    fixes:
      - &as-root
        where: board
        when: {platform.container: false}
        text: Run it as root, passing the two paths that even sudo -E drops. For a service, set User=root in its unit.
        commands: ['sudo -E env LD_LIBRARY_PATH="$LD_LIBRARY_PATH" PYTHONPATH="$PYTHONPATH" {given.app|or:COMMAND}']
      - *rawio
    verify: *opens
    sources: [*mem]

  - id: devmem.denied
    on: {probe: dev-mem, reason: denied}
    area: permission
    title: The mode of /dev/mem refuses {user|or:the program}
    explanation: Besides CAP_SYS_RAWIO, the account needs permission to read and write the node.[[ {purpose}]]
    fixes:
      - *as-root
      - {where: image, text: "Install a udev rule that gives the node to the service's group, with mode 0660."}
    verify: *opens
    sources: [*mem]
