socs:
  - id: imx8mp
    title: i.MX 8M Plus
    names: [i.mx8mp, imx8mplus, mx8mp]
    compatible: ["fsl,imx8mp"]
    sysfs: {soc_id: i.MX8MP}
    hostnames: ["*imx8mp*"]
    image_files: [/usr/lib/libvx_delegate.so, /usr/lib/aarch64-linux-gnu|galcore/libvx_delegate.so]
  - id: imx93
    title: i.MX 93
    names: [i.mx93, mx93]
    compatible: ["fsl,imx93"]
    sysfs: {soc_id: i.MX93}
    hostnames: ["*imx93*"]
    image_files: [/usr/lib/libethosu_delegate.so, /usr/lib/aarch64-linux-gnu/libethosu_delegate.so]
  - id: imx95
    title: i.MX 95
    names: [i.mx95, mx95]
    compatible: ["fsl,imx95"]
    sysfs: {soc_id: i.MX95}
    hostnames: ["*imx95*"]
    image_files: [/usr/lib/libneutron_delegate.so, /usr/lib/aarch64-linux-gnu/libneutron_delegate.so]
  # These two have the i.MX 95's driver, device tree nodes and delegate, but firmware and models of their own.
  - id: imx943
    title: i.MX 943
    names: [i.mx943, mx943]
    compatible: ["fsl,imx943", "fsl,imx94"]
    hostnames: ["*imx943*"]
  - id: imx952
    title: i.MX 952
    names: [i.mx952, mx952]
    compatible: ["fsl,imx952"]
    hostnames: ["*imx952*"]

accelerators:
  - id: galcore
    title: NXP i.MX 8M Plus NPU (galcore)
    when: {soc.id: imx8mp, nxp.stack.driver: galcore}
    runtimes:
      - id: tflite
        models: tflite
        installed:
          any:
            - {nxp.vx-delegate.status: pass}
            # Where nothing else uses TIM-VX, it is there for a delegate. The delegate exists from TFLite 2.6 on.
            - nxp.tim-vx.in_app: false
              nxp.tflite.version: {at_least: "2.6"}
              nxp.ort-provider.status: {not: pass}
              nxp.openvx.in_app: {not: true}
      - {id: onnxruntime, models: onnx, installed: {nxp.ort-provider.status: pass}}
      # The lower layers are judged by themselves only where no delegate brings them in.
      - {id: tim-vx, installed: {nxp.tim-vx.status: pass, nxp.vx-delegate.status: fail}}
      - {id: openvx, installed: {nxp.openvx.status: pass, nxp.tim-vx.status: fail}}
  - id: etnaviv
    title: NXP i.MX 8M Plus NPU (etnaviv)
    when: {soc.id: imx8mp, nxp.stack.driver: etnaviv}
    runtimes:
      - {id: tflite, models: tflite, required_as: ["etnaviv:tflite", "etnaviv:teflon"],
         installed: {nxp.teflon.status: pass}}
  - id: ethosu
    title: NXP i.MX 93 NPU (Ethos-U65)
    when:
      soc.id: imx93
      nxp.ethosu-stack.driver: vendor
      any:
        - {nxp.ethosu-tree.path: {exists: true}}
        - {nxp.ethosu-delegate.status: pass}
        - {nxp.ethosu-device.status: pass}
    runtimes:
      - {id: tflite, models: tflite, installed: {nxp.ethosu-delegate.status: pass}}
      - {id: libethosu, models: tflite, installed: {nxp.libethosu.status: pass}}
      # Before 2.10, NXP's TensorFlow Lite had the operator built in.
      - {id: tflite-built-in, models: tflite, installed: {nxp.tflite.status: pass, nxp.tflite.version: {below: "2.10"}}}
  - id: ethosu-accel
    title: NXP i.MX 93 NPU (mainline ethosu)
    when: {soc.id: imx93, nxp.ethosu-stack.driver: mainline}
    runtimes:
      - {id: tflite, models: tflite, required_as: ["ethosu-accel:tflite", "ethosu-accel:teflon"],
         installed: {nxp.teflon.status: pass}}
  - id: neutron
    title: NXP i.MX 95, 943 or 952 NPU (Neutron)
    when:
      soc.id: [imx95, imx943, imx952]
      any:
        - {nxp.neutron-tree.path: {exists: true}}
        - {nxp.neutron-device.status: pass}
        # The node "nxp,imx95-neutron" is for a DRM driver with another interface, which is not known here.
        - nxp.neutron-drm-tree.status: {not: pass}
          any: [{nxp.neutron-delegate.status: pass}, {nxp.neutron-library.status: pass}]
    runtimes:
      - {id: tflite, models: tflite, installed: {nxp.neutron-delegate.status: pass}}
      - {id: onnxruntime, models: onnx, installed: {nxp.neutron-ort.status: pass}}
      - {id: libneutron, installed: {nxp.neutron-library.status: pass, nxp.neutron-delegate.status: fail}}

