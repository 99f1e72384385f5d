boards:
  - id: nxp-evk-python
    extends: nxp-evk
    files:
      /usr/bin/python3: {mode: "0755", elf: {interpreter: /lib/ld-linux-aarch64.so.1}}
      /usr/lib/python3.11/site-packages/tflite_runtime/__init__.py: ""
      /usr/lib/python3.11/site-packages/tflite_runtime-2.14.0.dist-info/METADATA: ""
      /opt/detect.py: "#!/usr/bin/python3\nimport tflite_runtime.interpreter\n"
      /opt/detect:
        {mode: "0755", elf: {interpreter: /lib/ld-linux-aarch64.so.1, needed: [libtensorflow-lite.so.2.14.0]}}
  - id: nxp-toradex-container
    extends: nxp-container
    kernel: 6.6.54-7.1.0
    files:
      /host/etc/hostname: verdin-imx8mp
      /host/usr/lib/os-release: NAME=TDX
      /host/usr/lib/libGAL.so: &right
        elf: {exports: [gcoVX_Initialize], strings: ["$VERSION$6.4.11:745085:0a1b2c3d4$", "HAL user version: %d"]}

tests:
  - name: nxp-libgal-of-older-series
    board: nxp-evk
    change:
      files:
        /usr/lib/libGAL.so: &series {elf: {exports: [gcoVX_Initialize], strings: ["$VERSION$6.4.3:336687:d8f61bc84$"]}}
    fires: galcore.series-differ
    severity: error
    says: [6.4.3.336687, 6.4.11.745085]
  - name: nxp-older-series-under-run
    board: nxp-evk
    change: {files: {/usr/lib/libGAL.so: *series}}
    given: &refused {exit_status: 1, measured: {failed_call: {path: /dev/galcore, call: ioctl 0x7530, error: ENOTTY}}}
    fires: galcore.series-differ
    says: [ioctl 0x7530]
    quiet: [galcore.builds-refused, run.call-refused]
  - name: nxp-older-series-in-a-selftest
    board: nxp-evk
    change: {files: {/usr/lib/libGAL.so: *series}}
    log: &not-applied "ERROR: Failed to apply EXTERNAL delegate."
    given: {measured: {result: failed, stack: "galcore:tflite"}}
    fires: galcore.series-differ
    quiet: [tflite.delegate-failed]
  - name: nxp-first-request-refused-by-a-hidden-driver
    board: nxp-container
    change: {kernel: 6.6.54-7.1.0}
    given: *refused
    log: *not-applied
    fires: galcore.builds-refused
    quiet: [tflite.delegate-failed]
  - name: nxp-older-series-in-a-container
    board: nxp-container
    change: {files: {/usr/lib/libGAL.so: *series}}
    fires: galcore.builds-likely-differ
    severity: warning
  - name: nxp-log-hal-versions-look-equal
    log: "[     1] HAL user version 6.4.6.5.351518\n[     2] HAL kernel version 6.4.6.5.351518"
    near_miss: "Galcore version 6.4.6.5.351518"
    fires: galcore.builds-refused
    says: ["libGAL.so 6.4.6.5.351518 does not match the galcore driver(\\n|$| [^6])"]

  - {name: nxp-container-like-its-host-healthy, board: nxp-toradex-container, healthy: true}
  - name: nxp-container-unlike-its-host
    board: nxp-toradex-container
    change: {files: {/usr/lib/libGAL.so: *series}}
    fires: galcore.builds-unlike-host
    severity: warning
    says: [6.4.3.336687, 6.4.11.p2.4]
  - name: nxp-container-fits-the-driver-but-not-its-host
    board: nxp-toradex-container
    change: {files: {/host/usr/lib/libGAL.so: *series, /var/log/dmesg: "[    2.1] Galcore version 6.4.11.p2.745085\n"}}
    healthy: true

  - name: nxp-shader-library-of-other-build
    board: nxp-evk
    change: {files: {/usr/lib/libVSC.so: {elf: {strings: ["$VERSION$6.4.11:711242:0a1b2c3d4$"]}}}}
    fires: galcore.openvx-mixed
    severity: warning
    says: [libVSC.so 6.4.11.711242]
  - name: nxp-shader-library-of-same-build
    board: nxp-evk
    change: {files: {/usr/lib/libVSC.so: {elf: {strings: ["$VERSION$6.4.11:745085:ffffffff$"]}}}}
    healthy: true
  - name: nxp-packages-of-two-releases
    board: nxp-evk
    change:
      files:
        /var/lib/opkg/status: |
          Package: libgal-imx
          Version: 1:6.4.11.p2.4-aarch64-r0

          Package: libopenvx-imx-dev
          Version: 1:6.4.11.p2.4-aarch64-r0

          Package: libopenvx-imx
          Status: install ok installed
          Version: 1:6.4.3.p4.6-aarch64-r0
    fires: galcore.openvx-mixed
    says: [libopenvx-imx 6.4.3.p4 and libgal-imx 6.4.11.p2]
  - name: nxp-packages-of-one-build
    board: nxp-evk
    change:
      files:
        /var/lib/dpkg/status: |
          Package: libgal-imx
          Version: 1:6.4.11.p2.4-aarch64-r0

          Package: libopenvx-imx
          Version: 1:6.4.11.p2.8-aarch64-r1
    healthy: true

  - {name: nxp-python-healthy, board: nxp-evk-python, given: {app: /opt/detect.py}, healthy: true}
  - name: nxp-wheel-of-other-release
    board: nxp-evk-python
    change: &wheel
      files:
        /usr/local/lib/python3.11/site-packages/tflite_runtime/__init__.py: ""
        /usr/local/lib/python3.11/site-packages/tflite_runtime-2.7.0.dist-info/METADATA: ""
    given: {app: /opt/detect.py}
    fires: nxp.interpreter-of-other-release
    severity: warning
    says: [2.7.0, 2.14.0, /usr/local/lib/python3.11/site-packages/tflite_runtime]
  - {name: nxp-wheel-unused-by-the-program, board: nxp-evk-python, change: *wheel, given: {app: /opt/detect},
     healthy: true}
  - name: nxp-program-with-other-tflite
    board: nxp-evk-python
    change:
      files:
        /usr/lib/libtensorflow-lite.so.2.9.1: &tflite {elf: {exports: [entry]}}
        /opt/detect:
          {mode: "0755", elf: {interpreter: /lib/ld-linux-aarch64.so.1, needed: [libtensorflow-lite.so.2.9.1]}}
    given: {app: /opt/detect}
    fires: nxp.interpreter-of-other-release
    says: [Build the program against TensorFlow Lite 2.14.0]
  - name: nxp-imx93-wheel-of-other-release
    board: nxp-imx93
    change:
      files:
        /usr/lib/python3.11/site-packages/tflite_runtime/__init__.py: ""
        /usr/lib/python3.11/site-packages/tflite_runtime-2.14.0.dist-info/METADATA: ""
        /usr/lib/libtensorflow-lite.so.2.16.2: *tflite
        /usr/lib/libethosu_delegate.so:
          elf:
            needed: [libtensorflow-lite.so.2.16.2]
            exports: &plugin [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]
    fires: nxp.interpreter-of-other-release
  - name: nxp-imx95-wheel-of-other-release
    board: nxp-imx95
    change:
      files:
        /usr/lib/python3.13/site-packages/tflite_runtime/__init__.py: ""
        /usr/lib/python3.13/site-packages/tflite_runtime-2.14.0.dist-info/METADATA: ""
        /usr/lib/libneutron_delegate.so: {elf: {needed: [libtensorflow-lite.so.2.19.0], exports: *plugin}}
    fires: nxp.interpreter-of-other-release

  - name: nxp-only-copy-of-libgal-is-for-another-driver
    board: nxp-evk
    change: {remove: [/usr/lib/libGAL.so], files: {/opt/old/lib/libGAL.so: *series}}
    fires: library.missing
    says: ["would not help: libGAL.so is 6.4.3.336687"]
  - name: nxp-second-copy-of-libgal-fits
    board: nxp-evk
    change: {remove: [/usr/lib/libGAL.so], files: {/opt/a/lib/libGAL.so: *series, /opt/b/lib/libGAL.so: *right}}
    fires: library.off-path
    says: ['LD_LIBRARY_PATH="/opt/b/lib']
  - name: nxp-copy-needs-a-newer-glibc
    board: nxp-evk
    change:
      remove: [/usr/lib/libtim-vx.so]
      files: {/opt/sdk/lib/libtim-vx.so: {elf: {needed: {libc.so.6: [malloc@GLIBC_2.41]}}}}
    fires: library.missing
    says: [GLIBC_2.41]
  - name: nxp-copy-would-bring-another-libgal
    board: nxp-evk
    change: {remove: [/usr/lib/libtim-vx.so], files: {/opt/old/libtim-vx.so: {elf: {}}, /opt/old/libGAL.so: *series}}
    fires: library.missing
    says: ["would not help: libGAL.so is 6.4.3.336687"]
  - name: nxp-longer-name-is-for-another-processor
    board: nxp-evk
    change: {remove: [/usr/lib/libtim-vx.so], files: {/usr/lib/libtim-vx.so.1.2: {elf: {machine: x86_64}}}}
    quiet: [library.link-missing]
