// The body of the story: a paragraph, a map and the photos of each turn.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "replay/report/story/maps.h"
#include "replay/report/story/prose.h"
#include "replay/report/story/story.h"

namespace adjutant::replay::report {
namespace {

constexpr std::size_t kMostNotes = 4;

Block block_for(const Photo& photo, const Images& images) {
  const auto image = images.find(photo.image);
  if (image != images.end()) return Picture{image->second, photo.caption};
  const std::string caption = photo.caption.empty() ? "" : ": " + photo.caption;
  return Paragraph{as_sentence("A photo is missing here" + caption), Paragraph::Tone::aside};
}

std::string key_to(const Maps& maps) {
  return std::string(maps.any_placed()
                         ? ""
                         : "No positions were recorded, so the maps show the sides in line. ") +
         "Each block gives a unit's figures. A white one is unsteady, and a dashed one is out of "
         "the fight. Arrows are attacks that told, and a black disc is the turn's loss.";
}

}  // namespace

Blocks turns_section(const History& history, const Turns& turns, const Presentation& presentation,
                     const Images& images) {
  const Maps maps(history.system(), turns, presentation);
  Blocks blocks;
  auto photo = presentation.photos.begin();
  bool keyed = false;
  for (const auto& kept : turns) {
    const TurnCourse& turn = *kept;
    Blocks told;
    if (turn.turn > 0) told.emplace_back(Paragraph{turn.paragraph});
    for (std::size_t i = 0; i < std::min(turn.notes.size(), kMostNotes); ++i) {
      told.emplace_back(Paragraph{turn.notes[i], Paragraph::Tone::quote});
    }
    if (turn.notes.size() > kMostNotes) {
      told.emplace_back(
          Paragraph{fmt::format("The full log has this turn's {} notes.", turn.notes.size()),
                    Paragraph::Tone::aside});
    }
    // Before the first turn, a map of two bare lines would say nothing that the forces have not.
    Map map = maps.of(turn);
    const bool set_out =
        maps.any_placed() || !map.terrain.empty() || !presentation.backdrop.image.empty();
    if (turn.turn > 0 ? !map.pieces.empty() : set_out) {
      told.emplace_back(std::move(map));
      if (turn.turn > 0 && !std::exchange(keyed, true)) {
        told.emplace_back(Paragraph{key_to(maps), Paragraph::Tone::aside});
      }
    }
    for (; photo != presentation.photos.end() && photo->turn <= turn.turn; ++photo) {
      told.push_back(block_for(*photo, images));
    }
    if (told.empty()) continue;
    blocks.emplace_back(Heading{3, turn_name(turn.turn)});
    std::move(told.begin(), told.end(), std::back_inserter(blocks));
  }
  if (turns.back()->turn < history.battle().turn) {
    blocks.emplace_back(Paragraph{fmt::format("The story stops at {} turns.", kMaxToldTurns),
                                  Paragraph::Tone::notice});
    for (; photo != presentation.photos.end(); ++photo) blocks.push_back(block_for(*photo, images));
  }
  if (!blocks.empty()) blocks.insert(blocks.begin(), Heading{2, "The battle"});
  return blocks;
}

}  // namespace adjutant::replay::report
