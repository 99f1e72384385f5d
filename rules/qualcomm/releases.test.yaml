boards:
  # The package's QNN is newer than the system's, and lies beside it.
  - id: qualcomm-plugin
    extends: qualcomm-rb3
    files:
      /usr/bin/python3: {mode: "0755", elf: {interpreter: /lib/ld-linux-aarch64.so.1}}
      /opt/run.py: "#!/usr/bin/python3\nimport onnxruntime\nimport onnxruntime_qnn\n"
      /usr/lib/python3/dist-packages/onnxruntime/__init__.py: ""
      /usr/lib/python3/dist-packages/onnxruntime-1.24.1.dist-info/METADATA: ""
      /usr/lib/python3/dist-packages/onnxruntime_qnn/__init__.py: ""
      /usr/lib/python3/dist-packages/onnxruntime_qnn-2.3.0.dist-info/RECORD: "onnxruntime_qnn/__init__.py,,\n"
      /usr/lib/python3/dist-packages/onnxruntime_qnn-2.3.0.dist-info/METADATA: |
        Name: onnxruntime-qnn
        Requires-Dist: numpy>=1.21.6
        Requires-Dist: onnxruntime>=1.24.2
      /usr/lib/python3/dist-packages/onnxruntime_qnn/libQnnHtp.so:
        elf: {exports: [QnnInterface_getProviders], rpath: $ORIGIN, strings: [&newer v2.47.0.260601114230]}
      /usr/lib/python3/dist-packages/onnxruntime_qnn/libQnnHtpV68Stub.so:
        elf: {needed: [libcdsprpc.so], strings: [*newer]}
      /usr/lib/python3/dist-packages/onnxruntime_qnn/libQnnHtpV68Skel.so: &newer-skel
        elf: {machine: hexagon, flags: 0x68, strings: [*newer]}

