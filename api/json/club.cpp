#include "api/json/club.h"

#include <nlohmann/json.hpp>

namespace adjutant::api {

Json game_json(const replay::GameCard& card) {
  return {{"id", card.id},
          {"system", card.opening.system},
          {"title", card.opening.title},
          {"generated", card.opening.generated},
          {"created", spell_time(card.created)},
          {"line", card.line},
          {"turn", card.turn},
          {"ended", card.ended},
          {"sides", card.sides}};
}

Json branch_json(const replay::GameCard& game, const replay::Branch& branch) {
  return {{"name", branch.info.name},
          {"title", branch.card.title},
          {"parent", text_or_null(branch.info.parent)},
          {"at", id_json(branch.card.at)},
          {"change", branch.card.change},
          {"shared", branch.info.shared},
          {"head", branch.info.head},
          {"archived", branch.card.archived},
          {"is_line", branch.info.name == game.line}};
}

}  // namespace adjutant::api
