# The boards of this pack's tests. All of them are healthy.
boards:
  # NXP's device tree as it leaves the GPU and NPU: disabled.
  - id: nxp-vendor-tree
    tree:
      /: {model: NXP i.MX8MPlus EVK board, compatible: ["fsl,imx8mp-evk", "fsl,imx8mp"]}
      /spi@30820000: {label: ecspi1, compatible: "fsl,imx8mp-ecspi", status: disabled}
      /gpu3d@38000000: {label: gpu_3d, compatible: "fsl,imx8-gpu", status: disabled}
      /gpu2d@38008000: {label: gpu_2d, compatible: "fsl,imx8-gpu", status: disabled}
      /vipsi@38500000: {label: ml_vipsi, compatible: ["fsl,imx8-gpu", "fsl,imx8-vipsi"], status: disabled}
      /mix_gpu_ml:
        label: mix_gpu_ml
        compatible: ["fsl,imx8mp-gpu", "fsl,imx8-gpu-ss"]
        cores: <&gpu_3d &ml_vipsi &gpu_2d>
        status: disabled

  - id: nxp-graphics-only
    extends: nxp-vendor-tree
    kernel: 6.6.3-lts-next-gccf0a99701a7
    system: {name: NXP i.MX Release Distro 6.6-nanbield, glibc: "2.38"}
    tree: &enabled
      "&gpu_3d": {status: okay}
      "&gpu_2d": {status: okay}
      "&ml_vipsi": {status: okay}
      "&mix_gpu_ml": {status: okay}
    config: {MXC_GPU_VIV: y, DRM_ETNAVIV: m}
    modules: {galcore: built-in}
    devices: &bound
      38000000.gpu3d: {node: /gpu3d@38000000, driver: mxc-gpu}
      38500000.vipsi: {node: /vipsi@38500000, driver: mxc-gpu}
      40000000.mix_gpu_ml: {node: /mix_gpu_ml, driver: galcore}
    files:
      /etc/hostname: imx8mp-lpddr4-evk
      /sys/devices/soc0/soc_id: i.MX8MP
      /sys/kernel/debug/gc/version: 6.4.11.p2.745085 built at builder
      /sys/kernel/debug/gc/info: "gpu      : 0\nmodel    : 7000\n\ngpu      : 1\nmodel    : 8000\n"
      /dev/galcore: &galcore {device: "199:0", mode: "0660", group: video, class: gpu_class}
      /lib/modules/RELEASE/kernel/etnaviv.ko: &etnaviv {module: {aliases: ["of:N*T*Cvivante,gc"]}}
      /usr/lib/libGAL.so:
        elf: {exports: [gcoVX_Initialize], strings: ["$VERSION$6.4.11:745085:0a1b2c3d4$", "HAL user version: %d"]}

  - id: nxp-evk-openvx
    extends: nxp-graphics-only
    files:
      /usr/lib/libCLC.so: {elf: {needed: [libGAL.so], strings: ["$VERSION$6.4.11:745085:0a1b2c3d4$"]}}
      /usr/lib/libOpenVX.so.1: &openvx {elf: {needed: {libGAL.so: [gcoVX_Initialize]}, exports: [vxCreateContext]}}
      /usr/lib/libNNVXCBinary-evis2.so: &plain {elf: {exports: [entry]}}
      /usr/lib/libOvx12VXCBinary-evis2.so: *plain
      /usr/include/CL/cl_viv_vx_ext.h: "#define VXC_512Bits uint16"

  - id: nxp-evk
    extends: nxp-evk-openvx
    files:
      /usr/lib/libtim-vx.so: &tim-vx {elf: {needed: {libOpenVX.so.1: [vxCreateContext]}}}
      /usr/lib/libtensorflow-lite.so.2.14.0: *plain
      /usr/lib/libvx_delegate.so:
        elf:
          needed: [libtim-vx.so, libtensorflow-lite.so.2.14.0]
          exports: &plugin [tflite_plugin_create_delegate, tflite_plugin_destroy_delegate]

  - id: nxp-container
    extends: nxp-evk
    remove: [/sys/firmware, /sys/kernel/debug, /lib/modules]
    files: {/.dockerenv: ""}

  # Toradex BSP 6: galcore is a module, and a display overlay enables its nodes.
  - id: nxp-verdin-files
    extends: nxp-vendor-tree
    kernel: 5.15.148-6.6.0+git.23a8e831749d
    system: {name: TDX Wayland with XWayland 6.6.0 (kirkstone)}
    tree:
      /:
        model: Toradex Verdin iMX8M Plus WB on Dahlia Board
        compatible: ["toradex,verdin-imx8mp-wifi-dahlia", "toradex,verdin-imx8mp", "fsl,imx8mp"]
    config: {MXC_GPU_VIV: n}
    files:
      /etc/hostname: verdin-imx8mp
      /boot/imx8mp-verdin-wifi-dahlia.dtb: {dtb: {}}
      /boot/boot.scr: env set overlays_file overlays.txt
      /boot/overlays.txt: "fdt_overlays=verdin-imx8mp_hdmi_overlay.dtbo verdin-imx8mp_spidev_overlay.dtbo\n"
      /boot/overlays/verdin-imx8mp_hdmi_overlay.dtbo: {overlay: *enabled}
      /boot/overlays/verdin-imx8mp_spidev_overlay.dtbo: {overlay: {"&ecspi1": {status: okay}}}
      /lib/modules/RELEASE/extra/galcore.ko:
        module: {aliases: ["of:N*T*Cfsl,imx8-gpu-ss"], strings: ["$VERSION$6.4.3:398061+fslc$"]}
      /usr/lib/libGAL.so: {elf: {exports: [gcoVX_Initialize], strings: ["$VERSION$6.4.3:398061:d8f61bc84$"]}}
      /usr/lib/libCLC.so: {elf: {needed: [libGAL.so], strings: ["$VERSION$6.4.3:398061:d8f61bc84$"]}}
      /usr/lib/libOpenVX.so.1: *openvx
      /usr/lib/libNNVXCBinary-evis2.so: *plain
      /usr/lib/libOvx12VXCBinary-evis2.so: *plain
      /usr/lib/libtim-vx.so: *tim-vx
      /usr/lib/libvx_delegate.so: {elf: {needed: [libtim-vx.so], exports: *plugin}}
      /usr/include/CL/cl_viv_vx_ext.h: "#define VXC_512Bits uint16"
  - {id: nxp-verdin-image, extends: nxp-verdin-files, image: true}
  - id: nxp-verdin
    extends: nxp-verdin-files
    tree: *enabled
    modules: {galcore: loaded}
    devices: *bound
    files:
      /dev/galcore: *galcore
      /var/log/dmesg: "[    5.061377] galcore: loading out-of-tree module taints kernel.\n"

  - id: nxp-mainline
    kernel: 6.12.38+deb13-arm64
    system: {name: Debian GNU/Linux 13 (trixie), libdir: /usr/lib/aarch64-linux-gnu, glibc: "2.41"}
    tree:
      /: {model: NXP i.MX8MPlus EVK board, compatible: ["fsl,imx8mp-evk", "fsl,imx8mp"]}
      /soc@0: {compatible: simple-bus}
      /soc@0/gpu@38000000: {compatible: "vivante,gc"}
      /soc@0/npu@38500000: {compatible: "vivante,gc"}
    config: {DRM_ETNAVIV: m}
    modules: {etnaviv: loaded}
    devices:
      38000000.gpu: {node: /soc@0/gpu@38000000, driver: etnaviv-gpu}
      38500000.npu: {node: /soc@0/npu@38500000, driver: etnaviv-gpu}
    files:
      /sys/devices/soc0/soc_id: i.MX8MP
      /boot/dtbs/freescale/imx8mp-evk.dtb: {dtb: {}, symbols: false}
      /lib/modules/RELEASE/kernel/etnaviv.ko: *etnaviv
      /dev/dri/renderD129: {device: "226:129", mode: "0660", group: render, class: drm, driver: etnaviv}
      /usr/lib/teflon/libteflon.so: {elf: {exports: *plugin}}

  - id: nxp-imx93
    kernel: 6.6.3-lts-next-gccf0a99701a7
    system: {name: NXP i.MX Release Distro 6.6-nanbield, glibc: "2.38"}
    tree:
      /: {model: NXP i.MX93 11X11 EVK board, compatible: ["fsl,imx93-11x11-evk", "fsl,imx93"]}
      /reserved-memory: {ranges: ""}
      /reserved-memory/ethosu_region@c0000000: {label: ethosu_mem, reg: <0 0xc0000000 0 0x10000000>}
      /imx93-cm33: {label: cm33, compatible: "fsl,imx93-cm33"}
      /ethosu: {compatible: "arm,ethosu", "fsl,cm33-proc": <&cm33>, memory-region: <&ethosu_mem>}
    config: {ETHOSU: y, IMX_REMOTEPROC: y}
    modules: {ethosu: built-in, imx_rproc: built-in}
    devices: {ethosu: {node: /ethosu, driver: ethosu}}
    remoteprocs: {imx-rproc: {state: offline, firmware: rproc-imx-rproc-fw}}
    files:
      /sys/devices/soc0/soc_id: i.MX93
      /boot/imx93-11x11-evk.dtb: {dtb: {}}
      /dev/ethosu0: {device: "510:0", mode: "0600", class: ethosu}
      /lib/firmware/ethosu_firmware: {elf: {machine: arm, sections: [.resource_table]}}
      /usr/lib/libethosu_delegate.so: {elf: {exports: *plugin}}

  - id: nxp-imx95
    kernel: 6.12.34-lts-next-g0a1b2c3d4e5f
    system: {name: NXP i.MX Release Distro 6.12-walnascar, glibc: "2.41"}
    tree:
      /: {model: NXP i.MX95 19X19 board, compatible: ["fsl,imx95-19x19-evk", "fsl,imx95"]}
      /soc: {compatible: simple-bus}
      /soc/imx95-neutron-remoteproc@4ab00000: {label: neutron_core, compatible: "fsl,imx95-neutron-rproc"}
      /soc/imx95-neutron@4ab00004:
        {label: neutron, compatible: "fsl,imx95-neutron", "fsl,neutron-rproc": <&neutron_core>}
    config: {NEUTRON: y, IMX_NEUTRON_REMOTEPROC: y}
    modules: {neutron: built-in, imx_neutron_rproc: built-in}
    devices: {4ab00004.imx95-neutron: {node: /soc/imx95-neutron@4ab00004, driver: neutron}}
    remoteprocs:
      imx-rproc: {state: attached}
      neutron-rproc: {state: offline, firmware: rproc-neutron-rproc-fw}
    files:
      /sys/devices/soc0/soc_id: i.MX95
      /boot/imx95-19x19-evk.dtb: {dtb: {}}
      /dev/neutron0: {device: "509:0", mode: "0660", group: video, class: neutron}
      /lib/firmware/NeutronFirmware.elf: {elf: {machine: riscv, strings: ["Neutron Firmware ver:3.1.2-0X0a1b2c3d"]}}
      /usr/lib/libNeutronDriver.so: {elf: {exports: [neutronInit], strings: [/dev/neutron0]}}
      /usr/lib/libtensorflow-lite.so.2.19.0: *plain
      /usr/lib/libneutron_delegate.so: {elf: {needed: {libNeutronDriver.so: [neutronInit]}, exports: *plugin}}

