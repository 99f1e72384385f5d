# Faults that only a log shows.
accelerator: hexagon
tables:
  - id: qualcomm.codes
    rows:
      - {when: {code: "1003"}, meaning: a system error}
      - {when: {code: "1006"}, meaning: a platform that is not supported}
      - {when: {code: "1007"}, meaning: a failure to communicate with the DSP}
      - {when: {code: "1008"}, meaning: binaries that do not go together}
      - {when: {code: "1009"}, meaning: binaries that could not be loaded}
      - {when: {code: "1010"}, meaning: a resource that is not available}
      - {when: {code: "1011"}, meaning: a crash of the DSP from which it did not recover}
      - {when: {code: "4000"}, meaning: a backend that cannot start}
      - {when: {code: "6000"}, meaning: "an invalid argument, such as a tensor that the graph does not expect"}
      - {when: {code: "6001"}, meaning: a graph handle that is not valid}
      - {when: {code: "6004"}, meaning: an invalid tensor}
      - {when: {code: "6033"}, meaning: a timeout}
      - {when: {code: "14001"}, meaning: an invalid device configuration}
      - {when: {code: "0x27"}, meaning: a DSP or a process on it that is not there}
      - {when: {code: ["0x3b", "0x57"]}, meaning: a device node that could not be opened}
      - {when: {code: "0x72"}, meaning: a connection that was refused}
      - {when: {code: ["0x8a", "0x8000048a"]}, meaning: a DSP with no free session}
      - {when: {code: ["0x200", "0x80000600"]}, meaning: a general failure of FastRPC}
      - {when: {code: "0x80000402"}, meaning: a lack of memory on the DSP}
      - {when: {code: "0x8000040d"}, meaning: "a process on the DSP in a bad state, as after a crash"}
      - {when: {code: "0x80000415"}, meaning: a lack of privileges}
      - {when: {code: "0x80000438"}, meaning: an invalid signature}
      - {when: {code: "0x80000452"}, meaning: a bad ELF file}
      - {when: {code: "0x80000414"}, meaning: a request that the DSP does not support}
      - {when: {code: "0x80000416"}, meaning: a resource that the DSP did not find}
  - {id: qualcomm.device-values, rows: [{architecture: "v{qualcomm.dsp.version}"}]}

