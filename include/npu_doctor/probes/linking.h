#pragma once

#include "npu_doctor/probes/probe.h"
#include "npu_doctor/system/loader/link_map.h"
#include "npu_doctor/system/system.h"

namespace npu_doctor {

// What the probes of libraries and programs share.

/// Vendors' libraries often leave these out of DT_NEEDED.
inline const Strings kEveryApplicationHas = {"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0",
                                             "libstdc++.so.6"};

/// The arguments that say which library is meant and who opens it.
std::vector<Argument> libraryArguments(const std::vector<Argument>& more = {});
std::vector<Reason> linkReasons(const std::vector<Reason>& more);
std::vector<Term> linkFacts(const std::vector<Term>& more = {});

/// The application's process after it has opened a library.
struct OpenedLibrary {
  LinkMap map;
  std::optional<size_t> object;
  std::optional<LoadFailure> failure;  ///< Set if `object` is not.
};

OpenedLibrary openLibrary(const Request& request);

Outcome describeLoadFailure(const System& system, const LoadFailure& failure, Outcome outcome);

/// Whether an object's libraries, symbol versions and symbols are all there.
Outcome judgeLinking(const System& system, const LinkMap& map, size_t object, const Strings& hostSymbols);

}  // namespace npu_doctor
