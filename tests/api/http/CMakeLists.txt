find_package(OpenSSL REQUIRED)

# Any test of a server may link this, and include "support/http_client.h".
add_library(adjutant_http_client STATIC ${PROJECT_SOURCE_DIR}/tests/support/http_client.cpp)
target_include_directories(adjutant_http_client PUBLIC ${PROJECT_SOURCE_DIR}/tests)

adjutant_test(http adjutant_http adjutant_http_client OpenSSL::SSL)
