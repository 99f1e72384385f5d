#include "npu_doctor/actions/written_files.h"

#include <fmt/format.h>

namespace npu_doctor {

WrittenLine lineFor(const action::LoadModuleAtBoot& load) {
  return {fmt::format("/etc/modules-load.d/npu-{}.conf", load.module), load.module};
}

WrittenLine lineFor(const action::WriteUdevRule& rule) {
  const std::string grant = fmt::format(R"(GROUP="{}", MODE="0660")", rule.group);
  if (rule.usbProducts.empty()) {
    const std::string name = baseName(rule.node);
    return {fmt::format("/etc/udev/rules.d/99-npu-{}.rules", name), fmt::format(R"(KERNEL=="{}", {})", name, grant)};
  }
  return {"/etc/udev/rules.d/99-npu-usb.rules",
          fmt::format(R"(SUBSYSTEM=="usb", ENV{{PRODUCT}}=="{}/*", {})", join(rule.usbProducts, "/*|"), grant)};
}

WrittenLine lineFor(const action::SetVariable& variable) {
  // The loader's path also serves other libraries, so the new folder only goes in front of it.
  const bool extends = variable.name == "LD_LIBRARY_PATH";
  if (!variable.unit.empty()) {
    const std::string rest = extends && !variable.current.empty() ? ":" + variable.current : "";
    return {fmt::format("/etc/systemd/system/{}.d/zz-npu-doctor.conf", variable.unit),
            fmt::format(R"(Environment="{}={}{}")", variable.name, variable.value, rest)};
  }
  // A list of folders is always quoted, because whoever extends it by hand will add a semicolon.
  if (!variable.name.ends_with("LIBRARY_PATH"))
    return {kProfileOfFixes, fmt::format("export {}={}", variable.name, shellQuote(variable.value))};
  std::string value;
  for (const char letter : variable.value) {
    if (contains(std::string_view("\"$`\\"), letter)) value += '\\';
    value += letter;
  }
  const std::string rest = extends ? fmt::format("${{{0}:+:${0}}}", variable.name) : "";
  return {kProfileOfFixes, fmt::format(R"(export {}="{}{}")", variable.name, value, rest)};
}

}  // namespace npu_doctor
