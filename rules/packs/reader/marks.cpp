// Dice with their own numbers or symbols, and bags and decks.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "rules/among.h"
#include "rules/packs/reader/parts.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

constexpr std::string_view kBlankFace = "blank";
constexpr int kLargestMark = 1'000;

// A symbol or a piece follows its step's name and a dot, in notation and in formulas.
bool is_mark(Reader& reader, const Node& node, const std::string& name) {
  return reader.is_name(
      node, name,
      {"count", "total", "by", "of", "on", "again", "critical-on", "keep", "side", kNoReroll});
}

// "hit hit surge" is the face hit-hit-surge.
Marks::Kind read_symbols(Reader& reader, const Node& face, Marks& marks) {
  std::vector<std::string> shown = split(lower(composed(reader.text(face))), " ,+");
  std::erase(shown, kBlankFace);
  Marks::Kind kind{shown.empty() ? std::string(kBlankFace) : join(shown, "-")};
  if (kind.name.size() > kMaxWordBytes) reader.mistake(face, "this face has too many symbols");
  for (const std::string& symbol : shown) {
    if (!among(symbol, marks.symbols)) {
      if (marks.symbols.size() == kMaxSymbols) {
        reader.mistake(face, fmt::format("over the limit of {} symbols on a die", kMaxSymbols));
        continue;
      }
      is_mark(reader, face, symbol);
      marks.symbols.push_back(symbol);
    }
    kind.symbols.resize(marks.symbols.size());
    ++kind.symbols[std::find(marks.symbols.begin(), marks.symbols.end(), symbol) -
                   marks.symbols.begin()];
  }
  return kind;
}

void read_die(Reader& reader, const Node& node) {
  Section section(reader, node);
  Marks marks{mid_sentence(section.text("label", in_words(node.key) + " die"))};
  const Node* listed = section.need("faces", "what is on each side");
  const Nodes faces = reader.items(listed);
  const auto is_number = [](const Node& face) { return face.kind == Node::Kind::number; };
  const bool numbered = std::all_of(faces.begin(), faces.end(), is_number);
  for (const Node& face : faces) {
    if (!numbered && is_number(face)) {
      reader.mistake(face, "a die has numbers or symbols, not both");
      continue;
    }
    const int number = numbered ? reader.number(face, -kLargestMark, kLargestMark).value_or(0) : 0;
    Marks::Kind kind = numbered ? Marks::Kind{std::to_string(number), 1, number}
                                : read_symbols(reader, face, marks);
    if (const std::optional<int> same = marks.face_named(kind.name)) {
      ++marks.kinds[*same - 1].count;
    } else {
      marks.kinds.push_back(std::move(kind));
    }
  }
  if (numbered) {
    std::sort(marks.kinds.begin(), marks.kinds.end(),
              [](const auto& a, const auto& b) { return a.number < b.number; });
  }
  if (listed != nullptr && marks.kinds.size() < 2)
    reader.mistake(*listed, "a die needs at least two different faces");
  section.finish();
  reader.is_name(node, node.key);
  reader.pack.dice[node.key] = std::make_shared<const Marks>(std::move(marks));
}

bool reads_a_chart(const Formula& formula) {
  return formula.op == Formula::Op::chart ||
         std::any_of(formula.parts.begin(), formula.parts.end(), reads_a_chart);
}

void read_bag(Reader& reader, const Node& node) {
  Section section(reader, node);
  BagShape bag{node.key, {mid_sentence(section.text("label", in_words(node.key)))}};
  const std::string refill = section.choice("refill", {"when-empty", "each-turn", "never"});
  if (refill != "when-empty")
    bag.refill = refill == "never" ? BagShape::Refill::never : BagShape::Refill::each_turn;
  for (const Node& piece : reader.entries(section.take("holds"), kMaxPoolDieSides - kMaxSides)) {
    const std::optional<int> number = whole_number(piece.key);
    const bool numbered = number && piece.key == std::to_string(*number) &&
                          std::abs(std::int64_t{*number}) <= kLargestMark;
    if (!numbered) is_mark(reader, piece, piece.key);
    reader.pack.words.add(piece.key);
    bag.pieces.kinds.push_back(
        {piece.key, reader.number(piece, 1, kMaxDice).value_or(1), numbered ? *number : 0});
  }
  if (const Node* each = section.take("for-each-unit")) {
    bag.for_each_unit =
        reader.formula(*each, scope_with(reader.pack, "unit", Type::Kind::unit), std::nullopt);
    const Type& type = bag.for_each_unit.type;
    if (!type.is(Type::Kind::number) && !type.is(Type::Kind::flag) &&
        !type.is(Type::Kind::mistaken)) {
      reader.mistake(*each, "this needs a number of pieces, or a yes or no");
    }
    if (reads_a_chart(bag.for_each_unit)) reader.mistake(*each, "this cannot read a chart");
  } else if (bag.pieces.kinds.empty()) {
    reader.mistake(node, "say what is in it, with holds or for-each-unit");
  }
  section.finish();
  // A battle tells its bags apart by their labels.
  for (const BagShape& other : reader.pack.bags) {
    if (same_word(other.pieces.name, bag.pieces.name))
      reader.mistake(node, "two bags have the same label");
  }
  reader.is_name(node, node.key);
  reader.pack.bags.push_back(std::move(bag));
}

}  // namespace

void read_dice(Reader& reader, const Node* dice) {
  for (const Node& node : reader.entries(dice)) read_die(reader, node);
}

void read_bags(Reader& reader, const Node* bags) {
  for (const Node& node : reader.entries(bags)) read_bag(reader, node);
}

}  // namespace adjutant::rules::packs
