boards:
  - id: ti-tda4vm-wheel
    extends: ti-tda4vm
    files:
      /opt/edgeai-gst-apps/init_script.sh: "export EDGEAI_VERSION=10.0\n"
      /usr/lib/python3.12/site-packages/tflite_runtime/__init__.py: ""
      /usr/lib/python3.12/site-packages/tflite_runtime-2.12.0.dist-info/METADATA: ""

tests:
  - {name: ti-parts-of-one-sdk, board: ti-tda4vm-wheel, healthy: true, quiet: [ti.library-unlike-image]}
  - name: ti-name-linked-to-another-sdk
    board: ti-tda4vm
    change:
      files:
        /usr/lib/libtivision_apps.so.9.2.0: {link: libtivision_apps.so.10.0.0}
        /usr/lib/libvx_tidl_rt.so.1.0:
          elf: {needed: [libtivision_apps.so.9.2.0], exports: &rt [TIDLRT_create, TIDLRT_delete, TIDLRT_invoke]}
    fires: ti.runtime-of-other-sdk
    severity: warning
    says: [SDK 9.2.0, SDK 10.0.0]
  - name: ti-unused-library-of-another-sdk
    board: ti-tda4vm
    change: {files: {/usr/lib/libtivision_apps.so.9.2.0: &library {elf: {}}}}
    healthy: true
  - name: ti-container-of-another-sdk
    board: ti-tda4vm-container
    change: {remove: [/host/usr/lib/libtivision*], files: {/host/usr/lib/libtivision_apps.so.11.0.0: *library}}
    fires: ti.container-of-other-sdk
    severity: warning
    says: [SDK 10.0.0, libtivision_apps.so.11.0.0]
  - name: ti-container-on-a-host-without-libraries
    board: ti-tda4vm-container
    change: {remove: [/host/usr/lib/libtivision*]}
    healthy: true
  - name: ti-library-unlike-the-image
    board: ti-tda4vm-wheel
    change: {files: {/opt/edgeai-gst-apps/init_script.sh: "export EDGEAI_VERSION=9.2\n"}}
    fires: ti.library-unlike-image
    severity: info
  - name: ti-tflite-from-pypi
    board: ti-tda4vm-wheel
    change: &pypi
      files:
        /usr/local/lib/python3.12/dist-packages/tflite_runtime/__init__.py: ""
        /usr/local/lib/python3.12/dist-packages/tflite_runtime-2.14.0.dist-info/METADATA: ""
    fires: ti.tflite-of-other-release
    severity: warning
    says: [2.14.0, tflite_runtime 2.12]
  - {name: ti-tflite-from-pypi-unused, board: ti-tda4vm-wheel, change: *pypi, given: {app: /opt/detect.py},
     healthy: true}
  - {name: ti-tflite-of-a-later-sdk, board: ti-am62a-edgeai, change: *pypi, healthy: true}
  - name: ti-copy-kept-apart-is-for-the-pc
    board: ti-tda4vm
    change:
      remove: [/usr/lib/libvx_tidl_rt.so*]
      files: {/opt/tidl_tools/lib/libvx_tidl_rt.so: {elf: {machine: x86_64, exports: *rt}}}
    fires: ti.library-missing
    quiet: [ti.libraries-kept-apart]
  - name: ti-spare-firmware-is-damaged
    board: ti-tda4vm-image
    change:
      remove: [/lib/firmware/j7-c71_0-fw]
      files: {/lib/firmware/vision_apps_eaik/vx_app_rtos_linux_c7x_1.out: version https://git-lfs.github.com/spec/v1}
    fires: ti.firmware-missing
    says: [Copy vision_apps_eaik]
