# Which operators Mesa's delegate Teflon claims on the i.MX 8M Plus and the i.MX 93.
# The releases read are 25.0.7, which Debian 13 has, and 26.1.6, from its backports. In 25.0 Teflon decides alone.
# Later, an operator must pass Teflon's own checks and then the driver's. The ethosu driver exists from 25.3 on.
operator_tables:
  - id: teflon-etnaviv
    name: Teflon
    npu: i.MX 8M Plus
    stacks: ["etnaviv:tflite"]
    socs: [imx8mp]
    format: tflite
    exact: true
    release_name: Mesa
    releases: ["25.0", "26.1"]
    unlisted: cpu
    unlisted_why: Mesa's etnaviv driver does not implement it
    source: &etnaviv https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/gallium/drivers/etnaviv/etnaviv_ml.c
    operators:
      - types: [ADD, CONCATENATION, CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, PAD, SPLIT]
        source: &first https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-25.0.7/src/gallium/frontends/teflon/tfl_device.c
      - {types: &added [ABS, LOGISTIC, RELU, RESHAPE, SUB, TRANSPOSE], since: "26.1", source: *etnaviv}
      - types: *added
        on: cpu
        why: Mesa 25.0 does not implement it
        fix: use Mesa 25.3 or later, which Debian 13 has in its backports
        source: https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/docs/relnotes/25.3.0.rst
      - types: [AVERAGE_POOL_2D, MEAN]
        on: cpu
        why: Mesa's etnaviv driver does not implement it
        fix: average height and width with a DEPTHWISE_CONV_2D of equal weights
        source: *etnaviv
      - types: [EXPAND_DIMS, SQUEEZE]
        since: "26.1"
        on: cpu
        why: Teflon does not pass it to the driver
        fix: use RESHAPE
        source: &teflon https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/gallium/frontends/teflon/tfl_device.c
      - {types: [SPLIT_V], on: cpu, why: Teflon does not pass it to the driver, fix: use SPLIT if the parts are equal,
         source: *teflon}
    limits:
      - for: &convolutions [CONV_2D, DEPTHWISE_CONV_2D]
        before: "26.1"
        needs: tensors.quantisation != none
        why: &unquantised it is not quantised to 8 bits
        fix: &quantise quantise fully to 8 bits, by giving the converter a representative_dataset
        source: *first
      - for: *convolutions
        before: "26.1"
        needs: tensors.quantisation != per_axis
        why: &per_channel its weights have a scale for each channel
        fix: &per_tensor set the converter's _experimental_disable_per_channel to True
        source: *first
      # Later, scales for each channel count as one if they are all equal.
      - for: *convolutions
        when: in1.quantisation == per_axis
        needs: min(in1.scales) == max(in1.scales)
        why: *per_channel
        fix: *per_tensor
        source: *etnaviv
      - for: *convolutions
        when: in2.quantisation == per_axis
        needs: min(in2.scales) == max(in2.scales)
        why: its bias has a scale for each channel
        fix: *per_tensor
        source: *etnaviv
      - for: *convolutions
        before: "26.1"
        needs: &rectified attr.fused_activation_function in [NONE, RELU, RELU6]
        why: its fused activation is neither RELU nor RELU6
        fix: use RELU or RELU6
        source: *first
      - &conv_activation
        for: *convolutions
        needs: *rectified
        otherwise: unknown
        why: Teflon claims it, but knows no fused activation other than RELU and RELU6
        fix: use RELU or RELU6
        source: *teflon
      - &relu6_type
        for: *convolutions
        when: attr.fused_activation_function == RELU6
        needs: out0.type in [int8, uint8]
        why: *unquantised
        fix: *quantise
        source: *teflon
      # Teflon multiplies in single precision, where anything up to this bound rounds to 6.
      - &relu6_range
        for: *convolutions
        when: [attr.fused_activation_function == RELU6, out0.quantisation != none]
        needs:
          - out0.type != int8 or (127 - out0.zero_points[0]) * out0.scales[0] <= 6.000000238
          - out0.type != uint8 or (255 - out0.zero_points[0]) * out0.scales[0] <= 6.000000238
        why: its RELU6 clips below the top of the output's quantised range
        fix: quantise the output to a range that ends at 6, or use RELU
        source: *teflon
      - for: *convolutions
        needs: &undilated [attr.dilation_h_factor == 1, attr.dilation_w_factor == 1]
        why: it is dilated
        fix: &fill_kernel use a larger kernel filled out with zeros
        source: *etnaviv
      - &bias
        for: *convolutions
        needs: in2.present
        otherwise: unknown
        why: it has no bias, but Teflon reads one
        fix: give it a bias of zeros
        source: *teflon
      - for: [FULLY_CONNECTED]
        since: "26.1"
        needs: in0.type in [int8, uint8]
        why: *unquantised
        fix: *quantise
        source: *teflon
      - for: [FULLY_CONNECTED]
        since: "26.1"
        needs: in0.dims[-1] < 1280
        why: its input has 1280 channels or more
        fix: use a 1x1 CONV_2D
        source: *etnaviv
      - for: [ADD, SUB]
        needs: [not in0.constant, not in1.constant]
        why: an operand is a constant
        fix: fold the constant into the bias of a neighbouring convolution
        source: *etnaviv
      - for: [CONCATENATION]
        needs: &channels attr.axis in [3, -1]
        why: &other_axis its axis is neither 3 nor -1
        fix: &join join along the channels, or return the parts as separate outputs
        source: *etnaviv
      - for: [CONCATENATION]
        before: "26.1"
        when: in0.rank == 4
        needs: min(inputs.elements) == max(inputs.elements)
        why: its parts differ in their number of channels
        fix: use Mesa 25.2 or later, which Debian 13 has in its backports
        source: *first
      - {for: [SPLIT], needs: "in0.values in [3, -1]", why: *other_axis, source: *etnaviv}
      - for: [CONCATENATION, SPLIT]
        before: "26.1"
        needs: out0.rank == 4
        otherwise: unknown
        why: &rank Teflon takes it to have 4 dimensions, and it has not
        fix: &reshape give the data 4 dimensions
        source: *first
      - &four_dimensions
        for: [PAD, STRIDED_SLICE, TRANSPOSE]
        needs: in0.rank == 4
        otherwise: unknown
        why: *rank
        fix: *reshape
        source: *teflon
      - for: [PAD]
        before: "26.1"
        needs: in1.values == [0, 0, 1, 1, 1, 1, 0, 0]
        why: it pads otherwise than by 1 on every side of the image
        fix: use SAME padding in the convolution
        source: *first
      - &pad_type
        for: [PAD]
        needs: in1.type == int32
        why: its padding is not given as int32
        fix: give the padding as int32 constants
        source: *teflon
      - &pad_batch
        for: [PAD]
        needs: in0.dims[0] == out0.dims[0]
        why: it pads the first dimension
        source: *teflon
      - for: [PAD]
        needs: in1.values <= 2
        why: it adds more than 2 on one side
        fix: pad in steps of at most 2, or use SAME padding in the convolution
        source: *etnaviv
      - for: [TRANSPOSE]
        needs: in1.values == [0, 3, 1, 2] or in1.values == [0, 2, 3, 1]
        why: it does not switch 4 dimensions between channels-first and channels-last
        source: *etnaviv
      - needs: out0.type in [int8, uint8]
        otherwise: unknown
        why: the driver claims it whatever its type, but is made for 8-bit data
        fix: *quantise
        source: *etnaviv

  - id: teflon-ethosu
    name: Teflon
    npu: i.MX 93
    stacks: ["ethosu-accel:tflite"]
    socs: [imx93]
    format: tflite
    exact: true
    release_name: Mesa
    releases: ["26.1"]
    unlisted: cpu
    unlisted_why: Mesa's ethosu driver does not implement it
    source: &ethosu https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/gallium/drivers/ethosu/ethosu_ml.c
    operators:
      - types: [ADD, AVERAGE_POOL_2D, CONCATENATION, CONV_2D, DEPTHWISE_CONV_2D, MAX_POOL_2D, PAD,
                RESIZE_NEAREST_NEIGHBOR, STRIDED_SLICE]
        source: *ethosu
      - types: [FULLY_CONNECTED]
        on: cpu
        why: Mesa's ethosu driver does not implement it
        fix: use a 1x1 CONV_2D, if the weights are constant
        source: *ethosu
      - types: [MEAN]
        on: cpu
        why: Mesa's ethosu driver does not implement it
        fix: use AVERAGE_POOL_2D, if it averages height and width
        source: *ethosu
      - types: [RELU, RELU6]
        on: cpu
        why: it is taken only when fused into another operator
        fix: put it directly after a convolution, so that the converter fuses it
        source: *ethosu
      - types: [SLICE, SPLIT, SPLIT_V]
        on: cpu
        why: Mesa's ethosu driver does not implement it
        fix: use STRIDED_SLICE
        source: *ethosu
    limits:
      - needs: in0.type not in [float32, int32, uint32]
        why: its input is 32-bit
        fix: quantise fully to 8 bits, inference_input_type included
        source: *ethosu
      - needs: out0.type not in [float32, int32, uint32]
        why: its output is 32-bit
        fix: *quantise
        source: *ethosu
      - *conv_activation
      - *relu6_type
      - *relu6_range
      - *bias
      - *four_dimensions
      - *pad_type
      - *pad_batch
      - {for: *convolutions, needs: *undilated, why: it is dilated, fix: *fill_kernel, source: *ethosu}
      - {for: [CONCATENATION], needs: *channels, why: *other_axis, fix: *join, source: *ethosu}
      - for: [RESIZE_NEAREST_NEIGHBOR]
        needs: ["out0.dims[1] == 2 * in0.dims[1]", "out0.dims[2] == 2 * in0.dims[2]"]
        why: it can only double the size
        fix: enlarge in steps of 2
        source: *ethosu
