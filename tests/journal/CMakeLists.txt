find_package(nlohmann_json REQUIRED)
adjutant_test(journal adjutant_journal PkgConfig::ROCKSDB PkgConfig::LIBZIP nlohmann_json::nlohmann_json)
