#pragma once

#include <optional>
#include <string_view>

namespace npu_doctor {

/// How much a label says about the text after it, from most to least.
enum class LabelStrength {
  Strong,    ///< Whatever follows is secret, even after a mere space.
  Named,     ///< Sentences use it too, so it needs a separator, or a value that is quoted or looks secret.
  Weak,      ///< It needs an assignment, the place of a field, or a value that looks secret.
  Everyday,  ///< As Weak, but also a common prefix of messages, as in "PASS: 12 tests".
  Harmless   ///< A phrase that only ends in a label.
};

struct FoundLabel {
  size_t start;
  size_t end;
  std::string_view words;  ///< As the table spells them.
  LabelStrength strength;
};

/// The first label from `from` on, in snake, kebab, camel or upper case. It is never a harmless one.
std::optional<FoundLabel> findLabel(std::string_view line, size_t from);

bool isSecretName(std::string_view variable);

}  // namespace npu_doctor
