#pragma once

#include <array>
#include <string_view>

namespace npu_doctor {

/// A fact whose name means something to the engine, whichever probe, signature or rule gives it.
struct KnownFact {
  std::string_view name;
  std::string_view meaning;
};

/// These identify what a check result or a log line is about. A line and a result are about the same thing if one of
/// these has the same value in both. The first that has a value is a finding's subject.
inline constexpr std::array<KnownFact, 4> kSubjectFacts = {{{"module", "a kernel module"},
                                                            {"library", "a shared library"},
                                                            {"name", "what was looked for, such as a firmware file"},
                                                            {"path", "a file or a device node"}}};

inline constexpr std::array<KnownFact, 17> kOtherKnownFacts = {{
    {"file", "the file at fault; the subject if no other fact gives one, and the file whose package is named"},
    {"item", "of a signature: only the instance of a `for_each` check with this key can refute the line"},
    {"libraries", "all that a library loads; a passing check refutes that one of them is missing"},
    {"searched", "folders in which a probe looked; `diff` does not take them to be at fault"},
    {"paths", "device nodes that a container needs"},
    {"format", "of the check `model`: it is compared with the `models` of each runtime"},
    {"yocto", "the Yocto package, which is looked for in an image's manifest"},
    {"apt", "the Debian package, for the common rules"},
    {"comes_from", "where the file is to be had, for the common rules"},
    {"purpose", "what the file is for, for the common rules"},
    {"backend", "of a signature: it counts as `--backend`"},
    {"soc", "of a signature: it counts as `--soc`; a group `soc_NAME` gives `{soc.NAME}`"},
    {"part", "of a signature: the operators on the NPU; with `whole`, it gives `percent`"},
    {"whole", "of a signature: all of the model's operators"},
    {"version", "of a banner: its version"},
    {"banner_of", "of a banner: the part that printed it"},
    {"one_release_with", "banners with the same value here must have the same version"},
}};

}  // namespace npu_doctor
