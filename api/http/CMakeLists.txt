find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

adjutant_layer(http)
target_link_libraries(adjutant_http
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE OpenSSL::SSL PkgConfig::httplib PkgConfig::utf8proc spdlog::spdlog Threads::Threads)
