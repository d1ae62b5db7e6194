// How a game is shown: its photos, its table and the umpire's words.
#include "replay/history/presentation.h"

#include "api/game/routes.h"
#include "api/json/values.h"

namespace adjutant::api {
namespace {

JsonText photo_json(const replay::History& history, const replay::Photo& photo) {
  const replay::ActionRecord& record = history.load(photo.action);
  return JsonText::object({{"action", id_json(photo.action)},
                           {"place", photo.place.number},
                           {"follows", photo.follows.number},
                           {"turn", photo.turn},
                           {"image", photo.image},
                           {"caption", photo.caption},
                           {"author", record.author},
                           {"secret", record.action.audience.secret()}});
}

JsonText terrain_json(const replay::Terrain& terrain) {
  return JsonText::object({{"action", id_json(terrain.action)},
                           {"kind", terrain.kind},
                           {"name", terrain.name},
                           {"x", terrain.x},
                           {"y", terrain.y},
                           {"to_x", terrain.to_x},
                           {"to_y", terrain.to_y}});
}

JsonText backdrop_json(const replay::Backdrop& backdrop) {
  const auto inches = [](int stated) { return stated > 0 ? JsonText(stated) : JsonText(); };
  return JsonText::object({{"image", text_or_null(backdrop.image)},
                           {"width", inches(backdrop.width)},
                           {"depth", inches(backdrop.depth)}});
}

Response get_presentation(const GameCall& call) {
  const club::HistoryPtr history = call.history();
  const replay::Presentation shown = replay::presentation_of(*history);
  const auto photo = [&](const replay::Photo& one) { return photo_json(*history, one); };
  return Response::json(JsonText::object({{"photos", array_of(shown.photos, photo)},
                                          {"terrain", array_of(shown.terrain, terrain_json)},
                                          {"backdrop", backdrop_json(shown.backdrop)},
                                          {"introduction", shown.introduction},
                                          {"afterword", shown.afterword}}));
}

}  // namespace

void add_presentation_routes(GameRoutes& routes) {
  routes.get(kBranchPath + "/presentation", Need::read, {"as_of"}, get_presentation);
}

}  // namespace adjutant::api
