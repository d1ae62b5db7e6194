find_package(nlohmann_json REQUIRED)
adjutant_test(dice adjutant_club adjutant_journal nlohmann_json::nlohmann_json)
