tests:
  - {name: ti-no-tidl-rt, board: ti-tda4vm, change: {remove: [/usr/lib/libvx_tidl*]}, fires: ti.library-missing}
  - name: ti-no-rpmsg-library
    board: ti-tda4vm
    change: {remove: [/usr/lib/libti_rpmsg*]}
    log: "could not load library libvx_tidl_rt.so"
    fires: ti.library-missing
    says: [libti_rpmsg_char.so.0]
  - name: ti-link-in-dev-package
    board: ti-tda4vm
    change: {remove: [/usr/lib/libtidl_onnxrt_EP.so]}
    fires: ti.link-missing
    says: [ln -sf libtidl_onnxrt_EP.so.1.0 /usr/lib/libtidl_onnxrt_EP.so]
  - name: ti-tidl-of-other-sdk
    board: ti-tda4vm
    change: {files: {/usr/lib/libvx_tidl_rt.so.1.0: {elf: {needed: [libtivision_apps.so.9.2.0]}}}}
    fires: ti.libraries-mixed
    says: [so.9.2.0, so.10.0.0]
  - name: ti-container-link-missing
    board: ti-tda4vm-container
    change: {remove: [/usr/lib/libtivision*]}
    fires: ti.library-not-linked
    says: [ln -sf /host/usr/lib/libtivision_apps.so.10.0.0]
  - name: ti-dlr-required
    board: ti-tda4vm
    change: {files: {/usr/dlr/libdlr.so: {elf: {exports: [CreateDLRModel]}}}}
    given: {require: "tidl:dlr"}
    log: "Could not find libdlr.so in model artifact. Using dlr from /usr/dlr/libdlr.so"
    healthy: true
  - name: ti-onnxruntime-required
    board: ti-tda4vm
    change: {remove: [/usr/lib/libonnx*, /usr/lib/python3.12]}
    given: {require: "tidl:onnxruntime"}
    fires: ti.onnxruntime-missing
  - name: ti-upstream-wheel
    board: ti-tda4vm
    change: &upstream
      remove: [/usr/lib/python3.12/site-packages/onnxruntime_tidl*]
      files:
        /usr/lib/python3.12/site-packages/onnxruntime-1.20.1.dist-info/METADATA: ""
        /usr/lib/python3.12/site-packages/onnxruntime/capi/onnxruntime_pybind11_state.so:
          elf: {strings: [CPUExecutionProvider]}
    given: {app: /opt/detect.py}
    fires: ti.onnxruntime-upstream
    says: [1.20.1, onnxruntime_tidl, pip uninstall]
  - {name: ti-upstream-wheel-no-app, board: ti-tda4vm, change: *upstream, fires: ti.onnxruntime-maybe-upstream,
     severity: warning}
  - {name: ti-upstream-wheel-unused, board: ti-tda4vm, change: *upstream, given: {app: /opt/detect},
     fires: ti.onnxruntime-spare-copy, severity: info}
  - name: ti-container-stale-wheel
    board: ti-tda4vm-container
    change:
      remove: [/usr/lib/python3.12/site-packages/onnxruntime_tidl*]
      files: {/usr/lib/python3.12/site-packages/onnxruntime_tidl-1.14.0+10000000.dist-info/METADATA: ""}
    fires: ti.onnxruntime-mismatch
    says: ["10000000", "10000005", /host/usr/lib]
  - name: ti-provider-older-than-onnxruntime
    board: ti-tda4vm
    change: {files: {/usr/lib/libtidl_onnxrt_EP.so.1.0: {elf: {exports: [TIDL_getSupportedNodesInfer]}}}}
    fires: ti.onnxruntime-mismatch
    says: [TIDLEP_checkCompatibility]
  - name: ti-updated-in-place
    board: ti-tda4vm
    change:
      remove: [/usr/lib/python3.12/site-packages/onnxruntime_tidl*]
      files:
        /usr/lib/libvx_tidl_rt.so.1.0.bkp: ""
        /usr/lib/python3.12/site-packages/onnxruntime_tidl-1.15.0.dist-info/METADATA: ""
        /opt/net/artifacts/subgraph_0_tidl_net.bin: &later {hex: 20112420 00000000 01000000}
    given: &model {model: /opt/net}
    healthy: true

  - name: ti-model-of-later-sdk
    board: ti-tda4vm
    change: {files: {/opt/net/artifacts/subgraph_0_tidl_net.bin: *later}}
    given: *model
    fires: ti.model-other-sdk
    says: [0x20241120, 0x20240719, "10_00_08_00", am68pa]
  - name: ti-model-for-four-cores
    board: ti-tda4vm
    change: &large {files: {/opt/net/artifacts/subgraph_0_tidl_io_1.bin: {size: 378392}}}
    given: *model
    fires: ti.model-descriptor-size
    says: ["378392", "94616"]
  - {name: ti-model-size-inferred, board: ti-am68a, change: *large, given: *model, fires: ti.model-descriptor-suspect,
     severity: warning}
  - name: ti-model-for-am68pa-on-am68a
    board: ti-am68a
    change: {files: {/opt/net/artifacts/subgraph_0_tidl_net.bin: {hex: 19072420 00000000 01000000}}}
    given: *model
    fires: ti.model-other-soc
    severity: warning
    says: [TDA4VM]
  - name: ti-bundle-names-no-soc
    board: ti-am62a-edgeai
    change: {files: {/opt/net/artifacts/subgraph_0_tidl_net.bin: {hex: 30062520 00ff00ff 02000000}}}
    given: *model
    healthy: true
  - name: ti-model-without-node-list
    board: ti-tda4vm
    change: {remove: [/opt/net/artifacts/allowedNode.txt]}
    given: *model
    log: "Could not open /opt/net/artifacts/allowedNode.txt for reading... Entire model will run on ARM"
    fires: model.incomplete
  - name: ti-tvm-model-for-pc
    board: ti-tda4vm
    change:
      files:
        /usr/lib/libdlr.so: {elf: {exports: [CreateDLRModel]}}
        /opt/net/artifacts/deploy_lib.so: {elf: {machine: x86_64}}
        /opt/net/artifacts/deploy_graph.json: "{}"
        /opt/net/artifacts/deploy_params.params: ""
    given: *model
    fires: ti.model-for-pc
  - name: ti-tflite-model-without-delegate
    board: ti-tda4vm
    change:
      remove: [/usr/lib/libtidl_tfl*]
      files: {/opt/net/param.yaml: "session: {session_name: tflitert, artifacts_folder: artifacts}\n"}
    given: *model
    fires: ti.model-runtime-missing
  - name: ti-plain-onnx-file
    board: ti-tda4vm
    given: *model
    assume: {model: {facts: {format: onnx, path: /opt/net/model/net.onnx}}}
    fires: ti.model-not-compiled
    severity: info
  - name: ti-network-is-lfs-pointer
    board: ti-tda4vm
    change:
      files:
        /opt/net/artifacts/subgraph_0_tidl_net.bin: &pointer "version https://git-lfs.github.com/spec/v1\n"
        /opt/net/artifacts/subgraph_0_tidl_io_1.bin: *pointer
    given: *model
    fires: ti.model-not-a-network
  - name: ti-openvx-program-needs-no-node-list
    board: ti-tda4vm
    change:
      remove: [/opt/net/artifacts/allowedNode.txt]
      files:
        /opt/detect: {mode: "0755", elf: {interpreter: /lib/ld-linux-aarch64.so.1, needed: [libvx_tidl_rt.so]}}
    given: {app: /opt/detect, model: /opt/net/artifacts}
    fires: ti.model-for-direct-use
    severity: info
  - name: ti-sdk9-model-on-sdk86
    board: ti-am62a-edgeai
    change:
      remove: [/usr/lib/libtivision*]
      files:
        /usr/lib/libtivision_apps.so.8.6.0: {elf: {exports: [appInit]}}
        /usr/lib/libvx_tidl_rt.so.1.0:
          elf: {needed: [libtivision_apps.so.8.6.0], exports: &rt [TIDLRT_create, TIDLRT_delete, TIDLRT_invoke]}
        /opt/net/artifacts/subgraph_0_tidl_net.bin: {hex: 01012320 04000000 01000000}
        /opt/net/artifacts/subgraph_0_tidl_io_1.bin: {size: 37272}
    given: *model
    fires: ti.model-descriptor-size
    says: ["37256"]
  - name: ti-updated-without-backups
    board: ti-am62a-edgeai
    change:
      files:
        /usr/lib/libtidlrt_EP.so.1.0: {elf: {}}
        /usr/lib/libonnxruntime.so.1.23.0: &fork {elf: {strings: [TIDLExecutionProvider]}}
        /opt/net/artifacts/subgraph_0_tidl_net.bin: {hex: 23042620 04000000 01000000}
        /opt/net/artifacts/subgraph_0_tidl_io_1.bin: {size: 378392}
    given: *model
    healthy: true
  - name: ti-old-model-after-update
    board: ti-am62a-edgeai
    change: {files: {/usr/lib/libtidlrt_EP.so.1.0: {elf: {}}, /usr/lib/libonnxruntime.so.1.23.0: *fork}}
    given: *model
    fires: ti.model-other-sdk
    says: [updated to TIDL 11.2]
  - name: ti-am62a-firmware-updated
    board: ti-am62a-edgeai
    change:
      files:
        /lib/firmware/ti-ipc/am62axx/dsp_edgeai_c7x_1_release_strip.out.bkp: ""
        /opt/net/artifacts/subgraph_0_tidl_net.bin: {hex: 08122520 04000000 01000000}
    given: *model
    healthy: true
  - name: ti-sdk-in-its-own-folder
    board: ti-am62a-edgeai
    change:
      remove: [/usr/lib/lib*tidl*, /usr/lib/libtivision*]
      files: {/opt/ti/edgeai/lib/libvx_tidl_rt.so: {elf: {exports: *rt}}, /sbin/ldconfig: {mode: "0755", text: ""}}
    fires: ti.libraries-kept-apart
    severity: warning
    says: [export LD_LIBRARY_PATH="/opt/ti/edgeai/lib]
  - name: ti-sdk-in-its-own-folder-without-ldconfig
    board: ti-am62a-edgeai
    change:
      remove: [/usr/lib/lib*tidl*, /usr/lib/libtivision*]
      files: {/opt/ti/edgeai/lib/libvx_tidl_rt.so: {elf: {exports: *rt}}}
    fires: ti.libraries-kept-apart
    severity: warning
    says: [export LD_LIBRARY_PATH="/opt/ti/edgeai/lib]
  - name: ti-model-without-names
    board: ti-tda4vm
    change: {remove: [/opt/net/artifacts/onnxrtMetaData.txt]}
    given: *model
    fires: ti.subgraph-unnamed
  - name: ti-delegate-link-dangling
    board: ti-tda4vm
    change:
      remove: [/usr/lib/libtidl_tfl_delegate.so]
      files: {/usr/lib/libtidl_tfl_delegate.so: {link: gone.so}}
    fires: library.missing
    severity: warning
    says: [leads nowhere]
  - name: ti-wheel-without-native-part
    board: ti-tda4vm
    change: &gutted {remove: [/usr/lib/python3.12/site-packages/onnxruntime/capi]}
    given: {app: /opt/detect.py}
    fires: ti.wheel-incomplete
  - {name: ti-spare-wheel-incomplete, board: ti-tda4vm, change: *gutted, fires: ti.spare-wheel-incomplete,
     severity: warning}
  - name: ti-upstream-wheel-beside-tflite-healthy
    board: ti-tda4vm
    change: *upstream
    given: {require: "tidl:tflite"}
    healthy: true
