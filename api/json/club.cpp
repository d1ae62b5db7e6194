#include "api/json/club.h"

#include <fmt/core.h>

namespace adjutant::api {

JsonText game_json(const club::Games& games, const club::GameSummary& summary) {
  return game_json(summary, games.players(summary));
}

JsonText game_json(const club::GameSummary& summary, const std::vector<club::Player>& players) {
  const auto player_json = [](const club::Player& player) {
    return JsonText::object(
        {{"name", player.name}, {"side", player.side}, {"person", text_or_null(player.person)}});
  };
  return JsonText::object({{"id", summary.id},
                           {"system", summary.opening.system},
                           {"title", summary.opening.title},
                           {"date", text_or_null(summary.opening.date)},
                           {"generated", summary.opening.generated},
                           {"created", format_time(summary.created)},
                           {"line", summary.line},
                           {"turn", summary.turn},
                           {"ended", summary.ended},
                           {"sides", summary.sides},
                           {"side_ids", summary.side_ids},
                           {"players", array_of(players, player_json)},
                           {"winner", text_or_null(summary.winner)},
                           {"archived", summary.archived},
                           {"test", summary.test}});
}

JsonText branch_json(const club::GameSummary& game, const club::Branch& branch) {
  return JsonText::object({{"name", branch.info.name},
                           {"title", branch.summary.title},
                           {"parent", text_or_null(branch.info.parent)},
                           {"at", id_json(branch.summary.at)},
                           {"change", branch.summary.change},
                           {"question", text_or_null(branch.summary.question)},
                           {"shared", branch.info.shared},
                           {"head", branch.info.head},
                           {"archived", branch.summary.archived},
                           {"is_line", branch.info.name == game.line}});
}

JsonText adoption_json(const club::Adoption& adoption, replay::Position head) {
  return JsonText::object({{"from", adoption.from},
                           {"left_behind", adoption.left_behind},
                           {"warning", text_or_null(adoption.warning)},
                           {"if_match", fmt::format("\"{}.{}\"", adoption.from_head, head)}});
}

}  // namespace adjutant::api
