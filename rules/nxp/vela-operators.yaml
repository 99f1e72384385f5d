# Which operators NXP's Vela puts on the Ethos-U65. The five BSPs carry Vela 3.6, 3.7, 3.8, 3.9 and 3.10.
# Limits on the values of weights and biases are taken as met.
operator_tables:
  - id: vela
    name: Vela
    npu: i.MX 93
    stacks: ["ethosu:tflite", "ethosu:libethosu"]
    socs: [imx93]
    release_from: nxp.bsp
    compiled: [ethos-u]
    format: tflite
    exact: true
    release_name: BSP
    releases: ["6.1.1", "6.1.22", "6.1.36", "6.1.55", "6.6.3"]
    unlisted: cpu
    unlisted_why: Vela cannot compile it for the NPU
    source: &ops https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.6.3_1.0.0/ethosu/vela/tflite_supported_operators.py
    operators:
      # Vela rewrites these before or after its checks.
      - types: [SHAPE]
        on: folded
        source: &optimiser https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.6.3_1.0.0/ethosu/vela/tflite_graph_optimiser.py
      - types: [QUANTIZE]
        when: [in0.constant, "in0.type in [int8, int16]", in0.type == out0.type]
        on: folded
        source: *optimiser
      # DEQUANTIZE, a float EXP or LOG, and QUANTIZE become one lookup table.
      - types: [DEQUANTIZE]
        when: [out0.consumers has EXP, out0.consumers == EXP, not out0.graph_output]
        on: folded
        source: *optimiser
      - types: [DEQUANTIZE]
        since: "6.1.36"
        when: [out0.consumers has LOG, "out0.consumers in [EXP, LOG]", not out0.graph_output]
        on: folded
        source: *optimiser
      - types: [EXP]
        when: &wrapped [in0.producer == DEQUANTIZE, out0.consumers has QUANTIZE]
        source: *optimiser
      - types: [LOG]
        since: "6.1.36"
        when: *wrapped
        source: *optimiser
      - types: [QUANTIZE]
        when: [in0.type == float32, in0.producer == EXP]
        on: follows
        source: *optimiser
      - types: [QUANTIZE]
        since: "6.1.36"
        when: [in0.type == float32, in0.producer == LOG]
        on: follows
        source: *optimiser
      # SPACE_TO_BATCH_ND, a convolution and BATCH_TO_SPACE_ND become one dilated convolution.
      - types: [SPACE_TO_BATCH_ND]
        when:
          - count(out0.consumers) > 0
          - out0.consumers in [CONV_2D, DEPTHWISE_CONV_2D]
          - not out0.graph_output
        on: folded
        source: *optimiser
      - types: [BATCH_TO_SPACE_ND]
        when: in0.producer in [CONV_2D, DEPTHWISE_CONV_2D]
        on: folded
        source: *optimiser
      - types: [CONCATENATION]
        before: "6.1.22"
        on: follows
        source: &optimiser_6_1_1 https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.1.1_1.0.0/ethosu/vela/tflite_graph_optimiser.py

      - types: [QUANTIZE]
        when: in0.type not in [int8, uint8, int16]
        on: cpu
        why: its input is not an 8- or 16-bit integer
        fix: at the model's start, set inference_input_type to tf.int8; elsewhere, replace the operator before it
        source: *ops
      - types: [DEQUANTIZE]
        on: cpu
        why: the NPU cannot produce floats
        fix: at the model's end, set inference_output_type to tf.int8; elsewhere, replace the operator after it
        source: *ops
      - types: [EXP, LOG]
        when: in0.type not in [int8, uint8, int16]
        on: cpu
        why: &not_integer its tensors are not 8- or 16-bit integers
        fix: &quantise quantise fully to int8, with a representative_dataset and TFLITE_BUILTINS_INT8
        source: *ops
      - types: [ABS, ADD, AVERAGE_POOL_2D, CONCATENATION, CONV_2D, DEPTHWISE_CONV_2D, EXP, EXPAND_DIMS,
                FULLY_CONNECTED, HARD_SWISH, LEAKY_RELU, LOGISTIC, MAXIMUM, MAX_POOL_2D, MEAN, MINIMUM, MUL, PACK,
                PAD, PRELU, QUANTIZE, RELU, RELU6, RELU_N1_TO_1, RESHAPE, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR,
                SLICE, SOFTMAX, SPLIT, SPLIT_V, SQUEEZE, STRIDED_SLICE, SUB, TANH, TRANSPOSE_CONV, UNPACK]
        source: &ops_6_1_1 https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.1.1_1.0.0/ethosu/vela/tflite_supported_operators.py
      - types: [ARG_MAX]
        since: "6.1.22"
        source: &ops_6_1_22 https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.1.22_2.0.0/ethosu/vela/tflite_supported_operators.py
      - types: [LOG, UNIDIRECTIONAL_SEQUENCE_LSTM]
        since: "6.1.36"
        source: &ops_6_1_36 https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.1.36_2.1.0/ethosu/vela/tflite_supported_operators.py
      - types: [GELU, RSQRT, SQRT, SQUARED_DIFFERENCE]
        since: "6.1.55"
        source: &ops_6_1_55 https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.1.55_2.2.0/ethosu/vela/tflite_supported_operators.py
      - {types: [TRANSPOSE], since: "6.6.3", source: *ops}

      # These rows only add advice to operators that Vela does not compile.
      - types: [ARG_MAX]
        on: cpu
        why: this release of Vela cannot compile it for the NPU
        fix: move to BSP 6.1.22 or later
        source: *ops_6_1_22
      - types: [LOG, UNIDIRECTIONAL_SEQUENCE_LSTM]
        on: cpu
        why: this release of Vela cannot compile it for the NPU
        fix: move to BSP 6.1.36 or later
        source: *ops_6_1_36
      - types: [GELU, RSQRT, SQRT, SQUARED_DIFFERENCE]
        on: cpu
        why: this release of Vela cannot compile it for the NPU
        fix: move to BSP 6.1.55 or later
        source: *ops_6_1_55
      - types: [TRANSPOSE]
        on: cpu
        why: this release of Vela cannot compile it for the NPU
        fix: move to BSP 6.6.3 or later
        source: *ops
      - types: [DIV]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: multiply by the reciprocal, if the divisor is constant
        source: *ops
      - types: [SQUARE, POW]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: multiply the tensor by itself with MUL
        source: *ops
      - types: [NEG]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: multiply by -1
        source: *ops
      - types: [ADD_N]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: use a chain of ADD
        source: *ops
      - types: [SUM]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: use MEAN, then multiply by the number of elements
        source: *ops
      - types: [REDUCE_MAX]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: use MAX_POOL_2D, if it reduces height and width
        source: *ops
      - types: [BATCH_MATMUL]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: use FULLY_CONNECTED or a 1x1 CONV_2D, if one operand is constant
        source: *ops
      - types: [MIRROR_PAD, PADV2]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: pad with zeros, which gives PAD, if the model tolerates it
        source: *ops
      - types: [TILE]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: concatenate copies of the tensor
        source: *ops
      - types: [SPACE_TO_DEPTH]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: use a CONV_2D whose kernel and stride equal the block
        source: *ops
      - types: [DEPTH_TO_SPACE]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: for a block of 2, use a TRANSPOSE_CONV with a 2x2 kernel and stride 2
        source: *ops
      - types: [RELU_0_TO_1]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: use RELU and then MINIMUM with 1
        source: *ops
      - types: [DENSIFY]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: convert without Optimize.EXPERIMENTAL_SPARSITY, or use the model's dense edition
        source: *ops
      - types: [WHILE]
        on: cpu
        why: Vela cannot compile it for the NPU
        fix: unroll the loop; for a Keras recurrent layer, set unroll=True
        source: *ops
    limits:
      - for: [ethos-u]
        needs: attr.target == 'ethos-u65-256'
        why: it was compiled for another Ethos-U
        source: https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.6.3_1.0.0/ethosu/vela/driver_actions.py
      # These hold for most operators. Vela looks at the data, the weights and the first output, not at parameters.
      - except: [ARG_MAX, BATCH_TO_SPACE_ND, DEQUANTIZE, EXP, LOG, QUANTIZE, SHAPE, SPACE_TO_BATCH_ND]
        needs:
          - in0.type in [int8, uint8, int16, int32]
          - out0.type in [int8, uint8, int16, int32]
        why: *not_integer
        fix: *quantise
        source: *ops
      - except: [ADD, ARG_MAX, MUL, SHAPE, SUB, TRANSPOSE]
        needs: out0.type != int32
        why: it works on int32, which few operators may
        fix: export with fixed shapes if it builds a shape; otherwise do this step in the application
        source: *ops
      - except: [ARG_MAX, SHAPE, TRANSPOSE]
        when: out0.type != float32
        needs: out0.quantisation != none
        why: its output has no scale and zero point
        fix: &plain_integers move arithmetic on plain integers, such as indices, into the application
        source: &semantic https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.6.3_1.0.0/ethosu/vela/tflite_model_semantic.py
      - except: [ARG_MAX, CONCATENATION, SHAPE, SPLIT, TRANSPOSE, TRANSPOSE_CONV]
        when: in0.type != float32
        needs: in0.quantisation != none
        why: &unscaled an input has no scale and zero point
        fix: *plain_integers
        source: *semantic
      - for: &second_is_data [ADD, CONCATENATION, CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, MAXIMUM, MINIMUM, MUL,
                              PRELU, SPLIT, SQUARED_DIFFERENCE, SUB, TRANSPOSE_CONV, UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: in1.quantisation != none
        why: *unscaled
        fix: *plain_integers
        source: *semantic
      - for: [CONCATENATION, TRANSPOSE_CONV]
        needs: in2.quantisation != none
        why: *unscaled
        fix: *plain_integers
        source: *semantic
      - needs: tensors.rank <= 4
        why: a tensor has more than 4 dimensions
        fix: merge neighbouring dimensions, or drop the batch dimension there
        source: *semantic
      - except: [QUANTIZE]
        needs: [variables.rank > 0, outputs.rank > 0]
        why: a computed tensor is a scalar, or has no stored shape
        fix: &fixed export with a fixed input shape, batch size included
        source: *semantic
      - except: [ADD, ARG_MAX, EXPAND_DIMS, MAXIMUM, MEAN, MINIMUM, MUL, QUANTIZE, SPLIT, SPLIT_V, SUB]
        needs: inputs.rank > 0
        why: an input is a scalar
        fix: give that input the shape [1]
        source: *semantic
      - except: [SHAPE]
        needs: [in0.dims >= 1, in0.dims <= 65535, out0.dims >= 1, out0.dims <= 65535]
        why: &too_long a dimension is 0 or above 65535
        fix: &shorten spread that dimension over two, or use a smaller input
        source: *ops
      - for: *second_is_data
        needs: [in1.dims >= 1, in1.dims <= 65535]
        why: *too_long
        fix: *shorten
        source: *ops
      - for: [FULLY_CONNECTED]
        needs: in1.quantisation != per_axis
        why: its weights have a scale for each channel
        fix: set the converter's _experimental_disable_per_channel_quantization_for_dense_layers, or use a 1x1 CONV_2D
        source: *ops
      - except: [CONV_2D, DEPTHWISE_CONV_2D, SHAPE, TRANSPOSE_CONV]
        needs: [in0.quantisation != per_axis, in1.quantisation != per_axis, out0.quantisation != per_axis]
        why: only convolutions may have a scale for each channel
        fix: quantise this operator's tensors with one scale each
        source: *ops
      - except: [BATCH_TO_SPACE_ND, CONCATENATION, CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, RESHAPE, SHAPE, SLICE,
                 SOFTMAX, SPACE_TO_BATCH_ND, SPLIT, SPLIT_V, SQUEEZE, STRIDED_SLICE, UNPACK]
        when: in0.rank == 4
        needs: in0.dims[0] == 1
        why: &batched the first of an input's 4 dimensions, the batch, is not 1
        fix: &one_batch export with a batch size of 1
        source: *ops
      # Of a concatenation, Vela checks only the second and third inputs.
      - for: [ADD, CONCATENATION, MAXIMUM, MINIMUM, MUL, PRELU, SQUARED_DIFFERENCE, SUB]
        when: in1.rank == 4
        needs: in1.dims[0] == 1
        why: *batched
        fix: *one_batch
        source: *ops
      - for: [CONCATENATION, TRANSPOSE_CONV]
        when: in2.rank == 4
        needs: in2.dims[0] == 1
        why: *batched
        fix: *one_batch
        source: *ops
      - for: &convolutions [CONV_2D, DEPTHWISE_CONV_2D]
        before: "6.1.36"
        needs: in0.dims[0] == 1
        why: *batched
        fix: *one_batch
        source: *ops_6_1_22
      - for: *convolutions
        since: "6.1.36"
        needs: in0.dims[0] == 1 or (in0.producer == SPACE_TO_BATCH_ND and out0.consumers has BATCH_TO_SPACE_ND)
        why: *batched
        fix: *one_batch
        source: *optimiser
      - needs: attr.fused_activation_function != SIGN_BIT
        why: the NPU lacks its fused activation, SIGN_BIT
        source: *ops
      - for: [ADD, MUL, SUB]
        when: out0.type == int32
        needs: attr.fused_activation_function == NONE
        why: an int32 result cannot have a fused activation
        source: *ops
      - for: [ABS, AVERAGE_POOL_2D, EXP, GELU, HARD_SWISH, LEAKY_RELU, LOG, MAXIMUM, MAX_POOL_2D, MINIMUM, RSQRT,
              SOFTMAX, SQRT, UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: in0.type == out0.type
        why: its input and output differ in type
        fix: change the type with a separate QUANTIZE
        source: *semantic

      # Convolutions and dense layers.
      - for: &weighted [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, TRANSPOSE_CONV]
        needs: in1.type in [int8, uint8]
        why: its weights are not 8-bit
        fix: *quantise
        source: *ops
      # The converter also writes a product of two activations, as in attention, as a FULLY_CONNECTED.
      - for: *weighted
        when: in1.producer in [DENSIFY, DEQUANTIZE, READ_VARIABLE]
        needs: in1.constant
        why: its weights are unpacked or read at run time
        fix: convert with constant, dense int8 weights
        source: *ops
      - for: *weighted
        needs: in1.constant
        why: it multiplies two tensors that are computed at run time, and the NPU needs constant weights
        fix: use a network without attention, which has such products
        source: *ops
      - for: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
        needs: in2.type in [int32, int64]
        why: its bias is neither int32 nor int64
        fix: *quantise
        source: *ops
      - for: [TRANSPOSE_CONV]
        needs: in3.type in [int32, int64]
        why: its bias is neither int32 nor int64
        fix: *quantise
        source: *ops
      - for: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED]
        since: "6.1.22"
        when: not in2.constant
        needs: in2.rank == 1
        why: its bias is computed at run time and is not a vector
        fix: add the bias with a separate ADD
        source: *ops_6_1_22
      - for: *convolutions
        since: "6.1.22"
        when: in0.type in [int8, int16]
        needs: in1.zero_points == 0
        why: &asymmetric its signed weights have a zero point other than 0
        fix: &symmetric quantise the weights symmetrically, or run vela with --force-symmetric-int-weights
        source: *optimiser
      - for: [TRANSPOSE_CONV]
        since: "6.1.22"
        when: in2.type in [int8, int16]
        needs: in1.zero_points == 0
        why: *asymmetric
        fix: *symmetric
        source: *optimiser
      - for: *convolutions
        needs:
          - (in1.dims[1] - 1) * attr.dilation_h_factor < 64
          - ((in1.dims[1] - 1) * attr.dilation_h_factor + 1) * ((in1.dims[2] - 1) * attr.dilation_w_factor + 1) <= 4096
        why: its kernel, with dilation, is over 64 high or covers over 4096 cells
        fix: use a smaller kernel or dilation
        source: *ops
      - for: [TRANSPOSE_CONV]
        needs: ["in1.dims[1] <= 64", "in1.dims[1] * in1.dims[2] <= 4096"]
        why: its kernel is over 64 high or covers over 4096 cells
        fix: use a smaller kernel
        source: *ops
      - for: [DEPTHWISE_CONV_2D]
        needs: &small_strides [attr.stride_h <= 3, attr.stride_w <= 3]
        why: &big_stride a stride is above 3
        fix: &two_steps reduce the size in several steps, each with a stride of at most 3
        source: *ops
      - for: [CONV_2D]
        before: "6.1.22"
        needs: *small_strides
        why: *big_stride
        fix: *two_steps
        source: *ops_6_1_1
      - for: [CONV_2D]
        since: "6.1.22"
        before: "6.1.36"
        needs: attr.stride_w <= 4
        why: its horizontal stride is above 4
        fix: *two_steps
        source: *ops_6_1_22
      - for: [CONV_2D]
        since: "6.1.22"
        before: "6.6.3"
        needs: attr.stride_h <= 3
        why: &tall_stride its vertical stride is above 3
        fix: *two_steps
        source: *ops_6_1_55
      - for: [AVERAGE_POOL_2D, CONV_2D]
        since: "6.6.3"
        when: out0.dims[1] > 1
        needs: attr.stride_h <= 3
        why: *tall_stride
        fix: *two_steps
        source: *ops
      # Vela folds a wide stride into the channels if that leaves a stride of 1, 2 or 3.
      - for: [AVERAGE_POOL_2D, CONV_2D]
        since: "6.1.55"
        before: "6.6.3"
        needs: &foldable 2 * in0.dims[2] % attr.stride_w == 0 or 3 * in0.dims[2] % attr.stride_w == 0
        why: &wide_stride its horizontal stride is above 3 and does not fit the input's width
        fix: &fit_width make the input's width a multiple of the stride
        source: *ops_6_1_55
      - for: [AVERAGE_POOL_2D, CONV_2D]
        since: "6.6.3"
        when: out0.dims[2] > 1
        needs: *foldable
        why: *wide_stride
        fix: *fit_width
        source: *ops
      - for: [CONV_2D]
        before: "6.1.55"
        needs: in0.dims[3] == in1.dims[3]
        otherwise: unknown
        why: this Vela neither refuses nor splits a grouped convolution
        fix: move to BSP 6.1.55 or later, or use one convolution for each group
        source: *ops_6_1_36
      - for: [CONV_2D]
        since: "6.1.55"
        needs: ["in0.dims[3] % in1.dims[3] == 0", "in1.dims[0] * in1.dims[3] % in0.dims[3] == 0"]
        why: its channels do not divide evenly into groups
        source: *semantic
      - for: [DEPTHWISE_CONV_2D]
        when: out0.dims[3] > in0.dims[3]
        needs: in0.dims[3] == 1
        why: a depth multiplier above 1 needs an input of one channel
        fix: use depth_multiplier=1, or an ordinary CONV_2D
        source: *ops
      - for: [TRANSPOSE_CONV]
        before: "6.1.55"
        needs: [attr.stride_h == 2, attr.stride_w == 2]
        why: its strides are not 2x2
        fix: &upsample enlarge in steps of 2, or resize and then use CONV_2D
        source: *ops_6_1_36
      - for: [TRANSPOSE_CONV]
        since: "6.1.55"
        needs:
          - attr.stride_w in [1, 2]
          - attr.stride_h == attr.stride_w or (attr.stride_h == 1 and in2.dims[1] == 1 and in1.dims[1] == 1)
        why: its strides are not 1x1 or 2x2, or 2 along a single row
        fix: *upsample
        source: *ops
      - for: [TRANSPOSE_CONV]
        when: attr.padding == SAME
        needs:
          - out0.dims[1] == in2.dims[1] * attr.stride_h
          - out0.dims[2] == in2.dims[2] * attr.stride_w
        why: its output is not exactly the input times the stride
        fix: &crop keep the natural output size, and crop or pad afterwards
        source: *ops
      - for: [TRANSPOSE_CONV]
        when: attr.padding == VALID
        needs:
          - in1.dims[1] < attr.stride_h or out0.dims[1] == (in2.dims[1] - 1) * attr.stride_h + in1.dims[1]
          - in1.dims[2] < attr.stride_w or out0.dims[2] == (in2.dims[2] - 1) * attr.stride_w + in1.dims[2]
          - in1.dims[1] >= attr.stride_h or out0.dims[1] == in2.dims[1] * attr.stride_h
          - in1.dims[2] >= attr.stride_w or out0.dims[2] == in2.dims[2] * attr.stride_w
        why: its output is not the size that its kernel and stride give
        fix: *crop
        source: *ops
      - for: [FULLY_CONNECTED]
        needs: in0.rank > 1
        why: its input has only one dimension
        fix: keep a batch dimension of 1
        source: *semantic

      # Pooling. From 6.1.55, a window and stride that both equal the input count as stride 1 without padding.
      - for: [AVERAGE_POOL_2D, MAX_POOL_2D]
        before: "6.1.55"
        needs: *small_strides
        why: *big_stride
        fix: pool in several steps, or use stride 1 if the window covers the whole input
        source: *ops_6_1_36
      - for: [MAX_POOL_2D]
        since: "6.1.55"
        when: &not_global >-
          attr.filter_height != in0.dims[1] or attr.stride_h != in0.dims[1]
          or attr.filter_width != in0.dims[2] or attr.stride_w != in0.dims[2]
        needs: *small_strides
        why: *big_stride
        fix: *two_steps
        source: *ops
      - for: [AVERAGE_POOL_2D]
        since: "6.1.55"
        before: "6.6.3"
        when: *not_global
        needs: attr.stride_h <= 3
        why: *tall_stride
        fix: *two_steps
        source: *ops_6_1_55
      - for: [AVERAGE_POOL_2D]
        since: "6.1.55"
        when: [attr.padding == SAME, *not_global]
        needs: attr.stride_w <= 3
        why: with SAME padding, its horizontal stride is above 3
        fix: &valid use VALID padding, after a PAD if need be
        source: *ops
      - for: [AVERAGE_POOL_2D]
        before: "6.1.55"
        when: attr.padding == SAME
        needs: [attr.filter_height <= 8, attr.filter_width <= 8]
        why: &wide_window with SAME padding, its window is larger than 8x8
        fix: *valid
        source: *ops_6_1_36
      - for: [AVERAGE_POOL_2D]
        since: "6.1.55"
        when: [attr.padding == SAME, *not_global]
        needs: [attr.filter_height <= 8, attr.filter_width <= 8]
        why: *wide_window
        fix: *valid
        source: *ops
      - for: [AVERAGE_POOL_2D, MAX_POOL_2D]
        needs: [attr.filter_height <= 256, attr.filter_height * attr.filter_width <= 65536]
        why: its window is over 256 high or covers over 65536 cells
        fix: pool in two steps
        source: *ops

      # Averages.
      - for: [MEAN]
        needs: in0.rank >= 2
        why: its input has only one dimension
        fix: keep a batch dimension of 1
        source: *semantic
      - for: [ARG_MAX, MEAN]
        needs: in1.constant
        why: its axes are computed at run time
        fix: give the axes as constants
        source: *semantic
      - for: [MEAN]
        needs: in1.values >= 0
        why: an axis is given as a negative number
        fix: count the axes from the front, such as 3 in place of -1
        source: *semantic
      - for: [MEAN]
        before: "6.1.36"
        needs: in0.type in [int8, uint8]
        why: &not_8_bit its input is not 8-bit
        fix: *quantise
        source: &semantic_6_1_22 https://github.com/nxp-imx/ethos-u-vela/blob/lf-6.1.22_2.0.0/ethosu/vela/tflite_model_semantic.py
      - for: [MEAN]
        before: "6.1.55"
        needs: (in0.rank == 4 and in1.values in [1, 2]) or (in0.rank < 4 and in1.values in [0, 1])
        why: this release averages only over height and width
        fix: move to BSP 6.1.55 or later, or average channels with a 1x1 CONV_2D
        source: *semantic_6_1_22
      - for: [MEAN]
        before: "6.1.36"
        needs: (in0.rank == 4 and product(in0.dims[1:3]) <= 65536) or (in0.rank < 4 and product(in0.dims[0:2]) <= 65536)
        why: its input's height times width is above 65536
        fix: &pool_first shrink the input with AVERAGE_POOL_2D first
        source: *ops_6_1_22
      - for: [MEAN]
        before: "6.1.36"
        when: attr.keep_dims or in0.scales != out0.scales or in0.zero_points != out0.zero_points
        needs: &small_area >-
          (in0.rank == 4 and product(in0.dims[1:3]) <= 4096) or (in0.rank < 4 and product(in0.dims[0:2]) <= 4096)
        why: its input's height times width is above 4096
        fix: *pool_first
        source: *ops_6_1_22
      - for: [MEAN]
        since: "6.1.36"
        before: "6.1.55"
        needs: *small_area
        why: its input's height times width is above 4096
        fix: *pool_first
        source: *ops_6_1_36
      - for: [MEAN]
        before: "6.1.36"
        when: &height_only [in0.rank >= 3, in1.elements == 1, in1.values has in0.rank - 3]
        needs:
          - in0.dims[-3] <= 256
          - in0.dims[-3] <= 64 or (in0.scales == out0.scales and in0.zero_points == out0.zero_points)
        why: it averages a height above 64, or above 256 with an unchanged scale
        fix: *pool_first
        source: *ops_6_1_22
      - for: [MEAN]
        since: "6.1.36"
        before: "6.1.55"
        when: *height_only
        needs: in0.dims[-3] <= 64
        why: it averages a height above 64
        fix: *pool_first
        source: *ops_6_1_36
      - for: [MEAN]
        since: "6.1.55"
        when: [in0.rank >= 3, in1.values has in0.rank - 1]
        needs: in0.dims[-3:] has 1
        why: it averages channels, but no height, width or depth is 1
        fix: merge height and width with a RESHAPE first, or use a 1x1 CONV_2D
        source: *semantic
      - for: [MEAN]
        since: "6.1.55"
        needs:
          - in0.type != int16 or in0.elements / out0.elements <= 65536
          - in0.type != uint8 or in0.elements / out0.elements <= 8388608
          - in0.elements / out0.elements <= 16777216
        why: it averages too many values for their type
        fix: *pool_first
        source: *ops
      - for: [MEAN]
        since: "6.1.55"
        needs: (in0.rank == 4 and in0.dims[2] <= 4096) or (in0.rank < 4 and in0.dims[1] <= 4096)
        why: its input is more than 4096 wide
        fix: reshape the input to be taller and narrower
        source: *ops
      - for: [MEAN]
        since: "6.1.55"
        when: in1.values has in0.rank - 1
        needs: in0.dims[-1] <= 4096
        why: it averages more than 4096 channels
        fix: average in two steps
        source: *ops

      # Resizing.
      - for: &resizes [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
        needs: in1.constant or in1.producer == SHAPE
        why: the new size is computed at run time
        fix: *fixed
        source: *ops
      - for: *resizes
        when: attr.align_corners
        needs: not attr.half_pixel_centers
        why: align_corners and half_pixel_centers are both set
        fix: set only one of them
        source: *ops
      - for: *resizes
        when: [not attr.align_corners, in0.dims != out0.dims, "in0.dims[1] * in0.dims[2] > 1"]
        needs:
          - out0.dims[1] / in0.dims[1] in [2, 4, 8]
          - out0.dims[1] * in0.dims[2] == out0.dims[2] * in0.dims[1]
        why: it does not enlarge both sides by the same 2, 4 or 8
        fix: &resize_in_steps enlarge in steps of 2, 4 or 8, or resize in the application
        source: *ops
      - for: *resizes
        when: [attr.align_corners, in0.dims != out0.dims, "in0.dims[1] * in0.dims[2] > 1"]
        needs:
          - in0.dims[1] > 1 and in0.dims[2] > 1 and (out0.dims[1] - 1) / (in0.dims[1] - 1) in [2, 4, 8]
          - (out0.dims[1] - 1) * (in0.dims[2] - 1) == (out0.dims[2] - 1) * (in0.dims[1] - 1)
        why: with align_corners, each side less 1 must grow by the same 2, 4 or 8
        fix: *resize_in_steps
        source: *ops
      - for: [RESIZE_BILINEAR]
        before: "6.1.36"
        when: attr.half_pixel_centers
        needs: &doubled ["out0.dims[1] == 2 * in0.dims[1]", "out0.dims[2] == 2 * in0.dims[2]"]
        why: &not_doubled with half_pixel_centers, it can only double the size
        fix: &double enlarge in steps of 2, or use tf.compat.v1.image.resize_bilinear, which leaves that option off
        source: *ops_6_1_22
      - for: [RESIZE_BILINEAR]
        since: "6.1.36"
        when: [attr.half_pixel_centers, "in0.dims[1] * in0.dims[2] > 1"]
        needs: *doubled
        why: *not_doubled
        fix: *double
        source: *ops

      # Arithmetic and activations.
      - for: [ADD, MAXIMUM, MINIMUM, MUL, SQUARED_DIFFERENCE, SUB]
        needs: in0.dims == out0.dims or in1.dims == out0.dims
        why: neither input has the output's shape
        fix: reshape or enlarge one input to the output's shape first
        source: *semantic
      - for: [ADD, MUL, SUB]
        needs: in0.type == in1.type
        why: its inputs differ in type
        fix: *quantise
        source: *semantic
      - for: [ADD, MUL, SUB]
        needs: (in0.type == uint8 and out0.type in [uint8, int32]) or (in0.type != uint8 and out0.type != uint8)
        why: it mixes signed and unsigned types
        fix: *quantise
        source: *semantic
      - for: [MAXIMUM, MINIMUM]
        needs:
          - in0.scales == out0.scales and in0.zero_points == out0.zero_points
          - in1.scales == out0.scales and in1.zero_points == out0.zero_points
        why: its inputs and output differ in scale or zero point
        fix: give all three the same quantisation, or clip with RELU or RELU6
        source: *ops
      - for: [ARG_MAX, HARD_SWISH]
        needs: in0.type in [int8, uint8]
        why: *not_8_bit
        fix: *quantise
        source: *semantic
      - for: [EXP]
        since: "6.1.36"
        needs: in0.type != uint8
        why: its input is unsigned
        fix: *quantise
        source: *semantic
      - for: [RSQRT]
        needs: in0.type == int8
        why: its input is not int8
        fix: *quantise
        source: *ops
      - for: [SOFTMAX]
        needs: attr.beta >= 0
        why: its beta is negative
        fix: negate the input instead
        source: *semantic
      - for: [ARG_MAX]
        needs: in1.values has -1 or in1.values has in0.rank - 1
        why: it does not search along the last axis
        fix: &end_before end the model before it, and search in the application
        source: *ops
      - for: [ARG_MAX]
        needs: in0.dims[-1] <= 127
        why: it searches more than 127 values
        fix: *end_before
        source: *ops
      - for: [ARG_MAX]
        before: "6.1.36"
        needs: [in0.rank == 4, out0.type == int32]
        why: this release needs a 4-dimensional input and an int32 output
        fix: move to BSP 6.1.36 or later, or reshape the input and set output_type=tf.int32
        source: *ops_6_1_22

      # Moving data.
      - for: [EXPAND_DIMS, RESHAPE, SQUEEZE]
        needs: [in0.scales == out0.scales, in0.zero_points == out0.zero_points]
        why: its input and output differ in scale or zero point
        fix: change the scale with a separate QUANTIZE
        source: *semantic
      - for: [RESHAPE]
        when: in1.present
        needs: in1.constant or in1.producer == SHAPE
        why: the new shape is computed at run time
        fix: *fixed
        source: *ops
      - for: [PAD]
        needs: in1.constant
        why: its padding is computed at run time
        fix: *fixed
        source: *semantic
      - for: [PAD]
        needs: in1.dims[0] in [3, 4]
        why: its input does not have 3 or 4 dimensions
        fix: reshape the input to 4 dimensions first
        source: *ops
      - for: [SLICE]
        since: "6.1.55"
        needs: [in1.constant or in1.producer == SHAPE, in2.constant or in2.producer == SHAPE]
        why: its bounds are computed at run time
        fix: *fixed
        source: *ops
      - for: [STRIDED_SLICE]
        needs: [in1.constant, in2.constant, in3.constant]
        why: its bounds or steps are computed at run time
        fix: *fixed
        source: *semantic
      - for: [STRIDED_SLICE]
        needs: in3.values == 1
        why: it has a step other than 1
        fix: subsample with a 1x1 pooling or a convolution of that stride
        source: *ops
      - for: [STRIDED_SLICE]
        needs: attr.ellipsis_mask == 0
        why: the slice is written with an ellipsis
        fix: write out each axis in place of the three dots
        source: *semantic
      - for: [STRIDED_SLICE]
        needs: attr.new_axis_mask == 0 or attr.shrink_axis_mask == 0
        why: the slice both adds and drops an axis
        fix: slice first, then reshape
        source: *semantic
      - for: [STRIDED_SLICE]
        since: "6.6.3"
        needs: not attr.offset
        why: its end is given as an offset from its start
        fix: give constant start and end positions
        source: *ops
      - for: [TRANSPOSE]
        needs: in1.constant
        why: the order of its axes is computed at run time
        fix: give the order as a constant
        source: *semantic
      - for: [TRANSPOSE]
        needs: in1.values >= 0
        why: an axis is given as a negative number
        fix: count the axes from the front, such as 3 in place of -1
        source: *semantic
      - for: [TRANSPOSE]
        when: in0.rank != 2
        needs: >-
          in1.values == [1, 0, 2] or in1.values == [0, 2, 1, 3]
          or (in1.values == [0, 2, 1] and in0.dims[0] == 1) or (in1.values == [0, 1, 3, 2] and in0.dims[1] == 1)
          or (in1.values == [2, 1, 0] and in0.dims[1] == 1) or (in1.values == [0, 3, 2, 1] and in0.dims[2] == 1)
        why: it must swap height and width, or two axes while the third is 1
        fix: export the model channels-last, or reshape to 2 dimensions around the transpose
        source: *ops

      # Recurrent layers.
      - for: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: ["in0.type in [int8, int16]", in0.rank == 3, out0.rank == 3]
        why: it needs int8 or int16 data in 3 dimensions
        fix: *quantise
        source: *semantic
      - for: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: [in18.variable, in19.variable]
        why: its states are not kept in variable tensors
        fix: &unroll set unroll=True on the Keras layer
        source: *semantic
      - for: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: [in1.present, in2.present, in3.present, in4.present, in5.present, in6.present, in7.present, in8.present]
        why: a gate has no weights of its own
        fix: &plain_lstm use a plain LSTM with four gates
        source: *ops
      - for: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: [not in9.present, not in10.present, not in11.present, not in16.present, not in17.present,
                not in20.present, not in21.present, not in22.present, not in23.present]
        why: it has peepholes, a projection or layer normalisation
        fix: *plain_lstm
        source: *ops
      - for: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        since: "6.1.55"
        needs: [in5.rank == 2, in6.rank == 2, in7.rank == 2, in8.rank == 2]
        why: its recurrent weights are not matrices
        fix: *unroll
        source: *ops
