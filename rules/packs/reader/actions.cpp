// A pack's actions, and what happens as a turn begins.
#include <algorithm>

#include "rules/among.h"
#include "rules/packs/reader/parts.h"
#include "rules/packs/reader/step_list.h"
#include "rules/text.h"
#include "rules/weapons.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

const Node* entry_in(const Node& table, std::string_view key) {
  const auto found = std::find_if(table.items.begin(), table.items.end(),
                                  [&](const Node& entry) { return entry.key == key; });
  return table.kind == Node::Kind::table && found != table.items.end() ? &*found : nullptr;
}

class ActionPartReader {
 public:
  using Op = Formula::Op;
  using Kind = Type::Kind;

  ActionPartReader(Reader& reader, const Node& node, const Node* die)
      : reader_(reader), section_(reader, node), list_(reader, reader.pack.globals, &type_) {
    list_.die = die;
    action_.verb = type_.name = node.key;
  }

  void read() {
    type_.label = section_.text("label", label_from(type_.name));
    type_.owed_as = section_.text("owed-as");
    list_.rule = section_.rule();
    read_phases();
    read_parties();
    for (const Node& node : reader_.entries(section_.take("facts"))) read_fact(node);
    read_headline();
    if (action_.by_a_unit) read_conditions();
    list_.read(section_.take("steps"));
    if (action_.by_a_unit) remember_it();
    section_.finish();
    action_.procedure = std::move(list_.procedure);
    reader_.pack.actions.push_back(std::move(action_));
    reader_.system.actions.push_back(std::move(type_));
  }

 private:
  void read_phases() {
    const Node* phases = section_.take("phases");
    const std::vector<std::string> known = reader_.system.phases({});
    for (const std::string& phase : reader_.words(phases)) {
      if (!among(phase, known) && phase != kSetupPhase)
        reader_.mistake(*phases, unknown("phase", phase, known));
      type_.phases.push_back(phase);
    }
  }

  void add_input(Declared input) {
    const std::string& name = input.field.name;
    Formula formula = reading_of(reader_, input, Op::input);
    formula.value = static_cast<int>(action_.inputs.size());
    list_.scope[name] = std::move(formula);
    list_.fields.push_back(name);
    FieldType field = input.field;
    // A form starts from the default, which would hide the value that the profiles give.
    if (!input.from && input.fallback != Value{"no"}) field.fallback = input.fallback;
    (input.asked ? type_.decisions : type_.facts).push_back(std::move(field));
    action_.inputs.push_back(std::move(input));
  }

  void read_parties() {
    const std::string by = section_.choice("by", {"unit", "side", "nobody"});
    action_.by_a_unit = by == "unit";
    if (by == "unit") add_input({field::actor("Unit").needed(), {Kind::unit}});
    if (by == "side")
      add_input(
          {field::side("side", "Side").in_role(FieldType::Role::actor).needed(), {Kind::side}});
    const std::string target = section_.choice("target", {"none", "enemy", "friend", "any"});
    if (target != "none") {
      using Role = FieldType::Role;
      const Role role = target == "enemy"    ? Role::enemy
                        : target == "friend" ? Role::ally
                                             : Role::any;
      add_input({field::target("Target").in_role(role).needed(), {Kind::unit}});
    }
    const std::string weapon =
        action_.by_a_unit ? section_.choice(kWeaponWord, {"none", "needed", "optional"}) : "none";
    if (weapon == "none") return;
    action_.weapon = weapon == "needed" ? PackAction::Weapon::needed : PackAction::Weapon::optional;
    if (reader_.system.weapon_fields.empty()) {
      reader_.mistake(*section_.take(kWeaponWord),
                      "say what describes a weapon, under [weapon-profile]");
    }
    const std::vector<std::string> stock = names_of(reader_.pack.weapons);
    type_.facts.push_back(field::word(kWeaponWord, "Weapon").such_as({stock.begin(), stock.end()}));
    list_.scope.insert(reader_.pack.weapon_parts.begin(), reader_.pack.weapon_parts.end());
  }

  void read_fact(const Node& node) {
    Declared fact = read_declared(reader_, node, Use::fact, list_.scope);
    const bool named = reader_.is_name(node, node.key,
                                       {"unit", "target", "weapon", "side", "turn", "phase",
                                        "active", "nobody", "rule", "outcome", "option", "chart"});
    if (named) add_input(std::move(fact));
  }