tests:
  - name: qualcomm-delegate-of-other-release
    board: qualcomm-rb3
    change: &delegate
      files:
        /usr/lib/libQnnTFLiteDelegate.so:
          elf: {exports: &plugin [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate], strings: [*newer]}
    fires: qualcomm.companion-of-other-release
    severity: warning
    says: [libQnnTFLiteDelegate.so is from QAIRT 2.47.0, 2.34.0]
  - {name: qualcomm-delegate-of-other-release-unused, board: qualcomm-rb3, change: *delegate,
     given: {app: /usr/bin/qnn-net-run}, healthy: true}
  - name: qualcomm-companions-of-one-release
    board: qualcomm-rb3
    change:
      files:
        /usr/lib/libQnnTFLiteDelegate.so: {elf: {exports: *plugin, strings: [&build v2.34.0.250424201103_119471]}}
        /usr/lib/libQnnHtpNetRunExtensions.so: {elf: {strings: ["AISW_VERSION: 2.34.0"]}}
        /usr/lib/libGenie.so: {elf: {}}
    healthy: true
  - name: qualcomm-extensions-of-other-release
    board: qualcomm-rb3
    change: {files: {/usr/lib/libQnnHtpNetRunExtensions.so: {elf: {strings: ["AISW_VERSION: 2.45.0"]}}}}
    given: {app: /usr/bin/qnn-net-run}
    fires: qualcomm.companion-of-other-release
  - name: qualcomm-genie-of-other-release
    board: qualcomm-rb3
    change:
      files:
        /usr/lib/libGenie.so: {elf: {strings: [*newer]}}
        /opt/chat: {mode: "0755", elf: {interpreter: /lib/ld-linux-aarch64.so.1, needed: [libGenie.so]}}
    given: {app: /opt/chat}
    fires: qualcomm.companion-of-other-release
  - name: qualcomm-tool-of-other-release
    board: qualcomm-rb3
    change: {files: {/usr/bin/qnn-net-run: {elf: {interpreter: /lib/ld-linux-aarch64.so.1, strings: [*newer]}}}}
    given: {app: /usr/bin/qnn-net-run}
    fires: qualcomm.companion-of-other-release

  - {name: qualcomm-plugin-beside-the-system-sdk, board: qualcomm-plugin, healthy: true}
  - name: qualcomm-plugin-reads-its-own-context
    board: qualcomm-plugin
    given: {app: /opt/run.py}
    assume: {model: {facts: {path: /m.bin, format: qnn-context, built_with: *newer}}}
    healthy: true
  - name: qualcomm-onnxruntime-older-than-plugin
    board: qualcomm-plugin
    change: &older
      remove: [/usr/lib/python3/dist-packages/onnxruntime-1*]
      files: {/usr/lib/python3/dist-packages/onnxruntime-1.20.1.dist-info/METADATA: ""}
    fires: qualcomm.onnxruntime-too-old
    severity: error
    says: [onnxruntime 1.20.1, onnxruntime==1.24.2]
  - {name: qualcomm-older-onnxruntime-unused, board: qualcomm-plugin, change: *older,
     given: {app: /usr/bin/qnn-net-run}, healthy: true}
  - name: qualcomm-variable-hides-the-plugins-skel
    board: qualcomm-plugin
    change: &variable {env: {ADSP_LIBRARY_PATH: /usr/lib/rfsa/adsp}}
    fires: qualcomm.plugin-gets-other-skel
    severity: warning
  - name: qualcomm-script-gets-the-systems-skel
    board: qualcomm-plugin
    change: *variable
    given: {app: /opt/run.py}
    fires: qualcomm.builds-differ
    says: [onnxruntime_qnn/libQnnHtp.so, /usr/lib/rfsa/adsp/libQnnHtpV68Skel.so]
  - name: qualcomm-script-sets-the-variable-itself
    board: qualcomm-plugin
    change:
      env: {ADSP_LIBRARY_PATH: /usr/lib/rfsa/adsp}
      files: {/opt/run.py: "#!/usr/bin/python3\nimport os, onnxruntime_qnn\ndel os.environ['ADSP_LIBRARY_PATH']\n"}
    given: {app: /opt/run.py}
    healthy: true
  - name: qualcomm-script-names-the-systems-backend
    board: qualcomm-plugin
    change:
      env: {ADSP_LIBRARY_PATH: /usr/lib/rfsa/adsp}
      files: {/opt/run.py: "#!/usr/bin/python3\nimport onnxruntime_qnn\nBACKEND = '/usr/lib/libQnnHtp.so'\n"}
    given: {app: /opt/run.py}
    healthy: true

  - name: qualcomm-dlc-of-newer-sdk
    board: qualcomm-voxl2
    assume: {model: {facts: {path: /m.dlc, format: dlc, built_with: 2.31.0.250130151446_114721}}}
    fires: qualcomm.dlc-newer
    severity: info
  - name: qualcomm-dlc-of-older-sdk
    board: qualcomm-voxl2
    assume: {model: {facts: {path: /m.dlc, format: dlc, built_with: 2.10.0.4541}}}
    quiet: [qualcomm.dlc-newer]

  - name: qualcomm-only-copy-of-skel-is-of-other-build
    board: qualcomm-rb3
    change: {remove: [&skel /usr/lib/rfsa/adsp/libQnnHtpV68Skel.so], files: {/opt/a/libQnnHtpV68Skel.so: *newer-skel}}
    fires: qualcomm.skel-missing
    says: ["would not help: libQnnHtpV68Skel.so is v2.47"]
  - name: qualcomm-second-copy-of-skel-fits
    board: qualcomm-rb3
    change:
      remove: [*skel]
      files:
        /opt/a/libQnnHtpV68Skel.so: *newer-skel
        /opt/b/libQnnHtpV68Skel.so: {elf: {machine: hexagon, flags: 0x68, strings: [*build]}}
    fires: qualcomm.skel-off-path
    says: ['ADSP_LIBRARY_PATH="/opt/b"']
  - name: qualcomm-only-copy-of-shell-is-of-other-firmware
    board: qualcomm-rb3
    change:
      remove: [/usr/share/qcom/rb3/dsp/cdsp/fastrpc_shell_unsigned_3]
      files:
        /opt/dsp/fastrpc_shell_unsigned_3:
          elf: {machine: hexagon, flags: 0x68,
                strings: [/w/CRMBuilds/CDSP.HT.2.5.c3-00077-KODIAK-1_20240101_000000/a.c]}
    fires: qualcomm.shell-missing
    says: ["would not help: .*00077"]
