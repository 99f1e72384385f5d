# What capture saves and diff compares, besides whatever the checks look at. All are shell patterns, and all rows count.
# It names every vendor's files, because a board on which no accelerator is recognised needs them most.
tables:
  - id: survey
    rows:
      - libraries: [lib*delegate*, libtensorflow*, liblitert*, libonnxruntime*, libteflon*, libarmnn*, libdlr*]
        variables: [LD_*, PYTHONPATH, VIRTUAL_ENV, ORT_*, TFLITE_*, TEFLON_*, ETNA_*, MESA_*]
        arguments: [cma=*, mem=*, "*blacklist=*", iomem=*, lockdown=*, "*iommu*", firmware_class.*, "*_ignore_unused",
                    lsm=*]
        # Of uEnv.txt and its kin, besides those that choose the device tree.
        boot_variables: [dorprocboot, boot_fit]
        options: [CONFIG_DEVMEM, CONFIG_STRICT_DEVMEM, CONFIG_DMA_CMA, CONFIG_CMA_SIZE_MBYTES, CONFIG_DMABUF_HEAPS]
        texts:
          - /proc/cmdline|devices|meminfo|modules|config.gz
          - /sys/devices/soc0/family|machine|soc_id|revision
          - /sys/kernel/debug/devices_deferred
          - /sys/kernel/security/lockdown
          - /sys/bus/pci|usb/devices/*/vendor|device|idVendor|idProduct
          - /sys/class/misc|dma_heap|rpmsg|accel|drm|remoteproc/*/dev|uevent|name|state|firmware
          - /etc/os-release|ld.so.conf|modules|passwd|group
          - /etc/ld.so.conf.d|modprobe.d|modules-load.d/*
          - /etc/udev/rules.d/*
        # Their names, modes and links alone.
        paths:
          - /dev/*
          - /dev/dri|dma_heap|accel/*
          - /sys/bus/platform|pci|rpmsg/devices/*/driver|of_node
          - /sys/bus/*/drivers/*
          - /sys/module/*/initstate
          - /lib/firmware/*
          - /lib/modules/*/*
      - libraries: [libGAL*, libOpenVX*, libtim-vx*, libVSC*, libCLC*, libNN*, libArchModel*, libOvx*, libethosu*,
                    libNeutron*]
        variables: [VIV*, VSI_*, USE_GPU_INFERENCE, CNN_PERF, NN_EXT_*, ETHOSU_*, NEUTRON_*]
      - libraries: [lib*tidl*, libtivision_apps*, libti_rpmsg*]
        variables: [TIDL*, TIVX_*, SOC, TARGET_SOC, EDGEAI_*, DEVICE_NAME]
      - libraries: [libQnn*, libSNPE*, libSnpe*, libGenie*, lib*dsprpc*, libOpenCL*]
        variables: ["*DSP_LIBRARY_PATH", MACHINE_NAME, QNN_*, QAIRT_*, SNPE_*, FASTRPC_*]
      - libraries: [librknn*, libhailort*, libedgetpu*]
        variables: [RKNN_*, HAILO*]
