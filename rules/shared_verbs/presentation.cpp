// How a game is shown: its photos, its table and the umpire's words. None of these has an effect.
// They are actions so that they have a place in play, an author, secrecy and an undo.
#include <fmt/core.h>

#include "rules/error.h"
#include "rules/shared_verbs/shared_verbs.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

constexpr std::size_t kHashDigits = 64;
constexpr int kSmallestTable = 12;

std::string read_image_hash(std::string_view text) {
  std::string hash = lower(text);
  if (hash.size() != kHashDigits ||
      hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error("", fmt::format("{} is not an image's SHA-256, which is {} hexadecimal digits",
                                in_quotes(text), kHashDigits));
  }
  return hash;
}

FieldType image_field() {
  return field::text("image", "The image's SHA-256")
      .shaped_by(read_image_hash)
      .such_as({std::string(kHashDigits, 'a')});
}

FieldType named_as(FieldType type, std::string_view name, std::string_view label) {
  type.name = name;
  type.label = label;
  return type;
}

struct Shown {
  Named<Value> facts;
};

Effects show(const Battle&, const Shown&, Table&) { return {}; }

Describe<Shown> shown(std::string_view verb, std::string_view label, std::string_view headline,
                      const std::vector<FieldType>& facts) {
  Describe<Shown> described(verb, label, headline, show);
  described.facts(&Shown::facts, facts);
  return described;
}

}  // namespace

ActionTypes presentation_verbs() {
  const int longest = x_field().max;
  const FieldType words = field::text("text", "Text");
  return {
      shown("photo", "Photo", "Photo[: {caption}]",
            {image_field().needed(), field::text("caption", "Caption")})
          .done(),
      shown("backdrop", "Backdrop", "The table's backdrop is set",
            {image_field(), field::number("width", "Inches wide", kSmallestTable, longest),
             field::number("depth", "Inches deep", kSmallestTable, longest)})
          .umpire_only()
          .never_secret()
          .done(),
      shown("terrain", "Terrain", "Terrain: {kind}[, {name}]",
            {field::choice("kind", "Kind",
                           {"wood", "hill", "field", "water", "building", "road", "river", "wall"})
                 .needed(),
             field::text("name", "Name"), x_field().needed(), y_field().needed(),
             named_as(x_field(), "to-x", "Its other end, from the left edge").needed(),
             named_as(y_field(), "to-y", "Its other end, from the far edge").needed()})
          .umpire_only()
          .done(),
      shown("introduction", "Introduction", "The umpire writes the introduction", {words})
          .umpire_only()
          .done(),
      shown("afterword", "Afterword", "The umpire writes the afterword", {words})
          .umpire_only()
          .done(),
  };
}

}  // namespace adjutant::rules
