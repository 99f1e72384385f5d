#include <fmt/format.h>

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/files/models.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor::model_probe {
namespace {

Outcome run(const Request& request) {
  const std::string path = request.text("path");
  const Read<Model>& model = request.system.model(path);
  Outcome outcome;
  outcome.set("path", path);
  if (!model) return outcome.unknown(model.isUnknown() ? model.unknown() : Unknown{path + " is not a regular file"});
  if (!model->defect.empty())
    return outcome.set("problem", model->defect)
        .failAt(path, "corrupt", fmt::format("{}: {}", baseName(path), model->defect));
  const ModelSummary& summary = model->summary;
  outcome.set("format", summary.format);
  if (const std::optional<Unknown> wrapper = explainWrapper(summary)) return outcome.unknown(*wrapper);
  if (!summary.unreadableAs.empty())
    return outcome.unknown({fmt::format("{} is version {} of the {} format, whose layout is not known", path,
                                        summary.unreadableAs, summary.format)});
  outcome.set("precision", summary.precision)
      .set("per_channel", summary.perChannel)
      .set("control_flow", summary.controlFlow);
  outcome.set("dynamic_inputs", summary.dynamicInputs).set("custom_operators", summary.customOperators);
  outcome.set("built_with", summary.builtWith)
      .set("architecture", summary.architecture)
      .set("vtcm_mb", summary.vtcmMegabytes);
  if (const std::optional<TidlArtifacts>& tidl = model->tidl) {
    outcome.set("artifacts", tidl->folder)
        .set("session", tidl->session)
        .set("stamp", tidl->stamps)
        .set("device", tidl->devices);
    outcome.set("io_size", tidl->ioSizes).set("architecture", tidl->libraryMachine).set("missing", tidl->missing);
    if (!tidl->missing.empty())
      return outcome.failAt(tidl->folder, "incomplete", "the artifacts lack " + listInProse(tidl->missing));
  }
  const std::string observation = fmt::format("{} is a model in the {} format{}", baseName(path), summary.format,
                                              summary.precision.empty() ? "" : " (" + summary.precision + ")");
  return outcome.saw(path, observation).pass(observation);
}

const Registration kProbe({
    .name = "model",
    .summary = "The structure of a model. Unknown for a format, or a version of one, that it cannot read.",
    .arguments = {{"path", ArgumentType::Text, kRequired, "a file, or a folder with TIDL artifacts"}},
    .reasons = {{"corrupt", "it is truncated or damaged"}, {"incomplete", "TIDL artifacts lack files"}},
    .facts = {{"path", "as given", ValueType::Path},
              {"problem", "what is wrong with it"},
              {"format", "tflite, onnx, dlc, qnn-context, qnn-library, tidl, rknn, hef, ort, task or litertlm"},
              {"precision", "float, hybrid or integer: that of most layers with weights"},
              {"per_channel", "true if weights have a scale for each channel", ValueType::Flag},
              {"control_flow", "true if it has loops or branches", ValueType::Flag},
              {"dynamic_inputs", "inputs whose shape is not fixed"},
              {"custom_operators", "their names"},
              {"built_with", "the converter or SDK build", ValueType::Version},
              {"architecture", "a context binary's lowest Hexagon version; a library's processor"},
              {"vtcm_mb", "what a context binary asks for", ValueType::Number},
              {"artifacts", "TIDL: their folder", ValueType::Path},
              {"session", "TIDL: onnxrt, tflitert or tvmdlr"},
              {"stamp", "TIDL: the networks' version stamps", ValueType::Number},
              {"device", "TIDL: the networks' device numbers", ValueType::Number},
              {"io_size", "TIDL: the sizes of the I/O descriptors", ValueType::Size},
              {"missing", "TIDL: the files that are lacking"}},
    .run = run,
});

}  // namespace
}  // namespace npu_doctor::model_probe
