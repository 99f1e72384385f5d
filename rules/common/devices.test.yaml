tests:
  - name: common-device-missing
    board: common-acme
    change: {remove: [/dev/acme, /sys/class/acme]}
    fires: device.missing
    says: [/dev/acme]
  - name: common-device-not-created
    board: common-acme
    change: {remove: [/dev/acme]}
    fires: device.not-created
    says: [mknod -m 600 /dev/acme c 240 0]
  - name: common-device-not-passed-in
    board: common-container
    change: {remove: [/dev/acme]}
    fires: device.not-passed-in
    says: ['--device /dev/acme']
  - name: common-device-is-a-folder
    board: common-acme
    change: {files: {/dev/acme: {folder: true}}}
    fires: device.not-a-device
  - name: common-device-wrong-number
    board: common-acme
    change: {files: {/dev/acme: {device: "239:0"}}}
    fires: device.wrong-number
    says: [c 240 0]
  - name: common-device-not-in-group
    board: common-user
    change: {account: {name: app}}
    fires: device.not-in-group
    says: ['usermod -aG video app \|\| sudo addgroup app video', extrausers, BR2_ROOTFS_USERS_TABLES]
  - name: common-device-group-joined-after-login
    board: common-user
    change: {account: {name: app}, files: {/etc/group: "video:x:44:app\n"}}
    fires: device.not-in-group
    says: [session is older]
  - name: common-device-not-in-group-container
    board: common-user
    change: {account: {name: app}, files: {/.dockerenv: ""}}
    fires: device.not-in-group
    says: ['--group-add 44']
  - name: common-device-for-root-only
    board: common-user
    change: {files: {/dev/acme: {mode: "0600"}}}
    fires: device.denied
    says: ['KERNEL=="acme", GROUP="npu"', 99-npu-acme.rules, addgroup app npu]
  - name: common-device-udev-pending
    board: common-acme
    assume: {acme.node: {reason: udev-pending, facts: {path: /dev/acme, user: app}}}
    fires: device.udev-pending
    says: [udevadm settle]
  - name: common-devmem-compiled-out
    board: common-acme
    change: {remove: [/dev/mem], config: {DEVMEM: n}}
    fires: devmem.compiled-out
    says: [CONFIG_DEVMEM=y]
  - name: common-devmem-locked-down
    board: common-acme
    change: {files: {/sys/kernel/security/lockdown: "none [integrity] confidentiality"}}
    fires: devmem.locked-down
  - name: common-devmem-missing
    board: common-acme
    change: {remove: [/dev/mem]}
    fires: devmem.missing
  - name: common-devmem-not-passed-in
    board: common-container
    change: {remove: [/dev/mem]}
    fires: devmem.not-passed-in
    says: ['--cap-add SYS_RAWIO']
  - name: common-devmem-no-capability
    board: common-user
    change: {env: {ACME_NO_MEM: null}}
    fires: devmem.no-capability
    says: ['sudo -E env LD_LIBRARY_PATH=\S+ PYTHONPATH=', dd if=/dev/mem]
  - name: common-devmem-denied
    board: common-acme
    change: {account: {name: app, groups: [video], capabilities: 0x20000}}
    fires: devmem.denied
  - name: common-rootless-container
    board: common-container
    change:
      account: {name: root, groups: []}
      env: {ACME_NO_MEM: "1"}
      files:
        /proc/self/uid_map: "0 1000 1\n"
        /dev/acme: {device: "240:0", mode: "0060", group: nogroup, class: acme}
    fires: device.owner-not-mapped
  - name: common-lockdown-on-command-line
    board: common-container
    change: {files: {/proc/cmdline: "quiet lockdown=integrity\n"}}
    fires: devmem.locked-down
  - name: common-lockdown-without-its-module
    board: common-container
    change: {files: {/proc/cmdline: "lockdown=integrity lsm=yama,apparmor\n"}}
    healthy: true
