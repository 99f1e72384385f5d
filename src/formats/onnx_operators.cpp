#include "npu_doctor/formats/onnx_operators.h"

namespace npu_doctor {

const Strings& onnxOperatorNames() {
  static const Strings kNames = split(
      "Abs Acos Acosh Add AffineGrid And ArgMax ArgMin Asin Asinh Atan Atanh Attention AveragePool "
      "BatchNormalization Bernoulli BitShift BitwiseAnd BitwiseNot BitwiseOr BitwiseXor BlackmanWindow Cast "
      "CastLike Ceil Celu CenterCropPad Clip Col2Im Compress Concat ConcatFromSequence Constant ConstantOfShape "
      "Conv ConvInteger ConvTranspose Cos Cosh CumSum DFT DeformConv DepthToSpace DequantizeLinear Det Div Dropout "
      "DynamicQuantizeLinear Einsum Elu Equal Erf Exp Expand EyeLike Flatten Floor GRU Gather GatherElements "
      "GatherND Gelu Gemm GlobalAveragePool GlobalLpPool GlobalMaxPool Greater GreaterOrEqual GridSample "
      "GroupNormalization HammingWindow HannWindow HardSigmoid HardSwish Hardmax Identity If ImageDecoder "
      "InstanceNormalization IsInf IsNaN LRN LSTM LayerNormalization LeakyRelu Less LessOrEqual Log LogSoftmax Loop "
      "LpNormalization LpPool MatMul MatMulInteger Max MaxPool MaxRoiPool MaxUnpool Mean MeanVarianceNormalization "
      "MelWeightMatrix Min Mish Mod Mul Multinomial Neg NegativeLogLikelihoodLoss NonMaxSuppression NonZero Not "
      "OneHot Optional OptionalGetElement OptionalHasElement Or PRelu Pad Pow QLinearConv QLinearMatMul "
      "QuantizeLinear RMSNormalization RNN RandomNormal RandomNormalLike RandomUniform RandomUniformLike Range "
      "Reciprocal ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
      "ReduceSum ReduceSumSquare RegexFullMatch Relu Reshape Resize ReverseSequence RoiAlign RotaryEmbedding Round "
      "STFT Scan Scatter ScatterElements ScatterND Selu SequenceAt SequenceConstruct SequenceEmpty SequenceErase "
      "SequenceInsert SequenceLength SequenceMap Shape Shrink Sigmoid Sign Sin Sinh Size Slice Softmax "
      "SoftmaxCrossEntropyLoss Softplus Softsign SpaceToDepth Split SplitToSequence Sqrt Squeeze StringConcat "
      "StringNormalizer StringSplit Sub Sum Swish Tan Tanh TensorScatter TfIdfVectorizer ThresholdedRelu Tile TopK "
      "Transpose Trilu Unique Unsqueeze Upsample Where Xor ");
  return kNames;
}

const Strings& onnxAttributeNames() {
  static const Strings kNames = split(
      "activation_alpha activation_beta activations align_corners allowzero alpha antialias approximate auto_pad "
      "axes axis batch_axis batch_dims beta bias block_shape block_size blocksize body broadcast case_change_action "
      "ceil_mode center_point_box clip consumed_inputs coordinate_transformation_mode count_include_pad "
      "cubic_coeff_a delimiter detect_negative detect_positive dilations direction directions dtype else_branch end "
      "ends epsilon equation exclude_outside exclusive extrapolation_value fmod gamma group height_scale "
      "hidden_size high ignore_index input_forget interleaved inverse is_case_sensitive is_causal is_test k "
      "keep_aspect_ratio_policy keepdims kernel_shape kv_num_heads lambd largest layout linear_before_reset locale "
      "low max max_gram_length max_skip_count maxsplit mean min min_gram_length mode momentum nearest_mode new_axis "
      "ngram_counts ngram_indexes noop_with_empty_axes num_groups num_heads num_outputs num_scan_inputs "
      "offset_group onesided output_datatype output_dtype output_height output_padding output_sequence output_shape "
      "output_width p padding_mode paddings pads pattern periodic perm pixel_format pool_int64s pool_strings "
      "pooled_shape precision q_num_heads qk_matmul_output_mode ratio reduction reverse rotary_embedding_dim "
      "round_mode sample_size sampling_ratio saturate scale scales scan_input_axes scan_input_directions "
      "scan_output_axes scan_output_directions seed select_last_index shape size softcap softmax_precision sorted "
      "sparse_value spatial spatial_scale split start starts stash_type stopwords storage_order strides then_branch "
      "time_axis to training_mode transA transB type upper value value_float value_floats value_int value_ints "
      "value_string value_strings weights width_scale ");
  return kNames;
}

}  // namespace npu_doctor
