find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(transport)

adjutant_layer(http)
target_link_libraries(adjutant_http PUBLIC adjutant_encoding nlohmann_json::nlohmann_json
                      PRIVATE fmt::fmt)
