tests:
  - {name: qualcomm-required-but-absent, board: qualcomm-rb3, change: {remove: [/usr/lib/libQnn*]},
     given: {require: qnn}, fires: library.missing, says: [libQnnHtp.so, qairt-sdk]}
  - name: qualcomm-backend-off-path
    board: qualcomm-rb3
    change:
      remove: [/usr/lib/libQnn*]
      files:
        /opt/qairt/lib/libQnnHtp.so: {elf: {exports: [QnnInterface_getProviders]}}
        /opt/qairt/lib/libQnnHtpV68Stub.so: {elf: {needed: [libcdsprpc.so]}}
        /opt/qairt/lib/libQnnHtpPrepare.so: {elf: {}}
    given: {app: /usr/bin/qnn-net-run}
    fires: qualcomm.backend-off-path
    severity: warning
  - name: qualcomm-only-the-htp-backend-on-v66
    board: qualcomm-voxl2
    change: {remove: [/usr/lib/libS*], files: {/usr/lib/libQnnHtp.so: {elf: {}}}}
    fires: library.missing
    says: [libQnnDsp.so, v66]
  - {name: qualcomm-stub-missing, board: qualcomm-rb3, change: {remove: [/usr/lib/libQnnHtpV68Stub.so]},
     fires: qualcomm.stub-missing, says: [libQnnHtpV68Stub.so]}
  - name: qualcomm-stub-lacks-a-loader
    board: qualcomm-rb3
    change:
      files:
        /usr/lib/libQnnHtpV68Stub.so:
          elf: {exports: [stubLoadTransportFuncs], strings: [&old v2.25.0.240728104910_97711]}
    fires: qualcomm.stub-incompatible
    says: [stubLoadDspQueueFuncs, v2.25.0, v2.34.0]
  - name: qualcomm-skel-of-another-sdk
    board: qualcomm-rb3
    change: {files: {/usr/lib/rfsa/adsp/libQnnHtpV68Skel.so: {elf: {machine: hexagon, flags: 0x68, strings: [*old]}}}}
    fires: qualcomm.builds-differ
    says: [libQnnHtpV68Skel.so, v2.25.0, v2.34.0]
  - name: qualcomm-prepare-of-another-sdk
    board: qualcomm-rb3
    change: {files: {/usr/lib/libQnnHtpPrepare.so: {elf: {strings: [*old]}}}}
    fires: qualcomm.builds-differ
  - name: qualcomm-snpe-stub-of-another-sdk
    board: qualcomm-voxl2
    change: {files: {/usr/lib/libSnpeDspV66Stub.so: {elf: {strings: [*old]}}}}
    fires: qualcomm.snpe-builds-differ
    severity: warning
  - name: qualcomm-sdk-folder-too-new
    board: qualcomm-voxl2
    change: {files: {/usr/lib/libSNPE.so: {elf: {needed: {libc.so.6: [dlopen@GLIBC_2.34]}}}}}
    given: {app: /usr/bin/snpe-net-run}
    fires: qualcomm.sdk-too-new
    says: [lib/aarch64-ubuntu-gcc7.5]
  - name: qualcomm-android-libraries-on-linux
    board: qualcomm-rb3
    change: {files: {/usr/lib/libQnnHtp.so: {elf: {needed: [libc.so, liblog.so]}}}}
    fires: qualcomm.sdk-other-system
  - name: qualcomm-hexagon-system-library-over-the-cpus
    board: qualcomm-rb3
    change: {files: {/usr/lib/libQnnSystem.so: {elf: {machine: hexagon}}}}
    fires: qualcomm.sdk-other-system
    says: [hexagon]
  - {name: qualcomm-client-missing, board: qualcomm-rb3, change: {remove: [/usr/lib/libcdsprpc*]},
     fires: library.missing, says: [libcdsprpc.so, fastrpc]}
  - {name: qualcomm-client-link-missing, board: qualcomm-rb3, change: {remove: [/usr/lib/libcdsprpc.so]},
     fires: library.link-missing}
  - name: qualcomm-open-client-on-vendor-kernel
    board: qualcomm-voxl2
    change: {files: {/usr/lib/libcdsprpc.so: {elf: {strings: [/dev/fastrpc-cdsp]}}}}
    fires: qualcomm.client-other-kernel
  - name: qualcomm-delegate-without-system-library
    board: qualcomm-rb3
    change:
      remove: [/usr/lib/libQnnSystem.so]
      files:
        /usr/lib/libQnnTFLiteDelegate.so:
          elf: {exports: [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]}
    healthy: true

  - name: qualcomm-shell-missing
    board: qualcomm-image
    change: {remove: [/usr/share/qcom/rb3]}
    fires: qualcomm.shell-missing
    says: [hexagon-dsp-binaries-thundercomm-rb3gen2-cdsp, c3-00134]
  - {name: qualcomm-container-without-dsp-files, board: qualcomm-container, change: {remove: [/usr/share/qcom]},
     fires: qualcomm.shell-missing, says: ["-v /usr/share/qcom:/usr/share/qcom:ro"]}
  - {name: qualcomm-vendor-shell-missing, board: qualcomm-voxl2, change: {remove: [/dsp]},
     fires: qualcomm.shell-missing, severity: warning, says: [dspso]}
  - name: qualcomm-shell-of-another-build
    board: qualcomm-rb3
    change:
      files:
        /usr/share/qcom/rb3/dsp/cdsp/fastrpc_shell_unsigned_3:
          elf: {machine: hexagon, flags: 0x68, strings: [/w/CRMBuild/CDSP.HT.2.5.c3-00077-KODIAK-1_20240101_0/a.c]}
    fires: qualcomm.shell-other-build
    says: [c3-00077, c3-00134]
  - name: qualcomm-vendor-firmware-of-another-build
    board: qualcomm-voxl2
    change: {files: {/firmware/image/cdsp.b04: "QC_IMAGE_VERSION_STRING=CDSP.HT.2.3.c1-00099-SM8250-1\n"}}
    fires: qualcomm.shell-other-build
    severity: warning
  - {name: qualcomm-machine-unknown, board: qualcomm-container, change: {env: {MACHINE_NAME: null}},
     fires: dsp.machine-unknown}
  - {name: qualcomm-renamed-board, board: qualcomm-rb3, change: {tree: {/: {model: Acme Camera}}},
     fires: dsp.no-board-folder}
  - {name: qualcomm-dsp-library-missing, board: qualcomm-rb3, change: {remove: [/usr/share/qcom/rb3/dsp/cdsp/libc*]},
     fires: qualcomm.dsp-library-missing}
  - {name: qualcomm-skel-missing, board: qualcomm-rb3, change: {remove: [/usr/lib/rfsa]},
     fires: qualcomm.skel-missing, says: [hexagon-v68/unsigned, qairt-sdk-hexagon-v68, wrynose]}
  - name: qualcomm-skel-off-path
    board: qualcomm-voxl2
    change: {env: {ADSP_LIBRARY_PATH: /dsp}}
    fires: qualcomm.skel-off-path
    says: ['export ADSP_LIBRARY_PATH="/opt/snpe/dsp;/dsp"']
  - {name: qualcomm-skel-beside-the-backend, board: qualcomm-phone, change: {env: {ADSP_LIBRARY_PATH: null}},
     fires: qualcomm.skel-needs-variable, severity: warning}
  - name: qualcomm-skel-beside-the-backend-and-a-log
    board: qualcomm-phone
    change: {env: {ADSP_LIBRARY_PATH: null}}
    log: "QnnDsp <E> DspTransport.openSession qnn_open failed, 0x80000406, prio 100"
    fires: qualcomm.skel-needs-variable
    severity: error
  - {name: qualcomm-colons, board: qualcomm-voxl2, change: {env: {ADSP_LIBRARY_PATH: "/opt/snpe/dsp:/dsp"}},
     fires: dsp.colon-separated}
  - {name: qualcomm-colons-likely, board: qualcomm-phone, change: {env: {ADSP_LIBRARY_PATH: "/data/local/tmp:/dsp"}},
     fires: qualcomm.colons-likely, severity: warning}
  - name: qualcomm-colons-likely-on-linux
    board: qualcomm-rb3
    change:
      remove: [/usr/lib/rfsa]
      env: {ADSP_LIBRARY_PATH: "/usr/lib:/dsp"}
      files: {/usr/lib/libQnnHtpV68Skel.so: {elf: {machine: hexagon, flags: 0x68}}}
    fires: qualcomm.colons-likely
  - {name: qualcomm-variable-shadowed, board: qualcomm-phone, change: {env: {DSP_LIBRARY_PATH: /vendor/dsp}},
     fires: dsp.variable-ignored}
  - name: qualcomm-healthy-onnxruntime-sets-the-path
    board: qualcomm-rb3
    change:
      remove: [/usr/lib/rfsa]
      files:
        /usr/lib/libQnnHtpV68Skel.so: {elf: {machine: hexagon, flags: 0x68}}
        /usr/lib/libonnxruntime.so.1: {elf: {}}
        /usr/bin/detect: {elf: {needed: [libonnxruntime.so.1]}}
    given: {app: /usr/bin/detect}
    healthy: true
  - name: qualcomm-delegate-link-dangling
    board: qualcomm-rb3
    change:
      files: {/usr/lib/libQnnTFLiteDelegate.so: {link: gone.so}}
    fires: library.missing
    severity: warning
    says: [leads nowhere]
  - name: qualcomm-healthy-with-both-kinds-of-node
    board: qualcomm-q6a
    change:
      files:
        /dev/adsprpc-smd: {device: "237:0", mode: "0666", class: fastrpc}
        /usr/lib/libcdsprpc.so.1:
          elf: {exports: [remote_handle64_open], strings: [/dev/adsprpc-smd, ";/usr/lib/rfsa/adsp;/usr/lib/dsp;"]}
    healthy: true
