tests:
  - name: common-node-disabled
    board: common-acme
    change: {tree: &off {"&npu": {status: disabled}}}
    fires: tree.node-disabled
    says: ['/npu@1000', '&npu . status = "okay"']
  - name: common-node-missing
    board: common-acme
    change: {tree: {/npu@1000: null}}
    fires: tree.node-missing
    says: ['acme,npu']
  - name: common-property-missing
    board: common-acme
    change: {tree: {"&npu": {clocks: null}}}
    fires: tree.property-missing
    says: [lacks clocks]
  - name: common-overlay-file-missing
    board: common-overlays-txt
    change: {remove: [/boot/overlays], tree: *off}
    fires: boot.overlay-file-missing
    says: [npu.dtbo, IMAGE_BOOT_FILES]
  - name: common-overlay-file-missing-mender
    board: common-mender
    change: {remove: [/boot/overlays], tree: *off}
    fires: boot.overlay-file-missing
    says: [mender-toradex]
  - name: common-overlay-file-missing-next-boot
    board: common-overlays-txt
    change: {remove: [/boot/overlays/npu.dtbo]}
    severity: info
    fires: boot.overlay-file-missing
    says: [next boot]
  - name: common-overlay-file-missing-image
    board: common-image
    change: {remove: [/boot/overlays/npu.dtbo]}
    severity: error
    fires: boot.overlay-file-missing
  - name: common-overlay-without-symbols
    board: common-overlays-txt
    change: {tree: *off, files: {/boot/acme-one.dtb: {dtb: {}, symbols: false}}}
    fires: boot.overlay-inapplicable
    says: ['-@']
  - name: common-carriage-return
    board: common-overlays-txt
    change: {tree: *off, files: {/boot/overlays.txt: "fdt_overlays=npu.dtbo\r\n"}}
    fires: boot.carriage-return
    says: ['sed -i .* /boot/overlays.txt']
  - name: common-not-selected-overlays-txt
    board: common-overlays-txt
    change: {tree: *off, files: {/boot/overlays.txt: fdt_overlays=camera.dtbo}}
    fires: boot.overlay-not-selected
    says: [fdt_overlays=camera.dtbo npu.dtbo, TEZI_]
  - name: common-not-selected-uenv
    board: common-uenv
    change: {tree: *off, files: {/boot/uEnv.txt: "dorprocboot=1\nname_overlays=acme/camera.dtbo\n"}}
    fires: boot.overlay-not-selected
    says: [name_overlays=acme/camera.dtbo acme/npu.dtbo]
  - name: common-not-selected-extlinux
    board: common-extlinux
    change:
      tree: *off
      files:
        /boot/extlinux/extlinux.conf: |
          LABEL one
            KERNEL /Image
            FDT /acme-one.dtb
            FDTOVERLAYS /overlays/camera.dtbo
    fires: boot.overlay-not-selected
    says: ['FDTOVERLAYS /overlays/camera.dtbo /overlays/npu.dtbo', U_BOOT_FDT_OVERLAYS]
  - name: common-not-selected-extlinux-no-list
    board: common-extlinux
    change:
      tree: *off
      files: {/boot/extlinux/extlinux.conf: "label one\n  kernel /Image\n  fdt /acme-one.dtb\n"}
    fires: boot.overlay-not-selected
    says: [fdtoverlays /overlays/npu.dtbo]
  - name: common-not-selected-extlinux-no-dtb
    board: common-extlinux
    change:
      tree: *off
      files: {/boot/extlinux/extlinux.conf: "label one\n  kernel /Image\n  fdtoverlays /overlays/npu.dtbo\n"}
    fires: boot.overlay-not-selected
    says: [1a fdt /acme-one.dtb]
  - name: common-selection-missing
    board: common-overlays-txt
    change: {remove: [/boot/overlays.txt], tree: *off}
    fires: boot.selection-missing
    says: ["fdt_overlays=npu.dtbo'? > /boot/overlays.txt"]
  - name: common-other-dtb
    board: common-extlinux
    change:
      remove: [/boot/overlays]
      tree: *off
      files:
        /boot/acme-one-npu.dtb: {dtb: {"&npu": {status: okay}}}
        /boot/extlinux/extlinux.conf: "label one\n  kernel /Image\n  fdt /acme-one.dtb\n"
    fires: boot.other-dtb
    says: [acme-one-npu.dtb]
  - name: common-reboot-needed
    board: common-overlays-txt
    change: {tree: *off, files: {/boot/overlays.txt: {modified: 2000}}}
    fires: boot.reboot-needed
  - name: common-tree-not-applied
    board: common-overlays-txt
    change: {tree: *off}
    fires: boot.tree-not-applied
    says: [fw_printenv]
  - name: common-tree-not-applied-mender
    board: common-mender
    change: {tree: *off}
    fires: boot.tree-not-applied
    says: ['fw_setenv overlays_prefix boot/overlays/']
  - name: common-dtb-unusable
    board: common-extlinux
    change: {image: true, files: {/boot/acme-one.dtb: {size: 60}}}
    given: {soc: acme1}
    fires: boot.dtb-unusable
    says: [acme-one.dtb]
  - name: common-some-boards
    board: common-acme
    change:
      image: true
      files:
        /boot/acme-one.dtb: {dtb: {}}
        /boot/acme-two.dtb: {dtb: {/: {compatible: ["acme,two", "acme,soc"]}, "&npu": {status: disabled}}}
    severity: warning
    fires: boot.some-boards
    says: [acme-two.dtb]
  - name: common-not-reserved
    board: common-acme
    change: {tree: {"&dsp_memory": {status: disabled}}}
    fires: memory.not-reserved
    says: ['0xa0000000']
  - name: common-not-no-map
    board: common-acme
    change: {tree: {"&dsp_memory": {no-map: null}}}
    fires: memory.not-no-map
    says: ['dsp@a0000000']
  - name: common-cma-too-small
    board: common-acme
    change: {files: {/proc/meminfo: "CmaTotal: 32768 kB\nCmaFree: 30000 kB\n"}}
    severity: warning
    fires: memory.cma-too-small
    says: [cma=256M]
  - name: common-unrelated-overlay-fails
    board: common-image
    change: &stale {files: {/boot/overlays/camera.dtbo: {overlay: {"&gone": {status: okay}}}}}
    fires: boot.overlay-inapplicable
    severity: error
    says: [camera.dtbo, no label gone]
  - {name: common-unrelated-overlay-will-fail, board: common-overlays-txt, change: *stale,
     fires: boot.overlay-inapplicable, severity: warning}
  - {name: common-overlay-cut, board: common-image, change: {files: {/boot/overlays/camera.dtbo: {size: 60}}},
     fires: boot.overlay-inapplicable, says: [camera.dtbo]}
  - {name: common-overlay-empty, board: common-image, change: {files: {/boot/overlays/camera.dtbo: ""}},
     fires: boot.overlay-skipped}
  - {name: common-kernel-empty, board: common-image, change: {files: {/boot/Image: ""}}, fires: boot.kernel-damaged}
  - {name: common-kernel-cut, board: common-image, change: {files: {/boot/Image.gz: {hex: 1f8b0800000000000003ed}}},
     fires: boot.kernel-damaged}
  - {name: common-candidate-dtb-cut, board: common-image, change: {files: {/boot/acme-two.dtb: {dtb: {}, size: 100}}},
     fires: boot.dtb-damaged, says: [acme-two.dtb]}
  - name: common-extlinux-rejected
    board: common-extlinux
    change: {image: true, files: {/boot/extlinux/extlinux.conf: "include gone.conf\n"}}
    fires: boot.config-rejected
    says: [gone.conf]
  - name: common-extlinux-second-overlays-line
    board: common-extlinux
    change:
      image: true
      files:
        /boot/extlinux/extlinux.conf: |
          label one
            fdt /acme-one.dtb
            fdtoverlays /overlays/camera.dtbo
            fdtoverlays /overlays/npu.dtbo
    fires: boot.overlay-not-selected
    says: ["extlinux.conf:4", '3s\|']
  - name: common-uenv-quoted-list
    board: common-uenv
    change: {image: true, files: {/boot/uEnv.txt: 'name_overlays="acme/camera.dtbo acme/npu.dtbo"'}}
    fires: boot.quoted-list
  - name: common-uenv-script-cannot-be-followed
    board: common-uenv
    change:
      image: true
      files: {/boot/uEnv.txt: "uenvcmd=if gpio input 3; then setenv name_overlays acme/npu.dtbo; fi"}
    quiet: [boot.overlay-not-selected, tree.node-disabled]
