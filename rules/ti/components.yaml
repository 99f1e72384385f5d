accelerator: tidl

components:
  - id: tiovx
    name: TI's OpenVX
    # Every start prints which zones are enabled.
    match: 'VX_ZONE_ERROR: ?\[(?P<function>\w+):\d+\] (?P<message>.*)'
    starts: '(\[(C7x|C6x|MCU)\w+ *\] +)?\d+\.\d{6} s: '
    codes: [openvx]
  - id: tidl-rt
    name: TIDL's runtime
    match: '(TIDL_RT_OVX: ERROR:|\[TIDL[\w ]*\] +(ERROR|FATAL):?|\[PARSER\] +ERROR:) *(?P<message>.*)'
    codes: [openvx]
  - id: vision-apps
    name: TI's vision_apps library
    match: '\b(?P<function>APP|APP_LOG|IPC|MEM|REMOTE_SERVICE): ERROR: (?P<message>.*)'
  - id: c7x
    name: The firmware on the C7x
    match: '\[C7x_\d *\] +\d+\.\d+ s: +(?P<message>.*(TIDL_E\w+|[Ee]xception|[Aa]ssertion).*)'
  - id: tiovx-module
    name: A TIOVX element
    match: "\\[(?P<function>[A-Z][A-Z-]+-MODULE)\\] \
      (?P<message>(Unable to (create|open|read)|.* greater than max supported|DCC config|.* failed).*)"
  - {id: tidl-named, name: TIDL, names: 'TIDL|TIDL(RT)?_[a-z]\w+|tivx[A-Z]\w+|TIOVX', codes: [openvx]}

tables:
  # An element's module says what it could not create, and GStreamer then says only that the module did not start.
  - id: log-kind
    extends: true
    rows:
      - when: {text: {matches: '\bDCC\b'}}
        area: usage
        suggests: the camera's tuning file is missing or damaged
        check: Give dcc-isp-file, dcc-2a-file and dcc-file the full paths of the files for this sensor, in /opt/imaging.
      - when: {component: tiovx-module, text: {matches: 'queue depth'}}
        area: usage
        suggests: a buffer pool is larger than the module allows
        check: Lower the element's pool-size, in-pool-size or out-pool-size.
      - when: {component: tiovx-module, text: {matches: 'create .*(template|image( of size|\W*$))'}}
        area: usage
        suggests: it does not take the format or size of the frames or tensors
        check: >-
          Compare the caps with what gst-inspect-1.0 lists for the element. Convert the frames to one of its formats,
          such as NV12 or RGB, with an even width and height.
      - when: {component: tiovx-module, text: {matches: 'create .*array'}}
        area: memory
        suggests: OpenVX has no room for more buffers
        check: Use smaller pools or fewer channels, and stop other pipelines.

  - id: log-advice
    extends: true
    rows:
      - when: {component: [tiovx, tidl-rt, c7x], stage: [building the graph, running]}
        area: model
        check: The C7x says in its own log why it refuses. Run /opt/vision_apps/vx_app_arm_remote_log.out beside the program.
        on_pc: Compile the model again with the TIDL tools of this board's SDK and for this SoC.
      - when: {component: [tiovx, vision-apps], stage: opening the device}
        area: firmware
        check: >-
          Check that the edge-AI overlay is applied, the remote cores run this SDK's firmware, and the program runs as
          root. After a run that was killed, reboot.