tests:
  - {name: nxp-evk-healthy, board: nxp-evk, healthy: true, given: {require: "galcore:tflite"}}
  - {name: nxp-verdin-healthy, board: nxp-verdin, healthy: true, given: {require: "galcore:tflite"}}
  - {name: nxp-verdin-image-healthy, board: nxp-verdin-image, healthy: true, given: {require: "galcore:tflite"}}
  - {name: nxp-container-healthy, board: nxp-container, healthy: true}
  - name: nxp-container-with-kernel-log-healthy
    board: nxp-container
    change: {files: {/var/log/dmesg: "[    2.104211] Galcore version 6.4.11.p2.745085\n"}}
    given: {require: "galcore:tflite"}
    healthy: true
  - {name: nxp-graphics-only, board: nxp-graphics-only, fires: runtime.none-installed, severity: warning}
  - {name: nxp-openvx-only-healthy, board: nxp-evk-openvx, healthy: true}
  - {name: nxp-evk-image-without-dtb-healthy, board: nxp-evk, change: {image: true}, healthy: true}
  - {name: nxp-verdin-rootfs-alone-healthy, board: nxp-verdin-image, change: {remove: [/boot]}, healthy: true}
  - {name: nxp-mainline-healthy, board: nxp-mainline, healthy: true, given: {require: "etnaviv:teflon"}}
  - {name: nxp-mainline-image-healthy, board: nxp-mainline, change: {image: true}, healthy: true}
  - {name: nxp-imx93-healthy, board: nxp-imx93, healthy: true, given: {require: "ethosu:tflite"}}
  - {name: nxp-imx93-image-healthy, board: nxp-imx93, change: {image: true}, healthy: true}
