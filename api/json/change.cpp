#include "api/json/change.h"

#include <algorithm>
#include <functional>
#include <set>

#include "api/json/action.h"
#include "api/json/state.h"
#include "replay/history/rerun.h"

namespace adjutant::api {
namespace {

using replay::ActionId;
using replay::ActionRecord;
using replay::History;

constexpr std::size_t kMaxChangedShown = 200;

// The actions that the change touched, but for the one that it was about, in play order.
std::vector<ActionId> others_touched(const club::Receipt& receipt) {
  std::set<ActionId> others = receipt.touched;
  std::erase_if(others, [&](ActionId id) {
    return !id || id == receipt.action || id > receipt.history->newest();
  });
  return receipt.history->in_play_order(others);
}

JsonText outline_json(const club::Receipt& receipt, const std::vector<ActionId>& others,
                      const std::function<JsonText(ActionId)>& render) {
  JsonText changed = JsonText::array();
  for (std::size_t i = 0; i < std::min(others.size(), kMaxChangedShown); ++i) {
    changed.push_back(render(others[i]));
  }
  return JsonText::object({{"id", to_string(receipt.action)},
                           {"branch", receipt.branch.branch},
                           {"action", render(receipt.action)},
                           {"changed", changed},
                           {"changed_count", others.size()}});
}

// A new resolution may differ only in its working, such as a total that still passes its test.
bool reads_the_same(const History& before, const History& after, ActionId id) {
  if (id > before.newest()) return false;
  const ActionRecord& was = before.load(id);
  const ActionRecord& now = after.load(id);
  if (was.resolved.standing != now.resolved.standing) return false;
  if (was.resolved.unmet_premise != now.resolved.unmet_premise) return false;
  const replay::Narration then = replay::narrate(before.system(), before.before(id), was);
  const replay::Narration anew = replay::narrate(after.system(), after.before(id), now);
  // The same losses may leave a different number, which is an earlier action's doing.
  return then.text == anew.text &&
         (then.results == anew.results || replay::same_result(was.resolution(), now.resolution()));
}

}  // namespace

JsonText with_permissions(JsonText action, const club::Permissions& permissions,
                          const ActionRecord& record) {
  const auto name = [](club::Operation operation) { return to_string(operation); };
  action.add({{"may", array_of(permissions.allowed(record), name)}});
  return action;
}

JsonText change_json(const club::Receipt& receipt, const club::Permissions& permissions) {
  const History& history = *receipt.history;
  JsonText reply = outline_json(receipt, others_touched(receipt), [&](ActionId id) {
    return with_permissions(record_json(history, id), permissions, history.load(id));
  });
  reply.add({{"head", history.head()}, {"preview", false}});
  return reply;
}

JsonText preview_json(const club::Receipt& receipt) {
  const History& before = *receipt.before;
  const History& after = *receipt.history;
  std::vector<ActionId> others = others_touched(receipt);
  std::erase_if(others, [&](ActionId id) { return reads_the_same(before, after, id); });
  JsonText reply = outline_json(receipt, others, [&](ActionId id) {
    JsonText action = record_json(after, id);
    if (id <= before.newest()) action.add({{"before", record_json(before, id)}});
    return action;
  });
  reply.add({{"head", before.head()},
             {"preview", true},
             {"state", state_json(after, replay::moment_at(after, {}), before.head())}});
  return reply;
}

}  // namespace adjutant::api