tables:
  # The device tree decides which driver gets the NPU. Where it is hidden, sysfs tells; in an image, what is installed.
  - id: nxp.stack
    rows:
      - {when: {any: [{nxp.vendor-tree.path: {exists: true}}, {nxp.galcore-class.status: pass}]}, driver: galcore}
      - {when: {nxp.mainline-tree.path: {exists: true}}, driver: etnaviv}
      - when: {nxp.mainline-device.reason: {not: no-device}, nxp.mainline-device.status: [pass, fail]}
        driver: etnaviv
      - {when: {any: [{nxp.gal.status: pass}, {nxp.vx-delegate.status: pass}]}, driver: galcore}
      - {when: {any: [{nxp.galcore-module.status: pass}, {nxp.galcore-module.file: {exists: true}}]}, driver: galcore}
      - {when: {nxp.teflon.status: pass}, driver: etnaviv}
  # NXP's driver and mainline's are both named ethosu. A tree may have a node for each, and then the bound one counts.
  - id: nxp.ethosu-stack
    rows:
      - {when: {nxp.ethosu-accel-device.status: pass, nxp.ethosu-device.status: {not: pass}}, driver: mainline}
      - when: {nxp.ethosu-accel-tree.status: pass, nxp.ethosu-tree.status: {not: pass}}
        driver: mainline
      - {driver: vendor}
  # The ONNX Runtime that the application uses; without one, either kind.
  - id: nxp.ort
    rows:
      - {when: {nxp.ort-library.in_app: true}, files: "{nxp.ort-library.path}"}
      - when: {given.app: {exists: true}, nxp.ort-python.extension: {exists: true}}
        files: "{nxp.ort-python.extension}"
      - {files: ["[[{nxp.ort-library.path}]]", "[[{nxp.ort-python.extension}]]"]}
  # meta-imx renamed the layer in BSP 6.6.3, the first on nanbield.
  - id: nxp.layer
    rows:
      - {when: {platform.container: false, distro.yocto: {below: "4.3"}}, name: meta-ml}
      - {when: {platform.container: false, distro.yocto: {at_least: "4.3"}}, name: meta-imx-ml}
      - {name: meta-imx-ml (meta-ml up to BSP 6.1.55)}

