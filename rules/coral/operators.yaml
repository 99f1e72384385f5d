# The Edge TPU compiler is closed and its size limits are unpublished. The sizes below are cautious guesses from users'
# reports, so beyond them an operator is unknown. Axis restates Coral's rules for cameras that have this chip.
operator_tables:
  - id: edgetpu
    name: Edge TPU compiler
    npu: Coral Edge TPU
    stacks: [coral]
    compiled: [edgetpu-custom-op]
    format: tflite
    exact: false
    release_name: compiler
    releases: ["16.0"]
    unlisted: unknown
    unlisted_why: not known to be in Coral's list of operators
    max_partitions: 1
    source: &coral https://coral.ai/docs/edgetpu/models-intro/
    operators:
      - types: [ADD, AVERAGE_POOL_2D, CONCATENATION, CONV_2D, DEPTHWISE_CONV_2D, EXPAND_DIMS, FULLY_CONNECTED,
                L2_NORMALIZATION, LOGISTIC, UNIDIRECTIONAL_SEQUENCE_LSTM, MAXIMUM, MAX_POOL_2D, MEAN, MINIMUM, MUL,
                PACK, PAD, PRELU, QUANTIZE, REDUCE_MAX, REDUCE_MIN, RELU, RELU6, RELU_N1_TO_1, RESHAPE, RESIZE_BILINEAR]
        source: &list https://developer.axis.com/computer-vision/on-device/system-on-chip/artpec-7/supported-ops/
      # A log of compiler 16 that maps them.
      - types: [RESIZE_NEAREST_NEIGHBOR, SOFTMAX, STRIDED_SLICE, SUB, TRANSPOSE]
        source: https://github.com/jveitchmichaelis/edgetpu-yolo/blob/283644dc2732a829d4a76cf0b370e28f05afe2e5/yolov8n_full_integer_quant_edgetpu_160.log
      - {types: [SUM, TRANSPOSE_CONV], source: https://github.com/google-coral/edgetpu/blob/master/CHANGES.md}
      # Coral's own test model has SPLIT, and its compiled twin has nothing left on the CPU.
      - {types: [SPLIT], source: https://github.com/google-coral/test_data/blob/master/tools/split_concat_edgetpu.tflite}
      # A third party's restatement of an early edition of Coral's table.
      - types: [SLICE, SPACE_TO_DEPTH, SQUEEZE, TANH]
        source: &early https://github.com/dgist-datalab/Datalab_Intern/blob/6b78cf3fa7a87a239f365386846c1059a4ed9227/Edge_TPU/convert_model_for_Edge_TPU.md
      - {types: [RSQRT], on: unknown, why: "refused by compiler 15, and not confirmed for 16",
         source: https://github.com/google-coral/edgetpu/issues/384}
      - {types: [SQUARED_DIFFERENCE], on: unknown, why: not confirmed for any compiler, source: *coral}
      - types: [LEAKY_RELU]
        on: cpu
        why: &none the Edge TPU has no such operator
        fix: use PRELU or RELU
        source: &activations https://github.com/google-coral/edgetpu/issues/272
      - {types: [HARD_SWISH], on: unknown, why: "not listed, and refused by compiler 15", fix: use RELU6,
         source: *activations}
      - {types: [BATCH_MATMUL], on: unknown, why: "not listed, but compiler 16 is reported to take some", source: *list}
      - {types: [DEQUANTIZE], on: cpu, why: the Edge TPU has no floating point, source: *list,
         fix: "at the model's end, set the converter's inference_output_type to uint8 or int8"}
      - {types: [ARG_MAX, ARG_MIN, NON_MAX_SUPPRESSION_V4, NON_MAX_SUPPRESSION_V5, TFLite_Detection_PostProcess],
         on: cpu, why: *none, fix: "keep it at the model's end, where it strands nothing", source: *list}
      - {types: [BIDIRECTIONAL_SEQUENCE_LSTM], on: cpu, why: only a unidirectional LSTM is taken, source: *list}
      - {types: [DIV], on: cpu, why: *none, fix: "for a constant divisor, multiply by its reciprocal", source: *list}
      - {types: [ELU, GELU], on: cpu, why: *none, fix: use RELU or RELU6, source: *list}
      - types: [CAST, CEIL, CONV_3D, CONV_3D_TRANSPOSE, COS, CUMSUM, DENSIFY, EMBEDDING_LOOKUP, EQUAL, EXP, FILL, FLOOR,
                FLOOR_DIV, FLOOR_MOD, GATHER, GATHER_ND, GREATER, GREATER_EQUAL, IF, LESS, LESS_EQUAL,
                LOCAL_RESPONSE_NORMALIZATION, LOG, LOG_SOFTMAX, LOGICAL_AND, LOGICAL_NOT, LOGICAL_OR, NEG, NOT_EQUAL,
                ONE_HOT, POW, RANGE, REDUCE_ANY, REDUCE_PROD]
        on: cpu
        why: *none
        source: *list
    limits:
      - for: [QUANTIZE]
        needs: in0.type != float32
        why: the Edge TPU has no floating point
        fix: at the model's start, set the converter's inference_input_type to uint8 or int8
        source: &rules https://developer.axis.com/computer-vision/on-device/system-on-chip/artpec-7/optimization-tips/
      - except: [UNIDIRECTIONAL_SEQUENCE_LSTM]
        needs: ["variables.type in [int8, uint8]", "outputs.type in [int8, uint8]"]
        why: &bits only 8-bit quantised tensors are taken
        fix: &full convert with full integer quantisation and a representative dataset
        source: *rules
      - {for: [UNIDIRECTIONAL_SEQUENCE_LSTM], needs: "in0.type in [int8, uint8]", why: *bits, fix: *full,
         source: *rules}
      - needs: ["in0.dims[:-3] == 1", "out0.dims[:-3] == 1"]
        why: only the last 3 dimensions may be above 1
        fix: use batch size 1, and merge the outer dimensions
        source: *rules
      - {for: [AVERAGE_POOL_2D, MAX_POOL_2D, CONCATENATION], needs: attr.fused_activation_function == NONE,
         why: a fused activation is not taken, fix: move the activation before it, source: *list}
      - {for: [CONCATENATION], needs: count(variables.present) == count(inputs.present) or count(inputs.present) == 2,
         why: a constant may be joined to only one other input, source: *list}
      - {for: [CONCATENATION], needs: count(variables.present) == count(inputs.present), otherwise: unknown,
         why: a constant input is taken only if it is all zeros, source: *list}
      - {for: [CONV_2D, DEPTHWISE_CONV_2D], needs: attr.dilation_w_factor == attr.dilation_h_factor,
         otherwise: unknown, why: unequal dilations are documented as refused but some compile,
         source: *list}
      - {for: [FULLY_CONNECTED], needs: attr.weights_format == DEFAULT, why: shuffled weights are not taken,
         source: *list}
      - {for: [FULLY_CONNECTED], when: not in1.constant, needs: out0.big_dims <= 1, why: the output must be one vector,
         fix: "use a network without attention, which has such products", source: *list}
      - {for: [FULLY_CONNECTED], needs: out0.big_dims <= 1, why: the output must be one vector,
         fix: use a 1x1 CONV_2D, source: *list}
      - {for: [MEAN], when: [in0.rank == 4, in1.values has 3 or in1.values has -1], needs: "in0.dims[3] % 4 == 0",
         why: a mean over the channels needs a multiple of 4 of them, fix: pad the channels, source: *list}
      - {for: [MEAN, REDUCE_MAX, REDUCE_MIN], when: in0.rank == 4, needs: "in1.values not in [0, -4]",
         why: the batch axis cannot be reduced, fix: leave axis 0 out, source: *list}
      - {for: [PACK], when: out0.rank == 4, needs: "attr.axis not in [0, -4]", why: it cannot stack on the batch axis,
         source: *list}
      - {for: [PRELU], needs: "in1.dims[:-1] == 1", why: the slope may vary only by channel,
         fix: "in Keras, set shared_axes to [1, 2]", source: *list}
      - {for: [SOFTMAX], needs: "in0.dims[-1] <= 16000", otherwise: unknown, why: a very long softmax may be refused,
         source: *early}
      - {for: [STRIDED_SLICE], needs: in3.values == 1, otherwise: unknown, why: a stride other than 1 may be refused,
         source: *early}
      - for: [RESIZE_BILINEAR]
        needs: ["out0.dims[1:3] <= 128", "out0.dims[1] <= 4 * in0.dims[1]", "out0.dims[2] <= 4 * in0.dims[2]"]
        otherwise: unknown
        why: &large a large output or scale may be refused; the limit is unpublished
        fix: &smaller resize in smaller steps, or after the model
        source: https://github.com/google-coral/edgetpu/issues/31
      - {for: [RESIZE_NEAREST_NEIGHBOR], needs: "out0.dims[1:3] <= 256", otherwise: unknown, why: *large,
         fix: *smaller, source: https://github.com/google-coral/edgetpu/issues/597}
      - {for: [RESHAPE], needs: in0.elements <= 500000, otherwise: unknown, source: *list,
         why: &big a large tensor may be refused; the limit is unpublished,
         fix: &cut "use a smaller input, or end the model before it with npu-doctor model --split"}
      # In published YOLO files, the compiler took every such transpose up to 24x24x144, and none from 40x40x64 on.
      # That one refusal leaves the rest of the head on the CPU.
      - for: [TRANSPOSE]
        when: ["in1.values == [0, 3, 1, 2]", "in0.dims[3] >= 64"]
        needs: in0.elements < 102400
        why: a transpose to channels-first is refused from about 100,000 values on
        fix: *cut
        source: https://github.com/nerbivol/edgetpu_lite/blob/50940276d358a0e577ae40d0aa3c7df4fec76f29/yolov8n_full_integer_quant_edgetpu.log
      - {for: [TRANSPOSE], needs: in0.elements <= 100000, otherwise: unknown, why: *big, fix: *cut,
         source: https://github.com/google-coral/edgetpu/issues/433}
      - {for: [TRANSPOSE_CONV], needs: out0.elements <= 1000000, otherwise: unknown, why: *big,
         fix: "use a smaller input, or a resize and a CONV_2D", source: https://github.com/google-coral/edgetpu/issues/686}
