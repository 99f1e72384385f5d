# Which operators the VX delegate claims. The driver may still run a claimed one slowly, or fail to build it.
# No compile-time option changes a claim. The checks are the same in 6.1.36, 6.1.55 and 6.6.3.
operator_tables:
  - id: vx
    name: VX delegate
    npu: i.MX 8M Plus
    stacks: ["galcore:tflite"]
    socs: [imx8mp]
    release_from: nxp.bsp
    format: tflite
    exact: true
    release_name: BSP
    releases: ["5.10.72", "5.15.5", "5.15.32", "5.15.52", "5.15.71", "6.1.1", "6.1.22", "6.1.36", "6.1.55", "6.6.3"]
    unlisted: cpu
    unlisted_why: the delegate has no mapping for it
    source: https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-6.6.3_1.0.0/delegate_main.cc
    operators:
      - types: [ABS, ADD, ADD_N, ARG_MAX, ARG_MIN, AVERAGE_POOL_2D, BATCH_TO_SPACE_ND, CONCATENATION, CONV_2D,
                DEPTHWISE_CONV_2D, DEPTH_TO_SPACE, DEQUANTIZE, DIV, ELU, EXP, EXPAND_DIMS, FULLY_CONNECTED, GATHER,
                GATHER_ND, HARD_SWISH, L2_NORMALIZATION, LEAKY_RELU, LOCAL_RESPONSE_NORMALIZATION, LOG, LOGICAL_AND,
                LOGICAL_NOT, LOGICAL_OR, LOGISTIC, MAXIMUM, MAX_POOL_2D, MEAN, MINIMUM, MUL, NEG, PACK, PAD, POW,
                PRELU, QUANTIZE, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, RELU, RELU6, RELU_N1_TO_1, RESHAPE,
                RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, RSQRT, SELECT, SELECT_V2, SIN, SLICE, SOFTMAX,
                SPACE_TO_BATCH_ND, SPACE_TO_DEPTH, SPLIT, SQRT, SQUARE, SQUEEZE, STRIDED_SLICE, SUB, SUM, TANH,
                TRANSPOSE, TRANSPOSE_CONV, vsi-npu]
        source: &v5_10_72 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-5.10.72_2.2.0/op_map.cc
      - types: &new_in_5_15_32 [BATCH_MATMUL, CONV_3D, EQUAL, FLOOR, FLOOR_DIV, GREATER, GREATER_EQUAL, LESS,
                                LESS_EQUAL, NOT_EQUAL, ONE_HOT, RNN, SPLIT_V]
        since: "5.15.32"
        source: &v5_15_32 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-5.15.32_2.0.0/op_map.cc
      - types: &new_in_5_15_52 [REVERSE_V2, UNIDIRECTIONAL_SEQUENCE_LSTM, UNPACK]
        since: "5.15.52"
        source: &v5_15_52 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-5.15.52_2.1.0/op_map.cc
      - types: &new_in_6_1_1 [BIDIRECTIONAL_SEQUENCE_LSTM, BIDIRECTIONAL_SEQUENCE_RNN, HASHTABLE_LOOKUP, SHAPE,
                              UNIDIRECTIONAL_SEQUENCE_RNN]
        since: "6.1.1"
        source: &v6_1_1 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-6.1.1_1.0.0/op_map.cc
      - types: &new_in_6_1_22 [BROADCAST_TO, CAST, EMBEDDING_LOOKUP]
        since: "6.1.22"
        source: &v6_1_22 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-6.1.22_2.0.0/op_map.cc
      - types: &new_in_6_1_36 [GELU, MIRROR_PAD, SCATTER_ND, SQUARED_DIFFERENCE]
        since: "6.1.36"
        source: &v6_1_36 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-6.1.36_2.1.0/op_map.cc

      # These rows only add advice to operators that have no mapping.
      - types: *new_in_5_15_32
        on: cpu
        why: this release of the delegate has no mapping for it
        fix: move to BSP 5.15.32 or later
        source: *v5_15_32
      - types: *new_in_5_15_52
        on: cpu
        why: this release of the delegate has no mapping for it
        fix: move to BSP 5.15.52 or later
        source: *v5_15_52
      - types: *new_in_6_1_1
        on: cpu
        why: this release of the delegate has no mapping for it
        fix: move to BSP 6.1.1 or later
        source: *v6_1_1
      - types: *new_in_6_1_22
        on: cpu
        why: this release of the delegate has no mapping for it
        fix: move to BSP 6.1.22 or later
        source: *v6_1_22
      - types: *new_in_6_1_36
        on: cpu
        why: this release of the delegate has no mapping for it
        fix: move to BSP 6.1.36 or later
        source: *v6_1_36
      - types: [DENSIFY]
        on: cpu
        why: the delegate cannot unpack sparse weights
        fix: convert without Optimize.EXPERIMENTAL_SPARSITY, or use the model's dense edition
        source: &v6_6_3 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-6.6.3_1.0.0/op_map.cc
      - types: [Convolution2DTransposeBias]
        on: cpu
        why: the delegate has no mapping for it
        fix: use TRANSPOSE_CONV with a bias in place of this MediaPipe operator
        source: *v6_6_3
      - types: [PADV2]
        on: cpu
        why: the delegate has no mapping for it
        fix: pad with zeros, which gives PAD, or concatenate a constant
        source: *v6_6_3
      - types: [TILE]
        on: cpu
        why: the delegate has no mapping for it
        fix: concatenate copies of the tensor
        source: *v6_6_3
      - types: [LOG_SOFTMAX]
        on: cpu
        why: the delegate has no mapping for it
        fix: use SOFTMAX and then LOG
        source: *v6_6_3
      - types: [COS]
        on: cpu
        why: the delegate has no mapping for it
        fix: use SIN of the input plus half of pi
        source: *v6_6_3
      - types: [RELU_0_TO_1]
        on: cpu
        why: the delegate has no mapping for it
        fix: use RELU and then MINIMUM with 1
        source: *v6_6_3
      - types: [TOPK_V2, NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5]
        on: cpu
        why: the delegate has no mapping for it
        fix: end the model before it, and do this step in the application
        source: *v6_6_3
      - types: [WHILE]
        on: cpu
        why: the delegate has no mapping for it
        fix: unroll the loop; for a Keras recurrent layer, set unroll=True
        source: *v6_6_3
    limits:
      # These hold for every operator.
      - except: [BROADCAST_TO]
        needs: inputs.type != int64
        why: an input is int64
        fix: export indices, axes and shapes as int32
        source: *v6_6_3
      - needs: outputs.type != int64
        why: its output is int64
        fix: ask for int32, as with output_type=tf.int32 in tf.argmax
        source: *v6_6_3
      - needs: outputs.type != int16
        why: its output is int16
        fix: &eight_bit quantise activations to 8 bits (TFLITE_BUILTINS_INT8), not 16
        source: *v6_6_3
      - before: "5.15.52"
        needs: inputs.type != int16
        why: an input is int16
        fix: *eight_bit
        source: *v5_15_32
      - since: "5.15.52"
        needs: inputs.type != string
        why: an input is text
        fix: turn the text into numbers before the model
        source: *v5_15_52
      - needs: inputs.rank <= 6
        why: an input has more than 6 dimensions
        fix: merge neighbouring dimensions
        source: *v6_6_3
      - needs: tensors.dims != 0
        why: a tensor is empty
        fix: export with fixed shapes, and remove branches that carry no data
        source: *v6_6_3
      - since: "5.15.52"
        needs: inputs.inner_dims <= 65535
        why: an input has a dimension above 65535, other than its first
        fix: spread that dimension over two, or use a smaller input
        source: *v5_15_52

      # Convolutions and matrix products.
      - for: [CONV_2D, CONV_3D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
        needs: in0.type == in1.type
        why: weights and input differ in type, as after dynamic-range quantisation
        fix: quantise fully to int8, by giving the converter a representative_dataset
        source: *v6_6_3
      - for: [CONV_2D]
        since: "5.15.52"
        when: in0.dims[3] != in1.dims[3]
        needs: in0.dims[0] == 1
        why: a grouped convolution needs a batch of 1
        fix: export with a batch size of 1
        source: *v5_15_52
      - for: [CONV_3D]
        since: "5.15.71"
        needs: [attr.dilation_d_factor <= 1, attr.dilation_h_factor <= 1, attr.dilation_w_factor <= 1]
        why: it is dilated
        fix: use a larger kernel filled out with zeros
        source: &v5_15_71 https://github.com/nxp-imx/tflite-vx-delegate-imx/blob/lf-5.15.71_2.2.0/op_map.cc
      - for: [CONV_3D]
        since: "5.15.71"
        needs: in1.constant
        why: its weights are computed at run time
        fix: if they come from a DEQUANTIZE, convert without float16 quantisation
        source: *v5_15_71
      - for: [FULLY_CONNECTED]
        needs: attr.weights_format != SHUFFLED4x16INT8
        why: its weights are stored shuffled
        fix: convert again with the default weight format
        source: *v6_6_3
      - for: [FULLY_CONNECTED]
        needs: inputs.type != int16
        why: an input is int16
        fix: *eight_bit
        source: *v6_6_3
      - for: [BATCH_MATMUL]
        since: "5.15.52"
        needs: out0.type != int32
        why: its output is int32
        source: *v5_15_52
      - for: [BATCH_MATMUL]
        since: "5.15.52"
        before: "6.1.22"
        needs: inputs.type != int8
        why: this release refuses int8 operands
        fix: move to BSP 6.1.22 or later, or use FULLY_CONNECTED if one operand is constant
        source: *v5_15_52
      - for: [BATCH_MATMUL]
        since: "6.1.22"
        when: in0.type == int8
        needs: in1.type != float32
        why: it multiplies int8 by float32
        fix: quantise both operands
        source: *v6_1_22
      - for: [BATCH_MATMUL]
        since: "5.15.52"
        when: attr.adj_x
        needs: not attr.adj_y
        why: both operands are transposed
        fix: transpose one operand with a separate TRANSPOSE
        source: *v5_15_52

      # Arithmetic and changes of type.
      - for: [ADD, DIV, MUL, SUB]
        since: "5.15.52"
        when: [in0.type == int16, in0.quantisation != none, out0.quantisation != none]
        needs: out0.type not in [int8, uint8]
        why: it takes int16 and gives 8 bits
        fix: *eight_bit
        source: *v5_15_52
      - for: [ADD, DIV, MUL, SUB]
        since: "5.15.52"
        when: [in0.type == int32, out0.type == int32]
        needs: attr.fused_activation_function != RELU_N1_TO_1
        why: an int32 result is clipped to between -1 and 1
        source: *v5_15_52
      - for: [POW]
        since: "5.15.52"
        needs: in0.type != int32 or in1.type != int32
        why: base and exponent are both int32
        fix: multiply repeatedly, or compute in float
        source: *v5_15_52
      - for: [SQUARED_DIFFERENCE]
        needs:
          - in0.type in [float32, int8, uint8]
          - tensors.type == in0.type
          - in0.type == float32 or (in0.quantisation == per_tensor and out0.quantisation == per_tensor)
        why: its tensors must be all float32, or all 8-bit with one scale each
        fix: use SUB and then MUL
        source: *v6_1_36
      - for: [DEQUANTIZE]
        since: "5.15.52"
        when: [out0.type == float32, in0.quantisation != none]
        needs: in0.type not in [int16, float16]
        why: its input is quantised to 16 bits
        fix: *eight_bit
        source: *v5_15_52
      - for: [DEQUANTIZE]
        since: "5.15.52"
        when: [out0.type == float32, "in0.type in [int8, uint8]"]
        needs: in0.quantisation != per_axis
        why: its input has a scale for each channel
        fix: quantise fully to int8, so that the weights need no DEQUANTIZE
        source: *v5_15_52
      - for: [QUANTIZE]
        since: "5.15.52"
        when: ["in0.type in [int16, int32]", in0.quantisation != none]
        needs: out0.type not in [int8, uint8]
        why: it narrows int16 or int32 to 8 bits
        fix: *eight_bit
        source: *v5_15_52
      - for: [QUANTIZE]
        since: "5.15.52"
        when: [in0.type == int16, in0.quantisation != none]
        needs: out0.type != int32
        why: it widens int16 to int32
        fix: *eight_bit
        source: *v5_15_52
      - for: [QUANTIZE]
        since: "5.15.52"
        when: [in0.type == float32, "out0.type in [int8, uint8]"]
        needs: out0.quantisation != per_axis
        why: its output has a scale for each channel
        fix: quantise this tensor with one scale
        source: *v5_15_52
      - for: [CAST]
        needs: tensors.type not in [uint16, uint32, other]
        why: it casts from or to uint16, uint32 or a complex type
        fix: use int32 or float32
        source: *v6_1_22
      - for: [SOFTMAX]
        before: "5.15.52"
        needs: in0.dims[1:3] <= 65535
        why: its second or third dimension is above 65535
        fix: end the model before it
        source: *v5_15_32
      - for: [ARG_MAX, ARG_MIN]
        since: "5.15.52"
        before: "6.1.22"
        when: in0.type == int8
        needs: out0.type != int32
        why: this release refuses an int8 input
        fix: move to BSP 6.1.22 or later, give it a uint8 input, or end the model before it
        source: *v5_15_52
      - for: [ARG_MAX, ARG_MIN]
        since: "5.15.52"
        needs: [in0.rank > 0, out0.rank > 0]
        why: its input or output is a scalar, or has no stored shape
        fix: keep a batch dimension of 1
        source: *v5_15_52
      - for: [SELECT, SELECT_V2]
        needs: in0.rank == in1.rank
        why: the condition and the values differ in their number of dimensions
        fix: reshape the condition to as many dimensions as the values
        source: *v6_6_3
      - for: [SELECT, SELECT_V2]
        needs:
          - in1.type not in [bool, int8, uint8]
          - in2.type not in [bool, int8, uint8]
          - out0.type not in [bool, int8, uint8]
        why: it chooses between 8-bit or boolean values
        fix: blend the values with a mask, using MUL and ADD
        source: *v6_6_3

      # Parameters that must be known when the model is loaded.
      - for: [BATCH_TO_SPACE_ND, MIRROR_PAD, PAD, RESHAPE, SPACE_TO_BATCH_ND, TRANSPOSE, TRANSPOSE_CONV]
        since: "5.15.52"
        needs: out0.rank > 0
        why: its output is a scalar, or has no stored shape
        fix: &fixed export with a fixed input shape, batch size included
        source: *v5_15_52
      - for: [MEAN, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PROD, REVERSE_V2, SUM]
        since: "5.15.52"
        needs: in1.constant
        why: its axes are computed at run time
        fix: give the axes as constants
        source: *v5_15_52
      - for: [EXPAND_DIMS]
        since: "5.15.71"
        needs: in1.constant
        why: its axis is computed at run time
        fix: give the axis as a constant
        source: *v5_15_71
      - for: [RESHAPE]
        since: "6.1.36"
        when: in1.present
        needs: in1.constant
        why: the new shape is computed at run time
        fix: *fixed
        source: *v6_1_36
      - for: [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
        needs: in1.constant
        why: the new size is computed at run time
        fix: *fixed
        source: *v6_6_3
      - for: [SLICE]
        since: "5.15.52"
        needs: [in1.constant, in2.constant]
        why: its bounds are computed at run time
        fix: *fixed
        source: *v5_15_52
      - for: [STRIDED_SLICE]
        since: "5.15.71"
        needs: [in1.constant, in2.constant, in3.constant]
        why: its bounds or steps are computed at run time
        fix: *fixed
        source: *v5_15_71
      # The delegate refuses a dynamic output, which TensorFlow Lite makes in these two cases.
      - for: [SPLIT]
        since: "5.15.52"
        needs: in0.constant
        why: its axis is computed at run time
        fix: give the axis as a constant
        source: *v5_15_52
      - for: [SPLIT_V]
        since: "5.15.52"
        needs: [in1.constant, in2.constant]
        why: its sizes or axis are computed at run time
        fix: *fixed
        source: *v5_15_52
      - for: [ONE_HOT]
        since: "5.15.52"
        needs: in1.constant
        why: its depth is computed at run time
        fix: give the depth as a constant
        source: *v5_15_52
      - for: [SCATTER_ND]
        needs: in2.constant
        why: the output's shape is computed at run time
        fix: *fixed
        source: *v6_1_36

      # Moving data.
      - for: [DEPTH_TO_SPACE, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, SPACE_TO_DEPTH, SPLIT_V]
        when: in0.type in [int8, uint8]
        needs: in0.quantisation != none
        why: &unscaled its 8-bit input has no scale and zero point
        fix: &scale_it let the converter quantise the tensor, in place of a cast to 8 bits
        source: *v6_6_3
      - for: [SPLIT]
        when: in1.type in [int8, uint8]
        needs: in1.quantisation != none
        why: *unscaled
        fix: *scale_it
        source: *v6_6_3
      - for: [BATCH_TO_SPACE_ND]
        before: "5.15.71"
        when: in0.type in [int8, uint8]
        needs: in0.quantisation != none
        why: *unscaled
        fix: *scale_it
        source: *v5_15_52
      - for: [DEPTH_TO_SPACE, SPACE_TO_DEPTH]
        needs: inputs.type != int32
        why: its input is int32
        source: *v6_6_3
      - for: [BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND]
        needs: [in0.rank == 4, "in1.dims[0] == 2"]
        why: it needs a 4-dimensional input and a 2-dimensional block
        fix: write a dilated Conv1D as a Conv2D of height 1
        source: *v6_6_3
      - for: [STRIDED_SLICE]
        needs: attr.new_axis_mask == 0
        why: the slice also adds an axis
        fix: slice without tf.newaxis or None, then reshape
        source: *v6_6_3
      - for: [STRIDED_SLICE]
        needs: attr.ellipsis_mask == 0
        why: the slice is written with an ellipsis
        fix: write out each axis in place of the three dots
        source: *v6_6_3
      - for: [SLICE]
        when: in0.rank > 3
        needs: in0.dims[0] == out0.dims[0]
        why: it cuts the first of 4 or more dimensions
        fix: use STRIDED_SLICE or SPLIT
        source: *v6_6_3
      - for: [PACK]
        needs: in0.type != int32
        why: it stacks int32 tensors
        fix: export with fixed shapes if it builds a shape; otherwise reshape the parts and concatenate them
        source: *v6_6_3
      - for: [PACK]
        before: "5.15.5"
        needs: in0.type != int8
        why: this release does not stack int8 tensors
        fix: &concatenate reshape the parts and concatenate them
        source: *v5_10_72
      - for: [PACK]
        when: in0.type in [int8, uint8]
        needs: in0.rank != 1
        why: it stacks one-dimensional 8-bit tensors
        fix: *concatenate
        source: *v6_6_3
      - for: [ONE_HOT]
        needs: out0.type != bool
        why: its output is boolean
        fix: use numbers for the on and off values
        source: *v5_15_32
      - for: [EMBEDDING_LOOKUP]
        when: in1.type == uint8
        needs: out0.type != int8
        why: its table is uint8 but its output int8
        fix: store the table as int8
        source: *v6_1_22

      # Recurrent layers.
      - for: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: in0.type in [int8, uint8]
        why: its input is not 8-bit
        fix: quantise fully to int8, by giving the converter a representative_dataset
        source: *v5_15_52
      - for: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: [in18.type == out0.type, "in19.type in [float16, int16]"]
        why: it needs a 16-bit cell state, and a hidden state of the output's type
        fix: &unroll set unroll=True on the Keras layer
        source: *v5_15_52
      - for: [BIDIRECTIONAL_SEQUENCE_LSTM, BIDIRECTIONAL_SEQUENCE_RNN]
        needs: in1.type == float32
        why: its weights are not float32
        fix: *unroll
        source: *v6_1_1
      - for: [BIDIRECTIONAL_SEQUENCE_LSTM]
        needs: [not in16.present, not in42.present]
        why: it has a projection or weights for an auxiliary input
        fix: *unroll
        source: *v6_1_1
      - for: [BIDIRECTIONAL_SEQUENCE_RNN]
        when: in9.present
        needs: in10.present
        why: it has an auxiliary input without weights for it
        fix: *unroll
        source: *v6_1_1
      - for: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, TRANSPOSE_CONV]
        needs: out0.type in [int8, uint8, int16]
        otherwise: warn
        why: the NPU's fast units take only integers
        fix: quantise fully to int8, with a representative_dataset and TFLITE_BUILTINS_INT8
        source: https://github.com/VeriSilicon/TIM-VX/issues/121
      - for: [TRANSPOSE_CONV]
        needs: in0.constant
        otherwise: warn
        why: its output is sized at run time (dynamic), but the NPU's graph is built once
        fix: *fixed
        source: https://github.com/tensorflow/tensorflow/blob/v2.14.0/tensorflow/lite/kernels/transpose_conv.cc

tables:
  # NXP names a BSP after its kernel.
  - {id: nxp.bsp, rows: [{version: "{platform.kernel}"}]}
