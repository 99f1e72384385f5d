# Where things lie and what they are called, as shell patterns. All rows count, and packs add their vendor's.
tables:
  - id: places
    rows:
      - sdk_folders: [/usr/lib, /usr/lib64, /lib, /home, /root, /data/local/tmp, /data, /vendor, /mnt, /host/usr/lib]
        processors: /sys/class/remoteproc/*
        libraries: ["*.so", "*.so.[0-9]*"]
        models: ["*.tflite", "*.onnx", "*.bin"]

  # What a container needs besides its device nodes. All rows whose `when` holds count.
  - {id: container, rows: []}

  # What --backend takes.
  - {id: backends, rows: [{name: [npu, htp, dsp, aip, gpu, cpu]}]}
