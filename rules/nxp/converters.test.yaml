tests:
  - name: vela-log-limits
    log: |
      Warning: Unsupported TensorFlow Lite semantics for QUANTIZE 'tfl.quantize'. Placing on CPU instead
       - Input(s), Output and Weight tensors must have quantization parameters
         Op has tensors with missing quantization parameters: input
      Warning: CONV_2D 'net/stem' is not supported on the NPU. Placing on CPU instead
       - Stride values for both width and height must be in the range [1, 3]
         Op has stride WxH as: 4x4
      Info: GATHER 'net/pick' is a CPU only op
      NPU operators = 40 (93.0%)
    near_miss: &clean "Network summary for net\nCPU operators = 0 (0.0%)\nNPU operators = 43 (100.0%)"
    fires: converter.operator-on-cpu
    severity: warning
    says: [Vela leaves CONV_2D and GATHER to, Stride values, 4x4]
  - {name: vela-log-clean, log: *clean, healthy: true}
  - name: vela-log-edges
    log: |
      Warning (supported operators) operator: QUANTIZE, ofm: 'tfl.quantize'
      Reason: Operation has tensor with unsupported DataType Float32
      Info: CUSTOM 'StatefulPartitionedCall:3' is a CPU only op
    near_miss: "Info: CUSTOM 'net/middle' is a CPU only op"
    fires: converter.cpu-at-edges
    severity: info
  - name: vela-log-float-model
    log: |
      Warning (supported operators) operator:CONV_2D ofm:net/conv
      Reason: Operation has tensor with unsupported DataType Float32 (input)
      NPU operators = 0 (0.0%)
    near_miss: &one-in-floats |
      Warning: Unsupported TensorFlow Lite semantics for ELU 'net/elu'. Placing on CPU instead
       - Input(s), Output and Weight tensors must have quantization parameters
    fires: converter.float-model
    says: [representative_dataset]
  - name: vela-log-fails-on-a-float-model
    log: |
      Warning: Unsupported TensorFlow Lite semantics for CONV_2D 'conv2d'. Placing on CPU instead
       - Input(s), Output and Weight tensors must have quantization parameters
      File "/venv/ethosu/vela/pass_packing.py", line 70, in build_pass
      AssertionError
    fires: converter.float-model
  - name: vela-log-no-command
    log: "$ vela net.tflite\nbash: vela: command not found"
    near_miss: "$ vela up -f app.yaml\nbash: vela: command not found"
    fires: converter.not-set-up
  - name: vela-log-nothing-on-npu
    log: "Info: UNIQUE 'ids' is a CPU only op\nNPU operators = 0 (0.0%)"
    near_miss: *one-in-floats
    fires: converter.nothing-on-npu
  - name: vela-log-dynamic
    log: |
      Warning: Unsupported TensorFlow Lite semantics for PACK 'net/flatten/shape'. Placing on CPU instead
       - Input(s) and Output tensors must not be dynamic
      Info: GATHER 'net/pick' is a CPU only op
    near_miss: "Info: GATHER 'net/dynamic_pick' is a CPU only op"
    fires: converter.dynamic-shape
    severity: warning
    says: [at PACK, batch_size=1, also refuses GATHER]
  - name: vela-log-newer-operator
    log: "Error: Reading input file 'net': The input file contains operator code '150' which is currently not supported"
    fires: converter.operator-stops
    says: [cannot convert GELU]
  - name: vela-log-wrong-file
    log: "Error: Reading input file 'net.onnx': Unsupported file extension. Only .tflite and .tosa files are supported"
    near_miss: "Error: Reading the input failed: No such file"
    fires: converter.option-refused
  - name: vela-log-numpy
    log: |
      File "/venv/lib/python3.12/site-packages/ethosu/vela/scaling.py", line 40, in quantise_scale
          significand_q31 = int(round_away_zero(significand * (1 << 31)))
      OverflowError: Python integer 256 out of bounds for int8
    near_miss: "  File \"/home/me/scale.py\", line 40, in scale\nOverflowError: Python integer 256 out of bounds for int8"
    fires: converter.other-version
  - name: vela-log-assertion
    log: "  File \"/venv/ethosu/vela/tensor.py\", line 70, in address\n    assert offset >= 0\nAssertionError"
    near_miss: "  File \"/venv/ethosu/vela/tensor.py\", line 70, in address\nKeyboardInterrupt\nOSError: no camera"
    fires: converter.failed
    says: [AssertionError]
  - name: neutron-log-nothing-converted
    log: "Number of operators NOT converted = 120\nOperator conversion ratio           = 0 / 120 = 0"
    near_miss: "Number of operators NOT converted = 10\nOperator conversion ratio           = 110 / 120 = 0.91667"
    fires: neutron.nothing-converted
