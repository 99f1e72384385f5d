tests:
  - name: ti-log-allowlisting
    log: |
      ALLOWLISTING : SUB layer : Subtraction with none of the inputs constant is not supported --  file info - a.cpp , f , 2
      Unsupported (TIDL check) TIDL layer type ---             Sub
      Unsupported (imports) TIDL layer type for ONNX op type --- Neg
      Final number of subgraphs created are : 3, - Offloaded Nodes - 98, Total Nodes - 100
    near_miss: "Supported TIDL layer type ---            Conv -- Conv_0"
    fires: converter.operator-on-cpu
    severity: warning
    says: [leaves Sub and Neg to, "For Sub, multiply the second input by -1", "For Neg, multiply by -1"]
  - name: ti-log-tflite-operator-by-number
    log: "Unsupported (import) TIDL layer type --- 0  Tflite layer type --- 117 layer output name--- net/act"
    fires: converter.operator-on-cpu
    severity: warning
    says: [HARD_SWISH]
  - name: ti-log-table
    log: |
      | C7x                     |                     180 |                       4 |
      | CPU                     |                       3 |                       x |
      -------------------------------------------------------------------------------
      | Node      |   Node Name   |                  Reason                  |
      ------------------------------------------------------------------------
      | ReduceMax | /head/Max     | Reduction is only supported along height |
      | Tile      | /head/Tile    | Layer type not supported by TIDL         |
      | Conv      | /head/Conv    | Explicitly denied via deny list          |
      ------------------------------------------------------------------------
    near_miss: "| Node | Address | Reason |\n| Worker | 10.0.0.2 | The disk is not supported |"
    fires: converter.operator-on-cpu
    severity: warning
    says: [leaves ReduceMax and Tile to, along height]
    quiet: [runtime.operator-unsupported]
  - name: ti-log-table-of-a-tail
    log: |
      | C7x                     |                     180 |                       1 |
      | CPU                     |                       1 |                       x |
      | Node      |   Node Name   |                  Reason                  |
      | Tile      | /head/Tile    | Layer type not supported by TIDL         |
    healthy: true
  - name: ti-log-node-lines
    log: |
      [TIDL Import] [PARSER] UNSUPPORTED: Allowlisting : Layer name - /pool : Only stride 1 or 2 is allowed -- [c.cpp, 85]
      [TIDL Import]  UNSUPPORTED: Layer is not supported by TIDL --- layer type - MaxPool, Node name - /pool -- [o.cpp, 6]
    fires: converter.operator-on-cpu
    severity: warning
    says: [leaves MaxPool to, Only stride 1 or 2]
  - name: ti-log-node-of-unknown-shape
    log: "[TIDL Import] [PARSER] UNSUPPORTED: Node (/cat) - OP (Concat) : Input/output shape unknown -- [o.cpp, 6]"
    fires: ti.model-shape-open
    severity: warning
    says: [at Concat]
  - name: ti-log-nothing-offloaded-for-shapes
    log: |
      Layer 0 - op type Conv, Unknown input dimension, not supported by TIDL
      Final number of subgraphs created are : 0, - Offloaded Nodes - 0, Total Nodes - 52
    fires: ti.model-shape-open
  - name: ti-log-model-check
    log: "ERROR: [TIDL_PoolingLayer] pool1 kernel size 9x9 is not supported\n**     0 WARNINGS     1 ERRORS     **"
    near_miss: "INFORMATION: [TIDL_ResizeLayer] up1 should be a power of 2\n**     1 WARNINGS     0 ERRORS     **"
    fires: converter.operator-stops
  - name: ti-log-crash-while-compiling
    log: "Preliminary subgraphs created = 2\nFinal number of subgraphs created are : 2\nSegmentation fault"
    near_miss: "Final number of subgraphs created are : 2\nSegmentation fault"
    fires: ti.import-failed
  - name: ti-log-bus-error-in-import
    log: "Preliminary subgraphs created = 1\nFinal number of subgraphs created are : 1, - Offloaded Nodes - 9\nBus error"
    near_miss: "Final number of subgraphs created are : 1, - Offloaded Nodes - 9\nBus error"
    fires: ti.import-failed
