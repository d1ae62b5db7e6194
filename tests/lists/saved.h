// Small army lists of our own, in the form in which BattleScribe saves them.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace adjutant::lists::saved {

inline std::string profile(const std::string& type, const std::string& name,
                           const std::vector<std::pair<std::string, std::string>>& values) {
  std::string xml = "<profile typeName='" + type + "' name='" + name + "'><characteristics>";
  for (const auto& [heading, value] : values) {
    xml += "<characteristic name='" + heading + "'>" + value + "</characteristic>";
  }
  return xml + "</characteristics></profile>";
}

inline std::string cost(const std::string& points) {
  return "<costs><cost name=' PL' value='3'/><cost name='pts' value='" + points + "'/></costs>";
}

inline std::string selection(const std::string& type, const std::string& name, int number,
                             const std::string& points, const std::string& profiles = "",
                             const std::string& children = "") {
  return "<selection type='" + type + "' name='" + name + "' number='" + std::to_string(number) +
         "'><profiles>" + profiles + "</profiles><selections>" + children + "</selections>" +
         cost(points) + "</selection>";
}

inline std::string roster(const std::string& points, const std::string& selections) {
  return "<?xml version='1.0'?><roster name='Harbour watch' gameSystemName='Tides'>" +
         cost(points) + "<forces><force><selections>" + selections +
         "</selections></force></forces></roster>";
}

// Five marines with carbines, one of them a sergeant with a sabre too; and a walker.
inline std::string harbour_watch() {
  const std::string carbine = profile("Ranged Weapons", "Carbine",
                                      {{"Range", "18\""},
                                       {"A", "2"},
                                       {"BS", "3+"},
                                       {"S", "4"},
                                       {"AP", "-1"},
                                       {"D", "1"},
                                       {"Keywords", "Assault, Sustained Hits 1"}});
  const std::string sabre =
      profile("Melee Weapons", "Sabre",
              {{"Range", "Melee"}, {"A", "3"}, {"WS", "3+"}, {"S", "5"}, {"AP", "-2"}, {"D", "1"}});
  const std::string mortar =
      profile("Ranged Weapons", "➤ Mortar",
              {{"Range", "48\""}, {"A", "D6"}, {"BS", "4+"}, {"S", "6"}, {"AP", "0"}, {"D", "D3"}});
  const std::string models =
      selection("model", "Marine", 4, "60", "", selection("upgrade", "Carbine", 4, "0", carbine)) +
      selection("model", "Marine sergeant", 1, "15", "",
                selection("upgrade", "Carbine", 1, "0", carbine) +
                    selection("upgrade", "Sabre", 1, "5", sabre));
  return roster(
      "200",
      selection("upgrade", "Battle size", 1, "0") +
          selection("unit", "Marines", 1, "0",
                    profile("Unit", "Marine", {{"M", "6\""}, {"T", "4"}, {"SV", "3+"}, {"W", "2"}}),
                    models) +
          selection("model", "Walker", 1, "120",
                    profile("Unit", "Walker", {{"M", "8\""}, {"T", "9"}, {"SV", "2+"}, {"W", "8"}}),
                    selection("upgrade", "2x Mortars", 1, "0", mortar)));
}

}  // namespace adjutant::lists::saved
