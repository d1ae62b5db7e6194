// Reads of an event only what a replay needs, and none of the working that explains it.
#include "replay/codec/codec.h"
#include "replay/codec/flat.h"
#include "replay/codec/stored_effect.h"

namespace adjutant::replay {
namespace {

std::string_view view_of(capnp::Text::Reader text) { return {text.cStr(), text.size()}; }

void apply(schemas::Resolved::Reader resolved, rules::Battle& battle) {
  for (const auto effect : resolved.getEffects()) rules::apply(battle, decode_effect(effect));
}

Gist::Kind skim_declared(schemas::Action::Reader action, Gist& gist) {
  gist.label = action.hasLabel() ? view_of(action.getLabel()) : "";
  return action.hasDispute() ? Gist::Kind::other : Gist::Kind::declared;
}

Gist::Kind skim_resolved(schemas::Resolved::Reader resolved, Gist& gist) {
  const auto effects = resolved.getEffects();
  if (resolved.hasPrompt() || resolved.getFlaggedBy() != 0 ||
      resolved.getStanding() != schemas::Resolved::Standing::PLAYED ||
      (effects.size() > 0 && effects[effects.size() - 1].isCellSet())) {
    return Gist::Kind::other;
  }
  const auto working = resolved.getWorking();
  gist.warned = false;
  for (const auto remark : working.getRemarks()) {
    gist.warned = gist.warned || remark.getKind() != schemas::Remark::Kind::NOTE;
  }
  gist.cells.clear();
  for (const auto cell : working.getCells()) {
    gist.cells.push_back(
        cell_hash(view_of(cell.getChart()), view_of(cell.getRow()), view_of(cell.getColumn())));
  }
  return Gist::Kind::resolved;
}

Gist::Kind skim(schemas::Event::Reader event, Gist& gist) {
  if (event.getFormat() != schemas::CURRENT_FORMAT) return Gist::Kind::other;
  if (event.isDeclared()) return skim_declared(event.getDeclared(), gist);
  if (event.isResolved()) return skim_resolved(event.getResolved(), gist);
  const bool answers = event.isRolled() || event.isChose() || event.isRuled();
  return answers ? Gist::Kind::answer : Gist::Kind::other;
}

}  // namespace

void skim(const journal::Record& record, Gist& gist, ActionId next, rules::Battle* battle) {
  read_flat<schemas::Event>(record.payload, record.position, [&](schemas::Event::Reader event) {
    gist.action = {event.getAction()};
    gist.kind = skim(event, gist);
    if (battle != nullptr && gist.kind == Gist::Kind::resolved && gist.action == next) {
      apply(event.getResolved(), *battle);
    }
  });
}

void apply_resolved(const journal::Record& record, rules::Battle& battle) {
  read_flat<schemas::Event>(record.payload, record.position, [&](schemas::Event::Reader event) {
    apply(event.getResolved(), battle);
  });
}

// FNV-1a. It is never stored.
std::uint64_t cell_hash(std::string_view chart, std::string_view row, std::string_view column) {
  constexpr std::uint64_t kPrime = 0x100000001b3;
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::string_view part : {chart, row, column}) {
    for (const unsigned char byte : part) hash = (hash ^ byte) * kPrime;
    hash *= kPrime;
  }
  return hash ^ hash >> 32;
}

}  // namespace adjutant::replay
