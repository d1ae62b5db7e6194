// A value that players state: a fact, a line of a profile, an option or a thing to remember.
#include <algorithm>

#include "rules/packs/reader/parts.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

constexpr int kUsualMax = 10'000;

// What a default or a list of choices implies.
std::string implied_kind(const Node* fallback, const Node* choices) {
  if (choices != nullptr) return "choice";
  if (fallback == nullptr) return "number";
  if (fallback->kind == Node::Kind::flag) return "yes-no";
  const std::string text = lower(fallback->text);
  if (text == "yes" || text == "no") return "yes-no";
  return text.find('d') != std::string::npos ? "dice" : "number";
}

// `armour = 4` is short for `armour = { default = 4 }`, and a list for its `choices`.
Node in_full(const Node& node) {
  if (node.kind == Node::Kind::table) return node;
  Node only = node;
  only.key = node.kind == Node::Kind::list ? "choices" : "default";
  return {.line = node.line, .key = node.key, .items = {std::move(only)}};
}

void read_kind(Reader& reader, Section& section, Use use, Declared& declared) {
  using Kind = Type::Kind;
  const std::string& name = section.node().key;
  const std::string label = section.text("label", label_from(name));
  const Node* choices = section.take("choices");
  std::vector<std::string> kinds{implied_kind(section.take("default"), choices), "number", "yes-no",
                                 "choice", "dice"};
  if (use == Use::fact) kinds.insert(kinds.end(), {"distance", "unit", "side"});
  kinds.erase(std::find(kinds.begin() + 1, kinds.end(), kinds.front()));
  const std::string kind = section.choice("kind", kinds);
  if (choices != nullptr && kind != "choice") reader.mistake(*choices, "only a choice has choices");

  FieldType& field = declared.field;
  if (kind == "number" || kind == "dice") {
    const int least = section.number("min").value_or(0);
    const int most = section.number("max", least).value_or(std::max(least, kUsualMax));
    field = field::number(name, label, least, most).or_more();
    if (kind == "dice") field = field.or_dice();
    declared.type = {kind == "dice" ? Kind::dice : Kind::number};
  } else if (kind == "choice") {
    field = field::choice(name, label, reader.words(choices));
    declared.type = reader.pack.words.type_of(field.choices);
    if (!field.choices.empty()) return;
    reader.mistake(section.node(), R"(list what it can be: choices = ["line", "column"])");
    declared.type = {Kind::mistaken};
  } else if (kind == "distance") {
    field = field::distance(name, label);
  } else if (kind == "yes-no") {
    field = field::flag(name, label);
    declared.type = {Kind::flag};
  } else {
    field =
        kind == "unit" ? field::unit(name, label, FieldType::Role::any) : field::side(name, label);
    declared.type = {kind == "unit" ? Kind::unit : Kind::side};
  }
}

void read_as_fact(Reader& reader, Section& section, const Scope& scope, Declared& declared) {
  const bool flag = declared.type.is(Type::Kind::flag);
  const bool optional = section.flag("optional") || flag || declared.fallback;
  if (const Node* from = section.take("from"))
    declared.from = reader.formula(*from, scope, declared.type);
  declared.asked = section.flag("ask") || (declared.from && !optional);
  declared.field.required = !optional && !declared.asked;
  if (declared.asked && declared.type.is(Type::Kind::unit)) {
    reader.mistake(section.node(),
                   "a unit is named beforehand, and never asked for: make it optional");
  } else if (declared.asked && declared.fallback) {
    reader.mistake(section.node(),
                   "with a default it would never be asked for: leave out one of the two");
  }
}

}  // namespace

Declared read_declared(Reader& reader, const Node& node, Use use, const Scope& scope) {
  const Node full = in_full(node);
  Section section(reader, full);
  Declared declared;
  read_kind(reader, section, use, declared);
  FieldType& field = declared.field;
  const Type& type = declared.type;
  const Node* fallback = section.take("default");
  if (fallback != nullptr && (type.is(Type::Kind::unit) || type.is(Type::Kind::side))) {
    reader.mistake(*fallback, "a unit or a side has no default: use from, or optional");
  } else if (fallback != nullptr && !type.is(Type::Kind::mistaken)) {
    Node named = *fallback;
    named.key = node.key;
    declared.fallback = reader.value(named, field);
  }
  for (const Node& example : reader.items(section.take("examples"))) {
    if (auto value = reader.value(example, field)) field.examples.push_back(*std::move(value));
  }

  if (use == Use::fact) read_as_fact(reader, section, scope, declared);
  if (use == Use::memory && section.choice("lasts", {"turn", "game"}) == "game")
    declared.lasts = Lasts::game;
  const Node* listed =
      use == Use::profile || use == Use::weapon ? section.take("listed-as") : nullptr;
  if (listed != nullptr) {
    for (const Node& name :
         listed->kind == Node::Kind::text ? Nodes(listed, 1) : reader.items(listed)) {
      field.listed_as.push_back(reader.text(name));
    }
  }
  if (type.is(Type::Kind::flag) && !declared.fallback && !declared.asked) declared.fallback = "no";
  if (use == Use::option && !declared.fallback) {
    if (!field.choices.empty()) declared.fallback = field.choices.front();
    if (field.choices.empty() && fallback == nullptr)
      section.need("default", "how it is usually played");
  }
  section.finish();
  return declared;
}

Formula reading_of(const Reader& reader, const Declared& declared, Formula::Op op) {
  const int fallback = declared.fallback
                           ? from_stated(reader.pack.words, declared.type, *declared.fallback)
                           : kMissing;
  return {op, declared.type, fallback, declared.field.name,
          mid_sentence(without_advice(declared.field.label))};
}

void read_options(Reader& reader, const Node* options) {
  for (const Node& node : reader.entries(options)) {
    reader.is_name(node, node.key, {"name", "value"});
    const Declared option = read_declared(reader, node, Use::option);
    reader.pack.globals["option." + node.key] = reading_of(reader, option, Formula::Op::option);
    reader.system.options.push_back({option.field.or_else(option.fallback.value_or(0))});
  }
}

}  // namespace adjutant::rules::packs
