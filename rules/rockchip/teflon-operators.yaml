# Which operators Mesa's delegate Teflon claims on the RK3588.
# An operator must pass Teflon's own checks and then the driver's.
# The release read is 26.1.6, from Debian 13's backports. The rocket driver exists from 25.3 on.
operator_tables:
  - id: teflon-rocket
    name: Teflon
    npu: RK3588
    stacks: ["rocket:tflite"]
    socs: [rk3588]
    format: tflite
    exact: true
    release_name: Mesa
    releases: ["26.1"]
    unlisted: cpu
    unlisted_why: Mesa's rocket driver does not implement it
    source: &rocket https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/gallium/drivers/rocket/rkt_ml.c
    operators:
      - types: [ADD, CONV_2D, DEPTHWISE_CONV_2D]
        source: *rocket
      - types: [FULLY_CONNECTED]
        on: cpu
        why: Mesa's rocket driver does not implement it
        fix: use a 1x1 CONV_2D
        source: *rocket
      - types: [AVERAGE_POOL_2D, MEAN]
        on: cpu
        why: Mesa's rocket driver does not implement it
        fix: average height and width with a DEPTHWISE_CONV_2D of equal weights
        source: *rocket
      - types: [PAD]
        on: cpu
        why: Mesa's rocket driver does not implement it
        fix: use SAME padding in the convolution that follows
        source: *rocket
      - types: [RELU, RELU6]
        on: cpu
        why: it is taken only when fused into another operator
        fix: put it directly after a convolution, so that the converter fuses it
        source: *rocket
    limits:
      - for: &convolutions [CONV_2D, DEPTHWISE_CONV_2D]
        when: attr.fused_activation_function == RELU6
        needs: out0.type in [int8, uint8]
        why: it is not quantised to 8 bits
        fix: &quantise quantise fully to 8 bits, by giving the converter a representative_dataset
        source: &teflon https://gitlab.freedesktop.org/mesa/mesa/-/blob/mesa-26.1.6/src/gallium/frontends/teflon/tfl_device.c
      - for: *convolutions
        needs: attr.fused_activation_function in [NONE, RELU, RELU6]
        otherwise: unknown
        why: Teflon claims it, but knows no fused activation other than RELU and RELU6
        fix: use RELU or RELU6
        source: *teflon
      # Teflon multiplies in single precision, where anything up to this bound rounds to 6.
      - for: *convolutions
        when: [attr.fused_activation_function == RELU6, out0.quantisation != none]
        needs:
          - out0.type != int8 or (127 - out0.zero_points[0]) * out0.scales[0] <= 6.000000238
          - out0.type != uint8 or (255 - out0.zero_points[0]) * out0.scales[0] <= 6.000000238
        why: its RELU6 clips below the top of the output's quantised range
        fix: quantise the output to a range that ends at 6, or use RELU
        source: *teflon
      - for: *convolutions
        needs: [attr.dilation_h_factor == 1, attr.dilation_w_factor == 1]
        why: it is dilated
        fix: use a larger kernel filled out with zeros
        source: *rocket
      - for: *convolutions
        needs: in2.present
        otherwise: unknown
        why: it has no bias, but Teflon reads one
        fix: give it a bias of zeros
        source: *teflon
      # Scales for each channel count as one if they are all equal.
      - for: *convolutions
        when: in1.quantisation == per_axis
        needs: min(in1.scales) == max(in1.scales)
        why: its weights have a scale for each channel
        fix: &per_tensor set the converter's _experimental_disable_per_channel to True
        source: *rocket
      - for: *convolutions
        when: in2.quantisation == per_axis
        needs: min(in2.scales) == max(in2.scales)
        why: its bias has a scale for each channel
        fix: *per_tensor
        source: *rocket
      - for: [ADD]
        needs: [not in0.constant, not in1.constant]
        why: an operand is a constant
        fix: fold the constant into the bias of a neighbouring convolution
        source: *rocket
      - needs: out0.type in [int8, uint8]
        otherwise: unknown
        why: the driver claims it whatever its type, but is made for 8-bit data
        fix: *quantise
        source: *rocket