rules:
  - id: qualcomm.no-session
    area: library
    confidence: unknown
    title: The runtime could not open a session on the DSP
    explanation: >-
      These lines appear if any link between the backend and its skel fails: the stub, libcdsprpc.so, the FastRPC
      device, the shell or the skel.[[ The code {code} stands for {qualcomm.codes.meaning}.]]
    fixes:
      - &look
        where: board
        when: {qualcomm.os.android: false}
        text: Run the program under npu-doctor, which checks each link. FastRPC gives its own reason in the system log.
        commands: [npu-doctor run -- COMMAND, "journalctl -b | grep -iE 'fastrpc|adsprpc'"]
      - where: board
        when: {qualcomm.os.android: false}
        text: >-
          Most often ADSP_LIBRARY_PATH (on automotive systems, CDSP_LIBRARY_PATH) does not lead to the skel of the same
          SDK release, in lib/hexagon-vNN/unsigned.
      - &app
        where: image
        when: {qualcomm.os.android: true}
        text: >-
          In an app, put the stub and the skel in jniLibs, set useLegacyPackaging = true, and point ADSP_LIBRARY_PATH at
          nativeLibraryDir. Add this inside <application> in AndroidManifest.xml.
        commands: ['<uses-native-library android:name="libcdsprpc.so" android:required="false"/>']
      - &logcat
        where: board
        when: {qualcomm.os.android: true}
        text: FastRPC and the linker give their own reasons in logcat.
        commands: ["adb logcat -d | grep -iE 'fastrpc|adsprpc|linker'"]
    sources: [&codes https://docs.qualcomm.com/doc/80-63442-10/topic/api_error_codes.html,
              https://github.com/qualcomm/fastrpc/blob/v1.0.5/inc/AEEStdErr.h]

  - id: qualcomm.no-process
    area: firmware
    confidence: unknown
    title: The DSP could not start a process (error 0x80000600)
    explanation: >-
      FastRPC starts each one from fastrpc_shell_unsigned_3, which must be present and of the same build as the CDSP's
      firmware. The code has also been seen when the skel was off the search path.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: >-
          Install the fastrpc_shell files of the running firmware's build, from hexagon-dsp-binaries or the vendor's
          dspso image. Check that ADSP_LIBRARY_PATH leads to the skel.
      - *look
      - *app
      - *logcat
      - where: container
        when: {qualcomm.os.android: false}
        text: Mount the host's /usr/share/qcom, and set MACHINE_NAME to the host's model.
    sources: [https://github.com/particle-iot/tachyon-composer/issues/63,
              https://github.com/qualcomm/ai-hub-apps/issues/158]

  - id: qualcomm.skel-other-sdk
    area: version
    title: The skel that the DSP found is from another SDK release than the backend
    explanation: FastRPC takes the first skel of that name on its search path, which may be one from the system image.
    fixes:
      - where: board
        text: >-
          Put lib/hexagon-vNN/unsigned of the backend's own release first in ADSP_LIBRARY_PATH, and in DSP_LIBRARY_PATH
          if that is set. Separate folders with semicolons.
    verify: "find / -name 'lib*V[0-9][0-9]Skel.so' 2>/dev/null  # only the backend's release may be on the path"
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/inc/AEEStdErr.h,
              https://github.com/alibaba/MNN/pull/4584]

  - id: qualcomm.device-config
    area: usage
    title: The backend does not accept the configured dsp_arch or soc_model
    explanation: One of them is not a value that this SDK release knows, or does not fit the chip.
    fixes:
      - where: board
        text: >-
          In the HTP configuration (htp_backend_ext_config.json, or the provider's htp_arch and soc_model), set dsp_arch
          to {qualcomm.device-values.architecture|or:that of the SoC} and soc_model to {soc.soc_model|or:QNN's number
          for it}, or leave both out.
    sources: [https://github.com/qualcomm/GenieX/issues/1254]

  - id: qualcomm.no-unsigned-process
    area: permission
    confidence: likely
    title: The program could not reach the DSP to ask for an unsigned process
    explanation: >-
      The message says "not supported", but it is also what the stub prints when FastRPC cannot open its device node.
      Most often the account or the Android app is not allowed to, or the CDSP is down.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: If it works as root, join the group of the node and log in again. If there is no node, start the CDSP.
        commands: ["ls -l /dev/fastrpc-cdsp* /dev/adsprpc-smd*"]
      - where: board
        when: {not: {platform.os: [linux, qnx]}}
        text: On Android, start the program from adb shell or from the app itself, not through run-as.
      - where: container
        when: {qualcomm.os.android: false}
        text: Pass the node in with --device, and its group's number with --group-add.
    sources: [https://github.com/xororz/local-dream/issues/310]

  - id: qualcomm.no-device
    area: device-node
    title: FastRPC could not open {qualcomm.os.node|or:its device node}
    explanation: >-
      The node appears only when the CDSP is enabled in the device tree, its firmware runs and the fastrpc driver is
      loaded.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: See whether the CDSP is running, and load the driver (CONFIG_QCOM_FASTRPC).
        commands: ["grep . /sys/class/remoteproc/*/name /sys/class/remoteproc/*/state", modprobe fastrpc]
      - &policy
        where: board
        when: {qualcomm.os.android: true}
        text: >-
          Use the device's own libcdsprpc.so, not a copy in the APK, and start the program from the app or adb shell.
          Beyond that, the vendor's security policy decides. This shows its refusals.
        commands: ["adb logcat -d | grep -E 'avc: +denied'"]
      - {where: container, when: {qualcomm.os.android: false}, text: Pass the node into the container.,
         commands: ["docker run --device {qualcomm.os.node} IMAGE"]}
    verify: test -c {qualcomm.os.node}
    sources: [&user https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/fastrpc_apps_user.c,
              https://github.com/radxa-docs/docs/issues/1782]

  - id: qualcomm.device-refused
    area: permission
    title: The program has no permission to open {qualcomm.os.node|or:FastRPC's device node}
    explanation: Every call to the DSP goes through this node, which the program must be able to read.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: >-
          Join the groups of the node and of /dev/dma_heap/system, then log in again. If the node is root's, first add a
          udev rule with GROUP="fastrpc", MODE="0660", as FastRPC does from 1.0.6.
        commands: ["ls -l {qualcomm.os.node} /dev/dma_heap/system", usermod -aG fastrpc USER]
      - *policy
      - where: image
        when: {qualcomm.yocto.series: 2}
        text: With meta-qcom from wrynose on, put the account in the groups fastrpc and dmaheap.
      - {where: container, when: {qualcomm.os.android: false}, text: Pass the number of its group with --group-add.}
    verify: test -r {qualcomm.os.node}
    sources: [*user, https://github.com/qualcomm/fastrpc/pull/333]

  - id: qualcomm.signed-process
    area: usage
    title: The program asked for a signed DSP process, which it cannot have
    explanation: >-
      The SDK's skels are unsigned, and run in an unsigned protection domain (PD). A signed PD takes only signed
      libraries, and on most boards needs /dev/fastrpc-cdsp-secure.
    fixes:
      - where: board
        text: >-
          Ask for an unsigned PD, which is the default: take the signed setting out of the backend's configuration, or
          unsignedPD:OFF out of SNPE's platform options.
      - {where: board, text: "If you do need a signed PD, sign the skel and give the account the secure node."}
    sources: [https://github.com/torvalds/linux/blob/master/drivers/misc/fastrpc.c,
              https://docs.qualcomm.com/doc/80-63442-10/topic/signed_unsigned_pd.html]

  - id: qualcomm.no-free-bank
    area: device-tree
    title: The CDSP has no free FastRPC session
    explanation: >-
      Each compute-cb child of the FastRPC node serves one process at a time. All are taken, or none has been set up.
    fixes:
      - {where: board, text: Stop other programs that use the DSP., commands: [fuser -v /dev/fastrpc-cdsp*]}
      - {where: image, text: "Enable more compute-cb nodes, or share one with qcom,nsessions."}
    sources: [https://github.com/torvalds/linux/blob/master/drivers/misc/fastrpc.c]

  - id: qualcomm.android-undeclared
    when: {not: {platform.os: [linux, qnx]}}
    area: library
    title: "Android hides {library|or:libcdsprpc.so} from this app"
    explanation: The file is on the device, but an app may load a vendor's library only if its manifest declares it.
    fixes:
      - where: image
        text: >-
          Add this inside <application> in AndroidManifest.xml. Also set useLegacyPackaging = true, so that the skels
          are unpacked, and point ADSP_LIBRARY_PATH at nativeLibraryDir.
        commands: ['<uses-native-library android:name="{library|or:libcdsprpc.so}" android:required="false"/>']
    verify: "aapt2 dump xmltree --file AndroidManifest.xml APP.apk | grep {library|or:libcdsprpc.so}"
    sources: [https://github.com/argmaxinc/WhisperKitAndroid/issues/55,
              https://github.com/qualcomm/qidk/blob/HEAD/GenAI-Solutions/AI-Assistant/app/src/main/AndroidManifest.xml]

  - id: qualcomm.soc-unknown-to-sdk
    area: version
    title: The SDK does not know this SoC
    explanation: >-
      The backend looks up /sys/devices/soc0/soc_id in a table of its own. A release older than the chip has no entry,
      and the SDK's folders for older toolchains leave some chips out.
    fixes:
      - {where: board, text: "Upgrade to a newer QAIRT release that lists this SoC, with its stub and skel."}
      - where: board
        when: {qualcomm.os.android: false}
        text: On Linux, take the libraries from lib/aarch64-oe-linux-gcc11.2.
    verify: "npu-doctor run -- COMMAND  # the backend must create its device"
    sources: [https://github.com/pytorch/executorch/issues/16465]

  - id: qualcomm.backend-too-old
    area: version
    title: The QNN backend does not offer the API that the program was built for
    explanation: The program found no matching interface in it, so the two are from different SDK releases.
    fixes:
      - where: board
        text: >-
          Put the libraries of the SDK release that the program was built with first in LD_LIBRARY_PATH, or rebuild it
          against the installed one. An older copy in /vendor/lib64 or /usr/lib must not come before them.
    sources: [https://github.com/UbiquitousLearning/mllm/issues/125, https://github.com/qualcomm/ai-hub-apps/issues/26]

  - id: qualcomm.two-backends
    area: library
    title: The program has loaded two copies of the QNN backend
    explanation: Only one copy in a process can connect to the stub and the skel, so the second fails with error 1009.
    fixes:
      - {where: board, text: Have every part of the program load libQnnHtp.so from the same folder.}
    verify: "npu-doctor run -- COMMAND  # must load one libQnnHtp.so"
    sources: [*codes,
              &backend https://github.com/qualcomm/geniex-qairt-plugin/blob/HEAD/third-party/linux-gcc11.2/libQnnHtp.so]

  - id: qualcomm.op-package
    area: library
    title: The backend could not register a package of custom operations
    explanation: >-
      A package has one library for the CPU, found through LD_LIBRARY_PATH, and one for the DSP, found as the skel is.
      One is missing, or was built with another SDK release.
    fixes:
      - where: board
        text: >-
          Build both with the backend's SDK release, the second for this Hexagon architecture. Put that one's folder in
          ADSP_LIBRARY_PATH, and in DSP_LIBRARY_PATH if that is set, with semicolons between folders.
    sources: [https://github.com/UbiquitousLearning/mllm/issues/274,
              https://docs.qualcomm.com/doc/80-63442-10/topic/htp_api_version_history.html]

  - id: qualcomm.cannot-map
    area: memory
    title: The model's buffers do not fit into a DSP process
    explanation: >-
      A DSP process has 32-bit addresses, which the weights and buffers of all its graphs share. These addresses can run
      out while Linux still has free memory.
    fixes:
      - {where: board, text: Free the contexts that are no longer in use.}
      - where: pc
        text: >-
          Otherwise quantize the model further, shorten its context length, or compile it into several smaller context
          binaries.
      - {where: board, text: "In llama.cpp, offload fewer layers (-ngl)."}
    sources: [https://github.com/pytorch/executorch/issues/4517, https://github.com/qualcomm/qai-appbuilder/issues/97,
              https://github.com/qualcomm/GenieX/issues/1244]

  - id: qualcomm.heap-required
    area: memory
    title: FastRPC could not open /dev/dma_heap/system, and this release cannot do without it
    explanation: Before 0.1.6, FastRPC takes all the buffers that it shares with the DSP from this heap.
    fixes:
      - {where: board, text: "If the node exists, join its group. Otherwise update FastRPC to 0.1.6 or later."}
      - {where: image, text: "Build the kernel with CONFIG_DMABUF_HEAPS=y and CONFIG_DMABUF_HEAPS_SYSTEM=y."}
      - {where: container, text: Pass the heap into the container.,
         commands: [docker run --device /dev/dma_heap/system IMAGE]}
    verify: test -r /dev/dma_heap/system
    sources: [https://github.com/qualcomm/fastrpc/issues/167, https://github.com/qualcomm/fastrpc/issues/145]

  - id: qualcomm.out-of-memory
    area: memory
    confidence: likely
    title: The runtime could not allocate memory[[ for {tensor}]]
    explanation: A buffer was too large for the accelerator, or the memory that it shares with Linux ran out.
    fixes:
      - {where: pc, text: "Quantize the model, make it smaller or split it."}
      - {where: board, text: Stop other programs that use the accelerator.}
    sources: [*codes]

  - id: qualcomm.dsp-crashed
    area: firmware
    title: The DSP crashed while it ran the model
    explanation: The runtime lost its process on the DSP. The kernel's log has the DSP's own report.
    fixes:
      - where: board
        text: Check that the backend, the stub and the skel are of one SDK release, and send the report to the vendor.
        commands: ["dmesg | grep -iE 'cdsp|fastrpc|adsprpc'"]
    sources: [*codes, *backend]
