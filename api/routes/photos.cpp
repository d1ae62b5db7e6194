// Sending, fetching and erasing photos. GET …/presentation lists them.
#include "club/photos/photos.h"

#include "api/game/actions.h"
#include "api/route.h"
#include "club/photos/jpeg.h"

namespace adjutant::api {
namespace {

// Enters an action with the body as its image, and these of its fields from the query.
Routes::Handler sending(rules::Verb verb, Names fields) {
  return [verb, fields = std::move(fields)](const Call& call) {
    Response reply;
    club::add_photo(call.club, call.key(), call.request.body, [&](const std::string& hash) {
      rules::Entry entry{.verb = std::string(rules::name_of(verb)), .fields = {{"image", hash}}};
      for (const std::string& name : fields) {
        if (const auto value = call.text(name)) entry.fields.push_back({name, *value});
      }
      reply = enter_entry(call, entry);
    });
    return reply;
  };
}

// The server's default headers keep it out of caches, and stop it being taken for anything else.
Response get_photo(const Call& call) {
  return Response::content("image/jpeg", club::photo_for(call.club, call.key(), call.caller.reader,
                                                         call.request.parameter("image")));
}

Response erase_photo(const Call& call) {
  club::erase_photo(call.club, call.caller, call.game(), call.request.parameter("image"));
  return Response::empty();
}

}  // namespace

void add_photos_routes(Routes& routes) {
  routes.post(kBranchPath + "/photos", Need::play,
              {"caption", "secret", "before", "after", "turn", "played_turn", "played_phase",
               "played_after", "state", "follow"},
              sending(rules::Verb::photo, {"caption", "secret"}), club::kMaxPhotoBytes);
  routes.post(kBranchPath + "/backdrop", Need::umpire, {"width", "depth", "state", "follow"},
              sending(rules::Verb::backdrop, {"width", "depth"}), club::kMaxPhotoBytes);
  routes.get(kBranchPath + "/photos/{image}", Need::read, {}, get_photo);
  routes.add("DELETE", kGamePath + "/photos/{image}", Need::play, {}, erase_photo);
}

}  // namespace adjutant::api
