#include "fuzz/samples.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "rules/generator.h"
#include "support/read_file.h"

namespace adjutant::fuzz {
namespace {

using Words = std::set<std::string>;

constexpr std::size_t kLongestDictionaryWord = 64;  // libFuzzer's limit

// What the readers look for that no description names.
Words fixed_words() {
  return {"game",   "system=",   "title=",  "as=",        "why=",         "secret=",  "source=",
          "rule.",  "outcome.",  "option.", "chart.",     ".count",       ".total",   ".of",
          ".on",    ".by",       ".source", "dispute",    "server",       "umpire",   "person:",
          "side:",  "simulated", "made-up", "sep=",       "chart",        "row",      "column",
          "value",  "1000000",   "10000",   "2147483647", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF",
          "\r\n",   "\u00A0",    "\u201C",  "\u201D",     "\u2019",       "\u2212",   "\uFF1D",
          "\u0301", "\u2028",    "\\u0000", "\\ud800",    "null",         "true",     "1e400"};
}

void add(Words& words, const rules::FieldType& field) {
  words.insert(field.name);
  words.insert(field.choices.begin(), field.choices.end());
  for (const rules::Value& example : field.examples) words.insert(rules::to_string(example));
}

void add(Words& words, const rules::ActionType& action) {
  words.insert(action.name);
  for (const rules::StepType& step : action.steps) words.insert(step.name);
  for (const auto* fields :
       {&action.facts, &action.decisions, &action.calculations, &action.outcomes}) {
    for (const rules::FieldType& field : *fields) add(words, field);
  }
}

void add(Words& words, const rules::System& system) {
  words.insert(system.name);
  for (const rules::ActionType& action : system.actions) add(words, action);
  for (const rules::OptionType& option : system.options) add(words, option.field);
  for (const rules::ChartType& chart : system.charts) {
    words.insert({chart.name, chart.label});
    add(words, chart.row);
    add(words, chart.value);
    if (chart.column) add(words, *chart.column);
  }
}

std::string dictionary() {
  Words words = fixed_words();
  for (const rules::System& system : rules::systems()) add(words, system);
  std::string text;
  for (const std::string& word : words) {
    if (word.empty() || word.size() > kLongestDictionaryWord) continue;
    text += '"';
    for (const unsigned char byte : word) text += fmt::format("\\x{:02x}", byte);
    text += "\"\n";
  }
  return text;
}

}  // namespace

void write_samples_if_asked(const std::function<Seeds()>& seeds) {
  const char* asked = std::getenv("ADJUTANT_FUZZ_SAMPLES");
  if (asked == nullptr) return;
  const std::filesystem::path folder = asked;
  std::filesystem::create_directories(folder / "seeds");
  std::ofstream(folder / "dictionary") << dictionary();
  int number = 0;
  for (const std::string& seed : seeds()) {
    std::ofstream(folder / "seeds" / std::to_string(++number), std::ios::binary) << seed;
  }
  std::exit(EXIT_SUCCESS);
}

Seeds examples(std::string_view extension) {
  Seeds texts;
  for (const auto& file : std::filesystem::recursive_directory_iterator("examples")) {
    if (file.path().extension() != extension) continue;
    texts.push_back(test_support::read_file(file.path()));
  }
  return texts;
}

std::string skirmish(const rules::System& system, std::uint64_t seed, int turns) {
  return rules::generate_battle(system, {.seed = seed, .units = 4, .turns = turns});
}

std::string mutated(std::string text) {
  constexpr std::size_t kRoomToGrow = 64;
  const std::size_t size = text.size();
  text.resize(size + kRoomToGrow);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

}  // namespace adjutant::fuzz
