tests:
  - name: coral-log-compiler-table
    log: |
      Edge TPU Compiler version 16.0.384591198
      Number of operations that will run on Edge TPU: 3
      Number of operations that will run on CPU: 61
      Operator                       Count      Status

      CONV_2D                        3          Mapped to Edge TPU
      CONV_2D                        50         More than one subgraph is not supported
      LEAKY_RELU                     11         Operation not supported
    near_miss: "Edge TPU Compiler version 16.0.384591198\nCONV_2D      3     Mapped to Edge TPU"
    fires: converter.operator-on-cpu
    severity: warning
    says: [leaves LEAKY_RELU to, would take CONV_2D, use PRELU or RELU]
  - name: coral-log-compiled-detector
    log: |
      CUSTOM                         1          Operation is working on an unsupported data type
      DEQUANTIZE                     2          Operation is working on an unsupported data type
    healthy: true
  - name: coral-log-float-model
    log: "Edge TPU Compiler version 16.0.384591198\nInvalid model: net.tflite\nModel not quantized"
    near_miss: "Model not quantized"
    fires: converter.float-model
