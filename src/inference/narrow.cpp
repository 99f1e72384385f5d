#include "npu_doctor/inference/narrow.h"

namespace npu_doctor {
namespace {

/// A fault that needs many operators at once, such as a lack of memory, has no small answer to find.
constexpr size_t kMostTrials = 40;

}  // namespace

Narrowing::Narrowing(const Units& units, UnitSet failing, ShowsFault showsFault)
    : units_(units), showsFault_(std::move(showsFault)), failing_{std::move(failing)} {}

bool Narrowing::fails(UnitSet set) {
  std::ranges::sort(set);
  if (set.empty() || trials_ >= kMostTrials) return false;
  ++trials_;
  if (!showsFault_(set)) return false;
  failing_.push_back(std::move(set));
  return true;
}

/// How many of the first candidates the needed units must have beside them to fail. With all of them they do.
size_t Narrowing::fewestToAdd(const UnitSet& needed, const std::vector<size_t>& candidates, bool expectsFew) {
  size_t least = needed.empty() ? 1 : 0;
  size_t enough = candidates.size();
  while (least < enough) {
    size_t count = (least + enough) / 2;
    if (expectsFew) count = std::min(count, least * 3 / 2);
    UnitSet set = needed;
    set.insert(set.end(), candidates.begin(), candidates.begin() + static_cast<ptrdiff_t>(count));
    if (fails(set)) {
      enough = count;
    } else {
      least = count + 1;
    }
  }
  return enough;
}

/// The other units of the failing set. Those that feed `last` are the likeliest to be fused with it.
std::vector<size_t> Narrowing::nearestFirst(size_t last) const {
  std::vector<size_t> others = units_.withAncestors({last});
  UnitSet ancestors = others;
  std::ranges::sort(ancestors);
  std::erase_if(others, [&](size_t unit) { return unit == last || !std::ranges::binary_search(fewest(), unit); });
  std::copy_if(fewest().rbegin(), fewest().rend(), std::back_inserter(others),
               [&](size_t unit) { return !std::ranges::binary_search(ancestors, unit); });
  return others;
}

void Narrowing::search() {
  // The shortest start of the model that fails ends in a unit that the fault needs.
  fewestToAdd({}, UnitSet(fewest()), false);
  UnitSet needed = {fewest().back()};
  std::vector<size_t> candidates = nearestFirst(needed[0]);
  // In the same way, the last of the candidates that must be added is needed too.
  while (trials_ < kMostTrials) {
    const size_t count = fewestToAdd(needed, candidates, true);
    if (count == 0) break;
    needed.push_back(candidates[count - 1]);
    candidates.resize(count - 1);
  }
  if (failing_.size() > 1 && !showsFault_(fewest())) {
    isErratic_ = true;
    failing_.pop_back();
  }
}

}  // namespace npu_doctor
