# A fix fits the system at hand. A finding's words end with its fixes, so `$` shows that no other form follows.
boards:
  - id: common-zlib-needed
    extends: common-acme
    files:
      /usr/lib/libz.so.1: {elf: {}}
      /usr/lib/libacme-core.so.2: {elf: {needed: [libz.so.1], exports: [core_run]}}
  - {id: common-extlinux-without-debian, extends: common-extlinux, remove: [/etc/debian_version], image: true}

tests:
  - name: common-fix-on-yocto
    board: common-zlib-needed
    change:
      remove: [/usr/lib/libz.so.1]
      files: {/etc/os-release: 'PRETTY_NAME="Poky 5.0.4 (scarthgap)"'}
    fires: library.missing
    says: ['/usr/lib Install libz.* LD_LIBRARY_PATH\. +Install zlib\. IMAGE_INSTALL:append = " zlib"$']
  - name: common-fix-on-debian
    board: common-zlib-needed
    change:
      remove: [/usr/lib/libz.so.1]
      files: {/etc/os-release: 'PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"'}
    fires: library.missing
    says: ['zlib1g\. apt-get install --reinstall -y zlib1g .* LD_LIBRARY_PATH\. $']
  - name: common-fix-on-buildroot
    board: common-zlib-needed
    change:
      remove: [/usr/lib/libz.so.1]
      files: {/etc/os-release: 'ID=buildroot'}
    fires: library.missing
    says: ['/usr/lib Install libz.* LD_LIBRARY_PATH\. +Set [^.]*\. BR2_PACKAGE_ZLIB=y$']
  - name: common-fix-on-unknown-system
    board: common-zlib-needed
    change:
      remove: [/usr/lib/libz.so.1]
    fires: library.missing
    says: ['\(Yocto\) Install zlib\. IMAGE_INSTALL', '\(Buildroot\) .* BR2_PACKAGE_ZLIB=y$']
  - name: common-fix-with-sudo
    board: common-zlib-needed
    change:
      remove: [/usr/lib/libz.so.1]
      account: {name: app, groups: [video]}
      env: {ACME_NO_MEM: "1"}
      files: {/etc/os-release: 'PRETTY_NAME="Ubuntu 24.04 LTS"'}
    fires: library.missing
    says: ['zlib1g\. sudo apt-get install']
  - name: common-fix-with-sudo-around-redirection
    board: common-user
    change: {remoteprocs: {2000.dsp: {state: offline}}}
    fires: remoteproc.offline
    says: ['echo start \| sudo tee /sys/\S+/state']
  - name: common-fix-from-a-log-alone
    log: 'demo: error while loading shared libraries: libz.so.1: cannot open shared object file: No such file or directory'
    fires: library.missing
    says: ['On Debian or Ubuntu, install zlib1g', '\(Yocto\) Install zlib', '\(Buildroot\)', 'no longer name libz.so.1']
  - name: common-fix-names-the-layer
    log: 'OSError: libc++.so.1: cannot open shared object file: No such file or directory'
    fires: library.missing
    says: ['libcxx, from meta-clang']
  - name: common-fix-with-the-name-in-trixie
    board: common-acme
    change:
      files:
        /etc/os-release: PRETTY_NAME="Debian GNU/Linux 13 (trixie)"
        /usr/lib/libacme-core.so.2: {elf: {needed: [libglib-2.0.so.0], exports: [core_run]}}
    fires: library.missing
    says: ['-y libglib2.0-0t64']
  - name: common-fix-with-the-name-in-bionic
    board: common-acme
    change:
      files:
        /etc/os-release: PRETTY_NAME="Ubuntu 18.04.6 LTS (bionic)"
        /usr/lib/libacme-core.so.2: {elf: {needed: [libgcc_s.so.1], exports: [core_run]}}
    fires: library.missing
    says: ['-y libgcc1']

  # The release decides whether Yocto has a variable for extlinux.conf's overlays.
  - name: common-extlinux-on-arago-11
    board: common-extlinux-without-debian
    change:
      files:
        /etc/os-release: PRETTY_NAME="Arago 2025.01"
        /boot/extlinux/extlinux.conf: &no-list "label one\n  fdt /acme-one.dtb\n"
    fires: boot.overlay-not-selected
    says: ['extlinux.conf Before Yocto 5.2']
  - name: common-extlinux-on-torizon-6
    board: common-extlinux-without-debian
    change:
      files:
        /etc/os-release: PRETTY_NAME="TorizonCore 6.4.0+build.5"
        /boot/extlinux/extlinux.conf: *no-list
    fires: boot.overlay-not-selected
    says: ['extlinux.conf Before Yocto 5.2']
  - name: common-extlinux-on-torizon-7
    board: common-extlinux-without-debian
    change:
      files:
        /etc/os-release: PRETTY_NAME="Torizon OS 7.1.0+build.4"
        /boot/extlinux/extlinux.conf: *no-list
    fires: boot.overlay-not-selected
    says: ['extlinux.conf Before Yocto 5.2']
  - name: common-extlinux-on-qualcomm-1
    board: common-extlinux-without-debian
    change:
      files:
        /etc/os-release: PRETTY_NAME="Qualcomm Linux 1.6-ver.1.2"
        /boot/extlinux/extlinux.conf: *no-list
    fires: boot.overlay-not-selected
    says: ['extlinux.conf Before Yocto 5.2']
  - name: common-extlinux-on-qualcomm-2
    board: common-extlinux-without-debian
    change:
      files:
        /etc/os-release: PRETTY_NAME="Qualcomm Linux Reference Distro 2.0"
        /boot/extlinux/extlinux.conf: *no-list
    fires: boot.overlay-not-selected
    says: ['UBOOT_EXTLINUX_FDTOVERLAYS = "/overlays/npu.dtbo"$']
  - name: common-extlinux-on-walnascar
    board: common-extlinux-without-debian
    change:
      files:
        /etc/os-release: PRETTY_NAME="NXP i.MX Release Distro 6.12-walnascar (walnascar)"
        /boot/extlinux/extlinux.conf: *no-list
    fires: boot.overlay-not-selected
    says: ['UBOOT_EXTLINUX_FDTOVERLAYS = "/overlays/npu.dtbo"$']
