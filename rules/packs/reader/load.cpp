// The head of a pack's file, and the order in which its parts are read.
#include <fmt/core.h>

#include <memory>

#include "rules/packs/pack.h"
#include "rules/packs/reader/parts.h"
#include "rules/packs/system.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

void read_format(Reader& reader, Section& top) {
  const Node* format = top.need("format", fmt::format("write format = {} at the top", kPackFormat));
  if (format == nullptr || reader.number(*format, 1).value_or(kPackFormat) == kPackFormat) return;
  reader.mistake(
      *format,
      fmt::format("this Adjutant reads packs of format {}, so this one needs a later release",
                  kPackFormat));
  // The rest would mean something else.
  reader.mistakes.throw_if_any();
}

void read_title(Reader& reader, Section& top) {
  System& system = reader.system;
  if (const Node* name = top.need("name", R"(a short name for the game, such as "our-skirmish")")) {
    system.name = lower(reader.word(*name));
  }
  system.label = top.text("label", label_from(system.name));
  system.credit = top.text("credit", "A club's own pack");
  system.version = top.number("version", 1, kMaxFigures).value_or(1);
  for (const Node& rule : reader.entries(top.take("rules"))) {
    if (!is_word(rule.key) || rule.key.size() > kMaxWordBytes)
      reader.mistake(rule, "a rule's id is one word, such as SK-1");
    system.rules.push_back({rule.key, reader.text(rule)});
  }
}

void read_sequence(Reader& reader, Section& top) {
  const Node* listed = top.take("phases");
  std::vector<std::string> phases = reader.words(listed);
  for (const std::string& phase : phases) {
    if (phase != lower(phase))
      reader.mistake(*listed, in_quotes(phase) + " must be in small letters");
    if (phase == kSetupPhase || phase == kStartPhase) {
      reader.mistake(
          *listed, fmt::format("every game has a {} phase: choose another name", in_quotes(phase)));
    }
  }
  reader.system.phases = [phases](const Battle&) { return phases; };
  std::vector<std::string> all{kSetupPhase, kStartPhase};
  all.insert(all.end(), phases.begin(), phases.end());
  Pack& pack = reader.pack;
  pack.player_turns = top.flag("player-turns");
  pack.globals = {{"turn", {Formula::Op::turn, {}, 0, "", "the turn"}},
                  {"phase", {Formula::Op::phase, pack.words.type_of(all)}},
                  {"active", {Formula::Op::active, {Type::Kind::side}}},
                  {"nobody", constant({Type::Kind::side}, kNobody)}};
}

void read_victory(Reader& reader, Section& top) {
  const std::string by = top.choice("victory", {"umpire", "score", "losses", "break"});
  if (by == "break") {
    const Node* percent = top.need("break", "the percentage lost at which a side breaks");
    reader.system.terms = {Terms::By::breaking,
                           percent != nullptr ? reader.number(*percent, 1, 100).value_or(0) : 0};
  } else if (by != "umpire") {
    reader.system.terms = {by == "score" ? Terms::By::score : Terms::By::losses};
  }
}

// Null if there is none, or if it is a mistake: each roll would report that again.
const Node* read_usual_die(Reader& reader, const Node* die) {
  if (die == nullptr || reader.pack.dice.contains(die->text)) return die;
  const Formula formula = reader.formula(*die, {}, Type{Type::Kind::dice});
  if (formula.type.is(Type::Kind::mistaken)) return nullptr;
  if (formula.op == Formula::Op::constant && unpacked(formula.value).dice == 1) return die;
  reader.mistake(*die, R"(name one die, such as "d10")");
  return nullptr;
}

void read_examples(Reader& reader, const Node* examples) {
  for (const Node& node : reader.items(examples)) {
    Section section(reader, node);
    Example example{.line = node.line};
    example.name = section.text("name", fmt::format("Example {}", reader.pack.examples.size() + 1));
    if (const Node* battle = section.need("battle", "the lines to play"))
      example.battle = reader.lines(*battle);
    example.warns = section.text("warns");
    example.odds = section.text("odds");
    const Node* expect = section.take("expect");
    const bool alone = expect != nullptr && expect->kind == Node::Kind::text;
    for (const Node& one : alone ? Nodes(expect, 1) : reader.items(expect)) {
      example.expected.push_back({one.line, reader.text(one)});
    }
    for (const Node& chance : reader.entries(section.take("chances"))) {
      example.expected.push_back({chance.line, chance.key, reader.text(chance)});
      if (example.expected.back().chance.empty())
        reader.mistake(chance, R"(give a chance, such as "1/4" or "25%")");
    }
    if (section.take("chances") != nullptr)
      section.need("odds", "the action whose chances these are");
    section.finish();
    reader.pack.examples.push_back(std::move(example));
  }
}

}  // namespace

Loaded load(std::string_view toml) {
  if (toml.size() > kMaxPackBytes) {
    throw Errors({Error("", fmt::format("a pack is at most {} KiB", kMaxPackBytes >> 10), 1)},
                 true);
  }
  std::string text = plain_lines(toml);
  if (!text.ends_with('\n')) text += '\n';
  const Node document = read_document(text);

  Reader reader;
  Section top(reader, document);
  read_format(reader, top);
  read_title(reader, top);
  read_sequence(reader, top);
  read_victory(reader, top);
  read_options(reader, top.take("options"));
  read_troops(reader, top);
  read_charts(reader, top.take("charts"));
  read_dice(reader, top.take("dice"));
  name_actions(reader, top.take("actions"));
  read_bags(reader, top.take("bags"));
  read_actions(reader, top.take("actions"), read_usual_die(reader, top.take("die")));
  read_new_turn(reader, top.take("new-turn"));
  read_examples(reader, top.take("examples"));
  top.finish();
  reader.mistakes.throw_if_any();

  Loaded loaded{std::make_shared<const Pack>(std::move(reader.pack)), std::move(reader.system)};
  loaded.system.pack = std::move(text);
  add_rules(loaded.system, loaded.pack);
  return loaded;
}

}  // namespace adjutant::rules::packs

namespace adjutant::rules {

SystemPtr read_pack(std::string_view toml) {
  return std::make_shared<const System>(packs::load(toml).system);
}

}  // namespace adjutant::rules
