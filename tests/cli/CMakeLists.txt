find_package(nlohmann_json REQUIRED)

adjutant_test(cli adjutant_club adjutant_journal adjutant_http_client nlohmann_json::nlohmann_json)
add_dependencies(cli_test adjutant)
target_compile_definitions(cli_test PRIVATE ADJUTANT_PROGRAM="$<TARGET_FILE:adjutant>")
