// A move, which is kept for the story. The club's own rules say how far a unit may go.
#include "rules/free_play/free_play.h"

namespace adjutant::rules::free_play {
namespace {

struct Move {
  UnitId unit;
  std::optional<Distance> distance;
  std::optional<std::string> purpose;
};

Effects record_move(const Battle&, const Move&, Table&) { return {}; }

}  // namespace

ActionType move_action() {
  return Describe<Move>("move", "Move", "{unit} move[ {distance} inches][ ({for})]", record_move)
      .cites({"FP-12"})
      .fact(&Move::unit, field::actor("Unit"))
      .fact(&Move::distance, field::distance("distance", "Inches").such_as({4, 6, 12}))
      .fact(&Move::purpose, purpose_field())
      .done();
}

}  // namespace adjutant::rules::free_play
