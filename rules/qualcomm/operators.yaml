# The closed QNN backend has the last word on every operator, so these tables hold only what open code and Qualcomm's
# public pages say. The release is the one that the open code was built against.
operator_tables:
  - id: qnn-onnx
    name: QNN execution provider
    npu: Hexagon HTP
    stacks: &htp ["qnn:htp", "hexagon:qnn-htp"]
    release_from: qualcomm.release
    format: onnx
    exact: false
    release_name: QAIRT
    releases: ["2.44"]
    unlisted: cpu
    unlisted_why: the QNN provider has no mapping for it
    qdq_groups: true
    bodies: cpu  # The provider claims nothing in a graph that has a parent node.
    custom_operators: [SimplifiedLayerNormalization]
    source: &factory https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/op_builder_factory.cc
    operators:
      # ONNX Runtime removes these before the provider sees the graph.
      - {types: [Constant, Identity, Dropout], on: folded, source: *factory}
      - {types: [Shape, Size], on: folded, when: in0.static, source: *factory}
      - types: [ConstantOfShape, Range, Gather, Concat, Unsqueeze, Squeeze, Slice, Cast, Reshape, Transpose, Expand,
                Add, Sub, Mul, Div, Equal, Where, Floor, Sqrt, ReduceProd, Trilu]
        on: folded
        when: count(variables.present) == 0
        source: *factory
      - types: [Shape, Size, ConstantOfShape, Range]
        on: unknown
        why: runs on the CPU unless it is folded into a constant
        fix: &simplify fix the input's shape and simplify the model, for example with onnxsim
        source: *factory
      - {types: [ReduceProd], on: cpu, why: the HTP has no product reduction, source: &reduce https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/reduce_op_builder.cc}
      - {types: [com.microsoft.MatMulNBits], on: cpu, why: taken only by the GPU backend,
         fix: quantise the model to the QDQ format, source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/matmulnbits_op_builder.cc}
      # This is the last operator of a fusion that does away with a sixth dimension.
      - types: [Reshape]
        on: follows
        when: [in0.rank == 6, in0.producer == Transpose]
        source: &rank5 https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/qnn_node_group/reshape_transpose_rank5.cc
      - types: [Abs, Add, And, ArgMax, ArgMin, Asin, Atan, AveragePool, BatchNormalization, Cast, Ceil, Clip, Concat,
                Conv, ConvTranspose, Cos, CumSum, DepthToSpace, DequantizeLinear, Div, Elu, Equal, Exp, Expand, Flatten,
                Floor, Gather, GatherElements, GatherND, Gelu, Gemm, GlobalAveragePool, GlobalMaxPool, Greater,
                GreaterOrEqual, GridSample, GroupNormalization, HardSigmoid, HardSwish, InstanceNormalization, IsNaN,
                LRN, LSTM, LayerNormalization, LeakyRelu, Less, LessOrEqual, Log, LogSoftmax, LpNormalization, MatMul,
                Max, MaxPool, Mean, Min, Mod, Mul, Neg, Not, Or, PRelu, Pad, Pow, QuantizeLinear, RMSNormalization,
                RandomUniformLike, Reciprocal, ReduceL2, ReduceMax, ReduceMean, ReduceMin, ReduceSum, Relu, Reshape,
                Resize, RoiAlign, Round, STFT, ScatterElements, ScatterND, Sigmoid, Sign, SimplifiedLayerNormalization,
                Sin, Slice, Softmax, SpaceToDepth, Split, Sqrt, Squeeze, Sub, Sum, Tan, Tanh, ThresholdedRelu, Tile,
                TopK, Transpose, Unsqueeze, Upsample, Where, com.microsoft.DequantizeLinear, com.microsoft.EPContext,
                com.microsoft.FusedMatMul, com.microsoft.Gelu, com.microsoft.Inverse, com.microsoft.QuantizeLinear,
                com.microsoft.QuickGelu]
        source: *factory
      - types: [Erf]
        when: [in0.origin == Div, "out0.users == [Add]"]
        source: &gelu https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/qnn_node_group/gelu_fusion.cc
      - {types: [Erf], on: cpu, why: taken only as part of a GELU, fix: export GELU as one operator (opset 20),
         source: *gelu}
      - types: [Einsum]
        when: >-
          pattern(attr.equation) == pattern('ik,kj->ij') or pattern(attr.equation) == pattern('ik,jk->ij')
          or pattern(attr.equation) == pattern('aik,akj->aij') or pattern(attr.equation) == pattern('aik,ajk->aij')
          or pattern(attr.equation) == pattern('abik,abkj->abij')
          or pattern(attr.equation) == pattern('abik,abjk->abij')
          or pattern(attr.equation) == pattern('abcik,abckj->abcij')
          or pattern(attr.equation) == pattern('abcik,abcjk->abcij')
          or pattern(attr.equation) == pattern('akbi,ajbk->ajbi')
          or pattern(attr.equation) == pattern('abik,bjk->abij')
          or pattern(attr.equation) == pattern('abik,ijk->abij')
        source: &einsum https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/einsum_op_builder.cc
      # The builder compares only as many letters as the first term has, so it lets some other equations through.
      - {types: [Einsum], on: unknown, when: in0.rank < in1.rank or in0.rank > 5, source: *einsum,
         why: this equation may be refused, fix: &matmul write it with MatMul and Transpose}
      - {types: [Einsum], on: cpu, why: only the equations of a few matrix products are taken, fix: *matmul,
         source: *einsum}
      - {types: [CastLike], on: unknown, why: taken only if ONNX Runtime rewrites it as Cast, fix: *simplify,
         source: *factory}
      - types: [ConvInteger, MatMulInteger, DynamicQuantizeLinear, QLinearConv, QLinearMatMul, com.microsoft.QGemm,
                com.microsoft.QLinearAdd, com.microsoft.QLinearMul, com.microsoft.QLinearConcat,
                com.microsoft.QLinearSigmoid, com.microsoft.QLinearGlobalAveragePool]
        on: cpu
        why: the provider takes the QDQ format, not integer operators
        fix: quantise statically, in the QDQ format
        source: *factory
      - types: [com.microsoft.FusedConv, com.microsoft.FusedGemm, com.microsoft.NhwcFusedConv]
        on: cpu
        why: ONNX Runtime's optimiser made it for the CPU, and the QNN provider has no mapping for it
        fix: use the model from before that optimiser, or save it at the basic level
        source: *factory
      - {types: [NonMaxSuppression, NonZero], on: cpu, why: the QNN provider has no mapping for it,
         fix: end the model before the post-processing, source: *factory}
    limits:
      - when: in0.graph_input
        needs: in0.static
        why: the input has a dynamic dimension
        fix: &fixed fix the shape with python -m onnxruntime.tools.make_dynamic_shape_fixed
        source: &wrapper https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/qnn_model_wrapper.cc
      - {needs: tensors.run_time_shape == 0, why: a shape depends on values that come at run time, source: *wrapper,
         fix: "make the sizes constants of the model, or end the model earlier"}
      - {needs: in0.static, why: its shape follows from a dynamic dimension of the input, fix: *fixed, source: *wrapper}
      - except: &edges [QuantizeLinear, DequantizeLinear, Cast, com.microsoft.QuantizeLinear,
                        com.microsoft.DequantizeLinear, com.microsoft.EPContext]
        socs: &integer-only [qcs6490, sc8280xp]
        needs: &no-floats variables.type not in [float32, float16]
        why: &floats this SoC's HTP has no floating point
        fix: quantise the model statically, in the QDQ format
        source: &fp16 https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/test/providers/qnn/cast_test.cc
      - {except: *edges, socs: &v68 [sm7325, sm8350, sa8295p, sa8540p], needs: *no-floats, otherwise: unknown,
         why: &old Hexagon v68 may have no floating point, fix: quantise the model, source: *fp16}
      # The provider forms no QDQ group around these, so they compute in floats even in a quantised model.
      - for: [GatherND, GroupNormalization, IsNaN, LSTM, Mean, Mod, ReduceL2, RoiAlign, ScatterND,
              SimplifiedLayerNormalization, Sum, Tan, ThresholdedRelu, com.microsoft.FusedMatMul,
              com.microsoft.Inverse, com.microsoft.QuickGelu]
        socs: *integer-only
        needs: in0.quantisation == none
        otherwise: unknown
        why: it is computed in floating point, which this SoC's HTP lacks
        source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/qnn_ep_utils.cc
      - needs: ["in0.type not in [float64, bfloat16, string]", "out0.type not in [float64, bfloat16, string]"]
        why: the provider has no mapping for float64, bfloat16 or strings
        fix: export the model in float32
        source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/qnn_utils.cc

      # Rank. Two fusions take 6 dimensions: Reshape, Transpose and Reshape, if a dimension of 1 stays in its place;
      # and Gather, Transpose and Reshape, if the Gather only splits the last of 5 dimensions.
      - for: [Reshape, Transpose]
        needs: tensors.rank <= 5 or in0.producer in [Reshape, Transpose, Gather, DequantizeLinear]
          or out0.consumers has Transpose or out0.consumers has QuantizeLinear
        why: &rank the HTP takes at most 5 dimensions
        fix: &merge merge dimensions, or use a depth-to-space operator for a pixel shuffle
        source: *rank5
      - for: [Reshape]
        needs: >-
          tensors.rank <= 5
          or in0.rank <= 5 and out0.rank == 6 and out0.dims[0] == 1 and out0.users == [Transpose]
          or in0.rank == 6 and out0.rank <= 5
          and (in0.producer == Transpose or in0.origin == Transpose and in0.dims[0] == 1)
        otherwise: unknown
        why: &unmerged more than 5 dimensions are refused unless they can be merged
        fix: *merge
        source: *rank5
      - for: [Transpose]
        needs: >-
          in0.rank <= 5 or in0.rank == 6 and out0.users == [Reshape] and count(default(attr.perm, [])) == 6
          and (in0.origin == Reshape and abs(in0.dims - 1) + abs(attr.perm - [0, 1, 2, 3, 4, 5]) has 0
          or in0.origin == Gather and attr.perm[:3] == [0, 1, 2])
        otherwise: unknown
        why: *unmerged
        fix: *merge
        source: *rank5
      - for: [Gather]
        needs: >-
          tensors.rank <= 5 or in0.rank == 5 and default(attr.axis, 0) in [4, -1] and in1.constant and in1.rank == 2
          and in1.elements == in0.dims[4] and out0.users == [Transpose]
        otherwise: unknown
        why: *unmerged
        fix: *merge
        source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/qnn_node_group/gather_transpose_reshape_fusion.cc
      - {for: [Expand], needs: out0.rank <= 5, why: *rank, source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/test/providers/qnn/reshape_expand_test.cc}
      - {for: [ReduceSum], needs: in0.rank <= 5, why: *rank, source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/test/providers/qnn/reduce_test.cc}
      - {for: &arg [ArgMax, ArgMin], when: in0.quantisation != none, needs: in0.rank <= 4,
         why: needs at most 4 dimensions, fix: &fewer reshape its input to 4 dimensions,
         source: &argtest https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/test/providers/qnn/argmax_argmin_test.cc}
      - {for: *arg, needs: in0.rank <= 4, otherwise: unknown, why: more than 4 dimensions may be refused, fix: *fewer,
         source: *argtest}
      - {for: [Pad], needs: in0.rank <= 5, why: *rank, source: &pad https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/pad_op_builder.cc}
      - {for: [Resize, Upsample], needs: [in0.rank >= 3, in0.rank <= 5], why: needs 3 to 5 dimensions,
         source: &resize https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/resize_op_builder.cc}
      - {except: [Reshape, Transpose, Gather], needs: tensors.rank <= 5, otherwise: unknown, why: *unmerged,
         fix: *merge, source: *rank5}

      # Quantisation.
      - for: [QuantizeLinear]
        needs: not in0.graph_input
        why: the inputs are quantised on the CPU by default, which is harmless
        fix: &offload set the provider option offload_graph_io_quantization to 0
        source: &simple https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/simple_op_builder.cc
      - {for: [DequantizeLinear], needs: not out0.graph_output, fix: *offload, source: *simple,
         why: "the outputs are dequantised on the CPU by default, which is harmless"}
      - {for: [QuantizeLinear, DequantizeLinear], needs: in0.constant or in1.elements == 1, source: *simple,
         why: per-channel scales are taken only for weights, fix: quantise activations per tensor}
      - {for: [Conv], when: &quantised in0.quantisation != none, needs: in1.quantised_axis == 0,
         why: per-channel weights must be quantised along axis 0, fix: &channels quantise them by output channel,
         source: &conv https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/conv_op_builder.cc}
      - {for: [ConvTranspose], when: *quantised, needs: in1.quantised_axis == 1, source: *conv,
         why: per-channel weights must be quantised along axis 1, fix: *channels}
      - {for: [Conv, ConvTranspose], when: [*quantised, &per-channel in1.quantisation == per_axis], source: *conv,
         needs: not in1.run_time, why: &late weights that come at run time cannot have per-channel scales,
         fix: &per-tensor quantise the weights per tensor}
      - {for: [Gemm], when: [*quantised, *per-channel, "default(attr.transB, 0) == 0"], needs: not in1.run_time,
         why: *late, fix: *per-tensor, source: &gemm https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/gemm_op_builder.cc}
      - {for: [Conv, ConvTranspose], when: [*quantised, *per-channel, in0.rank > 3], needs: in1.type != uint16,
         why: &wide uint16 weights cannot have per-channel scales, fix: *per-tensor, source: *conv}
      - for: [MatMul]
        when: [*quantised, *per-channel, in0.type == uint16 or in1.rank == 1 or in1.rank == 2 and in1.constant]
        needs: in1.type != uint16
        why: *wide
        fix: *per-tensor
        source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/matmul_op_builder.cc
      - {for: [Gemm], when: [*quantised, in2.quantisation != none, in2.type == int32, in2.rank == 2], source: *gemm,
         needs: "in2.dims[0] == 1", why: a quantised bias must have one row, fix: use MatMul and Add}
      # With other types than these in `when`, no QDQ group is formed, and the operator is taken in floats.
      - for: [BatchNormalization]
        when: [*quantised, in1.quantisation != none, in2.quantisation != none, in0.type == out0.type,
               in0.type != int8 or in1.type == int8]
        needs: >-
          in0.type == uint8 and in1.type == uint8 and in2.type in [uint8, int32]
          or in0.type == uint16 and in1.type in [uint8, int8, uint16, int16] and in2.type in [uint8, int32]
          or in0.type == int8 and in2.type == int8
        why: the HTP does not take these types of input, scale and bias together
        fix: quantise the input and the scale to uint8, and the bias to int32
        source: &batchnorm https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/batchnormalization_op_builder.cc
      - for: [Expand]
        needs: in0.quantisation != none or in0.type in [float32, float16, int64, int32, uint32, bool]
        why: integers of 8 or 16 bits are taken only if they are quantised, and uint64 never
        fix: cast its input to int32
        source: &expand https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/expand_op_builder.cc
      - {for: [Expand], when: [*quantised, out0.type == int16, in0.scales == out0.scales], needs: in0.type != int16,
         why: int16 is not taken, fix: quantise to uint16, source: *expand}

      # Inputs that must be constants. One that is computed from shapes may still be folded when the model loads.
      - for: [BatchNormalization, Clip, CumSum, Expand, Pad, Slice, Split, Tile, TopK, Upsample]
        needs: inputs.run_time[1:] == 0
        why: &supplied its parameters come at run time, and must be constants
        fix: &embed make them constants of the model
        source: &opbuilders https://github.com/onnxruntime/onnxruntime-qnn/tree/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder
      - {for: &reductions [ReduceL2, ReduceMax, ReduceMean, ReduceMin, ReduceSum], when: in1.run_time,
         needs: in1.elements == 0, why: *supplied, fix: *embed, source: *reduce}
      - {for: [Reshape], when: attr.allowzero == 1, needs: not in1.run_time, why: *supplied, fix: *embed,
         source: &reshape https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/reshape_op_builder.cc}
      - {for: [Resize], when: attr.mode == cubic, needs: not in2.run_time, why: *supplied, fix: *embed, source: *resize}
      - {for: [LSTM], needs: not in4.run_time, why: the sequence lengths come at run time, fix: *embed,
         source: &lstm https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/lstm_op_builder.cc}
      - {for: [LSTM], needs: in4.constant, otherwise: unknown, fix: *simplify, source: *lstm,
         why: refused unless the sequence lengths fold into constants}
      - {for: [Slice], needs: [in1.constant, in2.constant, in3.constant, in4.constant], otherwise: unknown,
         why: &computed refused unless its parameters fold into constants, fix: *simplify,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/slice_op_builder.cc}
      - {for: [Clip], needs: [in1.constant, in2.constant], otherwise: unknown, why: *computed, fix: *simplify,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/clip_op_builder.cc}
      - {for: [Pad], needs: [in1.constant, in2.constant], otherwise: unknown, why: *computed, fix: *simplify,
         source: *pad}
      - {for: [Expand, Tile, TopK, Split, CumSum, Upsample, ReduceL2, ReduceMax, ReduceMean, ReduceMin, ReduceSum],
         needs: in1.constant, otherwise: unknown, why: *computed, fix: *simplify, source: *opbuilders}

      # Single operators.
      - {for: [Conv, ConvTranspose], needs: "in0.rank in [3, 4, 5]", why: "only 1D, 2D and 3D convolutions are taken",
         source: *conv}
      - {for: [ConvTranspose], needs: count(attr.output_shape) == in0.rank - 2, source: *conv,
         why: output_shape must have only the spatial dimensions, fix: give pads in its place}
      - {for: [ConvTranspose], needs: attr.dilations == 1, why: dilation must be 1, source: *conv}
      - for: [MaxPool, AveragePool]
        needs: attr.dilations == 1
        why: dilation must be 1
        source: &pool https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/pool_op_builder.cc
      - {for: [MaxPool, AveragePool, GlobalMaxPool, GlobalAveragePool], needs: "in0.rank in [3, 4, 5]",
         why: needs 3 to 5 dimensions, source: *pool}
      - {for: [MaxPool], needs: not out1.present, why: the indices output is not taken,
         fix: export without return_indices, source: *pool}
      - {for: [MaxPool, GlobalMaxPool], needs: in0.rank <= 4, why: the HTP has no 3D max pooling,
         fix: pool twice in 2D, source: *pool}
      - for: [Gemm]
        needs: [attr.alpha == 1, attr.beta == 1]
        why: alpha and beta must be 1
        fix: fold them into the weights and the bias
        source: *gemm
      - {for: [Gemm], needs: "in2.rank > 0 and in2.dims[-1] == out0.dims[-1]", fix: use MatMul and Add, source: *gemm,
         why: the bias must have one value for each output column}
      - {for: [Min, Max, Sum], needs: count(inputs.present) == 2, why: needs exactly two inputs,
         fix: chain operators of two inputs each, source: *simple}
      - {for: [Mean], needs: count(inputs.present) >= 2, why: needs at least two inputs, fix: remove it,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/mean_op_builder.cc}
      - {for: [Concat], needs: max(inputs.elements) > 0, why: all of its inputs are empty,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/concat_op_builder.cc}
      - {for: [Gather, GatherElements], source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/gather_op_builder.cc,
         needs: ["in1.values < in0.dims[default(attr.axis, 0)]", "in1.values >= -in0.dims[default(attr.axis, 0)]"],
         why: an index is out of range}
      - {for: *reductions, needs: in1.rank == 1, why: the axes must be a list, source: *reduce}
      - {for: *reductions, when: attr.noop_with_empty_axes == 1, needs: in1.elements > 0, source: *reduce,
         why: a reduction over no axis is not taken, fix: remove it}
      - {for: [ArgMax, ArgMin], needs: attr.select_last_index == 0, why: select_last_index must be 0,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/argmax_argmin_op_builder.cc}
      - {for: [BatchNormalization], needs: [in0.rank <= 4, not out1.present], source: *batchnorm,
         why: needs at most 4 dimensions and evaluation mode}
      - {for: [BatchNormalization], needs: count(variables.present) <= 1, otherwise: unknown, why: *computed,
         source: *batchnorm}
      - {for: [InstanceNormalization], needs: "in0.rank in [3, 4]", why: needs 3 or 4 dimensions,
         source: &instancenorm https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/instancenormalization_op_builder.cc}
      - {for: [InstanceNormalization], needs: attr.epsilon > 0, why: epsilon must be above 0, source: *instancenorm}
      - {for: [GroupNormalization], needs: in0.rank > 2, why: needs at least 3 dimensions,
         source: &groupnorm https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/groupnormalization_op_builder.cc}
      # ONNX defines this operator as a function, whose parts the provider may take instead.
      - for: [GroupNormalization]
        needs: ["in1.dims == [in0.dims[1]]", "in2.dims == [in0.dims[1]]", attr.epsilon > 0]
        otherwise: unknown
        why: taken whole only with a scale and a bias for each channel, and an epsilon above 0
        fix: export with opset 21 or later
        source: *groupnorm
      - for: [LayerNormalization]
        needs: &last [attr.axis == -1 or attr.axis == in0.rank - 1, count(outputs.present) == 1]
        why: &axis works only along the last axis, with one output
        fix: &flatten reshape so that the normalised axes are one, and last
        source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/layernormalization_op_builder.cc
      - {for: &rms [RMSNormalization, SimplifiedLayerNormalization], needs: *last, why: *axis, fix: *flatten,
         source: &rmsnorm https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/rmsnormalization_op_builder.cc}
      - {for: *rms, needs: in0.rank <= 4, why: needs at most 4 dimensions, source: *rmsnorm}
      - {for: [LRN], needs: ["in0.rank in [3, 4]", attr.size % 2 == 1], why: needs 3 or 4 dimensions and an odd size,
         source: &lrn https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/lrn_op_builder.cc}
      - {for: [LRN], needs: [attr.alpha > 0, attr.beta > 0], why: alpha and beta must be above 0, source: *lrn}
      - {for: [LpNormalization], needs: attr.p == 2, why: p must be 2, source: *simple}
      - {for: [CumSum], needs: [attr.exclusive == 0, attr.reverse == 0], why: exclusive and reverse must be 0,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/cumsum_op_builder.cc}
      - {for: [Mod], needs: attr.fmod == 0, why: fmod must be 0,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/mod_op_builder.cc}
      - {for: [Tan], needs: &float "in0.quantisation != none or in0.type in [float32, float16]",
         why: &unquantised only a float input is taken,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/tan_op_builder.cc}
      - {for: [IsNaN], needs: *float, why: *unquantised,
         source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/isnan_op_builder.cc}
      - {for: [com.microsoft.Inverse], needs: [in0.quantisation != none or in0.type == float32, "in0.dims[-2:] == 2"],
         why: only 2x2 float matrices are inverted, source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/inverse_op_builder.cc}
      - {for: [LSTM], needs: [attr.clip == 0, attr.layout == 0], why: clip and layout must be 0, source: *lstm}
      - {for: [LSTM], needs: "in4.values == in4.values[0]", why: the sequences must be of one length, source: *lstm}
      - {for: [LSTM], needs: "default(attr.hidden_size, 0) > 0", why: hidden_size must be given, source: *lstm}
      - {for: [LSTM], needs: count(attr.activations) == 0, otherwise: unknown, source: *lstm,
         why: "activations are taken only if they are the default ones, in lower case",
         fix: leave out the attribute activations}
      - {for: [Pad], needs: not in3.present, why: the axes input is not taken, fix: give pads for every axis,
         source: *pad}
      - {for: [Pad], needs: attr.mode != wrap, why: wrap padding is not taken, source: *pad}
      - {for: [Pad], when: attr.mode == reflect, needs: "default(in1.values, attr.pads) >= 0", source: *pad,
         why: reflect padding cannot be negative, fix: crop with Slice}
      - for: [Pad]
        when: attr.mode == reflect
        needs: ["default(in1.values, attr.pads)[:in0.rank] < in0.dims",
                "default(in1.values, attr.pads)[in0.rank:] < in0.dims"]
        why: reflect padding must be smaller than the dimension that it pads
        fix: pad in several steps
        source: *pad
      - {for: [Pad], when: [in2.type == float16, in2.quantisation == none], needs: in2.values == 0, source: *pad,
         why: float16 can be padded only with 0, fix: export the model in float32}
      - {for: [Pad], needs: "in2.quantisation != none or in2.type not in [bool, uint16, uint32, uint64]", source: *pad,
         why: a padding value of this type is not taken, fix: cast its input to int32}
      - {for: [Reshape], when: attr.allowzero == 1, needs: in1.values != 0, why: a dimension of 0 is not taken,
         source: *reshape}
      - {for: [GridSample], needs: "attr.mode in [linear, bilinear, nearest]", why: cubic sampling is not taken,
         fix: use bilinear, source: *simple}
      - {for: [ScatterND], needs: "attr.reduction in [none, add, mul]", why: "the reduction must be none, add or mul",
         source: *simple}
      - {for: [ScatterElements], needs: attr.reduction != 'min', why: the min reduction is not taken, source: *simple}
      - for: [RoiAlign]
        needs: ["default(attr.coordinate_transformation_mode, half_pixel) == output_half_pixel", attr.mode == avg,
                "default(attr.sampling_ratio, 0) != 0"]
        why: needs output_half_pixel, mode avg and a sampling_ratio above 0
        source: &roialign https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/roialign_op_builder.cc
      - {for: [RoiAlign], needs: attr.spatial_scale != 0, why: spatial_scale must not be 0, source: *roialign}
      - {for: [Resize, Upsample], needs: "out0.dims[:2] == in0.dims[:2]", source: *resize,
         why: the first two dimensions cannot be resized, fix: resize in NCHW layout}
      - {for: [Resize], needs: attr.antialias == 0, why: antialiasing is not taken, fix: export with antialias off,
         source: *resize}
      - for: [Resize]
        needs: attr.coordinate_transformation_mode in [half_pixel, pytorch_half_pixel, align_corners, asymmetric]
        why: this coordinate_transformation_mode is not taken
        fix: use half_pixel
        source: *resize
      - for: [Resize]
        when: [&nearest "default(attr.mode, nearest) == nearest", in0.rank == 4,
               attr.coordinate_transformation_mode == asymmetric]
        needs: default(attr.nearest_mode, round_prefer_floor) in ['floor', round_prefer_ceil]
        why: this nearest_mode is not taken with asymmetric coordinates
        fix: &floor set nearest_mode to floor
        source: *resize
      - for: [Resize]
        when: [*nearest, in0.rank != 4]
        needs: default(attr.nearest_mode, round_prefer_floor) in ['floor', round_prefer_ceil]
        why: this nearest_mode is taken only with 4 dimensions
        fix: *floor
        source: *resize
      - for: [Resize]
        when: [*nearest, in0.rank != 4, attr.nearest_mode == round_prefer_ceil]
        needs: default(attr.coordinate_transformation_mode, half_pixel) == align_corners
        why: round_prefer_ceil needs align_corners, or 4 dimensions
        fix: &four add or merge dimensions so that it has 4
        source: *resize
      - for: [Resize]
        when: [*nearest, in0.rank != 4, attr.nearest_mode == 'floor']
        needs: attr.coordinate_transformation_mode != pytorch_half_pixel
        why: floor with pytorch_half_pixel is taken only with 4 dimensions
        fix: *four
        source: *resize
      - for: [Resize]
        when: [attr.mode == cubic, count(in2.values) > 0]
        needs: [count(in2.values) == in0.rank, abs(in2.values - out0.dims / in0.dims) <= 0.00001]
        why: cubic resizing needs a scale for every axis, and each must give a whole size
        fix: give sizes in place of scales
        source: *resize

  # The operators and their limits are those of LiteRT's open plugin. The closed TFLite delegate may take more.
  - id: qnn-tflite
    name: QNN delegate
    npu: Hexagon HTP
    stacks: *htp
    release_from: qualcomm.release
    format: tflite
    exact: false
    release_name: QAIRT
    releases: &qairt ["2.47"]
    unlisted: unknown
    unlisted_why: LiteRT's plugin has no mapping for it; the closed delegate may
    compiled: [DISPATCH_OP]
    source: &litert https://github.com/google-ai-edge/LiteRT/blob/v2.2.0/litert/vendors/qualcomm/compiler/Qualcomm_QNN_Compiler.md
    operators:
      - types: [ABS, ADD, ARG_MAX, ARG_MIN, AVERAGE_POOL_2D, BATCH_MATMUL, BATCH_TO_SPACE_ND, BROADCAST_TO, CAST, CEIL,
                CONCATENATION, CONV_2D, CONV_3D, COS, CUMSUM, DEPTH_TO_SPACE, DEPTHWISE_CONV_2D, DEQUANTIZE, DIV,
                DYNAMIC_UPDATE_SLICE, ELU, EMBEDDING_LOOKUP, EQUAL, EXP, FLOOR, FLOOR_DIV, FLOOR_MOD, FULLY_CONNECTED,
                GATHER, GATHER_ND, GELU, GREATER, GREATER_EQUAL, HARD_SWISH, L2_NORMALIZATION, L2_POOL_2D, LEAKY_RELU,
                LESS, LESS_EQUAL, LOG, LOG_SOFTMAX, LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, LOGISTIC, MAX_POOL_2D,
                MAXIMUM, MEAN, MINIMUM, MIRROR_PAD, MUL, NEG, NOT_EQUAL, ONE_HOT, PACK, PAD, PADV2, POW, PRELU,
                QUANTIZE, REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, RELU, RELU_0_TO_1, RELU6, RELU_N1_TO_1,
                RESHAPE, RESIZE_BILINEAR, RESIZE_NEAREST_NEIGHBOR, REVERSE_V2, ROUND, RSQRT, SCATTER_ND, SELECT,
                SELECT_V2, SIGN, SIN, SLICE, SOFTMAX, SPACE_TO_BATCH_ND, SPACE_TO_DEPTH, SPLIT, SPLIT_V, SQRT, SQUARE,
                SQUARED_DIFFERENCE, STRIDED_SLICE, SUB, SUM, TANH, TILE, TOPK_V2, TRANSPOSE, TRANSPOSE_CONV, UNPACK]
        source: https://github.com/google-ai-edge/LiteRT/blob/v2.2.0/litert/vendors/qualcomm/compiler/qnn_compose_graph.cc
      - types: [STABLEHLO_COMPOSITE]
        when: attr.name in ['odml.rms_norm', 'odml.group_norm', 'odml.l2_norm']
        source: https://github.com/google-ai-edge/LiteRT/blob/f67457790c9c2ab67347d6fe53270e8d3df20868/litert/vendors/qualcomm/compiler/qnn_compose_graph.cc
      # LiteRT replaces any other composite operator by its decomposition, and offers the plugin that.
      - types: [STABLEHLO_COMPOSITE]
        on: follows
        source: https://github.com/google-ai-edge/LiteRT/blob/f67457790c9c2ab67347d6fe53270e8d3df20868/litert/compiler/plugin/compiler_plugin.cc
    limits:
      - for: [DISPATCH_OP]
        needs: attr.vendor == 'Qualcomm'
        why: it is compiled for another vendor's NPU
        source: https://github.com/google-ai-edge/LiteRT/blob/f67457790c9c2ab67347d6fe53270e8d3df20868/litert/core/build_stamp.cc
      - {for: [RESHAPE, TRANSPOSE], needs: tensors.rank <= 5, why: *rank, fix: *merge, source: *rank5}
      - {needs: tensors.rank <= 5, otherwise: unknown, why: the HTP seldom takes more than 5 dimensions,
         fix: merge dimensions, source: *rank5}
      - {needs: tensors.type != string, why: QNN has no string type, source: *litert}
      - {except: &casts [QUANTIZE, DEQUANTIZE, CAST], socs: *integer-only, needs: *no-floats, why: *floats,
         fix: &full convert with full integer quantisation, source: *fp16}
      - {except: *casts, socs: *v68, needs: *no-floats, otherwise: unknown, why: *old, fix: *full, source: *fp16}
      - {for: [CONV_2D, DEPTHWISE_CONV_2D, FULLY_CONNECTED], when: in0.type == float32, otherwise: unknown,
         needs: "in1.type in [float32, float16]", why: float activations with integer weights may be refused,
         fix: *full, source: https://docs.qualcomm.com/bundle/publicresource/80-63442-10/topics/support.md}
      - for: [TRANSPOSE, TILE, CUMSUM, PAD, PADV2, MIRROR_PAD, REVERSE_V2, MEAN, SUM, REDUCE_MAX, REDUCE_MIN, ARG_MAX,
              ARG_MIN]
        needs: in1.constant
        why: &constant its parameters are computed at run time
        fix: &shape convert the model with a fixed input shape
        source: &builders https://github.com/google-ai-edge/LiteRT/tree/v2.2.0/litert/vendors/qualcomm/core/builders
      - {for: [SLICE, STRIDED_SLICE, SPLIT_V, BATCH_TO_SPACE_ND, SPACE_TO_BATCH_ND, ONE_HOT],
         needs: [in1.constant, in2.constant, in3.constant], why: *constant, fix: *shape, source: *builders}
      - {for: [SCATTER_ND], needs: in2.constant, why: *constant, fix: *shape, source: *builders}
      - {for: [STRIDED_SLICE], needs: attr.ellipsis_mask == 0, otherwise: unknown, source: *builders,
         why: LiteRT's plugin takes no ellipsis, fix: give bounds for every axis}
      - {for: [GATHER], needs: attr.batch_dims == 0, otherwise: unknown, why: LiteRT's plugin takes no batch_dims,
         source: *builders}
      - {for: [REVERSE_V2], needs: in1.elements == 1, otherwise: unknown, why: LiteRT's plugin reverses only one axis,
         fix: reverse one axis at a time, source: *builders}
      - {for: [FLOOR_MOD], needs: in0.type == int32, otherwise: unknown, why: LiteRT's plugin takes only int32,
         source: *litert}

  # A DLC holds QNN operators. These two tables name those that open code gives to the backend or that are reported to
  # run on it. They refuse nothing. SNPE moves an operator to the CPU only if CPU fallback is enabled.
  - id: snpe-dsp
    name: SNPE DSP runtime
    npu: Hexagon DSP
    stacks: ["snpe:dsp", "hexagon:snpe-htp", "hexagon:snpe-dsp"]
    release_from: qualcomm.release
    format: dlc
    exact: false
    release_name: QAIRT
    releases: *qairt
    unlisted: unknown
    unlisted_why: &look not known here; see Supported Network Layers in the SNPE guide
    source: &layers https://docs.qualcomm.com/doc/80-63442-10/topic/network_layers.html
    operators:
      - types: [Argmin, Batchnorm, Cast, Concat, Conv2d, Convert, CumulativeSum, DepthToSpace, DepthWiseConv2d,
                Dequantize, ElementWiseAbs, ElementWiseAdd, ElementWiseAnd, ElementWiseCeil, ElementWiseCos,
                ElementWiseDivide, ElementWiseEqual, ElementWiseExp, ElementWiseGreater, ElementWiseGreaterEqual,
                ElementWiseLess, ElementWiseLessEqual, ElementWiseLog, ElementWiseMaximum, ElementWiseMinimum,
                ElementWiseMultiply, ElementWiseNeg, ElementWiseNeuron, ElementWiseNot, ElementWiseNotEqual,
                ElementWiseOr, ElementWisePower, ElementWiseRsqrt, ElementWiseSelect, ElementWiseSin,
                ElementWiseSquareRoot, ElementWiseSubtract, Elu, ExpandDims, FullyConnected, Gather, GatherNd, Gelu,
                GroupNorm, HardSwish, InstanceNorm, LayerNorm, LogSoftmax, MatMul, Pack, Pad, PoolAvg2d, PoolMax2d,
                Prelu, Quantize, ReduceMean, ReduceSum, Relu, ReluMinMax, Reshape, ResizeBilinear,
                ResizeNearestNeighbor, RmsNorm, ScatterNd, Sigmoid, Softmax, SpaceToDepth, Split, Squeeze, StridedSlice,
                Tanh, Tile, TopK, Transpose, TransposeConv2d, UnPack]
        source: https://github.com/pytorch/executorch/blob/05fcdb6c1e1670af31ba13239e72f9d610ea4923/backends/qualcomm/builders/qnn_constants.py
      - types: [Argmax, BatchToSpace, Conv3d, ElementWiseBinary, ElementWiseUnary, L2Norm, L2Pool2d, OneHot, ReduceMax,
                ReduceMin, SpaceToBatch]
        source: *litert
      - types: [ElementWiseFloor, ElementWiseRound, GatherElements, GridSample, Lrn, Lstm, Resize, ScatterElements]
        source: https://github.com/onnxruntime/onnxruntime-qnn/blob/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/core/providers/qnn/builder/opbuilder/base_op_builder.h
      # Some files use these general names for pooling and activations.
      - &general
        types: [Pool, Neuron]
        source: https://github.com/lutzroeder/netron/blob/1365b66d3ecc28d6687a7c3fc19f70f08b109b9e/source/dlc-metadata.json

  - id: snpe-gpu
    name: SNPE GPU runtime
    npu: Adreno GPU
    stacks: ["snpe:gpu", "hexagon:snpe-gpu"]
    release_from: qualcomm.release
    format: dlc
    exact: false
    release_name: QAIRT
    releases: *qairt
    unlisted: unknown
    unlisted_why: *look
    source: *layers
    operators:
      # ONNX Runtime tests these on QNN's GPU backend.
      - types: [Cast, Conv2d, DepthWiseConv2d, FullyConnected, MatMul, Pad, PoolAvg2d, ReluMinMax, Reshape,
                TransposeConv2d]
        source: https://github.com/onnxruntime/onnxruntime-qnn/tree/cee6c0d91e583d43f5ecef6391e93c19b4042c0f/onnxruntime/test/providers/qnn
      # YOLOv8 is made of these, and is reported to run on this runtime.
      - types: [Concat, ElementWiseBinary, ElementWiseNeuron, PoolMax2d, Resize, Softmax, Split, StridedSlice,
                Transpose]
        source: https://github.com/qualcomm/qidk/issues/36
      - *general

tables:
  - {id: qualcomm.release, rows: [{version: "{qualcomm.backend-build.found|first}"}]}
