tests:
  - name: nxp-builds-differ
    board: nxp-evk
    change:
      files:
        /usr/lib/libGAL.so: &older
          elf: {exports: [gcoVX_Initialize], strings: ["$VERSION$6.4.11:711242:0a1b2c3d4$", "HAL user version: %d"]}
    fires: galcore.builds-refused
    says: [6.4.11.711242, 6.4.11.745085, 6.6.3-1.0.0]
    quiet: [galcore.libraries-mixed]
  - name: nxp-builds-differ-by-kernel-log
    board: nxp-evk
    change:
      remove: [/sys/kernel/debug]
      files: {/var/log/dmesg: "[    2.104211] Galcore version 6.4.11.p3.1049711\n"}
    fires: galcore.builds-refused
    says: ["1049711"]
  - name: nxp-builds-differ-in-an-image
    board: nxp-verdin-image
    change: {files: {/usr/lib/libGAL.so: *older}}
    fires: galcore.builds-refused
    says: [galcore.ko, "398061"]
  - name: nxp-builds-differ-from-the-kernel-image
    board: nxp-evk
    change: {image: true, files: {/boot/Image: "ARMd $VERSION$6.4.11:684571$"}}
    fires: galcore.builds-refused
  - name: nxp-other-libgal-on-the-path
    board: nxp-evk
    change: {env: {LD_LIBRARY_PATH: /opt/sdk/lib}, files: {/opt/sdk/lib/libGAL.so: *older}}
    fires: galcore.builds-refused
    says: [take /opt/sdk/lib out]
  - {name: nxp-unused-libgal-healthy, board: nxp-evk, change: {files: {/opt/sdk/lib/libGAL.so: *older}}, healthy: true}
  - name: nxp-module-updated-but-not-running
    board: nxp-verdin
    change: {files: {/sys/kernel/debug/gc/version: 6.4.3.p2.336687+fslc built at builder}}
    fires: galcore.builds-differ
    severity: warning
    says: [right build already]
  - name: nxp-container-builds-likely-differ
    board: nxp-container
    change: {files: {/usr/lib/libGAL.so: *older}}
    fires: galcore.builds-likely-differ
    severity: warning
  - name: nxp-container-builds-refused
    board: nxp-container
    change: {files: {/usr/lib/libGAL.so: *older}}
    log: "[     1] HAL user version: 6.4.11.711242\n[     2] HAL kernel version: 6.4.11.745085"
    fires: galcore.builds-likely-differ
    severity: error
  - name: nxp-libraries-mixed
    board: nxp-evk
    change: {files: {/usr/lib/libCLC.so: {elf: {strings: ["$VERSION$6.4.3:398061:d8f61bc84$"]}}}}
    fires: galcore.libraries-mixed
    severity: warning
  - name: nxp-log-hal-versions
    log: |
      [     1] HAL user version 6.4.11.608260
      [     2] HAL kernel version 6.4.11.658245
      E [Init:194]Create tensor fail!
    near_miss: "HAL user version: 6.4.11.658245"
    fires: galcore.builds-refused
    says: [6.4.11.p1.2]
  - {name: nxp-log-tensor-fails, log: "E [Init:194]Create tensor fail!", fires: galcore.builds-refused}
  - name: nxp-driver-without-build-number
    board: nxp-evk
    change: {remove: [/sys/kernel/debug], files: {/var/log/dmesg: "[    2.104211] Galcore version 6.4.8.7.1.1.1\n"}}
    fires: galcore.builds-refused
  - name: nxp-builds-differ-from-the-mounted-host
    board: nxp-container
    change:
      files:
        /host/etc/hostname: imx8mp-lpddr4-evk
        /host/usr/lib/os-release: NAME=NXP
        /host/sys/kernel/debug/gc/version: 6.4.11.p3.1049711 built at builder
    fires: galcore.builds-refused
    says: ["1049711"]
