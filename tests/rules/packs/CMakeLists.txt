find_package(nlohmann_json REQUIRED)

adjutant_test(packs rules_support nlohmann_json::nlohmann_json)