  void read_headline() {
    const std::string who = action_.by_a_unit              ? "{unit}"
                            : list_.scope.contains("side") ? "{side}"
                                                           : "";
    std::string usual = who.empty() ? label_from(type_.name) : who + " " + in_words(type_.name);
    if (list_.scope.contains("target")) usual += " {target}";
    type_.headline = section_.text("says", usual);
    const Node* says = section_.take("says");
    if (says == nullptr) return;

    std::vector<std::string> known = names_of(type_.facts);
    for (const FieldType& decision : type_.decisions) known.push_back(decision.name);
    const std::string& text = type_.headline;
    bool in_brackets = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const std::size_t end = text[i] == '{' ? text.find('}', i) : i;
      if (end == std::string::npos || text[i] == '}')
        return reader_.mistake(*says, "each { needs its }");
      if (text[i] == (in_brackets ? '[' : ']')) return reader_.mistake(*says, "each [ needs its ]");
      if (text[i] == '[' || text[i] == ']') in_brackets = !in_brackets;
      const std::string name = end > i ? text.substr(i + 1, end - i - 1) : "";
      if (end > i && !among(name, known)) reader_.mistake(*says, unknown("fact", name, known));
      i = end;
    }
    if (in_brackets) reader_.mistake(*says, "each [ needs its ]");
  }

  [[nodiscard]] Formula of_the_unit(const std::string& part) const {
    Formula formula = reader_.pack.unit_parts.at(part);
    formula.parts.push_back(list_.scope.at("unit"));
    return formula;
  }

  void object(RemarkStep::Kind kind, Formula when, const std::string& text) {
    list_.add(
        {RemarkStep{kind, list_.scope.at("unit"), {{text}}, true}, std::move(when), list_.rule});
  }

  void read_conditions() {
    const Scope& parts = reader_.pack.unit_parts;
    const Node* needs = section_.take("needs");
    for (const std::string& verb : reader_.words(needs)) {
      if (parts.contains("passed." + verb)) {
        object(RemarkStep::Kind::bar, negated(of_the_unit("passed." + verb)),
               "must first pass: " + parts.at("did." + verb).label);
      } else if (parts.contains("did." + verb)) {
        object(RemarkStep::Kind::bar, negated(of_the_unit("did." + verb)),
               "must first do this: " + parts.at("did." + verb).label);
      } else {
        std::vector<std::string> verbs;
        for (const auto& [name, part] : parts) {
          if (part.op == Op::owes) verbs.push_back(part.name);
        }
        reader_.mistake(*needs, unknown("action", verb, verbs));
      }
    }
    if (!parts.contains("did." + type_.name)) return;  // its name is a mistake
    action_.only_when_owed = section_.flag("only-when-owed");
    if (action_.only_when_owed) {
      object(RemarkStep::Kind::bar, negated(of_the_unit("owes." + type_.name)), "do not owe this");
    }
    if (section_.flag("once")) {
      object(RemarkStep::Kind::warn, of_the_unit("did." + type_.name),
             "have already done this in this turn");
    }
    if (section_.flag("own-turn")) {
      const Formula& active = reader_.pack.globals.at("active");
      object(RemarkStep::Kind::warn,
             both(combined(Op::given, Kind::flag, {active}),
                  negated(combined(Op::among, Kind::flag, {active, of_the_unit("side")}))),
             "act in the other side's turn");
    }
  }

  void remember_it() {
    const auto mark = [&](const std::string& part, Formula value) {
      if (!reader_.pack.unit_parts.contains(part)) return;
      list_.add({ChangeStep{.subject = of_the_unit(part), .amount = std::move(value)}});
    };
    mark("did." + type_.name, constant({Kind::flag}, 1));
    mark("passed." + type_.name, list_.formula(section_, "passed", Type{Kind::flag}));
    if (entry_in(section_.node(), "passed") == nullptr) return;
    type_.passed = [key = kPassed.of(type_.name)](const Unit& unit) {
      return unit.memory.has(key);
    };
  }

  Reader& reader_;
  Section section_;
  PackAction action_;
  ActionType type_;
  StepList list_;
};

Procedure read_upkeep(Reader& reader, const Node* steps, std::string_view name, Type::Kind kind) {
  StepList list(reader, scope_with(reader.pack, name, kind), nullptr);
  list.read(steps);
  return std::move(list.procedure);
}

}  // namespace

Scope scope_with(const Pack& pack, std::string_view name, Type::Kind kind) {
  Scope scope = pack.globals;
  scope[std::string(name)] = {Formula::Op::input, {kind}, 0, std::string(name)};
  return scope;
}

void name_actions(Reader& reader, const Node* actions) {
  if (actions == nullptr || actions->kind != Node::Kind::table) return;
  for (const Node& node : Nodes(actions->items).first(std::min(actions->items.size(), kMaxItems))) {
    // The verbs that every system had when this format was fixed. A pack keeps any later one.
    const bool named = reader.is_name(
        node, node.key, {"game",      "turn",     "phase",        "end",       "resume",   "note",
                         "side",      "unit",     "leader",       "brigade",   "reveal",   "option",
                         "chart",     "adjust",   "waive",        "place",     "split",    "merge",
                         "reinforce", "withdraw", "score",        "victory",   "weapon",   "photo",
                         "backdrop",  "terrain",  "introduction", "afterword", kPlayerVerb});
    const Node* by = entry_in(node, "by");
    if (!named || (by != nullptr && !same_word(by->text, "unit"))) continue;
    const Node* label = entry_in(node, "label");
    const std::string words = label != nullptr
                                  ? mid_sentence(join(split(label->text, " \t\n"), " "))
                                  : in_words(node.key);
    const auto remembered = [&](const MemoFamily<Mark>& family) {
      const std::string memo = family.of(node.key).name;
      reader.pack.memory[memo] = family.lasts;
      reader.pack.unit_parts[std::string(family.stem) + "." + node.key] = {
          Formula::Op::memo, {Type::Kind::flag}, 0, memo, words};
    };
    remembered(kDid);
    if (entry_in(node, "passed") != nullptr) remembered(kPassed);
    reader.pack.unit_parts["owes." + node.key] = {
        Formula::Op::owes, {Type::Kind::flag}, 0, node.key};
  }
}

void read_actions(Reader& reader, const Node* actions, const Node* die) {
  for (const Node& node : reader.entries(actions)) ActionPartReader(reader, node, die).read();
}

void read_new_turn(Reader& reader, const Node* new_turn) {
  if (new_turn == nullptr) return;
  Section section(reader, *new_turn);
  reader.pack.each_unit = read_upkeep(reader, section.take("units"), "unit", Type::Kind::unit);
  reader.pack.each_side = read_upkeep(reader, section.take("sides"), "side", Type::Kind::side);
  section.finish();
}

}  // namespace adjutant::rules::packs
