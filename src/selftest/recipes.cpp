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

std::string firstTextIn(const FactScope& scope, const Table::Row& row, std::string_view column) {
  const Strings texts = scope.cell(row, column);
  return texts.empty() ? "" : texts.front();
}

/// The runner's arguments have the names of the columns.
Strings argumentsFrom(const FactScope& scope, const Table::Row& row) {
  Strings arguments;
  for (const char* column : {"delegate", "provider", "provider_library", "provider_function", "settings_function",
                             "option_function", "artifacts_option"}) {
    const std::string text = firstTextIn(scope, row, column);
    if (!text.empty()) arguments.push_back(fmt::format("{}={}", column, text));
  }
  for (const char* column : {"provider_argument", "artifacts_offset"}) {
    if (const std::optional<uint64_t> number = parseNumber(firstTextIn(scope, row, column)))
      arguments.push_back(fmt::format("{}={}", column, *number));
  }
  for (const std::string& entry : scope.cell(row, "session_entries")) arguments.push_back("session_entries=" + entry);
  return arguments;
}

Recipe recipeFrom(const RuleSet& ruleSet, Inspection& board, const Table::Row& row) {
  const FactScope scope(board.checks);
  const auto text = [&](std::string_view column) { return firstTextIn(scope, row, column); };
  Recipe recipe{.stack = text("stack"),
                .format = text("format"),
                .library = text("library"),
                .arguments = argumentsFrom(scope, row),
                .options = scope.cell(row, "options"),
                .compiledOnly = text("compiled_only") == "true",
                .samples = scope.cell(row, "sample"),
                .whyNot = text("why_not"),
                .command = text("command"),
                .needsArtifacts = !text("artifacts_offset").empty() || !text("artifacts_option").empty()};
  if (recipe.whyNot.empty() && recipe.arguments.empty()) recipe.whyNot = "its delegate or provider is not installed";
  if (recipe.whyNot.empty()) addLibrary(ruleSet, board, recipe);
  return recipe;
}

/// Only the runner can tell which way a runtime has, so it gets them all. False if there is nothing to add them to.
bool addAsAlternative(const Recipe& alternative, std::vector<Recipe>& recipes) {
  if (recipes.empty()) return false;
  Recipe& last = recipes.back();
  if (last.stack != alternative.stack || last.format != alternative.format || last.arguments.empty()) return false;
  last.arguments.emplace_back("or");
  append(last.arguments, alternative.arguments);
  return true;
}

std::vector<Recipe> recipesOfAccelerator(const RuleSet& ruleSet, Inspection& board, const std::string& id,
                                         const Strings& runtimes) {
  const FactScope scope(board.checks);
  std::vector<Recipe> recipes;
  for (const Table::Row& row : ruleSet.table("selftest").rows) {
    const Strings stack = split(firstTextIn(scope, row, "stack"), ":");
    if (stack.empty() || stack[0] != id || (stack.size() > 1 && !contains(runtimes, stack[1]))) continue;
    if (!row.when.holds(scope).valueOr(false)) continue;
    Recipe recipe = recipeFrom(ruleSet, board, row);
    if (firstTextIn(scope, row, "alternative") == "true" && addAsAlternative(recipe, recipes)) continue;
    recipes.push_back(std::move(recipe));
  }
  return recipes;
}

}  // namespace

std::vector<Recipe> recipesFor(const RuleSet& ruleSet, Inspection& board, const std::string& format) {
  const Strings& required = board.given.required;
  std::vector<Recipe> recipes;
  for (const ActiveAccelerator& active : board.accelerators.active) {
    if (!required.empty() && !active.required) continue;
    const std::string& id = active.accelerator->id;
    const Strings& runtimes = required.empty() || required.front() == id ? active.runtimes : active.requiredRuntimes;
    std::vector<Recipe> found = recipesOfAccelerator(ruleSet, board, id, runtimes);
    for (Recipe& recipe : found) {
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
