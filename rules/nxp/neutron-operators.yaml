# What is publicly known about the operators that the closed neutron-converter takes.
# NXP's delegate for BSP 6.6.23 lists what it converts on the i.MX 95. Later delegates ask the converter instead.
# For those, the rows join that list with NXP's ExecuTorch backend, which feeds the same converter but is documented for
# the i.MX RT700. So its limits give "unknown" here, and only floats give "cpu".
# Tensor sizes decide too, by unpublished rules. Only a converted file gives the real answer.
operator_tables:
  - id: neutron
    name: Neutron converter
    npu: i.MX Neutron
    stacks: ["neutron:tflite"]
    socs: [imx95, imx943, imx952]
    release_from: nxp.bsp
    compiled: [NeutronGraph]
    format: tflite
    exact: false
    release_name: BSP
    releases: ["6.6.23", "6.6.36", "6.6.52"]
    unlisted: unknown
    unlisted_why: no public list has it; run neutron-converter to find out
    source: &converter https://eiq.nxp.com/training-materials/_sources/tools/neutronSdk/softwareTools/NeutronConverter.md.txt
    operators:
      - types: [NeutronGraph, NeutronOp]
        source: &delegate https://github.com/nxp-imx/tflite-neutron-delegate/blob/lf-6.6.52_2.2.0/neutron_delegate.cc
      - types: [QUANTIZE]
        when: in0.type == float32
        on: cpu
        why: the NPU cannot read floats
        fix: at the model's start, set inference_input_type to tf.int8; elsewhere, replace the operator before it
        source: &quantisation https://docs.pytorch.org/executorch/stable/_sources/backends/nxp/nxp-quantization.md.txt
      # This row repeats the first limit, for float operators that are in no list.
      - types: [BATCH_MATMUL, CAST, DEQUANTIZE, DIV, EXP, GATHER, GELU, HARD_SWISH, LEAKY_RELU, LOG, MAXIMUM, MINIMUM,
                PACK, POW, PRELU, REDUCE_MAX, RSQRT, SOFTMAX, SPLIT, SQRT, SQUARED_DIFFERENCE, STRIDED_SLICE, SUB, SUM,
                TRANSPOSE, TRANSPOSE_CONV, UNIDIRECTIONAL_SEQUENCE_LSTM]
        when: out0.type == float32
        on: cpu
        why: &floats the NPU runs only quantised operators
        fix: &quantise quantise fully to int8, with a representative_dataset and TFLITE_BUILTINS_INT8
        source: *quantisation
      - types: &first [ADD, AVERAGE_POOL_2D, CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED, MAX_POOL_2D, PAD, RESHAPE]
        source: &own https://github.com/nxp-imx/tflite-neutron-delegate/blob/lf-6.6.23_2.0.0/neutron_delegate_utils.cc
      - types: &later [ABS, CONCATENATION, LOGISTIC, MEAN, MUL, RELU, RELU6, RELU_0_TO_1, RELU_N1_TO_1, RESIZE_BILINEAR,
                       RESIZE_NEAREST_NEIGHBOR, SLICE, TANH]
        before: "6.6.36"
        on: cpu
        why: this BSP's delegate does not convert it
        fix: use a later BSP
        source: *own
      - types: *later
        source: &list https://github.com/pytorch/executorch/blob/01f4aa8cbab3a7b22807107b803ab32534428b6a/docs/source/backends/nxp/op-support.csv
    limits:
      - for: [NeutronGraph]
        needs: attr.target in [imx95, imx943, imx952]
        why: &other it was converted for another chip
        source: the description in ds_cnn_s_npu.tflite of nxp-mcuxpresso/mcuxsdk-examples
      - {for: [NeutronGraph], socs: [imx95], needs: attr.target == imx95, why: *other, source: *converter}
      - {for: [NeutronGraph], socs: [imx943], needs: attr.target == imx943, why: *other, source: *converter}
      - {for: [NeutronGraph], socs: [imx952], needs: attr.target == imx952, why: *other, source: *converter}
      - for: *first
        needs: out0.type not in [float16, float32, float64]
        why: *floats
        fix: *quantise
        source: *quantisation
      - for: *later
        needs: out0.type not in [float16, float32, float64]
        why: *floats
        fix: *quantise
        source: *quantisation

      # NXP's own list. The i.MX 95 computes 16 channels at a time.
      - {for: *first, before: "6.6.36", needs: ["in0.type in [int8, uint8]", "out0.type in [int8, uint8]"],
         why: &bits only 8-bit quantised tensors are listed, fix: *quantise, source: *own}
      - {for: &weighted [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED], before: "6.6.36",
         needs: &constant [in1.constant, in2.constant], why: &computed its weights or its bias are computed at run time,
         source: *own}
      - {for: [CONV_2D, DEPTHWISE_CONV_2D], before: "6.6.36", why: it is dilated, source: *own,
         needs: [attr.dilation_h_factor == 1, attr.dilation_w_factor == 1],
         fix: use a larger kernel filled out with zeros}
      - {for: [DEPTHWISE_CONV_2D], before: "6.6.36", needs: attr.depth_multiplier == 1,
         why: its depth multiplier is not 1, fix: use a CONV_2D, source: *own}
      - {for: [DEPTHWISE_CONV_2D, MAX_POOL_2D], before: "6.6.36", needs: [attr.stride_h <= 2, attr.stride_w <= 2],
         why: a stride is above 2, source: *own}
      - {for: [MAX_POOL_2D], before: "6.6.36", needs: "in0.dims[0] == 1", why: its batch is above 1,
         fix: export with a batch size of 1, source: *own}
      - {for: [ADD], before: "6.6.36", needs: [not in0.constant, not in1.constant], why: an operand is a constant,
         fix: fold the constant into the bias of a neighbouring convolution, source: *own}
      - {for: [RESHAPE], before: "6.6.36", needs: [in1.present, in1.constant], why: its new shape is no constant input,
         fix: export with a fixed input shape, source: *own}
      - for: [PAD]
        before: "6.6.36"
        needs: [in0.rank == 4, "in0.dims[:3] == out0.dims[:3]", "out0.dims[3] % 16 == 0",
                "out0.dims[3] - in0.dims[3] <= 17"]
        why: only the channels can be padded, by at most 17 and to a multiple of 16
        fix: use SAME padding in the convolution that follows
        source: *own

      # What either list leaves open for later converters.
      - for: *first
        needs: ["out0.type in [int8, uint8]", out0.quantisation != none]
        otherwise: unknown
        why: *bits
        fix: *quantise
        source: *own
      - for: *later
        needs: [out0.type == int8, out0.quantisation != none]
        otherwise: unknown
        why: only quantised int8 is documented
        fix: *quantise
        source: *list
      - {for: *weighted, needs: *constant, otherwise: unknown, why: *computed, source: *own}
      - for: [CONV_2D, DEPTHWISE_CONV_2D]
        since: "6.6.36"
        needs: in0.dims[0] == 1
        otherwise: unknown
        why: only a batch of 1 is documented
        fix: export with a batch size of 1
        source: &convolution https://github.com/pytorch/executorch/blob/3e117b555abfb5866987c68ec50d23d785f477b0/backends/nxp/backend/ir/converter/node_converters/ops_converters/convolution_converter.py
      - for: [CONV_2D]
        needs: in0.dims[3] == in1.dims[3]
        otherwise: unknown
        why: a grouped convolution is not documented
        fix: use one convolution for each group
        source: *list
      - for: [ADD]
        needs: in0.rank == in1.rank
        otherwise: unknown
        why: only inputs with the same number of dimensions are documented
        fix: reshape the smaller input
        source: *list
      - for: [MUL]
        needs: out0.elements % 8 == 0
        otherwise: unknown
        why: only sizes that are a multiple of 8 are documented
        fix: &eights make the number of channels a multiple of 8
        source: *list
      - for: [CONCATENATION]
        needs: ["in0.dims[-1] % 8 == 0", "in1.dims[-1] % 8 == 0", "out0.dims[-1] % 8 == 0"]
        otherwise: unknown
        why: &not_eights only channels in multiples of 8 are documented
        fix: *eights
        source: *list
      - for: &resizes [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
        needs: in0.dims[-1] % 8 == 0
        otherwise: unknown
        why: *not_eights
        fix: *eights
        source: *list
      - for: *resizes
        needs:
          - out0.dims[1] / in0.dims[1] in [2, 4]
          - out0.dims[1] * in0.dims[2] == out0.dims[2] * in0.dims[1]
        otherwise: unknown
        why: only enlarging both sides by the same 2 or 4 is documented
        fix: enlarge in steps of 2 or 4
        source: *list
      - for: [PAD]
        needs:
          - in0.dims[0] == out0.dims[0]
          - in0.dims[-1] == out0.dims[-1] or (in0.dims[:-1] == out0.dims[:-1] and out0.dims[-1] % 16 == 0)
        otherwise: unknown
        why: only padding of height and width, or of the channels to a multiple of 16, is documented
        source: *list
      - for: [MEAN]
        needs: [in0.rank == 4, in1.elements == 2, "in1.values in [1, 2, -3, -2]"]
        otherwise: unknown
        why: only an average over height and width is documented
        source: *list
