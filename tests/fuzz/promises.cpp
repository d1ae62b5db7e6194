#include "fuzz/promises.h"

#include <fmt/core.h>

#include <cstdlib>

#include "replay/battle_file.h"
#include "replay/codec/codec.h"
#include "replay/error.h"
#include "replay/timeline.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::fuzz {
namespace {

void check_text(const std::string& text) {
  require(rules::is_utf8(text), "what is shown is UTF-8", text);
}

void check_working(const rules::Working& working) {
  for (const rules::Calculation& sum : working.calculations) check_text(replay::spell(sum));
  for (const rules::Remark& remark : working.remarks) check_text(replay::spell(remark));
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view evidence) {
  if (holds) return;
  fmt::print(stderr, "Broken promise: {}\n{}\n", promise, evidence);
  std::abort();
}

bool accepted(const std::function<void()>& read) {
  const auto refused = [](const std::exception& error) {
    require(*error.what() != '\0', "an error says what is wrong");
    return false;
  };
  try {
    read();
    return true;
  } catch (const rules::Error& error) {
    return refused(error);
  } catch (const replay::Error& error) {
    return refused(error);
  } catch (const journal::Error& error) {
    return refused(error);
  }
}

void check_timeline(const replay::Line& line, replay::ActionId first) {
  replay::walk_timeline(line, first, [](const replay::Play& play, const replay::Told& told) {
    check_text(told.text);
    for (const std::string& result : told.results) check_text(result);
    check_working(play.working());
    return true;
  });
}

void check_storage(const std::vector<replay::Event>& events) {
  for (const replay::Event& event : events) {
    const journal::Entry entry = replay::encode(event, "");
    const replay::Logged logged =
        replay::decode({.audience = entry.audience, .payload = entry.payload});
    require(logged.event == event, "an event is read back as it was stored",
            replay::kind_of(event) + " " + replay::spell(event.action));
  }
}

void check_export(const replay::Line& line) {
  const std::string text = replay::write_battle(line);
  try {
    const replay::Line again = replay::read_battle(text);
    require(again.opened().opening == line.opened().opening && again.battle() == line.battle(),
            "export then import gives the same battle", text);
  } catch (const rules::Error& error) {
    require(false, "an export can be imported", fmt::format("{}\n{}", error.what(), text));
  }
}

}  // namespace adjutant::fuzz
