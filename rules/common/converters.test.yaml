tests:
  - name: log-arena-out-of-ram
    log: &arena >-
      [E:onnxruntime:, sequential_executor.cc:572 ExecuteKernel] Non-zero status code returned while running Conv node.
      Status Message: bfc_arena.cc:376 BFCArena::AllocateRawInternal Failed to allocate memory for requested buffer of size 4096
    near_miss: "[I:onnxruntime:, bfc_arena.cc:29 BFCArena] Creating BFCArena for Cpu"
    fires: app.out-of-memory
    says: [RAM of the machine that ran it, swap]
  - name: log-quantiser-out-of-ram
    log: |
      File "/venv/lib/python3.10/site-packages/onnxruntime/quantization/calibrate.py", line 390, in collect_data
      numpy.core._exceptions._ArrayMemoryError: Unable to allocate 3.10 GiB for an array with shape (832000000,)
    near_miss: *arena
    fires: converter.out-of-memory
  - name: log-conversion-killed
    log: "$ qairt-quantizer --input_dlc net.dlc --input_list list.txt\nKilled"
    near_miss: "$ python3 camera.py\nKilled"
    fires: converter.out-of-memory
    says: [swap]
  - name: log-numpy-of-a-converter
    log: "$ vela net.tflite\nA module that was compiled using NumPy 1.x cannot be run in\nNumPy 2.0.2 as it may crash."
    fires: python.numpy-mismatch
    says: [Give the converter]
  - name: log-other-programs-error-after-a-conversion
    log: |
      $ vela net.tflite
      NPU operators = 31 (100.0%)
      Traceback (most recent call last):
        File "/home/me/upload.py", line 3, in <module>
      ModuleNotFoundError: No module named 'requests'
    fires: python.package-missing
    quiet: [converter.package-missing, converter.failed]
  - name: log-toolkit-out-of-ram
    log: "E build: Catch exception when building RKNN model!\nE build: MemoryError"
    near_miss: "E inference: MemoryError"
    fires: converter.out-of-memory
