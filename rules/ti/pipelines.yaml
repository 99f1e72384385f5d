# Faults of the GStreamer and OpenVX pipeline around the network, which only a log shows.
accelerator: tidl
rules:
  - id: ti.soc-variable-unset
    area: environment
    severity: warning
    subject: SOC
    title: SOC is not set, so TI's demo prepares its images on the CPU
    explanation: >-
      edgeai-gst-apps chooses its GStreamer elements by this variable, which a service or a command run over ssh does
      not get. It is then slower, and a model with float input can fail with "buffer is too small".
    fixes:
      - where: board
        text: Source TI's script in the shell that starts the program.
        commands: [source /opt/edgeai-gst-apps/init_script.sh]
    verify: test -n "$SOC"
    sources: ["TexasInstruments/edgeai-gst-apps: apps_python/gst_element_map.py"]
  - id: ti.vision-block-failed
    area: firmware
    confidence: unknown
    title: A vision block[[ ({block})]] in front of the network did not start
    explanation: >-
      This is the ISP, scaler or a similar block on an R5F core, not the model. It fails here if the frames have a
      size or format that it does not take, if a tuning file or memory is lacking, or if a killed pipeline still holds it.
    fixes:
      - where: board
        text: >-
          Run it with GST_DEBUG=3 for the reason, and compare the caps with what gst-inspect-1.0 lists for the element.
          If the same pipeline worked before, stop other pipelines and reboot.
    sources: [https://github.com/mehmetakiferdem/gem-waste-sorter/blob/HEAD/README.md]
  - id: ti.gstreamer-plugin-missing
    area: library
    subject: libgsttiovx.so
    title: GStreamer does not have TI's tiovx elements
    explanation: >-
      libgsttiovx.so is not installed, or a library that it needs is missing or off the loader's path. GStreamer
      remembers a plug-in that failed, and does not try it again.
    fixes:
      - where: board
        text: >-
          Clear the registry and read why it fails. Install edgeai-gst-plugins, and put libedgeai-tiovx-modules.so on
          the loader's path.
        commands: [rm -f ~/.cache/gstreamer-1.0/registry.*.bin, gst-inspect-1.0 tiovx]
    verify: "gst-inspect-1.0 tiovx  # must list elements"
    sources: [https://github.com/TexasInstruments/edgeai-gst-plugins/issues/64]
  - id: ti.openvx-limit
    area: memory
    subject: "{limit}"
    title: The program reached a fixed limit of TI's OpenVX[[ ({limit})]]
    explanation: >-
      Graphs, images, mappings and the like come from tables whose size is compiled in. A program fills one by never
      releasing what it makes, such as a graph for each frame, or with many models, channels or pooled buffers.
    fixes:
      - where: board
        text: >-
          If it fails only after a while, look for what is created or mapped and not released. If it fails at once, use
          fewer channels or smaller pools.
      - {where: image, text: "Raise the limit in TIOVX, and rebuild both libtivision_apps.so and the firmware."}
    sources:
      - "TexasInstruments/ProcessorSDK: tiovx/source/framework/vx_common_prints.c"
      - https://github.com/TexasInstruments/edgeai-gst-plugins/pull/32
      - https://github.com/TexasInstruments/edgeai-gst-plugins/issues/63
  - id: ti.too-many-buffers
    area: environment
    subject: ulimit -n
    title: The program may not open any more files, and each shared buffer is one
    explanation: >-
      The DMA heap is not full. Many channels need more than the usual 1024 descriptors, and TI's init_script.sh raises
      that limit only for the shell that sources it. A program that leaks buffers fails in the same way.
    fixes:
      - where: board
        text: Raise the limit before the program starts. For a service, set LimitNOFILE=10240.
        commands: [ulimit -n 10240]
      - {where: container, text: Start it with a higher limit., commands: [docker run --ulimit nofile=10240 IMAGE]}
    verify: test "$(ulimit -n)" -ge 10240
    sources:
      - "TexasInstruments/ProcessorSDK: app_utils/utils/mem/src/app_mem_linux_dma_heap.c"
      - https://github.com/TexasInstruments/edgeai-gst-apps/pull/94
  - id: ti.scaler-range
    area: usage
    subject: tiovxmultiscaler
    title: The pipeline asks the scaler for a size that it cannot make
    explanation: >-
      It can only shrink, and to no less than a quarter of the width and height. A camera frame is often more than
      four times the size of a model's input.
    fixes:
      - where: board
        text: Shrink in two tiovxmultiscaler steps, or lower the source's size. Enlarge with videoscale.
    sources: [&scaler https://github.com/TexasInstruments/edgeai-gst-plugins/issues/91]
  - id: ti.caps-refused
    area: usage
    confidence: likely
    subject: "{element}"
    title: "{element} cannot give or take the size or format that the pipeline names"
    explanation: >-
      Each tiovx element has few formats, and the limits of the elements before it count too. tiovxmultiscaler only
      shrinks, and to no less than a quarter of the width and height.
    fixes:
      - where: board
        text: Compare the caps with what the element lists. To shrink by a factor above four, use two tiovxmultiscaler
          steps.
        commands: [gst-inspect-1.0 tiovx]
    sources: [*scaler]
  - id: ti.frame-size-odd
    area: usage
    confidence: likely
    title: OpenVX cannot make an image of {size}
    explanation: NV12, NV21 and I420 need an even width and height, and UYVY and YUYV an even width.
    fixes:
      - {where: board, text: Crop or scale the frames to even numbers before the first tiovx element.}
    sources:
      - https://github.com/TexasInstruments/edgeai-gst-plugins/issues/123
      - "TexasInstruments/ProcessorSDK: tiovx/source/framework/vx_image.c"
  - id: ti.model-settings-incomplete
    area: model
    subject: param.yaml
    title: The model's param.yaml lacks an entry that TI's demo needs
    explanation: >-
      The demos take the input's size, layout, mean and scale from this file. Its keys moved between releases, so one
      from other tools can lack them while the artifacts are intact.
    fixes:
      - where: board
        text: Compare it with the param.yaml of a similar model in /opt/model_zoo, and add the missing keys.
    sources: [https://github.com/TexasInstruments/edgeai-benchmark/issues/6]
