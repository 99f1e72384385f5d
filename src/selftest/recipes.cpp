#include "npu_doctor/selftest/recipes.h"

#include <fmt/format.h>

#include "npu_doctor/checks/fact_scope.h"

namespace npu_doctor {
namespace {

void addLibrary(const RuleSet& ruleSet, Inspection& board, Recipe& recipe) {
  const FactScope scope(board.checks);
  const bool isTflite = recipe.format == "tflite";
  if (recipe.library.empty()) recipe.library = scope.textOfTable(ruleSet.table("selftest-libraries"), recipe.format);
  if (recipe.library.empty())
    recipe.whyNot = fmt::format("no shared library of {} is installed where the loader looks",
                                isTflite ? "TensorFlow Lite" : "ONNX Runtime");
}

Recipe recipeFrom(const RuleSet& ruleSet, Inspection& board, const Table::Row& row) {
  const FactScope scope(board.checks);
  const auto texts = [&](std::string_view column) { return scope.cell(row, column); };
  const auto text = [&](std::string_view column) { return texts(column).empty() ? "" : texts(column).front(); };
  Recipe recipe{
      text("stack"),   text("format"),  text("library"), {}, texts("options"), text("compiled_only") == "true",
      texts("sample"), text("why_not"), text("command")};
  for (const char* column : {"delegate", "provider", "provider_function", "settings_function", "artifacts_offset"}) {
    if (!text(column).empty()) recipe.arguments.push_back(fmt::format("{}={}", column, text(column)));
  }
  if (recipe.whyNot.empty() && recipe.arguments.empty()) recipe.whyNot = "its delegate or provider is not installed";
  if (recipe.whyNot.empty()) addLibrary(ruleSet, board, recipe);
  return recipe;
}

}  // namespace

std::vector<Recipe> recipesFor(const RuleSet& ruleSet, Inspection& board, const std::string& format) {
  const Strings& required = board.given.required;
  std::vector<Recipe> recipes;
  for (const ActiveAccelerator& active : board.accelerators.active) {
    if (!required.empty() && !active.required) continue;
    const std::string& id = active.accelerator->id;
    const Strings& runtimes = required.empty() || required.front() == id ? active.runtimes : active.requiredRuntimes;
    std::vector<Recipe> found;
    for (const Table::Row& row : ruleSet.table("selftest").rows) {
      const Strings stack = split(join(FactScope(board.checks).cell(row, "stack")), ":");
      if (stack.empty() || stack[0] != id || (stack.size() > 1 && !contains(runtimes, stack[1])) ||
          !row.when.holds(FactScope(board.checks)).valueOr(false))
        continue;
      Recipe& recipe = found.emplace_back(recipeFrom(ruleSet, board, row));
      if (!format.empty() && !recipe.format.empty() && recipe.format != format)
        recipe.whyNot = fmt::format("it takes no {} model", format);
    }
    // Why the others cannot be run matters only where none can.
    const auto cannotRun = [](const Recipe& recipe) { return !recipe.whyNot.empty(); };
    if (!std::ranges::all_of(found, cannotRun)) std::erase_if(found, cannotRun);
    if (found.empty())
      found.push_back(
          {.stack = id,
           .whyNot = runtimes.empty() ? "no runtime for it is installed" : "npu-doctor cannot drive its runtime"});
    append(recipes, found);
  }
  return recipes;
}

Recipe recipeForDelegate(const RuleSet& ruleSet, Inspection& board, const std::string& path) {
  Recipe recipe{.stack = "tflite:" + baseName(path), .format = "tflite", .arguments = {"delegate=" + path}};
  addLibrary(ruleSet, board, recipe);
  return recipe;
}

}  // namespace npu_doctor
