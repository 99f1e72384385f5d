# TIDL's importer is closed, so these tables restate its documents. Up to SDK 9.2 those are loose, and an operator that
# they omit is unknown. From 10.0 they are complete. Compiler options such as deny_list are not taken into account.
# The list of 11.1 was not read, so what differs between those of 11.0 and 11.2 is unknown there.
#
# A fix describes the rewrite. It names a pass of TI's model optimizer only where that release has the pass, and its
# code computes the same as the operator. The optimizer skips all these passes if a model has a QuantizeLinear.
# These passes must not be named, since up to 11.0 they can change the results:
# - The two for Softmax add transposes, but leave the axis as it was.
# - The one for MaxPool overwrites the strides and the padding, and the one for a stepping Slice ignores its bounds.
# - The one for Gemm ignores transA, and the one for Where rewires the first input of whatever follows.
# - Those for SpaceToDepth and for wide padding mix up the axes. That for Expand takes a 1 in the shape for a size.
# - The one for Gather turns the index -1 into an empty slice.
# - Those for ReduceMean and ReduceSum take any two axes for the last two, and mishandle axes given as an input.
operator_tables:
  - id: tidl-onnx
    name: TIDL execution provider
    npu: TI C7x/MMA
    stacks: ["tidl:onnxruntime"]
    release_from: ti.release
    compiled: [tidl]
    format: onnx
    exact: false
    release_name: SDK
    releases: &releases ["8.6", "9.0", "9.1", "9.2", "10.0", "10.1", "11.0", "11.1", "11.2"]
    unlisted: unknown
    unlisted_why: the SDK's list of operators does not name it
    max_partitions: 16
    qdq_groups: true
    source: &v110 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/11_00_06_00/docs/supported_ops_rts_versions.md
    operators:
      - {types: [Constant], on: folded, source: *v110}
      - types: [DepthToSpace]
        since: "9.0"
        before: "11.0"
        socs: [am62a, j722s]
        on: cpu
        why: &soc this SDK does not offload it on this SoC
        fix: &depth compile with SDK 11.0 or later, or spell it out as Reshape, Transpose and Reshape
        source: &v100 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/10_00_08_00/docs/supported_ops_rts_versions.md
      - types: [Conv, ConvTranspose, BatchNormalization, MaxPool, AveragePool, GlobalAveragePool, Add, Mul, Gemm,
                Softmax, Concat, Split, Flatten, ArgMax, Upsample, Resize, DepthToSpace, Pad, Reshape, Clip, Relu,
                PRelu, LeakyRelu, Sigmoid, HardSigmoid, Tanh, Elu]
        source: &v86 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/08_06_00_05/docs/supported_ops_rts_versions.md
      - types: [MatMul, Transpose, Gather, ScatterND]
        since: "9.1"
        source: &v91 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/09_01_08_00/docs/supported_ops_rts_versions.md
      - types: [Slice]
        since: "9.2"
        source: &v92 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/09_02_09_00/docs/supported_ops_rts_versions.md
      - types: [Sub, Div, Sum, Cast, LayerNormalization, Squeeze, GridSample, ReduceMax, ReduceMin, ScatterElements]
        since: "10.0"
        source: *v100
      - types: [Max, TopK, Sqrt, Sin, Pow, Mish, Log, HardSwish, Floor, Exp, Asin, Asinh, Abs]
        since: "10.1"
        source: &v101 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/10_01_04_00/docs/supported_ops_rts_versions.md
      - types: [DeformConv, QuantizeLinear, DequantizeLinear, Unsqueeze, InstanceNormalization, SpaceToDepth, Acos,
                Atan, Sinh, Neg, Cos, Cosh, Tan]
        since: "11.0"
        source: *v110
      - types: &newest [ReduceMean, ReduceSum, Expand, Min, ArgMin]
        since: "11.2"
        source: &v112 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/4ccf3d6019ae7d684ca5af07c8d5f1ec37a2a367/docs/operators.md

      # These operators are taken as parts of a channel shuffle, a GELU or a layer normalisation.
      - types: [Transpose]
        when: in0.producer == Reshape
        source: &v90 https://github.com/TexasInstruments/edgeai-tidl-tools/blob/09_00_00_06/docs/supported_ops_rts_versions.md
      - {types: [Erf], since: "9.1", when: ["in0.producer in [Div, Mul]", out0.consumers has Add], source: *v91}
      - {types: [Div], since: "9.1", when: out0.consumers has Erf or in1.producer == Sqrt, source: *v91}
      - types: [ReduceMean]
        since: "9.1"
        when: ["out0.consumers has Sub or in0.producer == Pow", "out0.dims[:-1] == in0.dims[:-1]"]
        source: *v91
      - {types: [Sub], since: "9.1", when: in1.producer == ReduceMean, source: *v91}
      - {types: [Pow], since: "9.1", when: [in0.producer == Sub, out0.consumers has ReduceMean], source: *v91}
      - {types: [Sqrt], since: "9.1", when: [in0.producer == Add, out0.consumers has Div], source: *v91}
      - {types: *newest, since: "11.1", on: unknown, why: &between "SDK 11.2 takes it, but 11.0 does not",
         fix: &sdk112 compile with SDK 11.2 or later, source: *v112}
      - {types: [Erf, ReduceMean, Pow, Sqrt], when: in0.producer == DequantizeLinear, on: unknown,
         why: taken only inside a GELU or a layer normalisation, source: *v100}
      - {types: [Erf], since: "10.0", on: cpu, why: taken only as part of a GELU, source: *v100}
      - types: [ReduceMean]
        since: "10.0"
        on: cpu
        why: taken only as part of a layer normalisation
        fix: compile with SDK 11.2 or later, or average with a MatMul by a constant vector
        source: *v100
      - {types: [Pow, Sqrt], since: "10.0", on: cpu, why: taken only as part of a layer normalisation,
         fix: compile with SDK 10.1 or later, source: *v100}
      - {types: [Transpose], on: unknown, why: documented only as part of a channel shuffle,
         fix: &sdk91 compile with SDK 9.1 or later, source: *v90}
      - types: [MatMul]
        when: in0.rank > 2
        on: cpu
        why: this SDK has no layer for matrix products
        fix: *sdk91
        source: &compiled https://github.com/sureshpurini/edgeai-tidl/blob/0c6b6d4b4229c4a38930bb0cc95140af2bcba703/model-artifacts/fcnn-final/tempDir/graphvizInfo.txt
      - {types: [Identity, Dropout], on: unknown, why: "not taken alone, but it may be removed before TIDL sees it",
         fix: &simplify "fix the input's shape and simplify the model, for example with onnxsim", source: *v110}
      - {types: [Shape, Size, ConstantOfShape, Range], on: unknown, fix: *simplify,
         why: runs on the CPU unless it is folded into a constant, source: *v110}
      - types: [NonMaxSuppression]
        on: unknown
        why: offloaded only as part of a declared detection head
        fix: set object_detection:meta_arch_type and object_detection:meta_layers_names_list
        source: &detection https://github.com/TexasInstruments/edgeai-tidl-tools/blob/11_00_06_00/docs/tidl_fsg_od_meta_arch.md

      # The complete lists leave these out.
      - types: [ReduceSum]
        since: "10.0"
        on: cpu
        why: &later this SDK has no layer for it
        fix: compile with SDK 11.2 or later, or sum with a MatMul by a vector of ones
        source: *v110
      - {types: [Expand], since: "10.0", on: cpu, why: *later, source: *v110,
         fix: "compile with SDK 11.2 or later, or join copies of the input with Concat"}
      - {types: [Min, ArgMin], since: "10.0", on: cpu, why: *later, fix: *sdk112, source: *v110}
      - {types: [Mean], since: "10.0", on: cpu, why: &none TIDL has no layer for it, source: *v110,
         fix: "add the inputs, and multiply the sum by a constant"}
      - {types: [Where], since: "10.0", on: cpu, why: *none, source: *v110,
         fix: "if the condition never varies, use the input that it chooses"}
      - types: [Unsqueeze]
        since: "10.0"
        when: [&float in0.producer != DequantizeLinear, in1.constant]
        on: cpu
        why: *later
        fix: use Reshape, as tidl_onnx_model_optimizer's convert_unsqueeze_to_reshape does in a float model
        source: &optimizer https://github.com/TexasInstruments/edgeai-tidl-tools/blob/11_00_06_00/osrt-model-tools/osrt_model_tools/onnx_tools/tidl_onnx_model_optimizer/README.md
      - {types: [Unsqueeze], since: "10.0", on: cpu, why: *later, fix: use Reshape, source: *v100}
      - types: [InstanceNormalization]
        since: "10.0"
        when: [*float, version >= 17, "in0.rank in [3, 4]"]
        on: cpu
        why: *later
        fix: in a float model, run tidl_onnx_model_optimizer with convert_instancenorm_to_layernorm
        source: *optimizer
      - {types: [InstanceNormalization], since: "10.0", on: cpu, why: *later,
         fix: &sdk110 compile with SDK 11.0 or later, source: *v100}
      - {types: [Neg], since: "10.1", when: *float, on: cpu, why: *later, source: *optimizer,
         fix: "multiply by -1, as tidl_onnx_model_optimizer's convert_neg_to_mul does in a float model"}
      - {types: [Neg], since: "10.0", on: cpu, why: *later, fix: multiply by -1, source: *v100}
      - {types: [SpaceToDepth], since: "10.0", on: cpu, why: *later, fix: *depth, source: *v100}
      - {types: [Max, TopK, Sin, Mish, Log, HardSwish, Floor, Exp, Asin, Asinh, Abs], since: "10.0", on: cpu,
         why: *later, fix: compile with SDK 10.1 or later, source: *v100}
      - {types: [DeformConv, Acos, Atan, Sinh, Cos, Cosh, Tan], since: "10.0", on: cpu, why: *later,
         fix: *sdk110, source: *v101}
      - {types: [Gelu], since: "10.0", on: cpu, why: *none, source: *v110,
         fix: "export with opset 19 or lower, which spells GELU out with Erf"}
      - types: [ConvInteger, MatMulInteger, QLinearConv, QLinearMatMul, DynamicQuantizeLinear]
        since: "10.0"
        on: cpu
        why: TIDL takes float or QDQ models, not integer operators
        fix: compile the float model and let TIDL calibrate it
        source: *v110
      - types: [Acosh, And, Atanh, BitShift, Ceil, Celu, Col2Im, Compress, CumSum, DFT, Det, Einsum, Equal,
                EyeLike, GRU, GatherElements, GatherND, GlobalLpPool, GlobalMaxPool, Greater, GreaterOrEqual,
                GroupNormalization, Hardmax, If, IsInf, IsNaN, LRN, LSTM, Less, LessOrEqual, LogSoftmax, Loop,
                LpNormalization, LpPool, MaxRoiPool, MaxUnpool, Mod, Multinomial, NonZero, Not, OneHot, Or, RNN,
                RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike, Reciprocal, ReduceL1, ReduceL2,
                ReduceLogSum, ReduceLogSumExp, ReduceProd, ReduceSumSquare, ReverseSequence, RoiAlign, Round, STFT,
                Scan, Selu, Shrink, Sign, Softplus, Softsign, ThresholdedRelu, Tile, Trilu, Unique, Xor]
        since: "10.0"
        on: cpu
        why: *none
        source: *v110
    limits:
      - {since: "10.0", needs: variables.big_dims <= 6, why: &six more than 6 dimensions are above 1, source: *v100}
      - for: [Conv, ConvTranspose, MaxPool, AveragePool, GlobalAveragePool, Gemm, MatMul, ArgMax, ArgMin, Resize,
              Upsample, ScatterND, ScatterElements]
        since: "10.0"
        needs: variables.big_dims <= 4
        why: &four more than 4 dimensions are above 1
        source: *v100
      - {for: [Flatten, DepthToSpace], since: "10.0", before: "11.0", needs: in0.big_dims <= 4, why: *four,
         source: *v100}

      # Convolutions. A kernel as large as its stride is a patch embedding, which is rewritten from SDK 9.1.
      - {for: [Conv, ConvTranspose], since: "10.0", needs: count(variables.present) <= 1,
         why: &weights the weights or the bias are computed at run time, source: *v100}
      - {for: [Conv, ConvTranspose], needs: in1.rank == 4, otherwise: unknown, source: *v110,
         why: only 2D convolutions are documented, fix: express it as a 2D convolution}
      - {for: [Conv], since: "10.0", needs: "attr.strides[0] == attr.strides[1]", source: *v100,
         why: &strides the vertical and horizontal strides differ}
      - for: [Conv]
        when: attr.strides == 2
        needs: in1.dims[2:] <= 7
        why: &large stride 2 takes no kernel above 7
        fix: &smaller use a kernel of 7x7 or less
        source: *v110
      - for: [Conv]
        before: "10.0"
        when: attr.strides == 2
        needs: in1.dims[2:] % 2 == 1 or in1.dims[2:] == 2
        why: &even stride 2 takes no kernel of even size
        fix: &odd pad the kernel with zeros to an odd size, and the input to match
        source: *v92
      - for: [Conv]
        when: attr.strides == 4
        needs: in1.dims[2:] == 11 or in1.dims[2:] == 4
        why: &stride4 stride 4 needs an 11x11 kernel
        fix: use stride 1, followed by two MaxPool with a 1x1 window and stride 2
        source: *v110
      - {for: [Conv], before: "9.1", when: attr.strides > 1, needs: "in1.dims[2:] != attr.strides", otherwise: unknown,
         why: &patch a kernel as large as its stride is not documented, fix: *sdk91, source: *v90}
      - {for: [Conv], since: "10.0", socs: [am62a], when: attr.strides == 3, needs: "in1.dims[2:] != [3, 3]",
         why: &stride3 this SoC takes no 3x3 kernel with stride 3, source: *v100}
      - {for: [Conv], since: "11.0", socs: [j722s], when: attr.strides == 3, needs: "in1.dims[2:] != [3, 3]",
         why: *stride3, source: *v110}
      - {for: [Conv], before: "10.0", when: max(attr.dilations) > 1, needs: attr.strides == 1,
         why: &dilated a dilated convolution must have stride 1, source: *v92}
      - for: [Conv]
        when: &depthwise [attr.group > 1, "in1.dims[1] == 1"]
        needs: ["in1.dims[2] == in1.dims[3]", "in1.dims[2] in [1, 3, 5, 7]", attr.strides <= 2]
        why: &filters depthwise kernels must be 3x3, 5x5 or 7x7 with stride 1 or 2
        source: *v110
      - {for: [Conv], when: *depthwise, needs: "in1.dims[2] > 1", otherwise: unknown, source: *v110,
         why: a 1x1 depthwise kernel is not listed in every SDK, fix: replace it with Mul and Add}
      - for: [Conv]
        before: "10.0"
        when: [attr.group > 1, "in1.dims[1] == 1", attr.strides == 2]
        needs: in1.dims[2] <= 3
        otherwise: unknown
        why: &strided only a 3x3 depthwise kernel is documented with stride 2
        source: *v92
      - for: [Conv]
        since: "10.0"
        before: "11.2"
        needs: &narrow ["attr.pads[1] <= in0.dims[3]", "attr.pads[3] <= in0.dims[3]"]
        why: &wide the padding is wider than the input
        fix: &trim cut off the kernel's columns that only ever meet padding, and pad that much less
        source: *v100
      - {for: [Conv], since: "11.2", socs: [am62a, j722s], needs: *narrow, why: *wide, fix: *trim, source: *v112}
      - for: [ConvTranspose]
        before: "10.0"
        needs: ["default(attr.strides, 1) == 2", &square "in1.dims[2] == in1.dims[3]", "in1.dims[2] in [2, 4, 8]"]
        why: &deconvolution needs stride 2 and a 2x2, 4x4 or 8x8 kernel
        fix: &upsample upsample with a resize and a convolution instead
        source: *v86
      - {for: [ConvTranspose], since: "10.0", before: "11.0", fix: *upsample, source: *v100,
         needs: ["default(attr.strides, 1) == 2", *square, "in1.dims[2] in [2, 3, 4]"],
         why: "needs stride 2 and a 2x2, 3x3 or 4x4 kernel"}
      - {for: [ConvTranspose], since: "11.0", before: "11.1", fix: *upsample, source: *v110,
         needs: ["default(attr.strides, 1) == 2", *square, "in1.dims[2] in [2, 4]", attr.group == 1],
         why: "needs stride 2, one group and a 2x2 or 4x4 kernel"}
      - {for: [ConvTranspose], since: "11.1", fix: *upsample, source: *v112,
         needs: ["default(attr.strides, 1) == 2", *square, "in1.dims[2] in [2, 3, 4]"],
         why: &upsampling "needs stride 2 and a 2x2, 3x3 or 4x4 kernel"}
      - {for: [ConvTranspose], since: "11.1", before: "11.2", needs: ["in1.dims[2] != 3", attr.group == 1],
         otherwise: unknown, why: *between, fix: *sdk112, source: *v112}
      - {for: [ConvTranspose], since: "11.2", needs: attr.dilations == 1, why: it is dilated, fix: *upsample,
         source: *v112}

      # Pooling. The documents name the sizes that were validated, which is not a refusal of the rest.
      - for: [MaxPool]
        needs: attr.kernel_shape <= 3
        otherwise: unknown
        why: &pool pooling is validated only up to 3x3 with stride 1 or 2
        fix: chain 3x3 poolings, each of which widens the window by 2, and give the stride to the last
        source: *v110
      - {for: [AveragePool], needs: "attr.kernel_shape <= 3 or out0.dims[2:] == 1", otherwise: unknown, why: *pool,
         source: *v110}
      - {for: [MaxPool, AveragePool], needs: "attr.strides <= 2 or out0.dims[2:] == 1", otherwise: unknown, why: *pool,
         source: *v110}
      - for: [MaxPool, AveragePool]
        needs: attr.kernel_shape[0] == attr.kernel_shape[1]
        otherwise: unknown
        why: &oblong a pooling window that is not square may be refused
        source: *compiled
      - {for: [MaxPool, AveragePool], since: "11.0", needs: attr.dilations == 1, why: dilated pooling is not taken,
         source: *v110}
      - {for: [MaxPool], since: "11.0", before: "11.2", needs: attr.storage_order == 0,
         why: column-major pooling is not taken, source: *v110}
      - {for: [MaxPool], since: "11.2", needs: not out1.present, why: it also returns the indices, source: *v112}
      - {for: [MaxPool, AveragePool], since: "11.2", when: attr.kernel_shape == 2, otherwise: unknown,
         needs: "max(default(attr.strides, 1)) > 1", source: *v112,
         why: &unstrided a 2x2 window with stride 1 is not validated}
      - for: [GlobalAveragePool]
        since: "11.2"
        when: *float
        needs: &plane product(in0.dims[2:]) <= 1024
        why: &positions it averages more than 1024 positions
        fix: in a float model, run tidl_onnx_model_optimizer with convert_large_global_avg_pooling_to_matmul
        source: *v112
      - {for: [GlobalAveragePool], since: "11.2", needs: *plane, why: *positions, source: *v112,
         fix: &flatten "merge height and width with a Reshape, and average with a MatMul by a constant vector"}
      - {for: [GlobalAveragePool], since: "11.0", before: "11.2", needs: *plane, otherwise: unknown, fix: *flatten,
         why: TI advises against averaging more than 1024 positions, source: *v110}
      - {for: [GlobalAveragePool], since: "11.2", needs: in0.rank <= 4, why: it averages more than 2 dimensions,
         fix: merge them with a Reshape, source: *v112}

      # Arithmetic and matrix products.
      - {for: [Add, Mul], before: "9.1", needs: variables.rank == 4, otherwise: unknown, source: *compiled,
         why: this SDK has refused inputs that do not have 4 dimensions, fix: reshape the inputs to 4 dimensions}
      - for: [Sub]
        since: "10.0"
        before: "11.1"  # A later edition of the list of 11.0 already allows two variables.
        needs: count(variables.present) <= 1 or in1.producer in [ReduceMean, DequantizeLinear]
        why: &both one of the two inputs must be a constant
        fix: multiply the second input by -1, and add
        source: *v110
      - {for: [Div], since: "10.0", before: "11.0", why: *both, fix: *sdk110, source: *v101,
         needs: "count(variables.present) <= 1 or in1.producer in [Sqrt, DequantizeLinear]"}
      - {for: [Sub], since: "10.0", before: "11.2", when: in1.constant, needs: in1.big_dims <= 1, source: *v110,
         why: &vector the constant must be a number or a vector, fix: &negate add the negated constant instead}
      - {for: [Sub], since: "10.0", before: "11.2", when: in0.constant, needs: in0.big_dims <= 1, why: *vector,
         source: *v110}
      - {for: [Div], since: "10.0", before: "11.0", when: in1.constant, needs: in1.big_dims <= 1, why: *vector,
         fix: &reciprocal multiply by the constant's reciprocal instead, source: *v101}
      - {for: [Sum, Max, Min], needs: count(inputs.present) <= 2, otherwise: unknown, source: *v100,
         why: more than two inputs may be refused, fix: chain operators of two inputs each}
      - for: [Gemm]
        since: "10.0"
        needs: [attr.transA == 0, attr.alpha == 1, attr.beta == 1]
        why: transA must be 0, and alpha and beta 1
        fix: use MatMul and Add, with alpha and beta folded into the constants and a Transpose for transA
        source: *v100
      - {for: [Gemm], since: "10.0", needs: "in2.elements == out0.dims[-1]", fix: use MatMul and Add, source: *v100,
         why: the bias must have one value for each output column}
      - {for: [Gemm], since: "11.2", needs: count(variables.present) <= 1, source: *v112,
         why: more than one input is computed at run time, fix: use MatMul and Add}
      - {for: [Pow], since: "11.2", needs: [in1.constant, in1.elements == 1], source: *v112,
         why: the exponent must be one constant number}
      - {for: [MatMul], since: "10.0", needs: in1.rank >= 2, why: the second input needs at least 2 dimensions,
         fix: reshape the vector to a matrix, source: *v100}
      - {for: [MatMul], since: "9.1", before: "10.0", needs: "in0.dims[:-3] == 1", source: *v91,
         why: only the last 3 dimensions may be above 1, fix: merge the outer dimensions with a Reshape}
      - {for: [PRelu], since: "10.0", needs: in1.constant, why: the slope must be a constant, source: *v100}
      - {for: [Clip], since: "10.1", needs: [in1.values <= 0, in2.values > 0, attr.min <= 0, attr.max > 0],
         why: the minimum must be 0 or less and the maximum above 0, source: *v101}
      - {for: [BatchNormalization], since: "10.0", needs: attr.training_mode == 0, why: it is in training mode,
         fix: export the model in evaluation mode, source: *v100}

      # Axes. TIDL counts from the end: width is last, then height, then channels.
      - {for: [Softmax], before: "9.1", needs: in0.big_dims <= 1, why: &flat the input must be a flat vector,
         fix: *sdk91, source: *v90}
      - for: [Softmax]
        since: "9.1"
        before: "11.0"
        needs: attr.axis == -1 or attr.axis == in0.rank - 1 or in0.big_dims <= 1
        why: works only along the last axis
        fix: &softmax transpose that axis to the end, set the Softmax's axis to -1, and transpose the result back
        source: *v101
      - for: [Softmax]
        since: "11.0"
        needs: attr.axis in [-1, -2] or attr.axis >= in0.rank - 2
        why: works only along one of the last two axes
        fix: *softmax
        source: *v110
      - {for: [Concat], before: "9.2", needs: "attr.axis in [1, -3]", otherwise: unknown, source: *v91,
         why: &channels documented only along the channels,
         fix: compile with SDK 9.2 or later}
      - {for: [Concat], since: "9.2", needs: "attr.axis in [-1, -2, -3] or attr.axis >= out0.rank - 3",
         why: &three works only along one of the last three axes, source: *v100}
      - {for: [Split], before: "9.2", needs: "default(attr.axis, 0) in [1, -3]", why: works only along the channels,
         fix: compile with SDK 9.2 or later, source: *v91}
      - {for: [Slice], since: "10.0", needs: count(variables.present) <= 1, source: *v100,
         why: &bounds the bounds must be constants, fix: *simplify}
      - {for: [Slice, Split], since: "10.0", needs: in0.big_dims <= 4, why: *four, source: *v100}
      - {for: [Slice, Split], since: "10.0", needs: in0.rank <= 4, otherwise: unknown, source: *v100,
         why: &rank documented only up to 4 dimensions}
      - {for: [Slice, Split], since: "10.0", needs: "in0.rank != 4 or in0.dims[0] == 1", source: *v100,
         why: &batch the batch size must be 1,
         fix: export with a batch size of 1}
      - {for: [Slice], needs: "in4.values in [1, 2]", why: a slice cannot step over elements, source: *v100,
         fix: &steps "slice with step 1, then take the steps with a MaxPool that has a 1x1 window"}
      - {for: [Slice], needs: in4.values == 1, otherwise: unknown, fix: *steps, source: *v100,
         why: a step of 2 is taken only as part of patch merging}
      - {for: [Slice], needs: in1.elements == 1, otherwise: unknown, why: it may slice only one axis at a time,
         fix: use one Slice for each axis, source: *optimizer}
      - {for: [ArgMax, ArgMin], needs: "default(attr.axis, 0) == -3 or default(attr.axis, 0) == in0.rank - 3",
         why: "works only along the channels, the third axis from the end", source: *v110}
      - {for: [ArgMax, ArgMin], since: "10.0", needs: attr.keepdims == 1, why: keepdims must be 1, source: *v100,
         fix: "set keepdims to 1, and drop that dimension with a Reshape"}
      - {for: [ArgMax, ArgMin], since: "11.0", needs: attr.select_last_index == 0, why: select_last_index must be 0,
         source: *v110}
      - for: [ReduceMax, ReduceMin]
        needs: [attr.keepdims == 1, "out0.dims[-1] == in0.dims[-1]", "out0.dims[:-2] == in0.dims[:-2]"]
        why: reduces only the last axis but one, with keepdims 1
        fix: transpose that axis into place, and keep the dimension
        source: *v100
      - {for: [LayerNormalization], since: "11.0", needs: "attr.axis == -1 or attr.axis == in0.rank - 1",
         why: works only along the last axis, source: *v110}
      - {for: [TopK], needs: [in1.constant, attr.sorted == 1], why: needs a constant K and sorted output, source: *v101}
      - for: [TopK]
        before: "11.1"
        needs: &height default(attr.axis, -1) == -2 or default(attr.axis, -1) == in0.rank - 2
        why: works only along the last axis but one
        fix: transpose that axis into place
        source: *v101
      - for: [TopK]
        since: "11.1"
        needs: default(attr.axis, -1) in [-1, -2] or default(attr.axis, -1) >= in0.rank - 2
        why: works only along one of the last two axes
        fix: transpose that axis into place
        source: *v112
      - {for: [TopK], since: "11.1", before: "11.2", needs: *height, otherwise: unknown, why: *between, fix: *sdk112,
         source: *v112}

      # Resizing. The documents of SDK 10 give no rule for the scale, though those before and after do.
      - for: [Resize, Upsample]
        before: "10.0"
        needs: &scale
          - out0.dims[-1] / in0.dims[-1] in [1, 2, 4, 8, 16, 32, 64, 128, 256]
          - out0.dims[-1] * in0.dims[-2] == out0.dims[-2] * in0.dims[-1]
        why: &power height and width must grow by the same power of 2
        fix: &sizes choose an input size for which the scale is 2, 4, 8 and so on
        source: *v92
      - {for: [Resize, Upsample], since: "10.0", before: "11.0", needs: *scale, otherwise: unknown, fix: *sizes,
         why: &may a scale other than an equal power of 2 may be refused, source: *v110}
      - {for: [Resize, Upsample], since: "11.0", needs: *scale, why: *power, fix: *sizes, source: *v110}
      - {for: [Resize, Upsample], since: "11.0", needs: "out0.dims[:-2] == in0.dims[:-2]",
         why: only height and width can be resized, source: *v110}
      - for: [Resize, Upsample]
        since: "10.0"
        needs: ["attr.mode in [nearest, linear]", attr.antialias == 0, attr.keep_aspect_ratio_policy == stretch]
        why: takes only plain nearest or linear resizing
        source: *v100
      - for: [Resize]
        since: "11.0"
        needs:
          - attr.coordinate_transformation_mode in [half_pixel, pytorch_half_pixel, asymmetric]
          - attr.exclude_outside == 0
        why: align_corners, cropping and exclude_outside are not taken
        fix: export with align_corners off
        source: *v110
      - for: [Resize]
        since: "11.0"
        when: attr.coordinate_transformation_mode == asymmetric
        needs: [attr.mode == nearest, "default(attr.nearest_mode, round_prefer_floor) == 'floor'"]
        why: asymmetric coordinates need mode nearest with nearest_mode floor
        source: *v110
      - for: [Resize]
        since: "11.0"
        when:
          - version >= 11
          - default(attr.mode, nearest) == nearest
          - default(attr.coordinate_transformation_mode, half_pixel) in [half_pixel, pytorch_half_pixel]
        needs: default(attr.nearest_mode, round_prefer_floor) == round_prefer_ceil
        why: half-pixel coordinates need nearest_mode round_prefer_ceil
        source: *v110

      # Moving data.
      - {for: [DepthToSpace], before: "11.0", needs: "attr.blocksize in [2, 4, 8]", source: *v101,
         why: &block "the block size must be 2, 4 or 8",
         fix: *depth}
      - {for: [Pad], since: "10.0", needs: "attr.mode == 'constant'", why: only constant padding is taken,
         fix: pad with zeros, source: *v100}
      - {for: [Pad], since: "10.0", needs: [in0.rank <= 6, "out0.dims[:-2] == in0.dims[:-2]"],
         why: &pad only height and width can be padded, source: *v100}
      - {for: [Pad], since: "11.2", when: *float, needs: [in2.values == 0, attr.value == 0],
         why: it pads with another value than 0, fix: pad with zeros, source: *v112}
      - {for: [Expand], since: "11.2", needs: in1.constant, otherwise: unknown, fix: *simplify, source: *v112,
         why: the new shape is computed; it is refused unless that is folded}
      - {for: [Transpose], since: "11.2", when: in0.rank > 4, needs: "attr.perm[:-4] != in0.rank - 1", source: *v112,
         why: &outermost it moves the last axis before the last four, fix: merge axes that stay together}
      - {for: [Reshape], since: "10.0", needs: in1.constant, otherwise: unknown, fix: *simplify, source: *v100,
         why: the new shape is computed; it is refused unless that is folded}
      - {for: [Reshape], since: "10.0", needs: attr.allowzero == 0, why: allowzero is set,
         fix: remove the allowzero attribute, source: *v100}
      - {for: [Unsqueeze], needs: out0.rank <= 6, why: the output has more than 6 dimensions, source: *v110}
      - {for: [Transpose], since: "10.0", before: "11.0", when: in0.rank == 4, fix: *sdk110, source: *v100,
         needs: "attr.perm[0] == 0 or in0.dims[0] == 1", why: &moved the batch axis cannot be moved}
      - {for: [Cast], needs: in0.graph_input or out0.graph_output, source: *v100,
         why: taken only at the model's inputs and outputs, fix: remove the casts inside the model}
      - {for: [Gather], since: "10.0", when: count(variables.present) > 0, needs: in0.rank > 1, otherwise: unknown,
         why: "a vector is not gathered from, unless this is folded", fix: *simplify, source: *v100}
      - {for: [Gather], since: "10.1", needs: not in0.constant or in1.constant, source: *v101,
         why: it cannot look up in a constant table}
      - {for: [Gather], since: "10.0", before: "11.0", needs: [in0.big_dims <= 2, "in0.dims[:-2] == 1"],
         why: only the last 2 dimensions may be above 1, source: *v100,
         fix: &gather "for one index, use Slice and Reshape"}
      - {for: [Gather], since: "11.0", needs: "in0.dims[:default(attr.axis, 0)] == 1", fix: *gather, source: *v110,
         why: every dimension before the axis must be 1}
      - {for: [Gather], needs: in1.rank <= 1, why: the indices must be a vector, source: *v110}
      - {for: [Gather], needs: in1.rank == 1, otherwise: unknown, why: a scalar index may be refused, fix: *gather,
         source: *v110}
      - {for: [ScatterElements], needs: attr.reduction == none, why: no reduction is taken, source: *v110}
      - {for: [ScatterND], since: "10.0", needs: attr.reduction != mul, why: the mul reduction is not taken,
         source: *v110}
      - {for: [ScatterND, ScatterElements], needs: in0.constant, otherwise: unknown, source: *v110,
         why: documented only for scattering into zeros}
      - {for: [GridSample], needs: attr.padding_mode == zeros, why: padding_mode must be zeros, source: *v100}
      - {for: [GridSample], before: "11.0", needs: ["default(attr.mode, linear) == nearest", in1.constant],
         why: needs mode nearest and a constant grid, fix: *sdk110, source: *v101}
      - {for: [GridSample], since: "11.0", needs: ["attr.mode in [nearest, linear, bilinear]", in1.rank == 4],
         why: needs a 2D grid and mode nearest or bilinear, source: *v110}
      - {for: [DeformConv], needs: ["in1.dims[2:] == 3", attr.strides == 1], why: needs a 3x3 kernel with stride 1,
         source: *v110}

  - id: tidl-tflite
    name: TIDL delegate
    npu: TI C7x/MMA
    stacks: ["tidl:tflite"]
    release_from: ti.release
    compiled: [tidl]
    format: tflite
    exact: false
    release_name: SDK
    releases: *releases
    unlisted: unknown
    unlisted_why: the SDK's list of operators does not name it
    max_partitions: 16
    source: *v110
    operators:
      - types: [CONV_2D, DEPTHWISE_CONV_2D, MAX_POOL_2D, AVERAGE_POOL_2D, MEAN, ADD, MUL, FULLY_CONNECTED, SOFTMAX,
                CONCATENATION, ARG_MAX, RESIZE_NEAREST_NEIGHBOR, RESIZE_BILINEAR, LOGISTIC, PAD, RESHAPE, RELU, PRELU,
                LEAKY_RELU, TANH, ELU]
        source: *v86
      - {types: [DEPTH_TO_SPACE], since: "9.0", before: "11.0", socs: [am62a, j722s], on: cpu, why: *soc,
         fix: *sdk110, source: *v92}
      - {types: [TRANSPOSE_CONV, DEPTH_TO_SPACE], before: "10.0", source: *v92}
      - {types: [TRANSPOSE], since: "9.1", source: *v91}
      - types: [SUB, DIV, PACK, BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND, QUANTIZE, DEQUANTIZE, SQUEEZE, CAST,
                STRIDED_SLICE]
        since: "10.0"
        source: *v100
      - {types: [DEPTH_TO_SPACE, SPACE_TO_DEPTH], since: "11.0", source: *v110}
      - {types: [TRANSPOSE_CONV], since: "11.2", source: *v112}
      - {types: [TRANSPOSE_CONV, DEPTH_TO_SPACE], on: unknown, why: "listed for earlier SDKs, but not for this one",
         source: *v100}
      - {types: [MINIMUM, RELU6], on: unknown, why: documented only as the clamp of a ReLU6, source: *v92}
      - {types: [TFLite_Detection_PostProcess], on: unknown, why: offloaded only as part of a detection head,
         source: *detection}
      - {types: [HARD_SWISH, GELU], since: "10.0", on: cpu, why: &unmapped the delegate has no layer for it,
         fix: "train with ReLU, or compile the model from ONNX", source: *v110}
      - {types: [SPACE_TO_DEPTH], since: "10.0", on: cpu, why: *later, fix: *sdk110, source: *v101}
      - types: [ABS, BATCH_MATMUL, COS, EXP, FLOOR, GATHER, LOG, MAXIMUM, NEG, POW, REDUCE_MAX, REDUCE_MIN, SCATTER_ND,
                SIN, SLICE, SPLIT, SPLIT_V, SQRT, TOPK_V2, EXPAND_DIMS]
        since: "10.0"
        on: cpu
        why: *unmapped
        fix: compile the model from ONNX, for which TIDL takes more operators
        source: *v110
      - types: [ADD_N, ARG_MIN, BIDIRECTIONAL_SEQUENCE_LSTM, BROADCAST_TO, CEIL, CONV_3D, CONV_3D_TRANSPOSE, CUMSUM,
                DENSIFY, EMBEDDING_LOOKUP, EQUAL, FILL, FLOOR_DIV, FLOOR_MOD, GATHER_ND, GREATER, GREATER_EQUAL, IF,
                L2_NORMALIZATION, L2_POOL_2D, LESS, LESS_EQUAL, LOCAL_RESPONSE_NORMALIZATION, LOGICAL_AND, LOGICAL_NOT,
                LOGICAL_OR, LOG_SOFTMAX, LSTM, MIRROR_PAD, NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5, NOT_EQUAL,
                ONE_HOT, PADV2, RANGE, REDUCE_ANY, REDUCE_PROD, REVERSE_V2, RFFT2D, RNN, ROUND, RSQRT, SELECT,
                SELECT_V2, SHAPE, SQUARE, SQUARED_DIFFERENCE, SUM, SVDF, TILE, UNIDIRECTIONAL_SEQUENCE_LSTM,
                UNIDIRECTIONAL_SEQUENCE_RNN, UNPACK, WHERE, WHILE]
        since: "10.0"
        on: cpu
        why: *unmapped
        source: *v110
    limits:
      - {since: "10.0", needs: variables.big_dims <= 6, why: *six, source: *v100}
      - for: [MEAN, FULLY_CONNECTED, ARG_MAX, STRIDED_SLICE]
        since: "10.0"
        needs: in0.big_dims <= 4
        why: *four
        source: *v100
      - for: &convolutions [CONV_2D, DEPTHWISE_CONV_2D]
        since: "10.0"
        needs: count(variables.present) <= 1 or in1.producer == DEQUANTIZE
        why: *weights
        source: *v100
      - {for: *convolutions, since: "10.0", needs: in1.producer != DEQUANTIZE, otherwise: unknown, source: *v100,
         why: weights that are dequantised at run time may be refused, fix: convert without float16 quantisation}
      - {for: *convolutions, since: "10.0", needs: attr.stride_h == attr.stride_w, why: *strides, source: *v100}
      - {for: *convolutions, when: &two [attr.stride_h == 2, attr.stride_w == 2], needs: "in1.dims[1:3] <= 7",
         why: *large, fix: *smaller, source: *v110}
      - {for: *convolutions, before: "10.0", when: *two, needs: "in1.dims[1:3] % 2 == 1 or in1.dims[1:3] == 2",
         why: *even, fix: *odd, source: *v92}
      - {for: *convolutions, when: [attr.stride_h == 4, attr.stride_w == 4], why: *stride4, source: *v110,
         needs: "in1.dims[1:3] == 11 or in1.dims[1:3] == 4"}
      - {for: [CONV_2D], before: "9.1", when: attr.stride_w > 1, needs: "in1.dims[2] != attr.stride_w",
         otherwise: unknown, why: *patch, fix: *sdk91, source: *v90}
      - {for: *convolutions, since: "10.0", socs: [am62a], when: attr.stride_w == 3, needs: "in1.dims[1:3] != [3, 3]",
         why: *stride3, source: *v100}
      - {for: *convolutions, since: "11.0", socs: [j722s], when: attr.stride_w == 3, needs: "in1.dims[1:3] != [3, 3]",
         why: *stride3, source: *v110}
      - {for: *convolutions, before: "10.0", when: attr.dilation_h_factor > 1 or attr.dilation_w_factor > 1,
         needs: [attr.stride_h == 1, attr.stride_w == 1], why: *dilated, source: *v92}
      - for: [DEPTHWISE_CONV_2D]
        when: in0.dims[3] > 1
        needs: ["in1.dims[1] == in1.dims[2]", "in1.dims[1] in [3, 5, 7]", attr.stride_h <= 2, attr.stride_w <= 2]
        why: *filters
        source: *v110
      - {for: [DEPTHWISE_CONV_2D], before: "10.0", when: *two, needs: "in1.dims[1] <= 3", otherwise: unknown,
         why: *strided, source: *v92}
      - {for: [DEPTHWISE_CONV_2D], before: "10.0", needs: "in0.dims[3] == 1 or out0.dims[3] == in0.dims[3]",
         why: the depth multiplier must be 1, source: *v92}
      - for: [TRANSPOSE_CONV]
        before: "10.0"
        needs: [attr.stride_h == 2, attr.stride_w == 2, "in1.dims[1] == in1.dims[2]", "in1.dims[1] in [2, 4, 8]"]
        why: *deconvolution
        fix: *upsample
        source: *v92
      - {for: [TRANSPOSE_CONV], since: "11.2", why: *upsampling, fix: *upsample, source: *v112,
         needs: [attr.stride_h == 2, attr.stride_w == 2, "in1.dims[1] == in1.dims[2]", "in1.dims[1] in [2, 3, 4]"]}
      - {for: [MAX_POOL_2D, AVERAGE_POOL_2D], since: "11.2", when: [attr.filter_height == 2, attr.filter_width == 2],
         needs: attr.stride_h > 1 or attr.stride_w > 1, otherwise: unknown, why: *unstrided, source: *v112}
      - {for: [MEAN], since: "11.2", when: [in0.rank == 4, in1.elements == 2, "in1.values in [1, 2, -2, -3]"],
         needs: "in0.dims[1] * in0.dims[2] <= 1024", why: *positions, source: *v112,
         fix: shrink the input with 2x2 AVERAGE_POOL_2D first}
      - {for: [TRANSPOSE], since: "11.2", when: in0.rank > 4, needs: "in1.values[:-4] != in0.rank - 1",
         why: *outermost, fix: merge axes that stay together, source: *v112}
      - for: [MAX_POOL_2D, AVERAGE_POOL_2D]
        when: max(out0.dims[1:3]) > 1
        needs: [attr.filter_height <= 3, attr.filter_width == attr.filter_height, attr.stride_h <= 2,
                attr.stride_w <= 2]
        otherwise: unknown
        why: pooling is validated only for 1x1, 2x2 and 3x3 with stride 1 or 2
        fix: chain smaller poolings
        source: *v110
      - {for: [MEAN], needs: [in0.rank == 4, "in1.values in [1, 2, -2, -3]", in1.elements == 2], otherwise: unknown,
         why: documented only as pooling over height and width, source: *v110}
      - {for: [SUB], since: "10.0", before: "11.1", needs: count(variables.present) <= 1, why: *both,
         fix: multiply by -1 and add, source: *v110}
      - {for: [DIV], since: "10.0", before: "11.0", needs: count(variables.present) <= 1, why: *both, source: *v101}
      - {for: [SUB], since: "10.0", before: "11.2", when: in1.constant, needs: in1.big_dims <= 1, why: *vector,
         fix: *negate, source: *v110}
      - {for: [DIV], since: "10.0", before: "11.0", when: in1.constant, needs: in1.big_dims <= 1, why: *vector,
         fix: *reciprocal, source: *v101}
      - {for: [SOFTMAX], before: "9.1", needs: in0.big_dims <= 1, why: *flat, fix: *sdk91, source: *v90}
      - {for: [CONCATENATION], before: "9.2", when: out0.rank == 4, needs: "attr.axis in [3, -1]", otherwise: unknown,
         why: *channels, source: *v91}
      - {for: [CONCATENATION], since: "9.2", needs: "attr.axis in [-1, -2, -3] or attr.axis >= out0.rank - 3",
         why: *three, source: *v100}
      - {for: [STRIDED_SLICE], needs: count(variables.present) <= 1, why: *bounds, source: *v100}
      - {for: [STRIDED_SLICE], needs: in0.rank <= 4, otherwise: unknown, why: *rank, source: *v100}
      - {for: [STRIDED_SLICE], needs: "in0.rank != 4 or in0.dims[0] == 1", why: *batch, source: *v100}
      - {for: [ARG_MAX], needs: [in0.rank == 4, "in1.values in [3, -1]"], otherwise: unknown,
         why: documented only along the channels of an image, source: *v110}
      - for: &resizes [RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR]
        before: "10.0"
        needs: &ratio
          - out0.dims[1] / in0.dims[1] in [1, 2, 4, 8, 16, 32, 64, 128, 256]
          - out0.dims[1] * in0.dims[2] == out0.dims[2] * in0.dims[1]
        why: *power
        fix: *sizes
        source: *v92
      - {for: *resizes, since: "10.0", needs: *ratio, otherwise: unknown, why: *may, fix: *sizes, source: *v110}
      - {for: [DEPTH_TO_SPACE], before: "10.0", needs: "attr.block_size in [2, 4, 8]", why: *block, source: *v92}
      - {for: [PAD], since: "10.0", why: *pad, source: *v100,
         needs: [in0.rank == 4, "out0.dims[0] == in0.dims[0]", "out0.dims[3] == in0.dims[3]"]}
      - {for: [RESHAPE], since: "10.0", needs: in1.constant, why: the new shape is computed at run time,
         fix: convert the model with a fixed input shape, source: *v100}
      - {for: [TRANSPOSE], since: "10.0", before: "11.0", when: in0.rank == 4, why: *moved, fix: *sdk110,
         needs: "in1.values[0] == 0 or in0.dims[0] == 1", source: *v100}
