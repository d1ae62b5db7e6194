find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/httplib.cmake)

adjutant_layer(transport)
target_link_libraries(adjutant_transport
  PUBLIC adjutant_http PRIVATE OpenSSL::SSL adjutant_httplib spdlog::spdlog Threads::Threads
  ZLIB::ZLIB)
