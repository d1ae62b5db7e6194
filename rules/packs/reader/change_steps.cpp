// The steps that change the battle, and those that say something to the players.
#include <algorithm>

#include "rules/packs/reader/step_list.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

void read_losses(StepList& list, Section& section, const Node& key, Step& step,
                 ChangeStep& change) {
  change.kind = key.key == "lose" ? ChangeStep::Kind::lose : ChangeStep::Kind::wound;
  if (key.key == "wound" && !list.reader.pack.unit_parts.contains("wounds-taken")) {
    list.reader.mistake(key, "this needs figures with wounds: add wounds = 1 under [profile]");
  }
  change.amount = list.reader.formula(key, list.scope, Type{});
  change.subject = list.needed(section, "who", "the unit that takes them, such as target",
                               Type{Type::Kind::unit});
  const Node* outcome = list.described != nullptr ? section.take("outcome") : nullptr;
  if (outcome == nullptr || (outcome->kind == Node::Kind::flag && outcome->number == 0)) return;
  step.outcome =
      outcome->kind == Node::Kind::flag ? "losses" : composed(list.reader.text(*outcome));
  list.reader.is_name(*outcome, step.outcome);
  if (find_named(list.described->outcomes, step.outcome) != nullptr) {
    list.reader.mistake(*outcome,
                        R"(two outcomes have the same name: write outcome = "own-losses")");
  }
  list.described->outcomes.push_back(
      field::number(step.outcome, section.text("label", "Figures lost"), 0, kMaxFigures));
}

void read_assignment(StepList& list, Section& section, const Node& key, ChangeStep& change) {
  using Op = Formula::Op;
  const bool adds = key.key == "add";
  change.kind = adds ? ChangeStep::Kind::add : ChangeStep::Kind::set;
  const Node* subject = adds ? section.need("to", "the counter, such as target.pins") : &key;
  const Node* amount = adds ? &key : section.need("to", "its new value");
  if (subject == nullptr || amount == nullptr) return;
  change.subject =
      list.reader.formula(*subject, list.scope, adds ? std::optional(Type{}) : std::nullopt);

  const Op op = change.subject.op;
  const bool of_a_unit = op == Op::status || op == Op::trait || op == Op::counter || op == Op::memo;
  const bool of_a_side = op == Op::score || op == Op::side_counter || op == Op::active;
  // A unit may be hidden, and what it did to its side would give it away.
  const bool for_each_unit = list.described == nullptr && list.scope.contains("unit");
  if (of_a_side && for_each_unit) {
    list.reader.mistake(*subject, "only the unit can change here: sides have [[new-turn.sides]]");
  } else if (!of_a_unit && !of_a_side && !change.subject.type.is(Type::Kind::mistaken)) {
    list.reader.mistake(
        *subject,
        op == Op::figures
            ? "figures are taken away by a lose step"
            : "only a status, a counter, a profile, a memory, a score or active can change");
    return;
  }
  change.amount = list.reader.formula(*amount, list.scope, change.subject.type);
}

void read_check(StepList& list, Section& section, const Node& key, ChangeStep& change) {
  change.kind = key.key == "owe" ? ChangeStep::Kind::owe : ChangeStep::Kind::excuse;
  std::vector<std::string> verbs;
  for (const auto& [name, part] : list.reader.pack.unit_parts) {
    if (part.op == Formula::Op::owes) verbs.push_back(part.name);
  }
  change.verb = list.reader.one_of(key, "action", verbs).value_or("");
  change.subject = list.needed(section, "who", "the unit, such as target", Type{Type::Kind::unit});
  if (change.kind == ChangeStep::Kind::excuse) return;
  change.cause =
      section.text("cause", list.described != nullptr ? list.described->name : "a new turn");
  change.against = list.formula(section, "against", Type{Type::Kind::unit});
}

}  // namespace

void read_change_step(StepList& list, Section& section, const Node& key, Step step) {
  ChangeStep change;
  if (key.key == "lose" || key.key == "wound") {
    read_losses(list, section, key, step, change);
  } else if (key.key == "set" || key.key == "add") {
    read_assignment(list, section, key, change);
  } else if (key.key == "refill") {
    const std::vector<std::string> bags = names_of(list.reader.pack.bags);
    const std::string bag = list.reader.one_of(key, "bag", bags).value_or("");
    change.kind = ChangeStep::Kind::refill;
    change.bag = std::find(bags.begin(), bags.end(), bag) - bags.begin();
  } else {
    read_check(list, section, key, change);
  }
  step.does = std::move(change);
  list.add(std::move(step));
}

void read_remark_step(StepList& list, Section& section, const Node& key, Step step) {
  using Kind = RemarkStep::Kind;
  RemarkStep remark{key.key == "note"   ? Kind::note
                    : key.key == "warn" ? Kind::warn
                    : key.key == "bar"  ? Kind::bar
                                        : Kind::refuse};
  remark.withdraws_offer = remark.kind == Kind::bar || remark.kind == Kind::refuse;
  const std::string text = list.reader.text(key);
  if (text.empty() && key.kind == Node::Kind::text) list.reader.mistake(key, "say something");
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t open = std::min(text.find('{', at), text.size());
    const std::size_t close = std::min(text.find('}', at), text.size());
    RemarkStep::Piece piece{text.substr(at, open - at)};
    if (close < open || (close == text.size() && open < close)) {
      list.reader.mistake(key, "each { needs its }");
      break;
    }
    if (open < close)
      piece.value = list.reader.formula(key, text.substr(open + 1, close - open - 1), list.scope,
                                        std::nullopt);
    at = close + 1;
    const bool names_its_unit =
        open == 0 && piece.value.type.is(Type::Kind::unit) && at < text.size() && text[at] == ' ';
    if (names_its_unit && remark.kind != Kind::refuse) {
      remark.unit = std::move(piece.value);
      ++at;
    } else {
      remark.pieces.push_back(std::move(piece));
    }
  }

  const bool mistaken =
      !remark.pieces.empty() && remark.pieces.front().value.type.is(Type::Kind::mistaken);
  // Without its unit, a remark of a new turn could give away one that is hidden.
  const bool needs_a_unit =
      remark.kind == Kind::bar || (list.described == nullptr && list.scope.contains("unit"));
  if (needs_a_unit && !remark.unit && !mistaken)
    list.reader.mistake(key, R"(start with the unit: "{unit} cannot ...")");
  const std::vector<Step>& earlier = list.procedure.steps;
  if (remark.kind == Kind::refuse) {
    section.need("when", "when the action makes no sense");
    if (std::any_of(earlier.begin(), earlier.end(),
                    [](const Step& one) { return one.throws_dice(); })) {
      list.reader.mistake(key, "an action can be refused only before any dice");
    }
  }
  step.does = std::move(remark);
  list.add(std::move(step));
}

}  // namespace adjutant::rules::packs
