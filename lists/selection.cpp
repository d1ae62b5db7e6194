#include "lists/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/limits.h"
#include "rules/text.h"

namespace adjutant::lists {
namespace {

constexpr std::size_t kMaxNameBytes = 120;
constexpr std::size_t kMaxValueBytes = 240;
constexpr std::size_t kMaxCharacteristics = 32;  // of one profile; any more are passed over

[[noreturn]] void refuse_file(std::string_view cause) {
  throw rules::Error("", fmt::format("this is no army list: {}", cause));
}

// New Recruit marks keywords as **^^Spell^^**.
std::string one_line(const char* raw, std::size_t bytes) {
  if (!rules::is_utf8(raw)) refuse_file("its text is not valid UTF-8");
  std::string text = rules::shortened(raw, 2 * bytes);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 127; }, ' ');
  for (const std::string_view mark : {"**", "^^"}) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) text.erase(at, 2);
  }
  return rules::shortened(rules::join(rules::split(text, " "), " "), bytes);
}

std::string attribute(pugi::xml_node node, const char* name) {
  return one_line(node.attribute(name).value(), kMaxNameBytes);
}

std::optional<double> cost_in_points(pugi::xml_node node) {
  for (const pugi::xml_node cost : node.child("costs").children("cost")) {
    if (!rules::among(rules::lower(attribute(cost, "name")), {"pts", "pt", "points", "point"})) {
      continue;
    }
    const double value = cost.attribute("value").as_double();
    if (!std::isfinite(value) || std::abs(value) > rules::kMaxNumber) {
      throw rules::Error("", fmt::format("a cost is over the limit of {}", rules::kMaxNumber));
    }
    return value;
  }
  return std::nullopt;
}

// BattleScribe 2.01 has `profileTypeName`, and keeps a characteristic's value in an attribute.
Profile read_profile(pugi::xml_node node) {
  Profile profile{attribute(node, "name"), attribute(node, "typeName")};
  if (profile.type.empty()) profile.type = attribute(node, "profileTypeName");
  for (const pugi::xml_node each : node.child("characteristics").children("characteristic")) {
    if (profile.characteristics.size() == kMaxCharacteristics) break;
    const char* value = each.attribute("value").as_string(each.child_value());
    profile.characteristics.push_back({attribute(each, "name"), one_line(value, kMaxValueBytes)});
  }
  return profile;
}

class TreeReader {
 public:
  // Forces may hold forces.
  void read_forces(pugi::xml_node parent, int depth, std::vector<Selection>& into) {
    for (const pugi::xml_node force : parent.child("forces").children("force")) {
      count_entry(depth);
      read_selections(force, depth + 1, into);
      read_forces(force, depth + 1, into);
    }
  }

 private:
  void count_entry(int depth) {
    if (depth > kMaxListDepth) {
      throw rules::Error("", fmt::format("the list is nested over {} deep", kMaxListDepth));
    }
    if (++entries_ > kMaxListEntries) {
      throw rules::Error("", fmt::format("the list is over the limit of {} selections and profiles",
                                         kMaxListEntries));
    }
  }

  void read_selections(pugi::xml_node parent, int depth, std::vector<Selection>& into) {
    for (const pugi::xml_node node : parent.child("selections").children("selection")) {
      count_entry(depth);
      into.push_back(read_selection(node, depth));
    }
  }

  Selection read_selection(pugi::xml_node node, int depth) {
    Selection selection{.name = attribute(node, "customName")};
    if (selection.name.empty()) selection.name = attribute(node, "name");
    const std::string type = attribute(node, "type");
    if (type == "model") selection.type = Selection::Type::model;
    if (type == "unit") selection.type = Selection::Type::unit;
    selection.number = node.attribute("number").as_int(1);
    if (selection.number < 0 || selection.number > rules::kMaxFigures) {
      throw rules::Error("", fmt::format("the number of {} is not from 0 to {}",
                                         rules::in_quotes(selection.name), rules::kMaxFigures));
    }
    selection.points = cost_in_points(node).value_or(0);
    selection.category = attribute(
        node.child("categories").find_child_by_attribute("category", "primary", "true"), "name");
    for (const pugi::xml_node profile : node.child("profiles").children("profile")) {
      count_entry(depth);
      selection.profiles.push_back(read_profile(profile));
    }
    read_selections(node, depth + 1, selection.children);
    return selection;
  }

  int entries_ = 0;
};

}  // namespace

SavedList read_saved_list(std::string_view xml) {
  constexpr std::string_view kAdvice = "save it from BattleScribe or New Recruit as .rosz or .ros";
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(xml.data(), xml.size());
  const pugi::xml_node root = document.document_element();
  const std::string_view kind = root.name();
  if (kind == "catalogue" || kind == "gameSystem") {
    refuse_file("it is the catalogue from which lists are built");
  }
  if (kind != "roster") refuse_file(kAdvice);
  if (!parsed) {
    throw rules::Error("", fmt::format("the list is damaged or cut short, at byte {}: {}",
                                       parsed.offset, rules::lower(parsed.description())));
  }
  SavedList list{attribute(root, "name"), attribute(root, "gameSystemName"), cost_in_points(root)};
  TreeReader().read_forces(root, 1, list.selections);
  return list;
}

}  // namespace adjutant::lists