checks:
  - {id: nxp.vendor-tree, role: observation, probe: tree-node, with: {select: "compatible=fsl,imx8-gpu-ss"}}
  - {id: nxp.mainline-tree, role: observation, probe: tree-node, with: {select: "compatible=vivante,gc"}}
  - {id: nxp.ethosu-tree, role: observation, probe: tree-node, with: {select: "compatible=arm,ethosu"}}
  - id: nxp.galcore-class
    role: observation
    probe: file
    with: {any_of: /sys/class/gpu_class|graphics_class|misc/galcore, in: state}
  - {id: nxp.galcore-module, role: observation, probe: kernel-module, with: {name: galcore, drivers: galcore}}
  - id: nxp.mainline-device
    role: observation
    probe: driver-bound
    with: {device: 38500000.npu|38000000.gpu, driver: etnaviv-gpu}
  - {id: nxp.ethosu-device, role: observation, probe: driver-bound, with: {device: "*ethosu*", driver: ethosu}}
  - {id: nxp.ethosu-accel-tree, role: observation, probe: tree-node, with: {select: "compatible=arm,ethos-u65"}}
  - {id: nxp.ethosu-accel-device, role: observation, probe: driver-bound, with: {device: 4a900000.*, driver: ethosu}}
  - id: nxp.vx-delegate
    role: observation
    probe: find-library
    # Programs load a delegate by its path, so it may lie with them or where it was built. Each has a build for LiteRT.
    with:
      name: [libvx_delegate.so, liblitert_vx_delegate.so]
      also_in: &elsewhere ["[[{given.app|dir}]]", "[[{given.app|dir|dir}/lib]]", /usr/lib/galcore, /usr/local/lib,
                           /opt/*/lib, /opt/*, /home/*, /home/*/*/build, /root, /root/*/build]
  - id: nxp.tim-vx
    role: observation
    probe: find-library
    with: {name: libtim-vx.so, opened_by: "[[{nxp.vx-delegate.path}]]"}
  - id: nxp.openvx
    role: observation
    probe: find-library
    with: {name: [libOpenVX.so.1, libOpenVX.so*], opened_by: "[[{nxp.vx-delegate.path}]]"}
  - id: nxp.gal
    role: observation
    probe: find-library
    with: {name: libGAL.so, opened_by: "[[{nxp.vx-delegate.path}]]"}
  - {id: nxp.tflite, role: observation, probe: find-library, with: {name: libtensorflow-lite.so*}}
  - {id: nxp.ort-library, role: observation, probe: find-library, with: {name: libonnxruntime.so*}}
  - id: nxp.ort-python
    role: observation
    probe: python-package
    with: {name: onnxruntime, extension: capi/onnxruntime_pybind11_state*.so}
  # A program that links both runtimes may use ONNX Runtime on the CPU only.
  - id: nxp.app-needs-ort
    role: observation
    expect:
      nxp.ort-library.in_app: true
      not: {any: [{nxp.tflite.in_app: true}, {given.model: {exists: true, like: "*.tflite"}}]}
  # Every build holds the provider's name, so look for the libraries that it, or an older provider, needs.
  - id: nxp.ort-provider
    role: observation
    probe: content
    with: {file: "{nxp.ort.files}", match: 'lib(tim-vx|ovxlib|nnrt|neuralnetworks)\.so'}
  - id: nxp.teflon
    role: observation
    probe: find-library
    with: {name: libteflon.so, also_in: [/usr/lib/teflon, /usr/local/lib, /usr/local/lib/aarch64-linux-gnu]}
  - id: nxp.ethosu-delegate
    role: observation
    probe: find-library
    with: {name: [libethosu_delegate.so, "*litert_ethosu_delegate.so"], also_in: *elsewhere}
  - {id: nxp.libethosu, role: observation, probe: find-library, with: {name: libethosu.so*}}
  - {id: nxp.neutron-tree, role: observation, probe: tree-node, with: {select: "compatible=fsl,imx95-neutron"}}
  - {id: nxp.neutron-drm-tree, role: observation, probe: tree-node, with: {select: "compatible=nxp,imx95-neutron"}}
  - {id: nxp.neutron-device, role: observation, probe: driver-bound, with: {device: 4ab00004.*, driver: neutron}}
  - id: nxp.neutron-delegate
    role: observation
    probe: find-library
    with: {name: [libneutron_delegate.so, liblitert_neutron_delegate.so], also_in: *elsewhere}
  - id: nxp.neutron-library
    role: observation
    probe: find-library
    with: {name: libNeutronDriver.so*, opened_by: "[[{nxp.neutron-delegate.path}]]"}
  - id: nxp.neutron-ort
    role: observation
    probe: content
    with: {file: "{nxp.ort.files}", match: 'libNeutronDriver\.so|/dev/neutron0|NeutronEP:'}
